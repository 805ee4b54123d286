#include "export/godot.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "level/points.h"

/* In metres: by default, and with the project's merge scale at its least. Godot 3.2's is fixed. */
#define MAP_CELL 0.25
#define FINE_CELL 0.025
#define VERSION_3_CELL 0.01
/* Twice an area, in square metres. */
#define IN_LINE 1e-6

const NsExportOption ns_export_godot_options[] = {
    {"version", N_("Godot Version"), .choices = (const char *const[]){"4", "3", NULL},
     .choice_labels = (const char *const[]){N_("Godot 4"), N_("Godot 3"), NULL}},
    NS_EXPORT_CARVE_OPTION,
    {"fine_merge", N_("Fine Merging"),
     .description = N_("For a Godot 4 project whose Merge Rasterizer Cell Scale is 0.1")},
    {0},
};

typedef struct Dialect {
    int format;
    const char *root, *group, *region, *mesh_key, *link, *path, *marker, *transform;
    const char *vectors, *reals, *polygon_start, *polygon_end;
} Dialect;

static const Dialect version_4 = {
    3,        "Node3D",   "Node3D",      "NavigationRegion3D", "navigation_mesh",    "NavigationLink3D",
    "Path3D", "Marker3D", "Transform3D", "PackedVector3Array", "PackedFloat32Array", "PackedInt32Array(",
    ")"};
/* Polygons are plain lists, since Godot 3 crashes when it runs out of its 65,536 pooled arrays. */
static const Dialect version_3 = {2,           "Navigation",       "Spatial",       "NavigationMeshInstance",
                                  "navmesh",   "Position3D",       "Path",          "Position3D",
                                  "Transform", "PoolVector3Array", "PoolRealArray", "[",
                                  "]"};

typedef struct Scene {
    const NsLevel *level;
    const Dialect *dialect;
    GString *resources, *nodes;
    guint resource_count;
    GHashTable *paths; /* of the nodes so far, each with the last number that was put after its name */
    GPtrArray *renamed;
} Scene;

/* Godot reads JSON's strings, numbers, lists and objects as its own. Takes over `json`. */
static void write_value(GString *text, const char *before, json_t *json, const char *after)
{
    g_string_append(text, before);
    ns_json_append(text, json);
    g_string_append(text, after);
    json_decref(json);
}

static void write_numbers(GString *text, NavVec3 value)
{
    value = ns_vec3_tidy(value);
    g_string_append_printf(text, "%s, %s, %s", ns_number_format(value.x).text, ns_number_format(value.y).text,
                           ns_number_format(value.z).text);
}

static char *choose_node_name(Scene *scene, const char *parent, const char *name)
{
    g_autofree char *base = g_strstrip(g_utf8_make_valid(name, -1));
    for (char *at = base; *at; at++)
        if (g_ascii_iscntrl(*at) || strchr(".:@/\\\"%", *at))
            *at = '_';
    char *path = g_strdup_printf("%s/%s", parent, *base ? base : "_");
    guint *last = g_hash_table_lookup(scene->paths, path);
    while (g_hash_table_contains(scene->paths, path)) {
        g_free(path);
        path = g_strdup_printf("%s/%s %u", parent, *base ? base : "_", ++*last);
    }
    g_hash_table_insert(scene->paths, path, g_memdup2(&(guint){1}, sizeof(guint)));
    return path + strlen(parent) + 1;
}

/* Gives the name that the node got, which lasts as long as the scene. */
static const char *open_node(Scene *scene, const char *parent, const char *name, const char *type)
{
    g_autofree char *parent_path = g_strdup_printf("./%s", parent);
    if (!g_str_equal(parent, ".") && !g_hash_table_contains(scene->paths, parent_path))
        open_node(scene, ".", parent, scene->dialect->group);
    const char *chosen = choose_node_name(scene, parent, name);
    write_value(scene->nodes, "\n[node name=", json_string(chosen), "");
    g_string_append_printf(scene->nodes, " type=\"%s\" parent=\"%s\"]\n", type, parent);
    return chosen;
}

static void open_named_node(Scene *scene, const char *parent, const char *name, const char *type)
{
    if (!g_str_equal(open_node(scene, parent, name, type), name))
        g_ptr_array_add(scene->renamed, (gpointer)name);
}

static void write_metadata(Scene *scene, json_t *json)
{
    if (scene->dialect == &version_4)
        write_value(scene->nodes, "metadata/navsmith = ", json, "\n");
    else
        write_value(scene->nodes, "__meta__ = {\"navsmith\": ", json, "}\n");
}

/* Starts a resource, and makes it a property of the open node. */
static void open_resource(Scene *scene, const char *type, const char *key)
{
    scene->resource_count++;
    g_autofree char *id = scene->dialect == &version_4
                              ? g_strdup_printf("\"%s_%u\"", type, scene->resource_count)
                              : g_strdup_printf("%u", scene->resource_count);
    g_string_append_printf(scene->resources, "\n[sub_resource type=\"%s\" id=%s]\n", type, id);
    g_string_append_printf(scene->nodes, "%s = SubResource(%s)\n", key, id);
}

static void write_transform(Scene *scene, NavVec3 position, NavVec3 rotation)
{
    NsTransform frame = ns_transform_compose(position, rotation, ns_vec3(1, 1, 1));
    g_string_append_printf(scene->nodes, "transform = %s(", scene->dialect->transform);
    for (int row = 0; row < 3; row++) {
        write_numbers(scene->nodes, ns_vec3(frame.m[row][0], frame.m[row][1], frame.m[row][2]));
        g_string_append(scene->nodes, ", ");
    }
    write_numbers(scene->nodes, position);
    g_string_append(scene->nodes, ")\n");
}

/* Everything is on the first layer, as Godot's agents are at first. Walkable takes Not Walkable's own. */
static void write_costs(Scene *scene, guint area, double enter_cost, double travel_cost)
{
    g_string_append_printf(scene->nodes, "navigation_layers = %u\nenter_cost = %s\ntravel_cost = %s\n",
                           1U | 1U << MAX(area, 1), ns_number_format(enter_cost).text,
                           ns_number_format(travel_cost).text);
}

/* Godot takes normals from a fan about the first corner, and above all from its first triangle. Corners that
 * are in line give none. */
static guint choose_first_corner(const NsFaces *faces, const NsFace *face)
{
    guint best = 0, count = face->corners->len;
    double most = 0;
    for (guint first = count; first < 2 * count; first++) {
        double turn = 0, least = INFINITY;
        for (guint k = count - 1; k >= 2; k--) {
            turn = ns_plan_turn(ns_face_get_corner(faces, face, first),
                                ns_face_get_corner(faces, face, first - k),
                                ns_face_get_corner(faces, face, first - k + 1));
            least = fmin(least, turn);
        }
        double merit = turn * fmax(least, IN_LINE);
        if (merit > most) {
            most = merit;
            best = first;
        }
    }
    return best;
}

static void write_region(Scene *scene, const NsFaces *faces, const NsArea *area)
{
    g_autoptr(GHashTable) numbers = ns_places_new();
    g_autoptr(GString) vertices = g_string_new(NULL);
    g_autoptr(GString) polygons = g_string_new(NULL);
    for (guint i = 0; i < faces->faces->len; i++) {
        const NsFace *face = ns_faces_at(faces, i);
        guint count = face->corners->len;
        if (face->area != area->id || count == 0)
            continue;
        guint first = choose_first_corner(faces, face) + count;
        g_string_append_printf(polygons, "%s%s", polygons->len ? ", " : "", scene->dialect->polygon_start);
        for (guint k = 0; k < count; k++) {
            NavVec3 corner = ns_face_get_corner(faces, face, first - k); /* clockwise */
            guint known = g_hash_table_size(numbers), number = ns_places_get_number(numbers, corner);
            if (number == known)
                write_numbers(g_string_append(vertices, known ? ", " : ""), corner);
            g_string_append_printf(polygons, "%u%s", number,
                                   k + 1 < count ? ", " : scene->dialect->polygon_end);
        }
    }
    if (polygons->len == 0)
        return;
    open_named_node(scene, "Regions", area->name, scene->dialect->region);
    open_resource(scene, "NavigationMesh", scene->dialect->mesh_key);
    g_string_append_printf(scene->resources, "vertices = %s(%s)\npolygons = [%s]\n", scene->dialect->vectors,
                           vertices->str, polygons->str);
    if (scene->dialect == &version_4) {
        g_string_append(scene->resources,
                        "cell_size = " G_STRINGIFY(MAP_CELL) "\ncell_height = " G_STRINGIFY(MAP_CELL) "\n");
        write_costs(scene, area->id, 0, area->cost);
    }
    write_metadata(scene, ns_export_describe_area(area));
}

static void write_passage(Scene *scene, const NsExportLink *entry, guint index)
{
    const NavLink *link = entry->link;
    const NsPassage *passage = &g_array_index(entry->passages, NsPassage, index);
    NavVec3 start = passage->start.position, end = passage->end.position;
    g_autofree char *name = g_strdup_printf("%s-%u", entry->name, index + 1);
    if (index == 0)
        open_named_node(scene, "Links", entry->name, scene->dialect->link);
    else
        open_node(scene, "Links", name, scene->dialect->link);
    write_transform(scene, start, ns_vec3(0, 0, 0));
    if (scene->dialect == &version_4) {
        g_string_append_printf(scene->nodes, "enabled = %s\nbidirectional = %s\n",
                               link->flags & NAV_LINK_OFF ? "false" : "true",
                               link->flags & NAV_LINK_ONE_WAY ? "false" : "true");
        g_string_append(scene->nodes, "start_position = Vector3(0, 0, 0)\nend_position = Vector3(");
        write_numbers(scene->nodes, ns_vec3_sub(end, start));
        g_string_append(scene->nodes, ")\n");
        write_costs(scene, link->area, fmax(link->cost, 0),
                    link->cost >= 0 ? 0 : ns_level_find_area(scene->level, link->area)->cost);
    }
    json_t *json = ns_export_describe_link(entry, scene->level);
    json_object_set_new(json, "start", ns_json_vec3(ns_vec3_tidy(start)));
    json_object_set_new(json, "end", ns_json_vec3(ns_vec3_tidy(end)));
    json_object_del(json, "width");
    write_metadata(scene, json);
}

static void write_curve(Scene *scene, const NsObject *route)
{
    guint count = route->points->len + (route->route_mode == NAV_ROUTE_LOOP && route->points->len > 1);
    open_resource(scene, "Curve3D", "curve");
    g_string_append_printf(scene->resources, "_data = {\n\"points\": %s(", scene->dialect->vectors);
    for (guint i = 0; i < count; i++) {
        g_string_append_printf(scene->resources, "%s0, 0, 0, 0, 0, 0, ", i ? ", " : ""); /* the handles */
        write_numbers(scene->resources, ns_point_at(route->points, i % route->points->len));
    }
    g_string_append_printf(scene->resources, "),\n\"tilts\": %s(", scene->dialect->reals);
    for (guint i = 0; i < count; i++)
        g_string_append(scene->resources, i ? ", 0" : "0");
    g_string_append(scene->resources, ")\n}\n");
    if (scene->dialect == &version_4)
        g_string_append_printf(scene->resources, "point_count = %u\n", count);
}

static void write_item(Scene *scene, const NsObject *object)
{
    gboolean is_route = object->kind == NS_KIND_ROUTE;
    open_named_node(scene, ns_export_get_folder(object), object->name,
                    is_route ? scene->dialect->path : scene->dialect->marker);
    NavVec3 position, rotation;
    ns_export_get_pose(object, &position, &rotation);
    if (is_route)
        write_curve(scene, object);
    else
        write_transform(scene, position, rotation);
    write_metadata(scene, ns_export_describe_item(object, scene->level));
}

static void warn_of_version_3(const NsExportInput *input, const NavMesh *mesh, const GArray *links)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < links->len; i++)
        if (g_array_index(links, NsExportLink, i).passages->len > 0)
            g_ptr_array_add(names, g_array_index(links, NsExportLink, i).name);
    ns_export_warn_of_names(input, _("Godot 3 finds no paths over links, so these are only markers"), names);
    ns_export_warn_of_costs(input, mesh, _("Godot 3 ignores the costs of areas"));
}

GBytes *ns_export_encode_godot(const NsExportInput *input, GError **error)
{
    g_autoptr(NavMesh) mesh = ns_export_get_carved_mesh(input, error);
    g_autoptr(GArray) links = mesh ? ns_export_list_links(input, mesh, error) : NULL;
    if (!links)
        return NULL;
    gboolean is_old = ns_export_get_option(input, "version") == 1;
    double cell = ns_export_get_option(input, "fine_merge") ? FINE_CELL : MAP_CELL;
    g_autoptr(NsFaces) faces = ns_godot_make_faces(input, mesh, is_old ? VERSION_3_CELL : cell);
    g_autoptr(GString) resources = g_string_new(NULL);
    g_autoptr(GString) nodes = g_string_new(NULL);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) renamed = g_ptr_array_new();
    Scene scene = {input->level, is_old ? &version_3 : &version_4, resources, nodes, 0, paths, renamed};

    g_string_append_printf(nodes, "\n[node name=\"Navigation\" type=\"%s\"]\n", scene.dialect->root);
    write_metadata(&scene, ns_export_describe_agent_type(input));
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(input->level, i)); i++)
        write_region(&scene, faces, area);
    for (guint i = 0; i < links->len; i++)
        for (guint k = 0; k < g_array_index(links, NsExportLink, i).passages->len; k++)
            write_passage(&scene, &g_array_index(links, NsExportLink, i), k);
    g_autoptr(GPtrArray) items = ns_export_list_items(input->level);
    for (guint i = 0; i < items->len; i++)
        write_item(&scene, items->pdata[i]);

    ns_export_warn_of_names(input, _("nodes are renamed to suit Godot, and keep their names in metadata"),
                            renamed);
    if (is_old)
        warn_of_version_3(input, mesh, links);
    ns_export_warn_of_grid(input);
    ns_export_warn_of_floats(input);
    char *text = g_strdup_printf("; Exported by Navsmith\n[gd_scene load_steps=%u format=%d]\n%s%s",
                                 scene.resource_count + 1, scene.dialect->format, resources->str, nodes->str);
    return g_bytes_new_take(text, strlen(text));
}
