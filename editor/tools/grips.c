/* The dots on the selected link, route or shape with corners, by which its points are dragged and added. */
#include "tools/handles.h"

#include <glib/gi18n.h>

#include "document/edit/markup.h"
#include "model/corners.h"
#include "model/kinds/lift.h"
#include "tools/building.h"

#define GRAB_PIXELS 9.0
#define FACING_STEP 15.0 /* in degrees */

static NavVec3 middle_of_line(const GArray *line)
{
    const NavVec3 *points = (const NavVec3 *)line->data;
    double left = 0;
    for (guint i = 1; i < line->len; i++)
        left += ns_vec3_distance(points[i - 1], points[i]) / 2;
    for (guint i = 1; i < line->len; i++) {
        double length = ns_vec3_distance(points[i - 1], points[i]);
        if (left < length)
            return ns_vec3_lerp(points[i - 1], points[i], left / length);
        left -= length;
    }
    return points[0];
}

/* On a route, halfway along the way that is walked. A room's sides have their faces' handles in the middle.
 */
static NavVec3 find_middle(NsToolbox *box, const NsObject *object, const GArray *points, guint from)
{
    const NsRouteWalk *walk = ns_markup_preview_get_walk(box->preview, object->id);
    const NsLeg *leg = walk && from < walk->legs->len ? &g_array_index(walk->legs, NsLeg, from) : NULL;
    return leg && leg->is_walkable
               ? middle_of_line(leg->line)
               : ns_vec3_lerp(ns_point_at(points, from), ns_point_at(points, (from + 1) % points->len),
                              object->shape == NS_SHAPE_ROOM ? 0.25 : 0.5);
}

/* One with no facing gets a grip only once it has been clicked, and that is ahead of an agent that arrives.
 */
static void add_facing_grips(NsToolbox *box, const NsObject *route, GArray *grips)
{
    guint count = route->points->len;
    for (guint i = 0; i < count; i++) {
        NsWaypoint point = g_array_index(route->points, NsWaypoint, i);
        NavVec3 arrival = ns_vec3_sub(point.position, ns_point_at(route->points, (i + count - 1) % count));
        NavVec3 tip = ns_waypoint_get_arrow_tip(
            point.position, point.has_facing ? point.facing : ns_direction_get_yaw(arrival));
        if (point.has_facing || box->chosen_point == i + 1)
            g_array_append_vals(grips, &(NsGrip){route->id, i, FALSE, tip, TRUE}, 1);
    }
}

static GArray *list_grips(NsToolbox *box)
{
    GArray *grips = g_array_new(FALSE, FALSE, sizeof(NsGrip));
    const NsObject *object = ns_edit_get_single(box->document);
    if (!object || !ns_toolbox_is_selectable(box, object))
        return grips;
    g_autoptr(GArray) points = ns_object_get_points(object);
    for (guint i = 0; i < points->len; i++)
        g_array_append_vals(grips, &(NsGrip){object->id, i, FALSE, ns_point_at(points, i), FALSE}, 1);
    if (object->kind->has_waypoints)
        add_facing_grips(box, object, grips);
    if (!ns_object_has_point_list(object) || points->len < 2 || points->len == NS_MAX_POINTS)
        return grips;
    for (guint i = 0; i < points->len - (points->len == 2 || !ns_object_is_closed(object)); i++)
        g_array_append_vals(
            grips, &(NsGrip){object->id, i + 1, TRUE, find_middle(box, object, points, i), FALSE}, 1);
    return grips;
}

NsGrip ns_find_grip(NsToolbox *box)
{
    g_autoptr(GArray) grips = list_grips(box);
    NsGrip found = {0};
    double least = GRAB_PIXELS;
    for (guint i = 0; i < grips->len; i++) {
        NsGrip grip = g_array_index(grips, NsGrip, i);
        double pixels = ns_pixels_to_segment(&box->pointer, grip.position, grip.position) +
                        2 * (grip.inserts || grip.turns);
        if (pixels < least) {
            least = pixels;
            found = grip;
        }
    }
    return found;
}

void ns_draw_grips(NsToolbox *box, NsCanvas *canvas, NsGrip hovered)
{
    g_autoptr(GArray) grips = list_grips(box);
    for (guint i = 0; i < grips->len; i++) {
        NsGrip grip = g_array_index(grips, NsGrip, i);
        double width = (grip.inserts || grip.turns ? 5 : 9) + 4 * ns_is_same_grip(grip, hovered);
        gboolean is_chosen = !grip.inserts && !grip.turns && box->chosen_point == grip.index + 1;
        if (grip.turns)
            canvas->line(canvas, g_array_index(grips, NsGrip, grip.index).position, grip.position,
                         NS_INK_ACTIVE, 1.5);
        canvas->line(canvas, grip.position, grip.position, NS_INK_GUIDE, width + (is_chosen ? 9 : 2.5));
        canvas->line(canvas, grip.position, grip.position, NS_INK_ACTIVE, width);
    }
}

void ns_grip_begin(NsToolbox *box, NsGrip grip)
{
    const char *name = grip.inserts ? _("Insert Point") : _("Move Point");
    ns_toolbox_begin(box, grip.turns ? _("Change Facing") : name);
    box->chosen_point = grip.index + 1;
    if (!grip.inserts)
        return;
    g_autoptr(GArray) points = ns_object_get_points(ns_level_find_object(ns_toolbox_level(box), grip.id));
    g_array_insert_vals(points, grip.index, &(NsWaypoint){.position = grip.position}, 1);
    ns_edit_points(box->document, "", grip.id, points, NULL);
}

/* A corner stays at its height in its object's frame. */
static gboolean aim_in_plane(NsToolbox *box, const NsObject *object, NavVec3 *point)
{
    NsTransform frame = ns_object_get_frame(object);
    if (!ns_aim_at_plane(&box->pointer, *point, ns_transform_axis(&frame, 1), point))
        return FALSE;
    box->item = object->id;
    ns_snap_in_plan(box, point);
    return TRUE;
}

/* Back on the waypoint itself, it takes the facing away. */
static void turn(NsToolbox *box, NsGrip grip, NavVec3 waypoint)
{
    NavVec3 toward;
    if (ns_pixels_to_segment(&box->pointer, waypoint, waypoint) < GRAB_PIXELS)
        ns_edit_facing(box->document, grip.id, grip.index, NAN, NULL);
    else if (ns_aim_at_plane(&box->pointer, waypoint, ns_vec3(0, 1, 0), &toward))
        ns_edit_facing(box->document, grip.id, grip.index,
                       ns_aim_snap(box, ns_direction_get_yaw(ns_vec3_sub(toward, waypoint)), FACING_STEP),
                       NULL);
}

/* A stop moves up or down if the leg to it mostly does, and else sideways. Shift swaps those. */
static gboolean aim_at_stop(NsToolbox *box, const NsObject *lift, guint stop, NavVec3 *centre)
{
    NavVec3 top = ns_lift_get_stop(lift, stop), other = ns_lift_get_stop(lift, stop > 0 ? stop - 1 : 1);
    if (!box->item)
        box->is_leg_level = fabs(top.y - other.y) < ns_plan_distance(top, other);
    box->item = lift->id;
    if (!ns_aim_at_stop(box, box->is_leg_level == !(box->pointer.modifiers & NS_MODIFIER_EXTEND), &top))
        return FALSE;
    *centre = ns_vec3_with_axis(top, 1, top.y - lift->size.y / 2);
    return TRUE;
}

static gboolean aim_at_point(NsToolbox *box, const NsObject *object, guint index, NavVec3 *point)
{
    if (ns_as_lift(object))
        return aim_at_stop(box, object, index, point);
    return ns_shape_has_corners(object->shape) ? aim_in_plane(box, object, point)
                                               : ns_aim_at_standing_place(box, point);
}

/* A place that is not allowed, such as one that makes sides cross, leaves the point where it last was. */
void ns_grip_drag(NsToolbox *box, NsGrip grip)
{
    const NsObject *object = ns_level_find_object(ns_toolbox_level(box), grip.id);
    g_autoptr(GArray) points = ns_object_get_points(object);
    if (grip.index >= points->len)
        return;
    NavVec3 *point = &g_array_index(points, NsWaypoint, grip.index).position;
    if (grip.turns)
        turn(box, grip, *point);
    else if (aim_at_point(box, object, grip.index, point))
        ns_edit_points(box->document, "", grip.id, points, NULL);
}
