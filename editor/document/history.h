/* The undo and redo stacks. A step is the state on its far side, so undo and redo are the same swap. */
#ifndef NS_DOCUMENT_HISTORY_H
#define NS_DOCUMENT_HISTORY_H

#include "document/selection.h"
#include "model/level.h"

G_BEGIN_DECLS

enum {
    NS_MAX_UNDO_STEPS = 1000
};

typedef struct NsStep {
    char *name;
    NsLevel *level;
    NsSelection *selection;
} NsStep;

typedef struct NsHistory {
    GQueue undo, redo; /* of NsStep, the nearest first */
} NsHistory;

NsStep *ns_step_new(const char *name, const NsLevel *level, const NsSelection *selection);
void ns_step_free(NsStep *step);
/* Takes over the step. Its level may come back with cuts pending. */
void ns_steps_push(GQueue *steps, NsStep *step);

void ns_history_clear(NsHistory *history);
/* Takes over the step, and forgets what could be redone. */
void ns_history_record(NsHistory *history, NsStep *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsStep, ns_step_free)

G_END_DECLS

#endif
