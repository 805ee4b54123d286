/* When memory runs out, the step that needed it is skipped and the faces' `status` says so. They may then
 * disagree with their tables, so every loop that follows a table ends on that. The pool frees what is left.
 */
#ifndef NAVCORE_FACES_FACES_H
#define NAVCORE_FACES_FACES_H

#include "faces/tables.h"
#include "geom/vec2.h"

#include <navcore/faces.h>
#include <string.h>

/* Vertices, counter-clockwise from above. */
typedef NavIndexArray NavCorners;

/* What is left of the line from `a` to `b`, in plan. */
typedef struct NavHalfPlane {
    NavVec3 a, b;
} NavHalfPlane;

double nav_half_plane_depth(NavHalfPlane half, NavVec3 point); /* in metres; negative outside */

typedef struct NavFaceData {
    NavPolygonRef polygon;
    const NavTile *tile;
    uint32_t index, triangle_count; /* of the polygon, in its tile */
    uint32_t area, group;
    bool is_crouched, is_piece;
    bool is_level; /* set by nav_faces_join_level(), after which it may reach beyond the polygon */
    NavCorners corners;
} NavFaceData;

struct NavFaces {
    NavPool pool;
    NavStatus status;
    NavMesh *mesh;
    NavPlaces vertices;
    NAV_ARRAY(NavFaceData) list;
    NavPairs owners;    /* of each directed edge, its face */
    NavPairs midpoints; /* the vertex that was put on an edge, for the face beyond to take */
    NavPositionArray ring, ground;
    NAV_ARRAY(double) depths;
    NAV_ARRAY(struct NavClipCorner) kept;
};

static inline bool nav_faces_check(NavFaces *faces, bool has_memory)
{
    if (!has_memory)
        faces->status = NAV_ERROR_NO_MEMORY;
    return has_memory;
}

#define nav_faces_push(faces, array, ...) nav_faces_check(faces, nav_push(&(faces)->pool, array, __VA_ARGS__))
#define nav_faces_resize(faces, array, size) nav_faces_check(faces, nav_resize(&(faces)->pool, array, size))
#define nav_faces_release(faces, array) nav_pool_release(&(faces)->pool, (array).items)

static inline void nav_faces_set_pair(NavFaces *faces, NavPairs *pairs, uint32_t a, uint32_t b,
                                      uint32_t value)
{
    nav_faces_check(faces, nav_pairs_set(&faces->pool, pairs, a, b, value));
}

/* For an edge whose direction does not matter. */
static inline void nav_faces_set_edge(NavFaces *faces, NavPairs *pairs, uint32_t a, uint32_t b,
                                      uint32_t value)
{
    nav_faces_set_pair(faces, pairs, a < b ? a : b, a < b ? b : a, value);
}

static inline uint32_t nav_pairs_get_edge(const NavPairs *pairs, uint32_t a, uint32_t b)
{
    return nav_pairs_get(pairs, a < b ? a : b, a < b ? b : a);
}

static inline NavFaceData *nav_face_at(const NavFaces *faces, size_t index)
{
    return &faces->list.items[index];
}

/* `corner` wraps round in both. */
static inline uint32_t nav_corner_vertex(const NavCorners *corners, size_t corner)
{
    while (corner >= corners->count)
        corner -= corners->count;
    return corners->items[corner];
}

static inline NavVec3 nav_corner(const NavFaces *faces, const NavCorners *corners, size_t corner)
{
    return faces->vertices.points.items[nav_corner_vertex(corners, corner)];
}

static inline size_t nav_corners_find(const NavCorners *corners, uint32_t vertex)
{
    size_t k = 0;
    while (k < corners->count && corners->items[k] != vertex)
        k++;
    return k;
}

static inline uint32_t nav_corners_beyond(const NavFaces *faces, const NavCorners *corners, size_t edge)
{
    return nav_pairs_get(&faces->owners, nav_corner_vertex(corners, edge + 1),
                         nav_corner_vertex(corners, edge));
}

static inline bool nav_is_same_region(const NavFaceData *a, const NavFaceData *b)
{
    return a->area == b->area && a->is_crouched == b->is_crouched && a->group == b->group;
}

/* How far a corner stands out from the line between its neighbours: negative for a reflex one. */
static inline double nav_corner_bulge(NavVec3 before, NavVec3 corner, NavVec3 after)
{
    return nav_half_plane_depth((NavHalfPlane){after, before}, corner);
}

/* Gives the status, and fills in the error. */
NavStatus nav_faces_report(const NavFaces *faces, NavError *error);
/* Clear the copy even if its status is a failure. */
NavFaces nav_faces_copy(const NavFaces *faces);
void nav_faces_clear(NavFaces *faces);
/* NAV_ABSENT if memory runs out. */
uint32_t nav_faces_number_vertex(NavFaces *faces, NavVec3 position);
void nav_faces_own_edges(NavFaces *faces, const NavCorners *corners, uint32_t face);

/* `count` of them from `first` on, wrapping round; or none, if memory runs out. */
NavCorners nav_corners_copy(NavFaces *faces, const NavCorners *corners, size_t first, size_t count);
bool nav_corners_insert(NavFaces *faces, NavCorners *corners, size_t at, const uint32_t *vertices,
                        size_t count);
void nav_corners_remove(NavCorners *corners, size_t at, size_t count);
void nav_corners_rotate(NavCorners *corners, size_t first);                /* makes that corner the first */
double nav_corners_area(const NavFaces *faces, const NavCorners *corners); /* in plan */
NavBounds nav_corners_bounds(const NavFaces *faces, const NavCorners *corners); /* in plan, with a margin */

/* divide.c. These are false if memory runs out. */
bool nav_face_split_edge(NavFaces *faces, NavFaceData *face, size_t edge, NavVec3 point);
/* At the ground, a share of the way along. */
bool nav_face_split_edge_at(NavFaces *faces, uint32_t face, size_t edge, double share);
/* Moves the corners from `first` to `last`, which is greater, to a new face at the end of the list. */
bool nav_faces_split(NavFaces *faces, size_t index, size_t first, size_t last);

/* False if it had them all. */
bool nav_face_take_midpoints(NavFaces *faces, NavFaceData *face);

/* One of a face's corners, or the diagonal between two. */
typedef struct NavCornerChoice {
    size_t first, last;
    double merit;
} NavCornerChoice;

/* These keep the best few in order, and give how many there are. A diagonal's merit is the width of the
 * thinner piece that it leaves. */
size_t nav_corner_choices_insert(NavCornerChoice *best, size_t count, size_t capacity, NavCornerChoice next);
size_t nav_corners_rank_diagonals(const NavFaces *faces, const NavCorners *corners, double least_width,
                                  NavCornerChoice *best, size_t capacity);

/* cut.c. Fills the faces' `ring` with the part of a face that is in all the half-planes, and gives its count.
 */
size_t nav_faces_clip(NavFaces *faces, uint32_t face, const NavHalfPlane *halves, size_t half_count);
/* Cuts the face down to that part, and adds the rest to the list as new faces. False if it has no such part.
 * Call nav_faces_connect() after the last cut. */
bool nav_faces_cut(NavFaces *faces, uint32_t face, const NavHalfPlane *halves, size_t half_count);

/* join.c: makes fewer and larger faces of level ground. */
void nav_faces_join_level(NavFaces *faces);

/* ground.c */
NavVec3 nav_polygon_project(const NavTile *tile, uint32_t polygon,
                            NavVec3 point); /* as nav_faces_project() */
void nav_face_triangle(const NavFaceData *face, uint32_t triangle, NavVec3 corners[3]); /* of its polygon */
double nav_face_level_height(const NavFaceData *face); /* of its polygon's first corner */
/* The faces' `ring` is scratch. These fill it with a face, and keep its part left of a line in plan. */
void nav_faces_start_ring(NavFaces *faces, const NavCorners *corners);
void nav_faces_clip_ring(NavFaces *faces, NavVec3 a, NavVec3 b);

#endif
