/* Runs each lift by collective control. With riders it goes their way, and stops for others who go the same
 * way. Empty, it goes to whoever has waited longest, unless somebody is at hand; but it does that only a few
 * times in a row, so nobody starves. At a stop, those who get off go first. */
#include "sim/locomotion/lifts.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/path.h"

/* In its radii a second: waiting counts as standing this much nearer to the landing. */
#define SENIORITY 0.1
#define LEAST_GAIN 0.1 /* in its radii */
#define NO_USER UINT32_MAX

enum {
    MOST_DETOURS = 2,
    /* In which one that has been let in gets no nearer. Then the lift goes without it. */
    FORFEIT_TICKS = 4 * NAV_TICKS_PER_SECOND,
    NO_STOP = NAV_MAX_LIFT_STOPS,
};

typedef struct Call {
    uint64_t tick;
    uint32_t stop;
    int32_t direction;
} Call;

/* What the agents want of a lift in this tick. The sets have a bit for each stop. */
typedef struct Demand {
    NavSim *sim;
    NavSimLift *lift;
    uint64_t destinations, calls[2]; /* down and up. One who only crosses the platform is in both */
    Call oldest, oldest_here;
    double widest_here;
    NavSimAgent *granted;
    bool is_busy;     /* somebody is stepping on or off, or is about to */
    bool is_clearing; /* somebody has got off and is still by the landing */
    uint32_t riders, waiting;
} Demand;

static int32_t direction_between(uint32_t from, uint32_t to)
{
    return (to > from) - (to < from);
}

static uint64_t bit_of(uint32_t stop)
{
    return UINT64_C(1) << stop;
}

/* NULL unless that agent has to do with the lift. */
static NavSimAgent *user_at(const Demand *demand, uint32_t i)
{
    const NavSimAgent *agent = &demand->sim->agents.items[i];
    NavRide ride = nav_link_ride(&agent->state.link);
    bool is_user =
        ride.lift == demand->lift->lift.id && agent->traversal.phase >= NAV_TRAVERSAL_QUEUED &&
        (nav_agent_is_riding(agent) || (ride.from < demand->lift->reach && ride.to < demand->lift->reach));
    return is_user ? nav_sim_wake(demand->sim, i) : NULL;
}

static void note_call(Demand *demand, Call call)
{
    demand->calls[0] |= call.direction <= 0 ? bit_of(call.stop) : 0;
    demand->calls[1] |= call.direction >= 0 ? bit_of(call.stop) : 0;
    if (call.tick < demand->oldest.tick)
        demand->oldest = call;
    if (call.stop == demand->lift->state.stop && call.tick < demand->oldest_here.tick)
        demand->oldest_here = call;
}

static void note_user(Demand *demand, NavSimAgent *agent, bool is_on)
{
    NavTraversal *traversal = &agent->traversal;
    NavRide ride = nav_link_ride(&agent->state.link);
    bool is_here = ride.from == demand->lift->state.stop;
    if (traversal->phase == NAV_TRAVERSAL_LEAVING) {
        demand->is_clearing |= ride.to == demand->lift->state.stop;
    } else if (traversal->phase != NAV_TRAVERSAL_CROSSING) {
        if (traversal->phase == NAV_TRAVERSAL_GRANTED)
            demand->granted = agent;
        traversal->phase = NAV_TRAVERSAL_QUEUED;
        traversal->is_waiting = true;
        traversal->ride.may_board = false;
        if (!is_on)
            return;
        demand->waiting++;
        note_call(demand, (Call){traversal->queue_tick, ride.from, direction_between(ride.from, ride.to)});
        demand->widest_here = nav_max(demand->widest_here, is_here ? agent->state.radius : 0);
    } else if (traversal->ride.stage != NAV_RIDE_CARRIED) {
        demand->riders++;
        demand->destinations |= bit_of(ride.to);
        demand->is_busy |= traversal->ride.stage != NAV_RIDE_ABOARD;
    }
}

/* It also takes back the lift's grant, which let_on() renews. */
static Demand survey(NavSim *sim, NavSimLift *lift)
{
    Call none = {UINT64_MAX, NO_STOP, 0};
    Demand demand = {sim, lift, .oldest = none, .oldest_here = none};
    bool is_on = nav_sim_lift_is_on(sim, lift);
    for (uint32_t i = lift->first_user; i != NO_USER; i = sim->agents.items[i].next_lift_user) {
        NavSimAgent *agent = user_at(&demand, i);
        if (agent)
            note_user(&demand, agent, is_on);
    }
    uint64_t calls = is_on ? lift->calls : 0;
    for (lift->calls = 0; calls; calls &= calls - 1) {
        uint32_t stop = nav_lowest_bit(calls);
        bool is_here = stop == lift->state.stop && !lift->state.is_moving;
        if (is_here)
            lift->dwell = nav_ticks_in(lift->lift.wait);
        if (is_here || stop >= lift->reach)
            continue;
        lift->calls |= bit_of(stop);
        note_call(&demand, (Call){lift->call_ticks[stop], stop, 0});
    }
    return demand;
}

/* The first with a way out, or if an edit has left none, any. */
static void let_off(const Demand *demand)
{
    NavLoad load = nav_lift_load(demand->sim, demand->lift);
    NavSimAgent *first = NULL;
    double least = INFINITY;
    for (uint32_t i = demand->lift->first_user; i != NO_USER;
         i = demand->sim->agents.items[i].next_lift_user) {
        NavSimAgent *agent = user_at(demand, i);
        if (!agent || !nav_agent_is_riding(agent) || agent->traversal.ride.stage != NAV_RIDE_ABOARD ||
            nav_link_ride(&agent->state.link).to != demand->lift->state.stop)
            continue;
        uint8_t exit = nav_passenger_of(demand->lift, &load.deck, agent).exit;
        double distance = nav_load_has_way(&load, agent->traversal.ride.place, exit)
                              ? nav_plan_distance(agent->state.position, agent->state.link_to)
                              : INFINITY;
        if (!first || distance < least) {
            first = agent;
            least = distance;
        }
    }
    if (first && isfinite(least))
        first->traversal.ride.stage = NAV_RIDE_DUE;
    else if (first)
        nav_agent_warp(demand->sim, first, first->state.link_to);
}

static bool find_place(const Demand *demand, const NavLoad *load, NavSimAgent *agent)
{
    const NavSimLift *lift = demand->lift;
    NavRide ride = nav_link_ride(&agent->state.link);
    if (agent->traversal.phase != NAV_TRAVERSAL_QUEUED || ride.from != lift->state.stop ||
        direction_between(ride.from, ride.to) * lift->direction < 0 ||
        (ride.from != ride.to && lift->direction == 0) || agent->state.radius > lift->radius)
        return false;
    NavVec2 landing = nav_deck_from_world(&load->deck, lift->state.position, agent->state.link_from);
    NavPassenger passenger = nav_passenger_of(lift, &load->deck, agent);
    if (!nav_load_find_place(load, nav_deck_nearest_place(&load->deck, landing), &passenger))
        return false;
    agent->traversal.ride.place = passenger.place;
    return true;
}

/* The one at the head of the queue who goes its way and has a place; or NULL. */
static NavSimAgent *choose_boarder(const Demand *demand)
{
    NavLoad load = nav_lift_load(demand->sim, demand->lift);
    if (demand->granted && find_place(demand, &load, demand->granted))
        return demand->granted;
    NavSimAgent *first = NULL;
    double least = INFINITY;
    for (uint32_t i = demand->lift->first_user; i != NO_USER;
         i = demand->sim->agents.items[i].next_lift_user) {
        NavSimAgent *agent = user_at(demand, i);
        const NavPathLink *link = agent && !nav_agent_is_riding(agent) ? nav_agent_next_link(agent) : NULL;
        if (!link)
            continue;
        double waited = (double)(demand->sim->tick - agent->traversal.queue_tick) * NAV_TICK;
        double run = nav_agent_run_to_link(agent, link) - SENIORITY * agent->state.radius * waited;
        if (run < least && find_place(demand, &load, agent)) {
            first = agent;
            least = run;
        }
    }
    return first;
}

/* For an empty lift: whether it takes those at this stop, and which way. */
static bool begin_trip(const Demand *demand)
{
    NavSimLift *lift = demand->lift;
    lift->is_closed = false;
    lift->is_detour = demand->oldest.stop != lift->state.stop;
    if (!demand->granted) {
        lift->direction = demand->oldest_here.direction;
        lift->radius = demand->widest_here;
    }
    return !lift->is_detour || lift->detours < MOST_DETOURS;
}

/* Whether one who has been let in has long got no nearer. */
static bool forfeits(const Demand *demand, NavSimAgent *agent)
{
    NavRideProgress *ride = &agent->traversal.ride;
    if (agent != demand->granted || demand->is_busy ||
        agent->state.remaining_distance < ride->least_remaining - LEAST_GAIN * agent->state.radius) {
        ride->least_remaining = agent->state.remaining_distance;
        ride->ticks = 0;
    }
    return ++ride->ticks > FORFEIT_TICKS;
}

/* True while the lift must stay for somebody. */
static bool let_on(const Demand *demand)
{
    NavSimLift *lift = demand->lift;
    /* A stream of those who only cross the platform could keep its riders here for ever. */
    lift->is_closed |= lift->boarded >= 2 * nav_lift_capacity(&lift->lift, lift->radius);
    if (demand->oldest_here.stop == NO_STOP || (demand->riders == 0 ? !begin_trip(demand) : lift->is_closed))
        return false;
    NavSimAgent *agent = choose_boarder(demand);
    if (!agent || (demand->is_clearing && agent != demand->granted))
        return agent || demand->riders == 0;
    NavTraversal *traversal = &agent->traversal;
    if (forfeits(demand, agent)) {
        traversal->queue_tick = demand->sim->tick;
        lift->is_closed = true;
        lift->detours = MOST_DETOURS;
        return true;
    }
    traversal->phase = NAV_TRAVERSAL_GRANTED;
    traversal->is_waiting = false;
    traversal->ride.may_board = !demand->is_busy;
    return true;
}

/* The next stop that a rider wants, or at which there is a call and room. */
static uint32_t find_next_stop(const Demand *demand, const NavLift *track)
{
    const NavSimLift *lift = demand->lift;
    if (demand->riders == 0)
        return demand->oldest.stop;
    bool has_room = demand->riders < nav_lift_capacity(track, lift->radius);
    uint64_t wanted =
        demand->destinations | lift->calls | (has_room ? demand->calls[lift->direction > 0] : 0);
    uint32_t best = NO_STOP;
    double least = INFINITY;
    for (; wanted; wanted &= wanted - 1) {
        uint32_t stop = nav_lowest_bit(wanted);
        double ahead = (nav_lift_run_to(track, stop) - lift->run) * lift->direction;
        if ((ahead > 0 || demand->destinations & bit_of(stop)) && fabs(ahead) < least) {
            best = stop;
            least = fabs(ahead);
        }
    }
    return best;
}

static void travel(const Demand *demand)
{
    NavSimLift *lift = demand->lift;
    NavLift track = nav_sim_lift_track(lift);
    uint32_t stop = find_next_stop(demand, &track);
    if (stop != NO_STOP)
        lift->state.stop = stop;
    double goal = nav_lift_run_to(&track, lift->state.stop), step = track.speed * NAV_TICK;
    lift->state.is_moving = fabs(goal - lift->run) > step;
    lift->run = lift->state.is_moving ? lift->run + copysign(step, goal - lift->run) : goal;
    NavVec3 before = lift->state.position;
    lift->state.position = nav_lift_point(&track, lift->run);
    NavVec3 moved = nav_subtract(lift->state.position, before);
    lift->state.velocity = (NavVec3){moved.x / NAV_TICK, moved.y / NAV_TICK, moved.z / NAV_TICK};
    lift->dwell = nav_ticks_in(track.wait);
    lift->boarded = 0;
    lift->is_closed = false;
}

static void set_off(const Demand *demand)
{
    NavSimLift *lift = demand->lift;
    NavLift track = nav_sim_lift_track(lift);
    uint32_t stop = find_next_stop(demand, &track);
    if (stop == NO_STOP || stop == lift->state.stop)
        return;
    lift->state.stop = stop;
    lift->state.is_moving = true;
}

static void run_lift(NavSim *sim, NavSimLift *lift)
{
    Demand demand = survey(sim, lift);
    lift->state.riders = demand.riders;
    lift->state.waiting = demand.waiting;
    lift->state.velocity = (NavVec3){0, 0, 0};
    if (lift->state.is_moving) {
        travel(&demand);
        return;
    }
    bool must_unload = (demand.destinations & bit_of(lift->state.stop)) != 0;
    if (must_unload && !demand.is_busy)
        let_off(&demand);
    bool must_stay = must_unload || let_on(&demand) || demand.is_busy;
    if (demand.is_busy && !must_unload)
        lift->dwell = nav_ticks_in(lift->lift.wait);
    else if (lift->dwell > 0)
        lift->dwell--;
    if (!must_stay && lift->dwell == 0)
        set_off(&demand);
}

/* In the order of `near_links`, so that no lift has to look through every agent. */
static void list_users(NavSim *sim)
{
    for (size_t i = 0; i < sim->lifts.count; i++)
        sim->lifts.items[i].first_user = NO_USER;
    for (size_t i = sim->near_links.count; sim->lifts.count > 0 && i-- > 0;) {
        uint32_t agent = sim->near_links.items[i];
        NavSimLift *lift = nav_agent_lift(sim, &sim->agents.items[agent]);
        if (!lift || sim->agents.items[agent].traversal.phase < NAV_TRAVERSAL_QUEUED)
            continue;
        nav_sim_wake(sim, agent)->next_lift_user = lift->first_user;
        lift->first_user = agent;
    }
}

void nav_sim_run_lifts(NavSim *sim)
{
    list_users(sim);
    for (size_t i = 0; i < sim->lifts.count; i++)
        run_lift(sim, &sim->lifts.items[i]);
}
