/* Stamps the opening of a door or a window on a wall with one click. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "model/opening.h"
#include "model/walls.h"
#include "tools/building.h"

#define STEEPEST_NORMAL 0.35 /* the Y of a wall's */
#define WALL_PIXELS 14.0     /* from above, a wall is a thin line to aim at */
#define DEEPEST 2.0          /* through what is no plain wall */
#define SHELL_DEPTH 0.2      /* through a mesh's wall that has no other side */
#define SILL 1.0

/* The opening as it would be put, in plain values. */
typedef struct Stamp {
    NavVec3 position, rotation, size;
    NsId wall;
} Stamp;

static gboolean is_window(NsToolbox *box)
{
    return box->tool->variant == NS_OPENING_WINDOW;
}

static NsObject *make_opening(NsToolbox *box, const Stamp *stamp)
{
    NsObject *opening = ns_toolbox_new_item(box, NS_SHAPE_OPENING);
    if (!box->item && is_window(box))
        ns_object_set_name(opening, _("Window"));
    opening->opening_style = (NsOpeningStyle)box->tool->variant;
    opening->position = ns_vec3_tidy(stamp->position);
    opening->rotation = ns_vec3_tidy(stamp->rotation);
    opening->size = ns_vec3_tidy(stamp->size);
    opening->parent = stamp->wall;
    return opening;
}

/* The top of a window is level with that of a door, until another size is drawn. */
static NavVec3 choose_size(NsToolbox *box)
{
    const NsObject *last = ns_toolbox_get_last(box), *defaults = ns_kind_get_defaults(box->tool->kind);
    NavVec3 size =
        last ? last->size : ns_vec3(defaults->door_width, defaults->door_height - SILL * is_window(box), 1);
    double typed[2];
    guint count = box->is_busy ? ns_toolbox_get_typed_sizes(box, typed, 2) : 0;
    return ns_vec3(count > 0 ? typed[0] : size.x, count > 1 ? typed[1] : size.y, size.z);
}

static double choose_sill(NsToolbox *box)
{
    const NsObject *last = ns_toolbox_get_last(box);
    const NsObject *wall = last ? ns_level_find_object(ns_toolbox_level(box), last->parent) : NULL;
    if (!is_window(box))
        return 0;
    return wall && ns_object_is_wall(wall)
               ? fmod(last->position.y - last->size.y / 2 - wall->position.y - ns_walls_get_floor(wall),
                      NS_STOREY_HEIGHT)
               : SILL;
}

/* Turns a hit on a floor, or on the top of a wall, into one on the foot of the nearest wall. */
static gboolean find_wall_beside(NsToolbox *box, NsHit *hit)
{
    NavVec3 point = hit->position;
    double least = WALL_PIXELS * ns_camera_get_metres_per_pixel(&box->pointer.camera, point), reach = least;
    NavVec3 half = {reach, 1e-3, reach};
    g_autoptr(GPtrArray) near = ns_object_tree_find_overlaps(
        ns_toolbox_level(box)->objects, (NavBounds){ns_vec3_sub(point, half), ns_vec3_add(point, half)});
    for (guint i = 0; i < near->len; i++) {
        const NsObject *wall = near->pdata[i];
        if (!ns_object_is_wall(wall) || !ns_toolbox_is_shown(box, wall))
            continue;
        g_autoptr(NsObject) probe = ns_object_new("", NS_SHAPE_OPENING);
        probe->position = point;
        probe->rotation.y = wall->rotation.y + 90 * (wall->size.x < wall->size.z);
        probe->size = ns_vec3(NS_LEAST_SIZE, NS_LEAST_SIZE, NS_LEAST_SIZE);
        ns_opening_fit(probe, wall);
        double distance = ns_plan_distance(probe->position, point) - probe->size.z / 2;
        if (distance >= least)
            continue;
        NsTransform frame = ns_object_get_frame(probe);
        least = distance;
        *hit = (NsHit){probe->position, ns_transform_axis(&frame, 2), .object = wall};
        hit->position.y = wall->position.y + ns_walls_get_floor(wall);
    }
    return least < reach;
}

static double find_depth(NsToolbox *box, const NsHit *hit, NavVec3 inward)
{
    NsHit exit;
    NsRay ray = {ns_vec3_add_scaled(hit->position, inward, 1e-3), inward};
    return ns_level_pick(ns_toolbox_level(box), ray, DEEPEST, NS_PICK_BACK_FACES, &exit)
               ? ns_vec3_distance(exit.position, hit->position)
               : SHELL_DEPTH;
}

static gboolean aim(NsToolbox *box, Stamp *stamp)
{
    NsHit hit;
    if (!ns_aim_at_surface_or_ground(box, &hit))
        return FALSE;
    gboolean is_face = hit.object && fabs(hit.normal.y) <= STEEPEST_NORMAL;
    if ((!is_face && !find_wall_beside(box, &hit)) || ns_object_is_markup(hit.object) ||
        ns_shape_attaches(hit.object->shape))
        return FALSE;
    NavVec3 outward = ns_vec3_normalize(ns_vec3_with_axis(hit.normal, 1, 0)),
            along = {outward.z, 0, -outward.x};
    double place = ns_vec3_dot(hit.position, along),
           floor = is_face ? ns_find_floor(box, &hit) : hit.position.y;
    *stamp = (Stamp){ns_vec3_add_scaled(hit.position, along, ns_aim_snap(box, place, box->grid) - place),
                     {0, ns_degrees(atan2(outward.x, outward.z)), 0},
                     choose_size(box),
                     hit.object->id};
    /* High on a tall wall, a window goes on the storey that is pointed at. */
    if (is_window(box))
        floor += NS_STOREY_HEIGHT * trunc((hit.position.y - floor) / NS_STOREY_HEIGHT);
    stamp->position.y = floor + choose_sill(box) + stamp->size.y / 2;
    stamp->size.z = find_depth(box, &hit, ns_vec3_scale(outward, -1));
    g_autoptr(NsObject) opening = make_opening(box, stamp);
    if (ns_opening_fit(opening, hit.object))
        *stamp = (Stamp){opening->position, opening->rotation, opening->size, stamp->wall};
    else
        stamp->position = ns_vec3_add_scaled(stamp->position, outward, -stamp->size.z / 2);
    return TRUE;
}

/* While the button is held its size can be typed. */
static gboolean update(NsToolbox *box, gpointer state)
{
    Stamp *stamp = state, before = *stamp;
    gboolean had_spot = box->has_spot;
    if (!box->is_busy) {
        box->has_spot = aim(box, stamp);
        return had_spot != box->has_spot || before.wall != stamp->wall ||
               !ns_vec3_equal(before.position, stamp->position);
    }
    stamp->size = ns_vec3_with_axis(choose_size(box), 2, stamp->size.z);
    stamp->position.y += (stamp->size.y - before.size.y) / 2;
    ns_toolbox_put_item(box, make_opening(box, stamp));
    return TRUE;
}

static void press(NsToolbox *box, gpointer state)
{
    const Stamp *stamp = state;
    if (!box->has_spot || box->is_busy)
        return;
    ns_toolbox_begin(box, is_window(box) ? _("Add Window") : _("Add Opening"));
    NsLevel *draft = ns_level_copy(ns_toolbox_level(box));
    ns_edit_make_name_unique(box->document, draft, stamp->wall);
    ns_document_apply(box->document, "", draft);
    if (!ns_toolbox_put_item(box, make_opening(box, stamp)))
        ns_toolbox_finish(box, FALSE);
}

static void release(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    ns_toolbox_finish(box, TRUE);
}

static void finish(NsToolbox *box, G_GNUC_UNUSED gpointer state, gboolean keep)
{
    if (keep)
        ns_toolbox_remember_selected(box);
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    if (!box->has_spot || !box->is_inside)
        return;
    g_autoptr(NsObject) opening = make_opening(box, state);
    NsTransform transform = ns_object_get_transform(opening);
    /* Its mouth, and its foot for the view from above. */
    const NavVec3 faces[2][4] = {
        {{-0.5, -0.5, 0.5}, {0.5, -0.5, 0.5}, {0.5, 0.5, 0.5}, {-0.5, 0.5, 0.5}},
        {{-0.5, -0.5, 0.5}, {-0.5, -0.5, -0.5}, {0.5, -0.5, -0.5}, {0.5, -0.5, 0.5}}};
    for (int face = 0; face < 2; face++) {
        NavVec3 corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = ns_transform_point(&transform, faces[face][i]);
        ns_canvas_quad(canvas, corners, NS_INK_ACTIVE, 0.35);
    }
    ns_draw_passage(box, canvas, opening);
}

static char *hint(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (box->is_busy)
        return g_strdup(_("Release to place it, or type a size such as 2x2.5 · Esc: cancel"));
    return g_strdup(is_window(box)
                        ? _("Click a wall to put a window in it · {Ctrl}: snap off or on")
                        : _("Click a wall to put an opening in it · {win.tool::door}: place a door "
                            "· {Ctrl}: snap off or on"));
}

const NsToolClass ns_opening_tool = {sizeof(Stamp), press, update, release, finish, NULL, draw, hint};
