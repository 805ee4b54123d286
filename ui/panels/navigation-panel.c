#include "panels/navigation-panel.h"

#include "panels/navigation-parts.h"
#include "widgets/agent-type-chooser.h"
#include "widgets/common.h"

struct _NsNavigationPanel {
    AdwBin parent_instance;
    GtkBox *rows;
};

G_DEFINE_FINAL_TYPE(NsNavigationPanel, ns_navigation_panel, ADW_TYPE_BIN)

static void ns_navigation_panel_class_init(NsNavigationPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/navigation-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, NsNavigationPanel, rows);
}

static void ns_navigation_panel_init(NsNavigationPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ns_navigation_panel_bind(NsNavigationPanel *self, NsWorkspace *workspace)
{
    GtkWidget *sketch = ns_agent_sketch_new(workspace);
    gtk_box_append(self->rows, ns_agent_type_chooser_new(workspace, FALSE));
    gtk_box_append(self->rows, sketch);
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        if (setting == NS_SETTING_DROP_HEIGHT || setting == NS_SETTING_VAULT_HEIGHT ||
            setting == NS_SETTING_CELL_SIZE)
            gtk_box_append(self->rows, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        gtk_box_append(self->rows, ns_setting_row_new(workspace, setting));
    }
    gtk_box_append(self->rows, ns_grid_section_new(workspace));
    for (GtkWidget *row = sketch; (row = gtk_widget_get_next_sibling(row));)
        ns_disable_when_read_only(row, workspace);
}
