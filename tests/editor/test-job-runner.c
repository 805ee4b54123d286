#include <sys/resource.h>

#include "base/job-runner.h"
#include "base/trimmer.h"
#include "support.h"

typedef struct Owner {
    NsJobRunner *runner;
    char input;   /* names the next job; 0 for nothing to do */
    char log[16]; /* the jobs that came back, a cancelled one in lower case */
    int niceness;
    gboolean frees_runner;
} Owner;

typedef struct Job {
    char name;
    int niceness;
} Job;

static GThread *main_thread;
static int live_jobs;
static int held; /* atomic: the name of the job that may not end yet */

static gpointer prepare_job(gpointer data)
{
    const Owner *owner = data;
    live_jobs += owner->input != 0;
    return owner->input ? g_memdup2(&(Job){owner->input, 0}, sizeof(Job)) : NULL;
}

static void run_job(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    g_assert_true(g_thread_self() != main_thread);
    job->niceness = getpriority(PRIO_PROCESS, 0);
    /* Job Z ends only by being cancelled. */
    while (g_atomic_int_get(&held) == job->name ||
           (job->name == 'Z' && !g_cancellable_is_cancelled(cancellable)))
        g_usleep(500);
}

static void finish_job(gpointer user, gpointer data, gboolean is_cancelled)
{
    Owner *owner = user;
    const Job *job = data;
    g_assert_true(g_thread_self() == main_thread);
    owner->log[strlen(owner->log)] = (char)(is_cancelled ? g_ascii_tolower(job->name) : job->name);
    owner->niceness = job->niceness;
    if (owner->frees_runner)
        g_clear_pointer(&owner->runner, ns_job_runner_free);
}

static void free_job(gpointer job)
{
    g_assert_true(g_thread_self() == main_thread);
    live_jobs--;
    g_free(job);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

static void set_up(Owner *owner, G_GNUC_UNUSED gconstpointer data)
{
    owner->runner = ns_job_runner_new(&job_funcs, owner);
}

static void tear_down(Owner *owner, G_GNUC_UNUSED gconstpointer data)
{
    g_clear_pointer(&owner->runner, ns_job_runner_free);
}

static void request(Owner *owner, char input)
{
    owner->input = input;
    ns_job_runner_request(owner->runner);
}

static void assert_ends_with_log(const Owner *owner, const char *log)
{
    g_atomic_int_set(&held, 0);
    wait_until(live_jobs == 0);
    g_assert_cmpstr(owner->log, ==, log);
    g_assert_false(owner->runner && ns_job_runner_is_busy(owner->runner));
}

static void test_the_latest_request_wins(Owner *owner, G_GNUC_UNUSED gconstpointer data)
{
    for (const char *name = "ABCD"; *name; name++)
        request(owner, *name);
    g_assert_true(ns_job_runner_is_busy(owner->runner));
    g_assert_cmpint(live_jobs, ==, 1);
    assert_ends_with_log(owner, "AD");
    request(owner, 0);
    assert_ends_with_log(owner, "AD");
}

static void test_a_cancelled_job_comes_back_first(Owner *owner, G_GNUC_UNUSED gconstpointer data)
{
    request(owner, 'Z');
    request(owner, 'A');
    ns_job_runner_cancel(owner->runner);
    assert_ends_with_log(owner, "z");
    request(owner, 'Z');
    ns_job_runner_cancel(owner->runner);
    request(owner, 'B');
    g_assert_cmpint(live_jobs, ==, 1);
    assert_ends_with_log(owner, "zzB");
}

static void test_an_abandoned_job_is_not_waited_for(Owner *owner, G_GNUC_UNUSED gconstpointer data)
{
    g_atomic_int_set(&held, 'Z');
    request(owner, 'Z');
    ns_job_runner_abandon(owner->runner);
    request(owner, 'B');
    wait_until(owner->log[0]);
    g_assert_cmpint(live_jobs, ==, 1);
    assert_ends_with_log(owner, "B");
}

static void test_the_owner_goes_during_a_job(Owner *owner, G_GNUC_UNUSED gconstpointer data)
{
    request(owner, 'Z');
    request(owner, 'A');
    g_clear_pointer(&owner->runner, ns_job_runner_free);
    assert_ends_with_log(owner, "");
}

static void test_the_owner_goes_as_it_takes_a_result(Owner *owner, G_GNUC_UNUSED gconstpointer data)
{
    owner->frees_runner = TRUE;
    request(owner, 'A');
    request(owner, 'B');
    assert_ends_with_log(owner, "A");
}

static void test_low_priority(Owner *owner, G_GNUC_UNUSED gconstpointer data)
{
    int own = getpriority(PRIO_PROCESS, 0);
    ns_job_runner_set_low_priority(owner->runner, TRUE);
    request(owner, 'A');
    assert_ends_with_log(owner, "A");
    g_assert_cmpint(owner->niceness, ==, MAX(own, 10));
    ns_job_runner_set_low_priority(owner->runner, FALSE);
    request(owner, 'B');
    assert_ends_with_log(owner, "AB");
    g_assert_cmpint(owner->niceness, ==, own);
}

static void test_a_delayed_request(Owner *owner, G_GNUC_UNUSED gconstpointer data)
{
    owner->input = 'A';
    ns_job_runner_request_after(owner->runner, 0);
    g_assert_true(ns_job_runner_is_busy(owner->runner));
    ns_job_runner_cancel(owner->runner);
    g_main_context_iteration(NULL, FALSE);
    assert_ends_with_log(owner, "");

    ns_job_runner_request_after(owner->runner, 600000);
    ns_job_runner_request_after(owner->runner, 1);
    g_assert_cmpint(live_jobs, ==, 0);
    owner->input = 'B';
    wait_until(owner->log[0]);
    assert_ends_with_log(owner, "B");
}

static void add_test(const char *path, void (*test)(Owner *, gconstpointer))
{
    g_test_add(path, Owner, NULL, set_up, test, tear_down);
}

/* The sanitizers have allocators of their own. */
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
static guint64 count_resident_pages(void)
{
    g_autofree char *sizes = NULL;
    g_assert_true(g_file_get_contents("/proc/self/statm", &sizes, NULL, NULL));
    return g_ascii_strtoull(strchr(sizes, ' '), NULL, 10);
}

static void test_freed_memory_is_given_back(void)
{
    static const char BLOCK[32768];
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_full(1024, g_free);
    for (int i = 0; i < 1024; i++)
        g_ptr_array_add(blocks, g_memdup2(BLOCK, sizeof BLOCK));
    /* The last one stays, so that the heap cannot simply shrink. */
    g_ptr_array_remove_range(blocks, 0, blocks->len - 1);
    guint64 before = count_resident_pages();
    NsJobRunner *trimmer = ns_trimmer_new();
    ns_job_runner_request(trimmer);
    wait_until(!ns_job_runner_is_busy(trimmer));
    g_assert_cmpuint(count_resident_pages(), <, before / 2);
    ns_job_runner_free(trimmer);
}
#else
static void test_freed_memory_is_given_back(void)
{
    g_test_skip("Only glibc's allocator is trimmed");
}
#endif

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    main_thread = g_thread_self();
    add_test("/job-runner/the-latest-request-wins", test_the_latest_request_wins);
    add_test("/job-runner/a-cancelled-job-comes-back-first", test_a_cancelled_job_comes_back_first);
    add_test("/job-runner/an-abandoned-job-is-not-waited-for", test_an_abandoned_job_is_not_waited_for);
    add_test("/job-runner/the-owner-goes-during-a-job", test_the_owner_goes_during_a_job);
    add_test("/job-runner/the-owner-goes-as-it-takes-a-result", test_the_owner_goes_as_it_takes_a_result);
    add_test("/job-runner/a-delayed-request", test_a_delayed_request);
    add_test("/job-runner/low-priority", test_low_priority);
    g_test_add_func("/job-runner/freed-memory-is-given-back", test_freed_memory_is_given_back);
    return g_test_run();
}
