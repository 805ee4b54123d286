#include "faces/godot.h"

/* In metres. */
#define LEAST_RISER 0.08
#define RISER_WIDTH 0.025
#define RISER_MARGIN 0.25

/* `clipped` has room for all of `detail`, and may be the same. */
static void keep_left(NavDetailEdges *clipped, const NavDetailEdges *detail, NavVec3 a, NavVec3 b)
{
    double margin = NAV_ON_LINE * nav_plan_distance(a, b);
    size_t count = 0;
    for (size_t i = 0; i < detail->count; i++) {
        clipped->items[count] = detail->items[i];
        count += nav_detail_edge_clip(&clipped->items[count], a, b, margin);
    }
    clipped->count = count;
}

NavDetailEdges nav_godot_halve_detail(NavFaces *faces, const NavDetailEdges *detail, NavVec3 a, NavVec3 b)
{
    NavDetailEdges half = {0};
    if (nav_faces_resize(faces, &half, detail->count))
        keep_left(&half, detail, a, b);
    return half;
}

void nav_godot_add_near_detail(NavFaces *faces, NavDetailEdges *near, const NavDetailEdges *detail,
                               NavBounds bounds)
{
    for (uint32_t i = 0; i < detail->count; i++) {
        const NavDetailEdge *segment = &detail->items[i];
        if (nav_max(segment->a.x, segment->b.x) >= bounds.min.x &&
            nav_min(segment->a.x, segment->b.x) <= bounds.max.x &&
            nav_max(segment->a.z, segment->b.z) >= bounds.min.z &&
            nav_min(segment->a.z, segment->b.z) <= bounds.max.z)
            nav_faces_push(faces, near, *segment);
    }
}

NavDetailEdges nav_godot_clip_detail(NavFaces *faces, const NavCorners *corners, const NavDetailEdges *detail)
{
    NavDetailEdges clipped = {0};
    nav_godot_add_near_detail(faces, &clipped, detail, nav_corners_bounds(faces, corners));
    for (size_t k = 0; k < corners->count; k++)
        keep_left(&clipped, &clipped, nav_corner(faces, corners, k), nav_corner(faces, corners, k + 1));
    return clipped;
}

static NavDetailEdges list_level_detail(NavFaces *faces, const NavFaceData *face)
{
    NavDetailEdges detail = {0};
    for (size_t k = 1; k < face->corners.count; k++) {
        NavDetailEdge edge = {nav_corner(faces, &face->corners, 0), nav_corner(faces, &face->corners, k)};
        edge.a.y = edge.b.y = nav_face_level_height(face);
        nav_faces_push(faces, &detail, edge);
    }
    return detail;
}

/* The height halfway up the riser that a triangle's corner is on, or NAN if the triangle does not show one.
 */
static double get_halfway(NavVec3 corner, NavVec3 a, NavVec3 b)
{
    double along = (corner.x - a.x) * (b.x - a.x) + (corner.z - a.z) * (b.z - a.z);
    double length = nav_plan_distance(a, b);
    if (length == 0)
        return NAN;
    NavVec3 across = nav_mix(a, b, nav_clamp(along / (length * length), 0, 1));
    bool is_riser =
        nav_plan_distance(corner, across) < RISER_WIDTH && fabs(corner.y - across.y) > LEAST_RISER;
    return is_riser ? (corner.y + across.y) / 2 : NAN;
}

/* Finds the upright strips by which the mesh climbs steps. `risers` gets their edges, and each vertex, paired
 * with itself, gets the index in `halfway` of its point halfway up. */
static void find_risers(NavFaces *faces, const NavFaceData *face, NavPairs *risers, NavPositionArray *halfway)
{
    for (uint32_t i = 0; i < face->triangle_count; i++) {
        uint32_t vertices[3];
        NavVec3 p[3];
        nav_tile_triangle(face->tile, face->index, i, vertices);
        for (int k = 0; k < 3; k++)
            p[k] = nav_tile_vertex(face->tile, vertices[k]);
        for (int k = 0; k < 3; k++) {
            NavVec3 point = {p[k].x, get_halfway(p[k], p[(k + 1) % 3], p[(k + 2) % 3]), p[k].z};
            if (isnan(point.y) || !nav_faces_push(faces, halfway, point))
                continue;
            nav_faces_set_pair(faces, risers, vertices[k], vertices[k], halfway->count - 1);
            for (int edge = 0; edge < 3; edge++)
                nav_faces_set_edge(faces, risers, vertices[edge], vertices[(edge + 1) % 3], 0);
        }
    }
}

/* Godot cannot tell a riser's top from its foot, so the ground is taken to pass halfway up, and is left free
 * for a little way on each side. false if that leaves nothing of an edge. */
static bool smooth_risers(const NavPairs *risers, const NavPositionArray *halfway, uint32_t a, uint32_t b,
                          NavDetailEdge *edge)
{
    uint32_t first = nav_pairs_get(risers, a, a), last = nav_pairs_get(risers, b, b);
    if (nav_pairs_get(risers, a, b) != NAV_ABSENT) {
        edge->a = first == NAV_ABSENT ? edge->a : halfway->items[first];
        edge->b = last == NAV_ABSENT ? edge->b : halfway->items[last];
        return true;
    }
    double share = RISER_MARGIN / nav_plan_distance(edge->a, edge->b);
    double from = first == NAV_ABSENT ? 0 : share, to = last == NAV_ABSENT ? 1 : 1 - share;
    *edge = (NavDetailEdge){nav_mix(edge->a, edge->b, from), nav_mix(edge->a, edge->b, to)};
    return from <= to;
}

NavDetailEdges nav_godot_list_detail(NavFaces *faces, const NavFaceData *face)
{
    if (face->is_level)
        return list_level_detail(faces, face);
    const NavTile *tile = face->tile;
    NavDetailEdges detail = {0};
    NavPositionArray halfway = {0};
    NavPairs risers = {0};
    nav_faces_check(faces, nav_reserve(&faces->pool, &detail, 2 * (size_t)face->triangle_count));
    find_risers(faces, face, &risers, &halfway);
    for (uint32_t i = 0; i < face->triangle_count; i++) {
        uint32_t vertices[3];
        nav_tile_triangle(tile, face->index, i, vertices);
        /* This takes each inner edge once, and those reach every vertex but the polygon's own corners. */
        for (int k = 0; k < 3; k++) {
            uint32_t a = vertices[k], b = vertices[(k + 1) % 3];
            if (a > b)
                continue;
            NavDetailEdge edge = {nav_tile_vertex(tile, a), nav_tile_vertex(tile, b)};
            if (halfway.count == 0 || smooth_risers(&risers, &halfway, a, b, &edge))
                nav_faces_push(faces, &detail, edge);
        }
    }
    nav_pairs_clear(&faces->pool, &risers);
    nav_faces_release(faces, halfway);
    if (!face->is_piece)
        return detail;
    NavDetailEdges clipped = nav_godot_clip_detail(faces, &face->corners, &detail);
    nav_faces_release(faces, detail);
    return clipped;
}
