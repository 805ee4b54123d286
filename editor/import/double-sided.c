#include "import/double-sided.h"

/* In radians. Rounding tips a quarter turn, or an upright wall, by less than this. */
#define LEAST_TILT 1e-4

NsMeshUp ns_mesh_up_from_transform(const NsTransform *placement)
{
    /* A normal's height in the world goes by its dot product with this, mirrored or not. */
    NsTransform inverse;
    if (!ns_transform_invert(placement, &inverse))
        return NS_MESH_UP_TILTED;
    NavVec3 up = ns_transform_axis(&inverse, 1);
    for (int axis = 0; axis < 3; axis++) {
        double along = ns_vec3_axis(up, axis);
        if (ns_vec3_length(ns_vec3_with_axis(up, axis, 0)) < LEAST_TILT * fabs(along))
            return 2 * (guint)axis + (along < 0);
    }
    return NS_MESH_UP_TILTED;
}

static gboolean may_point_down(const NsModelMesh *mesh, uint32_t triangle, NsMeshUp up)
{
    if (up == NS_MESH_UP_TILTED)
        return TRUE;
    const uint32_t *corners = mesh->indices + 3 * (gsize)triangle;
    NavVec3 normal = ns_triangle_cross(mesh->positions[corners[0]], mesh->positions[corners[1]],
                                       mesh->positions[corners[2]]);
    double height = ns_vec3_axis(normal, (int)up / 2) * (up % 2 ? -1 : 1);
    return height < 0 && -height > LEAST_TILT * ns_vec3_length(normal);
}

gboolean ns_model_mesh_may_need_winding(const NsModelMesh *mesh, NsMeshUp up)
{
    for (const NsModelPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++)
        for (uint32_t i = 0; part->is_double_sided && i < part->triangle_count; i++)
            if (may_point_down(mesh, part->first_triangle + i, up))
                return TRUE;
    return FALSE;
}

GArray *ns_model_mesh_wind_up(const NsModelMesh *mesh, uint32_t first_part, uint32_t part_count, NsMeshUp up,
                              const NavGeometry *solids)
{
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    gboolean has_changed = FALSE;
    const NsModelPart *parts = mesh->parts + first_part;
    for (const NsModelPart *part = parts; part < parts + part_count; part++) {
        for (uint32_t i = part->first_triangle; i < part->first_triangle + part->triangle_count; i++) {
            const uint32_t *front = mesh->indices + 3 * (gsize)i, back[3] = {front[0], front[2], front[1]};
            gboolean needs_back =
                part->is_double_sided && !nav_geometry_bounds_solid(solids, i) && may_point_down(mesh, i, up);
            if (!needs_back || up == NS_MESH_UP_TILTED)
                g_array_append_vals(indices, front, 3);
            if (needs_back)
                g_array_append_vals(indices, back, 3);
            has_changed |= needs_back;
        }
    }
    return has_changed ? g_steal_pointer(&indices) : NULL;
}
