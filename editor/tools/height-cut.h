/* Moves the toolbox's height cut from storey to storey. */
#ifndef NS_TOOLS_HEIGHT_CUT_H
#define NS_TOOLS_HEIGHT_CUT_H

#include "nav/storeys.h"
#include "tools/toolbox.h"

G_BEGIN_DECLS

/* Of the navmesh that is shown: see ns_find_storeys(). */
GArray *ns_toolbox_list_storeys(NsToolbox *self);
/* The index among those of the storey that the cut is on, or -1 if no navmesh is at that height. */
int ns_toolbox_find_storey(NsToolbox *self, const GArray *storeys);
/* The height that the tools draw at where there is nothing to draw on: 0 with no cut. */
double ns_toolbox_get_floor_height(NsToolbox *self);

/* Turns the cut on, and goes up or down by the sign of `steps`. Above the highest storey is a new one, on top
 * of its walls. */
void ns_toolbox_step_storey(NsToolbox *self, int steps);

/* If the cut is on, takes it to the storey on which something at that height stands. */
void ns_toolbox_show_height(NsToolbox *self, double height);

/* What keeps the cut on someone who moves about. A zeroed struct is ready for use. */
typedef struct NsCutFollower {
    gboolean is_following;
    NavVec3 level_at; /* where their feet came to the height that they have */
    gboolean was_covered;
    gboolean has_turned_on; /* the cut, and so may turn it off */
} NsCutFollower;

/* Takes the cut to the storey under `feet`. With an `eye`, it also turns the cut on for as long as something
 * above it would hide them from there. */
void ns_toolbox_follow_with_cut(NsToolbox *self, NsCutFollower *follower, NavVec3 feet, const NavVec3 *eye);
void ns_toolbox_stop_following(NsToolbox *self, NsCutFollower *follower);

G_END_DECLS

#endif
