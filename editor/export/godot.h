/* Godot's text scenes, for versions 4 and 3. */
#ifndef NS_EXPORT_GODOT_H
#define NS_EXPORT_GODOT_H

#include "export/engine.h"

G_BEGIN_DECLS

/* godot-mesh.c: the mesh as faces that follow the ground, and that Godot joins when it merges edges by cells
 * of that size. A face that is left out has no corners. Warns of where Godot would still differ. */
NsFaces *ns_godot_make_faces(const NsExportInput *input, NavMesh *mesh, double cell);

G_END_DECLS

#endif
