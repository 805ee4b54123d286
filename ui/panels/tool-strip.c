#include "panels/tool-strip.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

enum {
    COLUMNS = 2
};

static GtkWidget *button_for(const NsToolInfo *tool)
{
    guint keyval;
    GdkModifierType modifiers;
    gtk_accelerator_parse(tool->shortcut, &keyval, &modifiers);
    g_autofree char *key = gtk_accelerator_get_label(keyval, modifiers);
    g_autofree char *tooltip = g_strdup_printf("%s (%s)", _(tool->label), key);
    g_autofree char *action = g_strconcat("win.tool::", tool->key, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", tool->icon, "tooltip-text", tooltip,
                                     "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    ns_widget_set_accessible_name(button, _(tool->label));
    return button;
}

GtkWidget *ns_tool_strip_new(NsWorkspace *workspace)
{
    GtkGrid *strip = g_object_new(GTK_TYPE_GRID, "row-spacing", 1, "column-spacing", 1, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(strip), "tool-strip");
    const NsToolInfo *tool;
    int place = 0;
    for (guint i = 0; (tool = ns_tool_get_info(i)); i++, place++) {
        if (i > 0 && tool->section != ns_tool_get_info(i - 1)->section) {
            int row = (place + COLUMNS - 1) / COLUMNS;
            gtk_grid_attach(strip, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, row, COLUMNS, 1);
            place = (row + 1) * COLUMNS;
        }
        GtkWidget *button = button_for(tool);
        if (ns_tool_needs_level(tool->key))
            ns_disable_when_read_only(button, workspace);
        gtk_grid_attach(strip, button, place % COLUMNS, place / COLUMNS, 1, 1);
    }
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vscrollbar-policy",
                        GTK_POLICY_EXTERNAL, "child", strip, NULL);
}
