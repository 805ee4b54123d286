/* Marching squares over the clearances: the outline passes where they equal the radius. */
#include "bake/outline.h"

#include <string.h>

/* A spot is a node, or the crossing on the cell edge that leaves it along X or Z. */
enum {
    AT_NODE,
    ALONG_X,
    ALONG_Z,
    SPOTS_PER_PLACE
};
/* A successor holds a spot, the kind of the edge to it, and a bit that says it is there. */
enum {
    KIND_MASK = 3,
    IS_SET = 4,
    SPOT_SHIFT = 3
};

static const int32_t corner_places[4] = {0, NAV_TILE_NODES, NAV_TILE_NODES + 1, 1};

static uint32_t corner_spot(int32_t cell, int corner)
{
    return (uint32_t)(cell + corner_places[corner & 3]) * SPOTS_PER_PLACE + AT_NODE;
}

/* Edge k of a cell runs from its corner k to the next. */
static uint32_t crossing_spot(int32_t cell, int edge)
{
    static const int32_t places[4] = {0, NAV_TILE_NODES, 1, 0};
    return (uint32_t)(cell + places[edge & 3]) * SPOTS_PER_PLACE + (edge & 1 ? ALONG_X : ALONG_Z);
}

static bool is_corner_open(int mask, int corner)
{
    return mask >> (corner & 3) & 1;
}

static void add_piece(NavOutliner *outliner, uint32_t from, uint32_t to, NavEdgeKind kind)
{
    outliner->successors.items[from] = to << SPOT_SHIFT | IS_SET | kind;
    outliner->starts.items[outliner->starts.count++] = from;
}

/* Each piece cuts off closed corners, so two open corners across a cell stay joined. */
static void add_walls(NavOutliner *outliner, int32_t cell, int mask)
{
    for (int edge = 0; edge < 4; edge++) {
        if (!is_corner_open(mask, edge) || is_corner_open(mask, edge + 1))
            continue;
        int entry = edge + 1;
        while (!is_corner_open(mask, entry + 1))
            entry++;
        add_piece(outliner, crossing_spot(cell, edge), crossing_spot(cell, entry), NAV_EDGE_WALL);
    }
}

static void add_open_part(NavOutliner *outliner, int32_t cell, int edge, NavEdgeKind kind)
{
    int mask = outliner->region->open_masks.items[cell];
    bool starts_open = is_corner_open(mask, edge), ends_open = is_corner_open(mask, edge + 1);
    if (starts_open || ends_open)
        add_piece(outliner, starts_open ? corner_spot(cell, edge) : crossing_spot(cell, edge),
                  ends_open ? corner_spot(cell, edge + 1) : crossing_spot(cell, edge), kind);
}

static bool add_pieces(NavOutliner *outliner, NavRun run)
{
    if (!nav_reserve_more(outliner->pool, &outliner->starts, 4 * (size_t)run.length + 2))
        return false;
    const uint8_t *masks = outliner->region->open_masks.items;
    int32_t first = nav_place(run.x, run.z), end = first + run.length;
    bool is_nearest = run.z == 0, is_farthest = run.z == NAV_TILE_CELLS - 1;
    for (int32_t cell = first; cell < end; cell++) {
        if (masks[cell] != NAV_ALL_CORNERS)
            add_walls(outliner, cell, masks[cell]);
        if (is_nearest || !masks[cell - NAV_TILE_NODES])
            add_open_part(outliner, cell, 3, is_nearest ? NAV_EDGE_SEAM : NAV_EDGE_PORTAL);
        if (!masks[cell + NAV_TILE_NODES])
            add_open_part(outliner, cell, 1, is_farthest ? NAV_EDGE_SEAM : NAV_EDGE_PORTAL);
    }
    add_open_part(outliner, first, 0, NAV_EDGE_SEAM);
    add_open_part(outliner, end - 1, 2, NAV_EDGE_SEAM);
    return true;
}

static NavVertex vertex_at(const NavRegion *region, uint32_t spot)
{
    const NavField *field = region->field;
    int32_t place = (int32_t)(spot / SPOTS_PER_PLACE), node = region->nodes.items[place];
    NavVertex vertex = {place % NAV_TILE_NODES * NAV_CELL_UNITS, field->nodes.items[node].y,
                        place / NAV_TILE_NODES * NAV_CELL_UNITS};
    uint32_t way = spot % SPOTS_PER_PLACE;
    if (way == AT_NODE)
        return vertex;
    int32_t other = field->nodes.items[node].links[way == ALONG_X ? NAV_PLUS_X : NAV_PLUS_Z];
    double here = sqrtf(field->clearances.items[node]), there = sqrtf(field->clearances.items[other]);
    double share = here == there ? 0.5 : (nav_field_edge_clearance(field) - here) / (there - here);
    int32_t steps = nav_round(nav_clamp(share * NAV_OUTLINE_STEPS, 1, NAV_OUTLINE_STEPS - 1));
    *(way == ALONG_X ? &vertex.x : &vertex.z) += steps * NAV_OUTLINE_UNITS;
    vertex.y = nav_round(nav_lerp(vertex.y, field->nodes.items[other].y, (double)steps / NAV_OUTLINE_STEPS));
    return vertex;
}

/* Leaves only the ends of each straight portal and seam. Returns how many points remain. */
static size_t drop_inner_points(NavOutlinePoint *points, size_t count)
{
    NavOutlinePoint first = points[0], before = points[count - 1];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        NavOutlinePoint point = points[i], after = i + 1 < count ? points[i + 1] : first;
        if (point.kind == NAV_EDGE_WALL || point.kind != before.kind ||
            nav_turn(before.at, point.at, after.at))
            points[kept++] = point;
        before = point;
    }
    return kept;
}

static bool add_loop(NavOutliner *outliner, uint32_t spot)
{
    NavOutlines *traced = &outliner->traced;
    NavOutlinePoint *points = traced->points.items + traced->points.count;
    uint32_t *successors = outliner->successors.items;
    size_t count = 0;
    while (successors[spot]) {
        uint32_t successor = successors[spot];
        points[count++] = (NavOutlinePoint){vertex_at(outliner->region, spot), successor & KIND_MASK};
        successors[spot] = 0;
        spot = successor >> SPOT_SHIFT;
    }
    traced->points.count += drop_inner_points(points, count);
    return nav_push(outliner->pool, &traced->ends, (uint32_t)traced->points.count);
}

bool nav_outliner_trace(NavOutliner *outliner)
{
    const NavRegion *region = outliner->region;
    size_t spots = (size_t)NAV_TILE_NODES * NAV_TILE_NODES * SPOTS_PER_PLACE;
    if (outliner->successors.count == 0) {
        if (!nav_resize(outliner->pool, &outliner->successors, spots))
            return false;
        memset(outliner->successors.items, 0, spots * sizeof(uint32_t));
    }
    outliner->starts.count = outliner->traced.points.count = outliner->traced.ends.count = 0;
    for (size_t i = 0; i < region->members.count; i++)
        if (!add_pieces(outliner, region->runs.items[region->members.items[i]]))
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
