/* Saving works on a snapshot, so that a worker can do it while the user goes on editing. Saves take turns. */
#include "document/document-private.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "document/recovery.h"
#include "file/level-file.h"
#include "file/output-guard.h"
#include "file/project-file.h"

/* The file as the document last knew it; see its fields of the same names. */
typedef struct Known {
    char *path, *checksum;
    NsLevel *saved;
    GBytes *saved_bytes;
} Known;

typedef struct Save {
    NsLevel *level;
    char *path; /* NULL for the document's own */
    char *title;
    gboolean overwrites;
    Known before; /* once its turn has come */
    GBytes *bytes;
    char *checksum;
    GHashTable *prefabs, *written_prefabs; /* of NsPrefabFile: those that are unsaved, and then no longer */
    GError *error;
} Save;

/* Empty if there is no such file. */
static char *checksum_file(const char *path)
{
    g_autoptr(GBytes) bytes = path ? ns_file_read(path, NS_LEVEL_MAX_MB, NULL) : NULL;
    return bytes ? ns_level_checksum(bytes) : g_strdup("");
}

char *ns_checksum_level_file(GBytes *bytes, const char *project)
{
    g_autofree char *own = ns_level_checksum(bytes);
    g_autofree char *other = checksum_file(project);
    return g_strconcat(own, other, NULL);
}

static gboolean differs_on_disk(const Known *known, const NsLevel *level)
{
    if (!known->path)
        return FALSE;
    g_autoptr(GBytes) bytes = ns_file_read(known->path, NS_LEVEL_MAX_MB, NULL);
    const char *project = ns_level_get_project(known->saved ? known->saved : level);
    /* Comparing is far quicker than summing, and the main thread asks this after each save. */
    if (bytes && known->saved_bytes) {
        g_autofree char *other = checksum_file(project);
        return !g_bytes_equal(bytes, known->saved_bytes) ||
               !g_str_equal(other, known->checksum + 2 * g_checksum_type_get_length(G_CHECKSUM_SHA1));
    }
    g_autofree char *checksum = bytes ? ns_checksum_level_file(bytes, project) : NULL;
    return g_strcmp0(checksum, known->checksum) != 0;
}

gboolean ns_document_differs_on_disk(NsDocument *self)
{
    return differs_on_disk(&(Known){self->path, self->checksum, self->saved, self->saved_bytes}, self->level);
}

static gboolean project_file_matches(const char *path, const NsLevel *level)
{
    g_autoptr(NsLevel) on_disk = ns_project_load(path, NULL);
    return on_disk && ns_project_equal(level, on_disk);
}

/* A project that this level has not changed is left as others may have written it. */
static gboolean must_write_project(const Save *save)
{
    const char *path = ns_level_get_project(save->level);
    return path && !(save->before.saved && ns_project_equal(save->level, save->before.saved)) &&
           !project_file_matches(path, save->level);
}

static gboolean has_project_conflict(const Save *save)
{
    const char *path = ns_level_get_project(save->level);
    const NsLevel *saved = save->before.saved;
    if (!must_write_project(save) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return FALSE;
    if (!saved)
        return differs_on_disk(&save->before, save->level);
    return g_strcmp0(path, ns_level_get_project(saved)) == 0 && !project_file_matches(path, saved);
}

/* A file that was chosen by name has been asked about already. */
static gboolean check_no_conflict(const Save *save, const char *target, GError **error)
{
    if (save->overwrites || !((!save->path && g_file_test(target, G_FILE_TEST_IS_REGULAR) &&
                               differs_on_disk(&save->before, save->level)) ||
                              has_project_conflict(save)))
        return TRUE;
    g_autofree char *title = ns_path_get_title(save->before.path ? save->before.path : target);
    g_set_error(error, NS_ERROR, NS_ERROR_CONFLICT,
                _("“%s”, or its project, has changed on disk since it was opened."), title);
    return FALSE;
}

/* Areas and agent types that a prefab brought may not be in the file yet, and an edited one may not bring the
 * same. */
static gboolean leans_on_prefabs(const Save *save, const char *folder)
{
    if (g_hash_table_size(save->prefabs) == 0)
        return FALSE;
    g_autofree char *text = ns_file_decode_text("", save->before.saved_bytes, NULL);
    g_autoptr(NsLevel) own = text ? ns_level_parse(text, "", folder, NULL) : NULL;
    return !own || !ns_level_areas_equal(own, save->level) || !ns_level_agent_types_equal(own, save->level);
}

/* A level that has not changed keeps its file's own layout, even if that was written by hand. */
static GBytes *encode_for(const Save *save, const char *target)
{
    const Known *before = &save->before;
    g_autofree char *folder = ns_path_get_real_folder(target);
    g_autofree char *old_folder = before->path ? ns_path_get_real_folder(before->path) : NULL;
    if (before->saved_bytes && ns_level_encodes_alike(save->level, before->saved) &&
        g_strcmp0(folder, old_folder) == 0 && !leans_on_prefabs(save, folder))
        return g_bytes_ref(before->saved_bytes);
    return ns_level_encode(save->level, folder);
}

static const char *get_target(const Save *save)
{
    return save->path ? save->path : save->before.path;
}

/* A prefab that is ready to take its file's place. */
typedef struct StagedPrefab {
    const NsPrefab *prefab;
    NsStagedFile *file;
    char *checksum;
} StagedPrefab;

static void clear_staged_prefab(gpointer data)
{
    StagedPrefab *staged = data;
    g_clear_pointer(&staged->file, ns_staged_file_free);
    g_free(staged->checksum);
}

static gboolean stage_prefab(const Save *save, const NsPrefabFile *unsaved, GArray *all, GError **error)
{
    const NsPrefab *prefab = unsaved->prefab;
    for (guint i = 0; i < all->len; i++) {
        const char *other = g_array_index(all, StagedPrefab, i).prefab->path;
        if (ns_path_is_same_file(other, prefab->path))
            return ns_error_invalid(
                error,
                _("%s and %s are one file, and each has changes of its own; unpack the instances of one"),
                other, prefab->path);
    }
    g_autofree char *folder = ns_path_get_real_folder(prefab->path);
    g_autoptr(GBytes) bytes = ns_level_encode(prefab->level, folder);
    g_autofree char *on_disk = checksum_file(prefab->path);
    g_autofree char *checksum = ns_level_checksum(bytes);
    if (!save->overwrites && *on_disk && g_strcmp0(on_disk, unsaved->checksum) != 0 &&
        !g_str_equal(on_disk, checksum)) {
        g_autofree char *title = ns_path_get_title(prefab->path);
        g_set_error(error, NS_ERROR, NS_ERROR_CONFLICT,
                    _("The prefab “%s” has changed on disk since it was opened."), title);
        return FALSE;
    }
    StagedPrefab staged = {prefab, ns_level_stage_file(prefab->path, bytes, error),
                           g_steal_pointer(&checksum)};
    g_array_append_val(all, staged);
    return staged.file != NULL;
}

static GArray *stage_prefabs(const Save *save, GError **error)
{
    g_autoptr(GArray) staged = ns_list_new(sizeof(StagedPrefab), clear_staged_prefab);
    GHashTableIter iter;
    gpointer unsaved;
    for (g_hash_table_iter_init(&iter, save->prefabs); g_hash_table_iter_next(&iter, NULL, &unsaved);)
        if (!stage_prefab(save, unsaved, staged, error))
            return NULL;
    return g_steal_pointer(&staged);
}

static gboolean commit_prefabs(const Save *save, const GArray *all, GError **error)
{
    for (guint i = 0; i < all->len; i++) {
        const StagedPrefab *staged = &g_array_index(all, StagedPrefab, i);
        if (!ns_staged_file_commit(staged->file, error))
            return FALSE;
        ns_prefab_files_put(save->written_prefabs, staged->prefab, staged->checksum);
    }
    return TRUE;
}

/* Files take their places one by one, so an item that has moved from a prefab to its level is in neither for
 * a moment, and the autosave may not have it yet. With no room for this copy, the save still goes on. */
static NsRecovery *write_recovery(const Save *save)
{
    NsRecovery *recovery = ns_recovery_new();
    recovery->checksum = g_strdup(save->before.checksum);
    recovery->prefabs = g_hash_table_ref(save->prefabs);
    ns_recovery_write(recovery, save->level, save->before.path, save->title, NULL);
    return recovery;
}

static gboolean commit_files(const Save *save, NsStagedFile *file, const GArray *prefabs, GError **error)
{
    g_autoptr(NsRecovery) recovery = prefabs->len > 0 ? write_recovery(save) : NULL;
    gboolean is_committed =
        (!must_write_project(save) ||
         ns_project_write(save->level, get_target(save), ns_level_get_project(save->level), error)) &&
        commit_prefabs(save, prefabs, error) && ns_staged_file_commit(file, error);
    if (recovery)
        ns_recovery_remove(recovery);
    return is_committed;
}

/* On any thread. */
static gboolean write_files(Save *save, GError **error)
{
    const char *target = get_target(save), *project = ns_level_get_project(save->level);
    if (ns_level_get_baked_mesh(save->level, 0))
        return ns_error_invalid(error, _("A baked navmesh cannot be saved as a level"));
    if (!ns_level_check_file_name(target, error) || !check_no_conflict(save, target, error) ||
        !ns_guard_output(target, NS_OUTPUT_LEVEL, save->level, save->before.path, error))
        return FALSE;
    save->bytes = encode_for(save, target);
    /* A disk that has room for only some of the files must take none. */
    g_autoptr(NsStagedFile) file = ns_level_stage_file(target, save->bytes, error);
    g_autoptr(GArray) prefabs = file ? stage_prefabs(save, error) : NULL;
    if (!prefabs || !commit_files(save, file, prefabs, error))
        return FALSE;
    save->checksum = ns_checksum_level_file(save->bytes, project);
    return TRUE;
}

static Save *save_new(NsDocument *self, const char *path, gboolean overwrites)
{
    Save save = {.level = ns_level_ref(self->level),
                 .path = path ? g_canonicalize_filename(path, NULL) : NULL,
                 .title = g_strdup(self->title),
                 .overwrites = overwrites,
                 .written_prefabs = ns_prefab_files_new()};
    self->repeating = FALSE;
    return g_memdup2(&save, sizeof save);
}

static void save_free(Save *save)
{
    ns_level_unref(save->level);
    g_free(save->path);
    g_free(save->title);
    g_free(save->before.path);
    g_free(save->before.checksum);
    g_clear_pointer(&save->before.saved, ns_level_unref);
    g_bytes_unref(save->before.saved_bytes);
    g_bytes_unref(save->bytes);
    g_free(save->checksum);
    g_clear_pointer(&save->prefabs, g_hash_table_unref);
    g_hash_table_unref(save->written_prefabs);
    g_clear_error(&save->error);
    g_free(save);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Save, save_free)

static void begin_save(NsDocument *self, Save *save)
{
    save->before = (Known){g_strdup(self->path), g_strdup(self->checksum),
                           self->saved ? ns_level_ref(self->saved) : NULL,
                           self->saved_bytes ? g_bytes_ref(self->saved_bytes) : NULL};
    save->prefabs = ns_document_list_unsaved_prefabs(self, save->level);
}

/* Even a save that fails may have written some. */
static void adopt_prefabs(NsDocument *self, const Save *save)
{
    GHashTableIter iter;
    gpointer file;
    for (g_hash_table_iter_init(&iter, save->written_prefabs); g_hash_table_iter_next(&iter, NULL, &file);)
        ns_prefab_files_put(self->written_prefabs, ((NsPrefabFile *)file)->prefab,
                            ((NsPrefabFile *)file)->checksum);
}

/* Whatever was edited since the snapshot is still unsaved. */
static void adopt_save(NsDocument *self, Save *save)
{
    g_bytes_unref(self->saved_bytes);
    g_free(self->checksum);
    g_clear_pointer(&self->saved, ns_level_unref);
    self->saved_bytes = g_steal_pointer(&save->bytes);
    self->checksum = g_steal_pointer(&save->checksum);
    self->saved = ns_level_ref(save->level);
    if (g_strcmp0(get_target(save), self->path) != 0) {
        g_free(self->path);
        g_free(self->title);
        self->path = g_strdup(get_target(save));
        self->title = ns_path_get_title(self->path);
        g_signal_emit_by_name(self, "state-changed::path");
    }
    ns_document_update_state(self);
    g_signal_emit_by_name(self, "saved");
}

gboolean ns_document_save(NsDocument *self, const char *path, GError **error)
{
    g_return_val_if_fail((path || self->path) && !ns_document_is_saving(self), FALSE);
    g_autoptr(Save) save = save_new(self, path, TRUE);
    begin_save(self, save);
    gboolean is_written = write_files(save, error);
    adopt_prefabs(self, save);
    if (is_written)
        adopt_save(self, save);
    return is_written;
}

gboolean ns_document_is_saving(NsDocument *self)
{
    return self->saves.length > 0;
}

void ns_document_save_async(NsDocument *self, const char *path, gboolean overwrites,
                            GAsyncReadyCallback callback, gpointer user)
{
    g_return_if_fail(path || self->path);
    /* The task holds the document, so no save is ever abandoned. */
    GTask *task = g_task_new(self, NULL, callback, user);
    g_task_set_task_data(task, save_new(self, path, overwrites), (GDestroyNotify)save_free);
    g_queue_push_tail(&self->saves, task);
    ns_job_runner_request(self->save_job);
}

gboolean ns_document_save_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

static gpointer prepare_job(gpointer owner)
{
    NsDocument *self = owner;
    GTask *task = g_queue_peek_head(&self->saves);
    if (task)
        begin_save(self, g_task_get_task_data(task));
    return task;
}

static void run_job(gpointer task, G_GNUC_UNUSED GCancellable *cancellable)
{
    Save *save = g_task_get_task_data(task);
    write_files(save, &save->error);
}

static void finish_job(gpointer owner, gpointer task, G_GNUC_UNUSED gboolean is_cancelled)
{
    NsDocument *self = owner;
    Save *save = g_task_get_task_data(g_queue_pop_head(&self->saves));
    adopt_prefabs(self, save);
    if (save->error) {
        g_task_return_error(task, g_steal_pointer(&save->error));
    } else {
        adopt_save(self, save);
        g_task_return_boolean(task, TRUE);
    }
    ns_job_runner_request(self->save_job);
}

const NsJobFuncs ns_save_job_funcs = {prepare_job, run_job, finish_job, g_object_unref};
