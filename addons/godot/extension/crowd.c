/* NavsmithCrowd: agents that avoid one another, cross links, open doors and ride lifts. */
#include <math.h>

#include "world.h"

typedef struct Crowd {
    NsWorld world;
    NavSim *sim;
    uint32_t type; /* of the agents that a script adds */
    uint64_t last_id;
} Crowd;

static const NavAgentState *find_agent(Crowd *self, const GdValue *id)
{
    const NavAgentState *agent = self->sim ? nav_sim_find_agent(self->sim, (uint64_t)id->as.whole) : NULL;
    if (!agent)
        gd_check(self, gd_fail(&self->world.base.error, NAV_ERROR_INVALID, "there is no agent %lld",
                               (long long)id->as.whole));
    return agent;
}

static NavStatus switch_door(NsWorld *world, uint64_t id, NavDoorState state)
{
    nav_sim_switch_door(((Crowd *)world)->sim, id, state);
    return NAV_OK;
}

static NavStatus switch_link(NsWorld *world, uint64_t id, bool is_on)
{
    return nav_sim_switch_link(((Crowd *)world)->sim, id, is_on, &world->base.error);
}

static NavStatus set_obstacle(NsWorld *world, uint64_t id, const NavObstacle *obstacle)
{
    return nav_sim_set_obstacle(((Crowd *)world)->sim, id, obstacle, 0, 0, &world->base.error);
}

static void remove_obstacle(NsWorld *world, uint64_t id)
{
    nav_sim_remove_obstacle(((Crowd *)world)->sim, id);
}

static const NsWorldHooks hooks = {switch_door, switch_link, set_obstacle, remove_obstacle};

static void clear(void *instance)
{
    Crowd *self = instance;
    nav_sim_destroy(self->sim);
    ns_world_clear(&self->world);
    *self = (Crowd){self->world};
}

static NavStatus load(Crowd *self, const NsMesh *mesh, bool with_agents, NavError *error)
{
    NavStatus status = NAV_OK;
    if (!ns_world_carries_over(&self->world, mesh)) {
        clear(self);
        self->type = mesh->type;
        self->last_id = mesh->asset ? nav_asset_item_count(mesh->asset) : 0;
        status = nav_sim_create(1, NULL, &self->sim, error);
    }
    if (status == NAV_OK)
        status = mesh->asset ? nav_sim_add_asset(self->sim, mesh->asset, with_agents, error)
                             : nav_sim_set_mesh(self->sim, 0, mesh->mesh, NULL, error);
    if (status == NAV_OK)
        status = nav_sim_set_filter(self->sim, &mesh->filter, error);
    return status == NAV_OK ? ns_world_set_mesh(&self->world, mesh, &hooks) : status;
}

static GdValue take_mesh(Crowd *self, const NsMesh *mesh, bool with_agents)
{
    return gd_bool(gd_check(self, ns_check_mesh(self, mesh)) &&
                   gd_check(self, load(self, mesh, with_agents, &self->world.base.error)));
}

static GdValue set_mesh(void *instance, const GdValue *arguments)
{
    return take_mesh(instance, arguments[0].as.object, false);
}

static GdValue play_level(void *instance, const GdValue *arguments)
{
    return take_mesh(instance, arguments[0].as.object, true);
}

static GdValue find_level_agent(void *instance, const GdValue *arguments)
{
    const Crowd *self = instance;
    uint64_t id = ns_world_find_item(&self->world, NAV_ITEM_AGENT, &arguments[0]);
    return gd_int(self->sim && nav_sim_find_agent(self->sim, id) ? (int64_t)id : 0);
}

static GdValue get_agents(void *instance, const GdValue *arguments)
{
    (void)arguments;
    const NavSim *sim = ((Crowd *)instance)->sim;
    GdValue ids = gd_new(GD_ARRAY);
    for (size_t i = 0; sim && i < nav_sim_agent_count(sim); i++)
        gd_append(&ids, gd_int((int64_t)nav_sim_agent(sim, i)->id));
    return ids;
}

static GdValue add_agent(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    NavAgent agent = nav_agent_defaults();
    agent.position = gd_point(&arguments[0]);
    agent.type = self->type;
    if (!ns_world_has_mesh(&self->world) ||
        !gd_check(self, gd_read_fields(&arguments[1], nav_agent_fields(), &agent, &self->world.base.error)) ||
        !gd_check(self, nav_sim_set_agent(self->sim, self->last_id + 1, &agent, &self->world.base.error)))
        return GD_NOTHING;
    return gd_int((int64_t)++self->last_id);
}

static GdValue remove_agent(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    if (find_agent(self, &arguments[0]))
        nav_sim_remove_agent(self->sim, (uint64_t)arguments[0].as.whole);
    return GD_NOTHING;
}

static GdValue give_order(Crowd *self, const GdValue *arguments, void (*order)(NavSim *, uint64_t, NavVec3))
{
    if (find_agent(self, &arguments[0]))
        order(self->sim, (uint64_t)arguments[0].as.whole, gd_point(&arguments[1]));
    return GD_NOTHING;
}

static GdValue set_destination(void *instance, const GdValue *arguments)
{
    return give_order(instance, arguments, nav_sim_set_destination);
}

static GdValue steer(void *instance, const GdValue *arguments)
{
    return give_order(instance, arguments, nav_sim_steer);
}

static GdValue warp(void *instance, const GdValue *arguments)
{
    return give_order(instance, arguments, nav_sim_warp);
}

static GdValue give_key(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    const NavAgentState *agent = find_agent(self, &arguments[0]);
    return gd_bool(agent && gd_check(self, nav_sim_give_key(self->sim, agent->id, gd_name_id(&arguments[1]),
                                                            &self->world.base.error)));
}

static GdValue advance(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    return gd_bool(
        ns_world_has_mesh(&self->world) &&
        gd_check(self, nav_sim_advance(self->sim, arguments[0].as.number, &self->world.base.error)));
}

static GdValue get_position(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    const NavAgentState *agent = find_agent(self, &arguments[0]);
    return agent ? gd_vector(nav_sim_smooth_position(self->sim, agent)) : GD_NOTHING;
}

static GdValue get_positions(void *instance, const GdValue *arguments)
{
    (void)arguments;
    const NavSim *sim = ((Crowd *)instance)->sim;
    size_t count = sim ? nav_sim_agent_count(sim) : 0;
    GdValue positions;
    GdVector3 *items = gd_new_packed(GD_POINTS, count, &positions);
    for (size_t i = 0; items && i < count; i++)
        items[i] = gd_narrow(nav_sim_smooth_position(sim, nav_sim_agent(sim, i)));
    return positions;
}

static GdValue get_agent(void *instance, const GdValue *arguments)
{
    const NavAgentState *agent = find_agent(instance, &arguments[0]);
    if (!agent)
        return GD_NOTHING;
    GdValue state = gd_new(GD_DICTIONARY);
    gd_put(&state, "velocity", gd_vector(agent->velocity));
    gd_put(&state, "yaw", gd_float(agent->yaw + 180)); /* Godot's forward is -Z */
    gd_put(&state, "remaining_distance", gd_float(agent->remaining_distance));
    gd_put(&state, "crouch", gd_float(agent->crouch));
    gd_put(&state, "arrived", gd_bool(agent->flags & NAV_AGENT_ARRIVED));
    gd_put(&state, "unreachable", gd_bool(agent->flags & NAV_AGENT_UNREACHABLE));
    gd_put(&state, "off_mesh", gd_bool(agent->flags & NAV_AGENT_OFF_MESH));
    gd_put(&state, "link", gd_int(agent->flags & NAV_AGENT_AT_LINK ? (int64_t)agent->link.kind : -1));
    return state;
}

static GdValue get_door_openness(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    const NavDoorStatus *door =
        ns_world_has_mesh(&self->world) ? nav_sim_door(self->sim, gd_name_id(&arguments[0])) : NULL;
    return gd_float(door ? door->openness : 0);
}

/* Where it is now, since a level's obstacle may follow a route. */
static GdValue get_obstacle_position(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    uint64_t id = ns_world_find_item(&self->world, NAV_ITEM_OBSTACLE, &arguments[0]);
    const NavObstacle *found = ns_world_has_mesh(&self->world) ? nav_sim_obstacle(self->sim, id) : NULL;
    return gd_vector(found ? (NavVec3){found->transform[0][3], found->transform[1][3], found->transform[2][3]}
                           : (NavVec3){INFINITY, INFINITY, INFINITY});
}

static const GdMethod methods[] = {
    {"set_mesh", set_mesh, GD_BOOL, {{"mesh", GD_OBJECT, &ns_mesh_class}}},
    {"play_level", play_level, GD_BOOL, {{"mesh", GD_OBJECT, &ns_mesh_class}}},
    {"find_agent", find_level_agent, GD_INT, {{"name", GD_STRING}}},
    {"get_agents", get_agents, GD_ARRAY},
    {"add_agent", add_agent, GD_INT, {{"position", GD_VECTOR3}, {"settings", GD_DICTIONARY}}},
    {"remove_agent", remove_agent, GD_NIL, {{"agent", GD_INT}}},
    {"set_destination", set_destination, GD_NIL, {{"agent", GD_INT}, {"destination", GD_VECTOR3}}},
    {"steer", steer, GD_NIL, {{"agent", GD_INT}, {"direction", GD_VECTOR3}}},
    {"warp", warp, GD_NIL, {{"agent", GD_INT}, {"position", GD_VECTOR3}}},
    {"give_key", give_key, GD_BOOL, {{"agent", GD_INT}, {"key", GD_STRING}}},
    {"advance", advance, GD_BOOL, {{"seconds", GD_FLOAT}}},
    {"get_position", get_position, GD_VECTOR3, {{"agent", GD_INT}}},
    {"get_positions", get_positions, GD_POINTS},
    {"get_agent", get_agent, GD_DICTIONARY, {{"agent", GD_INT}}},
    {"get_door_openness", get_door_openness, GD_FLOAT, {{"name", GD_STRING}}},
    {"get_obstacle_position", get_obstacle_position, GD_VECTOR3, {{"name", GD_STRING}}},
    NS_WORLD_METHODS,
    {0},
};

const GdClass ns_crowd_class = {"NavsmithCrowd", sizeof(Crowd), clear, methods, NULL};
