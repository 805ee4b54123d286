/* What a mesh file holds: meshes, and a tree of named nodes that place them. */
#ifndef NS_IMPORT_MODEL_H
#define NS_IMPORT_MODEL_H

#include <glib.h>
#include <navcore/query.h>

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

/* Why the file has a node's own mesh left out of the bake. A rule can bring it back. */
typedef enum NsOmission {
    NS_OMISSION_NONE,
    NS_OMISSION_NOT_STATIC, /* by its extras */
    NS_OMISSION_ILLUSION,   /* a map's decoration that blocks nobody */
    NS_OMISSION_REPLACED,   /* by collision nodes */
    NS_OMISSION_NO_IMPORT,  /* from here on, it is no part of the level's look either */
    NS_OMISSION_NAVMESH,
    NS_OMISSION_DETAIL, /* a coarser level of it */
    NS_OMISSION_TRIGGER,
    NS_OMISSION_LAYER,      /* which TrenchBroom omits from its exports */
    NS_OMISSION_OTHER_MODE, /* of the game: another skill, or deathmatch */
    NS_OMISSION_ITEM,       /* which stands for it */
    NS_OMISSION_COUNT,
} NsOmission;

/* Transforms are laid out as NavObject's, are in metres and may mirror. Many nodes may share a mesh. */
typedef struct NsModelNode {
    const char *name;   /* UTF-8; may be empty, and need not be unique */
    uint32_t parent;    /* below this node's own index, or NS_MODEL_NONE */
    uint32_t mesh;      /* or NS_MODEL_NONE */
    gboolean is_hidden; /* by its own setting or an ancestor's */
    NsOmission omission;
    uint32_t area;         /* among the model's, for it and what is under it, or NS_MODEL_NONE */
    gboolean is_concealed; /* it is not drawn at first, though it is baked: a sky or a roof */
    double local[3][4];    /* to the parent's space */
    double world[3][4];    /* to the file's own axes; ns_model_get_placement() gives Y up */
} NsModelNode;

typedef enum NsItemKind {
    NS_ITEM_DOOR,        /* a box; `text` is its key, or empty */
    NS_ITEM_BUTTON_DOOR, /* the same, but `text` is its button */
    NS_ITEM_LIFT,        /* a box with its centre at each of `points` */
    NS_ITEM_TELEPORTER,  /* from the first point to the second */
    NS_ITEM_LADDER,      /* from the first point up to the second */
    NS_ITEM_JUMP_PAD,    /* as a teleporter, in `seconds`; `size.y` is its apex */
    NS_ITEM_KEY,
    NS_ITEM_BUTTON, /* a key that the map's agents start with */
    NS_ITEM_ROUTE,
    NS_ITEM_PLAYER, /* with its destination in `points`, if it has one */
    NS_ITEM_SPAWN,
    NS_ITEM_PATROL, /* an agent on `route` */
    NS_ITEM_VOLUME, /* a box's height over the outline in `points`; `text` is its area */
    NS_ITEM_KIND_COUNT,
} NsItemKind;

/* Markup that a map brings, in Y-up metres. Its numbers are finite, but may be out of any range. */
typedef struct NsModelItem {
    NsItemKind kind;
    uint32_t node;  /* whose rules decide whether it is there */
    uint32_t route; /* an index, though perhaps not of a route */
    gboolean is_open, is_loop;
    uint32_t point_count;
    const NavVec3 *points;
    const char *name, *text, *material; /* UTF-8 */
    NavVec3 position, size;
    NavVec3 travel; /* of a door as it opens; none if it swings */
    double yaw, speed, seconds;
} NsModelItem;

typedef enum NsFormat {
    NS_FORMAT_MESHES,
    NS_FORMAT_BRUSHES,   /* the units and axes of these two are not in doubt */
    NS_FORMAT_HEIGHTMAP, /* it fills the unit cube round the origin */
} NsFormat;

/* A heightmap's. */
typedef struct NsModelSamples {
    uint32_t columns, rows;
    double error; /* the farthest that one is from the triangles, as a share of the height */
} NsModelSamples;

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
    NsFormat format;
    NsModelSamples samples;
    NsModelItem *items; /* only a file of one scene has any */
    uint32_t item_count, area_count;
    const char *areas[NAV_MAX_AREAS]; /* the names that its nodes give, once each */
    GBytes *reply;                    /* which strings, positions and indices point into */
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
