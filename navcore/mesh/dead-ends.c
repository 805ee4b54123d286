/* Finds the dead ends of a tile, which most path searches can leave out. */
#include "mesh/tile.h"

/* The edge inside the tile by which a polygon with one way out is left, or NAV_BORDER. */
static int32_t find_exit(const NavTile *tile, const NavPolygon *polygon, const uint32_t *exit_counts)
{
    for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++)
        if (tile->edges[edge].beyond >= 0 && exit_counts[tile->edges[tile->edges[edge].beyond].polygon] > 0)
            return (int32_t)edge;
    return NAV_BORDER;
}

/* Peels off polygons with one exit until none is left. All that was peeled behind one remaining edge is one
 * dead end, which a search need not enter unless an end of its path is inside. */
bool nav_tile_find_dead_ends(NavTile *tile, NavPool *scratch)
{
    size_t count = tile->data.polygons.count, taken = 0;
    uint32_t *exit_counts = nav_pool_allocate_zeroed(scratch, 2 * count, sizeof *exit_counts);
    if (!exit_counts)
        return false;
    uint32_t *entries = exit_counts + count;
    for (const NavEdge *edge = tile->edges; edge < tile->edges + tile->edge_count; edge++)
        exit_counts[edge->polygon] += edge->beyond != NAV_BORDER;
    for (uint32_t first = 0; first < count; first++) {
        for (uint32_t polygon = first; exit_counts[polygon] == 1;) {
            int32_t edge = find_exit(tile, &tile->polygons[polygon], exit_counts);
            if (edge == NAV_BORDER)
                break;
            exit_counts[polygon] = 0;
            entries[taken++] = (uint32_t)tile->edges[edge].beyond;
            polygon = tile->edges[tile->edges[edge].beyond].polygon;
            exit_counts[polygon]--;
        }
    }
    while (taken-- > 0) {
        const NavEdge *entry = &tile->edges[entries[taken]];
        uint32_t inner = tile->edges[entry->beyond].polygon, outer = tile->polygons[entry->polygon].dead_end;
        tile->polygons[inner].dead_end = outer ? outer : inner + 1;
    }
    return true;
}
