/* The validators that make a report: the built-in ones, then those of plugins. */
#ifndef NS_ANALYSIS_CHECK_VALIDATORS_H
#define NS_ANALYSIS_CHECK_VALIDATORS_H

#include "analysis/check/audit.h"

G_BEGIN_DECLS

typedef struct NsValidator {
    const char *key;
    void (*find)(NsAudit *audit);
} NsValidator;

/* Adds it after the others, unless its key is taken. It is not copied. Call these at the start, before there
 * are other threads. */
gboolean ns_validator_register(const NsValidator *validator, GError **error);
void ns_validator_unregister(const NsValidator *validator);

void ns_validators_run(NsAudit *audit);

G_END_DECLS

#endif
