/* What sight is worked out in: the geometry that blocks it, and the ground on which someone may be seen. */
#ifndef NS_ANALYSIS_SIGHT_SCENE_H
#define NS_ANALYSIS_SIGHT_SCENE_H

#include "analysis/sight/line-of-sight.h"
#include "model/bvh.h"

G_BEGIN_DECLS

typedef struct NsGroundTriangle {
    NavVec3 corners[3];
    double eye_height; /* of an agent on it */
    NavPolygonRef polygon;
    guint first_of_polygon; /* the index of its first triangle */
} NsGroundTriangle;

/* Immutable, and atomically reference-counted. */
typedef struct NsSightScene {
    NsLevel *level;
    NavMesh *mesh;
    GPtrArray *instances; /* the level's static NsInstance */
    GArray *triangles;    /* the mesh's, as NsGroundTriangle */
    NsBvh *instance_tree, *triangle_tree;
} NsSightScene;

NsSightScene *ns_sight_scene_new(const NsLevel *level, NavMesh *mesh);
NsSightScene *ns_sight_scene_ref(NsSightScene *scene);
void ns_sight_scene_unref(NsSightScene *scene);

static inline const NsGroundTriangle *ns_sight_scene_get_triangle(const NsSightScene *scene, guint index)
{
    return &g_array_index(scene->triangles, NsGroundTriangle, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsSightScene, ns_sight_scene_unref)

G_END_DECLS

#endif
