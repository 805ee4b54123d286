/* Reachability with no search: the connected parts of the mesh under a filter, and the links between them. */
#include "query/search-view.h"

#include "base/sets.h"

#include <stdlib.h>
#include <string.h>

static uint32_t index_of(const NavRules *rules, NavPolygonRef polygon)
{
    return (uint32_t)rules->first_polygons.items[nav_tile_of_ref(polygon)] + (uint32_t)polygon;
}

static bool number_parts(NavRules *rules, NavPool *pool, size_t *count)
{
    const NavMesh *mesh = rules->mesh;

    if (!nav_reserve(pool, &rules->parts, mesh->polygon_count) ||
        !nav_reserve(pool, &rules->first_polygons, mesh->tile_count))
        return false;
    for (size_t i = 0, first = 0; i < mesh->tile_count; first += mesh->tiles[i++].tile->data.polygons.count)
        rules->first_polygons.items[i] = first;
    nav_sets_init(rules->parts.items, mesh->polygon_count);
    for (uint32_t tile = 0; tile < mesh->tile_count; tile++) {
        for (NavEdgeRef edge = {tile, 0}; edge.edge < (int32_t)mesh->tiles[tile].tile->edge_count;
             edge.edge++) {
            NavPolygonRef polygon = nav_mesh_polygon_of(mesh, edge);
            NavEdgeRef beyond = nav_rules_beyond(rules, edge);
            if (beyond.edge != NAV_BORDER && nav_rules_allow(rules, polygon))
                nav_sets_join(rules->parts.items, index_of(rules, polygon),
                              index_of(rules, nav_mesh_polygon_of(mesh, beyond)));
        }
    }
    *count = nav_sets_number(rules->parts.items, mesh->polygon_count);
    return true;
}

bool nav_rules_find_parts(NavRules *rules, NavPool *pool)
{
    size_t count = rules->mesh->island_count;
    if (!rules->has_parts)
        rules->has_parts = (nav_rules_parts_are_islands(rules) || number_parts(rules, pool, &count)) &&
                           nav_resize(pool, &rules->is_reached, count);
    return rules->has_parts;
}

uint32_t nav_rules_part(const NavRules *rules, NavPolygonRef polygon)
{
    NAV_ASSERT(rules->has_parts);
    return !nav_rules_parts_are_islands(rules) ? rules->parts.items[index_of(rules, polygon)]
                                               : (uint32_t)nav_mesh_island(rules->mesh, polygon);
}

static bool add_links(NavRules *rules, NavPool *pool, size_t tile, const NavEntrance *entrance)
{
    NavPolygonRef polygon = nav_make_polygon_ref(tile, entrance->polygon);
    NavPartLink edge = {nav_rules_part(rules, polygon), UINT32_MAX, entrance->link};
    NavLanes lanes = nav_lanes_start(
        entrance, nav_link_span_lanes(rules->mesh, &rules->mesh->links.spans.items[entrance->span]));
    for (double t; nav_lanes_next(&lanes, &t);) {
        NavSearchEnd landing = nav_find_landing(rules, entrance, t);
        if (!landing.polygon || nav_rules_part(rules, landing.polygon) == edge.to)
            continue;
        edge.to = nav_rules_part(rules, landing.polygon);
        if (edge.to != edge.from && !nav_push(pool, &rules->part_links, edge))
            return false;
    }
    return true;
}

static int compare_links(const void *one, const void *other)
{
    const NavPartLink *a = one, *b = other;
    return (a->from > b->from) - (a->from < b->from);
}

static bool find_links(NavRules *rules, NavPool *pool)
{
    const NavMesh *mesh = rules->mesh;
    size_t part_count = rules->is_reached.count;
    rules->part_links.count = 0;
    for (size_t tile = 0; tile < mesh->tile_count && mesh->links.count > 0; tile++) {
        NavEntrances entrances = mesh->tiles[tile].entrances;
        for (uint32_t i = 0; i < nav_entrance_count(&mesh->tiles[tile]); i++)
            if (!add_links(rules, pool, tile, &entrances.items[i]))
                return false;
    }
    if (!nav_reserve(pool, &rules->first_links, part_count + 1) ||
        !nav_reserve(pool, &rules->reached, part_count))
        return false;
    if (rules->part_links.count > 1)
        qsort(rules->part_links.items, rules->part_links.count, sizeof(NavPartLink), compare_links);
    for (uint32_t part = 0, edge = 0; part <= part_count; part++) {
        while (edge < rules->part_links.count && rules->part_links.items[edge].from < part)
            edge++;
        rules->first_links.items[part] = edge;
    }
    memset(rules->is_reached.items, 0, part_count * sizeof(bool));
    rules->reached.count = 0;
    rules->has_links = true;
    return true;
}

static void reach(NavRules *rules, uint32_t part)
{
    if (!rules->is_reached.items[part])
        rules->reached.items[rules->reached.count++] = part;
    rules->is_reached.items[part] = true;
}

bool nav_rules_flood(NavRules *rules, NavPool *pool, NavPolygonRef from)
{
    if (!nav_rules_find_parts(rules, pool) || (!rules->has_links && !find_links(rules, pool)))
        return false;
    while (rules->reached.count > 0)
        rules->is_reached.items[rules->reached.items[--rules->reached.count]] = false;
    reach(rules, nav_rules_part(rules, from));
    for (size_t i = 0; i < rules->reached.count; i++) {
        const uint32_t *first = &rules->first_links.items[rules->reached.items[i]];
        for (uint32_t edge = first[0]; edge < first[1]; edge++)
            if (nav_rules_allow_link(rules, &rules->mesh->links.items[rules->part_links.items[edge].link]))
                reach(rules, rules->part_links.items[edge].to);
    }
    return true;
}
