#include "faces/faces.h"

#include "base/error.h"

NavStatus nav_faces_report(const NavFaces *faces, NavError *error)
{
    if (faces->status == NAV_ERROR_CANCELLED)
        return nav_fail(error, NAV_ERROR_CANCELLED, "cancelled");
    return faces->status == NAV_OK ? NAV_OK : nav_fail_memory(error);
}

uint32_t nav_faces_number_vertex(NavFaces *faces, NavVec3 position)
{
    uint32_t vertex = nav_places_number(&faces->pool, &faces->vertices, position);
    nav_faces_check(faces, vertex != NAV_ABSENT);
    return vertex;
}

NavStatus nav_faces_add_vertex(NavFaces *faces, NavVec3 position, uint32_t *vertex, NavError *error)
{
    *vertex = nav_faces_number_vertex(faces, position);
    return nav_faces_report(faces, error);
}

static void add_polygon(NavFaces *faces, size_t tile_index, uint32_t polygon)
{
    const NavTile *tile = nav_mesh_tile(faces->mesh, tile_index);
    NavFaceData face = {.polygon = nav_polygon_ref(tile_index, polygon),
                        .tile = tile,
                        .index = polygon,
                        .triangle_count = nav_tile_triangle_count(tile, polygon),
                        .area = nav_tile_polygon_area_id(tile, polygon),
                        .is_crouched = nav_tile_polygon_is_crouched(tile, polygon)};
    if (!nav_faces_resize(faces, &face.corners, nav_tile_corner_count(tile, polygon)))
        return;
    for (uint32_t k = 0; k < face.corners.count; k++)
        face.corners.items[k] =
            nav_faces_number_vertex(faces, nav_tile_vertex(tile, nav_tile_corner(tile, polygon, k)));
    nav_faces_push(faces, &faces->list, face);
}

NavStatus nav_faces_create(NavMesh *mesh, const NavAllocator *allocator, NavFaces **faces, NavError *error)
{
    NavAllocator chosen = nav_allocator_or_default(allocator);
    NavFaces *made = nav_allocate(&chosen, 1, sizeof *made);
    *faces = NULL;
    if (!made)
        return nav_fail_memory(error);
    made->pool.allocator = chosen;
    made->mesh = nav_mesh_ref(mesh);
    for (size_t i = 0; i < nav_mesh_tile_count(mesh); i++)
        for (uint32_t k = 0; k < nav_tile_polygon_count(nav_mesh_tile(mesh, i)) && made->status == NAV_OK;
             k++)
            add_polygon(made, i, k);
    NavStatus status = nav_faces_report(made, error);
    if (status == NAV_OK)
        *faces = made;
    else
        nav_faces_destroy(made);
    return status;
}

NavFaces nav_faces_copy(const NavFaces *faces)
{
    NavFaces copy = {.pool.allocator = faces->pool.allocator, .mesh = nav_mesh_ref(faces->mesh)};
    for (size_t i = 0; i < faces->vertices.points.count && copy.status == NAV_OK; i++)
        nav_faces_number_vertex(&copy, faces->vertices.points.items[i]);
    for (size_t i = 0; i < faces->list.count && copy.status == NAV_OK; i++) {
        NavFaceData face = *nav_face_at(faces, i);
        face.corners = nav_corners_copy(&copy, &face.corners, 0, face.corners.count);
        nav_faces_push(&copy, &copy.list, face);
    }
    return copy;
}

void nav_faces_clear(NavFaces *faces)
{
    nav_pool_clear(&faces->pool);
    nav_mesh_unref(faces->mesh);
}

void nav_faces_destroy(NavFaces *faces)
{
    if (!faces)
        return;
    NavAllocator allocator = faces->pool.allocator;
    nav_faces_clear(faces);
    nav_release(&allocator, faces);
}

NavMesh *nav_faces_mesh(const NavFaces *faces)
{
    return faces->mesh;
}

uint32_t nav_faces_count(const NavFaces *faces)
{
    return (uint32_t)faces->list.count;
}

NavFace nav_faces_get(const NavFaces *faces, uint32_t face)
{
    const NavFaceData *data = nav_face_at(faces, face);
    return (NavFace){data->polygon,     data->corners.items, (uint32_t)data->corners.count, face, data->area,
                     data->is_crouched, data->group};
}

uint32_t nav_faces_region_end(const NavFaces *faces, uint32_t first)
{
    uint32_t end = first;
    while (end < faces->list.count && nav_is_same_region(nav_face_at(faces, first), nav_face_at(faces, end)))
        end++;
    return end;
}

uint32_t nav_faces_vertex_count(const NavFaces *faces)
{
    return (uint32_t)faces->vertices.points.count;
}

NavVec3 nav_faces_vertex(const NavFaces *faces, uint32_t vertex)
{
    return faces->vertices.points.items[vertex];
}

void nav_faces_own_edges(NavFaces *faces, const NavCorners *corners, uint32_t face)
{
    for (size_t k = 0; k < corners->count; k++)
        nav_faces_set_pair(faces, &faces->owners, corners->items[k], nav_corner_vertex(corners, k + 1), face);
}

NavStatus nav_faces_connect(NavFaces *faces, NavError *error)
{
    nav_pairs_clear(&faces->pool, &faces->owners);
    for (uint32_t i = 0; i < faces->list.count && faces->status == NAV_OK; i++) {
        nav_face_take_midpoints(faces, nav_face_at(faces, i));
        nav_faces_own_edges(faces, &nav_face_at(faces, i)->corners, i);
    }
    nav_pairs_clear(&faces->pool, &faces->midpoints);
    return nav_faces_report(faces, error);
}

uint32_t nav_faces_neighbour(const NavFaces *faces, uint32_t face, uint32_t edge)
{
    return nav_corners_beyond(faces, &nav_face_at(faces, face)->corners, edge);
}

double nav_half_plane_depth(NavHalfPlane half, NavVec3 point)
{
    return nav_plan_turn(half.a, half.b, point) / nav_plan_distance(half.a, half.b);
}

NavCorners nav_corners_copy(NavFaces *faces, const NavCorners *corners, size_t first, size_t count)
{
    NavCorners copy = {0};
    if (nav_faces_resize(faces, &copy, count))
        for (size_t k = 0; k < count; k++)
            copy.items[k] = nav_corner_vertex(corners, first + k);
    return copy;
}

bool nav_corners_insert(NavFaces *faces, NavCorners *corners, size_t at, const uint32_t *vertices,
                        size_t count)
{
    if (!nav_faces_check(faces, nav_reserve_more(&faces->pool, corners, count)))
        return false;
    memmove(corners->items + at + count, corners->items + at, (corners->count - at) * sizeof *vertices);
    memcpy(corners->items + at, vertices, count * sizeof *vertices);
    corners->count += count;
    return true;
}

void nav_corners_remove(NavCorners *corners, size_t at, size_t count)
{
    corners->count -= count;
    memmove(corners->items + at, corners->items + at + count, (corners->count - at) * sizeof *corners->items);
}

static void reverse(uint32_t *items, size_t count)
{
    for (size_t k = 0; k < count / 2; k++) {
        uint32_t item = items[k];
        items[k] = items[count - 1 - k];
        items[count - 1 - k] = item;
    }
}

void nav_corners_rotate(NavCorners *corners, size_t first)
{
    reverse(corners->items, first);
    reverse(corners->items + first, corners->count - first);
    reverse(corners->items, corners->count);
}

double nav_corners_area(const NavFaces *faces, const NavCorners *corners)
{
    double twice = 0;
    for (size_t k = 2; k < corners->count; k++)
        twice += nav_plan_turn(nav_corner(faces, corners, 0), nav_corner(faces, corners, k - 1),
                               nav_corner(faces, corners, k));
    return twice / 2;
}

NavBounds nav_corners_bounds(const NavFaces *faces, const NavCorners *corners)
{
    NavBounds bounds = nav_bounds_empty();
    for (size_t k = 0; k < corners->count; k++)
        nav_bounds_add(&bounds, nav_corner(faces, corners, k));
    NavVec3 margin = {NAV_ON_LINE, 0, NAV_ON_LINE};
    return (NavBounds){nav_subtract(bounds.min, margin), nav_add(bounds.max, margin)};
}
