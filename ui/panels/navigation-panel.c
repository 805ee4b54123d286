#include "panels/navigation-panel.h"

#include "panels/agent-sketch.h"
#include "panels/setting-row.h"
#include "widgets/common.h"

struct _NsNavigationPanel {
    AdwBin parent_instance;
    GtkBox *rows;
    GtkDropDown *agent_type;
    GtkStringList *agent_names;
    NsAgentSketch *sketch;

    NsWorkspace *workspace;
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(NsNavigationPanel, ns_navigation_panel, ADW_TYPE_BIN)

static void update_agent_names(NsNavigationPanel *self)
{
    const NsLevel *level = ns_workspace_get_level(self->workspace);
    guint count = ns_level_get_agent_type_count(level);
    guint shown = g_list_model_get_n_items(G_LIST_MODEL(self->agent_names));
    g_autofree const char **names = g_new0(const char *, count + 1);
    gboolean same = count == shown;
    for (guint i = 0; i < count; i++) {
        names[i] = ns_level_get_agent_type_name(level, i);
        same = same && g_str_equal(names[i], gtk_string_list_get_string(self->agent_names, i));
    }
    if (!same)
        gtk_string_list_splice(self->agent_names, 0, shown, names);
}

static void update(NsNavigationPanel *self)
{
    NavSettings settings = ns_workspace_get_settings(self->workspace);
    self->updating = TRUE;
    update_agent_names(self);
    gtk_drop_down_set_selected(self->agent_type,
                               ns_live_bake_get_agent_type(ns_workspace_get_bake(self->workspace)));
    self->updating = FALSE;
    ns_agent_sketch_set_settings(self->sketch, &settings);
}

static void agent_type_chosen(NsNavigationPanel *self)
{
    guint chosen = gtk_drop_down_get_selected(self->agent_type);
    if (self->workspace && !self->updating && chosen != GTK_INVALID_LIST_POSITION)
        ns_live_bake_set_agent_type(ns_workspace_get_bake(self->workspace), chosen);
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
    gtk_widget_class_bind_template_child(widget_class, NsNavigationPanel, agent_type);
    gtk_widget_class_bind_template_child(widget_class, NsNavigationPanel, agent_names);
    gtk_widget_class_bind_template_child(widget_class, NsNavigationPanel, sketch);
    gtk_widget_class_bind_template_callback(widget_class, agent_type_chosen);
}

static void ns_navigation_panel_init(NsNavigationPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ns_navigation_panel_bind(NsNavigationPanel *self, NsWorkspace *workspace)
{
    self->workspace = g_object_ref(workspace);
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        if (setting > 0 &&
            ns_setting_get_info(setting)->per_agent_type != ns_setting_get_info(setting - 1)->per_agent_type)
            gtk_box_append(self->rows, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        gtk_box_append(self->rows, ns_setting_row_new(workspace, setting));
    }
    ns_connect(workspace, "level-changed", update, self);
    ns_connect(workspace, "state-changed", update, self);
    update(self);
}
