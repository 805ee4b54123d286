/* Decides what to cut out of each polygon. */
#include "carve/cutting.h"

typedef enum Cover {
    COVER_NONE,
    COVER_PART,
    COVER_ALL
} Cover;

/* Adds a place to those that the next stencil goes round. */
static bool add_point(NavCutting *cutting, NavVec3 place, double dx, double dz)
{
    NavVec3 origin = nav_tile_to_lattice(cutting->tile, (NavVertex){0, 0, 0});
    int32_t x = nav_round(nav_clamp(place.x - origin.x + dx, 0, NAV_TILE_UNITS));
    int32_t z = nav_round(nav_clamp(place.z - origin.z + dz, 0, NAV_TILE_UNITS));
    return nav_push(cutting->pool, &cutting->order, (NavSortKey){nav_plan_rank(x, z), 0});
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

/* It has no corners if the points enclose nothing. */
static bool add_stencil(NavCutting *cutting)
{
    if (!nav_reserve_more(cutting->pool, &cutting->corners, 2 * cutting->order.count))
        return false;
    nav_sort_keys(cutting->order.items, cutting->order.count);
    NavVertex *hull = cutting->corners.items + cutting->corners.count;
    uint32_t count = add_chain(&cutting->order, false, hull);
    count += add_chain(&cutting->order, true, hull + count);
    NavStencil stencil = {.first_corner = (uint32_t)cutting->corners.count,
                          .corner_count = count < 3 ? 0 : count,
                          .low = {INT32_MAX, 0, INT32_MAX},
                          .high = {-1, 0, -1}};
    for (const NavVertex *p = hull; p < hull + stencil.corner_count; p++) {
        stencil.low = (NavVertex){nav_min_int(stencil.low.x, p->x), 0, nav_min_int(stencil.low.z, p->z)};
        stencil.high = (NavVertex){nav_max_int(stencil.high.x, p->x), 0, nav_max_int(stencil.high.z, p->z)};
    }
    cutting->corners.count += stencil.corner_count;
    return nav_push(cutting->pool, &cutting->stencils, stencil);
}

static bool add_outline(NavCutting *cutting, const NavCutter *cutter)
{
    NavShape shape;
    for (shape.count = 0; shape.count < cutter->outline.count; shape.count++)
        shape.corners[shape.count] = cutter->outline.items[shape.count];
    for (int side = 0; side < NAV_SIDES; side++) {
        int32_t at = side < NAV_MINUS_X ? NAV_TILE_UNITS : 0;
        NavVec3 outward = {nav_side_x(side), 0, nav_side_z(side)};
        NavVec3 corner = nav_tile_to_lattice(cutting->tile, (NavVertex){at, 0, at});
        nav_shape_clip(&shape, (NavHalfSpace){outward, nav_dot(outward, corner)});
    }
    cutting->order.count = 0;
    for (size_t i = 0; i < shape.count; i++)
        if (!add_point(cutting, shape.corners[i], 0, 0))
            return false;
    return add_stencil(cutting);
}

static bool is_beyond_an_edge(const NavCutting *cutting, const NavPolygon *polygon, const NavStencil *stencil)
{
    for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
        NavVertex a = nav_tile_edge_start(cutting->tile, edge),
                  b = nav_tile_edge_start(cutting->tile, nav_tile_next_edge(cutting->tile, edge));
        uint32_t k = 0;
        while (k < stencil->corner_count && nav_turn(a, b, nav_stencil_corner(cutting, stencil, k)) <= 0)
            k++;
        if (k == stencil->corner_count)
            return true;
    }
    return false;
}

static Cover cover_in_plan(const NavCutting *cutting, const NavPolygon *polygon, const NavStencil *stencil)
{
    if (!nav_boxes_touch(polygon->low, polygon->high, stencil->low, stencil->high) ||
        is_beyond_an_edge(cutting, polygon, stencil))
        return COVER_NONE;
    Cover cover = COVER_ALL;
    for (uint32_t k = 0; k < stencil->corner_count; k++) {
        NavVertex a = nav_stencil_corner(cutting, stencil, k),
                  b = nav_stencil_corner(cutting, stencil, k + 1);
        bool has_inside = false;
        for (uint32_t i = 0; i < polygon->edge_count; i++) {
            int64_t turn = nav_turn(a, b, nav_tile_edge_start(cutting->tile, polygon->first_edge + i));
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
        double overshoot = nav_overshoot(cutter->limits[i], middle);
        if (overshoot - spread > 0)
            return COVER_NONE;
        cover = overshoot + spread > 0 ? COVER_PART : cover;
    }
    return cover;
}

static bool spares_any(const NavTile *tile, const NavDraftPolygon *polygon, const NavCutter *cutter)
{
    NavShape part;
    for (uint32_t i = polygon->first_triangle; i < polygon->first_triangle + polygon->triangle_count; i++) {
        NavVec3 p[3];
        nav_tile_triangle_corners(tile, i, p);
        if ((nav_cutter_spares(cutter, p[0]) || nav_cutter_spares(cutter, p[1]) ||
             nav_cutter_spares(cutter, p[2])) &&
            nav_cutter_clip(cutter, tile, i, &part))
            return true;
    }
    return false;
}

/* For a polygon that climbs out of a cutter's limits: a stencil round the ground that is within them. */
static bool add_part(NavCutting *cutting, const NavDraftPolygon *polygon, const NavCutter *cutter)
{
    NavShape part;
    /* Enough that rounding leaves no sliver along the polygon's edges. */
    const double overhang = 2;
    cutting->order.count = 0;
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        nav_cutter_clip(cutter, cutting->tile, polygon->first_triangle + i, &part);
        for (size_t k = 0; k < 4 * part.count; k++)
            if (!add_point(cutting, part.corners[k / 4], k & 1 ? overhang : -overhang,
                           k & 2 ? overhang : -overhang))
                return false;
    }
    return add_stencil(cutting);
}

static bool apply(NavCutting *cutting, uint32_t index, const NavCutter *cutter, uint32_t stencil)
{
    const NavPolygon *polygon = &cutting->tile->polygons[index];
    const NavDraftPolygon *detail = &cutting->tile->draft.polygons.items[index];
    Cover cover = cover_in_plan(cutting, polygon, &cutting->stencils.items[stencil]);
    Cover heights = cover == COVER_NONE ? COVER_NONE : cover_in_height(cutting->tile, polygon, cutter);
    if (heights == COVER_PART && spares_any(cutting->tile, detail, cutter)) {
        stencil = (uint32_t)cutting->stencils.count;
        if (!add_part(cutting, detail, cutter))
            return false;
        cover = cover_in_plan(cutting, polygon, &cutting->stencils.items[stencil]);
    }
    if (cover == COVER_NONE || heights == COVER_NONE)
        return true;
    cutting->fates.items[index] = cover == COVER_ALL ? NAV_FATE_GONE : NAV_FATE_REBUILT;
    return nav_push(cutting->pool, &cutting->uses, stencil);
}

static bool choose_for(NavCutting *cutting, uint32_t polygon, const NavCutter *const *cutters, size_t count)
{
    uint8_t *fate = &cutting->fates.items[polygon];
    size_t first = cutting->uses.count;
    *fate = NAV_FATE_KEPT;
    for (uint32_t i = 0; i < count && *fate != NAV_FATE_GONE; i++)
        if (!apply(cutting, polygon, cutters[i], i))
            return false;
    if (*fate == NAV_FATE_GONE)
        cutting->uses.count = first;
    for (size_t i = first; i < cutting->uses.count; i++)
        cutting->stencils.items[cutting->uses.items[i]].is_used = true;
    cutting->first_uses.items[polygon + 1] = (uint32_t)cutting->uses.count;
    return true;
}

bool nav_choose_stencils(NavCutting *cutting, const NavCutter *const *cutters, size_t count)
{
    size_t polygon_count = cutting->tile->draft.polygons.count;
    cutting->stencils.count = cutting->corners.count = cutting->uses.count = 0;
    if (!nav_resize(cutting->pool, &cutting->fates, polygon_count) ||
        !nav_resize(cutting->pool, &cutting->first_uses, polygon_count + 1))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!add_outline(cutting, cutters[i]))
            return false;
    cutting->first_uses.items[0] = 0;
    for (uint32_t i = 0; i < polygon_count; i++)
        if (!choose_for(cutting, i, cutters, count))
            return false;
    return true;
}
