/* Tries changes on copies of a level, for the search for fixes. Each candidate is baked, by bakers that keep
 * their tiles. On a large level, a setting is tried only on a patch round the gaps that it might open, and a
 * fix is proved on a corridor: that patch, and the ground along the way to it and from it. */
#ifndef NS_ANALYSIS_REACH_TRIAL_H
#define NS_ANALYSIS_REACH_TRIAL_H

#include "analysis/reach/cells.h"
#include "analysis/reach/fix.h"
#include "nav/level-baker.h"

G_BEGIN_DECLS

typedef struct NsTrial {
    const NsPathQuestion *question;
    const NsFixListener *listener;
    NsBakeOptions options;
    NsLevelBaker *whole;

    /* Of the level as it is. */
    NsParts *parts;
    NavSettings settings;
    NavPoint ends[2]; /* the polygon is 0 if one is off the mesh */
    double snaps[2];  /* how far each may be from the mesh */
    GArray *breaks;

    /* All NULL on a small level. */
    NsCells *corridor_cells;
    NsLevelBaker *patch, *corridor;
} NsTrial;

/* Whether the path is complete after these changes, with every door unlocked. Always FALSE after a cancel, or
 * if they cannot be baked.
 */
gboolean ns_trial_opens(NsTrial *trial, const NsTweak *tweaks, guint count);
/* The same, and if so tells the listener, with whatever else it takes to pass the locked doors. */
gboolean ns_trial_offer(NsTrial *trial, const NsTweak *tweaks, guint count);
/* Drops the tweaks that the path can do without, from the last to the first. It must open with them all. */
void ns_trial_drop_needless(NsTrial *trial, GArray *tweaks);
void ns_trial_report_progress(const NsTrial *trial, double share);

/* trial-crop.c: finds the breaks, and on a large level chooses the patch and the corridor. */
void ns_trial_find_breaks(NsTrial *trial);
/* Adds the paths between pairs of NavVec3 to the corridor, and gives that a new baker. */
void ns_trial_widen_corridor(NsTrial *trial, const GArray *walks);
/* locks.c: adds the tweaks that get the path past locked doors, by their keys if it may, and has the query
 * pass just as they would. Gives where the first such door is. */
NavVec3 ns_trial_open_locks(const NsTrial *trial, NavQuery *query, gboolean uses_keys, GArray *tweaks);
/* fix-markup.c */
void ns_trial_try_switches(NsTrial *trial);
void ns_trial_try_links(NsTrial *trial);
/* fix-small-island.c: TRUE if an end is on an island that was too small to keep, and it has done the search.
 */
gboolean ns_trial_try_small_islands(NsTrial *trial);
/* fix-settings.c */
void ns_trial_try_settings(NsTrial *trial);

G_END_DECLS

#endif
