#include "import/double-sided.h"

#include <string.h>

gboolean ns_model_mesh_may_need_winding(const NsModelMesh *mesh, uint32_t up)
{
    for (const NsModelPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++)
        if (part->is_double_sided &&
            nav_triangles_may_face_down(mesh->positions, mesh->indices, part->first_triangle,
                                        part->triangle_count, up))
            return TRUE;
    return FALSE;
}

GArray *ns_model_mesh_wind_up(const NsModelMesh *mesh, uint32_t first_part, uint32_t part_count, uint32_t up,
                              const NavGeometry *solids)
{
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    gboolean has_changed = FALSE;
    const NsModelPart *parts = mesh->parts + first_part;
    for (const NsModelPart *part = parts; part < parts + part_count; part++) {
        const uint32_t *own = mesh->indices + 3 * (gsize)part->first_triangle;
        guint start = indices->len, length = 3 * part->triangle_count;
        if (!part->is_double_sided || length == 0) {
            g_array_append_vals(indices, own, length);
            continue;
        }
        g_array_set_size(indices, start + 2 * length);
        uint32_t *wound = &g_array_index(indices, uint32_t, start);
        gsize count = nav_triangles_wind_up(mesh->positions, mesh->indices, part->first_triangle,
                                            part->triangle_count, up, solids, wound);
        has_changed |= count != part->triangle_count || memcmp(wound, own, length * sizeof *own) != 0;
        g_array_set_size(indices, start + 3 * (guint)count);
    }
    return has_changed ? g_steal_pointer(&indices) : NULL;
}
