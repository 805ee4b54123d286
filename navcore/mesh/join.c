/* Joins tiles into a mesh and finds its islands: from scratch, or from an earlier mesh by rebuilding only the
 * blocks that changed.
 *
 * What still grows with the level is a copy of the table of tiles and a pass over the blocks. When a tile
 * gains its first ground or loses its last, the others move in the table and every seam is joined again. */
#include "mesh/mesh.h"

#include "base/sets.h"

#include <string.h>

#define NO_BLOCK UINT32_MAX

static NavMesh *begin_mesh(const NavSettings *resolved, size_t tile_count, const NavAllocator *allocator)
{
    NavMesh *mesh = nav_pool_create(allocator, sizeof *mesh);
    if (!mesh)
        return NULL;
    atomic_init(&mesh->references, 1);
    mesh->settings = *resolved;
    mesh->tiles = nav_pool_allocate(&mesh->pool, tile_count, sizeof *mesh->tiles);
    mesh->tile_count = tile_count;
    return mesh;
}

static void join_exits(NavMesh *mesh, const NavMeshBlock *here, int side)
{
    const NavBlock *block = here->block;
    const NavMeshBlock *there = &mesh->blocks.items[block->beside[side]];
    const uint32_t *theirs = there->block->exits + there->block->first_exit[nav_opposite(side)];
    NAV_ASSERT(block->first_exit[side] == block->first_exit[side + 1] ||
               block->first_exit[side + 1] - block->first_exit[side] ==
                   there->block->first_exit[nav_opposite(side) + 1] -
                       there->block->first_exit[nav_opposite(side)]);
    for (uint32_t i = block->first_exit[side]; i < block->first_exit[side + 1]; i++)
        nav_sets_join(mesh->open_islands, here->first_open + block->exits[i], there->first_open + *theirs++);
}

static void add_up_block(NavMesh *mesh, NavMeshBlock *entry)
{
    const NavBlock *block = entry->block;
    for (uint32_t part = 0; part < block->open_count; part++)
        mesh->open_areas[mesh->open_islands[entry->first_open + part]] += block->part_areas[part];
    entry->first_closed = (uint32_t)mesh->island_count;
    mesh->island_count += block->part_count - block->open_count;
    mesh->polygon_count += block->polygon_count;
    mesh->area += block->area;
    mesh->areas |= block->areas;
    mesh->has_crouch_ground |= block->has_crouch_ground;
    nav_bounds_add(&mesh->bounds, block->bounds.min);
    nav_bounds_add(&mesh->bounds, block->bounds.max);
}

static bool has_same_exits(const NavBlock *a, const NavBlock *b)
{
    return a == b || (memcmp(a->first_exit, b->first_exit, sizeof a->first_exit) == 0 &&
                      memcmp(a->exits, b->exits, a->first_exit[NAV_SIDES] * sizeof *a->exits) == 0);
}

/* Most edits leave the exits of every block as they were, and so the islands that cross blocks. */
static void number_open_islands(NavMesh *mesh, const NavMesh *before, uint32_t open_count)
{
    const NavMeshBlock *blocks = mesh->blocks.items;
    bool are_as_before = before && open_count > 0;
    for (size_t i = 0; are_as_before && i < mesh->blocks.count; i++)
        are_as_before = has_same_exits(blocks[i].block, before->blocks.items[i].block);
    if (are_as_before) {
        memcpy(mesh->open_islands, before->open_islands, open_count * sizeof *mesh->open_islands);
        mesh->island_count = before->blocks.items[0].first_closed;
        return;
    }
    nav_sets_init(mesh->open_islands, open_count);
    for (size_t i = 0; i < mesh->blocks.count; i++) {
        join_exits(mesh, &blocks[i], NAV_PLUS_X);
        join_exits(mesh, &blocks[i], NAV_PLUS_Z);
    }
    mesh->island_count = nav_sets_number(mesh->open_islands, open_count);
}

/* The islands that cross blocks are numbered first, and then each block's own. */
static bool find_islands(NavMesh *mesh, const NavMesh *before)
{
    NavMeshBlock *blocks = mesh->blocks.items;
    uint32_t open_count = 0;
    for (size_t i = 0; i < mesh->blocks.count; open_count += blocks[i++].block->open_count)
        blocks[i].first_open = open_count;
    mesh->open_islands = nav_pool_allocate(&mesh->pool, open_count, sizeof *mesh->open_islands);
    if (!mesh->open_islands)
        return false;
    number_open_islands(mesh, before, open_count);
    mesh->open_areas = nav_pool_allocate_zeroed(&mesh->pool, mesh->island_count, sizeof *mesh->open_areas);
    if (!mesh->open_areas)
        return false;
    if (mesh->tile_count > 0)
        mesh->bounds = nav_bounds_empty();
    for (size_t i = 0; i < mesh->blocks.count; i++)
        add_up_block(mesh, &blocks[i]);
    return true;
}

/* `before` may be NULL. */
static bool finish_blocks(NavMesh *mesh, const NavMesh *before)
{
    for (size_t i = 0; i < mesh->blocks.count; i++) {
        NavBlock *block = mesh->blocks.items[i].block;
        if ((!before || block != before->blocks.items[i].block) &&
            !nav_block_find_parts(block, mesh, &mesh->pool))
            return false;
    }
    return find_islands(mesh, before);
}

static int32_t block_start(int32_t tile_coordinate)
{
    return tile_coordinate - (int32_t)((uint32_t)tile_coordinate % NAV_BLOCK_SIDE);
}

static bool add_block_around(NavMesh *mesh, const NavTileData *member)
{
    int32_t left = block_start(member->x), top = block_start(member->z);
    uint32_t indices[NAV_BLOCK_TILES], count = 0;
    for (int32_t row = 0; row < NAV_BLOCK_SIDE; row++) {
        uint64_t last = nav_tile_key(left + (NAV_BLOCK_SIDE - 1), top + row);
        for (size_t i = nav_mesh_seek_tile(mesh, left, top + row);
             i < mesh->tile_count && mesh->tiles[i].key <= last; i++) {
            mesh->tiles[i].block = (uint32_t)mesh->blocks.count;
            indices[count++] = (uint32_t)i;
        }
    }
    if (!nav_reserve_more(&mesh->pool, &mesh->blocks, 1))
        return false;
    NavBlock *block = nav_block_create(mesh, indices, count);
    if (block)
        mesh->blocks.items[mesh->blocks.count++] = (NavMeshBlock){.block = block};
    return block != NULL;
}

static bool fill_afresh(NavMesh *mesh, NavTile *const *tiles)
{
    for (size_t i = 0; i < mesh->tile_count; i++)
        mesh->tiles[i] = (NavMeshTile){
            .key = nav_tile_key(tiles[i]->data.x, tiles[i]->data.z), .tile = tiles[i], .block = NO_BLOCK};
    for (size_t i = 0; i < mesh->tile_count; i++)
        if (mesh->tiles[i].block == NO_BLOCK && !add_block_around(mesh, &tiles[i]->data))
            return false;
    for (size_t i = 0; i < mesh->tile_count; i++) {
        NAV_ASSERT(i == 0 || mesh->tiles[i - 1].key < mesh->tiles[i].key);
        nav_mesh_join_side(mesh, i, NAV_PLUS_X);
        nav_mesh_join_side(mesh, i, NAV_PLUS_Z);
    }
    return finish_blocks(mesh, NULL);
}

NavMesh *nav_mesh_create(const NavSettings *resolved, NavTile *const *tiles, size_t count,
                         const NavAllocator *allocator)
{
    NavMesh *mesh = begin_mesh(resolved, count, allocator);
    if (mesh && mesh->tiles && fill_afresh(mesh, tiles))
        return mesh;
    nav_mesh_unref(mesh);
    return NULL;
}

static bool share_blocks(NavMesh *mesh, const NavMesh *before)
{
    if (!nav_resize(&mesh->pool, &mesh->blocks, before->blocks.count))
        return false;
    for (size_t i = 0; i < mesh->blocks.count; i++) {
        mesh->blocks.items[i] = before->blocks.items[i];
        atomic_fetch_add(&mesh->blocks.items[i].block->references, 1);
    }
    memcpy(mesh->tiles, before->tiles, mesh->tile_count * sizeof *mesh->tiles);
    for (size_t i = 0; before->links.count > 0 && i < mesh->tile_count; i++)
        mesh->tiles[i].entrances = (NavEntrances){0};
    return true;
}

/* Copy-on-write: replaces a tile's block by one that only the new mesh has. */
static bool renew_block(NavMesh *mesh, const NavMesh *before, size_t tile)
{
    uint32_t index = mesh->tiles[tile].block;
    NavBlock *old = before->blocks.items[index].block;
    if (mesh->blocks.items[index].block != old)
        return true;
    mesh->blocks.items[index].block = nav_block_create(mesh, old->indices, old->tile_count);
    nav_block_unref(old);
    return mesh->blocks.items[index].block != NULL;
}

static bool rejoin_side(NavMesh *mesh, const NavMesh *before, size_t tile, int side)
{
    size_t other = nav_mesh_tile_beside(mesh, tile, side);
    if (other == mesh->tile_count)
        return true;
    if (!renew_block(mesh, before, other))
        return false;
    const NavMeshTile *there = &mesh->tiles[other];
    int facing = nav_opposite(side);
    bool is_new = there->tile != before->tiles[other].tile;
    for (uint32_t i = there->tile->first_seam[facing]; !is_new && i < there->tile->first_seam[facing + 1];
         i++)
        there->beyond_seams[i] = (NavEdgeRef){0, NAV_BORDER};
    /* From the same side as in a fresh mesh, and only once between two new tiles. */
    if (side < NAV_MINUS_X)
        nav_mesh_join_side(mesh, tile, side);
    else if (!is_new)
        nav_mesh_join_side(mesh, other, facing);
    return true;
}

static bool fill_from(NavMesh *mesh, const NavMesh *before, const NavTileChange *changes, size_t count)
{
    if (!share_blocks(mesh, before))
        return false;
    for (size_t i = 0; i < count; i++) {
        mesh->tiles[changes[i].index].tile = changes[i].tile;
        mesh->tiles[changes[i].index].beyond_seams = NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!renew_block(mesh, before, changes[i].index))
            return false;
        for (int side = 0; side < NAV_SIDES; side++)
            if (!rejoin_side(mesh, before, changes[i].index, side))
                return false;
    }
    return finish_blocks(mesh, before);
}

NavMesh *nav_mesh_revise(const NavMesh *before, const NavSettings *resolved, const NavTileChange *changes,
                         size_t count)
{
    NAV_ASSERT(!before->baked &&
               nav_settings_least_height(resolved) == nav_settings_least_height(&before->settings));
    NavMesh *mesh = begin_mesh(resolved, before->tile_count, &before->pool.allocator);
    if (mesh && mesh->tiles && fill_from(mesh, before, changes, count))
        return mesh;
    nav_mesh_unref(mesh);
    return NULL;
}
