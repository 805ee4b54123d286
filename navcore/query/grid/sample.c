/* Finds the squares whose middles are on a mesh, triangle by triangle. */
#include "query/grid/ground.h"

#include "base/error.h"

#include <stdlib.h>

typedef struct Sampler {
    NavPool *pool;
    double node_size, slack;
    NavSampleArray *samples;
} Sampler;

static double miss_of(const Sampler *sampler, const NavSample *sample)
{
    return nav_length(sample->foot.position.x - (sample->column + 0.5) * sampler->node_size,
                      sample->foot.position.z - (sample->row + 0.5) * sampler->node_size);
}

/* The point of a triangle that is nearest in plan. */
static NavVec3 nearest_in_plan(const NavVec3 corners[3], NavVec3 at)
{
    NavVec3 nearest = at;
    double least = INFINITY, total = 0, sum = 0;
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[(k + 1) % 3], b = corners[(k + 2) % 3], along = {b.x - a.x, 0, b.z - a.z};
        double weight = nav_plan_turn(a, b, at);
        total += weight;
        sum += weight * corners[k].y;
        if (weight > 0)
            continue;
        NavVec3 on_edge =
            nav_mix(a, b, nav_clamp(nav_dot(nav_subtract(at, a), along) / nav_dot(along, along), 0, 1));
        double distance = nav_length(on_edge.x - at.x, on_edge.z - at.z);
        if (distance < least) {
            least = distance;
            nearest = on_edge;
        }
    }
    return isinf(least) ? (NavVec3){at.x, sum / total, at.z} : nearest;
}

/* The part of a triangle that is between two values of Z. */
static NavBounds find_band(const NavVec3 corners[3], double low, double high)
{
    NavBounds band = nav_bounds_empty();
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[k], b = corners[(k + 1) % 3];
        if (a.z == b.z || nav_max(a.z, b.z) < low || nav_min(a.z, b.z) > high)
            continue;
        nav_bounds_add(&band, nav_mix(a, b, nav_clamp((low - a.z) / (b.z - a.z), 0, 1)));
        nav_bounds_add(&band, nav_mix(a, b, nav_clamp((high - a.z) / (b.z - a.z), 0, 1)));
    }
    return band;
}

static int32_t first_square(const Sampler *sampler, double low)
{
    return nav_ceil((low - sampler->slack) / sampler->node_size - 0.5);
}

static int32_t last_square(const Sampler *sampler, double high)
{
    return nav_floor((high + sampler->slack) / sampler->node_size - 0.5);
}

static bool sample_row(Sampler *sampler, const NavVec3 corners[3], int32_t row, NavPolygonRef polygon)
{
    double z = (row + 0.5) * sampler->node_size;
    NavBounds band = find_band(corners, z - sampler->slack, z + sampler->slack);
    if (band.min.x > band.max.x)
        return true;
    int32_t last = last_square(sampler, band.max.x);
    for (int32_t column = first_square(sampler, band.min.x); column <= last; column++) {
        NavVec3 middle = {(column + 0.5) * sampler->node_size, 0, z};
        NavSample sample = {row, column, {nearest_in_plan(corners, middle), polygon}};
        if (miss_of(sampler, &sample) <= sampler->slack && !nav_push(sampler->pool, sampler->samples, sample))
            return false;
    }
    return true;
}

static bool sample_polygon(Sampler *sampler, const NavTile *tile, NavPolygonRef polygon)
{
    const NavPolygonData *source = &tile->data.polygons.items[(uint32_t)polygon];
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        NavVec3 corners[3];
        NavBounds box = nav_bounds_empty();
        nav_tile_triangle_corners(tile, source->first_triangle + i, corners);
        for (int k = 0; k < 3; k++) {
            corners[k] = nav_lattice_to_world(corners[k], tile->cell_size);
            nav_bounds_add(&box, corners[k]);
        }
        int32_t last = last_square(sampler, box.max.z);
        for (int32_t row = first_square(sampler, box.min.z); row <= last; row++)
            if (!sample_row(sampler, corners, row, polygon))
                return false;
    }
    return true;
}

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

/* The order is total, so that it does not depend on the C library. */
static int compare_samples(const void *one, const void *other)
{
    const NavSample *a = one, *b = other;
    if (a->row != b->row || a->column != b->column)
        return a->row != b->row ? a->row - b->row : a->column - b->column;
    NavVec3 p = a->foot.position, q = b->foot.position;
    if (p.y != q.y)
        return compare_numbers(p.y, q.y);
    if (a->foot.polygon != b->foot.polygon)
        return a->foot.polygon > b->foot.polygon ? 1 : -1;
    return p.x != q.x ? compare_numbers(p.x, q.x) : compare_numbers(p.z, q.z);
}

/* Of the samples of one square and storey, keeps the one nearest the middle. */
static void merge_samples(const Sampler *sampler, double storey_reach)
{
    NavSample *items = sampler->samples->items, *kept = items;
    qsort(items, sampler->samples->count, sizeof *items, compare_samples);
    for (const NavSample *next = items + 1; next < items + sampler->samples->count; next++) {
        if (next->row != kept->row || next->column != kept->column ||
            next->foot.position.y - kept->foot.position.y >= storey_reach)
            *++kept = *next;
        else if (miss_of(sampler, next) < miss_of(sampler, kept))
            *kept = *next;
    }
    sampler->samples->count = (size_t)(kept - items) + 1;
}

static double allowed_area(const NavRules *rules)
{
    double area = 0;
    for (size_t i = 0; i < rules->mesh->tile_count; i++) {
        const NavTile *tile = rules->mesh->tiles[i].tile;
        for (uint32_t k = 0; k < tile->data.polygons.count; k++)
            if (nav_rules_allow(rules, nav_make_polygon_ref(i, k)))
                area += nav_square_metres(tile->polygons[k].area, tile->cell_size);
    }
    return area;
}

NavStatus nav_grid_sample(NavPool *pool, const NavGridGraph *grid, const NavRules *rules,
                          NavSampleArray *samples, NavError *error)
{
    const NavMesh *mesh = rules->mesh;
    Sampler sampler = {pool, grid->settings.node_size, nav_grid_slack(grid, mesh), samples};
    NavStatus status =
        nav_grid_check_count(allowed_area(rules) / (sampler.node_size * sampler.node_size), error);
    if (status != NAV_OK)
        return status;
    for (size_t i = 0; i < mesh->tile_count; i++) {
        for (uint32_t k = 0; k < mesh->tiles[i].tile->data.polygons.count; k++) {
            NavPolygonRef polygon = nav_make_polygon_ref(i, k);
            if (nav_rules_allow(rules, polygon) && !sample_polygon(&sampler, mesh->tiles[i].tile, polygon))
                return nav_fail_memory(error);
        }
    }
    if (samples->count > 0)
        merge_samples(&sampler, nav_storey_reach(mesh));
    return NAV_OK;
}
