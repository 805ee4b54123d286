#include "viewport/viewport-pane.h"

#include <glib/gi18n.h>

#include "base/files.h"
#include "viewport/fix-card.h"
#include "viewport/legend.h"
#include "viewport/travel-cards.h"
#include "viewport/view-bar.h"
#include "widgets/agent-type-chooser.h"
#include "widgets/common.h"
#include "widgets/key-chooser.h"

#define NARROWEST 420
#define NARROWEST_HALF 160

struct _NsViewportPane {
    AdwBin parent_instance;
    NsViewport *viewport;
    NsLegend *legend;
    NsFixCard *fix_card;
    AdwStatusPage *no_gl;
    GtkWidget *view_bar, *view_tools, *notice, *disk_notice, *isolate_notice, *prefab_notice;
    GtkLabel *notice_text, *prefab_text, *change_notice;
};

G_DEFINE_FINAL_TYPE(NsViewportPane, ns_viewport_pane, ADW_TYPE_BIN)

static void failure_changed(NsViewportPane *self)
{
    const char *failure = ns_viewport_get_failure(self->viewport);
    g_autofree char *description = g_markup_printf_escaped(
        _("%s.\n\nCheck the graphics driver. Opening, baking and exporting still work."),
        failure ? failure : "");
    adw_status_page_set_description(self->no_gl, description);
    gtk_widget_set_visible(GTK_WIDGET(self->no_gl), failure != NULL);
    gtk_widget_set_visible(self->view_bar, failure == NULL);
    gtk_widget_set_visible(self->view_tools, failure == NULL);
}

static void update_notice(NsViewportPane *self, NsWorkspace *workspace)
{
    NsLiveBake *bake = ns_workspace_get_bake(workspace);
    g_autofree char *text = NULL;
    if (ns_live_bake_get_status(bake)->error)
        text = g_strdup_printf(_("The bake failed: %s"), ns_live_bake_get_status(bake)->error);
    else if (ns_live_bake_get_status(bake)->stale && ns_live_bake_get_mesh(bake))
        text = g_strdup(_("The navmesh is out of date"));
    gtk_label_set_text(self->notice_text, text ? text : "");
    gtk_widget_set_visible(self->notice, text != NULL);
}

static void update_prefab_notice(NsViewportPane *self, NsWorkspace *workspace)
{
    const NsObject *open = ns_document_get_open_copy(ns_workspace_get_document(workspace));
    gtk_widget_set_visible(self->prefab_notice, open != NULL);
    if (!open)
        return;
    guint count = ns_level_count_copies(ns_workspace_get_level(workspace), open->prefab_path);
    g_autofree char *title = ns_path_get_title(open->prefab_path);
    g_autofree char *text = g_strdup_printf(
        ngettext("Editing the prefab “%s”: %'u instance", "Editing the prefab “%s”: %'u instances", count),
        title, count);
    gtk_label_set_text(self->prefab_text, text);
}

static void level_changed(NsViewportPane *self, NsLevel *before, NsLevel *after, NsWorkspace *workspace)
{
    update_prefab_notice(self, workspace);
}

static void update_change_notice(NsViewportPane *self, NsChangePreview *changes)
{
    const NavChange *change = ns_change_preview_get_change(changes);
    gtk_widget_set_visible(GTK_WIDGET(self->change_notice), change != NULL);
    if (!change)
        return;
    g_autofree char *ground = ns_change_describe_ground(change),
                    *islands = ns_change_describe_islands(change);
    g_autofree char *markup = islands ? g_markup_printf_escaped("<b>%s</b>\n%s", islands, ground)
                                      : g_markup_escape_text(ground, -1);
    gtk_label_set_markup(self->change_notice, markup);
}

/* The axes and the storey panel go under the view bar if there is no room beside it. */
static GdkRectangle place_view_tools(NsViewportPane *self, int width)
{
    GtkRequisition bar, tools;
    gtk_widget_get_preferred_size(self->view_bar, NULL, &bar);
    gtk_widget_get_preferred_size(self->view_tools, NULL, &tools);
    return (GdkRectangle){width - tools.width, bar.width + tools.width > width ? bar.height : 0, tools.width,
                          tools.height};
}

/* It keeps under the storey panel, and scrolls if it is too long for that. Otherwise it lets the pointer
 * through. */
static GdkRectangle place_legend(NsViewportPane *self, int width, int height)
{
    GtkRequisition least, wanted;
    GdkRectangle tools = place_view_tools(self, width);
    gtk_widget_get_preferred_size(GTK_WIDGET(self->legend), &least, &wanted);
    int room = MAX(height - tools.y - tools.height, least.height);
    gtk_widget_set_can_target(GTK_WIDGET(self->legend), wanted.height > room);
    return (GdkRectangle){0, height - room, MAX(width, least.width), room};
}

static gboolean place_child(NsViewportPane *self, GtkWidget *child, GdkRectangle *place, GtkWidget *overlay)
{
    int width = gtk_widget_get_width(overlay), height = gtk_widget_get_height(overlay);
    if (child == self->view_tools)
        *place = place_view_tools(self, width);
    else if (child == GTK_WIDGET(self->legend))
        *place = place_legend(self, width, height);
    else
        return FALSE;
    return TRUE;
}

static void ns_viewport_pane_class_init(NsViewportPaneClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    g_type_ensure(NS_TYPE_VIEWPORT);
    g_type_ensure(NS_TYPE_LEGEND);
    g_type_ensure(NS_TYPE_FIX_CARD);
    g_type_ensure(NS_TYPE_VIEW_BAR);
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/viewport/viewport-pane.ui");
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, viewport);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, legend);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, fix_card);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, no_gl);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, view_bar);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, notice);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, view_tools);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, disk_notice);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, isolate_notice);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, prefab_notice);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, prefab_text);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, notice_text);
    gtk_widget_class_bind_template_child(widget_class, NsViewportPane, change_notice);
    gtk_widget_class_bind_template_callback(widget_class, failure_changed);
    gtk_widget_class_bind_template_callback(widget_class, place_child);
}

static void share_width(GtkPaned *halves)
{
    int width = gtk_widget_get_width(GTK_WIDGET(halves));
    if (width > 0)
        gtk_paned_set_position(halves, width / 2);
}

static void ns_viewport_pane_init(NsViewportPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkWidget) main = g_object_ref(GTK_WIDGET(self->viewport));
    GtkWidget *plan = GTK_WIDGET(ns_viewport_new_plan(self->viewport));
    GtkPaned *halves = g_object_new(GTK_TYPE_PANED, "shrink-start-child", FALSE, "shrink-end-child", FALSE,
                                    "start-child", plan, NULL);
    gtk_widget_set_size_request(GTK_WIDGET(halves), NARROWEST, -1);
    gtk_widget_set_size_request(plan, NARROWEST_HALF, -1);
    ns_widget_set_accessible_name(plan, _("Plan"));
    gtk_overlay_set_child(GTK_OVERLAY(gtk_widget_get_parent(main)), GTK_WIDGET(halves));
    gtk_paned_set_end_child(halves, main);
    g_signal_connect_swapped(plan, "show", G_CALLBACK(share_width), halves);
}

void ns_viewport_pane_bind(NsViewportPane *self, NsWorkspace *workspace)
{
    ns_viewport_bind(self->viewport, workspace);
    ns_legend_bind(self->legend, workspace);
    g_object_bind_property(self->viewport, "show-heat", self->legend, "show-heat", G_BINDING_SYNC_CREATE);
    ns_fix_card_bind(self->fix_card, workspace, self->viewport);
    GtkBox *cards = GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->fix_card)));
    gtk_box_prepend(cards, ns_times_card_new(workspace));
    gtk_box_prepend(cards, ns_chokepoint_card_new(workspace, self->viewport));
    ns_view_bar_bind(NS_VIEW_BAR(self->view_bar), self->viewport, ns_workspace_get_toolbox(workspace));
    gtk_box_append(GTK_BOX(self->view_bar), ns_agent_type_chooser_new(workspace, TRUE));
    gtk_box_append(GTK_BOX(self->view_bar), ns_key_chooser_new_for_path(workspace));
    gtk_box_append(GTK_BOX(self->view_tools), ns_axis_widget_new(self->viewport));
    gtk_box_append(GTK_BOX(self->view_tools), ns_storey_panel_new(workspace));
    g_object_bind_property(workspace, "changed-on-disk", self->disk_notice, "visible", G_BINDING_SYNC_CREATE);
    g_object_bind_property(ns_workspace_get_toolbox(workspace), "isolate", self->isolate_notice, "visible",
                           G_BINDING_SYNC_CREATE);
    ns_connect(workspace, "opened", update_prefab_notice, self);
    ns_connect(workspace, "level-changed", level_changed, self);
    ns_connect(workspace, "mesh-changed", update_notice, self);
    ns_connect(workspace, "state-changed", update_notice, self);
    ns_connect(ns_workspace_get_changes(workspace), "changed", update_change_notice, self);
    update_notice(self, workspace);
}

NsViewport *ns_viewport_pane_get_viewport(NsViewportPane *self)
{
    return self->viewport;
}

GMenu *ns_viewport_pane_get_plugin_menu(NsViewportPane *self)
{
    return ns_view_bar_get_plugin_menu(NS_VIEW_BAR(self->view_bar));
}
