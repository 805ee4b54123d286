#include "base/error.h"
#include "base/number.h"
#include "cli/cli.h"
#include "cli/summary.h"
#include "cli/trace-file.h"
#include "model/kinds/route.h"
#include "nav/play/world.h"

#define MOST_SECONDS 1e6

enum {
    MOST_TRACE_LINES = 100000000, /* about 14 GB */
};

typedef struct Report {
    const NsLevel *level;
    GPtrArray *records; /* of those that have not vanished, in order of id */
    NsSummary *summary;
    GHashTable *spawned; /* how many, by spawn point */
    NsTraceFile *trace;  /* or NULL */
    GString *rows;
    guint64 row_count;
    double step_ms;
} Report;

static void free_record(gpointer data)
{
    g_free(((NsAgentRecord *)data)->name);
    g_free(((NsAgentRecord *)data)->quoted_name);
    g_free(data);
}

static NsAgentRecord *add_record(Report *report, const NavAgentState *agent)
{
    gpointer source = GUINT_TO_POINTER((NsId)(agent->spawn ? agent->spawn : agent->id));
    const NsObject *item = ns_level_find_object(report->level, GPOINTER_TO_UINT(source)),
                   *route = ns_level_find_object(report->level, ns_object_get_route(item));
    const char *name = item->name;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(report->spawned, source)) + 1;
    g_hash_table_insert(report->spawned, source, GUINT_TO_POINTER(number));
    NsAgentRecord *record = g_new0(NsAgentRecord, 1);
    record->name = agent->spawn ? g_strdup_printf("%s #%u", name, number) : g_strdup(name);
    g_autoptr(json_t) json = ns_json_string(record->name);
    GString *quoted = g_string_new(NULL);
    ns_json_append(quoted, json);
    record->quoted_name = g_string_free(quoted, FALSE);
    record->last = *agent;
    record->is_on_once_route = route && ns_as_route(route)->mode == NAV_ROUTE_ONCE;
    g_ptr_array_add(report->records, record);
    return record;
}

static void add_row(GString *rows, const NsAgentRecord *record)
{
    const NavAgentState *agent = &record->last;
    const char *state = ns_behavior_state_get_key(agent->state), *quote = state ? "\"" : "";
    g_string_append_printf(rows,
                           "{\"t\": %.6f, \"agent\": %s, \"position\": [%.6f, %.6f, %.6f], \"yaw\": %.4f, "
                           "\"locomotion\": \"%s\", \"state\": %s%s%s}\n",
                           (double)record->last_tick / NAV_TICKS_PER_SECOND, record->quoted_name,
                           agent->position.x, agent->position.y, agent->position.z, agent->yaw,
                           ns_locomotion_get_key(agent->locomotion), quote, state ? state : "null", quote);
}

/* Passes the records from `index` on to the summary, up to that of the agent with `id`. */
static gboolean retire(Report *report, guint index, uint64_t id, gboolean has_vanished, GError **error)
{
    guint end = index;
    for (; end < report->records->len && ((NsAgentRecord *)report->records->pdata[end])->last.id != id; end++)
        if (!ns_summary_add(report->summary, report->records->pdata[end], has_vanished, error))
            return FALSE;
    if (end > index)
        g_ptr_array_remove_range(report->records, index, end - index);
    return TRUE;
}

/* A new agent has a higher id than any before it. */
static gboolean observe(Report *report, const NavSim *sim, GError **error)
{
    for (size_t i = 0; i < nav_sim_agent_count(sim); i++) {
        const NavAgentState *agent = nav_sim_agent(sim, i);
        if (!retire(report, (guint)i, agent->id, TRUE, error))
            return FALSE;
        NsAgentRecord *record =
            i < report->records->len ? report->records->pdata[i] : add_record(report, agent);
        record->last = *agent;
        record->last_tick = nav_sim_tick(sim);
        /* It was only at a waypoint on its way. */
        if (record->is_on_once_route && !(agent->flags & NAV_AGENT_ARRIVED))
            record->arrival_tick = 0;
        if (!record->arrival_tick && agent->flags & NAV_AGENT_ARRIVED)
            record->arrival_tick = record->last_tick;
        if (report->trace && record->last_tick > 0) {
            add_row(report->rows, record);
            report->row_count++;
        }
    }
    return retire(report, (guint)nav_sim_agent_count(sim), 0, TRUE, error);
}

/* Takes the agents that there are now to stay, so that a refusal comes before the disk fills. */
static gboolean check_trace_length(const Report *report, const NavSim *sim, guint64 ticks, GError **error)
{
    guint64 lines = report->row_count + nav_sim_agent_count(sim) * (ticks - nav_sim_tick(sim));
    return !report->trace || lines <= MOST_TRACE_LINES ||
           ns_error_invalid(error,
                            "the trace would pass the limit of %d lines, one for each agent at each tick; "
                            "lower --seconds",
                            MOST_TRACE_LINES);
}

static gboolean play(Report *report, NavSim *sim, guint64 ticks, GError **error)
{
    gint64 spent = 0;
    if (!observe(report, sim, error))
        return FALSE;
    while (nav_sim_tick(sim) < ticks) {
        if (!check_trace_length(report, sim, ticks, error))
            return FALSE;
        NavError cause;
        gint64 start = g_get_monotonic_time();
        if (nav_sim_step(sim, &cause) != NAV_OK)
            return ns_error_from_nav(error, &cause);
        spent += g_get_monotonic_time() - start;
        if (!observe(report, sim, error) ||
            (report->trace && !ns_trace_file_write(report->trace, report->rows, error)))
            return FALSE;
        g_string_truncate(report->rows, 0);
    }
    report->step_ms = (double)spent / 1e3 / (double)MAX(ticks, 1);
    return retire(report, 0, 0, FALSE, error) &&
           (!report->trace || ns_trace_file_finish(report->trace, error));
}

static gboolean simulate(const NsInput *input, guint64 ticks, guint64 seed, NsTraceFile *trace, gboolean json,
                         GError **error)
{
    g_autoptr(NsWorld) world =
        ns_world_bake(input->level, input->agent_type, input->mesh, &input->options, error);
    if (!world)
        return FALSE;
    NavFilter filter = ns_level_get_filter(input->level);
    ns_world_prepare(world, &filter);
    g_autoptr(NavSim) sim = ns_world_start(world, seed, error);
    if (!sim)
        return FALSE;
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func(free_record);
    g_autoptr(NsSummary) summary = ns_summary_new(json);
    g_autoptr(GHashTable) spawned = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) rows = g_string_new(NULL);
    Report report = {input->level, records, summary, spawned, trace, rows, 0, 0};
    nav_sim_set_workers(sim, ns_workers_get(input->options.threads));
    return play(&report, sim, ticks, error) && ns_summary_print(summary, ticks, report.step_ms, error);
}

static gboolean parse_values(const char *seconds_text, const char *seed_text, guint64 *ticks, guint64 *seed,
                             GError **error)
{
    double seconds;
    if (!seconds_text)
        return ns_error_invalid(error, "--seconds N is missing");
    if (!ns_parse_number("seconds", seconds_text, &seconds, error))
        return FALSE;
    if (!ns_number_check_range(seconds, 0, MOST_SECONDS, error)) {
        g_prefix_error(error, "--seconds ");
        return FALSE;
    }
    *ticks = (guint64)llround(seconds * NAV_TICKS_PER_SECOND);
    return !seed_text || g_ascii_string_to_unsigned(seed_text, 10, 0, G_MAXUINT64, seed, NULL) ||
           ns_error_invalid(error, "--seed needs a whole number that is not negative, not \"%s\"", seed_text);
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_autofree char *seconds = NULL;
    g_autofree char *seed_text = NULL;
    g_autofree char *trace = NULL;
    const GOptionEntry flags[] = {
        {"seconds", 0, 0, G_OPTION_ARG_FILENAME, &seconds, "How long to run, at 60 ticks a second", "N"},
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &trace,
         "Write a line of JSON for each agent at each tick; - is standard output", "FILE"},
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed_text, "For random routes (default: 0)", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    g_auto(NsInput) input = {0};
    guint64 ticks = 0, seed = 0;
    if (!ns_arguments_parse(&arguments, command, flags, words, error) ||
        !parse_values(seconds, seed_text, &ticks, &seed, error))
        return NS_EXIT_BAD_INPUT;
    if (!ns_input_open(&input, &arguments, FALSE, error))
        return NS_EXIT_BAD_INPUT;
    g_autoptr(NsTraceFile) file =
        trace ? ns_trace_file_open(trace, input.level, arguments.input, error) : NULL;
    if (trace && !file)
        return NS_EXIT_BAD_INPUT;
    return simulate(&input, ticks, seed, file, arguments.json, error) ? NS_EXIT_DONE : NS_EXIT_BAD_INPUT;
}

const NsCommand ns_simulate_command = {
    "simulate",
    "Run a level's agents, and say where each ends up",
    "Example:\n  navsmith-cli simulate keep.navlevel --seconds 30 --trace keep.jsonl\n",
    run,
};
