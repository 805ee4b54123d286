/* Doors and keys in the editor: the tools, names, prefabs, files, paths and play. */
#include "analysis/reach/fix.h"
#include "command.h"
#include "document/edit/arrange.h"
#include "document/edit/objects.h"
#include "document/edit/prefabs.h"
#include "file/asset-file.h"
#include "hand.h"
#include "nav/doors.h"
#include "nav/first-person.h"

#define V ns_vec3
#define BOX(x, z, width, depth)                                                                              \
    ", {'shape': 'box', 'position': [" #x ", 1.5, " #z "], 'size': [" #width ", 3, " #depth "]}"
/* Across the floor, with a gap 2 m wide in the middle. */
#define WALL(x) BOX(x, -5.5, 0.4, 9) BOX(x, 5.5, 0.4, 9)
#define DOOR(name, x, more)                                                                                  \
    "{'name': '" name "', 'position': [" #x ", 1.25, 0], 'size': [0.1, 2.5, 2]" more "}"
#define LOCKED(key) ", 'state': 'locked', 'key': '" key "'"
#define VAULT(more)                                                                                          \
    LEVEL("'objects': [" FLOOR WALL(0) "], 'doors': [" DOOR(                                                 \
        "Vault", 0, LOCKED("Gold")) "], "                                                                    \
                                    "'keys': [{'name': 'Gold', 'position': [-4, 0, 4]}]" more)
#define ACROSS " --from -8,0,0 --to 8,0,0"

static NavVec3 turn(NavVec3 point, double degrees)
{
    double c = cos(ns_radians(degrees)), s = sin(ns_radians(degrees));
    return V(c * point.x + s * point.z, point.y, c * point.z - s * point.x);
}

static gboolean joins(NavMesh *mesh, NavVec3 from, NavVec3 to)
{
    g_autoptr(NavQuery) query = ns_query_new(mesh, NULL);
    g_autoptr(NavPath) path = ns_path_new();
    nav_query_path(query, from, to, NS_SNAP_DISTANCE, path, NULL);
    return nav_path_status(path) == NAV_PATH_COMPLETE;
}

static const char *key_of(NsDocument *document, const char *door)
{
    return ns_door_get_key(find_named(document, door));
}

static void select_all(NsDocument *document)
{
    GArray *ids = ns_id_array_new();
    ns_foreach_object (object, ns_document_get_level(document))
        g_array_append_val(ids, object->id);
    ns_document_select(document, ns_selection_new_take(ids));
}

static void append_box(GString *text, NavVec3 centre, NavVec3 size, double degrees, const char *more)
{
    centre = turn(centre, degrees);
    g_string_append_printf(text,
                           ", {%s, 'position': [%f, %f, %f], 'size': [%g, %g, %g], 'rotation': [0, %g, 0]}",
                           more, centre.x, centre.y, centre.z, size.x, size.y, size.z, degrees);
}

/* A wall along X through the origin, with a doorway 1.5 m wide there, made in each of four ways. */
static char *make_doorway(int way, double degrees)
{
    g_autoptr(GString) objects = g_string_new(FLOOR);
    NavVec3 centre = V(0, 1.5, 0);
    if (way == 0) {
        append_box(objects, centre, V(30, 3, 1), degrees, "'name': 'Wall', 'shape': 'wall'");
        append_box(objects, V(0, 1.125, 0), V(1.5, 2.25, 0.2), degrees,
                   "'shape': 'opening', 'parent': 'Wall'");
    } else if (way == 1) {
        append_box(objects, centre, V(30, 3, 0.5), degrees, "'shape': 'doorway'");
    } else if (way == 2) {
        append_box(objects, V(-8.25, 1.5, 0), V(15, 3, 0.4), degrees, "'shape': 'box'");
        append_box(objects, V(8.25, 1.5, 0), V(15, 3, 0.4), degrees, "'shape': 'box'");
    } else {
        /* Bare faces, with no thickness. */
        g_autofree char *path = g_strdup(write_file(
            "wall.obj", "v -15 0 0\nv -0.75 0 0\nv -0.75 3 0\nv -15 3 0\nv 15 0 0\nv 0.75 0 0\nv 0.75 3 0\n"
                        "v 15 3 0\nv -0.75 2.25 0\nv 0.75 2.25 0\nf 1 2 3 4\nf 6 5 8 7\nf 9 10 7 3\n"));
        g_string_append_printf(objects, ", {'shape': 'mesh', 'file': '%s', 'rotation': [0, %g, 0]}", path,
                               degrees);
    }
    return g_strdup_printf(LEVEL("'objects': [%s]"), objects->str);
}

static void test_fitting(gconstpointer way)
{
    static const double angles[] = {0, 17, 45, 90, 251};
    for (guint i = 0; i < G_N_ELEMENTS(angles); i++) {
        g_autofree char *text = make_doorway(GPOINTER_TO_INT(way), angles[i]);
        g_autoptr(Hand) hand = hand_new(text);
        NavVec3 near = turn(V(0, 0, 4), angles[i]), far = turn(V(0, 0, -4), angles[i]);
        hand_use(hand, "door");
        hand_point(hand, turn(V(0.2, 0, 0.1), angles[i]));
        g_autofree char *labels = hand_read_labels(hand);
        assert_contains(labels, "1.5 × ");
        hand_click(hand, turn(V(0.2, 0, 0.1), angles[i]));
        const NsObject *door = find_named(hand->document, "Door");
        g_assert_cmpfloat(ns_plan_distance(door->position, V(0, 0, 0)), <, 0.02);
        g_assert_cmpfloat_with_epsilon(remainder(door->rotation.y - angles[i], 180), 0, 0.5);
        g_assert_cmpfloat_with_epsilon(door->size.x, 1.5, 0.02);
        g_assert_true(joins(hand_bake(hand), near, far));

        hand_use(hand, "key");
        hand_click(hand, V(9, 0, 9));
        g_assert_cmpstr(key_of(hand->document, "Door"), ==, "Key");
        g_assert_false(joins(hand_bake(hand), near, far));
        ns_document_undo(hand->document);
        g_assert_true(joins(hand_bake(hand), near, far));
    }
}

static void test_a_doorway_takes_one_door(void)
{
    g_autofree char *text = make_doorway(0, 0);
    g_autoptr(Hand) hand = hand_new(text);
    hand_use(hand, "door");
    hand_click(hand, V(0, 0, 0.1));
    hand_click(hand, V(0.3, 0, 0.2));
    hand_click(hand, V(0, 0, 7));
    g_autoptr(GArray) doors = ns_level_list_doors(ns_document_get_level(hand->document));
    g_assert_cmpuint(doors->len, ==, 1);
    hand_use(hand, "select");
    ns_document_select(hand->document, NULL);
    hand_click(hand, V(0, 1, 0));
    g_assert_nonnull(ns_as_door(ns_edit_get_single(hand->document)));
    select_named(hand->document, "Wall");
    ns_edit_duplicate(hand->document, V(0, 0, 5));
    assert_near(find_named(hand->document, "Door 2")->position, V(0, 1.125, 5), 0.01);
}

static void test_a_deep_gateway(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL("'objects': [" FLOOR BOX(0, -6.5, 2.5, 7) BOX(0, 6.5, 2.5, 7) "]"));
    hand_use(hand, "door");
    hand_click(hand, V(0.7, 0, -1));
    assert_near(find_named(hand->document, "Door")->position, V(0, 1.5, 0), 0.02);
}

static void test_names(void)
{
    g_autoptr(NsDocument) document =
        open_text(VAULT(", 'agents': [{'name': 'Ann', 'keys': ['Iron', 'Gold']}]"));
    g_assert_true(ns_edit_rename(document, find_named(document, "Gold")->id, "Brass", NULL));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmpstr(key_of(reopened, "Vault"), ==, "Brass");
    g_auto(GStrv) keys = ns_object_list_keys(find_named(reopened, "Ann"));
    g_assert_cmpstrv(keys, ((const char *[]){"Iron", "Brass", NULL}));
    ns_document_undo(document);
    g_assert_cmpstr(key_of(document, "Vault"), ==, "Gold");

    /* A door that is copied with its key needs the copy of that, and else the same one. */
    select_named(document, "Vault");
    ns_edit_duplicate(document, V(1, 0, 0));
    g_assert_cmpstr(key_of(document, "Vault 2"), ==, "Gold");
    select_all(document);
    ns_edit_duplicate(document, V(0, 5, 0));
    g_assert_cmpstr(key_of(document, "Vault 3"), ==, "Gold 2");
    g_assert_cmpstr(key_of(document, "Vault"), ==, "Gold");
}

static void test_prefabs(void)
{
    write_file("cell.navlevel", LEVEL("'doors': [" DOOR("Own", 0, LOCKED("Key")) ", " DOOR(
                                    "Shared", 2, LOCKED("Master")) "], "
                                                                   "'keys': [{'name': 'Key'}]"));
    g_autofree char *text = g_strdup_printf(
        LEVEL("'objects': [{'name': 'A', 'shape': 'prefab', 'file': '%s'}, "
              "{'name': 'B', 'shape': 'prefab', 'file': '%s', 'position': [9, 0, 0], 'scale': [-1, 1, 1]}], "
              "'agents': [{'name': 'Ann', 'keys': ['B/Key']}]"),
        test_path("cell.navlevel"), test_path("cell.navlevel"));
    g_autoptr(NsDocument) document = open_text(text);
    g_assert_cmpstr(key_of(document, "A/Own"), ==, "A/Key");
    g_assert_cmpstr(key_of(document, "B/Own"), ==, "B/Key");
    g_assert_cmpstr(key_of(document, "B/Shared"), ==, "Master");

    g_assert_true(ns_edit_rename(document, find_named(document, "B")->id, "C", NULL));
    g_assert_cmpstr(key_of(document, "C/Own"), ==, "C/Key");
    g_assert_true(ns_keyring_has(ns_object_get_keyring(find_named(document, "Ann")), "C/Key"));
    g_autofree char *saved = encode_level(document);
    g_assert_null(strstr(saved, "overrides"));

    select_named(document, "C");
    g_assert_true(ns_edit_unpack(document, NULL));
    g_autoptr(GArray) doors = ns_level_list_doors(ns_document_get_level(document));
    g_assert_cmpuint(doors->len, ==, 4);
    for (guint i = 0; i < doors->len; i++) {
        const NsObject *door = g_array_index(doors, NsLevelDoor, i).object;
        const NsObject *key = ns_level_find_key(ns_document_get_level(document), ns_door_get_key(door));
        g_assert_true(key ? ns_plan_distance(key->position, door->position) < 0.01
                          : g_str_equal(ns_door_get_key(door), "Master"));
    }
}

static void test_making_a_prefab(void)
{
    g_autoptr(NsDocument) document = open_text(VAULT(""));
    select_all(document);
    g_autoptr(GError) error = NULL;
    ns_edit_make_prefab(document, test_path("made.navlevel"), &error);
    g_assert_no_error(error);
    g_autoptr(GArray) doors = ns_level_list_doors(ns_document_get_level(document));
    g_assert_nonnull(ns_level_find_key(ns_document_get_level(document),
                                       ns_door_get_key(g_array_index(doors, NsLevelDoor, 0).object)));
}

/* The keys of doors, lifts, vaults, sight and teams, none at its default. */
static void test_saving_keeps_every_key(void)
{
    g_autofree char *text = g_strdelimit(
        g_strdup(
            LEVEL("'agent_types': [{'name': 'Thief', 'vault_height': 1.1, 'vault_depth': 0.5, "
                  "'crouch_height': 1.2, 'crouch_speed': 2}], "
                  "'doors': [{'name': 'Gate', 'state': 'locked', 'key': 'Gold', 'open_time': 2, 'motion': "
                  "'slide', 'reversed': true}], "
                  "'keys': [{'name': 'Gold', 'position': [1, 2, 3]}], 'objectives': [{'name': 'Flag', "
                  "'position': [3, 2, 1]}], "
                  "'lifts': [{'name': 'Hoist', 'points': [[0, 4, 0], [5, 4, 0]], 'speed': 3, 'wait': 0, "
                  "'area': 'Climb', 'active': false}], "
                  "'links': [{'name': 'Rope', 'start': [0, 0, 0], 'end': [4, 0, 0], 'motion': 'vault', "
                  "'duration': 2.5}], "
                  "'obstacles': [{'name': 'Crate', 'shape': 'box', 'active': false}], "
                  "'routes': [{'name': 'Round', 'points': [[0, 0, 0], [4, 0, 0]], 'facings': [0, null]}], "
                  "'agents': [{'name': 'Ann', 'keys': ['Gold', 'Iron'], 'team': 'Red', 'view_angle': 90}], "
                  "'spawns': [{'name': 'Camp', 'keys': ['Iron'], 'team': 'Blue', 'view_angle': 0}], "
                  "'checks': [{'name': 'Quick', 'from': [0, 0, 0], 'to': [4, 0, 0], 'max_seconds': 0}, "
                  "{'name': 'Cover', 'from': [0, 0, 0], 'to': [4, 0, 0], 'expect': 'hidden'}]")),
        "'", '"');
    g_autoptr(NsDocument) document = open_text(text);
    g_autofree char *encoded = encode_level(document);
    g_autoptr(json_t) given = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    g_autoptr(json_t) saved = json_loads(encoded, JSON_DECODE_INT_AS_REAL, NULL);
    const char *section;
    json_t *items;
    json_object_foreach(given, section, items)
    {
        for (size_t i = 0; i < json_array_size(items); i++) {
            json_t *item = json_array_get(json_object_get(saved, section), i);
            g_autoptr(json_t) merged = json_copy(item);
            json_object_update(merged, json_array_get(items, i));
            if (!json_equal(merged, item))
                g_error("\"%s\" was not kept in %s", section, encoded);
        }
    }
}

static void test_commands(void)
{
    write_file("a.navlevel",
               VAULT(", 'agents': [{'name': 'Ann', 'position': [-8, 0, 0], 'keys': ['Gold']}], 'grid': {}"));
    g_free(run_command("bake a.navlevel -o a.navmesh", 0));
    check_command("path a.navlevel" ACROSS " --key Iron", 1, "partial");
    check_command("path a.navlevel" ACROSS " --key Iron --key Gold", 0, "through Vault");
    check_command("info a.navmesh", 0, "doors (1)\n  Vault: id");
    check_command("info a.navmesh", 0, "state \"locked\", open_time 1, key \"Gold\"");
    check_command("path a.navmesh" ACROSS, 1, "partial");
    check_command("path a.navmesh" ACROSS " --key Gold", 0, "through Vault");
    check_command("path a.navmesh" ACROSS " --graph grid", 1, "partial");
    check_command("path a.navmesh" ACROSS " --graph grid --key Gold", 0, "complete");
    check_command("path a.navlevel" ACROSS " --explain", 1,
                  "The door “Vault” is locked and needs “Gold”\nfix: Carry the key “Gold”");
    check_command("path a.navlevel" ACROSS " --explain", 1, "fix: Unlock the door “Vault”");
    check_command("path a.navlevel" ACROSS " --explain --json", 1, "\"closed\"");

    g_autoptr(NsLevel) loaded = ns_asset_load_as_level(test_path("a.navmesh"), NULL);
    g_autoptr(GArray) doors = ns_level_list_doors(loaded);
    g_assert_cmpstr(ns_door_get_key(g_array_index(doors, NsLevelDoor, 0).object), ==, "Gold");
    g_assert_nonnull(ns_level_find_key(loaded, "Gold"));

    g_free(run_command("bake a.navlevel -o a.json", 0));
    g_free(run_command("bake a.navlevel -o a.glb", 0));
    g_free(run_command("bake a.navlevel -o a.svg", 0));
    static const char *const exports[] = {"a.json", "a.svg"};
    for (guint i = 0; i < G_N_ELEMENTS(exports); i++) {
        g_autofree char *text = read_file(test_path(exports[i]));
        assert_contains(text, "Vault");
        assert_contains(text, "Gold");
    }

    write_file("b.navlevel", LEVEL("'doors': [" DOOR("A", 0, ", 'state': 'ajar'") "]"));
    check_command("bake b.navlevel", 2, "state");
    write_file("b.navlevel", LEVEL("'doors': [" DOOR("A", 0, ", 'open_time': -1") "]"));
    check_command("bake b.navlevel", 2, "open_time");
    write_file("b.navlevel", LEVEL("'agents': [{'keys': [7]}]"));
    check_command("bake b.navlevel", 2, "keys");
}

static void test_fixes_open_every_lock(void)
{
    write_file("a.navlevel",
               LEVEL("'objects': [" FLOOR WALL(-4) WALL(0)
                         WALL(4) "], 'doors': [" DOOR("A", -4, LOCKED("Gold")) ", " DOOR(
                             "B", 0, ", 'state': 'locked'") ", " DOOR("C", 4, LOCKED("Gold")) "]"));
    check_command("path a.navlevel" ACROSS " --explain", 1,
                  "first of 3 locked doors\nfix: Carry the key “Gold” + Unlock the door “B” (");
    check_command("path a.navlevel" ACROSS " --explain --key Gold", 1, "“B” is locked and has no key\n");
    write_file("a.navlevel", LEVEL("'objects': [" FLOOR WALL(0)
                                       BOX(7, 0, 6, 20) "], 'doors': [" DOOR("A", 0, LOCKED("Gold")) "]"));
    check_command("path a.navlevel --from -8,0,0 --to 8,3,0 --explain", 1,
                  "fix: Carry the key “Gold” + Add a link");
}

static void walk(NsFirstPerson *person, const NsLevel *level, NavVec3 goal)
{
    for (int i = 0; i < 200; i++) {
        NavVec3 way = ns_vec3_with_axis(ns_vec3_sub(goal, ns_first_person_get_feet(person)), 1, 0);
        ns_first_person_advance(person, ns_vec3_scale(way, 2), 0.02);
        ns_first_person_pick_up(person, level);
    }
}

static void test_on_foot(void)
{
    g_autoptr(Hand) hand = hand_new(VAULT(", 'links': [{'start': [-0.8, 0, 0], 'end': [2, 0, 0]}]"));
    const NsLevel *level = ns_document_get_level(hand->document);
    g_autoptr(NsFirstPerson) person = ns_first_person_new(hand_bake(hand), V(-4, 0, 0));
    walk(person, level, V(4, 0, 0));
    g_assert_cmpfloat(ns_first_person_get_feet(person).x, <, -0.5);
    g_assert_false(ns_first_person_take_link(person, V(1, 0, 0)));
    walk(person, level, V(-4, 0, 3.2));
    walk(person, level, V(-2, 0, 0));
    walk(person, level, V(4, 0, 0));
    assert_near(ns_first_person_get_feet(person), V(4, 0, 0), 0.1);
}

static void test_a_route_picks_up_keys(void)
{
    g_autoptr(Hand) hand =
        hand_new(VAULT(", 'routes': [{'name': 'Round', 'points': [[-8, 0, 0], [-4, 0, 4], [8, 0, 0]]}]"));
    NsId route = find_named(hand->document, "Round")->id;
    hand_bake(hand);
    g_assert_null(ns_markup_preview_get_walk(hand->preview, route)->first_broken);
    move_object(hand->document, "Gold", V(-4, 0, -8));
    hand_bake(hand);
    g_assert_nonnull(ns_markup_preview_get_walk(hand->preview, route)->first_broken);
}

static double play_on(NsPlayback *playback, NsId agent)
{
    for (int i = 0; i < 400; i++)
        ns_playback_step(playback);
    return nav_sim_find_agent(ns_playback_get_sim(playback), agent)->position.x;
}

static void test_switching_in_play(void)
{
    g_autoptr(Hand) hand =
        hand_new(VAULT(", 'agents': [{'name': 'Ann', 'position': [-5, 0, 0], 'destination': [5, 0, 0]}]"));
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(hand->document, TRUE);
    g_autoptr(NsPlayback) playback = ns_playback_new();
    NsId ann = find_named(hand->document, "Ann")->id;
    ns_playback_set_bake(playback, bake);
    ns_toolbox_set_playback(hand->toolbox, playback);
    ns_playback_play(playback);
    wait_until(ns_playback_get_sim(playback));
    g_assert_cmpfloat(play_on(playback, ann), <, 0);
    hand_use(hand, "direct");
    hand_click(hand, V(0.05, 2.2, 0));
    g_assert_cmpuint(nav_sim_door(ns_playback_get_sim(playback), nav_name_id("Vault"))->state, ==,
                     NAV_DOOR_OPEN);
    g_assert_cmpfloat(play_on(playback, ann), >, 4.5);
}

static void test_between_two_rooms(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL(
        "'objects': [{'shape': 'room', 'position': [-1.75, 1.3, 2], 'size': [14.5, 3, 8], 'thickness': 0.3},"
        "{'name': 'Cell', 'shape': 'room', 'position': [-6, 1.3, 8.5], 'size': [6, 3, 5]},"
        "{'name': 'Gap', 'parent': 'Cell', 'shape': 'opening', 'position': [-6, 1.125, 6.1], 'size': [1.5, "
        "2.25, 0.2]}]"));
    g_object_set(hand->toolbox, "height-cut", TRUE, NULL);
    hand->pointer.camera.pitch = 90;
    hand->pointer.camera.orthographic = TRUE;
    hand_use(hand, "door");
    hand_click(hand, V(-6, 0, 5.9));
    g_assert_cmpuint(find_named(hand->document, "Door")->parent, ==, find_named(hand->document, "Gap")->id);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    static const char *const ways[] = {"/doors/fitting/opening", "/doors/fitting/doorway",
                                       "/doors/fitting/boxes", "/doors/fitting/mesh"};
    for (guint i = 0; i < G_N_ELEMENTS(ways); i++)
        g_test_add_data_func(ways[i], GUINT_TO_POINTER(i), test_fitting);
    g_test_add_func("/doors/a-doorway-takes-one-door", test_a_doorway_takes_one_door);
    g_test_add_func("/doors/a-deep-gateway", test_a_deep_gateway);
    g_test_add_func("/doors/names", test_names);
    g_test_add_func("/doors/prefabs", test_prefabs);
    g_test_add_func("/doors/making-a-prefab", test_making_a_prefab);
    g_test_add_func("/doors/saving-keeps-every-key", test_saving_keeps_every_key);
    g_test_add_func("/doors/commands", test_commands);
    g_test_add_func("/doors/fixes-open-every-lock", test_fixes_open_every_lock);
    g_test_add_func("/doors/on-foot", test_on_foot);
    g_test_add_func("/doors/a-route-picks-up-keys", test_a_route_picks_up_keys);
    g_test_add_func("/doors/switching-in-play", test_switching_in_play);
    g_test_add_func("/doors/between-two-rooms", test_between_two_rooms);
    return g_test_run();
}
