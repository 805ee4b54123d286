/* Takes cuts out of an object's instances. */
#include "model/cut-box.h"
#include "model/opening.h"
#include "model/solid.h"

/* What each cut costs however small the geometry is, in triangles. */
#define CUT_COST 200

/* Rooms side by side have their walls back to back, so an opening goes on through a wall that it touches. */
static void deepen_opening(NsCutBox *box, const NsInstance *instance)
{
    NavBounds own = ns_bounds_grow((NavBounds){ns_vec3_scale(box->half, -1), box->half}, NS_FLUSH);
    if (ns_bounds_overlap(ns_transform_bounds(&box->to_box, instance->geometry->bounds), own))
        box->half.z += instance->wall_thickness;
}

/* Rooms that are cut alike then have the very same recipe, wherever they stand. */
static void round_box(NsCutBox *box)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            box->to_box.m[row][column] = round(box->to_box.m[row][column] * 1e10) / 1e10 + 0.0;
}

/* An array of NsCutBox, or NULL if no cut reaches the instance. */
static GBytes *make_recipe(NsId owner, const NsInstance *instance, const GPtrArray *cuts)
{
    g_autoptr(GByteArray) boxes = g_byte_array_new();
    for (guint i = 0; i < cuts->len && !instance->is_ghost; i++) {
        const NsObject *cut = cuts->pdata[i];
        if (!ns_bounds_overlap(instance->bounds, cut->bounds) ||
            (ns_object_is_stairwell(cut) && cut->parent == owner))
            continue;
        NsTransform frame = ns_object_get_frame(cut), to_cut;
        if (!ns_transform_invert(&frame, &to_cut))
            continue;
        NsCutBox box = {ns_transform_multiply(&to_cut, &instance->transform), ns_vec3_scale(cut->size, 0.5)};
        if (cut->shape == NS_SHAPE_OPENING && !ns_object_is_stairwell(cut))
            deepen_opening(&box, instance);
        if (instance->wall_thickness > 0)
            round_box(&box);
        g_byte_array_append(boxes, (const guint8 *)&box, sizeof box);
    }
    return boxes->len > 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&boxes)) : NULL;
}

static guint hash_cutting(gconstpointer key)
{
    const NsInstance *instance = key;
    return g_direct_hash(instance->uncut) ^ g_bytes_hash(instance->recipe);
}

static gboolean are_cut_alike(gconstpointer first, gconstpointer second)
{
    const NsInstance *a = first, *b = second;
    return a->uncut == b->uncut && g_bytes_equal(a->recipe, b->recipe);
}

static GHashTable *list_cut_instances(const NsObject *object)
{
    GHashTable *instances = g_hash_table_new(hash_cutting, are_cut_alike);
    for (guint i = 0; object && i < object->instance_count; i++)
        if (object->instances[i].recipe)
            g_hash_table_add(instances, &object->instances[i]);
    return instances;
}

static NsGeometry *subtract(const NsInstance *instance)
{
    gsize size;
    const NsCutBox *boxes = g_bytes_get_data(instance->recipe, &size);
    return ns_geometry_subtract_boxes(instance->uncut, boxes, size / sizeof *boxes);
}

/* It holds the uncut geometry, whose address is in the key, so that no other can get that address. */
static NsGeometry *subtract_to_share(gconstpointer data)
{
    const NsInstance *instance = data;
    NsGeometry *left = subtract(instance);
    if (!left || left == instance->uncut)
        return left;
    GPtrArray *held = g_ptr_array_new_with_free_func((GDestroyNotify)ns_geometry_unref);
    g_ptr_array_add(held, left);
    g_ptr_array_add(held, ns_geometry_ref(instance->uncut));
    return ns_geometry_new(left->positions, left->vertex_count, left->indices, left->triangle_count, held,
                           (GDestroyNotify)g_ptr_array_unref);
}

/* A building repeats its rooms, doors and all. */
static NsGeometry *get_shared(const NsInstance *instance)
{
    g_autoptr(GByteArray) key =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)&instance->uncut, sizeof(gpointer));
    g_byte_array_append(key, g_bytes_get_data(instance->recipe, NULL), g_bytes_get_size(instance->recipe));
    return ns_solid_get_shared(subtract_to_share, instance, key->data, key->len);
}

static gboolean follow_recipe(NsInstance *instance, gint64 *budget)
{
    gsize count = g_bytes_get_size(instance->recipe) / sizeof(NsCutBox);
    gint64 cost = instance->geometry->triangle_count + (gint64)count * CUT_COST;
    if (cost > *budget)
        return FALSE;
    *budget -= cost;
    ns_geometry_unref(instance->geometry);
    instance->geometry = instance->wall_thickness > 0 ? get_shared(instance) : subtract(instance);
    return TRUE;
}

/* Leaves the geometry NULL if nothing is left of it. */
static gboolean cut_instance(NsId owner, NsInstance *instance, const GPtrArray *cuts, GHashTable *known,
                             gint64 *budget)
{
    instance->recipe = make_recipe(owner, instance, cuts);
    if (!instance->recipe)
        return TRUE;
    instance->uncut = ns_geometry_ref(instance->geometry);
    const NsInstance *twin = g_hash_table_lookup(known, instance);
    if (!twin)
        return follow_recipe(instance, budget);
    ns_geometry_unref(instance->geometry);
    instance->geometry = ns_geometry_ref(twin->geometry);
    return TRUE;
}

static void drop_empty_instances(NsObject *object)
{
    guint kept = 0;
    for (guint i = 0; i < object->instance_count; i++) {
        if (object->instances[i].geometry)
            object->instances[kept++] = object->instances[i];
        else
            ns_instance_clear(&object->instances[i]);
    }
    object->instance_count = kept;
}

gboolean ns_object_cut(NsObject *object, const GPtrArray *cuts, const NsObject *earlier, gint64 *budget)
{
    g_autoptr(GHashTable) known = list_cut_instances(earlier);
    for (guint i = 0; i < object->instance_count; i++)
        if (!cut_instance(object->id, &object->instances[i], cuts, known, budget))
            return FALSE;
    drop_empty_instances(object);
    return TRUE;
}

guint64 ns_object_count_cut_triangles(const NsObject *object)
{
    guint64 count = 0;
    for (guint i = 0; i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        if (instance->uncut && instance->uncut != instance->geometry)
            count += instance->geometry->triangle_count;
    }
    return count;
}
