/* Draws a lift: a drag for its platform, flush with the surface, and then a click for each further stop. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "model/kinds/lift.h"
#include "model/motion.h"
#include "tools/building.h"

/* In metres: a stop this near to the last is no other stop. */
#define SAME_STOP 0.05

typedef struct Lift {
    NavVec3 start, end; /* opposite corners of the platform's top */
    gboolean has_platform;
    guint stop_count; /* that are fixed; the platform's own is the first */
    NavVec3 stops[NAV_MAX_LIFT_STOPS];
    NavVec3 next; /* the stop under the pointer */
} Lift;

gboolean ns_aim_at_stop(NsToolbox *box, gboolean is_sideways, NavVec3 *top)
{
    NavVec3 up = {0, 1, 0}, point;
    NsHit hit;
    double rise;
    if (is_sideways) {
        if (!ns_aim_at_plane(&box->pointer, *top, up, &point))
            return FALSE;
        top->x += ns_aim_snap(box, point.x - top->x, box->grid);
        top->z += ns_aim_snap(box, point.z - top->z, box->grid);
        return TRUE;
    }
    /* The ground far behind the shaft is under the pointer too, and is no landing. */
    gboolean is_along = ns_aim_along_line(&box->pointer, *top, up, &rise);
    const NsObject *lift = ns_edit_get_single(box->document);
    double reach = lift ? hypot(lift->size.x, lift->size.z) / 2 + NS_STOREY_HEIGHT : INFINITY;
    if (ns_aim_at_surface(box, NULL, NS_PICK_STATIC, &hit) && hit.normal.y >= NS_FLOOR_UPNESS &&
        (!is_along || ns_plan_distance(hit.position, *top) < reach))
        top->y = ns_number_tidy(hit.position.y);
    else if (is_along)
        top->y = ns_aim_snap(box, top->y + rise, box->grid);
    else
        return FALSE;
    return TRUE;
}

static NavVec3 last_stop(const Lift *lift)
{
    return lift->stops[lift->stop_count - 1];
}

static gboolean has_next(const Lift *lift)
{
    return lift->stop_count < NAV_MAX_LIFT_STOPS && ns_vec3_distance(lift->next, last_stop(lift)) > SAME_STOP;
}

/* A lift needs two stops, so until it has them it is shown going up a storey. */
static void show(NsToolbox *box, Lift *lift, gboolean with_next)
{
    NsObject *object = ns_toolbox_new_item(box, NS_SHAPE_BOX);
    NavVec3 run = ns_vec3_sub(lift->end, lift->start), down = {0, -object->size.y / 2, 0};
    object->size = ns_vec3_tidy(
        ns_vec3(MAX(fabs(run.x), NS_LEAST_SIZE), object->size.y, MAX(fabs(run.z), NS_LEAST_SIZE)));
    g_autoptr(GArray) points = ns_points_new();
    for (guint i = 0; i < lift->stop_count; i++)
        ns_points_add(points, ns_vec3_add(lift->stops[i], down));
    if (with_next && has_next(lift))
        ns_points_add(points, ns_vec3_add(lift->next, down));
    if (points->len == 1)
        ns_points_add(points, ns_vec3_add(ns_point_at(points, 0), ns_vec3(0, NS_STOREY_HEIGHT, 0)));
    ns_object_set_points(object, points);
    ns_toolbox_put_item(box, object);
}

static void update_platform(NsToolbox *box, Lift *lift)
{
    NavVec3 point;
    if (ns_aim_at_plane(&box->pointer, lift->start, ns_vec3(0, 1, 0), &point)) {
        ns_snap_in_plan(box, &point);
        lift->end = ns_vec3_with_axis(point, 1, lift->start.y);
    }
    double sizes[2];
    guint typed = ns_toolbox_get_typed_sizes(box, sizes, 2);
    if (typed > 0) {
        lift->end.x = lift->start.x + copysign(sizes[0], lift->end.x - lift->start.x);
        lift->end.z = lift->start.z + copysign(sizes[typed - 1], lift->end.z - lift->start.z);
    }
    lift->next = lift->stops[0] = ns_vec3_lerp(lift->start, lift->end, 0.5);
    if (box->item || typed > 0 || ns_toolbox_has_dragged(box))
        show(box, lift, FALSE);
}

/* A typed number is the way up from the last stop or, sideways, toward the pointer. */
static void update_stop(NsToolbox *box, Lift *lift)
{
    gboolean is_sideways = (box->pointer.modifiers & NS_MODIFIER_EXTEND) != 0;
    NavVec3 last = last_stop(lift), aimed = last;
    double typed;
    if (ns_aim_at_stop(box, is_sideways, &aimed))
        lift->next = aimed;
    if (ns_toolbox_get_typed(box, &typed)) {
        NavVec3 way = is_sideways ? ns_vec3_normalize(ns_vec3_sub(aimed, last)) : ns_vec3(0, 1, 0);
        lift->next = ns_vec3_add_scaled(last, way, typed);
        if (!(ns_vec3_length(ns_vec3_sub(lift->next, lift->stops[0])) < NAV_MAX_HEIGHT))
            box->typed_fault = _("That is too far");
    }
    show(box, lift, TRUE);
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Lift *lift = state;
    if (box->is_busy) {
        (lift->has_platform ? update_stop : update_platform)(box, lift);
        return TRUE;
    }
    NsHit hit;
    box->has_spot = ns_aim_at_surface_or_ground(box, &hit);
    if (box->has_spot) {
        box->spot = ns_vec3_with_axis(hit.position, 1, ns_find_floor(box, &hit));
        ns_snap_in_plan(box, &box->spot);
    }
    return TRUE;
}

static void end_lift(NsToolbox *box, Lift *lift)
{
    show(box, lift, lift->stop_count == 1);
    ns_toolbox_finish(box, box->item != 0);
}

/* Ends the step that is under way. A stop on the last one ends the lift. */
static void go_on(NsToolbox *box, Lift *lift)
{
    if (box->typed_fault)
        return;
    g_string_truncate(box->typed, 0);
    if (!lift->has_platform && box->item)
        lift->has_platform = TRUE;
    else if (!lift->has_platform)
        ns_toolbox_finish(box, FALSE);
    else if (has_next(lift))
        lift->stops[lift->stop_count++] = lift->next;
    else if (lift->stop_count > 1)
        end_lift(box, lift);
}

static gboolean take_key(NsToolbox *box, gpointer state, gunichar character)
{
    Lift *lift = state;
    if (character == '\b' && box->typed->len == 0 && lift->stop_count > 1)
        lift->stop_count--;
    else if (character != '\n')
        return FALSE;
    else if (box->typed->len > 0 || !lift->has_platform)
        go_on(box, lift);
    else
        end_lift(box, lift);
    return TRUE;
}

static void press(NsToolbox *box, gpointer state)
{
    Lift *lift = state;
    if (box->is_busy) {
        go_on(box, lift);
    } else if (box->has_spot) {
        ns_toolbox_begin(box, _("Draw Lift"));
        box->take_key = take_key;
        *lift = (Lift){box->spot, box->spot, .stop_count = 1, .stops = {box->spot}, .next = box->spot};
    }
}

/* After a click with no drag, the far corner follows the pointer until the next. */
static void release(NsToolbox *box, gpointer state)
{
    Lift *lift = state;
    if (box->is_busy && !lift->has_platform && ns_toolbox_has_dragged(box))
        go_on(box, lift);
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Lift *lift = state;
    const NsObject *object = ns_level_find_object(ns_toolbox_level(box), box->item);
    if (!object) {
        ns_draw_spot(box, NULL, canvas);
    } else if (!lift->has_platform) {
        ns_draw_dimensions(canvas, object);
    } else if (has_next(lift)) {
        g_autofree char *length = ns_format_metres(ns_vec3_distance(last_stop(lift), lift->next));
        canvas->line(canvas, last_stop(lift), lift->next, NS_INK_ACTIVE, 2);
        canvas->label(canvas, ns_vec3_lerp(last_stop(lift), lift->next, 0.5), length, NS_INK_GUIDE);
    }
}

static char *hint(NsToolbox *box, gpointer state)
{
    const Lift *lift = state;
    if (!box->is_busy)
        return g_strdup(_("Drag the platform on the floor of its first stop"));
    if (!lift->has_platform)
        return g_strdup(_("Set the platform’s far corner, or type its size as 3x2 · Esc: cancel"));
    return g_strdup_printf(
        _("Click the floor of stop %u, or type the rise · Shift: sideways · Enter: finish · Esc: cancel"),
        lift->stop_count + 1);
}

const NsToolClass ns_lift_tool = {sizeof(Lift), press, update, release, .draw = draw, hint};
