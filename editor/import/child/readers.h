/* A reader fills the scene from the bytes of the file at `path`, or refuses. */
#ifndef NS_IMPORT_CHILD_READERS_H
#define NS_IMPORT_CHILD_READERS_H

#include "import/child/scene.h"

void ns_read_obj(NsScene *scene, GBytes *bytes);
void ns_read_gltf(NsScene *scene, GBytes *bytes, const char *path);
void ns_read_fbx(NsScene *scene, GBytes *bytes); /* takes over `bytes` */

#endif
