/* The plugins' commands and overlays in the menus, and word of those that were skipped. */
#include <glib/gi18n.h>

#include "plugin/command.h"
#include "widgets/common.h"
#include "window/window-private.h"

#define SKIPPED_SECONDS 10

static void command_done(NsWindow *self, GAsyncResult *result, gpointer document)
{
    if (document != ns_window_get_document(self))
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *message = ns_plugin_command_run_finish(document, result, &error);
    if (message)
        ns_workspace_tell(self->workspace, "%s", message);
    else
        ns_window_show_error(self, _("Nothing Was Changed"), error->message);
}

static const NsFeature *feature_of(GSimpleAction *action)
{
    return g_object_get_data(G_OBJECT(action), "ns-feature");
}

static void run_command(NsWindow *self, GVariant *parameter, GSimpleAction *action)
{
    NsTask *task = ns_window_begin_task(
        self, (NsTask){command_done, g_object_ref(ns_window_get_document(self)), .free_data = g_object_unref},
        _("Running “%s”…"), feature_of(action)->label);
    ns_plugin_command_run_async(feature_of(action), ns_workspace_get_bake(self->workspace), task->cancellable,
                                ns_task_end, task);
}

static void switch_overlay(NsWindow *self, GVariant *state, GSimpleAction *action)
{
    g_simple_action_set_state(action, state);
    ns_live_overlays_show(ns_workspace_get_overlays(self->workspace), feature_of(action),
                          g_variant_get_boolean(state));
}

static GSimpleAction *add_switch(NsWindow *self, const char *name)
{
    g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(FALSE));
    ns_connect(action, "change-state", switch_overlay, self);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    return action;
}

/* The user's key is stored by this name, so it must not depend on which other plugins there are. */
static char *name_action(NsWindow *self, const NsFeature *feature)
{
    for (guint number = g_str_hash(feature->plugin->name) * 31 + g_str_hash(feature->label);; number++) {
        g_autofree char *name =
            g_strdup_printf("win.plugin-%s-%x", ns_feature_kind_get_key(feature->kind), number);
        if (!g_action_map_lookup_action(G_ACTION_MAP(self), name + strlen("win.")))
            return g_steal_pointer(&name);
    }
}

static void add_features(NsWindow *self, GMenu *menu, NsFeatureKind kind)
{
    static const NsAction COMMAND = {.run = G_CALLBACK(run_command),
                                     .needs = NS_NEEDS_EDITOR | NS_NEEDS_WRITABLE | NS_NEEDS_FINISHED_INPUT};
    g_autoptr(GPtrArray) features = ns_plugins_list_features(kind);
    for (guint i = 0; i < features->len; i++) {
        NsFeature *feature = features->pdata[i];
        g_autofree char *whole = name_action(self, feature);
        const char *name = whole + strlen("win.");
        GSimpleAction *action =
            kind == NS_FEATURE_COMMAND ? ns_window_add_action(self, name, &COMMAND) : add_switch(self, name);
        g_object_set_data(G_OBJECT(action), "ns-feature", feature);
        ns_menu_add_item(menu, feature->label, whole, NULL);
    }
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
    add_features(self, self->plugin_commands, NS_FEATURE_COMMAND);
    add_features(self, ns_viewport_pane_get_plugin_menu(self->viewport_pane), NS_FEATURE_OVERLAY);
    tell_of_skipped(self);
}
