#include "base/chore.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

enum {
    NICENESS = 10
};

typedef struct Work {
    gpointer job;
    NsJobFunc run, finish;
} Work;

static void run_work(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                     G_GNUC_UNUSED GCancellable *cancellable)
{
    const Work *work = data;
    work->run(work->job);
    g_task_return_boolean(task, TRUE);
}

static void finish_work(G_GNUC_UNUSED GObject *source, G_GNUC_UNUSED GAsyncResult *result, gpointer data)
{
    g_autofree Work *work = data;
    work->finish(work->job);
}

static GTask *new_task(Work work)
{
    Work *kept = g_memdup2(&work, sizeof work);
    GTask *task = g_task_new(NULL, NULL, finish_work, kept);
    g_task_set_task_data(task, kept, NULL);
    return task;
}

void ns_run_in_background(gpointer job, NsJobFunc run, NsJobFunc finish)
{
    g_autoptr(GTask) task = new_task((Work){job, run, finish});
    g_task_run_in_thread(task, run_work);
}

static gpointer run_chore(gpointer data)
{
    g_autoptr(GTask) task = data;
#ifdef __linux__
    /* Linux applies this to the calling thread alone. It cannot be undone, so no pool's thread would do. */
    setpriority(PRIO_PROCESS, 0, NICENESS);
#endif
    run_work(task, NULL, g_task_get_task_data(task), NULL);
    return NULL;
}

void ns_run_as_chore(gpointer job, NsJobFunc run, NsJobFunc finish)
{
    g_thread_unref(g_thread_new("chore", run_chore, new_task((Work){job, run, finish})));
}

typedef struct Litter {
    gpointer data;
    GDestroyNotify free_func;
} Litter;

static void free_litter(gpointer data, G_GNUC_UNUSED gpointer user)
{
    g_autofree Litter *litter = data;
    litter->free_func(litter->data);
}

void ns_free_in_background(gpointer data, GDestroyNotify free_func)
{
    static GThreadPool *pool;
    if (!data)
        return;
    if (g_once_init_enter(&pool))
        g_once_init_leave(&pool, g_thread_pool_new(free_litter, NULL, 1, FALSE, NULL));
    g_thread_pool_push(pool, g_memdup2(&(Litter){data, free_func}, sizeof(Litter)), NULL);
}
