#include "scene.h"

#include <string.h>

#include "file/level-file.h"

static void clear_piece(gpointer piece)
{
    ns_geometry_unref(((BenchPiece *)piece)->geometry);
}

BenchScene *bench_scene_new(const char *name)
{
    BenchScene *scene = g_new0(BenchScene, 1);
    scene->name = g_strdup(name);
    scene->pieces = g_array_new(FALSE, FALSE, sizeof(BenchPiece));
    g_array_set_clear_func(scene->pieces, clear_piece);
    return scene;
}

void bench_scene_free(BenchScene *scene)
{
    g_free(scene->name);
    g_array_unref(scene->pieces);
    g_free(scene);
}

void bench_scene_add(BenchScene *scene, NsGeometry *geometry, NsTransform transform)
{
    BenchPiece piece = {ns_geometry_ref(geometry), transform};
    g_array_append_val(scene->pieces, piece);
    scene->triangle_count += geometry->triangle_count;
}

double bench_take_scale(char *level)
{
    char *colon = strrchr(level, ':');
    char *end = NULL;
    double scale = colon ? g_ascii_strtod(colon + 1, &end) : 0;
    if (!end || !(scale > 0 && isfinite(scale)) || *end != '\0')
        return 1;
    *colon = '\0';
    return scale;
}

BenchScene *bench_scene_load(const char *level, GError **error)
{
    g_autofree char *path = g_strdup(level);
    double scale = bench_take_scale(path);
    NsTransform scaling = {{{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}}};
    g_autoptr(NsLevel) loaded = ns_level_load(path, &(NsLoadOptions){0}, NULL, error);
    if (!loaded)
        return NULL;

    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(BenchScene) scene = bench_scene_new(name);
    for (guint i = 0; i < ns_level_get_object_count(loaded); i++) {
        const NsObject *object = ns_level_get_object_at(loaded, i);
        for (guint k = 0; k < object->instance_count; k++) {
            const NsInstance *instance = &object->instances[k];
            if (instance->is_static)
                bench_scene_add(scene, instance->geometry,
                                ns_transform_multiply(&scaling, &instance->transform));
        }
    }
    if (scene->triangle_count > 0)
        return g_steal_pointer(&scene);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s: it has nothing static to bake", path);
    return NULL;
}
