/* The peer: Detour's search over polygons and its string pulling, with as many nodes as it can have. */
#include <recastnavigation/DetourNavMeshQuery.h>
#include <vector>

#include "recast.h"

namespace
{

/* The search clears a table of this size for each path, so a small mesh must not be given the most. */
int count_nodes(const dtNavMesh &mesh)
{
    constexpr int MOST_NODES = 65535, NODES_PER_POLYGON = 2;
    int polygons = 0;
    for (int i = 0; i < mesh.getMaxTiles(); i++)
        polygons += mesh.getTile(i)->header ? mesh.getTile(i)->header->polyCount : 0;
    return MIN(NODES_PER_POLYGON * polygons + 64, MOST_NODES);
}

} // namespace

struct BenchDetour {
    Owned<dtNavMesh> mesh;
    int node_count = count_nodes(*mesh);
    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter{};
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(node_count);
    std::vector<float> corners = std::vector<float>(3 * size_t(node_count));

    dtPolyRef snap(NavVec3 point, float *nearest) const
    {
        const float at[] = {float(point.x), float(point.y), float(point.z)};
        const float reach[] = {BENCH_PATH_SNAP, BENCH_PATH_SNAP, BENCH_PATH_SNAP};
        dtPolyRef polygon = 0;
        query->findNearestPoly(at, reach, &filter, &polygon, nearest);
        return polygon;
    }
};

BenchDetour *bench_detour_new(const BenchScene *scene, const BenchMarkup *markup)
{
    auto *detour = new BenchDetour{bench_bake_detour_mesh(scene, markup)};
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        detour->filter.setAreaCost(area, float(markup->filter.costs[area]));
    detour->filter.setExcludeFlags(markup->filter.avoided ? BENCH_FLAG_MUD : 0);
    if (dtStatusFailed(detour->query->init(detour->mesh.get(), detour->node_count)))
        bench_fail(scene, "Detour could not start; try --no-recast");
    return detour;
}

void bench_detour_free(BenchDetour *detour)
{
    delete detour;
}

double bench_detour_find_path(BenchDetour *detour, BenchPair pair)
{
    float from[3], to[3], *corners = detour->corners.data();
    dtPolyRef start = detour->snap(pair.from, from), goal = detour->snap(pair.to, to);
    int polygons = 0, count = 0;
    if (!start || !goal ||
        detour->query->findPath(start, goal, from, to, &detour->filter, detour->corridor.data(), &polygons,
                                detour->node_count) != DT_SUCCESS)
        return -1;
    detour->query->findStraightPath(from, to, detour->corridor.data(), polygons, corners, nullptr, nullptr,
                                    &count, detour->node_count);
    double length = 0;
    for (int i = 1; i < count; i++) {
        double x = corners[3 * i] - corners[3 * i - 3], z = corners[3 * i + 2] - corners[3 * i - 1];
        length += sqrt(x * x + z * z);
    }
    return length;
}
