/* path --explain: where a path breaks, and what would open it. */
#include <stdio.h>

#include "analysis/check/probe.h"
#include "analysis/reach/fix.h"
#include "base/error.h"
#include "base/number.h"
#include "cli/cli.h"
#include "model/kinds/object.h"

typedef struct Report {
    const NsPathQuestion *question;
    json_t *breaks, *hints; /* NULL for text */
    guint fix_count;
} Report;

static json_t *name_to_json(const NsLevel *level, NsId id)
{
    return id ? ns_json_string(ns_level_find_object(level, id)->name) : json_null();
}

static void found_breaks(GArray *breaks, gpointer user)
{
    const Report *report = user;
    const NsLevel *level = report->question->level;
    for (guint i = 0; i < breaks->len; i++) {
        const NsBreak *gap = &g_array_index(breaks, NsBreak, i);
        g_autofree char *start = ns_place_format(gap->start);
        g_autofree char *end = ns_place_format(gap->end);
        if (report->breaks)
            json_array_append_new(report->breaks,
                                  json_pack("{so so so}", "start", ns_point_to_json(gap->start), "end",
                                            ns_point_to_json(gap->end), "wall",
                                            name_to_json(level, gap->wall)));
        else if (gap->wall)
            ns_print_line("break: from %s to %s, at \"%s\"", start, end,
                          ns_level_find_object(level, gap->wall)->name);
        else
            ns_print_line("break: from %s to %s", start, end);
    }
    g_array_unref(breaks);
}

static json_t *tweak_to_json(const NsTweak *tweak, const NsLevel *level)
{
    if (tweak->kind == NS_TWEAK_SETTING)
        return json_pack("{ss ss so}", "kind", "setting", "setting", ns_setting_get_info(tweak->setting)->key,
                         "value", ns_json_number(tweak->value));
    if (tweak->kind == NS_TWEAK_ALLOW_AREA)
        return json_pack("{ss so}", "kind", "allow_area", "area",
                         ns_json_string(ns_level_find_area(level, tweak->area)->name));
    if (tweak->kind == NS_TWEAK_HOLD_KEY)
        return json_pack("{ss so}", "kind", "hold_key", "key", ns_json_string(tweak->key));
    if (tweak->kind == NS_TWEAK_ADD_LINK)
        return json_pack("{ss so so}", "kind", "add_link", "start", ns_point_to_json(tweak->gap.start), "end",
                         ns_point_to_json(tweak->gap.end));
    json_t *value = tweak->property == &ns_property_area
                        ? ns_json_string(ns_level_find_area(level, (guint)tweak->value)->name)
                    : tweak->property->choices ? json_string(tweak->property->choices[(guint)tweak->value])
                                               : json_boolean(tweak->value != 0);
    return json_pack("{ss so ss so}", "kind", "property", "item", name_to_json(level, tweak->object), "key",
                     tweak->property->key, "value", value);
}

static json_t *fix_to_json(const NsPathFix *fix, const char *message, const NsLevel *level)
{
    g_autoptr(json_t) changes = json_array();
    for (guint i = 0; i < fix->tweaks->len; i++)
        json_array_append_new(changes, tweak_to_json(&g_array_index(fix->tweaks, NsTweak, i), level));
    json_t *hint = fix->tweaks->len == 1 ? json_incref(json_array_get(changes, 0))
                                         : json_pack("{ss sO}", "kind", "several", "changes", changes);
    json_object_set_new(hint, "message", ns_json_string(message));
    json_object_set_new(hint, "at", ns_point_to_json(fix->at));
    json_object_set_new(hint, "length", ns_measure_to_json(fix->length));
    return hint;
}

static void found_fix(NsPathFix *fix, gpointer user)
{
    Report *report = user;
    g_autofree char *at = ns_place_format(fix->at);
    g_autofree char *message = ns_path_fix_describe(fix, report->question, " + ");
    report->fix_count++;
    if (report->hints)
        json_array_append_new(report->hints, fix_to_json(fix, message, report->question->level));
    else
        ns_print_line("fix: %s (a path of %.2f m, by %s)", message, fix->length, at);
    /* The next may be seconds away. A failure shows when the output is closed. */
    (void)fflush(stdout);
    ns_path_fix_free(fix);
}

gboolean ns_input_check_explainable(const NsInput *input, const char *name, GError **error)
{
    if (!input->level)
        return ns_error_invalid(
            error, "--explain bakes again, so it needs a level or a mesh file, which %s is not", name);
    return !input->grid || ns_error_invalid(error, "--explain works on the navmesh, not with --graph grid");
}

gboolean ns_input_explain(const NsInput *input, NavVec3 from, NavVec3 to, gboolean is_complete,
                          json_t *result, GError **error)
{
    NsPathQuestion question = {input->level, input->agent_type, input->filter, from,
                               to,           input->carved,     input->keys};
    Report report = {.question = &question};
    NsFixListener listener = {.found_breaks = found_breaks, .found_fix = found_fix, .user = &report};
    g_autofree char *loose_end = ns_explain_path_ends(input->level, input->carved, &input->filter, from, to);
    if (loose_end && !result)
        ns_print_line("%s", loose_end);
    g_autofree char *locked = is_complete ? NULL : ns_explain_locks(&question);
    if (locked && !result)
        ns_print_line("%s", locked);
    if (result) {
        json_object_set_new(result, "locked", locked ? ns_json_string(locked) : json_null());
        json_object_set_new(result, "loose_end", loose_end ? ns_json_string(loose_end) : json_null());
        json_object_set_new(result, "breaks", report.breaks = json_array());
        json_object_set_new(result, "hints", report.hints = json_array());
    }
    if (is_complete)
        return TRUE;
    if (!ns_find_path_fixes(&question, &listener, input->options.threads, NULL, error))
        return FALSE;
    if (!result && report.fix_count == 0)
        ns_print_line("no fix was found");
    return TRUE;
}
