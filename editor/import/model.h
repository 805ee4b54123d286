/* What a mesh file holds: meshes, and a tree of named nodes that place them. */
#ifndef NS_IMPORT_MODEL_H
#define NS_IMPORT_MODEL_H

#include <glib.h>
#include <navcore/base.h>

#include "base/transform.h"

G_BEGIN_DECLS

#define NS_MODEL_NONE UINT32_MAX /* no parent, or no mesh */

/* A run of a mesh's triangles that share a material. A mesh's parts cover it, in order. */
typedef struct NsModelPart {
    const char *material; /* empty if there is none */
    uint32_t first_triangle;
    uint32_t triangle_count;
    gboolean is_double_sided;
} NsModelPart;

/* Never empty. Every position is finite, in metres, and used by a triangle. */
typedef struct NsModelMesh {
    const NavVec3 *positions;
    const uint32_t *indices; /* three a triangle, counter-clockwise from outside */
    const NsModelPart *parts;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t part_count;
} NsModelMesh;

/* Transforms are laid out as NavObject's, are in metres and may mirror. Many nodes may share a mesh. */
typedef struct NsModelNode {
    const char *name;   /* UTF-8; may be empty, and need not be unique */
    uint32_t parent;    /* below this node's own index, or NS_MODEL_NONE */
    uint32_t mesh;      /* or NS_MODEL_NONE */
    gboolean is_hidden; /* by its own setting or an ancestor's */
    double local[3][4]; /* to the parent's space */
    double world[3][4]; /* to the file's own axes; ns_model_get_placement() gives Y up */
} NsModelNode;

typedef enum NsUpAxis {
    NS_UP_FROM_FILE, /* what the file says; Y if it says nothing */
    NS_UP_Y,
    NS_UP_Z,
} NsUpAxis;

/* One scene of a file, with all the file's meshes. Immutable and atomically reference-counted. It has at
 * least one triangle, which may be hidden. */
typedef struct NsModel NsModel;
struct NsModel {
    const char *name; /* distinct among the file's scenes, and not empty */
    NsModelNode *nodes;
    uint32_t node_count;
    uint64_t triangle_count;     /* with a mesh counted once for each visible node that places it */
    const char *const *warnings; /* sentences without the file's name; NULL-terminated */

    /* The rest is the file's, and the same in all its scenes. */
    NsModelMesh *meshes;
    NsModel *scenes; /* that hold triangles, the default first */
    uint32_t mesh_count, scene_count;
    uint64_t skipped_count; /* triangles with a corner that is not finite, or two that coincide */
    const char **files;     /* the absolute paths that were read, the mesh file first; NULL-terminated */
    NsTransform to_y_up;
    GBytes *reply;     /* which strings, positions and indices point into */
    NsModel *imported; /* the default scene as it is imported, which holds the reference count */
};

NsModel *ns_model_ref(NsModel *model);
void ns_model_unref(NsModel *model);

const NsModelMesh *ns_model_get_mesh(const NsModel *model, uint32_t mesh);
const NsModelNode *ns_model_get_node(const NsModel *model, uint32_t node);

/* From a node's mesh to Y-up metres about the file's origin, taking `up` as the file's up axis. */
void ns_model_get_placement(const NsModel *model, uint32_t node, NsUpAxis up, double transform[3][4]);

/* NS_MODEL_NONE if `name` is NULL or no scene's. */
uint32_t ns_model_find_scene(const NsModel *model, const char *name);
/* The model of a scene that the user chose or, for NS_MODEL_NONE, that of the default scene as it is
 * imported, which warns of the others. It lasts as long as `model`. */
NsModel *ns_model_get_scene(const NsModel *model, uint32_t scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsModel, ns_model_unref)

G_END_DECLS

#endif
