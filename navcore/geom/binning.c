#include "geom/binning.h"

#include "base/limits.h"

#include <string.h>

/* A small object goes whole into each tile that it touches: binning its triangles would cost more. */
enum {
    FEW_TRIANGLES = 32,
    FEW_TILES = 9,
    VAST_TILES = 1024,
};

enum {
    RECENT_SIDE = 16
};

typedef struct TileList {
    int32_t tile_x, tile_z;
    NavIndexArray triangles;
} TileList;

typedef struct Binner {
    NavBatch *batch;
    TileList
        *recent[RECENT_SIDE][RECENT_SIDE]; /* a cache of the lists, by the low bits of a tile's X and Z */
    double reach;                          /* in tiles */
    NavTileWindow window;
} Binner;

/* A point in plan, counted in tiles. */
typedef struct Corner {
    double x, z;
} Corner;

static inline NavTileRange tiles_between(double low, double high, double reach)
{
    return (NavTileRange){nav_floor(low - reach), nav_floor(high + reach)};
}

NavTileWindow nav_tiles_round(NavBounds bounds, double cell_size, double reach)
{
    NavVec3 low = nav_world_to_cells(bounds.min, 1 / cell_size),
            high = nav_world_to_cells(bounds.max, 1 / cell_size);
    return (NavTileWindow){
        tiles_between(low.x / NAV_TILE_CELLS, high.x / NAV_TILE_CELLS, reach / NAV_TILE_CELLS),
        tiles_between(low.z / NAV_TILE_CELLS, high.z / NAV_TILE_CELLS, reach / NAV_TILE_CELLS)};
}

static NavTileWindow tiles_of(const NavBinning *binning, const NavPlacement *placement)
{
    return nav_tiles_round(placement->bounds, binning->cell_size, binning->reach);
}

static int64_t count_tiles(NavTileWindow window)
{
    return (int64_t)(window.columns.last - window.columns.first + 1) *
           (window.rows.last - window.rows.first + 1);
}

bool nav_is_binned_whole(const NavBinning *binning, const NavPlacement *placement)
{
    int64_t tiles = count_tiles(tiles_of(binning, placement));
    return tiles == 1 || (tiles <= FEW_TILES && placement->geometry->triangle_count <= FEW_TRIANGLES);
}

static NavStatus find_list(NavBatch *batch, int32_t x, int32_t z, TileList **list)
{
    *list = nav_map_get(&batch->lists, nav_tile_key(x, z));
    if (*list)
        return NAV_OK;
    if (batch->lists.count == NAV_MAX_TILES)
        return NAV_ERROR_LIMIT;
    *list = nav_pool_allocate(&batch->pool, 1, sizeof **list);
    if (!*list || !nav_map_set(&batch->pool, &batch->lists, nav_tile_key(x, z), *list))
        return NAV_ERROR_NO_MEMORY;
    **list = (TileList){.tile_x = x, .tile_z = z};
    return NAV_OK;
}

static inline NavStatus add_to_list(Binner *binner, int32_t x, int32_t z, uint32_t triangle, uint32_t mate)
{
    TileList **recent = &binner->recent[(uint32_t)z % RECENT_SIDE][(uint32_t)x % RECENT_SIDE];
    if (!*recent || (*recent)->tile_x != x || (*recent)->tile_z != z) {
        NavStatus status = find_list(binner->batch, x, z, recent);
        if (status != NAV_OK)
            return status;
    }
    NavIndexArray *triangles = &(*recent)->triangles;
    if (!nav_reserve_more(&binner->batch->pool, triangles, 2))
        return NAV_ERROR_NO_MEMORY;
    triangles->items[triangles->count] = triangle;
    triangles->items[triangles->count + 1] = mate;
    triangles->count += 1 + (mate != triangle);
    return NAV_OK;
}

/* The tiles of one row that a pair of triangles reaches. */
static NavTileRange tiles_in_row(const Corner corners[4], int32_t row, double reach)
{
    double near = row - reach, far = row + 1 + reach;
    double low = INFINITY, high = -INFINITY;
    static const int edges[5][2] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {1, 3}};
    for (int i = 0; i < 5; i++) {
        Corner a = corners[edges[i][0]], b = corners[edges[i][1]];
        if (nav_max(a.z, b.z) < near || nav_min(a.z, b.z) > far)
            continue;
        double drift = a.z == b.z ? 0 : (b.x - a.x) / (b.z - a.z);
        double from = a.x + (nav_clamp(a.z, near, far) - a.z) * drift;
        double to = b.x + (nav_clamp(b.z, near, far) - b.z) * drift;
        low = nav_min(low, nav_min(from, to));
        high = nav_max(high, nav_max(from, to));
    }
    return low <= high ? tiles_between(low, high, reach) : (NavTileRange){1, 0};
}

static inline NavTileRange tiles_round(double a, double b, double c, double d, double reach)
{
    return tiles_between(nav_min(nav_min(a, b), nav_min(c, d)), nav_max(nav_max(a, b), nav_max(c, d)), reach);
}

static inline NavTileRange overlap(NavTileRange a, NavTileRange b)
{
    return (NavTileRange){nav_max_int(a.first, b.first), nav_min_int(a.last, b.last)};
}

static NavStatus bin_quad(Binner *binner, const Corner p[4], uint32_t triangle, uint32_t mate)
{
    NavTileRange rows = tiles_round(p[0].z, p[1].z, p[2].z, p[3].z, binner->reach);
    NavTileRange columns = tiles_round(p[0].x, p[1].x, p[2].x, p[3].x, binner->reach);
    bool is_large = rows.first != rows.last && columns.first != columns.last;
    rows = overlap(rows, binner->window.rows);
    for (int32_t z = rows.first; z <= rows.last; z++) {
        if (is_large)
            columns = tiles_in_row(p, z, binner->reach);
        columns = overlap(columns, binner->window.columns);
        for (int32_t x = columns.first; x <= columns.last; x++) {
            NavStatus status = add_to_list(binner, x, z, triangle, mate);
            if (status != NAV_OK)
                return status;
        }
    }
    return NAV_OK;
}

/* The columns of the transform from the geometry's own space to tiles. */
static void find_axes(const NavPlacement *placement, double cell_size, Corner axes[4])
{
    const double(*m)[4] = placement->transform;
    double tile = cell_size * NAV_TILE_CELLS;
    for (int k = 0; k < 3; k++)
        axes[k] = (Corner){m[0][k] / tile, m[2][k] / tile};
    NavVec3 origin = nav_world_to_cells((NavVec3){m[0][3], 0, m[2][3]}, 1 / cell_size);
    axes[3] = (Corner){origin.x / NAV_TILE_CELLS, origin.z / NAV_TILE_CELLS};
}

NavStatus nav_batch_sort(NavBatch *batch, const NavBinning *binning, const NavPlacement *placement)
{
    if (nav_is_binned_whole(binning, placement))
        return NAV_OK;
    const NavGeometry *geometry = placement->geometry;
    NavTileWindow own = tiles_of(binning, placement);
    Binner binner = {batch, .reach = binning->reach / NAV_TILE_CELLS,
                     .window = count_tiles(own) > VAST_TILES ? binning->window : own};
    Corner axes[4];
    find_axes(placement, binning->cell_size, axes);
    for (uint32_t i = batch->first; i < batch->end; i++) {
        nav_geometry_prefetch_vertices(geometry, i + NAV_PREFETCH_DISTANCE);
        uint32_t mate = geometry->quad_mates[i], vertices[4];
        if (mate < i)
            continue;
        nav_geometry_quad_corners(geometry, i, vertices);
        Corner corners[4];
        for (int k = 0; k < 4; k++) {
            NavVec3 p = geometry->vertices[vertices[k]];
            corners[k] = (Corner){axes[0].x * p.x + axes[1].x * p.y + axes[2].x * p.z + axes[3].x,
                                  axes[0].z * p.x + axes[1].z * p.y + axes[2].z * p.z + axes[3].z};
        }
        NavStatus status = bin_quad(&binner, corners, i, mate);
        if (status != NAV_OK)
            return status;
    }
    return NAV_OK;
}

static NavStatus append_batch(NavBatch *batch, const NavBatch *next)
{
    for (size_t i = 0; i < next->lists.capacity; i++) {
        TileList *list, *added = next->lists.entries[i].value;
        if (!added)
            continue;
        NavStatus status = find_list(batch, added->tile_x, added->tile_z, &list);
        if (status != NAV_OK)
            return status;
        if (!nav_reserve_more(&batch->pool, &list->triangles, added->triangles.count))
            return NAV_ERROR_NO_MEMORY;
        memcpy(list->triangles.items + list->triangles.count, added->triangles.items,
               nav_bytes(added->triangles));
        list->triangles.count += added->triangles.count;
    }
    return NAV_OK;
}

/* The bins last as long as the object, so they get copies with no room to spare. */
static bool bin_lists(NavBinnedObject *binned, const NavMap *lists)
{
    if (!nav_reserve(&binned->pool, &binned->bins, lists->count))
        return false;
    for (size_t i = 0; i < lists->capacity; i++) {
        const TileList *list = lists->entries[i].value;
        if (!list)
            continue;
        size_t count = list->triangles.count;
        const uint32_t *triangles =
            nav_pool_copy(&binned->pool, list->triangles.items, count, sizeof *triangles);
        if (!triangles)
            return false;
        binned->bins.items[binned->bins.count++] =
            (NavTileBin){&binned->placement, list->tile_x, list->tile_z, triangles, count};
    }
    return true;
}

static bool bin_whole(NavBinnedObject *binned, NavTileWindow tiles)
{
    size_t count = binned->placement.geometry->triangle_count;
    for (int32_t z = tiles.rows.first; z <= tiles.rows.last; z++)
        for (int32_t x = tiles.columns.first; x <= tiles.columns.last; x++)
            if (!nav_push(&binned->pool, &binned->bins, (NavTileBin){&binned->placement, x, z, NULL, count}))
                return false;
    return true;
}

NavStatus nav_fill_bins(NavBinnedObject *binned, const NavBinning *binning, NavBatch *batches, size_t count)
{
    NavTileWindow own = tiles_of(binning, &binned->placement);
    if (nav_is_binned_whole(binning, &binned->placement))
        return bin_whole(binned, own) ? NAV_OK : NAV_ERROR_NO_MEMORY;
    binned->is_vast = count_tiles(own) > VAST_TILES;
    for (size_t i = 1; i < count; i++) {
        NavStatus status = append_batch(&batches[0], &batches[i]);
        if (status != NAV_OK)
            return status;
    }
    return bin_lists(binned, &batches[0].lists) ? NAV_OK : NAV_ERROR_NO_MEMORY;
}
