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
    uint32_t group; /* the set of blockers that closes it, or 0. Pieces inherit it */
} NavFace;

/* A face for each polygon, in the mesh's order. It holds a reference to the mesh. */
NAV_API NavStatus nav_faces_create(NavMesh *mesh, const NavAllocator *allocator, NavFaces **faces,
                                   NavError *error);
NAV_API void nav_faces_destroy(NavFaces *faces);

NAV_API NavMesh *nav_faces_mesh(const NavFaces *faces);
NAV_API uint32_t nav_faces_count(const NavFaces *faces);
NAV_API NavFace nav_faces_get(const NavFaces *faces, uint32_t face);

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

/* Divides faces until each has at most that many corners, 3 or more, and either fits or has no edge over
 * `least_edge`, which is positive. */
NAV_API NavStatus nav_faces_divide(NavFaces *faces, uint32_t most_corners,
                                   bool (*fits)(void *user, NavFaces *faces, uint32_t face), void *user,
                                   double least_edge, NavError *error);

NAV_END_DECLS

#endif
