/* Marching squares over the clearances: the outline passes where they equal the radius. */
#include "bake/spots.h"

#include <string.h>

/* A successor holds a spot, the area and the kind of the edge to it, and a bit that says it is there. */
enum {
    KIND_MASK = 3,
    IS_SET = 4,
    AREA_SHIFT = 3,
    SPOT_SHIFT = 8
};

static void add_piece(NavOutliner *outliner, uint32_t from, uint32_t to, NavEdgeKind kind, uint32_t area)
{
    if (from == to)
        return;
    NAV_ASSERT(outliner->successors.items[from] == 0);
    outliner->successors.items[from] = to << SPOT_SHIFT | area << AREA_SHIFT | IS_SET | kind;
    outliner->starts.items[outliner->starts.count++] = from;
}

/* Each piece cuts off closed corners, so two open corners across a cell stay joined. */
static void add_walls(NavOutliner *outliner, int32_t cell, int mask)
{
    const NavRegion *region = outliner->region;
    for (int edge = 0; edge < 4; edge++) {
        if (!nav_is_corner_open(mask, edge) || nav_is_corner_open(mask, edge + 1))
            continue;
        int end = nav_wall_end(mask, edge);
        uint8_t first = nav_corner_area(region, cell, edge), last = nav_corner_area(region, cell, end + 1);
        uint32_t from = nav_crossing_spot(cell, edge);
        uint32_t change = first == last ? from : nav_wall_junction_spot(region, cell, edge);
        add_piece(outliner, from, change, NAV_EDGE_WALL, first);
        add_piece(outliner, change, nav_crossing_spot(cell, end), NAV_EDGE_WALL, last);
    }
}

static void add_open_part(NavOutliner *outliner, int32_t cell, int edge, NavEdgeKind kind)
{
    const NavRegion *region = outliner->region;
    int mask = region->open_masks.items[cell];
    bool starts_open = nav_is_corner_open(mask, edge), ends_open = nav_is_corner_open(mask, edge + 1);
    if (!starts_open && !ends_open)
        return;
    uint8_t first = nav_corner_area(region, cell, edge), last = nav_corner_area(region, cell, edge + 1);
    uint32_t end = nav_corner_spot(cell, edge + 1);
    uint32_t change = starts_open && ends_open && first == last ? end : nav_crossing_spot(cell, edge);
    if (starts_open)
        add_piece(outliner, nav_corner_spot(cell, edge), change, kind, first);
    if (ends_open)
        add_piece(outliner, change, end, kind, last);
}

/* A word with 1 in each byte that is not 0. Masks have only four bits. */
static inline uint64_t mark_set_cells(uint64_t masks)
{
    return (masks + NAV_ALL_CORNERS * NAV_EACH_BYTE) >> 4 & NAV_EACH_BYTE;
}

/* A bit for each byte of such a word, in the order of memory. */
static inline uint64_t bits_of(uint64_t marks)
{
    static const uint8_t weights[NAV_BLOCK] = {128, 64, 32, 16, 8, 4, 2, 1};
    return marks * nav_load_bytes(weights) >> 56;
}

static bool add_pieces(NavOutliner *outliner, NavRun run)
{
    if (!nav_reserve_more(outliner->pool, &outliner->starts, 8 * (size_t)run.length + 4))
        return false;
    const uint8_t *masks = outliner->region->open_masks.items;
    int32_t first = nav_place(run.x, run.z), end = first + run.length;
    bool is_nearest = run.z == 0, is_farthest = run.z == NAV_TILE_CELLS - 1;
    for (int32_t block = first; block < end; block += NAV_BLOCK) {
        uint64_t walled = mark_set_cells(nav_load_bytes(masks + block) ^ NAV_ALL_CORNERS * NAV_EACH_BYTE);
        uint64_t near = is_nearest ? 0 : mark_set_cells(nav_load_bytes(masks + block - NAV_TILE_NODES));
        uint64_t far = mark_set_cells(nav_load_bytes(masks + block + NAV_TILE_NODES));
        uint64_t outer = (walled | ((near & far) ^ NAV_EACH_BYTE)) & nav_bytes_mask(end - block);
        for (outer = bits_of(outer); outer; outer &= outer - 1) {
            int32_t cell = block + (int32_t)nav_lowest_bit(outer);
            if (masks[cell] != NAV_ALL_CORNERS)
                add_walls(outliner, cell, masks[cell]);
            if (masks[cell] & (NAV_NEAR_LEFT | NAV_NEAR_RIGHT) &&
                (is_nearest || !masks[cell - NAV_TILE_NODES]))
                add_open_part(outliner, cell, 3, is_nearest ? NAV_EDGE_SEAM : NAV_EDGE_PORTAL);
            if (masks[cell] & (NAV_FAR_LEFT | NAV_FAR_RIGHT) && !masks[cell + NAV_TILE_NODES])
                add_open_part(outliner, cell, 1, is_farthest ? NAV_EDGE_SEAM : NAV_EDGE_PORTAL);
        }
    }
    add_open_part(outliner, first, 0, NAV_EDGE_SEAM);
    add_open_part(outliner, end - 1, 2, NAV_EDGE_SEAM);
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

static bool add_loop(NavOutliner *outliner, uint32_t spot)
{
    NavContours *traced = &outliner->traced;
    NavContourPoint *points = traced->points.items + traced->points.count;
    uint32_t *successors = outliner->successors.items;
    size_t count = 0;
    uint32_t first = spot;
    while (successors[spot]) {
        uint32_t successor = successors[spot];
        points[count++] = (NavContourPoint){nav_spot_vertex(outliner->region, spot), successor & KIND_MASK,
                                            (uint8_t)(successor >> AREA_SHIFT) % NAV_MAX_AREAS, 0};
        successors[spot] = 0;
        spot = successor >> SPOT_SHIFT;
    }
    NAV_ASSERT(spot == first);
    traced->points.count += drop_inner_points(points, count);
    return nav_push(outliner->pool, &traced->ends, (uint32_t)traced->points.count);
}

bool nav_outliner_trace(NavOutliner *outliner)
{
    const NavRegion *region = outliner->region;
    size_t spots = NAV_SPOTS;
    if (outliner->successors.count == 0) {
        if (!nav_resize(outliner->pool, &outliner->successors, spots))
            return false;
        memset(outliner->successors.items, 0, spots * sizeof(uint32_t));
    }
    outliner->starts.count = outliner->traced.points.count = outliner->traced.ends.count = 0;
    for (size_t i = 0; i < region->members.count; i++)
        if (!add_pieces(outliner, region->runs.items[region->members.items[i]]))
            return false;
    outliner->traced_borders.points.count = outliner->traced_borders.ends.count = 0;
    if (nav_field_has_many_areas(region->field) && !nav_outliner_trace_borders(outliner))
        return false;
    if (!nav_reserve(outliner->pool, &outliner->traced.points, outliner->starts.count))
        return false;
    for (size_t i = 0; i < outliner->starts.count; i++) {
        uint32_t spot = outliner->starts.items[i];
        if (outliner->successors.items[spot] && !add_loop(outliner, spot))
            return false;
    }
    return true;
}
