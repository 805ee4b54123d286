#include "import/model-private.h"

#include <glib/gi18n.h>
#include <string.h>

static GStrv list_warnings(const NsModelFile *file, gboolean is_chosen)
{
    GPtrArray *warnings = g_ptr_array_new();
    gulong not_finite = file->not_finite_count;
    if (not_finite > 0)
        g_ptr_array_add(
            warnings, g_strdup_printf(ngettext("%lu triangle is left out, as a corner is not finite. Mend it "
                                               "and export the file again",
                                               "%lu triangles are left out, as a corner is not finite. Mend "
                                               "them and export the file again",
                                               not_finite),
                                      not_finite));
    if (!is_chosen && file->scene_count > 1)
        g_ptr_array_add(
            warnings,
            g_strdup_printf(ngettext("Only the scene “%s” is used, and not “%s”. Choose the mesh’s Scene "
                                     "(\"scene\" in the level)",
                                     "Only the scene “%s” is used, and not others such as “%s”. Choose the "
                                     "mesh’s Scene (\"scene\" in the level)",
                                     file->scene_count - 1),
                            file->scenes[0].name, file->scenes[1].name));
    g_ptr_array_add(warnings, NULL);
    return (GStrv)g_ptr_array_free(warnings, FALSE);
}

void ns_model_file_finish(NsModelFile *file)
{
    for (uint32_t i = 0; i < file->scene_count; i++)
        file->scenes[i].warnings = list_warnings(file, TRUE);
    file->unchosen = file->scenes[0];
    file->unchosen.warnings = list_warnings(file, FALSE);
}

static void clear_file(gpointer data)
{
    NsModelFile *file = data;
    for (uint32_t i = 0; i < file->mesh_count; i++)
        g_free((gpointer)file->meshes[i].parts);
    for (uint32_t i = 0; i < file->scene_count; i++) {
        g_free(file->scenes[i].nodes);
        g_strfreev(file->scenes[i].warnings);
    }
    g_strfreev(file->unchosen.warnings);
    g_free(file->meshes);
    g_free(file->scenes);
    g_free(file->files);
    g_bytes_unref(file->reply);
}

NsModel *ns_model_ref(NsModel *model)
{
    g_atomic_rc_box_acquire(model->file);
    return model;
}

void ns_model_unref(NsModel *model)
{
    if (model)
        g_atomic_rc_box_release_full(model->file, clear_file);
}

uint32_t ns_model_get_mesh_count(const NsModel *model)
{
    return model->file->mesh_count;
}

const NsModelMesh *ns_model_get_mesh(const NsModel *model, uint32_t mesh)
{
    g_assert(mesh < model->file->mesh_count);
    return &model->file->meshes[mesh];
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
        placement = ns_transform_multiply(up == NS_UP_Z ? &from_z_up : &model->file->to_y_up, &placement);
    memcpy(transform, placement.m, sizeof placement.m);
}

uint64_t ns_model_get_triangle_count(const NsModel *model)
{
    return model->triangle_count;
}

uint64_t ns_model_get_skipped_count(const NsModel *model)
{
    return model->file->skipped_count;
}

uint32_t ns_model_get_scene_count(const NsModel *model)
{
    return model->file->scene_count;
}

const char *ns_model_get_scene_name(const NsModel *model, uint32_t scene)
{
    return ns_model_get_scene(model, scene)->name;
}

uint32_t ns_model_find_scene(const NsModel *model, const char *name)
{
    for (uint32_t i = 0; name && i < model->file->scene_count; i++)
        if (g_str_equal(model->file->scenes[i].name, name))
            return i;
    return NS_MODEL_NONE;
}

NsModel *ns_model_get_scene(const NsModel *model, uint32_t scene)
{
    g_assert(scene == NS_MODEL_NONE || scene < model->file->scene_count);
    return scene == NS_MODEL_NONE ? &model->file->unchosen : &model->file->scenes[scene];
}

const char *const *ns_model_get_warnings(const NsModel *model)
{
    return (const char *const *)model->warnings;
}

const char *const *ns_model_get_files(const NsModel *model)
{
    return model->file->files;
}
