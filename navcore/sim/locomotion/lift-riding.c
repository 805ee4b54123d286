/* Moves a rider: onto the platform, from place to place, along with it, and off. Only one walks on a platform
 * at a time, and only while that stands. */
#include "carve/blocked-links.h"
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/lifts.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/pace.h"
#include "sim/locomotion/path.h"
#include "sim/world/agent-types.h"
#include "sim/world/doors.h"

/* Of two radii: it slides round others at this distance, which lets it between two whose places touch its. */
#define BRUSHING_SHARE 0.99

enum {
    /* In one straight walk. After these it squeezes past those who stand by the landing. */
    PATIENT_TICKS = NAV_TICKS_PER_SECOND,
};

static NavDeck deck_of(const NavSimLift *lift)
{
    return nav_deck_of(&lift->lift, lift->radius);
}

NavPassenger nav_passenger_of(const NavSimLift *lift, const NavDeck *deck, const NavSimAgent *agent)
{
    uint32_t stop = nav_link_ride(&agent->state.link).to;
    NavVec2 landing = nav_deck_from_world(deck, lift->stops[stop], agent->state.link_to);
    return (NavPassenger){.exit = nav_deck_nearest_place(deck, landing),
                          .turn = (uint8_t)(lift->direction < 0 ? NAV_MAX_LIFT_STOPS - stop : stop)};
}

NavLoad nav_lift_load(const NavSim *sim, const NavSimLift *lift)
{
    NavLoad load = {.deck = deck_of(lift)};
    for (size_t i = 0; i < sim->near_links.count; i++) {
        const NavSimAgent *agent = &sim->agents.items[sim->near_links.items[i]];
        if (!nav_agent_is_riding(agent) || agent->traversal.ride.stage == NAV_RIDE_CARRIED ||
            nav_link_ride(&agent->state.link).lift != lift->lift.id)
            continue;
        NavPassenger passenger = nav_passenger_of(lift, &load.deck, agent);
        passenger.place = agent->traversal.ride.place;
        nav_load_add(&load, passenger);
    }
    return load;
}

bool nav_agent_board(const NavSim *sim, NavSimAgent *agent)
{
    NavTraversal *traversal = &agent->traversal;
    NavSimLift *lift = nav_agent_lift(sim, agent);
    if (!lift || !traversal->ride.may_board)
        return false;
    NavDeck deck = deck_of(lift);
    NavVec3 middle = lift->state.position;
    *traversal =
        (NavTraversal){.phase = NAV_TRAVERSAL_CROSSING,
                       .ride = {.stage = NAV_RIDE_STEPPING_ON,
                                .at = nav_deck_from_world(&deck, middle, agent->state.position),
                                .height = agent->state.position.y - middle.y,
                                .place = traversal->ride.place,
                                .next = nav_deck_nearest_place(
                                    &deck, nav_deck_from_world(&deck, middle, agent->state.link_from)),
                                .columns = (uint8_t)deck.columns,
                                .rows = (uint8_t)deck.rows}};
    lift->boarded++;
    if (lift->state.riders == 0)
        lift->detours = lift->is_detour ? lift->detours + 1 : 0;
    return true;
}

/* The link of a mesh between the same stops, and to the landing nearest its old one; or SIZE_MAX. */
static size_t find_same_ride(const NavMesh *mesh, const NavAgentState *state)
{
    NavRide own = nav_link_ride(&state->link);
    size_t best = SIZE_MAX;
    double least = INFINITY;
    for (size_t i = mesh->links.manual_count; i < mesh->links.placed_count; i++) {
        const NavLink *link = &mesh->links.items[i];
        NavRide ride = nav_link_ride(link);
        if (ride.lift != own.lift || ride.to != own.to)
            continue;
        NavVec3 landing = nav_subtract(nav_mesh_lift_span(mesh, link).end[0], link->end[0]);
        double distance = nav_distance(landing, nav_subtract(state->link_to, state->link.end[0]));
        if (distance < least || (distance == least && link->id == state->link.id)) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static bool keeps_ride(const NavSim *sim, NavSimAgent *agent)
{
    NavAgentState *state = &agent->state;
    NavRideProgress *ride = &agent->traversal.ride;
    const NavAgentType *type = &sim->types.items[agent->settings.type];
    const NavSimLift *lift = nav_agent_lift(sim, agent);
    if (!lift || nav_link_ride(&state->link).to >= lift->lift.stop_count)
        return false;
    if (ride->stage == NAV_RIDE_CARRIED)
        return nav_agent_has(agent, NAV_AGENT_DEAD);
    NavDeck deck = deck_of(lift);
    bool is_walking = ride->stage == NAV_RIDE_STEPPING_ON || ride->stage == NAV_RIDE_STEPPING_OFF;
    if (deck.columns != ride->columns || deck.rows != ride->rows || type->radius > lift->radius ||
        (is_walking && lift->state.is_moving))
        return false;
    if (ride->version == type->version)
        return true;
    size_t link = type->baked ? find_same_ride(type->baked, state) : SIZE_MAX;
    if (link == SIZE_MAX)
        return false;
    ride->version = type->version;
    state->link = *nav_mesh_link(type->baked, link);
    state->link_to = nav_mesh_lift_span(type->baked, &state->link).end[0];
    return true;
}

/* A door has been locked between it and its landing. */
static bool is_locked_out(const NavSim *sim, const NavSimAgent *agent)
{
    NavWalkable walkable = nav_sim_walkable(sim, agent);
    const NavAgentState *state = &agent->state;
    for (size_t i = 0; agent->traversal.ride.stage == NAV_RIDE_DUE && i < sim->doors.count; i++) {
        const NavMeshDoor *door = &sim->doors.items[i].shape;
        if (!nav_access_admits(&sim->keyrings.items[agent->keyring], &door->door) &&
            nav_convex_blocks_crossing(&door->solid, &walkable.mesh->settings, &state->link,
                                       state->link.start[0], state->link_to))
            return true;
    }
    return false;
}

void nav_agent_review_ride(const NavSim *sim, NavSimAgent *agent)
{
    const NavAgentState *state = &agent->state;
    NavRideProgress *ride = &agent->traversal.ride;
    if (!keeps_ride(sim, agent)) {
        bool is_far_end_nearer =
            nav_distance(state->position, state->link_to) < nav_distance(state->position, state->link_from);
        nav_agent_warp(sim, agent, is_far_end_nearer ? state->link_to : state->link_from);
    } else if (is_locked_out(sim, agent)) {
        nav_agent_warp(sim, agent, state->link_from);
    } else if (nav_agent_has(agent, NAV_AGENT_DEAD) && ride->stage != NAV_RIDE_CARRIED) {
        NavVec2 size = deck_of(nav_agent_lift(sim, agent)).size;
        ride->stage = NAV_RIDE_CARRIED;
        if (fabs(ride->at.x) > size.x / 2 || fabs(ride->at.z) > size.z / 2)
            nav_agent_warp(sim, agent, state->position);
    }
}

static NavVec2 push_out(NavVec2 at, double radius, const NavBody *other)
{
    NavVec2 offset = nav_vec2_sub(at, other->at);
    double depth = BRUSHING_SHARE * (radius + other->radius) - nav_vec2_length(offset);
    return depth > 0 ? nav_vec2_add_scaled(at, nav_vec2_normalize(offset), depth) : at;
}

/* A landing may lie between two places, and others may stand beside it. Riders count last, and so most. */
static NavVec3 slide_past_others(const NavSim *sim, const NavSimAgent *agent, const NavBody *body, NavVec3 to)
{
    NavCrowdNeighbours near;
    NavVec2 at = nav_to_plan(to);
    nav_crowd_find(&sim->crowd, body, nav_plan_distance(agent->state.position, to), &near);
    for (int of_riders = agent->traversal.ride.ticks > PATIENT_TICKS; of_riders < 2; of_riders++)
        for (uint32_t i = 0; i < near.count; i++)
            if (near.bodies[i]->kind != NAV_BODY_LANDING &&
                nav_agent_is_riding(&sim->agents.items[near.bodies[i]->agent]) == of_riders)
                at = push_out(at, body->radius, near.bodies[i]);
    return nav_at_height(at, to.y);
}

/* Walks for what is left of the tick's `step`. True if it gets there. */
static bool walk_to(const NavSim *sim, NavSimAgent *agent, const NavBody *body, NavVec3 target, double *step)
{
    NavRideProgress *ride = &agent->traversal.ride;
    const NavSimLift *lift = nav_agent_lift(sim, agent);
    NavDeck deck = deck_of(lift);
    NavVec3 at = nav_deck_to_world(&deck, lift->state.position, ride->at);
    at.y += ride->height;
    double distance = nav_plan_distance(at, target);
    bool arrives = distance <= *step;
    at = arrives ? target : slide_past_others(sim, agent, body, nav_mix(at, target, *step / distance));
    ride->at = nav_deck_from_world(&deck, lift->state.position, at);
    ride->height = at.y - lift->state.position.y;
    ride->ticks = arrives ? 0 : ride->ticks + 1;
    *step = nav_max(*step - distance, 0);
    return arrives;
}

/* From place to place until it is on `goal`, which is when this is true. */
static bool cross_deck(const NavSim *sim, NavSimAgent *agent, const NavBody *body, uint8_t goal, double *step)
{
    NavRideProgress *ride = &agent->traversal.ride;
    const NavSimLift *lift = nav_agent_lift(sim, agent);
    NavDeck deck = deck_of(lift);
    while (walk_to(sim, agent, body,
                   nav_deck_to_world(&deck, lift->state.position, nav_deck_place(&deck, ride->next)), step)) {
        if (ride->next == goal)
            return true;
        NavLoad load = nav_lift_load(sim, lift);
        load.taken &= ~(UINT64_C(1) << ride->place);
        uint8_t next = nav_load_next_place(&load, ride->next, goal);
        /* An edit has moved its landing to behind others. */
        if (next == ride->next)
            return true;
        ride->next = next;
    }
    return false;
}

static bool take_steps(NavSim *sim, NavSimAgent *agent, const NavBody *body)
{
    NavRideProgress *ride = &agent->traversal.ride;
    const NavSimLift *lift = nav_agent_lift(sim, agent);
    NavDeck deck = deck_of(lift);
    /* Others wait for it, so even one with no speed of its own gets on. */
    double speed = nav_max(agent->goal.is_set ? agent->goal.speed : agent->settings.speed,
                           NAV_LEAST_RETREAT_SPEED),
           step = speed * NAV_TICK;
    if (ride->stage == NAV_RIDE_DUE && !nav_agent_waits_for_link_door(sim, agent) &&
        nav_crowd_take_landing(&sim->crowd, agent, (uint32_t)(agent - sim->agents.items)))
        ride->stage = NAV_RIDE_STEPPING_OFF;
    if (ride->stage == NAV_RIDE_STEPPING_ON && cross_deck(sim, agent, body, ride->place, &step))
        ride->stage = NAV_RIDE_ABOARD;
    if (ride->stage == NAV_RIDE_ABOARD)
        ride->at = nav_deck_place(&deck, ride->place);
    if (ride->stage != NAV_RIDE_STEPPING_OFF)
        return false;
    agent->traversal.speed = speed;
    ride->is_at_exit =
        ride->is_at_exit || cross_deck(sim, agent, body, nav_passenger_of(lift, &deck, agent).exit, &step);
    return ride->is_at_exit && walk_to(sim, agent, body, agent->state.link_to, &step);
}

bool nav_agent_ride(NavSim *sim, NavSimAgent *agent, const NavBody *body)
{
    NavAgentState *state = &agent->state;
    NavRideProgress *ride = &agent->traversal.ride;
    if (ride->has_landed)
        return true;
    const NavSimLift *lift = nav_agent_lift(sim, agent);
    NavDeck deck = deck_of(lift);
    ride->has_landed = take_steps(sim, agent, body);
    NavVec3 place = nav_deck_to_world(&deck, lift->state.position, ride->at);
    place.y += ride->height;
    NavVec3 step = nav_subtract(place, state->position);
    state->velocity = (NavVec3){step.x / NAV_TICK, step.y / NAV_TICK, step.z / NAV_TICK};
    state->travelled += nav_norm(step);
    state->position = place;
    const NavPathLink *link = nav_agent_next_link(agent);
    if (link)
        state->remaining_distance =
            nav_distance(place, state->link_to) + agent->path.turns[link->corner + 1].distance_left;
    NavVec2 facing = nav_agent_stands_on_lift(agent) ? nav_plan_offset(state->link.end[0], state->link_to)
                                                     : nav_to_plan(step);
    if (ride->stage != NAV_RIDE_CARRIED)
        nav_agent_turn(agent, facing, agent->settings.angular_speed * NAV_TICK);
    return false;
}
