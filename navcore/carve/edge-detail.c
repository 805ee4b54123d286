/* Adds height detail along the pieces' edges, so that they follow the baked surface. No vertex is added that
 * would fold a triangle over. */
#include "carve/cut-tile.h"

#include <stdlib.h>

#define TOLERANCE (0.004 * NAV_HEIGHT_UNITS)

/* A piece's edge, and the half-edge that leads to its end from the last vertex added. */
typedef struct PieceEdge {
    NavVertex a, b;
    int32_t rest;
} PieceEdge;

static bool split(NavCutContext *context, PieceEdge *side, NavVertex vertex, uint32_t origin)
{
    side->rest = nav_triangulation_split_edge(&context->remains, side->rest, vertex);
    return side->rest != NAV_NO_EDGE && nav_push(context->pool, &context->origins, origin);
}

/* Beside a kept polygon there is no choice of vertices. If they do not fit, it cannot be kept. */
static bool copy_kept_edge(NavCutContext *context, PieceEdge *side, const NavEdge *kept)
{
    const NavTileData *data = &context->tile->data;
    for (uint32_t step = kept->ring_steps - 1; step > 0; step--) {
        uint32_t origin = nav_ring_index(
            nav_ring_entry(data, &data->polygons.items[kept->polygon], kept->ring_place + step));
        if (!nav_half_can_split(&context->remains, side->rest, data->vertices.items[origin])) {
            context->states.items[kept->polygon] = NAV_POLYGON_REBUILT;
            context->is_stale = true;
            return true;
        }
        if (!split(context, side, data->vertices.items[origin], origin))
            return false;
    }
    return true;
}

static bool is_in_line(NavVertex a, NavVertex b, NavVertex vertex)
{
    return llabs(nav_turn(a, b, vertex)) < abs(b.x - a.x) + abs(b.z - a.z);
}

static bool fits(const NavTriangulation *remains, const PieceEdge *side, NavVertex vertex)
{
    NavVertex a = side->a, b = side->b;
    return is_in_line(a, b, vertex) &&
           nav_dot_along(a, b, vertex) > nav_dot_along(a, b, nav_half_start(remains, side->rest)) &&
           nav_dot_along(a, b, vertex) < nav_dot_along(a, b, nav_half_end(remains, side->rest)) &&
           nav_half_can_split(remains, side->rest, vertex);
}

/* Takes the baked vertex if there is one, or else a lattice point beside the sample, the nearest first. */
static bool add_sample(NavCutContext *context, PieceEdge *side, NavHeightSample sample)
{
    const NavVertex *baked = context->tile->data.vertices.items;
    NavEdgeCrossing crossing = {sample.edge, (uint32_t)context->remains.vertices.count};
    bool is_vertex = sample.edge.from == sample.edge.to;
    if (is_vertex && fits(&context->remains, side, baked[sample.edge.from]))
        return split(context, side, baked[sample.edge.from], sample.edge.from);
    double x = nav_lerp(side->a.x, side->b.x, sample.t), z = nav_lerp(side->a.z, side->b.z, sample.t);
    const int32_t xs[2] = {nav_round(x), nav_floor(x) + nav_ceil(x) - nav_round(x)},
                  zs[2] = {nav_round(z), nav_floor(z) + nav_ceil(z) - nav_round(z)};
    for (int i = 0; i < 4; i++) {
        NavVertex vertex = {xs[i % 2], nav_round(sample.y), zs[i / 2]};
        if (fits(&context->remains, side, vertex))
            return split(context, side, vertex, NAV_NO_INDEX) &&
                   (is_vertex || nav_push(context->pool, &context->crossings, crossing));
    }
    int32_t piece = context->remains.triangles.items[side->rest / 3].polygon;
    return nav_push(context->pool, &context->deferred, (NavDeferredSample){side->a, side->b, piece, sample});
}

static NavHeightSample *sample_at(const NavCutContext *context, size_t place)
{
    return &context->samples.items[context->order.items[place].index];
}

/* Douglas-Peucker simplification of the samples. The last sample is the edge's end. */
static void choose_samples(NavCutContext *context, double first_y)
{
    NavHeightSample from = {.y = first_y};
    for (size_t first = 0; first < context->order.count;) {
        size_t end = first;
        while (!sample_at(context, end)->is_needed)
            end++;
        NavHeightSample to = *sample_at(context, end), *worst = NULL;
        double most = TOLERANCE, rise = (to.y - from.y) / nav_max(to.t - from.t, 1e-12);
        for (size_t i = first; i < end; i++) {
            double miss =
                fabs(from.y + (sample_at(context, i)->t - from.t) * rise - sample_at(context, i)->y);
            worst = miss > most ? sample_at(context, i) : worst;
            most = nav_max(most, miss);
        }
        if (worst) {
            worst->is_needed = true;
        } else {
            from = to;
            first = end + 1;
        }
    }
}

static bool follow_ground(NavCutContext *context, PieceEdge *side, uint32_t source)
{
    if (!nav_find_height_samples(context, source, side->a, side->b) ||
        !nav_push(context->pool, &context->samples, (NavHeightSample){1, side->b.y, .is_needed = true}) ||
        !nav_resize(context->pool, &context->order, context->samples.count))
        return false;
    for (uint32_t i = 0; i < context->samples.count; i++)
        context->order.items[i] = (NavSortKey){context->samples.items[i].t, i};
    nav_sort_keys(context->order.items, context->order.count);
    choose_samples(context, side->a.y);
    for (size_t i = 0; i + 1 < context->order.count; i++)
        if (sample_at(context, i)->is_needed && !add_sample(context, side, *sample_at(context, i)))
            return false;
    return true;
}

static bool fit_edge(NavCutContext *context, int32_t edge)
{
    NavTriangulation *remains = &context->remains;
    NavHalfEdge *edges = remains->edges.items;
    edges[edge].flags |= NAV_HALF_FITTED;
    if (edges[edge].twin != NAV_NO_EDGE)
        edges[edges[edge].twin].flags |= NAV_HALF_FITTED;
    PieceEdge side = {nav_half_start(remains, edge), nav_half_end(remains, edge), edge};
    const NavEdge *kept = nav_kept_edge_beyond(context, edge);
    if (kept)
        return copy_kept_edge(context, &side, kept);
    uint32_t source = context->pieces.items[remains->triangles.items[edge / 3].polygon].source;
    return nav_is_level(context->tile, source) || follow_ground(context, &side, source);
}

/* Finds the half-edge that now holds a deferred sample. In a convex piece, only one passes it in that
 * direction. */
static bool retry_sample(NavCutContext *context, NavDeferredSample late)
{
    const NavTriangulation *remains = &context->remains;
    double progress = late.sample.t * (double)nav_dot_along(late.a, late.b, late.b);
    for (int32_t edge = 0; edge < (int32_t)remains->edges.count; edge++) {
        if (remains->triangles.items[edge / 3].polygon != late.piece ||
            !(remains->edges.items[edge].flags & NAV_HALF_CONSTRAINED))
            continue;
        NavVertex from = nav_half_start(remains, edge), to = nav_half_end(remains, edge);
        if (is_in_line(late.a, late.b, from) && is_in_line(late.a, late.b, to) &&
            (double)nav_dot_along(late.a, late.b, from) < progress &&
            (double)nav_dot_along(late.a, late.b, to) > progress)
            return add_sample(context, &(PieceEdge){late.a, late.b, edge}, late.sample);
    }
    return true;
}

/* In a thin piece, a sample may fit once flips have given its edge a nearer apex. */
static bool retry_samples(NavCutContext *context)
{
    for (size_t count = SIZE_MAX; context->deferred.count > 0 && context->deferred.count < count;) {
        count = context->deferred.count;
        context->deferred.count = 0;
        if (!nav_triangulation_relax(&context->remains))
            return false;
        /* One that fails again is put back, no later in the list than it was. */
        for (size_t i = 0; i < count; i++)
            if (!retry_sample(context, context->deferred.items[i]))
                return false;
    }
    return true;
}

bool nav_add_piece_edge_detail(NavCutContext *context)
{
    context->deferred.count = context->crossings.count = 0;
    /* A split moves edges only to the end, so none is missed. */
    for (int32_t edge = 0; edge < (int32_t)context->remains.edges.count; edge++)
        if ((context->remains.edges.items[edge].flags & (NAV_HALF_CONSTRAINED | NAV_HALF_FITTED)) ==
                NAV_HALF_CONSTRAINED &&
            !fit_edge(context, edge))
            return false;
    return retry_samples(context);
}
