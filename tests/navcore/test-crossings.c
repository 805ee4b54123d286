/* Agents on ladders, jumps and other links. */
#include "play.h"

static void add_ladder(Scene *scene, double z)
{
    scene_add_link(scene, xyz(-0.8, 0, z), xyz(0.8, 3, z), 0)->motion = NAV_MOTION_CLIMB;
}

static bool is_climbing(const NavAgentState *state)
{
    return state->locomotion == NAV_LOCOMOTION_CLIMB_UP || state->locomotion == NAV_LOCOMOTION_CLIMB_DOWN;
}

static int count_crossers(const Play *play)
{
    int count = 0;
    for (uint64_t id = 1; id <= play->agents->len; id++)
        count += is_climbing(play_state(play, id)) || play_state(play, id)->locomotion == NAV_LOCOMOTION_JUMP;
    return count;
}

static void test_a_ladder(Scene *scene)
{
    scene_add_ledge(scene, 3);
    add_ladder(scene, 0);
    NavVec3 ends[] = {xyz(-4, 0, 3), xyz(4, 3, -3)};
    for (int down = 0; down < 2; down++) {
        g_autoptr(Play) play = play_new(scene);
        uint64_t id = play_add(play, play_walker(play, ends[down], ends[!down]));
        int ticks = 0;
        NavVec3 before = ends[down];
        while (play_goes_on(play, 9)) {
            const NavAgentState *state = play_state(play, id);
            NavVec3 at = play_position(play, id);
            g_assert_cmpfloat(plan_distance(at, before), <, 0.07);
            before = at;
            if (!is_climbing(state))
                continue;
            ticks++;
            g_assert_cmpuint(state->locomotion, ==,
                             down ? NAV_LOCOMOTION_CLIMB_DOWN : NAV_LOCOMOTION_CLIMB_UP);
            g_assert_cmpfloat(plan_distance(at, xyz(-0.8, 0, 0)), <, 0.01);
            g_assert_cmpfloat(play_facing_error(play, id, xyz(5, 0, 0)), <, 0.5);
            g_assert_cmpfloat_with_epsilon(state->link_to.y - state->link_from.y, down ? -3 : 3, 0.01);
        }
        g_assert_cmpint(ticks, ==, 120);
        play_assert_arrived(play, 0.002);
    }
}

static void test_a_drop_steps_off(Scene *scene)
{
    scene_add_ledge(scene, 5);
    scene->settings.drop_height = 6;
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, xyz(0.7, 5, -4), xyz(-6, 0, 4)));
    int ticks = 0;
    double highest = 0, distance = 0;
    while (play_goes_on(play, 8)) {
        const NavAgentState *state = play_state(play, id);
        if (state->locomotion != NAV_LOCOMOTION_JUMP)
            continue;
        NavVec3 from = state->link_from, to = state->link_to;
        double share = plan_distance(from, state->position) / plan_distance(from, to);
        g_assert_cmpfloat_with_epsilon(state->position.y, nav_link_point(&state->link, from, to, share).y,
                                       1e-4);
        if (ticks++ > 0 && share < 0.9)
            g_assert_cmpfloat(play_facing_error(play, id, scene_to_local(scene, to)), <, 0.5);
        highest = fmax(highest, play_position(play, id).y);
        distance = hypot(plan_distance(from, to), from.y - to.y);
    }
    g_assert_cmpfloat_with_epsilon(ticks / 60.0, distance / 10, 0.02);
    g_assert_cmpfloat_with_epsilon(highest, 5, 0.02);
    play_assert_arrived(play, 0.002);
}

static void test_crowds_queue_at_both_ends(Scene *scene)
{
    scene_add_ledge(scene, 3);
    add_ladder(scene, 0);
    g_autoptr(Play) play = play_new(scene);
    for (int i = 0; i < 12; i++) {
        double side = i % 2 ? 1 : -1, z = i - i % 2 - 5;
        play_add(play, play_walker(play, xyz(5 * side, i % 2 * 3, z), xyz(-8 * side, 3 - i % 2 * 3, z)));
    }
    int waits = 0;
    while (play_goes_on(play, 65)) {
        g_assert_cmpint(count_crossers(play), <=, 1);
        waits += play_state(play, 1)->locomotion == NAV_LOCOMOTION_WAIT;
    }
    g_test_message("queued for %.1f s", play->seconds);
    g_assert_cmpint(waits, >, 60);
    g_assert_cmpfloat(play->closest, >, 0.9);
    play_assert_arrived(play, 0.06);
}

static void test_a_queue_moves_up_through_a_doorway(Scene *scene)
{
    scene_add_box(scene, xyz(-20, -0.2, -9), xyz(12, 0, 9));
    scene_add_box(scene, xyz(0, 0, -9), xyz(12, 3, 9));
    scene_add_box(scene, xyz(-7.5, 0, -9), xyz(-7, 3, -0.75));
    scene_add_box(scene, xyz(-7.5, 0, 0.75), xyz(-7, 3, 9));
    add_ladder(scene, 0);
    g_autoptr(Play) play = play_new(scene);
    for (int row = 0; row < 5; row++)
        for (int z = -2; z <= 2; z++)
            play_add(play,
                     play_walker(play, xyz(-8.2 - 1.02 * row, 0, 1.02 * z), xyz(11 - 1.5 * row, 3, 2 * z)));
    /* The ladder is never idle for long: a climb and the walk up to it take 3.5 s. */
    play_to_rest(play, 25 * 3.5 + 12);
    g_test_message("climbed in %.0f s", play->seconds);
    play_assert_arrived(play, 0.11);
    g_assert_cmpfloat(play->closest, >, 0.97);
}

static void test_another_ladder_is_taken(Scene *scene)
{
    scene_add_ledge(scene, 3);
    add_ladder(scene, 0);
    add_ladder(scene, 4);
    for (uint32_t queues = 0; queues < 2; queues++) {
        g_autoptr(Play) play = play_new(scene);
        play_add(play, play_walker(play, xyz(-2, 0, 0), xyz(8, 3, -2)));
        NavAgent second = play_walker(play, xyz(-4, 0, 0), xyz(8, 3, 0));
        second.queues = queues;
        uint64_t id = play_add(play, second);
        double z = NAN;
        while (play_goes_on(play, 14))
            z = is_climbing(play_state(play, id)) ? play_position(play, id).z : z;
        g_assert_cmpfloat_with_epsilon(z, queues ? 0 : 4, 0.01);
    }
}

static void test_a_wide_link_takes_several(Scene *scene)
{
    scene_add_ledge(scene, 3);
    scene_add_link(scene, xyz(-0.8, 0, 0), xyz(0.8, 3, 0), 5)->motion = NAV_MOTION_CLIMB;
    g_autoptr(Play) play = play_new(scene);
    for (int i = 0; i < 3; i++)
        play_add(play, play_walker(play, xyz(-3 - 1.2 * i, 0, 0), xyz(8 - 2 * i, 3, 0)));
    int most = 0;
    while (play_goes_on(play, 12))
        most = MAX(most, count_crossers(play));
    g_assert_cmpint(most, ==, 3);
    play_assert_arrived(play, 0.06);
}

static void test_a_link_is_never_interrupted(Scene *scene)
{
    scene_add_ledge(scene, 3);
    add_ladder(scene, 0);
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, xyz(-2, 0, 0), xyz(5, 3, 0)));
    play_for(play, 1.5);
    g_assert_true(is_climbing(play_state(play, id)));
    nav_sim_set_destination(play->sim, id, scene_to_world(scene, xyz(-5, 0, 0)));
    double farthest = -1;
    while (play_goes_on(play, 12))
        farthest = fmax(farthest, play_position(play, id).x);
    g_assert_cmpfloat(farthest, >, 0.79);
    g_assert_cmpfloat(plan_distance(play_position(play, id), xyz(-5, 0, 0)), <, 0.002);
}

static void test_it_waits_to_be_told(Scene *scene)
{
    scene_add_ledge(scene, 3);
    add_ladder(scene, 0);
    g_autoptr(Play) play = play_new(scene);
    NavAgent agent = play_walker(play, xyz(5, 3, 2), xyz(-5, 0, 0));
    agent.auto_traverse = 0;
    uint64_t id = play_add(play, agent);
    play_for(play, 5);
    const NavAgentState *state = play_state(play, id);
    g_assert_cmpuint(state->locomotion, ==, NAV_LOCOMOTION_WAIT);
    g_assert_true(state->flags & NAV_AGENT_AT_LINK);
    g_assert_cmpfloat(plan_distance(state->position, state->link_from), <, 0.06);
    g_assert_cmpfloat(state->link_from.y, >, state->link_to.y);
    nav_sim_complete_link(play->sim, id);
    play_to_rest(play, 11);
    play_assert_arrived(play, 0.002);
}

static void test_a_link_is_switched_off_before_it(Scene *scene)
{
    scene_add_ledge(scene, 3);
    add_ladder(scene, 0);
    scene_add_link(scene, xyz(-8, 0, 5), xyz(9, 3, 5), 0)->motion = NAV_MOTION_TELEPORT;
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, xyz(-8, 0, -4), xyz(3, 3, -4)));
    play_for(play, 2);
    g_assert_cmpint(nav_sim_switch_link(play->sim, 0, false, NULL), ==, NAV_OK);
    while (play_goes_on(play, 12))
        g_assert_false(is_climbing(play_state(play, id)));
    play_assert_arrived(play, 0.002);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/crossings/a-ladder", test_a_ladder);
    add_placed_test("/crossings/a-drop-steps-off", test_a_drop_steps_off);
    add_placed_test("/crossings/crowds-queue-at-both-ends", test_crowds_queue_at_both_ends);
    add_placed_test("/crossings/a-queue-moves-up-through-a-doorway", test_a_queue_moves_up_through_a_doorway);
    add_placed_test("/crossings/another-ladder-is-taken", test_another_ladder_is_taken);
    add_placed_test("/crossings/a-wide-link-takes-several", test_a_wide_link_takes_several);
    add_placed_test("/crossings/a-link-is-never-interrupted", test_a_link_is_never_interrupted);
    add_placed_test("/crossings/it-waits-to-be-told", test_it_waits_to_be_told);
    add_placed_test("/crossings/a-link-is-switched-off-before-it", test_a_link_is_switched_off_before_it);
    return g_test_run();
}
