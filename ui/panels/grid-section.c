#include "panels/navigation-parts.h"

#include <glib/gi18n.h>

#include "document/edit/settings.h"
#include "panels/area-mask-button.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"

struct _NsGridSection {
    GtkBox parent_instance;
    NsWorkspace *workspace;
    GtkWidget *enabled, *details, *node_size, *areas, *diagonals, *obstacles;
    NavGridSettings grid; /* kept while the grid is off */
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(NsGridSection, ns_grid_section, GTK_TYPE_BOX)

static void update(NsGridSection *self)
{
    const NsLevel *level = ns_workspace_get_level(self->workspace);
    const NavGridSettings *grid = ns_level_get_grid(level);
    self->updating = TRUE;
    gtk_check_button_set_active(GTK_CHECK_BUTTON(self->enabled), grid != NULL);
    gtk_widget_set_visible(self->details, grid != NULL);
    self->grid.blocked = 0;
    if (grid) {
        self->grid = *grid;
        ns_number_entry_set_value(NS_NUMBER_ENTRY(self->node_size), grid->node_size);
        ns_area_mask_button_show(NS_AREA_MASK_BUTTON(self->areas), level, grid->blocked, NULL);
        gtk_check_button_set_active(GTK_CHECK_BUTTON(self->diagonals), grid->neighbours == 8);
        gtk_check_button_set_active(GTK_CHECK_BUTTON(self->obstacles), grid->obstacles_block != 0);
    }
    self->updating = FALSE;
}

static void apply(NsGridSection *self, NavGridSettings grid)
{
    if (self->updating)
        return;
    GError *error = NULL;
    ns_edit_grid(ns_workspace_get_document(self->workspace),
                 gtk_check_button_get_active(GTK_CHECK_BUTTON(self->enabled)) ? &grid : NULL, &error);
    ns_workspace_report(self->workspace, error);
}

static void toggled(NsGridSection *self, GtkWidget *check)
{
    NavGridSettings grid = self->grid;
    gboolean is_on = gtk_check_button_get_active(GTK_CHECK_BUTTON(check));
    if (check == self->diagonals)
        grid.neighbours = is_on ? 8 : 4;
    else if (check == self->obstacles)
        grid.obstacles_block = is_on != FALSE;
    apply(self, grid);
}

static void size_entered(NsGridSection *self, double size)
{
    NavGridSettings grid = self->grid;
    grid.node_size = size;
    apply(self, grid);
}

static void areas_toggled(NsGridSection *self, guint blocked)
{
    NavGridSettings grid = self->grid;
    grid.blocked = blocked;
    apply(self, grid);
}

static GtkWidget *add_check(NsGridSection *self, gpointer box, const char *label, const char *tooltip)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "tooltip-text", tooltip, NULL);
    ns_connect(check, "toggled", toggled, self);
    gtk_box_append(box, check);
    return check;
}

static GtkWidget *add_field(NsGridSection *self, const char *label, GtkWidget *field)
{
    gtk_box_append(GTK_BOX(self->details),
                   ns_box_new(GTK_ORIENTATION_HORIZONTAL, 6, ns_label_new(label), field, NULL));
    ns_widget_set_accessible_name(field, label);
    return field;
}

static void ns_grid_section_class_init(NsGridSectionClass *klass)
{
}

static void ns_grid_section_init(NsGridSection *self)
{
    self->grid = nav_grid_settings_defaults();
    self->details = gtk_box_new(GTK_ORIENTATION_VERTICAL, 5);
    gtk_box_append(GTK_BOX(self), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    self->enabled = add_check(self, self, _("Grid Graph"),
                              _("A second graph of square nodes, for top-down and tile games"));
    gtk_box_append(GTK_BOX(self), self->details);
    self->node_size =
        add_field(self, _("Node Size"), g_object_new(NS_TYPE_NUMBER_ENTRY, "unit", "m", "step", 0.25, NULL));
    self->areas = add_field(self, _("Area Mask"), ns_area_mask_button_new(FALSE));
    gtk_widget_set_tooltip_text(self->areas, _("The grid has nodes only in the ticked areas"));
    self->diagonals = add_check(self, self->details, _("Diagonals"),
                                _("Eight neighbours rather than four. No corner is cut"));
    self->obstacles = add_check(self, self->details, _("Carving Obstacles Block"),
                                _("Paths on the grid go round obstacles that carve"));
    ns_connect(self->node_size, "entered", size_entered, self);
    ns_connect(self->areas, "toggled", areas_toggled, self);
}

GtkWidget *ns_grid_section_new(NsWorkspace *workspace)
{
    NsGridSection *self =
        g_object_new(NS_TYPE_GRID_SECTION, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 5, NULL);
    self->workspace = workspace;
    ns_connect(workspace, "level-changed", update, self);
    ns_connect(workspace, "opened", update, self);
    update(self);
    return GTK_WIDGET(self);
}
