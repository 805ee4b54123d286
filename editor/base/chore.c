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
