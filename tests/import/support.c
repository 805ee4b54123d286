#include "support.h"

#include <string.h>

void init_tests(int *argc, char ***argv)
{
    g_test_init(argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

const char *write_file(const char *name, const void *data, gssize size)
{
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_CONSISTENT, 0700, NULL));
    return g_intern_string(path);
}

NsModel *import_path(const char *path)
{
    g_autoptr(GError) error = NULL;
    NsModel *model = ns_import_model(path, NULL, &error);
    g_assert_no_error(error);
    return model;
}

NsModel *import_text(const char *name, const char *text)
{
    return import_path(write_file(name, text, -1));
}

void assert_refused(const char *path, NsImportError code, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ns_import_model(path, NULL, &error));
    g_assert_error(error, NS_IMPORT_ERROR, (int)code);
    if (!g_str_has_prefix(error->message, path) ||
        !g_pattern_match_simple(pattern, error->message + strlen(path)))
        g_error("\"%s\" does not match \"%s\"", error->message, pattern);
}

static void measure_mesh(const NsModelMesh *mesh, const NsTransform *placement, Measures *measures)
{
    double half = ns_transform_determinant(placement) < 0 ? -0.5 : 0.5;
    for (gsize i = 0; i < mesh->triangle_count; i++) {
        NavVec3 corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = ns_transform_point(placement, mesh->positions[mesh->indices[3 * i + k]]);
            measures->bounds = ns_bounds_add(measures->bounds, corners[k]);
        }
        NavVec3 normal = ns_vec3_scale(
            ns_vec3_cross(ns_vec3_sub(corners[1], corners[0]), ns_vec3_sub(corners[2], corners[0])), half);
        measures->facing = ns_vec3_add(measures->facing, normal);
        measures->area += ns_vec3_length(normal);
        measures->triangles++;
    }
}

Measures measure(const NsModel *model, NsUpAxis up)
{
    Measures measures = {.bounds = ns_bounds_empty()};
    for (uint32_t i = 0; i < model->node_count; i++) {
        uint32_t mesh = ns_model_get_node(model, i)->mesh;
        NsTransform placement;
        ns_model_get_placement(model, i, up, placement.m);
        if (mesh != NS_MODEL_NONE && !ns_model_get_node(model, i)->is_hidden)
            measure_mesh(ns_model_get_mesh(model, mesh), &placement, &measures);
    }
    g_assert_cmpuint(measures.triangles, ==, model->triangle_count);
    return measures;
}

void assert_near(NavVec3 found, NavVec3 wanted, double tolerance)
{
    if (!(ns_vec3_distance(found, wanted) <= tolerance))
        g_error("found (%g, %g, %g), wanted (%g, %g, %g)", found.x, found.y, found.z, wanted.x, wanted.y,
                wanted.z);
}

void assert_bounds(const NsModel *model, NavVec3 min, NavVec3 max)
{
    NavBounds bounds = measure(model, NS_UP_FROM_FILE).bounds;
    assert_near(bounds.min, min, 1e-5);
    assert_near(bounds.max, max, 1e-5);
}

gboolean is_closed(const NsModelMesh *mesh)
{
    gsize count = mesh->vertex_count;
    g_autofree int *balance = g_new0(int, count *count);
    for (gsize i = 0; i < 3 * (gsize)mesh->triangle_count; i++) {
        uint32_t from = mesh->indices[i];
        uint32_t to = mesh->indices[i - i % 3 + (i + 1) % 3];
        balance[MIN(from, to) * count + MAX(from, to)] += from < to ? 1 : -1;
    }
    for (gsize i = 0; i < count * count; i++) {
        if (balance[i] != 0)
            return FALSE;
    }
    return TRUE;
}
