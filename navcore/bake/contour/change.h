/* One change to a chain: how far it strays from the traced contour, and whether other edges leave room for
 * it. */
#ifndef NAVCORE_BAKE_CONTOUR_CHANGE_H
#define NAVCORE_BAKE_CONTOUR_CHANGE_H

#include "bake/contour/contour.h"

/* The tip of a spike may be cut this many tolerances back. */
#define NAV_SPIKE_DEPTH 3

enum {
    NAV_MOST_REPLACED = 12
};

/* Replaces the nodes between two others by up to two corners. */
typedef struct NavChainChange {
    int32_t first, last;
    int old_count, count;
    NavVec2 line[4];    /* the first node, the corners and the last node */
    uint32_t points[2]; /* the traced point that each corner stands for */
} NavChainChange;

/* Lengths are in lattice units. */
typedef struct NavSimplifier {
    NavContourBuilder *builder;
    NavChainNode *nodes;
    double loss, gain, shift, narrow;
    uint32_t visit;
    float *traced_x, *traced_z; /* each chain's points twice over, so that a stretch never wraps round */
    float *edges[4];            /* by node, the X and Z of the start and then of the end of its edge */
} NavSimplifier;

/* How far a border that is no wall may move. That of crouch ground has round corners, as a wall has. */
static inline double nav_border_shift(const NavSimplifier *self, const NavChain *chain)
{
    bool is_round = chain->edge.kind == NAV_EDGE_AREA &&
                    (chain->edge.area ^ chain->edge.area_beyond) == NAV_LABEL_CROUCHED;
    return is_round ? 3 * self->shift : self->shift;
}

static inline double nav_squared_distance_to_edge(NavVec2 point, NavVec2 a, NavVec2 b)
{
    NavVec2 way = nav_vec2_sub(b, a), offset = nav_vec2_sub(point, a);
    double squared = nav_vec2_dot(way, way), along = nav_vec2_dot(way, offset),
           aside = nav_vec2_cross(way, offset);
    along -= nav_clamp(along, 0, squared);
    return squared > 0 ? (aside * aside + along * along) / squared : nav_vec2_dot(offset, offset);
}

static inline double nav_vec2_turn(NavVec2 a, NavVec2 b, NavVec2 c)
{
    return nav_vec2_cross(nav_vec2_sub(b, a), nav_vec2_sub(c, a));
}

static inline bool nav_is_same_place(NavVec2 a, NavVec2 b)
{
    return a.x == b.x && a.z == b.z;
}

/* The traced points that a change replaces or starts from. */
typedef struct NavTracedStretch {
    const float *x, *z;
    uint32_t count;
} NavTracedStretch;

static inline NavTracedStretch nav_traced_stretch(const NavSimplifier *self, const NavChainChange *change)
{
    const NavChainNode *first = &self->nodes[change->first];
    const NavChain *chain = &self->builder->chains.items[first->chain];
    uint32_t end = self->nodes[change->last].point, start = 2 * chain->first + first->point;
    return (NavTracedStretch){self->traced_x + start, self->traced_z + start,
                              end - first->point + (end < first->point ? chain->count : 0)};
}

/* Call it before any change. */
bool nav_index_chains(NavSimplifier *self);
/* Indexes the edge that leaves a node, after it has moved. */
void nav_index_edge(NavSimplifier *self, int32_t node);
/* How far a change takes the chain from its traced points, as a fraction of the tolerance. It fills in
 * `points`. */
double nav_measure_change(const NavSimplifier *self, NavChainChange *change);
bool nav_is_safe_change(NavSimplifier *self, const NavChainChange *change);
/* Of the nodes round a change that starts at `first`. */
void nav_forget_costs(NavSimplifier *self, int32_t first);
void nav_apply_change(NavSimplifier *self, const NavChainChange *change);

#endif
