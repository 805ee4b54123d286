#include <glib/gi18n.h>

#include "viewport/travel-cards.h"
#include "widgets/common.h"

#define FRAME_MARGIN 2.5 /* in the agent's heights */

typedef struct Row {
    GtkWidget *button, *width, *bar, *share;
} Row;

struct _NsChokepointCard {
    GtkBox parent_instance;
    GtkWidget *scroller, *list, *caption;
    Row rows[NS_MOST_CHOKEPOINTS];
    NsWorkspace *workspace;
    NsViewport *viewport;
};

G_DEFINE_FINAL_TYPE(NsChokepointCard, ns_chokepoint_card, GTK_TYPE_BOX)

static const GArray *get_chokepoints(NsChokepointCard *self)
{
    return ns_chokepoint_preview_get(ns_workspace_get_chokepoints(self->workspace));
}

static void frame(NsChokepointCard *self, GtkWidget *button)
{
    const GArray *chokepoints = get_chokepoints(self);
    for (guint i = 0; chokepoints && i < chokepoints->len; i++) {
        if (self->rows[i].button != button)
            continue;
        const NavVec3 *ends = g_array_index(chokepoints, NsChokepoint, i).ends;
        ns_viewport_show_place(
            self->viewport,
            ns_bounds_grow(ns_bounds_add((NavBounds){ends[0], ends[0]}, ends[1]),
                           FRAME_MARGIN * ns_workspace_get_settings(self->workspace).height),
            ends[0]);
    }
}

static void add_row(NsChokepointCard *self, guint index)
{
    Row *row = &self->rows[index];
    g_autofree char *rank = g_strdup_printf("%u", index + 1);
    row->width = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "width-chars", 8, "hexpand", TRUE, NULL);
    row->bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
    row->share = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0F, "width-chars", 4, NULL);
    GtkWidget *box =
        ns_box_new(GTK_ORIENTATION_HORIZONTAL, 8,
                   g_object_new(GTK_TYPE_LABEL, "label", rank, "xalign", 1.0F, "width-chars", 2, NULL),
                   row->width, row->bar, row->share, NULL);
    row->button =
        g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    ns_connect(row->button, "clicked", frame, self);
    gtk_box_append(GTK_BOX(self->list), row->button);
}

static void show_row(const Row *row, const NsChokepoint *chokepoint, guint index)
{
    g_autofree char *width = ns_chokepoint_describe_width(chokepoint);
    g_autofree char *share = g_strdup_printf(_("%.0f%%"), 100 * chokepoint->share);
    g_autofree char *label = ns_chokepoint_get_label(chokepoint, index);
    gtk_label_set_text(GTK_LABEL(row->width), width);
    gtk_label_set_text(GTK_LABEL(row->share), share);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(row->bar), chokepoint->share);
    ns_widget_set_accessible_name(row->button, label);
}

static void update(NsChokepointCard *self)
{
    const GArray *chokepoints = get_chokepoints(self);
    gtk_widget_set_visible(GTK_WIDGET(self), chokepoints != NULL);
    if (!chokepoints)
        return;
    for (guint i = 0; i < NS_MOST_CHOKEPOINTS; i++) {
        if (i < chokepoints->len && !self->rows[i].button)
            add_row(self, i);
        if (i < chokepoints->len)
            show_row(&self->rows[i], &g_array_index(chokepoints, NsChokepoint, i), i);
        if (self->rows[i].button)
            gtk_widget_set_visible(self->rows[i].button, i < chokepoints->len);
    }
    gtk_widget_set_visible(self->scroller, chokepoints->len > 0);
    gtk_label_set_text(GTK_LABEL(self->caption), chokepoints->len > 0 ? _("Width, and share of all routes")
                                                                      : _("No narrow place has many routes"));
}

static void ns_chokepoint_card_finalize(GObject *object)
{
    g_clear_object(&NS_CHOKEPOINT_CARD(object)->workspace);
    G_OBJECT_CLASS(ns_chokepoint_card_parent_class)->finalize(object);
}

static void ns_chokepoint_card_class_init(NsChokepointCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ns_chokepoint_card_finalize;
    gtk_widget_class_set_css_name(widget_class, "travelcard");
    gtk_widget_class_set_template_from_resource(widget_class,
                                                NS_RESOURCE_PATH "/viewport/chokepoint-card.ui");
    gtk_widget_class_bind_template_child(widget_class, NsChokepointCard, scroller);
    gtk_widget_class_bind_template_child(widget_class, NsChokepointCard, list);
    gtk_widget_class_bind_template_child(widget_class, NsChokepointCard, caption);
}

static void ns_chokepoint_card_init(NsChokepointCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ns_chokepoint_card_new(NsWorkspace *workspace, NsViewport *viewport)
{
    NsChokepointCard *self = g_object_new(NS_TYPE_CHOKEPOINT_CARD, NULL);
    self->workspace = g_object_ref(workspace);
    self->viewport = viewport;
    ns_connect(ns_workspace_get_chokepoints(workspace), "changed", update, self);
    update(self);
    return GTK_WIDGET(self);
}
