#include "model/omissions.h"

#include "model/node-rules.h"

enum {
    MOST_NAMED = 3
};

static const struct {
    const char *label, *reason;
} words[NS_OMISSION_COUNT] = {
    [NS_OMISSION_NOT_STATIC] = {N_("not static"), N_("Left out by navsmith_static")},
    [NS_OMISSION_ILLUSION] = {N_("not solid"), N_("Left out as not solid")},
    [NS_OMISSION_REPLACED] = {N_("replaced"), N_("Replaced by collision nodes")},
    [NS_OMISSION_NO_IMPORT] = {N_("left out"), N_("Left out by name")},
    [NS_OMISSION_NAVMESH] = {N_("navmesh"), N_("Left out as a navmesh")},
    [NS_OMISSION_DETAIL] = {N_("coarser"), N_("Left out as coarser levels of detail")},
    [NS_OMISSION_TRIGGER] = {N_("trigger"), N_("Left out as triggers or hints")},
    [NS_OMISSION_LAYER] = {N_("not exported"), N_("Left out with a layer that is not exported")},
    [NS_OMISSION_OTHER_MODE] = {N_("other skill"), N_("Left out as absent on normal skill")},
    [NS_OMISSION_ITEM] = {N_("item"), NULL},
};

const char *ns_omission_get_label(NsOmission omission)
{
    return omission ? _(words[omission].label) : NULL;
}

/* NULL if there are none. */
static char *describe_omission(const NsModel *model, const NsNodeValues *values, NsOmission omission)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(MOST_NAMED, NULL, TRUE);
    guint count = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const NsModelNode *node = ns_model_get_node(model, i);
        if (node->omission != omission || node->mesh == NS_MODEL_NONE || node->is_hidden ||
            ns_node_values_get(values, i, ns_model_get_mesh(model, node->mesh)->parts->material,
                               &ns_property_static) != 0)
            continue;
        const char *name = *node->name ? node->name : _("Unnamed");
        if (names->len < MOST_NAMED && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (gpointer)name);
        count++;
    }
    if (count == 0)
        return NULL;
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    return count == names->len
               ? g_strdup_printf("%s: %s", _(words[omission].reason), list)
               : g_strdup_printf(_("%s: %u nodes, such as %s"), _(words[omission].reason), count, list);
}

GStrv ns_object_describe_import(const NsObject *object)
{
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    g_autoptr(NsNodeValues) values = ns_node_values_new(object);
    GPtrArray *lines = g_ptr_array_new();
    for (NsOmission omission = 0; omission < NS_OMISSION_COUNT; omission++) {
        char *line = words[omission].reason ? describe_omission(model, values, omission) : NULL;
        if (line)
            g_ptr_array_add(lines, line);
    }
    if (model->samples.error > 0)
        g_ptr_array_add(
            lines, g_strdup_printf(_("Its %u by %u samples are too many to keep, so the ground is up to %g m "
                                     "from them. Files of 1,025 a side or less are exact"),
                                   model->samples.columns, model->samples.rows,
                                   ceil(model->samples.error * object->size.y * 100) / 100));
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}
