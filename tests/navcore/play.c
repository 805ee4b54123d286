#include "play.h"

Play *play_new(Scene *scene)
{
    Play *play = g_new0(Play, 1);
    scene_bake(scene);
    *play =
        (Play){.scene = scene, .agents = g_array_new(FALSE, FALSE, sizeof(NavAgent)), .closest = INFINITY};
    g_assert_cmpint(nav_sim_create(1, NULL, &play->sim, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_mesh(play->sim, 0, scene->mesh, NULL, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_create(scene->mesh, NULL, &play->query, NULL), ==, NAV_OK);
    for (guint id = 1; id <= scene->doors->len; id++)
        g_assert_cmpint(nav_query_switch_door(play->query, id, NAV_DOOR_OPEN, NULL), ==, NAV_OK);
    return play;
}

void play_free(Play *play)
{
    nav_sim_destroy(play->sim);
    nav_query_destroy(play->query);
    g_array_unref(play->agents);
    g_free(play);
}

NavAgent play_stander(const Play *play, NavVec3 at)
{
    NavAgent agent = nav_agent_defaults();
    agent.position = scene_to_world(play->scene, at);
    return agent;
}

NavAgent play_walker(const Play *play, NavVec3 from, NavVec3 to)
{
    NavAgent agent = play_stander(play, from);
    agent.destination = scene_to_world(play->scene, to);
    agent.has_destination = 1;
    return agent;
}

uint64_t play_add(Play *play, NavAgent agent)
{
    g_array_append_val(play->agents, agent);
    g_assert_cmpint(nav_sim_set_agent(play->sim, play->agents->len, &agent, NULL), ==, NAV_OK);
    return play->agents->len;
}

void play_set_route(Play *play, uint64_t id, NavRouteMode mode, const NavVec3 *points, const double *waits,
                    size_t count)
{
    g_autofree NavVec3 *placed = g_new(NavVec3, count);
    for (size_t i = 0; i < count; i++)
        placed[i] = scene_to_world(play->scene, points[i]);
    NavRoute route = {sizeof route, placed, waits, count, mode, NULL};
    g_assert_cmpint(nav_sim_set_route(play->sim, id, &route, NULL), ==, NAV_OK);
}

NavObstacle play_box(const Play *play, NavVec3 low, NavVec3 high)
{
    NavObstacle box = nav_obstacle_defaults();
    scene_place_box(play->scene, low, high, box.transform);
    return box;
}

const NavAgentState *play_state(const Play *play, uint64_t id)
{
    const NavAgentState *state = nav_sim_find_agent(play->sim, id);
    g_assert_nonnull(state);
    return state;
}

NavVec3 play_position(const Play *play, uint64_t id)
{
    return scene_to_local(play->scene, play_state(play, id)->position);
}

double play_speed(const Play *play, uint64_t id)
{
    return hypot(play_state(play, id)->velocity.x, play_state(play, id)->velocity.z);
}

double play_travelled(const Play *play)
{
    double sum = 0;
    for (size_t i = 0; i < nav_sim_agent_count(play->sim); i++)
        sum += nav_sim_agent(play->sim, i)->travelled;
    return sum;
}

double play_facing_error(const Play *play, uint64_t id, NavVec3 point)
{
    const NavAgentState *state = play_state(play, id);
    NavVec3 to = scene_to_world(play->scene, point);
    return fabs(
        remainder(atan2(to.x - state->position.x, to.z - state->position.z) * 180 / G_PI - state->yaw, 360));
}

static bool is_on_ground(const Play *play, const NavAgentState *state)
{
    bool is_listed = state->id <= play->agents->len;
    return !(state->flags & (NAV_AGENT_AT_LINK | NAV_AGENT_OFF_MESH)) && is_listed &&
           g_array_index(play->agents, NavAgent, state->id - 1).graph != NAV_GRAPH_LANE;
}

static void check_agent(Play *play, size_t index)
{
    const NavAgentState *state = nav_sim_agent(play->sim, index);
    g_assert_true(
        isfinite(state->position.x + state->position.y + state->position.z + state->yaw + state->stride));
    if (!is_on_ground(play, state))
        return;
    NavPoint ground;
    if (nav_sim_tick(play->sim) % 4 == index % 4 &&
        !nav_query_nearest(play->query, state->position, 0.002, &ground))
        g_error("agent %zu is off the mesh after %.2f s", index + 1, play->seconds);
    for (size_t i = 0; i < index; i++) {
        const NavAgentState *other = nav_sim_agent(play->sim, i);
        if (fabs(other->position.y - state->position.y) < 1 && is_on_ground(play, other))
            play->closest = fmin(play->closest, plan_distance(other->position, state->position) /
                                                    (state->radius + other->radius));
    }
}

void play_tick(Play *play)
{
    g_assert_cmpint(nav_sim_step(play->sim, NULL), ==, NAV_OK);
    play->seconds = (double)nav_sim_tick(play->sim) / NAV_TICKS_PER_SECOND;
    if (nav_sim_mesh(play->sim, 0))
        nav_query_set_mesh(play->query, nav_sim_mesh(play->sim, 0));
    for (size_t i = 0; i < nav_sim_agent_count(play->sim); i++)
        check_agent(play, i);
}

void play_for(Play *play, double seconds)
{
    for (long tick = 0; tick < lround(seconds * NAV_TICKS_PER_SECOND); tick++)
        play_tick(play);
}

static bool is_busy(const NavAgentState *state)
{
    bool is_at_end = state->flags & (NAV_AGENT_ARRIVED | NAV_AGENT_OFF_MESH | NAV_AGENT_UNREACHABLE);
    return state->locomotion != NAV_LOCOMOTION_IDLE || hypot(state->velocity.x, state->velocity.z) > 0 ||
           ((state->flags & NAV_AGENT_HAS_GOAL) && !is_at_end);
}

bool play_goes_on(Play *play, double most_seconds)
{
    play_tick(play);
    for (size_t i = 0; i < nav_sim_agent_count(play->sim); i++) {
        const NavAgentState *state = nav_sim_agent(play->sim, i);
        if (!is_busy(state))
            continue;
        NavVec3 at = scene_to_local(play->scene, state->position);
        if (play->seconds > most_seconds)
            g_error("agent %zu is still busy after %.0f s, at %.3f, %.3f, %.3f with %.2f m to go", i + 1,
                    most_seconds, at.x, at.y, at.z, state->remaining_distance);
        play->rested_ticks = 0;
        return true;
    }
    /* One that has made way goes back within this time. */
    return ++play->rested_ticks < NAV_TICKS_PER_SECOND;
}

void play_to_rest(Play *play, double most_seconds)
{
    while (play_goes_on(play, most_seconds))
        continue;
    play->rested_ticks = 0;
}

void play_assert_arrived(const Play *play, double within)
{
    for (guint i = 0; i < play->agents->len; i++) {
        const NavAgent *agent = &g_array_index(play->agents, NavAgent, i);
        NavVec3 at = play_state(play, i + 1)->position;
        if (agent->has_destination)
            g_assert_cmpfloat(hypot(plan_distance(at, agent->destination), at.y - agent->destination.y), <=,
                              within);
    }
}

void scene_add_ledge(Scene *scene, double height)
{
    scene_add_box(scene, xyz(-10, -0.2, -6), xyz(10, 0, 6));
    scene_add_box(scene, xyz(0, 0, -6), xyz(10, height, 6));
}

void scene_add_rooms(Scene *scene, double door)
{
    scene_add_box(scene, xyz(-10, -0.2, -5), xyz(10, 0, 5));
    scene_add_box(scene, xyz(-0.1, 0, -5), xyz(0.1, 3, -door / 2));
    scene_add_box(scene, xyz(-0.1, 0, door / 2), xyz(0.1, 3, 5));
}

void scene_add_yard(Scene *scene, double half)
{
    scene_add_box(scene, xyz(-half, -0.2, -half), xyz(half, 0, half));
}
