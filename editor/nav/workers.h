/* Threads for navcore, which starts none of its own. */
#ifndef NS_NAV_WORKERS_H
#define NS_NAV_WORKERS_H

#include <glib.h>
#include <navcore/bake.h>

G_BEGIN_DECLS

enum {
    NS_MAX_WORKERS = 256
};

/* `count` includes the calling thread; 0 is one for each processor. Any number of bakes may use them at
 * once, and there is nothing to free. */
NavWorkers ns_workers_get(guint count);

G_END_DECLS

#endif
