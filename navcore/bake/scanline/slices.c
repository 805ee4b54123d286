#include "bake/scanline/slices.h"

#include <string.h>

typedef struct Slicer {
    NavSlices *slices;
    double cells_per_metre;
    NavVec3 shift; /* taken from every corner */
    uint32_t bin;
    NavVerticalFinder vertical_finder;
} Slicer;

/* The first of the tile's lines to cross a face, or their count if none does. */
static inline uint8_t first_line(const NavSlices *slices, const NavFace *face, int axis)
{
    const NavVec3 *p = face->corners;
    double a = nav_across(p[0], axis), b = nav_across(p[1], axis), c = nav_across(p[2], axis);
    double d = nav_across(p[3], axis), most = nav_max(nav_max(a, b), nav_max(c, d));
    int32_t origin = slices->first_node[!axis];
    int32_t line = nav_max_int(nav_ceil(nav_min(nav_min(a, b), nav_min(c, d))), origin);
    return (uint8_t)nav_min_int(line - origin + (line >= most) * slices->side, slices->side);
}

/* Takes a face from the world to cell space, and keeps it if any line crosses it. */
static inline bool add_face(Slicer *slicer, NavFace *face, bool is_closed)
{
    NavSlices *slices = slicer->slices;
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        face->corners[k] =
            nav_subtract(nav_world_to_cells(face->corners[k], slicer->cells_per_metre), slicer->shift);
    face->bin = slicer->bin;
    if (face->role == NAV_ROLE_GROUND && fabs(face->normal_y) < 0.5 &&
        !nav_add_vertical_edges(&slicer->vertical_finder, face, is_closed))
        return false;
    size_t index = slices->faces.count;
    uint8_t x_line = first_line(slices, face, 0), z_line = first_line(slices, face, 1);
    slices->first_lines.items[2 * index] = x_line;
    slices->first_lines.items[2 * index + 1] = z_line;
    if (face != &slices->faces.items[index])
        slices->faces.items[index] = *face;
    slices->faces.count += (x_line < slices->side) | (z_line < slices->side);
    return true;
}

static inline void prefetch_ahead(const NavTileBin *bin, size_t i)
{
    const NavGeometry *geometry = bin->placement->geometry;
    if (!bin->triangles || i + 2 * (size_t)NAV_PREFETCH_DISTANCE >= bin->triangle_count)
        return;
    uint32_t far = bin->triangles[i + 2 * (size_t)NAV_PREFETCH_DISTANCE];
    nav_prefetch(&geometry->indices[3 * far]);
    nav_prefetch(&geometry->quad_mates[far]);
    nav_geometry_prefetch_vertices(geometry, bin->triangles[i + NAV_PREFETCH_DISTANCE]);
}

static bool add_faces(Slicer *slicer, const NavTileBin *bin)
{
    const NavGeometry *geometry = bin->placement->geometry;
    NavSlices *slices = slicer->slices;
    for (uint32_t i = 0; i < bin->triangle_count; i++) {
        prefetch_ahead(bin, i);
        uint32_t triangle = bin->triangles ? bin->triangles[i] : i;
        if (geometry->quad_mates[triangle] < triangle)
            continue;
        NavFace *faces = &slices->faces.items[slices->faces.count];
        for (int k = 0, count = nav_make_faces(bin->placement, triangle, faces); k < count; k++)
            if (!add_face(slicer, &faces[k], nav_placement_bounds_solid(bin->placement, triangle)))
                return false;
    }
    return true;
}

static void sort_by_first_line(NavSlices *slices, int axis)
{
    uint32_t next[NAV_MAX_SIDE + 1] = {0}, total = (uint32_t)(axis * slices->faces.count);
    const uint8_t *lines = slices->first_lines.items + axis;
    for (size_t i = 0; i < slices->faces.count; i++)
        next[lines[2 * i]]++;
    for (int32_t line = 0; line <= slices->side; line++) {
        slices->starts[axis][line] = total;
        total += next[line];
        next[line] = slices->starts[axis][line];
    }
    for (size_t i = 0; i < slices->faces.count; i++)
        slices->order.items[next[lines[2 * i]]++] = (uint32_t)i;
}

static bool slice(NavPool *pool, NavTiling tiling, const NavTileBin *const *bins, size_t bin_count,
                  NavVec3 shift, NavSlices *slices)
{
    Slicer slicer = {
        slices, 1 / tiling.cell_size, shift, 0, {pool, &slices->verticals, tiling.cell_size, {0}}};
    slices->faces.count = slices->verticals.count = slices->order.count = 0;
    size_t most = 0;
    for (size_t i = 0; i < bin_count; i++)
        most += bins[i]->triangle_count;
    if (most > UINT32_MAX / 2 || !nav_reserve(pool, &slices->faces, most) ||
        !nav_reserve(pool, &slices->first_lines, 2 * most) || !nav_reserve(pool, &slices->verticals, most))
        return false;
    for (; slicer.bin < bin_count; slicer.bin++)
        if (!add_faces(&slicer, bins[slicer.bin]))
            return false;
    if (!nav_resize(pool, &slices->order, 2 * slices->faces.count))
        return false;
    sort_by_first_line(slices, 0);
    sort_by_first_line(slices, 1);
    return true;
}

bool nav_slice_tile(NavPool *pool, NavTiling tiling, const NavTileBin *const *bins, size_t bin_count,
                    NavSlices *slices)
{
    for (int axis = 0; axis < 2; axis++) {
        int32_t corner = (axis ? bins[0]->tile_z : bins[0]->tile_x) * NAV_TILE_CELLS;
        slices->first_node[axis] = corner - tiling.padding;
    }
    slices->side = NAV_TILE_CELLS + 1 + 2 * tiling.padding;
    NAV_ASSERT(slices->side <= NAV_MAX_SIDE);
    return slice(pool, tiling, bins, bin_count, (NavVec3){0, 0, 0}, slices);
}

bool nav_slice_point(NavPool *pool, NavTiling tiling, const NavTileBin *const *bins, size_t bin_count,
                     NavVec3 place, NavSlices *slices)
{
    slices->first_node[0] = slices->first_node[1] = 0;
    slices->side = 1;
    return slice(pool, tiling, bins, bin_count, (NavVec3){place.x, 0, place.z}, slices);
}

size_t nav_slices_size(const NavSlices *slices)
{
    return sizeof *slices + slices->faces.count * sizeof(NavFace) +
           slices->verticals.count * sizeof(NavVerticalEdge) + slices->order.count * sizeof(uint32_t);
}

NavSlices *nav_slices_copy(const NavSlices *slices, const NavAllocator *allocator)
{
    NavSlices *copy = allocator->allocate(allocator->user, nav_slices_size(slices));
    if (!copy)
        return NULL;
    *copy = *slices;
    copy->first_lines.items = NULL;
    copy->faces.items = memcpy(copy + 1, slices->faces.items, slices->faces.count * sizeof(NavFace));
    copy->verticals.items = memcpy(copy->faces.items + slices->faces.count, slices->verticals.items,
                                   slices->verticals.count * sizeof(NavVerticalEdge));
    copy->order.items = memcpy(copy->verticals.items + slices->verticals.count, slices->order.items,
                               slices->order.count * sizeof(uint32_t));
    return copy;
}
