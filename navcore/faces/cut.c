/* Cuts a convex polygon into a face. */
#include "faces/faces.h"
#include "geom/clip.h"

/* In metres. A corner this near a cut is on it, so that no sliver is left between them. */
#define SNAP 0.001

size_t nav_faces_clip(NavFaces *faces, uint32_t face, const NavHalfPlane *halves, size_t half_count)
{
    nav_faces_start_ring(faces, &nav_face_at(faces, face)->corners);
    for (size_t i = 0; i < half_count && faces->ring.count > 0; i++)
        nav_faces_clip_ring(faces, halves[i].a, halves[i].b);
    return faces->status == NAV_OK ? faces->ring.count : 0;
}

static int find_side(const NavFaces *faces, const NavFaceData *face, uint32_t corner,
                     const NavHalfPlane *half)
{
    double depth = nav_half_plane_depth(*half, nav_corner(faces, &face->corners, corner));
    return (depth > SNAP) - (depth < -SNAP);
}

static void split_crossed_edges(NavFaces *faces, uint32_t index, const NavHalfPlane *half)
{
    const NavCorners *corners = &nav_face_at(faces, index)->corners;
    size_t count = corners->count;
    if (!nav_faces_resize(faces, &faces->depths, count) || !nav_faces_resize(faces, &faces->kept, 2 * count))
        return;
    for (size_t k = 0; k < count; k++)
        faces->depths.items[k] = nav_half_plane_depth(*half, nav_corner(faces, corners, k));
    NavClipCorner *kept = faces->kept.items;
    for (size_t i = 0, total = nav_clip_polygon(faces->depths.items, count, SNAP, kept, 2 * count); i < total;
         i++)
        if (kept[i].to != kept[i].from)
            nav_face_split_edge_at(faces, index, kept[i].from + corners->count - count, kept[i].fraction);
}

/* false if none of the face is inside. */
static bool cut_by_line(NavFaces *faces, uint32_t index, const NavHalfPlane *half)
{
    NavFaceData *face = nav_face_at(faces, index);
    nav_face_take_midpoints(faces, face);
    split_crossed_edges(faces, index, half);
    uint32_t count = face->corners.count, inner = 0;
    while (inner < count && find_side(faces, face, inner, half) <= 0)
        inner++;
    if (inner == count || faces->status != NAV_OK)
        return false;
    nav_corners_rotate(&face->corners, inner);
    uint32_t first = 1, last = count - 1;
    while (first < count && find_side(faces, face, first, half) >= 0)
        first++;
    if (first == count)
        return true;
    while (find_side(faces, face, last, half) >= 0)
        last--;
    return nav_faces_split(faces, index, first - 1, last + 1);
}

static bool has_edge_along(const NavVec3 *ring, size_t corner_count, const NavHalfPlane *half)
{
    uint32_t count = 0;
    for (uint32_t k = 0; k < corner_count; k++)
        count += nav_half_plane_depth(*half, ring[k]) < SNAP;
    return count >= 2;
}

bool nav_faces_cut(NavFaces *faces, uint32_t face, const NavHalfPlane *halves, size_t half_count)
{
    size_t count = nav_faces_clip(faces, face, halves, half_count);
    bool has_part = count > 0;
    for (size_t i = 0; i < half_count && has_part; i++)
        has_part =
            !has_edge_along(faces->ring.items, count, &halves[i]) || cut_by_line(faces, face, &halves[i]);
    return has_part;
}
