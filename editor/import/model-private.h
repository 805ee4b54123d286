#ifndef NS_IMPORT_MODEL_PRIVATE_H
#define NS_IMPORT_MODEL_PRIVATE_H

#include "base/transform.h"
#include "import/model.h"

typedef struct NsModelFile NsModelFile;

struct NsModel {
    NsModelFile *file; /* which owns this, and holds the reference count */
    const char *name;
    NsModelNode *nodes;
    uint32_t node_count;
    uint64_t triangle_count;
    GStrv warnings;
};

/* Allocated with g_atomic_rc_box_new0(). Strings, positions and indices point into `reply`. */
struct NsModelFile {
    GBytes *reply;
    NsModelMesh *meshes;
    NsModel *scenes;
    NsModel unchosen; /* shares the nodes of the first scene */
    const char **files;
    uint32_t mesh_count;
    uint32_t scene_count;
    uint64_t skipped_count;
    uint64_t not_finite_count; /* of those */
    NsTransform to_y_up;
};

/* Fills in `unchosen` and the warnings, once the rest has been read. */
void ns_model_file_finish(NsModelFile *file);

#endif
