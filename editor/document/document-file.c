#include "document/document-private.h"

#include "base/files.h"
#include "file/asset-file.h"
#include "file/level-file.h"
#include "file/warnings.h"

NsDocument *ns_document_open(const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) bytes = NULL;
    NsLoadOptions options = {.keep_unread_files = TRUE, .warnings = warnings, .cancellable = cancellable};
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
        self->saved_bytes = g_bytes_ref(bytes);
        self->checksum = ns_checksum_level_file(bytes, ns_level_get_project(level));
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

const char *ns_document_get_checksum(NsDocument *self)
{
    return self->checksum;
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
