/* New, Open, Save and Save As, dropped files, and the question before changes are discarded. */
#include <glib/gi18n.h>

#include "base/error.h"
#include "document/samples.h"
#include "file/preferences.h"
#include "import/import.h"
#include "widgets/common.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

#define AFTER_SAVE_KEY "ns-after-save"
#define MAX_WARNINGS_SHOWN 10

/* What takes the place of the open level. */
typedef struct Successor {
    NsDocument *document; /* NULL to close the window */
    gboolean shows_welcome;
} Successor;

static Successor *successor_copy(const Successor *successor)
{
    if (successor && successor->document)
        g_object_ref(successor->document);
    return g_memdup2(successor, sizeof *successor);
}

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
        g_autofree char *label = g_strdup_printf("%s – %s", name, folder);
        ns_menu_add_item(self->recent_menu, label, "win.open-path", g_variant_new_bytestring(paths[i]));
    }
    if (!paths[0])
        g_menu_append(self->recent_menu, _("No Recent Files"), "win.none");
}

/* Writing that must end though the window closes. The program stays until it has. */
typedef struct Write {
    NsWindow *window;
    GApplication *application;
    char *path;
} Write;

static Write *write_new(NsWindow *self, const char *path)
{
    Write write = {g_object_ref(self), G_APPLICATION(gtk_window_get_application(GTK_WINDOW(self))),
                   g_strdup(path)};
    g_application_hold(write.application);
    return g_memdup2(&write, sizeof write);
}

static void write_free(Write *write)
{
    g_object_unref(write->window);
    g_application_release(write->application);
    g_free(write->path);
    g_free(write);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Write, write_free)

static gboolean is_closed(NsWindow *self)
{
    return !gtk_window_get_application(GTK_WINDOW(self));
}

static void write_recent(GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
    GError *error = NULL;
    if (ns_preferences_add_recent(path, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void recent_written(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(Write) write = data;
    g_autoptr(GError) error = NULL;
    if (is_closed(write->window))
        return;
    if (!g_task_propagate_boolean(G_TASK(result), &error))
        ns_workspace_tell(write->window->workspace, _("Could not keep the settings. %s"), error->message);
    list_recent(write->window);
}

static void add_recent(NsWindow *self, const char *path)
{
    Write *write = write_new(self, path);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, recent_written, write);
    g_task_set_task_data(task, write->path, NULL);
    g_task_run_in_thread(task, write_recent);
}

static void take_successor(NsWindow *self, const Successor *successor)
{
    NsDocument *document = successor->document;
    if (!document) {
        ns_window_save_layout(self);
        gtk_window_destroy(GTK_WINDOW(self));
        return;
    }
    NsCamera camera = *ns_viewport_get_camera(ns_window_get_viewport(self));
    const char *path = ns_document_get_path(document);
    gboolean is_reload = path && g_strcmp0(path, ns_document_get_path(ns_window_get_document(self))) == 0;
    ns_workspace_set_document(self->workspace, document, NULL);
    if (successor->shows_welcome) {
        ns_window_show_welcome(self);
        return;
    }
    ns_window_show_editor(self);
    if (is_reload)
        ns_viewport_set_camera(ns_window_get_viewport(self), &camera);
    const NsSample *sample = ns_sample_of_document(document);
    if (sample && sample->camera)
        ns_viewport_set_camera(ns_window_get_viewport(self), sample->camera);
    /* A mesh that is opened by itself is alone in its level, but for a map's items. */
    const NsLevel *level = ns_document_get_level(document);
    guint count = path || ns_document_is_read_only(document) ? 0 : ns_level_get_object_count(level);
    const NsObject *first = count > 0 ? ns_level_get_object_at(level, 0) : NULL;
    if (first && count == 1 + (first->members ? first->members->len : 0))
        ns_window_review_import(self, first);
    show_warnings(self, ns_document_get_warnings(document));
}

static void replace_level(NsWindow *self, NsDocument *document, gboolean shows_welcome);
static void start_saving(NsWindow *self, const char *path, gboolean overwrites);

static void overwrite_answered(NsWindow *self, NsAnswer answer, gpointer path)
{
    if (answer == NS_ANSWER_DESTROY)
        start_saving(self, path, TRUE);
}

static void saved(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(Write) write = data;
    g_autoptr(GError) error = NULL;
    NsWindow *self = write->window;
    if (is_closed(self))
        return;
    if (!ns_document_save_finish(result, &error) && g_error_matches(error, NS_ERROR, NS_ERROR_CONFLICT)) {
        ns_window_ask(self, (NsQuestion){_("Overwrite the Changes on Disk?"),
                                         error->message,
                                         {_("_Cancel"), _("_Overwrite")},
                                         overwrite_answered,
                                         g_strdup(write->path),
                                         .free_data = g_free});
        return;
    }
    Successor *successor = g_object_steal_data(G_OBJECT(self), AFTER_SAVE_KEY);
    const char *path = ns_document_get_path(NS_DOCUMENT(source));
    if (error)
        ns_window_show_error(self, _("Could Not Save"), error->message);
    else
        add_recent(self, path);
    /* What was read from this very file is now older than what is open. Any edit made meanwhile is asked
     * about again. */
    if (!error && successor &&
        !(successor->document && g_strcmp0(ns_document_get_path(successor->document), path) == 0))
        replace_level(self, successor->document, successor->shows_welcome);
    g_clear_pointer(&successor, successor_free);
}

/* `path` is NULL for the level's own. */
static void start_saving(NsWindow *self, const char *path, gboolean overwrites)
{
    ns_document_save_async(ns_window_get_document(self), path, overwrites, saved, write_new(self, path));
}

static void save_to(NsWindow *self, const char *path)
{
    start_saving(self, path, FALSE);
}

static void set_successor(NsWindow *self, const Successor *successor)
{
    g_object_set_data_full(G_OBJECT(self), AFTER_SAVE_KEY, successor_copy(successor), successor_free);
}

static void save_level(NsWindow *self, gboolean ask_for_name, const Successor *successor)
{
    ns_window_finish_input(self);
    set_successor(self, successor);
    if (ask_for_name || !ns_document_get_path(ns_window_get_document(self)))
        ns_choose_file_to_save(self, _("Save Level"), _("Levels"), "navlevel", save_to);
    else
        save_to(self, NULL);
}

static void discard_answered(NsWindow *self, NsAnswer answer, gpointer successor)
{
    if (answer == NS_ANSWER_ACCEPT)
        save_level(self, FALSE, successor);
    else if (answer == NS_ANSWER_DESTROY)
        take_successor(self, successor);
}

static void replace_level(NsWindow *self, NsDocument *document, gboolean shows_welcome)
{
    ns_window_finish_input(self);
    /* Whether there is anything to lose is not known until the save has ended. */
    if (ns_document_is_saving(ns_window_get_document(self))) {
        set_successor(self, &(Successor){document, shows_welcome});
        return;
    }
    if (!ns_document_get_modified(ns_window_get_document(self))) {
        take_successor(self, &(Successor){document, shows_welcome});
        return;
    }
    g_autofree char *body = g_strdup_printf(_("“%s” has changes that will be lost if they are not saved."),
                                            ns_document_get_title(ns_window_get_document(self)));
    ns_window_ask(self, (NsQuestion){_("Save Changes?"),
                                     body,
                                     {_("_Cancel"), _("_Discard"), _("_Save")},
                                     discard_answered,
                                     successor_copy(&(Successor){document, shows_welcome}),
                                     .free_data = successor_free});
}

static void opened(NsWindow *self, GAsyncResult *result, gpointer path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(NsDocument) document = ns_document_open_finish(result, &error);
    if (!document) {
        ns_window_show_error(self, _("Could Not Open"), error->message);
        return;
    }
    add_recent(self, path);
    replace_level(self, document, FALSE);
}

static void open_sample(NsWindow *self, const NsSample *sample)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(NsDocument) document = ns_sample_open(sample, &error);
    ns_window_cancel_task(self);
    if (document)
        replace_level(self, document, FALSE);
    else
        ns_window_show_error(self, _("Could Not Open"), error->message);
}

static void open_path(NsWindow *self, const char *path)
{
    /* A shipped sample opens as an untitled copy, so that Save cannot overwrite it. */
    const NsSample *sample = ns_sample_find_by_path(path);
    if (sample) {
        open_sample(self, sample);
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    NsTask *task = ns_window_begin_task(self, (NsTask){opened, g_strdup(path), .free_data = g_free},
                                        _("Opening “%s”…"), name);
    ns_document_open_async(path, task->cancellable, ns_task_end, task);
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

static void new_level(NsWindow *self, GVariant *parameter, GAction *action)
{
    g_autoptr(NsDocument) document = ns_document_new();
    ns_window_cancel_task(self);
    replace_level(self, document, g_str_equal(g_action_get_name(action), "welcome"));
}

static void open_named(NsWindow *self, GVariant *path)
{
    open_path(self, g_variant_get_bytestring(path));
}

static void open_numbered_sample(NsWindow *self, GVariant *index)
{
    const NsSample *sample = ns_sample_get(g_variant_get_uint32(index));
    if (sample)
        open_sample(self, sample);
}

void ns_window_start(NsWindow *self)
{
    g_auto(GStrv) recent = ns_preferences_get_recent();
    if (recent[0])
        ns_window_show_welcome(self);
    else
        open_sample(self, ns_sample_get(0));
}

static void reload(NsWindow *self)
{
    if (ns_document_get_path(ns_window_get_document(self)))
        open_path(self, ns_document_get_path(ns_window_get_document(self)));
}

static void recover(NsWindow *self)
{
    if (!ns_window_offer_recovery(self))
        ns_workspace_tell(self->workspace, _("There is no unsaved work to recover"));
}

static void choose_level(NsWindow *self)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "navlevel", "navmesh", NULL);
    g_strv_builder_addv(builder, (const char **)ns_import_get_extensions());
    g_auto(GStrv) extensions = g_strv_builder_end(builder);
    ns_choose_file_to_open(self, _("Open"), _("Levels and Meshes"), (const char *const *)extensions,
                           open_path);
}

static void save(NsWindow *self)
{
    save_level(self, FALSE, NULL);
}

static void save_as(NsWindow *self)
{
    save_level(self, TRUE, NULL);
}

const NsAction ns_file_actions[] = {
    {"new", .run = G_CALLBACK(new_level)},
    {"welcome", .run = G_CALLBACK(new_level)},
    {"open-path", .run = G_CALLBACK(open_named), .parameter_type = "ay"},
    {"open-sample", .run = G_CALLBACK(open_numbered_sample), .parameter_type = "u"},
    {"reload", .run = G_CALLBACK(reload)},
    {"recover", .run = G_CALLBACK(recover)},
    {"open", .run = G_CALLBACK(choose_level)},
    {"save", .run = G_CALLBACK(save), .needs = NS_NEEDS_WRITABLE},
    {"save-as", .run = G_CALLBACK(save_as), .needs = NS_NEEDS_WRITABLE},
    {0},
};

/* A mesh joins a level that has something in it. */
static gboolean dropped(NsWindow *self, const GValue *value)
{
    const char *path = g_file_peek_path(g_value_get_object(value));
    if (path && ns_import_supports(path) && !ns_document_is_read_only(ns_window_get_document(self)) &&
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
    g_signal_connect(self, "close-request", G_CALLBACK(close_requested), NULL);

    list_recent(self);
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    ns_connect(target, "drop", dropped, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
