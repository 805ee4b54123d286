/* What the benchmark bakes: triangles in memory, and where they stand. */
#ifndef NS_BENCH_SCENE_H
#define NS_BENCH_SCENE_H

#include "base/transform.h"
#include "model/object.h"

G_BEGIN_DECLS

typedef struct BenchPiece {
    NsGeometry *geometry; /* pieces may share one */
    NsTransform transform;
} BenchPiece;

typedef struct BenchScene {
    char *name;
    GArray *pieces; /* BenchPiece */
    guint64 triangle_count;
} BenchScene;

BenchScene *bench_scene_new(const char *name);
void bench_scene_free(BenchScene *scene);
void bench_scene_add(BenchScene *scene, NsGeometry *geometry, NsTransform transform);

/* Cuts a ":SCALE" off the end of `level`, if it has one. */
double bench_take_scale(char *level);
/* The static geometry of "FILE" or "FILE:SCALE", a level or a mesh. */
BenchScene *bench_scene_load(const char *level, GError **error);

/* The same, or a generated scene: "NAME" or "NAME:SIZE". */
BenchScene *bench_scene_open(const char *level, GError **error);

const char *bench_scene_describe_generated(void);
/* A primitive whose bottom has its middle at `base`. */
void bench_scene_add_shape(BenchScene *scene, NsShape shape, NavVec3 base, NavVec3 size, double yaw);
/* Streets and furnished houses, on a square of that many metres a side. */
void bench_scene_add_town(BenchScene *scene, guint side);
/* Instanced props of about that many triangles in all, as dense at any size. */
void bench_scene_add_art(BenchScene *scene, guint triangles);
/* The one of those with the most triangles, in about the unit cube round the origin. */
NsGeometry *bench_make_largest_prop(void);
/* A square of that many metres a side, with walls and pillars as dense at any size. */
BenchScene *bench_scene_generate_yard(guint side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BenchScene, bench_scene_free)

G_END_DECLS

#endif
