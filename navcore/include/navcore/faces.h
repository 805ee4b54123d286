/* A mesh as other engines take it: one list of vertices, and convex faces that share whole edges by those.
 * Use a set of faces from one thread at a time. After any call on it has run out of memory, it is only fit to
 * be destroyed. */
#ifndef NAVCORE_FACES_H
#define NAVCORE_FACES_H

#include "query.h"

NAV_BEGIN_DECLS

#define NAV_NO_FACE UINT32_MAX
/* In metres. The vertices along an edge are rounded, so they miss its line by up to this. */
#define NAV_ON_LINE 1e-4

typedef struct NavFaces NavFaces;

typedef struct NavFace {
    NavPolygonRef polygon;   /* that it is, or is a piece of */
    const uint32_t *corners; /* vertices, counter-clockwise from above; good until the faces change */
    uint32_t corner_count, index;
    uint32_t area, is_crouched;
    uint32_t group; /* the caller's own, and 0 at first. Pieces inherit it */
} NavFace;

/* A face for each polygon, in the mesh's order. It holds a reference to the mesh. */
NAV_API NavStatus nav_faces_create(NavMesh *mesh, const NavAllocator *allocator, NavFaces **faces,
                                   NavError *error);
NAV_API void nav_faces_destroy(NavFaces *faces);

NAV_API NavMesh *nav_faces_mesh(const NavFaces *faces);
NAV_API uint32_t nav_faces_count(const NavFaces *faces);
NAV_API NavFace nav_faces_get(const NavFaces *faces, uint32_t face);
NAV_API void nav_faces_set_group(NavFaces *faces, uint32_t face, uint32_t group);

/* Faces with the same area, group and stance are of one region: they have one cost, and are switched
 * together. This gives the next face after `first` that is of another, or else their count. */
NAV_API uint32_t nav_faces_region_end(const NavFaces *faces, uint32_t first);

NAV_API uint32_t nav_faces_vertex_count(const NavFaces *faces);
NAV_API NavVec3 nav_faces_vertex(const NavFaces *faces, uint32_t vertex);
/* Gives the vertex at exactly that place, which is added if it is new. */
NAV_API NavStatus nav_faces_add_vertex(NavFaces *faces, NavVec3 position, uint32_t *vertex, NavError *error);

/* Gives each face the vertices that cuts have put on its edges, since no engine joins faces at a T-junction,
 * and finds the neighbours. */
NAV_API NavStatus nav_faces_connect(NavFaces *faces, NavError *error);
/* As of the last nav_faces_connect(): the face beyond the edge that starts at a corner, or NAV_NO_FACE. */
NAV_API uint32_t nav_faces_neighbour(const NavFaces *faces, uint32_t face, uint32_t edge);

/* The triangles that give a face its height, as `count` corners, which are good until the next call. */
NAV_API NavStatus nav_faces_ground(NavFaces *faces, uint32_t face, const NavVec3 **corners, size_t *count,
                                   NavError *error);
/* The ground straight above or below `point`, which is in or just beside the face in plan. */
NAV_API NavVec3 nav_faces_project(const NavFaces *faces, uint32_t face, NavVec3 point);

/* What is left of the line from `a` to `b`, in plan. */
typedef struct NavHalfPlane {
    NavVec3 a, b;
} NavHalfPlane;

NAV_API double nav_half_plane_depth(NavHalfPlane half, NavVec3 point); /* in metres; negative outside */

/* The part of a face that is in all the half-planes, as a ring that is good until the next call. It may be
 * empty. */
NAV_API NavStatus nav_faces_clip(NavFaces *faces, uint32_t face, const NavHalfPlane *halves,
                                 size_t half_count, const NavVec3 **ring, size_t *count, NavError *error);
/* Cuts the face down to that part, if it has one, and adds the rest to the list as new faces. Call
 * nav_faces_connect() after the last cut. */
NAV_API NavStatus nav_faces_cut(NavFaces *faces, uint32_t face, const NavHalfPlane *halves, size_t half_count,
                                bool *has_part, NavError *error);

/* Divides faces until each has at most that many corners, 3 or more, and either fits or has no edge over
 * `least_edge`, which is positive. */
NAV_API NavStatus nav_faces_divide(NavFaces *faces, uint32_t most_corners,
                                   bool (*fits)(void *user, NavFaces *faces, uint32_t face), void *user,
                                   double least_edge, NavError *error);

/* For engines whose links have no width, a link's span becomes several passages from point to point. */
NAV_API double nav_link_span_width(const NavLinkSpan *span);
/* How many passages to spread evenly over that width. */
NAV_API uint32_t nav_mesh_passage_count(const NavMesh *mesh, double width);
/* The ends on the mesh of the passage at a share of the way across. False if the query has no ground. */
NAV_API bool nav_query_passage(NavQuery *query, const NavLinkSpan *span, double share, NavPoint *start,
                               NavPoint *end);

NAV_END_DECLS

#endif
