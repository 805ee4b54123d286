/* What a mesh file brings besides triangles: the areas that its nodes name, and a map's doors, lifts and
 * other items. They make a prefab of which the mesh object is a copy, so the items are members, which follow
 * the file and can have overrides. */
#ifndef NS_MODEL_MESH_ITEMS_H
#define NS_MODEL_MESH_ITEMS_H

#include "model/level.h"

G_BEGIN_DECLS

#define NS_QUAKE_PLAYER "Quake Player"

/* An empty level whose one agent type is that. */
NsLevel *ns_level_new_for_quake(void);
/* A mesh or a heightmap, named after the file. `path` is absolute. */
NsObject *ns_object_new_for_file(const char *path, NsMeshFile *mesh);
/* Gives a mesh object the prefab that its file and its rules come to, and the draft the areas that the file
 * names. ns_level_put_object() calls it. */
void ns_object_follow_mesh(NsObject *object, NsLevel *draft);
/* A map's door that a button opens is only closed, so that paths pass it. In this level it is locked, with
 * the button as its key. It is fit only to be baked, and is a reference to `level` if that has no such door.
 */
NsLevel *ns_level_lock_button_doors(const NsLevel *level);

G_END_DECLS

#endif
