#include "document/edit/objects.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "document/edit/meshes.h"
#include "file/group-positions.h"
#include "model/kinds/agent.h"
#include "model/points.h"
#include "model/references.h"
#include "model/shape.h"

NsSelection *ns_edit_get_contents(NsDocument *document)
{
    return ns_index_expand(ns_document_get_index(document), ns_document_get_selection(document));
}

NsSelection *ns_edit_keep_outermost(NsDocument *document, const NsSelection *ids)
{
    g_autoptr(NsSelection) contents = ns_index_expand(ns_document_get_index(document), ids);
    GArray *outermost = ns_id_array_new();
    ns_foreach_selected (object, ids, ns_document_get_level(document))
        if (!ns_selection_contains(contents, object->parent))
            g_array_append_val(outermost, object->id);
    return ns_selection_new_take(outermost);
}

NsSelection *ns_edit_get_outermost(NsDocument *document)
{
    return ns_edit_keep_outermost(document, ns_document_get_selection(document));
}

const NsObject *ns_edit_get_single(NsDocument *document)
{
    const NsSelection *selection = ns_document_get_selection(document);
    return selection->count == 1 ? ns_level_find_object(ns_document_get_level(document), selection->ids[0])
                                 : NULL;
}

NavBounds ns_level_get_bounds_of(const NsLevel *level, const NsSelection *ids)
{
    NavBounds bounds = ns_bounds_empty();
    ns_foreach_selected (object, ids, level)
        bounds = ns_bounds_union(bounds, object->bounds);
    return bounds;
}

NavBounds ns_level_get_extent_of(const NsLevel *level, const NsSelection *ids)
{
    NavBounds bounds = ns_bounds_empty();
    ns_foreach_selected (object, ids, level)
        if (ns_object_gives_extent(object))
            bounds = ns_bounds_union(bounds, object->bounds);
    return ns_bounds_is_empty(bounds) ? ns_level_get_bounds_of(level, ids) : bounds;
}

static gboolean has_same_mesh(const NsObject *a, const NsObject *b, G_GNUC_UNUSED gpointer user)
{
    return a && b && a->mesh == b->mesh;
}

gboolean ns_edit_is_still_at(NsDocument *document, const NsLevel *level)
{
    const NsLevel *now = ns_document_get_level(document);
    return !ns_document_in_gesture(document) && ns_level_equal(level, now) &&
           ns_level_match_objects(level, now, has_same_mesh, NULL);
}

void ns_edit_add(NsDocument *document, NsObject *object)
{
    g_autofree char *step = g_strdup_printf(_("Add %s"), ns_get_label(object->kind, object->shape));
    NsSelection *selection = ns_selection_new(&object->id, 1);
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_index_name_object(ns_document_get_index(document), object, object->name);
    ns_level_put_object(draft, object);
    ns_document_apply_and_select(document, step, draft, selection);
}

void ns_edit_replace(NsDocument *document, const char *step_name, NsObject *object)
{
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_level_put_object(draft, object);
    ns_document_apply(document, step_name, draft);
}

/* Members go with their copy, even if the prefab has locked them. */
static NsSelection *list_contents_without_members(NsDocument *document)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    GArray *ids = ns_id_array_new();
    ns_foreach_selected (object, contents, level) {
        const NsObject *copy = object->origin ? ns_level_find_closed_copy(level, object) : NULL;
        if (!copy || !ns_selection_contains(contents, copy->id))
            g_array_append_val(ids, object->id);
    }
    return ns_selection_new_take(ids);
}

void ns_edit_delete(NsDocument *document)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) contents = list_contents_without_members(document);
    GArray *spared = ns_id_array_new();
    ns_foreach_selected (object, contents, level)
        for (const NsObject *above = object; object->locked && above;
             above = ns_level_find_object(level, above->parent))
            g_array_append_val(spared, above->id);
    g_autoptr(NsSelection) kept = ns_selection_new_take(spared);
    g_autoptr(NsSelection) doomed = ns_selection_subtract(contents, kept);
    gboolean has_markup = FALSE;
    NsLevel *draft = ns_level_copy(level);
    ns_foreach_selected (object, doomed, level) {
        has_markup |= ns_object_is_markup(object);
        ns_level_remove_object(draft, object->id);
    }
    if (has_markup)
        ns_level_drop_dead_references(draft);
    ns_document_apply(document, _("Delete"), draft);
}

gboolean ns_edit_rename(NsDocument *document, NsId id, const char *name, GError **error)
{
    const NsObject *object = ns_level_find_object(ns_document_get_level(document), id);
    g_autofree char *wanted = g_strstrip(g_utf8_make_valid(name, -1));
    if (!*wanted)
        return ns_error_invalid(error, _("A name cannot be empty"));
    if (!object || g_str_equal(wanted, object->name))
        return TRUE;
    NsObject *renamed = ns_object_copy(object);
    ns_index_name_object(ns_document_get_index(document), renamed, wanted);
    ns_edit_replace(document, _("Rename"), renamed);
    return TRUE;
}

void ns_edit_make_name_unique(NsDocument *document, NsLevel *draft, NsId id)
{
    const NsObject *object = ns_level_find_object(draft, id);
    if (!object || !ns_index_is_name_shared(ns_document_get_index(document), object->name))
        return;
    NsObject *renamed = ns_object_copy(object);
    ns_index_name_object(ns_document_get_index(document), renamed, object->name);
    ns_level_put_object(draft, renamed);
}

static char *name_change(const NsProperty *property, double value)
{
    if (property == &ns_property_hidden)
        return g_strdup(value != 0 ? _("Hide") : _("Show"));
    if (property == &ns_property_locked)
        return g_strdup(value != 0 ? _("Lock") : _("Unlock"));
    return g_strdup_printf(_("Change %s"), _(property->label));
}

void ns_edit_carry_children(NsDocument *document, const NsLevel *start, NsLevel *draft,
                            const NsSelection *spared, const NsObject *after)
{
    const NsObject *before = ns_level_find_object(start, after->id);
    NsTransform old = ns_object_get_transform(before), now = ns_object_get_transform(after);
    g_autoptr(NsSelection) children = ns_index_get_children(ns_document_get_index(document), after->id);
    for (guint i = 0; i < children->count; i++) {
        g_autoptr(NsObject) child = ns_object_copy(ns_level_find_object(start, children->ids[i]));
        if (!ns_transform_equal(&old, &now))
            ns_object_follow(child, before, after);
        if (child->locked || ns_selection_contains(spared, child->id) || !ns_object_check(child, NULL))
            continue;
        ns_edit_carry_children(document, start, draft, spared, child);
        ns_level_put_object(draft, g_steal_pointer(&child));
    }
}

gboolean ns_edit_property(NsDocument *document, const NsSelection *ids, const NsProperty *property,
                          guint component, double value, GError **error)
{
    value = ns_number_tidy(value);
    if (!ns_property_check(property, value, error)) {
        g_prefix_error(error, "%s ", _(property->label));
        return FALSE;
    }
    g_autoptr(NsSelection) targets = property->reaches_children
                                         ? ns_index_expand(ns_document_get_index(document), ids)
                                         : ns_selection_ref(ids);
    g_autoptr(NsLevel) draft = ns_level_copy(ns_document_get_level(document));
    if (property->type == NS_VALUE_ITEM)
        ns_edit_make_name_unique(document, draft, (NsId)value);
    ns_foreach_selected (object, targets, draft) {
        if (!ns_property_applies(property, object) || (object->locked && !ns_property_passes_lock(property)))
            continue;
        if (property == &ns_property_shape && !ns_kind_allows(object->kind, (NsShape)value))
            return ns_error_invalid(error, _("%s: it cannot have that shape"), object->name);
        g_autoptr(NsObject) changed = ns_object_copy(object);
        ns_object_set_property(changed, property, component, value);
        ns_object_edited(changed, object);
        if (!ns_object_check_points(changed, error))
            return ns_error_prefix(error, object->name);
        if (property->type == NS_VALUE_VECTOR)
            ns_edit_carry_children(document, ns_document_get_level(document), draft, targets, changed);
        ns_level_put_object(draft, g_steal_pointer(&changed));
    }
    g_autofree char *name = name_change(property, value);
    ns_document_apply(document, name, g_steal_pointer(&draft));
    return TRUE;
}

gboolean ns_edit_agent_cost(NsDocument *document, guint area, double cost, GError **error)
{
    if (!isnan(cost) && !ns_number_check_range(cost, 1, NAV_MAX_AREA_COST, error)) {
        g_prefix_error(error, "%s ", _("Cost"));
        return FALSE;
    }
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_foreach_selected (object, ns_document_get_selection(document), draft) {
        NsObject *copy = ns_object_copy(object);
        if (ns_as_agent(copy))
            ns_as_editable_agent(copy)->costs[area] = isnan(cost) ? 0 : ns_number_tidy(cost);
        ns_level_put_object(draft, copy);
    }
    ns_document_apply(document, _("Change Cost"), draft);
    return TRUE;
}

void ns_edit_show_all(NsDocument *document)
{
    GArray *ids = ns_id_array_new();
    ns_foreach_object (object, ns_document_get_level(document))
        if (object->hidden)
            g_array_append_val(ids, object->id);
    g_autoptr(NsSelection) hidden = ns_selection_new_take(ids);
    ns_document_begin(document, _("Show All"));
    ns_edit_property(document, hidden, &ns_property_hidden, 0, FALSE, NULL);
    ns_edit_show_all_parts(document);
    ns_document_commit(document);
}

void ns_edit_node(NsDocument *document, NsId id, uint32_t node, const NsProperty *property, double value)
{
    NsObject *object = ns_object_copy(ns_level_find_object(ns_document_get_level(document), id));
    const char *path = ns_mesh_file_get_node_path(object->mesh, node);
    ns_object_set_rule(object, NS_RULE_NODE, path, property, NAN);
    g_autoptr(NsNodeValues) values = ns_node_values_new(object);
    if (ns_node_values_get(values, node, NULL, property) != value)
        ns_object_set_rule(object, NS_RULE_NODE, path, property, value);
    g_autofree char *name = name_change(property, value);
    ns_edit_replace(document, name, object);
}

void ns_edit_relink(NsDocument *document, const char *old_path, const char *path, NsMeshFile *mesh)
{
    ns_document_set_mesh_file(document, path, mesh);
    const NsLevel *level = ns_document_get_level(document);
    NsLevel *draft = ns_level_copy(level);
    gboolean has_own = FALSE;
    ns_foreach_object (object, level)
        has_own |= g_strcmp0(object->mesh_path, old_path) == 0 && !ns_level_find_closed_copy(level, object);
    ns_foreach_object (object, level) {
        /* If closed copies have them all, the refusal says which to open. */
        if (g_strcmp0(object->mesh_path, old_path) != 0 ||
            (has_own && ns_level_find_closed_copy(level, object)))
            continue;
        NsObject *relinked = ns_object_copy(object);
        ns_object_set_mesh(relinked, path, mesh);
        ns_level_put_object(draft, relinked);
    }
    ns_document_apply(document, _("Relink Mesh"), draft);
}
