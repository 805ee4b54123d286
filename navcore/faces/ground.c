/* The detail mesh under a face. */
#include "faces/faces.h"
#include "geom/clip.h"

static void get_triangle(const NavTile *tile, uint32_t polygon, uint32_t triangle, NavVec3 corners[3])
{
    uint32_t vertices[3];
    nav_tile_triangle(tile, polygon, triangle, vertices);
    for (int k = 0; k < 3; k++)
        corners[k] = nav_tile_vertex(tile, vertices[k]);
}

void nav_face_triangle(const NavFaceData *face, uint32_t triangle, NavVec3 corners[3])
{
    get_triangle(face->tile, face->index, triangle, corners);
}

double nav_face_level_height(const NavFaceData *face)
{
    return nav_tile_vertex(face->tile, nav_tile_corner(face->tile, face->index, 0)).y;
}

void nav_faces_clip_ring(NavFaces *faces, NavVec3 a, NavVec3 b)
{
    size_t count = faces->ring.count;
    if (!nav_faces_resize(faces, &faces->depths, count) ||
        !nav_faces_resize(faces, &faces->kept, 2 * count) ||
        !nav_faces_resize(faces, &faces->ring, 3 * count))
        return;
    NavVec3 *ring = faces->ring.items;
    double margin = NAV_ON_LINE * nav_plan_distance(a, b), *distances = faces->depths.items;
    bool reaches_in = false;
    for (size_t i = 0; i < count; i++) {
        distances[i] = -nav_plan_turn(a, b, ring[i]);
        reaches_in |= distances[i] < -margin;
    }
    NavClipCorner *kept = faces->kept.items;
    size_t total = reaches_in ? nav_clip_polygon(distances, count, margin, kept, 2 * count) : 0;
    for (size_t i = 0; i < total; i++)
        ring[count + i] = kept[i].to == kept[i].from
                              ? ring[kept[i].from]
                              : nav_mix(ring[kept[i].from], ring[kept[i].to], kept[i].fraction);
    memmove(ring, ring + count, total * sizeof *ring);
    faces->ring.count = total;
}

static void add_fan(NavFaces *faces)
{
    for (size_t i = 2; i < faces->ring.count; i++)
        for (size_t k = 0; k < 3; k++)
            nav_faces_push(faces, &faces->ground, faces->ring.items[k ? i - 2 + k : 0]);
}

void nav_faces_start_ring(NavFaces *faces, const NavCorners *corners)
{
    faces->ring.count = 0;
    for (size_t k = 0; k < corners->count; k++)
        nav_faces_push(faces, &faces->ring, nav_corner(faces, corners, k));
}

static bool is_beside(const NavVec3 p[3], NavBounds bounds)
{
    return nav_max(nav_max(p[0].x, p[1].x), p[2].x) < bounds.min.x ||
           nav_min(nav_min(p[0].x, p[1].x), p[2].x) > bounds.max.x ||
           nav_max(nav_max(p[0].z, p[1].z), p[2].z) < bounds.min.z ||
           nav_min(nav_min(p[0].z, p[1].z), p[2].z) > bounds.max.z;
}

static bool is_within(const NavVec3 p[3], NavVec3 a, NavVec3 b)
{
    double margin = NAV_ON_LINE * nav_plan_distance(a, b);
    return nav_plan_turn(a, b, p[0]) > margin && nav_plan_turn(a, b, p[1]) > margin &&
           nav_plan_turn(a, b, p[2]) > margin;
}

NavStatus nav_faces_ground(NavFaces *faces, uint32_t face, const NavVec3 **corners, size_t *count,
                           NavError *error)
{
    const NavFaceData *data = nav_face_at(faces, face);
    NavBounds bounds = nav_corners_bounds(faces, &data->corners);
    faces->ground.count = 0;
    for (uint32_t i = 0; i < data->triangle_count && nav_faces_resize(faces, &faces->ring, 3); i++) {
        NavVec3 triangle[3];
        nav_face_triangle(data, i, triangle);
        if (data->is_piece && is_beside(triangle, bounds))
            continue;
        memcpy(faces->ring.items, triangle, sizeof triangle);
        for (size_t k = 0; data->is_piece && faces->ring.count > 0 && k < data->corners.count; k++) {
            NavVec3 a = nav_corner(faces, &data->corners, k), b = nav_corner(faces, &data->corners, k + 1);
            if (!is_within(triangle, a, b))
                nav_faces_clip_ring(faces, a, b);
        }
        add_fan(faces);
    }
    if (faces->ground.count == 0) {
        nav_faces_start_ring(faces, &data->corners);
        add_fan(faces);
    }
    *corners = faces->ground.items;
    *count = faces->status == NAV_OK ? faces->ground.count : 0;
    return nav_faces_report(faces, error);
}

/* The height at `point`, or at the edge beside it. Gives how far inside it is in plan: negative if outside.
 */
static double get_triangle_height(const NavVec3 corners[3], NavVec3 point, double *height)
{
    double whole = nav_plan_turn(corners[0], corners[1], corners[2]), depth = INFINITY, sum = 0, weighed = 0;
    *height = corners[0].y;
    if (whole <= 0)
        return -INFINITY;
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[(k + 1) % 3], b = corners[(k + 2) % 3];
        double weight = nav_plan_turn(a, b, point);
        depth = fmin(depth, weight / nav_plan_distance(a, b));
        sum += fmax(weight, 0);
        weighed += fmax(weight, 0) * corners[k].y;
    }
    *height = weighed / sum;
    return depth;
}

NavVec3 nav_polygon_project(const NavTile *tile, uint32_t polygon, NavVec3 point)
{
    /* A straight edge may pass far above or below the ground, so the nearest point in 3D will not do. */
    double best = -INFINITY;
    for (uint32_t i = 0, count = nav_tile_triangle_count(tile, polygon); i < count; i++) {
        NavVec3 corners[3];
        get_triangle(tile, polygon, i, corners);
        double height, depth = get_triangle_height(corners, point, &height);
        if (depth > best) {
            best = depth;
            point.y = height;
        }
    }
    return point;
}

NavVec3 nav_faces_project(const NavFaces *faces, uint32_t face, NavVec3 point)
{
    return nav_polygon_project(nav_face_at(faces, face)->tile, nav_face_at(faces, face)->index, point);
}
