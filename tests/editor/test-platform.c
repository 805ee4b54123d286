/* What differs between systems. The program is its own child process. */
#include <glib/gstdio.h>
#include <stdlib.h>

#include "base/files.h"
#include "command.h"
#include "document/recovery.h"
#include "file/object-json.h"
#include "import/import.h"
#include "platform/platform.h"

#define CHILD "--child="
#define FOLDER "关卡-ü"
#define TRIANGLES "v 0 0 0\r\nv 0 0 9\r\nv 9 0 9\r\nv 9 0 0\r\nf 1 2 3 4\r\n"
#define WITH_MESH(file) LEVEL("'objects': [{'name': 'Keep', 'shape': 'mesh', 'file': '" file "'}]")

static NsChild *start_child(const char *task, const char *word)
{
    g_autofree char *program = ns_os_get_program();
    g_autofree char *flag = g_strconcat(CHILD, task, NULL);
    NsChild *child = ns_child_start((const char *[]){program, flag, word, NULL}, 500, NULL);
    g_assert_nonnull(child);
    return child;
}

static void wait_for_byte(NsChild *child)
{
    char byte;
    g_assert_cmpint(ns_child_read(child, &byte, 1, 60000, NULL), ==, 1);
}

static int run_as_child(const char *task, const char *word)
{
    FILE *output = ns_os_take_output();
    int lock = -1;
    ns_os_limit_self(500, g_str_equal(task, "orphan") ? 1 : 120, EXIT_FAILURE);
    printf("what a library prints");
    if (g_str_equal(task, "echo")) {
        fputs(word, output);
        return fclose(output);
    }
    if (g_str_equal(task, "abort"))
        abort();
    if (g_str_equal(task, "fail"))
        return 7;
    if (g_str_equal(task, "abandon")) {
        wait_for_byte(start_child("orphan", word));
        _Exit(EXIT_SUCCESS);
    }
    if (g_str_equal(task, "lock") || g_str_equal(task, "orphan"))
        g_assert_cmpint(ns_os_lock_folder(word, &lock), ==, NS_LOCK_TAKEN);
    if (g_str_equal(task, "draft"))
        g_assert_cmpint(ns_os_create_draft(word), >=, 0);
    fputc('.', output);
    fflush(output);
    g_usleep(120 * G_TIME_SPAN_SECOND);
    return EXIT_FAILURE;
}

static void test_arguments_and_output(void)
{
    static const char *const words[] = {"", "a b", "关卡\\", "\\\\\"q\\\" \"", "\n\r\n\x1a%PATH%*"};
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autoptr(NsChild) child = start_child("echo", words[i]);
        char reply[100] = "";
        gssize count;
        for (gsize size = 0; (count = ns_child_read(child, reply + size, 3, 60000, NULL)) > 0;)
            size += count;
        g_assert_cmpint(count, ==, 0);
        g_assert_cmpstr(reply, ==, words[i]);
    }
}

static void assert_import_fails(const char *task, guint timeout_ms, GCancellable *cancellable,
                                const char *words)
{
    g_autofree char *program = ns_os_get_program();
    g_autofree char *flag = g_strconcat(CHILD, task, NULL);
    NsImportOptions options = NS_IMPORT_DEFAULTS;
    options.program = program;
    options.timeout_ms = timeout_ms;
    g_autoptr(GError) error = NULL;
    g_assert_null(ns_import_model_full(flag, &options, cancellable, &error));
    assert_contains(error->message, words);
}

static gpointer cancel_soon(gpointer cancellable)
{
    g_usleep(200 * G_TIME_SPAN_MILLISECOND);
    g_cancellable_cancel(cancellable);
    return NULL;
}

static void test_broken_importers(void)
{
    assert_import_fails("abort", 60000, NULL, "crashed");
    assert_import_fails("fail", 60000, NULL, "status 7");
    assert_import_fails("hang", 200, NULL, "longer than the limit");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    GThread *thread = g_thread_new("cancel", cancel_soon, cancellable);
    assert_import_fails("hang", G_MAXUINT, cancellable, "cancelled");
    g_thread_join(thread);
}

static gboolean can_lock(const char *folder)
{
    int lock = -1;
    NsLockResult result = ns_os_lock_folder(folder, &lock);
    if (lock >= 0)
        ns_os_close(lock);
    return result == NS_LOCK_TAKEN;
}

static void test_child_ends_without_parent(void)
{
    g_autofree char *folder = g_path_get_dirname(test_path(FOLDER "/a"));
    g_autoptr(NsChild) parent = start_child("abandon", folder);
    NsChildEnd end;
    while (!ns_child_has_ended(parent, &end))
        g_usleep(1000);
    g_assert_cmpint(end.status, ==, EXIT_SUCCESS);
    wait_until(can_lock(folder));
}

static guint count_abandoned(void)
{
    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    return found->len;
}

static void test_recovery_lock(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR "]"));
    g_autoptr(NsRecovery) recovery = ns_recovery_new();
    g_autofree char *folder = g_strdup(recovery->folder);
    for (int i = 0; i < 3; i++)
        g_assert_true(ns_recovery_write(recovery, ns_document_get_level(document), NULL, FOLDER, NULL));
    g_assert_cmpuint(count_abandoned(), ==, 0);
    g_clear_pointer(&recovery, ns_recovery_free);

    NsChild *owner = start_child("lock", folder);
    wait_for_byte(owner);
    g_assert_cmpuint(count_abandoned(), ==, 0);
    ns_child_free(owner);
    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    g_assert_cmpuint(found->len, ==, 1);
    g_assert_true(ns_recovery_claim_abandoned(found->pdata[0]));
    ns_recovery_remove(found->pdata[0]);
    g_assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

static gboolean replace(const char *path, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return ns_file_replace(path, bytes, error);
}

static void assert_holds(const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = ns_file_read(path, 1, NULL);
    g_assert_cmpmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), text, strlen(text));
}

static void test_abandoned_draft(void)
{
    const char *draft = test_path(FOLDER "/.navsmith-ABC123"), *path = test_path(FOLDER "/a.txt");
    NsChild *writer = start_child("draft", draft);
    wait_for_byte(writer);
    g_assert_true(replace(path, "one\n\x1a\r\n", NULL));
    assert_holds(path, "one\n\x1a\r\n");
    g_assert_true(g_file_test(draft, G_FILE_TEST_EXISTS));
    ns_child_free(writer);
    g_assert_true(replace(path, "two", NULL));
    g_assert_false(g_file_test(draft, G_FILE_TEST_EXISTS));
}

static gpointer close_soon(gpointer descriptor)
{
    g_usleep(100 * G_TIME_SPAN_MILLISECOND);
    ns_os_close(*(int *)descriptor);
    return NULL;
}

static void test_replacing_an_open_file(void)
{
    const char *path = write_file(FOLDER "/a.txt", "old");
    NsFileStatus status;
    int descriptor = ns_os_open_to_read(path, &status);
    GThread *scanner = g_thread_new("scanner", close_soon, &descriptor);
    g_assert_true(replace(path, "new", NULL));
    g_thread_join(scanner);
    assert_holds(path, "new");

    FILE *held = g_fopen(path, "rb");
    g_autoptr(GError) error = NULL;
    gboolean is_replaced = replace(path, "newer", &error);
    fclose(held);
    assert_holds(path, is_replaced ? "newer" : "new");
    if (!is_replaced)
        assert_contains(error->message, "a.txt: cannot write the file: another program has it open");
}

/* Blender saves by renaming, and TrenchBroom in place. */
static void test_reading_stops_nobody(void)
{
    const char *path = write_file("keep.obj", "old");
    NsFileStatus status;
    int descriptor = ns_os_open_to_read(path, &status);
    g_assert_cmpuint(status.size, ==, 3);
    FILE *rewritten = g_fopen(path, "wb");
    g_assert_nonnull(rewritten);
    fclose(rewritten);
    g_assert_no_errno(g_rename(path, test_path("keep.obj1")));
    ns_os_close(descriptor);
}

static void assert_relative(const char *folder, const char *path, const char *expected)
{
    g_autofree char *relative = ns_path_get_relative(folder, path);
    g_assert_cmpstr(relative, ==, expected);
}

static void test_relative_paths(void)
{
    assert_relative("/game/levels", "/game/art/keep.obj", "../art/keep.obj");
    assert_relative("/", "/art/keep.obj", "art/keep.obj");
#ifdef G_OS_WIN32
    assert_relative("C:\\game\\levels", "c:/game\\art\\keep.obj", "../art/keep.obj");
    assert_relative("C:\\", "C:\\keep.obj", "keep.obj");
    assert_relative("C:\\game", "D:\\game\\keep.obj", "D:/game/keep.obj");
    assert_relative("\\\\nas\\team", "\\\\nas\\team\\art\\keep.obj", "art/keep.obj");
    assert_relative("\\\\nas\\team\\a", "\\\\nas\\art\\keep.obj", "//nas/art/keep.obj");
    g_assert_false(ns_path_has_extension("a.obj\\notes", "obj\\notes"));
#endif
}

static char *save_as(NsDocument *document, const char *name)
{
    g_assert_true(ns_document_save(document, test_path(name), NULL));
    return read_file(test_path(name));
}

static void test_paths_in_levels(void)
{
    write_file(FOLDER "/art/keep.obj", TRIANGLES);
    g_autoptr(NsDocument) document =
        ns_document_open(write_file("a.navlevel", WITH_MESH(FOLDER "\\\\art\\\\keep.obj")), NULL, NULL);
    g_assert_nonnull(find_named(document, "Keep")->mesh);
    g_autofree char *text = save_as(document, "levels/b.navlevel");
    assert_contains(text, "\"../" FOLDER "/art/keep.obj\"");
    g_assert_null(strchr(text, '\r'));
}

static void assert_written(const char *written, const char *expected)
{
    g_autofree char *path = ns_resolve_written_path(written, g_get_home_dir());
    g_autofree char *folder = ns_path_get_folder(test_path("levels/a.navlevel"));
    g_autoptr(json_t) json = ns_path_to_json(path, folder);
    g_assert_cmpstr(json_string_value(json), ==, expected);
}

static void test_another_drive(void)
{
    assert_written("Q:\\art\\keep.obj", "Q:/art/keep.obj");
    assert_written("Q:/art/keep.obj", "Q:/art/keep.obj");
#ifndef G_OS_WIN32
    /* Windows would look for the server. */
    assert_written("//nas/art/keep.obj", "//nas/art/keep.obj");
    assert_written("\\\\nas\\art\\keep.obj", "//nas/art/keep.obj");
#endif
}

#ifdef __linux__
/* Stands in for GLib's, which on Windows gives "" for a file that OneDrive keeps. Wine has no such files. */
char *g_file_read_link(const char *filename, GError **error)
{
    if (strstr(filename, "OneDrive"))
        return g_strdup("");
    g_autoptr(GFile) file = g_file_new_for_path(filename);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_STANDARD_SYMLINK_TARGET,
                                                  G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, error);
    return info ? g_file_info_get_attribute_as_string(info, G_FILE_ATTRIBUTE_STANDARD_SYMLINK_TARGET) : NULL;
}
#endif

static void test_a_synced_folder(void)
{
    write_file("OneDrive/keep.obj", TRIANGLES);
    g_autoptr(NsDocument) document =
        ns_document_open(write_file("OneDrive/a.navlevel", WITH_MESH("keep.obj")), NULL, NULL);
    g_assert_nonnull(document);
    g_assert_nonnull(find_named(document, "Keep")->mesh);
    g_assert_true(ns_document_save(document, NULL, NULL));
}

/* Or the level would not find the file on Linux. */
static void test_case_is_as_on_disk(void)
{
    write_file("Art/Keep.obj", "");
    g_autofree char *shouted = g_build_filename(g_get_home_dir(), "ART", "KEEP.OBJ", NULL);
    assert_written("ART/KEEP.OBJ",
                   g_file_test(shouted, G_FILE_TEST_EXISTS) ? "../Art/Keep.obj" : "../ART/KEEP.OBJ");
}

static void test_portable_names(void)
{
    static const char *const names[][2] = {
        {FOLDER, FOLDER}, {"Hut: \"big\"?", "Hut- -big--"}, {"a/b\\c\n", "a-b-c-"},
        {"Aux", "Aux_"},  {"com1.old", "com1_.old"},        {"Console", "Console"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *portable = ns_file_name_make_portable(names[i][0]);
        g_assert_cmpstr(portable, ==, names[i][1]);
    }
}

static void test_command_line(void)
{
    write_file(FOLDER "/地面.obj", TRIANGLES);
    g_autofree char *output = run_command("bake " FOLDER "/地面.obj -o " FOLDER "/地面.navmesh", 0);
    g_assert_null(strchr(output, '\r'));
    check_command("info " FOLDER "/地面.navmesh", 0, "polygon");
    check_command("bake " FOLDER "/无.obj", 2, FOLDER "/无.obj: the file does not exist");
    check_command("path " FOLDER "/地面.obj --from 1,0,1 --to 90,0,90", 1, "");
}

/* The example asks navcore for the mesh's edges. */
static void test_plugin_from_a_file(void)
{
    g_autofree char *programs = g_path_get_dirname(NS_CLI);
    g_autofree char *name = g_strconcat("cover-points.", *ns_os_get_library_extensions(), NULL);
    g_autofree char *built = g_build_filename(programs, "plugin", name, NULL);
    g_autofree char *folder = g_path_get_dirname(test_path(FOLDER "/navsmith/plugins/a"));
    g_autofree char *copy = g_build_filename(folder, name, NULL);
    g_autofree char *half = g_strconcat(folder, "/half-", name, NULL);
    g_autoptr(GBytes) plugin = ns_file_read(built, 100, NULL);
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(plugin, 0, 5000);
    g_assert_true(ns_file_replace(copy, plugin, NULL) && ns_file_replace(half, start, NULL));
    g_setenv("XDG_DATA_HOME", test_path(FOLDER), TRUE);

    write_file("a.navlevel",
               LEVEL("'objects': [" FLOOR ", {'shape': 'box', 'position': [0, 1, 0], 'size': [6, 2, 1]}]"));
    check_command_warns("bake a.navlevel -o a.cover", 0, "half-cover-points");
    g_autofree char *points = read_file(test_path("a.cover"));
    assert_contains(points, "\"high\"");
    g_unsetenv("XDG_DATA_HOME");
}

int main(int argc, char **argv)
{
    g_auto(GStrv) words = ns_os_start_command(argv);
    if (words[1] && g_str_has_prefix(words[1], CHILD))
        return run_as_child(words[1] + strlen(CHILD), words[2]);
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/platform/arguments-and-output", test_arguments_and_output);
    g_test_add_func("/platform/broken-importers", test_broken_importers);
    g_test_add_func("/platform/child-ends-without-parent", test_child_ends_without_parent);
    g_test_add_func("/platform/recovery-lock", test_recovery_lock);
    g_test_add_func("/platform/abandoned-draft", test_abandoned_draft);
    g_test_add_func("/platform/replacing-an-open-file", test_replacing_an_open_file);
    g_test_add_func("/platform/reading-stops-nobody", test_reading_stops_nobody);
    g_test_add_func("/platform/relative-paths", test_relative_paths);
    g_test_add_func("/platform/paths-in-levels", test_paths_in_levels);
    g_test_add_func("/platform/another-drive", test_another_drive);
    g_test_add_func("/platform/a-synced-folder", test_a_synced_folder);
    g_test_add_func("/platform/case-is-as-on-disk", test_case_is_as_on_disk);
    g_test_add_func("/platform/portable-names", test_portable_names);
    g_test_add_func("/platform/command-line", test_command_line);
    g_test_add_func("/platform/plugin-from-a-file", test_plugin_from_a_file);
    return g_test_run();
}
