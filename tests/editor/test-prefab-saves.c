/* A save that writes several prefabs with their level, and Make Prefab, are cut short at each step by a kill
 * or a full disk. The process that is killed is this program, started again. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "document/edit/objects.h"
#include "document/edit/prefabs.h"
#include "live/autosave.h"
#include "support.h"

#define INSTANCE(name, file) "{'name': '" name "', 'shape': 'prefab', 'file': '" file ".navlevel'}"
#define BOX(name) "{'name': '" name "', 'shape': 'box'}"

/* The last is what Make Prefab replaces. */
static const char *const FILES[][2] = {
    {"keep.navlevel",
     LEVEL("'objects': [" FLOOR "," INSTANCE("Yard", "yard") "," INSTANCE("Shed", "shed") "]")},
    {"yard.navlevel", LEVEL("'objects': [" BOX("Well") "," INSTANCE("Hut", "hut") "]")},
    {"hut.navlevel", LEVEL("'objects': [" BOX("Bed") "]")},
    {"shed.navlevel", LEVEL("'objects': [" BOX("Bench") "," BOX("Anvil") "]")},
    {"made.navlevel", LEVEL("'objects': []")},
};

enum {
    SAVED_FILES = G_N_ELEMENTS(FILES) - 1,
    LONG_NAME = 900,
};

typedef struct Job {
    const char *name;
    gboolean makes_prefab, autosaves;
    guint files; /* a bit for each that it writes */
} Job;

static const Job JOBS[] = {
    {"save", .files = (1U << SAVED_FILES) - 1},
    {"save-after-autosave", .autosaves = TRUE, .files = (1U << SAVED_FILES) - 1},
    {"make-prefab", .makes_prefab = TRUE, .autosaves = TRUE, .files = 1U << SAVED_FILES},
};

static const char *program;
static int renames_left = -1; /* until one fails, or -1 */
static gboolean is_victim;

static void die(G_GNUC_UNUSED int signal_number)
{
    (void)raise(SIGKILL);
}

/* In place of the C library's. A full disk may have no room for a folder's new entry either. */
int rename(const char *from, const char *to) /* NOLINT(readability-inconsistent-declaration-parameter-name) */
{
    if (renames_left < 0 || renames_left-- > 0)
        return renameat(AT_FDCWD, from, AT_FDCWD, to);
    if (is_victim)
        die(0);
    errno = ENOSPC;
    return -1;
}

static void write_old_files(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(FILES); i++)
        write_file(FILES[i][0], FILES[i][1]);
}

static GStrv read_files(void)
{
    GStrv texts = g_new0(char *, G_N_ELEMENTS(FILES) + 1);
    for (gsize i = 0; i < G_N_ELEMENTS(FILES); i++)
        texts[i] = read_file(test_path(FILES[i][0]));
    return texts;
}

static void open_instance(NsDocument *document, const char *name)
{
    g_assert_true(ns_document_open_copy(document, find_named(document, name)->id, NULL));
}

/* Changes each of the level's files, and leaves a prefab open. The hut's file becomes the largest. */
static NsDocument *open_and_edit(const char *path)
{
    NsDocument *document = ns_document_open(path, NULL, NULL);
    open_instance(document, "Shed");
    select_named(document, "Shed/Anvil");
    g_assert_true(ns_edit_reparent(document, 0, NULL));
    open_instance(document, "Yard");
    move_object(document, "Yard/Well", ns_vec3(3, 0, 0));
    open_instance(document, "Yard/Hut");
    g_autofree char *name = g_strnfill(LONG_NAME, 'a');
    ns_edit_add(document, ns_object_new(name, NS_SHAPE_BOX));
    g_assert_nonnull(ns_document_get_open_copy(document));
    return document;
}

static gboolean run_job(const Job *job, NsDocument *document, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(ns_document_get_path(document));
    g_autofree char *made = g_build_filename(folder, FILES[SAVED_FILES][0], NULL);
    return job->makes_prefab ? ns_edit_make_prefab(document, made, error)
                             : ns_document_save(document, NULL, error);
}

typedef struct Versions {
    GStrv old, new;
    int largest; /* of the files that the job writes, in bytes */
} Versions;

static Versions make_versions(const Job *job)
{
    write_old_files();
    Versions versions = {.old = read_files()};
    g_autoptr(NsDocument) document = open_and_edit(test_path(FILES[0][0]));
    g_assert_true(run_job(job, document, NULL));
    versions.new = read_files();
    for (guint i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_assert_cmpint(g_str_equal(versions.old[i], versions.new[i]), ==, !(job->files >> i & 1));
        if (job->files >> i & 1)
            versions.largest = MAX(versions.largest, (int)strlen(versions.new[i]));
    }
    return versions;
}

static void clear_versions(Versions *versions)
{
    g_strfreev(versions->old);
    g_strfreev(versions->new);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Versions, clear_versions)

/* A bit for each that is new. Each is whole, and the level opens with whichever they are. */
static guint check_files(const Versions *versions)
{
    g_auto(GStrv) found = read_files();
    guint replaced = 0;
    for (guint i = 0; found[i]; i++) {
        if (g_str_equal(found[i], versions->old[i]))
            continue;
        g_assert_cmpstr(found[i], ==, versions->new[i]);
        replaced |= 1U << i;
    }
    g_autoptr(NsDocument) document = ns_document_open(test_path(FILES[0][0]), NULL, NULL);
    g_assert_cmpstr(ns_document_get_warnings(document)[0], ==, NULL);
    return replaced;
}

static void assert_nothing_is_left_over(void)
{
    g_autoptr(GDir) entries = g_dir_open(g_get_home_dir(), 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));)
        g_assert_false(g_str_has_prefix(name, ".navsmith-"));
    g_autoptr(GPtrArray) abandoned = ns_recovery_list_abandoned();
    g_assert_cmpuint(abandoned->len, ==, 0);
}

static int run_victim(char **arguments)
{
    const Job *job = &JOBS[g_ascii_strtoll(arguments[0], NULL, 10)];
    g_autoptr(NsDocument) document = open_and_edit(arguments[3]);
    g_autoptr(NsAutosave) autosave = job->autosaves ? ns_autosave_new(document, 1) : NULL;
    wait_until(!autosave || ns_autosave_is_current(autosave));
    is_victim = TRUE;
    renames_left = (int)g_ascii_strtoll(arguments[1], NULL, 10);
    fill_disk(g_ascii_strtoull(arguments[2], NULL, 10));
    (void)signal(SIGXFSZ, die);
    g_assert_true(run_job(job, document, NULL));
    if (autosave)
        ns_autosave_discard(autosave);
    return 0;
}

/* FALSE if it came to the end of its job first. */
static gboolean kill_victim(const Job *job, int renames, int fatal_byte)
{
    write_old_files();
    g_autofree char *numbers = g_strdup_printf("%d %d %d", (int)(job - JOBS), renames, fatal_byte);
    g_auto(GStrv) words = g_strsplit(numbers, " ", -1);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_setenv(launcher, "XDG_STATE_HOME", g_get_user_state_dir(), TRUE);
    g_autoptr(GSubprocess) victim = g_subprocess_launcher_spawn(
        launcher, NULL, program, "--victim", words[0], words[1], words[2], test_path(FILES[0][0]), NULL);
    g_assert_true(g_subprocess_wait(victim, NULL, NULL));
    if (g_subprocess_get_successful(victim))
        return FALSE;
    g_assert_true(g_subprocess_get_if_signaled(victim));
    g_assert_cmpint(g_subprocess_get_term_sig(victim), ==, SIGKILL);
    return TRUE;
}

static void note_saved(G_GNUC_UNUSED GObject *document, GAsyncResult *result, gpointer is_saved)
{
    g_autoptr(GError) error = NULL;
    *(gboolean *)is_saved = ns_document_save_finish(result, &error);
    g_assert_no_error(error);
}

/* As the window does, so it fails if what the last save wrote is taken for someone else's work. */
static void save_without_overwriting(NsDocument *document)
{
    gboolean is_saved = FALSE;
    ns_document_save_async(document, NULL, FALSE, note_saved, &is_saved);
    wait_until(is_saved);
}

static void assert_has_every_edit(NsDocument *document)
{
    g_autofree char *name = g_strnfill(LONG_NAME, 'a'), *whole = g_strconcat("Yard/Hut/", name, NULL);
    g_assert_nonnull(find_named(document, whole)->origin);
    g_assert_cmpfloat(find_named(document, "Yard/Well")->position.x, ==, 3);
    guint anvils = 0;
    ns_foreach_object (item, ns_document_get_level(document))
        if (strstr(item->name, "Anvil"))
            anvils += item->origin ? 2 : 1;
    g_assert_cmpuint(anvils, ==, 1);
}

/* With no autosave yet, a kill before any file is replaced loses the last moment's edits, as at any time. */
static void check_after_kill(const Job *job, const Versions *versions)
{
    guint replaced = check_files(versions);
    g_autoptr(GPtrArray) abandoned = ns_recovery_list_abandoned();
    g_assert_true(abandoned->len > 0 || (replaced == 0 && !job->autosaves));
    for (guint i = 0; i < abandoned->len; i++) {
        NsRecovery *recovery = abandoned->pdata[i];
        g_autoptr(NsDocument) recovered = ns_recovery_open(recovery, NULL);
        g_assert_cmpstr(recovery->damage, ==, NULL);
        g_assert_cmpstr(recovery->title, ==, "keep");
        assert_has_every_edit(recovered);
        ns_recovery_remove(recovery);
        if (i + 1 < abandoned->len)
            continue;
        save_without_overwriting(recovered);
        g_autoptr(NsDocument) reopened = ns_document_open(test_path(FILES[0][0]), NULL, NULL);
        assert_has_every_edit(reopened);
        assert_nothing_is_left_over();
    }
}

static void test_kills(gconstpointer data)
{
    const Job *job = data;
    g_auto(Versions) versions = make_versions(job);
    for (int half = 0; half <= 2; half++) {
        g_assert_true(kill_victim(job, -1, (versions.largest - 1) * half / 2));
        g_assert_cmpuint(check_files(&versions), ==, 0);
        check_after_kill(job, &versions);
    }
    int renames = 0;
    for (; kill_victim(job, renames, G_MAXINT); renames++)
        check_after_kill(job, &versions);
    g_assert_cmpint(renames, >=, job->makes_prefab ? 1 : SAVED_FILES);
    g_assert_cmpuint(check_files(&versions), ==, job->files);
    assert_nothing_is_left_over();
}

/* Runs the job with too little room, and again with enough. FALSE if there was enough at once. */
static gboolean run_out_of_room(const Job *job, const Versions *versions, int renames, gsize room)
{
    write_old_files();
    g_autoptr(NsDocument) document = open_and_edit(test_path(FILES[0][0]));
    g_autoptr(NsLevel) before = ns_level_ref(ns_document_get_level(document));
    g_autoptr(GError) error = NULL;
    renames_left = renames;
    fill_disk(room);
    gboolean is_done = run_job(job, document, &error), has_run_out = renames_left < 0;
    free_disk();
    renames_left = -1;
    if (!is_done) {
        assert_contains(error->message, ".navlevel: cannot write the file: ");
        g_assert_true(check_files(versions) == 0 || renames > 0);
        assert_nothing_is_left_over();
        g_assert_true(ns_document_get_level(document) == before && ns_document_get_modified(document));
        if (job->makes_prefab)
            g_assert_true(run_job(job, document, NULL));
        else
            save_without_overwriting(document);
    }
    g_assert_cmpuint(check_files(versions), ==, job->files);
    assert_nothing_is_left_over();
    return has_run_out && (renames >= 0 || !is_done);
}

static void test_full_disk(gconstpointer data)
{
    const Job *job = data;
    g_auto(Versions) versions = make_versions(job);
    for (int quarter = 0; quarter <= 4; quarter++)
        g_assert_true(run_out_of_room(job, &versions, -1, (versions.largest - 1) * quarter / 4));
    /* The recovery copy is larger, and a save does not depend on it. */
    g_assert_false(run_out_of_room(job, &versions, -1, versions.largest));
    int renames = 0;
    while (run_out_of_room(job, &versions, renames, G_MAXINT))
        renames++;
    g_assert_cmpint(renames, >=, job->makes_prefab ? 1 : SAVED_FILES);
}

int main(int argc, char **argv)
{
    if (argc == 6 && g_str_equal(argv[1], "--victim"))
        return run_victim(argv + 2);
    program = argv[0];
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (const Job *job = JOBS; job < JOBS + G_N_ELEMENTS(JOBS); job++) {
        g_autofree char *kills = g_strconcat("/prefab-saves/kills/", job->name, NULL);
        g_autofree char *disk = g_strconcat("/prefab-saves/full-disk/", job->name, NULL);
        g_test_add_data_func(kills, job, test_kills);
        if (job->makes_prefab || !job->autosaves)
            g_test_add_data_func(disk, job, test_full_disk);
    }
    return g_test_run();
}
