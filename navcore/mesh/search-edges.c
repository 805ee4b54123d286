#include "mesh/tile.h"

static void list_stakes(NavTile *tile)
{
    for (const NavPolygon *polygon = tile->polygons; polygon < tile->polygons + tile->draft.polygons.count;
         polygon++) {
        uint32_t end = polygon->first_edge + polygon->edge_count;
        for (uint32_t edge = polygon->first_edge; edge < end; edge++) {
            NavVec3 at = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, edge));
            tile->search_edges[edge] =
                (NavSearchEdge){at.x, at.z, tile->edges[edge].beyond, edge + 1, NAV_NO_PIVOT, 0};
        }
        tile->search_edges[end - 1].next = polygon->first_edge;
        if (polygon->edge_count > tile->most_corners)
            tile->most_corners = polygon->edge_count;
    }
}

/* A path bends only where the border does not turn inward. On a seam, the other tile has half the answer. */
static void try_pivot(NavTile *tile, uint32_t arriving)
{
    NavSearchEdge *search_edges = tile->search_edges;
    uint32_t edge = search_edges[arriving].next, leaving = edge;
    while (search_edges[leaving].beyond >= 0)
        leaving = search_edges[search_edges[leaving].beyond].next;
    const NavSearchEdge *before = &search_edges[arriving], *at = &search_edges[leaving],
                        *after = &search_edges[at->next];
    double onward[] = {after->x - at->x, after->z - at->z}, back[] = {before->x - at->x, before->z - at->z};
    bool is_on_seam = before->beyond != NAV_BORDER || at->beyond != NAV_BORDER;
    if (!is_on_seam && onward[1] * back[0] > onward[0] * back[1])
        return;
    for (;; edge = search_edges[search_edges[edge].beyond].next) {
        search_edges[edge].pivot = tile->pivot_count;
        tile->edges[edge].may_turn = true;
        if (edge == leaving)
            break;
    }
    tile->pivots[tile->pivot_count++] = (NavPivot){leaving, arriving};
}

/* The edge inside the tile by which a polygon with one way out is left, or NAV_BORDER. */
static int32_t find_way_out(const NavTile *tile, const NavPolygon *polygon, const uint32_t *ways_out)
{
    for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++)
        if (tile->edges[edge].beyond >= 0 && ways_out[tile->edges[tile->edges[edge].beyond].polygon] > 0)
            return (int32_t)edge;
    return NAV_BORDER;
}

/* Takes dead ends away until none is left. What went by way of one edge of the rest is a pocket. */
static bool find_pockets(NavTile *tile, NavPool *scratch)
{
    size_t count = tile->draft.polygons.count, taken = 0;
    uint32_t *ways_out = nav_pool_allocate_zeroed(scratch, 2 * count, sizeof *ways_out);
    if (!ways_out)
        return false;
    uint32_t *mouths = ways_out + count;
    for (const NavEdge *edge = tile->edges; edge < tile->edges + tile->edge_count; edge++)
        ways_out[edge->polygon] += edge->beyond != NAV_BORDER;
    for (uint32_t first = 0; first < count; first++) {
        for (uint32_t polygon = first; ways_out[polygon] == 1;) {
            int32_t edge = find_way_out(tile, &tile->polygons[polygon], ways_out);
            if (edge == NAV_BORDER)
                break;
            ways_out[polygon] = 0;
            mouths[taken++] = (uint32_t)tile->edges[edge].beyond;
            polygon = tile->edges[tile->edges[edge].beyond].polygon;
            ways_out[polygon]--;
        }
    }
    while (taken-- > 0) {
        const NavEdge *mouth = &tile->edges[mouths[taken]];
        uint32_t inner = tile->edges[mouth->beyond].polygon, outer = tile->polygons[mouth->polygon].pocket;
        tile->polygons[inner].pocket = outer ? outer : inner + 1;
        tile->search_edges[mouths[taken]].pocket = outer ? 0 : inner + 1;
    }
    return true;
}

bool nav_tile_place_stakes(NavTile *tile, NavPool *scratch)
{
    size_t outer_count = 0;
    for (uint32_t i = 0; i < tile->edge_count; i++)
        outer_count += tile->edges[i].beyond < 0;
    tile->search_edges = nav_pool_allocate(&tile->pool, tile->edge_count, sizeof *tile->search_edges);
    tile->pivots = nav_pool_allocate(&tile->pool, outer_count, sizeof *tile->pivots);
    if (!tile->search_edges || !tile->pivots)
        return false;
    list_stakes(tile);
    for (uint32_t i = 0; i < tile->edge_count; i++)
        if (tile->edges[i].beyond < 0)
            try_pivot(tile, i);
    return find_pockets(tile, scratch);
}
