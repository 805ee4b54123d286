#include "panels/status-bar.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

struct _NsStatusBar {
    AdwBin parent_instance;
    GtkLabel *hint, *summary, *problems;
    GtkWidget *severity;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(NsStatusBar, ns_status_bar, ADW_TYPE_BIN)

static char *describe_mesh(const NavMesh *mesh, NsLiveBake *bake)
{
    gulong polygons = nav_mesh_polygon_count(mesh), islands = nav_mesh_island_count(mesh);
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, ngettext("%'lu polygon", "%'lu polygons", polygons), polygons);
    g_string_append(text, " · ");
    g_string_append_printf(text, ngettext("%'lu island", "%'lu islands", islands), islands);
    g_string_append(text, " · ");
    if (ns_document_is_read_only(ns_live_bake_get_document(bake)))
        g_string_append_printf(text, _("%'.0f m²"), nav_mesh_area(mesh));
    else
        g_string_append_printf(text, _("%'.0f m² · baked in %'.0f ms"), nav_mesh_area(mesh),
                               ceil(ns_live_bake_get_result(bake)->bake_ms));
    return g_string_free(text, FALSE);
}

static char *describe_bake(NsLiveBake *bake)
{
    NavMesh *mesh = ns_live_bake_get_mesh(bake);
    if (ns_live_bake_get_status(bake)->slow || (!mesh && ns_live_bake_get_busy(bake)))
        return g_strdup(_("Baking…"));
    if (!mesh)
        return g_strdup(_("No navmesh"));
    if (nav_mesh_polygon_count(mesh) == 0)
        return g_strdup(_("Nothing is walkable"));
    return describe_mesh(mesh, bake);
}

static void update(NsStatusBar *self, NsWorkspace *workspace)
{
    NsLiveBake *bake = ns_workspace_get_bake(workspace);
    g_autofree char *summary = describe_bake(bake);
    gtk_label_set_text(self->summary, summary);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), ns_live_bake_get_status(bake)->slow);
    gtk_progress_bar_set_fraction(self->progress, ns_live_bake_get_status(bake)->progress);
}

static void update_problems(NsStatusBar *self, NsLiveReport *live)
{
    const NsReport *report = ns_live_report_get(live);
    NsReportState state = ns_live_report_get_state(live);
    guint count = report ? report->problems->len : 0;
    g_autofree char *text = report ? g_strdup_printf(_("Problems (%'u)"), count) : g_strdup(_("Problems"));
    if (!g_str_equal(text, gtk_label_get_text(self->problems)))
        gtk_label_set_text(self->problems, text);
    ns_show_severity(self->severity, state == NS_REPORT_FAILED || (report && report->error_count > 0),
                     count > 0);
    ns_widget_toggle_class(gtk_widget_get_parent(self->severity), "dim-label", state == NS_REPORT_NEEDS_BAKE);
}

static void ns_status_bar_class_init(NsStatusBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_css_name(widget_class, "statusline");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/status-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, NsStatusBar, hint);
    gtk_widget_class_bind_template_child(widget_class, NsStatusBar, problems);
    gtk_widget_class_bind_template_child(widget_class, NsStatusBar, severity);
    gtk_widget_class_bind_template_child(widget_class, NsStatusBar, summary);
    gtk_widget_class_bind_template_child(widget_class, NsStatusBar, progress);
}

static void ns_status_bar_init(NsStatusBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ns_status_bar_bind(NsStatusBar *self, NsWorkspace *workspace)
{
    ns_connect(workspace, "mesh-changed", update, self);
    ns_connect(workspace, "state-changed", update, self);
    ns_connect(ns_workspace_get_report(workspace), "changed", update_problems, self);
    update(self, workspace);
    update_problems(self, ns_workspace_get_report(workspace));
}

void ns_status_bar_set_hint(NsStatusBar *self, const char *hint)
{
    gtk_label_set_text(self->hint, hint);
}
