/* Simplifies a region's chains. Every reflex corner costs about a polygon, so it removes vertices and
 * collapses edges, the cheapest first. A collapse extends the two neighbouring edges until they meet, which
 * keeps walls where they are and circumscribes round corners.
 *
 * A wall may give up a little ground, but hardly gains any. No change may narrow a way that is already
 * narrow, so corners stay round where they need to. */
#include "bake/contour/change.h"

/* As fractions of the radius. */
#define MAX_GAIN 0.02
#define MAX_BORDER_SHIFT 0.02
#define NARROW_WAY 0.4
#define MAX_TANGENT 0.6 /* an edge of a traced round corner is shorter */
/* Each kind of change makes that many corners. */
enum {
    REMOVAL,
    COLLAPSE,
};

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

/* Replaces the corners of a reflex bend by one edge that cuts it off evenly, against the traced points. */
static bool plan_chamfer(const NavSimplifier *self, int32_t index, int corners, NavChainChange *change)
{
    const NavChainNode *nodes = self->nodes;
    *change = (NavChainChange){nodes[index].previous, index, corners, .count = 2};
    for (int k = 0; k < corners; k++, change->last = nodes[change->last].next) {
        const NavChainNode *node = &nodes[change->last];
        if (node->previous < 0 || node->next < 0 || node->next == change->first)
            return false;
    }
    const NavChainNode *first = &nodes[change->first], *last = &nodes[change->last];
    const NavChain *chain = &self->builder->chains.items[first->chain];
    NavTracedStretch stretch = nav_traced_stretch(self, change);
    NavVec2 arriving = nav_vec2_sub(nodes[index].at, change->line[0] = first->at);
    NavVec2 leaving = nav_vec2_sub(nodes[last->previous].at, change->line[3] = last->at);
    NavVec2 along = nav_vec2_sub(nav_vec2_normalize(arriving), nav_vec2_normalize(leaving)),
            outermost = {stretch.x[0], stretch.z[0]};
    if (chain->edge.kind != NAV_EDGE_WALL || nav_is_same_place(first->at, last->at) ||
        nav_vec2_cross(arriving, leaving) <= 0)
        return false;
    for (uint32_t i = 1; i < stretch.count; i++) {
        NavVec2 point = {stretch.x[i], stretch.z[i]};
        outermost = nav_vec2_cross(along, nav_vec2_sub(point, outermost)) > 0 ? point : outermost;
    }
    /* That point is where two tangents meet, a little clear of the round corner. */
    if (corners > 2)
        outermost =
            nav_vec2_add_scaled(outermost, nav_vec2_left(nav_vec2_normalize(along)), -0.8 * self->gain);
    return meet(first->at, arriving, outermost, along, &change->line[1]) &&
           meet(last->at, leaving, outermost, along, &change->line[2]) &&
           nav_vec2_dot(along, nav_vec2_sub(change->line[2], change->line[1])) > 0;
}

static bool plan_change(const NavSimplifier *self, int32_t index, int kind, NavChainChange *change)
{
    const NavChainNode *nodes = self->nodes, *node = &nodes[index];
    if (node->previous < 0 || node->next < 0)
        return false;
    change->first = node->previous;
    change->last = kind == REMOVAL ? node->next : nodes[node->next].next;
    if (change->last < 0 || nav_is_same_place(nodes[change->first].at, nodes[change->last].at))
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

/* How far a change moves the chain from where it is now, as a fraction of the tolerance. Gains count for
 * more. */
static double estimate(const NavSimplifier *self, const NavChainChange *change)
{
    const NavChainNode *nodes = self->nodes, *first = &nodes[change->first], *second = &nodes[first->next];
    bool has_corner = change->count > 0;
    NavVec2 a = has_corner ? second->at : first->at, b = nodes[second->next].at;
    NavVec2 point = has_corner ? change->line[1] : second->at, way = nav_vec2_sub(b, a);
    const NavChain *chain = &self->builder->chains.items[first->chain];
    bool is_wall = chain->edge.kind == NAV_EDGE_WALL;
    double tolerance = !is_wall                                         ? nav_border_shift(self, chain)
                       : (nav_vec2_turn(a, b, point) > 0) == has_corner ? self->loss
                                                                        : self->loss / 3;
    if (is_wall && !has_corner && nav_vec2_dot(way, way) < 4 * self->loss * self->loss &&
        nav_vec2_turn(a, b, point) < 0)
        tolerance *= NAV_SPIKE_DEPTH;
    return sqrt(nav_squared_distance_to_edge(point, a, b)) / tolerance;
}

static inline float find_cost(NavSimplifier *self, int32_t index, int kind)
{
    float *cost = &self->nodes[index].costs[kind];
    NavChainChange change;
    if (*cost < 0)
        *cost = plan_change(self, index, kind, &change) ? (float)estimate(self, &change) : INFINITY;
    return *cost;
}

/* Makes the cheaper change at a node, if it costs no more than `limit`. True if it was worth a try. */
static inline bool simplify_at(NavSimplifier *self, int32_t index, double limit)
{
    int kind = find_cost(self, index, COLLAPSE) < find_cost(self, index, REMOVAL);
    float *cost = &self->nodes[index].costs[kind];
    NavChainChange change;
    if (*cost > limit || !plan_change(self, index, kind, &change))
        return false;
    double error = nav_measure_change(self, &change);
    if (error <= limit && nav_is_safe_change(self, &change))
        nav_apply_change(self, &change);
    else
        *cost = error > limit ? (float)(1.001 * error) : INFINITY;
    return true;
}

static void simplify_all(NavSimplifier *self, double limit)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t i = 0; i < (int32_t)self->builder->nodes.count; i++)
            has_changed |= !self->nodes[i].is_removed && simplify_at(self, i, limit);
    }
}

/* The tangents that are left on a round corner are seldom evenly spread. If they were, one fewer might do. */
static void even_out(NavSimplifier *self, int32_t index, int corners)
{
    NavChainChange change;
    if (!plan_chamfer(self, index, corners, &change))
        return;
    NavChainChange present = change;
    present.line[1] = self->nodes[index].at;
    present.line[2] = self->nodes[self->nodes[index].next].at;
    double limit = corners > change.count ? 1 : 0.9 * nav_measure_change(self, &present);
    if (nav_measure_change(self, &change) <= limit && nav_is_safe_change(self, &change))
        nav_apply_change(self, &change);
}

static inline bool is_long(const NavChainNode *nodes, int32_t from, double length)
{
    NavVec2 way = nav_vec2_sub(nodes[nodes[from].next].at, nodes[from].at);
    return nav_vec2_dot(way, way) > length * length || nodes[from].previous < 0 ||
           nodes[nodes[from].next].next < 0;
}

/* How many nodes there are from one long edge to the next, or 0. Such corners go first, while the walls on
 * each side of them are still true. */
static int count_round_corner(const NavSimplifier *self, int32_t index, double length)
{
    const NavChainNode *nodes = self->nodes;
    if (nodes[index].previous < 0 || !is_long(nodes, nodes[index].previous, length))
        return 0;
    for (int count = 1; count <= NAV_MOST_REPLACED && nodes[index].next >= 0;
         count++, index = nodes[index].next)
        if (is_long(nodes, index, length))
            return count;
    return 0;
}

/* The end of a seam's chain at which a wall's ends, if nothing else meets there. */
static NavChainNode *find_seam_end(const NavSimplifier *self, const NavChainNode *end)
{
    const NavContourBuilder *builder = self->builder;
    const NavContourVertex *vertex = &builder->vertices.items[end->vertex];
    if (vertex->arrivals != 1 || vertex->departures != 1 || vertex->twin != NAV_NO_VERTEX)
        return NULL;
    for (const NavChain *chain = builder->chains.items; chain < builder->chains.items + builder->chains.count;
         chain++) {
        NavChainNode *other = &self->nodes[chain->first + (end->next < 0 ? 0 : chain->count - 1)];
        if (chain->edge.kind == NAV_EDGE_SEAM && other->vertex == end->vertex)
            return other;
    }
    return NULL;
}

/* A seam through a round corner would cost a corner on each side. So a wall's last edge but one may run on to
 * the seam, and stitching closes the little that is then left over in the next tile. */
static void extend_to_seam(NavSimplifier *self, int32_t index)
{
    NavChainNode *nodes = self->nodes, *end = &nodes[index], *seam_end, *corner;
    bool is_last = end->next < 0;
    if (self->builder->chains.items[end->chain].edge.kind != NAV_EDGE_WALL ||
        (corner = &nodes[is_last ? end->previous : end->next])->previous < 0 || corner->next < 0 ||
        end->vertex == NAV_NO_VERTEX || !(seam_end = find_seam_end(self, end)))
        return;
    NavVec2 from = nodes[is_last ? corner->previous : corner->next].at, way = nav_vec2_sub(corner->at, from);
    NavVec2 seam = nav_vec2_sub(nodes[is_last ? seam_end->next : seam_end->previous].at, end->at);
    double length = nav_vec2_length(seam);
    double slide = length * nav_vec2_cross(way, nav_vec2_sub(from, end->at)) / nav_vec2_cross(way, seam);
    double step = self->builder->seam_step;
    if (!(slide >= step && slide < self->loss / 2 && slide < length - self->narrow))
        return;
    NavVec2 place = nav_vec2_add_scaled(end->at, seam, step * nav_round(slide / step) / length);
    place = (NavVec2){nav_round(place.x), nav_round(place.z)};
    NavChainChange change = {corner->previous, corner->next, 1, 1,
                             .line = {nodes[corner->previous].at, place, nodes[corner->next].at}};
    if (nav_measure_change(self, &change) > 1)
        return;
    /* The new corner lies on the seam's edge, which the search must therefore pass over. */
    int32_t seam_edge = is_last ? (int32_t)(seam_end - nodes) : seam_end->previous;
    nodes[seam_edge].visit = self->visit + 1;
    if (!nav_is_safe_change(self, &change))
        return;
    corner->is_removed = true;
    nodes[change.first].next = change.last;
    nodes[change.last].previous = change.first;
    end->at = seam_end->at = place;
    end->vertex = seam_end->vertex = NAV_NO_VERTEX;
    seam_end->rough_y = end->rough_y;
    nav_index_edge(self, (int32_t)(corner - nodes));
    nav_index_edge(self, change.first);
    nav_index_edge(self, seam_edge);
    nav_forget_costs(self, change.first);
}

bool nav_simplify_chains(NavContourBuilder *builder, double scale)
{
    double radius = builder->field->limits->radius * builder->field->units;
    NavSimplifier self = {builder,
                          builder->nodes.items,
                          NAV_CONTOUR_TOLERANCE * radius * scale,
                          MAX_GAIN * radius * scale,
                          MAX_BORDER_SHIFT * radius * scale,
                          NARROW_WAY * radius,
                          .visit = 0};
    int32_t count = (int32_t)builder->nodes.count;
    if (!nav_index_chains(&self))
        return false;
    for (int32_t i = 0; i < count; i++) {
        int corners = self.nodes[i].is_removed ? 0 : count_round_corner(&self, i, MAX_TANGENT * radius);
        if (corners > 2)
            even_out(&self, i, corners);
    }
    for (int quarters = 1; quarters <= 4; quarters++)
        simplify_all(&self, quarters / 4.0);
    for (int corners = 3; corners >= 2; corners--)
        for (int32_t i = 0; i < count; i++)
            if (!self.nodes[i].is_removed)
                even_out(&self, i, corners);
    for (int32_t i = 0; i < count; i++)
        if (self.nodes[i].previous < 0 || self.nodes[i].next < 0)
            extend_to_seam(&self, i);
    simplify_all(&self, 1);
    return true;
}
