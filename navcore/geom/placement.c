#include "geom/placement.h"

#include "base/error.h"
#include "base/map.h"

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
    NavBinnedObject *binned;
    NavPool scratch;
    NavMap lists;
    TileList *recent[RECENT_SIDE][RECENT_SIDE]; /* a cache of `lists`, by the low bits of a tile's X and Z */
    double reach;
    NavTileWindow window;
} Binner;

NavBounds nav_placed_bounds(const NavPlacement *placement, NavBounds local)
{
    NavBounds world = nav_bounds_empty();
    for (int i = 0; i < 8; i++) {
        NavVec3 corner = {i & 1 ? local.max.x : local.min.x, i & 2 ? local.max.y : local.min.y,
                          i & 4 ? local.max.z : local.min.z};
        corner = nav_transform_point(placement->transform, corner);
        if (isnan(corner.x + corner.y + corner.z))
            corner = (NavVec3){INFINITY, INFINITY, INFINITY};
        nav_bounds_add(&world, corner);
    }
    return world;
}

static void adopt_link_rules(NavPlacement *placement, const NavObject *object)
{
    placement->link_limits = (NavLinkLimits){-1, -1, -1};
    if (object->role != NAV_ROLE_GROUND)
        return;
    placement->link_limits = nav_link_limits_override(
        placement->link_limits,
        (NavLinkLimits){object->drop_height, object->jump_distance, object->jump_height});
    placement->starts_no_links = object->flags & NAV_OBJECT_NO_LINKS;
}

NavStatus nav_placement_init(NavPlacement *placement, const NavObject *object, NavError *error)
{
    if (!object->geometry)
        return nav_fail(error, NAV_ERROR_INVALID, "the object has no geometry");
    if (object->area >= NAV_MAX_AREAS)
        return nav_fail(error, NAV_ERROR_INVALID, "the object's area must be below %d", NAV_MAX_AREAS);
    if (object->role > NAV_ROLE_BOUNDS || object->priority > UINT16_MAX)
        return nav_fail(error, NAV_ERROR_INVALID, "the object's role or priority is out of range");
    if (!(object->drop_height <= NAV_MAX_LINK_LIMIT && object->jump_distance <= NAV_MAX_LINK_LIMIT &&
          object->jump_height <= NAV_MAX_LINK_LIMIT))
        return nav_fail(error, NAV_ERROR_INVALID,
                        "the object's drop_height, jump_distance and jump_height must be at most %d",
                        NAV_MAX_LINK_LIMIT);
    *placement = (NavPlacement){.geometry = object->geometry};
    adopt_link_rules(placement, object);
    placement->role = (uint8_t)object->role;
    placement->area = (uint8_t)object->area;
    placement->is_hollow = object->role == NAV_ROLE_GROUND && object->flags & NAV_OBJECT_HOLLOW;
    placement->rank =
        object->area == NAV_AREA_NOT_WALKABLE
            ? UINT32_MAX
            : (object->role == NAV_ROLE_VOLUME) * object->priority * NAV_MAX_AREAS + object->area;
    NavVec3 rows[3];
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            if (!isfinite(object->transform[row][column]))
                return nav_fail(error, NAV_ERROR_INVALID, "the object's transform is not finite");
            placement->transform[row][column] = object->transform[row][column];
        }
        rows[row] =
            (NavVec3){object->transform[row][0], object->transform[row][1], object->transform[row][2]};
    }
    placement->mirrored = nav_dot(rows[0], nav_cross(rows[1], rows[2])) < 0;
    if (object->geometry->triangle_count == 0)
        return NAV_OK;

    NavBounds bounds = placement->bounds = nav_placed_bounds(placement, object->geometry->bounds);
    double farthest = nav_max(nav_max(-bounds.min.x, bounds.max.x), nav_max(-bounds.min.z, bounds.max.z));
    if (farthest > NAV_MAX_PLAN_COORDINATE || nav_max(-bounds.min.y, bounds.max.y) > NAV_MAX_HEIGHT)
        return nav_fail(
            error, NAV_ERROR_LIMIT,
            "the geometry reaches beyond the limit of %.0f km from the origin, or %.0f km in height",
            NAV_MAX_PLAN_COORDINATE / 1000, NAV_MAX_HEIGHT / 1000);
    return NAV_OK;
}

static int compare_link_rules(const NavPlacement *a, const NavPlacement *b)
{
    const double differences[] = {a->starts_no_links - b->starts_no_links,
                                  a->link_limits.drop_height - b->link_limits.drop_height,
                                  a->link_limits.jump_distance - b->link_limits.jump_distance,
                                  a->link_limits.jump_height - b->link_limits.jump_height};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        if (differences[i] != 0)
            return differences[i] > 0 ? -1 : 1;
    return 0;
}

int nav_placement_compare(const NavPlacement *a, const NavPlacement *b)
{
    if (a->role != b->role)
        return a->role > b->role ? 1 : -1;
    /* Of floors that coincide, the one that sorts first wins. */
    if (a->rank != b->rank)
        return a->rank > b->rank ? -1 : 1;
    if (a->geometry->hash != b->geometry->hash)
        return a->geometry->hash < b->geometry->hash ? -1 : 1;
    for (int i = 0; i < 12; i++) {
        double first = a->transform[i / 4][i % 4], second = b->transform[i / 4][i % 4];
        if (first != second)
            return first < second ? -1 : 1;
    }
    return a->is_hollow != b->is_hollow ? a->is_hollow - b->is_hollow : compare_link_rules(a, b);
}

NavStatus nav_fail_too_many_tiles(double cell_size, NavError *error)
{
    return nav_fail(
        error, NAV_ERROR_LIMIT,
        "the level is over the limit of %d tiles, each %.3g m across at this cell size; check its "
        "scale, or use a larger radius",
        NAV_MAX_TILES, cell_size * NAV_TILE_CELLS);
}

static NavTileRange tiles_between(double low, double high, double reach)
{
    return (NavTileRange){nav_floor((low - reach) / NAV_TILE_CELLS),
                          nav_floor((high + reach) / NAV_TILE_CELLS)};
}

static NavStatus add_to_list(Binner *binner, int32_t x, int32_t z, uint32_t triangle)
{
    TileList **recent = &binner->recent[(uint32_t)z % RECENT_SIDE][(uint32_t)x % RECENT_SIDE],
             *list = *recent;
    if (!list || list->tile_x != x || list->tile_z != z)
        list = nav_map_get(&binner->lists, nav_tile_key(x, z));
    if (!list) {
        if (binner->lists.count == NAV_MAX_TILES)
            return NAV_ERROR_LIMIT;
        list = nav_pool_allocate(&binner->scratch, 1, sizeof *list);
        if (!list || !nav_map_set(&binner->scratch, &binner->lists, nav_tile_key(x, z), list))
            return NAV_ERROR_NO_MEMORY;
        *list = (TileList){.tile_x = x, .tile_z = z};
    }
    *recent = list;
    if (!nav_reserve_more(&binner->binned->pool, &list->triangles, 2))
        return NAV_ERROR_NO_MEMORY;
    uint32_t *added = list->triangles.items + list->triangles.count;
    added[0] = triangle;
    added[1] = binner->binned->placement.geometry->quad_mates[triangle];
    list->triangles.count += 1 + (added[1] != triangle);
    return NAV_OK;
}

/* The tiles of one row that a pair of triangles reaches. */
static NavTileRange tiles_in_row(const NavVec3 corners[4], int32_t row, double reach)
{
    double near = (double)row * NAV_TILE_CELLS - reach, far = near + NAV_TILE_CELLS + 2 * reach;
    double low = INFINITY, high = -INFINITY;
    static const int edges[5][2] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {1, 3}};
    for (int i = 0; i < 5; i++) {
        NavVec3 a = corners[edges[i][0]], b = corners[edges[i][1]];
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

static NavStatus bin_quad(Binner *binner, const NavVec3 p[4], uint32_t triangle)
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
            NavStatus status = add_to_list(binner, x, z, triangle);
            if (status != NAV_OK)
                return status;
        }
    }
    return NAV_OK;
}

static NavStatus bin_by_triangle(Binner *binner, double cells_per_metre)
{
    NavBinnedObject *binned = binner->binned;
    const NavPlacement *placement = &binned->placement;
    const NavGeometry *geometry = placement->geometry;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        nav_geometry_prefetch_vertices(geometry, i + NAV_PREFETCH_DISTANCE);
        if (geometry->quad_mates[i] < i)
            continue;
        uint32_t vertices[4];
        nav_geometry_quad_corners(geometry, i, vertices);
        NavVec3 corners[4];
        for (int k = 0; k < 4; k++) {
            NavVec3 world = nav_transform_point(placement->transform, geometry->vertices[vertices[k]]);
            corners[k] = nav_world_to_cells((NavVec3){world.x, 0, world.z}, cells_per_metre);
        }
        NavStatus status = bin_quad(binner, corners, i);
        if (status != NAV_OK)
            return status;
    }
    for (size_t i = 0; i < binner->lists.capacity; i++) {
        const TileList *list = binner->lists.entries[i].value;
        if (list && !nav_push(&binned->pool, &binned->bins,
                              (NavTileBin){placement, list->tile_x, list->tile_z, list->triangles.items,
                                           list->triangles.count}))
            return NAV_ERROR_NO_MEMORY;
    }
    return NAV_OK;
}

static NavStatus bin_whole(NavBinnedObject *binned, NavTileRange columns, NavTileRange rows)
{
    for (int32_t z = rows.first; z <= rows.last; z++)
        for (int32_t x = columns.first; x <= columns.last; x++)
            if (!nav_push(
                    &binned->pool, &binned->bins,
                    (NavTileBin){&binned->placement, x, z, NULL, binned->placement.geometry->triangle_count}))
                return NAV_ERROR_NO_MEMORY;
    return NAV_OK;
}

NavTileWindow nav_tiles_round(NavBounds bounds, double cell_size, double reach)
{
    NavVec3 low = nav_world_to_cells(bounds.min, 1 / cell_size),
            high = nav_world_to_cells(bounds.max, 1 / cell_size);
    return (NavTileWindow){tiles_between(low.x, high.x, reach), tiles_between(low.z, high.z, reach)};
}

static NavStatus fill_bins(NavBinnedObject *binned, double cell_size, double reach, NavTileWindow window)
{
    const NavPlacement *placement = &binned->placement;
    if (placement->geometry->triangle_count == 0)
        return NAV_OK;
    NavTileWindow own = nav_tiles_round(placement->bounds, cell_size, reach);
    NavTileRange columns = own.columns, rows = own.rows;
    int64_t tiles = (int64_t)(columns.last - columns.first + 1) * (rows.last - rows.first + 1);
    if (tiles == 1 || (tiles <= FEW_TILES && placement->geometry->triangle_count <= FEW_TRIANGLES))
        return bin_whole(binned, columns, rows);

    binned->is_vast = tiles > VAST_TILES;
    Binner binner = {binned, .scratch = {.allocator = binned->pool.allocator}, .reach = reach,
                     .window = binned->is_vast ? window : own};
    NavStatus status = bin_by_triangle(&binner, 1 / cell_size);
    nav_pool_clear(&binner.scratch);
    return status;
}

NavStatus nav_placement_bin(NavPlacement *placement, double cell_size, double reach, NavTileWindow window,
                            const NavAllocator *allocator, NavError *error)
{
    NAV_ASSERT(!placement->binned);
    NavPool pool = {.allocator = *allocator};
    NavBinnedObject *binned = placement->binned = nav_pool_allocate(&pool, 1, sizeof *binned);
    if (!binned)
        return nav_fail_memory(error);
    *binned = (NavBinnedObject){.references = 1, .pool = pool, .placement = *placement};
    nav_geometry_ref(placement->geometry);
    NavStatus status = fill_bins(binned, cell_size, reach, window);
    if (status == NAV_OK)
        return NAV_OK;
    nav_placement_clear_bins(placement);
    return status == NAV_ERROR_LIMIT ? nav_fail_too_many_tiles(cell_size, error) : nav_fail_memory(error);
}

void nav_placement_clear_bins(NavPlacement *placement)
{
    nav_binned_object_unref(placement->binned);
    placement->binned = NULL;
}

void nav_binned_object_ref(NavBinnedObject *binned)
{
    atomic_fetch_add(&binned->references, 1);
}

void nav_binned_object_unref(NavBinnedObject *binned)
{
    if (!binned || atomic_fetch_sub(&binned->references, 1) != 1)
        return;
    nav_geometry_unref(binned->placement.geometry);
    nav_pool_clear(&binned->pool);
}
