/* Finds how far a jam reaches, who is in it, and where on the roadmap each has to get. */
#include "sim/jams/jam.h"
#include "sim/locomotion/path.h"
#include "sim/locomotion/plan.h"
#include "sim/world/agent-types.h"

/* In pitches: bodies this far beyond touching an expanded node may touch one of the frontier. */
#define GATHERING_MARGIN 1.5

enum {
    /* The roadmap's size goes by its nodes and not by distance, so it reaches far where ways are narrow. */
    LEAST_NODES = 500,
    NODES_EACH = 50, /* for each member that is stuck */
    MAX_NODES = 30000,
    MAX_MEMBERS = 400,
    /* As that of so many nodes of a search. */
    WORK_A_NODE = 16,
    WORK_A_PATH = 400,
};

/* One that is steered answers to the player, and a target that stands does not yield to its pursuers. */
static bool is_fixed(const NavSim *sim, const NavSimAgent *agent)
{
    bool is_steered =
        agent->command.kind == NAV_COMMAND_STEERING && !nav_vec2_is_zero(agent->command.steering);
    return is_steered || agent->control.is_frozen ||
           (!nav_agent_is_under_way(agent) && !agent->control.pursued && nav_agent_is_pursued(sim, agent));
}

/* The mesh that it walks on, without the obstacles that stand there. */
static NavMesh *mesh_of(const NavSim *sim, const NavSimAgent *agent)
{
    const NavAgentType *type = &sim->types.items[agent->settings.type];
    if (nav_sim_walkable(sim, agent).mesh != type->carved.mesh)
        return type->baked;
    return sim->obstacles.count > 0 && type->detours.mesh ? type->detours.mesh : type->carved.mesh;
}

static bool is_member(const NavJam *jam, uint64_t agent)
{
    for (size_t i = 0; i < jam->members.count; i++)
        if (jam->members.items[i].agent == agent)
            return true;
    return false;
}

/* A type keeps its first layer, so that obstacles which carve meanwhile add no more. */
static uint32_t find_layer(NavJam *jam, const NavSim *sim, const NavSimAgent *agent)
{
    NavRoadmapLayer layer = {mesh_of(sim, agent),
                             nav_sim_walkable(sim, agent).avoided,
                             {agent->state.radius, agent->state.height},
                             agent->settings.type,
                             agent->settings.graph,
                             agent->settings.auto_traverse && agent->settings.graph == NAV_GRAPH_MESH,
                             agent->keyring,
                             nav_sim_walkable(sim, agent).doors};
    return layer.mesh ? nav_roadmap_add_layer(&jam->map, layer) : NAV_NONE;
}

static void add_member(NavJam *jam, NavSim *sim, size_t index)
{
    const NavSimAgent *agent = &sim->agents.items[index];
    const NavAgentState *state = &agent->state;
    if (nav_agent_is_on_lane(agent) || nav_agent_is_riding(agent) ||
        nav_agent_has(agent, NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH) || is_member(jam, state->id))
        return;
    uint32_t layer = find_layer(jam, sim, agent);
    if (layer == NAV_NONE)
        return;
    NavPoint point = nav_walkable_nearest(nav_layer_walkable(&jam->map.layers.items[layer]),
                                          nav_agent_ground_position(agent), state->radius);
    uint32_t node = point.polygon ? nav_roadmap_add_node(&jam->map, layer, point) : NAV_NONE;
    double speed = agent->goal.is_set ? agent->goal.speed : agent->settings.speed;
    NavMember member = {.agent = state->id,
                        .role = is_fixed(sim, agent) ? NAV_MEMBER_FIXED : NAV_MEMBER_LOOSE,
                        .start = node,
                        .goal = NAV_NONE,
                        .node = NAV_NONE,
                        .size = {state->radius, state->height},
                        .speed = nav_max(nav_agent_limit_speed(agent, speed), NAV_LEAST_RETREAT_SPEED),
                        .climb_speed = agent->settings.climb_speed,
                        .priority = agent->settings.priority,
                        .is_idle = !agent->goal.is_set,
                        .has_arrived = agent->goal.has_arrived || agent->goal.has_returned,
                        .was_blocked = nav_agent_has(agent, NAV_AGENT_BLOCKED),
                        .is_stuck = nav_agent_is_held_up(agent) || state->id == jam->origin.agent,
                        .filter = nav_agent_filter(sim, agent)};
    if (node == NAV_NONE || !nav_jam_push(jam, &jam->members, member))
        return;
    jam->stuck += member.is_stuck;
    if (member.role != NAV_MEMBER_FIXED)
        nav_agent_hold_for_plan(sim, nav_sim_wake(sim, index), jam->origin.number);
}

/* A plan is replaced as a whole. */
static void add_all_in_plan(NavJam *jam, NavSim *sim, uint64_t plan)
{
    for (size_t i = 0; plan && i < sim->agents.count; i++)
        if (sim->agents.items[i].plan.number == plan)
            add_member(jam, sim, i);
}

static void add_with_plan(NavJam *jam, NavSim *sim, const NavSimAgent *agent)
{
    uint64_t plan = agent->plan.number;
    add_member(jam, sim, (size_t)(agent - sim->agents.items));
    if (plan != jam->origin.number)
        add_all_in_plan(jam, sim, plan);
}

NavStatus nav_jam_gather(NavJam *jam, NavSim *sim, NavError *error)
{
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < sim->types.count && sim->obstacles.count > 0 && status == NAV_OK; i++)
        status = nav_sim_carve(sim, &sim->types.items[i], &sim->types.items[i].detours, error);
    for (size_t i = 0; i < sim->agents.count && status == NAV_OK; i++) {
        if (sim->agents.items[i].state.id != jam->origin.agent)
            continue;
        NavSimAgent *agent = nav_sim_wake(sim, i);
        add_with_plan(jam, sim, agent);
        /* One that is on no roadmap, or is fixed, must not ask again at every tick. */
        if (!agent->plan.is_pending) {
            nav_agent_block(sim, agent, jam->origin.place);
            nav_agent_leave_plan(agent);
        }
    }
    add_all_in_plan(jam, sim, jam->origin.number);
    return status;
}

typedef struct Bystanders {
    NavJam *jam;
    const NavSim *sim;
    double y, height;
} Bystanders;

static bool note_bystander(const NavBody *body, void *user)
{
    const Bystanders *search = user;
    const NavSimAgent *agent = &search->sim->agents.items[body->agent];
    /* In a busy place those who pass by are left alone, or the jam would spread. */
    return nav_share_storey(search->y, search->height, body->y, body->height) &&
           agent->plan.number != search->jam->origin.number && search->sim->tick >= agent->plan.kept_until &&
           !(search->jam->origin.is_busy && nav_agent_is_passing_by(search->sim, agent)) &&
           nav_jam_push(search->jam, &search->jam->found, body->agent);
}

bool nav_jam_grow(NavJam *jam, NavSim *sim)
{
    NavRoadmap *map = &jam->map;
    jam->grown = (uint32_t)map->nodes.count;
    jam->is_whole = map->expanded == map->nodes.count || map->nodes.count >= MAX_NODES;
    if (jam->is_whole || map->expanded >= (LEAST_NODES + NODES_EACH * jam->stuck) << jam->origin.doublings)
        return false;
    NavVec3 at = nav_roadmap_position(map, map->expanded);
    const NavRoadmapLayer *layer = nav_roadmap_layer_of(map, map->expanded);
    double reach = layer->size.radius + sim->crowd.widest + GATHERING_MARGIN * nav_roadmap_pitch(layer);
    jam->found.count = 0;
    nav_crowd_count(&sim->crowd, nav_to_plan(at), reach, note_bystander,
                    &(Bystanders){jam, sim, at.y, layer->size.height});
    for (size_t i = 0; i < jam->found.count && jam->members.count < MAX_MEMBERS; i++)
        add_with_plan(jam, sim, &sim->agents.items[jam->found.items[i]]);
    nav_roadmap_expand(map, sim);
    jam->work += WORK_A_NODE;
    return true;
}

NavSimAgent *nav_jam_held_agent(const NavJam *jam, NavSim *sim, const NavMember *member)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, member->agent);
    return agent && agent->plan.number == jam->origin.number ? agent : NULL;
}

static void stay_at(NavJam *jam, NavMember *member, NavVec3 place)
{
    uint32_t layer = jam->map.nodes.items[member->start].layer;
    NavPoint point =
        nav_walkable_nearest(nav_layer_walkable(&jam->map.layers.items[layer]), place, member->size.radius);
    bool is_there = nav_distance(point.position, nav_roadmap_position(&jam->map, member->start)) < 1e-3;
    if (!point.polygon || nav_roadmap_nearest(&jam->map, layer, place, jam->grown) == NAV_NONE)
        return;
    member->goal = is_there ? member->start : nav_roadmap_add_node(&jam->map, layer, point);
    member->role = NAV_MEMBER_STAYS;
}

static bool starts_link(const NavPath *path, size_t point)
{
    for (size_t i = 0; i < path->links.count; i++)
        if (path->links.items[i].ground_point == point)
            return true;
    return false;
}

/* Follows a path while it is on the roadmap, for at most `length`, and leaves the member's goal at the last
 * node that it passed. True if it got to the end. */
static bool follow(NavJam *jam, NavMember *member, const NavPath *path, double length, NavVec3 *end)
{
    uint32_t layer = jam->map.nodes.items[member->start].layer;
    const NavRoadmapLayer *own = &jam->map.layers.items[layer];
    member->goal = member->start;
    member->beyond = length;
    *end = path->ground.items[0];
    for (size_t i = 0; i + 1 < path->ground.count && member->beyond > 0; i++) {
        NavVec3 from = path->ground.items[i], to = path->ground.items[i + 1];
        double leg = nav_distance(from, to), taken = nav_min(leg, member->beyond);
        bool is_link = starts_link(path, i);
        int32_t count = is_link ? 1 : nav_ceil(taken / nav_roadmap_pitch(own));
        for (int32_t k = 1; k <= count; k++) {
            NavVec3 at = is_link ? to : nav_mix(from, to, taken / leg * k / count);
            uint32_t node = nav_roadmap_nearest(&jam->map, layer, at, jam->grown);
            if (node >= jam->map.expanded || (is_link && !own->takes_links))
                return false;
            jam->map.nodes.items[node].traffic += node != member->goal;
            member->goal = node;
            member->beyond -= taken / count;
            *end = at;
        }
    }
    return true;
}

/* Whether a path comes to a lift while it is still on the roadmap. */
static bool leads_to_lift(NavJam *jam, const NavMember *member, const NavPath *path)
{
    if (path->links.count == 0 || path->links.items[0].link.kind != NAV_LINK_LIFT)
        return false;
    NavVec3 landing = path->corners.items[path->links.items[0].corner];
    return nav_roadmap_nearest(&jam->map, jam->map.nodes.items[member->start].layer, landing, jam->grown) <
           jam->map.expanded;
}

NavStatus nav_jam_find_goal(NavJam *jam, NavSim *sim, NavMember *member, NavError *error)
{
    const NavSimAgent *held = nav_jam_held_agent(jam, sim, member);
    if (!held)
        return NAV_OK;
    NavSimAgent agent = *held;
    const NavGoal *goal = &agent.goal;
    if (!goal->is_set || goal->has_arrived || goal->speed == 0 || nav_agent_has(&agent, NAV_AGENT_STOPPED)) {
        stay_at(jam, member, agent.avoidance.home);
        return NAV_OK;
    }
    jam->work += WORK_A_PATH;
    agent.path.detours = true;
    NavStatus status = sim->found ? NAV_OK : nav_path_create(&sim->pool.allocator, &sim->found, error);
    if (status != NAV_OK)
        return status;
    nav_path_set_corners_only(sim->found, false);
    status = nav_agent_find_path(sim, &agent, nav_agent_ground_position(&agent), goal->point, 0, sim->found,
                                 error);
    /* No plan takes a lift. One that waits for it only has to make way, and then queues again. */
    if (status != NAV_OK || sim->found->ground.count == 0 || leads_to_lift(jam, member, sim->found))
        return status;
    double short_by = goal->is_moving_target ? nav_max(goal->stopping_distance, 2.5 * jam->map.widest)
                                             : goal->stopping_distance;
    NavVec3 end;
    member->role = NAV_MEMBER_LEAVES;
    if (follow(jam, member, sim->found, sim->found->length - short_by, &end) && !goal->passes_through &&
        !goal->is_moving_target)
        stay_at(jam, member, end);
    return NAV_OK;
}

void nav_jam_share_out_goals(NavJam *jam)
{
    NavSortKeyArray order = {0};
    for (uint32_t i = 0; i < jam->members.count; i++) {
        NavMember *member = &jam->members.items[i];
        if (member->role == NAV_MEMBER_FIXED) {
            member->goal = member->start;
            member->is_pinned = member->is_finished = true;
            nav_jam_mark_goal(jam, i);
        } else if (member->role == NAV_MEMBER_STAYS) {
            double distance = nav_distance(nav_roadmap_position(&jam->map, member->start),
                                           nav_roadmap_position(&jam->map, member->goal));
            nav_jam_push(jam, &order, (NavSortKey){member->is_idle ? INFINITY : distance, i});
        }
    }
    nav_sort_keys(order.items, order.count);
    for (size_t i = 0; i < order.count; i++) {
        NavMember *member = &jam->members.items[order.items[i].index];
        uint32_t node =
            nav_jam_search(jam, order.items[i].index, member->goal, NAV_TO_FREE_GOAL, member->start);
        member->is_crowded_out = node != member->goal;
        member->goal = node;
        if (node != NAV_NONE)
            nav_jam_mark_goal(jam, order.items[i].index);
        else
            member->role = NAV_MEMBER_LOOSE;
    }
}
