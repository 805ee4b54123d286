/* Cuts a convex polygon into a face. */
#include "export/faces.h"
#include "navcore/geom/clip.h"

/* In metres. A corner this near a cut is on it, so that no sliver is left between them. */
#define SNAP 0.001

GArray *ns_face_clip(const NsFaces *faces, const NsFace *face, const GArray *half_planes)
{
    GArray *ring = ns_face_get_ring(faces, face);
    for (guint i = 0; i < half_planes->len && ring->len > 0; i++)
        ns_ring_clip(ring, g_array_index(half_planes, NsHalfPlane, i).a,
                     g_array_index(half_planes, NsHalfPlane, i).b);
    return ring;
}

static int find_side(const NsFaces *faces, const NsFace *face, guint corner, const NsHalfPlane *half)
{
    double depth = ns_half_plane_get_depth(half, ns_face_get_corner(faces, face, corner));
    return (depth > SNAP) - (depth < -SNAP);
}

static void split_crossed_edges(NsFaces *faces, NsFace *face, const NsHalfPlane *half, GHashTable *midpoints)
{
    gsize count = face->corners->len;
    double *depths = g_newa(double, count);
    for (guint k = 0; k < count; k++)
        depths[k] = ns_half_plane_get_depth(half, ns_face_get_corner(faces, face, k));
    NavClipCorner *kept = g_newa(NavClipCorner, 2 * count);
    for (size_t i = 0, total = nav_clip_polygon(depths, count, SNAP, kept, 2 * count); i < total; i++)
        if (kept[i].to != kept[i].from)
            ns_face_split_edge_at(faces, face, kept[i].from + face->corners->len - count, kept[i].fraction,
                                  midpoints);
}

/* FALSE if none of the face is inside. */
static gboolean cut_by_line(NsFaces *faces, guint index, const NsHalfPlane *half, GHashTable *midpoints)
{
    NsFace *face = ns_faces_at(faces, index);
    ns_face_take_midpoints(face, midpoints);
    split_crossed_edges(faces, face, half, midpoints);
    guint count = face->corners->len, inner = 0;
    while (inner < count && find_side(faces, face, inner, half) <= 0)
        inner++;
    if (inner == count)
        return FALSE;
    ns_face_rotate(face, inner);
    guint first = 1, last = count - 1;
    while (first < count && find_side(faces, face, first, half) >= 0)
        first++;
    if (first == count)
        return TRUE;
    while (find_side(faces, face, last, half) >= 0)
        last--;
    ns_faces_split(faces, index, first - 1, last + 1);
    return TRUE;
}

static gboolean has_edge_along(const GArray *ring, const NsHalfPlane *half)
{
    guint count = 0;
    for (guint k = 0; k < ring->len; k++)
        count += ns_half_plane_get_depth(half, g_array_index(ring, NavVec3, k)) < SNAP;
    return count >= 2;
}

gboolean ns_faces_cut(NsFaces *faces, guint index, const GArray *half_planes, GHashTable *midpoints)
{
    g_autoptr(GArray) ring = ns_face_clip(faces, ns_faces_at(faces, index), half_planes);
    for (guint i = 0; i < half_planes->len; i++) {
        const NsHalfPlane *half = &g_array_index(half_planes, NsHalfPlane, i);
        if (has_edge_along(ring, half) && !cut_by_line(faces, index, half, midpoints))
            return FALSE;
    }
    return ring->len > 0;
}
