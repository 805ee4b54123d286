/* Gathers what is left of the rebuilt polygons into one surface, and merges that into convex pieces. */
#include "base/sets.h"
#include "carve/cut-tile.h"

static bool add_vertex(NavCutContext *context, uint32_t polygon, NavVertex at, uint32_t node)
{
    const NavTile *tile = context->tile;
    bool is_baked = node < tile->data.vertices.count;
    double y;
    if (is_baked) {
        at = tile->data.vertices.items[node];
    } else {
        nav_polygon_height(context->mesh, nav_make_polygon_ref(context->index, polygon),
                           nav_tile_to_lattice(tile, at), &y);
        at.y = nav_round(y * NAV_HEIGHT_UNITS);
    }
    context->node_vertices.items[node] = (uint32_t)context->remains.vertices.count;
    return nav_push(context->pool, &context->remains.vertices, at) &&
           nav_push(context->pool, &context->remains.leaving, NAV_NO_EDGE) &&
           nav_push(context->pool, &context->origins, is_baked ? node : NAV_NO_INDEX);
}

/* Copies an edge of the overlay. A hot pixel that is not on the polygon's ring gets a node of its own. */
static bool add_edge(NavCutContext *context, uint32_t polygon, int32_t edge)
{
    NavVertex pixel = nav_half_start(&context->overlay, edge);
    uint32_t *node = &context->pixel_nodes.items[pixel.y];
    if (*node == NAV_NO_INDEX) {
        *node = (uint32_t)context->node_vertices.count;
        if (!nav_push(context->pool, &context->node_vertices, NAV_NO_INDEX))
            return false;
    }
    if (context->node_vertices.items[*node] == NAV_NO_INDEX && !add_vertex(context, polygon, pixel, *node))
        return false;
    return nav_push(context->pool, &context->remains.edges,
                    (NavHalfEdge){(int32_t)context->node_vertices.items[*node], NAV_NO_EDGE,
                                  context->overlay.edges.items[edge].flags & NAV_HALF_CONSTRAINED});
}

static uint32_t node_of_step(NavCutContext *context, uint32_t step)
{
    return nav_sets_root(context->nodes.items, (uint32_t)context->tile->data.vertices.count + step);
}

static bool add_triangles(NavCutContext *context, uint32_t index)
{
    const NavPolygon *polygon = &context->tile->polygons[index];
    const uint32_t *firsts = &context->route_starts.items[polygon->first_edge];
    for (size_t i = 0; i < context->lines.points.count; i++)
        context->pixel_nodes.items[context->lines.points.items[i].at.y] = NAV_NO_INDEX;
    for (uint32_t step = firsts[0]; step < firsts[polygon->edge_count]; step++)
        context->pixel_nodes.items[context->routes.items[step]] = node_of_step(context, step);
    for (int32_t i = 0; i < (int32_t)context->windings.count; i++)
        if (context->windings.items[i] == 1 &&
            !(add_edge(context, index, 3 * i) && add_edge(context, index, 3 * i + 1) &&
              add_edge(context, index, 3 * i + 2) && nav_push(context->pool, &context->sources, index) &&
              nav_mark_triangle(context, index, i) &&
              nav_push(context->pool, &context->remains.triangles, (NavTriangleState){0})))
            return false;
    return true;
}

/* Finds each half-edge's twin, and leaves every edge in `pairs`. */
static NavStatus pair_edges(NavCutContext *context)
{
    NavHalfEdge *edges = context->remains.edges.items;
    nav_clear_pairs(context);
    for (int32_t i = 0; i < (int32_t)context->remains.edges.count; i++) {
        if (!nav_half_is_inside(&context->remains, i)) {
            edges[i].flags = 0;
            continue;
        }
        uint32_t from = (uint32_t)edges[i].origin, to = (uint32_t)edges[nav_half_next(i)].origin;
        NavHalfEdge *twin = nav_map_get(&context->pairs, nav_pair_key(to, from));
        if (nav_map_get(&context->pairs, nav_pair_key(from, to)))
            return NAV_ERROR_DAMAGED;
        if (!nav_map_set(context->pool, &context->pairs, nav_pair_key(from, to), &edges[i]))
            return NAV_ERROR_NO_MEMORY;
        if (twin) {
            twin->twin = i;
            edges[i].twin = (int32_t)(twin - edges);
        }
    }
    return NAV_OK;
}

/* A weld can leave an inner edge on the border, or against another polygon. */
static void fix_outer_edges(NavCutContext *context)
{
    NavHalfEdge *edges = context->remains.edges.items;
    const uint32_t *sources = context->sources.items;
    for (int32_t i = 0; i < (int32_t)context->remains.edges.count; i++) {
        int32_t twin = edges[i].twin;
        if (nav_half_is_inside(&context->remains, i))
            edges[i].flags |= twin == NAV_NO_EDGE || sources[twin / 3] != sources[i / 3] ||
                                      !nav_have_same_doors(context, twin / 3, i / 3)
                                  ? NAV_HALF_CONSTRAINED
                                  : edges[twin].flags;
    }
}

static void keep_seal(NavCutContext *context, uint32_t edge)
{
    const uint32_t *firsts = context->route_starts.items, *vertices = context->node_vertices.items;
    for (uint32_t step = firsts[edge]; step < firsts[edge + 1]; step++) {
        uint32_t next =
            step + 1 < firsts[edge + 1] ? step + 1 : firsts[nav_tile_next_edge(context->tile, edge)];
        NavHalfEdge *half = nav_map_get(&context->pairs, nav_pair_key(vertices[node_of_step(context, step)],
                                                                      vertices[node_of_step(context, next)]));
        if (half)
            half->flags |= NAV_HALF_SEALED;
    }
}

/* Lists in `pairs` the edges of kept polygons that lie against rebuilt ones, keyed by the rebuilt edge's
 * ends. */
static bool list_kept_edges(NavCutContext *context)
{
    const NavTile *tile = context->tile;
    const uint8_t *states = context->states.items;
    nav_clear_pairs(context);
    for (const NavEdge *edge = tile->edges; edge < tile->edges + tile->edge_count; edge++) {
        if (states[edge->polygon] != NAV_POLYGON_REBUILT || edge->beyond < 0)
            continue;
        NavEdge *twin = &tile->edges[edge->beyond];
        if (states[twin->polygon] == NAV_POLYGON_KEPT &&
            !nav_map_set(context->pool, &context->pairs, nav_pair_key(edge->vertex, twin->vertex), twin))
            return false;
    }
    return true;
}

const NavEdge *nav_kept_edge_beyond(const NavCutContext *context, int32_t edge)
{
    const NavHalfEdge *edges = context->remains.edges.items;
    const uint32_t *origins = context->origins.items;
    return nav_map_get(&context->pairs,
                       nav_pair_key(origins[edges[edge].origin], origins[edges[nav_half_next(edge)].origin]));
}

static bool find_pieces(NavCutContext *context)
{
    NavTriangulation *remains = &context->remains;
    if (!list_kept_edges(context))
        return false;
    nav_drop_slivers(context);
    remains->corner_count = remains->vertices.count;
    if (!nav_triangulation_make_polygons(remains) ||
        !nav_resize(context->pool, &context->pieces, remains->polygon_count))
        return false;
    for (int32_t i = 0; i < (int32_t)remains->triangles.count; i++)
        if (nav_half_is_inside(remains, 3 * i))
            context->pieces.items[remains->triangles.items[i].polygon] =
                (NavPiece){context->sources.items[i], i, context->triangle_doors.items[i]};
    return true;
}

NavStatus nav_find_remains(NavCutContext *context)
{
    const NavTile *tile = context->tile;
    NavTriangulation *remains = &context->remains;
    remains->vertices.count = remains->leaving.count = remains->edges.count = remains->triangles.count = 0;
    remains->first_changed = NAV_NO_TRIANGLE;
    context->origins.count = context->sources.count = context->triangle_doors.count =
        context->door_ids.count = 0;
    if (!nav_fill_indices(context, &context->node_vertices, context->nodes.count))
        return NAV_ERROR_NO_MEMORY;
    for (uint32_t i = 0; i < tile->data.polygons.count; i++) {
        if (context->states.items[i] != NAV_POLYGON_REBUILT)
            continue;
        NavStatus status = nav_overlay_polygon(context, i);
        if (status != NAV_OK)
            return status;
        if (!add_triangles(context, i))
            return NAV_ERROR_NO_MEMORY;
    }
    NavStatus status = nav_weld_corners(context) ? pair_edges(context) : NAV_ERROR_NO_MEMORY;
    if (status != NAV_OK)
        return status;
    fix_outer_edges(context);
    for (uint32_t edge = 0; edge < tile->edge_count; edge++)
        if (tile->data.rings.items[nav_tile_edge_ring(tile, edge)] & NAV_RING_SEALED)
            keep_seal(context, edge);
    return find_pieces(context) ? NAV_OK : NAV_ERROR_NO_MEMORY;
}
