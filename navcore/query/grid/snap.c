/* Finds a node from a place in the world. */
#include "query/grid/search.h"

typedef struct Finder {
    NavGridSearch *search;
    NavVec3 position;
    double max_distance;    /* to a node's square */
    const uint32_t *island; /* NULL for any */
    NavPoint foot;          /* if it has a polygon, a straight walk must lead from it to the node */
    NavSnapView *view;      /* otherwise this must see the node, unless it is NULL */
    double least;
    uint32_t found;
} Finder;

static bool is_wanted(const Finder *finder, uint32_t node, NavVec3 at)
{
    NavGridSearch *search = finder->search;
    double half = search->grid->settings.node_size / 2;
    NavVec3 off = nav_subtract(finder->position, at);
    off = (NavVec3){nav_max(fabs(off.x) - half, 0), off.y, nav_max(fabs(off.z) - half, 0)};
    if (nav_norm(off) > finder->max_distance ||
        (finder->island && search->grid->islands[node] != *finder->island) ||
        !nav_grid_visit(search, node)->is_open)
        return false;
    if (finder->foot.polygon)
        return nav_can_step(search->now, finder->foot, nav_find_foot(search->now, at, search->slack),
                            search->slack);
    return !finder->view || nav_snap_view_sees(finder->view, at);
}

static int32_t square_at(const NavGridGraph *grid, double coordinate)
{
    return nav_floor(nav_clamp(coordinate / grid->settings.node_size, -1e9, 1e9));
}

/* Tries the squares within `reach` in plan. Gives how many nodes they have. */
static uint32_t try_squares(Finder *finder, double reach)
{
    const NavGridGraph *grid = finder->search->grid;
    NavVec3 p = finder->position;
    int32_t left = square_at(grid, p.x - reach), right = square_at(grid, p.x + reach),
            last_row = square_at(grid, p.z + reach);
    uint32_t node = nav_grid_seek(grid, square_at(grid, p.z - reach), left), tried = 0;
    while (node < grid->count && grid->nodes[node].row <= last_row) {
        const NavGridNodeData *square = &grid->nodes[node];
        if (square->column < left || square->column > right) {
            node = nav_grid_seek(grid, square->row + (square->column > right), left);
            continue;
        }
        NavVec3 at = nav_grid_position(grid, node);
        double distance = nav_distance(at, p);
        if (distance < finder->least && is_wanted(finder, node, at)) {
            finder->least = distance;
            finder->found = node;
        }
        node++;
        tried++;
    }
    return tried;
}

static uint32_t find(Finder finder)
{
    const NavGridGraph *grid = finder.search->grid;
    finder.least = INFINITY;
    finder.found = NAV_NO_GRID_NODE;
    double reach = grid->settings.node_size;
    while (try_squares(&finder, reach) < grid->count && reach < finder.least &&
           reach <= finder.max_distance && isfinite(reach))
        reach *= 2;
    return finder.found;
}

/* The nearest node may be behind a wall, so one close by that can be walked to comes first. */
uint32_t nav_grid_snap(NavGridSearch *search, NavVec3 position, double max_distance)
{
    NavSnapView view = {.mesh = search->now.mesh, .position = position, .doors = search->now.doors};
    Finder finder = {.search = search, .position = position, .max_distance = max_distance, .view = &view};
    Finder on_foot = finder;
    on_foot.max_distance = nav_min(max_distance, 2 * search->grid->settings.node_size);
    on_foot.foot = nav_find_foot(search->now, position, search->slack);
    bool is_on_mesh = on_foot.foot.polygon && nav_snap_view_sees(&view, on_foot.foot.position);
    uint32_t node = is_on_mesh ? find(on_foot) : NAV_NO_GRID_NODE;
    return node != NAV_NO_GRID_NODE ? node : find(finder);
}

uint32_t nav_grid_nearest_on_island(NavGridSearch *search, NavVec3 position, uint32_t node)
{
    return find((Finder){.search = search,
                         .position = position,
                         .max_distance = INFINITY,
                         .island = &search->grid->islands[node]});
}
