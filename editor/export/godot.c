#include "export/godot.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "model/kinds/agent.h"
#include "model/kinds/obstacle.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "nav/markup.h"

/* In metres: the cells by which Godot 4.6 and Godot 3.2 merge edges. Other versions use the map's. */
#define VERSION_4_CELL 0.025
#define VERSION_3_CELL 0.01

const NsExportOption ns_export_godot_options[] = {
    {"version", N_("Godot Version"), .choices = (const char *const[]){"4", "3", NULL},
     .choice_labels = (const char *const[]){N_("Godot 4"), N_("Godot 3"), NULL}},
    NS_EXPORT_CARVE_OPTION,
    {"fine_merge", N_("Fine Merging"),
     .description = N_(
         "Leave narrow strips as they are, for a Godot that merges edges by cells of 2.5 cm, as 4.6 does")},
    {0},
};

typedef struct Dialect {
    int format;
    const char *root, *group, *region, *mesh_key, *link, *path, *marker, *obstacle, *transform;
    const char *vectors, *reals, *polygon_start, *polygon_end;
} Dialect;

static const Dialect version_4 = {3,
                                  "Node3D",
                                  "Node3D",
                                  "NavigationRegion3D",
                                  "navigation_mesh",
                                  "NavigationLink3D",
                                  "Path3D",
                                  "Marker3D",
                                  "NavigationObstacle3D",
                                  "Transform3D",
                                  "PackedVector3Array",
                                  "PackedFloat32Array",
                                  "PackedInt32Array(",
                                  ")"};
/* Polygons are plain lists, since Godot 3 crashes when it runs out of its 65,536 pooled arrays. */
static const Dialect version_3 = {2,
                                  "Navigation",
                                  "Spatial",
                                  "NavigationMeshInstance",
                                  "navmesh",
                                  "Position3D",
                                  "Path",
                                  "Position3D",
                                  "Position3D",
                                  "Transform",
                                  "PoolVector3Array",
                                  "PoolRealArray",
                                  "[",
                                  "]"};

typedef struct Scene {
    const NsLevel *level;
    const Dialect *dialect;
    const NsCarving *carving;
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

static void append_digits(GString *text, guint64 number, int least_digits)
{
    char digits[24];
    int count = 0;
    for (; number > 0 || count < least_digits; number /= 10)
        digits[sizeof digits - ++count] = (char)('0' + number % 10);
    g_string_append_len(text, digits + sizeof digits - count, count);
}

/* As ns_number_tidy() rounds it. With printf, this would take longer than the bake. */
static void write_number(GString *text, double value)
{
    guint64 millionths = (guint64)round(fabs(value) * 1e6), fraction = millionths % 1000000;
    int decimals = 6;
    for (; fraction > 0 && fraction % 10 == 0; fraction /= 10)
        decimals--;
    append_digits(g_string_append(text, value < 0 && millionths > 0 ? "-" : ""), millionths / 1000000, 1);
    if (fraction > 0)
        append_digits(g_string_append_c(text, '.'), fraction, decimals);
}

static void write_numbers(GString *text, NavVec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        write_number(g_string_append(text, axis ? ", " : ""), ns_vec3_axis(value, axis));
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

/* Switches the open node off if obstacles close it, and names those in `json`. */
static void write_enabled(Scene *scene, gboolean is_active, guint blockers, json_t *json)
{
    g_autoptr(GPtrArray) obstacles = ns_carving_list_blockers(scene->carving, blockers);
    if (obstacles->len > 0)
        json_object_set_new(json, "obstacles", json_array());
    for (guint i = 0; i < obstacles->len; i++)
        json_array_append_new(json_object_get(json, "obstacles"),
                              ns_json_string(((const NsObject *)obstacles->pdata[i])->name));
    g_string_append_printf(scene->nodes, "enabled = %s\n",
                           is_active && obstacles->len == 0 ? "true" : "false");
}

/* As in "Water", or "Water under Gate, Barrel". */
static void open_region(Scene *scene, const NsArea *area, guint blockers)
{
    if (blockers == NS_NO_BLOCKERS) {
        open_named_node(scene, "Regions", area->name, scene->dialect->region);
        return;
    }
    g_autoptr(GPtrArray) obstacles = ns_carving_list_blockers(scene->carving, blockers);
    g_autoptr(GString) name = g_string_new(area->name);
    for (guint i = 0; i < obstacles->len; i++)
        g_string_append_printf(name, "%s%s", i ? ", " : " under ",
                               ((const NsObject *)obstacles->pdata[i])->name);
    open_node(scene, "Regions", name->str, scene->dialect->region);
}

static void write_mesh(Scene *scene, const NsFaces *faces, const NsFace *const *own, guint count)
{
    g_autoptr(GHashTable) numbers = ns_places_new();
    g_autoptr(GString) polygons = g_string_new(NULL);
    open_resource(scene, "NavigationMesh", scene->dialect->mesh_key);
    g_string_append_printf(scene->resources, "vertices = %s(", scene->dialect->vectors);
    for (guint i = 0; i < count; i++) {
        g_string_append(g_string_append(polygons, i ? ", " : ""), scene->dialect->polygon_start);
        for (guint k = own[i]->corners->len; k > 0; k--) {
            NavVec3 corner = ns_face_get_corner(faces, own[i], k); /* clockwise */
            guint known = g_hash_table_size(numbers), number = ns_places_get_number(numbers, corner);
            if (number == known)
                write_numbers(g_string_append(scene->resources, known ? ", " : ""), corner);
            append_digits(polygons, number, 1);
            g_string_append(polygons, k > 1 ? ", " : scene->dialect->polygon_end);
        }
    }
    g_string_append_printf(scene->resources, ")\npolygons = [%s]\n", polygons->str);
    if (scene->dialect == &version_4)
        g_string_append(scene->resources,
                        "cell_size = " G_STRINGIFY(NS_GODOT_MAP_CELL) "\n"
                                                                      "cell_height = " G_STRINGIFY(
                                                                          NS_GODOT_MAP_CELL) "\n");
}

static void write_region(Scene *scene, const NsFaces *faces, const NsFace *const *own, guint count)
{
    const NsArea *area = ns_level_find_area(scene->level, own[0]->area);
    json_t *json = ns_export_describe_area(area);
    open_region(scene, area, own[0]->blockers);
    write_mesh(scene, faces, own, count);
    write_enabled(scene, TRUE, own[0]->blockers, json);
    if (scene->dialect == &version_4) {
        /* They would join regions through thin walls. */
        g_string_append(scene->nodes, "use_edge_connections = false\n");
        write_costs(scene, area->id, 0, area->cost);
    }
    write_metadata(scene, json);
}

static int compare_regions(gconstpointer one, gconstpointer other)
{
    const NsFace *a = *(const NsFace *const *)one, *b = *(const NsFace *const *)other;
    return a->blockers != b->blockers ? (int)a->blockers - (int)b->blockers : (int)a->area - (int)b->area;
}

static void write_regions(Scene *scene, const NsFaces *faces)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < faces->faces->len; i++)
        if (ns_faces_at(faces, i)->corners->len > 0)
            g_ptr_array_add(sorted, ns_faces_at(faces, i));
    g_ptr_array_sort(sorted, compare_regions);
    for (guint first = 0, end = 0; first < sorted->len; first = end) {
        while (end < sorted->len && ns_faces_share_region(sorted->pdata[first], sorted->pdata[end]))
            end++;
        write_region(scene, faces, (const NsFace *const *)&sorted->pdata[first], end - first);
    }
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
    json_t *json = ns_export_describe_link(entry, scene->level);
    if (scene->dialect == &version_4) {
        write_enabled(scene, !(link->flags & NAV_LINK_OFF), passage->blockers, json);
        g_string_append_printf(scene->nodes, "bidirectional = %s\n",
                               link->flags & NAV_LINK_ONE_WAY ? "false" : "true");
        g_string_append(scene->nodes, "start_position = Vector3(0, 0, 0)\nend_position = Vector3(");
        write_numbers(scene->nodes, ns_vec3_sub(end, start));
        g_string_append(scene->nodes, ")\n");
        write_costs(scene, link->area, fmax(link->cost, 0),
                    link->cost >= 0 ? 0 : ns_level_find_area(scene->level, link->area)->cost);
    }
    json_object_set_new(json, "start", ns_json_vec3(ns_vec3_tidy(start)));
    json_object_set_new(json, "end", ns_json_vec3(ns_vec3_tidy(end)));
    json_object_del(json, "width");
    write_metadata(scene, json);
}

static void write_curve(Scene *scene, const NsObject *route)
{
    guint count = route->points->len + (ns_as_route(route)->mode == NAV_ROUTE_LOOP && route->points->len > 1);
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

/* It stands on its lowest point, unturned, since Godot turns an obstacle's vertices only from 4.4 on. */
static void write_obstacle(Scene *scene, const NsObject *object)
{
    NavObstacle obstacle = ns_object_to_obstacle(object);
    NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS];
    size_t count = nav_obstacle_footprint(&obstacle, 0, corners);
    NavVec3 centre = ns_vec3(obstacle.transform[0][3], obstacle.transform[1][3], obstacle.transform[2][3]);
    NavVec3 foot = ns_vec3(centre.x, count > 0 ? corners[0].y : centre.y, centre.z);
    write_transform(scene, foot, ns_vec3(0, 0, 0));
    write_number(g_string_append(scene->nodes, "height = "), 2 * (centre.y - foot.y));
    if (ns_obstacle_moves(object)) {
        /* Godot's agents cannot foresee the moves of an obstacle with vertices. */
        double radius = 0;
        for (size_t i = 0; i < count; i++)
            radius = fmax(radius, ns_plan_distance(corners[i], foot));
        write_number(g_string_append(scene->nodes, "\nradius = "), radius);
    } else {
        g_string_append(scene->nodes, "\nvertices = PackedVector3Array(");
        for (size_t i = count; i-- > 0;) /* clockwise, which keeps agents out rather than in */
            write_numbers(g_string_append(scene->nodes, i + 1 < count ? ", " : ""),
                          ns_vec3_sub(corners[i], foot));
        g_string_append_c(scene->nodes, ')');
    }
    /* Paths already go round one that has its own regions, and it must not hold agents back once those are
     * on. */
    g_string_append_printf(scene->nodes, "\navoidance_enabled = %s\n",
                           ns_carving_has_obstacle(scene->carving, object) ? "false" : "true");
}

static void write_item(Scene *scene, const NsObject *object)
{
    const Dialect *dialect = scene->dialect;
    gboolean is_route = ns_as_route(object) != NULL, is_obstacle = ns_as_obstacle(object) != NULL;
    const char *type = is_obstacle ? dialect->obstacle : dialect->marker;
    open_named_node(scene, ns_export_get_folder(object), object->name, is_route ? dialect->path : type);
    NavVec3 position, rotation;
    ns_export_get_pose(object, &position, &rotation);
    if (ns_as_agent(object))
        rotation.y += 180; /* Godot's forward is -Z */
    if (is_route)
        write_curve(scene, object);
    else if (is_obstacle && dialect == &version_4)
        write_obstacle(scene, object);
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
    g_autoptr(NsCarving) carving = ns_carving_new(input, error);
    if (!carving)
        return NULL;
    g_autoptr(GArray) links = ns_export_list_links(input, carving);
    gboolean is_old = ns_export_get_option(input, "version") == 1;
    NsGodotTarget target = {is_old ? VERSION_3_CELL : VERSION_4_CELL, NS_GODOT_MAP_CELL,
                            .has_search_cap = !is_old};
    if (ns_export_get_option(input, "fine_merge"))
        target.coarse_cell = target.fine_cell;
    for (guint i = 0; i < links->len; i++)
        target.link_count += g_array_index(links, NsExportLink, i).passages->len;
    g_autoptr(NsFaces) faces = ns_godot_make_faces(input, carving, &target);
    g_autoptr(GString) resources = g_string_new(NULL);
    g_autoptr(GString) nodes = g_string_new(NULL);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) renamed = g_ptr_array_new();
    Scene scene = {input->level, is_old ? &version_3 : &version_4, carving, resources, nodes, 0, paths,
                   renamed};

    g_string_append_printf(nodes, "\n[node name=\"Navigation\" type=\"%s\"]\n", scene.dialect->root);
    write_metadata(&scene, ns_export_describe_agent_type(input));
    write_regions(&scene, faces);
    for (guint i = 0; i < links->len; i++)
        for (guint k = 0; k < g_array_index(links, NsExportLink, i).passages->len; k++)
            write_passage(&scene, &g_array_index(links, NsExportLink, i), k);
    g_autoptr(GPtrArray) items = ns_export_list_items(input->level);
    for (guint i = 0; i < items->len; i++)
        write_item(&scene, items->pdata[i]);

    ns_export_warn_of_names(input, _("nodes are renamed to suit Godot, and keep their names in metadata"),
                            renamed);
    ns_carving_warn(carving, input, !is_old);
    if (is_old)
        warn_of_version_3(input, faces->mesh, links);
    ns_export_warn_of_grid(input);
    ns_export_warn_of_floats(input);
    char *text = g_strdup_printf("; Exported by Navsmith\n[gd_scene load_steps=%u format=%d]\n%s%s",
                                 scene.resource_count + 1, scene.dialect->format, resources->str, nodes->str);
    return g_bytes_new_take(text, strlen(text));
}
