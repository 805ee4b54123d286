/* Copies of prefabs: what they bring, their overrides, editing in place, and their files. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "analysis/check/report.h"
#include "analysis/reach/fix.h"
#include "base/error.h"
#include "document/edit/arrange.h"
#include "document/edit/catalog.h"
#include "document/edit/copies.h"
#include "document/edit/custom.h"
#include "document/edit/meshes.h"
#include "document/edit/prefabs.h"
#include "document/recovery.h"
#include "export/export.h"
#include "file/level-file.h"
#include "file/property-json.h"
#include "hand.h"
#include "live/file-watch.h"
#include "model/kinds/agent.h"
#include "model/kinds/object.h"
#include "model/kinds/route.h"
#include "rounds.h"
#include "support.h"

#define V ns_vec3
#define COPY(name, file, rest) "{'name': '" name "', 'shape': 'prefab', 'file': '" file ".navlevel'" rest "}"
#define HUT_WITH(height, more)                                                                               \
    LEVEL("'areas': [{'name': 'Mud', 'cost': 4}], 'objects': ["                                              \
          "{'name': 'Block', 'shape': 'box', 'position': [2, 1, 0], 'size': [4, " height                     \
          ", 4], 'properties': {'hp': 3}},"                                                                  \
          "{'name': 'Slope', 'shape': 'ramp', 'position': [-1, 0.5, 1], 'rotation': [0, 30, 0], 'area': "    \
          "'Mud'},"                                                                                          \
          "{'name': 'Hole', 'shape': 'cut', 'position': [4, 1, 0]}" more "],"                                \
          "'links': [{'name': 'Rope', 'start': [-0.8, 0, -1], 'end': [0.8, 2, -1]}],"                        \
          "'routes': [{'name': 'Round', 'points': [[-2, 0, 0], [-2, 0, 3]]}],"                               \
          "'agents': [{'name': 'Guard', 'position': [-2, 0, 0], 'yaw': 90, 'route': 'Round'}]")
#define HUT HUT_WITH("2", "")
#define PAIR                                                                                                 \
    LEVEL("'objects': [" COPY("Left", "hut", ", 'position': [0, 0, -4]") "," COPY(                           \
        "Right", "hut",                                                                                      \
        ", 'position': [0, 0, 4], 'rotation': [0, 180, 0], 'overrides': {'Block': {'static': false}}") "]")
#define TOWN                                                                                                 \
    LEVEL("'objects': [" FLOOR "," COPY("A", "hut", ", 'position': [10, 0, 0]") "," COPY(                    \
        "B", "hut",                                                                                          \
        ", 'position': [0, 0, 20], 'rotation': [0, 90, 0], 'scale': "                                        \
        "[-1, 1, 1]") "," COPY("Pair", "pair",                                                               \
                               ", 'position': [-20, 0, 0], "                                                 \
                               "'rotation': [0, 37, 0]") "],"                                                \
                                                         "'agents': "                                        \
                                                         "[{'name': "                                        \
                                                         "'Player', "                                        \
                                                         "'position': "                                      \
                                                         "[0, 0, 0], "                                       \
                                                         "'route': "                                         \
                                                         "'A/Round'}]")

#define assert_at(document, name, x, y, z) assert_near(find_named(document, name)->position, V(x, y, z), 1e-5)

static NsDocument *open_town(void)
{
    write_file("hut.navlevel", HUT);
    write_file("pair.navlevel", PAIR);
    return open_text(TOWN);
}

static void keep_text(char **kept, const char *text)
{
    g_free(*kept);
    *kept = g_strdup(text);
}

static void set_value(NsDocument *document, const char *name, const NsProperty *property, double value)
{
    select_named(document, name);
    g_assert_true(ns_edit_property(document, ns_document_get_selection(document), property, 0, value, NULL));
}

static void open_copy(NsDocument *document, const char *name)
{
    g_assert_true(ns_document_open_copy(document, find_named(document, name)->id, NULL));
}

static void add_box(NsDocument *document, NavVec3 position)
{
    NsObject *box = ns_object_new("Crate", NS_SHAPE_BOX);
    box->position = position;
    ns_edit_add(document, box);
}

static gboolean has_item(NsDocument *document, const char *name)
{
    ns_foreach_object (object, ns_document_get_level(document))
        if (g_str_equal(object->name, name))
            return TRUE;
    return FALSE;
}

static const char *area_of(NsDocument *document, const char *name)
{
    return ns_level_find_area(ns_document_get_level(document),
                              find_named(document, name)->instances[0].surface.area)
        ->name;
}

static void append_item(GString *text, const NsLevel *level, const NsObject *item)
{
    const NsObject *parent = ns_level_find_object(level, item->parent);
    g_string_append_printf(text, "%s under %s:", item->name, parent ? parent->name : "");
    ns_foreach_property (property, item->kind) {
        g_autoptr(json_t) value = ns_property_can_be_overridden(property)
                                      ? ns_object_property_to_json(item, property, level)
                                      : NULL;
        if (value && ns_property_applies(property, item))
            ns_json_append(text, value);
    }
    if (item->properties)
        ns_json_append(text, item->properties);
    /* Rounded off the grid, on which halves would go either way. */
    NavVec3 low = ns_vec3_add(item->bounds.min, V(0.00123, 0.00123, 0.00123)),
            size = ns_bounds_size(item->bounds);
    if (item->shape != NS_SHAPE_GROUP && item->shape != NS_SHAPE_PREFAB)
        g_string_append_printf(text, " %.0f %.0f %.0f %.0f", floor(low.x * 10), floor(low.y * 10),
                               floor(low.z * 10), floor(ns_vec3_length(size) * 10 + 0.0123));
    g_string_append_c(text, '\n');
}

/* All that the level has in it, whether saved or worked out. */
static char *describe(const NsLevel *level)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) items = ns_level_list_as_reopened(level);
    g_assert_cmpuint(items->len, ==, ns_level_get_object_count(level));
    for (guint i = 0; i < items->len; i++)
        append_item(text, level, items->pdata[i]);
    return g_string_free(text, FALSE);
}

static void assert_same(NsDocument *a, NsDocument *b)
{
    g_autofree char *first = describe(ns_document_get_level(a));
    g_autofree char *second = describe(ns_document_get_level(b));
    g_auto(GStrv) lines = g_strsplit(first, "\n", -1);
    g_auto(GStrv) others = g_strsplit(second, "\n", -1);
    for (guint i = 0; lines[i]; i++)
        g_assert_cmpstr(lines[i], ==, others[i]);
}

static GBytes *hash_inputs(NsDocument *document)
{
    uint8_t hash[NAV_HASH_SIZE];
    g_autoptr(NsLevel) level = ns_level_as_reopened(ns_document_get_level(document));
    ns_level_hash_inputs(level, hash);
    return g_bytes_new(hash, sizeof hash);
}

/* With another hash, `bake --check` would call the window's export out of date. */
static void assert_survives_saving(NsDocument *document)
{
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    for (const char *const *warning = ns_document_get_warnings(reopened); *warning; warning++)
        g_test_message("%s", *warning);
    assert_same(document, reopened);
    g_autoptr(GBytes) hash = hash_inputs(document);
    g_autoptr(GBytes) reopened_hash = hash_inputs(reopened);
    g_assert_true(g_bytes_equal(hash, reopened_hash));
    g_assert_false(ns_document_get_modified(document));
    g_assert_false(ns_document_get_modified(reopened));
}

static void test_copies_bring_everything(void)
{
    g_autoptr(NsDocument) document = open_town();
    g_assert_null(ns_document_get_warnings(document)[0]);
    assert_at(document, "A/Block", 12, 1, 0);
    assert_at(document, "B/Block", 0, 1, 22);
    g_assert_cmpfloat(fabs(ns_as_agent(find_named(document, "B/Guard"))->yaw), <, 1e-6);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "B/Guard")), ==,
                     find_named(document, "B/Round")->id);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Player")), ==,
                     find_named(document, "A/Round")->id);
    g_assert_cmpstr(area_of(document, "Pair/Left/Slope"), ==, "Mud");
    g_assert_true(find_named(document, "Pair/Left/Block")->instances[0].is_static);
    g_assert_false(find_named(document, "Pair/Right/Block")->instances[0].is_static);
    const NsGeometry *cut = find_named(document, "A/Block")->instances[0].geometry;
    g_assert_cmpuint(cut->triangle_count, >, 12);
    g_assert_true(find_named(document, "B/Block")->instances[0].geometry == cut);
    g_assert_true(find_named(document, "Pair/Left/Block")->instances[0].geometry == cut);
    g_autofree char *text = encode_level(document);
    g_assert_null(strstr(text, "Block"));
    assert_survives_saving(document);
}

static void test_a_stretched_copy_is_exact(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [" COPY("A", "hut", ", 'scale': [3, 1, 1]") "]"));
    g_assert_cmpfloat_with_epsilon(ns_bounds_size(find_named(document, "A/Slope")->bounds).x,
                                   3 * (0.5 + sqrt(0.75)), 1e-9);
    g_assert_cmpfloat_with_epsilon(ns_bounds_size(find_named(document, "A/Slope")->bounds).z,
                                   0.5 + sqrt(0.75), 1e-9);
    g_autoptr(GError) error = NULL;
    g_assert_false(ns_document_open_copy(document, find_named(document, "A")->id, &error));
    assert_contains(error->message, "stretched");
}

static void test_overrides(void)
{
    g_autoptr(NsDocument) document = open_town();
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    set_value(document, "A/Guard", &ns_property_target, find_named(document, "Player")->id);
    set_value(document, "B/Guard", &ns_property_route, 0);
    set_value(document, "Pair/Right/Block", &ns_property_static, TRUE);
    g_assert_true(ns_edit_rename(document, find_named(document, "A/Round")->id, "Beat", NULL));
    set_value(document, "B", &ns_property_area, NAV_AREA_CLIMB);
    g_assert_cmpstr(area_of(document, "A/Block"), ==, "Jump");
    g_assert_cmpstr(area_of(document, "B/Block"), ==, "Climb");
    g_assert_cmpstr(area_of(document, "B/Slope"), ==, "Mud");
    assert_survives_saving(document);
    g_autofree char *hut = read_file(test_path("hut.navlevel"));
    g_assert_null(strstr(hut, "Jump"));

    select_named(document, "A");
    ns_edit_nudge(document, V(0, 0, 5));
    g_autofree char *copied = copy_selection(document);
    g_assert_true(paste_text(document, copied, NULL));
    assert_at(document, "A 2/Block", 12, 1, 5);
    g_assert_cmpstr(area_of(document, "A 2/Block"), ==, "Jump");
    ns_edit_revert_overrides(document);
    g_assert_cmpstr(area_of(document, "A 2/Block"), ==, "Walkable");
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_WALKABLE);
    g_assert_cmpuint(find_named(document, "A/Block")->overridden, ==, 0);
}

static void test_a_closed_copy_keeps_its_shape(void)
{
    g_autoptr(NsDocument) document = open_town();
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    move_object(document, "A/Block", V(0, 0, 0));
    assert_contains(why, "“A/Block” is part of a prefab");
    select_named(document, "B/Rope");
    ns_edit_delete(document);
    assert_contains(why, "“B/Rope” is part of a prefab");
    ns_edit_delete_area(document, ns_level_find_area_named(ns_document_get_level(document), "Mud")->id);
    assert_contains(why, "uses “Mud”");
    g_assert_false(ns_document_get_modified(document));
}

static void test_editing_in_place(void)
{
    g_autoptr(NsDocument) document = open_town();
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    assert_survives_saving(document);
    g_autofree char *town = read_file(ns_document_get_path(document));
    g_autofree char *pair = read_file(test_path("pair.navlevel"));
    open_copy(document, "B");
    move_object(document, "B/Block", V(0, 1, 23));
    add_box(document, V(1, 3, 25));
    g_assert_cmpstr(ns_edit_get_single(document)->name, ==, "B/Crate");
    select_named(document, "B/Round");
    ns_edit_delete(document);
    assert_at(document, "A/Block", 13, 1, 0);
    assert_at(document, "A/Crate", 15, 3, 1);
    g_assert_true(has_item(document, "Pair/Right/Crate"));
    g_assert_false(has_item(document, "Pair/Left/Round"));
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Player")), ==, 0);
    g_assert_cmpstr(area_of(document, "A/Block"), ==, "Jump");
    ns_document_undo(document);
    assert_survives_saving(document);
    g_autofree char *town_after = read_file(ns_document_get_path(document));
    g_autofree char *pair_after = read_file(test_path("pair.navlevel"));
    g_assert_cmpstr(town_after, ==, town);
    g_assert_cmpstr(pair_after, ==, pair);

    ns_document_undo(document);
    ns_document_undo(document);
    g_assert_true(ns_document_get_modified(document));
    assert_survives_saving(document);
    assert_at(document, "A/Block", 12, 1, 0);
    select_named(document, "Floor");
    g_assert_null(ns_document_get_open_copy(document));
}

static void test_editing_inside_a_nested_copy(void)
{
    g_autoptr(NsDocument) document = open_town();
    open_copy(document, "Pair/Right");
    set_value(document, "Pair/Right/Slope", &ns_property_area, NAV_AREA_CLIMB);
    g_assert_cmpstr(area_of(document, "A/Slope"), ==, "Climb");
    ns_document_close_copy(document);
    g_assert_cmpstr(ns_document_get_open_copy(document)->name, ==, "Pair");
    set_value(document, "Pair/Left/Slope", &ns_property_area, NAV_AREA_JUMP);
    g_assert_cmpstr(area_of(document, "A/Slope"), ==, "Climb");
    assert_survives_saving(document);
    g_autofree char *pair = read_file(test_path("pair.navlevel"));
    assert_contains(pair, "\"Slope\": {\"area\": \"Jump\"}");

    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    open_copy(document, "A");
    ns_edit_place_prefab(document, find_named(document, "Pair")->prefab, V(0, 0, 0));
    assert_contains(why, "instance of itself");
}

static void test_making_and_unpacking_keep_the_navmesh(void)
{
    g_autoptr(NsDocument) document = open_text(HUT_WITH("2", "," FLOOR));
    g_autoptr(NavMesh) before = ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
    NsId ids[] = {find_named(document, "Block")->id, find_named(document, "Slope")->id,
                  find_named(document, "Hole")->id, find_named(document, "Guard")->id};
    ns_document_select(document, ns_selection_new(ids, G_N_ELEMENTS(ids)));
    g_autoptr(GError) error = NULL;
    g_assert_false(ns_edit_make_prefab(document, ns_document_get_path(document), &error));
    assert_contains(error->message, "own file");
    g_assert_true(ns_edit_make_prefab(document, test_path("Shed.navlevel"), NULL));
    g_assert_cmpuint(find_named(document, "Shed/Block")->id, ==, ids[0]);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Shed/Guard")), ==,
                     find_named(document, "Round")->id);
    assert_survives_saving(document);
    for (int round = 0; round < 2; round++) {
        g_autoptr(NavMesh) after =
            ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
        g_assert_cmpfloat_with_epsilon(nav_mesh_area(after), nav_mesh_area(before), 1e-3);
        g_assert_cmpint(ns_edit_unpack(document, NULL), ==, round == 0);
    }
    g_assert_null(find_named(document, "Shed/Block")->origin);
    assert_survives_saving(document);
}

static void test_unpacking_keeps_inner_copies(void)
{
    g_autoptr(NsDocument) document = open_town();
    set_value(document, "Pair/Right/Slope", &ns_property_area, NAV_AREA_JUMP);
    select_named(document, "Pair");
    g_assert_true(ns_edit_unpack(document, NULL));
    g_assert_null(find_named(document, "Pair/Right")->origin);
    g_assert_false(find_named(document, "Pair/Right/Block")->is_static);
    g_assert_cmpstr(area_of(document, "Pair/Right/Slope"), ==, "Jump");
    assert_survives_saving(document);
}

static void test_a_missing_prefab_loses_nothing(void)
{
    g_autoptr(NsDocument) whole = open_town();
    set_value(whole, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    assert_survives_saving(whole);
    g_unlink(test_path("hut.navlevel"));
    g_autoptr(NsDocument) document = ns_document_open(ns_document_get_path(whole), NULL, NULL);
    assert_contains(ns_document_get_warnings(document)[0], "hut.navlevel");
    move_object(document, "Floor", V(0, -0.5, 1));
    move_object(document, "Floor", V(0, -0.5, 0));
    g_autofree char *text = encode_level(document);
    assert_contains(text, "\"overrides\": {\"Block\": {\"area\": \"Jump\"}}");
    assert_contains(text, "\"route\": \"A/Round\"");
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    write_file("hut.navlevel", HUT);
    wait_until(has_item(document, "Pair/Left/Block"));
    assert_same(document, whole);
}

static void test_changes_on_disk(void)
{
    g_autoptr(NsDocument) document = open_town();
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(watch, "file-failed", G_CALLBACK(keep_text), &why);
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    assert_survives_saving(document);
    write_file("hut.navlevel", HUT_WITH("7", ""));
    wait_until(find_named(document, "Pair/Left/Block")->size.y == 7);
    g_assert_cmpstr(area_of(document, "A/Block"), ==, "Jump");
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Player")), ==,
                     find_named(document, "A/Round")->id);
    g_assert_false(ns_document_get_modified(document));
    /* As when another branch is checked out for a while. */
    write_file("hut.navlevel", LEVEL("'objects': []"));
    wait_until(!has_item(document, "A/Block"));
    write_file("hut.navlevel", HUT_WITH("7", ""));
    wait_until(has_item(document, "A/Block"));
    g_assert_cmpstr(area_of(document, "A/Block"), ==, "Jump");
    g_assert_false(find_named(document, "Pair/Right/Block")->is_static);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Player")), ==,
                     find_named(document, "A/Round")->id);
    ns_document_undo(document);
    g_assert_cmpfloat(find_named(document, "A/Block")->size.y, ==, 7);

    open_copy(document, "A");
    add_box(document, V(0, 0, 0));
    write_file("hut.navlevel", HUT_WITH("9", ""));
    wait_until(why != NULL);
    assert_contains(why, "unsaved changes");
    g_assert_true(has_item(document, "B/Crate"));
}

static void keep_result(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

static void test_a_save_spares_what_others_wrote(void)
{
    g_autoptr(NsDocument) document = open_town();
    open_copy(document, "A");
    add_box(document, V(0, 0, 0));
    write_file("hut.navlevel", HUT_WITH("9", ""));
    g_autoptr(GAsyncResult) result = NULL;
    g_autoptr(GError) error = NULL;
    ns_document_save_async(document, NULL, FALSE, keep_result, &result);
    wait_until(result != NULL);
    g_assert_false(ns_document_save_finish(result, &error));
    g_assert_error(error, NS_ERROR, NS_ERROR_CONFLICT);
    g_autofree char *hut = read_file(test_path("hut.navlevel"));
    g_assert_null(strstr(hut, "Crate"));
    g_assert_false(ns_document_save(document, test_path("pair.navlevel"), NULL));

    /* There is room for the level, which is the shorter, but not for the prefab. */
    g_autofree char *town = read_file(ns_document_get_path(document));
    for (int i = 0; i < 30; i++)
        add_box(document, V(i, 0, 0));
    move_object(document, "Floor", V(0, -9, 0));
    fill_disk(2000);
    g_assert_false(ns_document_save(document, NULL, NULL));
    free_disk();
    g_autofree char *town_after = read_file(ns_document_get_path(document));
    g_assert_cmpstr(town_after, ==, town);
    assert_survives_saving(document);
}

static void test_recovery_holds_unsaved_prefabs(void)
{
    g_autoptr(NsDocument) document = open_town();
    open_copy(document, "Pair/Left");
    add_box(document, V(0, 0, 0));
    g_autoptr(NsRecovery) recovery = ns_recovery_new();
    recovery->path = g_strdup(ns_document_get_path(document));
    recovery->checksum = g_strdup(ns_document_get_checksum(document));
    recovery->prefabs = ns_document_list_unsaved_prefabs(document, ns_document_get_level(document));
    g_assert_cmpuint(g_hash_table_size(recovery->prefabs), ==, 1);
    g_assert_true(ns_recovery_write(recovery, ns_document_get_level(document), ns_document_get_path(document),
                                    "Town", NULL));
    g_autoptr(NsDocument) recovered = ns_recovery_open(recovery, NULL);
    assert_same(recovered, document);
    assert_survives_saving(recovered);
}

static void test_bad_overrides(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" COPY(
        "A", "hut", ", 'overrides': {'Gone': {'static': false}, 'Block': {'position': [0, 9, 0]}}") "]"));
    g_assert_cmpuint(g_strv_length((char **)ns_document_get_warnings(document)), ==, 2);
    assert_at(document, "A/Block", 2, 1, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(ns_document_open(
        write_file("bad.navlevel",
                   LEVEL("'objects': [" COPY("A", "hut", ", 'overrides': {'Block': {'area': 'Lava'}}") "]")),
        NULL, &error));
    assert_contains(error->message, "object \"A\": override of \"Block\": \"area\"");
}

#define ONE_HUT LEVEL("'objects': [" FLOOR "," COPY("A", "hut", "") "]")

static NsPrefab *read_prefab(const char *name)
{
    NsPrefab *prefab = ns_prefab_load_prepared(test_path(name), NULL, NULL, NULL);
    g_assert_nonnull(prefab);
    return prefab;
}

static void add_box_in(NsDocument *document, const char *copy)
{
    open_copy(document, copy);
    add_box(document, V(0, 0, 0));
    ns_document_close_copy(document);
}

static void test_the_last_copy_is_cut_and_pasted(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(NsDocument) document = open_text(ONE_HUT);
    add_box_in(document, "A");
    g_autofree char *copied = copy_selection(document);
    ns_edit_delete(document);
    g_assert_true(paste_text(document, copied, NULL));
    g_assert_true(has_item(document, "A/Crate"));
    assert_survives_saving(document);
}

static void test_relinking(void)
{
    write_file("hut.navlevel", HUT);
    write_file("pair.navlevel", PAIR);
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" COPY("A", "hut", "") "," COPY(
        "B", "gone", ", 'overrides': {'Block': {'area': 'Jump'}}") "," COPY("Pair", "pair", "") "]"));
    add_box_in(document, "A");
    g_autoptr(NsPrefab) hut = read_prefab("hut.navlevel");
    ns_edit_relink_prefab(document, find_named(document, "B")->prefab_path, hut);
    g_assert_true(has_item(document, "B/Crate"));
    g_assert_cmpstr(area_of(document, "B/Block"), ==, "Jump");

    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    open_copy(document, "Pair");
    ns_edit_relink_prefab(document, hut->path, find_named(document, "Pair")->prefab);
    assert_contains(why, "instance of itself");
    write_file("tower.navlevel", HUT_WITH("9", ""));
    g_autoptr(NsPrefab) tower = read_prefab("tower.navlevel");
    ns_edit_relink_prefab(document, hut->path, tower);
    g_assert_cmpfloat(find_named(document, "Pair/Right/Block")->size.y, ==, 9);
    g_assert_false(find_named(document, "Pair/Right/Block")->is_static);
    assert_survives_saving(document);
}

static void test_one_file_by_two_paths(void)
{
    write_file("hut.navlevel", HUT);
    g_assert_no_errno(symlink("hut.navlevel", test_path("link.navlevel")));
    g_autoptr(NsDocument) document = open_text(ONE_HUT);
    g_autoptr(NsPrefab) linked = read_prefab("link.navlevel");
    ns_edit_place_prefab(document, linked, V(9, 0, 0));
    add_box_in(document, "A");
    g_assert_true(has_item(document, "hut/Crate"));

    g_autoptr(NsDocument) twice =
        open_text(LEVEL("'objects': [" COPY("A", "hut", "") "," COPY("B", "link", "") "]"));
    add_box_in(twice, "A");
    add_box_in(twice, "B");
    g_autoptr(GError) error = NULL;
    g_assert_false(ns_document_save(twice, NULL, &error));
    assert_contains(error->message, "are one file");
    ns_document_undo(twice);
    g_assert_true(ns_document_save(twice, test_path("twice.navlevel"), NULL));
}

static void test_undo_reaches_into_a_reloaded_prefab(void)
{
    g_autoptr(NsDocument) document = open_town();
    add_box_in(document, "A");
    write_file("pair.navlevel", LEVEL("'objects': [" COPY("Only", "hut", "") "]"));
    g_autoptr(NsPrefab) pair = read_prefab("pair.navlevel");
    gboolean is_new;
    g_assert_true(ns_document_set_prefab(document, pair, &is_new, NULL));
    g_assert_true(has_item(document, "Pair/Only/Crate"));
    ns_document_undo(document);
    g_assert_false(has_item(document, "Pair/Only/Crate"));
    ns_document_redo(document);
    assert_survives_saving(document);
}

static void test_a_reload_waits_for_a_drag(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(Hand) hand = hand_new(ONE_HUT);
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(hand->document);
    select_named(hand->document, "A");
    hand_use(hand, "move");
    hand_press(hand, V(2, 2, 1.5));
    hand_point(hand, V(4, 2, 1.5));
    g_assert_true(ns_document_in_gesture(hand->document));
    write_file("hut.navlevel", HUT_WITH("2", ", {'name': 'New', 'shape': 'box'}"));
    gint64 later = g_get_monotonic_time() + G_TIME_SPAN_SECOND / 2;
    wait_until(g_get_monotonic_time() > later);
    hand_point(hand, V(5, 2, 1.5));
    hand_release(hand, V(5, 2, 1.5));
    wait_until(has_item(hand->document, "A/New"));
    assert_at(hand->document, "A/New", 3, 0, 0);
    assert_survives_saving(hand->document);
}

static void test_locked_and_repeated_items(void)
{
    write_file("hut.navlevel", HUT_WITH("2", ", {'name': 'Block', 'shape': 'box', 'locked': true}"));
    g_autoptr(NsDocument) document = open_text(ONE_HUT);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    ns_foreach_object (item, ns_document_get_level(document))
        if (item->locked)
            ns_document_select(document, ns_selection_new(&item->id, 1));
    ns_edit_property(document, ns_document_get_selection(document), &ns_property_hidden, 0, TRUE, NULL);
    assert_contains(why, "two items of that name");
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    assert_survives_saving(document);
    select_named(document, "A");
    ns_edit_delete(document);
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(document)), ==, 1);
}

static void test_meshes_in_a_prefab(void)
{
    const char *square = "o Top\nv 0 0 0\nv 0 0 4\nv 4 0 4\nf 1 2 3\no Lid\nv 0 1 0\nf 4 2 3\n";
    write_file("new.obj", square);
    write_file("hut.navlevel", LEVEL("'objects': [{'name': 'Rock', 'shape': 'mesh', 'file': 'old.obj', "
                                     "'nodes': [{'node': 'Lid', 'hidden': true}]}]"));
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [" COPY("A", "hut", "") "," COPY("B", "hut", "") "]"));
    g_autoptr(NsMeshFile) mesh = ns_mesh_file_load(test_path("new.obj"), NULL, NULL);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    ns_edit_relink(document, test_path("old.obj"), test_path("new.obj"), mesh);
    assert_contains(why, "Open or unpack “A”");
    g_clear_pointer(&why, g_free);
    open_copy(document, "A");
    ns_edit_relink(document, test_path("old.obj"), test_path("new.obj"), mesh);
    g_assert_true(find_named(document, "B/Rock")->instances[1].is_hidden);
    ns_edit_show_all(document);
    g_assert_null(why);
    g_assert_false(find_named(document, "B/Rock")->instances[1].is_hidden);
    assert_survives_saving(document);
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    write_file("new.obj", "v 0 0 0\nv 0 0 7\nv 4 0 4\nf 1 2 3\n");
    wait_until(find_named(document, "B/Rock")->bounds.max.z == 7);
    g_assert_false(ns_document_get_modified(document));
}

static void test_agent_types_in_another_order(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(NsDocument) document = open_text(LEVEL(
        "'agent_types': [{'name': 'Ogre'}, {'name': 'Humanoid'}], 'objects': [" COPY("A", "hut", "") "]"));
    g_assert_cmpuint(ns_as_agent(find_named(document, "A/Guard"))->type, ==, 1);
    open_copy(document, "A");
    NsObject *guard = ns_object_copy(find_named(document, "A/Guard"));
    ns_as_editable_agent(guard)->type = 0;
    ns_edit_replace(document, "Change Type", guard);
    g_assert_cmpuint(ns_as_agent(find_named(document, "A/Guard"))->type, ==, 0);
    assert_survives_saving(document);
}

static void test_a_shared_project_and_save_as(void)
{
    g_autoptr(NsDocument) document = open_text(HUT_WITH("2", "," FLOOR));
    g_assert_true(ns_edit_set_project(document, test_path("game.navproject"), NULL));
    select_named(document, "Slope");
    g_assert_true(ns_edit_make_prefab(document, test_path("Shed.navlevel"), NULL));
    assert_survives_saving(document);
    NsArea mud = *ns_level_find_area_named(ns_document_get_level(document), "Mud");
    mud.cost = 9;
    g_assert_true(ns_edit_area(document, &mud, NULL));
    assert_survives_saving(document);
    add_box_in(document, "Shed");
    g_assert_no_errno(g_mkdir(test_path("other"), 0700));
    g_assert_true(ns_document_save(document, test_path("other/town.navlevel"), NULL));
    assert_survives_saving(document);
}

static gboolean apply_first_fix(const NsReport *report, NsDocument *document)
{
    return ns_report_apply_fix(report, report->problems->pdata[0], document, NULL);
}

static void test_fixes(void)
{
    write_file("hut.navlevel",
               LEVEL("'objects': [{'name': 'Gate', 'shape': 'doorway', 'position': [0, 1.5, 0], "
                     "'size': [6, 3, 0.2], 'door_width': 0.6}]"));
    g_autoptr(NsDocument) document = open_text(ONE_HUT);
    g_autoptr(NsReport) report =
        ns_report_new(ns_document_get_level(document), 0, NULL, NULL, &(NsBakeOptions){0}, NULL);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    apply_first_fix(report, document);
    assert_contains(why, "Open or unpack “A”");
    open_copy(document, "A");
    g_assert_true(apply_first_fix(report, document));
    g_assert_cmpfloat(find_named(document, "A/Gate")->door_width, >, 1);

    g_autoptr(GArray) tweaks = g_array_new(FALSE, FALSE, sizeof(NsTweak));
    g_array_append_vals(tweaks, &(NsTweak){.kind = NS_TWEAK_ADD_LINK, .gap = {V(8, 0, 8), V(9, 0, 8)}}, 1);
    ns_edit_apply_tweaks(document, 0, tweaks, &(guint32){0});
    g_assert_null(find_named(document, "Link")->origin);
    assert_survives_saving(document);
}

static void draw_wall(Hand *hand, NavVec3 from, NavVec3 to)
{
    hand_use(hand, "wall");
    hand_drag(hand, from, to);
    g_assert_false(ns_toolbox_is_busy(hand->toolbox));
}

static void test_building_on_a_copy_and_in_it(void)
{
    write_file("hut.navlevel", LEVEL("'objects': []"));
    g_autoptr(Hand) hand = hand_new(LEVEL(
        "'objects': [" FLOOR "," COPY("A", "hut", ", 'rotation': [0, 90, 0], 'scale': [-1, 1, 1]") "," COPY(
            "B", "hut", ", 'position': [50, 0, 0]") "]"));
    NsDocument *document = hand->document;
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    open_copy(document, "A");
    draw_wall(hand, V(-4, 0, 0), V(0, 0, 0));
    draw_wall(hand, V(0, 0, 0), V(0, 0, -3));
    g_assert_cmpuint(find_named(document, "B/Wall")->points->len, ==, 3);
    hand_use(hand, "door-opening");
    hand_click(hand, V(-3, 1, 0.1));
    double volume = check_solid(find_named(document, "B/Wall"));
    g_assert_cmpfloat(volume, <, 7 * 0.2 * 3 - 0.3);
    assert_survives_saving(document);

    ns_document_close_copy(document);
    draw_wall(hand, V(-4, 0, 0), V(-4, 0, 3));
    g_assert_null(find_named(document, "Wall")->origin);
    hand_use(hand, "window-opening");
    hand_click(hand, V(-1, 1.5, 0.1));
    g_assert_cmpuint(ns_edit_get_single(document)->parent, ==, find_named(document, "A")->id);
    g_assert_cmpfloat(check_solid(find_named(document, "A/Wall")), <, volume - 0.1);
    g_assert_cmpfloat(check_solid(find_named(document, "B/Wall")), ==, volume);
    open_copy(document, "A");
    draw_wall(hand, V(-4, 0, 3), V(0, 0, 3));
    g_assert_cmpuint(find_named(document, "Wall")->points->len, ==, 2);
    g_assert_nonnull(ns_edit_get_single(document)->origin);
    g_assert_null(why);
    assert_survives_saving(document);
}

static void test_markup_on_an_inner_copy(void)
{
    g_autoptr(NsDocument) document = open_town();
    open_copy(document, "Pair");
    select_named(document, "Pair/Left/Round");
    ns_edit_duplicate(document, V(1, 0, 0));
    open_copy(document, "Pair/Left");
    select_named(document, "Pair/Left/Round 2");
    g_assert_cmpstr(ns_document_get_open_copy(document)->name, ==, "Pair");
    g_assert_true(ns_edit_group(document, NULL));
    assert_survives_saving(document);
}

static void select_any(NsDocument *document, GRand *random)
{
    const NsLevel *level = ns_document_get_level(document);
    for (int try = 0; try < 20 && ns_level_get_object_count(level) > 0; try++) {
        const NsObject *item = ns_level_get_object_at(
            level, (guint)g_rand_int_range(random, 0, (int)ns_level_get_object_count(level)));
        if (try == 19 || (level->open_copy ? ns_level_is_under(level, item, level->open_copy)
                                           : !item->origin || try > 2)) {
            ns_document_select(document, ns_selection_new(&item->id, 1));
            return;
        }
    }
}

static void edit_at_random(NsDocument *document, GRand *random, int step)
{
    select_any(document, random);
    const NsSelection *selection = ns_document_get_selection(document);
    NsId id = selection->count ? selection->ids[0] : 0;
    g_autofree char *name = g_strdup_printf("Thing %d", step);
    g_autofree char *file = g_strconcat(name, ".navlevel", NULL);
    g_autofree char *copied = NULL;
    int choice = g_rand_int_range(random, 0, 23);
    g_test_message("step %d: %d on %s", step, choice, id ? ns_edit_get_single(document)->name : "");
    switch (choice) {
    case 0:
        ns_edit_nudge(document, V(1, 0, -2));
        break;
    case 1:
        ns_edit_delete(document);
        break;
    case 2:
        add_box(document, V(step, 0, 3));
        break;
    case 3:
        ns_edit_property(document, selection, &ns_property_area, 0, g_rand_int_range(random, 0, 4), NULL);
        break;
    case 4:
        ns_edit_property(document, selection, &ns_property_hidden, 0, g_rand_boolean(random), NULL);
        break;
    case 5:
        ns_edit_property(document, selection, &ns_property_rotation, 1, step * 25, NULL);
        break;
    case 6:
        ns_edit_rename(document, id, name, NULL);
        break;
    case 7:
        ns_edit_duplicate_again(document, V(2, 0, 0));
        break;
    case 8:
        copied = copy_selection(document);
        paste_text(document, copied, NULL);
        break;
    case 9:
        ns_edit_group(document, NULL);
        break;
    case 10:
        ns_edit_unpack(document, NULL);
        break;
    case 11:
        ns_edit_make_prefab(document, test_path(file), NULL);
        break;
    case 12:
        ns_document_close_copy(document);
        break;
    case 13:
        ns_edit_reparent(document, 0, NULL);
        break;
    case 14:
        select_any(document, random);
        ns_edit_reparent(document, id, NULL);
        break;
    case 15:
        ns_edit_mirror(document, step % 2 * 2, FALSE, NULL);
        break;
    case 16: {
        NsMotion turn = ns_motion_none();
        turn.degrees = 70;
        ns_edit_array(document, 3, &turn, NULL);
        break;
    }
    case 17:
        ns_edit_property(document, selection, &ns_property_locked, 0, g_rand_boolean(random), NULL);
        break;
    case 18:
        ns_document_undo(document);
        break;
    case 19:
        ns_document_begin(document, "Cancelled");
        ns_edit_delete(document);
        add_box(document, V(0, 0, 0));
        ns_document_cancel(document);
        break;
    default:
        for (const NsObject *above = ns_edit_get_single(document);
             above && !ns_document_open_copy(document, above->id, NULL);)
            above = ns_level_find_object(ns_document_get_level(document), above->parent);
    }
}

/* Whatever is done, the window holds what the files will give, and undo takes all of it back. */
static void test_random_edits(void)
{
    for (guint seed = 0; seed < count_rounds(3, 12, 600); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(NsDocument) document = open_town();
        g_autoptr(NsDocument) start = ns_document_open(ns_document_get_path(document), NULL, NULL);
        for (int step = 0; step < 40; step++) {
            edit_at_random(document, random, step);
            if (g_test_thorough() || step % 10 == 9)
                assert_survives_saving(document);
        }
        while (ns_document_get_undo_name(document))
            ns_document_undo(document);
        assert_same(document, start);
        assert_survives_saving(document);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/prefabs/copies-bring-everything", test_copies_bring_everything);
    g_test_add_func("/prefabs/a-stretched-copy-is-exact", test_a_stretched_copy_is_exact);
    g_test_add_func("/prefabs/overrides", test_overrides);
    g_test_add_func("/prefabs/bad-overrides", test_bad_overrides);
    g_test_add_func("/prefabs/a-closed-copy-keeps-its-shape", test_a_closed_copy_keeps_its_shape);
    g_test_add_func("/prefabs/editing-in-place", test_editing_in_place);
    g_test_add_func("/prefabs/editing-inside-a-nested-copy", test_editing_inside_a_nested_copy);
    g_test_add_func("/prefabs/making-and-unpacking-keep-the-navmesh",
                    test_making_and_unpacking_keep_the_navmesh);
    g_test_add_func("/prefabs/unpacking-keeps-inner-copies", test_unpacking_keeps_inner_copies);
    g_test_add_func("/prefabs/a-missing-prefab-loses-nothing", test_a_missing_prefab_loses_nothing);
    g_test_add_func("/prefabs/changes-on-disk", test_changes_on_disk);
    g_test_add_func("/prefabs/a-save-spares-what-others-wrote", test_a_save_spares_what_others_wrote);
    g_test_add_func("/prefabs/recovery-holds-unsaved-prefabs", test_recovery_holds_unsaved_prefabs);
    g_test_add_func("/prefabs/the-last-copy-is-cut-and-pasted", test_the_last_copy_is_cut_and_pasted);
    g_test_add_func("/prefabs/relinking", test_relinking);
    g_test_add_func("/prefabs/one-file-by-two-paths", test_one_file_by_two_paths);
    g_test_add_func("/prefabs/undo-reaches-into-a-reloaded-prefab", test_undo_reaches_into_a_reloaded_prefab);
    g_test_add_func("/prefabs/a-reload-waits-for-a-drag", test_a_reload_waits_for_a_drag);
    g_test_add_func("/prefabs/locked-and-repeated-items", test_locked_and_repeated_items);
    g_test_add_func("/prefabs/meshes-in-a-prefab", test_meshes_in_a_prefab);
    g_test_add_func("/prefabs/agent-types-in-another-order", test_agent_types_in_another_order);
    g_test_add_func("/prefabs/a-shared-project-and-save-as", test_a_shared_project_and_save_as);
    g_test_add_func("/prefabs/fixes", test_fixes);
    g_test_add_func("/prefabs/building-on-a-copy-and-in-it", test_building_on_a_copy_and_in_it);
    g_test_add_func("/prefabs/markup-on-an-inner-copy", test_markup_on_an_inner_copy);
    g_test_add_func("/prefabs/random-edits", test_random_edits);
    return g_test_run();
}
