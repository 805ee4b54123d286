/* Agents in the level file, the timeline, and playing a document. */
#include "document/edit/objects.h"
#include "document/samples.h"
#include "live/playback.h"
#include "model/kinds/route.h"
#include "model/kinds/spawn.h"
#include "nav/play/actors.h"
#include "support.h"

#define V ns_vec3
#define RUNNER "{'name': 'Runner', 'position': [-8, 0, 0], 'destination': [8, 0, 0]}"
#define WALL "{'name': 'Wall', 'shape': 'box', 'position': [40, 1, 0], 'size': [1, 2, 12]}"
#define YARD LEVEL("'objects': [" FLOOR "," WALL "], 'agents': [" RUNNER "]")
#define BUSY                                                                                                 \
    LEVEL(                                                                                                   \
        "'objects': [" FLOOR "], "                                                                           \
        "'routes': [{'name': 'Round', 'mode': 'random', 'points': [[-6, 0, -6], [6, 0, -6], [0, 0, 6]]}], "  \
        "'obstacles': [{'name': 'Cart', 'shape': 'box', 'position': [0, 0.5, 0], 'carve': true, "            \
        "'carve_only_stationary': false, 'route': 'Round'}], "                                               \
        "'agents': [{'name': 'Runner', 'position': [-8, 0, 0], 'route': 'Round', 'health': 900}], "          \
        "'spawns': [{'name': 'Gate', 'position': [8, 0, 8], 'behavior': 'chaser', 'target': 'Runner'}]")

typedef struct Player {
    NsDocument *document;
    NsLiveBake *bake;
    NsPlayback *playback;
} Player;

static void assert_no_failure(G_GNUC_UNUSED NsPlayback *playback, const char *message)
{
    g_assert_cmpstr(message, ==, NULL);
}

static Player start(NsDocument *document)
{
    Player player = {document, ns_live_bake_new(document, TRUE), ns_playback_new()};
    g_signal_connect(player.playback, "failed", G_CALLBACK(assert_no_failure), NULL);
    ns_playback_set_bake(player.playback, player.bake);
    ns_playback_play(player.playback);
    wait_until(ns_playback_get_sim(player.playback));
    return player;
}

static void clear_player(Player *player)
{
    g_object_unref(player->playback);
    g_object_unref(player->bake);
    g_object_unref(player->document);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Player, clear_player)

static NavSim *sim_of(const Player *player)
{
    return ns_playback_get_sim(player->playback);
}

static const NavAgentState *state_of(const Player *player, const char *name)
{
    return nav_sim_find_agent(sim_of(player), find_named(player->document, name)->id);
}

static void run_ticks(const Player *player, int count)
{
    for (int tick = 0; tick < count; tick++)
        ns_playback_step(player->playback);
}

static void send(const Player *player, const char *name, NavVec3 goal)
{
    ns_playback_order(player->playback,
                      (NsOrder){NS_ORDER_GO, find_named(player->document, name)->id, .vector = goal});
}

static void test_agents_survive_a_save(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL(
        "'areas': [{'name': 'Water'}], 'grid': {'node_size': 2, 'neighbours': 4, 'blocked': ['Water']}, "
        "'routes': [{'name': 'Round', 'points': [[0, 0, 0], [1, 0, 0]]}], "
        "'agents': [{'name': 'Guard', 'position': [1, 0, 2], 'yaw': 90, 'graph': 'grid', 'route': 'Round', "
        "'behavior': 'guard', "
        "'target': 'Runner', 'avoid': ['Water'], 'line_of_sight': true, 'limit_turning': true, 'hit_time': "
        "2}," RUNNER "], "
        "'spawns': [{'name': 'Gate', 'position': [0, 0, 0], 'interval': 3, 'max_alive': 7, 'graph': "
        "'lane'}]"));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    const NsObject *guard = find_named(reopened, "Guard");
    g_assert_cmpuint(ns_object_get_target(guard), ==, find_named(reopened, "Runner")->id);
    g_assert_cmpuint(ns_object_get_route(guard), ==, find_named(reopened, "Round")->id);
    g_assert_cmpuint(ns_as_agent(guard)->avoided, ==, 1U << NS_BUILT_IN_AREAS);
    g_assert_true(ns_as_agent(guard)->walks_forward);
    g_assert_cmpfloat(ns_as_agent(guard)->hit_time, ==, 2);
    g_assert_cmpuint(ns_as_spawn(find_named(reopened, "Gate"))->most_alive, ==, 7);
    g_assert_cmpuint(ns_level_get_grid(ns_document_get_level(reopened))->blocked, ==,
                     1U << NS_BUILT_IN_AREAS);
    g_autofree char *before = encode_level(document);
    g_autofree char *after = encode_level(reopened);
    g_assert_cmpstr(after, ==, before);
}

static void test_the_past_replays_exactly(void)
{
    g_auto(Player) player = start(open_text(BUSY));
    NavVec3 places[8];
    for (int i = 0; i < 8; i++) {
        places[i] = state_of(&player, "Runner")->position;
        run_ticks(&player, 40);
        if (i == 3)
            send(&player, "Runner", V(-9, 0, 9));
        run_ticks(&player, 57);
    }
    for (int i = 0; i < 8; i++) {
        ns_playback_seek(player.playback, 1 + (guint64)(i * 5 % 8) * 97);
        assert_near(state_of(&player, "Runner")->position, places[i * 5 % 8], 0);
    }
    send(&player, "Runner", V(0, 0, 0));
    g_assert_cmpuint(ns_run_get_last_tick(ns_playback_get_run(player.playback)), ==,
                     nav_sim_tick(sim_of(&player)));
}

static void test_the_frame_rate_changes_nothing(void)
{
    g_auto(Player) stepped = start(open_text(BUSY));
    g_auto(Player) timed = start(open_text(BUSY));
    g_object_set(timed.playback, "speed", 4.0, NULL);
    for (int frame = 0; nav_sim_tick(sim_of(&timed)) < 300; frame++)
        ns_playback_advance(timed.playback, 0.001 * (frame * 7 % 23));
    run_ticks(&stepped, (int)(nav_sim_tick(sim_of(&timed)) - nav_sim_tick(sim_of(&stepped))));
    assert_near(state_of(&timed, "Runner")->position, state_of(&stepped, "Runner")->position, 0);
    g_assert_cmpfloat(state_of(&timed, "Runner")->travelled, >, 5);
}

/* Each opening gives the items new ids, which must not choose their random routes. */
static void test_a_reopened_level_plays_alike(void)
{
    g_auto(Player) first = start(open_text(BUSY));
    run_ticks(&first, 1200);
    for (int i = 0; i < 4; i++) {
        g_auto(Player) again = start(open_text(BUSY));
        run_ticks(&again, 1200);
        assert_near(state_of(&again, "Runner")->position, state_of(&first, "Runner")->position, 0);
    }
}

static void test_the_past_keeps_to_its_budget(void)
{
    g_auto(Player) player = start(open_text(BUSY));
    gsize budget = 200000;
    g_autoptr(NsRun) run =
        ns_run_new((NsWorld *)ns_run_get_world(ns_playback_get_run(player.playback)), 0, budget, NULL);
    for (int tick = 0; tick < 3600; tick++) {
        g_assert_true(ns_run_step(run, NULL));
        g_assert_cmpuint(ns_run_get_bytes(run), <=, budget);
    }
    g_assert_true(ns_run_seek(run, ns_run_get_first_tick(run), NULL));
    g_assert_cmpuint(nav_sim_tick(ns_run_get_sim(run)), <, 3500);
}

static void test_edits_in_play_stay(void)
{
    g_auto(Player) player = start(open_text(YARD));
    run_ticks(&player, 30);
    move_object(player.document, "Wall", V(0, 1, 0));
    wait_until(ns_live_bake_get_current_mesh(player.bake));
    run_ticks(&player, 480);
    assert_near(state_of(&player, "Runner")->position, V(8, 0, 0), 0.01);
    g_assert_cmpfloat(state_of(&player, "Runner")->travelled, >, 20);
    g_assert_cmpuint(g_hash_table_size(ns_playback_get_traces(player.playback)->heat), >, 20);

    ns_playback_stop(player.playback);
    g_assert_null(sim_of(&player));
    assert_near(find_named(player.document, "Runner")->position, V(-8, 0, 0), 0);
    assert_near(find_named(player.document, "Wall")->position, V(0, 1, 0), 0);
    ns_document_undo(player.document);
    assert_near(find_named(player.document, "Wall")->position, V(40, 1, 0), 0);
}

/* Its mesh is there, so the start is on its worker when this returns. */
static Player start_again(const char *text)
{
    Player player = start(open_text(text));
    ns_playback_stop(player.playback);
    wait_until(!ns_live_bake_get_busy(player.bake));
    ns_playback_play(player.playback);
    g_assert_null(sim_of(&player));
    return player;
}

static void test_steps_wait_for_the_start(void)
{
    g_auto(Player) player = start_again(BUSY);
    run_ticks(&player, 3);
    wait_until(sim_of(&player));
    g_assert_cmpuint(nav_sim_tick(sim_of(&player)), ==, 3);
    g_assert_false(ns_playback_get_playing(player.playback));

    NavVec3 place = state_of(&player, "Runner")->position;
    ns_playback_seek(player.playback, 0);
    assert_near(state_of(&player, "Runner")->position, V(-8, 0, 0), 0.01);
    run_ticks(&player, 3);
    assert_near(state_of(&player, "Runner")->position, place, 0);
}

static void test_an_edit_during_the_start_is_played(void)
{
    g_auto(Player) player = start_again(YARD);
    move_object(player.document, "Wall", V(0, 1, 0));
    wait_until(sim_of(&player));
    g_assert_true(ns_run_get_world(ns_playback_get_run(player.playback))->level ==
                  ns_document_get_level(player.document));
    wait_until(ns_live_bake_get_current_mesh(player.bake));
    run_ticks(&player, 510);
    assert_near(state_of(&player, "Runner")->position, V(8, 0, 0), 0.01);
    g_assert_cmpfloat(state_of(&player, "Runner")->travelled, >, 20);
}

static void test_a_start_is_given_up(void)
{
    g_auto(Player) stopped = start_again(BUSY);
    run_ticks(&stopped, 5);
    ns_playback_stop(stopped.playback);
    Player closed = start_again(BUSY);
    clear_player(&closed);
    g_auto(Player) later = start(open_text(BUSY));
    g_assert_null(sim_of(&stopped));
    g_assert_false(ns_playback_get_active(stopped.playback));

    ns_playback_play(stopped.playback);
    wait_until(sim_of(&stopped));
    g_assert_cmpuint(nav_sim_tick(sim_of(&stopped)), ==, 1);
}

static NsDocument *open_sample(const char *file)
{
    for (guint i = 0; ns_sample_get(i); i++)
        if (g_str_equal(ns_sample_get(i)->file, file))
            return ns_sample_open(ns_sample_get(i), NULL);
    g_assert_not_reached();
}

static void test_the_fort_is_toured(void)
{
    g_auto(Player) player = start(open_sample("fort.navlevel"));
    const NavVec3 goals[] = {V(-10, 6.5, -10), V(5.5, 1, 1), V(-11.5, 3, 0), V(10, 0, 19)};
    guint32 gaits = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(goals); i++) {
        send(&player, "Player", goals[i]);
        for (int tick = 0; tick < 40 * 60 && !(state_of(&player, "Player")->flags & NAV_AGENT_ARRIVED);
             tick++) {
            run_ticks(&player, 1);
            gaits |= 1U << state_of(&player, "Player")->locomotion;
        }
        assert_near(state_of(&player, "Player")->position, goals[i], 0.05);
    }
    guint32 wanted =
        1U << NAV_LOCOMOTION_JUMP | 1U << NAV_LOCOMOTION_CLIMB_UP | 1U << NAV_LOCOMOTION_CLIMB_DOWN;
    g_assert_cmphex(gaits & wanted, ==, wanted);
}

static void test_the_other_samples_play(void)
{
    static const struct {
        const char *file;
        NavBehaviorState state;
    } samples[] = {{"chase.navlevel", NAV_STATE_ATTACK},
                   {"patrol.navlevel", NAV_STATE_PATROL},
                   {"villa.navlevel", NAV_STATE_PATROL},
                   {"arena.navlevel", NAV_STATE_NONE},
                   {"lane.navlevel", NAV_STATE_NONE}};
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_auto(Player) player = start(open_sample(samples[i].file));
        gboolean was_seen = FALSE;
        for (int tick = 0; tick < 30 * 60; tick++) {
            run_ticks(&player, 1);
            for (size_t k = 0; k < nav_sim_agent_count(sim_of(&player)); k++) {
                const NavAgentState *agent = nav_sim_agent(sim_of(&player), k);
                g_assert_cmphex(agent->flags & (NAV_AGENT_OFF_MESH | NAV_AGENT_UNREACHABLE), ==, 0);
                was_seen |= agent->state == samples[i].state && agent->travelled > 20;
            }
        }
        g_assert_true(was_seen);
    }
}

static void test_its_own_target_is_trouble(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL(
        "'agents': [{'name': 'Guard', 'position': [0, 0, 0], 'behavior': 'guard', 'target': 'Guard'}]"));
    g_assert_cmpstr(
        ns_item_describe_trouble(ns_document_get_level(document), find_named(document, "Guard"), NULL), ==,
        "It is its own target");
}

static void test_the_shown_type_is_in_play(void)
{
    g_auto(Player) player =
        start(open_text(LEVEL("'objects': [" FLOOR "], 'agent_types': [{'name': 'A'}, {'name': 'Twin'}],"
                              "'agents': [{'name': 'Player', 'position': [0, 0, 0]}]")));
    ns_live_bake_set_agent_type(player.bake, 1);
    wait_until(nav_sim_mesh(sim_of(&player), 1));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/play/agents-survive-a-save", test_agents_survive_a_save);
    g_test_add_func("/play/the-past-replays-exactly", test_the_past_replays_exactly);
    g_test_add_func("/play/a-reopened-level-plays-alike", test_a_reopened_level_plays_alike);
    g_test_add_func("/play/the-frame-rate-changes-nothing", test_the_frame_rate_changes_nothing);
    g_test_add_func("/play/the-past-keeps-to-its-budget", test_the_past_keeps_to_its_budget);
    g_test_add_func("/play/its-own-target", test_its_own_target_is_trouble);
    g_test_add_func("/play/edits-in-play-stay", test_edits_in_play_stay);
    g_test_add_func("/play/steps-wait-for-the-start", test_steps_wait_for_the_start);
    g_test_add_func("/play/an-edit-during-the-start-is-played", test_an_edit_during_the_start_is_played);
    g_test_add_func("/play/a-start-is-given-up", test_a_start_is_given_up);
    g_test_add_func("/play/the-fort-is-toured", test_the_fort_is_toured);
    g_test_add_func("/play/the-other-samples-play", test_the_other_samples_play);
    g_test_add_func("/play/the-shown-type-is-in-play", test_the_shown_type_is_in_play);
    return g_test_run();
}
