/* The instances that other classes take as arguments. */
#ifndef NS_GODOT_INSTANCES_H
#define NS_GODOT_INSTANCES_H

#include <navcore/navcore.h>

#include "bake-job.h"
#include "classes.h"

/* In metres: how far from the mesh the end of a path may be. */
#define NS_SNAP_DISTANCE 2.0

typedef struct NsBaker {
    GdInstance base;
    NsBakeJob job;
    uint64_t geometry_count;
    NavFinding finding; /* the last */
} NsBaker;

typedef struct NsMesh {
    GdInstance base;
    NavMesh *mesh;   /* NULL until one is loaded, and the rest with it */
    NavAsset *asset; /* NULL for a bake */
    uint32_t type;   /* the index of `mesh` in it */
    NavFilter filter;
    uint32_t area_ids;
    NsLayout layout; /* made when it is first wanted */
} NsMesh;

/* mesh.c. Each of these fills in the error of `instance`. */
NavStatus ns_check_mesh(void *instance, const NsMesh *mesh);
NavStatus ns_set_cost(void *instance, NavFilter *filter, const GdValue *area, const GdValue *cost);
/* NULL unless the item is an obstacle that stands still. */
const NavObstacle *ns_get_standing_obstacle(const NavAsset *asset, size_t item);

#endif
