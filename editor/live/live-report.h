/* Keeps a report up to date with a live bake, from a worker thread. A report starts 120 ms after a change,
 * from the live mesh and incremental bakes of the other agent types. Use it from the main thread only.
 *
 * Writable property "show-problems": whether the designer is looking at the list.
 * Signal "changed" (): the report, its state or the chosen problem has. */
#ifndef NS_LIVE_LIVE_REPORT_H
#define NS_LIVE_LIVE_REPORT_H

#include "analysis/check/report.h"
#include "live/live-bake.h"

G_BEGIN_DECLS

#define NS_TYPE_LIVE_REPORT (ns_live_report_get_type())
G_DECLARE_FINAL_TYPE(NsLiveReport, ns_live_report, NS, LIVE_REPORT, GObject)

typedef enum NsReportState {
    NS_REPORT_CURRENT,
    NS_REPORT_BUSY,
    NS_REPORT_NEEDS_BAKE, /* and none is on its way */
    NS_REPORT_FAILED,
} NsReportState;

NsLiveReport *ns_live_report_new(void);
/* Drops the report, and cancels without waiting. `bake` may be NULL. */
void ns_live_report_set_bake(NsLiveReport *self, NsLiveBake *bake);

/* The latest, which stays until the next. NULL before the first, and for a level with nothing in it. Good
 * until "changed". */
const NsReport *ns_live_report_get(NsLiveReport *self);
NsReportState ns_live_report_get_state(NsLiveReport *self);
const char *ns_live_report_get_error(NsLiveReport *self); /* why it failed */
gboolean ns_live_report_get_shown(NsLiveReport *self);

/* One of the report's problems, or NULL. The choice passes to the same problem in the next report. */
const NsProblem *ns_live_report_get_chosen(NsLiveReport *self);
void ns_live_report_choose(NsLiveReport *self, const NsProblem *problem);

G_END_DECLS

#endif
