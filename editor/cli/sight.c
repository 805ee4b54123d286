#include "analysis/sight/overlay.h"
#include "base/error.h"
#include "base/files.h"
#include "base/number.h"
#include "cli/cli.h"
#include "export/map-sight.h"
#include "file/output-guard.h"
#include "nav/play/world.h"

typedef struct Request {
    NsSightQuestion question;
    double seconds;
    GArray *places; /* of NavVec3 */
    char *from, *seconds_text, **at, *output;
    gboolean patrol, longest;
} Request;

static void clear_request(Request *request)
{
    g_clear_pointer(&request->question.blockers, g_array_unref);
    g_clear_pointer(&request->question.guards, g_array_unref);
    g_array_unref(request->places);
    g_free(request->from);
    g_free(request->seconds_text);
    g_strfreev(request->at);
    g_free(request->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static gboolean parse_request(Request *request, GError **error)
{
    if (!!request->from + !!request->seconds_text + request->patrol + request->longest != 1)
        return ns_error_invalid(error, "give one of --from, --seconds, --patrol and --longest");
    if (request->longest && request->at)
        return ns_error_invalid(error, "--at cannot apply to --longest");
    if (request->output &&
        ns_export_find_format(request->output, NULL) != ns_export_find_format("map.svg", NULL))
        return ns_error_invalid(error, "-o needs a file that ends in .svg, not \"%s\"", request->output);
    for (char **text = request->at; text && *text; text++) {
        NavVec3 place;
        if (!ns_parse_point("at", *text, &place, error))
            return FALSE;
        g_array_append_val(request->places, place);
    }
    if (request->from) {
        request->question.mode = NS_SIGHT_POINT;
        return ns_parse_point("from", request->from, &request->question.point, error);
    }
    if (!request->seconds_text) {
        request->question.mode = request->patrol ? NS_SIGHT_PATROL : NS_SIGHT_LINES;
        return TRUE;
    }
    request->question.mode = NS_SIGHT_GUARDS;
    if (!ns_parse_number("seconds", request->seconds_text, &request->seconds, error))
        return FALSE;
    if (ns_number_check_range(request->seconds, 0, NAV_MAX_ADVANCE, error))
        return TRUE;
    g_prefix_error(error, "--seconds ");
    return FALSE;
}

/* Plays the level up to the moment that is asked about. */
static gboolean find_moment(Request *request, const NsInput *input, GError **error)
{
    g_autoptr(NsWorld) world = NULL;
    g_autoptr(NavSim) sim = NULL;
    if (request->seconds > 0) {
        NavError cause;
        world = ns_world_bake(input->level, input->agent_type, input->mesh, &input->options, error);
        sim = world ? ns_world_start(world, 0, error) : NULL;
        if (!sim)
            return FALSE;
        if (nav_sim_advance(sim, request->seconds, &cause) != NAV_OK)
            return ns_error_from_nav(error, &cause);
    }
    request->question.agent_type = input->agent_type;
    request->question.baked = input->mesh;
    request->question.blockers = ns_list_blockers(input->level, sim);
    request->question.guards = ns_list_guard_viewers(input->level, sim, input->carved);
    return TRUE;
}

/* The share of the time for which an agent there is seen: 0 or 1, but for a patrol. */
static double find_share(const Request *request, const NsInput *input, const NsSightOverlay *overlay,
                         guint place)
{
    NsViewer target =
        ns_viewer_standing_at(input->query, input->carved, g_array_index(request->places, NavVec3, place));
    const NsSightQuestion *question = &request->question;
    if (overlay->patrol)
        return ns_patrol_get_share(overlay->patrol, &target);
    if (question->mode == NS_SIGHT_POINT)
        return ns_viewer_sees(&overlay->point, input->level, question->blockers, &target);
    for (guint i = 0; i < question->guards->len; i++)
        if (ns_viewer_sees(&g_array_index(question->guards, NsViewer, i), input->level, question->blockers,
                           &target))
            return 1;
    return 0;
}

static void add_patrol(json_t *result, const NsSightOverlay *overlay)
{
    json_t *bands = json_array();
    for (int band = 0; band < NS_WATCH_BANDS; band++)
        json_array_append_new(bands,
                              json_pack("{so so so}", "above", ns_json_number(ns_watch_band_limits[band]),
                                        "up_to", ns_json_number(ns_watch_band_limits[band + 1]), "area_m2",
                                        ns_measure_to_json(overlay->areas[NS_TINT_WATCH_BANDS + band])));
    json_object_update_new(result, json_pack("{so sb so}", "seconds",
                                             ns_measure_to_json(ns_patrol_get_seconds(overlay->patrol)),
                                             "whole", !overlay->patrol->is_cut_short, "bands", bands));
}

static json_t *lines_to_json(const GArray *lines)
{
    json_t *list = json_array();
    for (guint i = 0; i < lines->len; i++) {
        const NsSightline *line = &g_array_index(lines, NsSightline, i);
        json_array_append_new(list, json_pack("{so so so}", "length", ns_measure_to_json(line->length),
                                              "from", ns_point_to_json(line->feet[0]), "to",
                                              ns_point_to_json(line->feet[1])));
    }
    return json_pack("{so}", "lines", list);
}

static json_t *ground_to_json(const Request *request, const NsInput *input, const NsSightOverlay *overlay)
{
    json_t *result = json_pack("{so so}", "area_m2", ns_measure_to_json(ns_sight_overlay_get_area(overlay)),
                               "ground_m2", ns_measure_to_json(overlay->ground_area));
    if (overlay->mode == NS_SIGHT_POINT)
        json_object_set_new(result, "eye", ns_point_to_json(ns_viewer_get_eye(&overlay->point)));
    else
        json_object_set_new(result, "guards", json_integer(overlay->guard_count));
    if (overlay->patrol)
        add_patrol(result, overlay);
    json_t *places = json_array();
    for (guint i = 0; i < request->places->len; i++) {
        double share = find_share(request, input, overlay, i);
        json_array_append_new(places, json_pack("{so sb so*}", "at",
                                                ns_point_to_json(g_array_index(request->places, NavVec3, i)),
                                                "seen", share > 0, "share",
                                                overlay->patrol ? ns_measure_to_json(share) : NULL));
    }
    json_object_set_new(result, "places", places);
    return result;
}

static void print_text(const Request *request, const NsInput *input, const NsSightOverlay *overlay)
{
    g_autofree char *summary = ns_sight_overlay_describe(overlay);
    ns_print_line("%s", summary);
    for (guint kind = 0; kind < NS_SIGHT_TINT_COUNT; kind++) {
        g_autofree char *label = ns_sight_tint_get_label(kind);
        if (overlay->areas[kind] > 0)
            ns_print_line("  %s: %.1f m²", label, overlay->areas[kind]);
    }
    for (guint i = 0; i < overlay->lines->len; i++) {
        const NsSightline *line = &g_array_index(overlay->lines, NsSightline, i);
        ns_print_line("  %.1f m from %.2f,%.2f,%.2f to %.2f,%.2f,%.2f", line->length, line->feet[0].x,
                      line->feet[0].y, line->feet[0].z, line->feet[1].x, line->feet[1].y, line->feet[1].z);
    }
    for (guint i = 0; i < request->places->len; i++) {
        double share = find_share(request, input, overlay, i);
        if (overlay->patrol && share > 0)
            ns_print_line("%s: seen for %.1f%% of the patrol", request->at[i], 100 * share);
        else
            ns_print_line("%s: %s", request->at[i], share > 0 ? "seen" : "hidden");
    }
}

static gboolean write_map(const char *path, const NsArguments *arguments, const NsInput *input,
                          NsSightOverlay *overlay, GError **error)
{
    NavMesh *meshes[NAV_MAX_AGENT_TYPES] = {NULL};
    meshes[input->agent_type] = input->mesh;
    NsExportInput map = {input->level, input->agent_type, meshes, &input->options,
                         .format = ns_export_find_format(path, NULL)};
    if (!ns_guard_output(path, NS_OUTPUT_EXPORT, input->level, arguments->input, error))
        return FALSE;
    g_autoptr(GBytes) bytes = ns_map_encode(&map, ns_map_show_sight, overlay, error);
    return bytes && ns_file_replace(path, bytes, error);
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_auto(Request) request = {.places = g_array_new(FALSE, FALSE, sizeof(NavVec3))};
    const GOptionEntry flags[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &request.from,
         "The ground that is seen by an agent standing here", "X,Y,Z"},
        {"seconds", 0, 0, G_OPTION_ARG_FILENAME, &request.seconds_text,
         "The ground that guards watch after this much play", "N"},
        {"patrol", 0, 0, G_OPTION_ARG_NONE, &request.patrol,
         "The share of a whole patrol for which ground is watched", NULL},
        {"longest", 0, 0, G_OPTION_ARG_NONE, &request.longest, "The longest sightlines", NULL},
        {"at", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.at,
         "Say whether an agent here is seen; may be repeated", "X,Y,Z"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "Draw the answer on an SVG map", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    g_auto(NsInput) input = {0};
    if (!ns_arguments_parse(&arguments, command, flags, words, error) || !parse_request(&request, error) ||
        !ns_input_open(&input, &arguments, FALSE, error) ||
        !ns_input_start_query(&input, NULL, NULL, error) || !find_moment(&request, &input, error))
        return NS_EXIT_BAD_INPUT;

    gint64 start = g_get_monotonic_time();
    g_autoptr(NsSightScene) scene = ns_sight_scene_new(input.level, input.carved);
    g_autoptr(NsSightOverlay) overlay = ns_sight_overlay_new(scene, &request.question, &input.options, error);
    double milliseconds = (double)(g_get_monotonic_time() - start) / 1e3;
    if (!overlay || (request.output && !write_map(request.output, &arguments, &input, overlay, error)))
        return NS_EXIT_BAD_INPUT;
    if (!arguments.json) {
        print_text(&request, &input, overlay);
        return NS_EXIT_DONE;
    }
    json_t *result =
        request.longest ? lines_to_json(overlay->lines) : ground_to_json(&request, &input, overlay);
    json_object_set_new(result, "sight_ms", ns_measure_to_json(milliseconds));
    ns_print_json(result);
    return NS_EXIT_DONE;
}

const NsCommand ns_sight_command = {
    "sight",
    "Say what is seen from a point or by the guards",
    "Give one of --from, --seconds, --patrol and --longest.\n\n"
    "Examples:\n  navsmith-cli sight keep.navlevel --from 6,4,0 -o tower.svg\n"
    "  navsmith-cli sight keep.navlevel --patrol --at -8,0,3\n",
    run,
};
