#include "viewport/view-bar.h"

#include <glib/gi18n.h>

#include "tools/grid.h"
#include "widgets/common.h"

struct _NsViewBar {
    GtkBox parent_instance;
    GtkMenuButton *view, *grid;
    GtkButton *axes;
    GMenu *grid_sizes, *plugin_overlays;
};

G_DEFINE_FINAL_TYPE(NsViewBar, ns_view_bar, GTK_TYPE_BOX)

static const char *name_view(const NsCamera *camera)
{
    if (!camera->orthographic)
        return _("Perspective");
    if (fabs(camera->pitch) == 90)
        return camera->pitch > 0 ? _("Top") : _("Bottom");
    double quarters = remainder(camera->yaw, 360) / 90;
    if (camera->pitch != 0 || quarters != round(quarters))
        return _("Orthographic");
    const char *const sides[] = {_("Front"), _("Right"), _("Back"), _("Left")};
    return sides[((int)quarters + 4) % 4];
}

static void camera_changed(NsViewBar *self, NsViewport *viewport)
{
    gboolean is_on_foot = FALSE, is_split = FALSE;
    g_object_get(viewport, "first-person", &is_on_foot, "split", &is_split, NULL);
    const char *name = is_on_foot ? _("Walking")
                       : is_split ? _("Split")
                                  : name_view(ns_viewport_get_camera(viewport));
    if (g_strcmp0(name, gtk_menu_button_get_label(self->view)) != 0)
        gtk_menu_button_set_label(self->view, name);
}

static void split_changed(NsViewBar *self, GParamSpec *spec, NsViewport *viewport)
{
    camera_changed(self, viewport);
}

static char *describe_grid(double size)
{
    g_autofree char *number = ns_format_number(size, 5);
    return g_strdup_printf(_("%s m"), number);
}

static void toolbox_changed(NsViewBar *self, GParamSpec *spec, NsToolbox *toolbox)
{
    g_autofree char *grid = describe_grid(ns_toolbox_get_grid(toolbox));
    gboolean is_local;
    g_object_get(toolbox, "local", &is_local, NULL);
    gtk_menu_button_set_label(self->grid, grid);
    gtk_button_set_label(self->axes, is_local ? _("Local") : _("World"));
}

static void ns_view_bar_class_init(NsViewBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/viewport/view-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, NsViewBar, view);
    gtk_widget_class_bind_template_child(widget_class, NsViewBar, grid);
    gtk_widget_class_bind_template_child(widget_class, NsViewBar, axes);
    gtk_widget_class_bind_template_child(widget_class, NsViewBar, grid_sizes);
    gtk_widget_class_bind_template_child(widget_class, NsViewBar, plugin_overlays);
}

/* Only the usual sizes, once each. The keys reach the rest. */
static void add_grid_sizes(GMenu *menu, const char *title, gboolean is_decimal)
{
    g_autoptr(GMenu) section = g_menu_new();
    for (const double *size = ns_grid_get_series(is_decimal); *size > 0; size++) {
        if (*size < 0.05 || *size > 10 || (is_decimal && ns_grid_is_in_series(*size, FALSE)))
            continue;
        g_autofree char *label = describe_grid(*size);
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target(item, "win.grid", "d", *size);
        g_menu_append_item(section, item);
    }
    g_menu_append_section(menu, title, G_MENU_MODEL(section));
}

static void ns_view_bar_init(NsViewBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_grid_sizes(self->grid_sizes, _("Powers of Two"), FALSE);
    add_grid_sizes(self->grid_sizes, _("Decimal"), TRUE);
}

void ns_view_bar_bind(NsViewBar *self, NsViewport *viewport, NsToolbox *toolbox)
{
    ns_connect(viewport, "camera-changed", camera_changed, self);
    ns_connect(viewport, "notify::split", split_changed, self);
    ns_connect(toolbox, "notify", toolbox_changed, self);
    gtk_box_append(GTK_BOX(self), ns_bookmark_menu_new(viewport));
    camera_changed(self, viewport);
    toolbox_changed(self, NULL, toolbox);
}

GMenu *ns_view_bar_get_plugin_menu(NsViewBar *self)
{
    return self->plugin_overlays;
}
