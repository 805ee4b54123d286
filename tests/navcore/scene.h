/* Small levels for tests, built in their own space and then turned and moved as a whole. */
#ifndef TESTS_NAVCORE_SCENE_H
#define TESTS_NAVCORE_SCENE_H

#include <glib.h>
#include <math.h>
#include <navcore/navcore.h>

#include "mesh-bytes.h"

typedef struct Placement {
    double yaw; /* degrees */
    NavVec3 offset;
} Placement;

typedef struct Scene {
    Placement placement;
    GArray *objects; /* NavObject */
    GArray *corners; /* NavVec3, three for each triangle of ground, where it was added in the world */
    GArray *links;   /* NavLink */
    GArray *anchors; /* NavVec3 */
    GArray *doors;   /* NavDoor, whose ids count from 1 */
    NavSettings settings;
    /* For the objects that are added next. */
    uint32_t area;
    bool adds_volumes;
    NavMesh *mesh; /* these two come from scene_bake() */
    NavQuery *query;
} Scene;

Scene *scene_new(Placement placement);
void scene_free(Scene *scene);
/* Boxes, ramps and stairs at any angle, over several tiles and storeys. A quarter of the seeds add areas. */
Scene *scene_new_random(guint32 seed);
/* The same, for an agent that drops and jumps. */
Scene *scene_new_linked(guint32 seed);
/* Walls and pillars on one flat floor. */
Scene *scene_new_maze(guint32 seed);

/* Each fills the box between two corners. Ramps and stairs rise toward +X. */
void scene_add_box(Scene *scene, NavVec3 low, NavVec3 high);
void scene_add_ramp(Scene *scene, NavVec3 low, NavVec3 high);
void scene_add_stairs(Scene *scene, NavVec3 low, NavVec3 high, int steps);
void scene_add_triangles(Scene *scene, const NavVec3 *vertices, size_t vertex_count, const uint32_t *indices,
                         size_t triangle_count);
/* A square from -half to half, in quads of a metre. */
void scene_add_terrain(Scene *scene, int half, double (*height)(double x, double z));

void scene_add_bounds(Scene *scene, NavVec3 low, NavVec3 high);
NavLink *scene_add_link(Scene *scene, NavVec3 start, NavVec3 end, double width);
NavDoor *scene_add_door(Scene *scene, NavVec3 low, NavVec3 high);
void scene_add_anchor(Scene *scene, NavVec3 at);
NavObject *scene_object(const Scene *scene, guint index);
NavObject *scene_last_object(const Scene *scene);

NavVec3 scene_to_world(const Scene *scene, NavVec3 local);
NavVec3 scene_to_local(const Scene *scene, NavVec3 world);
/* Takes a unit cube to the box between two corners. */
void scene_place_box(const Scene *scene, NavVec3 low, NavVec3 high, double transform[3][4]);

void scene_add_to_baker(const Scene *scene, NavBaker *baker);
NavBaker *scene_fill_baker(const Scene *scene);
/* Also checks the mesh's invariants. */
void scene_bake(Scene *scene);
/* These take points in the scene's own space, and look 0.3 m up and down. */
bool scene_is_walkable(const Scene *scene, NavVec3 at);
bool scene_connects(const Scene *scene, NavVec3 from, NavVec3 to);
/* This one looks 2 m round its ends. */
NavPath *scene_find_path(const Scene *scene, NavVec3 from, NavVec3 to);

/* Counts `count` down, and fails once, at 0. */
NavAllocator allocator_failing_after(long *count);
NavMesh *bake_or_fail(NavBaker *baker, const NavSettings *settings, const NavBakeOptions *options);
/* Replaces the baked mesh and the query by ones read back from an asset, which has no geometry. */
void scene_reload(Scene *scene);
/* Bakes with a baker that has been used, and holds the result against a new one's. */
void scene_assert_bakes_as_fresh(const Scene *scene, NavBaker *baker, const NavBakeOptions *options);

/* Adds a test for each of several placements, one of them 10 km from the origin. */
void add_placed_test(const char *path, void (*test)(Scene *scene));

static inline NavVec3 xyz(double x, double y, double z)
{
    return (NavVec3){x, y, z};
}

static inline double plan_distance(NavVec3 a, NavVec3 b)
{
    return hypot(a.x - b.x, a.z - b.z);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavAsset, nav_asset_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavBaker, nav_baker_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavGridGraph, nav_grid_graph_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavMesh, nav_mesh_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavPath, nav_path_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavQuery, nav_query_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavSurvey, nav_survey_destroy)

#endif
