/* The export that data/schemas/navsmith-export.schema.json describes. Lists of points are flat, since Unity's
 * reader takes no list of lists. */
#include "export/engine.h"
#include "model/kinds/obstacle.h"
#include "model/points.h"
#include "nav/doors.h"

/* A door is given by its index in the export's own list. */
static void add_door(json_t *json, const GArray *doors, uint64_t id)
{
    const NsLevelDoor *entry = ns_doors_find(doors, id);
    if (!entry)
        return;
    if (!json_object_get(json, "doors"))
        json_object_set_new(json, "doors", json_array());
    json_array_append_new(json_object_get(json, "doors"),
                          json_integer(entry - (const NsLevelDoor *)doors->data));
}

static json_t *describe_polygon(NavFaces *faces, NavFace face)
{
    json_t *corners = json_array(), *beyond = json_array(), *triangles = json_array();
    for (guint k = 0; k < face.corner_count; k++) {
        json_array_append_new(corners, json_integer(face.corners[k]));
        guint other = nav_faces_neighbour(faces, face.index, k);
        json_array_append_new(beyond, json_integer(other == NAV_NO_FACE ? -1 : (json_int_t)other));
    }
    const NavVec3 *ground;
    size_t count;
    nav_faces_ground(faces, face.index, &ground, &count, NULL);
    for (size_t i = 0; i < count; i++) {
        uint32_t vertex;
        nav_faces_add_vertex(faces, ground[i], &vertex, NULL);
        json_array_append_new(triangles, json_integer(vertex));
    }
    return json_pack("{si so* so so so}", "area", (int)face.area, "crouched",
                     face.is_crouched ? json_true() : NULL, "corners", corners, "neighbours", beyond,
                     "triangles", triangles);
}

static void add_mesh(json_t *root, NavMesh *mesh, const GArray *doors)
{
    g_autoptr(NavFaces) faces = ns_faces_new(mesh);
    nav_faces_connect(faces, NULL);
    json_t *polygons = json_array(), *vertices = json_array();
    for (guint i = 0; i < nav_faces_count(faces); i++) {
        NavFace face = nav_faces_get(faces, i);
        json_t *json = describe_polygon(faces, face);
        uint64_t id;
        for (uint32_t k = 0;
             (id = nav_tile_polygon_door(nav_mesh_tile(mesh, nav_polygon_ref_tile(face.polygon)),
                                         nav_polygon_ref_index(face.polygon), k));
             k++)
            add_door(json, doors, id);
        json_array_append_new(polygons, json);
    }
    for (guint i = 0; i < nav_faces_vertex_count(faces); i++)
        ns_export_append_point(vertices, nav_faces_vertex(faces, i));
    json_object_set_new(root, "vertices", vertices);
    json_object_set_new(root, "polygons", polygons);
}

static json_t *describe_links(const GArray *links, const NsLevel *level, const NavMesh *mesh,
                              const GArray *doors)
{
    json_t *list = json_array();
    for (guint i = 0; i < links->len; i++) {
        const NsExportLink *link = &g_array_index(links, NsExportLink, i);
        json_t *json = ns_export_describe_link(link, level);
        /* Unity's reader cannot tell a missing number from 0. */
        json_object_set_new(json, "has_cost", json_boolean(json_object_get(json, "cost")));
        json_object_set_new(json, "passages", ns_export_describe_passages(link));
        uint64_t id;
        for (uint32_t k = 0;
             (id = nav_mesh_link_door(mesh, (size_t)(link->link - nav_mesh_link(mesh, 0)), k)); k++)
            add_door(json, doors, id);
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *describe_item(const NsObject *object, const NsLevel *level)
{
    json_t *json = ns_export_describe_item(object, level);
    /* Even those that have no effect as it stands, since a game may switch carving on. */
    if (ns_as_obstacle(object))
        json_object_update_new(json, json_pack("{sb so so}", "carve_only_stationary",
                                               ns_as_obstacle(object)->only_stationary, "move_threshold",
                                               ns_json_number(ns_as_obstacle(object)->move_threshold),
                                               "time_to_stationary",
                                               ns_json_number(ns_as_obstacle(object)->time_to_stationary)));
    if (ns_object_has_point_list(object)) {
        g_autoptr(GArray) world = ns_object_get_points(object);
        json_t *points = json_array();
        for (guint i = 0; i < world->len; i++)
            ns_export_append_point(points, ns_point_at(world, i));
        json_object_set_new(json, "points", points);
    }
    return json;
}

static void add_items(json_t *root, const NsLevel *level)
{
    ns_foreach_kind (kind)
        if (kind->export_folder)
            json_object_set_new(root, kind->section, json_array());
    json_object_set_new(root, "items", json_array());
    g_autoptr(GPtrArray) items = ns_export_list_items(level);
    for (guint i = 0; i < items->len; i++) {
        const NsObject *item = items->pdata[i];
        json_array_append_new(
            json_object_get(root, item->kind->export_folder ? item->kind->section : "items"),
            describe_item(item, level));
    }
}

static json_t *describe_grid(const NavGridGraph *grid, const NsLevel *level)
{
    NavGridSettings settings = nav_grid_settings_defaults();
    nav_grid_graph_get_settings(grid, &settings);
    json_t *positions = json_array(), *areas = json_array(), *ways = json_array();
    for (size_t i = 0; i < nav_grid_graph_node_count(grid); i++) {
        NavGridNode node = nav_grid_graph_node(grid, i);
        ns_export_append_point(positions, node.position);
        json_array_append_new(areas, json_integer(node.area));
        json_array_append_new(ways, json_integer(node.ways));
    }
    return json_pack("{so so si so so so}", "agent_type",
                     ns_json_string(ns_level_get_agent_type_name(level, 0)), "node_size",
                     ns_json_number(settings.node_size), "neighbours", (int)settings.neighbours, "positions",
                     positions, "areas", areas, "ways", ways);
}

GBytes *ns_export_encode_json(const NsExportInput *input, G_GNUC_UNUSED GError **error)
{
    NavMesh *mesh = input->meshes[input->agent_type];
    g_autoptr(GArray) links = ns_export_list_links(input, NULL);
    g_autoptr(json_t) root = json_pack("{ss si so s[]}", "format", "navsmith-export", "version", 1,
                                       "agent_type", ns_export_describe_agent_type(input), "areas");
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(input->level, i)); i++)
        json_array_append_new(json_object_get(root, "areas"), ns_export_describe_area(area));
    g_autoptr(GArray) doors = ns_level_list_doors(input->level);
    add_mesh(root, mesh, doors);
    json_object_set_new(root, "links", describe_links(links, input->level, mesh, doors));
    add_items(root, input->level);
    if (input->grid)
        json_object_set_new(root, "grid", describe_grid(input->grid, input->level));
    return ns_json_encode(root);
}
