#include "query/intervals.h"

/* An interval inside one polygon, which faces the edges from `first` round to `end`. */
typedef struct Cone {
    NavVec2 right, left;
    uint32_t tile, first, end, before;
} Cone;

/* Adds a step, and reserves room for all the intervals and hits that its polygon can give. */
static inline bool take_step(NavIntervalTracer *tracer, uint32_t tile, uint32_t edge, uint32_t before)
{
    size_t most = tracer->mesh->tiles[tile].tile->max_corners;
    return nav_reserve_more(tracer->pool, &tracer->intervals, most) &&
           nav_reserve_more(tracer->pool, &tracer->hits, most + 2) &&
           nav_push(tracer->pool, &tracer->steps, (NavIntervalStep){tile, edge, before});
}

static inline void add_hit(NavIntervalTracer *tracer, uint32_t tile, const NavSearchEdge *search_edge,
                           uint32_t step)
{
    NAV_ASSERT(tracer->hits.count < tracer->hits.capacity);
    tracer->hits.items[tracer->hits.count] = (NavVertexHit){tile, search_edge->reflex, step};
    tracer->hits.count += search_edge->reflex != NAV_NOT_REFLEX;
}

/* The interval leaves by `search_edge`, which runs from `a` to `b`. */
static inline void add_interval(NavIntervalTracer *tracer, NavInterval interval,
                                const NavSearchEdge *search_edge, NavVec2 a, NavVec2 b)
{
    NAV_ASSERT(tracer->intervals.count < tracer->intervals.capacity);
    tracer->intervals.items[tracer->intervals.count] = interval;
    /* On a large mesh, cache misses on polygons take most of the time. */
    nav_prefetch(search_edge - interval.exit.edge + nav_max_int(search_edge->beyond, 0));
    tracer->intervals.count += (search_edge->beyond != NAV_BORDER) & (nav_vec2_cross(a, b) > 0) &
                               (nav_vec2_cross(interval.right, interval.left) > 0);
}

static inline bool sees_target(const NavIntervalTracer *tracer, const Cone *cone)
{
    const NavIntervalTarget *target = &tracer->target;
    if ((cone->tile != target->tile) | (cone->first - target->first_edge >= target->edge_count))
        return false;
    NavVec2 dir = nav_vec2_sub(target->place, tracer->root);
    return nav_vec2_cross(cone->right, dir) >= 0 && nav_vec2_cross(dir, cone->left) >= 0;
}

/* As nav_mesh_beyond(), from memory that is likelier to be in the cache. */
static inline NavEdgeRef find_beyond(const NavMesh *mesh, NavEdgeRef edge)
{
    int32_t beyond = nav_search_edges(mesh, edge.tile)[edge.edge].beyond;
    return beyond >= NAV_BORDER ? (NavEdgeRef){edge.tile, beyond}
                                : mesh->tiles[edge.tile].beyond_seams[-2 - beyond];
}

/* Moves a cone through an edge of its polygon. False at a border. */
static inline bool pass_edge(const NavMesh *mesh, uint32_t edge, Cone *cone)
{
    NavEdgeRef beyond = find_beyond(mesh, (NavEdgeRef){cone->tile, (int32_t)edge});
    if (beyond.edge == NAV_BORDER)
        return false;
    cone->tile = beyond.tile;
    cone->end = (uint32_t)beyond.edge;
    const NavSearchEdge *entry = &nav_search_edges(mesh, beyond.tile)[beyond.edge];
    nav_prefetch(entry + nav_min_int(2, (int32_t)mesh->tiles[beyond.tile].tile->edge_count - beyond.edge));
    nav_prefetch(entry - nav_min_int(2, beyond.edge));
    cone->first = entry->next;
    return true;
}

/* An edge, with its ends relative to the root. */
typedef struct Edge {
    const NavSearchEdge *from, *to;
    NavVec2 a, b;
} Edge;

static inline void advance(Edge *edge, const NavSearchEdge *search_edges, NavVec2 root)
{
    edge->from = edge->to;
    edge->a = edge->b;
    edge->to = &search_edges[edge->to->next];
    edge->b = nav_offset_to_start(root, edge->to);
}

/* Pushes a cone from polygon to polygon until it splits or ends. The corners where it starts and ends were
 * seen before. */
static bool follow(NavIntervalTracer *tracer, Cone cone)
{
    const NavVec2 root = tracer->root;
    for (;;) {
        uint32_t step = (uint32_t)tracer->steps.count;
        if (!take_step(tracer, cone.tile, cone.first, cone.before))
            return false;
        if (sees_target(tracer, &cone)) {
            tracer->target_step = step;
            return true;
        }
        const NavSearchEdge *search_edges = nav_search_edges(tracer->mesh, cone.tile),
                            *end = &search_edges[cone.end];
        Edge edge = {.to = &search_edges[cone.first],
                     .b = nav_offset_to_start(root, &search_edges[cone.first])};
        double side;
        for (advance(&edge, search_edges, root); (side = nav_vec2_cross(cone.right, edge.b)) <= 0;
             advance(&edge, search_edges, root)) {
            if (edge.to == end)
                return true;
            if (side == 0)
                add_hit(tracer, cone.tile, edge.to, step);
        }
        const NavSearchEdge *first_seen = edge.from;
        for (; (side = nav_vec2_cross(edge.b, cone.left)) > 0 && edge.to != end;
             advance(&edge, search_edges, root)) {
            add_interval(
                tracer,
                (NavInterval){cone.right, edge.b, {cone.tile, (uint32_t)(edge.from - search_edges), step}},
                edge.from, edge.a, edge.b);
            add_hit(tracer, cone.tile, edge.to, step);
            cone.right = edge.b;
        }
        for (Edge along = edge; side == 0 && along.to != end;) {
            add_hit(tracer, cone.tile, along.to, step);
            advance(&along, search_edges, root);
            side = nav_vec2_cross(along.b, cone.left);
        }
        if (edge.from != first_seen || edge.from->dead_end) {
            add_interval(
                tracer,
                (NavInterval){cone.right, cone.left, {cone.tile, (uint32_t)(edge.from - search_edges), step}},
                edge.from, edge.a, edge.b);
            return true;
        }
        if (nav_vec2_cross(edge.a, edge.b) <= 0 ||
            !pass_edge(tracer->mesh, (uint32_t)(edge.from - search_edges), &cone))
            return true;
        cone.before = step;
    }
}

bool nav_tracer_expand(NavIntervalTracer *tracer, const NavInterval *interval)
{
    Cone cone = {interval->right, interval->left, .tile = interval->exit.tile,
                 .before = interval->exit.before};
    return !pass_edge(tracer->mesh, interval->exit.edge, &cone) || follow(tracer, cone);
}

bool nav_tracer_start_in_polygon(NavIntervalTracer *tracer, NavPolygonRef polygon)
{
    uint32_t tile = nav_tile_of_ref(polygon), step = (uint32_t)tracer->steps.count;
    uint32_t first = nav_tile_of(tracer->mesh, polygon)->polygons[(uint32_t)polygon].first_edge;
    const NavSearchEdge *search_edges = nav_search_edges(tracer->mesh, tile);
    if (!take_step(tracer, tile, first, NAV_NO_STEP))
        return false;
    if (tile == tracer->target.tile && first == tracer->target.first_edge) {
        tracer->target_step = step;
        return true;
    }
    Edge edge = {.to = &search_edges[first], .b = nav_offset_to_start(tracer->root, &search_edges[first])};
    do {
        advance(&edge, search_edges, tracer->root);
        add_interval(tracer,
                     (NavInterval){edge.a, edge.b, {tile, (uint32_t)(edge.from - search_edges), step}},
                     edge.from, edge.a, edge.b);
        add_hit(tracer, tile, edge.to, step);
    } while (edge.to != &search_edges[first]);
    return true;
}

/* Records a corner of one of a fan's own polygons. */
static bool add_adjacent_hit(NavIntervalTracer *tracer, uint32_t tile, uint32_t edge)
{
    if (!take_step(tracer, tile, edge, NAV_NO_STEP))
        return false;
    add_hit(tracer, tile, &nav_search_edges(tracer->mesh, tile)[edge], (uint32_t)tracer->steps.count - 1);
    return true;
}

/* The whole of the polygon that has an edge leaving the root. */
static Cone cone_from_corner(const NavIntervalTracer *tracer, NavEdgeRef leaving)
{
    const NavTile *tile = tracer->mesh->tiles[leaving.tile].tile;
    uint32_t first = tile->search_edges[leaving.edge].next, end = first;
    while (tile->search_edges[end].next != (uint32_t)leaving.edge)
        end = tile->search_edges[end].next;
    return (Cone){nav_offset_to_start(tracer->root, &tile->search_edges[first]),
                  nav_offset_to_start(tracer->root, &tile->search_edges[end]),
                  leaving.tile,
                  first,
                  end,
                  NAV_NO_STEP};
}

/* It sweeps from the one wall to the line of the other. */
bool nav_tracer_start_at_vertex(NavIntervalTracer *tracer, const NavFan *fan, bool is_leftward)
{
    NavVec2 wall = is_leftward ? fan->onward : fan->back, other = is_leftward ? fan->back : fan->onward;
    NavVec2 last = {-other.x, -other.z};
    NavEdgeRef spoke = is_leftward ? fan->leaving : fan->arriving;
    uint32_t along_wall =
        is_leftward ? nav_search_edges(tracer->mesh, spoke.tile)[spoke.edge].next : (uint32_t)spoke.edge;
    if (!add_adjacent_hit(tracer, spoke.tile, along_wall))
        return false;
    bool has_width = nav_vec2_cross(wall, last) != 0 || nav_vec2_dot(wall, last) < 0;
    while (has_width && spoke.edge != NAV_BORDER) {
        if (!is_leftward)
            spoke.edge = (int32_t)nav_search_edges(tracer->mesh, spoke.tile)[spoke.edge].next;
        Cone cone = cone_from_corner(tracer, spoke);
        double to_go = is_leftward ? nav_vec2_cross(cone.left, last) : nav_vec2_cross(last, cone.right);
        if (to_go < 0)
            *(is_leftward ? &cone.left : &cone.right) = last;
        if ((to_go >= 0 && !add_adjacent_hit(tracer, cone.tile, is_leftward ? cone.end : cone.first)) ||
            !follow(tracer, cone))
            return false;
        has_width = to_go > 0;
        spoke =
            find_beyond(tracer->mesh, (NavEdgeRef){cone.tile, is_leftward ? (int32_t)cone.end : spoke.edge});
    }
    return true;
}

bool nav_tracer_list_polygons(const NavIntervalTracer *tracer, uint32_t step, NavPolygonArray *polygons)
{
    for (const NavIntervalStep *steps = tracer->steps.items; step != NAV_NO_STEP; step = steps[step].before)
        if (!nav_push(
                tracer->pool, polygons,
                nav_mesh_polygon_of(tracer->mesh, (NavEdgeRef){steps[step].tile, (int32_t)steps[step].edge})))
            return false;
    return true;
}

static const NavReflexVertex *reflex_at(const NavMesh *mesh, uint32_t tile, uint32_t edge)
{
    return &mesh->tiles[tile].tile->reflex_vertices[nav_search_edges(mesh, tile)[edge].reflex];
}

bool nav_find_fan(const NavMesh *mesh, uint32_t tile, uint32_t reflex, NavFan *fan)
{
    const NavReflexVertex *own = &mesh->tiles[tile].tile->reflex_vertices[reflex];
    fan->leaving = (NavEdgeRef){tile, (int32_t)own->leaving};
    fan->arriving = (NavEdgeRef){tile, (int32_t)own->arriving};
    for (NavEdgeRef beyond; (beyond = find_beyond(mesh, fan->leaving)).edge != NAV_BORDER;) {
        const NavReflexVertex *next =
            reflex_at(mesh, beyond.tile, nav_search_edges(mesh, beyond.tile)[beyond.edge].next);
        if (next == own && beyond.tile == tile)
            return false;
        fan->leaving = (NavEdgeRef){beyond.tile, (int32_t)next->leaving};
    }
    for (NavEdgeRef beyond; (beyond = find_beyond(mesh, fan->arriving)).edge != NAV_BORDER;)
        fan->arriving =
            (NavEdgeRef){beyond.tile, (int32_t)reflex_at(mesh, beyond.tile, (uint32_t)beyond.edge)->arriving};
    const NavSearchEdge *search_edges = nav_search_edges(mesh, fan->leaving.tile),
                        *at = &search_edges[fan->leaving.edge];
    const NavSearchEdge *before = &nav_search_edges(mesh, fan->arriving.tile)[fan->arriving.edge];
    fan->onward = (NavVec2){search_edges[at->next].x - at->x, search_edges[at->next].z - at->z};
    fan->back = (NavVec2){before->x - at->x, before->z - at->z};
    return nav_vec2_cross(fan->onward, fan->back) <= 0;
}
