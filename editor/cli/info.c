/* Lists what a .navmesh holds. The text is made from the JSON, so that the two agree. */
#include "base/error.h"
#include "base/files.h"
#include "base/number.h"
#include "cli/cli.h"
#include "file/asset-file.h"
#include "model/kinds/door.h"
#include "model/property.h"
#include "model/shape.h"

static json_t *describe_mesh(const NavAsset *asset, size_t index)
{
    const NavMesh *mesh = nav_asset_mesh(asset, index);
    NavSettings settings = ns_mesh_get_settings(mesh);
    json_t *values = json_object();
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++)
        json_object_set_new(values, ns_setting_get_info(setting)->key,
                            ns_measure_to_json(ns_settings_get(&settings, setting)));
    json_t *entry = json_pack("{so}", "name", ns_json_string(nav_asset_agent_type(asset, index)));
    json_object_update_new(entry, ns_mesh_to_json(mesh));
    json_object_set_new(entry, "settings", values);
    return entry;
}

static json_t *middle_of(const NavVec3 ends[2])
{
    return ns_point_to_json(ns_vec3_lerp(ends[0], ends[1], 0.5));
}

static json_t *list_links(const NavAsset *asset)
{
    json_t *list = json_array();
    const NavMesh *mesh = nav_asset_mesh(asset, 0);
    for (size_t i = 0; i < nav_mesh_link_count(mesh) && nav_mesh_link(mesh, i)->kind == NAV_LINK_MANUAL;
         i++) {
        const NavLink *link = nav_mesh_link(mesh, i);
        const char *name = nav_asset_link_name(asset, link->id);
        json_array_append_new(list, json_pack("{so so so so}", "name", ns_json_string(name ? name : ""), "id",
                                              ns_link_id_to_json(link->id), "start", middle_of(link->start),
                                              "end", middle_of(link->end)));
        if (nav_link_duration(link) > 0)
            json_object_set_new(json_array_get(list, i), "duration", ns_json_number(nav_link_duration(link)));
    }
    return list;
}

static json_t *describe_lift(const NavAsset *asset, size_t index)
{
    const NavLift *lift = nav_mesh_lift(nav_asset_mesh(asset, 0), index);
    const char *name = nav_asset_link_name(asset, lift->id);
    json_t *stops = json_array();
    for (size_t i = 0; i < lift->stop_count; i++)
        json_array_append_new(stops, ns_point_to_json(lift->stops[i]));
    return json_pack("{so so so so so}", "name", ns_json_string(name ? name : ""), "id",
                     ns_link_id_to_json(lift->id), "speed", ns_json_number(lift->speed), "wait",
                     ns_json_number(lift->wait), "stops", stops);
}

static json_t *describe_route(const NavAsset *asset, size_t index)
{
    const NavRoute *route = nav_asset_route(asset, index);
    json_t *points = json_array();
    for (size_t i = 0; i < route->count; i++)
        json_array_append_new(points, ns_json_vec3(route->points[i]));
    return json_pack("{so ss so}", "name", ns_json_string(nav_asset_route_name(asset, index)), "mode",
                     ns_kind_find_property(&ns_kind_route, "mode")->choices[route->mode], "points", points);
}

static json_t *describe_obstacle(const NavAsset *asset, size_t index)
{
    const NavObstacle *obstacle = nav_asset_obstacle(asset, index);
    NavVec3 position = {obstacle->transform[0][3], obstacle->transform[1][3], obstacle->transform[2][3]};
    return json_pack("{so so sb}", "name", ns_json_string(nav_asset_obstacle_name(asset, index)), "position",
                     ns_json_vec3(position), "carve", (obstacle->flags & NAV_OBSTACLE_CARVES) != 0);
}

/* Its name and its key's come from its item. */
static json_t *describe_door(const NavAsset *asset, size_t index)
{
    const NavDoor *door = nav_mesh_door(nav_asset_mesh(asset, 0), index);
    NavVec3 position = {door->transform[0][3], door->transform[1][3], door->transform[2][3]};
    return json_pack("{ss so so ss so}", "name", "", "id", ns_link_id_to_json(door->id), "position",
                     ns_json_vec3(position), "state", ns_door_state_get_key(door->state), "open_time",
                     ns_json_number(door->open_time));
}

static json_t *describe_area(const NavAsset *asset, size_t index)
{
    const NavArea *area = nav_asset_area(asset, index);
    return json_pack("{so si so}", "name", ns_json_string(area->name), "id", (int)area->id, "cost",
                     ns_json_number(area->cost));
}

static json_t *list_each(const NavAsset *asset, size_t count, json_t *(*describe)(const NavAsset *, size_t))
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, describe(asset, i));
    return list;
}

/* Those with entries are listed already. NULL for the item of a link that the first mesh lacks. */
static json_t *find_entry(const NavAsset *asset, const NavItem *item, json_t *root)
{
    const NsKind *kind = ns_kind_of_asset_item(item);
    json_t *list = json_object_get(root, kind->section);
    if (kind->read_entry)
        return json_array_get(list, ns_kind_find_asset_entry(kind, asset, item));
    json_t *entry =
        json_pack("{so so}", "name", ns_json_string(item->name), "position", ns_json_vec3(item->position));
    json_array_append_new(list, entry);
    return entry;
}

static void add_item(json_t *root, const NavAsset *asset, const NavItem *item)
{
    json_t *entry = find_entry(asset, item, root);
    uint64_t route = item->agent ? item->agent->route : item->route;
    if (item->agent)
        json_object_set_new(entry, "type", ns_json_string(nav_asset_agent_type(asset, item->agent->type)));
    if (route)
        json_object_set_new(entry, "route", ns_json_string(nav_asset_route_name(asset, route - 1)));
    json_object_set_new(entry, "name", ns_json_string(item->name));
    if (!item->agent && item->key_count > 0)
        json_object_set_new(entry, "key", ns_json_string(item->keys[0]));
    if (item->agent && item->key_count > 0) {
        json_t *keys = json_array();
        for (size_t i = 0; i < item->key_count; i++)
            json_array_append_new(keys, ns_json_string(item->keys[i]));
        json_object_set_new(entry, "keys", keys);
    }
    if (item->team && *item->team)
        json_object_set_new(entry, "team", ns_json_string(item->team));
    if (item->property_count > 0)
        json_object_set_new(entry, "properties", ns_asset_item_get_properties(item));
}

static json_t *describe_hash(const uint8_t *hash)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; hash && i < NAV_HASH_SIZE; i++)
        g_string_append_printf(text, "%02x", hash[i]);
    return hash ? json_string(text->str) : json_null();
}

static json_t *describe_grid(const NavGridGraph *grid)
{
    if (!grid)
        return json_null();
    NavGridSettings settings = nav_grid_settings_defaults();
    nav_grid_graph_get_settings(grid, &settings);
    return json_pack("{sI so si}", "nodes", (json_int_t)nav_grid_graph_node_count(grid), "node_size",
                     ns_json_number(settings.node_size), "neighbours", (int)settings.neighbours);
}

static json_t *describe_asset(const NavAsset *asset)
{
    json_t *root =
        json_pack("{si so so so so}", "version", (int)nav_asset_version(asset), "input_hash",
                  describe_hash(nav_asset_input_hash(asset)), "grid", describe_grid(nav_asset_grid(asset)),
                  "agent_types", list_each(asset, nav_asset_mesh_count(asset), describe_mesh), "areas",
                  list_each(asset, nav_asset_area_count(asset), describe_area));
    ns_foreach_kind (kind)
        json_object_set_new(root, kind->section, json_array());
    json_object_set_new(root, "links", list_links(asset));
    json_object_set_new(root, "lifts",
                        list_each(asset, nav_mesh_lift_count(nav_asset_mesh(asset, 0)), describe_lift));
    json_object_set_new(root, "doors",
                        list_each(asset, nav_mesh_door_count(nav_asset_mesh(asset, 0)), describe_door));
    json_object_set_new(root, "routes", list_each(asset, nav_asset_route_count(asset), describe_route));
    json_object_set_new(root, "obstacles",
                        list_each(asset, nav_asset_obstacle_count(asset), describe_obstacle));
    for (size_t i = 0; i < nav_asset_item_count(asset); i++)
        add_item(root, asset, nav_asset_item(asset, i));
    return root;
}

/* The plain values share the name's line, and each group of values has one of its own. */
static void print_entry(json_t *entry)
{
    g_autoptr(GString) line = g_string_new(NULL);
    const char *key;
    json_t *value;
    json_object_foreach(entry, key, value)
    {
        if (g_str_equal(key, "name") || json_is_object(value))
            continue;
        g_string_append_printf(line, "%s%s ", line->len > 0 ? ", " : ": ", key);
        ns_json_append(line, value);
    }
    ns_print_line("  %s%s", json_string_value(json_object_get(entry, "name")), line->str);
    json_object_foreach(entry, key, value)
    {
        if (!json_is_object(value))
            continue;
        ns_json_append(g_string_truncate(line, 0), value);
        ns_print_line("    %s %s", key, line->str);
    }
}

static void print_text(json_t *root)
{
    const char *key;
    json_t *value;
    json_object_foreach(root, key, value)
    {
        if (json_array_size(value) > 0)
            ns_print_line("%s (%zu)", key, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            print_entry(json_array_get(value, i));
        if (json_is_array(value) || json_is_null(value))
            continue;
        g_autoptr(GString) text = g_string_new(json_string_value(value));
        if (!json_is_string(value))
            ns_json_append(text, value);
        ns_print_line("%s %s", key, text->str);
    }
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_auto(NsArguments) arguments = {0};
    g_auto(NsInput) input = {0};
    if (!ns_arguments_parse(&arguments, command, (const GOptionEntry[]){G_OPTION_ENTRY_NULL}, words, error))
        return NS_EXIT_BAD_INPUT;
    if (!ns_path_has_extension(arguments.input, "navmesh")) {
        ns_error_invalid(error, "%s is not a .navmesh; 'navsmith-cli bake -o' makes one", arguments.input);
        return NS_EXIT_BAD_INPUT;
    }
    if (!ns_input_open(&input, &arguments, TRUE, error))
        return NS_EXIT_BAD_INPUT;
    g_autoptr(json_t) root = describe_asset(input.markup);
    if (arguments.json)
        ns_print_json(g_steal_pointer(&root));
    else
        print_text(root);
    return NS_EXIT_DONE;
}

const NsCommand ns_info_command = {
    "info",
    "List what a .navmesh holds",
    "Example:\n  navsmith-cli info keep.navmesh --json\n",
    run,
};
