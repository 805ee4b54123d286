#include "model/opening.h"

#include "base/number.h"
#include "model/kinds/kind.h"
#include "model/prefab.h"
#include "model/walls.h"
#include "navcore/base/trig.h"

/* In metres or degrees: more than rounding does to a value that is right already. */
#define SAME 2e-5
#define IN_LINE 1e-3

/* Where an opening's foot is on a segment. */
typedef struct Place {
    guint segment;
    double along, sill;
} Place;

static gboolean is_box_wall(const NsObject *wall)
{
    NsTransform frame = ns_object_get_frame(wall);
    return (wall->shape == NS_SHAPE_BOX || wall->shape == NS_SHAPE_DOORWAY) &&
           ns_transform_axis(&frame, 1).y > 0.5;
}

/* Which of a box's own axes the opening is wide along. */
static int find_box_axis(const NsObject *box, const NsObject *opening)
{
    NsTransform frame = ns_object_get_frame(box), own = ns_object_get_frame(opening);
    return fabs(ns_vec3_dot(ns_transform_axis(&own, 0), ns_transform_axis(&frame, 0))) >= G_SQRT2 / 2 ? 0 : 2;
}

/* NULL if it is no wall. */
static GArray *list_segments(const NsObject *wall, int box_axis)
{
    if (ns_object_has_walls(wall))
        return ns_walls_list_segments(wall);
    if (!is_box_wall(wall))
        return NULL;
    double length = ns_vec3_axis(wall->size, box_axis);
    NsWallSegment segment = {ns_vec3_with_axis(ns_vec3(0, -wall->size.y / 2, 0), box_axis, -length / 2),
                             ns_vec3_with_axis(ns_vec3(0, 0, 0), box_axis, 1), length, wall->size.y,
                             ns_vec3_axis(wall->size, 2 - box_axis)};
    return g_array_append_val(g_array_new(FALSE, FALSE, sizeof(NsWallSegment)), segment);
}

static NavVec3 to_frame_of(const NsObject *wall, NavVec3 point)
{
    NsTransform frame = ns_object_get_frame(wall), back;
    ns_transform_invert(&frame, &back);
    return ns_transform_point(&back, point);
}

static NavVec3 find_facing(const NsObject *opening, const NsObject *wall)
{
    NsTransform own = ns_object_get_frame(opening);
    return to_frame_of(wall, ns_vec3_add(wall->position, ns_transform_axis(&own, 2)));
}

/* On the nearest segment. One that has been slid off the end of its own stays with that. */
static Place find_place(const NsObject *opening, const NsObject *wall, const GArray *segments)
{
    NavVec3 middle = to_frame_of(wall, opening->position), facing = find_facing(opening, wall);
    Place place = {0};
    double least = INFINITY;
    for (guint i = 0; i < segments->len; i++) {
        const NsWallSegment *segment = &g_array_index(segments, NsWallSegment, i);
        double along = ns_vec3_dot(ns_vec3_sub(middle, segment->start), segment->along);
        double distance = ns_plan_distance(
            middle, ns_vec3_add_scaled(segment->start, segment->along, CLAMP(along, 0, segment->length)));
        if (fabs(ns_vec3_dot(facing, segment->along)) < IN_LINE &&
            fabs(ns_vec3_dot(facing, ns_vec3_sub(middle, segment->start))) < IN_LINE)
            distance *= IN_LINE;
        if (distance < least) {
            least = distance;
            place = (Place){i, along, middle.y - opening->size.y / 2 - segment->start.y};
        }
    }
    return place;
}

static void update(NavVec3 *value, NavVec3 wanted)
{
    if (ns_vec3_distance(*value, wanted) > SAME)
        *value = ns_vec3_tidy(wanted);
}

/* It goes on facing the way that is nearer to `facing`, which is in the wall's frame. One too wide for the
 * segment is centred, and not narrowed, so that a wall that is lengthened again has lost nothing. */
static void put_at(NsObject *opening, const NsObject *wall, const GArray *segments, Place place,
                   NavVec3 facing)
{
    const NsWallSegment *segment = &g_array_index(segments, NsWallSegment, place.segment);
    double half = MIN(opening->size.x, segment->length) / 2;
    NavVec3 middle =
        ns_vec3_add_scaled(segment->start, segment->along, CLAMP(place.along, half, segment->length - half));
    middle.y += MAX(MIN(place.sill, segment->height - opening->size.y), 0) + opening->size.y / 2;
    NavVec3 through = {-segment->along.z, 0, segment->along.x};
    through = ns_vec3_scale(through, ns_vec3_dot(through, facing) < 0 ? -1 : 1);
    NsTransform frame = ns_object_get_frame(wall), own = ns_object_get_frame(opening);
    NsTransform turn = ns_transform_compose(
        middle, ns_vec3(0, ns_degrees(nav_atan2(through.x, through.z)), 0), ns_vec3(1, 1, 1));
    NsTransform fitted = ns_transform_multiply(&frame, &turn);
    update(&opening->position, ns_transform_axis(&fitted, 3));
    if (ns_vec3_distance(ns_transform_axis(&own, 0), ns_transform_axis(&fitted, 0)) +
            ns_vec3_distance(ns_transform_axis(&own, 2), ns_transform_axis(&fitted, 2)) >
        ns_radians(SAME))
        opening->rotation = ns_vec3_tidy(ns_transform_get_rotation(&fitted));
    opening->size.z = segment->thickness;
}

gboolean ns_opening_fit(NsObject *opening, const NsObject *wall)
{
    g_autoptr(GArray) segments = list_segments(wall, find_box_axis(wall, opening));
    if (!segments || ns_object_is_stairwell(opening))
        return FALSE;
    put_at(opening, wall, segments, find_place(opening, wall, segments), find_facing(opening, wall));
    return TRUE;
}

gboolean ns_opening_follow(NsObject *opening, const NsObject *wall_before, const NsObject *wall_after)
{
    int box_axis = find_box_axis(wall_before, opening);
    g_autoptr(GArray) before = list_segments(wall_before, box_axis);
    g_autoptr(GArray) after = list_segments(wall_after, box_axis);
    if (!before || !after || ns_object_is_stairwell(opening))
        return FALSE;
    Place place = find_place(opening, wall_before, before);
    if (before->len != after->len) {
        Place nearest = find_place(opening, wall_after, after);
        place = (Place){nearest.segment, nearest.along, place.sill};
    } else {
        const NsWallSegment *was = &g_array_index(before, NsWallSegment, place.segment);
        const NsWallSegment *now = &g_array_index(after, NsWallSegment, place.segment);
        if (fabs(was->length - now->length) > SAME)
            place.along =
                ns_vec3_dot(ns_vec3_sub(to_frame_of(wall_after, opening->position), now->start), now->along);
    }
    put_at(opening, wall_after, after, place, find_facing(opening, wall_before));
    return TRUE;
}

typedef struct Settling {
    const NsLevel *before, *after;
    NsLevel *draft;
} Settling;

static void put_if_sound(NsLevel *draft, NsObject *opening)
{
    if (ns_object_check(opening, NULL))
        ns_level_put_object(draft, opening);
    else
        ns_object_unref(opening);
}

static gboolean is_in_same_place(const NsObject *a, const NsObject *b)
{
    return a && a->parent == b->parent && ns_vec3_equal(a->position, b->position) &&
           ns_vec3_equal(a->rotation, b->rotation) && ns_vec3_equal(a->size, b->size);
}

static void settle_opening(const Settling *self, const NsObject *before, const NsObject *after)
{
    const NsObject *wall = ns_level_find_object(self->after, after->parent);
    if (!wall || is_in_same_place(before, after))
        return;
    NsObject *opening = ns_object_copy(after);
    /* A door whose height is typed keeps its foot. */
    if (before && after->opening_style == NS_OPENING_DOOR && ns_vec3_equal(before->position, after->position))
        opening->position.y = ns_number_tidy(after->position.y + (after->size.y - before->size.y) / 2);
    ns_opening_fit(opening, wall);
    put_if_sound(self->draft, opening);
}

static void settle_wall(const Settling *self, const NsObject *before, const NsObject *after)
{
    g_autoptr(GPtrArray) near = ns_object_tree_find_overlaps(self->after->cuts, before->bounds);
    for (guint i = 0; i < near->len; i++) {
        const NsObject *cut = near->pdata[i];
        if (cut->shape != NS_SHAPE_OPENING || cut->parent != after->id || cut->locked ||
            !is_in_same_place(ns_level_find_object(self->before, cut->id), cut))
            continue;
        NsObject *opening = ns_object_copy(cut);
        ns_opening_follow(opening, before, after);
        put_if_sound(self->draft, opening);
    }
}

static void settle(const NsObject *before, const NsObject *after, gpointer self)
{
    if (after && ns_level_find_closed_copy(((const Settling *)self)->after, after))
        return;
    if (after && after->shape == NS_SHAPE_OPENING)
        settle_opening(self, before, after);
    else if (before && after && ns_object_has_walls(after))
        settle_wall(self, before, after);
}

void ns_level_settle_openings(NsLevel *draft, const NsLevel *before)
{
    if (!draft->cuts)
        return;
    g_autoptr(NsLevel) after = ns_level_copy(draft);
    ns_level_diff_objects(before, after, settle, &(Settling){before, after, draft});
}
