#ifndef NS_ANALYSIS_CHECK_SIGHT_CHECKS_H
#define NS_ANALYSIS_CHECK_SIGHT_CHECKS_H

#include "analysis/check/audit.h"

G_BEGIN_DECLS

/* For a check that is of sight. Doors and obstacles are as play starts. */
void ns_run_sight_check(NsAudit *audit, const NsObject *check);

G_END_DECLS

#endif
