/* Traces contours by marching squares over the distance field: they pass where the clearance equals the
 * erosion radius. */
#include "bake/contour/sites.h"

#include <string.h>

/* A successor holds a site, the area and the kind of the edge to it, and a bit that says it is there. */
enum {
    KIND_MASK = 3,
    IS_SET = 4,
    AREA_SHIFT = 3,
    SITE_SHIFT = 8
};

static void add_piece(NavContourBuilder *builder, uint32_t from, uint32_t to, NavEdgeKind kind, uint32_t area)
{
    if (from == to)
        return;
    NAV_ASSERT(builder->successors.items[from] == 0);
    builder->successors.items[from] = to << SITE_SHIFT | area << AREA_SHIFT | IS_SET | kind;
    builder->starts.items[builder->starts.count++] = from;
}

/* Each piece cuts off closed corners, so two open corners across a cell stay joined. */
static void add_walls(NavContourBuilder *builder, int32_t cell, int mask)
{
    const NavRegion *region = builder->region;
    for (int edge = 0; edge < 4; edge++) {
        if (!nav_is_corner_open(mask, edge) || nav_is_corner_open(mask, edge + 1))
            continue;
        int end = nav_wall_end(mask, edge);
        uint8_t first = nav_corner_area(region, cell, edge), last = nav_corner_area(region, cell, end + 1);
        uint32_t from = nav_crossing_site(cell, edge);
        uint32_t change = first == last ? from : nav_wall_junction_site(region, cell, edge);
        add_piece(builder, from, change, NAV_EDGE_WALL, first);
        add_piece(builder, change, nav_crossing_site(cell, end), NAV_EDGE_WALL, last);
    }
}

static void add_open_part(NavContourBuilder *builder, int32_t cell, int edge, NavEdgeKind kind)
{
    const NavRegion *region = builder->region;
    int mask = region->open_masks.items[cell];
    bool starts_open = nav_is_corner_open(mask, edge), ends_open = nav_is_corner_open(mask, edge + 1);
    if (!starts_open && !ends_open)
        return;
    uint8_t first = nav_corner_area(region, cell, edge), last = nav_corner_area(region, cell, edge + 1);
    uint32_t end = nav_corner_site(cell, edge + 1);
    uint32_t change = starts_open && ends_open && first == last ? end : nav_crossing_site(cell, edge);
    if (starts_open)
        add_piece(builder, nav_corner_site(cell, edge), change, kind, first);
    if (ends_open)
        add_piece(builder, change, end, kind, last);
}

/* A word with 1 in each byte that is not 0. Masks have only four bits. */
static inline uint64_t mark_set_cells(uint64_t masks)
{
    return (masks + NAV_ALL_CORNERS * NAV_EACH_BYTE) >> 4 & NAV_EACH_BYTE;
}

/* A bit for each byte of such a word, in the order of memory. */
static inline uint64_t bits_of(uint64_t marks)
{
    static const uint8_t weights[NAV_SIMD_WIDTH] = {128, 64, 32, 16, 8, 4, 2, 1};
    return marks * nav_load_bytes(weights) >> 56;
}

static bool add_pieces(NavContourBuilder *builder, NavCellRun run)
{
    if (!nav_reserve_more(builder->pool, &builder->starts, 8 * (size_t)run.length + 4))
        return false;
    const uint8_t *masks = builder->region->open_masks.items;
    int32_t first = nav_point_index(run.x, run.z), end = first + run.length;
    bool is_nearest = run.z == 0, is_farthest = run.z == NAV_TILE_CELLS - 1;
    for (int32_t block = first; block < end; block += NAV_SIMD_WIDTH) {
        uint64_t walled = mark_set_cells(nav_load_bytes(masks + block) ^ NAV_ALL_CORNERS * NAV_EACH_BYTE);
        uint64_t near = is_nearest ? 0 : mark_set_cells(nav_load_bytes(masks + block - NAV_TILE_NODES));
        uint64_t far = mark_set_cells(nav_load_bytes(masks + block + NAV_TILE_NODES));
        uint64_t outer = (walled | ((near & far) ^ NAV_EACH_BYTE)) & nav_bytes_mask(end - block);
        for (outer = bits_of(outer); outer; outer &= outer - 1) {
            int32_t cell = block + (int32_t)nav_lowest_bit(outer);
            if (masks[cell] != NAV_ALL_CORNERS)
                add_walls(builder, cell, masks[cell]);
            if (masks[cell] & (NAV_NEAR_LEFT | NAV_NEAR_RIGHT) &&
                (is_nearest || !masks[cell - NAV_TILE_NODES]))
                add_open_part(builder, cell, 3, is_nearest ? NAV_EDGE_SEAM : NAV_EDGE_PORTAL);
            if (masks[cell] & (NAV_FAR_LEFT | NAV_FAR_RIGHT) && !masks[cell + NAV_TILE_NODES])
                add_open_part(builder, cell, 1, is_farthest ? NAV_EDGE_SEAM : NAV_EDGE_PORTAL);
        }
    }
    add_open_part(builder, first, 0, NAV_EDGE_SEAM);
    add_open_part(builder, end - 1, 2, NAV_EDGE_SEAM);
    return true;
}

/* Leaves only the ends of each straight portal and seam. Returns how many points remain. */
static size_t drop_inner_points(NavContourPoint *points, size_t count)
{
    NavContourPoint first = points[0], before = points[count - 1];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        NavContourPoint point = points[i], after = i + 1 < count ? points[i + 1] : first;
        if (point.kind == NAV_EDGE_WALL || point.kind != before.kind || point.area != before.area ||
            nav_turn(before.at, point.at, after.at))
            points[kept++] = point;
        before = point;
    }
    return kept;
}

static bool add_contour(NavContourBuilder *builder, uint32_t site)
{
    NavContours *traced = &builder->traced;
    NavContourPoint *points = traced->points.items + traced->points.count;
    uint32_t *successors = builder->successors.items;
    size_t count = 0;
    uint32_t first = site;
    while (successors[site]) {
        uint32_t successor = successors[site];
        points[count++] = (NavContourPoint){nav_site_vertex(builder->region, site), successor & KIND_MASK,
                                            (uint8_t)(successor >> AREA_SHIFT) % NAV_MAX_AREAS, 0};
        successors[site] = 0;
        site = successor >> SITE_SHIFT;
    }
    NAV_ASSERT(site == first);
    traced->points.count += drop_inner_points(points, count);
    return nav_push(builder->pool, &traced->ends, (uint32_t)traced->points.count);
}

bool nav_trace_contours(NavContourBuilder *builder)
{
    const NavRegion *region = builder->region;
    size_t sites = NAV_SITES;
    if (builder->successors.count == 0) {
        if (!nav_resize(builder->pool, &builder->successors, sites))
            return false;
        memset(builder->successors.items, 0, sites * sizeof(uint32_t));
    }
    builder->starts.count = builder->traced.points.count = builder->traced.ends.count = 0;
    for (size_t i = 0; i < region->members.count; i++)
        if (!add_pieces(builder, region->runs.items[region->members.items[i]]))
            return false;
    builder->traced_borders.points.count = builder->traced_borders.ends.count = 0;
    if (nav_heightfield_has_many_areas(region->field) && !nav_trace_area_borders(builder))
        return false;
    if (!nav_reserve(builder->pool, &builder->traced.points, builder->starts.count))
        return false;
    for (size_t i = 0; i < builder->starts.count; i++) {
        uint32_t site = builder->starts.items[i];
        if (builder->successors.items[site] && !add_contour(builder, site))
            return false;
    }
    return true;
}
