#include "bake/spots.h"

#include <stdlib.h>

/* In cell units. Rounding could put the middle of a shorter wall on an edge of its cell. */
enum {
    LEAST_SPLIT_WALL = 4 * NAV_OUTLINE_UNITS
};

/* How far from a node to the next the mesh ends, or its area changes. */
static int32_t find_steps(const NavField *field, int32_t node, int side)
{
    int32_t other = field->nodes.links[side][node];
    if (field->is_open.items[node] && field->is_open.items[other])
        return field->area_steps.items[2 * node + side];
    double here = sqrtf(field->clearances.items[node]), there = sqrtf(field->clearances.items[other]);
    double share = here == there ? 0.5 : (field->edge_clearance - here) / (there - here);
    return nav_round(nav_clamp(share * NAV_OUTLINE_STEPS, 1, NAV_OUTLINE_STEPS - 1));
}

static NavVertex vertex_on_grid(const NavRegion *region, uint32_t spot)
{
    const NavField *field = region->field;
    int32_t place = (int32_t)(spot / NAV_SPOTS_PER_PLACE), node = region->nodes.items[place];
    NavVertex vertex = {place % NAV_TILE_NODES * NAV_CELL_UNITS, field->nodes.y[node],
                        place / NAV_TILE_NODES * NAV_CELL_UNITS};
    uint32_t way = spot % NAV_SPOTS_PER_PLACE;
    if (way == NAV_AT_NODE)
        return vertex;
    int side = way == NAV_ALONG_X ? NAV_PLUS_X : NAV_PLUS_Z;
    int32_t steps = find_steps(field, node, side), other = field->nodes.links[side][node];
    *(way == NAV_ALONG_X ? &vertex.x : &vertex.z) += steps * NAV_OUTLINE_UNITS;
    vertex.y = nav_round(nav_lerp(vertex.y, field->nodes.y[other], (double)steps / NAV_OUTLINE_STEPS));
    return vertex;
}

static void find_wall(const NavRegion *region, int32_t cell, int edge, NavVertex ends[2])
{
    ends[0] = vertex_on_grid(region, nav_crossing_spot(cell, edge));
    ends[1] =
        vertex_on_grid(region, nav_crossing_spot(cell, nav_wall_end(region->open_masks.items[cell], edge)));
}

uint32_t nav_wall_junction_spot(const NavRegion *region, int32_t cell, int edge)
{
    NavVertex ends[2];
    find_wall(region, cell, edge, ends);
    int32_t run_x = abs(ends[1].x - ends[0].x), run_z = abs(ends[1].z - ends[0].z);
    if (nav_max_int(run_x, run_z) < NAV_CELL_UNITS && nav_min_int(run_x, run_z) < LEAST_SPLIT_WALL)
        return nav_crossing_spot(cell, edge);
    return (uint32_t)cell * NAV_SPOTS_PER_PLACE + NAV_ON_WALL + (uint32_t)edge / 2;
}

static int32_t middle_of(int32_t a, int32_t b)
{
    return (a + b) / (2 * NAV_OUTLINE_UNITS) * NAV_OUTLINE_UNITS;
}

NavVertex nav_spot_vertex(const NavRegion *region, uint32_t spot)
{
    int way = (int)(spot % NAV_SPOTS_PER_PLACE);
    if (way < NAV_ON_WALL)
        return vertex_on_grid(region, spot);
    int32_t cell = (int32_t)(spot / NAV_SPOTS_PER_PLACE);
    int mask = region->open_masks.items[cell], edge = 2 * (way - NAV_ON_WALL);
    edge += !nav_is_corner_open(mask, edge) || nav_is_corner_open(mask, edge + 1);
    NavVertex ends[2];
    find_wall(region, cell, edge, ends);
    return (NavVertex){middle_of(ends[0].x, ends[1].x), nav_round(nav_lerp(ends[0].y, ends[1].y, 0.5)),
                       middle_of(ends[0].z, ends[1].z)};
}
