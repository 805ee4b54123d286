/* Carries an interval through a gate: a border between two costs, or a wide link.
 *
 * The cost of coming out at each point of a gate is convex along it, and its slope gives the direction of the
 * ray that leaves there, as in Snell's law. The rays between two points nearly meet in one virtual root
 * behind the gate, as they do behind a lens, so they make one new interval. A stretch is halved until that
 * root gives its costs closely enough. Across a link whose ends are parallel, one root is exact.
 *
 * No point is ever chosen on a gate until the path is traced back, so there is no sampling to refine. */
#include "query/search-view.h"

/* Ways that compete have most of their gates in common, so an error counts for less with each later gate. */
#define INHERITED_ERROR 0.85
/* The sine past which a ray runs along the gate. */
#define GRAZING (1 - 1e-6)
/* In radians. Parallel rays are spread this much, so that they have a root. */
#define LEAST_SPREAD 1e-4
/* In radians. Neighbouring intervals overlap, so that rounding leaves no ray out. */
#define OVERLAP 1e-7
#define FAN_OVERLAP 1e-3

enum {
    MAX_DEPTH = 16
};

typedef struct Gate {
    NavSearch *search;
    const NavView *view;
    NavSearchEdge *entry;      /* a border, from the side that is entered */
    const NavLanding *landing; /* or a link */
    NavVec2 near, near_way;    /* relative to the view's root */
    NavVec2 far, along;
    double width, area_cost; /* on the far side */
    double middle;           /* of the range of t */
    double tolerance;
} Gate;

/* The ray that leaves a gate at `t`. Its sine is from the gate's normal, and past 1 no ray leaves. */
typedef struct Ray {
    double t, cost, sine;
} Ray;

static Ray find_ray(const Gate *gate, double t)
{
    NavVec2 way = nav_vec2_add_scaled(gate->near, gate->near_way, t);
    double distance = nav_vec2_length(way), rate = gate->view->area_cost;
    double cost = gate->view->cost + rate * distance;
    double slope = distance > 1e-3 ? rate * nav_vec2_dot(way, gate->near_way) / distance
                                   : copysign(rate * nav_vec2_length(gate->near_way), gate->middle - t);
    const NavSearchLink *link = gate->landing ? gate->landing->link : NULL;
    if (link && link->fixed_cost >= 0) {
        cost += link->fixed_cost;
    } else if (link) {
        NavVec3 first = nav_at_height(nav_vec2_sub(link->far[0], link->near[0]), link->rise[0]),
                last = nav_at_height(nav_vec2_sub(link->far[1], link->near[1]), link->rise[1]);
        NavVec3 across = nav_mix(first, last, t);
        double length = nav_norm(across);
        rate = nav_search_area_cost(gate->search, link->area);
        cost += rate * length;
        slope += rate * nav_dot(across, nav_subtract(last, first)) / (length + 1e-9);
    }
    return (Ray){t, cost, slope / (gate->area_cost * gate->width)};
}

/* `side` is 1 for the gate's left and -1 for its right. */
static NavVec2 direction_of(const Gate *gate, double sine, double side)
{
    return nav_vec2_add_scaled(nav_vec2_scale(gate->along, sine), nav_vec2_left(gate->along),
                               side * sqrt(1 - sine * sine));
}

static double clamp_sine(double sine)
{
    return fabs(sine) < GRAZING ? sine : copysign(1, sine);
}

/* Sets a view from a new root, whose `t_range` is given. False when memory runs out. */
static bool add_root(const Gate *gate, NavView *view, const double t_range[2], const NavCorner *corner)
{
    NavSearchRoot *root = nav_search_add_root(gate->search, gate->view,
                                              gate->landing ? NAV_ROOT_LINK : NAV_ROOT_BORDER, &view->root);
    if (!root)
        return false;
    view->forward = (NavVec2){0, 0};
    view->near = 0;
    view->error += INHERITED_ERROR * gate->view->error + NAV_ON_EDGE * gate->area_cost;
    view->area_cost = gate->area_cost;
    view->priority = gate->view->priority;
    view->node = NAV_NO_INDEX;
    root->at = view->at;
    root->cost = view->cost;
    root->error = (float)view->error;
    root->corner = corner;
    root->t_range[0] = t_range[0];
    root->t_range[1] = t_range[1];
    if (gate->landing)
        root->landing = gate->landing;
    else
        root->edge = gate->entry;
    return true;
}

static bool queue_rays(const Gate *gate, const NavView *view, double priority)
{
    NavSearchNode *node =
        nav_search_queue(gate->search, view, gate->landing ? NAV_NODE_INSIDE : NAV_NODE_INTERVAL, priority);
    if (!node)
        return false;
    node->right = view->right;
    node->left = view->left;
    node->edge = gate->landing ? gate->landing->polygon->edges : gate->entry;
    node->limits[0] = node->limits[1] = 0;
    return true;
}

/* A ray that grazes a border reaches its end, and can go back into the dearer ground anywhere on the way. */
static void follow_border(const Gate *gate, const NavView *view, double t, bool is_forward)
{
    NavSearchEdge *entry = gate->entry;
    nav_search_offer_corner(gate->search, view, is_forward ? entry->next : entry);
    if (gate->view->area_cost > view->area_cost)
        nav_search_refract_border(gate->search, view, entry->beyond,
                                  (double[]){is_forward ? 0 : 1 - t, is_forward ? 1 - t : 1});
}

/* The rays between two sines, from a real root at one point of the gate. */
static void add_fan(const Gate *gate, Ray ray, const double sines[2], double error, const NavCorner *corner)
{
    /* On a vertex, the root would be in line with the next edge, and see nothing through it. */
    double along = nav_clamp(ray.t * gate->width, 0.25, gate->width - 0.25);
    NavView view;
    view.at = gate->landing ? nav_landing_point(gate->landing, ray.t)
                            : nav_vec2_add_scaled(gate->far, gate->along, along);
    view.right = view.left = (NavVec2){0, 0};
    view.cost = ray.cost;
    view.error = error + gate->area_cost *
                             nav_vec2_length(nav_vec2_sub(
                                 view.at, nav_vec2_add_scaled(gate->far, gate->along, ray.t * gate->width)));
    if (!add_root(gate, &view, (double[]){ray.t, ray.t}, corner))
        return;
    double priority = view.cost - view.error + nav_search_estimate(gate->search, view.at);
    if (gate->landing && sines[0] == -1 && sines[1] == 1) {
        queue_rays(gate, &view, priority);
        return;
    }
    const double wider[] = {nav_max(sines[0] - FAN_OVERLAP, -1), nav_min(sines[1] + FAN_OVERLAP, 1)};
    for (int is_left = !gate->landing; is_left < 2; is_left++) {
        view.right = direction_of(gate, wider[is_left], is_left ? 1 : -1);
        view.left = direction_of(gate, wider[!is_left], is_left ? 1 : -1);
        if (!queue_rays(gate, &view, priority))
            return;
    }
    view.node = (uint32_t)gate->search->nodes.count - 1;
    for (int is_forward = 0; is_forward < 2 && !gate->landing; is_forward++)
        if (fabs(sines[is_forward]) == 1)
            follow_border(gate, &view, along / gate->width, is_forward);
}

/* A virtual root in the gate's own axes, from the point where the first of its rays leaves. */
typedef struct Focus {
    double along, depth;
    double cost, error;
} Focus;

static Focus find_focus(const Gate *gate, const Ray rays[2], Ray between)
{
    double cosines[] = {sqrt(1 - rays[0].sine * rays[0].sine), sqrt(1 - rays[1].sine * rays[1].sine)};
    double spread = nav_max(rays[1].sine * cosines[0] - rays[0].sine * cosines[1], LEAST_SPREAD);
    double radius = (rays[1].t - rays[0].t) * gate->width * cosines[1] / spread;
    Focus focus = {-radius * rays[0].sine, radius * cosines[0], rays[0].cost - gate->area_cost * radius, 0};
    double least = 0, most = 0;
    for (int k = 0; k < 2; k++) {
        Ray ray = k ? rays[1] : between;
        double distance = nav_length((ray.t - rays[0].t) * gate->width - focus.along, focus.depth);
        least = nav_min(least, ray.cost - focus.cost - gate->area_cost * distance);
        most = nav_max(most, ray.cost - focus.cost - gate->area_cost * distance);
    }
    focus.cost += (least + most) / 2;
    focus.error = (most - least) / 2;
    return focus;
}

static void add_beam(const Gate *gate, const Ray rays[2], Focus focus, bool is_left)
{
    NavVec2 start = nav_vec2_add_scaled(nav_vec2_scale(gate->along, -focus.along), nav_vec2_left(gate->along),
                                        is_left ? focus.depth : -focus.depth);
    NavWindow window = {start, nav_vec2_scale(gate->along, (rays[1].t - rays[0].t) * gate->width), 0, 1};
    NavVec2 right = nav_window_point(&window, is_left), left = nav_window_point(&window, !is_left);
    NavVec2 first = nav_vec2_add_scaled(gate->far, gate->along, rays[0].t * gate->width);
    NavView view;
    view.at = nav_vec2_sub(first, start);
    view.cost = focus.cost;
    view.error = focus.error;
    if (!add_root(gate, &view, (double[]){rays[0].t, rays[1].t}, NULL))
        return;
    view.right = nav_vec2_add_scaled(right, nav_vec2_left(right), -OVERLAP);
    view.left = nav_vec2_add_scaled(left, nav_vec2_left(left), OVERLAP);
    if (gate->landing)
        queue_rays(gate, &view, nav_search_estimate_through(gate->search, &view, &window));
    else
        nav_search_offer_edge(gate->search, &view, gate->entry->beyond);
}

static void refract(const Gate *gate, Ray first, Ray last, int depth)
{
    const double sines[] = {clamp_sine(first.sine), clamp_sine(last.sine)};
    if (sines[0] == 1 || sines[1] == -1 || !(first.t < last.t))
        return;
    /* The cost is farthest from its two tangents where they meet. */
    double walk = (last.t - first.t) * gate->width * gate->area_cost;
    double share = nav_clamp(
        (last.sine - (last.cost - first.cost) / walk) / nav_max(last.sine - first.sine, 1e-9), 0, 1);
    Ray between = find_ray(gate, nav_lerp(first.t, last.t, nav_clamp(share, 0.1, 0.9)));
    double tolerance = depth < MAX_DEPTH ? gate->tolerance : INFINITY;
    if (sines[0] == -1 || sines[1] == 1) {
        Ray ray = sines[0] > -1 ? first : sines[1] < 1 ? last : between;
        double error = sines[0] > -1  ? (1 - first.sine) * share * walk / 2
                       : sines[1] < 1 ? (1 + last.sine) * (1 - share) * walk / 2
                                      : between.cost - first.cost - (first.sine * share - 1) * walk;
        if (error <= tolerance) {
            add_fan(gate, ray, sines, nav_max(error, 0), NULL);
            return;
        }
    } else {
        const Ray rays[] = {first, last};
        Focus focus = find_focus(gate, rays, between);
        if (focus.error <= tolerance) {
            for (int is_left = 0; is_left < 2; is_left++)
                if (gate->landing ? gate->landing->has_ground[is_left] : is_left)
                    add_beam(gate, rays, focus, is_left);
            return;
        }
    }
    refract(gate, first, between, depth + 1);
    refract(gate, between, last, depth + 1);
}

static Gate open_gate(NavSearch *search, const NavView *view, const NavVec2 near[2], const NavVec2 far[2],
                      const double t_range[2])
{
    NavVec2 way = nav_vec2_sub(far[1], far[0]);
    double width = nav_vec2_length(way);
    return (Gate){search,
                  view,
                  .near = nav_vec2_sub(near[0], view->at),
                  .near_way = nav_vec2_sub(near[1], near[0]),
                  .far = far[0],
                  .along = width > 1e-3 ? nav_vec2_scale(way, 1 / width) : (NavVec2){1, 0},
                  .width = nav_max(width, 1e-3),
                  .middle = (t_range[0] + t_range[1]) / 2};
}

static void set_tolerance(Gate *gate, const Ray rays[2])
{
    double whole = gate->search->goal_polygon
                       ? nav_min(rays[0].cost, rays[1].cost) + nav_search_estimate(gate->search, gate->far)
                       : NAV_TILE_UNITS;
    gate->tolerance =
        NAV_GATE_TOLERANCE *
        nav_clamp(whole, NAV_CELL_UNITS, NAV_LONG_WALK * nav_max(gate->area_cost, gate->view->area_cost));
}

void nav_search_refract_border(NavSearch *search, const NavView *view, NavSearchEdge *entry,
                               const double t_range[2])
{
    const NavVec2 line[] = {entry->at, entry->next->at};
    if (search->turns_everywhere || !nav_search_arrive(search, view, line, t_range, &entry->arrivals))
        return;
    Gate gate = open_gate(search, view, line, line, t_range);
    gate.entry = entry;
    gate.area_cost = nav_search_area_cost(search, entry->polygon->area);
    const Ray rays[] = {find_ray(&gate, t_range[0]), find_ray(&gate, t_range[1])};
    set_tolerance(&gate, rays);
    refract(&gate, rays[0], rays[1], 0);
}

/* Where a range ends with nothing to go on from it, rays spread round as they do round a vertex. */
static void spread(const Gate *gate, Ray ray, int side, NavCorner *end)
{
    double sines[] = {-1, 1};
    if (!gate->landing->is_point && !gate->search->turns_everywhere)
        sines[!side] = clamp_sine(ray.sine);
    if (end) {
        if (ray.cost >= nav_search_visit(gate->search, end)->cost)
            return;
        end->cost = ray.cost;
        end->root = sines[0] < sines[1] ? (uint32_t)gate->search->roots.count : NAV_NO_INDEX;
    }
    if (sines[0] < sines[1])
        add_fan(gate, ray, sines, 0, end);
}

void nav_search_refract_link(NavSearch *search, const NavView *view, const NavSearchNode *departure,
                             NavLanding *landing)
{
    const NavSearchLink *link = landing->link;
    const double *t_range = departure->t_range;
    Gate gate = open_gate(search, view, link->near, link->far, t_range);
    gate.landing = landing;
    gate.area_cost = nav_search_area_cost(search, landing->polygon->area);
    if (search->turns_everywhere) {
        for (int side = 0; side < 2; side++)
            spread(&gate, find_ray(&gate, t_range[side]), side, &landing->ends[side]);
        return;
    }
    if (landing->is_point) {
        int side = !landing->is_end[0];
        if (landing->is_end[side])
            spread(&gate, find_ray(&gate, landing->t_range[side]), side, &landing->ends[side]);
        return;
    }
    Ray rays[] = {find_ray(&gate, t_range[0]), find_ray(&gate, t_range[1])};
    for (int side = 0; side < 2; side++) {
        if (departure->meets_source[side]) {
            spread(&gate, rays[side], side, NULL);
        } else if (t_range[side] == landing->t_range[side] && landing->is_end[side]) {
            spread(&gate, rays[side], side, &landing->ends[side]);
        } else if (fabs(t_range[side] - side) * gate.width <= NAV_SAME_WAY * (link->nudge + 1)) {
            /* The link's next part was moved inside another polygon, which turns its rays a little. */
            double distance = nav_vec2_length(nav_vec2_add_scaled(gate.near, gate.near_way, side));
            double rate =
                nav_max(view->area_cost, link->fixed_cost < 0 ? nav_search_area_cost(search, link->area) : 0);
            rays[side].sine += (side ? 4 : -4) * (link->nudge + 1) * rate / gate.area_cost *
                               (1 / (distance + 1) + 1 / gate.width);
        }
    }
    set_tolerance(&gate, rays);
    refract(&gate, rays[0], rays[1], 0);
}
