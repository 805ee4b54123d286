/* The bake takes a face for a floor only from its front, so double-sided sheets are wound to face up. */
#ifndef NS_IMPORT_DOUBLE_SIDED_H
#define NS_IMPORT_DOUBLE_SIDED_H

#include <navcore/scene.h>

#include "import/model.h"

G_BEGIN_DECLS

/* A quick test, which does not tell sheets from solids: whether a double-sided face may point down. `up` is
 * from nav_transform_up(). */
gboolean ns_model_mesh_may_need_winding(const NsModelMesh *mesh, uint32_t up);

/* The indices of a run of parts, with the double-sided ones through nav_triangles_wind_up(). `solids` is the
 * whole mesh as the bake has it. NULL if they all stay as they are. */
GArray *ns_model_mesh_wind_up(const NsModelMesh *mesh, uint32_t first_part, uint32_t part_count, uint32_t up,
                              const NavGeometry *solids);

G_END_DECLS

#endif
