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
    NavFilter filter;
    uint32_t area_ids;
    NsLayout layout; /* made when it is first wanted */
} NsMesh;

/* mesh.c. Each of these fills in the error of `instance`. */
NavStatus ns_check_mesh(void *instance, const NsMesh *mesh);
NavStatus ns_set_cost(void *instance, NavFilter *filter, const GdValue *area, const GdValue *cost);
/* From the arguments `name` and `state`, which it checks too. */
NavStatus ns_find_door(void *instance, const NavMesh *mesh, const GdValue *arguments, uint64_t *id);
/* From the arguments `transform` and `shape`. It carves at once. */
NavObstacle ns_read_obstacle(const GdValue *arguments);
/* Gives each obstacle of the mesh's asset that stands still to `set`, by the id of its name. */
NavStatus ns_mesh_list_obstacles(const NsMesh *mesh,
                                 NavStatus (*set)(void *user, uint64_t id, const NavObstacle *obstacle),
                                 void *user);

#define NS_OBSTACLE_ARGUMENTS                                                                                \
    {                                                                                                        \
        {"name", GD_STRING}, {"transform", GD_TRANSFORM},                                                    \
        {                                                                                                    \
            "shape", GD_INT                                                                                  \
        }                                                                                                    \
    }

#endif
