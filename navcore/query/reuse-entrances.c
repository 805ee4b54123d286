/* After an edit most tiles have the polygons and the link spans that they had, and so the same entrances, but
 * for the numbers of those links and spans. */
#include "query/reuse-entrances.h"

#include "mesh/locate.h"

#include <string.h>

#define NO_LINK UINT32_MAX

typedef struct Reuse {
    NavMesh *mesh;
    const NavMesh *before;
    bool *is_reused;
    uint32_t *renumbered; /* by old link */
    uint32_t *by_id;      /* an old link for each hash of an id; a collision only costs time */
    size_t mask;
} Reuse;

static bool has_same_spans(const Reuse *reuse, size_t old_link, size_t link)
{
    const NavLinks *old = &reuse->before->links, *new = &reuse->mesh->links;
    if (old_link >= old->count)
        return false;
    NavLinkState a = old->states[old_link], b = new->states[link];
    return old->items[old_link].flags == new->items[link].flags &&a.span_count == b.span_count &&
           (a.span_count == 0 ||
            /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what must be the same */
            memcmp(&old->spans.items[a.first_span], &new->spans.items[b.first_span],
                   a.span_count * sizeof(NavLinkSpan)) == 0);
}

static void exclude_tiles_under(Reuse *reuse, const NavVec3 line[2])
{
    double cell_size = reuse->mesh->settings.cell_size;
    NavTileWalk walk = nav_walk_tiles(reuse->mesh, nav_world_to_lattice(line[0], cell_size),
                                      nav_world_to_lattice(line[1], cell_size), 0);
    for (size_t tile; nav_next_tile(&walk, &tile);)
        reuse->is_reused[tile] = false;
}

/* Matches links only in rising order, which is that of a polygon's entrances. */
static void match_links(Reuse *reuse)
{
    const NavLinks *old = &reuse->before->links, *new = &reuse->mesh->links;
    for (uint32_t i = 0; i < old->count; i++) {
        reuse->renumbered[i] = NO_LINK;
        reuse->by_id[nav_hash(1, old->items[i].id) & reuse->mask] = i;
    }
    for (uint32_t i = 0, next = 0; i < new->count; i++) {
        uint64_t id = new->items[i].id;
        uint32_t match = next < old->count && old->items[next].id == id
                             ? next
                             : reuse->by_id[nav_hash(1, id) & reuse->mask];
        if (match >= next && has_same_spans(reuse, match, i)) {
            reuse->renumbered[match] = i;
            next = match + 1;
            continue;
        }
        for (uint32_t k = 0; k < new->states[i].span_count; k++) {
            exclude_tiles_under(reuse, new->spans.items[new->states[i].first_span + k].start);
            exclude_tiles_under(reuse, new->spans.items[new->states[i].first_span + k].end);
        }
    }
}

static bool copy_entrances(Reuse *reuse, const NavMeshTile *old, size_t tile)
{
    NavMesh *mesh = reuse->mesh;
    uint32_t count = nav_entrance_count(old);
    for (uint32_t i = 0; i < count; i++)
        reuse->is_reused[tile] &= reuse->renumbered[old->entrances.items[i].link] != NO_LINK;
    if (!reuse->is_reused[tile] || count == 0)
        return true;
    NavEntrance *items = nav_pool_copy(&mesh->pool, old->entrances.items, count, sizeof *items);
    uint32_t *firsts =
        nav_pool_copy(&mesh->pool, old->entrances.firsts, old->tile->data.polygons.count + 1, sizeof *firsts);
    if (!items || !firsts)
        return false;
    for (NavEntrance *entrance = items; entrance < items + count; entrance++) {
        entrance->span -= reuse->before->links.states[entrance->link].first_span;
        entrance->link = reuse->renumbered[entrance->link];
        entrance->span += mesh->links.states[entrance->link].first_span;
    }
    mesh->tiles[tile].entrances = (NavEntrances){items, firsts};
    return true;
}

bool nav_reuse_entrances(NavPool *scratch, NavMesh *mesh, const NavMesh *before, bool *is_reused)
{
    if (!before || before->links.count == 0 || nav_storey_reach(before) != nav_storey_reach(mesh))
        return true;
    size_t size = 1;
    while (size < before->links.count)
        size *= 2;
    Reuse reuse = {mesh,
                   before,
                   is_reused,
                   nav_pool_allocate(scratch, before->links.count, sizeof(uint32_t)),
                   nav_pool_allocate_zeroed(scratch, size, sizeof(uint32_t)),
                   size - 1};
    if (!reuse.renumbered || !reuse.by_id)
        return false;
    for (size_t i = 0; i < mesh->tile_count; i++)
        is_reused[i] = true;
    match_links(&reuse);
    for (size_t i = 0, old = 0; i < mesh->tile_count; i++) {
        while (old < before->tile_count && before->tiles[old].key < mesh->tiles[i].key)
            old++;
        is_reused[i] &= old < before->tile_count && before->tiles[old].tile == mesh->tiles[i].tile;
        if (is_reused[i] && !copy_entrances(&reuse, &before->tiles[old], i))
            return false;
    }
    return true;
}
