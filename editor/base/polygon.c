/* Ear clipping. */
#include "base/polygon.h"

typedef struct Corner Corner;
struct Corner {
    double u, v;
    uint32_t vertex;
    Corner *previous, *next; /* NULL once clipped */
};

typedef struct Outline {
    Corner *corners;
    uint32_t count;
    Corner **dents; /* the corners that began as not convex: only they can reach into an ear */
    uint32_t dent_count;
} Outline;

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
static void project(Outline *outline, const NavVec3 *positions, const uint32_t *vertices)
{
    uint32_t count = outline->count;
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
        outline->corners[i] = (Corner){
            .u = ns_vec3_axis(offset, (axis + step) % 3),
            .v = ns_vec3_axis(offset, (axis + 2 * step) % 3),
            .vertex = vertices[i],
            .previous = &outline->corners[i > 0 ? i - 1 : count - 1],
            .next = &outline->corners[i + 1 < count ? i + 1 : 0],
        };
    }
}

/* Whether `point` lies in the angle at `tip`, its sides included. */
static gboolean in_angle(const Corner *tip, const Corner *point)
{
    return turn(tip->previous, tip, point) >= 0 && turn(tip, tip->next, point) >= 0;
}

static gboolean blocks(const Corner *dent, const Corner *tip)
{
    if (!dent->next || dent == tip || coincide(dent, tip->previous) || coincide(dent, tip->next))
        return FALSE;
    /* Where the outline touches itself, what counts is the side that its other visit lies on. */
    if (coincide(dent, tip))
        return in_angle(tip, dent->previous) && in_angle(tip, dent->next);
    /* Rounding must not let a diagonal slip past a corner that lies on it. */
    double slack = 1e-9 * turn(tip->previous, tip, tip->next);
    return in_angle(tip, dent) && turn(tip->next, tip->previous, dent) >= -slack;
}

static gboolean is_ear(const Outline *outline, const Corner *tip)
{
    if (coincide(tip, tip->next) || coincide(tip, tip->previous) || coincide(tip->previous, tip->next))
        return TRUE;
    if (!(turn(tip->previous, tip, tip->next) > 0))
        return FALSE;
    for (uint32_t i = 0; i < outline->dent_count; i++) {
        if (blocks(outline->dents[i], tip))
            return FALSE;
    }
    return TRUE;
}

/* An outline with no ear is flat or crosses itself. Then the smallest triangle does the least harm. */
static Corner *choose_tip(const Outline *outline, Corner *start)
{
    Corner *smallest = start;
    Corner *tip = start;
    do {
        if (is_ear(outline, tip))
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
    g_autofree Corner *ring = g_new(Corner, count);
    g_autofree Corner **dents = g_new(Corner *, count);
    Outline outline = {ring, count, dents, 0};
    project(&outline, positions, corners);
    for (uint32_t i = 0; i < count; i++) {
        if (!(turn(ring[i].previous, &ring[i], ring[i].next) > 0))
            dents[outline.dent_count++] = &ring[i];
    }

    uint32_t *triangles = g_new(uint32_t, 3 * (gsize)(count - 2));
    Corner *start = &ring[1]; /* splits a convex quad from its first corner, as modelling programs do */
    for (gsize i = 0; i < count - 2; i++) {
        Corner *tip = choose_tip(&outline, start);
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
