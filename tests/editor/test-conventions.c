/* What the names and the extras of a file's nodes leave out, and how a rule brings it back. */
#include "command.h"
#include "document/edit/catalog.h"
#include "document/edit/objects.h"
#include "model/kinds/object.h"
#include "model/omissions.h"

#define NODE(name, rest) "{'name': '" name "', 'mesh': 0" rest "}"
#define EXTRAS(members) ", 'extras': {" members "}"

/* Each node has one triangle. */
static NsDocument *open_nodes(const char *nodes, const char *rules)
{
    static const float corners[] = {0, 0, 0, 0, 0, 9, 9, 0, 0};
    g_autofree char *data = g_base64_encode((const guchar *)corners, sizeof corners);
    g_autofree char *file =
        g_strdup_printf("{'asset': {'version': '2.0'}, 'nodes': [%s], 'meshes': [{'primitives': "
                        "[{'attributes': {'POSITION': 0}}]}],"
                        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
                        "'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
                        "'buffers': [{'byteLength': 36, 'uri': 'data:application/octet-stream;base64,%s'}]}",
                        nodes, data);
    write_file("m.gltf", file);
    g_autofree char *level = g_strdup_printf(
        LEVEL("'objects': [{'name': 'M', 'shape': 'mesh', 'file': 'm.gltf', 'nodes': [%s]}]"), rules);
    return open_text(level);
}

static char *list_baked(NsDocument *document)
{
    const NsObject *object = find_named(document, "M");
    GString *list = g_string_new(NULL);
    for (const NsInstance *each = object->instances; each < object->instances + object->instance_count;
         each++) {
        if (each->is_static)
            g_string_append_printf(list, "%s%s", list->len ? " " : "",
                                   ns_mesh_file_get_node_path(object->mesh, each->node));
        if (each->is_static && each->surface.area)
            g_string_append_printf(
                list, ":%s", ns_level_find_area(ns_document_get_level(document), each->surface.area)->name);
    }
    return g_string_free(list, FALSE);
}

static void check(const char *nodes, const char *rules, const char *expected)
{
    g_autoptr(NsDocument) document = open_nodes(nodes, rules);
    g_autofree char *baked = list_baked(document);
    g_assert_cmpstr(baked, ==, expected);
}

static void test_colliders(void)
{
    check(NODE("Wall", "") "," NODE("Wall_01", "") "," NODE("UCX_Wall_01_00", ""), "", "Wall UCX_Wall_01_00");
    check(NODE("Wall", ", 'children': [1]") "," NODE("ubx_wall", "") "," NODE("Wall", ""), "",
          "Wall/ubx_wall Wall#2");
    check(NODE("Rock", "") "," NODE("Rock.001", "") "," NODE("UCX_Rock_00.001", ""), "",
          "Rock UCX_Rock_00.001");
    check(NODE("Fence", "") "," NODE("Fence-colonly", "") "," NODE("Gate-col", ""), "",
          "Fence-colonly Gate-col");
    check(NODE("Rock_LOD0", "") "," NODE("Rock_LOD1", "") "," NODE("UCX_Rock_00", ""), "", "UCX_Rock_00");
    check(NODE("Wall", "") "," NODE("UCX_Wall_00",
                                    ", 'extensions': {'KHR_node_visibility': {'visible': false}}"),
          "", "Wall");
    check(NODE("Wall", "") "," NODE("UCX_Wall_00", ""),
          "{'pattern': 'wall', 'static': true}, {'pattern': 'UCX_*', 'static': false}", "Wall");
}

static void test_names(void)
{
    check(NODE("A", "") "," NODE("B-noimp.002", ", 'children': [2]") "," NODE("C", "") "," NODE("D-navmesh",
                                                                                                ""),
          "", "A");
    check(NODE("A", "") "," NODE("B-noimp", ", 'children': [2]") "," NODE("C", ""),
          "{'node': 'B-noimp', 'static': true}", "A B-noimp B-noimp/C");
    check(NODE("Level-navmesh", ""), "", "Level-navmesh");
    check(NODE("A_LOD2", "") "," NODE("A_LOD1", "") "," NODE("B", "") "," NODE("B_lod1", "") "," NODE(
              "Clod1", "") "," NODE("Clod2", ""),
          "", "A_LOD1 B Clod1 Clod2");
}

static void test_extras(void)
{
    check(NODE("A", ", 'children': [1, 2]" EXTRAS("'navsmith_static': 0, 'navsmith_area': 'Mud'")) "," NODE(
              "B", "") "," NODE("C", EXTRAS("'navsmith_static': true")),
          "", "A/C:Mud");
    check(NODE("A", EXTRAS("'navsmith_area': 'Mud'")) "," NODE("UCX_A", ""), "", "UCX_A:Mud");
    check(NODE("A", EXTRAS("'navsmith_static': false")) "," NODE("UCX_A", "") "," NODE("B", ""), "", "B");
    check(NODE("A", EXTRAS("'navsmith_area': 'Mud'")), "{'pattern': 'A', 'area': 'Jump'}", "A:Jump");

    g_autoptr(NsDocument) document = open_nodes(NODE("A", EXTRAS("'navsmith_area': 'Mud'")), "");
    ns_edit_delete_area(document, ns_level_find_area_named(ns_document_get_level(document), "Mud")->id);
    g_autofree char *baked = list_baked(document);
    g_assert_cmpstr(baked, ==, "A:Mud");
}

static void test_report(void)
{
    g_autoptr(NsDocument) document = open_nodes(NODE("A", "") "," NODE("UCX_A", ""), "");
    check_command_warns("bake keep.navlevel", 0, "Replaced by collision nodes: A");
    ns_edit_node(document, find_named(document, "M")->id, 0, &ns_property_static, TRUE);
    g_auto(GStrv) lines = ns_object_describe_import(find_named(document, "M"));
    g_assert_null(*lines);
}

static void test_own_greybox(void)
{
    write_file("a.navlevel",
               LEVEL("'areas': [{'name': 'Mud'}], 'objects': [" FLOOR
                     ", {'shape': 'doorway', 'position': [0, 1.5, 0], 'size': [20, 3, 0.5]},"
                     "{'shape': 'hill', 'position': [-5, 0.5, 5], 'size': [6, 1, 6], 'area': 'Mud'},"
                     "{'shape': 'box', 'position': [5, 1, 5], 'size': [4, 2, 4], 'static': false}]"));
    g_autofree char *first = run_command("bake a.navlevel -o a.glb --option geometry=true --json", 0);
    g_autofree char *second = run_command("bake a.glb --json", 0);
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(strchr(strstr(first, "area_m2"), ':') + 1, NULL),
                                   g_ascii_strtod(strchr(strstr(second, "area_m2"), ':') + 1, NULL), 0.05);
    check_command("probe a.glb --at -5,1,5", 0, "Mud");
    check_command("probe a.glb --at 5,0,5", 0, "UCX_Floor_00");
    check_command_warns("bake a.glb", 0, "Left out as a navmesh");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/conventions/colliders", test_colliders);
    g_test_add_func("/conventions/names", test_names);
    g_test_add_func("/conventions/extras", test_extras);
    g_test_add_func("/conventions/report", test_report);
    g_test_add_func("/conventions/own-greybox", test_own_greybox);
    return g_test_run();
}
