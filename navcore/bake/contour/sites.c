#include "bake/contour/sites.h"

#include <stdlib.h>

/* In cell units. Rounding could put the middle of a shorter wall on an edge of its cell. */
enum {
    MIN_SPLIT_WALL = 4 * NAV_CONTOUR_UNITS
};

/* How far from a node to the next the mesh ends, or its area changes. */
static int32_t find_steps(const NavHeightfield *field, int32_t node, int side)
{
    int32_t other = field->nodes.neighbours[side][node];
    if (field->is_open.items[node] && field->is_open.items[other])
        return field->area_steps.items[2 * node + side];
    double here = sqrtf(field->clearances.items[node]), there = sqrtf(field->clearances.items[other]);
    double t = here == there ? 0.5 : (field->erosion_radius - here) / (there - here);
    return nav_round(nav_clamp(t * NAV_CONTOUR_STEPS, 1, NAV_CONTOUR_STEPS - 1));
}

static NavVertex site_on_scanline(const NavRegion *region, uint32_t site)
{
    const NavHeightfield *field = region->field;
    int32_t point = (int32_t)(site / NAV_SITES_PER_POINT), node = region->nodes.items[point];
    NavVertex vertex = {point % NAV_TILE_NODES * NAV_CELL_UNITS, field->nodes.y[node],
                        point / NAV_TILE_NODES * NAV_CELL_UNITS};
    uint32_t kind = site % NAV_SITES_PER_POINT;
    if (kind == NAV_AT_NODE)
        return vertex;
    int side = kind == NAV_ALONG_X ? NAV_PLUS_X : NAV_PLUS_Z;
    int32_t steps = find_steps(field, node, side), other = field->nodes.neighbours[side][node];
    *(kind == NAV_ALONG_X ? &vertex.x : &vertex.z) += steps * NAV_CONTOUR_UNITS;
    vertex.y = nav_round(nav_lerp(vertex.y, field->nodes.y[other], (double)steps / NAV_CONTOUR_STEPS));
    return vertex;
}

static void find_wall(const NavRegion *region, int32_t cell, int edge, NavVertex ends[2])
{
    ends[0] = site_on_scanline(region, nav_crossing_site(cell, edge));
    ends[1] =
        site_on_scanline(region, nav_crossing_site(cell, nav_wall_end(region->open_masks.items[cell], edge)));
}

uint32_t nav_wall_junction_site(const NavRegion *region, int32_t cell, int edge)
{
    NavVertex ends[2];
    find_wall(region, cell, edge, ends);
    int32_t run_x = abs(ends[1].x - ends[0].x), run_z = abs(ends[1].z - ends[0].z);
    if (nav_max_int(run_x, run_z) < NAV_CELL_UNITS && nav_min_int(run_x, run_z) < MIN_SPLIT_WALL)
        return nav_crossing_site(cell, edge);
    return (uint32_t)cell * NAV_SITES_PER_POINT + NAV_ON_WALL + (uint32_t)edge / 2;
}

static int32_t middle_of(int32_t a, int32_t b)
{
    return (a + b) / (2 * NAV_CONTOUR_UNITS) * NAV_CONTOUR_UNITS;
}

NavVertex nav_site_vertex(const NavRegion *region, uint32_t site)
{
    int kind = (int)(site % NAV_SITES_PER_POINT);
    if (kind < NAV_ON_WALL)
        return site_on_scanline(region, site);
    int32_t cell = (int32_t)(site / NAV_SITES_PER_POINT);
    int mask = region->open_masks.items[cell], edge = 2 * (kind - NAV_ON_WALL);
    edge += !nav_is_corner_open(mask, edge) || nav_is_corner_open(mask, edge + 1);
    NavVertex ends[2];
    find_wall(region, cell, edge, ends);
    return (NavVertex){middle_of(ends[0].x, ends[1].x), nav_round(nav_lerp(ends[0].y, ends[1].y, 0.5)),
                       middle_of(ends[0].z, ends[1].z)};
}
