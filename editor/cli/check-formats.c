#include "cli/check.h"

#include "base/escape.h"
#include "base/number.h"
#include "cli/cli.h"

static const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}

static guint count_checks(const NsReport *report)
{
    g_autoptr(GPtrArray) checks = ns_level_list_markup(report->level, &ns_kind_check);
    return checks->len;
}

static void print_group_text(const char *path, const NsReport *report, const NsProblemGroup *group)
{
    g_autofree char *title = group->title ? ns_escape_line(group->title) : NULL;
    if (title)
        g_print("%s: note: %s\n", path, title);
    for (guint i = group->first; i < group->first + group->count; i++) {
        const NsProblem *problem = report->problems->pdata[i];
        g_autofree char *message = ns_escape_line(problem->message);
        g_autofree char *place = ns_place_format(problem->place);
        g_print("%s: %s: %s (at %s) [%s]\n", path, ns_problem_get_severity(problem), message, place,
                ns_problem_get_key(problem));
    }
}

static void print_level_text(const NsCheckedLevel *level)
{
    const NsReport *report = level->report;
    g_autofree char *path = ns_escape_line(level->path);
    for (guint i = 0; i < report->groups->len; i++)
        print_group_text(path, report, &g_array_index(report->groups, NsProblemGroup, i));
    guint warnings = report->problems->len - report->error_count, checks = count_checks(report);
    g_print("%s: %u error%s, %u warning%s", path, report->error_count, plural(report->error_count), warnings,
            plural(warnings));
    if (checks > 0)
        g_print("; %u of %u check%s passed", report->passed_checks->len, checks, plural(checks));
    g_print("\n");
}

void ns_print_check_text(const NsCheckRun *run)
{
    for (guint i = 0; i < run->count; i++)
        if (run->levels[i].report)
            print_level_text(&run->levels[i]);
}

static json_t *string_or_null(const char *text)
{
    return text ? ns_json_string(text) : json_null();
}

static json_t *problem_to_json(const NsCheckedLevel *level, const NsProblem *problem)
{
    return json_pack("{ss ss so so so so so so}", "kind", ns_problem_get_key(problem), "severity",
                     ns_problem_get_severity(problem), "message", ns_json_string(problem->message), "level",
                     ns_json_string(level->path), "item",
                     string_or_null(problem->item ? problem->item->name : NULL), "agent_type",
                     ns_json_string(ns_level_get_agent_type_name(level->report->level, problem->agent_type)),
                     "position", ns_point_to_json(problem->place), "fix", string_or_null(problem->fix_label));
}

static json_t *level_to_json(const NsCheckedLevel *level)
{
    const NsReport *report = level->report;
    if (!report)
        return json_pack("{so so}", "level", ns_json_string(level->path), "unreadable",
                         ns_json_string(level->error->message));
    return json_pack("{so si si si si}", "level", ns_json_string(level->path), "errors", report->error_count,
                     "warnings", report->problems->len - report->error_count, "checks", count_checks(report),
                     "checks_passed", report->passed_checks->len);
}

void ns_print_check_json(const NsCheckRun *run)
{
    json_t *problems = json_array(), *levels = json_array(), *groups = json_array();
    for (const NsCheckedLevel *level = run->levels; level < run->levels + run->count; level++) {
        json_array_append_new(levels, level_to_json(level));
        for (guint i = 0; level->report && i < level->report->groups->len; i++) {
            const NsProblemGroup *group = &g_array_index(level->report->groups, NsProblemGroup, i);
            if (group->title)
                json_array_append_new(groups,
                                      json_pack("{so sI si}", "message", ns_json_string(group->title),
                                                "first", (json_int_t)json_array_size(problems) + group->first,
                                                "count", group->count));
        }
        for (guint i = 0; level->report && i < level->report->problems->len; i++)
            json_array_append_new(problems, problem_to_json(level, level->report->problems->pdata[i]));
    }
    ns_print_json(json_pack("{so so so}", "problems", problems, "groups", groups, "levels", levels));
}

/* `element` is "failure", "error" or "system-out". `suite` is escaped already. */
static void print_case(const char *suite, const char *name, const char *element, const char *type,
                       const char *text)
{
    g_autofree char *safe_name = ns_escape_xml(name);
    g_autofree char *safe_text = ns_escape_xml(text);
    g_print("    <testcase classname=\"%s\" name=\"%s\">\n      <%s", suite, safe_name, element);
    if (type)
        g_print(" type=\"%s\" message=\"%s\"", type, safe_text);
    g_print(">%s</%s>\n    </testcase>\n", safe_text, element);
}

/* A check's case has one name whether it passes or fails, so that a server can follow it. */
static void print_problem_case(const char *suite, const NsProblem *problem, gboolean fails)
{
    const NsObject *item = problem->item;
    const char *kind = ns_problem_is_outcome(problem) ? "check" : ns_problem_get_key(problem);
    g_autofree char *name = item ? g_strdup_printf("%s: %s", kind, item->name) : g_strdup(kind);
    g_autofree char *place = ns_place_format(problem->place);
    gboolean is_warning = !fails && problem->kind != NS_PROBLEM_NONE;
    g_autofree char *text =
        g_strdup_printf("%s%s (at %s)", is_warning ? "warning: " : "", problem->message, place);
    print_case(suite, name, fails ? "failure" : "system-out", fails ? ns_problem_get_key(problem) : NULL,
               text);
}

static void print_suite(const NsCheckRun *run, const NsCheckedLevel *level)
{
    const NsReport *report = level->report;
    g_autofree char *suite = ns_escape_xml(level->path);
    g_print("  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%d\" time=\"%s\">\n", suite,
            report ? 1 + report->passed_checks->len + report->problems->len : 1,
            report ? ns_check_run_count_failures(run, report) : 0, !report,
            ns_number_format_rounded(level->seconds, 3).text);
    if (report)
        g_print("    <testcase classname=\"%s\" name=\"bake\"/>\n", suite);
    else
        print_case(suite, "bake", "error", "unreadable", level->error->message);
    for (guint i = 0; report && i < report->passed_checks->len; i++)
        print_problem_case(suite, report->passed_checks->pdata[i], FALSE);
    for (guint i = 0; report && i < report->problems->len; i++)
        print_problem_case(suite, report->problems->pdata[i],
                           run->is_strict || ns_problem_is_error(report->problems->pdata[i]));
    g_print("  </testsuite>\n");
}

void ns_print_check_junit(const NsCheckRun *run)
{
    g_print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"navsmith\">\n");
    for (guint i = 0; i < run->count; i++)
        print_suite(run, &run->levels[i]);
    g_print("</testsuites>\n");
}
