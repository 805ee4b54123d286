/* A mesh as engines take it: one list of vertices, and convex faces that share whole edges by those. */
#ifndef NS_EXPORT_FACES_H
#define NS_EXPORT_FACES_H

#include "base/tables.h"
#include "reach/parts.h"

G_BEGIN_DECLS

typedef struct NsFace {
    NsPolygon source; /* that it is, or is a piece of */
    gboolean is_piece;
    guint area;
    GArray *corners; /* of guint, counter-clockwise from above */
} NsFace;

typedef struct NsFaces {
    NavMesh *mesh;
    GArray *vertices; /* of NavVec3 */
    GArray *faces;    /* of NsFace; in the mesh's order until they are divided */
    GHashTable *numbers;
} NsFaces;

NsFaces *ns_faces_new(NavMesh *mesh);
void ns_faces_free(NsFaces *faces);
/* The number of the vertex at exactly that place, which is added if it is new. */
guint ns_faces_add_vertex(NsFaces *faces, NavVec3 position);
/* For each corner of each face in turn, the face beyond the edge that starts there, or NS_NO_INDEX. */
GArray *ns_faces_list_neighbours(const NsFaces *faces);

/* faces-divide.c */
typedef gboolean (*NsFaceTest)(const NsFaces *faces, const NsFace *face);
/* Divides faces until each has at most that many corners, and either fits or has no edge over `least_edge`.
 */
void ns_faces_divide(NsFaces *faces, guint most_corners, NsFaceTest fits, double least_edge);
/* The triangles that give a face its height, as three NavVec3 each. There is at least one. */
GArray *ns_face_list_ground(const NsFaces *faces, const NsFace *face);
/* The height at `point`, or at the rim beside it. Gives how far inside it is in plan: negative if outside. */
double ns_triangle_get_height(const NavVec3 corners[3], NavVec3 point, double *height);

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsFaces, ns_faces_free)

G_END_DECLS

#endif
