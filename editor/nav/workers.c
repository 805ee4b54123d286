/* Threads for navcore, which starts none of its own. */
#include "nav/level-baker.h"

typedef struct Batch {
    void (*work)(void *context, uint32_t worker);
    void *context;
    int last_worker;
    guint running;
    GMutex lock;
    GCond finished;
} Batch;

static void help(gpointer data, G_GNUC_UNUSED gpointer user)
{
    Batch *batch = data;
    batch->work(batch->context, g_atomic_int_add(&batch->last_worker, 1) + 1);
    g_mutex_lock(&batch->lock);
    batch->running--;
    g_cond_signal(&batch->finished);
    g_mutex_unlock(&batch->lock);
}

static GThreadPool *get_pool(void)
{
    static GThreadPool *pool;
    if (g_once_init_enter(&pool))
        g_once_init_leave(&pool, g_thread_pool_new(help, NULL, -1, FALSE, NULL));
    return pool;
}

static void run(void *count, void (*work)(void *context, uint32_t worker), void *context)
{
    guint helpers = GPOINTER_TO_UINT(count) - 1;
    Batch batch = {.work = work, .context = context, .running = helpers};
    g_mutex_init(&batch.lock);
    g_cond_init(&batch.finished);
    for (guint i = 0; i < helpers; i++)
        g_thread_pool_push(get_pool(), &batch, NULL);
    work(context, 0);

    g_mutex_lock(&batch.lock);
    while (batch.running > 0)
        g_cond_wait(&batch.finished, &batch.lock);
    g_mutex_unlock(&batch.lock);
    g_mutex_clear(&batch.lock);
    g_cond_clear(&batch.finished);
}

NavWorkers ns_workers_get(guint count)
{
    count = count > 0 ? count : g_get_num_processors();
    count = MIN(count, NS_MAX_WORKERS);
    return (NavWorkers){count, run, GUINT_TO_POINTER(count)};
}

typedef struct Loop {
    gpointer *items;
    guint count;
    GFunc func;
    gpointer user;
    int next;
} Loop;

static void take_items(void *context, G_GNUC_UNUSED uint32_t worker)
{
    Loop *loop = context;
    for (guint i; (i = (guint)g_atomic_int_add(&loop->next, 1)) < loop->count;)
        loop->func(loop->items[i], loop->user);
}

void ns_workers_for_each(guint threads, gpointer *items, guint count, GFunc func, gpointer user)
{
    if (count > 0)
        run(GUINT_TO_POINTER(MIN(ns_workers_get(threads).count, count)), take_items,
            &(Loop){items, count, func, user, 0});
}
