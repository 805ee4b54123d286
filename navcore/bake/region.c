#include "bake/region.h"

#include <stdlib.h>
#include <string.h>

static bool is_rung_open(const NavField *field, NavRung rung)
{
    return field->is_open.items[rung.near] | field->is_open.items[rung.far];
}

static NavRung next_rung(const NavField *field, NavRung rung)
{
    const NavNode *nodes = field->nodes.items;
    return (NavRung){nodes[rung.near].links[NAV_PLUS_X], nodes[rung.far].links[NAV_PLUS_X]};
}

static bool starts_run(const NavField *field, NavRung rung, int32_t x)
{
    if (rung.far < 0)
        return false;
    if (is_rung_open(field, rung))
        return x == 0;
    NavRung next = next_rung(field, rung);
    return next.near >= 0 && next.far >= 0 && is_rung_open(field, next) &&
           field->nodes.items[next.near].links[NAV_PLUS_Z] == next.far;
}

static bool add_run(NavRegion *region, NavRung rung, int32_t x, int32_t z)
{
    if (!nav_reserve_more(region->pool, &region->rungs, NAV_TILE_NODES))
        return false;
    NavRun run = {(uint32_t)region->rungs.count, x, z, 0, false};
    NavRung *rungs = region->rungs.items + run.first_rung;
    rungs[0] = rung;
    do {
        region->run_of_cell.items[rung.near] = (uint32_t)region->runs.count;
        rung = next_rung(region->field, rung);
        rungs[++run.length] = rung;
    } while (x + run.length < NAV_TILE_CELLS && is_rung_open(region->field, rung));
    region->rungs.count += (size_t)run.length + 1;
    return nav_push(region->pool, &region->runs, run);
}

static bool make_maps(NavRegion *region)
{
    size_t places = (size_t)NAV_TILE_NODES * NAV_TILE_NODES;
    if (region->open_masks.count == places)
        return true;
    if (!nav_resize(region->pool, &region->nodes, places) ||
        !nav_resize(region->pool, &region->open_masks, places))
        return false;
    memset(region->nodes.items, 0xFF, places * sizeof(int32_t));
    memset(region->open_masks.items, 0, places);
    return true;
}

static void forget_members(NavRegion *region)
{
    for (size_t i = 0; i < region->members.count; i++) {
        NavRun run = region->runs.items[region->members.items[i]];
        size_t bytes = ((size_t)run.length + 1) * sizeof(int32_t);
        memset(&region->nodes.items[nav_place(run.x, run.z)], 0xFF, bytes);
        memset(&region->nodes.items[nav_place(run.x, run.z + 1)], 0xFF, bytes);
        memset(&region->open_masks.items[nav_place(run.x, run.z)], 0, (size_t)run.length);
    }
    region->members.count = 0;
}

bool nav_region_start(NavRegion *region)
{
    const NavField *field = region->field;
    forget_members(region);
    region->runs.count = region->rungs.count = region->next_seed = 0;
    if (!make_maps(region) || !nav_reserve(region->pool, &region->run_of_cell, field->nodes.count))
        return false;
    for (int32_t i = 0; i < (int32_t)field->nodes.count; i++) {
        const NavNode *node = &field->nodes.items[i];
        int32_t x = node->x - field->apron, z = node->z - field->apron;
        if ((field->is_open.items[i] && x != 0) || (uint32_t)(x | z) >= NAV_TILE_CELLS)
            continue;
        NavRung rung = {i, node->links[NAV_PLUS_Z]};
        if (starts_run(field, rung, x) && !add_run(region, rung, x, z))
            return false;
    }
    return nav_reserve(region->pool, &region->members, region->runs.count);
}

static bool overlaps_region(const NavRegion *region, const NavRun *run)
{
    const NavRung *rungs = region->rungs.items + run->first_rung;
    const int32_t *near = &region->nodes.items[nav_place(run->x, run->z)], *far = near + NAV_TILE_NODES;
    int overlaps = 0;
    for (int32_t i = 0; i <= run->length; i++)
        overlaps |=
            ((near[i] >= 0) & (near[i] != rungs[i].near)) | ((far[i] >= 0) & (far[i] != rungs[i].far));
    return overlaps;
}

static void take_run(NavRegion *region, uint32_t index)
{
    NavRun *run = &region->runs.items[index];
    if (run->is_taken || overlaps_region(region, run))
        return;
    run->is_taken = true;
    region->members.items[region->members.count++] = index;

    const NavRung *rungs = region->rungs.items + run->first_rung;
    const uint8_t *is_open = region->field->is_open.items;
    const NavNode *nodes = region->field->nodes.items;
    int32_t *near = &region->nodes.items[nav_place(run->x, run->z)], *far = near + NAV_TILE_NODES;
    uint8_t *masks = &region->open_masks.items[nav_place(run->x, run->z)];
    int32_t lowest = region->lowest, highest = region->highest, length = run->length;
    int left = 0;
    for (int32_t i = 0; i <= length; i++) {
        NavRung rung = rungs[i];
        near[i] = rung.near;
        far[i] = rung.far;
        lowest = nav_min_int(lowest, nav_min_int(nodes[rung.near].y, nodes[rung.far].y));
        highest = nav_max_int(highest, nav_max_int(nodes[rung.near].y, nodes[rung.far].y));
        int near_open = is_open[rung.near], far_open = is_open[rung.far];
        if (i > 0)
            masks[i - 1] = (uint8_t)(left | near_open * NAV_NEAR_RIGHT | far_open * NAV_FAR_RIGHT);
        left = near_open * NAV_NEAR_LEFT | far_open * NAV_FAR_LEFT;
    }
    region->lowest = lowest;
    region->highest = highest;
}

/* Offers the region each run that lies against this one on its near or its far side. */
static void take_beside(NavRegion *region, NavRun run, bool is_far)
{
    const NavRung *rungs = region->rungs.items + run.first_rung;
    const uint8_t *masks = &region->open_masks.items[nav_place(run.x, run.z)];
    int corners = is_far ? NAV_FAR_LEFT | NAV_FAR_RIGHT : NAV_NEAR_LEFT | NAV_NEAR_RIGHT;
    for (int32_t i = 0; i < run.length; i++) {
        if (!(masks[i] & corners))
            continue;
        int32_t cell = is_far ? rungs[i].far : nav_field_step(region->field, rungs[i].near, NAV_MINUS_Z);
        uint32_t beside = region->run_of_cell.items[cell];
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
    region->lowest = INT32_MAX;
    region->highest = INT32_MIN;
    take_run(region, (uint32_t)region->next_seed);
    for (size_t i = 0; i < region->members.count; i++) {
        NavRun run = region->runs.items[region->members.items[i]];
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
    return region->nodes.items[nav_place(nearest_line(x), nearest_line(z))];
}

NavGround nav_region_ground(const NavRegion *region, int32_t node, int32_t x, int32_t z)
{
    const NavField *field = region->field;
    int32_t off_x = x - nearest_line(x) * NAV_CELL_UNITS, off_z = z - nearest_line(z) * NAV_CELL_UNITS;
    int side_x = off_x > 0 ? NAV_PLUS_X : NAV_MINUS_X, side_z = off_z > 0 ? NAV_PLUS_Z : NAV_MINUS_Z;
    int32_t beside_x = nav_field_step(field, node, side_x);
    const int32_t corners[4] = {node, beside_x, nav_field_step(field, node, side_z),
                                nav_field_step(field, beside_x, side_z)};
    double share_x = abs(off_x) / (double)NAV_CELL_UNITS, share_z = abs(off_z) / (double)NAV_CELL_UNITS;
    NavGround ground = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        const NavNode *corner = &field->nodes.items[corners[i] >= 0 ? corners[i] : node];
        double weight = (i & 1 ? share_x : 1 - share_x) * (i & 2 ? share_z : 1 - share_z);
        ground.y += weight * corner->y;
        ground.low += weight * (corner->y - corner->slack_below);
        ground.high += weight * (corner->y + corner->slack_above);
    }
    return ground;
}
