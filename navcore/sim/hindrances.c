/* Obstacles that move or are not carved out, as an agent meets them. */
#include "sim/world.h"

/* In seconds: how far ahead an agent minds them. */
#define HORIZON 1.0
/* In its radii: the berth that it gives a moving one. */
#define BERTH 1.4

enum {
    LOOK_TICKS = 6,
    DETOUR_TICKS = NAV_TICKS_PER_SECOND / 2, /* between searches */
};

static bool is_near(const NavProp *prop, const NavAgentState *state, double reach)
{
    NavVec3 at = state->position;
    return at.x > prop->box.min.x - reach && at.x < prop->box.max.x + reach &&
           at.z > prop->box.min.z - reach && at.z < prop->box.max.z + reach &&
           at.y < prop->box.max.y - 0.01 && at.y + state->height > prop->box.min.y;
}

/* From the outline to a point; negative inside it. */
static double distance_from(const NavProp *prop, NavVec2 at, NavVec2 *normal)
{
    NavVec2 nearest = at;
    double least = INFINITY;
    uint32_t lefts = 0;
    for (uint32_t i = 0, before = prop->corner_count - 1; i < prop->corner_count; before = i++) {
        NavVec2 a = prop->outline[before], b = prop->outline[i];
        NavVec2 offset = nav_vec2_sub(at, nav_vec2_nearest_on_segment(at, a, b));
        lefts += nav_vec2_cross(nav_vec2_sub(b, a), nav_vec2_sub(at, a)) > 0;
        if (nav_vec2_dot(offset, offset) < least) {
            least = nav_vec2_dot(offset, offset);
            nearest = offset;
        }
    }
    double sign = prop->corner_count > 2 && (lefts == 0 || lefts == prop->corner_count) ? -1 : 1;
    *normal = nav_vec2_scale(nav_vec2_normalize(nearest), sign);
    return sign * sqrt(least);
}

/* Steps along the way by as much as is known to be clear. */
static bool stands_in_way(const NavProp *prop, NavVec2 at, NavVec2 way, double run, double radius)
{
    NavVec2 normal;
    for (double gone = 0; gone < run;) {
        double clear = distance_from(prop, nav_vec2_add_scaled(at, way, gone), &normal) - 0.9 * radius;
        if (clear < 0)
            return true;
        gone += nav_max(clear, 0.1 * radius);
    }
    return false;
}

static void look_for_detour(const NavSim *sim, NavWalker *walker, const NavProp *prop, NavVec2 wish)
{
    NavCourse *course = &walker->course;
    if (!nav_walker_is_under_way(walker) || !nav_walker_is_due(walker, sim->tick, LOOK_TICKS) ||
        (course->detours && sim->tick < course->planned_tick + DETOUR_TICKS))
        return;
    double run = nav_min(nav_plan_distance(walker->state.position, course->leg.corner),
                         2 * walker->state.radius + HORIZON * walker->goal.speed);
    if (stands_in_way(prop, nav_to_plan(walker->state.position), nav_vec2_normalize(wish), run,
                      walker->state.radius)) {
        course->detours = true;
        nav_walker_need(walker, NAV_NEED_WAY);
    }
}

/* Sideways out of the strip that an obstacle sweeps, as the agent sees it move. */
static NavVec2 escape_from(const NavProp *prop, const NavWalker *walker, NavVec2 wish,
                           const NavHindrance *side)
{
    NavVec2 coming = nav_vec2_sub(prop->velocity, wish), way = nav_vec2_normalize(coming);
    double nearing = nav_vec2_dot(coming, side->normal),
           time = nav_max(side->gap, 0) / nav_max(nearing, 1e-9);
    if (nearing <= 0 || time > HORIZON)
        return (NavVec2){0, 0};
    double leftmost = -INFINITY, rightmost = INFINITY, berth = BERTH * walker->state.radius;
    for (uint32_t i = 0; i < prop->corner_count; i++) {
        double left =
            nav_vec2_cross(way, nav_vec2_sub(prop->outline[i], nav_to_plan(walker->state.position)));
        leftmost = nav_max(leftmost, left + berth);
        rightmost = nav_min(rightmost, left - berth);
    }
    if (leftmost < 0 || rightmost > 0)
        return (NavVec2){0, 0};
    double shift = leftmost < -rightmost ? leftmost : rightmost;
    return nav_vec2_limit(nav_vec2_scale(nav_vec2_left(way), shift / nav_max(time / 2, 0.1)),
                          walker->settings.speed);
}

static void keep_nearest(NavHindrances *found, NavHindrance side)
{
    if (found->count < NAV_MAX_HINDRANCES) {
        found->items[found->count++] = side;
        return;
    }
    NavHindrance *farthest = found->items;
    for (uint32_t i = 1; i < found->count; i++)
        if (found->items[i].gap > farthest->gap)
            farthest = &found->items[i];
    if (side.gap < farthest->gap)
        *farthest = side;
}

void nav_walker_find_hindrances(const NavSim *sim, NavWalker *walker, NavVec2 wish, NavHindrances *found)
{
    const NavAgentState *state = &walker->state;
    found->count = 0;
    for (size_t i = 0; i < sim->props.count; i++) {
        const NavProp *prop = &sim->props.items[i];
        double pace = nav_max(walker->goal.speed, walker->settings.speed) + fabs(prop->velocity.x) +
                      fabs(prop->velocity.z);
        if (!is_near(prop, state, 3 * state->radius + HORIZON * pace) || prop->corner_count == 0 ||
            (nav_stationary_carves(&prop->stationary) && nav_vec2_is_zero(prop->velocity)))
            continue;
        NavHindrance side = {.velocity = prop->velocity};
        side.gap = distance_from(prop, nav_to_plan(state->position), &side.normal) - state->radius;
        if (nav_is_stationary(&prop->stationary) && !nav_stationary_carves(&prop->stationary))
            look_for_detour(sim, walker, prop, wish);
        if (!nav_vec2_is_zero(prop->velocity))
            side.escape = escape_from(prop, walker, wish, &side);
        keep_nearest(found, side);
    }
}
