#include "document/history.h"

NsStep *ns_step_new(const char *name, const NsLevel *level, const NsSelection *selection)
{
    NsStep *step = g_new(NsStep, 1);
    *step = (NsStep){g_strdup(name), ns_level_ref(level), ns_selection_ref(selection)};
    return step;
}

void ns_step_free(NsStep *step)
{
    g_free(step->name);
    ns_level_unref(step->level);
    ns_selection_unref(step->selection);
    g_free(step);
}

void ns_steps_push(GQueue *steps, NsStep *step)
{
    /* Otherwise every move of a cut would keep a copy of the mesh that it is in. */
    g_autoptr(NsLevel) whole = step->level;
    step->level = ns_level_without_heavy_cuts(whole);
    g_queue_push_head(steps, step);
}

void ns_history_clear(NsHistory *history)
{
    g_queue_clear_full(&history->undo, (GDestroyNotify)ns_step_free);
    g_queue_clear_full(&history->redo, (GDestroyNotify)ns_step_free);
}

void ns_history_record(NsHistory *history, NsStep *step)
{
    g_queue_clear_full(&history->redo, (GDestroyNotify)ns_step_free);
    ns_steps_push(&history->undo, step);
    if (history->undo.length > NS_MAX_UNDO_STEPS)
        ns_step_free(g_queue_pop_tail(&history->undo));
}
