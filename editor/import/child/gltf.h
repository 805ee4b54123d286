/* What the parts of the glTF reader share. Each function refuses the file if what it needs is wrong. */
#ifndef NS_IMPORT_CHILD_GLTF_H
#define NS_IMPORT_CHILD_GLTF_H

#include <glib.h>
#include <jansson.h>

#include "import/child/output.h"
#include "import/child/scene.h"

typedef struct NsGltf {
    NsScene *scene;
    json_t *root;
    char *folder;
    GBytes *binary_chunk; /* of a .glb, or NULL */
    GHashTable *loaded;   /* a buffer's or a buffer view's JSON → its GBytes */
} NsGltf;

/* gltf-json.c */

/* The member of a top-level list, such as "accessors", that `index` names. */
json_t *ns_gltf_get_item(const NsGltf *gltf, const char *list, const json_t *index);
/* The same as a checked position in that list. */
uint32_t ns_gltf_get_index(const NsGltf *gltf, const char *list, const json_t *index);
uint32_t ns_gltf_require_size(const json_t *object, const char *key);
uint32_t ns_gltf_get_size(const json_t *object, const char *key, uint32_t fallback);
/* NULL, which Jansson treats as an empty array, if the key is absent. */
json_t *ns_gltf_get_array(const json_t *object, const char *key);
/* Leaves `numbers` alone and returns FALSE if the key is absent. */
gboolean ns_gltf_get_numbers(const json_t *object, const char *key, double *numbers, gsize count);
const char *ns_gltf_get_string(const json_t *object, const char *key); /* empty if absent */
json_t *ns_gltf_get_extension(const json_t *object, const char *name);

/* gltf-buffer.c */

/* The bytes of the buffer view that `index` names, decompressed. `gltf` keeps them. */
GBytes *ns_gltf_get_view(NsGltf *gltf, const json_t *index);

/* gltf-accessor.c */

typedef struct NsGltfValues {
    double *values; /* `count` elements of the width asked for; the caller frees them */
    uint32_t count;
} NsGltfValues;

NsGltfValues ns_gltf_read_accessor(NsGltf *gltf, const json_t *index, guint width);
/* The same, for an accessor that must have `count` elements. */
double *ns_gltf_read_matching(NsGltf *gltf, const json_t *index, guint width, uint32_t count);
/* Maps the integers of a normalised accessor to fractions, and leaves other accessors' values alone. */
void ns_gltf_normalize(const json_t *accessor, double *values, gsize count);

/* gltf-mesh.c */

typedef struct NsGltfPose {
    const json_t *morph_weights; /* NULL for the mesh's own */
    const NsTransform *joints;   /* from the mesh's space to the world; NULL without a skin */
    gsize joint_count;
} NsGltfPose;

/* Returns the scene's new mesh, or NS_MODEL_NONE if there are only points and lines. */
uint32_t ns_gltf_add_mesh(NsGltf *gltf, const json_t *mesh, const NsGltfPose *pose);

/* gltf-nodes.c */

void ns_gltf_add_nodes(NsGltf *gltf);

/* meshopt-v1.c: version 1 of the attribute codec of KHR_meshopt_compression. Debian 12's meshoptimizer has
 * only version 0. */

enum {
    NS_MESHOPT_V1_HEADER = 0xa1
};

/* Returns 0 on success, as meshopt_decodeVertexBuffer() does. `stride` is a multiple of 4, from 4 to 256. */
int ns_meshopt_decode_v1(guint8 *target, gsize count, gsize stride, const guint8 *data, gsize size);

#endif
