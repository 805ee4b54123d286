/* Makes a document's pending cuts in the background, with all that picking and drawing need of them.
 * Meanwhile an object keeps its last cut shape, and the live bake waits. During a drag the job waits instead,
 * and the bake cuts its own copy. */
#ifndef NS_DOCUMENT_CUT_JOB_H
#define NS_DOCUMENT_CUT_JOB_H

#include "base/job-runner.h"
#include "document/document.h"

G_BEGIN_DECLS

extern const NsJobFuncs ns_cut_job_funcs; /* the owner is the document */

/* `cut` is `level` with its cuts made. The document may have been edited since `level`: then only the objects
 * that are still to be cut in the same way take the result. */
void ns_document_take_cuts(NsDocument *self, const NsLevel *level, const NsLevel *cut);

G_END_DECLS

#endif
