/* Reachability with no search: the connected parts of the mesh under a filter, and the links between them. */
#include "query/filter.h"

#include "base/sets.h"

#include <string.h>

static bool parts_are_islands(const NavQueryFilter *filter)
{
    return !filter->avoided && !filter->is_shut_out && filter->off.count == 0 && !filter->mesh->baked;
}

static uint32_t index_of(const NavQueryFilter *filter, NavPolygonRef polygon)
{
    return (uint32_t)filter->first_polygons.items[nav_tile_of_ref(polygon)] + (uint32_t)polygon;
}

static bool number_parts(NavQueryFilter *filter, NavPool *pool, size_t *count)
{
    const NavMesh *mesh = filter->mesh;

    if (!nav_reserve(pool, &filter->parts, mesh->polygon_count) ||
        !nav_reserve(pool, &filter->first_polygons, mesh->tile_count))
        return false;
    for (size_t i = 0, first = 0; i < mesh->tile_count; first += mesh->tiles[i++].tile->data.polygons.count)
        filter->first_polygons.items[i] = first;
    nav_sets_init(filter->parts.items, mesh->polygon_count);
    for (uint32_t tile = 0; tile < mesh->tile_count; tile++) {
        for (NavEdgeRef edge = {tile, 0}; edge.edge < (int32_t)mesh->tiles[tile].tile->edge_count;
             edge.edge++) {
            NavPolygonRef polygon = nav_mesh_polygon_of(mesh, edge);
            NavEdgeRef beyond = nav_walkable_beyond(nav_filter_walkable(filter), edge);
            if (beyond.edge != NAV_BORDER && nav_walkable_has(nav_filter_walkable(filter), polygon))
                nav_sets_join(filter->parts.items, index_of(filter, polygon),
                              index_of(filter, nav_mesh_polygon_of(mesh, beyond)));
        }
    }
    *count = nav_sets_number(filter->parts.items, mesh->polygon_count);
    return true;
}

bool nav_filter_find_parts(NavQueryFilter *filter, NavPool *pool)
{
    size_t count = filter->mesh->island_count;
    if (!filter->has_parts)
        filter->has_parts = (parts_are_islands(filter) || number_parts(filter, pool, &count)) &&
                            nav_resize(pool, &filter->is_reached, count);
    return filter->has_parts;
}

uint32_t nav_filter_part(const NavQueryFilter *filter, NavPolygonRef polygon)
{
    NAV_ASSERT(filter->has_parts);
    return !parts_are_islands(filter) ? filter->parts.items[index_of(filter, polygon)]
                                      : (uint32_t)nav_mesh_island(filter->mesh, polygon);
}

static bool add_links(NavQueryFilter *filter, NavPool *pool, size_t tile, const NavEntrance *entrance)
{
    uint32_t from = nav_filter_part(filter, nav_make_polygon_ref(tile, entrance->polygon)), to = UINT32_MAX;
    uint32_t *first = &filter->first_links.items[from];
    NavLandingWalk walk = nav_walk_landings(filter->mesh, entrance);
    NavEntrance landing;
    for (NavPolygonRef polygon; (polygon = nav_next_landing(&walk, &landing));) {
        if (!nav_walkable_has(nav_filter_walkable(filter), polygon) || nav_filter_part(filter, polygon) == to)
            continue;
        to = nav_filter_part(filter, polygon);
        if (to == from)
            continue;
        if (!nav_push(pool, &filter->part_links, (NavPartLink){to, entrance->link, *first}))
            return false;
        *first = (uint32_t)filter->part_links.count;
    }
    return true;
}

static bool find_links(NavQueryFilter *filter, NavPool *pool)
{
    const NavMesh *mesh = filter->mesh;
    size_t part_count = filter->is_reached.count;
    if (!nav_resize(pool, &filter->first_links, part_count) ||
        !nav_reserve(pool, &filter->reached, part_count))
        return false;
    memset(filter->first_links.items, 0, nav_bytes(filter->first_links));
    memset(filter->is_reached.items, 0, nav_bytes(filter->is_reached));
    filter->part_links.count = filter->reached.count = 0;
    for (size_t tile = 0; tile < mesh->tile_count && mesh->links.count > 0; tile++)
        for (uint32_t i = 0; i < nav_entrance_count(&mesh->tiles[tile]); i++)
            if (!add_links(filter, pool, tile, &mesh->tiles[tile].entrances.items[i]))
                return false;
    filter->has_links = true;
    return true;
}

static void reach(NavQueryFilter *filter, uint32_t part)
{
    if (!filter->is_reached.items[part])
        filter->reached.items[filter->reached.count++] = part;
    filter->is_reached.items[part] = true;
}

bool nav_filter_flood(NavQueryFilter *filter, NavPool *pool, NavPolygonRef from)
{
    if (!nav_filter_find_parts(filter, pool) || (!filter->has_links && !find_links(filter, pool)))
        return false;
    while (filter->reached.count > 0)
        filter->is_reached.items[filter->reached.items[--filter->reached.count]] = false;
    reach(filter, nav_filter_part(filter, from));
    for (size_t i = 0; i < filter->reached.count; i++) {
        for (uint32_t next = filter->first_links.items[filter->reached.items[i]]; next;) {
            NavPartLink edge = filter->part_links.items[next - 1];
            if (nav_filter_allow_link(filter, &filter->mesh->links.items[edge.link]))
                reach(filter, edge.to);
            next = edge.next;
        }
    }
    return true;
}
