/* Brush maps: their formats, what their entities become, and how that follows the file. */
#include "command.h"
#include "document/edit/catalog.h"
#include "document/edit/copies.h"
#include "document/edit/objects.h"
#include "document/edit/prefabs.h"
#include "live/file-watch.h"
#include "model/kinds/agent.h"
#include "model/kinds/door.h"
#include "model/kinds/lift.h"
#include "model/kinds/route.h"
#include "model/node-rules.h"

#define V ns_vec3
#define KEEP_WITH(rest) LEVEL("'objects': [{'name': 'K', 'shape': 'mesh', 'file': 'keep.map'" rest "}]")
#define FUZZ_SEED(name) NS_SAMPLES_DIR "/../../tests/fuzz/inputs/brushes/seed-" name

/* A sealed hall along X: a pool, a locked gate, and a lift up to a gallery with the exit and a teleporter. */
static void write_keep(const char *from, const char *to)
{
    g_autofree char *whole = read_file(NS_SAMPLES_DIR "/../../tests/maps/keep.map");
    g_autoptr(GString) text = g_string_new(whole);
    if (from)
        g_assert_cmpuint(g_string_replace(text, from, to, 0), >, 0);
    write_file("keep.map", text->str);
}

static NsDocument *open_keep(const char *level)
{
    write_keep(NULL, NULL);
    return open_text(level);
}

static gboolean has_item(NsDocument *document, const char *name)
{
    ns_foreach_object (object, ns_document_get_level(document))
        if (g_str_equal(object->name, name))
            return TRUE;
    return FALSE;
}

static void test_entities(void)
{
    g_autoptr(NsDocument) document = open_keep(KEEP_WITH(""));
    const NsObject *door = find_named(document, "K/Door gate"),
                   *lift = find_named(document, "K/Lift 160 0 120");
    assert_near(door->position, V(-2, 4, 0), 0);
    assert_near(door->size, V(0.5, 8, 6), 0);
    g_assert_cmpuint(ns_as_door(door)->state, ==, NAV_DOOR_LOCKED);
    g_assert_cmpuint(ns_as_door(door)->motion, ==, NAV_DOOR_RISES);
    g_assert_cmpstr(ns_door_get_key(door), ==, "K/Gold Key");
    assert_near(find_named(document, "K/Gold Key")->position, V(-7, 0, 0), 0);
    assert_near(ns_lift_get_stop(lift, 0), V(5, 0, 0), 0);
    assert_near(ns_lift_get_stop(lift, 1), V(5, 4, 0), 0);
    g_assert_cmpfloat(ns_as_agent(find_named(document, "K/Player"))->yaw, ==, 90);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "K/monster_dog -288 -64 24")), ==,
                     find_named(document, "K/Route a")->id);
    g_assert_cmpuint(ns_mesh_file_find_node(find_named(document, "K")->mesh, "Props/Crates"), !=,
                     NS_MODEL_NONE);
}

static void test_the_way_through(void)
{
    write_keep(NULL, NULL);
    check_command("path keep.map --from -8,0,0 --to 8,4,0", 1, "partial");
    write_keep("\"spawnflags\" \"8\"", "");
    check_command("path keep.map --from -8,0,0 --to 8,4,0 --json", 0, "keep/Door gate");
    check_command("path keep.map --from -8,0,0 --to 8,4,0 --jump-height 0 --json", 0, "\"lift\"");
    check_command("path keep.map --from 9,4,-2 --to -9,0,-2 --json", 0, "keep/Teleporter");
    check_command("simulate keep.map --seconds 20", 0, "keep/Player: arrived at 8.5");
    check_command("probe keep.map --at -5,0,0", 0, "Water");
    check_command("probe keep.map --at 0.5,0,-2.5 --json", 1, "inside_solid");
    check_command_warns("bake keep.map", 0, "not exported: Scraps");
}

static void test_outside(void)
{
    write_keep(NULL, NULL);
    check_command("probe keep.map --at 0,8.5,0 --json", 1, "\"area\"");
    write_keep("-224 0 24", "-224 0 400");
    check_command("probe keep.map --at 0,8.5,0", 0, "walkable");
}

static void test_rules(void)
{
    g_autoptr(NsDocument) document = open_keep(KEEP_WITH(
        ", 'nodes': [{'pattern': 'func_door', 'static': true}, {'pattern': 'monster_*', 'static': false},"
        "{'material': '*water*', 'static': false}, {'material': 'gallery', 'area': 'Jump'},"
        "{'node': 'Scraps', 'static': true}]"));
    g_assert_false(has_item(document, "K/Door gate") || has_item(document, "K/monster_dog -288 -64 24") ||
                   has_item(document, "K/Water -160 0 7"));
    g_assert_true(has_item(document, "K/Lift 160 0 120"));
    check_command("probe keep.navlevel --at -2,0,0 --json", 1, "inside_solid");
    check_command("probe keep.navlevel --at 2.25,0,0 --json", 1, "inside_solid");
    check_command("probe keep.navlevel --at 8,4,0", 0, "Jump");
    check_command("probe keep.navlevel --at 8,0,0 --json", 1, "inside_solid");

    NsObject *map = ns_object_copy(find_named(document, "K"));
    ns_object_remove_rule(map, 0);
    ns_edit_replace(document, "Remove Rule", map);
    g_assert_true(has_item(document, "K/Door gate"));
    ns_document_undo(document);
    g_assert_false(has_item(document, "K/Door gate"));
}

static void test_following_the_file(void)
{
    g_autoptr(NsDocument) document = open_keep(KEEP_WITH(", 'overrides': {'Door gate': {'state': 'open'}}"));
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    NsId door = find_named(document, "K/Door gate")->id;
    write_keep("( -56 ", "( -40 ");
    wait_until(find_named(document, "K/Door gate")->size.x == 1);
    g_assert_cmpuint(find_named(document, "K/Door gate")->id, ==, door);
    g_assert_false(ns_document_get_modified(document));
    write_keep("func_door", "func_wall");
    wait_until(!has_item(document, "K/Door gate"));
    write_keep(NULL, NULL);
    wait_until(has_item(document, "K/Door gate"));
    g_assert_cmpuint(ns_as_door(find_named(document, "K/Door gate"))->state, ==, NAV_DOOR_OPEN);
    g_autoptr(NsDocument) again = save_and_reopen(document);
    g_assert_cmpuint(ns_as_door(find_named(again, "K/Door gate"))->state, ==, NAV_DOOR_OPEN);
}

static void test_editing(void)
{
    g_autoptr(NsDocument) document = open_keep(KEEP_WITH(""));
    guint count = ns_level_get_object_count(ns_document_get_level(document));
    move_object(document, "K", V(0, 0, 20));
    assert_near(find_named(document, "K/Door gate")->position, V(-2, 4, 20), 0);
    move_object(document, "K/Door gate", V(0, 0, 0));
    assert_near(find_named(document, "K/Door gate")->position, V(-2, 4, 20), 0);
    select_named(document, "K");
    g_assert_false(ns_edit_unpack(document, NULL));
    g_assert_false(ns_document_open_copy(document, find_named(document, "K")->id, NULL));
    ns_edit_duplicate(document, V(0, 0, 20));
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(document)), ==, 2 * count);
    g_autofree char *copied = copy_selection(document);
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    ns_edit_delete(document);
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(document)), ==, count);
    g_assert_true(paste_text(document, copied, NULL));
    wait_until(ns_level_get_object_count(ns_document_get_level(document)) == 2 * count);

    g_assert_true(ns_edit_add_quake_player(document, NULL));
    g_assert_cmpuint(ns_as_agent(find_named(document, "K/Player"))->type, ==, 1);
    select_named(document, "K");
    g_assert_true(ns_edit_make_prefab(document, test_path("packed.navlevel"), NULL));
    g_autoptr(NsDocument) again = save_and_reopen(document);
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(again)), ==, 2 * count + 1);
    assert_near(find_named(again, "packed/K/Door gate")->position, V(-2, 4, 20), 1e-6);
}

static void test_turned_and_mirrored(void)
{
    write_keep(NULL, NULL);
    write_file("keep.navlevel",
               KEEP_WITH(", 'position': [500, 0, 0], 'rotation': [0, 90, 0], 'scale': [-1, 1, 1]"));
    check_command("path keep.navlevel --from 500,0,0 --to 500,4,8 --json", 0, "\"lift\"");
    check_command("probe keep.navlevel --at 500,0,-5", 0, "Water");
}

static NsDocument *open_seed(const char *path)
{
    g_autofree char *text = read_file(path);
    write_file("keep.map", text);
    return open_text(KEEP_WITH(""));
}

static void test_formats(void)
{
    g_autoptr(NsDocument) valve = open_seed(FUZZ_SEED("valve"));
    assert_near(ns_lift_get_stop(find_named(valve, "K/Lift 32 32 4"), 1), V(1, 4.25, -1), 0);
    g_assert_false(has_item(valve, "K/Route a"));
    g_assert_cmpfloat_with_epsilon(check_solid(find_named(valve, "K")), 32, 1e-9);

    g_autoptr(NsDocument) second = open_seed(FUZZ_SEED("quake-2"));
    g_assert_true(has_item(second, "K/Water 32 32 3"));
    g_assert_cmpstr(ns_door_get_key(find_named(second, "K/Door d")), ==, "K/key_red_key");

    g_autoptr(NsDocument) third = open_seed(FUZZ_SEED("quake-3"));
    assert_near(find_named(third, "K/Start 0 0 48")->position, V(0, 0.5, 0), 1e-6);
    check_command("probe keep.map --at 0,0.5,0", 0, "0.5");
}

static void test_bad_maps(void)
{
    write_keep("( -336 -112 -16 ) ( -336 112 -16 )", "( -336 -112 -16,5 ) ( -336 112 -16 )");
    check_command("bake keep.map", 2, "keep.map:6: expected a number, not \"-16,5\"");
    write_keep("\"_tb_layer\" \"1\"", "\"_tb_group\" \"2\"");
    check_command("bake keep.map", 2, "groups hold one another");
    write_keep("( 64 -96 0 ) ( 64 -96 64 ) ( 64 -64 0 ) crate 0 0 0 1 1", "");
    check_command_warns("bake keep.map", 0, "open are left out: 1, the first at line");
    write_keep("\"target\" \"home\"", "");
    check_command_warns("bake keep.map", 0, "its target is missing");
    write_file("keep.map", "{\n'classname' 'worldspawn'\n{\n( 0 0 0 ) (");
    check_command("bake keep.map", 2, "keep.map:4: it is cut short");
    write_file("keep.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
    write_file("keep.navlevel", KEEP_WITH(""));
    check_command("bake keep.navlevel", 2, "Moving AI");
}

/* A ridge across a plain, with a notch too narrow to pass. */
static void test_terrain_has_no_doorways(void)
{
    static guint16 samples[101 * 101];
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        samples[i] = ABS((int)(i % 101) - 50) < 2 && ABS((int)(i / 101) - 50) > 2 ? G_MAXUINT16 : 0;
    g_assert_true(g_file_set_contents(test_path("ridge.r16"), (const char *)samples, sizeof samples, NULL));
    write_file("ridge.navlevel",
               LEVEL("'objects': [{'shape': 'heightmap', 'file': 'ridge.r16', 'size': [20, 3, 20]}]"));
    check_command("check ridge.navlevel", 0, "0 warnings");
}

static void test_e1m1(void)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(NS_SHARED_DIR "/maps/id_e1m1.map", &text, NULL, NULL)) {
        g_test_skip("../shared is absent");
        return;
    }
    write_file("e1m1.map", text);
    check_command("check e1m1.map", 0, "0 errors");
    check_command("simulate e1m1.map --seconds 40", 0, "e1m1/Player: arrived");
    check_command("path e1m1.map --from 15,2,11 --to 41,-8.25,-17", 0, "e1m1/Door t15");
    check_command("path e1m1.map --from 15,2,11 --to 0,-6.5,-30 --json", 0, "e1m1/Lift t1");
}

/* The rest write their own maps, for what each game's textures, flags and entities mean. */
#define HALF_LIFE "// Game: Half-Life\n"
#define QUAKE_3 "// Game: Quake 3\n"
#define PLAIN " 0 0 0 1 1"
#define STONE "stone" PLAIN
#define GAME(rest) LEVEL("'objects': [{'name': 'G', 'shape': 'mesh', 'file': 'game.map'}]" rest)
#define MUST_CROSS GAME(", 'checks': [{'name': 'Cross', 'from': [-8, 0, 0], 'to': [8, 0, 0]}]")
#define CROSS "path game.map --from -8,0,0 --to 8,0,0"
#define CLIMB "path game.map --from -8,0,0 --to 8,6,0 --json"

/* In the map's units, with Z up. */
typedef struct Box {
    int x0, x1, y0, y1, z0, z1;
} Box;

static const Box ACROSS = {-8, 8, -96, 96, 0, 128}, CLIFF = {64, 320, -96, 96, 0, 192};
static const Box WEST = {-200, -184, 80, 96, 16, 48}, EAST = {184, 200, 80, 96, 16, 48};

static void add_brush(GString *map, Box b, const char *face)
{
    const int planes[6][9] = {{b.x0, b.y0, b.z0, b.x0, b.y1, b.z0, b.x0, b.y0, b.z1},
                              {b.x1, b.y0, b.z0, b.x1, b.y0, b.z1, b.x1, b.y1, b.z0},
                              {b.x0, b.y0, b.z0, b.x0, b.y0, b.z1, b.x1, b.y0, b.z0},
                              {b.x0, b.y1, b.z0, b.x1, b.y1, b.z0, b.x0, b.y1, b.z1},
                              {b.x0, b.y0, b.z0, b.x1, b.y0, b.z0, b.x0, b.y1, b.z0},
                              {b.x0, b.y0, b.z1, b.x0, b.y1, b.z1, b.x1, b.y0, b.z1}};
    g_string_append(map, "{\n");
    for (int i = 0; i < 6; i++) {
        for (int k = 0; k < 9; k += 3)
            g_string_append_printf(map, "( %d %d %d ) ", planes[i][k], planes[i][k + 1], planes[i][k + 2]);
        g_string_append_printf(map, "%s\n", face);
    }
    g_string_append(map, "}\n");
}

/* A floor 20 m by 6. The last entity is always left open, for more brushes. */
static GString *begin_map(const char *header)
{
    GString *map = g_string_new(header);
    g_string_append(map, "{\n'classname' 'worldspawn'\n");
    add_brush(map, (Box){-320, 320, -96, 96, -16, 0}, STONE);
    return map;
}

static void add_entity(GString *map, const char *class, const char *keys, const Box *box)
{
    g_string_append_printf(map, "}\n{\n'classname' '%s'\n%s\n", class, keys);
    if (box)
        add_brush(map, *box, STONE);
}

/* Frees it. */
static void save_map(GString *map)
{
    g_autofree char *text = g_string_free(g_string_append(map, "}\n"), FALSE);
    write_file("game.map", text);
}

static void save_across(const char *header, const char *class, const char *keys, const char *face)
{
    GString *map = begin_map(header);
    add_entity(map, class, keys, NULL);
    add_brush(map, ACROSS, face);
    save_map(map);
}

static void test_what_blocks(void)
{
    static const struct {
        const char *header, *class, *keys, *face;
        int status;
        const char *expected;
    } cases[] = {
        {HALF_LIFE, "func_door", "'spawnflags' '512'", STONE, 0, "through"},
        {HALF_LIFE, "func_door", "'spawnflags' '8'", STONE, 0, "complete"},
        {HALF_LIFE, "func_breakable", "", STONE, 0, "through"},
        {HALF_LIFE, "func_breakable", "'material' '7'", STONE, 1, "partial"},
        {HALF_LIFE, "func_buyzone", "", "AAATRIGGER" PLAIN, 0, "complete"},
        {HALF_LIFE, "func_wall", "", " [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1", 1, "partial"},
        {"", "func_wall", "", PLAIN, 1, "partial"},
        {QUAKE_3, "func_group", "", "common/nodraw" PLAIN " 0 0 0", 0, "complete"},
        {QUAKE_3, "func_group", "", "common/caulk" PLAIN " 0 0 0", 1, "partial"},
        {"// Game: Mine\n", "func_move", "'spawnflags' '520' 'targetname' 'a'", STONE, 0, "through"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        save_across(cases[i].header, cases[i].class, cases[i].keys, cases[i].face);
        check_command(CROSS, cases[i].status, cases[i].expected);
    }
}

static void test_liquids(void)
{
    save_across(HALF_LIFE, "func_group", "", "!slime2" PLAIN);
    check_command("probe game.map --at 0,0,0", 0, "Slime");
    save_across(HALF_LIFE, "func_water", "'skin' '-5'", STONE);
    check_command("probe game.map --at 0,0,0", 0, "Lava");
    /* Only the last brush shows that this is Quake 2. */
    GString *map = begin_map("");
    add_brush(map, ACROSS, "e1u1/water4" PLAIN);
    add_brush(map, WEST, STONE " 134217728 0 0");
    save_map(map);
    check_command("probe game.map --at 0,0,0", 0, "Water");
}

static void check_climb(void)
{
    check_command(CLIMB, 0, "game/Ladder");
    check_command("path game.map --from 8,6,0 --to -8,0,0 --drop-height 0", 0, "complete");
    check_command("check game.map", 0, "0 errors, 0 warnings");
}

static void test_ladders(void)
{
    GString *map = begin_map(HALF_LIFE);
    add_brush(map, CLIFF, STONE);
    add_entity(map, "func_ladder", "", &(Box){60, 64, -16, 16, 0, 200});
    save_map(map);
    check_climb();

    map = begin_map("");
    add_brush(map, CLIFF, STONE);
    for (int rung = 24; rung < 192; rung += 16)
        add_brush(map, (Box){60, 64, -16, 16, rung, rung + 2}, STONE " 671088640 0 0");
    save_map(map);
    check_climb();

    /* The floor behind its wall is no landing. */
    map = begin_map(QUAKE_3);
    add_brush(map, (Box){64, 68, -96, 96, 0, 400}, STONE);
    add_brush(map, (Box){68, 320, -96, 96, 176, 192}, STONE);
    add_brush(map, (Box){62, 64, -16, 16, 0, 192}, "common/ladder" PLAIN);
    save_map(map);
    check_command_warns("bake game.map", 0, "The ladder at 62 -16 0 is left out");
}

static void test_jump_pads(void)
{
    static const char *const tops[] = {"'targetname' 'up' 'origin' '64 0 280'",
                                       "'targetname' 'up' 'origin' '-32 0 280'"};
    for (gsize i = 0; i < G_N_ELEMENTS(tops); i++) {
        GString *map = begin_map(QUAKE_3);
        add_brush(map, CLIFF, STONE);
        add_entity(map, "trigger_push", "'target' 'up'", &(Box){-64, 0, -32, 32, 0, 16});
        add_entity(map, "target_position", tops[i], NULL);
        save_map(map);
        check_command(CLIMB, 0, "game/Jump Pad");
        check_command("check game.map", 0, "0 errors, 0 warnings");
    }
}

static GString *begin_gate(void)
{
    GString *map = begin_map("");
    add_entity(map, "func_door", "'targetname' 'gate' 'angle' '-1'", &ACROSS);
    write_file("game.navlevel", MUST_CROSS);
    return map;
}

static void check_gate(GString *map, int status, const char *expected)
{
    save_map(map);
    check_command("check game.navlevel", status, expected);
}

static void test_buttons(void)
{
    GString *map = begin_gate();
    add_entity(map, "func_button", "'target' 'relay'", &WEST);
    add_entity(map, "trigger_relay", "'targetname' 'relay' 'target2' 'gate'", NULL);
    add_entity(map, "info_player_start", "'origin' '-256 0 24'", NULL);
    add_entity(map, "target_changelevel", "'targetname' 'end' 'origin' '0 0 99'", NULL);
    add_entity(map, "trigger_once", "'target' 'end'", &(Box){240, 272, -96, 96, 0, 64});
    check_gate(map, 0, "0 errors, 0 warnings");
    check_command(CROSS, 0, "through game/Door gate");
    check_command("simulate game.map --seconds 8", 0, "game/Player: arrived at 8");

    map = begin_gate();
    add_entity(map, "func_button", "'target' 'gate'", &EAST);
    check_gate(map, 1, "G/Button gate");

    map = begin_gate();
    add_entity(map, "func_button", "'target' 'gate'", &EAST);
    add_entity(map, "trigger_multiple", "'target' 'gate'", &WEST);
    check_gate(map, 0, "0 errors");

    check_gate(begin_gate(), 1, "Trigger gate");
}

static void test_what_opens_for_anyone(void)
{
    static const struct {
        const char *class, *keys;
        const Box *box;
    } cases[] = {{"func_button", "'target' 'gate' 'health' '1'", &EAST},
                 {"monster_ogre", "'target' 'gate' 'origin' '200 0 24'", NULL},
                 {"trigger_multiple", "'target' 'gate'", &ACROSS}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        GString *map = begin_gate();
        add_entity(map, cases[i].class, cases[i].keys, cases[i].box);
        check_gate(map, 0, "0 errors");
    }
}

static void test_counters_and_halves(void)
{
    for (int is_lost = 0; is_lost < 2; is_lost++) {
        GString *map = begin_gate();
        add_entity(map, "trigger_counter", "'targetname' 'both' 'target' 'gate'", NULL);
        add_entity(map, "func_button", "'target' 'both'", &WEST);
        add_entity(map, "func_button", "'target' 'both'",
                   is_lost ? &EAST : &(Box){-120, -104, 80, 96, 16, 48});
        check_gate(map, is_lost, is_lost ? "G/Button gate 2" : "0 errors, 0 warnings");
    }
    GString *map = begin_map("");
    add_entity(map, "func_door", "'targetname' 'gate' 'angle' '90'", &(Box){-8, 8, 0, 96, 0, 128});
    add_entity(map, "func_door", "'angle' '270'", &(Box){-8, 8, -96, 0, 0, 128});
    add_entity(map, "func_button", "'target' 'gate'", &EAST);
    check_gate(map, 1, "G/Button gate");

    map = begin_map("");
    add_entity(map, "func_wall", "'targetname' 'wall'", &ACROSS);
    add_entity(map, "trigger_once", "'killtarget' 'wall'", &WEST);
    check_gate(map, 0, "0 errors");
}

static void test_omitted_layer(void)
{
    GString *map = begin_map("");
    add_brush(map, ACROSS, STONE);
    add_entity(map, "func_group", "'_tb_type' '_tb_layer' '_tb_id' '1' '_tb_layer_omit_from_export' '1'",
               NULL);
    add_entity(map, "trigger_teleport", "'target' 'far' '_tb_layer' '1'", &WEST);
    add_entity(map, "info_teleport_destination", "'targetname' 'far' 'origin' '200 0 24'", NULL);
    save_map(map);
    check_command(CROSS, 1, "partial");
}

static void test_cage(void)
{
    GString *map = begin_map("");
    add_entity(map, "func_plat", "'height' '128'", &(Box){-48, 48, -48, 48, 120, 128});
    add_brush(map, (Box){-56, 56, -56, 56, 224, 232}, STONE);
    save_map(map);
    g_autoptr(NsDocument) document = open_text(GAME(""));
    assert_near(ns_lift_get_stop(find_named(document, "G/Lift 0 0 176"), 1), V(0, 4, 0), 0);
}

static void save_doors(const int *places, int count)
{
    GString *map = begin_map("");
    for (int i = 0; i < count; i++)
        add_entity(map, "func_door", "", &(Box){places[i] - 8, places[i] + 8, -96, 96, 0, 128});
    save_map(map);
}

static void test_overrides_stay_with_their_door(void)
{
    save_doors((int[]){0, 64}, 2);
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [{'name': 'G', 'shape': 'mesh', 'file': 'game.map', 'overrides': {'Door "
                        "64 0 64': {'state': 'open'}}}]"));
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    NsId id = find_named(document, "G/Door 64 0 64")->id;
    save_doors((int[]){-64, 64, 0}, 3);
    wait_until(ns_level_get_object_count(ns_document_get_level(document)) == 4);
    g_assert_cmpfloat(ns_level_find_object(ns_document_get_level(document), id)->position.x, ==, 2);
    save_doors((int[]){-64, 128, 0}, 3);
    wait_until(ns_level_find_object(ns_document_get_level(document), id)->position.x == 4);
    g_autoptr(NsDocument) again = save_and_reopen(document);
    g_assert_cmpuint(ns_as_door(find_named(again, "G/Door 128 0 64"))->state, ==, NAV_DOOR_OPEN);
    g_assert_cmpuint(ns_as_door(find_named(again, "G/Door 0 0 64"))->state, ==, NAV_DOOR_CLOSED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/brush-maps/entities", test_entities);
    g_test_add_func("/brush-maps/the-way-through", test_the_way_through);
    g_test_add_func("/brush-maps/outside", test_outside);
    g_test_add_func("/brush-maps/rules", test_rules);
    g_test_add_func("/brush-maps/following-the-file", test_following_the_file);
    g_test_add_func("/brush-maps/editing", test_editing);
    g_test_add_func("/brush-maps/turned-and-mirrored", test_turned_and_mirrored);
    g_test_add_func("/brush-maps/formats", test_formats);
    g_test_add_func("/brush-maps/bad-maps", test_bad_maps);
    g_test_add_func("/brush-maps/terrain-has-no-doorways", test_terrain_has_no_doorways);
    g_test_add_func("/brush-maps/e1m1", test_e1m1);
    g_test_add_func("/brush-maps/what-blocks", test_what_blocks);
    g_test_add_func("/brush-maps/liquids", test_liquids);
    g_test_add_func("/brush-maps/ladders", test_ladders);
    g_test_add_func("/brush-maps/jump-pads", test_jump_pads);
    g_test_add_func("/brush-maps/buttons", test_buttons);
    g_test_add_func("/brush-maps/what-opens-for-anyone", test_what_opens_for_anyone);
    g_test_add_func("/brush-maps/counters-and-halves", test_counters_and_halves);
    g_test_add_func("/brush-maps/omitted-layer", test_omitted_layer);
    g_test_add_func("/brush-maps/cage", test_cage);
    g_test_add_func("/brush-maps/overrides-stay-with-their-door", test_overrides_stay_with_their_door);
    return g_test_run();
}
