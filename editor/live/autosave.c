#include "live/autosave.h"

#include "base/class.h"
#include "base/job-runner.h"

struct _NsAutosave {
    GObject parent_instance;
    NsDocument *document;
    guint delay_ms, timer;
    NsLevel *written; /* NULL while there is no copy */
    NsJobRunner *runner;
    gboolean has_failed;
    gboolean is_outdated; /* the copy notes the file as it was before a save */

    GMutex lock; /* guards the two below */
    NsRecovery *recovery;
    gboolean is_discarded;
};

G_DEFINE_FINAL_TYPE(NsAutosave, ns_autosave, G_TYPE_OBJECT)

typedef struct Job {
    NsAutosave *owner; /* a reference, so that a write is never abandoned */
    NsLevel *level;
    char *title, *path, *checksum;
    GHashTable *prefabs;
    GError *error;
} Job;

static guint failed_signal;

static void schedule(NsAutosave *self);

static gpointer prepare_job(gpointer owner)
{
    NsAutosave *self = owner;
    const NsLevel *unsaved = ns_document_get_unsaved_level(self->document);
    if (!unsaved || (unsaved == self->written && !self->is_outdated))
        return NULL;
    self->is_outdated = FALSE;
    Job *job = g_new(Job, 1);
    *job = (Job){.owner = g_object_ref(self),
                 .level = ns_level_ref(unsaved),
                 .title = g_strdup(ns_document_get_title(self->document)),
                 .path = g_strdup(ns_document_get_path(self->document)),
                 .checksum = g_strdup(ns_document_get_checksum(self->document)),
                 .prefabs = ns_document_list_unsaved_prefabs(self->document, unsaved)};
    return job;
}

static void run_job(gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
    Job *job = data;
    NsAutosave *self = job->owner;
    g_mutex_lock(&self->lock);
    g_free(self->recovery->checksum);
    self->recovery->checksum = g_strdup(job->checksum);
    g_clear_pointer(&self->recovery->prefabs, g_hash_table_unref);
    self->recovery->prefabs = g_hash_table_ref(job->prefabs);
    if (!self->is_discarded)
        ns_recovery_write(self->recovery, job->level, job->path, job->title, &job->error);
    g_mutex_unlock(&self->lock);
}

static void finish_job(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    NsAutosave *self = owner;
    const Job *job = data;
    if (!job->error) {
        g_clear_pointer(&self->written, ns_level_unref);
        self->written = ns_level_ref(job->level);
    } else if (!self->has_failed) {
        g_signal_emit(self, failed_signal, 0, job->error->message);
    }
    self->has_failed = job->error != NULL;
    schedule(self);
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    g_object_unref(job->owner);
    ns_level_unref(job->level);
    g_free(job->path);
    g_free(job->title);
    g_free(job->checksum);
    g_hash_table_unref(job->prefabs);
    g_clear_error(&job->error);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

static void on_timer(gpointer user)
{
    NsAutosave *self = user;
    self->timer = 0;
    ns_job_runner_request(self->runner);
}

static void schedule(NsAutosave *self)
{
    if (ns_job_runner_is_busy(self->runner) || self->is_discarded)
        return;
    if (self->written && !ns_document_get_unsaved_level(self->document)) {
        ns_recovery_remove(self->recovery);
        g_clear_pointer(&self->written, ns_level_unref);
    }
    if (!self->timer && !ns_autosave_is_current(self))
        self->timer = g_timeout_add_once(self->delay_ms, on_timer, self);
}

gboolean ns_autosave_is_current(NsAutosave *self)
{
    const NsLevel *unsaved = ns_document_get_unsaved_level(self->document);
    return !ns_job_runner_is_busy(self->runner) &&
           (!unsaved || (unsaved == self->written && !self->is_outdated));
}

static void saved(NsAutosave *self)
{
    self->is_outdated = TRUE;
    schedule(self);
}

void ns_autosave_adopt(NsAutosave *self, const NsRecovery *recovery)
{
    g_return_if_fail(!self->written && !ns_job_runner_is_busy(self->runner));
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
    ns_job_runner_free(self->runner);
    ns_recovery_free(self->recovery);
    g_mutex_clear(&self->lock);
    g_object_unref(self->document);
    G_OBJECT_CLASS(ns_autosave_parent_class)->finalize(object);
}

static void ns_autosave_class_init(NsAutosaveClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_autosave_finalize;
    failed_signal = ns_class_add_signal(class, "failed", 1, G_TYPE_STRING);
}

static void ns_autosave_init(NsAutosave *self)
{
    g_mutex_init(&self->lock);
    self->runner = ns_job_runner_new(&job_funcs, self);
    self->recovery = ns_recovery_new();
}

NsAutosave *ns_autosave_new(NsDocument *document, guint delay_ms)
{
    NsAutosave *self = g_object_new(NS_TYPE_AUTOSAVE, NULL);
    self->document = g_object_ref(document);
    self->delay_ms = delay_ms;
    g_signal_connect_object(document, "changed", G_CALLBACK(schedule), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "state-changed", G_CALLBACK(schedule), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "saved", G_CALLBACK(saved), self, G_CONNECT_SWAPPED);
    schedule(self);
    return self;
}
