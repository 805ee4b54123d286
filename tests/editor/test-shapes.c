/* Primitives and what cuts leave of them must be closed solids, or the bake would find floor inside. */
#include "document/edit/objects.h"
#include "live/live-bake.h"
#include "model/corners.h"
#include "model/pick.h"
#include "model/shape.h"
#include "model/walls.h"
#include "nav/level-baker.h"
#include "rounds.h"
#include "support.h"

#define V ns_vec3

static NsId put(NsLevel *level, NsShape shape, NavVec3 position, NavVec3 size, NavVec3 rotation)
{
    NsObject *object = ns_object_new("Thing", shape);
    NsId id = object->id;
    object->position = position;
    object->size = size;
    object->rotation = rotation;
    object->roughness = 0.5;
    ns_level_put_object(level, object);
    ns_level_apply_cuts(level, NULL, NS_ANY_BUDGET);
    return id;
}

static void test_primitives_fill_their_box(void)
{
    for (NsShape shape = 0; shape < NS_SHAPE_COUNT; shape++) {
        if (!ns_shape_is_primitive(shape))
            continue;
        g_autoptr(NsLevel) level = ns_level_new();
        const NsObject *object =
            ns_level_find_object(level, put(level, shape, V(0, 0, 0), V(6, 3, 2), V(0, 0, 0)));
        /* A wall or a railing is a line through its box, and a spiral's steps are chords. */
        double across = ns_object_get_flat_axis(object) == 2 ? ns_object_get_thickness(object) / 2 : 1;
        double tolerance = shape == NS_SHAPE_RAILING || shape == NS_SHAPE_SPIRAL_STAIRS ? 0.05 : 1e-8;
        assert_near(object->bounds.min, V(-3, -1.5, -across), tolerance);
        assert_near(object->bounds.max, V(3, 1.5, across), tolerance);
        g_assert_cmpfloat(check_solid(object), >, 0);
        if (shape == NS_SHAPE_DOORWAY)
            g_assert_cmpfloat_with_epsilon(check_solid(object), 2 * (18 - 1.5 * 2.25), 1e-9);
    }
}

static void test_cut_volumes(void)
{
    const struct {
        NavVec3 position, size;
        double left;
    } cases[] = {
        {{0, -1, 0}, {2, 2, 4}, 48}, /* flush with three faces */
        {{0, 0, 0}, {2, 2, 9}, 48},  {{2, 2, 2}, {2, 2, 2}, 63}, {{0, 0, 0}, {1, 1, 1}, 63}, /* a cavity */
        {{0, 3, 0}, {2, 2, 2}, 64}, /* it only touches */
        {{0, 0, 0}, {1, 9, 9}, 48},  {{0, 0, 0}, {4, 4, 4}, 0},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(NsLevel) level = ns_level_new();
        NsId block = put(level, NS_SHAPE_BOX, V(0, 0, 0), V(4, 4, 4), V(0, 0, 0));
        NsId cut = put(level, NS_SHAPE_CUT, cases[i].position, cases[i].size, V(0, 0, 0));
        g_assert_cmpfloat_with_epsilon(check_solid(ns_level_find_object(level, block)), cases[i].left, 1e-9);
        ns_level_remove_object(level, cut);
        ns_level_apply_cuts(level, NULL, NS_ANY_BUDGET);
        g_assert_cmpuint(ns_level_find_object(level, block)->instances[0].geometry->triangle_count, ==, 12);
    }
}

static NavVec3 draw_vector(GRand *random, double low, double high, double step)
{
    double values[3];
    for (int i = 0; i < 3; i++)
        values[i] = round(g_rand_double_range(random, low, high) / step) * step;
    return V(values[0], values[1], values[2]);
}

static gboolean is_inside(const NsLevel *level, NavVec3 point)
{
    NsRay ray = {point, ns_vec3_normalize(V(0.31, 0.87, 0.29))};
    NsHit hit;
    return ns_level_pick(level, ray, INFINITY, NS_PICK_ANY, &hit) &&
           ns_vec3_dot(hit.normal, ray.direction) > 0;
}

static gboolean is_in_cut(const NsObject *cut, NavVec3 point)
{
    NsTransform frame = ns_object_get_transform(cut), inverse;
    g_assert_true(ns_transform_invert(&frame, &inverse));
    NavVec3 p = ns_transform_point(&inverse, point);
    return MAX(fabs(p.x), MAX(fabs(p.y), fabs(p.z))) < 0.5;
}

/* Each edge is run along as often one way as the other. */
static void assert_watertight(const NsGeometry *geometry)
{
    g_autoptr(GHashTable) balances = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < 3 * (size_t)geometry->triangle_count; i++) {
        gsize from = geometry->indices[i], to = geometry->indices[i % 3 == 2 ? i - 2 : i + 1];
        gpointer key = GSIZE_TO_POINTER(MIN(from, to) * geometry->vertex_count + MAX(from, to));
        int balance = GPOINTER_TO_INT(g_hash_table_lookup(balances, key)) + (from < to ? 1 : -1);
        if (balance == 0)
            g_hash_table_remove(balances, key);
        else
            g_hash_table_insert(balances, key, GINT_TO_POINTER(balance));
    }
    g_assert_cmpuint(g_hash_table_size(balances), ==, 0);
}

static void test_a_thousand_pits(void)
{
    for (int turn = 0; turn <= 7; turn += 7) {
        g_autoptr(NsLevel) level = ns_level_new();
        NsId slab = put(level, NS_SHAPE_BOX, V(78, 0, 48), V(160, 1, 100), V(0, 0, 0));
        for (int i = 0; i < 1000; i++) {
            NsObject *pit = ns_object_new("Pit", NS_SHAPE_CUT);
            pit->position = V(4 * (i % 40), 0, 4 * floor(i / 40.0));
            pit->size = V(2, 3, 1);
            pit->rotation = V(0, turn * i, 0);
            ns_level_put_object(level, pit);
        }
        ns_level_apply_cuts(level, NULL, NS_ANY_BUDGET);
        const NsObject *object = ns_level_find_object(level, slab);
        g_assert_cmpfloat_with_epsilon(check_solid(object), 16000 - 2000, 0.01);
        g_assert_cmpuint(object->instances[0].geometry->triangle_count, <, 100 * 1000);
        assert_watertight(object->instances[0].geometry);
    }
}

/* Neither leaves a film between them. */
static void test_cuts_that_nearly_meet(void)
{
    for (int step = -2; step <= 2; step++) {
        g_autoptr(NsLevel) level = ns_level_new();
        NsId block = put(level, NS_SHAPE_BOX, V(0, 0, 0), V(8, 4, 4), V(0, 0, 0));
        put(level, NS_SHAPE_CUT, V(-1, -1, 0), V(2, 2, 9), V(0, 0, 0));
        put(level, NS_SHAPE_CUT, V(1 + step * 4e-5, -1 + step * 2e-5, 0), V(2, 2, 9), V(0, 0, 0));
        NsHit hit;
        g_assert_true(ns_level_pick(level, (NsRay){{-1, -1, 0}, {1, 0, 0}}, INFINITY, NS_PICK_ANY, &hit));
        g_assert_cmpfloat_with_epsilon(hit.position.x, 2, 1e-3);
        g_assert_cmpfloat_with_epsilon(check_solid(ns_level_find_object(level, block)), 96, 0.01);
        assert_watertight(ns_level_find_object(level, block)->instances[0].geometry);
    }
}

static void test_random_cuts(void)
{
    for (guint32 seed = 0; seed < count_rounds(150, 600, 600); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        double step = seed % 2 ? 0.5 : 0.001, turn = seed % 4 == 1 ? 90 : 15;
        g_autoptr(NsLevel) whole = ns_level_new();
        NsId solid = put(whole, seed / 4 % NS_SHAPE_CUT, V(0, 0, 0), draw_vector(random, 2, 6, step),
                         draw_vector(random, 0, 90, turn));
        g_autoptr(NsLevel) level = ns_level_copy(whole);
        NsId cuts[6];
        guint count = 2 + seed % 5;
        for (guint i = 0; i < count; i++)
            cuts[i] = put(level, NS_SHAPE_CUT, draw_vector(random, -2, 2, step),
                          draw_vector(random, 1, 4, step), draw_vector(random, 0, 90, turn));
        g_test_message("seed %u", seed);
        check_solid(ns_level_find_object(level, solid));
        for (int i = 0; i < 50; i++) {
            NavVec3 point = draw_vector(random, -3, 3, 1e-9);
            gboolean is_cut = FALSE;
            for (guint k = 0; k < count; k++)
                is_cut |= is_in_cut(ns_level_find_object(level, cuts[k]), point);
            g_assert_cmpint(is_inside(level, point), ==, is_inside(whole, point) && !is_cut);
        }
    }
}

static void test_a_cut_opens_an_imported_wall(void)
{
    write_file("hall.obj", "v -9 0 -4\nv -9 0 4\nv 9 0 4\nv 9 0 -4\nv 0 0 -4\nv 0 0 4\nv 0 4 4\nv 0 4 -4\nf "
                           "1 2 3 4\nf 5 6 7 8\n");
    g_autoptr(NsDocument) document = open_text(
        LEVEL("'objects': [{'name': 'Hall', 'shape': 'mesh', 'file': 'hall.obj', 'scale': [-1, 1, 1]},"
              "{'name': 'Door', 'shape': 'cut', 'position': [0, 1.25, 0], 'size': [1, 2.5, 2]}]"));
    for (guint islands = 1; islands <= 2; islands++) {
        g_autoptr(NavMesh) mesh =
            ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
        g_assert_cmpuint(nav_mesh_island_count(mesh), ==, islands);
        move_object(document, "Door", V(0, 2, 0));
    }
}

#define PIT "{'name': 'Pit', 'shape': 'cut', 'size': [2, 2, 2]}"

static void test_an_edit_that_moves_nothing_keeps_the_cut_geometry(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR ", " PIT "]"));
    g_autoptr(NsLevel) before = ns_level_ref(ns_document_get_level(document));
    ns_edit_rename(document, find_named(document, "Floor")->id, "Yard", NULL);
    ns_edit_rename(document, find_named(document, "Pit")->id, "Well", NULL);
    g_assert_true(ns_level_bakes_alike(before, 0, ns_document_get_level(document), 0));
}

static void test_many_doorways_keep_their_geometry(void)
{
    g_autoptr(NsLevel) level = ns_level_new();
    for (int i = 0; i < 2000; i++)
        put(level, NS_SHAPE_DOORWAY, V(0, 0, i), V(4 + i, 3, 1), V(0, 0, 0));
    NsId twin = put(level, NS_SHAPE_DOORWAY, V(0, 9, 0), V(4, 3, 1), V(0, 0, 0));
    g_assert_true(ns_level_find_object(level, twin)->instances[0].geometry ==
                  ns_level_get_object_at(level, 0)->instances[0].geometry);
}

static NsDocument *open_large_field_with_pit(void)
{
    const int side = 141;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < side * side; i++)
        g_string_append_printf(text, "v %de-1 0 %de-1\n", i % side - side / 2, i / side - side / 2);
    for (int i = 1; i < side * (side - 1); i++)
        if (i % side != 0)
            g_string_append_printf(text, "f %d %d %d %d\n", i, i + side, i + side + 1, i + 1);
    write_file("field.obj", text->str);
    return open_text(LEVEL("'objects': [{'name': 'Field', 'shape': 'mesh', 'file': 'field.obj'}, " PIT "]"));
}

static gboolean has_hole_at(NsDocument *document, double x)
{
    NsHit hit;
    return !ns_level_pick(ns_document_get_level(document), (NsRay){{x, 5, 0}, {0, -1, 0}}, INFINITY,
                          NS_PICK_STATIC, &hit);
}

static void wait_for_cuts(NsDocument *document)
{
    g_assert_true(ns_document_is_cutting(document));
    wait_until(!ns_document_is_cutting(document));
}

static void test_a_large_mesh_is_cut_when_the_drag_ends(void)
{
    g_autoptr(NsDocument) document = open_large_field_with_pit();
    g_autoptr(NsLevel) before = ns_level_ref(ns_document_get_level(document));
    ns_document_begin(document, "Move");
    move_object(document, "Pit", V(3, 0, 0));
    g_assert_true(has_hole_at(document, 0) && !has_hole_at(document, 3));
    g_assert_false(ns_level_bakes_alike(before, 0, ns_document_get_level(document), 0));
    g_autoptr(NavMesh) during = ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
    ns_document_commit(document);
    wait_for_cuts(document);
    g_assert_true(!has_hole_at(document, 0) && has_hole_at(document, 3));
    assert_is_fresh_bake(during, ns_document_get_level(document));
}

static void test_undo_cuts_a_large_mesh_again_only_if_it_must(void)
{
    g_autoptr(NsDocument) document = open_large_field_with_pit();
    move_object(document, "Pit", V(3, 0, 0));
    wait_for_cuts(document);
    g_autoptr(NsLevel) moved = ns_level_ref(ns_document_get_level(document));
    g_autoptr(NsLevel) kept = ns_level_without_heavy_cuts(moved);
    g_assert_null(ns_level_get_object_at(kept, 0)->instances[0].recipe);
    ns_edit_rename(document, find_named(document, "Pit")->id, "Well", NULL);
    ns_document_undo(document);
    g_assert_true(ns_level_bakes_alike(moved, 0, ns_document_get_level(document), 0));
    ns_document_undo(document);
    g_assert_true(has_hole_at(document, 3));
    wait_for_cuts(document);
    g_assert_true(has_hole_at(document, 0) && !has_hole_at(document, 3));
    g_assert_false(ns_document_get_modified(document));
    ns_document_redo(document);
    wait_for_cuts(document);
    g_assert_true(!has_hole_at(document, 0) && has_hole_at(document, 3));
}

static void test_edits_go_on_while_a_worker_cuts(void)
{
    g_autoptr(NsDocument) document = open_large_field_with_pit();
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, FALSE);
    move_object(document, "Pit", V(3, 0, 0));
    move_object(document, "Pit", V(-3, 0, 0));
    ns_live_bake_set_live(bake, TRUE);
    g_assert_true(ns_live_bake_get_busy(bake));
    wait_for_cuts(document);
    g_assert_true(has_hole_at(document, -3) && !has_hole_at(document, 0) && !has_hole_at(document, 3));
    wait_until(ns_live_bake_get_current_mesh(bake));
    assert_is_fresh_bake(ns_live_bake_get_mesh(bake), ns_document_get_level(document));

    NsObject *everything = ns_object_copy(find_named(document, "Pit"));
    everything->size = V(900, 900, 900);
    ns_edit_replace(document, "Scale", everything);
    wait_for_cuts(document);
    g_assert_cmpuint(ns_level_get_object_at(ns_document_get_level(document), 0)->instance_count, ==, 0);
    wait_until(ns_live_bake_get_current_mesh(bake));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/shapes/primitives-fill-their-box", test_primitives_fill_their_box);
    g_test_add_func("/shapes/cut-volumes", test_cut_volumes);
    g_test_add_func("/shapes/a-thousand-pits", test_a_thousand_pits);
    g_test_add_func("/shapes/cuts-that-nearly-meet", test_cuts_that_nearly_meet);
    g_test_add_func("/shapes/random-cuts", test_random_cuts);
    g_test_add_func("/shapes/a-cut-opens-an-imported-wall", test_a_cut_opens_an_imported_wall);
    g_test_add_func("/shapes/cut-geometry-is-kept", test_an_edit_that_moves_nothing_keeps_the_cut_geometry);
    g_test_add_func("/shapes/a-large-mesh-is-cut-when-the-drag-ends",
                    test_a_large_mesh_is_cut_when_the_drag_ends);
    g_test_add_func("/shapes/undo-cuts-a-large-mesh-again",
                    test_undo_cuts_a_large_mesh_again_only_if_it_must);
    g_test_add_func("/shapes/edits-go-on-while-a-worker-cuts", test_edits_go_on_while_a_worker_cuts);
    g_test_add_func("/shapes/many-doorways", test_many_doorways_keep_their_geometry);
    return g_test_run();
}
