/* A check's values. */
#ifndef NS_MODEL_KINDS_CHECK_H
#define NS_MODEL_KINDS_CHECK_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

typedef enum NsExpectation {
    NS_EXPECT_REACHABLE,
    NS_EXPECT_UNREACHABLE,
    NS_EXPECT_HIDDEN,
    NS_EXPECT_VISIBLE,
} NsExpectation;

typedef struct NsCheckValues {
    NavVec3 from, to;
    NsExpectation expect;
    double max_length;  /* optional: a longer path does not count as reaching */
    double max_seconds; /* likewise */
    NavAgent agent;     /* who tries the path: a default agent, but for its type */
} NsCheckValues;

NS_DEFINE_PAYLOAD(check, NsCheckValues)

/* Else it is about a path. */
static inline gboolean ns_check_is_of_sight(const NsCheckValues *check)
{
    return check->expect == NS_EXPECT_HIDDEN || check->expect == NS_EXPECT_VISIBLE;
}

G_END_DECLS

#endif
