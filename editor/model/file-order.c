/* The order of a level's items in its file. */
#include "model/prefab.h"

#include "model/references.h"

/* A file can only name an object that it has already listed. */
static gboolean precedes_its_parent(const NsLevel *level, const NsObject *object)
{
    return !ns_object_is_markup(object) && object->parent > object->id &&
           ns_level_find_object(level, object->parent) &&
           ns_level_find_object(level, object->parent)->shape != NS_SHAPE_GROUP;
}

static int rank_of(const NsLevel *level, const NsObject *object)
{
    if (object->shape == NS_SHAPE_GROUP)
        return -1;
    return 2 * (int)ns_kind_get_index(object->kind) + precedes_its_parent(level, object);
}

static int compare_ranks(gconstpointer a, gconstpointer b, gpointer level)
{
    return rank_of(level, *(NsObject *const *)a) - rank_of(level, *(NsObject *const *)b);
}

GPtrArray *ns_level_list_in_file_order(const NsLevel *level)
{
    GPtrArray *objects = g_ptr_array_sized_new(ns_level_get_object_count(level));
    ns_foreach_object (object, level)
        if (!object->origin)
            g_ptr_array_add(objects, (gpointer)object);
    g_ptr_array_sort_with_data(objects, compare_ranks, (gpointer)level); /* which is stable */
    return objects;
}

GPtrArray *ns_level_list_as_reopened(const NsLevel *level)
{
    GPtrArray *objects = ns_level_list_in_file_order(level);
    ns_foreach_copy (copy, level)
        for (guint i = 0; copy->members && i < copy->members->len; i++)
            g_ptr_array_add(objects,
                            (gpointer)ns_level_find_object(level, g_array_index(copy->members, NsId, i)));
    return objects;
}

static NsId new_id_of(GHashTable *new_ids, NsId id)
{
    gpointer found = g_hash_table_lookup(new_ids, GUINT_TO_POINTER(id));
    return found ? GPOINTER_TO_UINT(found) : id;
}

/* Those before the first that is out of order keep their ids, and so what was cut out of them. */
static GHashTable *renumber(const GPtrArray *objects)
{
    GHashTable *new_ids = g_hash_table_new(NULL, NULL);
    NsId last = 0;
    for (guint i = 0; i < objects->len; i++) {
        NsId id = ((const NsObject *)objects->pdata[i])->id;
        last = id > last ? id : ns_id_new();
        if (last != id)
            g_hash_table_insert(new_ids, GUINT_TO_POINTER(id), GUINT_TO_POINTER(last));
    }
    return new_ids;
}

NsLevel *ns_level_as_reopened(const NsLevel *level)
{
    g_autoptr(GPtrArray) objects = ns_level_list_as_reopened(level);
    g_autoptr(GHashTable) new_ids = renumber(objects);
    NsLevel *draft = ns_level_copy(level);
    for (guint i = 0; g_hash_table_size(new_ids) > 0 && i < objects->len; i++) {
        const NsObject *object = objects->pdata[i];
        NsObject *copy = ns_object_copy(object);
        copy->id = new_id_of(new_ids, copy->id);
        copy->parent = new_id_of(new_ids, copy->parent);
        ns_object_map_references(copy, new_ids);
        if (copy->members) {
            g_array_unref(copy->members);
            copy->members = g_array_copy(object->members);
            for (NsId *id = (NsId *)copy->members->data;
                 id < (NsId *)copy->members->data + copy->members->len; id++)
                *id = new_id_of(new_ids, *id);
        }
        if (copy->id != object->id)
            ns_level_remove_object(draft, object->id);
        ns_level_put_object(draft, copy);
    }
    ns_level_mark_settled(draft);
    ns_level_apply_cuts(draft, level, NS_ANY_BUDGET);
    return draft;
}
