/* The peer's mesh, for the C++ side of the benchmark. */
#ifndef NS_BENCH_RECAST_H
#define NS_BENCH_RECAST_H

#include <memory>
#include <recastnavigation/DetourNavMesh.h>

#include "paths.h"

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

/* Areas have Navsmith's ids, but for plain ground. Mud has a flag of its own, and all else the other. */
constexpr unsigned short BENCH_FLAG_PLAIN = 1, BENCH_FLAG_MUD = 2;

Owned<dtNavMesh> bench_bake_detour_mesh(const BenchScene *scene, const BenchMarkup *markup = nullptr);

#endif
