#include "detour-reader.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshQuery.h>
#include <cstring>
#include <map>
#include <string>
#include <vector>

struct ClosedPolygon {
    dtPolyRef ref;
    unsigned flags;
};

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    int tile_count = 0;
    std::multimap<std::string, ClosedPolygon> obstacles;
    std::map<dtPolyRef, int> shut_counts;
};

namespace
{

constexpr int most_nodes = 65535;

struct SetHeader {
    int magic, version, tile_count;
    dtNavMeshParams params;
};

struct TileHeader {
    dtTileRef ref;
    int size;
};

struct Place {
    dtPolyRef polygon;
    float position[3];
};

Place find_place(const Detour *detour, NavVec3 point)
{
    const float centre[] = {float(point.x), float(point.y), float(point.z)}, extents[] = {0.1F, 0.3F, 0.1F};
    Place place = {};
    detour->query.findNearestPoly(centre, extents, &detour->filter, &place.polygon, place.position);
    g_assert_cmpuint(place.polygon, !=, 0);
    return place;
}

void check_links(const dtMeshTile *tile)
{
    for (int i = 0; i < tile->header->offMeshConCount; i++) {
        int ends = 0;
        for (unsigned k = tile->polys[tile->offMeshCons[i].poly].firstLink; k != DT_NULL_LINK;
             k = tile->links[k].next)
            ends++;
        g_assert_cmpint(ends, ==, 2);
    }
}

// Gives the table's size.
gsize read_obstacles(Detour *detour, const char *table)
{
    g_assert_true(memcmp(table, "NSOB\1\0\0\0", 8) == 0);
    unsigned count = 0;
    memcpy(&count, table + 8, sizeof count);
    const char *at = table + 12;
    std::vector<std::string> names;
    for (unsigned i = 0; i < count; i++) {
        unsigned sizes[2]; // of the name in bytes, and of the list in polygons
        memcpy(sizes, at, sizeof sizes);
        std::string name = at + sizeof sizes;
        at += sizeof sizes + sizes[0];
        for (unsigned k = 0; k < sizes[1]; k++, at += sizeof(ClosedPolygon)) {
            ClosedPolygon polygon = {};
            memcpy(&polygon, at, sizeof polygon);
            detour->obstacles.emplace(name, polygon);
        }
        names.push_back(name);
    }
    for (const std::string &name : names) {
        unsigned starts_shut = 0;
        memcpy(&starts_shut, at, sizeof starts_shut);
        at += sizeof starts_shut;
        auto [first, end] = detour->obstacles.equal_range(name);
        for (auto each = first; each != end; ++each)
            detour->shut_counts[each->second.ref] += static_cast<int>(starts_shut);
    }
    return at - table;
}

} // namespace

Detour *detour_load(GBytes *bytes)
{
    gsize size = 0;
    const auto *start = static_cast<const char *>(g_bytes_get_data(bytes, &size));
    SetHeader set = {};
    memcpy(&set, start, sizeof set);
    g_assert_true(memcmp(start, "TESM\1\0\0\0", 8) == 0);
    auto *detour = new Detour;
    detour->tile_count = set.tile_count;
    g_assert_true(dtStatusSucceed(detour->mesh.init(&set.params)));
    gsize at = sizeof set;
    for (int i = 0; i < set.tile_count; i++) {
        TileHeader tile = {};
        memcpy(&tile, start + at, sizeof tile);
        auto *data = static_cast<unsigned char *>(dtAlloc(tile.size, DT_ALLOC_PERM));
        memcpy(data, start + at + sizeof tile, tile.size);
        g_assert_true(
            dtStatusSucceed(detour->mesh.addTile(data, tile.size, DT_TILE_FREE_DATA, tile.ref, nullptr)));
        at += sizeof tile + tile.size;
    }
    if (at < size)
        at += read_obstacles(detour, start + at);
    g_assert_cmpuint(at, ==, size);
    for (int i = 0; i < set.tile_count; i++)
        check_links(static_cast<const dtNavMesh &>(detour->mesh).getTile(i));
    g_assert_true(dtStatusSucceed(detour->query.init(&detour->mesh, most_nodes)));
    return detour;
}

void detour_free(Detour *detour)
{
    delete detour;
}

int detour_count_tiles(const Detour *detour)
{
    return detour->tile_count;
}

void detour_exclude(Detour *detour, unsigned flags)
{
    detour->filter.setExcludeFlags(flags);
}

void detour_set_obstacle_open(Detour *detour, const char *name, gboolean is_open)
{
    auto [first, end] = detour->obstacles.equal_range(name);
    g_assert_true(first != end);
    for (auto each = first; each != end; ++each) {
        int shut = detour->shut_counts[each->second.ref] += is_open ? -1 : 1;
        g_assert_true(
            dtStatusSucceed(detour->mesh.setPolyFlags(each->second.ref, shut ? 0 : each->second.flags)));
    }
}

NavVec3 detour_snap(const Detour *detour, NavVec3 point, unsigned *area)
{
    Place place = find_place(detour, point);
    unsigned char found = 0;
    detour->mesh.getPolyArea(place.polygon, &found);
    if (area)
        *area = found;
    return {place.position[0], place.position[1], place.position[2]};
}

gboolean detour_reaches(const Detour *detour, NavVec3 from, NavVec3 to)
{
    Place start = find_place(detour, from), end = find_place(detour, to);
    std::vector<dtPolyRef> path(4096);
    int count = 0;
    dtStatus status = detour->query.findPath(start.polygon, end.polygon, start.position, end.position,
                                             &detour->filter, path.data(), &count, int(path.size()));
    g_assert_false(dtStatusFailed(status) || dtStatusDetail(status, DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL));
    return path[count - 1] == end.polygon;
}

NavVec3 detour_walk(Detour *detour, NavVec3 from, NavVec3 to, double seconds)
{
    const float tick = 1.0F / 30;
    Place start = find_place(detour, from), end = find_place(detour, to);
    dtCrowd crowd;
    dtCrowdAgentParams params = {};
    params.radius = 0.5F;
    params.height = 2;
    params.maxAcceleration = 20;
    params.maxSpeed = 3.5F;
    params.collisionQueryRange = 6;
    params.pathOptimizationRange = 15;
    g_assert_true(crowd.init(1, params.radius, &detour->mesh));
    int agent = crowd.addAgent(start.position, &params);
    g_assert_true(crowd.requestMoveTarget(agent, end.polygon, end.position));
    const float *position = crowd.getAgent(agent)->npos;
    for (int i = 0; i < int(seconds / tick) && dtVdist(position, end.position) > 0.2F; i++)
        crowd.update(tick, nullptr);
    return {position[0], position[1], position[2]};
}
