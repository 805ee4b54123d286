/* Gives freed memory back to the system. glibc keeps a heap for each thread, and what a job has freed in one
 * is of no use to the next job in another, so a large level would come to hold twice what it uses. */
#ifndef NS_BASE_TRIMMER_H
#define NS_BASE_TRIMMER_H

#include "base/job-runner.h"

G_BEGIN_DECLS

/* Each request trims once. Ask in a pause, since a heap is locked while it is trimmed. */
NsJobRunner *ns_trimmer_new(void);

G_END_DECLS

#endif
