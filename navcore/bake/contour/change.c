#include "bake/contour/change.h"

#include <string.h>

/* As a fraction of the radius. Paths turn at corners, and only pass the niches that the full tolerance fills.
 */
#define MAX_CORNER_LOSS 0.1
/* Likewise: a traced edge this long is held to that too. */
#define LONG_EDGE 1.5

enum {
    BUCKETS_ACROSS = 32
};

/* An edge in a bucket's list. Entries count from 1. */
typedef struct NavBucketEntry {
    uint32_t next;
    int32_t node;
} NavBucketEntry;

static inline uint32_t previous_traced(const NavChain *chain, uint32_t point)
{
    return point == chain->first ? point + chain->count - 1 : point - 1;
}

/* Where two squares were cut along different tangents, the contour jogs along the side between them. The end
 * of the jog that is farther into the mesh is clear of the barrier, as the other end shows. */
static bool is_tip_of_jog(const NavSimplifier *self, const NavChain *chain, uint32_t point, NavVec2 a,
                          NavVec2 b)
{
    const NavVec2 *traced = self->builder->traced.items, tip = traced[point];
    const NavVec2 ends[2] = {traced[previous_traced(chain, point)], traced[nav_next_traced(chain, point)]};
    for (int k = 0; k < 2; k++)
        if ((ends[k].x == tip.x || ends[k].z == tip.z) &&
            nav_vec2_turn(a, b, ends[k]) < nav_vec2_turn(a, b, tip) &&
            nav_vec2_length(nav_vec2_sub(ends[k], tip)) < 2.5 * self->gain)
            return true;
    return false;
}

/* A straight wall keeps its line. */
static inline bool ends_long_edge(const NavSimplifier *self, const NavChain *chain, uint32_t point)
{
    const NavVec2 *traced = self->builder->traced.items;
    NavVec2 before = nav_vec2_sub(traced[previous_traced(chain, point)], traced[point]);
    NavVec2 after = nav_vec2_sub(traced[nav_next_traced(chain, point)], traced[point]);
    double length = LONG_EDGE / NAV_CONTOUR_TOLERANCE * self->loss;
    return nav_max(nav_vec2_dot(before, before), nav_vec2_dot(after, after)) > length * length;
}

double nav_measure_change(const NavSimplifier *self, NavChainChange *change)
{
    const NavChainNode *first = &self->nodes[change->first], *last = &self->nodes[change->last];
    const NavChain *chain = &self->builder->chains.items[first->chain];
    const NavVec2 *traced = self->builder->traced.items, *line = change->line,
                  way = nav_vec2_sub(line[1], line[0]);
    bool is_wall = chain->edge.kind == NAV_EDGE_WALL;
    double loss = is_wall ? self->loss : self->shift, gain = is_wall ? self->gain : self->shift;
    bool is_spike = change->count == 0 && nav_vec2_dot(way, way) < 4 * loss * loss;
    if (is_spike)
        loss *= NAV_SPIKE_DEPTH;
    double most[2] = {0, 0}, nearest[2] = {INFINITY, INFINITY}; /* lost and gained; of each corner */
    change->points[0] = change->points[1] = first->point;
    for (uint32_t i = first->point; i != last->point; i = nav_next_traced(chain, i)) {
        for (int k = 0; k < change->count; k++) {
            double squared =
                nav_squared_distance_to_edge(line[k + 1], traced[i], traced[nav_next_traced(chain, i)]);
            change->points[k] = squared >= nearest[k] ? change->points[k]
                                : i == first->point   ? nav_next_traced(chain, i)
                                                      : i;
            nearest[k] = nav_min(nearest[k], squared);
        }
        double least = INFINITY;
        int edge = 0;
        for (int k = 0; k <= change->count && i != first->point; k++) {
            double squared = nav_squared_distance_to_edge(traced[i], line[k], line[k + 1]);
            edge = squared < least ? k : edge;
            least = nav_min(least, squared);
        }
        int is_gained = nav_vec2_turn(line[edge], line[edge + 1], traced[i]) > 0;
        bool is_ignored = i == first->point || (is_gained && change->count == 2 && edge != 1 &&
                                                is_tip_of_jog(self, chain, i, line[edge], line[edge + 1]));
        double weight = is_wall && !is_gained && !is_spike && ends_long_edge(self, chain, i)
                            ? NAV_CONTOUR_TOLERANCE / MAX_CORNER_LOSS
                            : 1;
        most[is_gained] = nav_max(most[is_gained], is_ignored ? 0 : least * weight * weight);
    }
    for (int k = 0; k < change->count; k++) {
        int is_gained = nav_vec2_turn(line[k], line[k + 1], line[k + 2]) >= 0;
        double weight = is_wall && !is_gained ? NAV_CONTOUR_TOLERANCE / MAX_CORNER_LOSS : 1;
        most[is_gained] = nav_max(most[is_gained], nearest[k] * weight * weight);
    }
    return sqrt(nav_max(most[0] / (loss * loss), most[1] / (gain * gain)));
}

static inline int32_t bucket_at(double at)
{
    return (int32_t)nav_clamp(at * BUCKETS_ACROSS / NAV_TILE_UNITS, 0, BUCKETS_ACROSS - 1);
}

/* Old entries stay, and then lead to an edge that has moved or gone. */
bool nav_index_edge(NavSimplifier *self, int32_t node)
{
    NavContourBuilder *builder = self->builder;
    NavVec2 a = self->nodes[node].at, b = self->nodes[self->nodes[node].next].at;
    for (int32_t z = bucket_at(nav_min(a.z, b.z)); z <= bucket_at(nav_max(a.z, b.z)); z++) {
        for (int32_t x = bucket_at(nav_min(a.x, b.x)); x <= bucket_at(nav_max(a.x, b.x)); x++) {
            uint32_t *bucket = &builder->buckets.items[z * BUCKETS_ACROSS + x];
            if (!nav_push(builder->pool, &builder->entries, (NavBucketEntry){*bucket, node}))
                return false;
            *bucket = (uint32_t)builder->entries.count - 1;
        }
    }
    return true;
}

/* Between two edges, leaving out an end that they share. */
static double squared_gap(NavVec2 a, NavVec2 b, NavVec2 c, NavVec2 d)
{
    if (nav_vec2_turn(a, b, c) * nav_vec2_turn(a, b, d) < 0 &&
        nav_vec2_turn(c, d, a) * nav_vec2_turn(c, d, b) < 0)
        return 0;
    const NavVec2 ends[4] = {a, b, c, d};
    double least = INFINITY;
    for (int k = 0; k < 4; k++) {
        const NavVec2 *other = &ends[k < 2 ? 2 : 0];
        if (!nav_is_same_place(ends[k], other[0]) && !nav_is_same_place(ends[k], other[1]))
            least = nav_min(least, nav_squared_distance_to_edge(ends[k], other[0], other[1]));
    }
    return least < INFINITY ? least : 0;
}

/* Whether a change would move the chain over a point. */
static bool sweeps_over(const NavVec2 *ring, int count, NavVec2 point)
{
    bool is_inside = false;
    for (int k = 0; k < count; k++) {
        NavVec2 a = ring[k], b = ring[k + 1 < count ? k + 1 : 0];
        if (nav_is_same_place(a, point))
            return false;
        is_inside ^= (a.z <= point.z) != (b.z <= point.z) && (nav_vec2_turn(a, b, point) > 0) == (b.z > a.z);
    }
    return is_inside;
}

/* `ring` has the old corners, and then the new ones from last to first. */
static bool is_in_the_way(const NavSimplifier *self, const NavChainChange *change, const NavVec2 *ring,
                          int32_t other)
{
    NavVec2 c = self->nodes[other].at, d = self->nodes[self->nodes[other].next].at;
    int old_count = 2 + change->old_count, count = old_count + change->count;
    if (sweeps_over(ring, count, c) || sweeps_over(ring, count, d))
        return true;
    bool is_wall = self->builder->chains.items[self->nodes[other].chain].edge.kind == NAV_EDGE_WALL;
    bool is_adjacent = other == change->last || self->nodes[other].next == change->first;
    for (int k = old_count - 1; k < count; k++) {
        NavVec2 b = ring[k], a = ring[k + 1 < count ? k + 1 : 0];
        double gap = squared_gap(a, b, c, d), wanted = self->gain * self->gain / 16;
        /* Only a wall that faces this one bounds a way. */
        if (is_wall && !is_adjacent && nav_vec2_dot(nav_vec2_sub(b, a), nav_vec2_sub(d, c)) < 0 &&
            (nav_vec2_turn(a, b, c) > 0 || nav_vec2_turn(a, b, d) > 0))
            wanted = self->narrow * self->narrow;
        for (int old = 0; old + 1 < old_count && gap < wanted; old++)
            wanted = nav_min(wanted, 0.9 * squared_gap(ring[old], ring[old + 1], c, d));
        if (gap < wanted || gap < 4)
            return true;
    }
    return false;
}

bool nav_is_safe_change(NavSimplifier *self, const NavChainChange *change)
{
    const NavContourBuilder *builder = self->builder;
    NavChainNode *nodes = self->nodes;
    uint32_t visit = ++self->visit;
    NavVec2 ring[NAV_MOST_REPLACED + 4] = {0}, low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    int32_t count = 0;
    for (int32_t node = change->first; count < 2 + change->old_count; node = nodes[node].next) {
        nodes[node].visit = count <= change->old_count ? visit : 0;
        ring[count++] = nodes[node].at;
    }
    for (int k = 0; k < change->count; k++)
        ring[count + k] = change->line[change->count - k];
    NavVec2 way = nav_vec2_sub(ring[count - 1], ring[0]);
    bool is_wall = builder->chains.items[nodes[change->first].chain].edge.kind == NAV_EDGE_WALL;
    for (int k = 0; k < count + change->count; k++) {
        low = (NavVec2){nav_min(low.x, ring[k].x - self->narrow), nav_min(low.z, ring[k].z - self->narrow)};
        high =
            (NavVec2){nav_max(high.x, ring[k].x + self->narrow), nav_max(high.z, ring[k].z + self->narrow)};
    }
    for (int32_t z = bucket_at(low.z); z <= bucket_at(high.z); z++) {
        for (int32_t x = bucket_at(low.x); x <= bucket_at(high.x); x++) {
            for (uint32_t i = builder->buckets.items[z * BUCKETS_ACROSS + x]; i;
                 i = builder->entries.items[i].next) {
                int32_t other = builder->entries.items[i].node;
                if (nodes[other].is_removed || nodes[other].visit == visit)
                    continue;
                nodes[other].visit = visit;
                NavVec2 c = nodes[other].at, d = nodes[nodes[other].next].at;
                /* A wall that runs the same way is behind another that does not. */
                if (is_wall && nav_vec2_dot(way, nav_vec2_sub(d, c)) > 0 &&
                    nodes[other].chain == nodes[change->first].chain)
                    continue;
                if (nav_max(c.x, d.x) >= low.x && nav_min(c.x, d.x) <= high.x && nav_max(c.z, d.z) >= low.z &&
                    nav_min(c.z, d.z) <= high.z && is_in_the_way(self, change, ring, other))
                    return false;
            }
        }
    }
    return true;
}

bool nav_apply_change(NavSimplifier *self, const NavChainChange *change)
{
    NavChainNode *nodes = self->nodes;
    int32_t before = change->first;
    for (int32_t k = change->count, node = change->last; k < change->old_count; k++) {
        node = nodes[node].previous;
        nodes[node].is_removed = true;
    }
    for (int k = 0; k < change->count; k++) {
        before = nodes[before].next;
        nodes[before].at = change->line[k + 1];
        nodes[before].point = change->points[k];
        nodes[before].vertex = NAV_NO_VERTEX;
    }
    nodes[before].next = change->last;
    nodes[change->last].previous = before;
    int32_t node = nodes[change->first].previous < 0 ? change->first : nodes[change->first].previous;
    for (int k = 0; k < 5 && node >= 0; k++, node = nodes[node].next)
        nodes[node].costs[0] = nodes[node].costs[1] = -1;
    for (node = change->first; node != change->last; node = nodes[node].next)
        if (!nav_index_edge(self, node))
            return false;
    return true;
}

bool nav_index_chains(NavSimplifier *self)
{
    NavContourBuilder *builder = self->builder;
    int32_t count = (int32_t)builder->nodes.count;
    if (!nav_resize(builder->pool, &builder->buckets, (size_t)BUCKETS_ACROSS * BUCKETS_ACROSS) ||
        !nav_resize(builder->pool, &builder->entries, 1))
        return false;
    memset(builder->buckets.items, 0, nav_bytes(builder->buckets));
    for (int32_t i = 0; i < count; i++)
        if (self->nodes[i].next >= 0 && !nav_index_edge(self, i))
            return false;
    return true;
}
