/* The peer's mesh, for the C++ side of the benchmark. */
#ifndef NS_BENCH_RECAST_H
#define NS_BENCH_RECAST_H

#include <memory>
#include <recastnavigation/DetourNavMesh.h>

#include "measure.h"

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

Owned<dtNavMesh> bench_bake_detour_mesh(const BenchScene *scene);

#endif
