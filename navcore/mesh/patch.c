/* A carved mesh is a copy of the baked one's table of tiles, with a patch for each tile that is cut or lies
 * beside one that is. That copy is the only cost of carving that grows with the level. */
#include "mesh/locate.h"

#include <string.h>

typedef struct NavPatch {
    atomic_size_t references;
    NavPool pool;
    NavTile *tile;
} NavPatch;

static void unref_patch(NavPatch *patch)
{
    if (!patch || atomic_fetch_sub(&patch->references, 1) != 1)
        return;
    nav_tile_unref(patch->tile);
    nav_pool_clear(&patch->pool);
}

void nav_mesh_release_patches(NavMesh *mesh)
{
    for (size_t i = 0; i < mesh->patched.count; i++)
        unref_patch(mesh->tiles[mesh->patched.items[i]].patch);
}

static NavMesh *copy_mesh(NavMesh *source, size_t more_patches, const NavAllocator *allocator)
{
    NavPool pool = {.allocator = *allocator};
    NavMesh *mesh = nav_pool_allocate(&pool, 1, sizeof *mesh);
    NavMeshTile *tiles = nav_pool_copy(&pool, source->tiles, source->tile_count, sizeof *tiles);
    NavIndexArray patched = {0};
    if (!mesh || !tiles || !nav_reserve(&pool, &patched, source->patched.count + more_patches)) {
        nav_pool_clear(&pool);
        return NULL;
    }
    for (; patched.count < source->patched.count; patched.count++) {
        patched.items[patched.count] = source->patched.items[patched.count];
        atomic_fetch_add(&tiles[patched.items[patched.count]].patch->references, 1);
    }
    *mesh = (NavMesh){.references = 1,
                      .pool = pool,
                      .settings = source->settings,
                      .tiles = tiles,
                      .tile_count = source->tile_count,
                      .baked = nav_mesh_ref(source->baked ? source->baked : source),
                      .patched = patched,
                      .blocks = source->blocks,
                      .open_islands = source->open_islands,
                      .open_areas = source->open_areas,
                      .island_count = source->island_count,
                      .areas = source->areas,
                      .has_crouch_ground = source->has_crouch_ground,
                      .bounds = source->bounds,
                      .links = source->links,
                      .doors = source->doors,
                      .collider = source->collider};
    return mesh;
}

/* The baked polygon of a tile that is nearest to a place. */
static uint32_t polygon_under(const NavMesh *baked, size_t index, NavVec3 place)
{
    const NavTile *tile = baked->tiles[index].tile;
    uint32_t found = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < tile->data.polygons.count; i++) {
        double y;
        if (nav_polygon_is_near(tile, i, place, place) &&
            nav_polygon_height(baked, nav_make_polygon_ref(index, i), place, &y) <= NAV_ON_EDGE &&
            fabs(y - place.y) < least) {
            least = fabs(y - place.y);
            found = i;
        }
    }
    return found;
}

/* Each component is on the island of the baked ground under it. */
static bool find_islands(NavMesh *mesh, size_t index)
{
    NavMeshTile *entry = &mesh->tiles[index];
    const NavMeshTile *baked = &mesh->baked->tiles[index];
    const NavTile *tile = entry->tile;
    entry->parts = nav_pool_allocate(&entry->patch->pool, tile->component_count, sizeof *entry->parts);
    if (!entry->parts)
        return false;
    for (uint32_t i = 0, component = 0; component < tile->component_count; i++) {
        if (tile->polygons[i].component != component)
            continue;
        NavVec3 corners[3];
        nav_tile_triangle_corners(tile, tile->data.polygons.items[i].first_triangle, corners);
        NavVec3 middle = nav_mix(nav_mix(corners[0], corners[1], 0.5), corners[2], 1.0 / 3);
        entry->parts[component++] =
            baked->parts[baked->tile->polygons[polygon_under(mesh->baked, index, middle)].component];
    }
    return true;
}

static bool find_entrances(NavMesh *mesh, size_t index)
{
    NavMeshTile *entry = &mesh->tiles[index];
    const NavMeshTile *baked = &mesh->baked->tiles[index];
    NavEntranceArray found = {0};
    for (uint32_t i = 0; i < nav_entrance_count(baked); i++)
        if (!nav_find_entrances(&entry->patch->pool, mesh, index, baked->entrances.items[i], &found))
            return false;
    bool is_grouped =
        nav_group_entrances(&entry->patch->pool, &found, entry->tile->data.polygons.count, &entry->entrances);
    nav_pool_release(&entry->patch->pool, found.items);
    return is_grouped;
}

/* Gives a tile a patch of this mesh's own, with no seams joined. */
static bool patch_tile(NavMesh *mesh, size_t index, NavTile *tile)
{
    NavPool pool = {.allocator = mesh->pool.allocator};
    NavPatch *patch = nav_pool_allocate(&pool, 1, sizeof *patch);
    NavEdgeRef *beyond = nav_pool_allocate(&pool, tile->first_seam[NAV_SIDES], sizeof *beyond);
    if (!patch || !beyond) {
        nav_pool_clear(&pool);
        return false;
    }
    *patch = (NavPatch){1, pool, nav_tile_ref(tile)};
    for (uint32_t i = 0; i < tile->first_seam[NAV_SIDES]; i++)
        beyond[i] = (NavEdgeRef){0, NAV_BORDER};
    NavMeshTile *entry = &mesh->tiles[index];
    NAV_ASSERT(entry->patch || mesh->patched.count < mesh->patched.capacity);
    if (!entry->patch)
        mesh->patched.items[mesh->patched.count++] = (uint32_t)index;
    unref_patch(entry->patch);
    *entry = mesh->baked->tiles[index];
    entry->tile = tile;
    entry->beyond_seams = beyond;
    entry->patch = patch;
    return tile == mesh->baked->tiles[index].tile ||
           (find_islands(mesh, index) && find_entrances(mesh, index));
}

static bool is_replaced(const NavMesh *mesh, const NavMesh *source, size_t index)
{
    return index < mesh->tile_count && mesh->tiles[index].tile != source->tiles[index].tile;
}

/* A tile beside a replaced one keeps the joins on its other sides. */
static bool patch_neighbour(NavMesh *mesh, const NavMesh *source, size_t index)
{
    const NavMeshTile *old = &source->tiles[index];
    if (mesh->tiles[index].patch != old->patch)
        return true;
    if (!patch_tile(mesh, index, old->tile))
        return false;
    for (int side = 0; side < NAV_SIDES; side++) {
        uint32_t first = old->tile->first_seam[side], count = old->tile->first_seam[side + 1] - first;
        if (!is_replaced(mesh, source, nav_mesh_tile_beside(mesh, index, side)))
            memcpy(mesh->tiles[index].beyond_seams + first, old->beyond_seams + first,
                   count * sizeof(NavEdgeRef));
    }
    return true;
}

static bool apply(NavMesh *mesh, const NavMesh *source, const NavTileChange *changes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (changes[i].tile != source->tiles[changes[i].index].tile &&
            !patch_tile(mesh, changes[i].index, changes[i].tile))
            return false;
    for (size_t i = 0; i < count * NAV_SIDES; i++) {
        size_t index = changes[i / NAV_SIDES].index;
        int side = (int)(i % NAV_SIDES);
        size_t other = nav_mesh_tile_beside(mesh, index, side);
        if (other == mesh->tile_count || !is_replaced(mesh, source, index))
            continue;
        if (!patch_neighbour(mesh, source, other))
            return false;
        /* From the same side as in a baked mesh. */
        if (side < NAV_MINUS_X)
            nav_mesh_join_side(mesh, index, side);
        else if (!is_replaced(mesh, source, other))
            nav_mesh_join_side(mesh, other, nav_opposite(side));
    }
    return true;
}

static int64_t area_of(const NavTile *tile)
{
    int64_t area = 0;
    for (uint32_t i = 0; i < tile->component_count; i++)
        area += tile->component_areas[i];
    return area;
}

static bool is_as_baked(const NavMesh *mesh, size_t index)
{
    bool is_cut = is_replaced(mesh, mesh->baked, index);
    for (int side = 0; side < NAV_SIDES && !is_cut; side++)
        is_cut = is_replaced(mesh, mesh->baked, nav_mesh_tile_beside(mesh, index, side));
    return !is_cut;
}

/* Drops the new patches that are no longer needed, and adds up the rest. */
static void settle(NavMesh *mesh, const NavMesh *source)
{
    int64_t area_lost = 0;
    size_t kept = 0;
    mesh->polygon_count = mesh->baked->polygon_count;
    for (size_t i = 0; i < mesh->patched.count; i++) {
        uint32_t index = mesh->patched.items[i];
        NavMeshTile *entry = &mesh->tiles[index], baked = mesh->baked->tiles[index];
        if (entry->patch != source->tiles[index].patch && is_as_baked(mesh, index)) {
            unref_patch(entry->patch);
            *entry = baked;
            continue;
        }
        mesh->patched.items[kept++] = index;
        area_lost += area_of(baked.tile) - area_of(entry->tile);
        mesh->polygon_count += entry->tile->data.polygons.count - baked.tile->data.polygons.count;
    }
    mesh->patched.count = kept;
    mesh->area = nav_max(mesh->baked->area - nav_square_metres(area_lost, mesh->settings.cell_size), 0);
}

NavMesh *nav_mesh_replace_tiles(NavMesh *mesh, const NavTileChange *changes, size_t count,
                                const NavAllocator *allocator)
{
    NavMesh *carved = copy_mesh(mesh, count * (1 + NAV_SIDES), allocator);
    if (carved && apply(carved, mesh, changes, count)) {
        settle(carved, mesh);
        return carved;
    }
    nav_mesh_unref(carved);
    return NULL;
}
