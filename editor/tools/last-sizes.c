/* Each tool starts from the last thing that it made, so a size set in the inspector carries on too. */
#include "tools/building.h"

#include "model/railing.h"

const NsObject *ns_toolbox_get_last(NsToolbox *box)
{
    const NsObject *made = g_hash_table_lookup(box->last_made, box->tool);
    const NsObject *now = made ? ns_level_find_object(ns_toolbox_level(box), made->id) : NULL;
    return now ? now : made;
}

double ns_toolbox_get_last_height(NsToolbox *box, double fallback)
{
    const NsObject *last = ns_toolbox_get_last(box);
    return last ? last->size.y - ns_railing_get_rise(last) : fallback;
}

void ns_toolbox_remember_selected(NsToolbox *box)
{
    const NsObject *made = ns_edit_get_single(box->document);
    if (made)
        g_hash_table_insert(box->last_made, (gpointer)box->tool, ns_object_copy(made));
}

void ns_toolbox_recall_values(NsToolbox *box, NsObject *object)
{
    static const char *const keys[] = {"sides",     "door_width", "door_height",   "roughness",
                                       "turn",      "sweep",      "stair_width",   "railings",
                                       "thickness", "ceiling",    "slab_thickness"};
    const NsObject *last = ns_toolbox_get_last(box);
    for (gsize i = 0; last && i < G_N_ELEMENTS(keys); i++) {
        const NsProperty *property = ns_kind_find_property(object->kind, keys[i]);
        if (property && ns_property_applies(property, object) && ns_property_applies(property, last))
            ns_object_set_property(object, property, 0, ns_object_get_property(last, property, 0));
    }
}
