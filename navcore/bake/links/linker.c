#include "bake/links/linker.h"

#include "mesh/mesh.h"

#include <string.h>

/* Boxes, of which only the plan counts. */
typedef struct Region {
    NAV_ARRAY(NavBounds) boxes;
    NavBounds all;
} Region;

typedef struct Update {
    NavLinker *linker;
    NavMesh *mesh;
    const NavTileSegmentLinks *segment_links;
    NavPool *scratch;
    NavQuery *query;
    double margin;
    Region changed;
    bool *is_stale; /* by tile */
} Update;

static bool add_box(Update *update, Region *region, NavBounds box)
{
    nav_bounds_add(&region->all, box.min);
    nav_bounds_add(&region->all, box.max);
    return nav_push(update->scratch, &region->boxes, box);
}

static bool is_near(const Update *update, const Region *region, const NavBounds *box)
{
    if (!nav_bounds_near_in_plan(&region->all, box, update->margin))
        return false;
    for (size_t i = 0; i < region->boxes.count; i++)
        if (nav_bounds_near_in_plan(&region->boxes.items[i], box, update->margin))
            return true;
    return false;
}

static bool drop_tile(Update *update, NavTileLinks *tile)
{
    nav_pool_release(&update->linker->pool, tile->joined.items);
    nav_pool_release(&update->linker->pool, tile->links.items);
    return add_box(update, &update->changed, tile->box);
}

/* Gives the linker the mesh's tiles, some of which may have come or gone. */
static bool match_tiles(Update *update)
{
    NavLinker *linker = update->linker;
    const NavMesh *mesh = update->mesh;
    NavTileLinks *old = linker->tiles.items;
    size_t old_count = linker->tiles.count, same = 0, next = 0;
    while (same < old_count && same < mesh->tile_count && old[same].key == mesh->tiles[same].key)
        same++;
    if (same == old_count && same == mesh->tile_count)
        return true;
    memset(&linker->tiles, 0, sizeof linker->tiles);
    if (!nav_resize(&linker->pool, &linker->tiles, mesh->tile_count))
        return false;
    for (size_t i = 0; i <= mesh->tile_count; i++) {
        while (next < old_count && (i == mesh->tile_count || old[next].key < mesh->tiles[i].key))
            if (!drop_tile(update, &old[next++]))
                return false;
        if (i < mesh->tile_count)
            linker->tiles.items[i] =
                next < old_count && old[next].key == mesh->tiles[i].key
                    ? old[next++]
                    : (NavTileLinks){mesh->tiles[i].key, .box = nav_tile_square(mesh->tiles[i].tile)};
    }
    nav_pool_release(&linker->pool, old);
    return true;
}

static bool find_changed_tiles(Update *update)
{
    for (size_t i = 0; i < update->mesh->tile_count; i++) {
        NavTileLinks *tile = &update->linker->tiles.items[i];
        if (tile->hash == update->segment_links[i].hash)
            continue;
        tile->hash = update->segment_links[i].hash;
        update->is_stale[i] = true;
        if (!add_box(update, &update->changed, tile->box) ||
            !add_box(update, &update->changed, update->segment_links[i].box))
            return false;
    }
    return true;
}

static void spread_changes(Update *update)
{
    for (size_t i = 0; i < update->mesh->tile_count; i++)
        update->is_stale[i] =
            update->is_stale[i] || is_near(update, &update->changed, &update->linker->tiles.items[i].box);
}

static bool rejoin_tile(Update *update, size_t index)
{
    NavTileLinks *tile = &update->linker->tiles.items[index];
    NavBounds old_box = tile->box;
    uint64_t old_hash = tile->joined_hash;
    tile->joined.count = 0;
    if (!nav_join_segment_links(&update->linker->pool, update->query, update->segment_links, index,
                                &tile->joined))
        return false;
    tile->box = update->segment_links[index].box;
    for (size_t i = 0; i < tile->joined.count; i++)
        nav_bounds_add_segment_link(&tile->box, &tile->joined.items[i]);
    tile->joined_hash = nav_hash_segment_links(1, tile->joined.items, tile->joined.count);
    return tile->joined_hash == old_hash ||
           (add_box(update, &update->changed, old_box) && add_box(update, &update->changed, tile->box));
}

static bool rejoin_tiles(Update *update)
{
    spread_changes(update);
    for (size_t i = 0; i < update->mesh->tile_count; i++)
        if (update->is_stale[i] && !rejoin_tile(update, i))
            return false;
    return true;
}

static bool mark_replacement(Update *update, const NavSegmentLink *segment_link)
{
    NavBounds box = nav_bounds_empty();
    nav_bounds_add_segment_link(&box, segment_link);
    return add_box(update, &update->changed, box);
}

static bool update_replacements(Update *update, const NavLinkArray *manual)
{
    NavSegmentLinkArray old = update->linker->replacements, new = {0};
    for (const NavLink *link = manual->items; manual->count > 0 && link < manual->items + manual->count;
         link++)
        if (link->flags & NAV_LINK_REPLACES_GENERATED &&
            !nav_push(&update->linker->pool, &new, nav_segment_link_of_link(link)))
            return false;
    for (size_t i = 0; i < old.count || i < new.count; i++) {
        if (i < old.count && i < new.count &&nav_hash_segment_links(1, &old.items[i], 1) ==
                                 nav_hash_segment_links(1, &new.items[i], 1))
            continue;
        if ((i < old.count && !mark_replacement(update, &old.items[i])) ||
            (i < new.count && !mark_replacement(update, &new.items[i])))
            return false;
    }
    nav_pool_release(&update->linker->pool, old.items);
    update->linker->replacements = new;
    return true;
}

/* Lists the joined segment links of the stale tiles and of those near them, in the tiles' order, and then the
 * replacements. `firsts` is by tile. */
static bool gather_segment_links(Update *update, NavSegmentLinkArray *segment_links, size_t *firsts)
{
    const NavLinker *linker = update->linker;
    Region stale = {.all = nav_bounds_empty()};
    for (size_t i = 0; i < linker->tiles.count; i++)
        if (update->is_stale[i] && !add_box(update, &stale, linker->tiles.items[i].box))
            return false;
    for (size_t i = 0; i < linker->tiles.count; i++) {
        const NavTileLinks *tile = &linker->tiles.items[i];
        firsts[i] = segment_links->count;
        if ((update->is_stale[i] || is_near(update, &stale, &tile->box)) &&
            !nav_append(update->scratch, segment_links, tile->joined))
            return false;
    }
    return nav_append(update->scratch, segment_links, linker->replacements);
}

/* Other tiles' segment links count as they were before thinning, so that no result waits on a distant one. */
static bool relink_tile(Update *update, NavTileLinks *tile, const NavNeighbourhood *near,
                        NavSegmentLinkArray *kept)
{
    const NavSettings *settings = &update->mesh->settings;
    kept->count = tile->links.count = 0;
    nav_thin_segment_links(update->query, settings, near);
    if (!nav_trim_segment_links(update->scratch, settings, near, kept))
        return false;
    for (size_t i = 0; i < tile->joined.count; i++)
        near->segment_links[near->first + i] = tile->joined.items[i];
    for (size_t i = 0; i < kept->count; i++)
        if (!nav_add_segment_link_links(&update->linker->pool, &kept->items[i], &tile->links))
            return false;
    return true;
}

static bool relink_tiles(Update *update)
{
    NavSegmentLinkArray segment_links = {0}, kept = {0};
    NavNeighbourhood near;
    size_t *firsts = nav_pool_allocate(update->scratch, update->mesh->tile_count, sizeof *firsts);
    spread_changes(update);
    if (!firsts || !gather_segment_links(update, &segment_links, firsts) ||
        !nav_find_nearby_segment_links(update->scratch, &segment_links, update->margin, &near))
        return false;
    for (size_t i = 0; i < update->mesh->tile_count; i++) {
        NavTileLinks *tile = &update->linker->tiles.items[i];
        near.first = firsts[i];
        near.end = firsts[i] + tile->joined.count;
        if (update->is_stale[i] && !relink_tile(update, tile, &near, &kept))
            return false;
    }
    return true;
}

static bool list_links(const NavLinker *linker, NavPool *scratch, NavLinkArray *links)
{
    size_t count = 0;
    for (size_t i = 0; i < linker->tiles.count; i++)
        count += linker->tiles.items[i].links.count;
    bool has_memory = nav_reserve_more(scratch, links, count);
    for (size_t i = 0; has_memory && i < linker->tiles.count; i++)
        has_memory = nav_append(scratch, links, linker->tiles.items[i].links);
    return has_memory;
}

bool nav_link_segment_links(NavLinker *linker, NavMesh *mesh, const NavTileSegmentLinks *segment_links,
                            NavPool *scratch, NavLinkArray *links)
{
    Update update = {linker,
                     mesh,
                     segment_links,
                     scratch,
                     .margin =
                         nav_max(NAV_SEGMENT_LINK_REACH * mesh->settings.radius, mesh->settings.height / 2),
                     .changed.all = nav_bounds_empty(),
                     .is_stale = nav_pool_allocate_zeroed(scratch, mesh->tile_count, sizeof(bool))};
    bool is_done =
        update.is_stale && nav_query_create(mesh, &scratch->allocator, &update.query, NULL) == NAV_OK &&
        match_tiles(&update) && find_changed_tiles(&update) && rejoin_tiles(&update) &&
        update_replacements(&update, links) && relink_tiles(&update) && list_links(linker, scratch, links);
    nav_query_destroy(update.query);
    if (!is_done)
        nav_linker_clear(linker);
    return is_done;
}

void nav_linker_clear(NavLinker *linker)
{
    nav_pool_clear(&linker->pool);
    *linker = (NavLinker){.pool = linker->pool};
}
