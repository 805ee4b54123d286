/* Draws a primitive in two moves: a drag for its footprint on a surface, then its height and a click. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "model/shape.h"
#include "model/stairs.h"
#include "tools/building.h"

#define CURSOR_CELLS 1.0

typedef enum Phase {
    PHASE_AIMING,
    PHASE_FOOTPRINT,
    PHASE_HEIGHT,
} Phase;

/* Points are in the frame: the world, turned about Y to face the wall that is drawn on. */
typedef struct Draw {
    Phase phase;
    gboolean is_profile;
    double yaw;
    int axis;       /* square to the surface */
    double outward; /* the way along it that leaves the surface */
    NavVec3 start, end;
    double height, first_height;
    gboolean is_in_room; /* heights then count from its floor, which need not be on the grid */
    NsHeightDrag rise;
    gboolean has_item;
    gboolean swaps_turn; /* between L and U */
} Draw;

static NsTransform frame_of(const Draw *draw, double sign)
{
    return ns_transform_compose(ns_vec3(0, 0, 0), ns_vec3(0, sign * draw->yaw, 0), ns_vec3(1, 1, 1));
}

static NavVec3 to_world(const Draw *draw, NavVec3 point)
{
    NsTransform frame = frame_of(draw, 1);
    return ns_transform_point(&frame, point);
}

static NavVec3 to_frame(const Draw *draw, NavVec3 point)
{
    NsTransform frame = frame_of(draw, -1);
    return ns_transform_point(&frame, point);
}

static NavVec3 normal_of(const Draw *draw)
{
    return to_world(draw, ns_vec3_with_axis(ns_vec3(0, 0, 0), draw->axis, draw->outward));
}

static gboolean find_feature(NsToolbox *box, const Draw *draw, NavVec3 *point)
{
    g_autoptr(NsSelection) own = ns_selection_new(&box->item, 1);
    if (!ns_aim_wants_features(box) || !ns_aim_at_feature(box, own, point))
        return FALSE;
    *point = to_frame(draw, *point);
    return TRUE;
}

static NavVec3 snap_on_surface(NsToolbox *box, const Draw *draw, NavVec3 world)
{
    NavVec3 point = to_frame(draw, world);
    for (int i = 0; i < 3; i++)
        if (i != draw->axis)
            point = ns_vec3_with_axis(point, i, ns_aim_snap(box, ns_vec3_axis(point, i), box->grid));
    return point;
}

static gboolean rises(NsShape shape)
{
    return shape == NS_SHAPE_RAMP || shape == NS_SHAPE_STAIRS || ns_shape_is_winding(shape);
}

/* Stairs in a room reach the floor of one that is stacked on it. */
static double choose_first_height(NsToolbox *box, const Draw *draw, const NsObject *room)
{
    const NsKind *kind = box->tool->kind;
    NsShape shape = box->tool->variant;
    if (!kind->is_geometry)
        return MAX(box->grid, kind->tool.height > 0 ? kind->tool.height : 1);
    if (draw->axis != 1 || shape == NS_SHAPE_CUT)
        return box->grid;
    if (room && rises(shape) && shape != NS_SHAPE_RAMP)
        return room->size.y;
    return ns_toolbox_get_last_height(box, ns_shape_is_winding(shape) ? NS_STOREY_HEIGHT : box->grid);
}

static gboolean aim(NsToolbox *box, Draw *draw)
{
    NsHit hit;
    NavVec3 before = draw->start;
    gboolean had_spot = box->has_spot;
    box->has_spot = ns_aim_at_surface_or_ground(box, &hit);
    if (!box->has_spot)
        return had_spot;
    /* From above, the top of a wall hides the floor that it stands on. */
    const NsCamera *camera = &box->pointer.camera;
    if (camera->orthographic && hit.normal.y > 0.99 && camera->pitch > 80 &&
        box->tool->variant != NS_SHAPE_CUT)
        hit.position.y = ns_find_floor(box, &hit);
    gboolean is_floor = fabs(hit.normal.y) >= NS_FLOOR_UPNESS;
    draw->yaw =
        is_floor ? 0 : round(remainder(ns_degrees(atan2(hit.normal.x, hit.normal.z)), 90) * 1e4) / 1e4;
    NavVec3 normal = is_floor ? ns_vec3(0, copysign(1, hit.normal.y), 0)
                              : ns_nearest_axis(to_frame(draw, ns_vec3_with_axis(hit.normal, 1, 0)));
    draw->axis = is_floor ? 1 : 2 * (normal.z != 0);
    draw->outward = ns_vec3_axis(normal, draw->axis);
    if (!find_feature(box, draw, &draw->start))
        draw->start = snap_on_surface(box, draw, hit.position);
    const NsObject *room = is_floor && draw->outward > 0 ? ns_find_room(&hit, draw->start.y) : NULL;
    draw->is_in_room = room != NULL;
    draw->first_height = choose_first_height(box, draw, room);

    /* A cut goes right through unless it is told otherwise. */
    NsRay inward = {ns_vec3_add_scaled(hit.position, hit.normal, -1e-3), ns_vec3_scale(normal_of(draw), -1)};
    NsHit exit;
    if (box->tool->variant == NS_SHAPE_CUT && hit.object)
        draw->first_height = ns_level_pick(ns_toolbox_level(box), inward, INFINITY, NS_PICK_BACK_FACES, &exit)
                                 ? -ns_vec3_distance(exit.position, hit.position)
                                 : -box->grid;
    return !had_spot || !ns_vec3_equal(before, draw->start);
}

/* Ramps and stairs rise the way that they were dragged, and a doorway's wall runs the longer way. */
static void turn_to_suit(NsObject *object, NavVec3 heading, guint quarter_turns)
{
    gboolean climbs = rises(object->shape);
    if (!climbs && object->shape != NS_SHAPE_DOORWAY)
        return;
    if (fabs(heading.z) > fabs(heading.x))
        quarter_turns += climbs && heading.z > 0 ? 3 : 1;
    else if (climbs && heading.x < 0)
        quarter_turns += 2;
    if (quarter_turns % 2)
        object->size = ns_vec3(object->size.z, object->size.y, object->size.x);
    object->rotation.y = ns_number_tidy(object->rotation.y + (double[]){0, 90, 180, -90}[quarter_turns % 4]);
}

/* On a wall they climb toward it. In a side view they keep the profile that was drawn, however deep. */
static NavVec3 heading_of(const Draw *draw, NavVec3 run)
{
    if (draw->axis == 1)
        return run;
    return ns_vec3_with_axis(run, draw->axis, draw->is_profile ? 0 : -ns_vec3_axis(run, draw->axis));
}

static void shape_object(NsToolbox *box, const Draw *draw, NsObject *object)
{
    NavVec3 run =
        ns_vec3_with_axis(ns_vec3_sub(draw->end, draw->start), draw->axis, draw->outward * draw->height);
    /* A drag along a line makes a wall. */
    for (int i = 0; i < 3; i++)
        if (fabs(ns_vec3_axis(run, i)) < NS_LEAST_SIZE)
            run = ns_vec3_with_axis(run, i, i == draw->axis ? draw->outward * draw->first_height : box->grid);
    NavVec3 start = draw->start;
    if (draw->axis == 1 && ns_object_is_region(object)) {
        start.y -= copysign(NS_VOLUME_DEPTH, run.y);
        run.y += copysign(NS_VOLUME_DEPTH, run.y);
    }
    object->position = ns_vec3_tidy(to_world(draw, ns_vec3_add_scaled(start, run, 0.5)));
    object->size = ns_vec3_tidy(ns_vec3(fabs(run.x), fabs(run.y), fabs(run.z)));
    object->rotation = ns_vec3(0, draw->yaw, 0);
    turn_to_suit(object, heading_of(draw, run), box->quarter_turns);
    /* The first flight keeps to the side where the drag began. */
    NsTransform frame = ns_object_get_frame(object);
    object->is_clockwise = ns_shape_is_winding(object->shape) &&
                           ns_vec3_dot(to_world(draw, run), ns_transform_axis(&frame, 2)) > 0;
}

static void apply(NsToolbox *box, Draw *draw)
{
    NsObject *object = ns_toolbox_new_item(box, box->tool->variant);
    if (draw->swaps_turn)
        object->turn = object->turn == NS_TURN_L ? NS_TURN_U : NS_TURN_L;
    draw->swaps_turn = FALSE;
    shape_object(box, draw, object);
    draw->has_item |= ns_toolbox_put_item(box, object);
}

static NavVec3 make_square(const Draw *draw)
{
    NavVec3 run = ns_vec3_sub(draw->end, draw->start);
    double side = MAX(MAX(fabs(run.x), fabs(run.y)), fabs(run.z));
    NavVec3 signs = {copysign(1, run.x), copysign(1, run.y), copysign(1, run.z)};
    return ns_vec3_add_scaled(draw->start, ns_vec3_with_axis(signs, draw->axis, 0), side);
}

static void update_footprint(NsToolbox *box, Draw *draw)
{
    NavVec3 point;
    if (find_feature(box, draw, &point))
        draw->end = point;
    else if (ns_aim_at_plane(&box->pointer, to_world(draw, draw->start), normal_of(draw), &point))
        draw->end = snap_on_surface(box, draw, point);
    draw->end = ns_vec3_with_axis(draw->end, draw->axis, ns_vec3_axis(draw->start, draw->axis));
    if (box->pointer.modifiers & NS_MODIFIER_EXTEND)
        draw->end = make_square(draw);
    if (box->item || ns_toolbox_has_dragged(box))
        apply(box, draw);
}

/* FALSE if none is typed. A negative one draws into the surface. */
static gboolean take_typed_height(NsToolbox *box, Draw *draw)
{
    double typed;
    if (!ns_toolbox_get_typed(box, &typed))
        return FALSE;
    if (ns_toolbox_check_typed_size(box, fabs(typed)))
        draw->height = draw->first_height < 0 ? -typed : typed;
    return TRUE;
}

static void update_height(NsToolbox *box, Draw *draw)
{
    double base = draw->outward * ns_vec3_axis(draw->start, draw->axis);
    NavVec3 feature;
    double zero = draw->is_in_room ? 0 : base;
    ns_height_drag_update(&draw->rise, box, to_world(draw, draw->end), normal_of(draw));
    gboolean is_typed = take_typed_height(box, draw);
    if (!is_typed && find_feature(box, draw, &feature))
        draw->height = draw->outward * ns_vec3_axis(feature, draw->axis) - base;
    else if (!is_typed && draw->rise.has_moved)
        draw->height = ns_aim_snap(box, zero + draw->rise.distance, box->grid) - zero;
    apply(box, draw);
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Draw *draw = state;
    if (draw->phase == PHASE_AIMING)
        return aim(box, draw);
    if (draw->phase == PHASE_HEIGHT) {
        update_height(box, draw);
        return TRUE;
    }
    if (!take_typed_height(box, draw))
        draw->height = draw->first_height;
    update_footprint(box, draw);
    return TRUE;
}

static gboolean take_key(NsToolbox *box, gpointer state, gunichar character)
{
    Draw *draw = state;
    draw->swaps_turn = box->tool->variant == NS_SHAPE_TURNING_STAIRS && g_unichar_tolower(character) == 'u';
    return draw->swaps_turn;
}

static void press(NsToolbox *box, gpointer state)
{
    Draw *draw = state;
    if (draw->phase == PHASE_HEIGHT) {
        ns_toolbox_finish(box, TRUE);
    } else if (box->has_spot) {
        g_autofree char *name =
            g_strdup_printf(_("Draw %s"), ns_get_label(box->tool->kind, box->tool->variant));
        ns_toolbox_begin(box, name);
        box->take_key = take_key;
        draw->phase = PHASE_FOOTPRINT;
        draw->is_profile = ns_is_side_view(&box->pointer.camera);
        draw->end = draw->start;
        draw->height = draw->first_height;
    }
}

static void release(NsToolbox *box, gpointer state)
{
    Draw *draw = state;
    if (box->item) {
        draw->phase = PHASE_HEIGHT;
        draw->rise.from = box->pointer;
    } else {
        ns_toolbox_finish(box, FALSE);
    }
}

static void finish(NsToolbox *box, gpointer state, gboolean keep)
{
    const Draw *draw = state;
    const NsObject *made =
        keep && draw->has_item && draw->axis == 1 ? ns_edit_get_single(box->document) : NULL;
    if (made)
        ns_toolbox_remember_selected(box);
    if (made && rises(made->shape))
        ns_add_stairwell(box, made);
    *(Draw *)state = (Draw){0};
    box->has_spot = FALSE;
}

static void draw_marks(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Draw *draw = state;
    const NsObject *object = ns_level_find_object(ns_toolbox_level(box), box->item);
    if (object) {
        ns_draw_dimensions(canvas, object);
        ns_draw_passage(box, canvas, object);
    } else if (box->has_spot && box->is_inside) {
        NavVec3 spot = to_world(draw, draw->start);
        for (int i = 1; i < 3; i++) {
            NavVec3 arm = to_world(
                draw, ns_vec3_with_axis(ns_vec3(0, 0, 0), (draw->axis + i) % 3, CURSOR_CELLS * box->grid));
            canvas->line(canvas, ns_vec3_sub(spot, arm), ns_vec3_add(spot, arm), NS_INK_GUIDE, 1.5);
        }
        canvas->line(canvas, spot, spot, NS_INK_ACTIVE, 9);
    }
}

static char *hint(NsToolbox *box, gpointer state)
{
    const Draw *draw = state;
    NsShape shape = box->tool->variant;
    if (draw->phase == PHASE_HEIGHT && shape == NS_SHAPE_CUT)
        return g_strdup(_("Click to cut right through, or move or type the depth first · Esc: cancel"));
    if (draw->phase == PHASE_HEIGHT && shape == NS_SHAPE_TURNING_STAIRS)
        return g_strdup(_("Move to set the height and click, or type it · U: L or U · R: turn"));
    if (draw->phase == PHASE_HEIGHT && rises(shape))
        return g_strdup(_("Move to set the height and click, or type it · R: turn · V: match geometry"));
    if (draw->phase == PHASE_HEIGHT)
        return g_strdup(_("Move to set the height and click, or type it · V: match geometry · Esc: cancel"));
    if (ns_shape_is_winding(shape))
        return g_strdup(_("Drag the footprint, starting at the bottom step · Shift: square · "
                          "{win.step-grid(-1)} {win.step-grid(1)}: grid"));
    if (rises(shape))
        return g_strdup(_("Drag the footprint from the foot toward the top · {win.step-grid(-1)} "
                          "{win.step-grid(1)}: grid · V: snap to geometry"));
    if (box->tool->kind->tool.hint)
        return g_strdup(_(box->tool->kind->tool.hint));
    if (shape == NS_SHAPE_CUT)
        return g_strdup(_("Drag the opening on a wall or a floor · {win.step-grid(-1)} {win.step-grid(1)}: "
                          "grid · V: snap to geometry"));
    if (shape == NS_SHAPE_CYLINDER || shape == NS_SHAPE_HILL)
        return g_strdup(_("Drag a footprint on any surface · Shift: round · {win.step-grid(-1)} "
                          "{win.step-grid(1)}: grid · V: snap to geometry"));
    return g_strdup(_("Drag a footprint on any surface · Shift: square · {win.step-grid(-1)} "
                      "{win.step-grid(1)}: grid · V: snap to geometry"));
}

const NsToolClass ns_draw_tool = {sizeof(Draw), press, update, release, finish, NULL, draw_marks, hint};
