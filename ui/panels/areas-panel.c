#include "panels/areas-panel.h"

#include <glib/gi18n.h>

#include "document/edit/catalog.h"
#include "panels/area-mask-button.h"
#include "panels/area-row.h"
#include "widgets/common.h"

struct _NsAreasPanel {
    AdwBin parent_instance;
    GtkWidget *rows, *leave, *mask_row, *mask;
    GtkLabel *project;
    NsWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE(NsAreasPanel, ns_areas_panel, ADW_TYPE_BIN)

static void update_mask(NsAreasPanel *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        ns_area_mask_button_show(NS_AREA_MASK_BUTTON(self->mask), ns_workspace_get_level(self->workspace),
                                 ns_workspace_get_avoided(self->workspace), NULL);
}

/* A row stays with its place in the list, and spare ones are hidden. */
static void update(NsAreasPanel *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    const NsLevel *level = ns_workspace_get_level(self->workspace);
    GtkWidget *row = gtk_widget_get_first_child(self->rows);
    for (guint i = 0; row || i < ns_level_get_area_count(level);
         i++, row = gtk_widget_get_next_sibling(row)) {
        if (!row) {
            row = ns_area_row_new(self->workspace);
            gtk_box_append(GTK_BOX(self->rows), row);
        }
        ns_area_row_show(NS_AREA_ROW(row), ns_level_get_area_at(level, i));
    }
    const char *project = ns_level_get_project(level);
    g_autofree char *name = project ? g_filename_display_basename(project) : NULL;
    g_autofree char *text =
        name ? g_strdup_printf(_("Areas and agent types are shared through “%s”, and saved with the level."),
                               name)
             : g_strdup(_("Areas and agent types belong to this level alone."));
    gtk_label_set_text(self->project, text);
    gtk_widget_set_visible(self->leave, project != NULL);
    update_mask(self);
}

static void add_area(GtkWidget *panel, const char *action, GVariant *parameter)
{
    NsAreasPanel *self = NS_AREAS_PANEL(panel);
    GError *error = NULL;
    if (!ns_edit_add_area(ns_workspace_get_document(self->workspace), NULL, &error)) {
        ns_workspace_report(self->workspace, error);
        return;
    }
    GtkWidget *row = gtk_widget_get_last_child(self->rows);
    while (!gtk_widget_get_visible(row))
        row = gtk_widget_get_prev_sibling(row);
    ns_area_row_focus_name(NS_AREA_ROW(row));
}

static void ns_areas_panel_class_init(NsAreasPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/areas-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, NsAreasPanel, rows);
    gtk_widget_class_bind_template_child(widget_class, NsAreasPanel, leave);
    gtk_widget_class_bind_template_child(widget_class, NsAreasPanel, mask_row);
    gtk_widget_class_bind_template_child(widget_class, NsAreasPanel, project);
    gtk_widget_class_install_action(widget_class, "areas.add", NULL, add_area);
}

static void ns_areas_panel_init(NsAreasPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->mask = ns_area_mask_button_new(FALSE);
    gtk_box_append(GTK_BOX(self->mask_row), self->mask);
}

void ns_areas_panel_bind(NsAreasPanel *self, NsWorkspace *workspace)
{
    self->workspace = workspace;
    ns_connect(workspace, "level-changed", update, self);
    ns_connect(workspace, "selection-changed", update, self);
    ns_connect(self->mask, "toggled", ns_workspace_set_avoided, workspace);
    /* A fix or a problem can change the mask too. */
    ns_connect(ns_workspace_get_path(workspace), "changed", update_mask, self);
    g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
}
