#include "panels/outliner-parts.h"

#include <glib/gi18n.h>

#include "document/edit/meshes.h"
#include "model/kinds/object.h"
#include "model/omissions.h"
#include "model/shape.h"
#include "widgets/common.h"

#define INDENT 12
#define MAX_INDENTS 8

struct _NsOutlinerRow {
    GtkBox parent_instance;
    GtkButton *expander, *shown, *locked;
    GtkImage *icon;
    GtkLabel *name;
    GtkCheckButton *is_static;

    NsOutlinerTree *tree;
    NsWorkspace *workspace;
    GtkListItem *item;
    NsOutlinerEntry row;
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(NsOutlinerRow, ns_outliner_row, GTK_TYPE_BOX)

static const NsObject *object_of(NsOutlinerRow *self)
{
    return ns_level_find_object(ns_workspace_get_level(self->workspace), self->row.id);
}

static void show_flag(GtkButton *button, gboolean is_set, const char *icon, const char *name)
{
    if (g_strcmp0(gtk_button_get_icon_name(button), icon) == 0)
        return;
    gtk_button_set_icon_name(button, icon);
    ns_widget_set_tooltip(button, name);
    ns_widget_set_accessible_name(button, name);
    ns_widget_toggle_class(button, "set", is_set);
}

static void show_name(NsOutlinerRow *self, const char *name, gboolean is_dim)
{
    if (!g_str_equal(gtk_label_get_text(self->name), name))
        gtk_label_set_text(self->name, name);
    ns_widget_toggle_class(self->name, "dim-label", is_dim);
}

static gboolean name_tooltip_wanted(GtkLabel *label, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    gtk_tooltip_set_text(tooltip, gtk_label_get_text(label));
    return pango_layout_is_ellipsized(gtk_label_get_layout(label));
}

static void show_eye(NsOutlinerRow *self, gboolean is_hidden)
{
    show_flag(self->shown, is_hidden, is_hidden ? "ns-hidden-symbolic" : "ns-shown-symbolic",
              is_hidden ? _("Show") : _("Hide"));
}

static void show_node(NsOutlinerRow *self, const NsObject *object)
{
    g_autoptr(NsNodeValues) values = ns_node_values_new(object);
    const NsModelNode *node = ns_model_get_node(ns_mesh_file_get_model(object->mesh), self->row.node);
    gboolean is_static = ns_node_values_get(values, self->row.node, NULL, &ns_property_static) != 0;
    const char *name = *node->name ? node->name : _("Unnamed");
    const char *mark = node->is_hidden ? _("hidden") : ns_omission_get_label(node->omission);
    g_autofree char *label = mark ? g_strdup_printf("%s (%s)", name, mark) : g_strdup(name);
    show_name(self, label, !is_static);
    show_eye(self, ns_node_values_get(values, self->row.node, NULL, &ns_property_hidden) != 0);
    ns_widget_toggle_class(self->name, "member", FALSE);
    ns_widget_toggle_class(self->name, "overridden", FALSE);
    self->updating = TRUE;
    gtk_check_button_set_active(self->is_static, is_static);
    self->updating = FALSE;
}

static void show_object(NsOutlinerRow *self, const NsObject *object)
{
    const char *icon = ns_object_get_file(object) && !object->mesh && !object->prefab
                           ? "ns-warning-symbolic"
                           : ns_object_get_icon(object);
    if (g_strcmp0(gtk_image_get_icon_name(self->icon), icon) != 0)
        gtk_image_set_from_icon_name(self->icon, icon);
    /* The rows above say which copy a member is of. */
    const NsObject *origin = object;
    while (origin->origin && !(origin->overridden & NS_OVERRIDDEN_NAME))
        origin = origin->origin;
    show_name(self, origin->name, object->hidden);
    ns_widget_toggle_class(self->name, "member", object->origin != NULL);
    ns_widget_toggle_class(self->name, "overridden", object->overridden != 0);
    show_eye(self, object->hidden);
    show_flag(self->locked, object->locked, object->locked ? "ns-locked-symbolic" : "ns-unlocked-symbolic",
              object->locked ? _("Unlock") : _("Lock"));
}

void ns_outliner_row_update(NsOutlinerRow *self)
{
    const NsOutlinerEntry *row = ns_outliner_tree_get_row(self->tree, gtk_list_item_get_position(self->item));
    self->row = row ? *row : (NsOutlinerEntry){0};
    const NsObject *object = object_of(self);
    gboolean is_node = self->row.node != NS_MODEL_NONE;
    /* The list can be told of a change in steps, so a row may be for a moment out of date. */
    if (!object ||
        (is_node && (!object->mesh || self->row.node >= ns_mesh_file_get_model(object->mesh)->node_count)))
        return;
    gtk_widget_set_margin_start(GTK_WIDGET(self->expander), INDENT * (int)MIN(self->row.depth, MAX_INDENTS));
    gtk_widget_set_child_visible(GTK_WIDGET(self->expander), self->row.has_children);
    show_flag(self->expander, TRUE, self->row.is_open ? "pan-down-symbolic" : "pan-end-symbolic",
              self->row.is_open ? _("Collapse") : _("Expand"));
    gtk_widget_set_visible(GTK_WIDGET(self->icon), !is_node);
    gtk_widget_set_visible(GTK_WIDGET(self->locked), !is_node);
    gtk_widget_set_visible(GTK_WIDGET(self->is_static), is_node);
    if (is_node)
        show_node(self, object);
    else
        show_object(self, object);
}

static void expander_clicked(NsOutlinerRow *self)
{
    ns_outliner_tree_toggle(self->tree, gtk_list_item_get_position(self->item));
}

static void flag_clicked(NsOutlinerRow *self, GtkButton *button)
{
    const NsProperty *flag = button == self->shown ? &ns_property_hidden : &ns_property_locked;
    g_autoptr(NsSelection) ids = ns_selection_new(&self->row.id, 1);
    ns_toolbox_cancel(ns_workspace_get_toolbox(self->workspace));
    if (object_of(self) && self->row.node != NS_MODEL_NONE)
        ns_edit_flip_part_hidden(ns_workspace_get_document(self->workspace), self->row.id, self->row.node);
    else if (object_of(self))
        ns_edit_property(ns_workspace_get_document(self->workspace), ids, flag, 0,
                         ns_object_get_property(object_of(self), flag, 0) == 0, NULL);
}

static void static_toggled(NsOutlinerRow *self)
{
    if (!self->updating && object_of(self))
        ns_edit_node(ns_workspace_get_document(self->workspace), self->row.id, self->row.node,
                     &ns_property_static, gtk_check_button_get_active(self->is_static));
}

void ns_outliner_row_claim_selection(NsOutlinerRow *self)
{
    if (!gtk_list_item_get_selected(self->item) && object_of(self))
        ns_workspace_select_node(self->workspace, self->row.id, self->row.node);
}

static GdkContentProvider *drag_prepared(NsOutlinerRow *self)
{
    if (self->row.node != NS_MODEL_NONE)
        return NULL;
    ns_outliner_row_claim_selection(self);
    return gdk_content_provider_new_typed(NS_TYPE_WORKSPACE, self->workspace);
}

static gboolean can_hold_selection(NsDocument *document, const NsObject *target)
{
    ns_foreach_selected (object, ns_document_get_selection(document), ns_document_get_level(document))
        if (!ns_object_can_hold(target, object))
            return FALSE;
    return TRUE;
}

/* Onto what can hold the selection puts it under that, and onto anything else puts it beside that. */
static gboolean dropped(NsOutlinerRow *self, const GValue *value)
{
    const NsObject *target = object_of(self);
    if (!target || g_value_get_object(value) != self->workspace || gtk_list_item_get_selected(self->item))
        return FALSE;
    GError *error = NULL;
    NsWorkspace *workspace = self->workspace;
    NsOutlinerTree *tree = self->tree;
    ns_edit_reparent(ns_workspace_get_document(workspace),
                     can_hold_selection(ns_workspace_get_document(workspace), target) ? target->id
                                                                                      : target->parent,
                     &error);
    const NsSelection *moved = ns_document_get_selection(ns_workspace_get_document(workspace));
    if (moved->count > 0)
        ns_outliner_tree_reveal(tree, moved->ids[0]);
    ns_workspace_report(workspace, error);
    return TRUE;
}

static void ns_outliner_row_class_init(NsOutlinerRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/outliner-row.ui");
    gtk_widget_class_bind_template_child(widget_class, NsOutlinerRow, expander);
    gtk_widget_class_bind_template_child(widget_class, NsOutlinerRow, icon);
    gtk_widget_class_bind_template_child(widget_class, NsOutlinerRow, name);
    gtk_widget_class_bind_template_child(widget_class, NsOutlinerRow, shown);
    gtk_widget_class_bind_template_child(widget_class, NsOutlinerRow, locked);
    gtk_widget_class_bind_template_child(widget_class, NsOutlinerRow, is_static);
    gtk_widget_class_bind_template_callback(widget_class, expander_clicked);
    gtk_widget_class_bind_template_callback(widget_class, flag_clicked);
    gtk_widget_class_bind_template_callback(widget_class, name_tooltip_wanted);
    gtk_widget_class_bind_template_callback(widget_class, static_toggled);
}

static void ns_outliner_row_init(NsOutlinerRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkDragSource *source = gtk_drag_source_new();
    gtk_drag_source_set_actions(source, GDK_ACTION_MOVE);
    ns_connect(source, "prepare", drag_prepared, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(source));
    GtkDropTarget *target = gtk_drop_target_new(NS_TYPE_WORKSPACE, GDK_ACTION_MOVE);
    ns_connect(target, "drop", dropped, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}

NsOutlinerRow *ns_outliner_row_new(NsOutlinerTree *tree, NsWorkspace *workspace, GtkListItem *item)
{
    NsOutlinerRow *self = g_object_new(NS_TYPE_OUTLINER_ROW, NULL);
    self->tree = tree;
    self->workspace = workspace;
    self->item = item;
    return self;
}
