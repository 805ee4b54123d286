/* One item of a level: geometry, a group or markup. An object in a level never changes: edit a copy and put
 * that in. */
#ifndef NS_MODEL_OBJECT_H
#define NS_MODEL_OBJECT_H

#include <navcore/agent.h>

#include "base/transform.h"
#include "model/geometry.h"
#include "model/mesh-file.h"

G_BEGIN_DECLS

/* Names an item through all its edits, undo and redo. Never zero, never reused, never saved. */
typedef guint32 NsId;

/* All but the first are markup. */
typedef enum NsKind {
    NS_KIND_OBJECT,
    NS_KIND_VOLUME,
    NS_KIND_LINK,
    NS_KIND_ROUTE,
    NS_KIND_OBSTACLE,
    NS_KIND_BOUNDS,
    NS_KIND_ANCHOR,
    NS_KIND_AGENT,
    NS_KIND_SPAWN,
    NS_KIND_CHECK,
    NS_KIND_COUNT,
} NsKind;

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
    NS_SHAPE_MESH,
    NS_SHAPE_GROUP, /* has no geometry or transform: it only gathers the objects that name it as parent */
    NS_SHAPE_POINT, /* only a position */
    NS_SHAPE_LINE,  /* of a link, a route or a check: points in the world, and no transform */
    NS_SHAPE_COUNT,
} NsShape;

enum {
    NS_MAX_STEPS = 1000,
    NS_MIN_SIDES = 3,
    NS_MAX_SIDES = 256,
    NS_DEFAULT_SIDES = 48,
    NS_MAX_POINTS = 1000,
};

/* Of an optional number, which is otherwise never negative. */
#define NS_UNSET (-1.0)

/* What the bake makes of ground. */
typedef struct NsSurface {
    guint area;
    gboolean generates_links;
    double drop_height, jump_distance, jump_height; /* optional */
    gboolean is_solid;                              /* only a mesh can be otherwise */
} NsSurface;

typedef enum NsLinkMotion {
    NS_LINK_AUTOMATIC,
    NS_LINK_CLIMB,
    NS_LINK_JUMP,
    NS_LINK_WALK,
    NS_LINK_TELEPORT,
} NsLinkMotion;

typedef struct NsLinkValues {
    NavVec3 start, end;
    double width, apex;
    double cost; /* optional */
    NsLinkMotion motion;
    gboolean is_two_way, is_active, replaces_generated;
    uint64_t baked_id; /* one more than its id in the asset that it came from, or 0 */
} NsLinkValues;

typedef struct NsObstacleValues {
    gboolean carves, only_stationary;
    double move_threshold, time_to_stationary;
} NsObstacleValues;

typedef struct NsSpawnValues {
    double interval;
    guint most_alive, total;
} NsSpawnValues;

typedef enum NsExpectation {
    NS_EXPECT_REACHABLE,
    NS_EXPECT_UNREACHABLE,
} NsExpectation;

typedef struct NsCheckValues {
    NavVec3 from, to;
    NsExpectation expect;
    double max_length; /* optional: a longer path does not count as reaching */
} NsCheckValues;

typedef struct NsWaypoint {
    NavVec3 position;
    double wait;
} NsWaypoint;

/* Geometry placed in the world: what is drawn, baked and picked. */
typedef struct NsInstance {
    NsGeometry *geometry;
    NsTransform transform; /* may mirror, and may scale each axis differently */
    NavBounds bounds;      /* in the world */
    uint32_t node;         /* in the object's model; NS_MODEL_NONE for a primitive */
    gboolean is_static;    /* Navigation Static: only these are baked */
    gboolean is_ghost;     /* it is no ground: a cut, a missing mesh or markup */
    NsKind kind;           /* the object's */
    NsSurface surface;

    /* What `geometry` was cut from, and how. NULL if no cut reaches it. */
    NsGeometry *uncut;
    GBytes *recipe;
} NsInstance;

typedef struct NsObject {
    NsId id;
    char *name;
    NsKind kind;
    NsShape shape;
    NavVec3 position;
    NavVec3 rotation;
    gboolean is_static;

    NsId parent;     /* 0, a group or, for markup, any object. Positions are in the world whatever it is */
    gboolean hidden; /* not drawn or picked, but still baked */
    gboolean locked; /* not picked, moved or deleted */

    NavVec3 size; /* of a primitive */
    guint steps;  /* of stairs; 0 chooses them from the height */
    guint sides;  /* of a cylinder */
    double door_width, door_height, door_offset;
    double roughness; /* of a hill: 0 is a smooth mound, and 1 rolling ground */
    guint seed;

    NsSurface surface; /* a volume and a link use only its area */
    NsLinkValues link;
    NsObstacleValues obstacle;
    NsId route;     /* that it travels along, or 0 */
    double speed;   /* of an obstacle */
    NavAgent agent; /* of an agent or a spawn point, but for its position, route and target. Its type is an
                       index, and a check has one too */
    NsId target;
    NsSpawnValues spawn;
    NsCheckValues check;
    guint route_mode; /* a NavRouteMode */
    /* Of NsWaypoint, shared and never changed: a route's, or the corners of an outline, which are stretched
     * to fill it. */
    GArray *points;

    char *mesh_path;  /* absolute */
    NsMeshFile *mesh; /* NULL until the file has been read */
    char *scene;      /* of the file, by name; NULL if none has been chosen */
    NavVec3 scale;
    NsUpAxis up;
    struct NsNodeRules *rules; /* or NULL */
    NsGeometry *ground; /* in the world: the surface of an opened asset's mesh. Else NULL, and never saved */

    /* Custom properties: a JSON object of text, numbers and booleans, shared and never changed. NULL if it
     * has none. */
    struct json_t *properties;
    struct json_t *source; /* the item as it was read, or NULL: keeps the keys that this version ignores */

    /* Worked out from the fields above when the object is put in a level. */
    NsInstance *instances;
    guint instance_count;
    NavBounds bounds;       /* as if nothing cut it */
    guint64 triangle_count; /* likewise */
} NsObject;

NsId ns_id_new(void);

/* A static object of unit size at the origin, with a new id. */
NsObject *ns_object_new(const char *name, NsShape shape);
NsObject *ns_object_new_of_kind(const char *name, NsKind kind, NsShape shape);
/* An editable copy with the same id. */
NsObject *ns_object_copy(const NsObject *object);
const NsObject *ns_object_ref(const NsObject *object);
void ns_object_unref(const NsObject *object);

/* An editable copy with a new id. */
NsObject *ns_object_duplicate(const NsObject *object);
void ns_object_set_name(NsObject *object, const char *name);
/* Whether everything that is saved is equal. Ids and the contents of mesh files are not compared. */
gboolean ns_object_equal(const NsObject *a, const NsObject *b);

/* From the object's own space, in which a primitive fills the unit cube round the origin, to the world. */
NsTransform ns_object_get_transform(const NsObject *object);
/* The same without the size or the scale. */
NsTransform ns_object_get_frame(const NsObject *object);
/* The box round it in that frame, as if nothing cut it. */
NavBounds ns_object_get_local_bounds(const NsObject *object);
/* Fills in the instances, uncut, and the bounds. ns_level_put_object() calls it. */
void ns_object_place(NsObject *object);
void ns_instance_clear(NsInstance *instance);
gboolean ns_surface_equal(const NsSurface *a, const NsSurface *b);
void ns_object_clear_instances(NsObject *object);
/* Takes a reference to the object's scene of `mesh`, which may be NULL. */
void ns_object_set_mesh(NsObject *object, const char *path, NsMeshFile *mesh);
void ns_object_set_scene(NsObject *object, const char *scene);
guint ns_object_get_step_count(const NsObject *object);
/* Whether a node of its mesh is `branch` or under it. Everything is under NS_MODEL_NONE. */
gboolean ns_object_is_in_branch(const NsObject *object, uint32_t node, uint32_t branch);

static inline gboolean ns_object_has_agent(const NsObject *object)
{
    return object->kind == NS_KIND_AGENT || object->kind == NS_KIND_SPAWN;
}

static inline gboolean ns_link_only_suppresses(const NsObject *link)
{
    return link->link.replaces_generated && !link->link.is_active;
}

static inline void ns_object_autoptr_unref(NsObject *object)
{
    ns_object_unref(object);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsObject, ns_object_autoptr_unref)

G_END_DECLS

#endif
