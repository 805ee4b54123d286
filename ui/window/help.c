#include "window/help.h"

#include <glib/gi18n.h>

#include "base/files.h"
#include "document/edit/objects.h"
#include "model/shape.h"
#include "platform/platform.h"
#include "window/window-private.h"

char *ns_help_get_path(const char *topic)
{
    g_autofree char *manual = ns_path_find_own(NS_MANUAL_DIR, "docs/manual");
    g_autofree char *name = g_strconcat(topic, ".html", NULL);
    return g_build_filename(manual, "topics", name, NULL);
}

static gboolean is_under_pointer(gpointer widget)
{
    return gtk_widget_get_mapped(widget) && gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_PRELIGHT;
}

/* NULL if the pointer is over none. */
static const char *find_panel_topic(NsWindow *self, const NsObject *selected)
{
    const struct {
        gpointer widget;
        const char *topic;
    } panels[] = {
        {self->outliner, "outliner-panel"},
        {self->navigation_panel, "navigation-panel"},
        {self->areas_panel, "areas-panel"},
        {self->problems_panel, "problems-panel"},
        {self->play_bar, "play-panel"},
        {self->inspector, selected && selected->kind->has_agent ? "agent-inspector" : NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(panels); i++)
        if (is_under_pointer(panels[i].widget))
            return panels[i].topic;
    return NULL;
}

static char *choose_topic(NsWindow *self)
{
    if (self->dialog)
        return g_strdup("export-dialog");
    if (!gtk_widget_get_mapped(self->editor))
        return g_strdup("contents");
    g_autofree char *tool = NULL;
    g_object_get(ns_workspace_get_toolbox(self->workspace), "tool", &tool, NULL);
    if (!g_str_equal(tool, "select"))
        return g_steal_pointer(&tool);
    /* Select is in hand whenever no other tool is, so it says little about what the user wants. */
    const NsObject *selected = ns_edit_get_single(ns_window_get_document(self));
    const char *panel = find_panel_topic(self, selected);
    if (panel || !selected)
        return g_strdup(panel ? panel : tool);
    return ns_object_is_markup(selected)
               ? g_strdup(selected->kind->key)
               : g_strconcat(ns_shape_get_info(selected->shape)->key, "-shape", NULL);
}

static void report(NsWindow *self, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    ns_window_ask(self, (NsQuestion){_("Could Not Open the Manual"), valid, .labels = {_("_Close")},
                                     .parent = self->dialog});
}

static void launched(GObject *source, GAsyncResult *result, gpointer window)
{
    g_autoptr(NsWindow) self = window;
    g_autoptr(GError) error = NULL;
    if (ns_os_show_file_finish(result, &error) || !gtk_widget_get_mapped(window))
        return;
    g_autofree char *contents = ns_help_get_path("contents");
    g_autofree char *text =
        g_strdup_printf(_("No web browser could be started: %s\n\nOpen this file in one yourself:\n%s"),
                        error->message, contents);
    report(self, text);
}

void ns_window_show_help(NsWindow *self)
{
    g_autofree char *topic = choose_topic(self);
    g_autofree char *path = ns_help_get_path(topic);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *text =
            g_strdup_printf(_("This page is missing. Install Navsmith again to restore it:\n%s"), path);
        report(self, text);
        return;
    }
    g_autoptr(GdkAppLaunchContext) context =
        gdk_display_get_app_launch_context(gtk_widget_get_display(GTK_WIDGET(self)));
    ns_os_show_file(path, G_APP_LAUNCH_CONTEXT(context), launched, g_object_ref(self));
}
