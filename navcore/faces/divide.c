/* Divides faces along diagonals. A long face first gets a corner halfway along its longest edge, and so does
 * its neighbour. */
#include "faces/faces.h"

#include "base/error.h"

bool nav_face_split_edge(NavFaces *faces, NavFaceData *face, size_t edge, NavVec3 point)
{
    uint32_t vertex = nav_faces_number_vertex(faces, point);
    if (vertex == NAV_ABSENT)
        return false;
    nav_faces_set_edge(faces, &faces->midpoints, nav_corner_vertex(&face->corners, edge),
                       nav_corner_vertex(&face->corners, edge + 1), vertex);
    return nav_corners_insert(faces, &face->corners, edge + 1, &vertex, 1);
}

bool nav_face_split_edge_at(NavFaces *faces, uint32_t face, size_t edge, double share)
{
    NavFaceData *data = nav_face_at(faces, face);
    NavVec3 point =
        nav_mix(nav_corner(faces, &data->corners, edge), nav_corner(faces, &data->corners, edge + 1), share);
    return nav_face_split_edge(faces, data, edge, nav_faces_project(faces, face, point));
}

bool nav_face_take_midpoints(NavFaces *faces, NavFaceData *face)
{
    uint32_t before = face->corners.count;
    for (uint32_t k = 0; k < face->corners.count;) {
        uint32_t a = nav_corner_vertex(&face->corners, k), b = nav_corner_vertex(&face->corners, k + 1);
        uint32_t middle = nav_pairs_get_edge(&faces->midpoints, a, b);
        if (middle == NAV_ABSENT)
            k++;
        else if (!nav_corners_insert(faces, &face->corners, k + 1, &middle, 1))
            break;
    }
    return face->corners.count > before;
}

bool nav_faces_split(NavFaces *faces, size_t index, size_t first, size_t last)
{
    NavFaceData *face = nav_face_at(faces, index);
    face->is_piece = true;
    NavFaceData piece = *face;
    piece.corners = nav_corners_copy(faces, &face->corners, first, last - first + 1);
    if (faces->status != NAV_OK || !nav_faces_push(faces, &faces->list, piece))
        return false;
    nav_corners_remove(&nav_face_at(faces, index)->corners, first + 1, last - first - 1);
    return true;
}

static double find_longest_edge(const NavFaces *faces, const NavFaceData *face, uint32_t *edge)
{
    double longest = 0;
    for (uint32_t k = 0; k < face->corners.count; k++) {
        double length =
            nav_plan_distance(nav_corner(faces, &face->corners, k), nav_corner(faces, &face->corners, k + 1));
        if (length > longest) {
            longest = length;
            *edge = k;
        }
    }
    return longest;
}

size_t nav_corner_choices_insert(NavCornerChoice *best, size_t count, size_t capacity, NavCornerChoice next)
{
    size_t at = count;
    for (; at > 0 && best[at - 1].merit < next.merit; at--)
        if (at < capacity)
            best[at] = best[at - 1];
    if (at < capacity)
        best[at] = next;
    return count < capacity ? count + 1 : capacity;
}

size_t nav_corners_rank_diagonals(const NavFaces *faces, const NavCorners *corners, double least_width,
                                  NavCornerChoice *best, size_t capacity)
{
    uint32_t count = corners->count, found = 0;
    double whole = 2 * nav_corners_area(faces, corners);
    for (uint32_t first = 0; first + 2 < count; first++) {
        NavVec3 start = nav_corner(faces, corners, first);
        double part = 0;
        for (uint32_t last = first + 2; last < count - (first == 0); last++) {
            NavVec3 end = nav_corner(faces, corners, last);
            part += nav_plan_turn(start, nav_corner(faces, corners, last - 1), end);
            double width = nav_min(part, whole - part) / nav_plan_distance(start, end);
            if (width > least_width)
                found =
                    nav_corner_choices_insert(best, found, capacity, (NavCornerChoice){first, last, width});
        }
    }
    return found;
}

typedef struct Limits {
    uint32_t most_corners;
    bool (*fits)(void *user, NavFaces *faces, uint32_t face);
    void *user;
    double least_edge;
} Limits;

/* False if the face needs no more dividing. */
static bool divide_once(NavFaces *faces, uint32_t index, const Limits *limits)
{
    const NavFaceData *face = nav_face_at(faces, index);
    if (face->corners.count <= limits->most_corners) {
        uint32_t edge = 0;
        double longest = find_longest_edge(faces, face, &edge);
        if (longest <= limits->least_edge || limits->fits(limits->user, faces, index))
            return false;
        /* Where an edge runs most of the way across the face, diagonals alone would make slivers. */
        if (longest * longest > nav_corners_area(faces, &face->corners) &&
            !nav_face_split_edge_at(faces, index, edge, 0.5))
            return false;
    }
    NavCornerChoice diagonal = {0, 2, 0};
    nav_corners_rank_diagonals(faces, &face->corners, -INFINITY, &diagonal, 1);
    return nav_faces_split(faces, index, diagonal.first, diagonal.last);
}

NavStatus nav_faces_divide(NavFaces *faces, uint32_t most_corners,
                           bool (*fits)(void *user, NavFaces *faces, uint32_t face), void *user,
                           double least_edge, NavError *error)
{
    if (most_corners < 3 || !(least_edge > 0))
        return nav_fail(error, NAV_ERROR_INVALID, "most_corners must be at least 3, and least_edge positive");
    Limits limits = {most_corners, fits, user, least_edge};
    size_t settled = 0, known_midpoints;
    do {
        known_midpoints = faces->midpoints.count;
        for (uint32_t i = 0; i < faces->list.count && faces->status == NAV_OK; i++)
            if (nav_face_take_midpoints(faces, nav_face_at(faces, i)) || i >= settled)
                while (divide_once(faces, i, &limits))
                    continue;
        settled = faces->list.count;
    } while (faces->midpoints.count > known_midpoints);
    nav_pairs_clear(&faces->pool, &faces->midpoints);
    return nav_faces_report(faces, error);
}
