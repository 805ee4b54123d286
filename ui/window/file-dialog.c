#include "window/file-dialog.h"

#include <glib/gi18n.h>

#include "base/files.h"
#include "import/import.h"
#include "widgets/common.h"
#include "window/window-private.h"

typedef struct Request {
    NsWindow *window;
    NsFileChosen chosen;
    char *suffix; /* to add if it is missing, or NULL */
    char *path;
} Request;

static void request_free(Request *request)
{
    g_object_unref(request->window);
    g_free(request->suffix);
    g_free(request->path);
    g_free(request);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

static void replace_answered(NsWindow *window, NsAnswer answer, gpointer data)
{
    const Request *request = data;
    if (answer == NS_ANSWER_DESTROY)
        request->chosen(window, request->path);
}

static void ask_to_replace(Request *request)
{
    g_autofree char *name = g_filename_display_basename(request->path);
    g_autofree char *body = g_strdup_printf(_("“%s” already exists."), name);
    ns_window_ask(request->window, (NsQuestion){_("Replace File?"),
                                                body,
                                                {_("_Cancel"), _("_Replace")},
                                                replace_answered,
                                                request,
                                                (GDestroyNotify)request_free,
                                                .parent = request->window->dialog});
}

static void answered(GtkNativeDialog *dialog, int response, gpointer user)
{
    g_autoptr(Request) request = user;
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog)) : NULL;
    g_object_unref(dialog);
    if (!file)
        return;
    const char *path = g_file_peek_path(file);
    if (!path) {
        ns_window_show_error(request->window, _("Not a Local File"),
                             _("Navsmith works only with files on this computer"));
        return;
    }
    g_autofree char *lower = g_ascii_strdown(path, -1);
    gboolean renamed = request->suffix && !g_str_has_suffix(lower, request->suffix);
    request->path = g_strconcat(path, renamed ? request->suffix : NULL, NULL);
    if (renamed && g_file_test(request->path, G_FILE_TEST_EXISTS))
        ask_to_replace(g_steal_pointer(&request));
    else
        request->chosen(request->window, request->path);
}

static void add_filter(GtkFileChooser *chooser, const char *name, const char *const *extensions)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, name);
    if (!extensions)
        gtk_file_filter_add_pattern(filter, "*");
    for (; extensions && *extensions; extensions++)
        gtk_file_filter_add_suffix(filter, *extensions);
    gtk_file_chooser_add_filter(chooser, filter);
}

static void show(GtkFileChooser *chooser, NsWindow *window, const char *extension, NsFileChosen chosen)
{
    Request *request = g_new0(Request, 1);
    request->window = g_object_ref(window);
    request->chosen = chosen;
    request->suffix = extension ? g_strconcat(".", extension, NULL) : NULL;
    const char *level_path = ns_document_get_path(ns_window_get_document(window));
    if (level_path) {
        g_autofree char *folder = g_path_get_dirname(level_path);
        g_autoptr(GFile) file = g_file_new_for_path(folder);
        gtk_file_chooser_set_current_folder(chooser, file, NULL);
    }
    g_signal_connect(chooser, "response", G_CALLBACK(answered), request);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void ns_choose_file_to_open(NsWindow *window, const char *title, const char *kind,
                            const char *const *extensions, NsFileChosen chosen)
{
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(
        gtk_file_chooser_native_new(title, GTK_WINDOW(window), GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL));
    add_filter(chooser, kind, extensions);
    add_filter(chooser, _("All Files"), NULL);
    show(chooser, window, NULL, chosen);
}

void ns_choose_named_file_to_save(NsWindow *window, const char *title, const char *kind, const char *stem,
                                  const char *extension, NsFileChosen chosen)
{
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(
        gtk_file_chooser_native_new(title, window->dialog ? window->dialog : GTK_WINDOW(window),
                                    GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL));
    g_autofree char *portable = ns_file_name_make_portable(stem);
    g_autofree char *name = g_strconcat(portable, ".", extension, NULL);
    add_filter(chooser, kind, (const char *const[]){extension, NULL});
    gtk_file_chooser_set_current_name(chooser, name);
    show(chooser, window, extension, chosen);
}

void ns_choose_file_to_save(NsWindow *window, const char *title, const char *kind, const char *extension,
                            NsFileChosen chosen)
{
    /* A level made from keep.obj must not offer to export over keep.obj, nor one from keep.gltf over
     * keep.bin. */
    gboolean is_mesh =
        g_strv_contains(ns_import_get_extensions(), extension) || g_str_equal(extension, "bin");
    g_autofree char *stem =
        g_strconcat(ns_document_get_title(ns_window_get_document(window)), is_mesh ? "-navmesh" : NULL, NULL);
    ns_choose_named_file_to_save(window, title, kind, stem, extension, chosen);
}
