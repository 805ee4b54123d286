/* Tries changes on copies of a level, for the search for fixes. Each candidate is baked, by one baker that
 * keeps its tiles. */
#ifndef NS_ANALYSIS_REACH_TRIAL_H
#define NS_ANALYSIS_REACH_TRIAL_H

#include "analysis/reach/fix.h"
#include "nav/level-baker.h"

G_BEGIN_DECLS

typedef struct NsTrial {
    const NsPathQuestion *question;
    const NsFixListener *listener;
    NsBakeOptions options;
    NsLevelBaker *baker;

    /* Of the level as it is. */
    NavQuery *query;
    NavSettings settings;
    NavPoint start;  /* its polygon is 0 if it is off the mesh */
    double snaps[2]; /* how far each end may be from the mesh */
    GArray *breaks;
} NsTrial;

/* Whether the path is complete after these changes. Always FALSE after a cancel, or if they cannot be baked.
 */
gboolean ns_trial_opens(NsTrial *trial, const NsTweak *tweaks, guint count);
/* The same, and if so tells the listener. */
gboolean ns_trial_offer(NsTrial *trial, const NsTweak *tweaks, guint count);
/* Drops the tweaks that the path can do without, from the last to the first. It must open with them all. */
void ns_trial_drop_needless(NsTrial *trial, GArray *tweaks);
void ns_trial_report_progress(const NsTrial *trial, double share);

/* fix-markup.c */
void ns_trial_try_switches(NsTrial *trial);
void ns_trial_try_links(NsTrial *trial);
/* fix-settings.c */
void ns_trial_try_settings(NsTrial *trial);

G_END_DECLS

#endif
