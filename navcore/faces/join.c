/* Joins faces on level ground, which the bake parts at every seam between its tiles. */
#include "faces/faces.h"

/* In metres. In floats, the closest point of a much longer triangle can be far off. */
#define MOST_EXTENT 90.0

static bool is_level(const NavFaceData *face)
{
    double height = nav_face_level_height(face);
    for (uint32_t i = 0; i < face->triangle_count; i++) {
        NavVec3 corners[3];
        nav_face_triangle(face, i, corners);
        if (corners[0].y != height || corners[1].y != height || corners[2].y != height)
            return false;
    }
    return true;
}

/* Takes in the face beyond an edge, if the two are convex and small enough together. */
static bool join(NavFaces *faces, uint32_t index, uint32_t edge)
{
    NavFaceData *face = nav_face_at(faces, index);
    uint32_t beyond = nav_corners_beyond(faces, &face->corners, edge), count = face->corners.count,
             shared = 1;
    NavFaceData *other = beyond == NAV_ABSENT ? NULL : nav_face_at(faces, beyond);
    if (!other || !other->is_level || !nav_is_same_region(face, other) ||
        nav_corners_beyond(faces, &face->corners, edge + count - 1) == beyond)
        return false;
    while (nav_corners_beyond(faces, &face->corners, edge + shared) == beyond)
        shared++;
    uint32_t start = nav_corners_find(&other->corners, nav_corner_vertex(&face->corners, edge)),
             added = other->corners.count - shared - 1;
    if (nav_corner_bulge(nav_corner(faces, &face->corners, edge + count - 1),
                         nav_corner(faces, &face->corners, edge),
                         nav_corner(faces, &other->corners, start + 1)) < -NAV_ON_LINE / 2 ||
        nav_corner_bulge(nav_corner(faces, &other->corners, start + added),
                         nav_corner(faces, &face->corners, edge + shared),
                         nav_corner(faces, &face->corners, edge + shared + 1)) < -NAV_ON_LINE / 2)
        return false;
    NavBounds bounds = nav_corners_bounds(faces, &face->corners),
              more = nav_corners_bounds(faces, &other->corners);
    nav_bounds_add(&bounds, more.min);
    nav_bounds_add(&bounds, more.max);
    if (nav_max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z) > MOST_EXTENT)
        return false;
    nav_faces_own_edges(faces, &other->corners, index);
    nav_corners_rotate(&face->corners, edge);
    nav_corners_rotate(&other->corners, start);
    nav_corners_remove(&face->corners, 1, shared - 1);
    nav_corners_insert(faces, &face->corners, 1, other->corners.items + 1, added);
    other->corners.count = 0;
    return true;
}

static void remove_corner(NavFaces *faces, uint32_t index, uint32_t vertex)
{
    NavFaceData *face = nav_face_at(faces, index);
    uint32_t corner = nav_corners_find(&face->corners, vertex);
    nav_faces_set_pair(faces, &faces->owners,
                       nav_corner_vertex(&face->corners, corner + face->corners.count - 1),
                       nav_corner_vertex(&face->corners, corner + 1), index);
    nav_corners_remove(&face->corners, corner, 1);
}

/* Two faces that share several edges in line would make a path keep to one of them. */
static void remove_spare_corners(NavFaces *faces, uint32_t index)
{
    const NavFaceData *face = nav_face_at(faces, index);
    for (uint32_t k = face->corners.count; k > 0 && face->corners.count > 3 && faces->status == NAV_OK; k--) {
        uint32_t beyond = nav_corners_beyond(faces, &face->corners, k),
                 vertex = nav_corner_vertex(&face->corners, k);
        if (beyond == NAV_ABSENT || beyond != nav_corners_beyond(faces, &face->corners, k - 1) ||
            !nav_face_at(faces, beyond)->is_level || nav_face_at(faces, beyond)->corners.count <= 3)
            continue;
        remove_corner(faces, index, vertex);
        remove_corner(faces, beyond, vertex);
    }
}

void nav_faces_join_level(NavFaces *faces)
{
    nav_pairs_clear(&faces->pool, &faces->owners);
    for (uint32_t i = 0; i < faces->list.count; i++) {
        NavFaceData *face = nav_face_at(faces, i);
        face->is_level = is_level(face);
        if (face->is_level)
            nav_faces_own_edges(faces, &face->corners, i);
    }
    for (bool has_joined = true; has_joined;) {
        has_joined = false;
        for (uint32_t i = 0; i < faces->list.count; i++) {
            const NavFaceData *face = nav_face_at(faces, i);
            for (uint32_t k = 0; face->is_level && k < face->corners.count && faces->status == NAV_OK;) {
                bool is_joined = join(faces, i, k);
                has_joined |= is_joined;
                k = is_joined ? 0 : k + 1;
            }
        }
    }
    for (uint32_t i = 0; i < faces->list.count; i++)
        if (nav_face_at(faces, i)->is_level)
            remove_spare_corners(faces, i);
    for (uint32_t i = faces->list.count; i-- > 0;)
        if (nav_face_at(faces, i)->corners.count == 0)
            *nav_face_at(faces, i) = *nav_face_at(faces, --faces->list.count);
}
