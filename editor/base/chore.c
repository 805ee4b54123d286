#include "base/chore.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

enum {
    NICENESS = 10
};

typedef struct Chore {
    GTask *task;
    GTaskThreadFunc func;
} Chore;

static gpointer run_chore(gpointer data)
{
    g_autofree Chore *chore = data;
    g_autoptr(GTask) task = chore->task;
#ifdef __linux__
    /* Linux applies this to the calling thread alone. It cannot be undone, so no pool's thread would do. */
    setpriority(PRIO_PROCESS, 0, NICENESS);
#endif
    chore->func(task, g_task_get_source_object(task), g_task_get_task_data(task),
                g_task_get_cancellable(task));
    return NULL;
}

void ns_task_run_as_chore(GTask *task, GTaskThreadFunc func)
{
    Chore *chore = g_new(Chore, 1);
    *chore = (Chore){g_object_ref(task), func};
    g_thread_unref(g_thread_new("chore", run_chore, chore));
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
