/* Each obstacle is carved alone, and what that takes from the baked mesh is what the obstacle closes. So the
 * rules of carving are not written again here. */
#include "faces/blockers.h"

/* One obstacle, and one tile that it has changed. */
typedef struct Carving {
    NavBlockers *blockers;
    NavBlocker *blocker;
    NavHalfPlaneArray footprint;
    const NavMesh *carved;
    size_t tile_index;
    const NavTile *tile; /* as carved */
} Carving;

double nav_sides_depth(const NavHalfPlaneArray *sides, NavVec3 point)
{
    double depth = INFINITY;
    for (size_t i = 0; i < sides->count; i++)
        depth = fmin(depth, nav_half_plane_depth(sides->items[i], point));
    return depth;
}

static NavHalfPlane get_edge(const NavTile *tile, uint32_t polygon, uint32_t edge)
{
    uint32_t next = (edge + 1) % nav_tile_corner_count(tile, polygon);
    return (NavHalfPlane){nav_tile_vertex(tile, nav_tile_corner(tile, polygon, edge)),
                          nav_tile_vertex(tile, nav_tile_corner(tile, polygon, next))};
}

static double get_depth_in_polygon(const NavTile *tile, uint32_t polygon, NavVec3 point)
{
    double depth = INFINITY;
    for (uint32_t k = 0; k < nav_tile_corner_count(tile, polygon); k++)
        depth = fmin(depth, nav_half_plane_depth(get_edge(tile, polygon, k), point));
    return depth;
}

/* Whether a polygon of the carved tile is on the same storey as a face, at a point in plan. */
static bool is_level_with(const Carving *carving, uint32_t polygon, const NavFaceData *face, NavVec3 point)
{
    return fabs(nav_polygon_project(carving->tile, polygon, point).y -
                nav_polygon_project(face->tile, face->index, point).y) <
           nav_settings_least_height(&carving->blockers->settings) / 2;
}

/* It starts with the longest side, against which the last cut then ends. */
static void list_sides(Carving *carving, const NavObstacle *obstacle)
{
    NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS];
    double radius = carving->blockers->settings.radius + NAV_FOOTPRINT_MARGIN;
    size_t count = nav_obstacle_footprint(obstacle, radius, corners), first = 0;
    for (size_t i = 1; i < count; i++)
        if (nav_plan_distance(corners[i], corners[(i + 1) % count]) >
            nav_plan_distance(corners[first], corners[first + 1]))
            first = i;
    for (size_t i = first; i < first + count; i++)
        nav_blockers_push(carving->blockers, &carving->footprint,
                          (NavHalfPlane){corners[i % count], corners[(i + 1) % count]});
}

/* Where a ramp climbs out of an obstacle's reach, the carved mesh has a border within the footprint. */
static void add_inner_borders(const Carving *carving, const NavFaceData *face, NavHalfPlaneArray *sides)
{
    for (uint32_t i = 0; i < nav_tile_polygon_count(carving->tile); i++) {
        for (uint32_t k = 0; k < nav_tile_corner_count(carving->tile, i); k++) {
            if (nav_mesh_neighbour(carving->carved, nav_polygon_ref(carving->tile_index, i), k))
                continue;
            NavHalfPlane edge = get_edge(carving->tile, i, k);
            NavVec3 middle = nav_mix(edge.a, edge.b, 0.5);
            if (nav_plan_distance(edge.a, edge.b) > NAV_FOOTPRINT_TOLERANCE &&
                get_depth_in_polygon(face->tile, face->index, middle) > NAV_FOOTPRINT_MARGIN &&
                nav_sides_depth(&carving->footprint, middle) > NAV_FOOTPRINT_TOLERANCE &&
                is_level_with(carving, i, face, middle))
                nav_blockers_push(carving->blockers, sides, (NavHalfPlane){edge.b, edge.a});
        }
    }
}

static bool has_ground(const Carving *carving, const NavFaceData *face, NavVec3 point)
{
    for (uint32_t i = 0; i < nav_tile_polygon_count(carving->tile); i++)
        if (get_depth_in_polygon(carving->tile, i, point) > -NAV_ON_LINE &&
            is_level_with(carving, i, face, point))
            return true;
    return false;
}

static void add_hole(const Carving *carving, uint32_t index)
{
    NavBlockers *blockers = carving->blockers;
    NavFaces *faces = blockers->uncut;
    const NavFaceData *face = nav_face_at(faces, index);
    NavHole hole = {.polygon = face->polygon, .face = index};
    if (nav_faces_clip(faces, index, carving->footprint.items, carving->footprint.count) == 0 ||
        !nav_blockers_check(blockers, nav_append(&blockers->pool, &hole.sides, carving->footprint)))
        return;
    add_inner_borders(carving, face, &hole.sides);
    size_t count = nav_faces_clip(faces, index, hole.sides.items, hole.sides.count);
    NavVec3 middle = {0};
    NavBounds bounds = carving->blocker->bounds;
    for (size_t k = 0; k < count; k++) {
        middle = nav_mix(middle, faces->ring.items[k], 1 / (double)(k + 1));
        nav_bounds_add(&bounds, faces->ring.items[k]);
    }
    if (count == 0 || has_ground(carving, face, middle)) {
        nav_pool_release(&blockers->pool, hole.sides.items);
        return;
    }
    carving->blocker->bounds = bounds;
    nav_blockers_push(blockers, &carving->blocker->holes, hole);
}

static void find_holes(Carving *carving)
{
    uint32_t first = 0;
    for (size_t i = 0; i < nav_mesh_tile_count(carving->carved); i++) {
        const NavTile *baked = nav_mesh_tile(carving->blockers->mesh, i);
        carving->tile_index = i;
        carving->tile = nav_mesh_tile(carving->carved, i);
        for (uint32_t k = 0; carving->tile != baked && k < nav_tile_polygon_count(baked); k++)
            add_hole(carving, first + k);
        first += nav_tile_polygon_count(baked);
    }
    nav_blockers_check(carving->blockers, carving->blockers->uncut->status == NAV_OK);
}

static void find_open_spans(const Carving *carving)
{
    NavBlockers *blockers = carving->blockers;
    for (size_t link = 0; link < nav_mesh_link_count(carving->carved); link++) {
        size_t baked_count, count;
        const NavLinkSpan *baked = nav_mesh_link_spans(blockers->mesh, link, &baked_count),
                          *spans = nav_mesh_link_spans(carving->carved, link, &count);
        if (count == baked_count &&
            (count == 0 || memcmp((const void *)spans, baked, count * sizeof *spans) == 0))
            continue;
        NavOpenSpans open = {link, count,
                             count > 0 ? nav_pool_copy(&blockers->pool, spans, count, sizeof *spans) : NULL};
        if (nav_blockers_check(blockers, count == 0 || open.spans))
            nav_blockers_push(blockers, &carving->blocker->links, open);
    }
}

static NavStatus carve(NavBlockers *blockers, const NavObstacle *obstacle, NavMesh **carved, NavError *error)
{
    const NavAllocator *allocator = &blockers->pool.allocator;
    NavStatus status = blockers->carver ? NAV_OK : nav_carver_create(allocator, &blockers->carver, error);
    if (status == NAV_OK && !blockers->uncut)
        status = nav_faces_create(blockers->mesh, allocator, &blockers->uncut, error);
    if (status != NAV_OK)
        return status;
    uint64_t id = blockers->list.count + 1;
    status = nav_carver_set_obstacle(blockers->carver, id, obstacle, error);
    if (status == NAV_OK)
        status = nav_carver_carve(blockers->carver, blockers->mesh, carved, error);
    nav_carver_remove_obstacle(blockers->carver, id);
    return status;
}

NavStatus nav_blockers_add_obstacle(NavBlockers *blockers, const NavObstacle *obstacle, NavError *error)
{
    NavObstacle shape = nav_obstacle_defaults();
    nav_read_sized(&shape, sizeof shape, obstacle);
    shape.flags = NAV_OBSTACLE_CARVES;
    NavMesh *carved = NULL;
    NavStatus status = carve(blockers, &shape, &carved, error);
    if (status != NAV_OK)
        return status;
    NavBlocker blocker = {.bounds = nav_bounds_empty()};
    Carving carving = {.blockers = blockers, .blocker = &blocker, .carved = carved};
    list_sides(&carving, &shape);
    find_holes(&carving);
    find_open_spans(&carving);
    nav_blockers_push(blockers, &blockers->list, blocker);
    nav_pool_release(&blockers->pool, carving.footprint.items);
    nav_mesh_unref(carved);
    return nav_blockers_report(blockers, error);
}
