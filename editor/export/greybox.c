#include "export/greybox.h"

#include <string.h>

#include "base/number.h"
#include "model/shape.h"

enum {
    PLAIN_COLOR = 0xc8c8c8
};

struct NsGreybox {
    GHashTable *meshes; /* by the bytes of a list of Part */
};

/* An instance as its object's node sees it. It has no padding, so that its bytes can be compared. */
typedef struct Part {
    const NsGeometry *geometry;
    NsTransform transform;
    guint32 color, is_static;
} Part;

static void free_mesh(gpointer data)
{
    NsGreyboxMesh *mesh = data;
    g_array_unref(mesh->vertices);
    g_array_unref(mesh->indices);
    g_array_unref(mesh->colliding);
    g_free(mesh);
}

NsGreybox *ns_greybox_new(void)
{
    NsGreybox *greybox = g_new(NsGreybox, 1);
    greybox->meshes =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, free_mesh);
    return greybox;
}

void ns_greybox_free(NsGreybox *greybox)
{
    g_hash_table_unref(greybox->meshes);
    g_free(greybox);
}

static gboolean only_holds(const NsObject *object)
{
    return object->shape == NS_SHAPE_GROUP || object->shape == NS_SHAPE_PREFAB;
}

gboolean ns_greybox_has_node(const NsObject *object)
{
    return !ns_object_is_markup(object) && (!ns_shape_cuts(object->shape) || object->properties);
}

/* A ladder goes beside its wall, whose transform would otherwise move it. */
const NsObject *ns_greybox_find_holder(const NsLevel *level, const NsObject *object)
{
    do
        object = ns_level_find_object(level, object->parent);
    while (object && !only_holds(object));
    return object;
}

void ns_greybox_get_pose(const NsObject *object, NavVec3 *position, NavVec3 *rotation)
{
    *position = *rotation = ns_vec3(0, 0, 0);
    if (!only_holds(object))
        ns_export_get_pose(object, position, rotation);
}

NavVec3 ns_greybox_get_tangent(NavVec3 normal)
{
    NavVec3 level = ns_vec3_cross(ns_vec3(0, 1, 0), normal);
    return ns_vec3_length(level) > 1e-4 ? ns_vec3_normalize(level) : ns_vec3(1, 0, 0);
}

/* Rounded, so that copies which stand elsewhere have the same. */
static GBytes *list_parts(const NsObject *object)
{
    NavVec3 position, rotation;
    ns_greybox_get_pose(object, &position, &rotation);
    NsTransform frame = ns_transform_compose(position, rotation, ns_vec3(1, 1, 1)), inverse;
    ns_transform_invert(&frame, &inverse);
    GByteArray *parts = g_byte_array_new();
    for (guint i = 0; i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        Part part = {instance->geometry, ns_transform_multiply(&inverse, &instance->transform),
                     instance->color, instance->is_static != FALSE};
        double step =
            1e-6 /
            fmax(1, ns_vec3_length(ns_bounds_size(ns_bounds_add(part.geometry->bounds, ns_vec3(0, 0, 0)))));
        for (int k = 0; k < 12; k++)
            part.transform.m[k / 4][k % 4] = round(part.transform.m[k / 4][k % 4] / step) * step + 0.0;
        if (!instance->is_ghost)
            g_byte_array_append(parts, (const guint8 *)&part, sizeof part);
    }
    return g_byte_array_free_to_bytes(parts);
}

static guint hash_vertex(gconstpointer key)
{
    const NsGreyboxVertex *vertex = key;
    double mixed = ns_vec3_dot(vertex->position, ns_vec3(1, G_PI, G_E)) +
                   ns_vec3_dot(vertex->normal, ns_vec3(G_SQRT2, G_LN2, G_LN10));
    return g_double_hash(&mixed) ^ (guint)(gint64)fmod(mixed * 1e6, G_MAXINT);
}

static gboolean vertices_equal(gconstpointer first, gconstpointer second)
{
    const NsGreyboxVertex *a = first, *b = second;
    return ns_vec3_equal(a->position, b->position) && ns_vec3_equal(a->normal, b->normal);
}

/* The texture starts at a corner of the mesh, so that a grid on it lines up with the object's edges. */
static void add_triangle(NsGreyboxMesh *mesh, GHashTable *numbers, const NavVec3 corners[3], NavVec3 origin)
{
    NavVec3 normal = ns_vec3_tidy(ns_triangle_get_normal(corners));
    NavVec3 tangent = ns_greybox_get_tangent(normal), down = ns_vec3_cross(tangent, normal);
    for (int k = 0; k < 3; k++) {
        NavVec3 arm = ns_vec3_sub(corners[k], origin);
        NsGreyboxVertex vertex = {corners[k], normal, ns_number_tidy(ns_vec3_dot(arm, tangent)),
                                  ns_number_tidy(ns_vec3_dot(arm, down))};
        gpointer number = GUINT_TO_POINTER(mesh->vertices->len);
        if (!g_hash_table_lookup_extended(numbers, &vertex, NULL, &number)) {
            number = GUINT_TO_POINTER(mesh->vertices->len);
            g_hash_table_insert(numbers, g_memdup2(&vertex, sizeof vertex), number);
            g_array_append_val(mesh->vertices, vertex);
        }
        g_array_append_vals(mesh->indices, &(guint32){GPOINTER_TO_UINT(number)}, 1);
    }
}

static void add_parts(NsGreyboxMesh *mesh, const Part *parts, gsize count)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(hash_vertex, vertices_equal, g_free, NULL);
    NavBounds bounds = ns_bounds_empty();
    for (gsize i = 0; i < count; i++)
        bounds = ns_bounds_union(bounds, ns_transform_bounds(&parts[i].transform, parts[i].geometry->bounds));
    for (const Part *part = parts; part < parts + count; part++) {
        gboolean is_mirrored = ns_transform_determinant(&part->transform) < 0;
        for (uint32_t triangle = 0; triangle < part->geometry->triangle_count; triangle++) {
            NavVec3 corners[3];
            for (int k = 0; k < 3; k++)
                corners[k] = ns_vec3_tidy(
                    ns_transform_point(&part->transform, ns_geometry_get_corner(part->geometry, triangle,
                                                                                is_mirrored ? 2 - k : k)));
            /* One with no area has no normal. */
            if (ns_vec3_length(ns_triangle_cross(corners[0], corners[1], corners[2])) < 1e-13)
                continue;
            add_triangle(mesh, numbers, corners, bounds.min);
            if (part->is_static)
                g_array_append_vals(mesh->colliding, corners, 3);
        }
    }
}

const NsGreyboxMesh *ns_greybox_get_mesh(NsGreybox *greybox, const NsObject *object)
{
    g_autoptr(GBytes) key = list_parts(object);
    gsize size;
    const Part *parts = g_bytes_get_data(key, &size);
    NsGreyboxMesh *mesh = g_hash_table_lookup(greybox->meshes, key);
    if (!mesh && size > 0) {
        mesh = g_new(NsGreyboxMesh, 1);
        *mesh = (NsGreyboxMesh){g_hash_table_size(greybox->meshes),
                                parts[0].color ? parts[0].color >> 8 : PLAIN_COLOR,
                                g_array_new(FALSE, FALSE, sizeof(NsGreyboxVertex)),
                                g_array_new(FALSE, FALSE, sizeof(guint32)),
                                g_array_new(FALSE, FALSE, sizeof(NavVec3)),
                                ns_shape_is_primitive(object->shape)};
        add_parts(mesh, parts, size / sizeof *parts);
        g_hash_table_insert(greybox->meshes, g_steal_pointer(&key), mesh);
    }
    return mesh && mesh->indices->len > 0 ? mesh : NULL;
}
