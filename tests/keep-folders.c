/* GLib leaks the old folders' names on purpose when a case gets folders of its own. To suppress that by its
 * caller, ASan would have to unwind every allocation the slow way, which doubles a test's time. So the linker
 * sends each case through here, where the names stay reachable. */
#include <glib.h>

typedef struct Case {
    GTestFunc plain;
    GTestDataFunc with_data;
    gconstpointer data;
} Case;

void __wrap_g_test_add_func(const char *path, GTestFunc test);
void __wrap_g_test_add_data_func(const char *path, gconstpointer data, GTestDataFunc test);

static void run_case(gconstpointer user)
{
    static GSList *kept;
    const void *names[] = {g_get_home_dir(),         g_get_user_cache_dir(),    g_get_user_config_dir(),
                           g_get_user_data_dir(),    g_get_user_state_dir(),    g_get_user_runtime_dir(),
                           g_get_system_data_dirs(), g_get_system_config_dirs()};
    kept = g_slist_prepend(kept, g_memdup2(names, sizeof names));
    const Case *self = user;
    if (self->plain)
        self->plain();
    else
        self->with_data(self->data);
}

void __wrap_g_test_add_func(const char *path, GTestFunc test)
{
    g_test_add_data_func_full(path, g_memdup2(&(Case){.plain = test}, sizeof(Case)), run_case, g_free);
}

void __wrap_g_test_add_data_func(const char *path, gconstpointer data, GTestDataFunc test)
{
    g_test_add_data_func_full(path, g_memdup2(&(Case){NULL, test, data}, sizeof(Case)), run_case, g_free);
}
