#include "bake/scanline/faces.h"

/* Two triangles are one face if its diagonals pass within both of these of each other: in metres, and as a
 * fraction of its size. */
#define MAX_TWIST 5e-5
#define MAX_TWIST_FRACTION 1e-4

static inline NavVec3 normal_at(const NavVec3 *corners, int corner)
{
    NavVec3 here = corners[corner];
    return nav_cross(nav_subtract(corners[nav_next_corner(corner)], here),
                     nav_subtract(corners[(corner + NAV_FACE_CORNERS - 1) % NAV_FACE_CORNERS], here));
}

static inline bool is_one_face(const NavVec3 *corners, NavVec3 normal, double size, bool is_closed)
{
    double twist = fabs(nav_dot(normal, nav_subtract(corners[1], corners[0])));
    if (twist > MAX_TWIST * size ||
        twist * twist > MAX_TWIST_FRACTION * MAX_TWIST_FRACTION * size * size * size)
        return false;
    /* The normals at opposite corners add up to the whole. */
    NavVec3 first = normal_at(corners, 0), second = normal_at(corners, 1);
    double one = nav_dot(first, normal), other = nav_dot(second, normal);
    bool is_convex = (nav_min(one, other) > 0) & (nav_max(one, other) < size * size);
    /* Counting a solid's tops and undersides needs a face that does not fold over in plan, however little. */
    bool is_unfolded = (nav_min(first.y, second.y) >= nav_min(normal.y, 0)) &
                       (nav_max(first.y, second.y) <= nav_max(normal.y, 0));
    return is_convex & (is_unfolded | !is_closed);
}

static inline void describe(NavFace *face, const NavPlacement *placement, double normal_y, double size,
                            bool is_closed)
{
    face->normal_y = (placement->mirrored ? -normal_y : normal_y) / size;
    face->winding = (int8_t)(is_closed * ((face->normal_y > 0) - (face->normal_y < 0)));
    face->area = placement->area;
    face->role = placement->role;
    face->is_clockwise = normal_y < 0;
}

static inline int make_triangle(NavFace *face, const NavPlacement *placement, NavVec3 a, NavVec3 b, NavVec3 c,
                                bool is_closed)
{
    NavVec3 normal = nav_cross(nav_subtract(b, a), nav_subtract(c, a));
    double size = nav_norm(normal);
    if (size == 0)
        return 0;
    face->corners[0] = face->corners[3] = a;
    face->corners[1] = b;
    face->corners[2] = c;
    describe(face, placement, normal.y, size, is_closed);
    return 1;
}

int nav_make_faces(const NavPlacement *placement, uint32_t triangle, NavFace faces[2])
{
    const NavGeometry *geometry = placement->geometry;
    bool is_closed = nav_placement_bounds_solid(placement, triangle);
    uint32_t vertices[NAV_FACE_CORNERS];
    bool is_pair = nav_geometry_quad_corners(geometry, triangle, vertices);
    NavVec3 *corners = faces[0].corners;
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        corners[k] = nav_transform_point(placement->transform, geometry->vertices[vertices[k]]);
    if (!is_pair)
        return make_triangle(faces, placement, corners[0], corners[1], corners[3], is_closed);
    NavVec3 normal = nav_face_normal(faces), far = corners[2], left = corners[3], right = corners[1];
    double size = nav_norm(normal);
    if (is_one_face(corners, normal, size, is_closed)) {
        describe(faces, placement, normal.y, size, is_closed);
        return 1;
    }
    int count = make_triangle(faces, placement, corners[0], right, left, is_closed);
    return count + make_triangle(faces + count, placement, far, left, right, is_closed);
}
