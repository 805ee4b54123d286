/* A mesh as engines take it: one list of vertices, and convex faces that share whole edges by those. */
#ifndef NS_EXPORT_FACES_H
#define NS_EXPORT_FACES_H

#include "analysis/reach/parts.h"
#include "base/tables.h"

G_BEGIN_DECLS

typedef struct NsFace {
    NsPolygon source; /* that it is, or is a piece of */
    gboolean is_piece;
    gboolean is_level; /* set by ns_faces_join_level(), after which it may reach beyond `source` */
    guint area;
    gboolean is_crouched;
    guint blockers;  /* the obstacles that stand on it: see engine-obstacles.h */
    GArray *corners; /* of guint, counter-clockwise from above */
} NsFace;

typedef struct NsFaces {
    NavMesh *mesh;
    GArray *vertices; /* of NavVec3 */
    GArray *faces;    /* of NsFace; in the mesh's order until they are divided */
    GHashTable *numbers;
} NsFaces;

NsFaces *ns_faces_new(NavMesh *mesh);
NsFaces *ns_faces_copy(const NsFaces *faces);
void ns_faces_free(NsFaces *faces);
/* The number of the vertex at exactly that place, which is added if it is new. */
guint ns_faces_add_vertex(NsFaces *faces, NavVec3 position);
/* Makes that corner the first. */
void ns_face_rotate(NsFace *face, guint first);
/* `owners` is a table of pairs: the face that has each directed edge. This enters all the faces. */
GHashTable *ns_faces_map_edges(const NsFaces *faces);
void ns_face_own_edges(GHashTable *owners, const NsFace *face, guint index);
/* The face beyond the edge that starts at a corner, or NS_NO_INDEX. */
guint ns_face_find_beyond(GHashTable *owners, const NsFace *face, guint edge);

/* faces-divide.c
 *
 * No engine joins faces at a T-junction. So whatever puts a vertex on an edge records it in `midpoints`, a
 * table of pairs, from which the face beyond takes it too. */
void ns_face_split_edge(NsFace *face, guint edge, guint vertex, GHashTable *midpoints);
void ns_face_split_edge_at(NsFaces *faces, NsFace *face, guint edge, double share, GHashTable *midpoints);
gboolean ns_face_take_midpoints(NsFace *face, GHashTable *midpoints); /* FALSE if it had them all */
/* Moves the corners from `first` to `last`, which is greater, to a new face at the end of the list. */
void ns_faces_split(NsFaces *faces, guint index, guint first, guint last);

/* One of a face's corners, or the diagonal between two. */
typedef struct NsCornerChoice {
    guint first, last;
    double merit;
} NsCornerChoice;

/* These keep the best few in order, and give how many there are. A diagonal's merit is the width of the
 * thinner piece that it leaves. */
guint ns_corner_choices_insert(NsCornerChoice *best, guint count, guint capacity, NsCornerChoice next);
guint ns_face_rank_diagonals(const NsFaces *faces, const NsFace *face, double least_width,
                             NsCornerChoice *best, guint capacity);

typedef gboolean (*NsFaceTest)(const NsFaces *faces, const NsFace *face);
/* Divides faces until each has at most that many corners, and either fits or has no edge over `least_edge`.
 */
void ns_faces_divide(NsFaces *faces, guint most_corners, NsFaceTest fits, double least_edge);

/* faces-cut.c */

/* What is left of the line from `a` to `b`, in plan. */
typedef struct NsHalfPlane {
    NavVec3 a, b;
} NsHalfPlane;

/* In metres; negative outside. */
static inline double ns_half_plane_get_depth(const NsHalfPlane *half, NavVec3 point)
{
    return ns_plan_turn(half->a, half->b, point) / ns_plan_distance(half->a, half->b);
}

/* How far a corner stands out from the line between its neighbours: negative for a reflex one. */
static inline double ns_corner_get_bulge(NavVec3 before, NavVec3 corner, NavVec3 after)
{
    return ns_half_plane_get_depth(&(NsHalfPlane){after, before}, corner);
}

/* The part of a face that is in all of an array of NsHalfPlane, as a ring of NavVec3. It may be empty. */
GArray *ns_face_clip(const NsFaces *faces, const NsFace *face, const GArray *half_planes);
/* Cuts the face down to that part, and adds the rest to the list as new faces. FALSE if it has no such part.
 */
gboolean ns_faces_cut(NsFaces *faces, guint index, const GArray *half_planes, GHashTable *midpoints);

/* faces-join.c: makes fewer and larger faces of level ground. */
void ns_faces_join_level(NsFaces *faces);

/* faces-ground.c */

/* In metres. The vertices along an edge are rounded, so they miss its line by a little. */
#define NS_ON_LINE 1e-4

/* Keeps the part of a convex ring of NavVec3 that is left of the line from `a` to `b`, in plan. */
void ns_ring_clip(GArray *ring, NavVec3 a, NavVec3 b);
GArray *ns_face_get_ring(const NsFaces *faces, const NsFace *face);
NavBounds ns_face_get_bounds(const NsFaces *faces, const NsFace *face); /* of its plan, with a margin */
/* The triangles that give a face its height, as three NavVec3 each. There is at least one. */
GArray *ns_face_list_ground(const NsFaces *faces, const NsFace *face);
/* The ground straight above or below `point`, which is in or just beside the face in plan. */
NavVec3 ns_face_project(const NsFace *face, NavVec3 point);

static inline NsFace *ns_faces_at(const NsFaces *faces, guint index)
{
    return &g_array_index(faces->faces, NsFace, index);
}

/* `corner` wraps round in both. */
static inline guint ns_face_get_vertex(const NsFace *face, guint corner)
{
    return g_array_index(face->corners, guint, corner % face->corners->len);
}

static inline NavVec3 ns_face_get_corner(const NsFaces *faces, const NsFace *face, guint corner)
{
    return g_array_index(faces->vertices, NavVec3, ns_face_get_vertex(face, corner));
}

static inline guint ns_face_find_corner(const NsFace *face, guint vertex)
{
    guint k = 0;
    while (k < face->corners->len && ns_face_get_vertex(face, k) != vertex)
        k++;
    return k;
}

static inline gboolean ns_faces_share_region(const NsFace *a, const NsFace *b)
{
    return a->area == b->area && a->is_crouched == b->is_crouched && a->blockers == b->blockers;
}

static inline double ns_face_get_plan_area(const NsFaces *faces, const NsFace *face)
{
    double twice = 0;
    for (guint k = 2; k < face->corners->len; k++)
        twice += ns_plan_turn(ns_face_get_corner(faces, face, 0), ns_face_get_corner(faces, face, k - 1),
                              ns_face_get_corner(faces, face, k));
    return twice / 2;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsFaces, ns_faces_free)

G_END_DECLS

#endif
