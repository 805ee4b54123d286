#include "panels/area-mask-button.h"

#include <glib/gi18n.h>

#include "widgets/common.h"
#include "widgets/number-entry.h"

typedef struct Row {
    GtkWidget *box, *check, *cost; /* NULL until its area first exists */
} Row;

struct _NsAreaMaskButton {
    AdwBin parent_instance;
    GtkWidget *button, *list;
    Row rows[NAV_MAX_AREAS];
    gboolean has_costs;
    guint32 excluded;
};

G_DEFINE_FINAL_TYPE(NsAreaMaskButton, ns_area_mask_button, ADW_TYPE_BIN)

static guint toggled_signal, cost_signal;

static guint area_of(const NsAreaMaskButton *self, GtkWidget *control)
{
    guint id = 0;
    while (self->rows[id].box != gtk_widget_get_parent(control))
        id++;
    return id;
}

static void toggled(NsAreaMaskButton *self, GtkWidget *check)
{
    guint32 bit = 1U << area_of(self, check);
    if (gtk_check_button_get_active(GTK_CHECK_BUTTON(check)) == ((self->excluded & bit) != 0))
        g_signal_emit(self, toggled_signal, 0, self->excluded ^ bit);
}

static void cost_entered(NsAreaMaskButton *self, double cost, GtkWidget *entry)
{
    g_signal_emit(self, cost_signal, 0, area_of(self, entry), cost);
}

static void make_row(NsAreaMaskButton *self, Row *row)
{
    row->check = g_object_new(GTK_TYPE_CHECK_BUTTON, "hexpand", TRUE, NULL);
    row->cost =
        g_object_new(NS_TYPE_NUMBER_ENTRY, "may-be-empty", TRUE, "visible", self->has_costs, "tooltip-text",
                     _("This agent’s own cost for the area. Leave it empty to use the level’s"), NULL);
    ns_widget_set_accessible_name(row->cost, _("Cost"));
    row->box = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 12, row->check, row->cost, NULL);
    gtk_box_append(GTK_BOX(self->list), row->box);
    ns_connect(row->check, "toggled", toggled, self);
    ns_connect(row->cost, "entered", cost_entered, self);
}

void ns_area_mask_button_show(NsAreaMaskButton *self, const NsLevel *level, guint32 excluded,
                              const double *costs)
{
    int left_out = 0;
    self->excluded = excluded;
    for (guint id = 0; id < NAV_MAX_AREAS; id++) {
        const NsArea *area = id == NAV_AREA_NOT_WALKABLE ? NULL : ns_level_find_area(level, id);
        Row *row = &self->rows[id];
        if (area && !row->box)
            make_row(self, row);
        if (row->box)
            gtk_widget_set_visible(row->box, area != NULL);
        if (!area)
            continue;
        g_autofree char *usual = ns_format_number(area->cost, 3);
        g_object_set(row->check, "label", area->name, "active", !(excluded >> id & 1), NULL);
        gtk_entry_set_placeholder_text(GTK_ENTRY(row->cost), usual);
        ns_number_entry_set_value(NS_NUMBER_ENTRY(row->cost), costs && costs[id] > 0 ? costs[id] : NAN);
        left_out += (int)(excluded >> id & 1);
    }
    g_autofree char *summary = left_out ? g_strdup_printf(_("All but %d"), left_out) : g_strdup(_("All"));
    if (g_strcmp0(summary, gtk_menu_button_get_label(GTK_MENU_BUTTON(self->button))) != 0)
        gtk_menu_button_set_label(GTK_MENU_BUTTON(self->button), summary);
}

static void ns_area_mask_button_class_init(NsAreaMaskButtonClass *klass)
{
    toggled_signal = g_signal_new("toggled", NS_TYPE_AREA_MASK_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_UINT);
    cost_signal = g_signal_new("cost-entered", NS_TYPE_AREA_MASK_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_DOUBLE);
}

static void ns_area_mask_button_init(NsAreaMaskButton *self)
{
    self->list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "max-content-height", 320, NULL);
    self->button = g_object_new(GTK_TYPE_MENU_BUTTON, "popover",
                                g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL), NULL);
    ns_widget_set_accessible_name(self->button, _("Area Mask"));
    adw_bin_set_child(ADW_BIN(self), self->button);
}

GtkWidget *ns_area_mask_button_new(gboolean has_costs)
{
    NsAreaMaskButton *self = g_object_new(NS_TYPE_AREA_MASK_BUTTON, "hexpand", FALSE, NULL);
    self->has_costs = has_costs;
    return GTK_WIDGET(self);
}
