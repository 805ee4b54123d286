#include "live/autosave.h"

struct _NsAutosave {
    GObject parent_instance;
    NsDocument *document;
    guint delay_ms, timer;
    NsLevel *written; /* NULL while there is no copy */
    gboolean is_writing, has_failed;

    GMutex lock; /* guards the two below */
    NsRecovery *recovery;
    gboolean is_discarded;
};

G_DEFINE_FINAL_TYPE(NsAutosave, ns_autosave, G_TYPE_OBJECT)

typedef struct Snapshot {
    NsAutosave *owner;
    NsLevel *level;
    char *title, *path, *checksum;
} Snapshot;

static guint failed_signal;

static void schedule(NsAutosave *self);

static void snapshot_free(gpointer data)
{
    Snapshot *snapshot = data;
    ns_level_unref(snapshot->level);
    g_free(snapshot->path);
    g_free(snapshot->title);
    g_free(snapshot->checksum);
    g_free(snapshot);
}

static void write_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                            G_GNUC_UNUSED GCancellable *cancellable)
{
    const Snapshot *snapshot = data;
    NsAutosave *self = snapshot->owner;
    GError *error = NULL;
    g_mutex_lock(&self->lock);
    g_free(self->recovery->checksum);
    self->recovery->checksum = g_strdup(snapshot->checksum);
    if (!self->is_discarded)
        ns_recovery_write(self->recovery, snapshot->level, snapshot->path, snapshot->title, &error);
    g_mutex_unlock(&self->lock);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void written(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer user)
{
    g_autoptr(NsAutosave) self = user;
    const Snapshot *snapshot = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    self->is_writing = FALSE;
    if (g_task_propagate_boolean(G_TASK(result), &error)) {
        g_clear_pointer(&self->written, ns_level_unref);
        self->written = ns_level_ref(snapshot->level);
    } else if (!self->has_failed) {
        g_signal_emit(self, failed_signal, 0, error->message);
    }
    self->has_failed = error != NULL;
    schedule(self);
}

static gboolean timer_ran_out(gpointer user)
{
    NsAutosave *self = user;
    self->timer = 0;
    if (ns_autosave_is_current(self))
        return G_SOURCE_REMOVE;
    Snapshot *snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){self, ns_level_ref(ns_document_get_unsaved_level(self->document)),
                           g_strdup(ns_document_get_title(self->document)),
                           g_strdup(ns_document_get_path(self->document)),
                           g_strdup(ns_document_get_checksum(self->document))};
    /* The task may be freed on its worker, so it must not hold what may be the document's last reference. */
    g_autoptr(GTask) task = g_task_new(NULL, NULL, written, g_object_ref(self));
    g_task_set_task_data(task, snapshot, snapshot_free);
    self->is_writing = TRUE;
    g_task_run_in_thread(task, write_in_thread);
    return G_SOURCE_REMOVE;
}

static void schedule(NsAutosave *self)
{
    if (self->is_writing || self->is_discarded)
        return;
    if (self->written && !ns_document_get_unsaved_level(self->document)) {
        ns_recovery_remove(self->recovery);
        g_clear_pointer(&self->written, ns_level_unref);
    }
    if (!self->timer && !ns_autosave_is_current(self))
        self->timer = g_timeout_add(self->delay_ms, timer_ran_out, self);
}

gboolean ns_autosave_is_current(NsAutosave *self)
{
    const NsLevel *unsaved = ns_document_get_unsaved_level(self->document);
    return !self->is_writing && (!unsaved || unsaved == self->written);
}

void ns_autosave_adopt(NsAutosave *self, const NsRecovery *recovery)
{
    g_return_if_fail(!self->written && !self->is_writing);
    /* Writing there would destroy a version that a person, or a newer Navsmith, may yet read. */
    if (recovery->damage)
        return;
    g_autoptr(NsRecovery) adopted = ns_recovery_new();
    g_free(adopted->folder);
    adopted->folder = g_strdup(recovery->folder);
    /* Another window may have recovered or discarded it since it was listed. */
    if (!ns_recovery_claim_abandoned(adopted))
        return;
    ns_recovery_free(self->recovery);
    self->recovery = g_steal_pointer(&adopted);
    self->written = ns_level_ref(ns_document_get_level(self->document));
}

void ns_autosave_discard(NsAutosave *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    g_mutex_lock(&self->lock);
    self->is_discarded = TRUE;
    ns_recovery_remove(self->recovery);
    g_mutex_unlock(&self->lock);
}

static void ns_autosave_finalize(GObject *object)
{
    NsAutosave *self = NS_AUTOSAVE(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->written, ns_level_unref);
    ns_recovery_free(self->recovery);
    g_mutex_clear(&self->lock);
    g_object_unref(self->document);
    G_OBJECT_CLASS(ns_autosave_parent_class)->finalize(object);
}

static void ns_autosave_class_init(NsAutosaveClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_autosave_finalize;
    failed_signal = g_signal_new("failed", NS_TYPE_AUTOSAVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ns_autosave_init(NsAutosave *self)
{
    g_mutex_init(&self->lock);
    self->recovery = ns_recovery_new();
}

NsAutosave *ns_autosave_new(NsDocument *document, guint delay_ms)
{
    NsAutosave *self = g_object_new(NS_TYPE_AUTOSAVE, NULL);
    self->document = g_object_ref(document);
    self->delay_ms = delay_ms;
    g_signal_connect_object(document, "changed", G_CALLBACK(schedule), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify", G_CALLBACK(schedule), self, G_CONNECT_SWAPPED);
    schedule(self);
    return self;
}
