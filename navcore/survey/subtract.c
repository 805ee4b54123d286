#include "survey/subtract.h"

#include "geom/vec2.h"
#include "mesh/locate.h"

#include <string.h>

/* In m²: less is rounding. */
#define MIN_AREA 1e-6
/* In metres: so is a thinner fragment, such as one along an edge that carving has split. */
#define MIN_WIDTH 1e-4

static double area_of(const NavShape *shape)
{
    double doubled = 0;
    for (size_t i = 2; i < shape->count; i++)
        doubled += nav_plan_turn(shape->corners[0], shape->corners[i - 1], shape->corners[i]);
    return doubled / 2;
}

static void load(NavShape *shape, const NavVec3 *corners, size_t count)
{
    shape->count = count;
    memcpy(shape->corners, corners, count * sizeof *corners);
}

static void load_fragment(const NavSubtractor *self, size_t index, NavShape *shape)
{
    const NavFragment *fragment = &self->fragments.items[index];
    load(shape, self->corners.items + fragment->first, fragment->count);
}

static void load_polygon(const NavTile *tile, uint32_t index, NavShape *shape)
{
    const NavPolygon *polygon = &tile->polygons[index];
    for (shape->count = 0; shape->count < polygon->edge_count && shape->count < NAV_MAX_SHAPE_CORNERS;
         shape->count++)
        shape->corners[shape->count] =
            nav_tile_to_world(tile, nav_tile_edge_start(tile, polygon->first_edge + (uint32_t)shape->count));
}

static void load_triangle(const NavTile *tile, uint32_t index, NavShape *shape)
{
    nav_tile_triangle_corners(tile, index, shape->corners);
    for (shape->count = 0; shape->count < 3; shape->count++)
        shape->corners[shape->count] = nav_lattice_to_world(shape->corners[shape->count], tile->cell_size);
}

static bool add_fragment(NavSubtractor *self, const NavShape *shape)
{
    double area = area_of(shape);
    if (area < MIN_AREA)
        return true;
    if (!nav_reserve_more(&self->pool, &self->corners, shape->count))
        return false;
    NavFragment fragment = {self->corners.count, shape->count, nav_bounds_empty()};
    for (size_t i = 0; i < shape->count; i++) {
        nav_bounds_add(&fragment.bounds, shape->corners[i]);
        self->corners.items[self->corners.count++] = shape->corners[i];
    }
    return area < MIN_WIDTH / 2 * nav_plan_distance(fragment.bounds.min, fragment.bounds.max) ||
           nav_push(&self->pool, &self->fragments, fragment);
}

static double height_on(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 point)
{
    double y;
    nav_polygon_height(mesh, polygon, nav_world_to_lattice(point, mesh->settings.cell_size), &y);
    return y;
}

static bool is_on_cover(const NavSubtractor *self, NavPolygonRef cover, NavVec3 point)
{
    double ground = self->mesh ? height_on(self->mesh, self->polygon, point) : point.y;
    return fabs(height_on(self->cover, cover, point) - ground) <= self->reach;
}

/* A polygon can lie on a floor, and also go up a ramp over it. With `is_mixed`, that sets it and gives false.
 */
static bool is_same_storey(const NavSubtractor *self, NavPolygonRef cover, const NavShape *shared,
                           bool *is_mixed)
{
    NavVec3 middle = {0, 0, 0};
    for (size_t i = 0; i < shared->count; i++)
        middle = nav_mix(middle, shared->corners[i], 1.0 / (double)(i + 1));
    bool is_same = is_on_cover(self, cover, middle);
    for (size_t i = 0; is_mixed && i < shared->count; i++) {
        if (is_on_cover(self, cover, nav_mix(middle, shared->corners[i], 0.99)) != is_same) {
            *is_mixed = true;
            return false;
        }
    }
    return is_same;
}

static bool record_overlap(NavSubtractor *self, NavPolygonRef cover, double area)
{
    NavOverlap overlap = {
        {(uint32_t)nav_mesh_island(self->mesh, self->polygon), (uint32_t)nav_mesh_island(self->cover, cover)},
        area};
    NavOverlap *last = self->overlaps.count ? &self->overlaps.items[self->overlaps.count - 1] : NULL;
    if (!last || last->islands[0] != overlap.islands[0] || last->islands[1] != overlap.islands[1])
        return nav_push(&self->pool, &self->overlaps, overlap);
    last->area += area;
    return true;
}

static bool cut_fragment(NavSubtractor *self, size_t index, NavPolygonRef cover, const NavShape *ring,
                         bool *is_mixed)
{
    NavShape rest, outside;
    load_fragment(self, index, &rest);
    for (size_t i = 0; i < ring->count && rest.count > 0; i++)
        nav_shape_keep_left(&rest, ring->corners[i], ring->corners[(i + 1) % ring->count]);
    double area = area_of(&rest);
    if (area < MIN_AREA / 2 || !is_same_storey(self, cover, &rest, is_mixed))
        return true;
    load_fragment(self, index, &rest);
    self->fragments.items[index].count = 0;
    for (size_t i = 0; i < ring->count; i++) {
        NavVec3 a = ring->corners[i], b = ring->corners[(i + 1) % ring->count];
        load(&outside, rest.corners, rest.count);
        if (!nav_shape_keep_left(&rest, a, b))
            continue;
        nav_shape_keep_left(&outside, b, a);
        if (!add_fragment(self, &outside))
            return false;
    }
    return !self->records_overlaps || record_overlap(self, cover, area);
}

static bool cut_by_ring(NavSubtractor *self, NavPolygonRef cover, const NavShape *ring, bool *is_mixed)
{
    NavBounds box = nav_bounds_empty();
    for (size_t i = 0; i < ring->count; i++)
        nav_bounds_add(&box, ring->corners[i]);
    for (size_t i = 0, count = self->fragments.count; i < count; i++)
        if (nav_bounds_near_in_plan(&self->fragments.items[i].bounds, &box, 0) &&
            !cut_fragment(self, i, cover, ring, is_mixed))
            return false;
    size_t kept = 0;
    for (size_t i = 0; i < self->fragments.count; i++)
        if (self->fragments.items[i].count > 0)
            self->fragments.items[kept++] = self->fragments.items[i];
    self->fragments.count = kept;
    return true;
}

/* What the polygon covers only in part is cut by each of its triangles. */
static bool cut_by_polygon(NavSubtractor *self, size_t tile_index, uint32_t index)
{
    const NavTile *tile = self->cover->tiles[tile_index].tile;
    const NavPolygonData *polygon = &tile->data.polygons.items[index];
    NavPolygonRef cover = nav_make_polygon_ref(tile_index, index);
    NavShape ring;
    bool is_mixed = false;
    load_polygon(tile, index, &ring);
    if (!cut_by_ring(self, cover, &ring, &is_mixed))
        return false;
    for (uint32_t i = 0; is_mixed && i < polygon->triangle_count; i++) {
        load_triangle(tile, polygon->first_triangle + i, &ring);
        if (!cut_by_ring(self, cover, &ring, NULL))
            return false;
    }
    return true;
}

/* Leaves the fragments that no polygon of the cover holds. */
static bool cut_by_cover(NavSubtractor *self, const NavShape *shape)
{
    self->fragments.count = self->corners.count = 0;
    if (!add_fragment(self, shape))
        return false;
    if (self->fragments.count == 0)
        return true;
    double cell_size = self->cover->settings.cell_size;
    NavVec3 low = nav_world_to_lattice(self->fragments.items[0].bounds.min, cell_size);
    NavVec3 high = nav_world_to_lattice(self->fragments.items[0].bounds.max, cell_size);
    NavTileWalk walk = nav_walk_tiles(self->cover, low, high, 0);
    for (size_t index; nav_next_tile(&walk, &index);) {
        const NavTile *tile = self->cover->tiles[index].tile;
        NavVec3 corner = nav_tile_to_lattice(tile, (NavVertex){0, 0, 0});
        NavVec3 from = nav_subtract(low, corner), to = nav_subtract(high, corner);
        for (uint32_t i = 0; i < tile->data.polygons.count && self->fragments.count > 0; i++) {
            const NavPolygon *polygon = &tile->polygons[i];
            if (polygon->low.x < to.x && polygon->high.x > from.x && polygon->low.z < to.z &&
                polygon->high.z > from.z && !cut_by_polygon(self, index, i))
                return false;
        }
    }
    return true;
}

static bool paint(NavSubtractor *self, const NavShape *shape)
{
    double area = area_of(shape);
    if (area < MIN_AREA)
        return true;
    self->painted += area;
    return !self->painter.paint ||
           self->painter.paint(self->painter.user, self->kind, shape->corners, shape->count);
}

NavStatus nav_subtract_from_shape(NavSubtractor *self, const NavShape *shape)
{
    self->mesh = NULL;
    if (!cut_by_cover(self, shape))
        return NAV_ERROR_NO_MEMORY;
    NavShape piece;
    for (size_t i = 0; i < self->fragments.count; i++) {
        load_fragment(self, i, &piece);
        if (!paint(self, &piece))
            return NAV_ERROR_CANCELLED;
    }
    return NAV_OK;
}

/* A polygon is not flat, so its fragments are painted as parts of its triangles. */
static bool paint_triangle(NavSubtractor *self, const NavTile *tile, uint32_t triangle)
{
    NavShape whole;
    NavBounds bounds = nav_bounds_empty();
    load_triangle(tile, triangle, &whole);
    for (int k = 0; k < 3; k++)
        nav_bounds_add(&bounds, whole.corners[k]);
    NavShape piece;
    for (size_t i = 0; i < self->fragments.count; i++) {
        const NavFragment *fragment = &self->fragments.items[i];
        const NavVec3 *ring = self->corners.items + fragment->first;
        if (fragment->bounds.min.x >= bounds.max.x || fragment->bounds.max.x <= bounds.min.x ||
            fragment->bounds.min.z >= bounds.max.z || fragment->bounds.max.z <= bounds.min.z)
            continue;
        load(&piece, whole.corners, 3);
        for (size_t k = 0; k < fragment->count && piece.count > 0; k++) {
            NavVec3 a = ring[k], b = ring[(k + 1) % fragment->count];
            /* Clipping can leave two corners so close that the line through them points anywhere. */
            if (fabs(a.x - b.x) + fabs(a.z - b.z) > 1e-5)
                nav_shape_keep_left(&piece, a, b);
        }
        if (!paint(self, &piece))
            return false;
    }
    return true;
}

NavStatus nav_subtract_from_tile(NavSubtractor *self, const NavMesh *mesh, size_t index)
{
    const NavTile *tile = mesh->tiles[index].tile;
    NavShape ring;
    self->mesh = mesh;
    for (uint32_t i = 0; i < tile->data.polygons.count; i++) {
        const NavPolygonData *polygon = &tile->data.polygons.items[i];
        self->polygon = nav_make_polygon_ref(index, i);
        load_polygon(tile, i, &ring);
        if (!cut_by_cover(self, &ring))
            return NAV_ERROR_NO_MEMORY;
        for (uint32_t k = 0; k < polygon->triangle_count && self->fragments.count > 0; k++)
            if (!paint_triangle(self, tile, polygon->first_triangle + k))
                return NAV_ERROR_CANCELLED;
    }
    return NAV_OK;
}
