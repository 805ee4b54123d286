#include "export/formats.h"

#include <glib/gi18n.h>
#include <navcore/link.h>

#include "base/number.h"
#include "base/tables.h"
#include "export/engine.h"

typedef struct Writer {
    GString *vertices, *faces;
    GHashTable *numbers; /* of vertices as they are rounded, which welds the seams between tiles */
} Writer;

static guint add_vertex(Writer *writer, NavVec3 vertex)
{
    vertex = ns_vec3_tidy(vertex);
    guint known = g_hash_table_size(writer->numbers), number = ns_places_get_number(writer->numbers, vertex);
    if (number == known)
        g_string_append_printf(writer->vertices, "v %s %s %s\n", ns_number_format(vertex.x).text,
                               ns_number_format(vertex.y).text, ns_number_format(vertex.z).text);
    return number + 1;
}

static void add_tile(Writer *writer, const NavTile *tile)
{
    g_autofree guint *numbers = g_new0(guint, nav_tile_vertex_count(tile));
    for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
        for (uint32_t triangle = 0; triangle < nav_tile_triangle_count(tile, polygon); triangle++) {
            uint32_t corners[3];
            nav_tile_triangle(tile, polygon, triangle, corners);
            for (int i = 0; i < 3; i++)
                if (numbers[corners[i]] == 0)
                    numbers[corners[i]] = add_vertex(writer, nav_tile_vertex(tile, corners[i]));
            g_string_append_printf(writer->faces, "f %u %u %u\n", numbers[corners[0]], numbers[corners[1]],
                                   numbers[corners[2]]);
        }
    }
}

static void warn_of_losses(const NsExportInput *input)
{
    ns_export_warn_of_kind(input, &ns_kind_link);
    ns_export_warn_of_items(input, NULL);
    const NavMesh *mesh = input->meshes[input->agent_type];
    gboolean has_generated = FALSE;
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++)
        has_generated |=
            nav_mesh_link(mesh, i)->kind != NAV_LINK_MANUAL && nav_mesh_link(mesh, i)->kind != NAV_LINK_LIFT;
    if (has_generated)
        ns_export_warn(input, _("the format holds no generated drop, jump or vault"));
    if (nav_mesh_has_crouch_ground(mesh))
        ns_export_warn(input, _("the format does not tell crouch ground apart"));
    g_autoptr(GPtrArray) areas = g_ptr_array_new();
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(input->level, i)); i++)
        if (area->id >= NS_BUILT_IN_AREAS && nav_mesh_area_ids(mesh) >> area->id & 1)
            g_ptr_array_add(areas, (char *)area->name);
    ns_export_warn_of_names(input, _("the format holds no area"), areas);
    ns_export_warn_of_grid(input);
    ns_export_warn_of_properties(input);
}

GBytes *ns_export_encode_obj(const NsExportInput *input, G_GNUC_UNUSED GError **error)
{
    warn_of_losses(input);
    const NavMesh *mesh = input->meshes[input->agent_type];
    g_autoptr(GString) faces = g_string_new(NULL);
    g_autoptr(GHashTable) numbers = ns_places_new();
    Writer writer = {g_string_new("# Navsmith navmesh: metres, Y up\no NavMesh\n"), faces, numbers};
    for (size_t tile = 0; tile < nav_mesh_tile_count(mesh); tile++)
        add_tile(&writer, nav_mesh_tile(mesh, tile));
    g_string_append_len(writer.vertices, faces->str, (gssize)faces->len);
    return g_string_free_to_bytes(writer.vertices);
}
