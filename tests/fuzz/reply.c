/* What the importer's process says, which a hostile mesh file could have made anything. */
#include "import/reply.h"
#include "exercise-level.h"
#include "model/mesh-items.h"
#include "model/prefab.h"
#include "targets.h"

static void read_parts(NsMeshFile *file, const NsModel *model)
{
    const NsTransform unmoved = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
        const NsModelMesh *whole = ns_model_get_mesh(model, mesh);
        uint32_t covered = 0;
        for (uint32_t part = 0; part < whole->part_count; part++)
            covered += ns_mesh_file_get_geometry(file, mesh, part, &unmoved)->triangle_count;
        g_assert_cmpuint(covered, ==, whole->triangle_count);
    }
    for (uint32_t node = 0; node < model->node_count; node++)
        g_assert_cmpuint(ns_mesh_file_find_node(file, ns_mesh_file_get_node_path(file, node)), ==, node);
}

gboolean fuzz_reply(const uint8_t *bytes, size_t size)
{
    g_autoptr(GBytes) reply = g_bytes_new(bytes, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(NsModel) model = ns_reply_parse(reply, "fuzz", &error);
    g_assert_true(!model != !error);
    if (!model) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return FALSE;
    }
    g_autoptr(NsMeshFile) file = ns_mesh_file_new(model);
    read_parts(file, model);
    NsObject *object = ns_object_new_for_file(model->files[0], file);
    ns_object_set_name(object, "Mesh");
    g_autoptr(NsLevel) level = ns_level_new();
    ns_level_put_object(level, object);
    if (ns_level_settle_prefabs(level, NULL))
        exercise_level(level);
    return TRUE;
}
