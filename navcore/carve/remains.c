/* Gathers what is left of the rebuilt polygons into one surface, and merges that into convex pieces. */
#include "base/sets.h"
#include "carve/cutting.h"

static bool add_vertex(NavCutting *cutting, uint32_t polygon, NavVertex at, uint32_t node)
{
    const NavTile *tile = cutting->tile;
    bool is_baked = node < tile->draft.vertices.count;
    double y;
    if (is_baked) {
        at = tile->draft.vertices.items[node];
    } else {
        nav_polygon_height(cutting->mesh, nav_make_polygon_ref(cutting->index, polygon),
                           nav_tile_to_lattice(tile, at), &y);
        at.y = nav_round(y * NAV_HEIGHT_UNITS);
    }
    cutting->node_vertices.items[node] = (uint32_t)cutting->remains.vertices.count;
    return nav_push(cutting->pool, &cutting->remains.vertices, at) &&
           nav_push(cutting->pool, &cutting->remains.leaving, NAV_NO_EDGE) &&
           nav_push(cutting->pool, &cutting->origins, is_baked ? node : NAV_NO_INDEX);
}

/* Copies an edge of the overlay. A pin that is not on the polygon's ring gets a node of its own. */
static bool add_edge(NavCutting *cutting, uint32_t polygon, int32_t edge)
{
    NavVertex pin = nav_half_start(&cutting->overlay, edge);
    uint32_t *node = &cutting->pin_nodes.items[pin.y];
    if (*node == NAV_NO_INDEX) {
        *node = (uint32_t)cutting->node_vertices.count;
        if (!nav_push(cutting->pool, &cutting->node_vertices, NAV_NO_INDEX))
            return false;
    }
    if (cutting->node_vertices.items[*node] == NAV_NO_INDEX && !add_vertex(cutting, polygon, pin, *node))
        return false;
    return nav_push(cutting->pool, &cutting->remains.edges,
                    (NavHalfEdge){(int32_t)cutting->node_vertices.items[*node], NAV_NO_EDGE,
                                  cutting->overlay.edges.items[edge].flags & NAV_HALF_FIXED});
}

static uint32_t node_of_stop(NavCutting *cutting, uint32_t stop)
{
    return nav_sets_root(cutting->nodes.items, (uint32_t)cutting->tile->draft.vertices.count + stop);
}

static bool add_triangles(NavCutting *cutting, uint32_t index)
{
    const NavPolygon *polygon = &cutting->tile->polygons[index];
    const uint32_t *firsts = &cutting->first_stops.items[polygon->first_edge];
    for (size_t i = 0; i < cutting->lines.points.count; i++)
        cutting->pin_nodes.items[cutting->lines.points.items[i].at.y] = NAV_NO_INDEX;
    for (uint32_t stop = firsts[0]; stop < firsts[polygon->edge_count]; stop++)
        cutting->pin_nodes.items[cutting->stops.items[stop]] = node_of_stop(cutting, stop);
    for (int32_t i = 0; i < (int32_t)cutting->windings.count; i++)
        if (cutting->windings.items[i] == 1 &&
            !(add_edge(cutting, index, 3 * i) && add_edge(cutting, index, 3 * i + 1) &&
              add_edge(cutting, index, 3 * i + 2) && nav_push(cutting->pool, &cutting->sources, index) &&
              nav_push(cutting->pool, &cutting->remains.triangles, (NavTriangleState){0})))
            return false;
    return true;
}

/* Leaves every edge in `pairs`. */
static NavStatus pair_edges(NavCutting *cutting)
{
    NavHalfEdge *edges = cutting->remains.edges.items;
    nav_forget_pairs(cutting);
    for (int32_t i = 0; i < (int32_t)cutting->remains.edges.count; i++) {
        if (!nav_half_is_inside(&cutting->remains, i)) {
            edges[i].flags = 0;
            continue;
        }
        uint32_t from = (uint32_t)edges[i].origin, to = (uint32_t)edges[nav_half_next(i)].origin;
        NavHalfEdge *twin = nav_map_get(&cutting->pairs, nav_pair_key(to, from));
        if (nav_map_get(&cutting->pairs, nav_pair_key(from, to)))
            return NAV_ERROR_DAMAGED;
        if (!nav_map_set(cutting->pool, &cutting->pairs, nav_pair_key(from, to), &edges[i]))
            return NAV_ERROR_NO_MEMORY;
        if (twin) {
            twin->twin = i;
            edges[i].twin = (int32_t)(twin - edges);
        }
    }
    return NAV_OK;
}

/* A weld can leave an inner edge on the border, or against another polygon. */
static void fix_outer_edges(NavCutting *cutting)
{
    NavHalfEdge *edges = cutting->remains.edges.items;
    const uint32_t *sources = cutting->sources.items;
    for (int32_t i = 0; i < (int32_t)cutting->remains.edges.count; i++) {
        int32_t twin = edges[i].twin;
        if (nav_half_is_inside(&cutting->remains, i))
            edges[i].flags |= twin == NAV_NO_EDGE || sources[twin / 3] != sources[i / 3] ? NAV_HALF_FIXED
                                                                                         : edges[twin].flags;
    }
}

static void keep_seal(NavCutting *cutting, uint32_t edge)
{
    const uint32_t *firsts = cutting->first_stops.items, *vertices = cutting->node_vertices.items;
    for (uint32_t stop = firsts[edge]; stop < firsts[edge + 1]; stop++) {
        uint32_t next =
            stop + 1 < firsts[edge + 1] ? stop + 1 : firsts[nav_tile_next_edge(cutting->tile, edge)];
        NavHalfEdge *half = nav_map_get(&cutting->pairs, nav_pair_key(vertices[node_of_stop(cutting, stop)],
                                                                      vertices[node_of_stop(cutting, next)]));
        if (half)
            half->flags |= NAV_HALF_SEALED;
    }
}

/* By the ends of the rebuilt edge that each lies beyond. */
static bool list_kept_edges(NavCutting *cutting)
{
    const NavTile *tile = cutting->tile;
    const uint8_t *fates = cutting->fates.items;
    nav_forget_pairs(cutting);
    for (const NavEdge *edge = tile->edges; edge < tile->edges + tile->edge_count; edge++) {
        if (fates[edge->polygon] != NAV_FATE_REBUILT || edge->beyond < 0)
            continue;
        NavEdge *twin = &tile->edges[edge->beyond];
        if (fates[twin->polygon] == NAV_FATE_KEPT &&
            !nav_map_set(cutting->pool, &cutting->pairs, nav_pair_key(edge->vertex, twin->vertex), twin))
            return false;
    }
    return true;
}

const NavEdge *nav_kept_edge_beyond(const NavCutting *cutting, int32_t edge)
{
    const NavHalfEdge *edges = cutting->remains.edges.items;
    const uint32_t *origins = cutting->origins.items;
    return nav_map_get(&cutting->pairs,
                       nav_pair_key(origins[edges[edge].origin], origins[edges[nav_half_next(edge)].origin]));
}

static bool find_pieces(NavCutting *cutting)
{
    NavTriangulation *remains = &cutting->remains;
    if (!list_kept_edges(cutting))
        return false;
    nav_drop_slivers(cutting);
    remains->corner_count = remains->vertices.count;
    if (!nav_triangulation_make_polygons(remains) ||
        !nav_resize(cutting->pool, &cutting->pieces, remains->polygon_count))
        return false;
    for (int32_t i = 0; i < (int32_t)remains->triangles.count; i++)
        if (nav_half_is_inside(remains, 3 * i))
            cutting->pieces.items[remains->triangles.items[i].polygon] =
                (NavPiece){cutting->sources.items[i], i};
    return true;
}

NavStatus nav_find_remains(NavCutting *cutting)
{
    const NavTile *tile = cutting->tile;
    NavTriangulation *remains = &cutting->remains;
    remains->vertices.count = remains->leaving.count = remains->edges.count = remains->triangles.count = 0;
    remains->first_changed = NAV_NO_TRIANGLE;
    cutting->origins.count = cutting->sources.count = 0;
    if (!nav_fill_indices(cutting, &cutting->node_vertices, cutting->nodes.count))
        return NAV_ERROR_NO_MEMORY;
    for (uint32_t i = 0; i < tile->draft.polygons.count; i++) {
        if (cutting->fates.items[i] != NAV_FATE_REBUILT)
            continue;
        NavStatus status = nav_overlay_polygon(cutting, i);
        if (status != NAV_OK)
            return status;
        if (!add_triangles(cutting, i))
            return NAV_ERROR_NO_MEMORY;
    }
    NavStatus status = nav_weld_corners(cutting) ? pair_edges(cutting) : NAV_ERROR_NO_MEMORY;
    if (status != NAV_OK)
        return status;
    fix_outer_edges(cutting);
    for (uint32_t edge = 0; edge < tile->edge_count; edge++)
        if (tile->draft.rings.items[nav_tile_edge_ring(tile, edge)] & NAV_RING_SEALED)
            keep_seal(cutting, edge);
    return find_pieces(cutting) ? NAV_OK : NAV_ERROR_NO_MEMORY;
}
