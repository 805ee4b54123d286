/* Avoids obstacles that move or are not carved out. Each agent checks the box of every obstacle, so the cost
 * is the product of their numbers. */
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/path.h"
#include "sim/world/obstacles.h"

/* The time horizon, in seconds. */
#define HORIZON 1.0
/* How wide of a moving obstacle it keeps. */
#define CLEARANCE_RADII 1.4

enum {
    DETOUR_CHECK_TICKS = 6,
    DETOUR_TICKS = NAV_TICKS_PER_SECOND / 2, /* between searches */
};

static bool is_near(const NavSimObstacle *obstacle, const NavAgentState *state, double reach)
{
    NavVec3 at = state->position;
    return at.x > obstacle->box.min.x - reach && at.x < obstacle->box.max.x + reach &&
           at.z > obstacle->box.min.z - reach && at.z < obstacle->box.max.z + reach &&
           at.y < obstacle->box.max.y - 0.01 && at.y + state->height > obstacle->box.min.y;
}

/* The signed distance from the footprint to a point; negative inside it. */
static double distance_from(const NavSimObstacle *obstacle, NavVec2 at, NavVec2 *normal)
{
    NavVec2 nearest = at;
    double least = INFINITY;
    uint32_t lefts = 0;
    for (uint32_t i = 0, before = obstacle->corner_count - 1; i < obstacle->corner_count; before = i++) {
        NavVec2 a = obstacle->footprint[before], b = obstacle->footprint[i];
        NavVec2 offset = nav_vec2_sub(at, nav_vec2_nearest_on_segment(at, a, b));
        lefts += nav_vec2_cross(nav_vec2_sub(b, a), nav_vec2_sub(at, a)) > 0;
        if (nav_vec2_dot(offset, offset) < least) {
            least = nav_vec2_dot(offset, offset);
            nearest = offset;
        }
    }
    double sign = obstacle->corner_count > 2 && (lefts == 0 || lefts == obstacle->corner_count) ? -1 : 1;
    *normal = nav_vec2_scale(nav_vec2_normalize(nearest), sign);
    return sign * sqrt(least);
}

/* Sphere tracing: each step is as long as is known to be clear. */
static bool blocks_ray(const NavSimObstacle *obstacle, NavVec2 at, NavVec2 direction, double run,
                       double radius)
{
    NavVec2 normal;
    for (double gone = 0; gone < run;) {
        double clear =
            distance_from(obstacle, nav_vec2_add_scaled(at, direction, gone), &normal) - 0.9 * radius;
        if (clear < 0)
            return true;
        gone += nav_max(clear, 0.1 * radius);
    }
    return false;
}

static void look_for_detour(const NavSim *sim, NavSimAgent *agent, const NavSimObstacle *obstacle,
                            NavVec2 preferred)
{
    NavAgentPath *path = &agent->path;
    if (!nav_agent_is_under_way(agent) || !nav_agent_is_due(agent, sim->tick, DETOUR_CHECK_TICKS) ||
        (path->detours && sim->tick < path->planned_tick + DETOUR_TICKS))
        return;
    double run = nav_min(nav_plan_distance(agent->state.position, path->leg.corner),
                         2 * agent->state.radius + HORIZON * agent->goal.speed);
    if (blocks_ray(obstacle, nav_to_plan(agent->state.position), nav_vec2_normalize(preferred), run,
                   agent->state.radius)) {
        path->detours = true;
        nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
    }
}

/* Sideways out of the strip that an obstacle sweeps, as the agent sees it move. */
static NavVec2 escape_from(const NavSimObstacle *obstacle, const NavSimAgent *agent, NavVec2 preferred,
                           const NavObstacleSide *side)
{
    NavVec2 coming = nav_vec2_sub(obstacle->velocity, preferred), direction = nav_vec2_normalize(coming);
    double nearing = nav_vec2_dot(coming, side->normal),
           time = nav_max(side->gap, 0) / nav_max(nearing, 1e-9);
    if (nearing <= 0 || time > HORIZON)
        return (NavVec2){0, 0};
    double leftmost = -INFINITY, rightmost = INFINITY, clearance = CLEARANCE_RADII * agent->state.radius;
    for (uint32_t i = 0; i < obstacle->corner_count; i++) {
        double left = nav_vec2_cross(
            direction, nav_vec2_sub(obstacle->footprint[i], nav_to_plan(agent->state.position)));
        leftmost = nav_max(leftmost, left + clearance);
        rightmost = nav_min(rightmost, left - clearance);
    }
    if (leftmost < 0 || rightmost > 0)
        return (NavVec2){0, 0};
    double shift = leftmost < -rightmost ? leftmost : rightmost;
    return nav_vec2_limit(nav_vec2_scale(nav_vec2_left(direction), shift / nav_max(time / 2, 0.1)),
                          agent->settings.speed);
}

static void keep_nearest(NavObstacleSides *found, NavObstacleSide side)
{
    if (found->count < NAV_MAX_OBSTACLE_SIDES) {
        found->items[found->count++] = side;
        return;
    }
    NavObstacleSide *farthest = found->items;
    for (uint32_t i = 1; i < found->count; i++)
        if (found->items[i].gap > farthest->gap)
            farthest = &found->items[i];
    if (side.gap < farthest->gap)
        *farthest = side;
}

void nav_agent_find_obstacle_sides(const NavSim *sim, NavSimAgent *agent, NavVec2 preferred,
                                   NavObstacleSides *found)
{
    const NavAgentState *state = &agent->state;
    found->count = 0;
    for (size_t i = 0; i < sim->obstacles.count; i++) {
        const NavSimObstacle *obstacle = &sim->obstacles.items[i];
        if (!nav_obstacle_is_on(obstacle))
            continue;
        double closing_speed = nav_max(agent->goal.speed, agent->settings.speed) +
                               fabs(obstacle->velocity.x) + fabs(obstacle->velocity.z);
        if (!is_near(obstacle, state, 3 * state->radius + HORIZON * closing_speed) ||
            obstacle->corner_count == 0 ||
            (nav_stationary_carves(&obstacle->stationary) && nav_vec2_is_zero(obstacle->velocity)))
            continue;
        NavObstacleSide side = {.velocity = obstacle->velocity};
        side.gap = distance_from(obstacle, nav_to_plan(state->position), &side.normal) - state->radius;
        if (nav_is_stationary(&obstacle->stationary) && !nav_stationary_carves(&obstacle->stationary))
            look_for_detour(sim, agent, obstacle, preferred);
        if (!nav_vec2_is_zero(obstacle->velocity))
            side.escape = escape_from(obstacle, agent, preferred, &side);
        keep_nearest(found, side);
    }
}
