/* Looks for a path's fixes in the background, and holds those found so far. Use it from the main thread only.
 *
 * Signals:
 *   "changed" ()     the state, the loose end, the breaks or the fixes have
 *   "progressed" ()
 *   "pointed" ()     another fix is pointed at, or none
 */
#ifndef NS_LIVE_FIX_SEARCH_H
#define NS_LIVE_FIX_SEARCH_H

#include "analysis/reach/fix.h"

G_BEGIN_DECLS

#define NS_TYPE_FIX_SEARCH (ns_fix_search_get_type())
G_DECLARE_FINAL_TYPE(NsFixSearch, ns_fix_search, NS, FIX_SEARCH, GObject)

typedef enum NsFixSearchState {
    NS_FIX_SEARCH_IDLE, /* there is no question */
    NS_FIX_SEARCH_RUNNING,
    NS_FIX_SEARCH_STOPPED, /* before its end */
    NS_FIX_SEARCH_DONE,
} NsFixSearchState;

typedef struct NsFixResults {
    NsFixSearchState state;
    NsPathQuestion question;  /* its level is NULL while idle */
    char *loose_end;          /* see ns_explain_path_ends() and ns_explain_locks() */
    GArray *breaks;           /* of NsBreak */
    GPtrArray *fixes;         /* of NsPathFix, which are only ever added at the end, or all forgotten */
    const NsPathFix *pointed; /* the fix whose path is on show, or NULL */
} NsFixResults;

/* Dropping the last reference cancels without waiting. */
NsFixSearch *ns_fix_search_new(void);
/* Forgets what it has found and, unless `question` is NULL, starts again after a pause, so that a drag starts
 * nothing. Asking the same again does nothing. */
void ns_fix_search_ask(NsFixSearch *self, const NsPathQuestion *question);
/* Keeps what it has found. */
void ns_fix_search_stop(NsFixSearch *self);
void ns_fix_search_restart(NsFixSearch *self);

const NsFixResults *ns_fix_search_get(NsFixSearch *self);
double ns_fix_search_get_progress(NsFixSearch *self); /* 0 to 1 */

void ns_fix_search_point_at(NsFixSearch *self, const NsPathFix *fix);

G_END_DECLS

#endif
