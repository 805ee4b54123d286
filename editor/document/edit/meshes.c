#include "document/edit/meshes.h"

#include <glib/gi18n.h>

#include "base/number.h"

void ns_edit_flip_part_hidden(NsDocument *document, NsId id, uint32_t node)
{
    g_autoptr(NsNodeValues) values =
        ns_node_values_new(ns_level_find_object(ns_document_get_level(document), id));
    ns_edit_node(document, id, node, &ns_property_hidden,
                 ns_node_values_get(values, node, NULL, &ns_property_hidden) == 0);
}

void ns_edit_show_all_parts(NsDocument *document)
{
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_foreach_object (object, ns_document_get_level(document)) {
        if (object->rules && ns_level_find_closed_copy(ns_document_get_level(document), object))
            continue;
        NsObject *shown = NULL;
        const NsNodeRule *rule;
        for (guint i = 0; (rule = ns_object_get_rule(object, i)); i++) {
            if (!ns_overrides_has(&rule->overrides, &ns_property_hidden) ||
                ns_overrides_get(&rule->overrides, &ns_property_hidden) == 0)
                continue;
            shown = shown ? shown : ns_object_copy(object);
            ns_object_set_rule(shown, rule->kind, rule->match, &ns_property_hidden, NAN);
        }
        if (shown)
            ns_level_put_object(draft, shown);
    }
    ns_document_apply(document, _("Show All"), draft);
}

static gboolean edit_in_proportion(NsDocument *document, const NsObject *object, const NsProperty *property,
                                   guint component, double value, GError **error)
{
    g_autoptr(NsSelection) one = ns_selection_new(&object->id, 1);
    double factor = fabs(value / ns_object_get_property(object, property, component));
    gboolean is_done = TRUE;
    for (guint i = 0; is_done && i < ns_property_get_component_count(property); i++)
        is_done = ns_edit_property(
            document, one, property, i,
            i == component ? value : ns_number_tidy(ns_object_get_property(object, property, i) * factor),
            error);
    return is_done;
}

gboolean ns_edit_uniformly(NsDocument *document, const NsProperty *property, guint component, double value,
                           GError **error)
{
    g_autoptr(NsLevel) level = ns_level_ref(ns_document_get_level(document));
    g_autoptr(NsSelection) selection = ns_selection_ref(ns_document_get_selection(document));
    gboolean is_done = TRUE;
    ns_document_begin(document, _("Scale"));
    ns_foreach_selected (object, selection, level)
        if (is_done && ns_property_applies(property, object))
            is_done = edit_in_proportion(document, object, property, component, value, error);
    (is_done ? ns_document_commit : ns_document_cancel)(document);
    return is_done;
}
