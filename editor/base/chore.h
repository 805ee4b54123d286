/* Work that is kept off the main thread. */
#ifndef NS_BASE_CHORE_H
#define NS_BASE_CHORE_H

#include <gio/gio.h>

G_BEGIN_DECLS

typedef void (*NsJobFunc)(gpointer job);

/* Calls `run` on another thread, and then `finish` on this thread's main context. */
void ns_run_in_background(gpointer job, NsJobFunc run, NsJobFunc finish);
/* The same, but it gives way to a bake and to the window, where the system has priorities for threads. */
void ns_run_as_chore(gpointer job, NsJobFunc run, NsJobFunc finish);
/* For what takes too long to free on the main thread. `data` may be NULL. */
void ns_free_in_background(gpointer data, GDestroyNotify free_func);

G_END_DECLS

#endif
