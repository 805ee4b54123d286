#include "query/visibility-graph.h"

enum {
    /* After crossing this many polygons, the remaining intervals stay unexpanded until a search needs
     * them. */
    MAX_EAGER_STEPS = 48,
    /* Past this, the next search starts afresh. */
    MAX_BYTES = 64 << 20,
};

static size_t count_bytes(const NavVisibilityGraph *graph)
{
    return nav_bytes(graph->vertices) + nav_bytes(graph->walls) + nav_bytes(graph->edges) +
           nav_bytes(graph->unexpanded) + nav_bytes(graph->polygons);
}

bool nav_graph_begin(NavVisibilityGraph *graph, NavPool *pool, const NavMesh *mesh)
{
    NAV_ASSERT(!graph->tracer.mesh || graph->tracer.mesh == mesh);
    if (graph->tracer.mesh && count_bytes(graph) <= MAX_BYTES)
        return true;
    graph->tracer.mesh = NULL;
    if (!nav_reserve(pool, &graph->tiles, mesh->tile_count) || !nav_resize(pool, &graph->edges, 1) ||
        !nav_resize(pool, &graph->polygons, 1))
        return false;
    if (++graph->generation == 0) {
        graph->generation = 1;
        graph->tiles.count = 0;
    }
    while (graph->tiles.count < mesh->tile_count)
        graph->tiles.items[graph->tiles.count++].generation = 0;
    graph->vertices_by_reflex.count = graph->vertices.count = graph->walls.count = graph->unexpanded.count =
        0;
    graph->tracer.pool = pool;
    graph->tracer.mesh = mesh;
    return true;
}

/* Good until the next call. NULL when memory runs out. */
static uint32_t *find_entry(NavVisibilityGraph *graph, uint32_t index, uint32_t reflex)
{
    NavGraphTile *tile = &graph->tiles.items[index];
    NavIndexArray *entries = &graph->vertices_by_reflex;
    if (tile->generation != graph->generation) {
        size_t end = entries->count + graph->tracer.mesh->tiles[index].tile->reflex_count;
        if (!nav_reserve(graph->tracer.pool, entries, end))
            return NULL;
        *tile = (NavGraphTile){graph->generation, (uint32_t)entries->count};
        while (entries->count < end)
            entries->items[entries->count++] = NAV_UNKNOWN_VERTEX;
    }
    return &entries->items[tile->first_reflex + reflex];
}

/* A vertex on a seam belongs to the tile that has the border that leaves it. */
static bool find_vertex_of_fan(NavVisibilityGraph *graph, const NavFan *fan, uint32_t *index)
{
    const NavSearchEdge *search_edge =
        &nav_search_edges(graph->tracer.mesh, fan->leaving.tile)[fan->leaving.edge];
    uint32_t *entry = find_entry(graph, fan->leaving.tile, search_edge->reflex);
    if (entry && *entry == NAV_UNKNOWN_VERTEX) {
        NavVertexWalls walls = {{(float)fan->onward.x, (float)fan->onward.z},
                                {(float)fan->back.x, (float)fan->back.z},
                                fan->leaving,
                                fan->arriving};
        if (!nav_reserve_more(graph->tracer.pool, &graph->walls, 1) ||
            !nav_push(graph->tracer.pool, &graph->vertices,
                      (NavGraphVertex){.place = {search_edge->x, search_edge->z}}))
            return false;
        graph->walls.items[graph->walls.count++] = walls;
        *entry = (uint32_t)graph->vertices.count - 1;
    }
    if (entry)
        *index = *entry;
    return entry != NULL;
}

bool nav_graph_add_vertex(NavVisibilityGraph *graph, NavVertexHit hit, uint32_t *vertex)
{
    NavFan fan;
    *vertex = NAV_NO_VERTEX;
    if (nav_find_fan(graph->tracer.mesh, hit.tile, hit.reflex, &fan) &&
        !find_vertex_of_fan(graph, &fan, vertex))
        return false;
    uint32_t *entry = find_entry(graph, hit.tile, hit.reflex);
    if (entry)
        *entry = *vertex;
    return entry != NULL;
}

static bool add_edge(NavVisibilityGraph *graph, uint32_t index, NavGraphEdgeKind kind)
{
    return nav_push(graph->tracer.pool, &graph->edges, (NavGraphEdge){index, kind, 0});
}

static bool add_hit(NavVisibilityGraph *graph, NavVertexHit hit)
{
    uint32_t vertex;
    if (!nav_graph_find_vertex(graph, hit, &vertex))
        return false;
    if (vertex == NAV_NO_VERTEX)
        return true;
    NavVec2 place = graph->vertices.items[vertex].place;
    NavGraphEdgeKind kind =
        nav_graph_edge_kind(&graph->walls.items[vertex], nav_vec2_sub(place, graph->tracer.root));
    return kind == NAV_GRAPH_NO_EDGE || add_edge(graph, vertex, kind);
}

static bool add_unexpanded(NavVisibilityGraph *graph, NavInterval interval)
{
    const NavTile *tile = graph->tracer.mesh->tiles[interval.exit.tile].tile;
    const NavSearchEdge *from = &tile->search_edges[interval.exit.edge],
                        *to = &tile->search_edges[from->next];
    /* No path turns in a dead end of one polygon. */
    if (from->dead_end && tile->polygons[from->dead_end - 1].has_one_exit)
        return true;
    NavUnexpandedInterval unexpanded = {from->dead_end, 0, interval,
                                        nav_offset_to_start(graph->tracer.root, from),
                                        nav_offset_to_start(graph->tracer.root, to)};
    return add_edge(graph, (uint32_t)graph->unexpanded.count, NAV_GRAPH_UNEXPANDED) &&
           nav_push(graph->tracer.pool, &graph->unexpanded, unexpanded);
}

/* Expands the tracer's intervals, and makes an adjacency list of what they meet. Gives 0 when memory runs
 * out. */
static uint32_t add_adjacency(NavVisibilityGraph *graph)
{
    NavIntervalTracer *tracer = &graph->tracer;
    uint32_t adjacency = (uint32_t)graph->edges.count;
    for (size_t i = 0; i < tracer->intervals.count; i++) {
        NavInterval interval = tracer->intervals.items[i];
        bool is_followed = tracer->steps.count < MAX_EAGER_STEPS &&
                           !nav_search_edges(tracer->mesh, interval.exit.tile)[interval.exit.edge].dead_end;
        if (!(is_followed ? nav_tracer_expand(tracer, &interval) : add_unexpanded(graph, interval)))
            return 0;
    }
    for (size_t i = 0; i < tracer->hits.count; i++)
        if (!add_hit(graph, tracer->hits.items[i]))
            return 0;
    return add_edge(graph, 0, NAV_GRAPH_NO_EDGE) ? adjacency : 0;
}

static void set_root(NavVisibilityGraph *graph, uint32_t vertex)
{
    graph->tracer.root = graph->vertices.items[vertex].place;
    graph->tracer.steps.count = graph->tracer.intervals.count = graph->tracer.hits.count = 0;
}

static bool start_tracer(NavVisibilityGraph *graph, uint32_t vertex, NavGraphEdgeKind kind)
{
    const NavVertexWalls *walls = &graph->walls.items[vertex];
    NavFan fan = {walls->leaving,
                  walls->arriving,
                  {walls->onward[0], walls->onward[1]},
                  {walls->back[0], walls->back[1]}};
    set_root(graph, vertex);
    return nav_tracer_start_at_vertex(&graph->tracer, &fan, kind == NAV_GRAPH_SWEEP_LEFT);
}

bool nav_graph_expand_vertex(NavVisibilityGraph *graph, uint32_t vertex, NavGraphEdgeKind kind)
{
    uint32_t adjacency = start_tracer(graph, vertex, kind) ? add_adjacency(graph) : 0;
    graph->vertices.items[vertex].adjacency[kind] = adjacency;
    return adjacency != 0;
}

bool nav_graph_expand_interval(NavVisibilityGraph *graph, uint32_t vertex, uint32_t unexpanded)
{
    set_root(graph, vertex);
    uint32_t adjacency = nav_tracer_expand(&graph->tracer, &graph->unexpanded.items[unexpanded].interval)
                             ? add_adjacency(graph)
                             : 0;
    graph->unexpanded.items[unexpanded].adjacency = adjacency;
    return adjacency != 0;
}

/* The step of the first hit of a vertex, from the one at `*next` on. */
static uint32_t find_hit(const NavVisibilityGraph *graph, uint32_t vertex, size_t *next)
{
    for (; *next < graph->tracer.hits.count; ++*next) {
        NavVertexHit hit = graph->tracer.hits.items[*next];
        if (nav_graph_known_vertex(graph, hit) == vertex)
            return hit.step;
    }
    return NAV_NO_STEP;
}

/* Traces from the vertex again, but expands only the intervals that hold the edge's far end. */
bool nav_graph_retrace(NavVisibilityGraph *graph, uint32_t vertex, NavGraphEdgeKind kind, NavGraphEdge *edge)
{
    NavIntervalTracer *tracer = &graph->tracer;
    if (!start_tracer(graph, vertex, kind))
        return false;
    NavVec2 place = graph->vertices.items[edge->index].place, dir = nav_vec2_sub(place, tracer->root);
    uint32_t step, first = (uint32_t)graph->polygons.count;
    for (size_t i = 0, next = 0;
         (step = find_hit(graph, edge->index, &next)) == NAV_NO_STEP && i < tracer->intervals.count; i++) {
        NavInterval interval = tracer->intervals.items[i];
        if (nav_vec2_cross(interval.right, dir) >= 0 && nav_vec2_cross(dir, interval.left) >= 0 &&
            !nav_tracer_expand(tracer, &interval))
            return false;
    }
    if (!nav_tracer_list_polygons(tracer, step, &graph->polygons) ||
        !nav_push(tracer->pool, &graph->polygons, 0))
        return false;
    edge->polygons = first;
    return true;
}
