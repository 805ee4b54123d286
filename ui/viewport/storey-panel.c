/* Chooses the storey and the height at which it is cut, and shows only while the cut is on. */
#include "viewport/view-bar.h"

#include <glib/gi18n.h>

#include "tools/height-cut.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"

#define SLIDER_REACH 3.0 /* in agent heights */
#define SLIDER_STEP 0.05

typedef struct Panel {
    NsWorkspace *workspace;
    NsToolbox *toolbox;
    GArray *storeys; /* NULL until they are needed */
    gboolean is_stale;
    GtkLabel *title;
    NsNumberEntry *floor, *cut;
    GtkRange *slider;
} Panel;

static Panel *panel_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "ns-panel");
}

static void free_panel(gpointer data)
{
    g_autofree Panel *panel = data;
    g_clear_pointer(&panel->storeys, g_array_unref);
}

static char *name_storey(Panel *panel)
{
    if (!panel->storeys)
        panel->storeys = ns_toolbox_list_storeys(panel->toolbox);
    int index = ns_toolbox_find_storey(panel->toolbox, panel->storeys), count = (int)panel->storeys->len;
    if (index >= 0)
        return g_strdup_printf(_("Storey %d of %d"), index + 1, count);
    double floor = ns_toolbox_get_floor_height(panel->toolbox);
    gboolean is_between = count > 0 && floor > ns_storeys_get_floor(panel->storeys, 0) &&
                          floor < ns_storeys_get_floor(panel->storeys, count - 1);
    return g_strdup(is_between ? _("Between storeys") : _("New storey"));
}

static void update(GtkWidget *widget)
{
    Panel *panel = panel_of(widget);
    gboolean is_on = FALSE;
    double floor = 0, cut = 0;
    g_object_get(panel->toolbox, "height-cut", &is_on, "floor-height", &floor, "cut-height", &cut, NULL);
    gtk_widget_set_visible(widget, is_on);
    if (!is_on)
        return;
    g_autofree char *title = name_storey(panel);
    gtk_label_set_text(panel->title, title);
    ns_number_entry_set_value(panel->floor, floor);
    ns_number_entry_set_value(panel->cut, cut);
    gtk_range_set_range(panel->slider, SLIDER_STEP,
                        SLIDER_REACH * ns_workspace_get_settings(panel->workspace).height);
    gtk_range_set_value(panel->slider, cut);
}

/* Finding storeys goes through the whole navmesh, which is too much for each step of a drag. */
static void catch_up(GtkWidget *widget)
{
    Panel *panel = panel_of(widget);
    if (!panel->is_stale || ns_document_in_gesture(ns_workspace_get_document(panel->workspace)))
        return;
    panel->is_stale = FALSE;
    g_clear_pointer(&panel->storeys, g_array_unref);
    update(widget);
}

static void mesh_changed(GtkWidget *widget)
{
    panel_of(widget)->is_stale = TRUE;
    catch_up(widget);
}

static void floor_entered(NsToolbox *toolbox, double height)
{
    g_object_set(toolbox, "floor-height", height, NULL);
}

static void cut_entered(NsToolbox *toolbox, double height)
{
    g_object_set(toolbox, "cut-height", height, NULL);
}

static gboolean slid(NsToolbox *toolbox, GtkScrollType how, double height, GtkRange *slider)
{
    GtkAdjustment *range = gtk_range_get_adjustment(slider);
    height = CLAMP(height, gtk_adjustment_get_lower(range), gtk_adjustment_get_upper(range));
    cut_entered(toolbox, round(height / SLIDER_STEP) * SLIDER_STEP);
    return TRUE;
}

static GtkWidget *new_stepper(const char *icon, const char *name, const char *tooltip, int steps)
{
    GtkWidget *button = ns_icon_button_new(icon, name);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", steps);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.step-storey");
    return button;
}

static NsNumberEntry *add_field(GtkWidget *box, const char *label, const char *tooltip, double step)
{
    GtkWidget *entry = g_object_new(NS_TYPE_NUMBER_ENTRY, "unit", _("m"), "step", step, NULL);
    GtkWidget *row = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 6, ns_label_new(label), entry, NULL);
    g_object_set(row, "margin-start", 6, "margin-end", 4, NULL);
    ns_widget_set_accessible_name(entry, tooltip);
    ns_widget_set_tooltip(row, tooltip);
    gtk_box_append(GTK_BOX(box), row);
    return NS_NUMBER_ENTRY(entry);
}

GtkWidget *ns_storey_panel_new(NsWorkspace *workspace)
{
    Panel *panel = g_new0(Panel, 1);
    panel->workspace = workspace;
    panel->toolbox = ns_workspace_get_toolbox(workspace);
    panel->title = g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "width-chars", 13, NULL);
    GtkWidget *steppers = ns_box_new(
        GTK_ORIENTATION_HORIZONTAL, 0,
        new_stepper("pan-down-symbolic", _("Storey Below"), _("Storey below ({win.step-storey(-1)})"), -1),
        panel->title,
        new_stepper("pan-up-symbolic", _("Storey Above"), _("Storey above ({win.step-storey(1)})"), 1), NULL);
    GtkWidget *widget = ns_box_new(GTK_ORIENTATION_VERTICAL, 3, steppers, NULL);
    g_object_set(widget, "halign", GTK_ALIGN_END, "hexpand", FALSE, NULL);
    gtk_widget_add_css_class(widget, "floating");
    gtk_widget_add_css_class(widget, "caption");
    g_object_set_data_full(G_OBJECT(widget), "ns-panel", panel, free_panel);

    panel->floor = add_field(widget, _("Floor"), _("The height that the tools draw at"), 0.5);
    panel->cut = add_field(widget, _("Cut"), _("How far above the floor the level is cut"), 0.1);
    panel->slider = GTK_RANGE(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, SLIDER_STEP));
    gtk_widget_set_focus_on_click(GTK_WIDGET(panel->slider), FALSE);
    ns_widget_set_accessible_name(panel->slider, _("Height Cut"));
    gtk_box_append(GTK_BOX(widget), GTK_WIDGET(panel->slider));

    ns_connect(panel->floor, "entered", floor_entered, panel->toolbox);
    ns_connect(panel->cut, "entered", cut_entered, panel->toolbox);
    ns_connect(panel->slider, "change-value", slid, panel->toolbox);
    ns_connect(panel->toolbox, "notify", update, widget);
    ns_connect(workspace, "mesh-changed", mesh_changed, widget);
    ns_connect(workspace, "state-changed", catch_up, widget);
    update(widget);
    return widget;
}
