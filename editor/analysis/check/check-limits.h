/* A check's limits of length and of time. */
#ifndef NS_ANALYSIS_CHECK_CHECK_LIMITS_H
#define NS_ANALYSIS_CHECK_CHECK_LIMITS_H

#include "model/kinds/check.h"

G_BEGIN_DECLS

/* Whether a path is within both, and so counts as reaching the goal. */
gboolean ns_check_allows(const NsCheckValues *check, double length, double seconds);
/* A sentence that holds the path against the limit that decides. NULL if the check has none. */
char *ns_check_describe_limits(const NsCheckValues *check, double length, double seconds);
/* "12.5 m and 4.1 s" */
char *ns_describe_length_and_time(double length, double seconds);

G_END_DECLS

#endif
