#include "import/model.h"

#include <string.h>

static void clear_file(gpointer data)
{
    NsModel *file = data;
    for (uint32_t i = 0; i < file->mesh_count; i++)
        g_free((gpointer)file->meshes[i].parts);
    for (uint32_t i = 0; i < file->scene_count; i++) {
        g_free(file->scenes[i].nodes);
        g_strfreev((GStrv)file->scenes[i].warnings);
    }
    g_strfreev((GStrv)file->warnings);
    g_free(file->meshes);
    g_free(file->scenes);
    g_free(file->files);
    g_free(file->items);
    g_bytes_unref(file->reply);
}

NsModel *ns_model_ref(NsModel *model)
{
    g_atomic_rc_box_acquire(model->imported);
    return model;
}

void ns_model_unref(NsModel *model)
{
    if (model)
        g_atomic_rc_box_release_full(model->imported, clear_file);
}

const NsModelMesh *ns_model_get_mesh(const NsModel *model, uint32_t mesh)
{
    g_assert(mesh < model->mesh_count);
    return &model->meshes[mesh];
}

const NsModelNode *ns_model_get_node(const NsModel *model, uint32_t node)
{
    g_assert(node < model->node_count);
    return &model->nodes[node];
}

void ns_model_get_placement(const NsModel *model, uint32_t node, NsUpAxis up, double transform[3][4])
{
    static const NsTransform from_z_up = {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}};
    NsTransform placement;
    memcpy(placement.m, ns_model_get_node(model, node)->world, sizeof placement.m);
    if (up != NS_UP_Y && model->format == NS_FORMAT_MESHES)
        placement = ns_transform_multiply(up == NS_UP_Z ? &from_z_up : &model->to_y_up, &placement);
    memcpy(transform, placement.m, sizeof placement.m);
}

uint32_t ns_model_find_scene(const NsModel *model, const char *name)
{
    for (uint32_t i = 0; name && i < model->scene_count; i++)
        if (g_str_equal(model->scenes[i].name, name))
            return i;
    return NS_MODEL_NONE;
}

NsModel *ns_model_get_scene(const NsModel *model, uint32_t scene)
{
    g_assert(scene == NS_MODEL_NONE || scene < model->scene_count);
    return scene == NS_MODEL_NONE ? model->imported : &model->scenes[scene];
}
