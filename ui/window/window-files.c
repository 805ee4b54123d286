/* New, Open, Save and Save As, dropped files, and the question before changes are discarded. */
#include <glib/gi18n.h>

#include "import/import.h"
#include "widgets/common.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

#define AFTER_SAVE_KEY "ns-after-save"
#define MAX_WARNINGS_SHOWN 10

static NsDocument *document_of(NsWindow *self)
{
    return ns_workspace_get_document(self->workspace);
}

/* Takes the place of the open level: another document, or NULL to close the window. */
typedef struct Successor {
    NsDocument *document;
} Successor;

static void successor_free(gpointer data)
{
    g_clear_object(&((Successor *)data)->document);
    g_free(data);
}

static void show_warnings(NsWindow *self, const char *const *warnings)
{
    guint count = g_strv_length((char **)warnings);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, MAX_WARNINGS_SHOWN); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", warnings[i]);
    if (count > MAX_WARNINGS_SHOWN)
        g_string_append(text, "\n…");
    if (count > 0)
        ns_window_show_details(self, _("Opened with warnings"), text->str);
}

static void hand_over(NsWindow *self, NsDocument *document)
{
    if (!document) {
        gtk_window_destroy(GTK_WINDOW(self));
        return;
    }
    ns_workspace_set_document(self->workspace, document);
    gtk_widget_grab_focus(GTK_WIDGET(ns_window_get_viewport(self)));
    show_warnings(self, ns_document_get_warnings(document));
}

static void save_to(NsWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    Successor *successor = g_object_steal_data(G_OBJECT(self), AFTER_SAVE_KEY);
    if (!ns_document_save(document_of(self), path, &error))
        ns_window_show_error(self, _("Could Not Save"), error->message);
    else if (successor)
        hand_over(self, successor->document);
    g_clear_pointer(&successor, successor_free);
}

static void save_level(NsWindow *self, gboolean ask_for_name, Successor *successor)
{
    ns_window_commit_typing(self);
    g_object_set_data_full(G_OBJECT(self), AFTER_SAVE_KEY, successor, successor_free);
    if (ask_for_name || !ns_document_get_path(document_of(self)))
        ns_choose_file_to_save(self, _("Save Level"), _("Levels"), "navlevel", save_to);
    else
        save_to(self, NULL);
}

static void discard_answered(AdwMessageDialog *dialog, const char *response, gpointer user)
{
    NsWindow *self = NS_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(dialog)));
    Successor *successor = user;
    g_signal_handlers_disconnect_by_data(dialog, user);
    if (g_str_equal(response, "save"))
        save_level(self, FALSE, g_steal_pointer(&successor));
    else if (g_str_equal(response, "discard"))
        hand_over(self, successor->document);
    g_clear_pointer(&successor, successor_free);
}

static void replace_level(NsWindow *self, NsDocument *document)
{
    ns_window_commit_typing(self);
    if (!ns_document_get_modified(document_of(self))) {
        hand_over(self, document);
        return;
    }
    Successor *successor = g_new0(Successor, 1);
    g_set_object(&successor->document, document);
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), _("Save Changes?"), NULL));
    adw_message_dialog_format_body(dialog, _("“%s” has changes that will be lost if they are not saved."),
                                   ns_document_get_title(document_of(self)));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", _("_Discard"), "save",
                                     _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect(dialog, "response", G_CALLBACK(discard_answered), successor);
    gtk_window_present(GTK_WINDOW(dialog));
}

typedef struct Opening {
    NsWindow *window;
    GCancellable *task;
} Opening;

static void opened(GObject *source, GAsyncResult *result, gpointer user)
{
    g_autofree Opening *opening = user;
    g_autoptr(NsWindow) self = opening->window;
    g_autoptr(GCancellable) task = opening->task;
    g_autoptr(GError) error = NULL;
    g_autoptr(NsDocument) document = ns_document_open_finish(result, &error);
    if (!ns_window_end_task(self, task))
        return;
    if (document)
        replace_level(self, document);
    else
        ns_window_show_error(self, _("Could Not Open"), error->message);
}

static void open_path(NsWindow *self, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *text = g_strdup_printf(_("Opening “%s”…"), name);
    Opening *opening = g_new(Opening, 1);
    *opening = (Opening){g_object_ref(self), g_object_ref(ns_window_begin_task(self, text))};
    ns_document_open_async(path, opening->task, opened, opening);
}

void ns_window_open(NsWindow *self, GFile *file)
{
    g_return_if_fail(NS_IS_WINDOW(self) && G_IS_FILE(file));
    if (g_file_peek_path(file)) {
        open_path(self, g_file_peek_path(file));
        return;
    }
    g_autofree char *name = g_file_get_parse_name(file);
    g_autofree char *text = g_strdup_printf(_("%s is not a file on this computer"), name);
    ns_window_show_error(self, _("Could Not Open"), text);
}

static void new_level(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(NsDocument) document = ns_document_new();
    ns_window_cancel_task(window);
    replace_level(window, document);
}

static void choose_level(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "navlevel");
    g_strv_builder_addv(builder, (const char **)ns_import_get_extensions());
    g_auto(GStrv) extensions = g_strv_builder_end(builder);
    g_autofree char *folder = ns_window_get_level_folder(window);
    ns_choose_file_to_open(window, _("Open"), folder, _("Levels and Meshes"), (const char *const *)extensions,
                           open_path);
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    save_level(window, FALSE, NULL);
}

static void save_as(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    save_level(window, TRUE, NULL);
}

static gboolean dropped(NsWindow *self, const GValue *value)
{
    ns_window_open(self, g_value_get_object(value));
    return TRUE;
}

static gboolean close_requested(NsWindow *self)
{
    ns_window_commit_typing(self);
    if (!ns_document_get_modified(document_of(self)))
        return GDK_EVENT_PROPAGATE;
    replace_level(self, NULL);
    return GDK_EVENT_STOP;
}

void ns_window_init_files(NsWindow *self)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "new", .activate = new_level},
        {.name = "open", .activate = choose_level},
        {.name = "save", .activate = save},
        {.name = "save-as", .activate = save_as},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), ACTIONS, G_N_ELEMENTS(ACTIONS), self);
    g_signal_connect(self, "close-request", G_CALLBACK(close_requested), NULL);

    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    ns_connect(target, "drop", dropped, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
