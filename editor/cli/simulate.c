#include "base/error.h"
#include "base/number.h"
#include "cli/cli.h"
#include "cli/trace-file.h"
#include "nav/play/world.h"

#define MOST_SECONDS 1e6

enum {
    MOST_TRACE_LINES = 100000000, /* about 14 GB */
};

/* What is known of an agent, which may since have vanished. */
typedef struct Record {
    char *name, *quoted_name;
    NavAgentState last;
    guint64 last_tick, arrival_tick; /* 0 if it has not arrived */
} Record;

typedef struct Report {
    const NsLevel *level;
    GPtrArray *records; /* in order of appearance */
    GHashTable *by_id;
    GHashTable *spawned; /* how many, by spawn point */
    NsTraceFile *trace;  /* or NULL */
    GString *rows;
    guint64 row_count;
    double step_ms;
} Report;

static void free_record(gpointer data)
{
    g_free(((Record *)data)->name);
    g_free(((Record *)data)->quoted_name);
    g_free(data);
}

static Record *add_record(Report *report, const NavAgentState *agent)
{
    gpointer source = GUINT_TO_POINTER((NsId)(agent->spawn ? agent->spawn : agent->id));
    const char *name = ns_level_find_object(report->level, GPOINTER_TO_UINT(source))->name;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(report->spawned, source)) + 1;
    g_hash_table_insert(report->spawned, source, GUINT_TO_POINTER(number));
    Record *record = g_new0(Record, 1);
    record->name = agent->spawn ? g_strdup_printf("%s #%u", name, number) : g_strdup(name);
    g_autoptr(json_t) json = ns_json_string(record->name);
    GString *quoted = g_string_new(NULL);
    ns_json_append(quoted, json);
    record->quoted_name = g_string_free(quoted, FALSE);
    record->last = *agent;
    g_ptr_array_add(report->records, record);
    g_hash_table_insert(report->by_id, &record->last.id, record);
    return record;
}

static void add_row(GString *rows, const Record *record)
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

static void observe(Report *report, const NavSim *sim)
{
    for (size_t i = 0; i < nav_sim_agent_count(sim); i++) {
        const NavAgentState *agent = nav_sim_agent(sim, i);
        Record *record = g_hash_table_lookup(report->by_id, &agent->id);
        if (!record)
            record = add_record(report, agent);
        record->last = *agent;
        record->last_tick = nav_sim_tick(sim);
        if (!record->arrival_tick && agent->flags & NAV_AGENT_ARRIVED)
            record->arrival_tick = record->last_tick;
        if (report->trace && record->last_tick > 0) {
            add_row(report->rows, record);
            report->row_count++;
        }
    }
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
    observe(report, sim);
    while (nav_sim_tick(sim) < ticks) {
        if (!check_trace_length(report, sim, ticks, error))
            return FALSE;
        NavError cause;
        gint64 start = g_get_monotonic_time();
        if (nav_sim_step(sim, &cause) != NAV_OK)
            return ns_error_from_nav(error, &cause);
        spent += g_get_monotonic_time() - start;
        observe(report, sim);
        if (report->trace && !ns_trace_file_write(report->trace, report->rows, error))
            return FALSE;
        g_string_truncate(report->rows, 0);
    }
    report->step_ms = (double)spent / 1e3 / (double)MAX(ticks, 1);
    return !report->trace || ns_trace_file_finish(report->trace, error);
}

static const char *status_of(const Record *record, guint64 ticks)
{
    uint32_t flags = record->last.flags;
    if (flags & (NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH))
        return flags & NAV_AGENT_DEAD ? "dead" : "off_mesh";
    if (record->last_tick < ticks)
        return "vanished";
    if (flags & (NAV_AGENT_UNREACHABLE | NAV_AGENT_ARRIVED))
        return flags & NAV_AGENT_UNREACHABLE ? "unreachable" : "arrived";
    if (record->last.locomotion == NAV_LOCOMOTION_WAIT)
        return "waiting";
    return record->last.locomotion == NAV_LOCOMOTION_IDLE ? "idle" : "moving";
}

static void print_json(const Report *report, guint64 ticks)
{
    json_t *agents = json_array();
    for (guint i = 0; i < report->records->len; i++) {
        const Record *record = report->records->pdata[i];
        const NavAgentState *agent = &record->last;
        json_array_append_new(
            agents, json_pack("{so ss so so so? ss? so}", "name", ns_json_string(record->name), "status",
                              status_of(record, ticks), "position", ns_point_to_json(agent->position),
                              "travelled", ns_measure_to_json(agent->travelled), "arrived_at",
                              record->arrival_tick
                                  ? ns_measure_to_json((double)record->arrival_tick / NAV_TICKS_PER_SECOND)
                                  : NULL,
                              "state", ns_behavior_state_get_key(agent->state), "health",
                              ns_json_number(agent->health)));
    }
    ns_print_json(json_pack("{sI so so}", "ticks", (json_int_t)ticks, "step_ms",
                            ns_measure_to_json(report->step_ms), "agents", agents));
}

static void print_text(const Report *report, guint64 ticks)
{
    for (guint i = 0; i < report->records->len; i++) {
        const Record *record = report->records->pdata[i];
        NavVec3 at = record->last.position;
        g_autofree char *status = g_strdelimit(g_strdup(status_of(record, ticks)), "_", ' ');
        ns_print_line("%s: %s at %.2f, %.2f, %.2f, after %.1f m", record->name, status, at.x, at.y, at.z,
                      record->last.travelled);
    }
    ns_print_line("%" G_GUINT64_FORMAT " ticks, %.3f ms each", ticks, report->step_ms);
}

static NsWorld *bake_world(const NsInput *input, GError **error)
{
    g_autoptr(NsWorld) world = ns_world_new(&(NsWorld){.level = input->level});
    guint64 types = ns_level_get_types_in_play(input->level);
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++) {
        if (!(types >> type & 1))
            continue;
        world->meshes[type] = type == input->agent_type
                                  ? nav_mesh_ref(input->mesh)
                                  : ns_level_bake(input->level, type, &input->options, error);
        if (!world->meshes[type])
            return NULL;
    }
    if (!world->meshes[0] || !ns_level_has_grid(input->level))
        return g_steal_pointer(&world);
    world->grid = ns_level_make_grid(input->level, world->meshes[0], error);
    return world->grid ? g_steal_pointer(&world) : NULL;
}

static gboolean simulate(const NsInput *input, guint64 ticks, guint64 seed, NsTraceFile *trace, gboolean json,
                         GError **error)
{
    g_autoptr(NsWorld) world = bake_world(input, error);
    g_autoptr(NavSim) sim = NULL;
    NavError cause;
    if (!world)
        return FALSE;
    if (nav_sim_create(seed, NULL, &sim, &cause) != NAV_OK)
        return ns_error_from_nav(error, &cause);
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func(free_record);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) spawned = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) rows = g_string_new(NULL);
    Report report = {input->level, records, by_id, spawned, trace, rows, 0, 0};
    if (!ns_world_enter(sim, NULL, world, error) || !play(&report, sim, ticks, error))
        return FALSE;
    (json ? print_json : print_text)(&report, ticks);
    return TRUE;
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
