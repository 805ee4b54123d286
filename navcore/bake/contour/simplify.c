/* Simplifies a region's chains. Every reflex corner costs about a polygon, so it removes vertices and
 * collapses edges, the cheapest first. A collapse extends the two neighbouring edges until they meet, which
 * keeps walls where they are and circumscribes round corners.
 *
 * A wall may give up a little ground, but hardly gains any. No change may narrow a way that is already
 * narrow, so corners stay round where they need to. */
#include "bake/contour/contour.h"

#include <string.h>

/* As fractions of the radius. */
#define MAX_GAIN 0.02
#define MAX_CORNER_LOSS                                                                                      \
    0.1 /* paths turn at corners, and only pass the niches that the full tolerance fills */
#define MAX_BORDER_SHIFT 0.02
#define NARROW_WAY 0.4
#define MAX_TANGENT 0.6 /* an edge of a traced round corner is shorter */
/* The tip of a spike may be cut this many tolerances back. */
#define SPIKE_DEPTH 3

/* Each kind of change makes that many corners. */
enum {
    REMOVAL,
    COLLAPSE,
    MOST_REPLACED = 12,
    BUCKETS_ACROSS = 32,
};

/* An edge in a bucket's list. Entries count from 1. */
typedef struct NavBucketEntry {
    uint32_t next;
    int32_t node;
} NavBucketEntry;

/* Replaces the nodes between two others by up to two corners. */
typedef struct Change {
    int32_t first, last;
    int old_count, count;
    NavVec2 line[4];    /* the first node, the corners and the last node */
    uint32_t points[2]; /* the traced point that each corner stands for */
} Change;

/* Lengths are in lattice units. */
typedef struct Simplifier {
    NavContourBuilder *builder;
    NavChainNode *nodes;
    double loss, gain, shift, narrow;
    uint32_t visit;
} Simplifier;

static inline double squared_distance(NavVec2 point, NavVec2 a, NavVec2 b)
{
    NavVec2 way = nav_vec2_sub(b, a), offset = nav_vec2_sub(point, a);
    double squared = nav_vec2_dot(way, way), along = nav_vec2_dot(way, offset),
           aside = nav_vec2_cross(way, offset);
    along -= nav_clamp(along, 0, squared);
    return squared > 0 ? (aside * aside + along * along) / squared : nav_vec2_dot(offset, offset);
}

static inline double turn(NavVec2 a, NavVec2 b, NavVec2 c)
{
    return nav_vec2_cross(nav_vec2_sub(b, a), nav_vec2_sub(c, a));
}

static inline bool is_same(NavVec2 a, NavVec2 b)
{
    return a.x == b.x && a.z == b.z;
}

/* Where a ray meets a line, on the lattice and within the tile. */
static bool meet(NavVec2 start, NavVec2 way, NavVec2 on_line, NavVec2 along, NavVec2 *corner)
{
    double skew = nav_vec2_cross(way, along), ahead = nav_vec2_cross(nav_vec2_sub(on_line, start), along);
    if (ahead * skew <= 0)
        return false;
    NavVec2 place = nav_vec2_add_scaled(start, way, ahead / skew);
    if (nav_min(place.x, place.z) < 1 || nav_max(place.x, place.z) > NAV_TILE_UNITS - 1)
        return false;
    *corner = (NavVec2){nav_round(place.x), nav_round(place.z)};
    return true;
}

static inline uint32_t next_point(const NavChain *chain, uint32_t point)
{
    return point + 1 == chain->first + chain->count ? chain->first : point + 1;
}

/* Replaces the corners of a reflex bend by one edge that cuts it off evenly, against the traced points. */
static bool plan_chamfer(const Simplifier *self, int32_t index, int corners, Change *change)
{
    const NavChainNode *nodes = self->nodes;
    *change = (Change){nodes[index].previous, index, corners, .count = 2};
    for (int k = 0; k < corners; k++, change->last = nodes[change->last].next) {
        const NavChainNode *node = &nodes[change->last];
        if (node->previous < 0 || node->next < 0 || node->next == change->first)
            return false;
    }
    const NavChainNode *first = &nodes[change->first], *last = &nodes[change->last];
    const NavChain *chain = &self->builder->chains.items[first->chain];
    const NavVec2 *traced = self->builder->traced.items;
    NavVec2 arriving = nav_vec2_sub(nodes[index].at, change->line[0] = first->at);
    NavVec2 leaving = nav_vec2_sub(nodes[last->previous].at, change->line[3] = last->at);
    NavVec2 along = nav_vec2_sub(nav_vec2_normalize(arriving), nav_vec2_normalize(leaving)),
            outermost = traced[first->point];
    if (chain->edge.kind != NAV_EDGE_WALL || is_same(first->at, last->at) ||
        nav_vec2_cross(arriving, leaving) <= 0)
        return false;
    for (uint32_t i = first->point; i != last->point; i = next_point(chain, i))
        outermost = nav_vec2_cross(along, nav_vec2_sub(traced[i], outermost)) > 0 ? traced[i] : outermost;
    /* That point is where two tangents meet, a little clear of the round corner. */
    if (corners > 2)
        outermost =
            nav_vec2_add_scaled(outermost, nav_vec2_left(nav_vec2_normalize(along)), -0.8 * self->gain);
    return meet(first->at, arriving, outermost, along, &change->line[1]) &&
           meet(last->at, leaving, outermost, along, &change->line[2]) &&
           nav_vec2_dot(along, nav_vec2_sub(change->line[2], change->line[1])) > 0;
}

static bool plan_change(const Simplifier *self, int32_t index, int kind, Change *change)
{
    const NavChainNode *nodes = self->nodes, *node = &nodes[index];
    if (node->previous < 0 || node->next < 0)
        return false;
    change->first = node->previous;
    change->last = kind == REMOVAL ? node->next : nodes[node->next].next;
    if (change->last < 0 || is_same(nodes[change->first].at, nodes[change->last].at))
        return false;
    change->old_count = 1 + kind;
    change->count = kind;
    NavVec2 a = change->line[0] = nodes[change->first].at,
            d = change->line[kind + 1] = nodes[change->last].at;
    if (kind == REMOVAL)
        return true;
    NavVec2 arriving = nav_vec2_sub(node->at, a), leaving = nav_vec2_sub(nodes[node->next].at, d);
    return meet(a, arriving, d, leaving, &change->line[1]) &&
           nav_vec2_dot(nav_vec2_sub(change->line[1], d), leaving) > 0;
}

/* Where two squares were cut along different tangents, the contour jogs along the side between them. The end
 * of the jog that is farther into the mesh is clear of the barrier, as the other end shows. */
static bool is_tip_of_jog(const Simplifier *self, const NavChain *chain, uint32_t point, NavVec2 a, NavVec2 b)
{
    const NavVec2 *traced = self->builder->traced.items, tip = traced[point];
    const NavVec2 ends[2] = {traced[point == chain->first ? point + chain->count - 1 : point - 1],
                             traced[next_point(chain, point)]};
    for (int k = 0; k < 2; k++)
        if ((ends[k].x == tip.x || ends[k].z == tip.z) && turn(a, b, ends[k]) < turn(a, b, tip) &&
            nav_vec2_length(nav_vec2_sub(ends[k], tip)) < 2.5 * self->gain)
            return true;
    return false;
}

/* How far a change takes the chain from its traced points, as a fraction of the tolerance. */
static double measure(const Simplifier *self, Change *change)
{
    const NavChainNode *first = &self->nodes[change->first], *last = &self->nodes[change->last];
    const NavChain *chain = &self->builder->chains.items[first->chain];
    const NavVec2 *traced = self->builder->traced.items, *line = change->line,
                  way = nav_vec2_sub(line[1], line[0]);
    bool is_wall = chain->edge.kind == NAV_EDGE_WALL;
    double loss = is_wall ? self->loss : self->shift, gain = is_wall ? self->gain : self->shift;
    if (change->count == 0 && nav_vec2_dot(way, way) < 4 * loss * loss)
        loss *= SPIKE_DEPTH;
    double most[2] = {0, 0}, nearest[2] = {INFINITY, INFINITY}; /* lost and gained; of each corner */
    change->points[0] = change->points[1] = first->point;
    for (uint32_t i = first->point; i != last->point; i = next_point(chain, i)) {
        for (int k = 0; k < change->count; k++) {
            double squared = squared_distance(line[k + 1], traced[i], traced[next_point(chain, i)]);
            change->points[k] = squared >= nearest[k] ? change->points[k]
                                : i == first->point   ? next_point(chain, i)
                                                      : i;
            nearest[k] = nav_min(nearest[k], squared);
        }
        double least = INFINITY;
        int edge = 0;
        for (int k = 0; k <= change->count && i != first->point; k++) {
            double squared = squared_distance(traced[i], line[k], line[k + 1]);
            edge = squared < least ? k : edge;
            least = nav_min(least, squared);
        }
        int is_gained = turn(line[edge], line[edge + 1], traced[i]) > 0;
        bool is_ignored = i == first->point || (is_gained && change->count == 2 && edge != 1 &&
                                                is_tip_of_jog(self, chain, i, line[edge], line[edge + 1]));
        most[is_gained] = nav_max(most[is_gained], is_ignored ? 0 : least);
    }
    for (int k = 0; k < change->count; k++) {
        int is_gained = turn(line[k], line[k + 1], line[k + 2]) >= 0;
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
static bool enter_edge(Simplifier *self, int32_t node)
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
    if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0)
        return 0;
    const NavVec2 ends[4] = {a, b, c, d};
    double least = INFINITY;
    for (int k = 0; k < 4; k++) {
        const NavVec2 *other = &ends[k < 2 ? 2 : 0];
        if (!is_same(ends[k], other[0]) && !is_same(ends[k], other[1]))
            least = nav_min(least, squared_distance(ends[k], other[0], other[1]));
    }
    return least < INFINITY ? least : 0;
}

/* Whether a change would move the chain over a point. */
static bool sweeps_over(const NavVec2 *ring, int count, NavVec2 point)
{
    bool is_inside = false;
    for (int k = 0; k < count; k++) {
        NavVec2 a = ring[k], b = ring[k + 1 < count ? k + 1 : 0];
        if (is_same(a, point))
            return false;
        is_inside ^= (a.z <= point.z) != (b.z <= point.z) && (turn(a, b, point) > 0) == (b.z > a.z);
    }
    return is_inside;
}

/* `ring` has the old corners, and then the new ones from last to first. */
static bool is_in_the_way(const Simplifier *self, const Change *change, const NavVec2 *ring, int32_t other)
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
            (turn(a, b, c) > 0 || turn(a, b, d) > 0))
            wanted = self->narrow * self->narrow;
        for (int old = 0; old + 1 < old_count && gap < wanted; old++)
            wanted = nav_min(wanted, 0.9 * squared_gap(ring[old], ring[old + 1], c, d));
        if (gap < wanted || gap < 4)
            return true;
    }
    return false;
}

static bool is_safe(Simplifier *self, const Change *change)
{
    const NavContourBuilder *builder = self->builder;
    NavChainNode *nodes = self->nodes;
    uint32_t visit = ++self->visit;
    NavVec2 ring[MOST_REPLACED + 4], low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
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

static bool apply(Simplifier *self, const Change *change)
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
        nodes[node].costs[REMOVAL] = nodes[node].costs[COLLAPSE] = -1;
    for (node = change->first; node != change->last; node = nodes[node].next)
        if (!enter_edge(self, node))
            return false;
    return true;
}

/* How far a change moves the chain from where it is now, as a fraction of the tolerance. Gains count for
 * more. */
static double estimate(const Simplifier *self, const Change *change)
{
    const NavChainNode *nodes = self->nodes, *first = &nodes[change->first], *second = &nodes[first->next];
    bool has_corner = change->count > 0;
    NavVec2 a = has_corner ? second->at : first->at, b = nodes[second->next].at;
    NavVec2 point = has_corner ? change->line[1] : second->at, way = nav_vec2_sub(b, a);
    bool is_wall = self->builder->chains.items[first->chain].edge.kind == NAV_EDGE_WALL;
    double tolerance = !is_wall                                ? self->shift
                       : (turn(a, b, point) > 0) == has_corner ? self->loss
                                                               : self->loss / 3;
    if (is_wall && !has_corner && nav_vec2_dot(way, way) < 4 * self->loss * self->loss &&
        turn(a, b, point) < 0)
        tolerance *= SPIKE_DEPTH;
    return sqrt(squared_distance(point, a, b)) / tolerance;
}

static inline float find_cost(Simplifier *self, int32_t index, int kind)
{
    float *cost = &self->nodes[index].costs[kind];
    Change change;
    if (*cost < 0)
        *cost = plan_change(self, index, kind, &change) ? (float)estimate(self, &change) : INFINITY;
    return *cost;
}

/* Makes the cheaper change at a node, if it costs no more than `limit`. */
static inline bool simplify_at(Simplifier *self, int32_t index, double limit, bool *has_changed)
{
    int kind = find_cost(self, index, COLLAPSE) < find_cost(self, index, REMOVAL);
    float *cost = &self->nodes[index].costs[kind];
    Change change;
    if (*cost > limit || !plan_change(self, index, kind, &change))
        return true;
    *has_changed = true;
    double error = measure(self, &change);
    if (error <= limit && is_safe(self, &change))
        return apply(self, &change);
    *cost = error > limit ? (float)(1.001 * error) : INFINITY;
    return true;
}

/* The tangents that are left on a round corner are seldom evenly spread. If they were, one fewer might do. */
static bool even_out(Simplifier *self, int32_t index, int corners)
{
    Change change;
    if (!plan_chamfer(self, index, corners, &change))
        return true;
    Change present = change;
    present.line[1] = self->nodes[index].at;
    present.line[2] = self->nodes[self->nodes[index].next].at;
    double limit = corners > change.count ? 1 : 0.9 * measure(self, &present);
    return measure(self, &change) > limit || !is_safe(self, &change) || apply(self, &change);
}

static inline bool is_long(const NavChainNode *nodes, int32_t from, double length)
{
    NavVec2 way = nav_vec2_sub(nodes[nodes[from].next].at, nodes[from].at);
    return nav_vec2_dot(way, way) > length * length || nodes[from].previous < 0 ||
           nodes[nodes[from].next].next < 0;
}

/* How many nodes there are from one long edge to the next, or 0. Such corners go first, while the walls on
 * each side of them are still true. */
static int count_round_corner(const Simplifier *self, int32_t index, double length)
{
    const NavChainNode *nodes = self->nodes;
    if (nodes[index].previous < 0 || !is_long(nodes, nodes[index].previous, length))
        return 0;
    for (int count = 1; count <= MOST_REPLACED && nodes[index].next >= 0; count++, index = nodes[index].next)
        if (is_long(nodes, index, length))
            return count;
    return 0;
}

bool nav_simplify_chains(NavContourBuilder *builder, double scale)
{
    static const double limits[] = {0.25, 0.5, 0.75, 1};
    double radius = builder->field->limits->radius * builder->field->units;
    Simplifier self = {builder,
                       builder->nodes.items,
                       NAV_CONTOUR_TOLERANCE * radius * scale,
                       MAX_GAIN * radius * scale,
                       MAX_BORDER_SHIFT * radius * scale,
                       NARROW_WAY * radius,
                       0};
    int32_t count = (int32_t)builder->nodes.count;
    if (!nav_resize(builder->pool, &builder->buckets, (size_t)BUCKETS_ACROSS * BUCKETS_ACROSS) ||
        !nav_resize(builder->pool, &builder->entries, 1))
        return false;
    memset(builder->buckets.items, 0, nav_bytes(builder->buckets));
    for (int32_t i = 0; i < count; i++)
        if (self.nodes[i].next >= 0 && !enter_edge(&self, i))
            return false;
    for (int32_t i = 0; i < count; i++) {
        int corners = self.nodes[i].is_removed ? 0 : count_round_corner(&self, i, MAX_TANGENT * radius);
        if (corners > 2 && !even_out(&self, i, corners))
            return false;
    }
    for (size_t pass = 0; pass < sizeof limits / sizeof *limits;) {
        bool has_changed = false;
        for (int32_t i = 0; i < count; i++)
            if (!self.nodes[i].is_removed && !simplify_at(&self, i, limits[pass], &has_changed))
                return false;
        pass += !has_changed;
    }
    for (int corners = 3; corners >= 2; corners--)
        for (int32_t i = 0; i < count; i++)
            if (!self.nodes[i].is_removed && !even_out(&self, i, corners))
                return false;
    return true;
}
