#include "query/bidirectional.h"

#include "base/heap.h"

#include <string.h>

/* A node of a heap is an index, times the number of kinds, plus its kind. */
typedef enum NodeKind {
    NODE_TURN,
    NODE_UNEXPANDED,
    NODE_INTERVAL,
    NODE_KINDS = 4
} NodeKind;

typedef struct Search {
    NavBidirectionalSearch *memory;
    NavPool *pool;
    NavIntervalTarget ends[2];
    uint32_t side; /* the end whose search is going on */
    double limit;  /* a priority that leads to nothing better */
    double best;
    uint32_t meeting[2]; /* the best path's last turn from each end, which are at one place */
} Search;

static inline bool packed_key_is_before(uint64_t a, uint64_t b)
{
    return a < b;
}

NAV_DEFINE_HEAP(packed_keys, uint64_t, packed_key_is_before)

/* Infinite for an empty heap. */
static inline double key_heap_least(const NavKeyHeap *heap)
{
    double priority = INFINITY;
    if (heap->count > 0)
        memcpy(&priority, &(uint64_t){heap->items[0] >> 32 << 31}, sizeof priority);
    return priority;
}

static inline uint32_t key_heap_pop(NavKeyHeap *heap)
{
    NAV_ASSERT(heap->count > 0);
    return (uint32_t)packed_keys_remove_first(heap->items, heap->count--);
}

/* Records a new best path, through the latest turn and one of the other side's at the same position. */
static void meet(Search *search, double length, uint32_t other)
{
    search->best = length;
    search->meeting[search->side] = (uint32_t)search->memory->turns.count - 1;
    search->meeting[!search->side] = other;
}

static inline bool queue(Search *search, double priority, NodeKind kind, size_t index)
{
    NAV_ASSERT(!(priority < 0));
    NavKeyHeap *heap = &search->memory->heaps[search->side];
    if (!nav_reserve_more(search->pool, heap, 1))
        return false;
    uint64_t bits;
    memcpy(&bits, &priority, sizeof bits);
    packed_keys_insert(heap->items, heap->count++, bits >> 31 << 32 | ((uint32_t)index * NODE_KINDS + kind));
    return true;
}

/* A vertex's turns may be left over from another search, and then do not point back at it. */
static inline NavTurnNode *find_turn(const NavBidirectionalSearch *memory, uint32_t vertex, uint32_t side)
{
    uint32_t index = memory->graph.vertices.items[vertex].turns[side];
    NavTurnNode *turn = &memory->turns.items[index < memory->turns.count ? index : 0];
    return (turn->vertex == vertex) & (turn->side == side) ? turn : NULL;
}

/* `dir` leads from the turn before. */
static inline bool reach_vertex(Search *search, NavGraphEdge edge, NavVec2 dir, uint32_t before, uint32_t how)
{
    NavBidirectionalSearch *memory = search->memory;
    uint32_t side = search->side, index = (uint32_t)memory->turns.count;
    double distance = memory->turns.items[before].distance + nav_vec2_length(dir);
    NavTurnNode *known = find_turn(memory, edge.index, side);
    if (known && distance >= known->distance)
        return true;
    if (known)
        known->is_superseded = true;
    NavGraphVertex *vertex = &memory->graph.vertices.items[edge.index];
    nav_prefetch(&memory->graph.edges.items[vertex->adjacency[edge.kind]]);
    double detour =
        nav_max(distance - nav_vec2_length(nav_vec2_sub(vertex->place, search->ends[side].place)), 0);
    double priority =
        distance + detour + nav_vec2_length(nav_vec2_sub(search->ends[!side].place, vertex->place));
    if (!nav_push(search->pool, &memory->turns,
                  (NavTurnNode){vertex->place, distance, detour, edge.index, before, how, (uint8_t)side,
                                edge.kind, false}))
        return false;
    vertex->turns[side] = index;
    const NavTurnNode *other = find_turn(memory, edge.index, !side);
    if (other && distance + other->distance < search->best)
        meet(search, distance + other->distance, vertex->turns[!side]);
    return priority >= search->limit || queue(search, priority, NODE_TURN, index);
}

static bool offer_interval(Search *search, size_t index)
{
    const NavIntervalTracer *tracer = &search->memory->tracer;
    const NavInterval *interval = &tracer->intervals.items[index];
    const NavSearchEdge *search_edges = nav_search_edges(tracer->mesh, interval->exit.tile),
                        *from = &search_edges[interval->exit.edge];
    if (from->dead_end &&
        (from->dead_end != tracer->target.dead_end || interval->exit.tile != tracer->target.tile))
        return true;
    double priority =
        nav_length_through(interval->right, interval->left, nav_offset_to_start(tracer->root, from),
                           nav_offset_to_start(tracer->root, &search_edges[from->next]),
                           nav_vec2_sub(tracer->target.place, tracer->root));
    return priority >= search->best || queue(search, priority, NODE_INTERVAL, index);
}

static bool offer_hit(Search *search, NavVertexHit hit)
{
    NavVisibilityGraph *graph = &search->memory->graph;
    uint32_t vertex;
    if (!nav_graph_find_vertex(graph, hit, &vertex))
        return false;
    if (vertex == NAV_NO_VERTEX)
        return true;
    NavVec2 dir = nav_vec2_sub(graph->vertices.items[vertex].place, search->ends[search->side].place);
    NavGraphEdgeKind kind = nav_graph_edge_kind(&graph->walls.items[vertex], dir);
    return kind == NAV_GRAPH_NO_EDGE ||
           reach_vertex(search, (NavGraphEdge){vertex, kind, 0}, dir, search->side, hit.step);
}

/* Expands an interval whose root is an end of the path or, with none, the polygon that the end is in. */
static bool expand_from_end(Search *search, const NavInterval *interval, NavPolygonRef polygon)
{
    NavIntervalTracer *tracer = &search->memory->tracer;
    size_t first_interval = tracer->intervals.count;
    tracer->root = search->ends[search->side].place;
    tracer->target = search->ends[!search->side];
    tracer->target_step = NAV_NO_STEP;
    tracer->hits.count = 0;
    if (!(interval ? nav_tracer_expand(tracer, interval) : nav_tracer_start_in_polygon(tracer, polygon)))
        return false;
    if (tracer->target_step != NAV_NO_STEP) {
        NavTurnNode arrival = {tracer->target.place, .vertex = NAV_NO_VERTEX, .before = search->side,
                               .edge = tracer->target_step};
        if (!nav_push(search->pool, &search->memory->turns, arrival))
            return false;
        meet(search, nav_vec2_length(nav_vec2_sub(arrival.place, tracer->root)), !search->side);
        search->memory->heaps[0].count = search->memory->heaps[1].count = 0;
        return true;
    }
    for (size_t i = 0; i < tracer->hits.count; i++)
        if (!offer_hit(search, tracer->hits.items[i]))
            return false;
    for (size_t i = first_interval; i < tracer->intervals.count; i++)
        if (!offer_interval(search, i))
            return false;
    return true;
}

static bool offer_unexpanded(Search *search, NavIntervalNode item, NavVec2 ahead)
{
    NavBidirectionalSearch *memory = search->memory;
    const NavUnexpandedInterval *unexpanded = &memory->graph.unexpanded.items[item.unexpanded];
    const NavIntervalTarget *target = &search->ends[!search->side];
    if (unexpanded->dead_end &&
        (unexpanded->dead_end != target->dead_end || unexpanded->interval.exit.tile != target->tile))
        return true;
    const NavTurnNode *turn = &memory->turns.items[item.turn];
    NavVec2 right = unexpanded->interval.right, left = unexpanded->interval.left;
    if (turn->kind == NAV_GRAPH_SWEEP_LEFT && nav_vec2_cross(ahead, left) > 0)
        left = ahead;
    if (turn->kind == NAV_GRAPH_SWEEP_RIGHT && nav_vec2_cross(right, ahead) > 0)
        right = ahead;
    if (nav_vec2_cross(right, left) <= 0)
        return true;
    double priority = turn->distance + turn->detour +
                      nav_length_through(right, left, unexpanded->a, unexpanded->b,
                                         nav_vec2_sub(target->place, turn->place));
    return priority >= search->limit ||
           (queue(search, priority, NODE_UNEXPANDED, memory->interval_nodes.count) &&
            nav_push(search->pool, &memory->interval_nodes, item));
}

/* Follows a turn's graph edges. A shortest path is taut, so it goes on only between straight ahead and the
 * wall that it turns round. */
static bool read_adjacency(Search *search, uint32_t index, uint32_t adjacency)
{
    const NavVisibilityGraph *graph = &search->memory->graph;
    const NavTurnNode *turn = &search->memory->turns.items[index];
    NavVec2 root = turn->place, ahead = nav_vec2_sub(root, search->memory->turns.items[turn->before].place);
    for (const NavGraphEdge *edge = &graph->edges.items[adjacency]; edge->kind != NAV_GRAPH_NO_EDGE; edge++)
        nav_prefetch(edge->kind == NAV_GRAPH_UNEXPANDED ? (const void *)&graph->unexpanded.items[edge->index]
                                                        : &graph->vertices.items[edge->index]);
    double sign = turn->kind == NAV_GRAPH_SWEEP_LEFT ? 1 : -1;
    for (NavGraphEdge edge; (edge = graph->edges.items[adjacency]).kind != NAV_GRAPH_NO_EDGE; adjacency++) {
        if (edge.kind == NAV_GRAPH_UNEXPANDED) {
            if (!offer_unexpanded(search, (NavIntervalNode){index, edge.index}, ahead))
                return false;
            continue;
        }
        NavVec2 dir = nav_vec2_sub(graph->vertices.items[edge.index].place, root);
        if (nav_vec2_cross(dir, ahead) * sign >= 0 && !reach_vertex(search, edge, dir, index, adjacency))
            return false;
    }
    return true;
}

static bool expand(Search *search, uint32_t node)
{
    NavBidirectionalSearch *memory = search->memory;
    NavVisibilityGraph *graph = &memory->graph;
    uint32_t index = node / NODE_KINDS, adjacency;
    if (node % NODE_KINDS == NODE_INTERVAL)
        return expand_from_end(search, &memory->tracer.intervals.items[index], 0);
    if (node % NODE_KINDS == NODE_UNEXPANDED) {
        NavIntervalNode item = memory->interval_nodes.items[index];
        index = item.turn;
        if (!graph->unexpanded.items[item.unexpanded].adjacency &&
            !nav_graph_expand_interval(graph, memory->turns.items[index].vertex, item.unexpanded))
            return false;
        adjacency = graph->unexpanded.items[item.unexpanded].adjacency;
    } else {
        const NavTurnNode *turn = &memory->turns.items[index];
        if (turn->is_superseded)
            return true;
        if (!graph->vertices.items[turn->vertex].adjacency[turn->kind] &&
            !nav_graph_expand_vertex(graph, turn->vertex, turn->kind))
            return false;
        adjacency = graph->vertices.items[turn->vertex].adjacency[turn->kind];
    }
    return read_adjacency(search, index, adjacency);
}

static bool begin(Search *search, const NavMesh *mesh, const NavSearchEnd ends[2])
{
    NavBidirectionalSearch *memory = search->memory;
    memory->tracer.pool = search->pool;
    memory->tracer.mesh = mesh;
    memory->tracer.steps.count = memory->tracer.intervals.count = memory->interval_nodes.count = 0;
    if (!nav_graph_begin(&memory->graph, search->pool, mesh) || !nav_resize(search->pool, &memory->turns, 2))
        return false;
    for (uint32_t side = 0; side < 2; side++) {
        const NavPolygon *polygon =
            &nav_tile_of(mesh, ends[side].polygon)->polygons[(uint32_t)ends[side].polygon];
        NavVec2 place = {ends[side].place.x, ends[side].place.z};
        search->ends[side] = (NavIntervalTarget){place, nav_tile_of_ref(ends[side].polygon),
                                                 polygon->first_edge, polygon->edge_count, polygon->dead_end};
        memory->turns.items[side] = (NavTurnNode){place, .vertex = NAV_NO_VERTEX};
        memory->heaps[side].count = 0;
    }
    for (search->side = 0; search->side < 2 && search->best == INFINITY; search->side++)
        if (!expand_from_end(search, NULL, ends[search->side].polygon))
            return false;
    return true;
}

static bool search_until_met(Search *search)
{
    NavKeyHeap *heaps = search->memory->heaps;
    for (;;) {
        search->side = heaps[1].count < heaps[0].count;
        search->limit = 2 * search->best - key_heap_least(&heaps[!search->side]);
        if (!(key_heap_least(&heaps[search->side]) < search->limit))
            return true;
        if (!expand(search, key_heap_pop(&heaps[search->side])))
            return false;
    }
}

/* The graph has no edges to the path's ends, so each end must itself find all the vertices that could
 * matter. */
static bool finish_ends(Search *search)
{
    search->limit = 0;
    for (search->side = 0; search->side < 2; search->side++) {
        for (NavKeyHeap *heap = &search->memory->heaps[search->side]; key_heap_least(heap) < search->best;) {
            uint32_t node = key_heap_pop(heap);
            if (node % NODE_KINDS == NODE_INTERVAL &&
                !expand_from_end(search, &search->memory->tracer.intervals.items[node / NODE_KINDS], 0))
                return false;
        }
    }
    return true;
}

/* Adds the polygons from a turn back to the one before. */
static bool list_polygons(const Search *search, const NavTurnNode *turn, NavCorridor *corridor)
{
    NavVisibilityGraph *graph = &search->memory->graph;
    const NavTurnNode *before = &search->memory->turns.items[turn->before];
    if (before->vertex == NAV_NO_VERTEX)
        return nav_tracer_list_polygons(&search->memory->tracer, turn->edge, &corridor->polygons);
    NavGraphEdge *edge = &graph->edges.items[turn->edge];
    if (!edge->polygons && !nav_graph_retrace(graph, before->vertex, before->kind, edge))
        return false;
    for (const NavPolygonRef *polygon = &graph->polygons.items[edge->polygons]; *polygon; polygon++)
        if (!nav_push(search->pool, &corridor->polygons, *polygon))
            return false;
    return true;
}

static NavVec3 place_of_turn(const NavBidirectionalSearch *memory, const NavTurnNode *turn, NavVec3 goal)
{
    if (turn->vertex == NAV_NO_VERTEX)
        return goal;
    NavEdgeRef edge = memory->graph.walls.items[turn->vertex].leaving;
    const NavTile *tile = memory->tracer.mesh->tiles[edge.tile].tile;
    return nav_tile_to_lattice(tile, nav_tile_edge_start(tile, (uint32_t)edge.edge));
}

static bool trace(const Search *search, NavVec3 goal, double area_cost, NavCorridor *corridor)
{
    NavBidirectionalSearch *memory = search->memory;
    const NavTurnNode *turns = memory->turns.items;
    memory->chain.count = 0;
    for (uint32_t turn = search->meeting[0]; turn != 0; turn = turns[turn].before)
        if (!nav_push(search->pool, &memory->chain, turn))
            return false;
    while (memory->chain.count > 0) {
        const NavTurnNode *turn = &turns[memory->chain.items[--memory->chain.count]];
        NavCorridorLeg leg = {.end = place_of_turn(memory, turn, goal), .area_cost = area_cost};
        if (!list_polygons(search, turn, corridor) ||
            !nav_corridor_end_leg(search->pool, corridor, leg, true))
            return false;
    }
    for (uint32_t turn = search->meeting[1]; turn != 1; turn = turns[turn].before) {
        NavCorridorLeg leg = {.end = place_of_turn(memory, &turns[turns[turn].before], goal),
                              .area_cost = area_cost};
        if (!list_polygons(search, &turns[turn], corridor) ||
            !nav_corridor_end_leg(search->pool, corridor, leg, false))
            return false;
    }
    return true;
}

bool nav_bidirectional_search(NavBidirectionalSearch *memory, NavPool *pool, const NavQueryFilter *filter,
                              const NavSearchEnd ends[2], NavCorridor *corridor)
{
    Search search = {memory, pool, .limit = INFINITY, .best = INFINITY, .meeting = {0, 1}};
    nav_corridor_reset(corridor, ends[0].place);
    return begin(&search, filter->mesh, ends) && search_until_met(&search) && finish_ends(&search) &&
           trace(&search, ends[1].place, filter->ground_cost, corridor);
}
