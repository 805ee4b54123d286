/* Makes a level's pending cuts on a worker thread, with all that picking and drawing need of them. */
#ifndef NS_DOCUMENT_CUT_JOB_H
#define NS_DOCUMENT_CUT_JOB_H

#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsCutJob NsCutJob;
typedef void (*NsCutsMadeFunc)(const NsLevel *level, const NsLevel *cut, gpointer user);

/* Calls `made` on this thread's main context, and frees the job afterwards. */
NsCutJob *ns_cut_job_start(const NsLevel *level, NsCutsMadeFunc made, gpointer user);
/* `made` will not be called. */
void ns_cut_job_abandon(NsCutJob *job);

G_END_DECLS

#endif
