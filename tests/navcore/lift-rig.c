#include "lift-rig.h"

Rig *rig_new(Scene *scene)
{
    Rig *rig = g_new0(Rig, 1);
    rig->scene = scene;
    rig->lift = nav_lift_defaults();
    rig->lift.id = LIFT_ID;
    rig->lift.stops = rig->stops;
    NavVec3 origin = scene_to_world(scene, xyz(0, 0, 0)), ahead = scene_to_world(scene, xyz(1, 0, 0));
    rig->lift.yaw = atan2(origin.z - ahead.z, ahead.x - origin.x) * 180 / G_PI;
    return rig;
}

void rig_free(Rig *rig)
{
    nav_sim_destroy(rig->sim);
    g_free(rig);
}

void rig_add_stop(Rig *rig, NavVec3 top)
{
    rig->stops[rig->lift.stop_count++] = scene_to_world(rig->scene, top);
}

void rig_add_storeys(Rig *rig, int count, unsigned eastern)
{
    for (int i = 0; i < count; i++) {
        double west = eastern >> i & 1 ? rig->lift.extent.x : -14;
        scene_add_box(rig->scene, xyz(west, 4 * i - 0.2, -7), xyz(west + 14, 4 * i, 7));
        rig_add_stop(rig, xyz(rig->lift.extent.x / 2, 4 * i, 0));
    }
}

void rig_bake(Rig *rig)
{
    Scene *scene = rig->scene;
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    if (rig->lift.stop_count > 0)
        g_assert_cmpint(nav_baker_set_lift(baker, &rig->lift, SHAFT_ID, NULL), ==, NAV_OK);
    nav_query_destroy(scene->query);
    nav_mesh_unref(scene->mesh);
    scene->mesh = bake_or_fail(baker, &scene->settings, NULL);
    g_assert_cmpint(nav_query_create(scene->mesh, NULL, &scene->query, NULL), ==, NAV_OK);
    if (rig->sim)
        g_assert_cmpint(nav_sim_set_mesh(rig->sim, 0, scene->mesh, NULL, NULL), ==, NAV_OK);
}

void rig_start(Rig *rig)
{
    if (!rig->scene->mesh)
        rig_bake(rig);
    nav_sim_destroy(rig->sim);
    rig->agents = 0;
    g_assert_cmpint(nav_sim_create(1, NULL, &rig->sim, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_mesh(rig->sim, 0, rig->scene->mesh, NULL, NULL), ==, NAV_OK);
}

NavAgent rig_walker(const Rig *rig, NavVec3 from, NavVec3 to)
{
    NavAgent agent = nav_agent_defaults();
    agent.position = scene_to_world(rig->scene, from);
    agent.destination = scene_to_world(rig->scene, to);
    agent.has_destination = 1;
    return agent;
}

uint64_t rig_add(Rig *rig, NavAgent agent)
{
    g_assert_cmpint(nav_sim_set_agent(rig->sim, ++rig->agents, &agent, NULL), ==, NAV_OK);
    return rig->agents;
}

NavVec3 rig_position(const Rig *rig, uint64_t id)
{
    return scene_to_local(rig->scene, nav_sim_find_agent(rig->sim, id)->position);
}

static void check_rider(const Rig *rig, const NavLiftState *lift, const NavAgentState *agent)
{
    NavVec3 at = scene_to_local(rig->scene, agent->position),
            middle = scene_to_local(rig->scene, lift->position);
    double room = agent->flags & NAV_AGENT_DEAD ? 0 : agent->radius - 1e-3;
    g_assert_cmpfloat(fabs(at.x - middle.x), <=, rig->lift.extent.x / 2 - room);
    g_assert_cmpfloat(fabs(at.z - middle.z), <=, rig->lift.extent.z / 2 - room);
    g_assert_cmpfloat_with_epsilon(at.y, middle.y, agent->flags & NAV_AGENT_DEAD ? 0.4 : 1e-6);
}

static void check_apart(const NavAgentState *one, const NavAgentState *other)
{
    gboolean is_one_riding =
        one->locomotion == NAV_LOCOMOTION_RIDE || other->locomotion == NAV_LOCOMOTION_RIDE;
    if (is_one_riding && !((one->flags | other->flags) & NAV_AGENT_DEAD) &&
        fabs(one->position.y - other->position.y) < 1)
        g_assert_cmpfloat(plan_distance(one->position, other->position), >,
                          0.97 * (one->radius + other->radius));
}

void rig_tick(Rig *rig)
{
    g_assert_cmpint(nav_sim_step(rig->sim, NULL), ==, NAV_OK);
    const NavLiftState *lift = nav_sim_lift(rig->sim, LIFT_ID);
    for (size_t i = 0; i < nav_sim_agent_count(rig->sim); i++) {
        const NavAgentState *agent = nav_sim_agent(rig->sim, i);
        if (agent->locomotion == NAV_LOCOMOTION_RIDE)
            check_rider(rig, lift, agent);
        for (size_t k = 0; k < i; k++)
            check_apart(agent, nav_sim_agent(rig->sim, k));
    }
    if (lift)
        rig->most_riders = MAX(rig->most_riders, lift->riders);
}

static double seconds_of(const Rig *rig)
{
    return (double)nav_sim_tick(rig->sim) / NAV_TICKS_PER_SECOND;
}

void rig_run_until_riding(Rig *rig, uint32_t riders)
{
    const NavLiftState *lift = nav_sim_lift(rig->sim, LIFT_ID);
    for (double end = seconds_of(rig) + 60; !lift->is_moving || lift->riders < riders; rig_tick(rig))
        g_assert_cmpfloat(seconds_of(rig), <, end);
    for (int i = 0; i < 20; i++)
        rig_tick(rig);
}

static const NavAgentState *find_latecomer(const Rig *rig)
{
    for (size_t i = 0; i < nav_sim_agent_count(rig->sim); i++) {
        const NavAgentState *agent = nav_sim_agent(rig->sim, i);
        if (!(agent->flags & (NAV_AGENT_ARRIVED | NAV_AGENT_DEAD | NAV_AGENT_UNREACHABLE)) ||
            (agent->flags & (NAV_AGENT_AT_LINK | NAV_AGENT_DEAD)) == NAV_AGENT_AT_LINK)
            return agent;
    }
    return NULL;
}

double rig_run_to_rest(Rig *rig, double most_seconds)
{
    rig_tick(rig);
    for (const NavAgentState *late; (late = find_latecomer(rig)); rig_tick(rig)) {
        NavVec3 at = scene_to_local(rig->scene, late->position);
        if (seconds_of(rig) > most_seconds)
            g_error("agent %d is still at %.2f %.2f %.2f", (int)late->id, at.x, at.y, at.z);
    }
    return seconds_of(rig);
}
