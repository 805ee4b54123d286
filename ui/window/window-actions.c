/* The actions of the bake, the history and the view. */
#include <glib/gi18n.h>

#include "base/files.h"
#include "widgets/common.h"
#include "window/replace-dialog.h"
#include "window/window-private.h"

static NsLiveBake *bake_of(gpointer window)
{
    return ns_workspace_get_bake(NS_WINDOW(window)->workspace);
}

static void start_bake(NsWindow *self)
{
    ns_live_bake_bake(bake_of(self));
}

static void bake(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_window_finish_input(window);
    const char *level_path = ns_document_get_path(ns_live_bake_get_document(bake_of(window)));
    g_autofree char *asset_path = level_path ? ns_path_with_extension(level_path, "navmesh") : NULL;
    if (asset_path)
        ns_confirm_replacing(window, asset_path, start_bake);
    else
        start_bake(window);
}

static void cancel_bake(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_live_bake_cancel(bake_of(window));
}

static void clear(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GError) error = NULL;
    if (!ns_live_bake_clear(bake_of(window), &error))
        ns_window_show_error(window, _("Could Not Remove the Navmesh’s File"), error->message);
}

static void undo(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_window_finish_input(window);
    ns_document_undo(ns_workspace_get_document(NS_WINDOW(window)->workspace));
}

static void redo(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_document_redo(ns_workspace_get_document(NS_WINDOW(window)->workspace));
}

static void frame(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_viewport_frame(ns_window_get_viewport(window));
}

static void walk(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_path_preview_restart(ns_workspace_get_path(NS_WINDOW(window)->workspace));
    ns_viewport_refresh(ns_window_get_viewport(window));
}

static NsToolbox *toolbox_of(gpointer window)
{
    return ns_workspace_get_toolbox(NS_WINDOW(window)->workspace);
}

static void focus_viewport(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    gtk_widget_grab_focus(GTK_WIDGET(ns_window_get_viewport(window)));
}

/* From a text field, it only hands the keys back to the viewport. */
static void escape(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (GTK_IS_TEXT(gtk_window_get_focus(window)))
        focus_viewport(action, parameter, window);
    else
        ns_toolbox_escape(toolbox_of(window));
}

static void search(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_outliner_focus_search(NS_WINDOW(window)->outliner);
}

static void step_grid(GSimpleAction *action, GVariant *steps, gpointer window)
{
    ns_toolbox_step_grid(toolbox_of(window), g_variant_get_int32(steps));
}

static void view(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    NsViewport *viewport = ns_window_get_viewport(window);
    const char *name = g_variant_get_string(parameter, NULL);
    NsCamera angled = ns_camera_default(), now = *ns_viewport_get_camera(viewport);
    if (g_str_equal(name, "perspective") && now.orthographic)
        ns_viewport_look(viewport, angled.yaw, angled.pitch, FALSE);
    else if (!g_str_equal(name, "perspective"))
        ns_viewport_look(viewport, g_str_equal(name, "side") ? 90 : 0, g_str_equal(name, "top") ? 90 : 0,
                         TRUE);
}

static void details(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (NS_WINDOW(window)->details)
        ns_window_show_error(window, _("Details"), NS_WINDOW(window)->details);
}

void ns_window_enable_action(NsWindow *self, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name)),
                                enabled);
}

static void update_actions(NsWindow *self)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    const char *undo_name = ns_document_get_undo_name(document),
               *redo_name = ns_document_get_redo_name(document);
    g_autofree char *undo_tip =
        undo_name ? g_strdup_printf(_("Undo %s (Ctrl+Z)"), _(undo_name)) : g_strdup(_("Nothing to undo"));
    g_autofree char *redo_tip = redo_name ? g_strdup_printf(_("Redo %s (Ctrl+Shift+Z)"), _(redo_name))
                                          : g_strdup(_("Nothing to redo"));
    ns_widget_set_tooltip(self->undo, undo_tip);
    ns_widget_set_tooltip(self->redo, redo_tip);
    ns_window_enable_action(self, "undo", undo_name != NULL);
    ns_window_enable_action(self, "redo", redo_name != NULL);
}

static void tool_chosen(NsWindow *self)
{
    focus_viewport(NULL, NULL, self);
}

void ns_window_add_property_action(NsWindow *self, gpointer object, const char *property)
{
    g_autoptr(GPropertyAction) action = g_property_action_new(property, object, property);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void ns_window_init_actions(NsWindow *self)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "details", .activate = details},
        {.name = "bake", .activate = bake},
        {.name = "cancel-bake", .activate = cancel_bake},
        {.name = "clear", .activate = clear},
        {.name = "undo", .activate = undo},
        {.name = "redo", .activate = redo},
        {.name = "frame", .activate = frame},
        {.name = "walk", .activate = walk},
        {.name = "escape", .activate = escape},
        {.name = "focus-viewport", .activate = focus_viewport},
        {.name = "search", .activate = search},
        {.name = "step-grid", .activate = step_grid, .parameter_type = "i"},
        {.name = "view", .activate = view, .parameter_type = "s"},
    };
    static const char *const OVERLAYS[] = {"show-navmesh", "show-polygon-edges", "show-grid",
                                           "show-shadows", "show-cuts",          "show-grid-graph"};
    g_action_map_add_action_entries(G_ACTION_MAP(self), ACTIONS, G_N_ELEMENTS(ACTIONS), self);
    ns_window_add_property_action(self, self->workspace, "live");
    ns_window_add_property_action(self, self->workspace, "changed-on-disk");
    ns_window_add_property_action(self, ns_workspace_get_reach(self->workspace), "colour-by");
    ns_window_add_property_action(self, ns_workspace_get_survey(self->workspace), "show-rejected");
    ns_window_add_property_action(self, ns_workspace_get_changes(self->workspace), "show-changes");
    static const char *const TOOL_OPTIONS[] = {
        "tool", "snap", "grid", "local", "height-cut", "isolate", "show-markup", "show-generated-links"};
    for (gsize i = 0; i < G_N_ELEMENTS(TOOL_OPTIONS); i++)
        ns_window_add_property_action(self, toolbox_of(self), TOOL_OPTIONS[i]);
    ns_connect(toolbox_of(self), "notify::tool", tool_chosen, self);
    for (gsize i = 0; i < G_N_ELEMENTS(OVERLAYS); i++)
        ns_window_add_property_action(self, ns_window_get_viewport(self), OVERLAYS[i]);
    ns_connect(self->workspace, "state-changed", update_actions, self);
    update_actions(self);
}
