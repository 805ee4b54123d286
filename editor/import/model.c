#include "import/model-private.h"

#include <string.h>

static void clear_model(gpointer data)
{
    NsModel *model = data;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        g_free((gpointer)model->meshes[i].parts);
    g_free(model->meshes);
    g_free(model->nodes);
    g_free(model->files);
    g_bytes_unref(model->reply);
}

NsModel *ns_model_ref(NsModel *model)
{
    return g_atomic_rc_box_acquire(model);
}

void ns_model_unref(NsModel *model)
{
    if (model)
        g_atomic_rc_box_release_full(model, clear_model);
}

uint32_t ns_model_get_mesh_count(const NsModel *model)
{
    return model->mesh_count;
}

const NsModelMesh *ns_model_get_mesh(const NsModel *model, uint32_t mesh)
{
    g_assert(mesh < model->mesh_count);
    return &model->meshes[mesh];
}

uint32_t ns_model_get_node_count(const NsModel *model)
{
    return model->node_count;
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
    if (up != NS_UP_Y)
        placement = ns_transform_multiply(up == NS_UP_Z ? &from_z_up : &model->to_y_up, &placement);
    memcpy(transform, placement.m, sizeof placement.m);
}

uint64_t ns_model_get_triangle_count(const NsModel *model)
{
    return model->triangle_count;
}

uint64_t ns_model_get_skipped_count(const NsModel *model)
{
    return model->skipped_count;
}

const char *const *ns_model_get_files(const NsModel *model)
{
    return model->files;
}
