/* Tells ThreadSanitizer of the order that GLib's locks, queues and counts impose. GLib is not instrumented
 * and locks with futexes, so each would otherwise look like a race. `./dev threads` preloads this. */
#include <dlfcn.h>
#include <gio/gio.h>

/* GLib's own function, looked up once. */
#define NEXT(function)                                                                                       \
    (__extension__({                                                                                         \
        static void *_Atomic found;                                                                          \
        if (!found)                                                                                          \
            found = dlsym(RTLD_NEXT, #function);                                                             \
        (__typeof__(&(function)))found;                                                                      \
    }))

typedef void (*Annotation)(const volatile void *address);
static Annotation annotate_acquire, annotate_release;

/* They stay NULL in a program that is not instrumented, which a test may start. */
__attribute__((constructor)) static void find_sanitizer(void)
{
    annotate_acquire = (Annotation)dlsym(RTLD_DEFAULT, "__tsan_acquire");
    annotate_release = (Annotation)dlsym(RTLD_DEFAULT, "__tsan_release");
}

static void acquire(const volatile void *address)
{
    if (annotate_acquire && address)
        annotate_acquire(address);
}

static void release(const volatile void *address)
{
    if (annotate_release && address)
        annotate_release(address);
}

static gpointer acquired(gpointer address)
{
    acquire(address);
    return address;
}

void g_mutex_lock(GMutex *mutex)
{
    NEXT(g_mutex_lock)(mutex);
    acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    release(mutex);
    NEXT(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    release(mutex);
    NEXT(g_cond_wait)(cond, mutex);
    acquire(mutex);
}

void g_async_queue_push(GAsyncQueue *queue, gpointer data)
{
    release(data);
    NEXT(g_async_queue_push)(queue, data);
}

gpointer g_async_queue_try_pop(GAsyncQueue *queue)
{
    return acquired(NEXT(g_async_queue_try_pop)(queue));
}

gpointer g_async_queue_timeout_pop(GAsyncQueue *queue, guint64 timeout)
{
    return acquired(NEXT(g_async_queue_timeout_pop)(queue, timeout));
}

gboolean(g_once_init_enter)(volatile void *location)
{
    gboolean is_first = NEXT(g_once_init_enter)(location);
    acquire(location);
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    release(location);
    NEXT(g_once_init_leave)(location, result);
}

gboolean g_atomic_ref_count_dec(gatomicrefcount *arc)
{
    release(arc);
    gboolean is_last = NEXT(g_atomic_ref_count_dec)(arc);
    if (is_last)
        acquire(arc);
    return is_last;
}

gboolean g_atomic_ref_count_compare(gatomicrefcount *arc, gint val)
{
    gboolean is_equal = NEXT(g_atomic_ref_count_compare)(arc, val);
    if (is_equal)
        acquire(arc);
    return is_equal;
}

static _Thread_local GDestroyNotify clear_box;

static void acquire_and_clear(gpointer box)
{
    clear_box(acquired(box));
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func)
{
    release(mem_block);
    clear_box = clear_func;
    NEXT(g_atomic_rc_box_release_full)(mem_block, clear_func ? acquire_and_clear : NULL);
}

typedef struct Callback {
    union {
        GFunc work;
        GAsyncReadyCallback ready;
    };
    gpointer user;
} Callback;

static void acquire_and_work(gpointer data, gpointer user)
{
    const Callback *callback = user;
    callback->work(acquired(data), callback->user);
}

/* GIO's pool comes through here too, which covers g_task_run_in_thread(). */
GThreadPool *g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError **error)
{
    Callback *callback = g_memdup2(&(Callback){.work = func, .user = user_data}, sizeof *callback);
    return NEXT(g_thread_pool_new)(acquire_and_work, callback, max_threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error)
{
    release(data);
    return NEXT(g_thread_pool_push)(pool, data, error);
}

static void acquire_and_finish(GObject *source, GAsyncResult *task, gpointer user)
{
    g_autofree Callback *callback = user;
    callback->ready(source, acquired(task), callback->user);
    release(task);
}

GTask *g_task_new(gpointer source_object, GCancellable *cancellable, GAsyncReadyCallback callback,
                  gpointer callback_data)
{
    if (!callback)
        return NEXT(g_task_new)(source_object, cancellable, NULL, NULL);
    return NEXT(g_task_new)(
        source_object, cancellable, acquire_and_finish,
        g_memdup2(&(Callback){.ready = callback, .user = callback_data}, sizeof(Callback)));
}

void g_task_return_boolean(GTask *task, gboolean result)
{
    release(task);
    NEXT(g_task_return_boolean)(task, result);
}

void g_task_return_pointer(GTask *task, gpointer result, GDestroyNotify result_destroy)
{
    release(task);
    NEXT(g_task_return_pointer)(task, result, result_destroy);
}

void g_task_return_error(GTask *task, GError *error)
{
    release(task);
    NEXT(g_task_return_error)(task, error);
}
