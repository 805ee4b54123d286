#include "document/document-private.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "file/asset-file.h"
#include "file/level-file.h"
#include "file/output-guard.h"
#include "file/project-file.h"
#include "file/warnings.h"

/* Of a level's bytes, and then of its project as that is on disk now. */
static char *checksum_of(GBytes *bytes, const char *project)
{
    g_autofree char *own = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes);
    g_autoptr(GBytes) shared = project ? ns_file_read(project, NS_LEVEL_MAX_MB, NULL) : NULL;
    g_autofree char *other = shared ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, shared) : NULL;
    return g_strconcat(own, other, NULL);
}

static void set_saved_bytes(NsDocument *self, GBytes *bytes)
{
    g_clear_pointer(&self->saved_bytes, g_bytes_unref);
    g_free(self->checksum);
    self->saved_bytes = g_bytes_ref(bytes);
    self->checksum = checksum_of(bytes, ns_level_get_project(self->level));
}

NsDocument *ns_document_open(const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) bytes = NULL;
    NsLoadOptions options = {.keep_unread_meshes = TRUE, .warnings = warnings, .cancellable = cancellable};
    gboolean is_asset = ns_path_has_extension(path, "navmesh");
    g_autoptr(NsLevel) level =
        is_asset ? ns_asset_load_as_level(path, error) : ns_level_load(path, &options, &bytes, error);
    if (!level)
        return NULL;
    if (is_asset)
        ns_level_describe_warnings(level, path, warnings);
    ns_level_prepare_geometry(level, cancellable);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;

    g_autofree char *title = is_asset ? g_filename_display_basename(path) : ns_path_get_title(path);
    NsDocument *self = ns_document_new_for_level(level, title);
    g_ptr_array_add(warnings, NULL);
    g_strfreev(self->warnings);
    self->warnings = (GStrv)g_ptr_array_steal(warnings, NULL);
    if (bytes) {
        self->path = g_canonicalize_filename(path, NULL);
        set_saved_bytes(self, bytes);
    }
    return self;
}

static void open_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer path,
                           GCancellable *cancellable)
{
    GError *error = NULL;
    NsDocument *document = ns_document_open(path, cancellable, &error);
    if (document)
        g_task_return_pointer(task, document, g_object_unref);
    else
        g_task_return_error(task, error);
}

void ns_document_open_async(const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user);
    g_task_set_task_data(task, g_strdup(path), g_free);
    g_task_run_in_thread(task, open_in_thread);
}

NsDocument *ns_document_open_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

const char *const *ns_document_get_warnings(NsDocument *self)
{
    return (const char *const *)self->warnings;
}

const char *ns_document_get_path(NsDocument *self)
{
    return self->path;
}

const char *ns_document_get_title(NsDocument *self)
{
    return self->title;
}

/* A level that has not changed keeps its file's own layout, even if that was written by hand. */
static GBytes *encode_for(NsDocument *self, const char *path)
{
    g_autofree char *folder = ns_path_get_real_folder(path);
    g_autofree char *old_folder = self->path ? ns_path_get_real_folder(self->path) : NULL;
    if (self->saved_bytes && !ns_document_get_modified(self) && g_strcmp0(folder, old_folder) == 0)
        return g_bytes_ref(self->saved_bytes);
    return ns_level_encode(self->level, folder);
}

static void set_path(NsDocument *self, const char *path)
{
    if (g_strcmp0(path, self->path) == 0)
        return;
    g_free(self->path);
    g_free(self->title);
    self->path = g_strdup(path);
    self->title = ns_path_get_title(path);
    g_signal_emit_by_name(self, "state-changed::path");
}

static gboolean project_file_matches(const char *path, const NsLevel *level)
{
    g_autoptr(NsLevel) on_disk = ns_project_load(path, NULL);
    return on_disk && ns_project_equal(level, on_disk);
}

/* A project that this level has not changed is left as others may have written it. */
static gboolean must_write_project(NsDocument *self)
{
    const char *path = ns_level_get_project(self->level);
    return path && !(self->saved && ns_project_equal(self->level, self->saved)) &&
           !project_file_matches(path, self->level);
}

gboolean ns_document_has_project_conflict(NsDocument *self)
{
    const char *path = ns_level_get_project(self->level);
    if (!must_write_project(self) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return FALSE;
    if (!self->saved)
        return ns_document_differs_on_disk(self);
    return g_strcmp0(path, ns_level_get_project(self->saved)) == 0 &&
           !project_file_matches(path, self->saved);
}

gboolean ns_document_save(NsDocument *self, const char *path, GError **error)
{
    g_return_val_if_fail(path || self->path, FALSE);
    if (ns_document_is_read_only(self))
        return ns_error_invalid(error, _("A baked navmesh cannot be saved as a level"));
    g_autofree char *target = g_canonicalize_filename(path ? path : self->path, NULL);
    if (!ns_level_check_file_name(target, error) ||
        !ns_guard_output(target, NS_OUTPUT_LEVEL, self->level, self->path, error))
        return FALSE;
    g_autoptr(GBytes) bytes = encode_for(self, target);
    /* A disk that has room for only one of the two files must take neither. */
    g_autoptr(NsStagedFile) file = ns_level_stage_file(target, bytes, error);
    if (!file ||
        (must_write_project(self) &&
         !ns_project_write(self->level, target, ns_level_get_project(self->level), error)) ||
        !ns_staged_file_commit(file, error))
        return FALSE;

    set_saved_bytes(self, bytes);
    g_clear_pointer(&self->saved, ns_level_unref);
    self->saved = ns_level_ref(self->level);
    self->repeating = FALSE;
    set_path(self, target);
    ns_document_update_state(self);
    return TRUE;
}

const char *ns_document_get_checksum(NsDocument *self)
{
    return self->checksum;
}

gboolean ns_document_differs_on_disk(NsDocument *self)
{
    if (!self->path)
        return FALSE;
    g_autoptr(GBytes) bytes = ns_file_read(self->path, NS_LEVEL_MAX_MB, NULL);
    g_autofree char *checksum =
        bytes ? checksum_of(bytes, ns_level_get_project(self->saved ? self->saved : self->level)) : NULL;
    return g_strcmp0(checksum, self->checksum) != 0;
}

NsDocument *ns_document_new_recovered(const NsLevel *level, const char *path, const char *checksum,
                                      const char *title)
{
    NsDocument *self = ns_document_new_for_level(level, title);
    g_clear_pointer(&self->saved, ns_level_unref);
    self->path = g_strdup(path);
    self->checksum = g_strdup(checksum);
    ns_document_update_state(self);
    return self;
}
