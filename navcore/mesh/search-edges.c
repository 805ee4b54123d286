/* A tile's half-edges, reflex vertices and dead ends, laid out so that a path search reads little memory and
 * computes nothing. */
#include "mesh/tile.h"

static void list_search_edges(NavTile *tile)
{
    for (const NavPolygon *polygon = tile->polygons; polygon < tile->polygons + tile->data.polygons.count;
         polygon++) {
        uint32_t end = polygon->first_edge + polygon->edge_count;
        for (uint32_t edge = polygon->first_edge; edge < end; edge++) {
            NavVec3 at = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, edge));
            tile->search_edges[edge] =
                (NavSearchEdge){at.x, at.z, tile->edges[edge].beyond, edge + 1, NAV_NOT_REFLEX, 0};
        }
        tile->search_edges[end - 1].next = polygon->first_edge;
        if (polygon->edge_count > tile->max_corners)
            tile->max_corners = polygon->edge_count;
    }
}

/* A path turns only where the border is reflex or straight. A vertex on a seam is always listed, since that
 * depends on the other tile too. */
static void try_reflex(NavTile *tile, uint32_t arriving)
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
        search_edges[edge].reflex = tile->reflex_count;
        tile->edges[edge].may_turn = true;
        if (edge == leaving)
            break;
    }
    tile->reflex_vertices[tile->reflex_count++] = (NavReflexVertex){leaving, arriving};
}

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
static bool find_dead_ends(NavTile *tile, NavPool *scratch)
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
        tile->search_edges[entries[taken]].dead_end = outer ? 0 : inner + 1;
    }
    return true;
}

bool nav_tile_build_search_edges(NavTile *tile, NavPool *scratch)
{
    size_t outer_count = 0;
    for (uint32_t i = 0; i < tile->edge_count; i++)
        outer_count += tile->edges[i].beyond < 0;
    tile->search_edges = nav_pool_allocate(&tile->pool, tile->edge_count, sizeof *tile->search_edges);
    tile->reflex_vertices = nav_pool_allocate(&tile->pool, outer_count, sizeof *tile->reflex_vertices);
    if (!tile->search_edges || !tile->reflex_vertices)
        return false;
    list_search_edges(tile);
    for (uint32_t i = 0; i < tile->edge_count; i++)
        if (tile->edges[i].beyond < 0)
            try_reflex(tile, i);
    return find_dead_ends(tile, scratch);
}
