#include "bake/drafter.h"

#include <string.h>

#define NOT_YET UINT32_MAX

void nav_drafter_start(NavDrafter *drafter, int32_t tile_x, int32_t tile_z)
{
    nav_draft_reset(&drafter->draft, tile_x, tile_z);
    drafter->on_portals.count = 0;
}

static uint32_t draft_vertex(NavDrafter *drafter, const NavTriangulation *cdt, int32_t edge)
{
    int32_t vertex = cdt->edges.items[edge].origin;
    return nav_draft_use_vertex(&drafter->draft, &drafter->renumbered.items[vertex],
                                &cdt->vertices.items[vertex]);
}

static bool weld(NavDrafter *drafter, const NavTriangulation *cdt, int32_t edge)
{
    uint32_t *index = &drafter->renumbered.items[cdt->edges.items[edge].origin];
    for (size_t i = 0; i < drafter->on_portals.count && *index == NOT_YET; i++)
        if (nav_same_vertex(drafter->draft.vertices.items[drafter->on_portals.items[i]],
                            nav_half_start(cdt, edge)))
            *index = drafter->on_portals.items[i];
    return *index != NOT_YET ||
           nav_push(drafter->pool, &drafter->on_portals, draft_vertex(drafter, cdt, edge));
}

static bool starts_at_corner(const NavTriangulation *cdt, int32_t edge)
{
    return (size_t)cdt->edges.items[edge].origin < cdt->corner_count;
}

static void add_ring(NavDrafter *drafter, const NavTriangulation *cdt, int32_t first)
{
    NavIndexArray *rings = &drafter->draft.rings;
    int32_t edge = first;
    do {
        rings->items[rings->count++] =
            draft_vertex(drafter, cdt, edge) | (starts_at_corner(cdt, edge) ? NAV_RING_CORNER : 0);
        edge = nav_half_next_in_polygon(cdt, edge);
    } while (edge != first);
}

static bool add_polygon(NavDrafter *drafter, const NavTriangulation *cdt, int32_t triangle)
{
    NavDraft *draft = &drafter->draft;
    int32_t ring_start = NAV_NO_EDGE;
    for (; triangle != NAV_NO_TRIANGLE; triangle = drafter->next_triangles.items[triangle]) {
        NavTriangle *added = &draft->triangles.items[draft->triangles.count++];
        for (int32_t k = 0, edge = 3 * triangle; k < 3; k++, edge++) {
            added->corners[k] = draft_vertex(drafter, cdt, edge);
            if (cdt->edges.items[edge].flags & NAV_HALF_CONSTRAINED && starts_at_corner(cdt, edge))
                ring_start = edge;
        }
    }
    NAV_ASSERT(ring_start != NAV_NO_EDGE);
    add_ring(drafter, cdt, ring_start);
    return nav_draft_close_polygon(drafter->pool, draft, cdt->triangles.items[ring_start / 3].area);
}

static bool make_room(NavDrafter *drafter, const NavTriangulation *cdt)
{
    NavPool *pool = drafter->pool;
    if (!nav_reserve(pool, &drafter->renumbered, cdt->vertices.count) ||
        !nav_reserve(pool, &drafter->first_triangles, cdt->polygon_count) ||
        !nav_reserve(pool, &drafter->next_triangles, cdt->triangles.count))
        return false;
    memset(drafter->renumbered.items, 0xFF, cdt->vertices.count * sizeof(uint32_t));
    memset(drafter->first_triangles.items, 0xFF, cdt->polygon_count * sizeof(int32_t));
    return nav_draft_reserve(pool, &drafter->draft, cdt->vertices.count, cdt->edges.count,
                             cdt->triangles.count);
}

/* See nav_span_area(). */
static bool is_out_of_bounds(const NavTriangulation *cdt, int32_t triangle)
{
    return cdt->triangles.items[triangle].area == NAV_AREA_NOT_WALKABLE;
}

bool nav_drafter_add(NavDrafter *drafter, const NavTriangulation *cdt)
{
    if (!make_room(drafter, cdt))
        return false;
    for (int32_t edge = 0; edge < (int32_t)cdt->edges.count; edge++)
        if (cdt->edges.items[edge].flags & NAV_HALF_PORTAL && !is_out_of_bounds(cdt, edge / 3) &&
            (!weld(drafter, cdt, edge) || !weld(drafter, cdt, nav_half_next(edge))))
            return false;
    for (int32_t triangle = 0; triangle < (int32_t)cdt->triangles.count; triangle++) {
        int32_t polygon = cdt->triangles.items[triangle].polygon;
        if (polygon != NAV_OUTSIDE && !is_out_of_bounds(cdt, triangle)) {
            drafter->next_triangles.items[triangle] = drafter->first_triangles.items[polygon];
            drafter->first_triangles.items[polygon] = triangle;
        }
    }
    for (uint32_t polygon = 0; polygon < cdt->polygon_count; polygon++)
        if (drafter->first_triangles.items[polygon] != NAV_NO_TRIANGLE &&
            !add_polygon(drafter, cdt, drafter->first_triangles.items[polygon]))
            return false;
    return true;
}
