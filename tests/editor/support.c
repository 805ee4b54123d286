#include "support.h"

#include "../navcore/mesh-bytes.h"
#include "document/edit/objects.h"
#include "file/level-file.h"
#include "model/pick.h"
#include "nav/level-baker.h"

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#endif

const char *test_path(const char *name)
{
    char *path = g_strdelimit(g_build_filename(g_get_home_dir(), name, NULL), "/", G_DIR_SEPARATOR);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_test_queue_free(path);
    return path;
}

const char *write_file(const char *name, const char *text)
{
    const char *path = test_path(name);
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_assert_true(g_file_set_contents(path, quoted, -1, NULL));
    return path;
}

char *read_file(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

#ifdef G_OS_UNIX
static void limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &limit));
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &limit));
}

void fill_disk(gsize room)
{
    signal(SIGXFSZ, SIG_IGN);
    limit_file_size(room);
}

void free_disk(void)
{
    limit_file_size(RLIM_INFINITY);
}
#endif

NsDocument *open_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    NsDocument *document = ns_document_open(write_file("keep.navlevel", text), NULL, &error);
    g_assert_no_error(error);
    return document;
}

const NsObject *find_named(NsDocument *document, const char *name)
{
    const NsLevel *level = ns_document_get_level(document);
    for (guint i = 0; i < ns_level_get_object_count(level); i++)
        if (g_str_equal(ns_level_get_object_at(level, i)->name, name))
            return ns_level_get_object_at(level, i);
    g_error("no object is called %s", name);
}

void move_object(NsDocument *document, const char *name, NavVec3 position)
{
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    NsObject *object = ns_object_copy(find_named(document, name));
    object->position = position;
    ns_level_put_object(draft, object);
    ns_document_apply(document, "Move", draft);
}

void select_named(NsDocument *document, const char *name)
{
    ns_document_select(document, ns_selection_new(&find_named(document, name)->id, 1));
}

char *copy_selection(NsDocument *document)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    return ns_level_encode_excerpt(ns_document_get_level(document), contents);
}

gboolean paste_text(NsDocument *document, const char *text, GError **error)
{
    g_autoptr(NsLevel) excerpt = ns_level_parse_excerpt(text, error);
    if (excerpt)
        ns_edit_paste(document, excerpt);
    return excerpt != NULL;
}

char *encode_level(NsDocument *document)
{
    g_autoptr(GBytes) bytes = ns_level_encode(ns_document_get_level(document), NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

NsDocument *save_and_reopen(NsDocument *document)
{
    g_autoptr(GError) error = NULL;
    ns_document_save(document, NULL, &error);
    g_assert_no_error(error);
    NsDocument *reopened = ns_document_open(ns_document_get_path(document), NULL, &error);
    g_assert_no_error(error);
    return reopened;
}

void assert_is_fresh_bake(NavMesh *mesh, const NsLevel *level)
{
    g_autoptr(NavMesh) fresh = ns_level_bake(level, 0, &(NsBakeOptions){.threads = 1}, NULL);
    g_assert_nonnull(mesh);
    g_assert_nonnull(fresh);
    assert_same_bytes(mesh, fresh);
}

void count_call(guint *calls)
{
    ++*calls;
}

double check_solid(const NsObject *object)
{
    double volume = 0;
    for (guint i = 0; i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        const NavGeometry *geometry = ns_geometry_get_for_bake(instance->geometry, NULL);
        for (uint32_t triangle = 0; triangle < instance->geometry->triangle_count; triangle++) {
            NavVec3 p[3];
            ns_instance_get_triangle(instance, triangle, p);
            volume += ns_vec3_dot(p[0], ns_vec3_cross(p[1], p[2])) / 6;
            g_assert_true(nav_geometry_bounds_solid(geometry, triangle));
        }
    }
    return volume;
}
