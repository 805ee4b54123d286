/* Makes the pieces' edges follow the baked surface. No vertex is added that would fold a triangle over. */
#include "carve/cutting.h"

#include <stdlib.h>

#define TOLERANCE (0.004 * NAV_HEIGHT_UNITS)

/* A piece's edge, and the half-edge that leads to its end from the last vertex added. */
typedef struct Rim {
    NavVertex a, b;
    int32_t rest;
} Rim;

static bool split(NavCutting *cutting, Rim *ring, NavVertex vertex, uint32_t origin)
{
    ring->rest = nav_triangulation_split_edge(&cutting->remains, ring->rest, vertex);
    return ring->rest != NAV_NO_EDGE && nav_push(cutting->pool, &cutting->origins, origin);
}

/* Beside a kept polygon there is no choice of vertices. If they do not fit, it cannot be kept. */
static bool copy_ring(NavCutting *cutting, Rim *ring, const NavEdge *kept)
{
    const NavDraft *draft = &cutting->tile->draft;
    for (uint32_t step = kept->ring_steps - 1; step > 0; step--) {
        uint32_t origin = nav_ring_index(
            nav_ring_entry(draft, &draft->polygons.items[kept->polygon], kept->ring_place + step));
        if (!nav_half_can_split(&cutting->remains, ring->rest, draft->vertices.items[origin])) {
            cutting->fates.items[kept->polygon] = NAV_FATE_REBUILT;
            cutting->is_stale = true;
            return true;
        }
        if (!split(cutting, ring, draft->vertices.items[origin], origin))
            return false;
    }
    return true;
}

static bool is_in_line(NavVertex a, NavVertex b, NavVertex vertex)
{
    return llabs(nav_turn(a, b, vertex)) < abs(b.x - a.x) + abs(b.z - a.z);
}

static bool fits(const NavTriangulation *remains, const Rim *ring, NavVertex vertex)
{
    NavVertex a = ring->a, b = ring->b;
    return is_in_line(a, b, vertex) &&
           nav_progress(a, b, vertex) > nav_progress(a, b, nav_half_start(remains, ring->rest)) &&
           nav_progress(a, b, vertex) < nav_progress(a, b, nav_half_end(remains, ring->rest)) &&
           nav_half_can_split(remains, ring->rest, vertex);
}

/* Takes the baked vertex if there is one, or else a lattice point beside the bend, the nearest first. */
static bool add_bend(NavCutting *cutting, Rim *ring, NavBend bend)
{
    const NavVertex *baked = cutting->tile->draft.vertices.items;
    if (bend.vertex != NAV_NO_INDEX && fits(&cutting->remains, ring, baked[bend.vertex]))
        return split(cutting, ring, baked[bend.vertex], bend.vertex);
    double x = nav_lerp(ring->a.x, ring->b.x, bend.share), z = nav_lerp(ring->a.z, ring->b.z, bend.share);
    const int32_t xs[2] = {nav_round(x), nav_floor(x) + nav_ceil(x) - nav_round(x)},
                  zs[2] = {nav_round(z), nav_floor(z) + nav_ceil(z) - nav_round(z)};
    for (int i = 0; i < 4; i++) {
        NavVertex vertex = {xs[i % 2], nav_round(bend.y), zs[i / 2]};
        if (fits(&cutting->remains, ring, vertex))
            return split(cutting, ring, vertex, NAV_NO_INDEX);
    }
    int32_t piece = cutting->remains.triangles.items[ring->rest / 3].polygon;
    return nav_push(cutting->pool, &cutting->late_bends, (NavLateBend){ring->a, ring->b, piece, bend});
}

static NavBend *bend_at(const NavCutting *cutting, size_t place)
{
    return &cutting->bends.items[cutting->order.items[place].index];
}

/* Douglas and Peucker's method, from the start on. The last bend is the ring's end. */
static void choose_bends(NavCutting *cutting, double first_y)
{
    NavBend from = {.y = first_y};
    for (size_t first = 0; first < cutting->order.count;) {
        size_t end = first;
        while (!bend_at(cutting, end)->is_needed)
            end++;
        NavBend to = *bend_at(cutting, end), *worst = NULL;
        double most = TOLERANCE, rise = (to.y - from.y) / nav_max(to.share - from.share, 1e-12);
        for (size_t i = first; i < end; i++) {
            double miss =
                fabs(from.y + (bend_at(cutting, i)->share - from.share) * rise - bend_at(cutting, i)->y);
            worst = miss > most ? bend_at(cutting, i) : worst;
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

static bool follow_ground(NavCutting *cutting, Rim *ring, uint32_t source)
{
    if (!nav_find_bends(cutting, source, ring->a, ring->b) ||
        !nav_push(cutting->pool, &cutting->bends, (NavBend){1, ring->b.y, NAV_NO_INDEX, true}) ||
        !nav_resize(cutting->pool, &cutting->order, cutting->bends.count))
        return false;
    for (uint32_t i = 0; i < cutting->bends.count; i++)
        cutting->order.items[i] = (NavSortKey){cutting->bends.items[i].share, i};
    nav_sort_keys(cutting->order.items, cutting->order.count);
    choose_bends(cutting, ring->a.y);
    for (size_t i = 0; i + 1 < cutting->order.count; i++)
        if (bend_at(cutting, i)->is_needed && !add_bend(cutting, ring, *bend_at(cutting, i)))
            return false;
    return true;
}

static bool fit_ring(NavCutting *cutting, int32_t edge)
{
    NavTriangulation *remains = &cutting->remains;
    NavHalfEdge *edges = remains->edges.items;
    edges[edge].flags |= NAV_HALF_FITTED;
    if (edges[edge].twin != NAV_NO_EDGE)
        edges[edges[edge].twin].flags |= NAV_HALF_FITTED;
    Rim ring = {nav_half_start(remains, edge), nav_half_end(remains, edge), edge};
    const NavEdge *kept = nav_kept_edge_beyond(cutting, edge);
    if (kept)
        return copy_ring(cutting, &ring, kept);
    uint32_t source = cutting->pieces.items[remains->triangles.items[edge / 3].polygon].source;
    return nav_is_level(cutting->tile, source) || follow_ground(cutting, &ring, source);
}

/* Of a convex piece's edges, only the ring's own steps pass the bend in the ring's direction. */
static bool retry_bend(NavCutting *cutting, NavLateBend late)
{
    const NavTriangulation *remains = &cutting->remains;
    double progress = late.bend.share * (double)nav_progress(late.a, late.b, late.b);
    for (int32_t edge = 0; edge < (int32_t)remains->edges.count; edge++) {
        if (remains->triangles.items[edge / 3].polygon != late.piece ||
            !(remains->edges.items[edge].flags & NAV_HALF_FIXED))
            continue;
        NavVertex from = nav_half_start(remains, edge), to = nav_half_end(remains, edge);
        if (is_in_line(late.a, late.b, from) && is_in_line(late.a, late.b, to) &&
            (double)nav_progress(late.a, late.b, from) < progress &&
            (double)nav_progress(late.a, late.b, to) > progress)
            return add_bend(cutting, &(Rim){late.a, late.b, edge}, late.bend);
    }
    return true;
}

/* In a thin piece, a bend may fit once flips have given its edge a nearer apex. */
static bool retry_bends(NavCutting *cutting)
{
    for (size_t count = SIZE_MAX; cutting->late_bends.count > 0 && cutting->late_bends.count < count;) {
        count = cutting->late_bends.count;
        cutting->late_bends.count = 0;
        if (!nav_triangulation_relax(&cutting->remains))
            return false;
        /* One that fails again is put back, no later in the list than it was. */
        for (size_t i = 0; i < count; i++)
            if (!retry_bend(cutting, cutting->late_bends.items[i]))
                return false;
    }
    return true;
}

bool nav_fit_rings(NavCutting *cutting)
{
    cutting->late_bends.count = 0;
    /* A split moves edges only to the end, so none is missed. */
    for (int32_t edge = 0; edge < (int32_t)cutting->remains.edges.count; edge++)
        if ((cutting->remains.edges.items[edge].flags & (NAV_HALF_FIXED | NAV_HALF_FITTED)) ==
                NAV_HALF_FIXED &&
            !fit_ring(cutting, edge))
            return false;
    return retry_bends(cutting);
}
