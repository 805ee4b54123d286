#include "widgets/agent-type-chooser.h"

#include <glib/gi18n.h>

#include "document/edit/catalog.h"
#include "widgets/common.h"

struct _NsAgentTypeChooser {
    GtkBox parent_instance;
    NsWorkspace *workspace;
    GtkWidget *types;
    GtkWidget *menu, *name, *remove; /* NULL in a compact one */
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(NsAgentTypeChooser, ns_agent_type_chooser, GTK_TYPE_BOX)

static void ns_agent_type_chooser_class_init(NsAgentTypeChooserClass *klass)
{
}

static void ns_agent_type_chooser_init(NsAgentTypeChooser *self)
{
}

static void update(NsAgentTypeChooser *self)
{
    const NsLevel *level = ns_workspace_get_level(self->workspace);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++)
        g_ptr_array_add(names, (char *)ns_level_get_agent_type_name(level, i));
    self->updating = TRUE;
    ns_name_drop_down_set_names(self->types, names);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->types), ns_workspace_get_agent_type(self->workspace));
    self->updating = FALSE;
    if (self->remove)
        gtk_widget_set_sensitive(self->remove, names->len > 1);
    else
        gtk_widget_set_visible(GTK_WIDGET(self), names->len > 1);
}

static void chosen(NsAgentTypeChooser *self)
{
    guint index = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->types));
    if (!self->updating && index != GTK_INVALID_LIST_POSITION)
        ns_live_bake_set_agent_type(ns_workspace_get_bake(self->workspace), index);
}

static void show_name(NsAgentTypeChooser *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->name),
                          ns_level_get_agent_type_name(ns_workspace_get_level(self->workspace),
                                                       ns_workspace_get_agent_type(self->workspace)));
    gtk_widget_grab_focus(self->name);
}

static void renamed(NsAgentTypeChooser *self)
{
    GError *error = NULL;
    ns_edit_rename_agent_type(ns_workspace_get_document(self->workspace),
                              ns_workspace_get_agent_type(self->workspace),
                              gtk_editable_get_text(GTK_EDITABLE(self->name)), &error);
    ns_workspace_report(self->workspace, error);
    ns_widget_return_keys(self->name);
}

static void added(NsAgentTypeChooser *self)
{
    GError *error = NULL;
    if (ns_edit_add_agent_type(ns_workspace_get_document(self->workspace),
                               ns_workspace_get_agent_type(self->workspace), &error)) {
        ns_live_bake_set_agent_type(ns_workspace_get_bake(self->workspace),
                                    ns_level_get_agent_type_count(ns_workspace_get_level(self->workspace)) -
                                        1);
        gtk_menu_button_popup(GTK_MENU_BUTTON(self->menu));
    }
    ns_workspace_report(self->workspace, error);
}

static void removed(NsAgentTypeChooser *self)
{
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->menu));
    ns_edit_delete_agent_type(ns_workspace_get_document(self->workspace),
                              ns_workspace_get_agent_type(self->workspace), NULL);
}

static void add_editing(NsAgentTypeChooser *self)
{
    GtkWidget *add = ns_icon_button_new("list-add-symbolic", _("Add an Agent Type"));
    GtkWidget *rename = gtk_button_new_with_label(_("Rename"));
    self->name = gtk_entry_new();
    self->remove = ns_icon_button_new("user-trash-symbolic", _("Delete This Agent Type"));
    ns_widget_set_accessible_name(self->name, _("Name"));
    GtkWidget *row = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 6, self->name, rename, self->remove, NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", row, NULL);
    self->menu = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "document-edit-symbolic", "has-frame", FALSE,
                              "popover", popover, "tooltip-text", _("Rename or Delete"), "focus-on-click",
                              FALSE, NULL);
    gtk_widget_add_css_class(self->menu, "small");
    ns_widget_set_accessible_name(self->menu, _("Rename or Delete"));
    gtk_widget_set_hexpand(self->types, TRUE);
    gtk_box_append(GTK_BOX(self), self->menu);
    gtk_box_append(GTK_BOX(self), add);
    ns_disable_when_read_only(self->menu, self->workspace);
    ns_disable_when_read_only(add, self->workspace);
    ns_connect(popover, "map", show_name, self);
    ns_connect(self->name, "activate", renamed, self);
    ns_connect(rename, "clicked", renamed, self);
    ns_connect(self->remove, "clicked", removed, self);
    ns_connect(add, "clicked", added, self);
}

GtkWidget *ns_agent_type_chooser_new(NsWorkspace *workspace, gboolean is_compact)
{
    NsAgentTypeChooser *self = g_object_new(NS_TYPE_AGENT_TYPE_CHOOSER, "spacing", 2, NULL);
    self->workspace = workspace;
    self->types = ns_name_drop_down_new(_("Agent Type"));
    gtk_widget_set_tooltip_text(self->types, _("The agent type whose navmesh is shown"));
    gtk_box_append(GTK_BOX(self), self->types);
    if (!is_compact)
        add_editing(self);
    ns_connect(self->types, "notify::selected", chosen, self);
    ns_connect(workspace, "level-changed", update, self);
    ns_connect(workspace, "state-changed", update, self);
    update(self);
    return GTK_WIDGET(self);
}
