/* A tile's faces, and a grid that finds those in a box.
 *
 * A face is a source triangle or, where two lie in one plane, a convex quad. Faces are in tile space: metres
 * from the tile's corner, and from a height near its objects. So floats hold them to a few micrometres, and
 * the four corners of a face fit in one register. */
#ifndef NAVCORE_BAKE_FACES_FACES_H
#define NAVCORE_BAKE_FACES_FACES_H

#include "bake/margins.h"
#include "base/float4.h"
#include "geom/placement.h"
#include "geom/vec2.h"

enum {
    NAV_FACE_CORNERS = 4,
    NAV_BOX_BOUNDS = 6,
    NAV_HEIGHT_BANDS = 256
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

typedef struct NavFaceBox {
    int16_t bounds[NAV_BOX_BOUNDS];
} NavFaceBox;

typedef struct NavFaces {
    NavPool *pool;
    const NavAgentLimits *limits;
    NavVec3 origin; /* of tile space, in the world */
    double size;    /* of the tile */
    double padding;
    double epsilon;          /* in plan: well over the rounding of a float there */
    NAV_ARRAY(NavFace) all;  /* in the order of their bins */
    NavIndexArray triangles; /* by face, in its geometry */
    const NavTileBin *const *bins;
    bool has_areas; /* not all the ground is of the one area */
    uint8_t area;   /* that area */

    /* The grid. A bucket lists the faces that touch it, kind by kind, each with its quantised box. */
    NavVec3 low, scale; /* from tile space to the boxes' units */
    int32_t shift, side;
    NAV_ARRAY(NavFaceBox) boxes; /* by face */
    NAV_ARRAY(int16_t) entry_bounds;
    size_t stride;
    NAV_ARRAY(uint16_t) lists;
    NavIndexArray entry_faces, starts;
    NavIndexArray found, stamps;
    uint32_t stamp;
} NavFaces;

/* The stretch of a line along X that a face lies over or under. */
typedef struct NavFaceRow {
    double x[2], y[2];
} NavFaceRow;

/* `bins` are one tile's, in the order of nav_placement_compare(). */
bool nav_faces_load(NavFaces *faces, NavTiling tiling, const NavTileBin *const *bins, size_t bin_count,
                    NavMargins *margins);
bool nav_faces_build_grid(NavFaces *faces);
/* Lists in `found` the faces, of the kinds from `first` to `last`, that may touch a box. */
size_t nav_faces_find(NavFaces *faces, const NavBounds *bounds, NavFaceKind first, NavFaceKind last);

/* A rough rank, below NAV_HEIGHT_BANDS, of the height of a face's bottom. */
uint32_t nav_face_height_band(const NavFaces *faces, uint32_t face);

static inline int nav_next_corner(int corner)
{
    return (corner + 1) % NAV_FACE_CORNERS;
}

static inline const NavFace *nav_found_face(const NavFaces *faces, size_t i)
{
    return &faces->all.items[faces->found.items[i]];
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

/* Narrows each edge's range of fractions to where a value of its corners is between two limits. */
static inline void nav_narrow_edges(NavFloat4 values, float low, float high, NavFloat4 *from, NavFloat4 *to)
{
    NavFloat4 change = nav_sub4(nav_rotate4(values), values), tiny = nav_splat4(1e-15F);
    NavFloat4 per_unit = nav_div4(nav_splat4(1), nav_if_less4(nav_mul4(change, change), tiny, tiny, change));
    NavFloat4 one = nav_mul4(nav_sub4(nav_splat4(low), values), per_unit);
    NavFloat4 other = nav_mul4(nav_sub4(nav_splat4(high), values), per_unit);
    *from = nav_max4(*from, nav_min4(one, other));
    *to = nav_min4(*to, nav_max4(one, other));
}

/* The least and the greatest of a value over those ranges. They are infinite if all are empty. */
static inline void nav_span_edges(NavFloat4 values, NavFloat4 from, NavFloat4 to, float *least,
                                  float *greatest)
{
    NavFloat4 one = nav_toward_next4(values, from), other = nav_toward_next4(values, to);
    *least = nav_least4(nav_if_less4(from, to, nav_min4(one, other), nav_splat4(INFINITY)));
    *greatest = nav_greatest4(nav_if_less4(from, to, nav_max4(one, other), nav_splat4(-INFINITY)));
}

/* Two faces that share an edge get the same numbers for it, and a face owns only its lower sides in X and Z.
 * So a point is in exactly one of them, which counting a solid's tops and undersides needs. */
static inline bool nav_face_row(const NavFace *face, float z, NavFaceRow *row)
{
    NavFloat4 line = nav_splat4(z), zs = nav_load4(face->z), next_z = nav_rotate4(zs);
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
    uint32_t left = cuts[0][one] <= cuts[0][other] ? one : other, right = one ^ other ^ left;
    *row = (NavFaceRow){{cuts[0][left], cuts[0][right]}, {cuts[1][left], cuts[1][right]}};
    return row->x[0] < row->x[1];
}

/* False if the face is neither over nor under the point. */
static inline bool nav_face_height(const NavFace *face, double x, double z, double *y)
{
    NavFaceRow row;
    if (!nav_face_row(face, (float)z, &row) || x < row.x[0] || x >= row.x[1])
        return false;
    *y = nav_lerp(row.y[0], row.y[1], (x - row.x[0]) / (row.x[1] - row.x[0]));
    return true;
}

#endif
