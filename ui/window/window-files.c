/* New, Open, Save and Save As, dropped files, and the question before changes are discarded. */
#include <glib/gi18n.h>

#include "document/samples.h"
#include "file/preferences.h"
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

/* What takes the place of the open level. */
typedef struct Successor {
    NsDocument *document; /* NULL to close the window */
    gboolean shows_welcome;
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

static void list_recent(NsWindow *self)
{
    g_auto(GStrv) paths = ns_preferences_get_recent();
    g_menu_remove_all(self->recent_menu);
    for (guint i = 0; paths[i]; i++) {
        g_autofree char *name = g_filename_display_basename(paths[i]);
        g_autofree char *folder = ns_describe_folder(paths[i]);
        g_autoptr(GString) label = g_string_new(NULL);
        g_string_printf(label, "%s – %s", name, folder);
        /* A menu takes a single underscore for a mnemonic. */
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target_value(item, "win.open-path", g_variant_new_bytestring(paths[i]));
        g_menu_append_item(self->recent_menu, item);
    }
    if (!paths[0])
        g_menu_append(self->recent_menu, _("No Recent Files"), "win.none");
}

static void add_recent(NsWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!ns_preferences_add_recent(path, &error))
        ns_workspace_tell(self->workspace, _("Could not keep the settings. %s"), error->message);
    list_recent(self);
}

static void hand_over(NsWindow *self, const Successor *successor)
{
    NsDocument *document = successor->document;
    if (!document) {
        ns_window_save_layout(self);
        gtk_window_destroy(GTK_WINDOW(self));
        return;
    }
    NsCamera camera = *ns_viewport_get_camera(ns_window_get_viewport(self));
    const char *path = ns_document_get_path(document);
    gboolean is_reload = path && g_strcmp0(path, ns_document_get_path(document_of(self))) == 0;
    ns_workspace_set_document(self->workspace, document, NULL);
    if (successor->shows_welcome) {
        ns_window_show_welcome(self);
        return;
    }
    ns_window_show_editor(self);
    if (is_reload)
        ns_viewport_set_camera(ns_window_get_viewport(self), &camera);
    show_warnings(self, ns_document_get_warnings(document));
    const NsLevel *level = ns_document_get_level(document);
    if (!path && !ns_document_is_read_only(document) && ns_level_get_object_count(level) == 1)
        ns_window_check_size(self, ns_level_get_object_at(level, 0));
}

static void save_to(NsWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    Successor *successor = g_object_steal_data(G_OBJECT(self), AFTER_SAVE_KEY);
    if (ns_document_save(document_of(self), path, &error)) {
        g_object_set(self->workspace, "changed-on-disk", FALSE, NULL);
        add_recent(self, ns_document_get_path(document_of(self)));
        /* What was read from this very file is now older than what is open. */
        if (successor && !(successor->document && g_strcmp0(ns_document_get_path(successor->document),
                                                            ns_document_get_path(document_of(self))) == 0))
            hand_over(self, successor);
    } else {
        ns_window_show_error(self, _("Could Not Save"), error->message);
    }
    g_clear_pointer(&successor, successor_free);
}

static void overwrite_answered(NsWindow *self, const char *response, GObject *dialog)
{
    if (g_str_equal(response, "overwrite"))
        save_to(self, g_object_get_data(dialog, "path"));
}

/* `path` is NULL for the level's own. */
static void ask_to_overwrite(NsWindow *self, const char *path)
{
    AdwMessageDialog *dialog = ns_message_new(GTK_WINDOW(self), _("Overwrite the Changes on Disk?"));
    adw_message_dialog_format_body(dialog,
                                   _("“%s”, or its project, has changed on disk since it was opened."),
                                   ns_document_get_title(document_of(self)));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "overwrite", _("_Overwrite"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "overwrite", ADW_RESPONSE_DESTRUCTIVE);
    g_object_set_data_full(G_OBJECT(dialog), "path", g_strdup(path), g_free);
    ns_connect(dialog, "response", overwrite_answered, self);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void save_checking_project(NsWindow *self, const char *path)
{
    if (ns_document_has_project_conflict(document_of(self)))
        ask_to_overwrite(self, path);
    else
        save_to(self, path);
}

static void save_level(NsWindow *self, gboolean ask_for_name, Successor *successor)
{
    ns_window_finish_input(self);
    g_object_set_data_full(G_OBJECT(self), AFTER_SAVE_KEY, successor, successor_free);
    if (ask_for_name || !ns_document_get_path(document_of(self)))
        ns_choose_file_to_save(self, _("Save Level"), _("Levels"), "navlevel", save_checking_project);
    else if (ns_document_differs_on_disk(document_of(self)) &&
             g_file_test(ns_document_get_path(document_of(self)), G_FILE_TEST_IS_REGULAR))
        ask_to_overwrite(self, NULL);
    else
        save_checking_project(self, NULL);
}

static void discard_answered(AdwMessageDialog *dialog, const char *response, gpointer user)
{
    NsWindow *self = NS_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(dialog)));
    Successor *successor = user;
    g_signal_handlers_disconnect_by_data(dialog, user);
    if (g_str_equal(response, "save"))
        save_level(self, FALSE, g_steal_pointer(&successor));
    else if (g_str_equal(response, "discard"))
        hand_over(self, successor);
    g_clear_pointer(&successor, successor_free);
}

static void replace_level(NsWindow *self, NsDocument *document, gboolean shows_welcome)
{
    ns_window_finish_input(self);
    if (!ns_document_get_modified(document_of(self))) {
        hand_over(self, &(Successor){document, shows_welcome});
        return;
    }
    Successor *successor = g_new0(Successor, 1);
    g_set_object(&successor->document, document);
    successor->shows_welcome = shows_welcome;
    AdwMessageDialog *dialog = ns_message_new(GTK_WINDOW(self), _("Save Changes?"));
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
    char *path;
} Opening;

static void opened(GObject *source, GAsyncResult *result, gpointer user)
{
    g_autofree Opening *opening = user;
    g_autoptr(NsWindow) self = opening->window;
    g_autoptr(GCancellable) task = opening->task;
    g_autofree char *path = opening->path;
    g_autoptr(GError) error = NULL;
    g_autoptr(NsDocument) document = ns_document_open_finish(result, &error);
    if (!ns_window_end_task(self, task))
        return;
    if (!document) {
        ns_window_show_error(self, _("Could Not Open"), error->message);
        return;
    }
    add_recent(self, path);
    replace_level(self, document, FALSE);
}

static void open_path(NsWindow *self, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *text = g_strdup_printf(_("Opening “%s”…"), name);
    Opening *opening = g_new(Opening, 1);
    *opening = (Opening){g_object_ref(self), g_object_ref(ns_window_begin_task(self, text)), g_strdup(path)};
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
    replace_level(window, document, g_str_equal(g_action_get_name(G_ACTION(action)), "welcome"));
}

static void open_named(GSimpleAction *action, GVariant *path, gpointer window)
{
    open_path(window, g_variant_get_bytestring(path));
}

static void open_sample(GSimpleAction *action, GVariant *index, gpointer window)
{
    g_autoptr(GError) error = NULL;
    const NsSample *sample = ns_sample_get(g_variant_get_uint32(index));
    g_autoptr(NsDocument) document = sample ? ns_sample_open(sample, &error) : NULL;
    if (document)
        replace_level(window, document, FALSE);
    else if (error)
        ns_window_show_error(window, _("Could Not Open"), error->message);
}

static void reload(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (ns_document_get_path(document_of(window)))
        open_path(window, ns_document_get_path(document_of(window)));
}

static void recover(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (!ns_window_offer_recovery(window))
        ns_workspace_tell(NS_WINDOW(window)->workspace, _("There is no unsaved work to recover"));
}

static void choose_level(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "navlevel", "navmesh", NULL);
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

/* A mesh joins a level that has something in it. */
static gboolean dropped(NsWindow *self, const GValue *value)
{
    const char *path = g_file_peek_path(g_value_get_object(value));
    if (path && ns_import_supports(path) && !ns_document_is_read_only(document_of(self)) &&
        ns_level_get_object_count(ns_workspace_get_level(self->workspace)) > 0)
        ns_window_import(self, path);
    else
        ns_window_open(self, g_value_get_object(value));
    return TRUE;
}

static gboolean close_requested(NsWindow *self)
{
    replace_level(self, NULL, FALSE);
    return GDK_EVENT_STOP;
}

void ns_window_init_files(NsWindow *self)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "new", .activate = new_level},
        {.name = "welcome", .activate = new_level},
        {.name = "open-path", .activate = open_named, .parameter_type = "ay"},
        {.name = "open-sample", .activate = open_sample, .parameter_type = "u"},
        {.name = "reload", .activate = reload},
        {.name = "recover", .activate = recover},
        {.name = "open", .activate = choose_level},
        {.name = "save", .activate = save},
        {.name = "save-as", .activate = save_as},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), ACTIONS, G_N_ELEMENTS(ACTIONS), self);
    g_signal_connect(self, "close-request", G_CALLBACK(close_requested), NULL);

    list_recent(self);
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    ns_connect(target, "drop", dropped, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
