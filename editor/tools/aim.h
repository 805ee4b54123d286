/* From the pointer to places in the level: picking, snapping, and drags along a line or a plane. */
#ifndef NS_TOOLS_AIM_H
#define NS_TOOLS_AIM_H

#include "tools/tool.h"

G_BEGIN_DECLS

/* These see only what is shown. The first takes a solid by its section at the height cut too. */
gboolean ns_aim_at_selectable(NsToolbox *box, NsHit *hit);
/* `ignored` may be NULL. */
gboolean ns_aim_at_surface(NsToolbox *box, const NsSelection *ignored, NsPickFlags flags, NsHit *hit);
/* Where to draw: the same, or else the ground's grid, in which case the hit has no object. Under the height
 * cut the grid is the storey's floor, which hides all that is lower, and from straight above all that stands
 * on it. */
gboolean ns_aim_at_surface_or_ground(NsToolbox *box, NsHit *hit);
/* A place for markup: on what is baked, or else on the ground's grid, and snapped where that keeps it on the
 * surface. */
gboolean ns_aim_at_standing_place(NsToolbox *box, NavVec3 *point);
/* A tool's `update` that keeps the toolbox's spot at that place, and a `draw` that shows it. */
gboolean ns_aim_spot(NsToolbox *box, gpointer state);
void ns_draw_spot(NsToolbox *box, gpointer state, NsCanvas *canvas);
/* Whether something solid is between the eye and a point. */
gboolean ns_aim_is_covered(NsToolbox *box, NavVec3 point);
/* A vertex near the pointer, or else an edge, or else the face under it. */
gboolean ns_aim_at_feature(NsToolbox *box, const NsSelection *ignored, NavVec3 *point);

/* Both are FALSE where the view makes the answer wild. `direction` and `normal` have unit length. */
gboolean ns_aim_along_line(const NsPointer *pointer, NavVec3 origin, NavVec3 direction, double *distance);
gboolean ns_aim_at_plane(const NsPointer *pointer, NavVec3 origin, NavVec3 normal, NavVec3 *point);
/* In pixels; infinite for what is behind the eye. */
double ns_pixels_to_segment(const NsPointer *pointer, NavVec3 from, NavVec3 to);

gboolean ns_aim_wants_features(NsToolbox *box);
gboolean ns_aim_is_snapping(NsToolbox *box);
/* Rounds to a multiple of `step` while snapping, and otherwise to a thousandth. */
double ns_aim_snap(NsToolbox *box, double value, double step);

NavVec3 ns_nearest_axis(NavVec3 direction);
gboolean ns_is_side_view(const NsCamera *camera);

/* Either an item or a generated link, or neither. */
typedef struct NsMark {
    const NsObject *object;
    uint64_t generated_link;
    NavVec3 position;
} NsMark;

/* Markup is picked by its lines, and a wide link by its face too. */
NsMark ns_aim_at_mark(NsToolbox *box, gboolean with_generated_faces);
void ns_draw_chosen_marks(NsToolbox *box, NsCanvas *canvas);

G_END_DECLS

#endif
