/* The plugins' commands and overlays in the menus, and word of those that were skipped. */
#include <glib/gi18n.h>

#include "plugin/command.h"
#include "widgets/common.h"
#include "window/plugin-list.h"
#include "window/window-private.h"

#define SKIPPED_SECONDS 10

typedef struct Run {
    NsWindow *window;
    NsDocument *document;
    GCancellable *task;
} Run;

static void command_done(GObject *source, GAsyncResult *result, gpointer user)
{
    g_autofree Run *run = user;
    if (ns_window_end_task(run->window, run->task) &&
        run->document == ns_workspace_get_document(run->window->workspace)) {
        g_autoptr(GError) error = NULL;
        g_autofree char *message = ns_plugin_command_run_finish(run->document, result, &error);
        if (message)
            ns_workspace_tell(run->window->workspace, "%s", message);
        else
            ns_window_show_error(run->window, _("Nothing Was Changed"), error->message);
    }
    g_object_unref(run->task);
    g_object_unref(run->document);
    g_object_unref(run->window);
}

static const NsFeature *feature_of(GSimpleAction *action)
{
    return g_object_get_data(G_OBJECT(action), "ns-feature");
}

static void run_command(NsWindow *self, GVariant *parameter, GSimpleAction *action)
{
    ns_window_finish_input(self);
    g_autofree char *text = g_strdup_printf(_("Running “%s”…"), feature_of(action)->label);
    Run *run = g_new(Run, 1);
    *run = (Run){g_object_ref(self), g_object_ref(ns_workspace_get_document(self->workspace)),
                 g_object_ref(ns_window_begin_task(self, text))};
    ns_plugin_command_run_async(feature_of(action), ns_workspace_get_bake(self->workspace), run->task,
                                command_done, run);
}

static void switch_overlay(NsWindow *self, GVariant *state, GSimpleAction *action)
{
    g_simple_action_set_state(action, state);
    ns_live_overlays_show(ns_workspace_get_overlays(self->workspace), feature_of(action),
                          g_variant_get_boolean(state));
}

static void add_feature(NsWindow *self, GMenu *menu, NsFeature *feature, guint number)
{
    gboolean is_command = feature->kind == NS_FEATURE_COMMAND;
    g_autofree char *name =
        g_strdup_printf("win.plugin-%s-%u", ns_feature_kind_get_key(feature->kind), number);
    g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(
        name + strlen("win."), NULL, is_command ? NULL : g_variant_new_boolean(FALSE));
    g_object_set_data(G_OBJECT(action), "ns-feature", feature);
    if (is_command)
        ns_connect(action, "activate", run_command, self);
    else
        ns_connect(action, "change-state", switch_overlay, self);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    /* In a menu, one underscore would be a mnemonic. */
    g_autoptr(GString) label = g_string_new(feature->label);
    g_string_replace(label, "_", "__", 0);
    g_menu_append(menu, label->str, name);
}

static void add_features(NsWindow *self, GMenu *menu, NsFeatureKind kind)
{
    g_autoptr(GPtrArray) features = ns_plugins_list_features(kind);
    for (guint i = 0; i < features->len; i++)
        add_feature(self, menu, features->pdata[i], i);
}

static void update_commands(NsWindow *self)
{
    gboolean can_edit = gtk_widget_get_sensitive(self->editor) &&
                        !ns_document_is_read_only(ns_workspace_get_document(self->workspace));
    for (int i = 0; i < g_menu_model_get_n_items(G_MENU_MODEL(self->plugin_commands)); i++) {
        g_autofree char *name = g_strdup_printf("plugin-command-%d", i);
        ns_window_enable_action(self, name, can_edit);
    }
}

static void show_list(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_show_plugin_list(window);
}

/* It is a toast of its own, so that what opening a level has to say does not replace it. */
static void tell_of_skipped(NsWindow *self)
{
    const GPtrArray *plugins = ns_plugins_get_all();
    const char *name = NULL;
    guint count = 0;
    for (guint i = 0; i < plugins->len; i++) {
        const NsPlugin *plugin = plugins->pdata[i];
        name = plugin->failure ? plugin->name : name;
        count += plugin->failure != NULL;
    }
    if (count == 0)
        return;
    g_autofree char *markup = count == 1 ? g_markup_printf_escaped(_("The plugin “%s” was skipped"), name)
                                         : g_strdup_printf(_("%u plugins were skipped"), count);
    adw_toast_overlay_add_toast(self->toasts, g_object_new(ADW_TYPE_TOAST, "title", markup, "timeout",
                                                           SKIPPED_SECONDS, "button-label", _("Details"),
                                                           "action-name", "win.plugins", NULL));
}

void ns_window_init_plugins(NsWindow *self)
{
    static const GActionEntry ACTION = {.name = "plugins", .activate = show_list};
    g_action_map_add_action_entries(G_ACTION_MAP(self), &ACTION, 1, self);
    add_features(self, self->plugin_commands, NS_FEATURE_COMMAND);
    add_features(self, ns_viewport_pane_get_plugin_menu(self->viewport_pane), NS_FEATURE_OVERLAY);
    ns_connect(self->workspace, "opened", update_commands, self);
    ns_connect(self->editor, "notify::sensitive", update_commands, self);
    tell_of_skipped(self);
}
