#ifndef NS_IMPORT_MODEL_PRIVATE_H
#define NS_IMPORT_MODEL_PRIVATE_H

#include "base/transform.h"
#include "import/model.h"

/* Allocated with g_atomic_rc_box_new0(). Strings, positions and indices point into `reply`. */
struct NsModel {
    GBytes *reply;
    NsModelMesh *meshes;
    NsModelNode *nodes;
    const char **files;
    uint32_t mesh_count;
    uint32_t node_count;
    uint64_t triangle_count;
    uint64_t skipped_count;
    NsTransform to_y_up;
};

#endif
