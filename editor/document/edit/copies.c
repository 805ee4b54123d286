#include "document/edit/copies.h"

#include "base/error.h"
#include "model/keys.h"
#include "model/references.h"

/* Areas go by name. One that this level lacks is added, or is Walkable if there is no room. */
static void bring_areas(NsObject *copy, const NsLevel *source, NsLevel *draft)
{
    guint new_ids[NAV_MAX_AREAS] = {0};
    guint32 used = ns_object_get_areas(copy);
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        if (used >> id & 1)
            new_ids[id] = ns_level_adopt_area(draft, ns_level_find_area(source, id)) % NAV_MAX_AREAS;
    ns_object_map_areas(copy, new_ids);
}

NsCopies ns_copies_begin(const NsLevel *level, const NsIndex *index)
{
    return (NsCopies){index, ns_level_copy(level),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), ns_id_array_new()};
}

static NsObject *copy_moved(const NsObject *original, const NsMotion *motion, GError **fault)
{
    g_autoptr(NsObject) copy = ns_object_copy(original);
    ns_motion_move(motion, copy);
    g_autoptr(GError) cause = NULL;
    if (ns_object_check(copy, &cause))
        return g_steal_pointer(&copy);
    if (!*fault)
        ns_error_invalid(fault, "%s: %s", original->name, cause->message);
    return ns_object_copy(original);
}

/* A door that is copied with its key needs the new one. */
static void follow_keys(NsLevel *draft, const NsLevel *source, const NsSelection *ids, GHashTable *new_ids)
{
    g_autoptr(GHashTable) new_names = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) holders = g_ptr_array_new_with_free_func((GDestroyNotify)ns_object_unref);
    ns_foreach_selected (original, ids, source) {
        if (!ns_object_is_markup(original))
            continue;
        const NsObject *copy = ns_level_find_object(
            draft, GPOINTER_TO_UINT(g_hash_table_lookup(new_ids, GUINT_TO_POINTER(original->id))));
        if (original->kind->is_key)
            g_hash_table_insert(new_names, (gpointer)g_intern_string(original->name),
                                (gpointer)g_intern_string(copy->name));
        else if (ns_object_has_keys(copy))
            g_ptr_array_add(holders, ns_object_copy(copy));
    }
    for (guint i = 0; i < holders->len; i++)
        if (ns_object_map_keys(holders->pdata[i], new_names))
            ns_level_put_object(draft, ns_object_copy(holders->pdata[i]));
}

/* The new copy of a prefab makes such a member itself, and nothing can refer to one. */
static gboolean comes_from_prefab(const NsObject *item, const NsSelection *ids)
{
    return item->origin && !item->overridden && !ns_object_is_markup(item) &&
           ns_selection_contains(ids, item->membership->copy->id);
}

/* Gives a new id to each item that must be copied, and to those that hold it. */
static GHashTable *make_ids(const NsLevel *source, const NsSelection *ids)
{
    GHashTable *new_ids = g_hash_table_new(NULL, NULL);
    ns_foreach_selected (original, ids, source) {
        const NsObject *item = comes_from_prefab(original, ids) ? NULL : original;
        while (item && ns_selection_contains(ids, item->id) &&
               g_hash_table_add(new_ids, GUINT_TO_POINTER(item->id)))
            item = ns_level_find_object(source, item->parent);
    }
    for (guint i = 0; i < ids->count; i++)
        if (g_hash_table_contains(new_ids, GUINT_TO_POINTER(ids->ids[i])))
            g_hash_table_insert(new_ids, GUINT_TO_POINTER(ids->ids[i]), GUINT_TO_POINTER(ns_id_new()));
    return new_ids;
}

gboolean ns_copies_add(NsCopies *copies, const NsLevel *source, const NsSelection *ids,
                       const NsMotion *motion, GError **error)
{
    g_autoptr(GHashTable) new_ids = make_ids(source, ids);
    GError *fault = NULL;
    ns_foreach_selected (original, ids, source) {
        NsId id = GPOINTER_TO_UINT(g_hash_table_lookup(new_ids, GUINT_TO_POINTER(original->id)));
        if (!id)
            continue;
        NsObject *copy = copy_moved(original, motion, &fault);
        copy->id = id;
        char *name = ns_index_make_name(copies->index, copy->name, copies->names);
        ns_object_set_name(copy, name);
        g_hash_table_add(copies->names, name);
        NsId parent = GPOINTER_TO_UINT(g_hash_table_lookup(new_ids, GUINT_TO_POINTER(copy->parent)));
        if (parent)
            copy->parent = parent;
        else
            g_array_append_val(copies->outermost, copy->id);
        ns_object_map_references(copy, new_ids);
        bring_areas(copy, source, copies->draft);
        ns_object_map_agent_type(copy, source, copies->draft);
        copy->locked = FALSE;
        ns_level_put_object(copies->draft, copy);
    }
    follow_keys(copies->draft, source, ids, new_ids);
    if (!fault)
        return TRUE;
    g_propagate_error(error, fault);
    return FALSE;
}

void ns_copies_apply(NsCopies *copies, NsDocument *document, const char *step_name)
{
    ns_document_apply_and_select(document, step_name, g_steal_pointer(&copies->draft),
                                 ns_selection_new_take(g_steal_pointer(&copies->outermost)));
}

void ns_copies_clear(NsCopies *copies)
{
    g_clear_pointer(&copies->draft, ns_level_unref);
    g_clear_pointer(&copies->names, g_hash_table_unref);
    g_clear_pointer(&copies->outermost, g_array_unref);
}
