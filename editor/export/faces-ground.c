/* The detail mesh under a face. */
#include "export/faces.h"
#include "navcore/geom/clip.h"

void ns_ring_clip(GArray *ring, NavVec3 a, NavVec3 b)
{
    guint count = ring->len;
    double margin = NS_ON_LINE * ns_plan_distance(a, b), *distances = g_newa(double, count);
    gboolean reaches_in = FALSE;
    for (guint i = 0; i < count; i++) {
        distances[i] = -ns_plan_turn(a, b, g_array_index(ring, NavVec3, i));
        reaches_in |= distances[i] < -margin;
    }
    NavClipCorner *kept = g_newa(NavClipCorner, 2 * (gsize)count);
    size_t total = reaches_in ? nav_clip_polygon(distances, count, margin, kept, 2 * (gsize)count) : 0;
    for (size_t i = 0; i < total; i++) {
        NavVec3 corner = g_array_index(ring, NavVec3, kept[i].from);
        if (kept[i].to != kept[i].from)
            corner = ns_vec3_lerp(corner, g_array_index(ring, NavVec3, kept[i].to), kept[i].fraction);
        g_array_append_val(ring, corner);
    }
    g_array_remove_range(ring, 0, count);
}

static void add_fan(GArray *triangles, const GArray *ring)
{
    for (guint i = 2; i < ring->len; i++) {
        g_array_append_vals(triangles, ring->data, 1);
        g_array_append_vals(triangles, &g_array_index(ring, NavVec3, i - 1), 2);
    }
}

GArray *ns_face_get_ring(const NsFaces *faces, const NsFace *face)
{
    GArray *ring = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(NavVec3)), face->corners->len);
    for (guint k = 0; k < ring->len; k++)
        g_array_index(ring, NavVec3, k) = ns_face_get_corner(faces, face, k);
    return ring;
}

NavBounds ns_face_get_bounds(const NsFaces *faces, const NsFace *face)
{
    NavBounds bounds = ns_bounds_empty();
    for (guint k = 0; k < face->corners->len; k++)
        bounds = ns_bounds_add(bounds, ns_face_get_corner(faces, face, k));
    NavVec3 margin = ns_vec3(NS_ON_LINE, INFINITY, NS_ON_LINE);
    return (NavBounds){ns_vec3_sub(bounds.min, margin), ns_vec3_add(bounds.max, margin)};
}

static gboolean is_beside(const NavVec3 p[3], NavBounds bounds)
{
    return MAX(MAX(p[0].x, p[1].x), p[2].x) < bounds.min.x ||
           MIN(MIN(p[0].x, p[1].x), p[2].x) > bounds.max.x ||
           MAX(MAX(p[0].z, p[1].z), p[2].z) < bounds.min.z || MIN(MIN(p[0].z, p[1].z), p[2].z) > bounds.max.z;
}

static gboolean is_within(const NavVec3 p[3], NavVec3 a, NavVec3 b)
{
    double margin = NS_ON_LINE * ns_plan_distance(a, b);
    return ns_plan_turn(a, b, p[0]) > margin && ns_plan_turn(a, b, p[1]) > margin &&
           ns_plan_turn(a, b, p[2]) > margin;
}

GArray *ns_face_list_ground(const NsFaces *faces, const NsFace *face)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    g_autoptr(GArray) ring = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    NavBounds bounds = ns_face_get_bounds(faces, face);
    for (uint32_t i = 0; i < face->source.triangle_count; i++) {
        NavVec3 corners[3];
        ns_polygon_get_triangle(&face->source, i, corners);
        if (face->is_piece && is_beside(corners, bounds))
            continue;
        g_array_append_vals(g_array_set_size(ring, 0), corners, 3);
        for (guint k = 0; face->is_piece && ring->len > 0 && k < face->corners->len; k++) {
            NavVec3 a = ns_face_get_corner(faces, face, k), b = ns_face_get_corner(faces, face, k + 1);
            if (!is_within(corners, a, b))
                ns_ring_clip(ring, a, b);
        }
        add_fan(triangles, ring);
    }
    if (triangles->len == 0) {
        g_autoptr(GArray) corners = ns_face_get_ring(faces, face);
        add_fan(triangles, corners);
    }
    return triangles;
}

/* The height at `point`, or at the edge beside it. Gives how far inside it is in plan: negative if outside.
 */
static double get_triangle_height(const NavVec3 corners[3], NavVec3 point, double *height)
{
    double whole = ns_plan_turn(corners[0], corners[1], corners[2]), depth = INFINITY, sum = 0, weighed = 0;
    *height = corners[0].y;
    if (whole <= 0)
        return -INFINITY;
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[(k + 1) % 3], b = corners[(k + 2) % 3];
        double weight = ns_plan_turn(a, b, point);
        depth = fmin(depth, weight / ns_plan_distance(a, b));
        sum += fmax(weight, 0);
        weighed += fmax(weight, 0) * corners[k].y;
    }
    *height = weighed / sum;
    return depth;
}

NavVec3 ns_face_project(const NsFace *face, NavVec3 point)
{
    /* A straight edge may pass far above or below the ground, so the nearest point in 3D will not do. */
    double best = -INFINITY;
    for (uint32_t i = 0; i < face->source.triangle_count; i++) {
        NavVec3 corners[3];
        ns_polygon_get_triangle(&face->source, i, corners);
        double height, depth = get_triangle_height(corners, point, &height);
        if (depth > best) {
            best = depth;
            point.y = height;
        }
    }
    return point;
}
