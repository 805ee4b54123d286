/* Past each limit of docs/reference/limits.md that is the editor's, the refusal names it. navcore's are in
 * its tests.
 */
#include <unistd.h>

#include "command.h"
#include "document/edit/motion.h"
#include "document/edit/objects.h"
#include "file/json.h"
#include "model/limits.h"

typedef struct Excess {
    const char *name;
    const char *before, *repeated, *after; /* in a level */
    guint count;
    const char *refusal;
} Excess;

static const Excess EXCESSES[] = {
    {"items", "'anchors': [", "{}", "]", NS_MAX_ITEMS + 1, "limit for a level is 250000 items"},
    {"values", "'later': [", "{}", "]", NS_JSON_MAX_VALUES / 2, "JSON values than the limit of 8000000"},
    {"triangles", "'objects': [", "{'shape': 'stairs', 'steps': 1000}", "]", 90000, "50000000 triangles"},
    {"mesh-nodes", "'objects': [", "{'shape': 'mesh', 'file': 'parts.obj'}", "]", 100000,
     "2000000 placed shapes and mesh nodes"},
    {"agents", "'agents': [", "{}", "]", NS_MAX_AGENTS + 1, "50000 agents"},
    {"spawned-agents", "'spawns': [", "{'max_alive': 10000}", "]", 6, "50000 agents"},
    {"cuts", "'objects': [", "{'shape': 'cut'}", "]", NS_MAX_CUTS + 1, "10000 cuts"},
    {"cuts-of-one-object", "'objects': [" FLOOR ",", "{'shape': 'cut'}", "]", NS_MAX_CUTS_OF_OBJECT + 1,
     "1000 cuts, and more reach \"Floor\""},
    {"layers", "'objects': [", "{'shape': 'box', 'size': [4, 1, 4]}", "]", 5000, "1024"},
    {"extent", "'objects': [", "{'shape': 'box', 'size': [90000, 1, 90000]}", "]", 1, "262144"},
};

static char *make_level(const char *before, const char *repeated, const char *after, guint count)
{
    g_autoptr(GString) members = g_string_new(before);
    for (guint i = 0; i < count; i++)
        g_string_append(g_string_append(members, i > 0 ? "," : ""), repeated);
    return g_strdup_printf(LEVEL("%s%s"), members->str, after);
}

static void write_parts(void)
{
    g_autoptr(GString) parts = g_string_new("v 0 0 0\nv 0 0 1\nv 1 0 0\n");
    for (guint i = 0; i < 1000; i++)
        g_string_append_printf(parts, "o part%u\nf 1 2 3\n", i);
    write_file("parts.obj", parts->str);
}

static void test_excess(gconstpointer data)
{
    const Excess *excess = data;
#ifdef __SANITIZE_ADDRESS__
    if (excess->count > NS_MAX_CUTS + 1) {
        g_test_skip("it allocates too often for ASan's unwinder");
        return;
    }
#endif
    g_autofree char *text = make_level(excess->before, excess->repeated, excess->after, excess->count);
    write_file("large.navlevel", text);
    write_parts();
    check_command("bake large.navlevel", 2, excess->refusal);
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
    g_autofree char *text =
        make_level("'spawns': [{'name': 'Gate', 'max_alive': 10000},", "{'max_alive': 10000}", "]", 3);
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(EXCESSES); i++) {
        g_autofree char *path = g_strconcat("/limits/", EXCESSES[i].name, NULL);
        g_test_add_data_func(path, &EXCESSES[i], test_excess);
    }
    g_test_add_func("/limits/nesting", test_nesting);
    g_test_add_func("/limits/nesting-of-mesh-nodes", test_nesting_of_mesh_nodes);
    g_test_add_func("/limits/file-size", test_file_size);
    g_test_add_func("/limits/commas-in-text", test_commas_in_text_are_not_values);
    g_test_add_func("/limits/trace-length", test_trace_length);
    g_test_add_func("/limits/an-edit-past-a-limit", test_an_edit_past_a_limit_is_refused);
    return g_test_run();
}
