/* A process is killed while it saves, exports or keeps a recovery copy. It is this program, started again. */
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/files.h"
#include "document/recovery.h"
#include "export/delivery.h"
#include "support.h"

#define KEEP                                                                                                 \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Crate', 'shape': 'box', 'position': [1, 1, 0], 'size': [2, 2, 2]}]")

enum {
    RANDOM_KILLS = 12
};

typedef struct Job {
    const char *name;
    void (*write)(NsDocument *document);
    const char *files[4]; /* none for a recovery copy */
} Job;

static const char *program;

static void save(NsDocument *document)
{
    g_assert_true(ns_document_save(document, NULL, NULL));
}

static void export(NsDocument *document)
{
    g_autofree char *asset = ns_path_with_extension(ns_document_get_path(document), "navmesh");
    g_autofree char *scene = ns_path_with_extension(ns_document_get_path(document), "tscn");
    g_autoptr(NsExporter) exporter =
        ns_exporter_new(ns_document_get_level(document), &(NsBakeOptions){.threads = 1});
    g_autoptr(GArray) outcomes =
        ns_deliver(exporter, (NsTarget[]){{.path = asset}, {.path = scene}}, 2, NS_DELIVERY_WRITE, NULL);
    g_assert_nonnull(outcomes);
}

static void keep_copy(NsDocument *document)
{
    static NsRecovery *recovery;
    recovery = recovery ? recovery : ns_recovery_new();
    g_assert_true(ns_recovery_write(recovery, ns_document_get_level(document), NULL, "keep", NULL));
}

static const Job JOBS[] = {
    {"save", save, {"keep.navlevel"}},
    {"export", export, {"keep.navmesh", "keep.tscn"}},
    {"recovery-copy", keep_copy, {NULL}},
};

/* The crate is at 2 in the old version, and at 3 in the new. */
static void write_version(const Job *job, NsDocument *document, gboolean is_new)
{
    move_object(document, "Crate", ns_vec3(2 + is_new, 1, 0));
    job->write(document);
}

static void die(G_GNUC_UNUSED int signal_number)
{
    kill(getpid(), SIGKILL);
}

/* Writes the old version, says so, and then writes each in turn until it is killed. */
static int run_victim(char **arguments)
{
    const Job *job = &JOBS[g_ascii_strtoull(arguments[0], NULL, 10)];
    rlim_t fatal_byte = g_ascii_strtoull(arguments[1], NULL, 10);
    pid_t parent = getppid();
    g_autoptr(NsDocument) document = ns_document_open(arguments[2], NULL, NULL);
    write_version(job, document, FALSE);
    g_assert_cmpint(write(STDOUT_FILENO, "", 1), ==, 1);
    signal(SIGXFSZ, die);
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){fatal_byte, fatal_byte}));
    for (gboolean is_new = TRUE; getppid() == parent; is_new = !is_new)
        write_version(job, document, is_new);
    return 1;
}

/* With a `fatal_byte` of G_MAXINT, the kill comes at a random moment instead. */
static void kill_victim(const Job *job, int fatal_byte)
{
    g_autofree char *index = g_strdup_printf("%d", (int)(job - JOBS));
    g_autofree char *limit = g_strdup_printf("%d", fatal_byte);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    g_subprocess_launcher_setenv(launcher, "XDG_STATE_HOME", g_get_user_state_dir(), TRUE);
    g_autoptr(GSubprocess) victim = g_subprocess_launcher_spawn(launcher, NULL, program, "--victim", index,
                                                                limit, test_path("keep.navlevel"), NULL);
    char ready;
    g_assert_cmpint(g_input_stream_read(g_subprocess_get_stdout_pipe(victim), &ready, 1, NULL, NULL), ==, 1);
    if (fatal_byte == G_MAXINT) {
        g_usleep(g_test_rand_int_range(0, 30000));
        g_subprocess_force_exit(victim);
    }
    g_assert_true(g_subprocess_wait(victim, NULL, NULL));
    g_assert_true(g_subprocess_get_if_signaled(victim));
    g_assert_cmpint(g_subprocess_get_term_sig(victim), ==, SIGKILL);
}

static GPtrArray *read_files(const Job *job)
{
    GPtrArray *contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (const char *const *name = job->files; *name; name++) {
        GBytes *bytes = ns_file_read(test_path(*name), 1, NULL);
        g_assert_nonnull(bytes);
        g_ptr_array_add(contents, bytes);
    }
    return contents;
}

static void assert_each_is_either(const Job *job, const GPtrArray *first, const GPtrArray *second)
{
    g_autoptr(GPtrArray) found = read_files(job);
    for (guint i = 0; i < found->len; i++)
        g_assert_true(g_bytes_equal(found->pdata[i], first->pdata[i]) ||
                      g_bytes_equal(found->pdata[i], second->pdata[i]));
}

static void assert_no_temporary_file(void)
{
    g_autoptr(GDir) entries = g_dir_open(g_get_home_dir(), 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));)
        g_assert_false(g_str_has_prefix(name, ".navsmith-"));
}

static void test_files_stay_whole(gconstpointer data)
{
    const Job *job = data;
    g_autoptr(NsDocument) document = open_text(KEEP);
    write_version(job, document, FALSE);
    g_autoptr(GPtrArray) old = read_files(job);
    write_version(job, document, TRUE);
    g_autoptr(GPtrArray) new = read_files(job);
    for (guint i = 0; i < new->len; i++) {
        g_assert_false(g_bytes_equal(old->pdata[i], new->pdata[i]));
        int size = (int)g_bytes_get_size(new->pdata[i]);
        for (int half = 0; half <= 2; half++) {
            kill_victim(job, (size - 1) * half / 2);
            assert_each_is_either(job, old, old);
        }
    }
    for (int i = 0; i < RANDOM_KILLS; i++) {
        kill_victim(job, G_MAXINT);
        assert_each_is_either(job, old, new);
    }
    write_version(job, document, FALSE);
    assert_no_temporary_file();
}

static void test_only_abandoned_files_are_removed(void)
{
    const char *abandoned = write_file(".navsmith-A1B2C3", "half"),
               *own = write_file(".navsmith-config", "mine");
    const char *in_use = write_file(".navsmith-D4E5F6", "half");
    int writer = open(in_use, O_WRONLY | O_CLOEXEC);
    g_assert_no_errno(flock(writer, LOCK_EX));
    g_autoptr(NsDocument) document = open_text(KEEP);
    save(document);
    close(writer);
    g_assert_false(g_file_test(abandoned, G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(own, G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(in_use, G_FILE_TEST_EXISTS));
}

static void test_a_copy_stays_whole(gconstpointer job)
{
    static const int FATAL_BYTES[] = {0, 10, 100};
    write_file("keep.navlevel", KEEP);
    for (gsize i = 0; i < G_N_ELEMENTS(FATAL_BYTES) + RANDOM_KILLS; i++) {
        gboolean is_random = i >= G_N_ELEMENTS(FATAL_BYTES);
        kill_victim(job, is_random ? G_MAXINT : FATAL_BYTES[i]);
        g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
        g_assert_cmpuint(found->len, ==, 1);
        NsRecovery *recovery = found->pdata[0];
        g_autoptr(NsDocument) recovered = ns_recovery_open(recovery, NULL);
        g_assert_cmpstr(recovery->damage, ==, NULL);
        g_assert_cmpstr(recovery->title, ==, "keep");
        double x = find_named(recovered, "Crate")->position.x;
        g_assert_true(x == 2 || (is_random && x == 3));
        ns_recovery_remove(recovery);
    }
}

int main(int argc, char **argv)
{
    if (argc == 5 && g_str_equal(argv[1], "--victim"))
        return run_victim(argv + 2);
    program = argv[0];
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (const Job *job = JOBS; job < JOBS + G_N_ELEMENTS(JOBS); job++) {
        g_autofree char *path = g_strconcat("/kills/", job->name, NULL);
        g_test_add_data_func(path, job, job->files[0] ? test_files_stay_whole : test_a_copy_stays_whole);
    }
    g_test_add_func("/kills/only-abandoned-files-are-removed", test_only_abandoned_files_are_removed);
    return g_test_run();
}
