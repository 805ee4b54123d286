#include "bake/tile-builder.h"

#include <string.h>

#define NOT_YET UINT32_MAX

void nav_tile_builder_start(NavTileBuilder *builder, int32_t tile_x, int32_t tile_z)
{
    nav_tile_data_reset(&builder->data, tile_x, tile_z);
    builder->on_portals.count = builder->welded_edges.count = 0;
}

static uint32_t add_vertex(NavTileBuilder *builder, const NavTriangulation *cdt, int32_t edge)
{
    int32_t vertex = cdt->edges.items[edge].origin;
    return nav_tile_data_use_vertex(&builder->data, &builder->renumbered.items[vertex],
                                    &cdt->vertices.items[vertex]);
}

static bool weld(NavTileBuilder *builder, const NavTriangulation *cdt, int32_t edge)
{
    uint32_t *index = &builder->renumbered.items[cdt->edges.items[edge].origin];
    for (size_t i = 0; i < builder->on_portals.count && *index == NOT_YET; i++)
        if (nav_same_vertex(builder->data.vertices.items[builder->on_portals.items[i]],
                            nav_half_start(cdt, edge)))
            *index = builder->on_portals.items[i];
    return *index != NOT_YET || nav_push(builder->pool, &builder->on_portals, add_vertex(builder, cdt, edge));
}

static bool starts_at_corner(const NavTriangulation *cdt, int32_t edge)
{
    return (size_t)cdt->edges.items[edge].origin < cdt->corner_count;
}

/* Where storeys are in doubt, two can have the same edge. The later then gets vertices of its own. */
static bool unweld_repeated_edges(NavTileBuilder *builder, const NavTriangulation *cdt)
{
    NavIndexArray *known = &builder->welded_edges;
    size_t earlier = known->count;
    for (int32_t edge = 0; builder->on_portals.count > 0 && edge < (int32_t)cdt->edges.count; edge++) {
        uint32_t *from = &builder->renumbered.items[cdt->edges.items[edge].origin];
        if (*from == NOT_YET || !(cdt->edges.items[edge].flags & NAV_HALF_CONSTRAINED) ||
            !starts_at_corner(cdt, edge) || !nav_half_is_inside(cdt, edge))
            continue;
        int32_t next = edge;
        do
            next = nav_half_next_in_polygon(cdt, next);
        while (!starts_at_corner(cdt, next));
        uint32_t *to = &builder->renumbered.items[cdt->edges.items[next].origin];
        if (*to == NOT_YET)
            continue;
        size_t i = 0;
        while (i < earlier && (known->items[i] != *from || known->items[i + 1] != *to))
            i += 2;
        if (i < earlier)
            *from = *to = NOT_YET;
        else if (!nav_push(builder->pool, known, *from) || !nav_push(builder->pool, known, *to))
            return false;
    }
    return true;
}

static void add_ring(NavTileBuilder *builder, const NavTriangulation *cdt, int32_t first)
{
    NavIndexArray *rings = &builder->data.rings;
    int32_t edge = first;
    do {
        rings->items[rings->count++] =
            add_vertex(builder, cdt, edge) | (starts_at_corner(cdt, edge) ? NAV_RING_CORNER : 0);
        edge = nav_half_next_in_polygon(cdt, edge);
    } while (edge != first);
}

static bool add_polygon(NavTileBuilder *builder, const NavTriangulation *cdt, int32_t triangle)
{
    NavTileData *data = &builder->data;
    int32_t ring_start = NAV_NO_EDGE;
    for (; triangle != NAV_NO_TRIANGLE; triangle = builder->next_triangles.items[triangle]) {
        NavTriangle *added = &data->triangles.items[data->triangles.count++];
        for (int32_t k = 0, edge = 3 * triangle; k < 3; k++, edge++) {
            added->corners[k] = add_vertex(builder, cdt, edge);
            if (cdt->edges.items[edge].flags & NAV_HALF_CONSTRAINED && starts_at_corner(cdt, edge))
                ring_start = edge;
        }
    }
    NAV_ASSERT(ring_start != NAV_NO_EDGE);
    add_ring(builder, cdt, ring_start);
    return nav_tile_data_close_polygon(builder->pool, data, cdt->triangles.items[ring_start / 3].area);
}

static bool make_room(NavTileBuilder *builder, const NavTriangulation *cdt)
{
    NavPool *pool = builder->pool;
    if (!nav_reserve(pool, &builder->renumbered, cdt->vertices.count) ||
        !nav_reserve(pool, &builder->first_triangles, cdt->polygon_count) ||
        !nav_reserve(pool, &builder->next_triangles, cdt->triangles.count))
        return false;
    memset(builder->renumbered.items, 0xFF, cdt->vertices.count * sizeof(uint32_t));
    memset(builder->first_triangles.items, 0xFF, cdt->polygon_count * sizeof(int32_t));
    return nav_tile_data_reserve(pool, &builder->data, cdt->vertices.count, cdt->edges.count,
                                 cdt->triangles.count);
}

bool nav_tile_builder_add(NavTileBuilder *builder, const NavTriangulation *cdt)
{
    if (!make_room(builder, cdt))
        return false;
    for (int32_t edge = 0; edge < (int32_t)cdt->edges.count; edge++)
        if (cdt->edges.items[edge].flags & NAV_HALF_PORTAL &&
            (!weld(builder, cdt, edge) || !weld(builder, cdt, nav_half_next(edge))))
            return false;
    if (!unweld_repeated_edges(builder, cdt))
        return false;
    for (int32_t triangle = 0; triangle < (int32_t)cdt->triangles.count; triangle++) {
        int32_t polygon = cdt->triangles.items[triangle].polygon;
        if (polygon != NAV_OUTSIDE) {
            builder->next_triangles.items[triangle] = builder->first_triangles.items[polygon];
            builder->first_triangles.items[polygon] = triangle;
        }
    }
    for (uint32_t polygon = 0; polygon < cdt->polygon_count; polygon++)
        if (builder->first_triangles.items[polygon] != NAV_NO_TRIANGLE &&
            !add_polygon(builder, cdt, builder->first_triangles.items[polygon]))
            return false;
    return true;
}
