/* The same random pairs of points, joined by either pathfinder. */
#ifndef NS_BENCH_PATHS_H
#define NS_BENCH_PATHS_H

#include "measure.h"

G_BEGIN_DECLS

/* In metres: how far either looks for its mesh from an end. */
#define BENCH_PATH_SNAP 2.0

enum {
    BENCH_MUD = 4 /* an area id */
};

typedef struct BenchPair {
    NavVec3 from, to;
} BenchPair;

/* A box of mud, turned about its middle. */
typedef struct BenchPatch {
    NavVec3 middle, size;
    double yaw; /* in radians */
} BenchPatch;

/* What both pathfinders are given besides the geometry. */
typedef struct BenchMarkup {
    const NavMesh *linked; /* Detour gets an off-mesh connection at the middle of each of its links */
    const BenchPatch *patches;
    guint patch_count;
    NavFilter filter;
} BenchMarkup;

typedef struct BenchDetour BenchDetour;

/* detour-paths.cpp, which is built only where Recast is installed */

BenchDetour *bench_detour_new(const BenchScene *scene, const BenchMarkup *markup);
void bench_detour_free(BenchDetour *detour);
/* The length in plan, or a negative one if the path is not complete. */
double bench_detour_find_path(BenchDetour *detour, BenchPair pair);

G_END_DECLS

#endif
