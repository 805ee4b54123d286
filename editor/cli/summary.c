#include "cli/summary.h"

#include <errno.h>
#include <stdio.h>

#include "base/escape.h"
#include "cli/cli.h"
#include "nav/play/world.h"
#include "platform/platform.h"

enum {
    MOST_BYTES_HELD = 1 << 16
};

struct NsSummary {
    gboolean is_json;
    GString *placed, *spawned; /* entries, each after its separator */
    FILE *spill;               /* the spawned ones before those, or NULL */
};

NsSummary *ns_summary_new(gboolean is_json)
{
    NsSummary *summary = g_new(NsSummary, 1);
    *summary = (NsSummary){is_json, g_string_new(NULL), g_string_new(NULL), NULL};
    return summary;
}

void ns_summary_free(NsSummary *summary)
{
    g_string_free(summary->placed, TRUE);
    g_string_free(summary->spawned, TRUE);
    if (summary->spill)
        (void)fclose(summary->spill);
    g_free(summary);
}

static const char *status_of(const NavAgentState *agent, gboolean has_vanished)
{
    uint32_t flags = agent->flags;
    if (flags & (NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH))
        return flags & NAV_AGENT_DEAD ? "dead" : "off_mesh";
    if (has_vanished)
        return "vanished";
    if (flags & NAV_AGENT_BLOCKED)
        return "blocked";
    if (flags & (NAV_AGENT_UNREACHABLE | NAV_AGENT_ARRIVED))
        return flags & NAV_AGENT_UNREACHABLE ? "unreachable" : "arrived";
    gboolean is_idle =
        agent->locomotion == NAV_LOCOMOTION_IDLE ||
        (agent->locomotion == NAV_LOCOMOTION_CROUCH && agent->weights[NAV_LOCOMOTION_IDLE] > 0.5);
    if (agent->locomotion == NAV_LOCOMOTION_WAIT || (is_idle && flags & NAV_AGENT_JAMMED))
        return "waiting";
    return is_idle ? "idle" : "moving";
}

static void append_json(GString *text, const NsAgentRecord *record, const char *status)
{
    const NavAgentState *agent = &record->last;
    g_autoptr(json_t) json = json_pack(
        "{so ss so so so? so? ss? so}", "name", ns_json_string(record->name), "status", status, "position",
        ns_point_to_json(agent->position), "travelled", ns_measure_to_json(agent->travelled), "arrived_at",
        record->arrival_tick ? ns_measure_to_json((double)record->arrival_tick / NAV_TICKS_PER_SECOND) : NULL,
        "blocked_at", agent->flags & NAV_AGENT_BLOCKED ? ns_point_to_json(agent->blocked_at) : NULL, "state",
        ns_behavior_state_get_key(agent->state), "health", ns_json_number(agent->health));
    g_string_append(text, ", ");
    ns_json_append(text, json);
}

static void append_line(GString *text, const NsAgentRecord *record, const char *status)
{
    NavVec3 at = record->last.position, place = record->last.blocked_at;
    g_autofree char *name = ns_escape_line(record->name);
    g_autofree char *words = g_strdelimit(g_strdup(status), "_", ' ');
    g_string_append_printf(text, "%s: %s at %.2f, %.2f, %.2f, after %.1f m", name, words, at.x, at.y, at.z,
                           record->last.travelled);
    if (record->last.flags & NAV_AGENT_BLOCKED)
        g_string_append_printf(text, "; there is no room to pass at %.2f, %.2f, %.2f", place.x, place.y,
                               place.z);
    g_string_append_c(text, '\n');
}

static gboolean fail_spill(GError **error)
{
    int cause = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause),
                "cannot keep the summary in a temporary file: %s", g_strerror(cause));
    return FALSE;
}

gboolean ns_summary_add(NsSummary *summary, const NsAgentRecord *record, gboolean has_vanished,
                        GError **error)
{
    GString *spawned = summary->spawned;
    (summary->is_json ? append_json : append_line)(record->last.spawn ? spawned : summary->placed, record,
                                                   status_of(&record->last, has_vanished));
    if (spawned->len < MOST_BYTES_HELD)
        return TRUE;
    summary->spill = summary->spill ? summary->spill : ns_os_open_scratch();
    if (!summary->spill || fputs(spawned->str, summary->spill) == EOF)
        return fail_spill(error);
    g_string_truncate(spawned, 0);
    return TRUE;
}

/* The first entry of a JSON list loses its separator. */
static void print_entries(const char *text, gsize *to_skip)
{
    if (*text == '\0')
        return;
    g_print("%s", text + *to_skip);
    *to_skip = 0;
}

gboolean ns_summary_print(NsSummary *summary, guint64 ticks, double step_ms, GError **error)
{
    if (summary->spill && fseek(summary->spill, 0, SEEK_SET) != 0)
        return fail_spill(error);
    if (summary->is_json) {
        g_autoptr(json_t) time = ns_measure_to_json(step_ms);
        g_autoptr(GString) text = g_string_new(NULL);
        ns_json_append(text, time);
        g_print("{\"ticks\": %" G_GUINT64_FORMAT ", \"step_ms\": %s, \"agents\": [", ticks, text->str);
    }
    gsize to_skip = summary->is_json ? strlen(", ") : 0;
    print_entries(summary->placed->str, &to_skip);
    char part[4096];
    while (summary->spill && fgets(part, sizeof part, summary->spill))
        print_entries(part, &to_skip);
    if (summary->spill && ferror(summary->spill))
        return fail_spill(error);
    print_entries(summary->spawned->str, &to_skip);
    if (summary->is_json)
        g_print("]}\n");
    else
        ns_print_line("%" G_GUINT64_FORMAT " ticks, %.3f ms each", ticks, step_ms);
    return TRUE;
}
