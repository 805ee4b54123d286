#include "model/solid.h"

#include "base/polygon.h"
#include "model/points.h"
#include "model/property.h"

#define WELD_TOLERANCE 1e-7
/* One plus the cosine of the sharpest turn that gets its whole mitre. */
#define LEAST_MITRE 0.01

enum {
    MAX_SHARED_TRIANGLES = 1000000 /* about 700 hills, or 35,000 doorways */
};

static GMutex lock;
static GHashTable *shared;

static NsGeometry *look_up(GBytes *key)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!shared)
        shared = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                       (GDestroyNotify)ns_geometry_unref);
    NsGeometry *geometry = g_hash_table_lookup(shared, key);
    return geometry ? ns_geometry_ref(geometry) : NULL;
}

/* Another thread may have built the same meanwhile, and then its solid is the one. */
static NsGeometry *share(GBytes *key, NsGeometry *built)
{
    static guint triangle_count;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    NsGeometry *known = g_hash_table_lookup(shared, key);
    if (known)
        return ns_geometry_ref(known);
    if (triangle_count >= MAX_SHARED_TRIANGLES) {
        g_hash_table_remove_all(shared);
        triangle_count = 0;
    }
    triangle_count += built->triangle_count;
    g_hash_table_insert(shared, g_bytes_ref(key), ns_geometry_ref(built));
    return ns_geometry_ref(built);
}

NsGeometry *ns_solid_get_shared(NsSolidBuilder build, gconstpointer data, gconstpointer key, gsize key_size)
{
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (const guint8 *)&build, sizeof build);
    g_autoptr(GBytes) whole_key = g_byte_array_free_to_bytes(g_byte_array_append(bytes, key, key_size));
    NsGeometry *known = look_up(whole_key);
    if (known)
        return known;
    g_autoptr(NsGeometry) built = build(data);
    return built ? share(whole_key, built) : NULL;
}

static void add_list(GArray *key, const GArray *list, gsize element_size)
{
    double length = list ? list->len : 0;
    g_array_append_val(key, length);
    if (list)
        g_array_append_vals(key, list->data, list->len * element_size / sizeof(double));
}

NsGeometry *ns_solid_get_shared_for(NsSolidBuilder build, const NsObject *object)
{
    g_autoptr(GArray) key = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(key, (double[]){object->shape, object->size.x, object->size.y, object->size.z}, 4);
    for (const NsProperty *row = ns_shape_properties; row->key || row->shared; row++) {
        const NsProperty *property = row->shared ? row->shared : row;
        if (property->type != NS_VALUE_VECTOR && property->shapes >> object->shape & 1)
            g_array_append_vals(key, (double[]){ns_object_get_property(object, property, 0)}, 1);
    }
    add_list(key, object->points, sizeof(NsWaypoint));
    add_list(key, object->clips, sizeof(NsClipPlane));
    return ns_solid_get_shared(build, object, key->data, key->len * sizeof(double));
}

NsGeometry *ns_solid_from_faces(NsFaceMaker make, const NsObject *object, const NsGeometry *base)
{
    static const NsGeometry nothing = {0};
    const NavVec3 zero = {0, 0, 0}, size = object->size;
    NsTransform to_metres = ns_transform_compose(zero, zero, size);
    NsTransform to_cube = ns_transform_compose(zero, zero, ns_vec3(1 / size.x, 1 / size.y, 1 / size.z));
    g_auto(NsPatchwork) faces;
    ns_patchwork_init(&faces, base ? base : &nothing, &to_metres);
    for (uint32_t i = 0; base && i < base->triangle_count; i++)
        ns_patchwork_keep_triangle(&faces, i);
    make(&faces, object);
    return ns_patchwork_finish(&faces, WELD_TOLERANCE, &to_cube);
}

static NavVec3 raised(NavVec3 point, double height)
{
    return ns_vec3(point.x, point.y + height, point.z);
}

void ns_faces_add_side(NsPatchwork *faces, NavVec3 from, NavVec3 to, double low, double high)
{
    ns_patchwork_add_piece(
        faces, (NavVec3[]){raised(from, low), raised(to, low), raised(to, high), raised(from, high)}, 4);
}

void ns_faces_add_cap(NsPatchwork *faces, const NavVec3 *corners, guint count, double height, gboolean is_top)
{
    g_autofree uint32_t *ring = g_new(uint32_t, count);
    for (guint i = 0; i < count; i++)
        ring[i] = i;
    g_autofree uint32_t *triangles = ns_polygon_triangulate(corners, ring, count);
    for (const uint32_t *face = triangles; face < triangles + 3 * (gsize)(count - 2); face += 3)
        ns_patchwork_add_piece(faces,
                               (NavVec3[]){raised(corners[face[0]], height),
                                           raised(corners[face[is_top ? 1 : 2]], height),
                                           raised(corners[face[is_top ? 2 : 1]], height)},
                               3);
}

void ns_faces_add_prism(NsPatchwork *faces, const NavVec3 *corners, guint count, double low, double high)
{
    ns_faces_add_cap(faces, corners, count, low, FALSE);
    ns_faces_add_cap(faces, corners, count, high, TRUE);
    for (guint i = 0; i < count; i++)
        ns_faces_add_side(faces, corners[i], corners[(i + 1) % count], low, high);
}

static NavVec3 left_of_side(const GArray *line, guint side)
{
    NavVec3 along = ns_vec3_sub(ns_point_at(line, (side + 1) % line->len), ns_point_at(line, side));
    return ns_vec3_normalize(ns_vec3(along.z, 0, -along.x));
}

GArray *ns_line_offset(const GArray *line, gboolean is_loop, double distance)
{
    GArray *beside = ns_points_new();
    guint last = line->len - 1;
    for (guint i = 0; i <= last; i++) {
        NavVec3 before = left_of_side(line, i > 0 ? i - 1 : last * (is_loop != FALSE));
        NavVec3 after = left_of_side(line, i < last || is_loop ? i : last - 1);
        double reach = distance / MAX(1 + ns_vec3_dot(before, after), LEAST_MITRE);
        ns_points_add(beside, ns_vec3_add_scaled(ns_point_at(line, i), ns_vec3_add(before, after), reach));
    }
    return beside;
}

void ns_faces_add_strip(NsPatchwork *faces, const GArray *line, gboolean is_loop, double width, double low,
                        double high)
{
    g_autoptr(GArray) left = ns_line_offset(line, is_loop, width / 2);
    g_autoptr(GArray) right = ns_line_offset(line, is_loop, -width / 2);
    guint last = line->len - 1;
    for (guint i = 0; i < last + (is_loop != FALSE); i++) {
        guint next = (i + 1) % line->len;
        const NavVec3 quad[] = {ns_point_at(right, i), ns_point_at(right, next), ns_point_at(left, next),
                                ns_point_at(left, i)};
        ns_faces_add_cap(faces, quad, 4, low, FALSE);
        ns_faces_add_cap(faces, quad, 4, high, TRUE);
        ns_faces_add_side(faces, quad[0], quad[1], low, high);
        ns_faces_add_side(faces, quad[2], quad[3], low, high);
    }
    if (is_loop)
        return;
    ns_faces_add_side(faces, ns_point_at(left, 0), ns_point_at(right, 0), low, high);
    ns_faces_add_side(faces, ns_point_at(right, last), ns_point_at(left, last), low, high);
}
