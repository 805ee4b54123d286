#include "panels/inspector-parts.h"

#include <glib/gi18n.h>

#include "document/edit/markup.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"

typedef struct Row {
    GtkWidget *box, *wait, *facing, *earlier, *later, *remove;
} Row;

struct _NsWaypointList {
    GtkBox parent_instance;
    NsWorkspace *workspace;
    NsId route; /* or link */
    guint row_count;
    Row rows[NS_MAX_POINTS]; /* those past the route's end are hidden */
};

G_DEFINE_FINAL_TYPE(NsWaypointList, ns_waypoint_list, GTK_TYPE_BOX)

static guint index_of(const NsWaypointList *self, GtkWidget *control)
{
    guint index = 0;
    while (self->rows[index].box != gtk_widget_get_parent(control))
        index++;
    return index;
}

static void number_entered(NsWaypointList *self, double value, GtkWidget *entry)
{
    const NsObject *route = ns_level_find_object(ns_workspace_get_level(self->workspace), self->route);
    GError *error = NULL;
    guint index = index_of(self, entry);
    if (route && index < route->points->len)
        (entry == self->rows[index].wait ? ns_edit_wait : ns_edit_facing)(
            ns_workspace_get_document(self->workspace), self->route, index, value, &error);
    ns_workspace_report(self->workspace, error);
}

static void button_clicked(NsWaypointList *self, GtkWidget *button)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    guint index = index_of(self, button);
    Row row = self->rows[index];
    if (button == row.remove)
        ns_edit_remove_point(document, self->route, index, NULL);
    else
        ns_edit_swap_points(document, self->route, index - (button == row.earlier));
}

static void reverse_clicked(NsWaypointList *self)
{
    ns_edit_reverse_points(ns_workspace_get_document(self->workspace), self->route);
}

static GtkWidget *new_button(NsWaypointList *self, const char *icon, const char *name)
{
    GtkWidget *button = ns_icon_button_new(icon, name);
    ns_connect(button, "clicked", button_clicked, self);
    return button;
}

static void add_row(NsWaypointList *self)
{
    g_autofree char *label = g_strdup_printf("%u", self->row_count + 1);
    g_autofree char *wait = g_strdup_printf(_("Wait at %u"), self->row_count + 1);
    g_autofree char *facing = g_strdup_printf(_("Facing at %u"), self->row_count + 1);
    Row row = {.wait =
                   g_object_new(NS_TYPE_NUMBER_ENTRY, "unit", "s", "step", 0.5, "tooltip-text", wait, NULL),
               .facing = g_object_new(NS_TYPE_NUMBER_ENTRY, "unit", "°", "step", 15.0, "may-be-empty", TRUE,
                                      "placeholder-text", _("Facing"), "tooltip-text", facing, NULL),
               .earlier = new_button(self, "go-up-symbolic", _("Visit Earlier")),
               .later = new_button(self, "go-down-symbolic", _("Visit Later")),
               .remove = new_button(self, "window-close-symbolic", _("Delete Waypoint"))};
    row.box = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 2, ns_label_new(label), row.wait, row.facing,
                         row.earlier, row.later, row.remove, NULL);
    ns_widget_set_accessible_name(row.wait, wait);
    ns_widget_set_accessible_name(row.facing, facing);
    ns_connect(row.wait, "entered", number_entered, self);
    ns_connect(row.facing, "entered", number_entered, self);
    gtk_box_append(GTK_BOX(self), row.box);
    self->rows[self->row_count++] = row;
}

void ns_waypoint_list_update(NsWaypointList *self, NsWorkspace *workspace, const NsObject *object)
{
    gboolean has_direction = object && object->shape == NS_SHAPE_LINE;
    gtk_widget_set_visible(GTK_WIDGET(self), has_direction);
    if (!has_direction)
        return;
    guint count = object->kind->has_waypoints ? object->points->len : 0;
    self->workspace = workspace;
    self->route = object->id;
    gtk_widget_set_sensitive(
        GTK_WIDGET(self), !object->locked && !ns_document_is_read_only(ns_workspace_get_document(workspace)));
    while (self->row_count < count)
        add_row(self);
    for (guint i = 0; i < self->row_count; i++) {
        Row row = self->rows[i];
        gtk_widget_set_visible(row.box, i < count);
        gtk_widget_set_sensitive(row.earlier, i > 0);
        gtk_widget_set_sensitive(row.later, i + 1 < count);
        gtk_widget_set_sensitive(row.remove, count > 1);
        if (i >= count)
            continue;
        NsWaypoint point = g_array_index(object->points, NsWaypoint, i);
        ns_number_entry_set_value(NS_NUMBER_ENTRY(row.wait), point.wait);
        ns_number_entry_set_value(NS_NUMBER_ENTRY(row.facing), point.has_facing ? point.facing : NAN);
    }
}

static void ns_waypoint_list_class_init(NsWaypointListClass *klass)
{
}

static void ns_waypoint_list_init(NsWaypointList *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, NULL);
    gtk_box_append(GTK_BOX(self), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    GtkWidget *reverse =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Reverse Direction"), "focus-on-click", FALSE, NULL);
    ns_connect(reverse, "clicked", reverse_clicked, self);
    gtk_box_append(GTK_BOX(self), reverse);
}
