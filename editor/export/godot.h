/* Godot's text scenes, for versions 4 and 3. */
#ifndef NS_EXPORT_GODOT_H
#define NS_EXPORT_GODOT_H

#include "export/engine.h"

G_BEGIN_DECLS

/* In metres: the cell of a navigation map, unless its project says otherwise. */
#define NS_GODOT_MAP_CELL 0.25

typedef struct NsGodotTarget {
    /* Godot merges edges by cells of these sizes, in metres: this version, and others. They may be equal. */
    double fine_cell, coarse_cell;
    gboolean has_search_cap;
    guint link_count; /* each is a polygon to the search */
} NsGodotTarget;

/* godot-mesh.c: the mesh as faces that follow the ground, and that Godot joins just as they are joined. A
 * face that was merged away has no corners. */
NsFaces *ns_godot_make_faces(const NsExportInput *input, NsCarving *carving, const NsGodotTarget *target);

/* godot-height.c
 *
 * Godot has no detail mesh. Its paths take a polygon as a fan about its first corner, and its closest points
 * as the plane of its first three. A face is written clockwise: its first corner, then its last, and so on.
 */

/* The edges of the detail mesh under a face, as two NavVec3 each. */
GArray *ns_godot_list_detail(const NsFaces *faces, const NsFace *face);
/* Adds those that come within `bounds` in plan to `near`, which is made if it is NULL. */
GArray *ns_godot_add_near_detail(GArray *near, const GArray *detail, NavBounds bounds);
/* The part of those that is within a face, in plan. */
GArray *ns_godot_clip_detail(const NsFaces *faces, const NsFace *face, const GArray *detail);
/* Chooses the face's first corner. FALSE if none keeps it within `tolerance` of the ground. */
gboolean ns_godot_fit_face(const NsFaces *faces, NsFace *face, const GArray *detail, double tolerance);
/* Divides faces until they are within `tolerance` of the ground. Stops, with FALSE, if that takes more than
 * `most_faces`; with `may_estimate`, as soon as a sample says that it would take far more. */
gboolean ns_godot_divide(NsFaces *faces, double tolerance, guint most_faces, gboolean may_estimate);

/* godot-repair.c: changes the faces a little, until no two different edges share their cells. */
void ns_godot_separate_edges(const NsExportInput *input, NsFaces *faces, const NsGodotTarget *target,
                             double tolerance);

G_END_DECLS

#endif
