#include "query/surface.h"

#include <string.h>

/* Side 3t + k of triangle t runs from its corner k to the next. This finds each side's twin, from lists of
 * the sides that start at each vertex. Gives how many have none. */
static uint32_t find_twins(const NavTriangle *triangles, uint32_t count, uint32_t *firsts, uint32_t *twins)
{
    uint32_t *nexts = twins + 3 * (size_t)count, *ends = nexts + 3 * (size_t)count, unpaired = 3 * count;
    for (uint32_t i = 0; i < count; i++)
        for (int k = 0; k < 3; k++)
            firsts[triangles[i].corners[k]] = NAV_NO_INDEX;
    for (uint32_t i = 0, side = 0; i < count; i++) {
        for (int k = 0; k < 3; k++, side++) {
            uint32_t start = triangles[i].corners[k], end = triangles[i].corners[(k + 1) % 3],
                     twin = firsts[end];
            while (twin != NAV_NO_INDEX && (ends[twin] != start || twins[twin] != NAV_NO_INDEX))
                twin = nexts[twin];
            twins[side] = twin;
            if (twin != NAV_NO_INDEX) {
                twins[twin] = side;
                unpaired -= 2;
                continue;
            }
            ends[side] = end;
            nexts[side] = firsts[start];
            firsts[start] = side;
        }
    }
    return unpaired;
}

static void add_entry(NavSurface *surface, NavSurfaceEntry entry)
{
    NavSurfaceBatch *batch = &surface->batches[surface->entry_count / 4];
    uint32_t lane = surface->entry_count % 4;
    batch->left_x[lane] = (float)entry.left.x;
    batch->left_z[lane] = (float)entry.left.z;
    batch->right_x[lane] = (float)entry.right.x;
    batch->right_z[lane] = (float)entry.right.z;
    surface->entries[surface->entry_count++] = entry;
}

bool nav_graph_load_surface(NavSearchGraph *graph, NavSearchPolygon *polygon, NavIndexArray *scratch)
{
    const NavTileData *data = &nav_tile_of(graph->filter->mesh, polygon->ref)->data;
    const NavPolygonData *source = &data->polygons.items[(uint32_t)polygon->ref];
    const NavTriangle *triangles = data->triangles.items + source->first_triangle;
    const NavVertex *vertices = data->vertices.items;
    size_t side_count = 3 * (size_t)source->triangle_count;
    if (!nav_reserve(graph->pool, scratch, data->vertices.count + 3 * side_count))
        return false;
    uint32_t *twins = scratch->items + data->vertices.count;
    uint32_t entry_count = find_twins(triangles, source->triangle_count, scratch->items, twins);
    size_t batch_count = (entry_count + 3) / 4;
    NavSurface *surface =
        nav_arena_allocate(graph->pool, &graph->arena,
                           sizeof *surface + batch_count * sizeof(NavSurfaceBatch) +
                               entry_count * sizeof(NavSurfaceEntry) + side_count * sizeof(NavSurfaceStep));
    if (!surface)
        return false;
    NavSurfaceBatch *batches = memset(surface + 1, 0, batch_count * sizeof *batches);
    NavSurfaceEntry *entries = (NavSurfaceEntry *)(batches + batch_count);
    NavSurfaceStep *steps = (NavSurfaceStep *)(entries + entry_count);
    *surface = (NavSurface){batches, steps, entries, source->triangle_count, 0};
    for (uint32_t first = 0; first < side_count; first += 3) {
        const uint32_t *corners = triangles[first / 3].corners;
        for (uint32_t k = 0; k < 3; k++) {
            steps[first + k] = (NavSurfaceStep){vertices[corners[(k + 2) % 3]],
                                                {twins[first + (k + 2) % 3], twins[first + (k + 1) % 3]}};
            if (twins[first + k] == NAV_NO_INDEX)
                add_entry(surface,
                          (NavSurfaceEntry){vertices[corners[k]], vertices[corners[(k + 1) % 3]], first + k});
        }
    }
    polygon->surface = surface;
    return true;
}
