/* Background work that gives way to a bake and to the window. */
#ifndef NS_BASE_CHORE_H
#define NS_BASE_CHORE_H

#include <gio/gio.h>

G_BEGIN_DECLS

/* As g_task_run_in_thread(), at a low priority where the system has one for threads. */
void ns_task_run_as_chore(GTask *task, GTaskThreadFunc func);
/* For what takes too long to free on the main thread. `data` may be NULL. */
void ns_free_in_background(gpointer data, GDestroyNotify free_func);

G_END_DECLS

#endif
