/* The bake takes a face for a floor only from its front, so double-sided sheets are wound to face up. */
#ifndef NS_IMPORT_DOUBLE_SIDED_H
#define NS_IMPORT_DOUBLE_SIDED_H

#include <navcore/geometry.h>

#include "base/transform.h"
#include "import/model.h"

G_BEGIN_DECLS

/* Where the world's up points in a placed mesh's own space: 2 × the axis, plus 1 for its negative end. There
 * are few of these, so that instances can share their triangles however they are turned. */
typedef guint NsMeshUp;

enum {
    NS_MESH_UP_TILTED = 6, /* along no axis */
    NS_MESH_UP_COUNT,
};

NsMeshUp ns_mesh_up_from_transform(const NsTransform *placement);

/* A quick test, which does not tell sheets from solids: whether a double-sided face may point down. */
gboolean ns_model_mesh_may_need_winding(const NsModelMesh *mesh, NsMeshUp up);

/* The indices of a run of parts, with each double-sided face that points down reversed or, for a tilted mesh,
 * with each joined by its reverse. Faces that bound a solid in `solids`, the whole mesh as the bake has it,
 * stay as they are. NULL if all do. */
GArray *ns_model_mesh_wind_up(const NsModelMesh *mesh, uint32_t first_part, uint32_t part_count, NsMeshUp up,
                              const NavGeometry *solids);

G_END_DECLS

#endif
