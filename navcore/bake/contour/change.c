#include "bake/contour/change.h"

#include "geom/wide-vec2.h"

/* As a fraction of the radius. Paths turn at corners, and only pass the niches that the full tolerance fills.
 */
#define MAX_CORNER_LOSS 0.1
/* Likewise: a traced edge this long is held to that too. */
#define LONG_EDGE 1.5
#define NOWHERE (-1e9)

/* Where two squares were cut along different tangents, the contour jogs along the side between them. The end
 * of the jog that is farther into the mesh is clear of the barrier, as the other end shows. */
static inline NavMask are_tips_of_jogs(const NavSimplifier *self, NavWideVec2 jogs, NavWideVec2 way)
{
    return ((jogs.x == 0) | (jogs.z == 0)) & (nav_wide_cross(way, jogs) < 0) &
           (nav_wide_dot(jogs, jogs) < (float)(6.25 * self->gain * self->gain));
}

/* What a change comes to, so far. All are squared distances. */
typedef struct Errors {
    NavWide lost, gained;
    float nearest[2]; /* of each corner, from the traced edges */
} Errors;

/* Measures a register of traced points, from the `first` of a stretch. */
static inline void measure_points(const NavSimplifier *self, NavChainChange *change, NavTracedStretch stretch,
                                  uint32_t first, float long_weight, Errors *errors)
{
    const float *x = stretch.x + first, *z = stretch.z + first;
    NavWideVec2 points = nav_wide_vec2_load(x, z);
    NavWideVec2 before = nav_wide_vec2_sub(nav_wide_vec2_load(x - 1, z - 1), points);
    NavWideVec2 after = nav_wide_vec2_sub(nav_wide_vec2_load(x + 1, z + 1), points);
    NavWide numbers = nav_lane_numbers() + (float)first, least = nav_wide(INFINITY), aside = nav_wide(0);
    NavMask is_point = numbers < (float)stretch.count, is_ignored = numbers == 0;
    for (int k = 0; k < change->count; k++) {
        NavWideVec2 offset =
            nav_wide_offset_from_edge(nav_wide_vec2_sub(nav_wide_vec2(change->line[k + 1]), points), after);
        NavWide squared = nav_select(is_point, nav_wide_dot(offset, offset), nav_wide(INFINITY));
        float nearest = nav_least_lane(squared);
        uint32_t point = first + nav_lowest_bit(nav_bits(squared == nearest));
        change->points[k] = nearest < errors->nearest[k] ? point + (point == 0) : change->points[k];
        errors->nearest[k] = nearest < errors->nearest[k] ? nearest : errors->nearest[k];
    }
    for (int k = 0; k <= change->count; k++) {
        NavWideVec2 way = nav_wide_vec2(nav_vec2_sub(change->line[k + 1], change->line[k]));
        NavWideVec2 from_start = nav_wide_vec2_sub(points, nav_wide_vec2(change->line[k]));
        NavWideVec2 offset = nav_wide_offset_from_edge(from_start, way);
        NavWide squared = nav_wide_dot(offset, offset), turn = nav_wide_cross(way, from_start);
        /* A turn of NaN is neither a gain nor a loss. */
        if (change->count == 2 && k != 1)
            turn = nav_select((turn > 0) &
                                  (are_tips_of_jogs(self, before, way) | are_tips_of_jogs(self, after, way)),
                              nav_wide(NAN), turn);
        aside = nav_select(squared < least, turn, aside);
        least = nav_wide_min(squared, least);
    }
    least = nav_select(is_point & nav_not(is_ignored), least, nav_wide(0));
    /* A straight wall keeps its line. */
    float length = (float)(LONG_EDGE / NAV_CONTOUR_TOLERANCE * self->loss);
    NavMask ends_long_edge =
        nav_wide_max(nav_wide_dot(before, before), nav_wide_dot(after, after)) > length * length;
    errors->gained = nav_wide_max(errors->gained, nav_select(aside > 0, least, nav_wide(0)));
    errors->lost = nav_wide_max(
        errors->lost,
        nav_select(aside <= 0, nav_select(ends_long_edge, least * long_weight, least), nav_wide(0)));
}

double nav_measure_change(const NavSimplifier *self, NavChainChange *change)
{
    const NavChainNode *first = &self->nodes[change->first];
    const NavChain *chain = &self->builder->chains.items[first->chain];
    const NavVec2 *line = change->line, way = nav_vec2_sub(line[1], line[0]);
    bool is_wall = chain->edge.kind == NAV_EDGE_WALL;
    double shift = nav_border_shift(self, chain), loss = is_wall ? self->loss : shift,
           gain = is_wall ? self->gain : shift;
    bool is_spike = change->count == 0 && nav_vec2_dot(way, way) < 4 * loss * loss;
    loss *= is_spike ? NAV_SPIKE_DEPTH : 1;
    double weight =
        is_wall ? NAV_CONTOUR_TOLERANCE / MAX_CORNER_LOSS * (NAV_CONTOUR_TOLERANCE / MAX_CORNER_LOSS) : 1;
    NavTracedStretch stretch = nav_traced_stretch(self, change);
    Errors errors = {nav_wide(0), nav_wide(0), {INFINITY, INFINITY}};
    change->points[0] = change->points[1] = 0;
    for (uint32_t i = 0; i < stretch.count; i += NAV_LANES)
        measure_points(self, change, stretch, i, is_spike ? 1 : (float)weight, &errors);
    double most[2] = {nav_greatest_lane(errors.lost), nav_greatest_lane(errors.gained)};
    for (int k = 0; k < change->count; k++) {
        int is_gained = nav_vec2_turn(line[k], line[k + 1], line[k + 2]) >= 0;
        most[is_gained] = nav_max(most[is_gained], errors.nearest[k] * (is_gained ? 1 : weight));
        change->points[k] += first->point;
        change->points[k] -= change->points[k] >= chain->count ? chain->count : 0;
    }
    return sqrt(nav_max(most[0] / (loss * loss), most[1] / (gain * gain)));
}

void nav_index_edge(NavSimplifier *self, int32_t node)
{
    const NavChainNode *start = &self->nodes[node];
    NavVec2 a = {NOWHERE, NOWHERE}, b = a;
    if (!start->is_removed && start->next >= 0) {
        a = start->at;
        b = self->nodes[start->next].at;
    }
    const double ends[4] = {a.x, a.z, b.x, b.z};
    for (int k = 0; k < 4; k++)
        self->edges[k][node] = (float)ends[k];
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

/* A tile has so few edges that trying all their boxes is quicker than keeping an index. */
bool nav_is_safe_change(NavSimplifier *self, const NavChainChange *change)
{
    const NavContourBuilder *builder = self->builder;
    NavChainNode *nodes = self->nodes;
    uint32_t visit = ++self->visit, chain = nodes[change->first].chain;
    NavVec2 ring[NAV_MOST_REPLACED + 4] = {0}, low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    int32_t count = 0;
    for (int32_t node = change->first; count < 2 + change->old_count; node = nodes[node].next) {
        nodes[node].visit = count <= change->old_count ? visit : 0;
        ring[count++] = nodes[node].at;
    }
    for (int k = 0; k < change->count; k++)
        ring[count + k] = change->line[change->count - k];
    NavVec2 way = nav_vec2_sub(nodes[change->last].at, nodes[change->first].at);
    bool is_wall = builder->chains.items[chain].edge.kind == NAV_EDGE_WALL;
    for (int k = 0; k < count + change->count; k++) {
        low = (NavVec2){nav_min(low.x, ring[k].x - self->narrow), nav_min(low.z, ring[k].z - self->narrow)};
        high =
            (NavVec2){nav_max(high.x, ring[k].x + self->narrow), nav_max(high.z, ring[k].z + self->narrow)};
    }
    const NavWideVec2 least = nav_wide_vec2(low), most = nav_wide_vec2(high);
    for (size_t i = 0; i < builder->nodes.count; i += NAV_LANES) {
        NavWideVec2 c = nav_wide_vec2_load(self->edges[0] + i, self->edges[1] + i);
        NavWideVec2 d = nav_wide_vec2_load(self->edges[2] + i, self->edges[3] + i);
        NavMask is_near = (nav_wide_max(c.x, d.x) >= least.x) & (nav_wide_min(c.x, d.x) <= most.x) &
                          (nav_wide_max(c.z, d.z) >= least.z) & (nav_wide_min(c.z, d.z) <= most.z);
        for (uint32_t bits = nav_bits(is_near); bits; bits &= bits - 1) {
            const NavChainNode *other = &nodes[i + nav_lowest_bit(bits)];
            /* A wall that runs the same way is behind another that does not. */
            bool is_behind = is_wall & (other->chain == chain) &
                             (nav_vec2_dot(way, nav_vec2_sub(nodes[other->next].at, other->at)) > 0);
            if (!(is_behind | (other->visit == visit)) &&
                is_in_the_way(self, change, ring, (int32_t)(other - nodes)))
                return false;
        }
    }
    return true;
}

void nav_forget_costs(NavSimplifier *self, int32_t first)
{
    NavChainNode *nodes = self->nodes;
    int32_t node = nodes[first].previous < 0 ? first : nodes[first].previous;
    for (int k = 0; k < 5 && node >= 0; k++, node = nodes[node].next)
        nodes[node].costs[0] = nodes[node].costs[1] = -1;
}

void nav_apply_change(NavSimplifier *self, const NavChainChange *change)
{
    NavChainNode *nodes = self->nodes;
    int32_t before = change->first;
    for (int32_t k = change->count, node = change->last; k < change->old_count; k++) {
        node = nodes[node].previous;
        nodes[node].is_removed = true;
        nav_index_edge(self, node);
    }
    for (int k = 0; k < change->count; k++) {
        before = nodes[before].next;
        nodes[before].at = change->line[k + 1];
        nodes[before].point = change->points[k];
        nodes[before].vertex = NAV_NO_VERTEX;
    }
    nodes[before].next = change->last;
    nodes[change->last].previous = before;
    nav_forget_costs(self, change->first);
    for (int32_t node = change->first; node != change->last; node = nodes[node].next)
        nav_index_edge(self, node);
}

bool nav_index_chains(NavSimplifier *self)
{
    NavContourBuilder *builder = self->builder;
    size_t count = builder->nodes.count, stride = count + NAV_MAX_LANES + 1;
    if (!nav_reserve(builder->pool, &builder->coordinates, 8 * stride))
        return false;
    float *coordinates = builder->coordinates.items;
    for (size_t i = 0; i < 8 * stride; i += NAV_LANES)
        nav_wide_store(coordinates + i, nav_wide((float)NOWHERE));
    self->traced_x = coordinates + 1;
    self->traced_z = self->traced_x + 2 * stride;
    for (size_t k = 0; k < 4; k++)
        self->edges[k] = coordinates + (4 + k) * stride;
    for (uint32_t i = 0; i < count; i++) {
        NavChainNode *node = &self->nodes[i];
        const NavChain *chain = &builder->chains.items[node->chain];
        uint32_t place = i + chain->first;
        node->point = i - chain->first;
        self->traced_x[place] = self->traced_x[place + chain->count] = (float)node->at.x;
        self->traced_z[place] = self->traced_z[place + chain->count] = (float)node->at.z;
        nav_index_edge(self, (int32_t)i);
    }
    return true;
}
