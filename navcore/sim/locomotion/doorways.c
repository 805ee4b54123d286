/* Agents open the doors ahead of them, wait for those, and pick up keys. Doors are shared, so this is one
 * pass over all the agents, before they move in parallel.
 *
 * An agent calls a door just as it must start to brake for it. So a door costs it about its time to open. */
#include "carve/blocked-links.h"
#include "mesh/blocked-rides.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/path.h"
#include "sim/world/agent-types.h"
#include "sim/world/doors.h"

/* In metres: how far short of touching a door it stops, and from how much farther it can call one. */
#define STANDOFF 0.03
#define CALLING_REACH 0.3
#define FARTHEST_LOOK 50.0

enum {
    MAX_CORNERS_AHEAD = 16
};

/* Where it means to go next. */
typedef struct Way {
    const NavVec3 *corners;
    size_t count; /* up to the next link */
    NavVec3 steered;
} Way;

static void find_way(const NavSimAgent *agent, double look, Way *way)
{
    const NavAgentPlan *plan = &agent->plan;
    way->count = 0;
    if (agent->avoidance.has_plan) {
        while (!plan->is_pending && way->count < MAX_CORNERS_AHEAD && plan->next + way->count < plan->count &&
               plan->legs[plan->next + way->count].link < 0)
            way->count++;
        way->corners = way->count > 0 ? &plan->corners[plan->next] : NULL;
    } else if (nav_agent_is_under_way(agent)) {
        const NavPathLink *link = nav_agent_next_link(agent);
        size_t end = link ? link->corner + 1 : agent->path.corners.count;
        way->corners = &agent->path.corners.items[agent->path.next];
        while (way->count < MAX_CORNERS_AHEAD && agent->path.next + way->count < end)
            way->count++;
    } else if (agent->command.kind == NAV_COMMAND_STEERING && !nav_vec2_is_zero(agent->command.steering)) {
        way->steered = nav_at_height(nav_vec2_add_scaled(nav_to_plan(agent->state.position),
                                                         nav_vec2_normalize(agent->command.steering), look),
                                     agent->state.position.y);
        way->corners = &way->steered;
        way->count = 1;
    }
}

/* Walking along a wall, it slides past a door that juts out of that. */
static bool only_brushes(const NavSimAgent *agent, const Way *way, const NavMeshDoor *door)
{
    if (agent->avoidance.has_plan || agent->avoidance.hindered_ticks > 0 || !nav_agent_is_under_way(agent))
        return false;
    NavVec3 at = agent->state.position;
    for (size_t i = 0; i < way->count; at = way->corners[i++])
        if (nav_door_crossing(door, agent->state.radius, nav_to_plan(at), nav_to_plan(way->corners[i])) >= 0)
            return false;
    return !nav_convex_intersects(
        &door->solid, (NavSweptCylinder){at, at, agent->state.radius, agent->state.height, false});
}

/* The other leaf of a double door opens with the first, if it will touch both in the doorway. */
static void call_other_leaves(NavSim *sim, const NavSimAgent *agent, const Way *way, const NavSimDoor *first)
{
    NavVec3 at = agent->state.position;
    for (size_t i = 0; i < way->count; at = way->corners[i++]) {
        double t = nav_door_crossing(&first->shape, agent->state.radius, nav_to_plan(at),
                                     nav_to_plan(way->corners[i]));
        if (t < 0)
            continue;
        at = nav_at_height(nav_to_plan(nav_mix(at, way->corners[i], t)), agent->state.position.y);
        NavSweptCylinder body = {at, at, agent->state.radius, agent->state.height, false};
        for (NavSimDoor *door = sim->doors.items; door < sim->doors.items + sim->doors.count; door++)
            if (nav_convex_intersects(&door->shape.solid, body) &&
                nav_access_admits(&sim->keyrings.items[agent->keyring], &door->shape.door))
                nav_door_call(door, agent->state.position);
        return;
    }
}

/* Calls the doors of a polygon. True if one is not yet wide open. */
static bool call_doors(NavSim *sim, const NavSimAgent *agent, const NavMesh *mesh, NavPolygonRef polygon,
                       const Way *way)
{
    NavDoorMarks marks = nav_doors_at(mesh, polygon);
    bool must_wait = false;
    for (size_t i = 0; i < marks.count; i++) {
        NavSimDoor *door = nav_find(&sim->doors, marks.items[i].door);
        if (!door || (way && only_brushes(agent, way, &door->shape)))
            continue;
        nav_door_call(door, agent->state.position);
        if (way)
            call_other_leaves(sim, agent, way, door);
        must_wait |= door->status.openness < 1;
    }
    return must_wait;
}

/* How far it may walk before it must wait, or INFINITY. */
static double call_doors_ahead(NavSim *sim, const NavSimAgent *agent, NavWalkable walkable)
{
    if (call_doors(sim, agent, walkable.mesh, agent->ground.polygon, NULL))
        return 0;
    double speed = nav_agent_speed(agent), run = 0;
    double braking = nav_max(NAV_BRAKING_SHARE * agent->settings.acceleration, 1e-3);
    double look = nav_min(speed * speed / (2 * braking) + speed * NAV_TICK + CALLING_REACH, FARTHEST_LOOK);
    Way way;
    find_way(agent, look, &way);
    NavPoint at = nav_agent_point(agent);
    NavWalkable admitted = walkable;
    walkable.needs_open_doors = true;
    for (size_t i = 0; i < way.count && run < look; i++) {
        NavVec2 from = nav_to_plan(at.position);
        NavVec2 to = nav_vec2_add_scaled(
            from, nav_vec2_limit(nav_plan_offset(at.position, way.corners[i]), look - run), 1);
        if (i == 0 && nav_detail_triangle_contains(&agent->ground, to) &&
            nav_plan_distance(at.position, way.corners[0]) > look)
            break;
        NavWalkHit hit = nav_walkable_move_along(walkable, at, to);
        if (hit.barrier && nav_walkable_has(admitted, hit.barrier) &&
            call_doors(sim, agent, walkable.mesh, hit.barrier, &way))
            return nav_max(run + nav_vec2_length(nav_vec2_sub(hit.barrier_at, from)) - STANDOFF, 0);
        run += nav_vec2_length(nav_vec2_sub(to, from));
        at = (NavPoint){nav_at_height(hit.end, 0), hit.polygon};
    }
    return INFINITY;
}

/* A lift's doors are passed one at a time: in stepping on, and in stepping off. One across the platform's way
 * is opened before the ride, and held for all of that. */
static bool blocks_lift(const NavMesh *mesh, const NavSimAgent *agent, const NavSimDoor *door)
{
    NavLink half = agent->state.link;
    NavVec3 landing = agent->state.link_from;
    NavRideStage stage = nav_agent_is_riding(agent) ? agent->traversal.ride.stage : NAV_RIDE_STEPPING_ON;
    if ((stage == NAV_RIDE_STEPPING_ON || stage == NAV_RIDE_ABOARD) &&
        nav_convex_blocks_ride(&door->shape.solid, mesh, &half))
        return true;
    if (stage == NAV_RIDE_STEPPING_ON) {
        half.end[0] = half.start[0];
    } else {
        half.start[0] = half.end[0];
        landing = agent->state.link_to;
    }
    return stage != NAV_RIDE_ABOARD &&
           nav_convex_blocks_crossing(&door->shape.solid, &mesh->settings, &half, landing, landing);
}

static bool blocks_link(const NavSim *sim, const NavSimAgent *agent, const NavSimDoor *door)
{
    const NavAgentState *state = &agent->state;
    if (state->link.kind == NAV_LINK_LIFT)
        return blocks_lift(nav_sim_walkable(sim, agent).mesh, agent, door);
    return nav_convex_blocks_crossing(&door->shape.solid, &nav_sim_walkable(sim, agent).mesh->settings,
                                      &state->link, state->link_from, state->link_to);
}

bool nav_agent_waits_for_link_door(const NavSim *sim, const NavSimAgent *agent)
{
    for (size_t i = 0; i < sim->doors.count; i++) {
        const NavSimDoor *door = &sim->doors.items[i];
        if ((door->status.openness < 1 ||
             !nav_access_admits(&sim->keyrings.items[agent->keyring], &door->shape.door)) &&
            blocks_link(sim, agent, door))
            return true;
    }
    return false;
}

/* True if one is not yet wide open. */
static bool call_doors_on_link(NavSim *sim, const NavSimAgent *agent, const NavDoorAccess *access)
{
    bool must_wait = false;
    for (size_t i = 0; i < sim->doors.count; i++) {
        NavSimDoor *door = &sim->doors.items[i];
        if (blocks_link(sim, agent, door) && nav_access_admits(access, &door->shape.door)) {
            nav_door_call(door, agent->state.link_from);
            must_wait |= door->status.openness < 1;
        }
    }
    return must_wait;
}

static void use_doors(NavSim *sim, size_t index, NavWalkable walkable)
{
    const NavSimAgent *agent = &sim->agents.items[index];
    bool is_on_link = nav_agent_is_on_link(agent);
    /* A lift renews its grant at each tick, and so hides that its user is waiting. */
    bool is_at_link =
        agent->traversal.phase == NAV_TRAVERSAL_GRANTED &&
        (agent->traversal.is_waiting ||
         (agent->state.link.kind == NAV_LINK_LIFT &&
          nav_distance(agent->state.position, agent->state.link_from) < agent->state.radius / 2));
    bool waits = (is_on_link || is_at_link) && call_doors_on_link(sim, agent, walkable.doors);
    double run = is_on_link ? INFINITY : call_doors_ahead(sim, agent, walkable);
    if (!waits && isinf(run) && !agent->path.stops_for_door)
        return;
    NavSimAgent *own = nav_sim_wake(sim, index);
    own->path.stops_for_door = isfinite(run);
    own->path.door_run = run;
    /* Or those behind it would take the queue for a deadlock. */
    own->avoidance.progress_tick = sim->tick;
}

static bool pick_up_keys(NavSim *sim, size_t index)
{
    const NavSimAgent *agent = &sim->agents.items[index];
    for (size_t i = 0; i < sim->keys.count && !nav_agent_is_on_link(agent); i++) {
        const NavSimKey *key = &sim->keys.items[i];
        NavWalkable walkable = nav_sim_walkable(sim, agent);
        walkable.needs_open_doors = true;
        if (!nav_access_has_key(&sim->keyrings.items[agent->keyring], key->key) &&
            nav_walkable_reaches_key(walkable, agent->state.position, agent->state.position, key->position) &&
            !nav_agent_take_key(sim, index, key->key))
            return false;
    }
    return true;
}

bool nav_sim_use_doors(NavSim *sim)
{
    for (size_t i = 0; (sim->doors.count > 0 || sim->keys.count > 0) && i < sim->agents.count; i++) {
        const NavSimAgent *agent = &sim->agents.items[i];
        if (!nav_sim_walkable(sim, agent).mesh || nav_agent_has(agent, NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH))
            continue;
        if (!pick_up_keys(sim, i))
            return false;
        NavWalkable walkable = nav_sim_walkable(sim, agent); /* with any key that it has just taken */
        if (walkable.mesh && sim->doors.count > 0)
            use_doors(sim, i, walkable);
    }
    nav_sim_move_doors(sim);
    return true;
}
