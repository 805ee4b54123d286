/* The peer: Recast's tiled watershed bake into a Detour mesh, for Navsmith's default agent and cell size.
 * What the agent does not decide has the value that Recast's own sample program starts with. */
#include <memory>
#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>
#include <recastnavigation/RecastAlloc.h>
#include <vector>

#include "recast.h"

namespace
{

constexpr int TILE_CELLS = 128;
constexpr double CELL_HEIGHT = 0.1;
constexpr int DETOUR_ID_BITS = 22;

/* Recast takes one mesh of floats in world space. Making it is not timed. */
struct Soup {
    std::vector<float> vertices;
    std::vector<int> indices;
};

Soup flatten(const BenchScene *scene)
{
    Soup soup;
    for (guint i = 0; i < scene->pieces->len; i++) {
        const BenchPiece &piece = g_array_index(scene->pieces, BenchPiece, i);
        size_t first = soup.vertices.size() / 3;
        for (uint32_t v = 0; v < piece.geometry->vertex_count; v++) {
            NavVec3 point = ns_transform_point(&piece.transform, piece.geometry->positions[v]);
            soup.vertices.insert(soup.vertices.end(), {float(point.x), float(point.y), float(point.z)});
        }
        int flip = ns_transform_determinant(&piece.transform) < 0;
        for (size_t t = 0; t < piece.geometry->triangle_count; t++) {
            for (int corner : {0, 1 + flip, 2 - flip})
                soup.indices.push_back(int(first + piece.geometry->indices[3 * t + corner]));
        }
    }
    return soup;
}

rcConfig make_config(const NavSettings &agent)
{
    constexpr int CELLS_PER_RADIUS = 3;
    double cell = agent.radius / CELLS_PER_RADIUS;
    rcConfig config = {};
    config.cs = float(cell);
    config.ch = float(CELL_HEIGHT);
    config.walkableSlopeAngle = float(agent.max_slope);
    config.walkableHeight = int(lround(agent.height / CELL_HEIGHT));
    config.walkableClimb = int(lround(agent.step_height / CELL_HEIGHT));
    config.walkableRadius = CELLS_PER_RADIUS;
    config.minRegionArea = int(lround(agent.min_region_area / (cell * cell)));
    config.mergeRegionArea = 20 * 20;
    config.maxEdgeLen = int(lround(12 / cell));
    config.maxSimplificationError = 1.3F;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    config.tileSize = TILE_CELLS;
    config.borderSize = config.walkableRadius + 3;
    config.width = config.height = config.tileSize + 2 * config.borderSize;
    return config;
}

struct Connections {
    std::vector<float> ends, radii;
    std::vector<unsigned short> flags;
    std::vector<unsigned char> areas, ways;
};

Connections list_connections(const BenchMarkup *markup)
{
    Connections all;
    for (size_t i = 0; markup && i < nav_mesh_link_count(markup->linked); i++) {
        const NavLink *link = nav_mesh_link(markup->linked, i);
        for (const NavVec3 *line : {link->start, link->end})
            all.ends.insert(all.ends.end(),
                            {float(line[0].x + line[1].x) / 2, float(line[0].y + line[1].y) / 2,
                             float(line[0].z + line[1].z) / 2});
        all.radii.push_back(NAV_LINK_REACH);
        all.flags.push_back(BENCH_FLAG_PLAIN);
        all.areas.push_back(link->area);
        all.ways.push_back(link->flags & NAV_LINK_ONE_WAY ? 0 : DT_OFFMESH_CON_BIDIR);
    }
    return all;
}

class Bake
{
  public:
    explicit Bake(const BenchScene *scene, const BenchMarkup *markup = nullptr)
        : scene(scene), markup(markup), soup(flatten(scene))
    {
    }

    BenchResult run()
    {
        double start = lap_start = bench_now_ms();
        rcCalcBounds(soup.vertices.data(), vertex_count(), config.bmin, config.bmax);
        rcCalcGridSize(config.bmin, config.bmax, config.cs, &columns, &rows);
        columns = rcMax(1, (columns + TILE_CELLS - 1) / TILE_CELLS);
        rows = rcMax(1, (rows + TILE_CELLS - 1) / TILE_CELLS);
        init_mesh();
        std::vector<std::vector<int>> bins = sort_into_tiles();
        lap("tiles");
        for (int i = 0; i < columns * rows; i++) {
            if (!bins[i].empty())
                bake_tile(i % columns, i / columns, bins[i]);
        }
        result.ms = bench_now_ms() - start - untimed_ms;
        return result;
    }

    Owned<dtNavMesh> take_mesh()
    {
        return std::move(mesh);
    }

  private:
    const BenchScene *scene;
    const BenchMarkup *markup;
    Soup soup;
    Connections connections = list_connections(markup);
    NavSettings agent = nav_settings_defaults();
    rcConfig config = make_config(agent);
    rcContext context{false};
    Owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    int columns = 0;
    int rows = 0;
    BenchResult result = {};
    double lap_start = 0;
    double untimed_ms = 0;

    int vertex_count() const
    {
        return int(soup.vertices.size() / 3);
    }

    float tile_width() const
    {
        return TILE_CELLS * config.cs;
    }

    float border_width() const
    {
        return float(config.borderSize) * config.cs;
    }

    void check(bool succeeded) const
    {
        if (!succeeded)
            bench_fail(scene, "Recast could not bake it; try --no-recast");
    }

    void lap(const char *stage)
    {
        double now = bench_now_ms();
        bench_result_add_stage(&result, stage, now - lap_start);
        lap_start = now;
    }

    void init_mesh()
    {
        int tile_bits = int(ceil(log2(double(columns) * rows)));
        check(tile_bits < DETOUR_ID_BITS);
        dtNavMeshParams params = {};
        rcVcopy(params.orig, config.bmin);
        params.tileWidth = params.tileHeight = tile_width();
        params.maxTiles = 1 << tile_bits;
        params.maxPolys = 1 << (DETOUR_ID_BITS - tile_bits);
        check(dtStatusSucceed(mesh->init(&params)));
    }

    /* The indices of the triangles that reach into each tile or its border. */
    std::vector<std::vector<int>> sort_into_tiles() const
    {
        std::vector<std::vector<int>> bins(size_t(columns) * rows);
        auto tile = [this](float position, int axis) {
            return rcClamp(int((position - config.bmin[axis]) / tile_width()), 0,
                           (axis == 0 ? columns : rows) - 1);
        };
        for (size_t i = 0; i < soup.indices.size(); i += 3) {
            const int *corners = &soup.indices[i];
            float low[3], high[3];
            rcVcopy(low, &soup.vertices[3 * corners[0]]);
            rcVcopy(high, low);
            for (int k = 1; k < 3; k++) {
                rcVmin(low, &soup.vertices[3 * corners[k]]);
                rcVmax(high, &soup.vertices[3 * corners[k]]);
            }
            for (int z = tile(low[2] - border_width(), 2); z <= tile(high[2] + border_width(), 2); z++) {
                for (int x = tile(low[0] - border_width(), 0); x <= tile(high[0] + border_width(), 0); x++)
                    bins[z * columns + x].insert(bins[z * columns + x].end(), corners, corners + 3);
            }
        }
        return bins;
    }

    Owned<rcCompactHeightfield> find_walkable(int x, int z, const std::vector<int> &indices)
    {
        float low[3] = {config.bmin[0] + float(x) * tile_width() - border_width(), config.bmin[1],
                        config.bmin[2] + float(z) * tile_width() - border_width()};
        float width = tile_width() + 2 * border_width();
        float high[3] = {low[0] + width, config.bmax[1], low[2] + width};
        Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
        check(rcCreateHeightfield(&context, *solid, config.width, config.height, low, high, config.cs,
                                  config.ch));
        int count = int(indices.size() / 3);
        std::vector<unsigned char> areas(count);
        rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, soup.vertices.data(), vertex_count(),
                                indices.data(), count, areas.data());
        check(rcRasterizeTriangles(&context, soup.vertices.data(), vertex_count(), indices.data(),
                                   areas.data(), count, *solid, config.walkableClimb));
        lap("rasterise");

        rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
        rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
        rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
        Owned<rcCompactHeightfield> open{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
        check(
            rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid, *open));
        solid.reset();
        lap("filter");
        check(rcErodeWalkableArea(&context, config.walkableRadius, *open));
        lap("erode");
        for (guint i = 0; markup && i < markup->patch_count; i++)
            mark_mud(markup->patches[i], *open);
        return open;
    }

    void mark_mud(const BenchPatch &patch, rcCompactHeightfield &open)
    {
        float corners[4][3] = {};
        for (int k = 0; k < 4; k++) {
            double x = patch.size.x * (k == 1 || k == 2 ? 0.5 : -0.5),
                   z = patch.size.z * (k < 2 ? -0.5 : 0.5);
            corners[k][0] = float(patch.middle.x + cos(patch.yaw) * x + sin(patch.yaw) * z);
            corners[k][2] = float(patch.middle.z - sin(patch.yaw) * x + cos(patch.yaw) * z);
        }
        rcMarkConvexPolyArea(&context, corners[0], 4, float(patch.middle.y - patch.size.y / 2),
                             float(patch.middle.y + patch.size.y / 2), BENCH_MUD, open);
    }

    void bake_tile(int x, int z, const std::vector<int> &indices)
    {
        Owned<rcCompactHeightfield> open = find_walkable(x, z, indices);
        check(rcBuildDistanceField(&context, *open));
        check(
            rcBuildRegions(&context, *open, config.borderSize, config.minRegionArea, config.mergeRegionArea));
        lap("regions");
        Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
        check(rcBuildContours(&context, *open, config.maxSimplificationError, config.maxEdgeLen, *contours));
        lap("contours");
        if (contours->nconts == 0)
            return;
        Owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
        check(rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons));
        lap("polygons");
        if (polygons->npolys == 0)
            return;
        Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
        check(rcBuildPolyMeshDetail(&context, *polygons, *open, config.detailSampleDist,
                                    config.detailSampleMaxError, *detail));
        lap("detail");
        add_tile(x, z, *polygons, *detail);
        lap("detour");
        tally(*polygons);
    }

    void add_tile(int x, int z, const rcPolyMesh &polygons, const rcPolyMeshDetail &detail)
    {
        std::vector<unsigned short> flags(polygons.npolys);
        for (int i = 0; i < polygons.npolys; i++)
            flags[i] = polygons.areas[i] == BENCH_MUD ? BENCH_FLAG_MUD : BENCH_FLAG_PLAIN;
        dtNavMeshCreateParams params = {};
        params.offMeshConVerts = connections.ends.data();
        params.offMeshConRad = connections.radii.data();
        params.offMeshConFlags = connections.flags.data();
        params.offMeshConAreas = connections.areas.data();
        params.offMeshConDir = connections.ways.data();
        params.offMeshConCount = int(connections.radii.size());
        params.verts = polygons.verts;
        params.vertCount = polygons.nverts;
        params.polys = polygons.polys;
        params.polyAreas = polygons.areas;
        params.polyFlags = flags.data();
        params.polyCount = polygons.npolys;
        params.nvp = polygons.nvp;
        params.detailMeshes = detail.meshes;
        params.detailVerts = detail.verts;
        params.detailVertsCount = detail.nverts;
        params.detailTris = detail.tris;
        params.detailTriCount = detail.ntris;
        params.walkableHeight = float(agent.height);
        params.walkableRadius = float(agent.radius);
        params.walkableClimb = float(agent.step_height);
        params.tileX = x;
        params.tileY = z;
        rcVcopy(params.bmin, polygons.bmin);
        rcVcopy(params.bmax, polygons.bmax);
        params.cs = config.cs;
        params.ch = config.ch;
        params.buildBvTree = true;
        unsigned char *data = nullptr;
        int size = 0;
        check(dtCreateNavMeshData(&params, &data, &size));
        check(dtStatusSucceed(mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
    }

    /* For the report, so Recast is not charged for it. */
    void tally(const rcPolyMesh &polygons)
    {
        for (int i = 0; i < polygons.npolys; i++) {
            const unsigned short *corners = &polygons.polys[2 * polygons.nvp * i];
            NavVec3 points[DT_VERTS_PER_POLYGON];
            int count = 0;
            for (; count < polygons.nvp && corners[count] != RC_MESH_NULL_IDX; count++) {
                const unsigned short *vertex = &polygons.verts[3 * corners[count]];
                points[count] = {vertex[0] * double(config.cs), 0, vertex[2] * double(config.cs)};
            }
            bench_result_add_polygon(&result, points, count);
        }
        double now = bench_now_ms();
        untimed_ms += now - lap_start;
        lap_start = now;
    }
};

} // namespace

BenchResult bench_bake_recast(const BenchScene *scene)
{
    rcAllocSetCustom([](size_t size, rcAllocHint) { return bench_allocate(size); }, bench_release);
    dtAllocSetCustom([](size_t size, dtAllocHint) { return bench_allocate(size); }, bench_release);
    return Bake(scene).run();
}

Owned<dtNavMesh> bench_bake_detour_mesh(const BenchScene *scene, const BenchMarkup *markup)
{
    Bake bake(scene, markup);
    bake.run();
    return bake.take_mesh();
}
