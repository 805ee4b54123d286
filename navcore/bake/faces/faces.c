/* Makes a tile's faces from its objects' triangles. The slope limit applies here. */
#include "bake/faces/faces.h"

#include "geom/clip.h"

#include <string.h>

/* Two triangles are one face if its diagonals pass within both of these of each other: in metres, and as a
 * fraction of its size. */
#define MAX_TWIST 5e-5
#define MAX_TWIST_FRACTION 1e-4
/* The Y of a unit normal, below which a face leans less than 0.1 mm in an agent's height. */
#define UPRIGHT_NORMAL_Y 5e-5

/* In metres: tile space starts at a multiple of this height. */
#define HEIGHT_BAND 64.0

enum {
    MAX_CLIPPED = NAV_FACE_CORNERS + NAV_SIDES
};

typedef struct Loader {
    NavFaces *faces;
    NavMargins *margins;
    const NavPlacement *placement;
    double transform[3][4]; /* to tile space */
    uint32_t bin;
    NavFaceKind kind; /* of its faces, unless they are floors */
    bool is_large;    /* it reaches more than a tile beyond this one */
    size_t room;      /* the most faces that there can be */
    bool has_failed;
} Loader;

static inline NavVec3 normal_at(const NavVec3 *corners, int corner)
{
    NavVec3 here = corners[corner];
    return nav_cross(nav_subtract(corners[nav_next_corner(corner)], here),
                     nav_subtract(corners[(corner + NAV_FACE_CORNERS - 1) % NAV_FACE_CORNERS], here));
}

static inline bool is_one_face(const NavVec3 *corners, NavVec3 normal, double size)
{
    double twist = fabs(nav_dot(normal, nav_subtract(corners[1], corners[0])));
    if (twist > MAX_TWIST * size ||
        twist * twist > MAX_TWIST_FRACTION * MAX_TWIST_FRACTION * size * size * size)
        return false;
    /* The normals at opposite corners add up to the whole. */
    NavVec3 first = normal_at(corners, 0), second = normal_at(corners, 1);
    double one = nav_dot(first, normal), other = nav_dot(second, normal);
    bool is_convex = (nav_min(one, other) > 0) & (nav_max(one, other) < size * size);
    /* Counting a solid's tops and undersides needs a face that does not fold over in plan. */
    double fold = 1e-9 * size;
    bool is_unfolded = (nav_min(first.y, second.y) >= nav_min(normal.y, 0) - fold) &
                       (nav_max(first.y, second.y) <= nav_max(normal.y, 0) + fold);
    return is_convex & is_unfolded;
}

/* A triangle's last corner repeats its first. */
static inline void put_corners(NavFace *face, const NavVec3 *corners, bool is_quad, bool is_reversed)
{
    static const uint8_t orders[2][2][NAV_FACE_CORNERS] = {{{0, 1, 2, 0}, {0, 2, 1, 0}},
                                                           {{0, 1, 2, 3}, {0, 3, 2, 1}}};
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        const NavVec3 *corner = &corners[orders[is_quad][is_reversed][k]];
        face->x[k] = (float)corner->x;
        face->y[k] = (float)corner->y;
        face->z[k] = (float)corner->z;
    }
    face->is_quad = is_quad;
}

/* Keeps what is within the padding on one side. Faces that share an edge get the same point on it. */
static size_t clip_to_side(const NavFaces *faces, NavVec3 *corners, size_t count, int side)
{
    double distances[MAX_CLIPPED], limit = faces->padding + (side < NAV_MINUS_X ? faces->size : 0);
    NavClipCorner kept[MAX_CLIPPED];
    NavVec3 before[MAX_CLIPPED];
    for (size_t i = 0; i < count; i++) {
        before[i] = corners[i];
        distances[i] = corners[i].x * nav_side_x(side) + corners[i].z * nav_side_z(side) - limit;
    }
    count = nav_clip_polygon(distances, count, 0, kept, MAX_CLIPPED);
    for (size_t i = 0; i < count; i++) {
        size_t in = distances[kept[i].from] <= 0 ? kept[i].from : kept[i].to,
               out = kept[i].from + kept[i].to - in;
        corners[i] = in == out
                         ? before[in]
                         : nav_mix(before[in], before[out], distances[in] / (distances[in] - distances[out]));
    }
    return count;
}

/* Replaces the latest face. Floats would not hold the far corners of a huge one finely enough. */
static void add_clipped(Loader *loader, const NavVec3 *corners, bool is_reversed, size_t count)
{
    NavFaces *faces = loader->faces;
    const NavFace model = faces->all.items[--faces->all.count];
    NavVec3 clipped[MAX_CLIPPED];
    memcpy(clipped, corners, count * sizeof *corners);
    for (int side = 0; side < NAV_SIDES; side++)
        count = clip_to_side(faces, clipped, count, side);
    loader->room += MAX_CLIPPED / 2;
    loader->has_failed |= !nav_reserve(faces->pool, &faces->all, loader->room) ||
                          !nav_reserve(faces->pool, &faces->triangles, loader->room);
    for (size_t i = 1; i + 1 < count && !loader->has_failed; i += 2) {
        const NavVec3 fan[NAV_FACE_CORNERS] = {clipped[0], clipped[i], clipped[i + 1],
                                               clipped[i + 2 < count ? i + 2 : 0]};
        faces->all.items[faces->all.count] = model;
        put_corners(&faces->all.items[faces->all.count++], fan, i + 2 < count, is_reversed);
    }
}

/* There must be room. */
static inline void add_face(Loader *loader, const NavVec3 *corners, bool is_quad, NavVec3 normal, double size,
                            bool is_closed)
{
    NavFaces *faces = loader->faces;
    const NavPlacement *placement = loader->placement;
    NavFace *face = &faces->all.items[faces->all.count++];
    double up = placement->mirrored ? -normal.y : normal.y, normal_y = up / size;
    bool is_upright = fabs(up) < UPRIGHT_NORMAL_Y * size, is_floor = up >= faces->limits->min_normal_y * size;
    bool is_reversed = is_upright ? placement->mirrored : normal.y < 0;
    double per_rise = is_floor & (loader->kind == NAV_FACE_OTHER) ? -1 / normal.y : 0;
    nav_margin_record(&loader->margins->min_normal_y, normal_y - faces->limits->min_normal_y);
    face->rise_x = (float)(normal.x * per_rise);
    face->rise_z = (float)(normal.z * per_rise);
    face->normal_y = (float)normal_y;
    face->bin = loader->bin;
    face->area = placement->area;
    face->kind = loader->kind - (is_floor & (loader->kind == NAV_FACE_OTHER));
    face->is_upright = is_upright;
    face->is_closed = is_closed;
    put_corners(face, corners, is_quad, is_reversed);
    if (!loader->is_large)
        return;
    double middle = faces->size / 2, farthest = 0;
    for (int k = 0; k < 3 + is_quad; k++)
        farthest = nav_max(farthest, nav_max(fabs(corners[k].x - middle), fabs(corners[k].z - middle)));
    if (farthest > 3 * middle)
        add_clipped(loader, corners, is_reversed, 3 + (size_t)is_quad);
}

static inline void add_triangle(Loader *loader, NavVec3 a, NavVec3 b, NavVec3 c, bool is_closed)
{
    NavVec3 normal = nav_cross(nav_subtract(b, a), nav_subtract(c, a));
    double size = nav_norm(normal);
    if (size > 0)
        add_face(loader, (NavVec3[]){a, b, c}, false, normal, size, is_closed);
}

/* Adds a triangle together with its quad mate. */
static inline void add_pair(Loader *loader, uint32_t triangle)
{
    const NavGeometry *geometry = loader->placement->geometry;
    bool is_closed = nav_placement_bounds_solid(loader->placement, triangle);
    uint32_t vertices[NAV_FACE_CORNERS];
    bool is_pair = nav_geometry_quad_corners(geometry, triangle, vertices);
    NavVec3 p[NAV_FACE_CORNERS];
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        p[k] = nav_transform_point((const double(*)[4])loader->transform, geometry->vertices[vertices[k]]);
    if (is_pair) {
        NavVec3 normal = nav_cross(nav_subtract(p[2], p[0]), nav_subtract(p[3], p[1]));
        double size = nav_norm(normal);
        if (is_one_face(p, normal, size)) {
            add_face(loader, p, true, normal, size, is_closed);
            return;
        }
    }
    add_triangle(loader, p[0], p[1], p[3], is_closed);
    if (is_pair)
        add_triangle(loader, p[2], p[3], p[1], is_closed);
}

static inline void prefetch_ahead(const NavTileBin *bin, size_t i)
{
    const NavGeometry *geometry = bin->placement->geometry;
    if (!bin->triangles || i + 2 * (size_t)NAV_PREFETCH_DISTANCE >= bin->triangle_count)
        return;
    uint32_t far = bin->triangles[i + 2 * (size_t)NAV_PREFETCH_DISTANCE];
    nav_prefetch(&geometry->indices[3 * far]);
    nav_prefetch(&geometry->quad_mates[far]);
    nav_geometry_prefetch_vertices(geometry, bin->triangles[i + NAV_PREFETCH_DISTANCE]);
}

static void add_bin(Loader *loader, const NavTileBin *bin)
{
    NavFaces *faces = loader->faces;
    const NavPlacement *placement = loader->placement = bin->placement;
    memcpy(loader->transform, placement->transform, sizeof loader->transform);
    loader->transform[0][3] -= faces->origin.x;
    loader->transform[1][3] -= faces->origin.y;
    loader->transform[2][3] -= faces->origin.z;
    loader->kind = placement->role == NAV_ROLE_GROUND   ? NAV_FACE_OTHER
                   : placement->role == NAV_ROLE_VOLUME ? NAV_FACE_VOLUME
                                                        : NAV_FACE_BOUNDS;
    NavVec3 low = nav_subtract(placement->bounds.min, faces->origin),
            high = nav_subtract(placement->bounds.max, faces->origin);
    loader->is_large = nav_min(low.x, low.z) < -faces->size || nav_max(high.x, high.z) > 2 * faces->size;
    faces->has_areas |= placement->role != NAV_ROLE_GROUND || placement->area != faces->area;
    for (uint32_t i = 0; i < bin->triangle_count; i++) {
        prefetch_ahead(bin, i);
        uint32_t triangle = bin->triangles ? bin->triangles[i] : i;
        if (placement->geometry->quad_mates[triangle] >= triangle)
            add_pair(loader, triangle);
        while (faces->triangles.count < faces->all.count)
            faces->triangles.items[faces->triangles.count++] = triangle;
    }
}

bool nav_faces_load(NavFaces *faces, NavTiling tiling, const NavTileBin *const *bins, size_t bin_count,
                    NavMargins *margins)
{
    NavVec3 corner = {(double)bins[0]->tile_x * NAV_TILE_UNITS, 0, (double)bins[0]->tile_z * NAV_TILE_UNITS};
    faces->origin = nav_lattice_to_world(corner, tiling.cell_size);
    faces->size = tiling.cell_size * NAV_TILE_CELLS;
    faces->padding = tiling.padding;
    faces->epsilon = nav_max(3e-4, 1e-5 * faces->size);
    faces->area = bins[0]->placement->area;
    faces->has_areas = faces->limits->has_bounds;
    faces->bins = bins;
    faces->parts[0].placement = faces->parts[1].placement = NULL;
    faces->all.count = faces->triangles.count = 0;
    Loader loader = {faces, .margins = margins, .room = 1};
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < bin_count; i++) {
        loader.room += bins[i]->triangle_count;
        low = nav_min(low, bins[i]->placement->bounds.min.y);
        high = nav_max(high, bins[i]->placement->bounds.max.y);
    }
    faces->origin.y = HEIGHT_BAND * nav_round(nav_clamp(0, low, high) / HEIGHT_BAND);
    if (loader.room > NAV_ID_INDEX / 2 || !nav_reserve(faces->pool, &faces->all, loader.room) ||
        !nav_reserve(faces->pool, &faces->triangles, loader.room))
        return false;
    for (; loader.bin < bin_count; loader.bin++)
        add_bin(&loader, bins[loader.bin]);
    NavFace *nowhere = &faces->all.items[faces->all.count];
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        nowhere->x[k] = nowhere->y[k] = nowhere->z[k] = 1e9F;
    return !loader.has_failed && nav_faces_build_grid(faces);
}
