/* Godot's text scenes, for versions 4 and 3. */
#include <glib/gi18n.h>
#include <navcore/godot.h>

#include "base/number.h"
#include "export/engine.h"
#include "export/godot-scene.h"
#include "export/greybox.h"
#include "model/kinds/agent.h"
#include "model/kinds/lift.h"
#include "model/kinds/obstacle.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "nav/markup.h"

const NsExportOption ns_export_godot_options[] = {
    {"version", N_("Godot Version"), .choices = (const char *const[]){"4", "3", NULL},
     .choice_labels = (const char *const[]){N_("Godot 4"), N_("Godot 3"), NULL}},
    NS_EXPORT_GEOMETRY_OPTION,
    NS_EXPORT_CARVE_OPTION,
    {"fine_merge", N_("Fine Merging"),
     .description = N_(
         "Leave narrow strips as they are, for a Godot that merges edges by cells of 2.5 cm, as 4.6 does")},
    {0},
};

/* Starts a resource, and makes it a property of the open node. */
static void open_resource(NsGodotScene *scene, const char *type, const char *key)
{
    g_string_append_printf(scene->nodes, "%s = ", key);
    ns_godot_write_reference(scene, scene->nodes, type, ns_godot_open_resource(scene, type));
}

static void write_costs(NsGodotScene *scene, guint area, gboolean is_crouched, double enter_cost,
                        double travel_cost)
{
    guint32 area_ids = 0;
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        area_ids |= (guint32)(ns_level_find_area(scene->level, id) != NULL) << id;
    g_string_append_printf(scene->nodes, "navigation_layers = %u\nenter_cost = %s\ntravel_cost = %s\n",
                           nav_godot_layers(area_ids, area, is_crouched), ns_number_format(enter_cost).text,
                           ns_number_format(travel_cost).text);
}

static void append_name(json_t *json, const char *key, const NsObject *object)
{
    if (!json_object_get(json, key))
        json_object_set_new(json, key, json_array());
    json_array_append_new(json_object_get(json, key), ns_json_string(object->name));
}

/* Names the doors and obstacles on the open node in `json`, and switches it off if one starts closed. */
static void write_enabled(NsGodotScene *scene, gboolean is_active, guint blockers, json_t *json)
{
    g_autoptr(GPtrArray) obstacles = ns_carving_list_blockers(scene->carving, blockers);
    for (guint i = 0; i < obstacles->len; i++) {
        append_name(json, "obstacles", obstacles->pdata[i]);
        if (!ns_blocker_starts_closed(obstacles->pdata[i]))
            append_name(json, "starts_open", obstacles->pdata[i]);
    }
    g_string_append_printf(scene->nodes, "enabled = %s\n",
                           is_active && !ns_carving_starts_closed(scene->carving, blockers) ? "true"
                                                                                            : "false");
}

/* As in "Water", or "Water under Gate, Barrel". */
static void open_region(NsGodotScene *scene, const char *ground, guint blockers)
{
    if (blockers == NAV_EMPTY_SET) {
        ns_godot_open_named_node(scene, "Regions", ground, scene->dialect->region);
        return;
    }
    g_autoptr(GPtrArray) obstacles = ns_carving_list_blockers(scene->carving, blockers);
    g_autoptr(GString) name = g_string_new(ground);
    for (guint i = 0; i < obstacles->len; i++)
        g_string_append_printf(name, "%s%s", i ? ", " : " under ",
                               ((const NsObject *)obstacles->pdata[i])->name);
    ns_godot_open_node(scene, "Regions", name->str, scene->dialect->region);
}

static void write_mesh(NsGodotScene *scene, const NavFaces *faces, guint first, guint end)
{
    g_autoptr(GHashTable) numbers = ns_places_new();
    g_autoptr(GString) polygons = g_string_new(NULL);
    open_resource(scene, "NavigationMesh", scene->dialect->mesh_key);
    g_string_append_printf(scene->resources, "vertices = %s(", scene->dialect->vectors);
    for (guint i = first; i < end; i++) {
        NavFace face = nav_faces_get(faces, i);
        g_string_append(g_string_append(polygons, i > first ? ", " : ""), scene->dialect->polygon_start);
        for (guint k = face.corner_count; k > 0; k--) {
            NavVec3 corner = ns_face_get_corner(faces, face, k); /* clockwise */
            guint known = g_hash_table_size(numbers), number = ns_places_get_number(numbers, corner);
            if (number == known)
                ns_godot_write_numbers(g_string_append(scene->resources, known ? ", " : ""), corner);
            ns_godot_write_number(polygons, number);
            g_string_append(polygons, k > 1 ? ", " : scene->dialect->polygon_end);
        }
    }
    g_string_append_printf(scene->resources, ")\npolygons = [%s]\n", polygons->str);
    if (scene->dialect == &ns_godot_4)
        g_string_append(scene->resources,
                        "cell_size = " G_STRINGIFY(NAV_GODOT_MAP_CELL) "\n"
                                                                       "cell_height = " G_STRINGIFY(
                                                                           NAV_GODOT_MAP_CELL) "\n");
}

static void write_region(NsGodotScene *scene, const NavFaces *faces, guint first, guint end)
{
    NavFace face = nav_faces_get(faces, first);
    const NsArea *area = ns_level_find_area(scene->level, face.area);
    json_t *json = face.is_crouched ? ns_export_describe_crouch_ground(area, nav_faces_mesh(faces))
                                    : ns_export_describe_area(area);
    open_region(scene, g_intern_string(json_string_value(json_object_get(json, "name"))), face.group);
    write_mesh(scene, faces, first, end);
    write_enabled(scene, TRUE, face.group, json);
    if (scene->dialect == &ns_godot_4) {
        /* They would join regions through thin walls. */
        g_string_append(scene->nodes, "use_edge_connections = false\n");
        write_costs(scene, area->id, face.is_crouched != 0, 0,
                    json_number_value(json_object_get(json, "cost")));
    }
    ns_godot_write_metadata(scene, json);
}

static void write_regions(NsGodotScene *scene, const NavFaces *faces)
{
    for (guint first = 0, end = 0; first < nav_faces_count(faces); first = end) {
        end = nav_faces_region_end(faces, first);
        write_region(scene, faces, first, end);
    }
}

static void write_passage(NsGodotScene *scene, const NsExportLink *entry, guint index)
{
    const NavLink *link = entry->link;
    const NavPassage *passage = &g_array_index(entry->passages, NavPassage, index);
    NavVec3 start = passage->start.position, end = passage->end.position;
    g_autofree char *name = g_strdup_printf("%s-%u", entry->name, index + 1);
    if (index == 0)
        ns_godot_open_named_node(scene, "Links", entry->name, scene->dialect->link);
    else
        ns_godot_open_node(scene, "Links", name, scene->dialect->link);
    ns_godot_write_transform(scene, start, ns_vec3(0, 0, 0));
    json_t *json = ns_export_describe_link(entry, scene->level);
    if (scene->dialect == &ns_godot_4) {
        write_enabled(scene, !(link->flags & NAV_LINK_OFF), passage->blockers, json);
        g_string_append_printf(scene->nodes, "bidirectional = %s\n",
                               link->flags & NAV_LINK_ONE_WAY ? "false" : "true");
        g_string_append(scene->nodes, "start_position = Vector3(0, 0, 0)\nend_position = Vector3(");
        ns_godot_write_numbers(scene->nodes, ns_vec3_sub(end, start));
        g_string_append(scene->nodes, ")\n");
        write_costs(scene, link->area, (link->flags & NAV_LINK_CROUCHED) != 0, fmax(link->cost, 0),
                    link->cost >= 0 ? 0 : ns_level_find_area(scene->level, link->area)->cost);
    }
    json_object_set_new(json, "start", ns_json_vec3(ns_vec3_tidy(start)));
    json_object_set_new(json, "end", ns_json_vec3(ns_vec3_tidy(end)));
    json_object_del(json, "width");
    ns_godot_write_metadata(scene, json);
}

/* Through a route's points or a lift's stops. */
static void write_curve(NsGodotScene *scene, const NsObject *object)
{
    g_autoptr(GArray) points = ns_object_get_points(object);
    guint count =
        points->len + (ns_as_route(object) && ns_as_route(object)->mode == NAV_ROUTE_LOOP && points->len > 1);
    open_resource(scene, "Curve3D", "curve");
    g_string_append_printf(scene->resources, "_data = {\n\"points\": %s(", scene->dialect->vectors);
    for (guint i = 0; i < count; i++) {
        g_string_append_printf(scene->resources, "%s0, 0, 0, 0, 0, 0, ", i ? ", " : ""); /* the handles */
        ns_godot_write_numbers(scene->resources, ns_as_lift(object) ? ns_lift_get_stop(object, i)
                                                                    : ns_point_at(points, i % points->len));
    }
    g_string_append_printf(scene->resources, "),\n\"tilts\": %s(", scene->dialect->reals);
    for (guint i = 0; i < count; i++)
        g_string_append(scene->resources, i ? ", 0" : "0");
    g_string_append(scene->resources, ")\n}\n");
    if (scene->dialect == &ns_godot_4)
        g_string_append_printf(scene->resources, "point_count = %u\n", count);
}

/* It stands on its lowest point, unturned, since Godot turns an obstacle's vertices only from 4.4 on. */
static void write_obstacle(NsGodotScene *scene, const NsObject *object)
{
    NavObstacle obstacle = ns_object_to_obstacle(object);
    NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS];
    size_t count = nav_obstacle_footprint(&obstacle, 0, corners);
    NavVec3 centre = ns_vec3(obstacle.transform[0][3], obstacle.transform[1][3], obstacle.transform[2][3]);
    NavVec3 foot = ns_vec3(centre.x, count > 0 ? corners[0].y : centre.y, centre.z);
    ns_godot_write_transform(scene, foot, ns_vec3(0, 0, 0));
    ns_godot_write_number(g_string_append(scene->nodes, "height = "), 2 * (centre.y - foot.y));
    if (ns_obstacle_moves(object)) {
        /* Godot's agents cannot foresee the moves of an obstacle with vertices. */
        double radius = 0;
        for (size_t i = 0; i < count; i++)
            radius = fmax(radius, ns_plan_distance(corners[i], foot));
        ns_godot_write_number(g_string_append(scene->nodes, "\nradius = "), radius);
    } else {
        g_string_append(scene->nodes, "\nvertices = PackedVector3Array(");
        for (size_t i = count; i-- > 0;) /* clockwise, which keeps agents out rather than in */
            ns_godot_write_numbers(g_string_append(scene->nodes, i + 1 < count ? ", " : ""),
                                   ns_vec3_sub(corners[i], foot));
        g_string_append_c(scene->nodes, ')');
    }
    /* Paths already go round one that has its own regions, and it must not hold agents back once those are
     * on. */
    g_string_append_printf(
        scene->nodes, "\navoidance_enabled = %s\n",
        ns_carving_has_obstacle(scene->carving, object) || !ns_as_obstacle(object)->is_active ? "false"
                                                                                              : "true");
}

static void write_item(NsGodotScene *scene, const NsObject *object)
{
    const NsGodotDialect *dialect = scene->dialect;
    gboolean is_path = ns_as_route(object) || ns_as_lift(object),
             is_obstacle = ns_as_obstacle(object) != NULL;
    const char *type = is_obstacle ? dialect->obstacle : dialect->marker;
    ns_godot_open_named_node(scene, ns_export_get_folder(object), object->name,
                             is_path ? dialect->path : type);
    NavVec3 position, rotation;
    ns_export_get_pose(object, &position, &rotation);
    if (ns_as_agent(object))
        rotation.y += 180; /* Godot's forward is -Z */
    if (is_path)
        write_curve(scene, object);
    else if (is_obstacle && dialect == &ns_godot_4)
        write_obstacle(scene, object);
    else
        ns_godot_write_transform(scene, position, rotation);
    ns_godot_write_metadata(scene, ns_export_describe_item(object, scene->level));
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

/* `user` is two lists of places: for the fine cells, and for the coarse. */
static void note_conflict(void *user, bool is_coarse, NavVec3 place)
{
    g_ptr_array_add(((GPtrArray **)user)[is_coarse], ns_place_format(place));
}

static NavFaces *make_faces(const NsExportInput *input, NsCarving *carving, const GArray *links,
                            gboolean is_old)
{
    g_autoptr(GPtrArray) fine = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) coarse = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *conflicts[] = {fine, coarse};
    NavGodotTarget target = nav_godot_target_defaults();
    target.fine_cell = is_old ? NAV_GODOT_3_CELL : NAV_GODOT_4_CELL;
    target.has_search_cap = !is_old;
    target.conflict = note_conflict;
    target.user = (void *)conflicts;
    if (ns_export_get_option(input, "fine_merge"))
        target.coarse_cell = target.fine_cell;
    for (guint i = 0; i < links->len; i++)
        target.link_count += g_array_index(links, NsExportLink, i).passages->len;
    NavFaces *faces = ns_carving_make_faces(carving);
    nav_faces_fit_godot(faces, &target, NULL);
    for (int i = 0; i < 2; i++) {
        g_autofree char *what =
            g_strdup_printf(_("edges are too close together for a Godot that merges them by cells of %s m"),
                            ns_number_format_rounded(i ? target.coarse_cell : target.fine_cell, 3).text);
        ns_export_warn_of_names(input, what, conflicts[i]);
    }
    guint count = target.link_count + nav_faces_count(faces);
    if (target.has_search_cap && count > NAV_GODOT_SEARCH_CAP)
        ns_export_warn(
            input,
            _("there are %u polygons and links, and Godot stops a search after %u: set "
              "path_search_max_polygons to 0 on each NavigationAgent3D or NavigationPathQueryParameters3D"),
            count, NAV_GODOT_SEARCH_CAP);
    return faces;
}

GBytes *ns_export_encode_godot(const NsExportInput *input, GError **error)
{
    g_autoptr(NsCarving) carving = ns_carving_new(input, error);
    if (!carving)
        return NULL;
    g_autoptr(GArray) links = ns_export_list_links(input, carving);
    gboolean is_old = ns_export_get_option(input, "version") == 1;
    g_autoptr(NavFaces) faces = make_faces(input, carving, links, is_old);
    g_autoptr(GString) resources = g_string_new(NULL);
    g_autoptr(GString) nodes = g_string_new(NULL);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) renamed = g_ptr_array_new();
    NsGodotScene scene = {
        input->level, is_old ? &ns_godot_3 : &ns_godot_4, carving, resources, nodes, 0, paths, renamed};

    g_string_append_printf(nodes, "\n[node name=\"Navigation\" type=\"%s\"]\n", scene.dialect->root);
    ns_godot_write_metadata(&scene, ns_export_describe_agent_type(input));
    write_regions(&scene, faces);
    for (guint i = 0; i < links->len; i++)
        for (guint k = 0; k < g_array_index(links, NsExportLink, i).passages->len; k++)
            write_passage(&scene, &g_array_index(links, NsExportLink, i), k);
    g_autoptr(GPtrArray) items = ns_export_list_items(input->level);
    gboolean has_geometry = ns_export_get_option(input, "geometry") != FALSE;
    for (guint i = 0; i < items->len; i++)
        if (!has_geometry || !ns_greybox_has_node(items->pdata[i]))
            write_item(&scene, items->pdata[i]);
    if (has_geometry && !ns_godot_write_geometry(&scene, input->options->cancellable, error))
        return NULL;

    ns_export_warn_of_names(input, _("nodes are renamed to suit Godot, and keep their names in metadata"),
                            renamed);
    ns_carving_warn(carving, input, !is_old);
    if (is_old)
        warn_of_version_3(input, nav_faces_mesh(faces), links);
    ns_export_warn_of_grid(input);
    ns_export_warn_of_floats(input);
    char *text = g_strdup_printf("; Exported by Navsmith\n[gd_scene load_steps=%u format=%d]\n%s%s",
                                 scene.resource_count + 1, scene.dialect->format, resources->str, nodes->str);
    return g_bytes_new_take(text, strlen(text));
}
