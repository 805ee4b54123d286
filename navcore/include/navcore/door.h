/* Doors, and the keys that open them. A bake gives each door the ground on which a body would touch it, as
 * polygons of its own, so that a query or a simulation can switch it with no bake. */
#ifndef NAVCORE_DOOR_H
#define NAVCORE_DOOR_H

#include "query.h"

NAV_BEGIN_DECLS

#define NAV_MAX_OPEN_TIME 1000 /* seconds */
#define NAV_MAX_KEY_GROUND 3

typedef enum NavDoorState {
    NAV_DOOR_CLOSED = 0, /* anyone opens it, and it shuts behind them */
    NAV_DOOR_OPEN = 1,
    NAV_DOOR_LOCKED =
        2, /* as closed for a holder of its key. Nobody else passes, even while it stands open */
} NavDoorState;

/* How it looks as it opens. The way through is the same. */
typedef enum NavDoorMotion {
    NAV_DOOR_SWINGS = 0,
    NAV_DOOR_SLIDES = 1,
    NAV_DOOR_RISES = 2,
} NavDoorMotion;

typedef enum NavDoorFlags {
    NAV_DOOR_REVERSED =
        1 << 0, /* its hinge, or the way that it slides, is at the positive end of its width */
} NavDoorFlags;

/* Start from nav_door_defaults(). */
typedef struct NavDoor {
    size_t size;
    uint64_t id;  /* the caller's own, and not 0 */
    uint64_t key; /* from nav_name_id(), or 0 for none: then nobody passes while it is locked */
    /* Shut, it fills a cube of side 1 round the origin. world = transform * (x, y, z, 1), row by row. Its
     * width is the longer of its two axes that are nearest to level. */
    double transform[3][4];
    double open_time;  /* 0 to 1,000 s; default 1 */
    uint32_t state;    /* NavDoorState: until it is switched */
    uint32_t motion;   /* NavDoorMotion */
    uint32_t flags;    /* NavDoorFlags */
    uint32_t reserved; /* 0 */
} NavDoor;

NAV_API void nav_door_init(NavDoor *door, size_t size);

static inline NavDoor nav_door_defaults(void)
{
    NavDoor door;
    nav_door_init(&door, sizeof door);
    return door;
}

/* NAV_ERROR_INVALID, with a message that starts with the field's name, if a value is out of its range. */
NAV_API NavStatus nav_door_check(const NavDoor *door, NavError *error);
/* The door's box as it stands when it is open by a share from 0 to 1. A negative share swings it the other
 * way. */
NAV_API void nav_door_get_leaf(const NavDoor *door, double share, double transform[3][4]);
/* Whether a segment meets the door while it is shut. `t`, which may be NULL, is how far along it first does,
 * from 0 to 1. */
NAV_API bool nav_door_cast_ray(const NavDoor *door, NavVec3 from, NavVec3 to, double *t);

/* The id of the key of that name, and the one that the editor gives a door or a link of that name. It is the
 * same on every platform and in every release, and 0 only for NULL or "". */
NAV_API uint64_t nav_name_id(const char *name);

/* A mesh has every door that it was baked with, in order of id. */
NAV_API size_t nav_mesh_door_count(const NavMesh *mesh);
NAV_API const NavDoor *nav_mesh_door(const NavMesh *mesh, size_t door);
NAV_API size_t nav_mesh_find_door(const NavMesh *mesh, uint64_t id); /* its index, or SIZE_MAX */

/* The ids of the doors that a body on a polygon would touch, counted by `index`, and then 0. Most polygons
 * have none. Where two doors are close together a polygon has both, and each must admit an agent. */
NAV_API uint64_t nav_tile_polygon_door(const NavTile *tile, uint32_t polygon, uint32_t index);
/* The same for the doors that stand across a link, but for those that the polygons at its ends have. */
NAV_API uint64_t nav_mesh_link_door(const NavMesh *mesh, size_t link, uint32_t index);

/* A door that does not admit a query is no ground for it, as an avoided area is. Nor is it snapped through.
 * Keys and switches stay through nav_query_set_mesh(), and a call that fails changes nothing. */
/* Replaces the keys that the query holds, which are none at first. */
NAV_API NavStatus nav_query_set_keys(NavQuery *query, const uint64_t *keys, size_t count, NavError *error);
/* Gives a door a state for this query, whatever it was baked with. */
NAV_API NavStatus nav_query_switch_door(NavQuery *query, uint64_t id, NavDoorState state, NavError *error);
NAV_API void nav_query_reset_door(NavQuery *query, uint64_t id);
/* Whether the query may pass. It may for an unknown id. */
NAV_API bool nav_query_passes_door(const NavQuery *query, uint64_t id);

/* The ground at a key, and how many points of it there are: where the key snaps to and, if it lies on
 * something such as a table, the floor on either side of that. */
NAV_API size_t nav_query_key_ground(NavQuery *query, NavVec3 key, NavPoint ground[NAV_MAX_KEY_GROUND]);
/* Whether a body that goes straight between two points of the mesh picks a key up. They may be the same. */
NAV_API bool nav_query_reaches_key(NavQuery *query, NavVec3 from, NavVec3 to, NavVec3 key);

/* A door that a path goes through, or ends in. */
typedef struct NavPathDoor {
    size_t corner;    /* it is between this corner and the next */
    NavVec3 position; /* on the straight line between those */
    NavDoor door;     /* with the state that it had for the query */
} NavPathDoor;

/* In the order in which they are passed. */
NAV_API size_t nav_path_door_count(const NavPath *path);
NAV_API const NavPathDoor *nav_path_door(const NavPath *path, size_t index);

NAV_END_DECLS

#endif
