#include "panels/navigation-panel.h"

#include "panels/agent-sketch.h"
#include "panels/grid-section.h"
#include "panels/setting-row.h"
#include "widgets/agent-type-chooser.h"
#include "widgets/common.h"

struct _NsNavigationPanel {
    AdwBin parent_instance;
    GtkBox *rows;
    NsAgentSketch *sketch;

    NsWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE(NsNavigationPanel, ns_navigation_panel, ADW_TYPE_BIN)

static void update(NsNavigationPanel *self)
{
    NavSettings settings = ns_workspace_get_settings(self->workspace);
    ns_agent_sketch_set_settings(self->sketch, &settings);
}

static void ns_navigation_panel_dispose(GObject *object)
{
    g_clear_object(&NS_NAVIGATION_PANEL(object)->workspace);
    G_OBJECT_CLASS(ns_navigation_panel_parent_class)->dispose(object);
}

static void ns_navigation_panel_class_init(NsNavigationPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ns_navigation_panel_dispose;
    g_type_ensure(NS_TYPE_AGENT_SKETCH);
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/navigation-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, NsNavigationPanel, rows);
    gtk_widget_class_bind_template_child(widget_class, NsNavigationPanel, sketch);
}

static void ns_navigation_panel_init(NsNavigationPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ns_navigation_panel_bind(NsNavigationPanel *self, NsWorkspace *workspace)
{
    self->workspace = g_object_ref(workspace);
    gtk_box_prepend(self->rows, ns_agent_type_chooser_new(workspace, FALSE));
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        if (setting == NS_SETTING_DROP_HEIGHT || setting == NS_SETTING_CELL_SIZE)
            gtk_box_append(self->rows, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        gtk_box_append(self->rows, ns_setting_row_new(workspace, setting));
    }
    gtk_box_append(self->rows, ns_grid_section_new(workspace));
    for (GtkWidget *row = GTK_WIDGET(self->sketch); (row = gtk_widget_get_next_sibling(row));)
        ns_disable_when_read_only(row, workspace);
    ns_connect(workspace, "level-changed", update, self);
    ns_connect(workspace, "state-changed", update, self);
    update(self);
}
