/* Follows a region's edges into chains, and leaves out the vertices that cells put on straight lines (Douglas
 * and Peucker, 1973). */
#include "bake/contour/contour.h"

/* As a multiple of the tolerance: the side of a square as large as a speck. */
#define SPECK 50
/* Likewise, the mean width and the perimeter of the largest sliver. */
#define SLIVER_WIDTH 25
#define SLIVER_PERIMETER 5000
/* Likewise, the width and the length of the largest spike. */
#define SPIKE_WIDTH 50
#define SPIKE_LENGTH 1500

static bool is_passed_through(const NavContourBuilder *builder, const NavContourVertex *vertex)
{
    if (vertex->arrivals != 1 || vertex->departures != 1)
        return false;
    const NavContourEdge *a = &builder->edges.items[vertex->arriving],
                         *b = &builder->edges.items[vertex->leaving];
    return a->kind == b->kind && a->area == b->area && a->area_beyond == b->area_beyond;
}

/* Both sides of a portal must have the same vertices, and a tile keeps its corners. */
static bool is_junction(const NavContourBuilder *builder, uint32_t index)
{
    const NavContourVertex *vertex = &builder->vertices.items[index];
    return !is_passed_through(builder, vertex) ||
           (vertex->twin != NAV_NO_VERTEX &&
            !is_passed_through(builder, &builder->vertices.items[vertex->twin])) ||
           (vertex->x % NAV_TILE_UNITS == 0 && vertex->z % NAV_TILE_UNITS == 0);
}

static inline NavVec2 place_of(const NavContourBuilder *builder, size_t i)
{
    const NavContourVertex *vertex = &builder->vertices.items[builder->run.items[i]];
    return (NavVec2){vertex->x, vertex->z};
}

static void add_node(NavContourBuilder *builder, size_t i)
{
    int32_t index = (int32_t)builder->nodes.count++;
    NavVec2 place = place_of(builder, i);
    const NavContourVertex *vertex = &builder->vertices.items[builder->run.items[i]];
    if (vertex->twin == NAV_NO_VERTEX && vertex->x % NAV_TILE_UNITS == 0)
        place.z = nav_round_on_seam(vertex->z, builder->seam_step);
    else if (vertex->twin == NAV_NO_VERTEX && vertex->z % NAV_TILE_UNITS == 0)
        place.x = nav_round_on_seam(vertex->x, builder->seam_step);
    builder->nodes.items[index] = (NavChainNode){place,
                                                 index - 1,
                                                 index + 1,
                                                 vertex->rough_y,
                                                 (uint32_t)builder->chains.count,
                                                 0,
                                                 builder->run.items[i],
                                                 {-1, -1},
                                                 0,
                                                 false};
}

/* The vertex between two others that is farthest from the line that joins them, or 0 if all are near it. */
static size_t find_farthest(const NavContourBuilder *builder, size_t from, size_t to, double tolerance)
{
    NavVec2 a = place_of(builder, from), way = nav_vec2_sub(place_of(builder, to), a);
    double squared = nav_vec2_dot(way, way), most = tolerance * tolerance * squared;
    size_t farthest = 0;
    for (size_t i = from + 1; i < to; i++) {
        NavVec2 offset = nav_vec2_sub(place_of(builder, i), a);
        double aside = nav_vec2_cross(way, offset), along = nav_vec2_dot(way, offset);
        along -= nav_clamp(along, 0, squared);
        double off = squared > 0 ? aside * aside + along * along : nav_vec2_dot(offset, offset);
        if (off > most) {
            most = off;
            farthest = i;
        }
    }
    return farthest;
}

/* Adds the nodes from `from` up to but not including `to`. */
static void add_nodes(NavContourBuilder *builder, size_t from, size_t to, double tolerance)
{
    for (size_t split; (split = find_farthest(builder, from, to, tolerance)) != 0; from = split)
        add_nodes(builder, from, split, tolerance);
    add_node(builder, from);
}

/* Rounding and tangents can leave a hole or an island that is far smaller than any barrier would make. A
 * tangent that runs along a cell's side also parts the sliver beyond that side from the rest, by a crack. */
static bool is_speck(const NavContourBuilder *builder, double tolerance)
{
    double area = 0, perimeter = 0;
    for (size_t i = 1; i < builder->run.count; i++) {
        area += nav_vec2_cross(nav_vec2_sub(place_of(builder, i - 1), place_of(builder, 0)),
                               nav_vec2_sub(place_of(builder, i), place_of(builder, 0)));
        if (perimeter < SLIVER_PERIMETER * tolerance)
            perimeter += nav_vec2_length(nav_vec2_sub(place_of(builder, i), place_of(builder, i - 1)));
    }
    return fabs(area) / 2 < SPECK * SPECK * tolerance * tolerance ||
           (perimeter < SLIVER_PERIMETER * tolerance && fabs(area) < SLIVER_WIDTH * tolerance * perimeter);
}

/* Such a sliver may also hang on by one end. The crack beside it then runs along an axis. */
static bool is_spike(NavVec2 before, NavVec2 tip, NavVec2 after, double tolerance)
{
    NavVec2 back = nav_vec2_sub(before, tip), on = nav_vec2_sub(after, tip);
    if (nav_vec2_dot(back, on) <= 0 || nav_vec2_cross(back, on) >= 0)
        return false;
    for (int i = 0; i < 2; i++) {
        NavVec2 crack = i ? on : back, other = i ? back : on;
        double length = nav_vec2_length(crack);
        if (nav_min(fabs(crack.x), fabs(crack.z)) <= 2 * tolerance && length < SPIKE_LENGTH * tolerance &&
            fabs(nav_vec2_cross(crack, other)) <
                nav_min(SPIKE_WIDTH * tolerance, length / 3) * nav_vec2_length(other))
            return true;
    }
    return false;
}

/* For the chain whose nodes are the last. */
static void trim_spikes(NavContourBuilder *builder, const NavChain *chain, double tolerance)
{
    NavChainNode *nodes = builder->nodes.items + chain->first;
    size_t count = builder->nodes.count - chain->first, ends = !chain->is_closed;
    for (size_t i = ends; i + ends < count && count > 3;) {
        if (!is_spike(nodes[i ? i - 1 : count - 1].at, nodes[i].at, nodes[i + 1 < count ? i + 1 : 0].at,
                      tolerance)) {
            i++;
            continue;
        }
        count--;
        for (size_t k = i; k < count; k++) {
            nodes[k] = nodes[k + 1];
            nodes[k].previous--;
            nodes[k].next--;
        }
        i -= i > ends;
    }
    builder->nodes.count = chain->first + count;
}

/* Follows edges from one to the next junction, or back to its start, and lists their vertices in `run`. */
static void follow(NavContourBuilder *builder, NavContourEdge *edge)
{
    NavIndexArray *run = &builder->run;
    run->count = 0;
    run->items[run->count++] = edge->from;
    for (;;) {
        edge->is_taken = true;
        run->items[run->count++] = edge->to;
        if (edge->to == run->items[0] || is_junction(builder, edge->to))
            break;
        edge = &builder->edges.items[builder->vertices.items[edge->to].leaving];
    }
}

/* A speck that touches a wall would hold that vertex in place, as a junction. This takes it off for good. */
static void detach_speck(NavContourBuilder *builder, NavContourEdge *edge, NavContourEdge *first,
                         const NavContourEdge *end, double tolerance)
{
    NavContourVertex *vertex = &builder->vertices.items[edge->from];
    if (vertex->departures < 2 || edge->kind != NAV_EDGE_WALL || edge->is_detached)
        return;
    follow(builder, edge);
    if (builder->run.items[builder->run.count - 1] != edge->from || !is_speck(builder, tolerance))
        return;
    edge->is_detached = true;
    for (size_t i = 1; i + 1 < builder->run.count; i++)
        builder->edges.items[builder->vertices.items[builder->run.items[i]].leaving].is_detached = true;
    vertex->arrivals--;
    vertex->departures--;
    for (const NavContourEdge *other = first; other < end; other++) {
        uint32_t index = (uint32_t)(other - builder->edges.items);
        vertex->leaving = !other->is_detached && other->from == edge->from ? index : vertex->leaving;
        vertex->arriving = !other->is_detached && other->to == edge->from ? index : vertex->arriving;
    }
}

static bool add_chain(NavContourBuilder *builder, NavContourEdge *edge, double tolerance)
{
    NavChain chain = {(uint32_t)builder->nodes.count, 0, *edge, !is_junction(builder, edge->from)};
    NavIndexArray *run = &builder->run;
    follow(builder, edge);
    if (edge->kind == NAV_EDGE_WALL && run->items[run->count - 1] == edge->from &&
        is_speck(builder, tolerance))
        return true;
    if (!nav_reserve_more(builder->pool, &builder->nodes, run->count))
        return false;
    add_nodes(builder, 0, run->count - 1, tolerance);
    if (!chain.is_closed)
        add_node(builder, run->count - 1);
    if (edge->kind == NAV_EDGE_WALL)
        trim_spikes(builder, &chain, tolerance);
    chain.count = (uint32_t)builder->nodes.count - chain.first;
    uint32_t last = chain.first + chain.count - 1;
    builder->nodes.items[chain.first].previous = chain.is_closed ? (int32_t)last : -1;
    builder->nodes.items[last].next = chain.is_closed ? (int32_t)chain.first : -1;
    return nav_push(builder->pool, &builder->chains, chain);
}

bool nav_find_chains(NavContourBuilder *builder, size_t region, double tolerance)
{
    NavContourEdge *first = builder->edges.items + (region ? builder->region_ends.items[region - 1] : 0);
    NavContourEdge *end = builder->edges.items + builder->region_ends.items[region];
    builder->seam_step = tolerance > 0 ? nav_seam_step(builder->field) : 1;
    builder->chains.count = builder->nodes.count = 0;
    if (!nav_reserve(builder->pool, &builder->run, (size_t)(end - first) + 1))
        return false;
    for (NavContourEdge *edge = first; edge < end; edge++)
        detach_speck(builder, edge, first, end, tolerance);
    for (NavContourEdge *edge = first; edge < end; edge++)
        edge->is_taken = edge->is_detached;
    /* What is left after the chains that start at junctions are the closed ones. */
    for (int pass = 0; pass < 2; pass++)
        for (NavContourEdge *edge = first; edge < end; edge++)
            if (!edge->is_taken && (pass || is_junction(builder, edge->from)) &&
                !add_chain(builder, edge, tolerance))
                return false;
    return true;
}
