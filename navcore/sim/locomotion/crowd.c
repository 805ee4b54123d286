/* Makes the agents' bodies, and finds neighbours among them with a proximity grid.
 *
 * Bodies move, so each tick sorts them afresh, at about 70 instructions each. The indexes of the mesh and of
 * the geometry are for what stays still in one tile: geom/triangle-grid.h takes about 1,000 an item. */
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/path.h"

#include <string.h>

/* In the widest body's radii. */
#define CELL_RADII 6.0

enum {
    LEAST_SIDE = 8,
};

static NavBodyKind kind_of(const NavSimAgent *agent)
{
    if (nav_agent_has(agent, NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH))
        return NAV_BODY_ABSENT;
    if (nav_agent_is_on_lane(agent) || nav_agent_is_on_link(agent) || agent->control.is_frozen ||
        agent->avoidance.has_plan)
        return NAV_BODY_FIXED;
    bool is_steered =
        agent->command.kind == NAV_COMMAND_STEERING && !nav_vec2_is_zero(agent->command.steering);
    bool goes = is_steered || (nav_agent_is_under_way(agent) && !agent->traversal.is_waiting &&
                               !nav_agent_has(agent, NAV_AGENT_BLOCKED));
    return goes ? NAV_BODY_MOVING : NAV_BODY_STANDING;
}

static NavBody body_of(const NavSimAgent *agent, uint32_t index)
{
    const NavAgentState *state = &agent->state;
    const NavAvoidance *avoidance = &agent->avoidance;
    NavBodyKind kind = kind_of(agent);
    NavRank own = kind == NAV_BODY_MOVING || avoidance->has_plan ? nav_agent_rank(agent, index) : NAV_NO_RANK;
    bool is_on_link = nav_agent_is_on_link(agent);
    return (NavBody){.at = nav_to_plan(state->position),
                     .velocity = is_on_link ? (NavVec2){0, 0} : nav_to_plan(state->velocity),
                     .y = state->position.y,
                     .radius = state->radius,
                     .height = state->height,
                     .push_direction = avoidance->push_direction,
                     .push_length = avoidance->push_length,
                     .rank = own < avoidance->inherited_rank ? own : avoidance->inherited_rank,
                     .agent = index,
                     .kind = (uint8_t)kind,
                     .priority = (uint8_t)agent->settings.priority,
                     .pushes =
                         (kind != NAV_BODY_FIXED || avoidance->has_plan) && avoidance->pushing_ticks > 0,
                     .yields = avoidance->yields,
                     .is_solid = true,
                     .reaches_far = kind == NAV_BODY_ABSENT || agent->traversal.phase != NAV_TRAVERSAL_NONE ||
                                    avoidance->has_plan || nav_agent_may_count_gathering(agent)};
}

static bool is_about_to_land(const NavSimAgent *agent)
{
    const NavAgentState *state = &agent->state;
    bool is_held_up = agent->avoidance.yields || agent->avoidance.stalled_ticks >= NAV_TICKS_PER_SECOND / 4;
    if (state->link.kind == NAV_LINK_LIFT)
        return nav_agent_is_riding(agent) && (agent->traversal.ride.stage == NAV_RIDE_DUE ||
                                              agent->traversal.ride.stage == NAV_RIDE_STEPPING_OFF);
    return nav_agent_is_on_link(agent) ||
           (agent->traversal.phase == NAV_TRAVERSAL_GRANTED &&
            nav_plan_distance(state->position, state->link_from) < (is_held_up ? 0.5 : 3) * state->radius);
}

static NavBody landing_of(const NavSimAgent *agent, uint32_t index)
{
    return (NavBody){.at = nav_to_plan(agent->state.link_to),
                     .y = agent->state.link_to.y,
                     .radius = agent->state.radius,
                     .height = agent->state.height,
                     .agent = index,
                     .kind = NAV_BODY_LANDING,
                     .pushes = !nav_agent_has(agent, NAV_AGENT_BLOCKED),
                     .is_solid = nav_agent_is_on_link(agent) && !nav_agent_stands_on_lift(agent)};
}

static uint32_t line_of(const NavCrowd *crowd, double coordinate)
{
    return nav_grid_line(coordinate, crowd->cells_a_metre);
}

static uint32_t cell_of(const NavCrowd *crowd, NavVec2 at)
{
    uint32_t mask = crowd->side - 1;
    return (line_of(crowd, at.z) & mask) * crowd->side + (line_of(crowd, at.x) & mask);
}

static bool sort_into_cells(NavPool *pool, NavCrowd *crowd, size_t agent_count)
{
    for (crowd->side = LEAST_SIDE; (size_t)crowd->side * crowd->side < agent_count;)
        crowd->side *= 2;
    uint32_t absent = crowd->side * crowd->side, *cells = crowd->cells.items;
    if (!nav_resize(pool, &crowd->firsts, (size_t)absent + 1))
        return false;
    uint32_t *firsts = memset(crowd->firsts.items, 0, crowd->firsts.count * sizeof *firsts);
    const NavBody *unsorted = crowd->unsorted.items;
    crowd->bodies.count = crowd->unsorted.count;
    crowd->widest = 0.01;
    for (size_t i = 0; i < agent_count; i++)
        crowd->widest = nav_max(crowd->widest, unsorted[i].radius);
    crowd->cells_a_metre = 1 / (CELL_RADII * crowd->widest);
    for (size_t i = 0; i < crowd->unsorted.count; i++) {
        cells[i] = unsorted[i].kind == NAV_BODY_ABSENT ? absent : cell_of(crowd, unsorted[i].at);
        firsts[cells[i]]++;
    }
    for (size_t cell = 1; cell <= absent; cell++)
        firsts[cell] += firsts[cell - 1];
    for (size_t i = crowd->unsorted.count; i-- > 0;)
        crowd->order.items[--firsts[cells[i]]] = (uint32_t)i;
    crowd->far_reaching.count = 0;
    for (uint32_t i = 0; i < crowd->unsorted.count; i++) {
        crowd->bodies.items[i] = unsorted[crowd->order.items[i]];
        if (crowd->bodies.items[i].reaches_far)
            crowd->far_reaching.items[crowd->far_reaching.count++] = i;
    }
    return true;
}

bool nav_sim_reserve_crowd(NavSim *sim)
{
    NavCrowd *crowd = &sim->crowd;
    /* Each agent may also have a landing. */
    size_t most = 2 * sim->agents.count;
    return nav_reserve(&sim->pool, &crowd->unsorted, most) && nav_reserve(&sim->pool, &crowd->cells, most) &&
           nav_reserve(&sim->pool, &crowd->order, most) && nav_reserve(&sim->pool, &crowd->bodies, most) &&
           nav_reserve(&sim->pool, &crowd->far_reaching, sim->agents.count);
}

void nav_sim_update_body(NavSim *sim, size_t index)
{
    sim->crowd.unsorted.items[index] = body_of(&sim->agents.items[index], (uint32_t)index);
    sim->sleep.items[index] = NAV_AWAKE;
}

bool nav_sim_build_crowd(NavSim *sim)
{
    NavCrowd *crowd = &sim->crowd;
    crowd->unsorted.count = sim->agents.count;
    NAV_ASSERT(sim->sleep.count == sim->agents.count);
    const uint8_t *states = sim->sleep.items, *end = states + sim->sleep.count;
    for (const uint8_t *at = states; (at = memchr(at, NAV_JUST_WOKEN, (size_t)(end - at))); at++)
        nav_sim_update_body(sim, (size_t)(at - states));
    for (size_t i = 0; i < sim->near_links.count; i++) {
        uint32_t index = sim->near_links.items[i];
        if (is_about_to_land(&sim->agents.items[index]))
            crowd->unsorted.items[crowd->unsorted.count++] = landing_of(&sim->agents.items[index], index);
    }
    return sort_into_cells(&sim->pool, crowd, sim->agents.count);
}

static void insert(NavCrowdNeighbours *neighbours, const NavBody *body, double gap)
{
    uint32_t place = neighbours->count;
    if (place < NAV_MAX_NEIGHBOURS)
        neighbours->count++;
    else if (gap >= neighbours->gaps[--place])
        return;
    for (; place > 0 && neighbours->gaps[place - 1] > gap; place--) {
        neighbours->gaps[place] = neighbours->gaps[place - 1];
        neighbours->bodies[place] = neighbours->bodies[place - 1];
    }
    neighbours->gaps[place] = gap;
    neighbours->bodies[place] = body;
}

/* Where many bodies overlap any few will do, and to compare them all would be quadratic. */
static bool is_buried(const NavBody *body, const NavCrowdNeighbours *neighbours)
{
    return neighbours->count == NAV_MAX_NEIGHBOURS &&
           neighbours->gaps[NAV_MAX_NEIGHBOURS - 1] < -body->radius;
}

static void scan(const NavCrowd *crowd, const NavBody *body, double reach, uint32_t first_cell,
                 uint32_t end_cell, NavCrowdNeighbours *neighbours)
{
    for (uint32_t i = crowd->firsts.items[first_cell]; i < crowd->firsts.items[end_cell]; i++) {
        const NavBody *other = &crowd->bodies.items[i];
        NavVec2 offset = nav_vec2_sub(other->at, body->at);
        if (nav_vec2_dot(offset, offset) > reach * reach || other->agent == body->agent ||
            !nav_share_storey(body->y, body->height, other->y, other->height))
            continue;
        insert(neighbours, other, nav_vec2_length(offset) - body->radius - other->radius);
        if (is_buried(body, neighbours))
            return;
    }
}

void nav_crowd_find(const NavCrowd *crowd, const NavBody *body, double range, NavCrowdNeighbours *neighbours)
{
    double reach = nav_min(range + body->radius + crowd->widest, NAV_MAX_CELL_REACH / crowd->cells_a_metre);
    uint32_t side = crowd->side, mask = side - 1;
    uint32_t left = line_of(crowd, body->at.x - reach) & mask,
             right = line_of(crowd, body->at.x + reach) & mask;
    uint32_t end_row = line_of(crowd, body->at.z + reach) + 1;
    neighbours->count = 0;
    for (uint32_t row = line_of(crowd, body->at.z - reach); row != end_row; row++) {
        uint32_t start = (row & mask) * side;
        scan(crowd, body, reach, start + left, start + (left <= right ? right + 1 : side), neighbours);
        if (left > right)
            scan(crowd, body, reach, start, start + right + 1, neighbours);
    }
}

bool nav_crowd_take_landing(NavCrowd *crowd, const NavSimAgent *agent, uint32_t index)
{
    uint32_t cell = cell_of(crowd, nav_to_plan(agent->state.link_to));
    for (uint32_t i = crowd->firsts.items[cell]; i < crowd->firsts.items[cell + 1]; i++) {
        NavBody *landing = &crowd->bodies.items[i];
        if (landing->kind != NAV_BODY_LANDING || landing->agent != index)
            continue;
        NavCrowdNeighbours near;
        nav_crowd_find(crowd, landing, 0, &near);
        bool is_free = true;
        for (uint32_t k = 0; k < near.count; k++)
            is_free &= !near.bodies[k]->is_solid ||
                       near.gaps[k] > (NAV_CONTACT_SHARE - 1) * (landing->radius + near.bodies[k]->radius);
        landing->is_solid = is_free;
        return is_free;
    }
    return false;
}

uint32_t nav_crowd_count(const NavCrowd *crowd, NavVec2 at, double reach,
                         bool (*test)(const NavBody *body, void *user), void *user)
{
    uint32_t side = crowd->side, mask = side - 1, count = 0;
    uint32_t half = (uint32_t)nav_ceil(nav_min(reach * crowd->cells_a_metre, side));
    uint32_t width = 2 * half + 1 < side ? 2 * half + 1 : side;
    uint32_t left = line_of(crowd, at.x) - half, top = line_of(crowd, at.z) - half;
    for (uint32_t k = 0; k < width * width; k++) {
        uint32_t cell = ((top + k / width) & mask) * side + ((left + k % width) & mask);
        for (uint32_t i = crowd->firsts.items[cell]; i < crowd->firsts.items[cell + 1]; i++) {
            const NavBody *body = &crowd->bodies.items[i];
            NavVec2 offset = nav_vec2_sub(body->at, at);
            count += nav_vec2_dot(offset, offset) <= reach * reach && test(body, user);
        }
    }
    return count;
}
