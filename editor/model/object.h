/* One item of a level: geometry, a group or markup. An object in a level never changes: edit a copy and put
 * that in. */
#ifndef NS_MODEL_OBJECT_H
#define NS_MODEL_OBJECT_H

#include "base/transform.h"
#include "model/geometry.h"
#include "model/mesh-file.h"

G_BEGIN_DECLS

/* Names an item through all its edits, undo and redo. Never zero, never reused, never saved. */
typedef guint32 NsId;

typedef struct NsKind NsKind; /* see kinds/kind.h */
typedef struct NsMembership NsMembership;

typedef enum NsShape {
    NS_SHAPE_BOX,
    NS_SHAPE_RAMP,
    NS_SHAPE_STAIRS,
    NS_SHAPE_CYLINDER,
    NS_SHAPE_DOORWAY, /* a wall along its own X, with an opening */
    NS_SHAPE_HILL,
    NS_SHAPE_CAPSULE,
    NS_SHAPE_OUTLINE, /* an upright prism over its points */
    NS_SHAPE_LADDER,  /* its rungs run along its own X. It is never baked, and can go under an object */
    NS_SHAPE_CUT,     /* a box that is taken out of whatever it overlaps */
    NS_SHAPE_WALL,    /* its points are its centre line, and its box is round that */
    NS_SHAPE_ROOM,    /* walls inside its points or its box, with a floor and a ceiling */
    NS_SHAPE_OPENING, /* a cut for a door or a window, along its own Z through the wall that is its parent */
    NS_SHAPE_RAILING,
    NS_SHAPE_TURNING_STAIRS,
    NS_SHAPE_SPIRAL_STAIRS,
    NS_SHAPE_MESH,
    NS_SHAPE_HEIGHTMAP, /* a mesh file that fills a box, as a primitive does */
    NS_SHAPE_PREFAB,    /* a copy of another level; see prefab.h */
    NS_SHAPE_GROUP,     /* gathers the objects that name it as parent. Its transform is only their pivot */
    NS_SHAPE_POINT,     /* only a position */
    NS_SHAPE_LINE,      /* of a link, a route or a check: points in the world, and no transform */
    NS_SHAPE_COUNT,
} NsShape;

#define NS_SHAPE_BIT(name) (1U << NS_SHAPE_##name)
#define NS_SIMPLE_SHAPES (NS_SHAPE_BIT(BOX) | NS_SHAPE_BIT(CYLINDER) | NS_SHAPE_BIT(CAPSULE))
#define NS_REGION_SHAPES                                                                                     \
    (NS_SIMPLE_SHAPES | NS_SHAPE_BIT(OUTLINE) | NS_SHAPE_BIT(RAMP) | NS_SHAPE_BIT(STAIRS) |                  \
     NS_SHAPE_BIT(HILL))

typedef enum NsOpeningStyle {
    NS_OPENING_DOOR, /* it slides along the floor, and keeps its foot */
    NS_OPENING_WINDOW,
    NS_OPENING_STAIRWELL, /* through the floor over its parent, which it spares and grows with */
} NsOpeningStyle;

typedef enum NsStairTurn {
    NS_TURN_L,
    NS_TURN_U,
} NsStairTurn;

/* It keeps the points whose dot product with `normal` is at most `distance`. */
typedef struct NsClipPlane {
    NavVec3 normal;
    double distance;
} NsClipPlane;

enum {
    NS_MAX_CLIPS = 32,
    NS_MAX_STEPS = 1000,
    NS_MIN_SIDES = 3,
    NS_MAX_SIDES = 256,
    NS_DEFAULT_SIDES = 48,
    NS_MAX_POINTS = 1000,
};

/* Whether it is taken out of what it overlaps. */
static inline gboolean ns_shape_cuts(NsShape shape)
{
    return shape == NS_SHAPE_CUT || shape == NS_SHAPE_OPENING;
}

/* Whether it can go under an object, as markup can. */
static inline gboolean ns_shape_attaches(NsShape shape)
{
    return shape == NS_SHAPE_LADDER || shape == NS_SHAPE_OPENING;
}

/* Of an optional number, which is otherwise never negative. */
#define NS_UNSET (-1.0)

/* What the bake makes of ground. */
typedef struct NsSurface {
    guint area;
    gboolean generates_links;
    double drop_height, jump_distance, jump_height; /* optional */
    gboolean is_solid;                              /* only a mesh can be otherwise */
} NsSurface;

/* How an item is shown and picked. */
typedef enum NsLook {
    NS_LOOK_WIREFRAME, /* by its lines alone */
    NS_LOOK_GEOMETRY,
    NS_LOOK_OBSTACLE,
    NS_LOOK_AGENT,
    NS_LOOK_DOOR,
} NsLook;

typedef struct NsWaypoint {
    NavVec3 position;
    double wait;
    double facing;      /* the yaw to which an agent turns there, or 0 if it has none */
    guint64 has_facing; /* this wide, because lists are compared by their bytes */
} NsWaypoint;

/* Geometry placed in the world: what is drawn, baked and picked. */
typedef struct NsInstance {
    NsGeometry *geometry;
    NsTransform transform; /* may mirror, and may scale each axis differently */
    NavBounds bounds;      /* in the world */
    uint32_t node;         /* in the object's model; NS_MODEL_NONE for a primitive */
    gboolean is_static;    /* Navigation Static: only these are baked */
    gboolean is_ghost;     /* it is no ground: a cut, a missing mesh or markup */
    gboolean is_hidden;    /* a part of a mesh that is not drawn, though its object is */
    NsLook look;
    guint32 color; /* its object's */
    NsSurface surface;
    double wall_thickness; /* of a wall or a room, which an opening goes on through; else 0 */

    /* What `geometry` was cut from, and how. NULL if no cut reaches it. */
    NsGeometry *uncut;
    GBytes *recipe;
} NsInstance;

typedef struct NsObject {
    NsId id;
    char *name;
    const NsKind *kind;
    NsShape shape;
    NavVec3 position;
    NavVec3 rotation;
    gboolean is_static;
    guint32 color; /* 0xRRGGBBff in sRGB, or 0 if the designer gave it none */

    NsId parent;     /* 0, a group or, for markup, any object. Positions are in the world whatever it is */
    gboolean hidden; /* not drawn or picked, but still baked */
    gboolean locked; /* not picked, moved or deleted */

    /* The parameters of its shape. */
    NavVec3 size; /* of a primitive */
    guint steps;  /* of stairs; 0 chooses them from the height */
    guint sides;  /* of a cylinder */
    double door_width, door_height, door_offset;
    double roughness; /* of a hill: 0 is a smooth mound, and 1 rolling ground */
    guint seed;
    double thickness, slab_thickness; /* of walls; of a room's floor and ceiling */
    gboolean has_floor, has_ceiling;
    gboolean is_loop; /* of a wall or a railing */
    NsOpeningStyle opening_style;
    NsStairTurn turn;
    double stair_width, sweep; /* the sweep is a spiral's, in degrees */
    gboolean is_clockwise;     /* going up, seen from above */
    gboolean has_railings;
    GArray *clips; /* of NsClipPlane, in the unit cube's space; shared and never changed. NULL for none */

    NsSurface surface; /* a volume and a link use only its area */
    /* Of NsWaypoint, shared and never changed: a route's, or the corners of an outline, which are stretched
     * to fill it. */
    GArray *points;

    char *mesh_path;  /* absolute */
    NsMeshFile *mesh; /* NULL until the file has been read */
    char *scene;      /* of the file, by name; NULL if none has been chosen */
    NavVec3 scale;
    NsUpAxis up;
    GPtrArray *rules;                 /* of NsNodeRule, shared and never changed; NULL if it has none */
    guint8 file_areas[NAV_MAX_AREAS]; /* the level's id for each of its model's areas; see mesh-items.h */
    NsGeometry *ground; /* in the world: the surface of an opened asset's mesh. Else NULL, and never saved */

    /* Of a prefab's copy. A mesh whose file brings items or areas is one too, but has no path here. */
    char *prefab_path; /* absolute */
    NsPrefab *prefab;  /* NULL until the file has been read */
    GArray *members;   /* of NsId, shared and never changed; NULL in a copy that is itself a member */

    /* Of a member of one; else NULL and 0. */
    const struct NsObject *origin; /* its item in the prefab */
    NsMembership *membership;
    guint64 overridden; /* a bit for each value that is the copy's own */

    /* Custom properties: a JSON object of text, numbers and booleans, shared and never changed. NULL if it
     * has none. */
    struct json_t *properties;
    struct json_t *source; /* the item as it was read, or NULL: keeps the keys that this version ignores */

    /* Worked out from the fields above when the object is put in a level. */
    NsInstance *instances;
    guint instance_count;
    NavBounds bounds;       /* as if nothing cut it */
    guint64 triangle_count; /* likewise */

    /* The kind's own values: see ns_as_link() and the like. */
    guint64 payload[];
} NsObject;

/* Whether it has members, or will have once its file is read. */
static inline gboolean ns_object_is_copy(const NsObject *object)
{
    return object->shape == NS_SHAPE_PREFAB || object->prefab;
}

NsId ns_id_new(void);

/* A static object of unit size at the origin, with a new id. */
NsObject *ns_object_new(const char *name, NsShape shape);
NsObject *ns_object_new_of_kind(const char *name, const NsKind *kind, NsShape shape);
/* An editable copy with the same id. */
NsObject *ns_object_copy(const NsObject *object);
const NsObject *ns_object_ref(const NsObject *object);
void ns_object_unref(const NsObject *object);

void ns_object_set_name(NsObject *object, const char *name);
/* Whether everything that is saved is equal. Ids and the contents of the files that it places are not
 * compared. */
gboolean ns_object_equal(const NsObject *a, const NsObject *b);

/* From the object's own space, in which a primitive fills the unit cube round the origin, to the world. */
NsTransform ns_object_get_transform(const NsObject *object);
/* Sets its position, rotation and size to those of the box that a unit cube is taken to. */
void ns_object_fill_box(NsObject *object, const double transform[3][4]);
/* The same without the size or the scale. */
NsTransform ns_object_get_frame(const NsObject *object);
/* The box round it in that frame, as if nothing cut it. */
NavBounds ns_object_get_local_bounds(const NsObject *object);
/* Fills in the instances, uncut, and the bounds. ns_level_put_object() calls it. */
void ns_object_place(NsObject *object);

/* Takes cuts out of the instances. `object` is freshly placed. Where `earlier`, another version of it or
 * NULL, was cut in the same way, they share the geometry. The triangles that it goes through come off
 * `budget`. Returns FALSE if that is too small, and the object is then only fit to be freed. */
gboolean ns_object_cut(NsObject *object, const GPtrArray *cuts, const NsObject *earlier, gint64 *budget);
/* Of the geometry that cuts have made for it. */
guint64 ns_object_count_cut_triangles(const NsObject *object);
void ns_instance_clear(NsInstance *instance);
gboolean ns_surface_equal(const NsSurface *a, const NsSurface *b);
void ns_object_clear_instances(NsObject *object);
/* Takes a reference to the object's scene of `mesh`, which may be NULL. */
void ns_object_set_mesh(NsObject *object, const char *path, NsMeshFile *mesh);
/* Takes references. Both are NULL for an item that is no member. */
void ns_object_set_origin(NsObject *object, const NsObject *origin, NsMembership *membership);
void ns_membership_unref(NsMembership *membership);
/* The path of its mesh or its prefab, or NULL. */
const char *ns_object_get_file(const NsObject *object);
void ns_object_set_scene(NsObject *object, const char *scene);
guint ns_object_get_step_count(const NsObject *object);
/* Whether a node of its mesh is `branch` or under it. Everything is under NS_MODEL_NONE. */
gboolean ns_object_is_in_branch(const NsObject *object, uint32_t node, uint32_t branch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsObject, ns_object_unref)

/* An empty array that calls `clear` for each element that leaves it. */
static inline GArray *ns_list_new(guint element_size, GDestroyNotify clear)
{
    GArray *list = g_array_new(FALSE, FALSE, element_size);
    g_array_set_clear_func(list, clear);
    return list;
}

G_END_DECLS

#endif
