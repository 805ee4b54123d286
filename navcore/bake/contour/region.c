#include "bake/contour/region.h"

#include <stdlib.h>
#include <string.h>

/* A run goes on for as long as either of the nodes between two of its cells is open. */
static bool add_run(NavRegion *region, NavCellRun run)
{
    if (run.z < 0 || run.z >= NAV_TILE_CELLS)
        return true;
    const uint8_t *near = region->field->is_open.items + run.near,
                  *far = region->field->is_open.items + run.far;
    int32_t most = NAV_TILE_CELLS - run.x, length = 1;
    while (length < most && (nav_load_bytes(near + length) | nav_load_bytes(far + length)) == NAV_EACH_BYTE)
        length += NAV_SIMD_WIDTH;
    while (length < most && (near[length] | far[length]))
        length++;
    run.length = nav_min_int(length, most);
    nav_fill_sequence(region->run_of_cell.items + run.near, run.length, (int32_t)region->runs.count, 0);
    return nav_push(region->pool, &region->runs, run);
}

/* Adds the runs that start where a row of `count` open nodes does, on either side of it. */
static bool add_runs_beside(NavRegion *region, int32_t node, int32_t count)
{
    const NavHeightfield *field = region->field;
    const uint8_t *is_open = field->is_open.items;
    int32_t x = field->nodes.x[node] - field->padding, z = field->nodes.z[node] - field->padding;
    if (x > NAV_TILE_CELLS || x + count <= 0)
        return true;
    int32_t back = x > 0;
    node += nav_max_int(-x, 0);
    x = nav_max_int(x - 1, 0);
    int32_t near = field->nodes.neighbours[NAV_MINUS_Z][node],
            far = field->nodes.neighbours[NAV_PLUS_Z][node];
    /* If the near row is open here, it has started the run between them. */
    NAV_ASSERT(near >= 0 && far >= 0);
    if (!is_open[near] && !is_open[near - back] &&
        !add_run(region, (NavCellRun){near - back, node - back, .x = x, .z = z - 1}))
        return false;
    return (back && is_open[far - back]) ||
           add_run(region, (NavCellRun){node - back, far - back, .x = x, .z = z});
}

static bool make_maps(NavRegion *region)
{
    size_t points = (size_t)NAV_TILE_NODES * NAV_TILE_NODES + NAV_SIMD_WIDTH;
    if (region->open_masks.count == points)
        return true;
    if (!nav_resize(region->pool, &region->nodes, points) ||
        !nav_resize(region->pool, &region->open_masks, points))
        return false;
    memset(region->nodes.items, 0xFF, points * sizeof(int32_t));
    memset(region->open_masks.items, 0, points);
    return true;
}

static void forget_members(NavRegion *region)
{
    for (size_t i = 0; i < region->members.count; i++) {
        NavCellRun run = region->runs.items[region->members.items[i]];
        size_t bytes = ((size_t)run.length + 1) * sizeof(int32_t);
        memset(&region->nodes.items[nav_point_index(run.x, run.z)], 0xFF, bytes);
        memset(&region->nodes.items[nav_point_index(run.x, run.z + 1)], 0xFF, bytes);
        memset(&region->open_masks.items[nav_point_index(run.x, run.z)], 0, (size_t)run.length);
    }
    region->members.count = 0;
}

bool nav_region_start(NavRegion *region)
{
    const NavHeightfield *field = region->field;
    forget_members(region);
    region->runs.count = region->next_seed = 0;
    if (!make_maps(region) || !nav_reserve(region->pool, &region->run_of_cell, (size_t)field->nodes.capacity))
        return false;
    const uint8_t *is_open = field->is_open.items;
    for (int32_t node = 0, end = field->nodes.count;;) {
        node += nav_count_bytes(is_open + node, false, end - node);
        if (node == end)
            break;
        int32_t count = nav_count_bytes(is_open + node, true, end - node);
        if (!add_runs_beside(region, node, count))
            return false;
        node += count;
    }
    return nav_reserve(region->pool, &region->members, region->runs.count);
}

/* Whether a row of grid points has other nodes than those from `first` on. */
static bool has_other_nodes(const int32_t *points, int32_t count, int32_t first)
{
    int32_t others[NAV_SIMD_WIDTH] = {0}, any = 0;
    for (; count > 0; count -= NAV_SIMD_WIDTH, points += NAV_SIMD_WIDTH, first += NAV_SIMD_WIDTH) {

        for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
            others[k] |= (points[k] ^ (first + k)) & -(points[k] >= 0) & nav_simd_mask(k, count);
    }
    for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
        any |= others[k];
    return any != 0;
}

static void set_open_masks(NavRegion *region, const NavCellRun *run)
{
    const uint8_t *near = region->field->is_open.items + run->near,
                  *far = region->field->is_open.items + run->far;
    uint8_t *masks = &region->open_masks.items[nav_point_index(run->x, run->z)];
    for (int32_t i = 0, length = run->length; i < length; i += NAV_SIMD_WIDTH) {
        uint64_t corners = nav_load_bytes(near + i) * NAV_NEAR_LEFT | nav_load_bytes(far + i) * NAV_FAR_LEFT |
                           nav_load_bytes(far + i + 1) * NAV_FAR_RIGHT |
                           nav_load_bytes(near + i + 1) * NAV_NEAR_RIGHT;
        nav_store_bytes(masks + i, nav_load_bytes(masks + i) | (corners & nav_bytes_mask(length - i)));
    }
}

static void take_run(NavRegion *region, uint32_t index)
{
    NavCellRun *run = &region->runs.items[index];
    int32_t *near = &region->nodes.items[nav_point_index(run->x, run->z)], *far = near + NAV_TILE_NODES;
    int32_t count = run->length + 1;
    const bool *has_storeys = &region->field->has_storeys[region->field->padding + run->z];
    if (run->is_taken || (has_storeys[0] && has_other_nodes(near, count, run->near)) ||
        (has_storeys[1] && has_other_nodes(far, count, run->far)))
        return;
    run->is_taken = true;
    region->members.items[region->members.count++] = index;
    nav_fill_sequence(near, count, run->near, 1);
    nav_fill_sequence(far, count, run->far, 1);
    set_open_masks(region, run);
}

/* Offers the region each run that lies against this one on its near or its far side. */
static void take_beside(NavRegion *region, NavCellRun run, bool is_far)
{
    const uint8_t *masks = &region->open_masks.items[nav_point_index(run.x, run.z)];
    int corners = is_far ? NAV_FAR_LEFT | NAV_FAR_RIGHT : NAV_NEAR_LEFT | NAV_NEAR_RIGHT;
    for (int32_t i = 0; i < run.length; i++) {
        if (!(masks[i] & corners))
            continue;
        int32_t cell = is_far ? run.far + i : nav_neighbour_node(region->field, run.near + i, NAV_MINUS_Z);
        uint32_t beside = (uint32_t)region->run_of_cell.items[cell];
        take_run(region, beside);
        i = region->runs.items[beside].x + region->runs.items[beside].length - run.x - 1;
    }
}

bool nav_region_next(NavRegion *region)
{
    forget_members(region);
    while (region->next_seed < region->runs.count && region->runs.items[region->next_seed].is_taken)
        region->next_seed++;
    if (region->next_seed == region->runs.count)
        return false;

    take_run(region, (uint32_t)region->next_seed);
    for (size_t i = 0; i < region->members.count; i++) {
        NavCellRun run = region->runs.items[region->members.items[i]];
        if (run.z > 0)
            take_beside(region, run, false);
        if (run.z < NAV_TILE_CELLS - 1)
            take_beside(region, run, true);
    }
    return true;
}

static int32_t nearest_line(int32_t units)
{
    return (units + NAV_CELL_UNITS / 2) / NAV_CELL_UNITS;
}

int32_t nav_region_node_near(const NavRegion *region, int32_t x, int32_t z)
{
    return region->nodes.items[nav_point_index(nearest_line(x), nearest_line(z))];
}

NavGround nav_region_ground(const NavRegion *region, int32_t node, int32_t x, int32_t z)
{
    const NavHeightfield *field = region->field;
    int32_t off_x = x - nearest_line(x) * NAV_CELL_UNITS, off_z = z - nearest_line(z) * NAV_CELL_UNITS;
    int side_x = off_x > 0 ? NAV_PLUS_X : NAV_MINUS_X, side_z = off_z > 0 ? NAV_PLUS_Z : NAV_MINUS_Z;
    int32_t beside_x = nav_neighbour_node(field, node, side_x);
    const int32_t corners[4] = {node, beside_x, nav_neighbour_node(field, node, side_z),
                                nav_neighbour_node(field, beside_x, side_z)};
    double t_x = abs(off_x) / (double)NAV_CELL_UNITS, t_z = abs(off_z) / (double)NAV_CELL_UNITS;
    NavGround ground = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        int32_t corner = corners[i] >= 0 ? corners[i] : node, y = field->nodes.y[corner];
        double weight = (i & 1 ? t_x : 1 - t_x) * (i & 2 ? t_z : 1 - t_z);
        ground.y += weight * y;
        ground.low += weight * (y - field->nodes.slack_below[corner]);
        ground.high += weight * (y + field->nodes.slack_above[corner]);
    }
    return ground;
}
