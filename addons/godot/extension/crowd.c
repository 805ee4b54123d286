/* NavsmithCrowd: agents that avoid one another, cross links, open doors and ride lifts. */
#include "instances.h"

typedef struct Crowd {
    GdInstance base;
    NavSim *sim; /* NULL until it has a mesh */
    uint64_t last_id;
} Crowd;

static bool has_mesh(Crowd *self)
{
    return self->sim || gd_check(self, ns_check_mesh(self, NULL));
}

static const NavAgentState *find_agent(Crowd *self, const GdValue *id)
{
    const NavAgentState *agent = self->sim ? nav_sim_find_agent(self->sim, (uint64_t)id->as.whole) : NULL;
    if (!agent)
        gd_check(self, gd_fail(&self->base.error, NAV_ERROR_INVALID, "there is no agent %lld",
                               (long long)id->as.whole));
    return agent;
}

static NavStatus add_obstacle(void *instance, uint64_t id, const NavObstacle *obstacle)
{
    Crowd *self = instance;
    return nav_sim_set_obstacle(self->sim, id, obstacle, 0, 0, &self->base.error);
}

static NavStatus lay_keys(Crowd *self, const NavAsset *asset)
{
    NavStatus status = NAV_OK;
    for (size_t i = 0; asset && i < nav_asset_item_count(asset) && status == NAV_OK; i++) {
        const NavItem *item = nav_asset_item(asset, i);
        if (item->kind == NAV_ITEM_KEY)
            status = nav_sim_set_key(self->sim, i + 1, item->reference, item->position, &self->base.error);
    }
    return status;
}

static GdValue set_mesh(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    const NsMesh *mesh = arguments[0].as.object;
    NavError *error = &self->base.error;
    if (!gd_check(self, ns_check_mesh(self, mesh)) ||
        (!self->sim && !gd_check(self, nav_sim_create(1, NULL, &self->sim, error))))
        return GD_NOTHING;
    if (!gd_check(self, nav_sim_set_mesh(self->sim, 0, mesh->mesh, NULL, error)))
        return GD_NOTHING;
    return gd_bool(gd_check(self, nav_sim_set_filter(self->sim, &mesh->filter, error)) &&
                   gd_check(self, ns_mesh_list_obstacles(mesh, add_obstacle, self)) &&
                   gd_check(self, lay_keys(self, mesh->asset)));
}

static GdValue add_agent(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    NavAgent agent = nav_agent_defaults();
    agent.position = gd_point(&arguments[0]);
    if (!has_mesh(self) ||
        !gd_check(self, gd_read_fields(&arguments[1], nav_agent_fields(), &agent, &self->base.error)) ||
        !gd_check(self, nav_sim_set_agent(self->sim, self->last_id + 1, &agent, &self->base.error)))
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
                                                            &self->base.error)));
}

static GdValue advance(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    return gd_bool(has_mesh(self) &&
                   gd_check(self, nav_sim_advance(self->sim, arguments[0].as.number, &self->base.error)));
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

static GdValue set_door_state(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    uint64_t id;
    const NavMesh *mesh = has_mesh(self) ? nav_sim_mesh(self->sim, 0) : NULL;
    if (!mesh || !gd_check(self, ns_find_door(self, mesh, arguments, &id)))
        return GD_NOTHING;
    nav_sim_switch_door(self->sim, id, gd_unsigned(&arguments[1]));
    return gd_bool(true);
}

static GdValue get_door_openness(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    const NavDoorStatus *door = has_mesh(self) ? nav_sim_door(self->sim, gd_name_id(&arguments[0])) : NULL;
    return gd_float(door ? door->openness : 0);
}

static GdValue set_link_enabled(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    return gd_bool(has_mesh(self) &&
                   gd_check(self, nav_sim_switch_link(self->sim, gd_name_id(&arguments[0]),
                                                      arguments[1].as.flag, &self->base.error)));
}

static GdValue set_obstacle(void *instance, const GdValue *arguments)
{
    NavObstacle obstacle = ns_read_obstacle(&arguments[1]);
    return gd_bool(has_mesh(instance) &&
                   gd_check(instance, add_obstacle(instance, gd_name_id(&arguments[0]), &obstacle)));
}

static GdValue remove_obstacle(void *instance, const GdValue *arguments)
{
    Crowd *self = instance;
    if (has_mesh(self))
        nav_sim_remove_obstacle(self->sim, gd_name_id(&arguments[0]));
    return GD_NOTHING;
}

static void clear(void *instance)
{
    nav_sim_destroy(((Crowd *)instance)->sim);
}

static const GdMethod methods[] = {
    {"set_mesh", set_mesh, GD_BOOL, {{"mesh", GD_OBJECT, &ns_mesh_class}}},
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
    {"set_door_state", set_door_state, GD_BOOL, {{"name", GD_STRING}, {"state", GD_INT}}},
    {"get_door_openness", get_door_openness, GD_FLOAT, {{"name", GD_STRING}}},
    {"set_link_enabled", set_link_enabled, GD_BOOL, {{"name", GD_STRING}, {"enabled", GD_BOOL}}},
    {"set_obstacle", set_obstacle, GD_BOOL, NS_OBSTACLE_ARGUMENTS},
    {"remove_obstacle", remove_obstacle, GD_NIL, {{"name", GD_STRING}}},
    {0},
};

const GdClass ns_crowd_class = {"NavsmithCrowd", sizeof(Crowd), clear, methods, NULL};
