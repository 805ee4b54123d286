#include "bake/drafting.h"

#include <string.h>

#define NOT_YET UINT32_MAX

void nav_drafter_start(NavDrafter *drafter, int32_t tile_x, int32_t tile_z)
{
    nav_draft_reset(&drafter->draft, tile_x, tile_z);
    drafter->on_portals.count = 0;
}

static uint32_t draft_vertex(NavDrafter *drafter, const NavTriangulation *mesh, int32_t edge)
{
    uint32_t *index = &drafter->renumbered.items[mesh->edges.items[edge].origin];
    if (*index == NOT_YET) {
        *index = (uint32_t)drafter->draft.vertices.count++;
        drafter->draft.vertices.items[*index] = nav_half_start(mesh, edge);
    }
    return *index;
}

static bool weld(NavDrafter *drafter, const NavTriangulation *mesh, int32_t edge)
{
    uint32_t *index = &drafter->renumbered.items[mesh->edges.items[edge].origin];
    for (size_t i = 0; i < drafter->on_portals.count && *index == NOT_YET; i++)
        if (nav_same_vertex(drafter->draft.vertices.items[drafter->on_portals.items[i]],
                            nav_half_start(mesh, edge)))
            *index = drafter->on_portals.items[i];
    return *index != NOT_YET ||
           nav_push(drafter->pool, &drafter->on_portals, draft_vertex(drafter, mesh, edge));
}

static bool starts_at_corner(const NavTriangulation *mesh, int32_t edge)
{
    return (size_t)mesh->edges.items[edge].origin < mesh->corner_count;
}

static void add_ring(NavDrafter *drafter, const NavTriangulation *mesh, int32_t first)
{
    NavIndexArray *rings = &drafter->draft.rings;
    int32_t edge = first;
    do {
        rings->items[rings->count++] =
            draft_vertex(drafter, mesh, edge) | (starts_at_corner(mesh, edge) ? NAV_RING_CORNER : 0);
        edge = nav_half_next(edge);
        while (!(mesh->edges.items[edge].flags & NAV_HALF_FIXED))
            edge = nav_half_next(mesh->edges.items[edge].twin);
    } while (edge != first);
}

static bool add_polygon(NavDrafter *drafter, const NavTriangulation *mesh, int32_t triangle)
{
    NavDraft *draft = &drafter->draft;
    int32_t ring_start = NAV_NO_EDGE;
    for (; triangle != NAV_NO_TRIANGLE; triangle = drafter->next_triangles.items[triangle]) {
        NavTriangle *added = &draft->triangles.items[draft->triangles.count++];
        for (int32_t k = 0, edge = 3 * triangle; k < 3; k++, edge++) {
            added->corners[k] = draft_vertex(drafter, mesh, edge);
            if (mesh->edges.items[edge].flags & NAV_HALF_FIXED && starts_at_corner(mesh, edge))
                ring_start = edge;
        }
    }
    NAV_ASSERT(ring_start != NAV_NO_EDGE);
    add_ring(drafter, mesh, ring_start);
    return nav_draft_close_polygon(drafter->pool, draft, mesh->triangles.items[ring_start / 3].area);
}

static bool make_room(NavDrafter *drafter, const NavTriangulation *mesh)
{
    NavPool *pool = drafter->pool;
    NavDraft *draft = &drafter->draft;
    if (!nav_reserve(pool, &drafter->renumbered, mesh->vertices.count) ||
        !nav_reserve(pool, &drafter->first_triangles, mesh->polygon_count) ||
        !nav_reserve(pool, &drafter->next_triangles, mesh->triangles.count))
        return false;
    memset(drafter->renumbered.items, 0xFF, mesh->vertices.count * sizeof(uint32_t));
    memset(drafter->first_triangles.items, 0xFF, mesh->polygon_count * sizeof(int32_t));
    return nav_reserve_more(pool, &draft->vertices, mesh->vertices.count) &&
           nav_reserve_more(pool, &draft->rings, mesh->edges.count) &&
           nav_reserve_more(pool, &draft->triangles, mesh->triangles.count);
}

/* See nav_footing_area(). */
static bool is_out_of_bounds(const NavTriangulation *mesh, int32_t triangle)
{
    return mesh->triangles.items[triangle].area == NAV_AREA_NOT_WALKABLE;
}

bool nav_drafter_add(NavDrafter *drafter, const NavTriangulation *mesh)
{
    if (!make_room(drafter, mesh))
        return false;
    for (int32_t edge = 0; edge < (int32_t)mesh->edges.count; edge++)
        if (mesh->edges.items[edge].flags & NAV_HALF_PORTAL && !is_out_of_bounds(mesh, edge / 3) &&
            (!weld(drafter, mesh, edge) || !weld(drafter, mesh, nav_half_next(edge))))
            return false;
    for (int32_t triangle = 0; triangle < (int32_t)mesh->triangles.count; triangle++) {
        int32_t polygon = mesh->triangles.items[triangle].polygon;
        if (polygon != NAV_OUTSIDE && !is_out_of_bounds(mesh, triangle)) {
            drafter->next_triangles.items[triangle] = drafter->first_triangles.items[polygon];
            drafter->first_triangles.items[polygon] = triangle;
        }
    }
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++)
        if (drafter->first_triangles.items[polygon] != NAV_NO_TRIANGLE &&
            !add_polygon(drafter, mesh, drafter->first_triangles.items[polygon]))
            return false;
    return true;
}
