/* Sets the height cut, and shows only while that is on. */
#include "viewport/view-bar.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

#define LEAST_RANGE 4.0

static char *format_height(GtkScale *scale, double value, gpointer user)
{
    return g_strdup_printf(_("%.1f m"), value);
}

/* The range stays while the slider is hidden, so that an edit does not move a cut that is off. */
static void fit_to_level(GtkRange *slider, NsWorkspace *workspace)
{
    NavBounds bounds = ns_level_get_bounds(ns_workspace_get_level(workspace));
    if (ns_bounds_is_empty(bounds))
        bounds.min.y = bounds.max.y = 0;
    if (gtk_widget_get_visible(GTK_WIDGET(slider)))
        gtk_range_set_range(slider, floor(bounds.min.y),
                            MAX(ceil(bounds.max.y + 0.1), bounds.min.y + LEAST_RANGE));
}

static void level_changed(GtkRange *slider, gpointer before, gpointer after, NsWorkspace *workspace)
{
    fit_to_level(slider, workspace);
}

GtkWidget *ns_cut_slider_new(NsWorkspace *workspace)
{
    NsToolbox *toolbox = ns_workspace_get_toolbox(workspace);
    GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_VERTICAL, 0, LEAST_RANGE, 0.1);
    g_object_set(slider, "inverted", TRUE, "draw-value", TRUE, "value-pos", GTK_POS_TOP, "height-request",
                 220, "halign", GTK_ALIGN_END, "focus-on-click", FALSE, "tooltip-text",
                 _("Nothing above this height is shown"), NULL);
    gtk_widget_add_css_class(slider, "floating");
    gtk_scale_set_format_value_func(GTK_SCALE(slider), format_height, NULL, NULL);
    ns_widget_set_accessible_name(slider, _("Height Cut"));
    g_object_bind_property(toolbox, "height-cut", slider, "visible", G_BINDING_SYNC_CREATE);
    g_object_bind_property(toolbox, "cut-height", gtk_range_get_adjustment(GTK_RANGE(slider)), "value",
                           G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
    ns_connect(workspace, "level-changed", level_changed, slider);
    g_signal_connect_object(slider, "show", G_CALLBACK(fit_to_level), workspace, 0);
    return slider;
}
