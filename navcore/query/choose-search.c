/* Chooses between the two searches. The bidirectional one ignores costs and links, and is several times
 * faster. Its path is kept if that stays on the cheapest ground and no link near it could cost less.
 * Otherwise, and always with an avoided area, the general search runs. */
#include "query/query.h"

/* Most paths are about this much longer than a straight line. If a link could beat that, the bidirectional
 * search is not tried. */
#define USUAL_DETOUR 1.1
/* In cell units, for how far the search moves a link's ends to put them inside polygons. */
#define NUDGE (NAV_CELL_UNITS / 64.0)

static bool is_cheapest(const NavQueryFilter *filter, NavPolygonRef polygon)
{
    return nav_filter_cost(filter, polygon) == filter->ground_cost;
}

/* A lower bound on the cost of a path that comes near `place`, and goes on from near `onward`. */
static double least_by(const NavSearch *search, NavVec3 start, NavVec3 place, NavVec3 onward, double nearness)
{
    return search->filter->least_cost * (nav_plan_distance(start, place) - nearness - NUDGE) +
           nav_search_estimate(search, onward);
}

static double least_by_entrance(const NavSearch *search, NavVec3 start, const NavEntrance *entrance)
{
    const NavMesh *mesh = search->filter->mesh;
    const NavLink *link = &mesh->links.items[entrance->link];
    double cell_size = mesh->settings.cell_size, units = NAV_CELL_UNITS / cell_size;
    NavVec3 far[] = {nav_entrance_landing(mesh, entrance, entrance->t_range[0]),
                     nav_entrance_landing(mesh, entrance, entrance->t_range[1])};
    NavVec3 place = nav_mix(entrance->places[0], entrance->places[1], 0.5),
            landing = nav_mix(far[0], far[1], 0.5);
    double nearness = (nav_plan_distance(entrance->places[0], entrance->places[1]) +
                       units * nav_plan_distance(far[0], far[1])) /
                      2;
    const NavLinkSpan *span = &mesh->links.spans.items[entrance->span];
    NavVec3 first = nav_subtract(span->end[0], span->start[0]),
            last = nav_subtract(span->end[1], span->start[1]);
    double shortest = (nav_norm(first) + nav_norm(last) - nav_distance(first, last)) / 2;
    /* The search takes a link's start at the height of the ground. */
    double across = nav_max(shortest - nav_storey_reach(mesh), 0);
    return least_by(search, start, place, nav_world_to_lattice(landing, cell_size), nearness) +
           units * nav_filter_link_cost(search->filter, link, (NavVec3){0, 0, 0}, (NavVec3){across, 0, 0});
}

/* Whether a path over a link could cost less than `cost`, in cell units. Any such path walks to its first
 * link. */
static bool may_link_beat(const NavSearch *search, NavVec3 start, double cost)
{
    const NavMesh *mesh = search->filter->mesh;
    if (mesh->links.count == 0)
        return false;
    NavTileWalk walk = nav_walk_tiles(mesh, start, start, cost / search->filter->ground_cost);
    for (size_t index; nav_next_tile(&walk, &index);) {
        const NavMeshTile *entry = &mesh->tiles[index];
        if (!entry->entrances.items)
            continue;
        NavVec3 middle =
            nav_tile_to_lattice(entry->tile, (NavVertex){NAV_TILE_UNITS / 2, 0, NAV_TILE_UNITS / 2});
        if (least_by(search, start, middle, middle, sqrt(2) * NAV_TILE_UNITS) >= cost)
            continue;
        for (const NavEntrance *entrance = entry->entrances.items;
             entrance < entry->entrances.items + nav_entrance_count(entry); entrance++)
            if (least_by_entrance(search, start, entrance) < cost &&
                nav_filter_allow_link(search->filter, &mesh->links.items[entrance->link]))
                return true;
    }
    return false;
}

static bool should_try_bidirectional(const NavSearch *search, const NavSearchEnd ends[2])
{
    const NavQueryFilter *filter = search->filter;
    return !filter->avoided && is_cheapest(filter, ends[0].polygon) && is_cheapest(filter, ends[1].polygon) &&
           nav_mesh_island(filter->mesh, ends[0].polygon) == nav_mesh_island(filter->mesh, ends[1].polygon) &&
           !may_link_beat(search, ends[0].place,
                          USUAL_DETOUR * filter->ground_cost *
                              nav_plan_distance(ends[0].place, ends[1].place));
}

static bool is_optimal(const NavSearch *search, const NavCorridor *corridor)
{
    bool has_links = search->filter->mesh->links.count > 0;
    if (corridor->legs.count == 0)
        return !has_links;
    for (size_t i = 0; !search->filter->has_one_cost && i < corridor->polygons.count; i++)
        if (!is_cheapest(search->filter, corridor->polygons.items[i]))
            return false;
    double length = 0;
    for (size_t i = 0; has_links && i < corridor->legs.count; i++)
        length += nav_plan_distance(i ? corridor->legs.items[i - 1].end : corridor->start,
                                    corridor->legs.items[i].end);
    return !may_link_beat(search, corridor->start, search->filter->ground_cost * length);
}

bool nav_find_corridor(NavQuery *query, const NavSearchEnd ends[2])
{
    NavSearch *search = &query->search;
    nav_search_set_goal(search, &query->filter, ends[1]);
    if (should_try_bidirectional(search, ends)) {
        if (!nav_bidirectional_search(&query->bidirectional, &query->pool, &query->filter, ends,
                                      &query->corridor))
            return false;
        if (is_optimal(search, &query->corridor))
            return true;
    }
    return nav_search_run(search, ends[0]) && nav_search_trace(search, &query->corridor);
}
