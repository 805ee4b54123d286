/* The actions on objects. */
#include <glib/gi18n.h>

#include "document/edit/markup.h"
#include "document/edit/motion.h"
#include "widgets/common.h"
#include "window/window-private.h"

static NsDocument *document_of(gpointer window)
{
    return ns_workspace_get_document(NS_WINDOW(window)->workspace);
}

static NsToolbox *toolbox_of(gpointer window)
{
    return ns_workspace_get_toolbox(NS_WINDOW(window)->workspace);
}

static void copy(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autofree char *text = ns_edit_copy(document_of(window));
    gdk_clipboard_set_text(gtk_widget_get_clipboard(window), text);
}

/* With only one part highlighted, nobody expects the whole mesh to go. */
static gboolean refuse_for_node(NsWindow *self)
{
    if (ns_workspace_get_node(self->workspace) == NS_MODEL_NONE)
        return FALSE;
    ns_workspace_tell(self->workspace, _("A part cannot be deleted. Untick it to leave it unbaked"));
    return TRUE;
}

static void delete_selection(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (refuse_for_node(window))
        return;
    ns_edit_delete(document_of(window));
    if (ns_document_get_selection(document_of(window))->count > 0)
        ns_workspace_tell(NS_WINDOW(window)->workspace, _("Locked objects were not deleted"));
}

static void delete_chosen(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GError *error = NULL;
    if (!ns_toolbox_delete_part(toolbox_of(window), &error))
        delete_selection(action, parameter, window);
    ns_workspace_report(NS_WINDOW(window)->workspace, error);
}

static void take_over_link(GSimpleAction *action, GVariant *suppress, gpointer window)
{
    const NavLink *link = ns_toolbox_get_generated_link(toolbox_of(window));
    if (link)
        ns_edit_take_over_link(document_of(window), link, g_variant_get_boolean(suppress));
}

static void cut(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (refuse_for_node(window))
        return;
    copy(action, parameter, window);
    ns_document_begin(document_of(window), _("Cut"));
    delete_selection(action, parameter, window);
    ns_document_commit(document_of(window));
}

static void clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer user)
{
    g_autoptr(NsWindow) self = user;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_realized(GTK_WIDGET(self)))
        return;
    GError *error = NULL;
    ns_toolbox_cancel(toolbox_of(self));
    ns_edit_paste(document_of(self), text, &error);
    ns_workspace_report(self->workspace, error);
}

static void paste(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(window), NULL, clipboard_read,
                                  g_object_ref(window));
}

static void duplicate(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    double grid = ns_toolbox_get_grid(toolbox_of(window));
    ns_edit_duplicate(document_of(window), ns_vec3(grid, 0, grid));
}

static void select_all(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_toolbox_select_all(toolbox_of(window));
}

static void rename_object(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    gtk_stack_set_visible_child_name(NS_WINDOW(window)->panels, "object");
    ns_inspector_focus_name(NS_WINDOW(window)->inspector);
}

static void group(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GError *error = NULL;
    ns_edit_group(document_of(window), &error);
    ns_workspace_report(NS_WINDOW(window)->workspace, error);
}

static void ungroup(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_edit_ungroup(document_of(window));
}

static void leave_group(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_edit_reparent(document_of(window), 0, NULL);
}

/* Sets it on all, unless all have it. */
static void flip_flag(NsDocument *document, const NsProperty *flag)
{
    const NsSelection *selection = ns_document_get_selection(document);
    gboolean all_have_it = TRUE;
    for (guint i = 0; i < selection->count; i++)
        all_have_it &=
            ns_object_get_property(ns_level_find_object(ns_document_get_level(document), selection->ids[i]),
                                   flag, 0) != 0;
    ns_edit_property(document, selection, flag, 0, !all_have_it, NULL);
}

static void hide(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    flip_flag(document_of(window), &ns_property_hidden);
}

static void lock(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    flip_flag(document_of(window), &ns_property_locked);
}

static void show_all(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_object_set(toolbox_of(window), "isolate", FALSE, NULL);
    ns_edit_show_all(document_of(window));
}

static void drop(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_edit_drop_to_floor(document_of(window));
}

static void nudge(GSimpleAction *action, GVariant *steps, gpointer window)
{
    int right, ahead, up;
    g_variant_get(steps, "(iii)", &right, &ahead, &up);
    if (!ns_document_in_gesture(document_of(window)))
        ns_toolbox_nudge(toolbox_of(window), ns_viewport_get_camera(ns_window_get_viewport(window)), right,
                         ahead, up);
}

static const GActionEntry ON_SELECTION[] = {
    {.name = "cut", .activate = cut},
    {.name = "copy", .activate = copy},
    {.name = "duplicate", .activate = duplicate},
    {.name = "delete", .activate = delete_chosen},
    {.name = "rename", .activate = rename_object},
    {.name = "group", .activate = group},
    {.name = "ungroup", .activate = ungroup},
    {.name = "leave-group", .activate = leave_group},
    {.name = "hide", .activate = hide},
    {.name = "lock", .activate = lock},
    {.name = "drop", .activate = drop},
};

static const GActionEntry ON_LEVEL[] = {
    {.name = "paste", .activate = paste},
    {.name = "select-all", .activate = select_all},
    {.name = "show-all", .activate = show_all},
    {.name = "take-over-link", .activate = take_over_link, .parameter_type = "b"},
};

/* A gesture holds on to the objects that it began with. */
static void update_actions(NsWindow *self)
{
    gboolean is_free = !ns_document_in_gesture(document_of(self));
    gboolean can_edit = is_free && !ns_document_is_read_only(document_of(self));
    guint selected = ns_document_get_selection(document_of(self))->count;
    gboolean has_link = ns_toolbox_get_generated_link(toolbox_of(self)) != NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(ON_SELECTION); i++) {
        gboolean applies = ON_SELECTION[i].activate == rename_object ? selected == 1 : selected > 0;
        ns_window_enable_action(self, ON_SELECTION[i].name,
                                can_edit &&
                                    (applies || (has_link && ON_SELECTION[i].activate == delete_chosen)));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(ON_LEVEL); i++)
        ns_window_enable_action(self, ON_LEVEL[i].name,
                                ON_LEVEL[i].activate == select_all ? is_free : can_edit);
}

static void selection_changed(NsWindow *self)
{
    gboolean has_selection = ns_document_get_selection(document_of(self))->count > 0 ||
                             ns_toolbox_get_generated_link(toolbox_of(self));
    if (has_selection && !self->had_selection)
        gtk_stack_set_visible_child_name(self->panels, "object");
    self->had_selection = has_selection;
    update_actions(self);
}

void ns_window_init_edit(NsWindow *self)
{
    /* It stays enabled, or the arrows would move the focus out of the viewport. */
    static const GActionEntry NUDGE = {.name = "nudge", .activate = nudge, .parameter_type = "(iii)"};
    g_action_map_add_action_entries(G_ACTION_MAP(self), &NUDGE, 1, self);
    g_action_map_add_action_entries(G_ACTION_MAP(self), ON_SELECTION, G_N_ELEMENTS(ON_SELECTION), self);
    g_action_map_add_action_entries(G_ACTION_MAP(self), ON_LEVEL, G_N_ELEMENTS(ON_LEVEL), self);
    ns_connect(self->workspace, "selection-changed", selection_changed, self);
    ns_connect(self->workspace, "state-changed", update_actions, self);
    ns_connect(toolbox_of(self), "changed", selection_changed, self);
    update_actions(self);
}
