#include "document/edit/objects.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "file/group-positions.h"
#include "file/level-file.h"
#include "model/shape.h"

static void set_parent(NsLevel *draft, NsId id, NsId parent)
{
    NsObject *object = ns_object_copy(ns_level_find_object(draft, id));
    object->parent = parent;
    ns_level_put_object(draft, object);
}

static gboolean move_selection(NsDocument *document, NsLevel *draft, NsId parent, GError **error)
{
    g_autoptr(NsSelection) outermost = ns_edit_get_outermost(document);
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    ns_foreach_selected (object, outermost, draft) {
        if (!ns_object_can_hold(ns_level_find_object(draft, parent), object))
            return ns_error_invalid(error,
                                    _("Only markup, ladders, doors and windows can go under an object"));
        set_parent(draft, object->id, parent);
    }
    /* A level nested deeper would not open again. */
    ns_foreach_selected (object, contents, draft)
        if (ns_level_is_nested_too_deep(draft, object))
            return ns_error_invalid(error,
                                    _("A group cannot go inside itself, or deeper than the limit of %d"),
                                    NS_MAX_GROUP_DEPTH);
    return TRUE;
}

static NavVec3 find_foot(NsDocument *document, const NsSelection *ids)
{
    g_autoptr(NsSelection) contents = ns_index_expand(ns_document_get_index(document), ids);
    return ns_bounds_get_foot(ns_level_get_extent_of(ns_document_get_level(document), contents));
}

gboolean ns_edit_group(NsDocument *document, GError **error)
{
    g_autoptr(NsSelection) outermost = ns_edit_get_outermost(document);
    if (outermost->count == 0)
        return TRUE;
    g_autoptr(NsLevel) draft = ns_level_copy(ns_document_get_level(document));
    g_autofree char *name = ns_index_make_name(ns_document_get_index(document), _("Group"), NULL);
    NsObject *group = ns_object_new(name, NS_SHAPE_GROUP);
    NsId id = group->id;
    group->position = find_foot(document, outermost);
    const NsObject *outer =
        ns_level_find_object(draft, ns_level_find_object(draft, outermost->ids[0])->parent);
    while (outer && outer->shape != NS_SHAPE_GROUP)
        outer = ns_level_find_object(draft, outer->parent);
    group->parent = outer ? outer->id : 0;
    ns_level_put_object(draft, group);
    if (!move_selection(document, draft, id, error))
        return FALSE;
    ns_document_apply_and_select(document, _("Group"), g_steal_pointer(&draft), ns_selection_new(&id, 1));
    return TRUE;
}

void ns_edit_ungroup(NsDocument *document)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) outermost = ns_edit_get_outermost(document);
    NsLevel *draft = ns_level_copy(level);
    GArray *freed = ns_id_array_new();
    ns_foreach_selected (group, outermost, level) {
        g_array_append_val(freed, group->id);
        if (group->shape != NS_SHAPE_GROUP)
            continue;
        g_autoptr(NsSelection) children = ns_index_get_children(ns_document_get_index(document), group->id);
        for (guint k = 0; k < children->count; k++)
            set_parent(draft, children->ids[k], group->parent);
        g_array_append_vals(freed, children->ids, children->count);
        ns_level_remove_object(draft, group->id);
    }
    ns_document_apply_and_select(document, _("Ungroup"), draft, ns_selection_new_take(freed));
}

gboolean ns_edit_center_pivot(NsDocument *document, GError **error)
{
    g_autoptr(NsLevel) draft = ns_level_copy(ns_document_get_level(document));
    gboolean has_group = FALSE;
    ns_foreach_selected (group, ns_document_get_selection(document), ns_document_get_level(document)) {
        if (group->shape != NS_SHAPE_GROUP || group->locked)
            continue;
        g_autoptr(NsSelection) one = ns_selection_new(&group->id, 1);
        NsObject *centered = ns_object_copy(group);
        centered->position = find_foot(document, one);
        ns_level_put_object(draft, centered);
        has_group = TRUE;
    }
    if (!has_group)
        return ns_error_invalid(error, _("Select a group that is not locked, to centre its pivot"));
    ns_document_apply(document, _("Centre Pivot"), g_steal_pointer(&draft));
    return TRUE;
}

static NsSelection *list_whole_parents(NsDocument *document, const NsSelection *ids)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GArray *whole = ns_id_array_new();
    ns_foreach_selected (object, ids, level) {
        if (!object->parent || !g_hash_table_add(seen, GUINT_TO_POINTER(object->parent)) ||
            ns_selection_contains(ids, object->parent) ||
            ns_level_find_object(level, object->parent)->shape != NS_SHAPE_GROUP)
            continue;
        g_autoptr(NsSelection) children =
            ns_index_get_children(ns_document_get_index(document), object->parent);
        g_autoptr(NsSelection) others = ns_selection_subtract(children, ids);
        if (others->count == 0)
            g_array_append_val(whole, object->parent);
    }
    return ns_selection_new_take(whole);
}

NsSelection *ns_edit_add_whole_groups(NsDocument *document, const NsSelection *ids)
{
    g_autoptr(NsSelection) parents = list_whole_parents(document, ids);
    if (parents->count == 0)
        return ns_selection_ref(ids);
    g_autoptr(NsSelection) more = ns_selection_union(ids, parents);
    return ns_edit_add_whole_groups(document, more);
}

gboolean ns_edit_reparent(NsDocument *document, NsId parent, GError **error)
{
    g_autoptr(NsLevel) draft = ns_level_copy(ns_document_get_level(document));
    ns_edit_make_name_unique(document, draft, parent);
    if (!move_selection(document, draft, parent, error))
        return FALSE;
    ns_document_apply(document, parent ? _("Change Parent") : _("Move out of Group"),
                      g_steal_pointer(&draft));
    return TRUE;
}
