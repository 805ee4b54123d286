/* Undoable edits of markup. */
#ifndef NS_DOCUMENT_EDIT_MARKUP_H
#define NS_DOCUMENT_EDIT_MARKUP_H

#include <navcore/link.h>

#include "document/edit/objects.h"
#include "model/points.h"

G_BEGIN_DECLS

/* These act on a link, a route or an outline. On an error, such as sides that would cross, nothing changes.
 */
gboolean ns_edit_points(NsDocument *document, const char *step_name, NsId id, const GArray *points,
                        GError **error);
gboolean ns_edit_remove_point(NsDocument *document, NsId id, guint index, GError **error);
/* Swaps it with the next. */
void ns_edit_swap_points(NsDocument *document, NsId id, guint index);
void ns_edit_reverse_points(NsDocument *document, NsId id);
gboolean ns_edit_wait(NsDocument *document, NsId id, guint index, double seconds, GError **error);

/* Adds a manual link in a generated one's place, and selects it. To suppress, that link is off. */
void ns_edit_take_over_link(NsDocument *document, const NavLink *generated, gboolean suppress);

#define NS_LADDER_WIDTH 0.6

/* Where a ladder goes: up a wall, from the ground to the top. */
typedef struct NsLadderSite {
    NavVec3 foot;               /* on the wall's face */
    NavVec3 outward;            /* level, and of unit length */
    NavVec3 start, end;         /* where an agent stands at the bottom and at the top */
    NsId wall;                  /* the object that it leads onto, and goes under */
    NsId railing;               /* the object that is in the way at the top, or 0 */
    NavVec3 gap_foot, gap_size; /* of the opening that gets it through that */
} NsLadderSite;

/* Adds the rungs, with a Climb link under them and a gap in any railing, and selects the rungs. */
void ns_edit_add_ladder(NsDocument *document, const NsLadderSite *site);

/* The way to face at a waypoint, or NAN for none. */
gboolean ns_edit_facing(NsDocument *document, NsId id, guint index, double yaw, GError **error);

G_END_DECLS

#endif
