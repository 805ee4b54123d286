#include "document/document-private.h"

#include <glib/gi18n.h>

#include "file/asset-file.h"
#include "model/limits.h"

/* In triangles: the cutting that one edit may do. cut-job.c does the rest. */
#define CUT_BUDGET 30000

enum {
    PROP_PATH = 1,
    PROP_TITLE,
    PROP_MODIFIED,
    PROP_CAN_UNDO,
    PROP_CAN_REDO,
    PROP_UNDO_NAME,
    PROP_REDO_NAME,
    PROP_IN_GESTURE,
    PROP_CUTTING,
    PROP_COUNT,
};

enum {
    SIGNAL_CHANGED,
    SIGNAL_SELECTION_CHANGED,
    SIGNAL_REFUSED,
    SIGNAL_COUNT,
};

static GParamSpec *properties[PROP_COUNT];
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(NsDocument, ns_document, G_TYPE_OBJECT)

static void ns_document_finalize(GObject *object)
{
    NsDocument *self = NS_DOCUMENT(object);
    ns_job_runner_free(self->cut_job);
    ns_history_clear(&self->history);
    g_queue_clear_full(&self->gestures, (GDestroyNotify)ns_step_free);
    g_clear_pointer(&self->level, ns_level_unref);
    g_clear_pointer(&self->saved, ns_level_unref);
    g_clear_pointer(&self->saved_bytes, g_bytes_unref);
    ns_selection_unref(self->selection);
    ns_index_free(self->index);
    g_hash_table_unref(self->meshes);
    g_strfreev(self->warnings);
    g_free(self->path);
    g_free(self->title);
    g_free(self->checksum);
    g_free(self->undo_name);
    g_free(self->redo_name);
    G_OBJECT_CLASS(ns_document_parent_class)->finalize(object);
}

static void ns_document_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    NsDocument *self = NS_DOCUMENT(object);
    switch (id) {
    case PROP_PATH:
        g_value_set_string(value, self->path);
        break;
    case PROP_TITLE:
        g_value_set_string(value, self->title);
        break;
    case PROP_MODIFIED:
        g_value_set_boolean(value, ns_document_get_modified(self));
        break;
    case PROP_CAN_UNDO:
        g_value_set_boolean(value, ns_document_get_undo_name(self) != NULL);
        break;
    case PROP_CAN_REDO:
        g_value_set_boolean(value, ns_document_get_redo_name(self) != NULL);
        break;
    case PROP_UNDO_NAME:
        g_value_set_string(value, ns_document_get_undo_name(self));
        break;
    case PROP_REDO_NAME:
        g_value_set_string(value, ns_document_get_redo_name(self));
        break;
    case PROP_IN_GESTURE:
        g_value_set_boolean(value, ns_document_in_gesture(self));
        break;
    case PROP_CUTTING:
        g_value_set_boolean(value, ns_document_is_cutting(self));
        break;
    default:
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
    }
}

static void ns_document_class_init(NsDocumentClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->finalize = ns_document_finalize;
    object_class->get_property = ns_document_get_property;

    GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    properties[PROP_PATH] = g_param_spec_string("path", NULL, NULL, NULL, flags);
    properties[PROP_TITLE] = g_param_spec_string("title", NULL, NULL, NULL, flags);
    properties[PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, flags);
    properties[PROP_CAN_UNDO] = g_param_spec_boolean("can-undo", NULL, NULL, FALSE, flags);
    properties[PROP_CAN_REDO] = g_param_spec_boolean("can-redo", NULL, NULL, FALSE, flags);
    properties[PROP_UNDO_NAME] = g_param_spec_string("undo-name", NULL, NULL, NULL, flags);
    properties[PROP_REDO_NAME] = g_param_spec_string("redo-name", NULL, NULL, NULL, flags);
    properties[PROP_IN_GESTURE] = g_param_spec_boolean("in-gesture", NULL, NULL, FALSE, flags);
    properties[PROP_CUTTING] = g_param_spec_boolean("cutting", NULL, NULL, FALSE, flags);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);

    signals[SIGNAL_CHANGED] = g_signal_new("changed", NS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                           NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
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
    self->meshes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ns_mesh_file_unref);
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
    const NsStep *outermost = g_queue_peek_tail(&self->gestures);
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
    const NsStep *step = g_queue_peek_head(steps);
    return step && !ns_document_in_gesture(self) ? step->name : NULL;
}

const char *ns_document_get_undo_name(NsDocument *self)
{
    return next_name(self, &self->history.undo);
}

const char *ns_document_get_redo_name(NsDocument *self)
{
    return next_name(self, &self->history.redo);
}

static void update_name(NsDocument *self, char **notified, const char *name, guint name_id, guint flag_id)
{
    if (g_strcmp0(*notified, name) == 0)
        return;
    g_free(*notified);
    *notified = g_strdup(name);
    g_object_notify_by_pspec(G_OBJECT(self), properties[name_id]);
    g_object_notify_by_pspec(G_OBJECT(self), properties[flag_id]);
}

void ns_document_update_properties(NsDocument *self)
{
    update_name(self, &self->undo_name, ns_document_get_undo_name(self), PROP_UNDO_NAME, PROP_CAN_UNDO);
    update_name(self, &self->redo_name, ns_document_get_redo_name(self), PROP_REDO_NAME, PROP_CAN_REDO);
    if (self->modified != ns_document_get_modified(self)) {
        self->modified = !self->modified;
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODIFIED]);
    }
    if (self->in_gesture != ns_document_in_gesture(self)) {
        self->in_gesture = !self->in_gesture;
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_IN_GESTURE]);
    }
    if (self->cutting != ns_document_is_cutting(self)) {
        self->cutting = !self->cutting;
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_CUTTING]);
    }
}

static NsSelection *keep_existing(const NsSelection *selection, const NsLevel *level)
{
    g_autoptr(GArray) ids = ns_id_array_new();
    for (guint i = 0; i < selection->count; i++)
        if (ns_level_find_object(level, selection->ids[i]))
            g_array_append_val(ids, selection->ids[i]);
    if (ids->len == selection->count)
        return ns_selection_ref(selection);
    return ns_selection_new_take(g_steal_pointer(&ids));
}

typedef struct Refresh {
    GHashTable *meshes;
    NsLevel *draft;
} Refresh;

static void refresh_mesh(G_GNUC_UNUSED const NsObject *before, const NsObject *object, gpointer user)
{
    const Refresh *refresh = user;
    NsMeshFile *latest =
        object && object->mesh_path ? g_hash_table_lookup(refresh->meshes, object->mesh_path) : NULL;
    if (!latest || ns_mesh_file_get_scene(latest, object->scene) == object->mesh)
        return;
    NsObject *fresh = ns_object_copy(object);
    ns_object_set_mesh(fresh, object->mesh_path, latest);
    ns_level_put_object(refresh->draft, fresh);
}

/* Undo brings back edits, not old versions of mesh files. What `level` shares with `known` is up to date. */
static NsLevel *with_latest_meshes(NsDocument *self, const NsLevel *known, const NsLevel *level)
{
    if (known == level || g_hash_table_size(self->meshes) == 0)
        return ns_level_ref(level);
    Refresh refresh = {self->meshes, ns_level_copy(level)};
    ns_level_diff_objects(known, level, refresh_mesh, &refresh);
    return refresh.draft;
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
static void set_state(NsDocument *self, const NsLevel *level, const NsSelection *selection)
{
    g_autoptr(NsLevel) before = self->level;
    g_autoptr(NsLevel) after = with_cuts(self, with_latest_meshes(self, before, level));
    g_autoptr(NsSelection) selected_before = self->selection;
    self->level = ns_level_ref(after);
    self->selection = keep_existing(selection, level);
    gboolean reselected = !ns_selection_equal(selected_before, self->selection);
    if (reselected)
        self->repeating = FALSE;
    ns_index_update(self->index, before, after);
    ns_job_runner_request(self->cut_job);

    if (before != after)
        g_signal_emit(self, signals[SIGNAL_CHANGED], 0, before, after);
    if (reselected)
        g_signal_emit(self, signals[SIGNAL_SELECTION_CHANGED], 0);
    ns_document_update_properties(self);
}

void ns_document_take_cuts(NsDocument *self, const NsLevel *level, const NsLevel *cut)
{
    if (!ns_level_has_pending_cuts(self->level))
        return;
    /* A signal handler may drop the last other reference. */
    g_autoptr(NsDocument) kept = g_object_ref(self);
    g_autoptr(NsLevel) draft = ns_level_copy(self->level == level ? cut : self->level);
    ns_level_apply_cuts(draft, cut, 0);
    set_state(kept, draft, self->selection);
}

void ns_document_set_mesh_file(NsDocument *self, const char *path, NsMeshFile *mesh)
{
    g_hash_table_insert(self->meshes, g_strdup(path), ns_mesh_file_ref(mesh));
    g_autoptr(NsLevel) level = with_latest_meshes(self, NULL, self->level);
    set_state(self, level, self->selection);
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
    set_state(self, self->saved, self->selection);
}

void ns_document_select(NsDocument *self, NsSelection *selection)
{
    g_autoptr(NsSelection) wanted = selection ? selection : ns_selection_new(NULL, 0);
    set_state(self, self->level, wanted);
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
    if (ns_level_equal(level, self->level)) {
        set_state(self, self->level, selection);
        return;
    }
    if (ns_document_refuse_if_read_only(self) || refuse_if_too_large(self, level))
        return;
    if (!ns_document_in_gesture(self)) {
        if (!repeated || !self->repeating || g_strcmp0(name, ns_document_get_undo_name(self)) != 0)
            ns_history_record(&self->history, ns_step_new(name, self->level, self->selection));
        self->repeating = repeated;
    }
    set_state(self, level, selection);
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
    g_queue_push_head(&self->gestures, ns_step_new(name, self->level, self->selection));
    ns_document_update_properties(self);
}

void ns_document_commit(NsDocument *self)
{
    g_return_if_fail(ns_document_in_gesture(self));
    g_autoptr(NsStep) start = g_queue_pop_head(&self->gestures);
    if (!ns_document_in_gesture(self) && !ns_level_equal(start->level, self->level))
        ns_history_record(&self->history, g_steal_pointer(&start));
    set_state(self, self->level, self->selection);
}

void ns_document_cancel(NsDocument *self)
{
    g_return_if_fail(ns_document_in_gesture(self));
    g_autoptr(NsStep) start = g_queue_pop_head(&self->gestures);
    set_state(self, start->level, start->selection);
}

static void take_step(NsDocument *self, GQueue *from, GQueue *to)
{
    if (!next_name(self, from))
        return;
    g_autoptr(NsStep) step = g_queue_pop_head(from);
    ns_steps_push(to, ns_step_new(step->name, self->level, self->selection));
    self->repeating = FALSE;
    set_state(self, step->level, step->selection);
}

void ns_document_undo(NsDocument *self)
{
    take_step(self, &self->history.undo, &self->history.redo);
}

void ns_document_redo(NsDocument *self)
{
    take_step(self, &self->history.redo, &self->history.undo);
}
