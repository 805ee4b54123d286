#include "mesh/mesh.h"

#include "base/sets.h"

#include <string.h>

#define UNNUMBERED UINT32_MAX

enum {
    KNOWN_PAIRS = 16
};

static void adopt_tile(NavBlock *block, NavMeshTile *entry, NavEdgeRef *beyond, uint32_t *parts)
{
    NavTile *tile = block->tiles[block->tile_count++] = nav_tile_ref(entry->tile);
    for (uint32_t i = 0; i < tile->first_seam[NAV_SIDES]; i++)
        beyond[i] = entry->beyond_seams ? entry->beyond_seams[i] : (NavEdgeRef){0, NAV_BORDER};
    entry->beyond_seams = beyond;
    entry->parts = parts;
    block->areas |= tile->areas;
    block->has_crouch_ground |= tile->has_crouch_ground;
    block->polygon_count += tile->data.polygons.count;
    nav_bounds_add(&block->bounds, tile->bounds.min);
    nav_bounds_add(&block->bounds, tile->bounds.max);
}

NavBlock *nav_block_create(NavMesh *mesh, const uint32_t *indices, uint32_t count)
{
    NAV_ASSERT(count > 0 && count <= NAV_BLOCK_TILES);
    size_t seams = 0, components = 0;
    for (uint32_t i = 0; i < count; i++) {
        seams += mesh->tiles[indices[i]].tile->first_seam[NAV_SIDES];
        components += mesh->tiles[indices[i]].tile->component_count;
    }
    NavBlock *block = nav_allocate(&mesh->pool.allocator, 1,
                                   sizeof *block + components * (sizeof(double) + sizeof(uint32_t)) +
                                       seams * (sizeof(NavEdgeRef) + sizeof(uint32_t)));
    if (!block)
        return NULL;
    atomic_init(&block->references, 1);
    block->allocator = mesh->pool.allocator;
    block->bounds = nav_bounds_empty();
    block->part_areas = (double *)(block + 1);
    block->exits = (uint32_t *)(block->part_areas + components);
    uint32_t *parts = block->exits + seams;
    NavEdgeRef *beyond = (NavEdgeRef *)(parts + components);
    memcpy(block->indices, indices, count * sizeof *indices);
    for (uint32_t i = 0; i < count; i++) {
        NavMeshTile *entry = &mesh->tiles[indices[i]];
        adopt_tile(block, entry, beyond, parts);
        beyond += entry->tile->first_seam[NAV_SIDES];
        parts += entry->tile->component_count;
    }
    return block;
}

void nav_block_unref(NavBlock *block)
{
    if (!block || atomic_fetch_sub(&block->references, 1) != 1)
        return;
    for (uint32_t i = 0; i < block->tile_count; i++)
        nav_tile_unref(block->tiles[i]);
    NavAllocator allocator = block->allocator;
    nav_release(&allocator, block);
}

typedef struct PartFinder {
    NavBlock *block;
    const NavMesh *mesh;
    uint32_t *sets; /* union-find over the block's components; each tile's `parts` is a slice of it */
    uint32_t exit_count;
} PartFinder;

/* `side` is +X or +Z of `near`, whichever of the two tiles is in the block, so that both blocks list their
 * exits in the same order. */
static void cross_side(PartFinder *finder, const NavMeshTile *near, const NavMeshTile *far, int side,
                       uint32_t own_block)
{
    /* Most seams join a pair of components that an earlier one did. */
    uint64_t known[KNOWN_PAIRS] = {0};
    for (uint32_t i = near->tile->first_seam[side]; i < near->tile->first_seam[side + 1]; i++) {
        int32_t edge = near->beyond_seams[i].edge;
        if (edge == NAV_BORDER)
            continue;
        uint32_t here = near->tile->seams[i].component,
                 there = far->tile->polygons[far->tile->edges[edge].polygon].component;
        uint64_t pair = ((uint64_t)here << 32 | there) + 1;
        if (known[here % KNOWN_PAIRS] == pair)
            continue;
        known[here % KNOWN_PAIRS] = pair;
        if (near->block == far->block)
            nav_sets_join(finder->sets, (uint32_t)(near->parts + here - finder->sets),
                          (uint32_t)(far->parts + there - finder->sets));
        else
            finder->block->exits[finder->exit_count++] =
                (uint32_t)((near->block == own_block ? near->parts + here : far->parts + there) -
                           finder->sets);
    }
}

/* The tile that one side is joined to, or NULL. */
static const NavMeshTile *joined_beyond(const NavMesh *mesh, const NavMeshTile *entry, int side)
{
    for (uint32_t i = entry->tile->first_seam[side]; i < entry->tile->first_seam[side + 1]; i++)
        if (entry->beyond_seams[i].edge != NAV_BORDER)
            return &mesh->tiles[entry->beyond_seams[i].tile];
    return NULL;
}

static void cross_seams(PartFinder *finder, int side)
{
    NavBlock *block = finder->block;
    for (uint32_t i = 0; i < block->tile_count; i++) {
        const NavMeshTile *here = &finder->mesh->tiles[block->indices[i]],
                          *there = joined_beyond(finder->mesh, here, side);
        if (!there)
            continue;
        if (there->block != here->block)
            block->beside[side] = there->block;
        if (side < NAV_MINUS_X)
            cross_side(finder, here, there, side, here->block);
        else if (there->block != here->block)
            cross_side(finder, there, here, nav_opposite(side), here->block);
    }
    block->first_exit[side + 1] = finder->exit_count;
}

static uint32_t number_part(NavBlock *block, uint32_t *number)
{
    if (*number == UNNUMBERED)
        *number = block->part_count++;
    return *number;
}

static void measure_parts(NavBlock *block, const uint32_t *parts)
{
    for (uint32_t i = 0; i < block->tile_count; i++) {
        const NavTile *tile = block->tiles[i];
        for (uint32_t component = 0; component < tile->component_count; component++) {
            double area = nav_square_metres(tile->component_areas[component], tile->cell_size);
            block->part_areas[*parts++] += area;
            block->area += area;
        }
    }
}

bool nav_block_find_parts(NavBlock *block, const NavMesh *mesh, NavPool *scratch)
{
    const NavMeshTile *last = &mesh->tiles[block->indices[block->tile_count - 1]];
    uint32_t *sets = mesh->tiles[block->indices[0]].parts;
    size_t count = (size_t)(last->parts - sets) + last->tile->component_count;
    nav_sets_init(sets, count);
    PartFinder finder = {block, mesh, sets, 0};
    for (int side = 0; side < NAV_SIDES; side++)
        cross_seams(&finder, side);

    uint32_t set_count = nav_sets_number(sets, count);
    uint32_t *numbers = nav_pool_allocate(scratch, set_count, sizeof *numbers);
    if (!numbers)
        return false;
    for (uint32_t i = 0; i < set_count; i++)
        numbers[i] = UNNUMBERED;
    for (uint32_t i = 0; i < finder.exit_count; i++)
        block->exits[i] = number_part(block, &numbers[sets[block->exits[i]]]);
    block->open_count = block->part_count;
    for (size_t i = 0; i < count; i++)
        sets[i] = number_part(block, &numbers[sets[i]]);
    nav_pool_release(scratch, numbers);
    measure_parts(block, sets);
    return true;
}
