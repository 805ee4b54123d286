/* The stages that look across tiles. */
#include "bake/baker.h"
#include "bake/stitch.h"
#include "mesh/place.h"

typedef struct Assembly {
    NavBaker *baker;
    NavPool scratch;
    NavTile **tiles; /* for the next mesh */
    size_t tile_count;
    NavMesh *mesh; /* as far as it has got */
    NavLinkArray links;
    bool keeps_unpruned;
} Assembly;

static NavSlot *slot_beside(const NavBaker *baker, const NavSlot *slot, int side)
{
    return nav_baker_slot(baker, slot->x + nav_side_x(side), slot->z + nav_side_z(side));
}

static void tell_neighbours(NavBaker *baker, NavSlot *slot)
{
    for (int side = 0; side < NAV_SIDES; side++) {
        NavSlot *neighbour = slot_beside(baker, slot, side);
        if (neighbour)
            neighbour->needs_stitch = true;
    }
    slot->needs_stitch = true;
    slot->has_changed = false;
}

static NavStatus stitch_slot(NavBaker *baker, NavSlot *slot)
{
    NavTile *neighbours[NAV_SIDES], *stitched = NULL;
    for (int side = 0; side < NAV_SIDES; side++) {
        const NavSlot *neighbour = slot_beside(baker, slot, side);
        neighbours[side] = neighbour ? neighbour->built : NULL;
    }
    NavStatus status =
        slot->built ? nav_stitch_tile(slot->built, neighbours, &baker->settings, &stitched) : NAV_OK;
    if (status == NAV_OK) {
        nav_baker_set_stitched(baker, slot, stitched);
        slot->needs_stitch = false;
    }
    return status;
}

static NavStatus stitch_changes(NavBaker *baker)
{
    NavSlot **slots = baker->slots.items;
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < baker->slots.count; i++)
        if (slots[i]->has_changed)
            tell_neighbours(baker, slots[i]);
    for (size_t i = 0; i < baker->slots.count && status == NAV_OK; i++)
        if (slots[i]->needs_stitch)
            status = stitch_slot(baker, slots[i]);
    return status;
}

static NavStatus join_tiles(Assembly *assembly)
{
    NavBaker *baker = assembly->baker;
    NavMesh *mesh =
        nav_mesh_create(&baker->settings, assembly->tiles, assembly->tile_count, &baker->pool.allocator);
    if (mesh && assembly->keeps_unpruned)
        mesh->unpruned = nav_mesh_ref(assembly->mesh);
    nav_mesh_unref(assembly->mesh);
    assembly->mesh = mesh;
    return mesh ? NAV_OK : NAV_ERROR_NO_MEMORY;
}

static NavStatus join_stitched(Assembly *assembly)
{
    const NavBaker *baker = assembly->baker;
    assembly->tiles = nav_pool_allocate(&assembly->scratch, baker->slots.count, sizeof(NavTile *));
    if (!assembly->tiles)
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; i < baker->slots.count; i++)
        if (baker->slots.items[i]->stitched)
            assembly->tiles[assembly->tile_count++] = baker->slots.items[i]->stitched;
    return join_tiles(assembly);
}

/* Replaces the mesh by one of only some islands, with no links. */
static NavStatus keep_islands(Assembly *assembly, const bool *is_kept, bool is_by_anchors)
{
    assembly->tile_count = 0;
    for (size_t i = 0; i < assembly->mesh->tile_count; i++) {
        const NavMeshTile *entry = &assembly->mesh->tiles[i];
        NavSlot *slot = nav_map_get(&assembly->baker->slots_by_key, entry->key);
        NavPruned *pruned = is_by_anchors ? &slot->reached : &slot->large;
        if (!nav_pruned_is_current(pruned, entry, is_kept)) {
            if (!is_by_anchors)
                slot->revision = ++assembly->baker->latest_revision;
            NavStatus status = nav_pruned_update(&assembly->baker->pool, pruned, entry, is_kept);
            if (status != NAV_OK)
                return status;
        }
        if (pruned->tile)
            assembly->tiles[assembly->tile_count++] = pruned->tile;
    }
    return join_tiles(assembly);
}

static NavStatus keep_large_islands(Assembly *assembly)
{
    const NavMesh *mesh = assembly->mesh;
    bool *is_large = nav_pool_allocate(&assembly->scratch, mesh->island_count, sizeof(bool));
    if (!is_large)
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; i < mesh->island_count; i++)
        is_large[i] = mesh->island_areas[i] >= mesh->settings.min_region_area;
    return keep_islands(assembly, is_large, false);
}

static NavStatus list_links(Assembly *assembly, const NavBakeOptions *options)
{
    NavBaker *baker = assembly->baker;
    for (size_t i = 0; i < baker->links.count; i++)
        if (!nav_push(&assembly->scratch, &assembly->links, baker->links.items[i]))
            return NAV_ERROR_NO_MEMORY;
    if (!nav_baker_generates_links(baker))
        return NAV_OK;
    nav_stopwatch_lap(&baker->watch, NAV_STAGE_JOIN);
    return nav_baker_generate_links(baker, options, assembly->mesh, &assembly->scratch, &assembly->links);
}

static NavStatus attach_links(Assembly *assembly)
{
    return nav_mesh_attach_links(assembly->mesh, assembly->links.items, assembly->links.count)
               ? NAV_OK
               : NAV_ERROR_NO_MEMORY;
}

/* Each end of a generated link is on one island, and the far one is reached if the near one is. */
static void drop_unreached_links(Assembly *assembly, const bool *is_reached)
{
    const NavMesh *mesh = assembly->mesh;
    size_t kept = assembly->baker->links.count;
    for (size_t i = kept; i < assembly->links.count; i++) {
        const NavLink *link = &assembly->links.items[i];
        NavVec3 place = nav_world_to_lattice(link->start[0], mesh->settings.cell_size);
        NavPolygonRef polygon = nav_mesh_locate(mesh, &place, nav_storey_reach(mesh), 0);
        if (polygon && is_reached[nav_mesh_island(mesh, polygon)])
            assembly->links.items[kept++] = *link;
    }
    assembly->links.count = kept;
}

static NavStatus keep_reached_islands(Assembly *assembly)
{
    bool *is_reached =
        nav_pool_allocate_zeroed(&assembly->scratch, assembly->mesh->island_count, sizeof(bool));
    if (!is_reached || !nav_baker_mark_reached(assembly->baker, assembly->mesh, is_reached))
        return NAV_ERROR_NO_MEMORY;
    drop_unreached_links(assembly, is_reached);
    NavStatus status = keep_islands(assembly, is_reached, true);
    return status == NAV_OK ? attach_links(assembly) : status;
}

NavStatus nav_baker_assemble(NavBaker *baker, const NavBakeOptions *options, NavMesh **mesh)
{
    Assembly assembly = {.baker = baker,
                         .scratch = {.allocator = baker->pool.allocator},
                         .keeps_unpruned = options->flags & NAV_BAKE_FOR_SURVEY};
    NavStatus status = stitch_changes(baker);
    if (status == NAV_OK)
        status = join_stitched(&assembly);
    if (status == NAV_OK)
        status = keep_large_islands(&assembly);
    if (status == NAV_OK)
        status = list_links(&assembly, options);
    if (status == NAV_OK)
        status = attach_links(&assembly);
    if (status == NAV_OK && baker->anchors.count > 0)
        status = keep_reached_islands(&assembly);
    if (status == NAV_OK)
        *mesh = assembly.mesh;
    else
        nav_mesh_unref(assembly.mesh);
    nav_pool_clear(&assembly.scratch);
    return status;
}
