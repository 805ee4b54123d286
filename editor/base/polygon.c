/* Ear clipping. */
#include "base/polygon.h"

typedef struct Corner Corner;
struct Corner {
    double u, v;
    uint32_t vertex;
    Corner *previous, *next; /* NULL once clipped */
};

typedef struct Ring {
    Corner *corners;
    uint32_t count;
    Corner **reflexes; /* the corners that began as not convex: only they can reach into an ear */
    uint32_t reflex_count;
} Ring;

/* Positive for a left turn. */
static double turn(const Corner *a, const Corner *b, const Corner *c)
{
    return (b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u);
}

static gboolean coincide(const Corner *a, const Corner *b)
{
    return a->u == b->u && a->v == b->v;
}

/* Drops the axis that the face looks along, and orders the other two so that it runs counter-clockwise. */
static void project(Ring *ring, const NavVec3 *positions, const uint32_t *vertices)
{
    uint32_t count = ring->count;
    NavVec3 origin = positions[vertices[0]];
    NavVec3 normal = {0};
    for (uint32_t i = 2; i < count; i++) {
        normal = ns_vec3_add(normal, ns_vec3_cross(ns_vec3_sub(positions[vertices[i - 1]], origin),
                                                   ns_vec3_sub(positions[vertices[i]], origin)));
    }
    int axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
    if (fabs(normal.z) > fabs(ns_vec3_axis(normal, axis)))
        axis = 2;
    int step = ns_vec3_axis(normal, axis) > 0 ? 1 : 2;
    for (uint32_t i = 0; i < count; i++) {
        NavVec3 offset = ns_vec3_sub(positions[vertices[i]], origin);
        ring->corners[i] = (Corner){
            .u = ns_vec3_axis(offset, (axis + step) % 3),
            .v = ns_vec3_axis(offset, (axis + 2 * step) % 3),
            .vertex = vertices[i],
            .previous = &ring->corners[i > 0 ? i - 1 : count - 1],
            .next = &ring->corners[i + 1 < count ? i + 1 : 0],
        };
    }
}

/* Whether `point` lies in the angle at `tip`, its sides included. */
static gboolean in_angle(const Corner *tip, const Corner *point)
{
    return turn(tip->previous, tip, point) >= 0 && turn(tip, tip->next, point) >= 0;
}

static gboolean blocks(const Corner *reflex, const Corner *tip)
{
    if (!reflex->next || reflex == tip || coincide(reflex, tip->previous) || coincide(reflex, tip->next))
        return FALSE;
    /* Where the ring touches itself, what counts is the side that its other visit lies on. */
    if (coincide(reflex, tip))
        return in_angle(tip, reflex->previous) && in_angle(tip, reflex->next);
    /* Rounding must not let a diagonal slip past a corner that lies on it. */
    double slack = 1e-9 * turn(tip->previous, tip, tip->next);
    return in_angle(tip, reflex) && turn(tip->next, tip->previous, reflex) >= -slack;
}

static gboolean is_ear(const Ring *ring, const Corner *tip)
{
    if (coincide(tip, tip->next) || coincide(tip, tip->previous) || coincide(tip->previous, tip->next))
        return TRUE;
    if (!(turn(tip->previous, tip, tip->next) > 0))
        return FALSE;
    for (uint32_t i = 0; i < ring->reflex_count; i++) {
        if (blocks(ring->reflexes[i], tip))
            return FALSE;
    }
    return TRUE;
}

/* A ring with no ear is flat or crosses itself. Then the smallest triangle does the least harm. */
static Corner *choose_tip(const Ring *ring, Corner *start)
{
    Corner *smallest = start;
    Corner *tip = start;
    do {
        if (is_ear(ring, tip))
            return tip;
        if (fabs(turn(tip->previous, tip, tip->next)) <
            fabs(turn(smallest->previous, smallest, smallest->next)))
            smallest = tip;
        tip = tip->next;
    } while (tip != start);
    return smallest;
}

uint32_t *ns_polygon_triangulate(const NavVec3 *positions, const uint32_t *corners, uint32_t count)
{
    g_assert(count >= 3);
    g_autofree Corner *projected = g_new(Corner, count);
    g_autofree Corner **reflexes = g_new(Corner *, count);
    Ring ring = {projected, count, reflexes, 0};
    project(&ring, positions, corners);
    for (uint32_t i = 0; i < count; i++) {
        if (!(turn(projected[i].previous, &projected[i], projected[i].next) > 0))
            reflexes[ring.reflex_count++] = &projected[i];
    }

    uint32_t *triangles = g_new(uint32_t, 3 * (gsize)(count - 2));
    Corner *start = &projected[1]; /* splits a convex quad from its first corner, as modelling programs do */
    for (gsize i = 0; i < count - 2; i++) {
        Corner *tip = choose_tip(&ring, start);
        triangles[3 * i] = tip->previous->vertex;
        triangles[3 * i + 1] = tip->vertex;
        triangles[3 * i + 2] = tip->next->vertex;
        tip->previous->next = tip->next;
        tip->next->previous = tip->previous;
        start = tip->next->next; /* skipping a corner avoids a fan of slivers */
        tip->previous = tip->next = NULL;
    }
    return triangles;
}
