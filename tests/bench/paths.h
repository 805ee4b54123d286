/* The same random pairs of points, joined by either pathfinder. */
#ifndef NS_BENCH_PATHS_H
#define NS_BENCH_PATHS_H

#include "measure.h"

G_BEGIN_DECLS

/* In metres: how far either looks for its mesh from an end. */
#define BENCH_PATH_SNAP 2.0

typedef struct BenchPair {
    NavVec3 from, to;
} BenchPair;

typedef struct BenchDetour BenchDetour;

/* detour-paths.cpp, which is built only where Recast is installed */

BenchDetour *bench_detour_new(const BenchScene *scene);
void bench_detour_free(BenchDetour *detour);
/* The length in plan, or a negative one if the path is not complete. */
double bench_detour_find_path(BenchDetour *detour, BenchPair pair);

G_END_DECLS

#endif
