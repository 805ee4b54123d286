/* The formats that `check` writes. */
#ifndef NS_CLI_CHECK_H
#define NS_CLI_CHECK_H

#include "analysis/check/report.h"

G_BEGIN_DECLS

typedef struct NsCheckedLevel {
    const char *path;
    NsReport *report; /* NULL if the level could not be read or baked */
    GError *error;
    double seconds;
} NsCheckedLevel;

typedef struct NsCheckRun {
    NsCheckedLevel *levels;
    guint count;
    gboolean is_strict; /* warnings fail too */
} NsCheckRun;

void ns_print_check_text(const NsCheckRun *run);
void ns_print_check_json(const NsCheckRun *run);
void ns_print_check_junit(const NsCheckRun *run);

static inline const char *ns_problem_get_severity(const NsProblem *problem)
{
    return ns_problem_is_error(problem) ? "error" : "warning";
}

static inline guint ns_check_run_count_failures(const NsCheckRun *run, const NsReport *report)
{
    return run->is_strict ? report->problems->len : report->error_count;
}

G_END_DECLS

#endif
