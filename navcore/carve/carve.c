/* Carving: brings a carver's mesh up to date with its obstacles. It works from the mesh's tiles alone.
 *
 * Only the tiles under an obstacle that changed are cut again. Each is cut from its baked polygons, with its
 * obstacles in an order that their shapes decide, so history and ids leave no trace. A tile is cut with no
 * regard to its neighbours (cut-tile.h), and then stitched to them as in a bake. */
#include "base/error.h"
#include "carve/carver.h"
#include "mesh/stitch.h"

#include <stdlib.h>

/* Both sides of a cut seam come from one baked seam, so stitching need reach only over a step, on which the
 * two may differ. */
static NavSettings get_stitch_settings(const NavMesh *baked)
{
    double step = nav_min(baked->settings.step_height, nav_settings_least_height(&baked->settings) / 4);
    return (NavSettings){.height = 2 * step};
}

static void replace(NavTile **held, NavTile *reference)
{
    nav_tile_unref(*held);
    *held = reference;
}

/* Lists a tile for this round, once. */
static bool visit(NavCarver *carver, const NavMesh *baked, size_t index)
{
    const NavMeshTile *entry = &baked->tiles[index];
    NavCutTile *tile = nav_map_get(&carver->tiles, entry->key);
    if (tile && tile->round == carver->round)
        return true;
    if (!nav_reserve_more(&carver->pool, &carver->visited, 1))
        return false;
    if (!tile) {
        tile = nav_pool_allocate_zeroed(&carver->pool, 1, sizeof *tile);
        if (!tile || !nav_map_set(&carver->pool, &carver->tiles, entry->key, tile)) {
            nav_pool_release(&carver->pool, tile);
            return false;
        }
    }
    if (tile->baked != entry->tile) {
        replace(&tile->baked, nav_tile_ref(entry->tile));
        replace(&tile->cut, nav_tile_ref(entry->tile));
        replace(&tile->stitched, nav_tile_ref(entry->tile));
        tile->cutters = 0;
    }
    tile->round = carver->round;
    tile->index = index;
    carver->visited.items[carver->visited.count++] = tile;
    return true;
}

static bool visit_under(NavCarver *carver, const NavMesh *baked, const NavCutter *cutter)
{
    if (cutter->footprint.count == 0)
        return true;
    NavTileWalk walk = nav_walk_tiles(baked, cutter->bounds.min, cutter->bounds.max, 0);
    for (size_t index; nav_next_tile(&walk, &index);)
        if (!visit(carver, baked, index))
            return false;
    return true;
}

static bool fit_obstacle(NavCarver *carver, const NavMesh *baked, NavTrackedObstacle *tracked)
{
    if (tracked->patch)
        return nav_cutter_fit_patch(&carver->pool, &tracked->cutter, tracked->patch, tracked->patch_corners,
                                    baked) &&
               visit_under(carver, baked, &tracked->cutter);
    tracked->solid = nav_convex_of(&tracked->stationary.anchor);
    if (tracked->door)
        return nav_cutter_fit_door(&carver->pool, &tracked->cutter, &tracked->solid, tracked->door, baked) &&
               visit_under(carver, baked, &tracked->cutter);
    return nav_cutter_fit(&carver->pool, &tracked->cutter, &tracked->stationary.anchor, baked) &&
           visit_under(carver, baked, &tracked->cutter) &&
           (tracked->cutter.footprint.count == 0 ||
            nav_find_blocked_lanes(&carver->pool, baked, &tracked->solid, &tracked->blocked));
}

/* Visits the tiles that each changed obstacle leaves and enters. Afresh, every obstacle enters. */
static bool fit_cutters(NavCarver *carver, const NavMesh *baked, bool is_afresh)
{
    bool has_removed = false;
    for (size_t i = 0; i < carver->obstacles.count; i++) {
        NavTrackedObstacle *tracked = carver->obstacles.items[i];
        if (!tracked->has_changed && !is_afresh)
            continue;
        if (!is_afresh && !visit_under(carver, baked, &tracked->cutter))
            return false;
        carver->has_changed |= tracked->cutter.footprint.count > 0 || nav_tracked_is_carving(tracked);
        tracked->cutter.footprint.count = tracked->blocked.count = 0;
        tracked->has_changed = false;
        has_removed |= tracked->is_removed;
        if (nav_tracked_is_carving(tracked) && !fit_obstacle(carver, baked, tracked))
            return false;
    }
    if (has_removed)
        nav_carver_sweep_obstacles(carver);
    return true;
}

static void forget(NavCarver *carver, NavCutTile *tile)
{
    nav_map_remove(&carver->tiles, nav_tile_key(tile->baked->data.x, tile->baked->data.z));
    nav_carver_release_tile(carver, tile);
}

static void forget_unvisited(NavCarver *carver)
{
    /* A removal may move another entry into the same place. */
    for (size_t i = 0; i < carver->tiles.capacity; i++)
        for (NavCutTile *tile; (tile = carver->tiles.entries[i].value) && tile->round != carver->round;)
            forget(carver, tile);
}

static int compare_cutters(const void *one, const void *other)
{
    uint64_t a = (*(const NavCutter *const *)one)->hash, b = (*(const NavCutter *const *)other)->hash;
    return (a > b) - (a < b);
}

/* Lists the cutters near a tile, in an order that does not depend on their ids or their history. */
static NavStatus gather_cutters(NavCarver *carver, const NavTile *tile, uint64_t *hash)
{
    NavVec3 low = nav_tile_to_lattice(tile, (NavVertex){0, 0, 0}),
            high = nav_tile_to_lattice(tile, (NavVertex){NAV_TILE_UNITS, 0, NAV_TILE_UNITS});
    size_t obstacles = 0;
    carver->cutters.count = 0;
    for (size_t i = 0; i < carver->obstacles.count; i++) {
        const NavCutter *cutter = &carver->obstacles.items[i]->cutter;
        if (!nav_cutter_is_near(cutter, low, high))
            continue;
        if (!nav_push(&carver->pool, &carver->cutters, cutter))
            return NAV_ERROR_NO_MEMORY;
        obstacles += !carver->obstacles.items[i]->patch;
    }
    if (obstacles > NAV_MAX_TILE_OBSTACLES)
        return NAV_ERROR_LIMIT;
    if (carver->cutters.count > 1)
        qsort(carver->cutters.items, carver->cutters.count, sizeof(const NavCutter *), compare_cutters);
    *hash = carver->cutters.count;
    for (size_t i = 0; i < carver->cutters.count; i++)
        *hash = nav_hash(*hash, carver->cutters.items[i]->hash);
    return NAV_OK;
}

static NavStatus recut(NavCarver *carver, const NavMesh *baked, NavCutTile *tile)
{
    NAV_ASSERT(tile->round == carver->round && tile->baked == baked->tiles[tile->index].tile);
    uint64_t hash;
    NavStatus status = gather_cutters(carver, tile->baked, &hash);
    if (status != NAV_OK || hash == tile->cutters)
        return status;
    NavTile *cut;
    status = nav_cut_tile(&carver->context, baked, tile->index, carver->cutters.items, carver->cutters.count,
                          &cut);
    if (status == NAV_OK) {
        replace(&tile->cut, cut);
        tile->cutters = hash;
    }
    return status;
}

static bool visit_neighbours(NavCarver *carver, const NavMesh *baked, size_t index)
{
    for (int side = 0; side < NAV_SIDES; side++) {
        size_t other = nav_mesh_tile_beside(baked, index, side);
        if (other < baked->tile_count && !visit(carver, baked, other))
            return false;
    }
    return true;
}

static NavStatus stitch(NavCarver *carver, const NavMesh *baked, NavCutTile *tile)
{
    NavTile *neighbours[NAV_NEIGHBOURS] = {NULL}, *stitched;
    bool is_as_baked = tile->cut == tile->baked;
    for (int side = 0; side < NAV_SIDES; side++) {
        size_t index = nav_mesh_tile_beside(baked, tile->index, side);
        if (index == baked->tile_count)
            continue;
        const NavCutTile *other = nav_map_get(&carver->tiles, baked->tiles[index].key);
        neighbours[side] = other ? other->cut : baked->tiles[index].tile;
        is_as_baked &= neighbours[side] == baked->tiles[index].tile;
    }
    NavSettings settings = get_stitch_settings(baked);
    NavStatus status = NAV_OK;
    if (is_as_baked)
        stitched = nav_tile_ref(tile->baked);
    else
        status = nav_stitch_tile(tile->cut, neighbours, &settings, &stitched);
    if (status != NAV_OK)
        return status;
    if (stitched != tile->baked && nav_tile_data_equals(&stitched->data, &tile->stitched->data))
        nav_tile_unref(stitched);
    else
        replace(&tile->stitched, stitched);
    return NAV_OK;
}

static NavStatus update_tiles(NavCarver *carver, const NavMesh *baked, bool is_afresh)
{
    carver->round++;
    carver->visited.count = 0;
    if (!fit_cutters(carver, baked, is_afresh))
        return NAV_ERROR_NO_MEMORY;
    if (is_afresh)
        forget_unvisited(carver);
    NavStatus status = NAV_OK;
    for (size_t i = 0, count = carver->visited.count; i < count && status == NAV_OK; i++) {
        status = recut(carver, baked, carver->visited.items[i]);
        if (status == NAV_OK && !visit_neighbours(carver, baked, carver->visited.items[i]->index))
            status = NAV_ERROR_NO_MEMORY;
    }
    for (size_t i = 0; i < carver->visited.count && status == NAV_OK; i++)
        status = stitch(carver, baked, carver->visited.items[i]);
    return status;
}

static bool list_changes(NavCarver *carver, const NavMesh *before)
{
    if (!nav_reserve(&carver->pool, &carver->changes, carver->visited.count))
        return false;
    carver->changes.count = 0;
    for (size_t i = 0; i < carver->visited.count; i++) {
        NavCutTile *tile = carver->visited.items[i];
        if (tile->stitched != before->tiles[tile->index].tile)
            carver->changes.items[carver->changes.count++] = (NavTileChange){tile->index, tile->stitched};
        if (tile->cut == tile->baked && tile->stitched == tile->baked)
            forget(carver, tile);
    }
    return true;
}

NavStatus nav_carver_mark_doors(NavCarver *carver, const NavMesh *plain, NavMesh **marked)
{
    NavStatus status = update_tiles(carver, plain, true);
    *marked = status == NAV_OK && list_changes(carver, plain)
                  ? nav_mesh_revise(plain, &plain->settings, carver->changes.items, carver->changes.count)
                  : NULL;
    return status == NAV_OK && !*marked ? NAV_ERROR_NO_MEMORY : status;
}

/* Gives a new reference, or NULL when memory runs out. */
static NavMesh *assemble(NavCarver *carver, NavMesh *baked, NavMesh *before)
{
    if (!list_changes(carver, before))
        return NULL;
    if (carver->tiles.count == 0 || carver->changes.count == 0)
        return nav_mesh_ref(carver->tiles.count == 0 ? baked : before);
    return nav_mesh_replace_tiles(before, carver->changes.items, carver->changes.count,
                                  &carver->pool.allocator);
}

static bool gather_blocked_lanes(NavCarver *carver)
{
    carver->blocked.count = 0;
    for (size_t i = 0; i < carver->obstacles.count; i++) {
        const NavLaneArray *own = &carver->obstacles.items[i]->blocked;
        for (size_t k = 0; k < own->count; k++)
            if (!nav_push(&carver->pool, &carver->blocked, own->items[k]))
                return false;
    }
    return true;
}

/* Gives a new reference to `cut` with the obstacles in it, or NULL when memory runs out. */
static NavMesh *add_obstacles(NavCarver *carver, NavMesh *cut)
{
    if (!gather_blocked_lanes(carver))
        return NULL;
    if (!cut->baked && carver->blocked.count == 0)
        return nav_mesh_ref(cut);
    NavMesh *mesh = nav_mesh_replace_tiles(cut, NULL, 0, &carver->pool.allocator);
    if (!mesh || !nav_reserve(&mesh->pool, &mesh->obstacles, carver->obstacles.count) ||
        !nav_mesh_close_lanes(mesh, &carver->blocked)) {
        nav_mesh_unref(mesh);
        return NULL;
    }
    for (size_t i = 0; i < carver->obstacles.count; i++)
        if (carver->obstacles.items[i]->cutter.footprint.count > 0 && !carver->obstacles.items[i]->patch)
            mesh->obstacles.items[mesh->obstacles.count++] = carver->obstacles.items[i]->solid;
    return mesh;
}

static NavMesh *as_baked(NavMesh *mesh)
{
    return mesh && mesh->baked ? mesh->baked : mesh;
}

NavStatus nav_carver_carve(NavCarver *carver, NavMesh *mesh, NavMesh **carved, NavError *error)
{
    *carved = NULL;
    if (!mesh)
        return nav_fail(error, NAV_ERROR_INVALID, "there is no mesh to carve");
    NavMesh *baked = as_baked(mesh);
    bool is_afresh = baked != as_baked(carver->carved);
    NavStatus status = update_tiles(carver, baked, is_afresh);
    NavMesh *cut = status == NAV_OK ? assemble(carver, baked, is_afresh ? baked : carver->cut) : NULL;
    if (cut)
        *carved =
            is_afresh || carver->has_changed ? add_obstacles(carver, cut) : nav_mesh_ref(carver->carved);
    nav_mesh_unref(carver->cut);
    nav_mesh_unref(carver->carved);
    carver->cut = cut;
    carver->carved = nav_mesh_ref(*carved);
    carver->has_changed = false;
    if (*carved)
        return NAV_OK;
    if (status == NAV_OK || status == NAV_ERROR_NO_MEMORY)
        return nav_fail_memory(error);
    if (status == NAV_ERROR_LIMIT)
        return nav_fail(error, status, "more obstacles carve one tile of %.3g m than the limit of %d",
                        baked->settings.cell_size * NAV_TILE_CELLS, NAV_MAX_TILE_OBSTACLES);
    return nav_fail(error, NAV_ERROR_DAMAGED, "the mesh cannot be carved: its polygons overlap");
}
