/* A level as a glTF scene. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "export/engine.h"
#include "export/glb.h"
#include "model/kinds/route.h"
#include "model/points.h"

enum {
    LINK_SEGMENTS = 12,
    ROUTE_COLOR = 0x6a1fb0,
};

#define NAVMESH_OPACITY 0.7
/* In metres. The navmesh's own origin is a multiple of this, which keeps its floats precise far from home. */
#define ORIGIN_STEP 1000.0

const NsExportOption ns_export_gltf_options[] = {
    NS_EXPORT_GEOMETRY_OPTION,
    {"collision", N_("Collision Nodes"), .initial = TRUE,
     .description = N_("With the geometry, named as Unreal and Godot expect")},
    {0},
};

typedef struct Scene {
    const NsLevel *level;
    NsGlb *glb;
    GHashTable *folders; /* nodes by name */
    GArray *corners;     /* of the mesh being made */
    /* Counted from 1; 0 until it is needed. */
    guint area_materials[NAV_MAX_AREAS], crouch_materials[NAV_MAX_AREAS], route_material;
} Scene;

static json_t *get_folder(Scene *scene, const char *name)
{
    if (!g_hash_table_contains(scene->folders, name))
        g_hash_table_insert(scene->folders, (gpointer)name, ns_glb_add_node(scene->glb, NULL, name, NULL));
    return g_hash_table_lookup(scene->folders, name);
}

static void add_corner(Scene *scene, NavVec3 point, NavVec3 origin)
{
    point = ns_vec3_sub(point, origin);
    g_array_append_val(scene->corners, point);
}

static void finish_mesh(Scene *scene, json_t *node, NsGlbMode mode, guint *material,
                        const char *material_name, guint32 color)
{
    if (scene->corners->len == 0)
        return;
    gboolean is_area = material != &scene->route_material;
    if (!*material)
        *material = ns_glb_add_material(scene->glb, material_name, color, is_area ? NAVMESH_OPACITY : 1) + 1;
    ns_glb_set_mesh(node, ns_glb_add_mesh(scene->glb, json_string_value(json_object_get(node, "name")),
                                          scene->corners, mode, *material - 1));
    g_array_set_size(scene->corners, 0);
}

static void add_area(Scene *scene, json_t *parent, NavFaces *faces, const NsArea *area, gboolean is_crouched,
                     NavVec3 origin)
{
    for (guint i = 0; i < nav_faces_count(faces); i++) {
        if (nav_faces_get(faces, i).area != area->id || !nav_faces_get(faces, i).is_crouched != !is_crouched)
            continue;
        const NavVec3 *ground;
        size_t count;
        nav_faces_ground(faces, i, &ground, &count, NULL);
        for (guint k = 0; k < count; k++)
            add_corner(scene, ground[k], origin);
    }
    if (scene->corners->len == 0)
        return;
    json_t *extras = is_crouched ? ns_export_describe_crouch_ground(area, nav_faces_mesh(faces))
                                 : ns_export_describe_area(area);
    g_autofree char *name = g_strdup(json_string_value(json_object_get(extras, "name")));
    /* Crouch ground is half as bright. */
    finish_mesh(scene, ns_glb_add_node(scene->glb, parent, name, extras), NS_GLB_TRIANGLES,
                &(is_crouched ? scene->crouch_materials : scene->area_materials)[area->id], name,
                is_crouched ? area->color >> 1 & 0x7f7f7f : area->color);
}

static void add_navmesh(Scene *scene, const NsExportInput *input)
{
    g_autoptr(NavFaces) faces = ns_faces_new(input->meshes[input->agent_type]);
    NavVec3 middle = ns_vec3_scale(ns_bounds_center(nav_mesh_bounds(nav_faces_mesh(faces))), 1 / ORIGIN_STEP);
    NavVec3 origin = ns_vec3_scale(ns_vec3(trunc(middle.x), trunc(middle.y), trunc(middle.z)), ORIGIN_STEP);
    json_t *node = ns_glb_add_node(scene->glb, NULL, "NavMesh", ns_export_describe_agent_type(input));
    ns_glb_place_node(node, origin, ns_vec3(0, 0, 0));
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(scene->level, i)); i++)
        for (gboolean is_crouched = FALSE; is_crouched <= nav_mesh_has_crouch_ground(nav_faces_mesh(faces));
             is_crouched++)
            add_area(scene, node, faces, area, is_crouched, origin);
}

static void add_link(Scene *scene, const NsExportLink *entry)
{
    const NavLink *link = entry->link;
    const NsArea *area = ns_level_find_area(scene->level, link->area);
    NavVec3 origin = ns_vec3_tidy(ns_vec3_lerp(link->start[0], link->start[1], 0.5));
    json_t *extras = ns_export_describe_link(entry, scene->level);
    json_object_set_new(extras, "passages", ns_export_describe_passages(entry));
    json_t *node = ns_glb_add_node(scene->glb, get_folder(scene, "Links"), entry->name, extras);
    ns_glb_place_node(node, origin, ns_vec3(0, 0, 0));
    for (guint i = 0; i < entry->passages->len; i++) {
        const NavPassage *passage = &g_array_index(entry->passages, NavPassage, i);
        NavVec3 start = passage->start.position, end = passage->end.position;
        for (guint k = 1; k <= 2 * LINK_SEGMENTS; k++) {
            guint step = k / 2;
            double share = (double)step / LINK_SEGMENTS;
            add_corner(scene,
                       link->motion == NAV_MOTION_TELEPORT ? ns_vec3_lerp(start, end, share)
                                                           : nav_link_point(link, start, end, share),
                       origin);
        }
    }
    finish_mesh(scene, node, NS_GLB_LINES, &scene->area_materials[area->id], area->name, area->color);
}

static void add_item(Scene *scene, const NsObject *object)
{
    json_t *node = ns_glb_add_node(scene->glb, get_folder(scene, ns_export_get_folder(object)), object->name,
                                   ns_export_describe_item(object, scene->level));
    NavVec3 position, rotation;
    ns_export_get_pose(object, &position, &rotation);
    if (ns_as_route(object) && object->points->len > 1) {
        guint count = object->points->len;
        position = ns_point_at(object->points, 0);
        for (guint i = 0; i + (ns_as_route(object)->mode != NAV_ROUTE_LOOP) < count; i++) {
            add_corner(scene, ns_point_at(object->points, i), position);
            add_corner(scene, ns_point_at(object->points, (i + 1) % count), position);
        }
        finish_mesh(scene, node, NS_GLB_LINES, &scene->route_material, "Route", ROUTE_COLOR);
    }
    ns_glb_place_node(node, position, rotation);
}

GBytes *ns_export_encode_gltf(const NsExportInput *input, GError **error)
{
    g_autoptr(GArray) links = ns_export_list_links(input, NULL);
    g_autoptr(NsGlb) glb = ns_glb_new();
    g_autoptr(GHashTable) folders = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    Scene scene = {input->level, glb, folders, .corners = corners};
    gboolean has_geometry = ns_export_get_option(input, "geometry") != FALSE;

    add_navmesh(&scene, input);
    for (guint i = 0; i < links->len; i++)
        add_link(&scene, &g_array_index(links, NsExportLink, i));
    g_autoptr(GPtrArray) items = ns_export_list_items(input->level);
    for (guint i = 0; i < items->len; i++)
        if (!has_geometry || !ns_greybox_has_node(items->pdata[i]))
            add_item(&scene, items->pdata[i]);
    if (has_geometry && !ns_gltf_add_geometry(glb, input, error))
        return NULL;
    ns_export_warn_of_grid(input);
    return ns_glb_finish(glb, error);
}
