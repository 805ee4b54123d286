#include <glib/gi18n.h>

#include "document/edit/objects.h"
#include "model/kinds/note.h"
#include "panels/area-row.h"
#include "panels/sample-bar.h"
#include "panels/tool-strip.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"
#include "window/export-dialog.h"
#include "window/window-private.h"

#define TOAST_SECONDS 6

G_DEFINE_FINAL_TYPE(NsWindow, ns_window, ADW_TYPE_APPLICATION_WINDOW)

static void update_title(NsWindow *self)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    g_autofree char *title =
        g_strconcat(ns_document_get_title(document), ns_document_get_modified(document) ? " •" : "", NULL);
    g_autofree char *folder = ns_document_is_read_only(document)
                                  ? g_strdup(_("Read-only"))
                                  : ns_describe_folder(ns_document_get_path(document));
    g_autofree char *window_title = g_strconcat(title, " – Navsmith", NULL);
    gboolean is_editing = gtk_widget_get_sensitive(self->editor);
    adw_window_title_set_title(self->title, is_editing ? title : "");
    adw_window_title_set_subtitle(self->title, is_editing ? folder : "");
    if (g_strcmp0(window_title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), window_title);
}

static void update_hint(NsWindow *self)
{
    const char *pattern = ns_viewport_get_hint(ns_window_get_viewport(self));
    g_autofree char *hint = ns_text_with_keys(pattern ? pattern : "");
    ns_status_bar_set_hint(self->status_bar, hint);
}

static void update_play_button(NsWindow *self, GParamSpec *spec, NsPlayback *playback)
{
    gtk_button_set_icon_name(self->play,
                             ns_playback_get_playing(playback) ? "ns-pause-symbolic" : "ns-play-symbolic");
}

static void selection_changed(NsWindow *self)
{
    gboolean has_selection = ns_document_get_selection(ns_window_get_document(self))->count > 0 ||
                             ns_toolbox_get_generated_link(ns_workspace_get_toolbox(self->workspace));
    if (has_selection && !self->had_selection)
        gtk_stack_set_visible_child_name(self->panels, "object");
    self->had_selection = has_selection;
}

/* A new note's text is typed there at once. */
static void show_empty_note(NsWindow *self)
{
    const NsObject *single = ns_edit_get_single(ns_window_get_document(self));
    if (single && ns_as_note(single) && !ns_as_note(single)->text)
        gtk_stack_set_visible_child_name(self->panels, "object");
}

static void toast_dismissed(NsWindow *self, AdwToast *toast)
{
    if (self->toast == toast)
        self->toast = NULL;
    ns_widget_toggle_class(self, "toasting", self->toast != NULL);
}

/* The newest message replaces the last rather than waiting behind it. */
static void show_message(NsWindow *self, const char *text)
{
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    self->toast = adw_toast_new(markup);
    adw_toast_set_timeout(self->toast, TOAST_SECONDS);
    ns_connect(self->toast, "dismissed", toast_dismissed, self);
    adw_toast_overlay_add_toast(self->toasts, self->toast);
    ns_widget_toggle_class(self, "toasting", TRUE);
}

void ns_window_show_details(NsWindow *self, const char *summary, const char *details)
{
    show_message(self, summary);
    adw_toast_set_button_label(self->toast, _("Details"));
    adw_toast_set_action_name(self->toast, "win.details");
    g_free(self->details);
    self->details = g_strdup(details);
}

void ns_window_cancel_task(NsWindow *self)
{
    if (!self->task)
        return;
    g_cancellable_cancel(self->task);
    g_clear_object(&self->task);
    gtk_widget_set_visible(self->busy, FALSE);
}

NsTask *ns_window_begin_task(NsWindow *self, NsTask task, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ns_window_cancel_task(self);
    self->task = g_cancellable_new();
    gtk_label_set_text(self->busy_text, text);
    gtk_widget_set_visible(self->busy, TRUE);
    task.window = g_object_ref(self);
    task.cancellable = g_object_ref(self->task);
    return g_memdup2(&task, sizeof task);
}

void ns_task_end(GObject *source, GAsyncResult *result, gpointer task)
{
    g_autofree NsTask *ended = task;
    g_autoptr(NsWindow) self = ended->window;
    if (ended->cancellable == self->task) {
        g_clear_object(&self->task);
        gtk_widget_set_visible(self->busy, FALSE);
        ended->done(self, result, ended->data);
    }
    if (ended->free_data)
        ended->free_data(ended->data);
    g_object_unref(ended->cancellable);
}

void ns_menu_add_item(GMenu *menu, const char *label, const char *action, GVariant *target)
{
    /* A menu takes a single underscore for a mnemonic. */
    g_autoptr(GString) escaped = g_string_new(label);
    g_string_replace(escaped, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(escaped->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

void ns_window_finish_input(NsWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    GtkWidget *entry = focus ? gtk_widget_get_ancestor(focus, NS_TYPE_NUMBER_ENTRY) : NULL;
    if (entry)
        ns_number_entry_commit(NS_NUMBER_ENTRY(entry));
    GtkWidget *area = focus ? gtk_widget_get_ancestor(focus, NS_TYPE_AREA_ROW) : NULL;
    if (area)
        ns_area_row_commit(NS_AREA_ROW(area));
    ns_inspector_commit(self->inspector);
    ns_toolbox_cancel(ns_workspace_get_toolbox(self->workspace));
}

/* The header bar's editing controls follow the editor's sensitivity. */
static void show_page(NsWindow *self, GtkWidget *page)
{
    gtk_widget_set_sensitive(self->editor, page == self->editor);
    gtk_stack_set_visible_child(self->pages, page);
    update_title(self);
}

void ns_window_show_editor(NsWindow *self)
{
    show_page(self, self->editor);
    gtk_widget_grab_focus(GTK_WIDGET(ns_window_get_viewport(self)));
}

void ns_window_show_welcome(NsWindow *self)
{
    ns_welcome_update(self->welcome);
    show_page(self, GTK_WIDGET(self->welcome));
    gtk_widget_child_focus(GTK_WIDGET(self->welcome), GTK_DIR_TAB_FORWARD);
}

/* A task holds a reference to the window, which is therefore not disposed when it closes. */
static void ns_window_unrealize(GtkWidget *widget)
{
    NsWindow *self = NS_WINDOW(widget);
    ns_window_cancel_task(self);
    ns_workspace_close(self->workspace);
    GTK_WIDGET_CLASS(ns_window_parent_class)->unrealize(widget);
}

/* GTK 4.8 keeps a closed window's actions, and through their properties they would keep its level. */
static void ns_window_dispose(GObject *object)
{
    g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(object));
    for (char **name = names; *name; name++)
        g_action_map_remove_action(G_ACTION_MAP(object), *name);
    G_OBJECT_CLASS(ns_window_parent_class)->dispose(object);
}

static void ns_window_finalize(GObject *object)
{
    g_clear_object(&NS_WINDOW(object)->workspace);
    g_hash_table_unref(NS_WINDOW(object)->needs);
    g_free(NS_WINDOW(object)->details);
    G_OBJECT_CLASS(ns_window_parent_class)->finalize(object);
}

static void ns_window_class_init(NsWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ns_window_dispose;
    G_OBJECT_CLASS(klass)->finalize = ns_window_finalize;
    widget_class->unrealize = ns_window_unrealize;
    ns_hide_early_path_bar_arrows();
    g_type_ensure(NS_TYPE_NAVIGATION_PANEL);
    g_type_ensure(NS_TYPE_AREAS_PANEL);
    g_type_ensure(NS_TYPE_ARRAY_CARD);
    g_type_ensure(NS_TYPE_COMMAND_PALETTE);
    g_type_ensure(NS_TYPE_PLAY_BAR);
    g_type_ensure(NS_TYPE_PROBLEMS_PANEL);
    g_type_ensure(NS_TYPE_STATUS_BAR);
    g_type_ensure(NS_TYPE_INSPECTOR);
    g_type_ensure(NS_TYPE_OUTLINER);
    g_type_ensure(NS_TYPE_WELCOME);
    g_type_ensure(NS_TYPE_VIEWPORT_PANE);
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/window/window.ui");
    gtk_widget_class_bind_template_child(widget_class, NsWindow, title);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, undo);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, redo);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, viewport_pane);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, navigation_panel);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, areas_panel);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, play_bar);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, play);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, status_bar);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, problems_panel);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, busy);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, busy_text);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, export_menu);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, edit_menu);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, main_menu);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, palette);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, arrange_menu);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, array_card);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, recent_menu);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, plugin_commands);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, panels);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, editor);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, middle);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, left_pane);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, right_pane);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, welcome);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, outliner);
    gtk_widget_class_bind_template_child(widget_class, NsWindow, inspector);
    gtk_widget_class_bind_template_callback(widget_class, ns_window_cancel_task);
}

static void ns_window_init(NsWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->workspace = ns_workspace_new();
    ns_viewport_pane_bind(self->viewport_pane, self->workspace);
    ns_navigation_panel_bind(self->navigation_panel, self->workspace);
    ns_areas_panel_bind(self->areas_panel, self->workspace);
    ns_play_bar_bind(self->play_bar, self->workspace);
    ns_problems_panel_bind(self->problems_panel, self->workspace, ns_window_get_viewport(self));
    ns_status_bar_bind(self->status_bar, self->workspace);
    ns_outliner_bind(self->outliner, self->workspace, G_MENU_MODEL(self->edit_menu));
    ns_inspector_bind(self->inspector, self->workspace);
    gtk_stack_set_visible_child_name(self->panels, "navigation");

    ns_connect(self->workspace, "state-changed", update_title, self);
    ns_connect(self->workspace, "message", show_message, self);
    ns_connect(self->workspace, "failed", ns_window_show_error, self);
    ns_connect(ns_window_get_viewport(self), "notify::hint", update_hint, self);
    ns_connect(ns_keymap_get(), "changed", update_hint, self);
    update_title(self);

    ns_connect(self->workspace, "selection-changed", selection_changed, self);
    ns_connect(self->workspace, "selection-changed", show_empty_note, self);
    ns_connect(ns_workspace_get_toolbox(self->workspace), "changed", selection_changed, self);
    ns_connect(ns_workspace_get_playback(self->workspace), "notify::playing", update_play_button, self);

    ns_window_init_actions(self);
    ns_window_init_arrange(self);
    ns_window_init_files(self);
    ns_window_init_plugins(self);
    g_autoptr(GMenu) formats = g_menu_new();
    ns_menu_add_export_formats(formats, "win.export-once");
    g_menu_append_section(self->export_menu, _("Export Once"), G_MENU_MODEL(formats));
    gtk_box_prepend(GTK_BOX(self->middle), ns_tool_strip_new(self->workspace));
    gtk_box_prepend(GTK_BOX(self->editor), ns_sample_bar_new(self->workspace));
    ns_window_init_keys(self);
    gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(ns_window_get_viewport(self)));
}

NsWindow *ns_window_new(GtkApplication *application)
{
    NsWindow *self = g_object_new(NS_TYPE_WINDOW, "application", application, NULL);
    ns_window_restore_layout(self);
    return self;
}

NsWorkspace *ns_window_get_workspace(NsWindow *self)
{
    return self->workspace;
}

NsViewport *ns_window_get_viewport(NsWindow *self)
{
    return ns_viewport_pane_get_viewport(self->viewport_pane);
}
