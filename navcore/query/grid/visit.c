/* What a query's filter and carving leave of a grid, worked out for each node as a search meets it. */
#include "query/grid/search.h"

#include <string.h>

static bool ready_visits(NavGridSearch *search)
{
    size_t had = search->visits.count;
    if (++search->number == 0) {
        search->number = 1;
        had = 0;
    }
    if (search->grid->count <= had)
        return true;
    if (!nav_resize(search->pool, &search->visits, search->grid->count))
        return false;
    memset(search->visits.items + had, 0, (search->visits.count - had) * sizeof(NavGridVisit));
    return true;
}

bool nav_grid_search_begin(NavGridSearch *search, NavPool *pool, const NavGridGraph *grid,
                           const NavQueryFilter *filter)
{
    const NavMesh *baked = filter->mesh->baked ? filter->mesh->baked : filter->mesh;
    search->pool = pool;
    search->grid = grid;
    search->filter = &filter->given;
    search->baked = (NavWalkable){.mesh = baked};
    search->now = (NavWalkable){grid->settings.obstacles_block ? filter->mesh : baked,
                                .avoided = filter->given.avoided & baked->areas,
                                .doors = nav_filter_walkable(filter).doors};
    search->slack = nav_grid_slack(grid, baked);
    search->is_out_of_memory = false;
    search->feet.count = 0;
    return ready_visits(search);
}

static bool has_avoided_polygon(NavWalkable walkable, size_t index, NavVec3 low, NavVec3 high)
{
    const NavTile *tile = walkable.mesh->tiles[index].tile;
    bool may_have = (tile->areas & walkable.avoided) || (walkable.doors && tile->data.door_marks.count > 0);
    for (uint32_t i = 0; may_have && i < tile->data.polygons.count; i++)
        if (!nav_walkable_has(walkable, nav_make_polygon_ref(index, i)) &&
            nav_polygon_is_near(tile, i, low, high))
            return true;
    return false;
}

/* Whether carving, an avoided area or a door may lie across a step from a position. */
static bool is_near_change(const NavGridSearch *search, NavVec3 at)
{
    const NavMesh *mesh = search->now.mesh;
    if (!mesh->baked && !search->now.avoided && !search->now.doors)
        return false;
    double reach = search->grid->settings.node_size + search->slack, cell_size = mesh->settings.cell_size;
    NavVec3 low = nav_world_to_lattice((NavVec3){at.x - reach, 0, at.z - reach}, cell_size);
    NavVec3 high = nav_world_to_lattice((NavVec3){at.x + reach, 0, at.z + reach}, cell_size);
    NavTileWalk walk = nav_walk_tiles(mesh, low, high, 0);
    for (size_t index; nav_next_tile(&walk, &index);)
        if (mesh->tiles[index].tile != search->baked.mesh->tiles[index].tile ||
            has_avoided_polygon(search->now, index, low, high))
            return true;
    return false;
}

/* The grid may be from another agent type's mesh, so only ground that this one was baked with can be lost. */
void nav_grid_first_visit(NavGridSearch *search, uint32_t node)
{
    NavGridVisit *visit = &search->visits.items[node];
    *visit = (NavGridVisit){.cost = INFINITY,
                            .search = search->number,
                            .foot = NAV_NO_GRID_NODE,
                            .is_open = !(search->filter->avoided >> search->grid->nodes[node].area & 1)};
    NavVec3 position = nav_grid_position(search->grid, node);
    if (!visit->is_open || !is_near_change(search, position))
        return;
    NavGridFoot foot = {nav_find_foot(search->baked, position, search->slack),
                        nav_find_foot(search->now, position, search->slack)};
    visit->is_open = foot.now.polygon || !foot.baked.polygon;
    if (nav_push(search->pool, &search->feet, foot))
        visit->foot = (uint32_t)search->feet.count - 1;
    else
        search->is_out_of_memory = true;
}

bool nav_grid_allows_step(const NavGridSearch *search, const NavGridVisit *from, const NavGridVisit *to)
{
    if (from->foot == NAV_NO_GRID_NODE || to->foot == NAV_NO_GRID_NODE)
        return true;
    /* The answer must not depend on the direction. */
    const NavGridFoot *a = &search->feet.items[(from < to ? from : to)->foot];
    const NavGridFoot *b = &search->feet.items[(from < to ? to : from)->foot];
    return nav_can_step(search->now, a->now, b->now, search->slack) ||
           !nav_can_step(search->baked, a->baked, b->baked, search->slack);
}
