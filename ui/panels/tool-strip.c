/* The first section's tools are always there. Under them are tabs for the other sections, and the tools of
 * one. */
#include "panels/tool-strip.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

#define EARLIER_TAB "ns-earlier-tab"

enum {
    TAB_COLUMNS = 2
};

static GtkWidget *button_for(const NsToolInfo *tool, NsWorkspace *workspace)
{
    g_autofree char *action = g_strconcat("win.tool::", tool->key, NULL);
    g_autofree char *key = g_strdup_printf("{%s}", action);
    g_autofree char *tooltip = g_strdup_printf("%s (%s)", _(tool->label), key);
    GtkWidget *name = ns_label_new(_(tool->name));
    gtk_label_set_ellipsize(GTK_LABEL(name), PANGO_ELLIPSIZE_END);
    /* A long name or key then takes no room from the viewport. */
    gtk_label_set_max_width_chars(GTK_LABEL(name), 1);
    GtkWidget *shown_key = g_object_new(GTK_TYPE_LABEL, "label", key, "ellipsize", PANGO_ELLIPSIZE_START,
                                        "max-width-chars", 7, NULL);
    gtk_widget_add_css_class(shown_key, "key");
    GtkWidget *content = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 4, gtk_image_new_from_icon_name(tool->icon),
                                    name, shown_key, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "tooltip-text", tooltip,
                                     "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    ns_widget_set_accessible_name(button, _(tool->label));
    if (ns_tool_needs_level(tool->key))
        ns_disable_when_read_only(button, workspace);
    return button;
}

static void show_tab_of_tool(GtkToggleButton *tab, GtkToggleButton *tool)
{
    if (gtk_toggle_button_get_active(tool))
        gtk_toggle_button_set_active(tab, TRUE);
}

/* Play takes up its own tool unasked, so the tab that was open comes back afterwards. */
static void borrow_tab_for_tool(GtkToggleButton *tab, GtkToggleButton *tool)
{
    GtkToggleButton *earlier = g_object_steal_data(G_OBJECT(tab), EARLIER_TAB);
    if (!gtk_toggle_button_get_active(tool)) {
        if (earlier && gtk_toggle_button_get_active(tab))
            gtk_toggle_button_set_active(earlier, TRUE);
        return;
    }
    GtkWidget *open = gtk_widget_get_first_child(gtk_widget_get_parent(GTK_WIDGET(tab)));
    while (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(open)))
        open = gtk_widget_get_next_sibling(open);
    g_object_set_data(G_OBJECT(tab), EARLIER_TAB, open);
    gtk_toggle_button_set_active(tab, TRUE);
}

static GtkWidget *add_tab(GtkGrid *tabs, int index, const char *title, GtkWidget *page)
{
    GtkWidget *tab = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", title, "focus-on-click", FALSE, "group",
                                  gtk_grid_get_child_at(tabs, 0, 0), "active", index == 0, NULL);
    gtk_grid_attach(tabs, tab, index % TAB_COLUMNS, index / TAB_COLUMNS, 1, 1);
    g_object_bind_property(tab, "active", page, "visible", G_BINDING_SYNC_CREATE);
    return tab;
}

GtkWidget *ns_tool_strip_new(NsWorkspace *workspace)
{
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1), *tab = NULL;
    GtkWidget *tabs =
        g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 2, "column-spacing", 2, NULL);
    GtkWidget *strip = ns_box_new(GTK_ORIENTATION_VERTICAL, 6, page, tabs, NULL);
    gtk_widget_add_css_class(strip, "tool-strip");
    gtk_widget_add_css_class(tabs, "sections");
    const NsToolInfo *tool;
    int tab_count = 0;
    for (guint i = 0; (tool = ns_tool_get_info(i)); i++) {
        if (i > 0 && !g_str_equal(tool->section, ns_tool_get_info(i - 1)->section)) {
            page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
            gtk_box_append(GTK_BOX(strip), page);
            tab = add_tab(GTK_GRID(tabs), tab_count++, _(tool->section), page);
        }
        GtkWidget *button = button_for(tool, workspace);
        gtk_box_append(GTK_BOX(page), button);
        if (g_str_equal(tool->key, "direct"))
            ns_connect(button, "toggled", borrow_tab_for_tool, tab);
        else if (tab)
            ns_connect(button, "toggled", show_tab_of_tool, tab);
    }
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "hexpand", FALSE,
                        "child", strip, NULL);
}
