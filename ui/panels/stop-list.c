#include "panels/inspector-parts.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "document/edit/markup.h"
#include "model/kinds/lift.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"

typedef struct Row {
    GtkWidget *box, *axes[3], *remove;
} Row;

struct _NsStopList {
    GtkBox parent_instance;
    NsWorkspace *workspace;
    NsId lift;
    GtkWidget *list, *add;
    guint row_count;
    Row rows[NAV_MAX_LIFT_STOPS]; /* those past the last stop are hidden */
};

G_DEFINE_FINAL_TYPE(NsStopList, ns_stop_list, GTK_TYPE_BOX)

static guint index_of(const NsStopList *self, GtkWidget *control)
{
    guint index = 0;
    while (self->rows[index].box != gtk_widget_get_parent(control))
        index++;
    return index;
}

static const NsObject *get_lift(const NsStopList *self)
{
    return ns_level_find_object(ns_workspace_get_level(self->workspace), self->lift);
}

static void set_points(NsStopList *self, const char *step_name, const GArray *points)
{
    GError *error = NULL;
    ns_edit_points(ns_workspace_get_document(self->workspace), step_name, self->lift, points, &error);
    ns_workspace_report(self->workspace, error);
    ns_stop_list_update(self, self->workspace, get_lift(self));
}

/* The height that is shown is that of the platform's top, which is a floor's. */
static void axis_entered(NsStopList *self, double value, GtkWidget *entry)
{
    const NsObject *lift = get_lift(self);
    guint index = index_of(self, entry);
    if (!lift || index >= ns_lift_get_stop_count(lift))
        return;
    g_autoptr(GArray) points = ns_object_get_points(lift);
    NavVec3 *point = &g_array_index(points, NsWaypoint, index).position;
    for (int axis = 0; axis < 3; axis++)
        if (entry == self->rows[index].axes[axis])
            *point = ns_vec3_with_axis(*point, axis, axis == 1 ? value - lift->size.y / 2 : value);
    set_points(self, _("Move Stop"), points);
}

static void remove_clicked(NsStopList *self, GtkWidget *button)
{
    g_autoptr(GArray) points = ns_object_get_points(get_lift(self));
    set_points(self, _("Delete Stop"), g_array_remove_index(points, index_of(self, button)));
}

/* It repeats the last leg, as the next storey would. */
static void add_clicked(NsStopList *self)
{
    g_autoptr(GArray) points = ns_object_get_points(get_lift(self));
    ns_points_add(
        points, ns_vec3_lerp(ns_point_at(points, points->len - 2), ns_point_at(points, points->len - 1), 2));
    set_points(self, _("Add Stop"), points);
}

static void add_row(NsStopList *self)
{
    g_autofree char *label = g_strdup_printf(_("Stop %u"), self->row_count + 1);
    Row row = {.remove = ns_icon_button_new("window-close-symbolic", _("Delete Stop"))};
    row.box = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 2, ns_label_new(label), NULL);
    for (int axis = 0; axis < 3; axis++) {
        g_autofree char *name = g_strdup_printf("%s %c", label, 'X' + axis);
        row.axes[axis] = g_object_new(NS_TYPE_NUMBER_ENTRY, "step", 0.5, "width-chars", 3, "max-width-chars",
                                      5, "tooltip-text", _("The middle of the platform’s top"), NULL);
        ns_widget_set_accessible_name(row.axes[axis], name);
        ns_connect(row.axes[axis], "entered", axis_entered, self);
        gtk_box_append(GTK_BOX(row.box), row.axes[axis]);
    }
    ns_connect(row.remove, "clicked", remove_clicked, self);
    gtk_box_append(GTK_BOX(row.box), row.remove);
    gtk_box_append(GTK_BOX(self->list), row.box);
    self->rows[self->row_count++] = row;
}

void ns_stop_list_update(NsStopList *self, NsWorkspace *workspace, const NsObject *object)
{
    gboolean is_lift = object && ns_as_lift(object);
    gtk_widget_set_visible(GTK_WIDGET(self), is_lift);
    if (!is_lift)
        return;
    guint count = ns_lift_get_stop_count(object);
    self->workspace = workspace;
    self->lift = object->id;
    gtk_widget_set_sensitive(
        GTK_WIDGET(self), !object->locked && !ns_document_is_read_only(ns_workspace_get_document(workspace)));
    gtk_widget_set_sensitive(self->add, count < NAV_MAX_LIFT_STOPS);
    while (self->row_count < count)
        add_row(self);
    for (guint i = 0; i < self->row_count; i++) {
        gtk_widget_set_visible(self->rows[i].box, i < count);
        gtk_widget_set_sensitive(self->rows[i].remove, count > 2);
        for (int axis = 0; axis < 3 && i < count; axis++)
            ns_number_entry_set_value(NS_NUMBER_ENTRY(self->rows[i].axes[axis]),
                                      ns_number_tidy(ns_vec3_axis(ns_lift_get_stop(object, i), axis)));
    }
}

static void ns_stop_list_class_init(NsStopListClass *klass)
{
}

static void ns_stop_list_init(NsStopList *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, NULL);
    self->list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    self->add = g_object_new(GTK_TYPE_BUTTON, "label", _("Add Stop"), "focus-on-click", FALSE, NULL);
    ns_connect(self->add, "clicked", add_clicked, self);
    gtk_box_append(GTK_BOX(self), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(GTK_BOX(self), self->list);
    gtk_box_append(GTK_BOX(self), self->add);
}
