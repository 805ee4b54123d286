/* What a modelling program's scene means for a bake: the customs in its names, and its double-sided faces. */
#ifndef NAVCORE_SCENE_H
#define NAVCORE_SCENE_H

#include "geometry.h"

NAV_BEGIN_DECLS

#define NAV_NODE_NONE UINT32_MAX

typedef enum NavNodeFlags {
    NAV_NODE_HAS_MESH = 1 << 0,
    NAV_NODE_HIDDEN = 1 << 1,
    /* The designer's own choice, which outweighs the node's name and its ancestors. */
    NAV_NODE_STATIC = 1 << 2,
    NAV_NODE_NOT_STATIC = 1 << 3,
} NavNodeFlags;

/* Why a node is left out of the bake. */
typedef enum NavOmission {
    NAV_OMISSION_NONE = 0,
    NAV_OMISSION_NOT_STATIC = 1,
    NAV_OMISSION_REPLACED = 2,  /* by colliders, such as UCX_Wall_00 or Wall-colonly */
    NAV_OMISSION_NO_IMPORT = 3, /* Wall-noimp or Wall-occonly */
    NAV_OMISSION_NAVMESH = 4,   /* Level-navmesh, unless there is nothing else to bake */
    NAV_OMISSION_DETAIL = 5,    /* Wall_LOD1, beside a finer level */
} NavOmission;

typedef struct NavNode {
    const char *name;
    uint32_t parent;   /* below this node's own index, or NAV_NODE_NONE */
    uint32_t flags;    /* NavNodeFlags */
    uint32_t area;     /* any number of the caller's, or NAV_NODE_NONE */
    uint32_t omission; /* NavOmission: the result */
} NavNode;

/* Sets each node's omission by the naming customs of Unreal, Godot and Unity, and hands it down the tree. A
 * collider with no area takes that of the node that it replaces. A failure leaves the omissions unspecified.
 */
NAV_API NavStatus nav_nodes_apply_conventions(NavNode *nodes, size_t count, const NavAllocator *allocator,
                                              NavError *error);

enum {
    NAV_UP_TILTED = 6, /* along no axis */
    NAV_UP_COUNT = 7,
};

/* Where the world's up points in a placed mesh's own space: 2 × the axis, plus 1 for its negative end. There
 * are few of these, so that instances can share their triangles however they are turned. `transform` is laid
 * out as NavObject's is. */
NAV_API uint32_t nav_transform_up(const double *transform);

/* A quick test, which does not tell sheets from solids: whether nav_triangles_wind_up() may change anything.
 */
NAV_API bool nav_triangles_may_face_down(const NavVec3 *vertices, const uint32_t *indices, size_t first,
                                         size_t count, uint32_t up);

/* The bake takes a face for a floor only from its front, so a double-sided sheet must be wound to face up.
 * Copies `count` triangles from the one at `first`, with each that faces down reversed or, for a tilted mesh,
 * each joined by its reverse. Faces that bound a solid in `whole`, which was made of all the triangles, stay
 * as they are. `wound` needs room for 2 × `count` triangles. Returns how many it got. */
NAV_API size_t nav_triangles_wind_up(const NavVec3 *vertices, const uint32_t *indices, size_t first,
                                     size_t count, uint32_t up, const NavGeometry *whole, uint32_t *wound);

NAV_END_DECLS

#endif
