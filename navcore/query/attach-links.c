#include "query/attach-links.h"

#include "mesh/lifts.h"
#include "query/reuse-entrances.h"
#include "query/walkable.h"

#include <string.h>

enum {
    MAX_SAMPLES = 4096
};

/* In metres: how far from a span's straight line a crossing may be and still be part of it. */
#define IN_LINE_PLAN 1e-6
#define IN_LINE_HEIGHT 0.02

static bool is_between(NavVec3 first, NavVec3 middle, NavVec3 last, double t)
{
    NavVec3 off = nav_subtract(nav_mix(first, last, t), middle);
    return nav_length(off.x, off.z) <= IN_LINE_PLAN && fabs(off.y) <= IN_LINE_HEIGHT;
}

/* Adds a crossing to the last span, which has `run` of them, if that stays straight; or else starts a
 * span. */
static bool add_crossing(NavMesh *mesh, NavVec3 start, NavVec3 end, double stride, int32_t *run)
{
    NavLinkSpan next = {{start, start}, {end, end}};
    NavLinkSpan *last = *run > 0 ? &mesh->links.spans.items[mesh->links.spans.count - 1] : NULL;
    if (!last || nav_max(nav_distance_squared(last->start[1], start),
                         nav_distance_squared(last->end[1], end)) > stride * stride) {
        *run = 1;
        return nav_push(&mesh->pool, &mesh->links.spans, next);
    }
    double t = 1 - 1.0 / *run;
    if (is_between(last->start[0], last->start[1], start, t) &&
        is_between(last->end[0], last->end[1], end, t)) {
        last->start[1] = start;
        last->end[1] = end;
        ++*run;
        return true;
    }
    next.start[0] = last->start[1];
    next.end[0] = last->end[1];
    *run = 2;
    return nav_push(&mesh->pool, &mesh->links.spans, next);
}

static bool needs_crouching(const NavMesh *mesh, const NavLink *link, NavPoint start, NavPoint end)
{
    return nav_is_crouch_ground(mesh, start.polygon) || nav_is_crouch_ground(mesh, end.polygon) ||
           (link->motion == NAV_MOTION_VAULT &&
            nav_settings_least_height(&mesh->settings) < mesh->settings.height);
}

/* Each crossing of a wide link attaches by itself, so the part that has mesh at both ends works. */
static bool attach_manual(NavMesh *mesh, NavLink *link, NavLinkState *state)
{
    double width = nav_ends_width(link->start, link->end);
    int32_t steps = 2 * nav_ceil(nav_min(width / mesh->settings.cell_size, MAX_SAMPLES) / 2), run = 0;
    uint32_t always_loose = NAV_LINK_START_LOOSE | NAV_LINK_END_LOOSE;
    for (int32_t i = 0; i <= steps; i++) {
        double t = steps ? (double)i / steps : 0;
        NavPoint start = nav_walkable_snap((NavWalkable){.mesh = mesh},
                                           nav_mix(link->start[0], link->start[1], t), NAV_LINK_REACH);
        NavPoint end = nav_walkable_snap((NavWalkable){.mesh = mesh}, nav_mix(link->end[0], link->end[1], t),
                                         NAV_LINK_REACH);
        uint32_t loose = (start.polygon ? 0 : NAV_LINK_START_LOOSE) | (end.polygon ? 0 : NAV_LINK_END_LOOSE);
        always_loose &= loose;
        state->faults |= loose;
        if (!loose && needs_crouching(mesh, link, start, end))
            link->flags |= NAV_LINK_CROUCHED;
        if (loose)
            run = 0;
        else if (!add_crossing(mesh, start.position, end.position, steps ? 2 * width / steps : 0, &run))
            return false;
    }
    if (mesh->links.spans.count > state->first_span)
        state->faults = 0;
    else if (always_loose)
        state->faults = always_loose;
    return true;
}

static bool copy_attachment(NavMesh *mesh, const NavAttachments *known, size_t link)
{
    NavLinkState stored = known->states.items[link];
    mesh->links.states[link].faults = stored.faults;
    for (uint32_t i = 0; i < stored.span_count; i++)
        if (!nav_push(&mesh->pool, &mesh->links.spans, known->spans.items[stored.first_span + i]))
            return false;
    return true;
}

static bool add_spans(NavMesh *mesh, const NavAttachments *known, size_t index)
{
    NavLink *link = &mesh->links.items[index];
    if (link->kind == NAV_LINK_LIFT)
        return nav_push(&mesh->pool, &mesh->links.spans, nav_mesh_lift_span(mesh, link));
    if (link->kind != NAV_LINK_MANUAL)
        return nav_push(&mesh->pool, &mesh->links.spans,
                        (NavLinkSpan){{link->start[0], link->start[1]}, {link->end[0], link->end[1]}});
    return known ? copy_attachment(mesh, known, index)
                 : attach_manual(mesh, link, &mesh->links.states[index]);
}

static double plan_extent(const NavLink *link, const NavLinkSpan *span)
{
    if (link->motion == NAV_MOTION_RIDE)
        return nav_plan_distance(span->start[0], link->start[0]) +
               nav_plan_distance(link->start[0], link->end[0]) +
               nav_plan_distance(link->end[0], span->end[0]);
    NavVec3 first = nav_subtract(span->end[0], span->start[0]),
            last = nav_subtract(span->end[1], span->start[1]);
    return nav_max(nav_max(fabs(first.x), fabs(first.z)), nav_max(fabs(last.x), fabs(last.z)));
}

static bool find_spans(NavMesh *mesh, const NavAttachments *known)
{
    NavLinks *links = &mesh->links;
    for (size_t i = 0; i < links->count; i++) {
        const NavLink *link = &links->items[i];
        NavLinkState *state = &links->states[i];
        *state = (NavLinkState){.first_span = (uint32_t)links->spans.count};
        NAV_ASSERT(link->kind != NAV_LINK_MANUAL ||
                   (i == links->manual_count && (i == 0 || link[-1].id < link->id)));
        links->manual_count += link->kind == NAV_LINK_MANUAL;
        links->placed_count += link->kind == NAV_LINK_MANUAL || link->kind == NAV_LINK_LIFT;
        links->areas |= 1U << link->area;
        if (!add_spans(mesh, known, i))
            return false;
        state->span_count = (uint32_t)links->spans.count - state->first_span;
        for (size_t k = state->first_span; k < links->spans.count && link->motion != NAV_MOTION_TELEPORT; k++)
            links->longest = nav_max(links->longest, plan_extent(link, &links->spans.items[k]));
    }
    return true;
}

static bool add_entrances(NavPool *scratch, const NavMesh *mesh, NavEntrance whole, const bool *is_skipped,
                          NavEntranceArray *by_tile)
{
    const NavLinkSpan *span = &mesh->links.spans.items[whole.span];
    /* One that ends where it starts leads nowhere, and would only fill a search with ties. */
    if (nav_distance_squared(span->start[0], span->end[0]) +
            nav_distance_squared(span->start[1], span->end[1]) ==
        0)
        return true;
    const NavVec3 *near = whole.is_reversed ? span->end : span->start;
    double cell_size = mesh->settings.cell_size;
    NavTileWalk walk = nav_walk_tiles(mesh, nav_world_to_lattice(near[0], cell_size),
                                      nav_world_to_lattice(near[1], cell_size), 0);
    for (size_t tile; nav_next_tile(&walk, &tile);)
        if (!(is_skipped && is_skipped[tile]) &&
            !nav_find_entrances(scratch, mesh, tile, whole, &by_tile[tile]))
            return false;
    return true;
}

/* `is_skipped` is by tile, or NULL. */
static bool add_link_entrances(NavPool *pool, const NavMesh *mesh, uint32_t link, const bool *is_skipped,
                               NavEntranceArray *by_tile)
{
    NavLinkState state = mesh->links.states[link];
    uint32_t ways = mesh->links.items[link].flags & NAV_LINK_ONE_WAY ? 1 : 2;
    for (uint32_t i = 0; i < state.span_count * ways; i++) {
        NavEntrance whole = {
            .t_range = {0, 1}, .link = link, .span = state.first_span + i / ways, .is_reversed = i % ways};
        if (!add_entrances(pool, mesh, whole, is_skipped, by_tile))
            return false;
    }
    return true;
}

bool nav_find_link_entrances(NavPool *pool, const NavMesh *mesh, uint32_t link, NavEntranceArray *by_tile)
{
    return add_link_entrances(pool, mesh, link, NULL, by_tile);
}

static bool has_end_near(const NavMesh *mesh, uint32_t link, const NavBounds *box)
{
    NavLinkState state = mesh->links.states[link];
    NavBounds ends = nav_bounds_empty();
    for (uint32_t i = 0; i < 2 * state.span_count; i++) {
        nav_bounds_add(&ends, mesh->links.spans.items[state.first_span + i / 2].start[i % 2]);
        nav_bounds_add(&ends, mesh->links.spans.items[state.first_span + i / 2].end[i % 2]);
    }
    return nav_bounds_near_in_plan(box, &ends, mesh->settings.cell_size);
}

static bool find_all_entrances(NavPool *scratch, NavMesh *mesh, const NavMesh *before)
{
    NavEntranceArray *by_tile = nav_pool_allocate_zeroed(scratch, mesh->tile_count, sizeof *by_tile);
    bool *is_reused = nav_pool_allocate_zeroed(scratch, mesh->tile_count, sizeof *is_reused);
    if (!by_tile || !is_reused || !nav_reuse_entrances(scratch, mesh, before, is_reused))
        return false;
    NavBounds rest = nav_bounds_empty();
    for (size_t i = 0; i < mesh->tile_count; i++) {
        if (!is_reused[i]) {
            NavBounds square = nav_tile_square(mesh->tiles[i].tile);
            nav_bounds_add(&rest, square.min);
            nav_bounds_add(&rest, square.max);
        }
    }
    for (uint32_t link = 0; link < mesh->links.count; link++)
        if (has_end_near(mesh, link, &rest) && !add_link_entrances(scratch, mesh, link, is_reused, by_tile))
            return false;
    for (size_t i = 0; i < mesh->tile_count; i++)
        if (by_tile[i].count > 0 &&
            !nav_group_entrances(&mesh->pool, &by_tile[i], mesh->tiles[i].tile->data.polygons.count,
                                 &mesh->tiles[i].entrances))
            return false;
    return true;
}

/* The lifts' links go after the manual ones, in place of any that were given. */
static bool copy_links(NavPool *scratch, NavMesh *mesh, const NavLink *links, size_t count)
{
    NavLiftLinks rides = {0};
    if (!nav_mesh_list_lift_links(mesh, scratch, &rides))
        return false;
    size_t manual = 0, placed = 0;
    for (; placed < count && (links[placed].kind == NAV_LINK_MANUAL || links[placed].kind == NAV_LINK_LIFT);
         placed++)
        manual += links[placed].kind == NAV_LINK_MANUAL;
    size_t total = manual + rides.count + count - placed;
    if (total == 0)
        return true;
    NavLink *items = mesh->links.items = nav_pool_allocate(&mesh->pool, total, sizeof *links);
    mesh->links.states = nav_pool_allocate(&mesh->pool, total, sizeof *mesh->links.states);
    if (!items || !mesh->links.states || !nav_reserve(&mesh->pool, &mesh->links.spans, total))
        return false;
    if (manual > 0)
        memcpy(items, links, manual * sizeof *links);
    if (rides.count > 0)
        memcpy(items + manual, rides.items, nav_bytes(rides));
    if (count > placed)
        memcpy(items + manual + rides.count, links + placed, (count - placed) * sizeof *links);
    mesh->links.count = total;
    return true;
}

bool nav_mesh_attach_links(NavMesh *mesh, const NavLink *links, size_t count, const NavAttachments *known,
                           const NavMesh *before)
{
    NAV_ASSERT(mesh->links.count == 0);
    NavPool scratch = {.allocator = mesh->pool.allocator};
    bool is_attached =
        copy_links(&scratch, mesh, links, count) &&
        (mesh->links.count == 0 || (find_spans(mesh, known) && find_all_entrances(&scratch, mesh, before)));
    nav_pool_clear(&scratch);
    return is_attached;
}
