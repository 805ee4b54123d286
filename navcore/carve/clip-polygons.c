/* Chooses the clip polygons to subtract from each baked polygon. That is an obstacle's whole footprint or,
 * where the polygon climbs out of the cutter's limits, the convex hull of what is within them. */
#include "carve/cut-tile.h"

typedef enum Cover {
    COVER_NONE,
    COVER_PART,
    COVER_ALL
} Cover;

/* Adds a point to those whose convex hull is the next clip polygon. */
static bool add_point(NavCutContext *context, NavVec3 place, double dx, double dz)
{
    NavVec3 origin = nav_tile_to_lattice(context->tile, (NavVertex){0, 0, 0});
    int32_t x = nav_round(nav_clamp(place.x - origin.x + dx, 0, NAV_TILE_UNITS));
    int32_t z = nav_round(nav_clamp(place.z - origin.z + dz, 0, NAV_TILE_UNITS));
    return nav_push(context->pool, &context->order, (NavSortKey){nav_plan_rank(x, z), 0});
}

/* One of the two chains of Andrew's convex hull, without its last point. */
static uint32_t add_chain(const NavSortKeyArray *points, bool is_backward, NavVertex *chain)
{
    uint32_t count = 0;
    for (size_t i = 0; i < points->count; i++) {
        NavVertex point = nav_ranked_point(points->items[is_backward ? points->count - 1 - i : i].value);
        while (count >= 2 && nav_turn(chain[count - 2], chain[count - 1], point) <= 0)
            count--;
        chain[count++] = point;
    }
    return count - (count > 0);
}

/* Adds the convex hull of the points. It has no corners if they enclose nothing. */
static bool add_clip(NavCutContext *context, const NavCutter *cutter)
{
    if (!nav_reserve_more(context->pool, &context->corners, 2 * context->order.count))
        return false;
    nav_sort_keys(context->order.items, context->order.count);
    NavVertex *hull = context->corners.items + context->corners.count;
    uint32_t count = add_chain(&context->order, false, hull);
    count += add_chain(&context->order, true, hull + count);
    NavClipPolygon clip = {.first_corner = (uint32_t)context->corners.count,
                           .corner_count = count < 3 ? 0 : count,
                           .door = cutter->door,
                           .low = {INT32_MAX, 0, INT32_MAX},
                           .high = {-1, 0, -1}};
    for (const NavVertex *p = hull; p < hull + clip.corner_count; p++) {
        clip.low = (NavVertex){nav_min_int(clip.low.x, p->x), 0, nav_min_int(clip.low.z, p->z)};
        clip.high = (NavVertex){nav_max_int(clip.high.x, p->x), 0, nav_max_int(clip.high.z, p->z)};
    }
    context->corners.count += clip.corner_count;
    return nav_push(context->pool, &context->clips, clip);
}

static bool add_footprint(NavCutContext *context, const NavCutter *cutter)
{
    NavShape shape;
    for (shape.count = 0; shape.count < cutter->footprint.count; shape.count++)
        shape.corners[shape.count] = cutter->footprint.items[shape.count];
    for (int side = 0; side < NAV_SIDES; side++) {
        int32_t at = side < NAV_MINUS_X ? NAV_TILE_UNITS : 0;
        NavVec3 outward = {nav_side_x(side), 0, nav_side_z(side)};
        NavVec3 corner = nav_tile_to_lattice(context->tile, (NavVertex){at, 0, at});
        nav_shape_clip(&shape, (NavHalfSpace){outward, nav_dot(outward, corner)});
    }
    context->order.count = 0;
    for (size_t i = 0; i < shape.count; i++)
        if (!add_point(context, shape.corners[i], 0, 0))
            return false;
    return add_clip(context, cutter);
}

static bool is_beyond_an_edge(const NavCutContext *context, const NavPolygon *polygon,
                              const NavClipPolygon *clip)
{
    for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
        NavVertex a = nav_tile_edge_start(context->tile, edge),
                  b = nav_tile_edge_start(context->tile, nav_tile_next_edge(context->tile, edge));
        uint32_t k = 0;
        while (k < clip->corner_count && nav_turn(a, b, nav_clip_corner(context, clip, k)) <= 0)
            k++;
        if (k == clip->corner_count)
            return true;
    }
    return false;
}

static Cover cover_in_plan(const NavCutContext *context, const NavPolygon *polygon,
                           const NavClipPolygon *clip)
{
    if (!nav_boxes_touch(polygon->low, polygon->high, clip->low, clip->high) ||
        is_beyond_an_edge(context, polygon, clip))
        return COVER_NONE;
    Cover cover = COVER_ALL;
    for (uint32_t k = 0; k < clip->corner_count; k++) {
        NavVertex a = nav_clip_corner(context, clip, k), b = nav_clip_corner(context, clip, k + 1);
        bool has_inside = false;
        for (uint32_t i = 0; i < polygon->edge_count; i++) {
            int64_t turn = nav_turn(a, b, nav_tile_edge_start(context->tile, polygon->first_edge + i));
            has_inside |= turn > 0;
            cover = turn < 0 ? COVER_PART : cover;
        }
        if (!has_inside)
            return COVER_NONE;
    }
    return cover;
}

/* By the polygon's box alone, so a part may turn out to be all or none. */
static Cover cover_in_height(const NavTile *tile, const NavPolygon *polygon, const NavCutter *cutter)
{
    NavVec3 low = nav_tile_to_lattice(tile, polygon->low), high = nav_tile_to_lattice(tile, polygon->high);
    NavVec3 middle = nav_mix(low, high, 0.5), half = nav_subtract(high, middle);
    Cover cover = COVER_ALL;
    for (size_t i = 0; i < cutter->limit_count; i++) {
        NavVec3 normal = cutter->limits[i].normal;
        double spread = nav_dot(half, (NavVec3){fabs(normal.x), fabs(normal.y), fabs(normal.z)});
        double overshoot = nav_signed_distance(cutter->limits[i], middle);
        if (overshoot - spread > 0)
            return COVER_NONE;
        cover = overshoot + spread > 0 ? COVER_PART : cover;
    }
    return cover;
}

static bool is_partly_outside(const NavTile *tile, const NavPolygonData *polygon, const NavCutter *cutter)
{
    NavShape part;
    for (uint32_t i = polygon->first_triangle; i < polygon->first_triangle + polygon->triangle_count; i++) {
        NavVec3 p[3];
        nav_tile_triangle_corners(tile, i, p);
        if ((nav_cutter_misses_height(cutter, p[0]) || nav_cutter_misses_height(cutter, p[1]) ||
             nav_cutter_misses_height(cutter, p[2])) &&
            nav_cutter_clip(cutter, tile, i, &part))
            return true;
    }
    return false;
}

/* For a polygon that climbs out of a cutter's limits: a clip polygon round the ground that is within them. */
static bool add_part(NavCutContext *context, const NavPolygonData *polygon, const NavCutter *cutter)
{
    NavShape part;
    /* Enough that rounding leaves no sliver along the polygon's edges. */
    const double overhang = 2;
    context->order.count = 0;
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        nav_cutter_clip(cutter, context->tile, polygon->first_triangle + i, &part);
        for (size_t k = 0; k < 4 * part.count; k++)
            if (!add_point(context, part.corners[k / 4], k & 1 ? overhang : -overhang,
                           k & 2 ? overhang : -overhang))
                return false;
    }
    return add_clip(context, cutter);
}

static bool apply(NavCutContext *context, uint32_t index, const NavCutter *cutter, uint32_t clip)
{
    const NavPolygon *polygon = &context->tile->polygons[index];
    const NavPolygonData *detail = &context->tile->data.polygons.items[index];
    Cover cover = cover_in_plan(context, polygon, &context->clips.items[clip]);
    Cover heights = cover == COVER_NONE ? COVER_NONE : cover_in_height(context->tile, polygon, cutter);
    if (heights == COVER_PART && is_partly_outside(context->tile, detail, cutter)) {
        clip = (uint32_t)context->clips.count;
        if (!add_part(context, detail, cutter))
            return false;
        cover = cover_in_plan(context, polygon, &context->clips.items[clip]);
    }
    if (cover == COVER_NONE || heights == COVER_NONE)
        return true;
    context->states.items[index] =
        cover == COVER_ALL && !cutter->door ? NAV_POLYGON_GONE : NAV_POLYGON_REBUILT;
    return nav_push(context->pool, &context->clip_refs, clip);
}

static bool choose_for(NavCutContext *context, uint32_t polygon, const NavCutter *const *cutters,
                       size_t count)
{
    uint8_t *state = &context->states.items[polygon];
    size_t first = context->clip_refs.count;
    *state = NAV_POLYGON_KEPT;
    uint32_t label = context->tile->data.polygons.items[polygon].label;
    for (uint32_t i = 0; i < count && *state != NAV_POLYGON_GONE; i++) {
        NavCutter crouched;
        const NavCutter *cutter = cutters[i];
        if (label & NAV_LABEL_CROUCHED) {
            crouched = nav_cutter_for_label(cutter, label);
            cutter = &crouched;
        }
        if (!apply(context, polygon, cutter, i))
            return false;
    }
    if (*state == NAV_POLYGON_GONE)
        context->clip_refs.count = first;
    for (size_t i = first; i < context->clip_refs.count; i++)
        context->clips.items[context->clip_refs.items[i]].is_used = true;
    context->first_clip_refs.items[polygon + 1] = (uint32_t)context->clip_refs.count;
    return true;
}

bool nav_choose_clip_polygons(NavCutContext *context, const NavCutter *const *cutters, size_t count)
{
    size_t polygon_count = context->tile->data.polygons.count;
    context->clips.count = context->corners.count = context->clip_refs.count = 0;
    if (!nav_resize(context->pool, &context->states, polygon_count) ||
        !nav_resize(context->pool, &context->first_clip_refs, polygon_count + 1))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!add_footprint(context, cutters[i]))
            return false;
    context->first_clip_refs.items[0] = 0;
    for (uint32_t i = 0; i < polygon_count; i++)
        if (!choose_for(context, i, cutters, count))
            return false;
    return true;
}
