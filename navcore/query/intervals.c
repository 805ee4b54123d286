#include "query/intervals.h"

/* A cone as it looks across one polygon, at the edges from `first` round to `end`. */
typedef struct Look {
    NavVec2 right, left;
    uint32_t tile, first, end, before;
} Look;

/* Adds a step, and makes room for all that its polygon can show. */
static inline bool take_step(NavBeams *beams, uint32_t tile, uint32_t edge, uint32_t before)
{
    size_t most = beams->mesh->tiles[tile].tile->most_corners;
    return nav_reserve_more(beams->pool, &beams->parts, most) &&
           nav_reserve_more(beams->pool, &beams->glimpses, most + 2) &&
           nav_push(beams->pool, &beams->steps, (NavBeamStep){tile, edge, before});
}

static inline void glimpse(NavBeams *beams, uint32_t tile, const NavSearchEdge *stake, uint32_t step)
{
    NAV_ASSERT(beams->glimpses.count < beams->glimpses.capacity);
    beams->glimpses.items[beams->glimpses.count] = (NavGlimpse){tile, stake->pivot, step};
    beams->glimpses.count += stake->pivot != NAV_NO_PIVOT;
}

/* The beam leaves by the edge from `stake`, at `a`, to `b`. */
static inline void add_part(NavBeams *beams, NavBeam part, const NavSearchEdge *stake, NavVec2 a, NavVec2 b)
{
    NAV_ASSERT(beams->parts.count < beams->parts.capacity);
    beams->parts.items[beams->parts.count] = part;
    /* On a large mesh, most of the time goes on waiting for polygons. */
    nav_prefetch(stake - part.exit.edge + nav_max_int(stake->beyond, 0));
    beams->parts.count += (stake->beyond != NAV_BORDER) & (nav_vec2_cross(a, b) > 0) &
                          (nav_vec2_cross(part.right, part.left) > 0);
}

static inline bool sees_target(const NavBeams *beams, const Look *look)
{
    const NavBeamTarget *target = &beams->target;
    if ((look->tile != target->tile) | (look->first - target->first_edge >= target->edge_count))
        return false;
    NavVec2 way = nav_vec2_sub(target->place, beams->root);
    return nav_vec2_cross(look->right, way) >= 0 && nav_vec2_cross(way, look->left) >= 0;
}

/* As nav_mesh_beyond(), from memory that is likelier to be at hand. */
static inline NavEdgeRef find_beyond(const NavMesh *mesh, NavEdgeRef edge)
{
    int32_t beyond = nav_stakes_of(mesh, edge.tile)[edge.edge].beyond;
    return beyond >= NAV_BORDER ? (NavEdgeRef){edge.tile, beyond}
                                : mesh->tiles[edge.tile].beyond_seams[-2 - beyond];
}

/* Moves a look through an edge of its polygon. False at a border. */
static inline bool pass_edge(const NavMesh *mesh, uint32_t edge, Look *look)
{
    NavEdgeRef beyond = find_beyond(mesh, (NavEdgeRef){look->tile, (int32_t)edge});
    if (beyond.edge == NAV_BORDER)
        return false;
    look->tile = beyond.tile;
    look->end = (uint32_t)beyond.edge;
    const NavSearchEdge *entry = &nav_stakes_of(mesh, beyond.tile)[beyond.edge];
    nav_prefetch(entry + nav_min_int(2, (int32_t)mesh->tiles[beyond.tile].tile->edge_count - beyond.edge));
    nav_prefetch(entry - nav_min_int(2, beyond.edge));
    look->first = entry->next;
    return true;
}

/* An edge as the root sees it. */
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

/* The corners where a look starts and ends were seen before. */
static bool follow(NavBeams *beams, Look look)
{
    const NavVec2 root = beams->root;
    for (;;) {
        uint32_t step = (uint32_t)beams->steps.count;
        if (!take_step(beams, look.tile, look.first, look.before))
            return false;
        if (sees_target(beams, &look)) {
            beams->target_step = step;
            return true;
        }
        const NavSearchEdge *search_edges = nav_stakes_of(beams->mesh, look.tile),
                            *end = &search_edges[look.end];
        Edge edge = {.to = &search_edges[look.first],
                     .b = nav_offset_to_start(root, &search_edges[look.first])};
        double side;
        for (advance(&edge, search_edges, root); (side = nav_vec2_cross(look.right, edge.b)) <= 0;
             advance(&edge, search_edges, root)) {
            if (edge.to == end)
                return true;
            if (side == 0)
                glimpse(beams, look.tile, edge.to, step);
        }
        const NavSearchEdge *first_seen = edge.from;
        for (; (side = nav_vec2_cross(edge.b, look.left)) > 0 && edge.to != end;
             advance(&edge, search_edges, root)) {
            add_part(beams,
                     (NavBeam){look.right, edge.b, {look.tile, (uint32_t)(edge.from - search_edges), step}},
                     edge.from, edge.a, edge.b);
            glimpse(beams, look.tile, edge.to, step);
            look.right = edge.b;
        }
        for (Edge along = edge; side == 0 && along.to != end;) {
            glimpse(beams, look.tile, along.to, step);
            advance(&along, search_edges, root);
            side = nav_vec2_cross(along.b, look.left);
        }
        if (edge.from != first_seen || edge.from->pocket) {
            add_part(
                beams,
                (NavBeam){look.right, look.left, {look.tile, (uint32_t)(edge.from - search_edges), step}},
                edge.from, edge.a, edge.b);
            return true;
        }
        if (nav_vec2_cross(edge.a, edge.b) <= 0 ||
            !pass_edge(beams->mesh, (uint32_t)(edge.from - search_edges), &look))
            return true;
        look.before = step;
    }
}

bool nav_beams_follow(NavBeams *beams, const NavBeam *beam)
{
    Look look = {beam->right, beam->left, .tile = beam->exit.tile, .before = beam->exit.before};
    return !pass_edge(beams->mesh, beam->exit.edge, &look) || follow(beams, look);
}

bool nav_beams_look_round(NavBeams *beams, NavPolygonRef polygon)
{
    uint32_t tile = nav_tile_of_ref(polygon), step = (uint32_t)beams->steps.count;
    uint32_t first = nav_tile_of(beams->mesh, polygon)->polygons[(uint32_t)polygon].first_edge;
    const NavSearchEdge *search_edges = nav_stakes_of(beams->mesh, tile);
    if (!take_step(beams, tile, first, NAV_NO_STEP))
        return false;
    if (tile == beams->target.tile && first == beams->target.first_edge) {
        beams->target_step = step;
        return true;
    }
    Edge edge = {.to = &search_edges[first], .b = nav_offset_to_start(beams->root, &search_edges[first])};
    do {
        advance(&edge, search_edges, beams->root);
        add_part(beams, (NavBeam){edge.a, edge.b, {tile, (uint32_t)(edge.from - search_edges), step}},
                 edge.from, edge.a, edge.b);
        glimpse(beams, tile, edge.to, step);
    } while (edge.to != &search_edges[first]);
    return true;
}

/* Sees a corner of one of a fan's own polygons. */
static bool glimpse_beside(NavBeams *beams, uint32_t tile, uint32_t edge)
{
    if (!take_step(beams, tile, edge, NAV_NO_STEP))
        return false;
    glimpse(beams, tile, &nav_stakes_of(beams->mesh, tile)[edge], (uint32_t)beams->steps.count - 1);
    return true;
}

/* The whole of the polygon that has an edge leaving the root. */
static Look look_from_corner(const NavBeams *beams, NavEdgeRef leaving)
{
    const NavTile *tile = beams->mesh->tiles[leaving.tile].tile;
    uint32_t first = tile->search_edges[leaving.edge].next, end = first;
    while (tile->search_edges[end].next != (uint32_t)leaving.edge)
        end = tile->search_edges[end].next;
    return (Look){nav_offset_to_start(beams->root, &tile->search_edges[first]),
                  nav_offset_to_start(beams->root, &tile->search_edges[end]),
                  leaving.tile,
                  first,
                  end,
                  NAV_NO_STEP};
}

/* It sweeps from the one wall to the line of the other. */
bool nav_beams_look_past(NavBeams *beams, const NavFan *fan, bool is_leftward)
{
    NavVec2 wall = is_leftward ? fan->onward : fan->back, other = is_leftward ? fan->back : fan->onward;
    NavVec2 last = {-other.x, -other.z};
    NavEdgeRef spoke = is_leftward ? fan->leaving : fan->arriving;
    uint32_t along_wall =
        is_leftward ? nav_stakes_of(beams->mesh, spoke.tile)[spoke.edge].next : (uint32_t)spoke.edge;
    if (!glimpse_beside(beams, spoke.tile, along_wall))
        return false;
    bool has_width = nav_vec2_cross(wall, last) != 0 || nav_vec2_dot(wall, last) < 0;
    while (has_width && spoke.edge != NAV_BORDER) {
        if (!is_leftward)
            spoke.edge = (int32_t)nav_stakes_of(beams->mesh, spoke.tile)[spoke.edge].next;
        Look look = look_from_corner(beams, spoke);
        double to_go = is_leftward ? nav_vec2_cross(look.left, last) : nav_vec2_cross(last, look.right);
        if (to_go < 0)
            *(is_leftward ? &look.left : &look.right) = last;
        if ((to_go >= 0 && !glimpse_beside(beams, look.tile, is_leftward ? look.end : look.first)) ||
            !follow(beams, look))
            return false;
        has_width = to_go > 0;
        spoke =
            find_beyond(beams->mesh, (NavEdgeRef){look.tile, is_leftward ? (int32_t)look.end : spoke.edge});
    }
    return true;
}

bool nav_beams_list_polygons(const NavBeams *beams, uint32_t step, NavPolygonArray *polygons)
{
    for (const NavBeamStep *steps = beams->steps.items; step != NAV_NO_STEP; step = steps[step].before)
        if (!nav_push(
                beams->pool, polygons,
                nav_mesh_polygon_of(beams->mesh, (NavEdgeRef){steps[step].tile, (int32_t)steps[step].edge})))
            return false;
    return true;
}

static const NavPivot *pivot_at(const NavMesh *mesh, uint32_t tile, uint32_t edge)
{
    return &mesh->tiles[tile].tile->pivots[nav_stakes_of(mesh, tile)[edge].pivot];
}

bool nav_find_fan(const NavMesh *mesh, uint32_t tile, uint32_t pivot, NavFan *fan)
{
    const NavPivot *own = &mesh->tiles[tile].tile->pivots[pivot];
    fan->leaving = (NavEdgeRef){tile, (int32_t)own->leaving};
    fan->arriving = (NavEdgeRef){tile, (int32_t)own->arriving};
    for (NavEdgeRef beyond; (beyond = find_beyond(mesh, fan->leaving)).edge != NAV_BORDER;) {
        const NavPivot *next =
            pivot_at(mesh, beyond.tile, nav_stakes_of(mesh, beyond.tile)[beyond.edge].next);
        if (next == own && beyond.tile == tile)
            return false;
        fan->leaving = (NavEdgeRef){beyond.tile, (int32_t)next->leaving};
    }
    for (NavEdgeRef beyond; (beyond = find_beyond(mesh, fan->arriving)).edge != NAV_BORDER;)
        fan->arriving =
            (NavEdgeRef){beyond.tile, (int32_t)pivot_at(mesh, beyond.tile, (uint32_t)beyond.edge)->arriving};
    const NavSearchEdge *search_edges = nav_stakes_of(mesh, fan->leaving.tile),
                        *at = &search_edges[fan->leaving.edge];
    const NavSearchEdge *before = &nav_stakes_of(mesh, fan->arriving.tile)[fan->arriving.edge];
    fan->onward = (NavVec2){search_edges[at->next].x - at->x, search_edges[at->next].z - at->z};
    fan->back = (NavVec2){before->x - at->x, before->z - at->z};
    return nav_vec2_cross(fan->onward, fan->back) <= 0;
}
