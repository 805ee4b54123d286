#include "carve/blocked-links.h"

#include "mesh/blocked-rides.h"
#include "mesh/locate.h"
#include "query/attach-links.h"

#include <stdlib.h>
#include <string.h>

enum {
    CURVE_STEPS = 16,
    MAX_LANES = 4096,
};

bool nav_convex_blocks_crossing(const NavConvex *obstacle, const NavSettings *agent, const NavLink *link,
                                NavVec3 from, NavVec3 to)
{
    if (link->motion == NAV_MOTION_TELEPORT)
        return false;
    double whole = link->flags & NAV_LINK_CROUCHED ? nav_settings_least_height(agent) : agent->height;
    double radius = NAV_BODY_FRACTION * agent->radius, height = NAV_BODY_FRACTION * whole;
    /* Only stepping on and off counts: a platform does not stop for an obstacle. */
    if (link->motion == NAV_MOTION_RIDE)
        return nav_convex_blocks_walk(obstacle, agent, from, link->start[0]) ||
               nav_convex_blocks_walk(obstacle, agent, link->end[0], to);
    double low = nav_min(from.y, to.y), top = nav_max(from.y, to.y) + link->apex + whole;
    NavSweptCylinder all = {{from.x, low, from.z}, {to.x, low, to.z}, radius, top - low, false};
    if (!nav_convex_intersects(obstacle, all))
        return false;
    NavSweptCylinder body = {.radius = radius, .height = height};
    for (int i = 0; i <= CURVE_STEPS; i++) {
        body.from = body.to;
        body.to = nav_link_point(link, from, to, (double)i / CURVE_STEPS);
        body.to.y += (whole - height) / 2;
        if (i > 0 && nav_convex_intersects(obstacle, body))
            return true;
    }
    return false;
}

bool nav_mesh_blocks_crossing(const NavMesh *mesh, const NavLink *link, NavVec3 from, NavVec3 to)
{
    for (size_t i = 0; i < mesh->obstacles.count; i++)
        if (nav_convex_blocks_crossing(&mesh->obstacles.items[i], &mesh->settings, link, from, to))
            return true;
    return false;
}

static uint32_t last_lane(const NavMesh *mesh, const NavLinkSpan *span)
{
    return (uint32_t)nav_ceil(
        nav_min(nav_ends_width(span->start, span->end) / (mesh->settings.radius / 2), MAX_LANES));
}

uint32_t nav_span_last_lane(const NavMesh *baked, uint32_t span)
{
    return last_lane(baked, &baked->links.spans.items[span]);
}

static NavVec3 point_of_lane(const NavVec3 line[2], uint32_t lane, uint32_t last)
{
    return lane == last ? line[1] : nav_mix(line[0], line[1], (double)lane / last);
}

void nav_link_lane_get_ends(const NavMesh *baked, NavLinkLane lane, NavVec3 ends[2])
{
    const NavLinkSpan *span = &baked->links.spans.items[lane.span];
    ends[0] = point_of_lane(span->start, lane.lane, last_lane(baked, span));
    ends[1] = point_of_lane(span->end, lane.lane, last_lane(baked, span));
}

/* A span is swept for each of its entrances, over that entrance's own fraction of it. */
static bool sweep_entrance(NavPool *pool, const NavMesh *mesh, const NavConvex *obstacle,
                           const NavEntrance *entrance, NavLaneArray *blocked)
{
    const NavLinkSpan *span = &mesh->links.spans.items[entrance->span];
    uint32_t last = last_lane(mesh, span), end = (uint32_t)nav_ceil(entrance->t_range[1] * last);
    for (uint32_t lane = (uint32_t)nav_floor(entrance->t_range[0] * last); lane <= end; lane++)
        if (nav_convex_blocks_crossing(obstacle, &mesh->settings, &mesh->links.items[entrance->link],
                                       point_of_lane(span->start, lane, last),
                                       point_of_lane(span->end, lane, last)) &&
            !nav_push(pool, blocked, (NavLinkLane){entrance->link, entrance->span, lane}))
            return false;
    return true;
}

static bool is_within(const NavEntrance *entrance, NavVec3 low, NavVec3 high)
{
    const NavVec3 *p = entrance->places;
    return nav_max(p[0].x, p[1].x) >= low.x && nav_min(p[0].x, p[1].x) <= high.x &&
           nav_max(p[0].z, p[1].z) >= low.z && nav_min(p[0].z, p[1].z) <= high.z;
}

bool nav_find_blocked_lanes(NavPool *pool, const NavMesh *baked, const NavConvex *obstacle,
                            NavLaneArray *blocked)
{
    NavVec3 half = nav_convex_half_extents(obstacle), centre = obstacle->centre;
    double reach = baked->links.longest + 2 * baked->settings.radius, cell_size = baked->settings.cell_size;
    NavVec3 low = {centre.x - half.x - reach, 0, centre.z - half.z - reach};
    NavVec3 high = {centre.x + half.x + reach, 0, centre.z + half.z + reach};
    low = nav_world_to_lattice(low, cell_size);
    high = nav_world_to_lattice(high, cell_size);
    NavTileWalk walk = nav_walk_tiles(baked, low, high, 0);
    for (size_t tile; baked->links.count > 0 && nav_next_tile(&walk, &tile);) {
        for (uint32_t i = 0; i < nav_entrance_count(&baked->tiles[tile]); i++) {
            const NavEntrance *entrance = &baked->tiles[tile].entrances.items[i];
            if (!entrance->is_reversed && is_within(entrance, low, high) &&
                !sweep_entrance(pool, baked, obstacle, entrance, blocked))
                return false;
        }
    }
    return true;
}

static int compare_lanes(const void *one, const void *other)
{
    const NavLinkLane *a = one, *b = other;
    if (a->span != b->span)
        return a->span < b->span ? -1 : 1;
    return (a->lane > b->lane) - (a->lane < b->lane);
}

void nav_sort_lanes(NavLaneArray *lanes)
{
    if (lanes->count > 1)
        qsort(lanes->items, lanes->count, sizeof *lanes->items, compare_lanes);
}

typedef struct Closure {
    NavMesh *mesh;
    NavPool scratch;
    const NavLinkLane *next, *end; /* the blocked lanes that are still to be closed */
    NavEntranceArray *entrances;   /* by tile, those of the new spans */
    bool *is_stale;                /* by tile: it may have entrances of the old ones */
} Closure;

static void mark_tiles(Closure *closure, const NavVec3 line[2])
{
    double cell_size = closure->mesh->settings.cell_size;
    NavTileWalk walk = nav_walk_tiles(closure->mesh, nav_world_to_lattice(line[0], cell_size),
                                      nav_world_to_lattice(line[1], cell_size), NAV_ON_EDGE);
    for (size_t tile; nav_next_tile(&walk, &tile);)
        closure->is_stale[tile] = true;
}

/* Adds a span for each run of clear lanes. */
static bool split_span(Closure *closure, uint32_t index)
{
    NavMesh *mesh = closure->mesh;
    NavLinkSpan span = mesh->links.spans.items[index];
    mark_tiles(closure, span.start);
    mark_tiles(closure, span.end);
    for (uint32_t first = 0, last = last_lane(mesh, &span);;) {
        bool is_blocked = closure->next < closure->end && closure->next->span == index;
        uint32_t end = is_blocked ? closure->next++->lane : last + 1;
        if (first < end &&
            !nav_push(&mesh->pool, &mesh->links.spans,
                      (NavLinkSpan){
                          {point_of_lane(span.start, first, last), point_of_lane(span.start, end - 1, last)},
                          {point_of_lane(span.end, first, last), point_of_lane(span.end, end - 1, last)}}))
            return false;
        if (!is_blocked)
            return true;
        first = end + 1;
    }
}

/* A link's new spans go after all the baked ones, so the other links' entrances stay good. */
static bool split_link(Closure *closure, uint32_t link)
{
    NavLinks *links = &closure->mesh->links;
    NavLinkState old = links->states[link];
    uint32_t first = (uint32_t)links->spans.count;
    for (uint32_t i = 0; i < old.span_count; i++)
        if (!split_span(closure, old.first_span + i))
            return false;
    uint32_t count = (uint32_t)links->spans.count - first;
    links->states[link] = (NavLinkState){first, count, count ? 0 : NAV_LINK_COVERED};
    return nav_find_link_entrances(&closure->scratch, closure->mesh, link, closure->entrances);
}

static bool replace_entrances(Closure *closure, size_t tile)
{
    NavMesh *mesh = closure->mesh;
    NavMeshTile *entry = &mesh->tiles[tile];
    for (uint32_t i = 0; i < nav_entrance_count(entry); i++) {
        NavEntrance entrance = entry->entrances.items[i];
        if (entrance.span >= mesh->links.states[entrance.link].first_span &&
            !nav_push(&closure->scratch, &closure->entrances[tile], entrance))
            return false;
    }
    return nav_group_entrances(&mesh->pool, &closure->entrances[tile], entry->tile->data.polygons.count,
                               &entry->entrances);
}

static bool copy_links(NavMesh *mesh)
{
    const NavLinks *baked = &mesh->baked->links;
    NavLinks *own = &mesh->links;
    memset(&own->spans, 0, sizeof own->spans);
    own->states = nav_pool_allocate(&mesh->pool, baked->count, sizeof *own->states);
    if (!own->states || !nav_resize(&mesh->pool, &own->spans, baked->spans.count))
        return false;
    memcpy(own->states, baked->states, baked->count * sizeof *own->states);
    memcpy(own->spans.items, baked->spans.items, baked->spans.count * sizeof(NavLinkSpan));
    return true;
}

static bool close_lanes(Closure *closure)
{
    NavMesh *mesh = closure->mesh;
    closure->entrances =
        nav_pool_allocate_zeroed(&closure->scratch, mesh->tile_count, sizeof *closure->entrances);
    closure->is_stale = nav_pool_allocate_zeroed(&closure->scratch, mesh->tile_count, sizeof(bool));
    if (!closure->entrances || !closure->is_stale || !copy_links(mesh))
        return false;
    while (closure->next < closure->end)
        if (!split_link(closure, closure->next->link))
            return false;
    for (size_t tile = 0; tile < mesh->tile_count; tile++)
        if (closure->is_stale[tile] && !replace_entrances(closure, tile))
            return false;
    return true;
}

bool nav_mesh_close_lanes(NavMesh *mesh, NavLaneArray *blocked)
{
    NAV_ASSERT(mesh->baked);
    if (blocked->count == 0)
        return true;
    nav_sort_lanes(blocked);
    Closure closure = {.mesh = mesh,
                       .scratch = {.allocator = mesh->pool.allocator},
                       .next = blocked->items,
                       .end = blocked->items + blocked->count};
    bool is_closed = close_lanes(&closure);
    nav_pool_clear(&closure.scratch);
    return is_closed;
}
