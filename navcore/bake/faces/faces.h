/* A tile's faces, and a grid that finds those in a box.
 *
 * A face is a source triangle or, where two lie in one plane, a convex quad. Faces are in tile space: metres
 * from the tile's corner, and from a height near its objects. So floats hold them to a few micrometres, and
 * the four corners of a face fit in one register. */
#ifndef NAVCORE_BAKE_FACES_FACES_H
#define NAVCORE_BAKE_FACES_FACES_H

#include "bake/margins.h"
#include "base/float4.h"
#include "base/wide.h"
#include "geom/placement.h"
#include "geom/vec2.h"

enum {
    NAV_FACE_CORNERS = 4,
};

#define NAV_NO_FACE UINT32_MAX

typedef enum NavFaceKind {
    NAV_FACE_FLOOR, /* within the slope limit */
    NAV_FACE_OTHER,
    NAV_FACE_VOLUME,
    NAV_FACE_BOUNDS,
    NAV_FACE_KINDS,
} NavFaceKind;

/* Its corners are counter-clockwise from above or, if it is upright, from outside. Edge k runs from corner k
 * to the next. A triangle's last corner repeats its first. */
typedef struct NavFace {
    float x[NAV_FACE_CORNERS], y[NAV_FACE_CORNERS], z[NAV_FACE_CORNERS];
    float rise_x, rise_z; /* of a floor */
    float normal_y;       /* the Y of its unit normal */
    uint32_t bin : 22;    /* the index of its object's bin in the tile */
    uint32_t area : 5;
    uint32_t kind : 2; /* NavFaceKind */
    uint32_t is_quad : 1, is_upright : 1;
    uint32_t is_closed : 1; /* it bounds a solid */
} NavFace;

_Static_assert(NAV_MAX_TILE_BINS <= 1 << 22 && NAV_MAX_AREAS <= 1 << 5,
               "a face has room for its bin and area");

/* A face's id is its index, with what a register of faces is most often asked. */
enum {
    NAV_ID_INDEX = (1 << 28) - 1,
    NAV_ID_LOOKS_UP = 1 << 28,
    NAV_ID_UPRIGHT = 1 << 29,
    NAV_ID_KIND_SHIFT = 30,
};

/* The corners of a face in each lane. */
typedef struct NavWideFaces {
    NavWide x[NAV_FACE_CORNERS], y[NAV_FACE_CORNERS], z[NAV_FACE_CORNERS];
} NavWideFaces;

/* The box of a connected part of an object, in tile space. */
typedef struct NavPlacedPart {
    const NavPlacement *placement;
    uint32_t part;
    NavBounds bounds;
} NavPlacedPart;

typedef struct NavFaces {
    NavPool *pool;
    const NavAgentLimits *limits;
    NavVec3 origin; /* of tile space, in the world */
    double size;    /* of the tile */
    double padding;
    double epsilon;          /* in plan: well over the rounding of a float there */
    NAV_ARRAY(NavFace) all;  /* in the order of their bins, and then one that is nowhere */
    NavIndexArray triangles; /* by face, in its geometry */
    const NavTileBin *const *bins;
    bool has_areas;         /* not all the ground is of the one area */
    uint8_t area;           /* that area */
    NavPlacedPart parts[2]; /* the latest shell and the latest ground under one */

    /* The grid. */
    float low[3], scale[3]; /* from tile space to the boxes' units */
    uint32_t shift, side;
    NavIndexArray boxes, entries; /* an array for each of their words, one after the other */
    size_t stride;                /* between those of the entries */
    NavIndexArray starts, found;
} NavFaces;

/* `bins` are one tile's, in the order of nav_placement_compare(). */
bool nav_faces_load(NavFaces *faces, NavTiling tiling, const NavTileBin *const *bins, size_t bin_count,
                    NavMargins *margins);
bool nav_faces_build_grid(NavFaces *faces);
/* Lists in `found` the ids of the faces, of the kinds from `first` to `last`, that may touch a box. */
size_t nav_faces_find(NavFaces *faces, const NavBounds *bounds, NavFaceKind first, NavFaceKind last);
/* The same for all but volumes and bounds. Upright faces must touch a smaller box, within the other. */
size_t nav_faces_find_ground(NavFaces *faces, const NavBounds *bounds, const NavBounds *upright_bounds);

static inline int nav_next_corner(int corner)
{
    return (corner + 1) % NAV_FACE_CORNERS;
}

static inline uint32_t nav_face_id(const NavFace *face, uint32_t index)
{
    return index | (face->normal_y > 0) * NAV_ID_LOOKS_UP | face->is_upright * NAV_ID_UPRIGHT |
           (uint32_t)face->kind << NAV_ID_KIND_SHIFT;
}

static inline const NavFace *nav_face_by_id(const NavFaces *faces, uint32_t id)
{
    return &faces->all.items[id & NAV_ID_INDEX];
}

static inline const NavFace *nav_found_face(const NavFaces *faces, size_t i)
{
    return nav_face_by_id(faces, faces->found.items[i]);
}

/* The id of the face that is nowhere, to fill out a register. */
static inline NavWideInt nav_no_faces(const NavFaces *faces)
{
    return (uint32_t)faces->all.count + (NavWideInt){0};
}

static inline void nav_pad_found(NavFaces *faces, size_t count)
{
    nav_wide_store_ints(faces->found.items + count, nav_no_faces(faces));
    faces->found.count = count;
}

static inline void nav_load_faces(const NavFaces *faces, const uint32_t *ids, NavWideFaces *wide)
{
    const float *rows[NAV_LANES];
    for (int lane = 0; lane < NAV_LANES; lane++)
        rows[lane] = (const float *)nav_face_by_id(faces, ids[lane]);
    nav_wide_transpose(rows, offsetof(NavFace, x) / sizeof(float), wide->x);
    nav_wide_transpose(rows, offsetof(NavFace, y) / sizeof(float), wide->y);
    nav_wide_transpose(rows, offsetof(NavFace, z) / sizeof(float), wide->z);
}

static inline NavMask nav_are_floors(NavWideInt ids)
{
    return ids >> NAV_ID_KIND_SHIFT == NAV_FACE_FLOOR;
}

static inline NavMask nav_are_volumes(NavWideInt ids)
{
    return ids >> NAV_ID_KIND_SHIFT >= NAV_FACE_VOLUME;
}

static inline NavMask nav_have_flag(NavWideInt ids, uint32_t flag)
{
    return (ids & flag) == flag;
}

static inline int nav_face_corner_count(const NavFace *face)
{
    return 3 + face->is_quad;
}

static inline NavVec3 nav_face_corner(const NavFace *face, int corner)
{
    return (NavVec3){face->x[corner], face->y[corner], face->z[corner]};
}

/* +1 on top of a solid, -1 under one, otherwise 0. */
static inline int nav_face_winding(const NavFace *face)
{
    return face->is_closed * ((face->normal_y > 0) - (face->normal_y < 0));
}

static inline NavBounds nav_face_bounds(const NavFace *face)
{
    NavFloat4 x = nav_load4(face->x), y = nav_load4(face->y), z = nav_load4(face->z);
    return (NavBounds){{nav_least4(x), nav_least4(y), nav_least4(z)},
                       {nav_greatest4(x), nav_greatest4(y), nav_greatest4(z)}};
}

static inline NavVec2 nav_floor_gradient(const NavFace *floor)
{
    return (NavVec2){floor->rise_x, floor->rise_z};
}

/* The height of a floor's plane. */
static inline double nav_floor_height(const NavFace *floor, double x, double z)
{
    return floor->y[0] + (x - floor->x[0]) * floor->rise_x + (z - floor->z[0]) * floor->rise_z;
}

/* False if the face is neither over nor under the point. Two faces that share an edge get the same numbers
 * for it, and a face owns only its lower sides in X and Z. So a point is in exactly one of them, which
 * counting a solid's tops and undersides needs. */
static inline bool nav_face_height(const NavFace *face, double x, double z, double *y)
{
    NavFloat4 line = nav_splat4((float)z), zs = nav_load4(face->z), next_z = nav_rotate4(zs);
    uint32_t beyond = nav_less4(line, zs), next = nav_rotate_bits4(beyond);
    if (beyond == next)
        return false;
    NavFloat4 near_z = nav_min4(zs, next_z);
    NavFloat4 t = nav_div4(nav_sub4(line, near_z), nav_sub4(nav_max4(zs, next_z), near_z));
    float cuts[2][NAV_FACE_CORNERS];
    for (int axis = 0; axis < 2; axis++) {
        NavFloat4 here = nav_load4(axis ? face->y : face->x), there = nav_rotate4(here);
        NavFloat4 near = nav_if_less4(zs, next_z, here, there), far = nav_if_less4(zs, next_z, there, here);
        nav_store4(cuts[axis], nav_add4(near, nav_mul4(nav_sub4(far, near), t)));
    }
    uint32_t one = nav_lowest_bit(next & ~beyond), other = nav_lowest_bit(beyond & ~next);
    if ((x < cuts[0][one]) == (x < cuts[0][other]))
        return false;
    *y = nav_lerp(cuts[1][one], cuts[1][other], (x - cuts[0][one]) / ((double)cuts[0][other] - cuts[0][one]));
    return true;
}

#endif
