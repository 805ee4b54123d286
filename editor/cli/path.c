#include <navcore/timing.h>
#include <string.h>

#include "analysis/sight/unseen.h"
#include "base/error.h"
#include "base/files.h"
#include "base/number.h"
#include "cli/cli.h"
#include "export/engine.h"
#include "nav/doors.h"
#include "nav/markup.h"

#define NOTABLE_SNAP 0.005
#define MANY_QUERIES 100 /* enough to be worth preparing the mesh for */
#define HALF_TILE 0.5    /* whole numbers name a map's tiles, whose nodes are at their middles */
#define QUERIES_MAX_MB 256

typedef struct Ends {
    NavVec3 from, to;
} Ends;

typedef struct Style {
    gboolean json, with_corners, explains;
    const NsUnseenGround *unseen; /* or NULL */
} Style;

static const char *const status_names[] = {
    [NAV_PATH_INVALID] = "invalid", [NAV_PATH_PARTIAL] = "partial", [NAV_PATH_COMPLETE] = "complete"};

static gboolean read_queries(const char *path, GArray *queries, GError **error)
{
    g_autoptr(GBytes) bytes = ns_file_read(path, QUERIES_MAX_MB, error);
    g_autofree char *text = bytes ? ns_file_decode_text(path, bytes, error) : NULL;
    if (!text)
        return FALSE;
    char *rest = text;
    for (guint number = 1; rest; number++) {
        char *line = ns_text_take_line(&rest);
        double v[6];
        line[strcspn(line, "#")] = '\0';
        if (!*g_strstrip(line))
            continue;
        if (!ns_numbers_parse(line, v, 6))
            return ns_error_invalid(error,
                                    "%s:%u: a query is six numbers: the start's X, Y and Z, then the goal's",
                                    path, number);
        Ends ends = {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
        g_array_append_val(queries, ends);
    }
    return TRUE;
}

static gboolean gather_queries(const char *from, const char *to, const char *file, GArray *queries,
                               GError **error)
{
    if (file && (from || to))
        return ns_error_invalid(error, "give either --from and --to, or --queries");
    if (file)
        return read_queries(file, queries, error);
    Ends ends;
    if (!ns_parse_point("from", from, &ends.from, error) || !ns_parse_point("to", to, &ends.to, error))
        return FALSE;
    g_array_append_val(queries, ends);
    return TRUE;
}

static NavStatus find_path(const NsInput *input, Ends ends, NavPath *path, NavError *cause)
{
    if (input->is_map)
        return nav_query_grid_path(input->query, input->grid,
                                   ns_vec3(ends.from.x + HALF_TILE, 0, ends.from.z + HALF_TILE),
                                   ns_vec3(ends.to.x + HALF_TILE, 0, ends.to.z + HALF_TILE), 0, path, cause);
    if (input->grid)
        return nav_query_grid_path(input->query, input->grid, ends.from, ends.to, NS_SNAP_DISTANCE, path,
                                   cause);
    return nav_query_path(input->query, ends.from, ends.to, NS_SNAP_DISTANCE, path, cause);
}

/* In the coordinates that the user gave. */
static NavVec3 as_shown(const NsInput *input, NavVec3 corner)
{
    return ns_vec3_tidy(input->is_map ? ns_vec3(corner.x - HALF_TILE, 0, corner.z - HALF_TILE) : corner);
}

static json_t *links_to_json(const NsInput *input, const NavPath *path)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(path, &count);
    json_t *list = json_array();
    for (size_t i = 0; i < nav_path_link_count(path); i++) {
        const NavPathLink *step = nav_path_link(path, i);
        json_array_append_new(
            list, json_pack("{ss ss? so ss? ss sI so so}", "kind", ns_link_kind_get_key(step->link.kind),
                            "name", nav_asset_link_name(input->markup, ns_link_get_named_id(&step->link)),
                            "id", ns_link_id_to_json(step->link.id), "area",
                            ns_input_get_area_name(input, step->link.area), "motion",
                            ns_link_motion_get_key(step->link.motion), "corner", (json_int_t)step->corner,
                            "start", ns_point_to_json(corners[step->corner]), "end",
                            ns_point_to_json(corners[step->corner + 1])));
        NavRide ride = nav_link_ride(&step->link);
        if (ride.lift)
            json_object_update_new(json_array_get(list, i), json_pack("{si si}", "from_stop", (int)ride.from,
                                                                      "to_stop", (int)ride.to));
    }
    return list;
}

/* NULL if an asset has no item for it. */
static const char *find_door_name(const NsInput *input, uint64_t id)
{
    g_autoptr(GArray) doors = input->level ? ns_level_list_doors(input->level) : NULL;
    if (doors && ns_doors_find(doors, id))
        return ns_doors_find(doors, id)->object->name;
    for (size_t i = 0; i < nav_asset_item_count(input->markup); i++) {
        const NavItem *item = nav_asset_item(input->markup, i);
        if (item->kind == ns_kind_door.asset_kind && item->reference == id)
            return item->name;
    }
    return NULL;
}

static json_t *doors_to_json(const NsInput *input, const NavPath *path)
{
    json_t *list = json_array();
    for (size_t i = 0; i < nav_path_door_count(path); i++) {
        const char *name = find_door_name(input, nav_path_door(path, i)->door.id);
        json_array_append_new(list, name ? ns_json_string(name) : json_null());
    }
    return list;
}

static void print_doors(const NsInput *input, const NavPath *path, size_t corner)
{
    for (size_t i = 0; i < nav_path_door_count(path); i++) {
        const NavPathDoor *step = nav_path_door(path, i);
        if (step->corner != corner)
            continue;
        const char *name = find_door_name(input, step->door.id);
        ns_print_line("    through %s", name ? name : "a door");
    }
}

/* How far an end is moved onto the mesh, or NAN if it is not. */
static double measure_snap(const NsInput *input, NavVec3 end)
{
    NavPoint snapped;
    return !input->is_map && nav_query_snap(input->query, end, NS_SNAP_DISTANCE, &snapped)
               ? ns_vec3_distance(end, snapped.position)
               : NAN;
}

static json_t *snap_to_json(const NsInput *input, NavVec3 end)
{
    double distance = measure_snap(input, end);
    return isnan(distance) ? json_null() : ns_measure_to_json(distance);
}

/* An asset does not know its walls, so only the reader can tell that an end went through one. */
static char *describe_snaps(const NsInput *input, Ends ends)
{
    GString *text = g_string_new(NULL);
    for (int k = 0; k < 2 && !input->level; k++) {
        double distance = measure_snap(input, k ? ends.to : ends.from);
        if (distance >= NOTABLE_SNAP)
            g_string_append_printf(text, "; the %s was moved %.2f m", k ? "goal" : "start", distance);
    }
    return g_string_free(text, FALSE);
}

static json_t *path_to_json(const NsInput *input, Ends ends, const NavPath *path, gint64 search_us)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(path, &count);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, ns_json_vec3(as_shown(input, corners[i])));
    return json_pack("{ss so so so so so so so so sI}", "status", status_names[nav_path_status(path)],
                     "length", ns_measure_to_json(nav_path_length(path)), "seconds",
                     ns_measure_to_json(nav_path_seconds(path, input->query, NULL)), "cost",
                     ns_measure_to_json(nav_path_cost(path)), "corners", list, "links",
                     links_to_json(input, path), "doors", doors_to_json(input, path), "start_moved",
                     snap_to_json(input, ends.from), "goal_moved", snap_to_json(input, ends.to), "search_us",
                     (json_int_t)search_us);
}

static void print_text(const NsInput *input, Ends ends, const NavPath *path, gboolean with_corners)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(path, &count);
    g_autofree char *snaps = describe_snaps(input, ends);
    if (nav_path_status(path) == NAV_PATH_INVALID && input->is_map)
        ns_print_line("invalid: an end is on a blocked tile or off the map");
    else if (nav_path_status(path) == NAV_PATH_INVALID)
        ns_print_line("invalid: an end has no %s in sight within %g m", input->grid ? "node" : "mesh",
                      NS_SNAP_DISTANCE);
    else
        ns_print_line("%s: %.2f m in %.1f s%s%s", status_names[nav_path_status(path)], nav_path_length(path),
                      nav_path_seconds(path, input->query, NULL),
                      nav_path_status(path) == NAV_PATH_PARTIAL ? ", to the reachable point nearest the goal"
                                                                : "",
                      snaps);
    for (size_t i = 0, link = 0; with_corners && i < count; i++) {
        NavVec3 corner = as_shown(input, corners[i]);
        ns_print_line("  %s, %s, %s", ns_number_format_rounded(corner.x, 3).text,
                      ns_number_format_rounded(corner.y, 3).text, ns_number_format_rounded(corner.z, 3).text);
        print_doors(input, path, i);
        if (link < nav_path_link_count(path) && nav_path_link(path, link)->corner == i) {
            const NavLink *taken = &nav_path_link(path, link++)->link;
            const char *name = nav_asset_link_name(input->markup, ns_link_get_named_id(taken));
            ns_print_line("    by %s", name ? name : ns_link_kind_get_key(taken->kind));
        }
    }
}

static gboolean answer_one(const NsInput *input, Ends ends, Style style, NavPath *path, GError **error)
{
    NavError cause;
    gint64 start = g_get_monotonic_time();
    NsWatchedEnd watched = NS_WATCHED_NEITHER;
    if ((style.unseen ? ns_unseen_ground_find_path(style.unseen, input->query, ends.from, ends.to, path,
                                                   &watched, &cause)
                      : find_path(input, ends, path, &cause)) != NAV_OK)
        return ns_error_from_nav(error, &cause);
    g_autoptr(json_t) result =
        style.json ? path_to_json(input, ends, path, g_get_monotonic_time() - start) : NULL;
    const char *end = watched == NS_WATCHED_START ? "start" : "goal";
    if (watched && result)
        json_object_set_new(result, "watched", json_string(end));
    else if (watched)
        ns_print_line("invalid: a guard sees the %s", end);
    else if (!result)
        print_text(input, ends, path, style.with_corners);
    if (style.explains && !ns_input_explain(input, ends.from, ends.to,
                                            nav_path_status(path) == NAV_PATH_COMPLETE, result, error))
        return FALSE;
    if (result)
        ns_print_json(g_steal_pointer(&result));
    return TRUE;
}

static NsExitStatus answer(const NsInput *input, const GArray *queries, Style style, GError **error)
{
    g_autoptr(NavPath) path = ns_path_new();
    gboolean all_complete = TRUE;
    NavError cause;
    if (!input->grid && queries->len >= MANY_QUERIES &&
        nav_mesh_prepare(input->carved, &input->filter, &cause) != NAV_OK) {
        ns_error_from_nav(error, &cause);
        return NS_EXIT_BAD_INPUT;
    }
    for (guint i = 0; i < queries->len; i++) {
        if (!answer_one(input, g_array_index(queries, Ends, i), style, path, error))
            return NS_EXIT_BAD_INPUT;
        all_complete = all_complete && nav_path_status(path) == NAV_PATH_COMPLETE;
    }
    return all_complete ? NS_EXIT_DONE : NS_EXIT_NO;
}

static NsUnseenGround *find_unseen_ground(const NsInput *input, gboolean explains, GError **error)
{
    if (!input->level)
        ns_error_invalid(error, "--unseen needs a level, whose geometry hides things from its guards");
    else if (input->grid || explains)
        ns_error_invalid(error, "--unseen cannot go with %s", explains ? "--explain" : "--graph grid");
    else
        return ns_unseen_ground_new(input->level, input->agent_type, input->mesh, &input->options, error);
    return NULL;
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_autofree char *from = NULL;
    g_autofree char *to = NULL;
    g_autofree char *file = NULL;
    g_autofree char *graph = NULL;
    g_auto(GStrv) avoided = NULL;
    g_auto(GStrv) costs = NULL;
    g_auto(GStrv) keys = NULL;
    gboolean explains = FALSE, hides = FALSE;
    const GOptionEntry flags[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &from, "The start", "X,Y,Z"},
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &to, "The goal", "X,Y,Z"},
        {"queries", 0, 0, G_OPTION_ARG_FILENAME, &file, "Answer each line of six numbers in this file",
         "FILE"},
        {"graph", 0, 0, G_OPTION_ARG_FILENAME, &graph, "Search this graph (default: the navmesh)",
         "navmesh|grid"},
        {"avoid", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &avoided,
         "Exclude this area and its links; may be repeated", "AREA"},
        {"cost", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &costs, "Override an area's cost; may be repeated",
         "AREA=N"},
        {"key", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &keys, "Carry this key; may be repeated", "NAME"},
        {"unseen", 0, 0, G_OPTION_ARG_NONE, &hides, "Keep to ground that no guard ever sees on its patrol",
         NULL},
        {"explain", 0, 0, G_OPTION_ARG_NONE, &explains, "Say where a path breaks, and what would fix it",
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    g_auto(NsInput) input = {0};
    g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(Ends));
    if (!ns_arguments_parse(&arguments, command, flags, words, error) ||
        !gather_queries(from, to, file, queries, error) || !ns_input_open(&input, &arguments, TRUE, error) ||
        !ns_input_choose_graph(&input, arguments.input, graph, error) ||
        (explains && !ns_input_check_explainable(&input, arguments.input, error)))
        return NS_EXIT_BAD_INPUT;
    input.keys = ns_keyring_new((const char *const *)keys);
    if (!ns_input_start_query(&input, avoided, costs, error))
        return NS_EXIT_BAD_INPUT;
    g_autoptr(NsUnseenGround) unseen = hides ? find_unseen_ground(&input, explains, error) : NULL;
    if (hides && !unseen)
        return NS_EXIT_BAD_INPUT;
    return answer(&input, queries, (Style){arguments.json, !file, explains, unseen}, error);
}

const NsCommand ns_path_command = {
    "path",
    "Find the cheapest path between two points",
    "INPUT may also be a baked .navmesh, or a Moving AI .map, whose tile (x, y) is at x,0,y.\n"
    "The exit status is 1 unless every path is complete.\n\n"
    "Example:\n  navsmith-cli path keep.navlevel --from -8,0,-8 --to 6,4,0\n",
    run,
};
