/* What `simulate` says of each agent at the end. */
#ifndef NS_CLI_SUMMARY_H
#define NS_CLI_SUMMARY_H

#include <glib.h>
#include <navcore/sim.h>

G_BEGIN_DECLS

/* What is known of an agent, which may since have vanished. */
typedef struct NsAgentRecord {
    char *name, *quoted_name;
    NavAgentState last;
    guint64 last_tick, arrival_tick; /* 0 if it has not arrived */
    gboolean is_on_once_route;
} NsAgentRecord;

/* It keeps the entries in a temporary file once they are many, since a spawn point can make them without end.
 */
typedef struct NsSummary NsSummary;

NsSummary *ns_summary_new(gboolean is_json);
void ns_summary_free(NsSummary *summary);
gboolean ns_summary_add(NsSummary *summary, const NsAgentRecord *record, gboolean has_vanished,
                        GError **error);
/* The level's own agents come first, and then the spawned ones, each in the order of adding. */
gboolean ns_summary_print(NsSummary *summary, guint64 ticks, double step_ms, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsSummary, ns_summary_free)

G_END_DECLS

#endif
