#include "query/search-graph.h"

#include "query/landmarks.h"

bool nav_graph_reset(NavSearchGraph *graph, const NavQueryFilter *filter, const NavLandmarks *landmarks)
{
    if (!nav_reserve(graph->pool, &graph->tiles, filter->mesh->tile_count))
        return false;
    while (graph->tiles.count < filter->mesh->tile_count)
        graph->tiles.items[graph->tiles.count++].generation = 0;
    graph->generation++;
    graph->filter = filter;
    graph->landmarks = landmarks;
    nav_arena_rewind(&graph->arena);
    return true;
}

/* An edge is its own twin until the real one is looked up. */
static void load_edges(const NavTile *tile, uint32_t index, NavSearchPolygon *polygon)
{
    const NavPolygon *source = &tile->polygons[index];
    NavSearchEdge *first = polygon->edges, *last = first + source->edge_count - 1;
    for (uint32_t k = 0; k < source->edge_count; k++)
        first[k] = (NavSearchEdge){
            nav_to_plan(nav_tile_to_lattice(tile, nav_tile_edge_start(tile, source->first_edge + k))),
            .beyond = &first[k], .next = &first[k + 1], .previous = k ? &first[k - 1] : last,
            .polygon = polygon};
    last->next = first;
}

/* A dead end is worth entering if it has a link, or ground of another area. */
static void open_dead_ends(const NavTile *tile, NavSearchPolygon *polygons)
{
    for (uint32_t i = 0; i < tile->data.polygons.count; i++) {
        NavSearchPolygon *first =
            tile->polygons[i].dead_end ? &polygons[tile->polygons[i].dead_end - 1] : NULL;
        if (first && (polygons[i].area != first->area || polygons[i].has_links))
            first->dead_end = NULL;
    }
}

static bool load_tile(NavSearchGraph *graph, uint32_t index)
{
    const NavMeshTile *entry = &graph->filter->mesh->tiles[index];
    const NavTile *tile = entry->tile;
    const uint32_t *firsts = entry->entrances.firsts;
    size_t count = tile->data.polygons.count;
    NavSearchPolygon *polygons = nav_arena_allocate(graph->pool, &graph->arena, count * sizeof *polygons);
    if (!polygons)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t dead_end = tile->polygons[i].dead_end;
        polygons[i] = (NavSearchPolygon){nav_make_polygon_ref(index, i),
                                         .dead_end = dead_end ? &polygons[dead_end - 1] : NULL,
                                         .has_links = firsts && firsts[i] != firsts[i + 1],
                                         .area = tile->data.polygons.items[i].label & NAV_LABEL_TERRAIN};
    }
    open_dead_ends(tile, polygons);
    graph->tiles.items[index] = (NavGraphTile){graph->generation, polygons};
    return true;
}

NavSearchPolygon *nav_graph_find_polygon(NavSearchGraph *graph, NavPolygonRef ref)
{
    const NavGraphTile *loaded = &graph->tiles.items[nav_tile_of_ref(ref)];
    if (loaded->generation != graph->generation && !load_tile(graph, nav_tile_of_ref(ref)))
        return NULL;
    NavSearchPolygon *polygon = &loaded->polygons[(uint32_t)ref];
    if (polygon->edges)
        return polygon;
    const NavTile *tile = nav_tile_of(graph->filter->mesh, ref);
    polygon->edges = nav_arena_allocate(graph->pool, &graph->arena,
                                        tile->polygons[(uint32_t)ref].edge_count * sizeof *polygon->edges);
    if (!polygon->edges)
        return NULL;
    load_edges(tile, (uint32_t)ref, polygon);
    return polygon;
}

static void join(NavSearchEdge *edge, NavSearchEdge *twin, float length)
{
    const NavSearchPolygon *beyond = twin->polygon;
    edge->beyond = twin;
    edge->length = length;
    edge->area_beyond = beyond->area;
    edge->is_dead_end =
        beyond->dead_end == beyond && !edge->polygon->dead_end && beyond->area == edge->polygon->area;
}

static bool find_twin(NavSearchGraph *graph, NavSearchEdge *edge)
{
    if (edge->beyond != edge)
        return true;
    const NavMesh *mesh = graph->filter->mesh;
    NavEdgeRef beyond =
        nav_walkable_beyond(nav_filter_walkable(graph->filter), nav_graph_edge_ref(graph, edge));
    edge->beyond = NULL;
    if (beyond.edge == NAV_BORDER)
        return true;
    NavPolygonRef ref = nav_mesh_polygon_of(mesh, beyond);
    const NavSearchPolygon *polygon = nav_graph_find_polygon(graph, ref);
    if (!polygon)
        return false;
    NavSearchEdge *twin =
        &polygon->edges[(uint32_t)beyond.edge - nav_tile_of(mesh, ref)->polygons[(uint32_t)ref].first_edge];
    float length =
        (float)(nav_vec2_length(nav_vec2_sub(edge->next->at, edge->at)) * (1 + NAV_FLOAT_ROUNDING));
    join(edge, twin, length);
    join(twin, edge, length);
    return true;
}

static void set_walls(NavCorner *corner, const NavSearchEdge *first, const NavSearchEdge *last)
{
    NavVec2 onward = nav_vec2_sub(first->next->at, first->at),
            back = nav_vec2_sub(last->previous->at, last->at);
    if (nav_vec2_cross(onward, back) > 0)
        return;
    if (!(corner->reasons & NAV_CORNER_AREA)) {
        corner->onward[0] = (float)onward.x, corner->onward[1] = (float)onward.z;
        corner->back[0] = (float)back.x, corner->back[1] = (float)back.z;
    }
    corner->reasons |= NAV_CORNER_WALL;
}

bool nav_graph_find_corner(NavSearchGraph *graph, NavSearchEdge *edge)
{
    if (edge->corner)
        return true;
    NavCorner *corner = nav_arena_allocate(graph->pool, &graph->arena, sizeof *corner);
    if (!corner)
        return false;
    *corner = (NavCorner){.reasons = NAV_CORNER_ANY};
    NavSearchEdge *lasts[2], *at = NULL;
    for (int is_leftward = 0; is_leftward < 2 && at != edge; is_leftward++) {
        at = edge;
        do {
            at->corner = corner;
            corner->reasons |= at->polygon->area != edge->polygon->area ? NAV_CORNER_AREA : 0;
            if (graph->landmarks && !corner->potentials)
                corner->potentials = nav_landmark_potentials(graph->landmarks, graph->filter->mesh,
                                                             nav_graph_edge_ref(graph, at));
            if (!find_twin(graph, is_leftward ? at->previous : at))
                return false;
            lasts[is_leftward] = at;
            at = nav_edge_rotate(at, is_leftward);
        } while (at && at != edge);
    }
    if (!at)
        set_walls(corner, lasts[0], lasts[1]);
    return true;
}

bool nav_graph_make_ready(NavSearchGraph *graph, NavSearchPolygon *polygon)
{
    NavSearchEdge *edge = polygon->edges;
    do {
        if (!nav_graph_find_corner(graph, edge))
            return false;
    } while ((edge = edge->next) != polygon->edges);
    polygon->is_ready = true;
    return nav_graph_load_links(graph, polygon);
}
