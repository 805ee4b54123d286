/* Past each limit of docs/reference/limits.md that is the editor's, the refusal names it. navcore's are in
 * its tests.
 */
#include <unistd.h>

#include "command.h"
#include "document/edit/copies.h"
#include "document/edit/objects.h"
#include "file/json.h"
#include "model/limits.h"

/* In these texts # is the number of a repeat, ^ that of the next, @ is 0 and 1 by turns, and $ is the count.
 */
typedef struct Repeat {
    const char *before, *repeated, *after;
} Repeat;

typedef struct Limit {
    const char *name;
    Repeat text;        /* the members of a level, or else a brush map */
    guint within, over; /* counts that open and that are refused. `within` is 0 for a limit of the bake */
    const char *refusal;
    Repeat prefab; /* of part.navlevel */
    guint prefab_count;
    gboolean is_slow, is_map; /* a slow one is opened only with -m thorough */
} Limit;

#define LIST(section, item)                                                                                  \
    {                                                                                                        \
        "'" section "': [", item, "]"                                                                        \
    }
#define ONE(section, keys, list, entry)                                                                      \
    {                                                                                                        \
        "'" section "': [{'name': 'It', " keys "'" list "': [", entry, "]}]"                                 \
    }
#define PARTS LIST("objects", "{'shape': 'prefab', 'file': 'part.navlevel'}")
#define ZIGZAG(shape)                                                                                        \
    {                                                                                                        \
        "'objects': [{'name': 'It', 'shape': '" shape "', 'points': [[1005, 9], [-5, 9],", "[#, @]", "]}]"   \
    }
#define TEN(text) text "," text "," text "," text "," text "," text "," text "," text "," text "," text
#define SLAB_SIDES                                                                                           \
    "{ ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) t 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) t 0 0 0 1 1\n"               \
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) t 0 0 0 1 1\n( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) t 0 0 0 1 1\n"              \
    "( 0 128 0 ) ( 1 128 0 ) ( 0 128 1 ) t 0 0 0 1 1\n"
#define SLAB_END(x) "( " x " 0 0 ) ( " x " 0 1 ) ( " x " 1 0 ) t 0 0 0 1 1\n"
#define WORLD "{ 'classname' 'worldspawn'\n" SLAB_SIDES SLAB_END("128")

static const Limit LIMITS[] = {
    {"items", LIST("anchors", "{}"), 250000, 250001, "limit for a level is 250000 items", .is_slow = TRUE},
    {"values", LIST("later", "{}"), 0, NS_JSON_MAX_VALUES / 2,
     .refusal = "JSON values than the limit of 8000000"},
    {"triangles", LIST("objects", "{'shape': 'stairs', 'steps': 1000}"), 0, 90000,
     .refusal = "50000000 triangles"},
    {"mesh-nodes", LIST("objects", "{'shape': 'mesh', 'file': 'parts.obj'}"), 2000, 100000,
     "2000000 placed shapes and mesh nodes", .is_slow = TRUE},
    {"agents", LIST("agents", "{'team': 'Team #'}"), 50000, 50001, "50000 agents", .is_slow = TRUE},
    {"spawned-agents", LIST("spawns", "{'max_alive': 10000}"), 5, 6, .refusal = "50000 agents"},
    {"cuts", LIST("objects", "{'shape': 'cut'}"), 10000, 10001, "10000 cuts", .is_slow = TRUE},
    {"cuts-of-one-object",
     {"'objects': [" FLOOR ",", "{'shape': 'cut'}", "]"},
     1000,
     1001,
     "1000 cuts, and more reach \"Floor\"",
     .is_slow = TRUE},
    {"layers", LIST("objects", "{'shape': 'box', 'size': [4, 1, 4]}"), 0, 5000, .refusal = "1024"},
    {"extent", LIST("objects", "{'shape': 'box', 'size': [90000, 1, 90000]}"), 0, 1, .refusal = "262144"},

    {"openings", LIST("objects", "{'shape': 'opening', 'position': [#, 0, 0]}"), 10000, 10001,
     .refusal = "10000 cuts"},
    {"openings-of-one-wall",
     {"'objects': [{'name': 'It', 'shape': 'wall', 'size': [4000, 3, 0.2]},",
      "{'shape': 'opening', 'parent': 'It', 'position': [#, 0, 0], 'size': [0.5, 1, 0.2]}", "]"},
     1000,
     1001,
     "1000 cuts, and more reach \"It\"",
     .is_slow = TRUE},
    {"wall", ZIGZAG("wall"), 998, 999, .refusal = "\"It\": \"points\" has more than the limit of 1000"},
    {"room", ZIGZAG("room"), 998, 999, .refusal = "\"It\": \"points\" has more than the limit of 1000"},
    {"outline", ZIGZAG("outline"), 998, 999, .refusal = "\"It\": \"points\" has more than the limit of 1000"},
    {"railing", ONE("objects", "'shape': 'railing', ", "points", "[#, 0, @]"), 1000, 1001,
     .refusal = "\"It\": \"points\" has more than the limit of 1000"},
    {"turning-stairs",
     {.before = "'objects': [{'name': 'It', 'shape': 'turning_stairs', 'railings': true, 'steps': $}]"},
     1000,
     1001,
     .refusal = "\"It\": \"steps\" must be within the limits of 0 to 1000"},
    {"spiral-stairs",
     {.before = "'objects': [{'name': 'It', 'shape': 'spiral_stairs', 'railings': true, 'steps': $}]"},
     1000,
     1001,
     .refusal = "\"It\": \"steps\" must be within the limits of 0 to 1000"},
    {"sweep",
     {.before = "'objects': [{'name': 'It', 'shape': 'spiral_stairs', 'sweep': $}]"},
     3600,
     3601,
     .refusal = "\"It\": \"sweep\" must be within the limits of 45 to 3600"},
    {"clips", ONE("objects", "'shape': 'box', ", "clips", "[0, 1, #, #.4]"), 32, 33,
     .refusal = "\"It\": \"clips\" has more than the limit of 32"},
    {"rules",
     ONE("objects", "'shape': 'mesh', 'file': 'parts.obj', ", "nodes",
         "{'pattern': 'part#', 'static': false}"),
     10000, 10001, "\"It\": \"nodes\" has more than the limit of 10000", .is_slow = TRUE},

    {"doors", LIST("doors", "{'position': [#, 0, 0]}"), 10000, 10001, .refusal = "10000 doors"},
    {"doors-in-one-tile",
     {"'objects': [" FLOOR "], 'doors': [", "{'position': [5, 0, 5]}", "]"},
     0,
     1025,
     .refusal = "than the limit of 1024"},
    {"keys", LIST("keys", "{'name': 'Key #'}"), 1000, 1001, .refusal = "1000 keys"},
    {"keys-of-an-agent", ONE("agents", "", "keys", "'Key #'"), 32, 33,
     .refusal = "\"It\": \"keys\" must have at most 32"},
    {"lifts", LIST("lifts", "{'points': [[0, 3, 0]]}"), 5000, 5001, .refusal = "5000 lifts"},
    {"stops", ONE("lifts", "", "points", "[0, ^, 0]"), 63, 64,
     .refusal = "\"It\": \"points\" gives it more than the limit of 64 stops"},
    {"rides", LIST("lifts", "{'points': [" TEN("[0, 3, 0], [0, 6, 0]") "]}"), 119, 120,
     .refusal = "50000 rides"},
    {"checks", LIST("checks", "{'from': [0, 0, 0], 'to': [1, 0, 0]}"), 250000, 250001, "250000 items",
     .is_slow = TRUE},

    {"prefab-items", PARTS, 250, 100000, "250000 items", LIST("anchors", "{}"), 999, .is_slow = TRUE},
    {"prefab-mesh-nodes", PARTS, 20, 1000, "2000000 placed shapes",
     LIST("objects", "{'shape': 'mesh', 'file': 'parts.obj'}"), 100, .is_slow = TRUE},
    {"prefab-points", PARTS, 4000, 50000, "4000000 points", ONE("routes", "", "points", "[#, 0, 0]"), 1000,
     .is_slow = TRUE},
    {"prefab-doors", PARTS, 100, 101, "10000 doors", LIST("doors", "{}"), .prefab_count = 100},
    {"prefab-names",
     {"'objects': [{'shape': 'prefab', 'file': 'part.navlevel', 'name': '", "", "'}]"},
     999,
     1000,
     "\"name\", with its instance's, is longer than the limit of 1000",
     LIST("anchors", "{'name': 'A'}"),
     .prefab_count = 1},

    {"brush-faces",
     {WORLD, SLAB_END("99#"), "} }"},
     1018,
     1019,
     "more faces than the limit of 1024",
     .is_map = TRUE},
    {"brush-reach",
     {.before = "{ 'classname' 'worldspawn'\n" SLAB_SIDES SLAB_END("$") "} }"},
     1048575,
     1048577,
     "limit of 1048576 units",
     .is_map = TRUE},
    {"patch",
     {WORLD "} { patchDef2 { t ( $ 3 0 0 0 ) (", "( ( # 0 32 0 0 ) ( # 8 32 0 0 ) ( # 16 32 0 0 ) )",
      ") } } }"},
     255,
     257,
     "limit of 255",
     .is_map = TRUE},
    {"map-groups",
     {WORLD "} }", "{ 'classname' 'func_group' '_tb_type' '_tb_group' '_tb_id' '#' '_tb_group' '^' }", ""},
     100,
     101,
     "deeper than the limit of 100",
     .is_map = TRUE},
    {"map-items",
     {WORLD "} }", "{ 'classname' 'info_player_deathmatch' 'origin' '64 64 40' }", ""},
     0,
     100001,
     "limit of 100000",
     .is_map = TRUE},
};

static void append_filled(GString *out, const char *text, guint index, guint count)
{
    static const char MARKS[] = "#^@$";
    const guint values[] = {index, index + 1, index % 2, count};
    while (text && *text) {
        gsize plain = strcspn(text, MARKS);
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (*text)
            g_string_append_printf(out, "%u", values[strchr(MARKS, *text++) - MARKS]);
    }
}

static char *make_text(const Repeat *text, guint count, gboolean is_map)
{
    g_autoptr(GString) members = g_string_new(NULL);
    append_filled(members, text->before, 0, count);
    for (guint i = 0; text->repeated && i < count; i++) {
        if (i > 0)
            g_string_append_c(members, is_map ? '\n' : ',');
        append_filled(members, text->repeated, i, count);
    }
    append_filled(members, text->after, 0, count);
    return is_map ? g_strdup(members->str) : g_strdup_printf(LEVEL("%s"), members->str);
}

static void write_level(const char *name, const Repeat *text, guint count)
{
    g_autofree char *whole = make_text(text, count, g_str_has_suffix(name, ".map"));
    write_file(name, whole);
}

static void write_parts(void)
{
    g_autoptr(GString) parts = g_string_new("v 0 0 0\nv 0 0 1\nv 1 0 0\n");
    for (guint i = 0; i < 1000; i++)
        g_string_append_printf(parts, "o part%u\nf 1 2 3\n", i);
    write_file("parts.obj", parts->str);
}

/* An agent type is looked for once the input is open, so this spares the bake. */
static void assert_opens(const char *name)
{
    g_autofree char *arguments = g_strconcat("bake --agent-type Nobody ", name, NULL);
    check_command(arguments, 2, "has no agent type \"Nobody\"");
}

static void test_limit(gconstpointer data)
{
    const Limit *limit = data;
#ifdef __SANITIZE_ADDRESS__
    if (limit->over > NS_MAX_CUTS + 1 && limit->text.repeated) {
        g_test_skip("it allocates too often for ASan's unwinder");
        return;
    }
#endif
    const char *name = limit->is_map ? "large.map" : "large.navlevel";
    g_autofree char *arguments = g_strconcat("bake ", name, NULL);
    write_parts();
    write_level("part.navlevel", &limit->prefab, limit->prefab_count);
    write_level(name, &limit->text, limit->over);
    check_command(arguments, 2, limit->refusal);
    if (limit->within == 0 || (limit->is_slow && !g_test_thorough()))
        return;
    write_level(name, &limit->text, limit->within);
    assert_opens(name);
}

/* From `first` to `last`, each of NUMBER.navlevel places the one before it `count` times. */
static void write_prefabs(guint first, guint last, guint count)
{
    for (guint i = first; i <= last; i++) {
        g_autofree char *name = g_strdup_printf("%u.navlevel", i);
        g_autofree char *entry =
            g_strdup_printf("{'shape': 'prefab', 'name': 'P', 'file': '%u.navlevel'}", i - 1);
        write_level(name, &(Repeat)LIST("objects", entry), count);
    }
}

static void test_nesting_of_prefabs(void)
{
    write_file("0.navlevel", LEVEL("'objects': [" FLOOR "]"));
    write_prefabs(1, 17, 1);
    assert_opens("16.navlevel");
    check_command("bake 17.navlevel", 2, "the limit is 16 prefabs inside one another");
    write_prefabs(1, 16, 100);
    check_command("bake 16.navlevel", 2, "250000 items");
}

/* Each file is within the limit of items, but all of them are in memory at once. */
static void test_many_large_prefabs(void)
{
    if (!g_test_thorough()) {
        g_test_skip("it is slow");
        return;
    }
    write_level("0.navlevel", &(Repeat)LIST("anchors", "{}"), 498);
    write_prefabs(1, 1, 500);
    write_prefabs(2, 16, 1);
    assert_opens("4.navlevel");
    check_command("bake 16.navlevel", 2, "1000000 items in prefabs");
    g_autofree char *large = read_file(test_path("1.navlevel"));
    for (guint i = 0; i < 50; i++) {
        g_autofree char *name = g_strdup_printf("large-%u.navlevel", i);
        write_file(name, large);
    }
    write_level("all.navlevel", &(Repeat)LIST("objects", "{'shape': 'prefab', 'file': 'large-#.navlevel'}"),
                50);
    check_command("bake all.navlevel", 2, "250000 items");
}

static void test_heightmap(void)
{
    g_assert_no_errno(truncate(write_file("hills.r16", ""), (off_t)8194 * 8194 * 2));
    check_command("bake hills.r16", 2, "limit of 8193");
    g_assert_no_errno(truncate(test_path("hills.r16"), (off_t)8193 * 8193 * 2));
    if (g_test_thorough())
        assert_opens("hills.r16");
}

static void test_the_key_that_is_out_of_reach_is_named(void)
{
    static const char *const items[][3] = {
        {"doors", "", "door"},
        {"obstacles", "'shape': 'box', ", "obstacle"},
        {"volumes", "'shape': 'box', ", "volume"},
        {"bounds", "'shape': 'box', ", "bounds"},
        {"lifts", "'points': [[0, 3, 0]], ", "lift"},
        {"objects", "'shape': 'room', ", "object"},
    };
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(items); i++) {
        const char *const *item = items[i / 2], *key = i % 2 ? "size" : "position";
        g_autofree char *text =
            g_strdup_printf(LEVEL("'%s': [{'name': 'It', %s'%s': [1e7, 3, 3]}]"), item[0], item[1], key);
        g_autofree char *refusal = g_strdup_printf("%s \"It\": \"%s\" ", item[2], key);
        write_file("far.navlevel", text);
        check_command("check far.navlevel", 2, refusal);
        check_command("simulate far.navlevel --seconds 0.1", 2, refusal);
    }
    write_parts();
    write_file(
        "far.navlevel",
        LEVEL("'objects': [{'name': 'It', 'shape': 'mesh', 'file': 'parts.obj', 'scale': [1e7, 1, 1]}]"));
    check_command("bake far.navlevel", 2, "object \"It\": \"scale\" reaches beyond the limit of 1000 km");
    write_file("far.navlevel", LEVEL("'objects': [{'name': 'It', 'shape': 'room', 'size': [4, 3, 1e-9]}]"));
    check_command("bake far.navlevel", 2, "object \"It\": \"size\" leaves");
}

static void test_nesting(void)
{
    g_autofree char *brackets = g_strnfill(1000000, '[');
    write_file("deep.navlevel", brackets);
    check_command("bake deep.navlevel", 2, "nested deeper than the limit of 2048");
}

/* A chain of nodes with one name, which ends in a triangle. */
static void write_chain(guint depth, const char *name)
{
    g_autoptr(GString) text =
        g_string_new("{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [");
    for (guint i = 1; i < depth; i++)
        g_string_append_printf(text, "{'name': '%s', 'children': [%u]},", name, i);
    g_string_append(
        text, "{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
              "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}], "
              "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri': "
              "'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAACBBAAAgQQAAAAAAAAAA'}]}");
    write_file("chain.gltf", text->str);
}

static void test_nesting_of_mesh_nodes(void)
{
    write_chain(1000, "link");
    check_command("bake chain.gltf", 0, "1 island");
    write_chain(2000, "link");
    check_command("bake chain.gltf", 2, "nested deeper than the limit of 1000");
    g_autofree char *name = g_strnfill(10000, 'x');
    write_chain(1000, name);
    check_command("bake chain.gltf", 2, "limit of 256 MB");
}

static void test_file_size(void)
{
    g_assert_no_errno(truncate(write_file("large.navlevel", ""), (64 << 20) + 1));
    check_command("bake large.navlevel", 2, "larger than the limit of 64 MB");
}

static void test_commas_in_text_are_not_values(void)
{
    g_autofree char *commas = g_strnfill(NS_JSON_MAX_VALUES + 1, ',');
    g_autofree char *text = g_strconcat("[\"\\\"", commas, "\"]", NULL);
    g_assert_true(ns_json_check_size(text, strlen(text), "text", NULL));
    g_assert_false(ns_json_check_size(commas, strlen(commas), "text", NULL));
}

static void test_trace_length(void)
{
    write_file("yard.navlevel", LEVEL("'objects': [" FLOOR "], 'agents': [{}, {'position': [2, 0, 0]}]"));
    write_file("yard.jsonl", "older");
    check_command("simulate yard.navlevel --seconds 1000000 --trace yard.jsonl", 2,
                  "limit of 100000000 lines");
    g_autofree char *trace = read_file(test_path("yard.jsonl"));
    g_assert_cmpstr(trace, ==, "older");
}

static void keep_text(char **kept, const char *text)
{
    g_free(*kept);
    *kept = g_strdup(text);
}

static void test_an_edit_past_a_limit_is_refused(void)
{
    g_autofree char *text = make_text(
        &(Repeat){"'spawns': [{'name': 'Gate', 'max_alive': 10000},", "{'max_alive': 10000}", "]"}, 3, FALSE);
    g_autoptr(NsDocument) document = open_text(text);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    select_named(document, "Gate");
    ns_edit_duplicate(document, ns_vec3(1, 0, 0));
    g_assert_null(why);
    ns_edit_duplicate(document, ns_vec3(1, 0, 0));
    assert_contains(why, "50000 agents");
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(reopened)), ==, 5);
    ns_document_undo(document);
    g_assert_null(ns_document_get_undo_name(document));
}

static void test_an_edit_of_a_prefab_past_a_limit_is_refused(void)
{
    write_level("part.navlevel", &(Repeat)LIST("keys", "{'name': 'Key #'}"), 10);
    g_autofree char *text = make_text(&(Repeat)PARTS, 100, FALSE), *why = NULL;
    g_autoptr(NsDocument) document = open_text(text);
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    g_assert_true(ns_document_open_copy(document, find_named(document, "Prefab")->id, NULL));
    ns_edit_add(document, ns_object_new_of_kind("One More", &ns_kind_key, NS_SHAPE_POINT));
    assert_contains(why, "1000 keys");
    g_assert_null(ns_document_get_undo_name(document));
}

static void test_an_array_past_a_limit_is_refused(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'doors': [{'name': 'Gate'}]"));
    NsMotion step = ns_motion_none();
    step.offset.x = 1;
    select_named(document, "Gate");
    g_autoptr(GError) too_long = NULL;
    g_autoptr(GError) too_many = NULL;
    g_assert_false(ns_edit_array(document, 1001, &step, &too_long));
    assert_contains(too_long->message, "from 2 to 1000");
    g_assert_true(ns_edit_array(document, 1000, &step, NULL));
    g_assert_false(ns_edit_array(document, 11, &step, &too_many));
    assert_contains(too_many->message, "10000 doors");
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(reopened)), ==, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        g_autofree char *path = g_strconcat("/limits/", LIMITS[i].name, NULL);
        g_test_add_data_func(path, &LIMITS[i], test_limit);
    }
    g_test_add_func("/limits/nesting-of-prefabs", test_nesting_of_prefabs);
    g_test_add_func("/limits/many-large-prefabs", test_many_large_prefabs);
    g_test_add_func("/limits/heightmap", test_heightmap);
    g_test_add_func("/limits/out-of-reach", test_the_key_that_is_out_of_reach_is_named);
    g_test_add_func("/limits/nesting", test_nesting);
    g_test_add_func("/limits/nesting-of-mesh-nodes", test_nesting_of_mesh_nodes);
    g_test_add_func("/limits/file-size", test_file_size);
    g_test_add_func("/limits/commas-in-text", test_commas_in_text_are_not_values);
    g_test_add_func("/limits/trace-length", test_trace_length);
    g_test_add_func("/limits/an-edit-past-a-limit", test_an_edit_past_a_limit_is_refused);
    g_test_add_func("/limits/an-edit-of-a-prefab", test_an_edit_of_a_prefab_past_a_limit_is_refused);
    g_test_add_func("/limits/an-array", test_an_array_past_a_limit_is_refused);
    return g_test_run();
}
