#include "window/clipboard-content.h"

#include "document/edit/objects.h"

struct _NsClipboardContent {
    GdkContentProvider parent_instance;
    NsLevel *level;
    NsSelection *ids;
};

G_DEFINE_FINAL_TYPE(NsClipboardContent, ns_clipboard_content, GDK_TYPE_CONTENT_PROVIDER)

static GdkContentFormats *ref_formats(GdkContentProvider *provider)
{
    return gdk_content_formats_new((const char *[]){"text/plain;charset=utf-8", "text/plain"}, 2);
}

static void encode(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const NsClipboardContent *self = source;
    g_task_return_pointer(task, ns_level_encode_excerpt(self->level, self->ids), g_free);
}

static void written(GObject *stream, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) task = data;
    GError *error = NULL;
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(stream), result, &error) >= 0)
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void encoded(GObject *source, GAsyncResult *result, gpointer task)
{
    char *copied = g_task_propagate_pointer(G_TASK(result), NULL);
    g_autoptr(GInputStream) text =
        g_memory_input_stream_new_from_data(copied, (gssize)strlen(copied), g_free);
    g_output_stream_splice_async(g_task_get_task_data(task), text, G_OUTPUT_STREAM_SPLICE_NONE,
                                 g_task_get_priority(task), g_task_get_cancellable(task), written, task);
}

static void write_async(GdkContentProvider *provider, const char *mime_type, GOutputStream *stream,
                        int priority, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user)
{
    GTask *task = g_task_new(provider, cancellable, callback, user);
    g_task_set_priority(task, priority);
    g_task_set_task_data(task, g_object_ref(stream), g_object_unref);
    g_autoptr(GTask) encoding = g_task_new(provider, NULL, encoded, task);
    g_task_run_in_thread(encoding, encode);
}

static gboolean write_finish(GdkContentProvider *provider, GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

static void ns_clipboard_content_finalize(GObject *object)
{
    ns_level_unref(NS_CLIPBOARD_CONTENT(object)->level);
    ns_selection_unref(NS_CLIPBOARD_CONTENT(object)->ids);
    G_OBJECT_CLASS(ns_clipboard_content_parent_class)->finalize(object);
}

static void ns_clipboard_content_class_init(NsClipboardContentClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ns_clipboard_content_finalize;
    GDK_CONTENT_PROVIDER_CLASS(klass)->ref_formats = ref_formats;
    GDK_CONTENT_PROVIDER_CLASS(klass)->write_mime_type_async = write_async;
    GDK_CONTENT_PROVIDER_CLASS(klass)->write_mime_type_finish = write_finish;
}

static void ns_clipboard_content_init(NsClipboardContent *self)
{
}

GdkContentProvider *ns_clipboard_content_new(NsDocument *document)
{
    NsClipboardContent *self = g_object_new(NS_TYPE_CLIPBOARD_CONTENT, NULL);
    self->level = ns_level_ref(ns_document_get_level(document));
    self->ids = ns_edit_get_contents(document);
    return GDK_CONTENT_PROVIDER(self);
}
