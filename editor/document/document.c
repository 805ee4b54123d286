#include "document/document-private.h"

#include <glib/gi18n.h>

#include "base/class.h"
#include "file/asset-file.h"
#include "model/limits.h"
#include "model/opening.h"

/* In triangles: the cutting that one edit may do. cut-job.c does the rest. */
#define CUT_BUDGET 30000

enum {
    SIGNAL_CHANGED,
    SIGNAL_SELECTION_CHANGED,
    SIGNAL_REFUSED,
    SIGNAL_STATE_CHANGED,
    SIGNAL_COUNT,
};

static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(NsDocument, ns_document, G_TYPE_OBJECT)

/* A step of the history is the state on its far side, so undo and redo are the same swap. */
typedef struct Step {
    const char *name; /* interned */
    NsLevel *level;
    NsSelection *selection;
} Step;

static Step *step_new(NsDocument *self, const char *name)
{
    Step step = {g_intern_string(name), ns_level_ref(self->level), ns_selection_ref(self->selection)};
    return g_memdup2(&step, sizeof step);
}

static void step_free(gpointer data)
{
    g_autofree Step *step = data;
    ns_level_unref(step->level);
    ns_selection_unref(step->selection);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Step, step_free)

/* Takes over the step. */
static void push_step(GQueue *steps, Step *step)
{
    /* Otherwise every move of a cut would keep a copy of the mesh that it is in. */
    g_autoptr(NsLevel) whole = step->level;
    step->level = ns_level_without_heavy_cuts(whole);
    g_queue_push_head(steps, step);
}

static void record_step(NsDocument *self, Step *step)
{
    g_queue_clear_full(&self->redo, step_free);
    push_step(&self->undo, step);
    if (self->undo.length > NS_MAX_UNDO_STEPS)
        step_free(g_queue_pop_tail(&self->undo));
}

static void ns_document_finalize(GObject *object)
{
    NsDocument *self = NS_DOCUMENT(object);
    ns_job_runner_free(self->cut_job);
    ns_job_runner_free(self->save_job);
    g_queue_clear_full(&self->undo, step_free);
    g_queue_clear_full(&self->redo, step_free);
    g_queue_clear_full(&self->gestures, step_free);
    g_clear_pointer(&self->level, ns_level_unref);
    g_clear_pointer(&self->saved, ns_level_unref);
    g_clear_pointer(&self->saved_bytes, g_bytes_unref);
    ns_selection_unref(self->selection);
    ns_index_free(self->index);
    g_hash_table_unref(self->meshes);
    g_hash_table_unref(self->prefabs);
    g_hash_table_unref(self->dropped_prefabs);
    g_hash_table_unref(self->written_prefabs);
    g_strfreev(self->warnings);
    g_free(self->path);
    g_free(self->title);
    g_free(self->checksum);
    G_OBJECT_CLASS(ns_document_parent_class)->finalize(object);
}

static void ns_document_class_init(NsDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_document_finalize;
    signals[SIGNAL_STATE_CHANGED] =
        g_signal_new("state-changed", NS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL, NULL,
                     NULL, G_TYPE_NONE, 0);

    signals[SIGNAL_CHANGED] = g_signal_new("changed", NS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                           NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
    ns_class_add_signal(class, "saved", 0, G_TYPE_NONE);
    signals[SIGNAL_REFUSED] = g_signal_new("refused", NS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                           NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[SIGNAL_SELECTION_CHANGED] = g_signal_new("selection-changed", NS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST,
                                                     0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ns_document_init(NsDocument *self)
{
    self->selection = ns_selection_new(NULL, 0);
    self->index = ns_index_new();
    self->cut_job = ns_job_runner_new(&ns_cut_job_funcs, self);
    self->save_job = ns_job_runner_new(&ns_save_job_funcs, self);
    self->meshes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ns_mesh_file_unref);
    self->prefabs = ns_prefab_table_new();
    self->dropped_prefabs = ns_prefab_table_new();
    self->written_prefabs = ns_prefab_files_new();
    self->warnings = g_new0(char *, 1);
}

NsDocument *ns_document_new_for_level(const NsLevel *level, const char *title)
{
    NsDocument *self = g_object_new(NS_TYPE_DOCUMENT, NULL);
    self->level = ns_level_with_cuts(level, NULL);
    self->saved = ns_level_ref(self->level);
    self->title = g_strdup(title ? title : _("Untitled"));
    ns_index_update(self->index, NULL, self->level);
    return self;
}

NsDocument *ns_document_new(void)
{
    g_autoptr(NsLevel) level = ns_level_new();
    return ns_document_new_for_level(level, NULL);
}

const NsLevel *ns_document_get_level(NsDocument *self)
{
    return self->level;
}

const NsIndex *ns_document_get_index(NsDocument *self)
{
    return self->index;
}

const NsSelection *ns_document_get_selection(NsDocument *self)
{
    return self->selection;
}

gboolean ns_document_get_modified(NsDocument *self)
{
    return !self->saved || !ns_level_equal(self->level, self->saved);
}

const NsLevel *ns_document_get_unsaved_level(NsDocument *self)
{
    const Step *outermost = g_queue_peek_tail(&self->gestures);
    const NsLevel *level = outermost ? outermost->level : self->level;
    return self->saved && ns_level_equal(level, self->saved) ? NULL : level;
}

gboolean ns_document_in_gesture(NsDocument *self)
{
    return self->gestures.length > 0;
}

gboolean ns_document_is_cutting(NsDocument *self)
{
    return !ns_document_in_gesture(self) && ns_level_has_pending_cuts(self->level);
}

static const char *next_name(NsDocument *self, GQueue *steps)
{
    const Step *step = g_queue_peek_head(steps);
    return step && !ns_document_in_gesture(self) ? step->name : NULL;
}

const char *ns_document_get_undo_name(NsDocument *self)
{
    return next_name(self, &self->undo);
}

const char *ns_document_get_redo_name(NsDocument *self)
{
    return next_name(self, &self->redo);
}

void ns_document_update_state(NsDocument *self)
{
    const char *undo_name = ns_document_get_undo_name(self), *redo_name = ns_document_get_redo_name(self);
    gboolean modified = ns_document_get_modified(self), in_gesture = ns_document_in_gesture(self);
    gboolean is_cutting_new = self->cutting != ns_document_is_cutting(self);
    if (!is_cutting_new && undo_name == self->undo_name && redo_name == self->redo_name &&
        modified == self->modified && in_gesture == self->in_gesture)
        return;
    self->undo_name = undo_name;
    self->redo_name = redo_name;
    self->modified = modified;
    self->in_gesture = in_gesture;
    self->cutting ^= is_cutting_new;
    g_signal_emit_by_name(self, is_cutting_new ? "state-changed::cutting" : "state-changed");
}

static NsSelection *keep_existing(const NsSelection *selection, const NsLevel *level)
{
    g_autoptr(GArray) ids = ns_id_array_new();
    ns_foreach_selected (object, selection, level)
        g_array_append_val(ids, object->id);
    if (ids->len == selection->count)
        return ns_selection_ref(selection);
    return ns_selection_new_take(g_steal_pointer(&ids));
}

/* A version of a file that no longer fits an old state is left out of it. */
static NsLevel *with_latest_files(NsDocument *self, const NsLevel *level)
{
    NsLevel *latest = ns_document_with_latest_files(self, self->level, level, NULL);
    return latest ? latest : ns_level_ref(level);
}

/* Takes over `level`. */
static NsLevel *with_cuts(NsDocument *self, NsLevel *level)
{
    g_autoptr(NsLevel) edited = level;
    if (edited == self->level || !ns_level_has_pending_cuts(edited))
        return g_steal_pointer(&edited);
    NsLevel *draft = ns_level_copy(edited);
    ns_level_apply_cuts(draft, self->level, CUT_BUDGET);
    return draft;
}

/* Everything is in place before the first signal, so a handler never sees half a change. */
void ns_document_set_state(NsDocument *self, const NsLevel *level, const NsSelection *selection)
{
    g_autoptr(NsLevel) before = self->level;
    g_autoptr(NsLevel) latest = with_latest_files(self, level);
    g_autoptr(NsLevel) after = with_cuts(self, ns_level_close_round(latest, selection));
    g_autoptr(NsSelection) selected_before = self->selection;
    self->level = ns_level_ref(after);
    self->selection = keep_existing(selection, after);
    gboolean reselected = !ns_selection_equal(selected_before, self->selection);
    if (reselected)
        self->repeating = FALSE;
    ns_index_update(self->index, before, after);
    ns_job_runner_request(self->cut_job);

    if (before != after)
        g_signal_emit(self, signals[SIGNAL_CHANGED], 0, before, after);
    if (reselected)
        g_signal_emit(self, signals[SIGNAL_SELECTION_CHANGED], 0);
    ns_document_update_state(self);
}

void ns_document_take_cuts(NsDocument *self, const NsLevel *level, const NsLevel *cut)
{
    if (!ns_level_has_pending_cuts(self->level))
        return;
    /* A signal handler may drop the last other reference. */
    g_autoptr(NsDocument) kept = g_object_ref(self);
    g_autoptr(NsLevel) draft = ns_level_copy(self->level == level ? cut : self->level);
    ns_level_apply_cuts(draft, cut, 0);
    ns_document_set_state(kept, draft, self->selection);
}

void ns_document_set_mesh_file(NsDocument *self, const char *path, NsMeshFile *mesh)
{
    g_hash_table_insert(self->meshes, g_strdup(path), ns_mesh_file_ref(mesh));
    g_autoptr(NsLevel) level = ns_document_with_latest_files(self, NULL, self->level, NULL);
    ns_document_set_state(self, level ? level : self->level, self->selection);
}

gboolean ns_document_is_read_only(NsDocument *self)
{
    return ns_level_get_baked_mesh(self->level, 0) != NULL;
}

gboolean ns_document_refuse_if_read_only(NsDocument *self)
{
    if (ns_document_is_read_only(self))
        g_signal_emit(self, signals[SIGNAL_REFUSED], 0,
                      _("A baked navmesh is read-only. Open its level to edit it"));
    return ns_document_is_read_only(self);
}

void ns_document_show_ground(NsDocument *self, guint agent_type)
{
    if (!ns_document_is_read_only(self))
        return;
    g_clear_pointer(&self->saved, ns_level_unref);
    self->saved = ns_level_with_ground_of(self->level, agent_type);
    ns_document_set_state(self, self->saved, self->selection);
}

void ns_document_select(NsDocument *self, NsSelection *selection)
{
    g_autoptr(NsSelection) wanted = selection ? selection : ns_selection_new(NULL, 0);
    ns_document_set_state(self, self->level, wanted);
}

/* A mesh file that has grown can put a level past a limit, and it must then be possible to edit it back. */
static gboolean refuse_if_too_large(NsDocument *self, const NsLevel *level)
{
    g_autoptr(GError) error = NULL;
    if (ns_level_check_limits(level, &error) || !ns_level_check_totals(self->level, NULL))
        return FALSE;
    g_autofree char *why = g_strdup_printf(_("Not done: %s"), error->message);
    g_signal_emit(self, signals[SIGNAL_REFUSED], 0, why);
    return TRUE;
}

static void apply(NsDocument *self, const char *name, NsLevel *draft, const NsSelection *selection,
                  gboolean repeated)
{
    g_autoptr(NsLevel) level = draft;
    ns_level_settle_openings(level, self->level);
    g_autoptr(GError) error = NULL;
    if (!ns_document_settle_prefabs(self, level, &error)) {
        g_signal_emit(self, signals[SIGNAL_REFUSED], 0, error->message);
        return;
    }
    if (ns_level_equal(level, self->level)) {
        ns_document_set_state(self, self->level, selection);
        return;
    }
    if (ns_document_refuse_if_read_only(self) || refuse_if_too_large(self, level))
        return;
    if (!ns_document_in_gesture(self)) {
        if (!repeated || !self->repeating || g_strcmp0(name, ns_document_get_undo_name(self)) != 0)
            record_step(self, step_new(self, name));
        self->repeating = repeated;
    }
    ns_document_set_state(self, level, selection);
}

void ns_document_apply(NsDocument *self, const char *name, NsLevel *draft)
{
    apply(self, name, draft, self->selection, FALSE);
}

void ns_document_apply_repeated(NsDocument *self, const char *name, NsLevel *draft)
{
    apply(self, name, draft, self->selection, TRUE);
}

void ns_document_apply_and_select(NsDocument *self, const char *name, NsLevel *draft, NsSelection *selection)
{
    apply(self, name, draft, selection, FALSE);
    ns_selection_unref(selection);
}

void ns_document_begin(NsDocument *self, const char *name)
{
    self->repeating = FALSE;
    g_queue_push_head(&self->gestures, step_new(self, name));
    ns_document_update_state(self);
}

void ns_document_commit(NsDocument *self)
{
    g_return_if_fail(ns_document_in_gesture(self));
    g_autoptr(Step) start = g_queue_pop_head(&self->gestures);
    if (!ns_document_in_gesture(self) && !ns_level_equal(start->level, self->level))
        record_step(self, g_steal_pointer(&start));
    ns_document_set_state(self, self->level, self->selection);
}

void ns_document_cancel(NsDocument *self)
{
    g_return_if_fail(ns_document_in_gesture(self));
    g_autoptr(Step) start = g_queue_pop_head(&self->gestures);
    ns_document_set_state(self, start->level, start->selection);
}

static void take_step(NsDocument *self, GQueue *from, GQueue *to)
{
    if (!next_name(self, from))
        return;
    g_autoptr(Step) step = g_queue_pop_head(from);
    push_step(to, step_new(self, step->name));
    self->repeating = FALSE;
    ns_document_set_state(self, step->level, step->selection);
}

void ns_document_undo(NsDocument *self)
{
    take_step(self, &self->undo, &self->redo);
}

void ns_document_redo(NsDocument *self)
{
    take_step(self, &self->redo, &self->undo);
}
