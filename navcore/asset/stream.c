/* Loads and drops the tiles of an opened asset. Seams and islands are worked out again for the tiles that are
 * loaded, so a seam toward one that is not is a border. */
#include "asset/stream.h"

#include "base/error.h"
#include "base/sort.h"
#include "carve/attach-doors.h"
#include "geom/binning.h"
#include "mesh/lifts.h"
#include "mesh/locate.h"

#include <navcore/stream.h>

static bool is_region(NavBounds region)
{
    return region.min.x <= region.max.x && region.min.z <= region.max.z;
}

static NavVec3 into_world(NavVec3 point)
{
    double most = 2 * NAV_MAX_PLAN_COORDINATE;
    return (NavVec3){nav_clamp(point.x, -most, most), 0, nav_clamp(point.z, -most, most)};
}

/* Gives the stored tiles that touch a region, in order and each once. */
static bool choose_tiles(NavPool *scratch, const NavMeshIndex *index, double cell_size,
                         const NavBounds *regions, size_t region_count, NavSortKeyArray *chosen)
{
    const NavStoredTile *tiles = index->tiles.items;
    for (size_t k = 0; k < region_count; k++) {
        NavTileWindow window = nav_tiles_round(
            (NavBounds){into_world(regions[k].min), into_world(regions[k].max)}, cell_size, 0);
        size_t i;
        NAV_LOWER_BOUND(i, index->tiles.count, tiles[i].z < window.rows.first);
        for (; i < index->tiles.count && tiles[i].z <= window.rows.last; i++)
            if (tiles[i].x >= window.columns.first && tiles[i].x <= window.columns.last &&
                !nav_push(scratch, chosen, (NavSortKey){0, (uint32_t)i}))
                return false;
    }
    nav_sort_keys(chosen->items, chosen->count);
    size_t kept = 0;
    for (size_t i = 0; i < chosen->count; i++)
        if (kept == 0 || chosen->items[i].index != chosen->items[kept - 1].index)
            chosen->items[kept++] = chosen->items[i];
    chosen->count = kept;
    return true;
}

static bool are_loaded(const NavAssetEntry *entry, const NavSortKeyArray *chosen)
{
    bool are_same = chosen->count == entry->mesh->tile_count;
    for (size_t i = 0; are_same && i < chosen->count; i++) {
        const NavStoredTile *stored = &entry->index->tiles.items[chosen->items[i].index];
        are_same = entry->mesh->tiles[i].key == nav_tile_key(stored->x, stored->z);
    }
    return are_same;
}

static void gather_tiles(NavReader *reader, const NavAssetEntry *entry, const NavSortKeyArray *chosen)
{
    const NavMesh *old = entry->mesh;
    nav_reader_has_memory(reader, nav_reserve(&reader->scratch, &reader->tiles, chosen->count));
    for (size_t i = 0; i < chosen->count && reader->status == NAV_OK; i++) {
        const NavStoredTile *stored = &entry->index->tiles.items[chosen->items[i].index];
        size_t loaded = nav_mesh_find_tile(old, stored->x, stored->z);
        reader->input = stored->bytes;
        if (loaded < old->tile_count)
            reader->tiles.items[reader->tiles.count++] = nav_tile_ref(old->tiles[loaded].tile);
        else
            nav_take_tile(reader, stored->x, stored->z, old->settings.cell_size);
    }
}

static bool has_tile_in(const NavMesh *mesh, NavTileWindow window)
{
    if (mesh->tile_count == 0 || window.rows.last < mesh->tiles[0].tile->data.z ||
        window.rows.first > mesh->tiles[mesh->tile_count - 1].tile->data.z)
        return false;
    NavTileWalk walk = {mesh, window.columns.first, window.columns.last, window.rows.last,
                        nav_mesh_seek_tile(mesh, window.columns.first, window.rows.first)};
    return nav_next_tile(&walk, &(size_t){0});
}

/* A wide link may have only some of its width on the mesh, as on a carved one. */
static void gather_links(NavReader *reader, const NavMeshIndex *index, const NavMesh *mesh)
{
    for (size_t i = 0; i < index->links.count && reader->status == NAV_OK; i++) {
        const NavStoredLink *stored = &index->links.items[i];
        if (has_tile_in(mesh, stored->ends[0]) && has_tile_in(mesh, stored->ends[1]))
            nav_read_link(reader, stored->record);
    }
}

static void replace_mesh(NavReader *reader, NavAssetEntry *entry, const NavSortKeyArray *chosen)
{
    gather_tiles(reader, entry, chosen);
    NavMesh *mesh = nav_reader_join_tiles(reader, &entry->mesh->settings);
    if (!mesh)
        return;
    gather_links(reader, entry->index, mesh);
    nav_reader_has_memory(reader, nav_mesh_copy_lifts(mesh, entry->mesh));
    const NavDoors *doors = &entry->mesh->doors;
    bool is_whole =
        nav_reader_attach_links(reader, mesh, entry->mesh) &&
        nav_reader_has_memory(reader, nav_mesh_attach_doors(mesh, doors->all.items, doors->all.count));
    nav_mesh_unref(is_whole ? entry->mesh : mesh);
    if (is_whole)
        entry->mesh = mesh;
}

NavStatus nav_asset_load_tiles(NavAsset *asset, size_t mesh, const NavBounds *regions, size_t region_count,
                               NavError *error)
{
    NavAssetEntry *entry = mesh < asset->entries.count ? &asset->entries.items[mesh] : NULL;
    if (!entry || !entry->index)
        return nav_fail(error, NAV_ERROR_INVALID, "tiles are loaded only into a mesh from nav_asset_open()");
    for (size_t i = 0; i < region_count; i++)
        if (!is_region(regions[i]))
            return nav_fail(error, NAV_ERROR_INVALID, "a region's min must not be above its max");
    NavReader reader = {.error = error, .asset = asset, .scratch.allocator = asset->pool.allocator};
    NavSortKeyArray chosen = {0};
    if (nav_reader_has_memory(&reader,
                              choose_tiles(&reader.scratch, entry->index, entry->mesh->settings.cell_size,
                                           regions, region_count, &chosen)) &&
        !are_loaded(entry, &chosen))
        replace_mesh(&reader, entry, &chosen);
    nav_pool_clear(&reader.scratch);
    return reader.status;
}
