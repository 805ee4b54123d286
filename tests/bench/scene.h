/* What the benchmark bakes: triangles in memory, and where they stand. */
#ifndef NS_BENCH_SCENE_H
#define NS_BENCH_SCENE_H

#include "base/transform.h"
#include "level/geometry.h"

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

/* The static geometry of "FILE" or "FILE:SCALE", a level or a mesh. */
BenchScene *bench_scene_load(const char *level, GError **error);

/* NULL-terminated. */
const char *const *bench_scene_list_generated(void);
/* NULL if the name is none of those. */
BenchScene *bench_scene_generate(const char *name);
/* A square of that many metres a side, with walls and pillars as dense at any size. */
BenchScene *bench_scene_generate_yard(guint side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BenchScene, bench_scene_free)

G_END_DECLS

#endif
