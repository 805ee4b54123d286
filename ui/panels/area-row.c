#include "panels/area-row.h"

#include "document/edit/catalog.h"
#include "document/edit/objects.h"
#include "model/kinds/object.h"
#include "render/label-pass.h"
#include "widgets/color-button.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"

struct _NsAreaRow {
    GtkBox parent_instance;
    GtkColorChooser *color;
    GtkEditable *name;
    NsNumberEntry *cost;

    NsWorkspace *workspace;
    guint id;
};

G_DEFINE_FINAL_TYPE(NsAreaRow, ns_area_row, GTK_TYPE_BOX)

static NsDocument *document_of(gpointer row)
{
    return ns_workspace_get_document(NS_AREA_ROW(row)->workspace);
}

/* NULL and NAN leave a value as it is. */
static void change(NsAreaRow *self, const char *name, double cost, const guint32 *color)
{
    const NsArea *old = ns_level_find_area(ns_workspace_get_level(self->workspace), self->id);
    if (!old)
        return;
    GError *error = NULL;
    ns_edit_area(document_of(self),
                 &(NsArea){name ? name : old->name, self->id, color ? *color : old->color,
                           isnan(cost) ? old->cost : cost, NULL},
                 &error);
    ns_workspace_report(self->workspace, error);
}

void ns_area_row_commit(NsAreaRow *self)
{
    g_autofree char *typed = ns_entry_take_typing(self->name);
    if (typed)
        change(self, typed, NAN, NULL);
}

static void name_entered(NsAreaRow *self)
{
    ns_area_row_commit(self);
    ns_widget_return_keys(self);
}

static void cost_entered(NsAreaRow *self, double cost)
{
    change(self, NULL, cost, NULL);
}

static void color_chosen(NsAreaRow *self)
{
    guint32 color = ns_color_chooser_get_rgb(self->color);
    change(self, NULL, NAN, &color);
}

static void give(GtkWidget *row, const char *action, GVariant *parameter)
{
    NsDocument *document = document_of(row);
    uint32_t node = ns_workspace_get_node(NS_AREA_ROW(row)->workspace);
    if (node != NS_MODEL_NONE) {
        ns_edit_node(document, ns_edit_get_single(document)->id, node, &ns_property_area,
                     NS_AREA_ROW(row)->id);
        return;
    }
    /* It goes to the objects in a group, but not to the markup on them. */
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    GArray *ids = ns_id_array_new();
    ns_foreach_selected (object, contents, ns_document_get_level(document))
        if (!ns_object_is_markup(object) ||
            ns_selection_contains(ns_document_get_selection(document), object->id))
            g_array_append_val(ids, object->id);
    g_autoptr(NsSelection) targets = ns_selection_new_take(ids);
    ns_edit_property(document, targets, &ns_property_area, 0, NS_AREA_ROW(row)->id, NULL);
}

static void move(GtkWidget *row, const char *action, GVariant *places)
{
    ns_edit_move_area(document_of(row), NS_AREA_ROW(row)->id, g_variant_get_int32(places));
}

static void delete_area(GtkWidget *row, const char *action, GVariant *parameter)
{
    ns_edit_delete_area(document_of(row), NS_AREA_ROW(row)->id);
}

void ns_area_row_show(NsAreaRow *self, const NsArea *area)
{
    GtkWidget *row = GTK_WIDGET(self);
    self->id = area ? area->id : NAV_MAX_AREAS;
    gtk_widget_set_visible(row, area != NULL);
    if (!area)
        return;
    ns_entry_show(self->name, area->name, FALSE);
    GdkRGBA color = ns_color_to_rgba(area->color << 8 | 0xff);
    gboolean can_edit = !ns_document_is_read_only(document_of(self));
    gboolean is_own = can_edit && area->id >= NS_BUILT_IN_AREAS,
             is_walkable = area->id != NAV_AREA_NOT_WALKABLE;
    gtk_color_chooser_set_rgba(self->color, &color);
    g_object_set(self->name, "editable", is_own, "can-focus", is_own, "has-frame", is_own, NULL);
    ns_number_entry_set_value(self->cost, is_walkable ? area->cost : NAN);
    gtk_widget_set_sensitive(GTK_WIDGET(self->cost), is_walkable && can_edit);
    gtk_widget_set_can_target(GTK_WIDGET(self->color), can_edit);
    gtk_widget_action_set_enabled(row, "area.delete", is_own);
    gtk_widget_action_set_enabled(row, "area.give", ns_document_get_selection(document_of(self))->count > 0);
}

void ns_area_row_focus_name(NsAreaRow *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->name));
}

static void ns_area_row_class_init(NsAreaRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    g_type_ensure(NS_TYPE_NUMBER_ENTRY);
    gtk_widget_class_set_css_name(widget_class, "arearow");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/area-row.ui");
    gtk_widget_class_bind_template_child(widget_class, NsAreaRow, color);
    gtk_widget_class_bind_template_child(widget_class, NsAreaRow, name);
    gtk_widget_class_bind_template_child(widget_class, NsAreaRow, cost);
    gtk_widget_class_bind_template_callback(widget_class, color_chosen);
    gtk_widget_class_bind_template_callback(widget_class, name_entered);
    gtk_widget_class_bind_template_callback(widget_class, cost_entered);
    gtk_widget_class_install_action(widget_class, "area.give", NULL, give);
    gtk_widget_class_install_action(widget_class, "area.move", "i", move);
    gtk_widget_class_install_action(widget_class, "area.delete", NULL, delete_area);
}

static void ns_area_row_init(NsAreaRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ns_entry_watch(self->name, G_CALLBACK(ns_area_row_commit), self);
}

GtkWidget *ns_area_row_new(NsWorkspace *workspace)
{
    NsAreaRow *self = g_object_new(NS_TYPE_AREA_ROW, NULL);
    self->workspace = workspace;
    return GTK_WIDGET(self);
}
