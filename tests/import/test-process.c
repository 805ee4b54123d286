/* The child process: its limits, its failures and its reply. Shell scripts stand in for broken importers. */
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/transform.h"
#include "import/reply.h"
#include "support.h"

#define MODEL                                                                                                \
    "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\no Keep\ng Floor\nusemtl Stone\nf 1 2 3\nusemtl Wood\nf 1 3 4\n"

static NsImportOptions with_script(const char *commands)
{
    g_autofree char *script = g_strdup_printf("#!/bin/sh\n%s\n", commands);
    NsImportOptions options = NS_IMPORT_DEFAULTS;
    options.program = write_file("importer", script, -1);
    return options;
}

static void assert_no_child(void)
{
    g_assert_cmpint(waitpid(-1, NULL, WNOHANG), ==, -1);
    g_assert_cmpint(errno, ==, ECHILD);
}

static void assert_fails(const char *path, NsImportOptions options, NsImportError code, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ns_import_model_full(path, &options, NULL, &error));
    g_assert_error(error, NS_IMPORT_ERROR, (int)code);
    g_assert_true(g_str_has_prefix(error->message, path));
    g_assert_nonnull(strstr(error->message, words));
    assert_no_child();
}

static void test_extensions(void)
{
    g_assert_true(ns_import_supports("a/Keep.GLB"));
    g_assert_false(ns_import_supports("keep.obj/notes"));
    g_assert_false(ns_import_supports("obj"));
    assert_refused(write_file("keep.blend", "BLENDER", -1), NS_IMPORT_ERROR_UNSUPPORTED, ": only .obj*");
}

static void test_not_a_file(void)
{
    const char *path = write_file("keep.obj", "", -1);
    g_assert_no_errno(g_remove(path));
    assert_refused(path, NS_IMPORT_ERROR_NOT_FOUND, ": the file does not exist");
    g_assert_no_errno(mkfifo(path, 0600));
    assert_refused(path, NS_IMPORT_ERROR_UNREADABLE, ": the file is not a regular file");
    assert_refused(g_get_user_cache_dir(), NS_IMPORT_ERROR_UNREADABLE, ": the file is a folder");
}

static void test_broken_importers(void)
{
    NsImportOptions missing = NS_IMPORT_DEFAULTS;
    missing.program = "/nonexistent/navsmith-import";
    assert_fails("keep.obj", missing, NS_IMPORT_ERROR_FAILED, "cannot start the importer");
    assert_fails("keep.obj", with_script("kill -KILL $$"), NS_IMPORT_ERROR_FAILED, "crashed");
    assert_fails("keep.obj", with_script("exit 7"), NS_IMPORT_ERROR_FAILED, "status 7");
    assert_fails("keep.obj", with_script("exit 0"), NS_IMPORT_ERROR_FAILED, "bad reply");
    assert_fails("keep.obj", with_script("echo hello"), NS_IMPORT_ERROR_FAILED, "bad reply");
}

static void test_time_limit(void)
{
    static const char *const hangs[] = {"exec sleep 600", "exec sleep 600 >&-"};
    for (gsize i = 0; i < G_N_ELEMENTS(hangs); i++) {
        NsImportOptions options = with_script(hangs[i]);
        options.timeout_ms = 50;
        assert_fails("keep.obj", options, NS_IMPORT_ERROR_LIMIT, "longer than the limit");
    }
}

static void test_endless_reply(void)
{
    NsImportOptions options = with_script("exec yes");
    options.memory_mb = 1;
    assert_fails("keep.obj", options, NS_IMPORT_ERROR_LIMIT, "limit of 1 MB");
}

static void test_memory_limit(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    g_test_skip("the limit is off under sanitizers");
#else
    const char *path =
        write_file("vast.gltf",
                   "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0}],"
                   "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                   "\"accessors\": [{\"componentType\": 5126, \"type\": \"VEC3\", \"count\": 6e6}]}",
                   -1);
    NsImportOptions options = NS_IMPORT_DEFAULTS;
    options.memory_mb = 64;
    assert_fails(path, options, NS_IMPORT_ERROR_LIMIT, "limit of 64 MB");
#endif
}

static gpointer cancel_soon(gpointer cancellable)
{
    g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    g_cancellable_cancel(cancellable);
    return NULL;
}

static void test_cancel(void)
{
    NsImportOptions options = with_script("exec sleep 600");
    options.timeout_ms = G_MAXUINT;
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    GThread *thread = g_thread_new("cancel", cancel_soon, cancellable);
    g_assert_null(ns_import_model_full("keep.obj", &options, cancellable, &error));
    g_thread_join(thread);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    assert_no_child();
}

static gpointer import_in_thread(gpointer path)
{
    return import_path(path);
}

static void test_threads(void)
{
    const char *path = write_file("keep.obj", MODEL, -1);
    GThread *threads[6];
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("import", import_in_thread, (gpointer)path);
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autoptr(NsModel) model = g_thread_join(threads[i]);
        g_assert_cmpuint(model->triangle_count, ==, 2);
    }
    assert_no_child();
}

static void assert_sound_mesh(const NsModelMesh *mesh)
{
    uint64_t covered = 0;
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        g_assert_true(g_utf8_validate(mesh->parts[i].material, -1, NULL));
        g_assert_cmpuint(mesh->parts[i].first_triangle, ==, covered);
        covered += mesh->parts[i].triangle_count;
    }
    g_assert_cmpuint(covered, ==, mesh->triangle_count);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        g_assert_cmpuint(mesh->indices[i], <, mesh->vertex_count);
        g_assert_true(ns_vec3_is_finite(mesh->positions[mesh->indices[i]]));
    }
}

/* Whether it was accepted, in which case it must keep the model's promises. */
static gboolean parse_reply(const void *data, gsize size)
{
    g_autoptr(GBytes) reply = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(NsModel) model = ns_reply_parse(reply, "keep.obj", &error);
    g_assert_true((model == NULL) == (error != NULL));
    for (uint32_t i = 0; model && i < model->node_count; i++) {
        const NsModelNode *node = ns_model_get_node(model, i);
        g_assert_true(g_utf8_validate(node->name, -1, NULL));
        g_assert_true(node->parent == NS_MODEL_NONE || node->parent < i);
        if (node->mesh != NS_MODEL_NONE)
            assert_sound_mesh(ns_model_get_mesh(model, node->mesh));
    }
    return model != NULL;
}

static void test_damaged_replies(void)
{
    g_autoptr(GSubprocess) importer =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, NS_IMPORTER, write_file("keep.obj", MODEL, -1),
                         "1000", "60000", NULL);
    g_autoptr(GBytes) reply = NULL;
    g_assert_true(g_subprocess_communicate(importer, NULL, NULL, &reply, NULL, NULL));
    gsize size = g_bytes_get_size(reply);
    g_autofree guint8 *data = g_memdup2(g_bytes_get_data(reply, NULL), size);
    g_assert_true(parse_reply(data, size));

    gsize refused = 0;
    for (gsize i = 0; i < size; i++) {
        g_assert_false(parse_reply(data, i));
        for (int change = 0; change < 256; change++) {
            data[i]++;
            refused += !parse_reply(data, size);
        }
    }
    g_assert_cmpuint(refused, >, 0);
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/import/process/extensions", test_extensions);
    g_test_add_func("/import/process/not-a-file", test_not_a_file);
    g_test_add_func("/import/process/broken-importers", test_broken_importers);
    g_test_add_func("/import/process/time-limit", test_time_limit);
    g_test_add_func("/import/process/endless-reply", test_endless_reply);
    g_test_add_func("/import/process/memory-limit", test_memory_limit);
    g_test_add_func("/import/process/cancel", test_cancel);
    g_test_add_func("/import/process/threads", test_threads);
    g_test_add_func("/import/process/damaged-replies", test_damaged_replies);
    return g_test_run();
}
