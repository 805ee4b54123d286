#include "analysis/check/check-limits.h"

#include "analysis/check/audit.h"

/* In metres and in seconds: a path exactly at a limit passes, whatever rounding made of it. */
#define TOLERANCE 1e-3

static gboolean is_within(double value, double limit)
{
    return limit == NS_UNSET || value <= limit + TOLERANCE;
}

gboolean ns_check_allows(const NsCheckValues *check, double length, double seconds)
{
    return is_within(length, check->max_length) && is_within(seconds, check->max_seconds);
}

static char *describe_length(const NsCheckValues *check, double length, double seconds)
{
    NsNumberText figure = ns_number_format_rounded(length, 2), limit = ns_number_format(check->max_length);
    return g_strdup_printf(check->expect == NS_EXPECT_REACHABLE
                               ? _("The path is %s m long (%s s), and may be %s m")
                               : _("The path is %s m long (%s s), and must be over %s m"),
                           figure.text, ns_number_format_rounded(seconds, 1).text, limit.text);
}

static char *describe_time(const NsCheckValues *check, double length, double seconds)
{
    NsNumberText figure = ns_number_format_rounded(seconds, 2), limit = ns_number_format(check->max_seconds);
    return g_strdup_printf(check->expect == NS_EXPECT_REACHABLE
                               ? _("The path takes %s s (%s m), and may take %s s")
                               : _("The path takes %s s (%s m), and must take over %s s"),
                           figure.text, ns_audit_figure(length).text, limit.text);
}

char *ns_check_describe_limits(const NsCheckValues *check, double length, double seconds)
{
    if (check->max_seconds != NS_UNSET && is_within(length, check->max_length))
        return describe_time(check, length, seconds);
    return check->max_length != NS_UNSET ? describe_length(check, length, seconds) : NULL;
}

char *ns_describe_length_and_time(double length, double seconds)
{
    return g_strdup_printf(_("%s m and %s s"), ns_audit_figure(length).text,
                           ns_number_format_rounded(seconds, 1).text);
}
