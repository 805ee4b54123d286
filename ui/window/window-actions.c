/* Runs and enables all the actions, and has those of the bake, the history, the view and play. */
#include <glib/gi18n.h>

#include "base/files.h"
#include "tools/height-cut.h"
#include "widgets/common.h"
#include "window/help.h"
#include "window/window-private.h"

static void start_bake(NsWindow *self)
{
    ns_live_bake_bake(ns_workspace_get_bake(self->workspace));
}

static void bake(NsWindow *self)
{
    const char *level_path = ns_document_get_path(ns_window_get_document(self));
    g_autofree char *asset_path = level_path ? ns_path_with_extension(level_path, "navmesh") : NULL;
    if (asset_path)
        ns_confirm_replacing(self, asset_path, start_bake);
    else
        start_bake(self);
}

static void clear(NsWindow *self)
{
    g_autoptr(GError) error = NULL;
    if (!ns_live_bake_clear(ns_workspace_get_bake(self->workspace), &error))
        ns_window_show_error(self, _("Could Not Remove the Navmesh’s File"), error->message);
}

static void walk(NsWindow *self)
{
    ns_path_preview_restart(ns_workspace_get_path(self->workspace));
    ns_viewport_refresh(ns_window_get_viewport(self));
}

/* From a text field, it only hands the keys back to the viewport. */
static void escape(NsWindow *self)
{
    if (GTK_IS_TEXT(gtk_window_get_focus(GTK_WINDOW(self))))
        gtk_widget_grab_focus(GTK_WIDGET(ns_window_get_viewport(self)));
    else
        ns_toolbox_escape(ns_workspace_get_toolbox(self->workspace));
}

static void search(NsWindow *self)
{
    ns_outliner_focus_search(self->outliner);
}

static void palette(NsWindow *self)
{
    ns_command_palette_toggle(self->palette);
}

static void step_grid(NsToolbox *toolbox, GVariant *steps)
{
    ns_toolbox_step_grid(toolbox, g_variant_get_int32(steps));
}

static void step_storey(NsToolbox *toolbox, GVariant *steps)
{
    ns_toolbox_step_storey(toolbox, g_variant_get_int32(steps));
}

static void view(NsWindow *self, GVariant *parameter)
{
    NsViewport *viewport = ns_window_get_viewport(self);
    const char *name = g_variant_get_string(parameter, NULL);
    NsCamera angled = ns_camera_default(), now = *ns_viewport_get_camera(viewport);
    if (g_str_equal(name, "perspective") && now.orthographic)
        ns_viewport_look(viewport, angled.yaw, angled.pitch, FALSE);
    else if (!g_str_equal(name, "perspective"))
        ns_viewport_look(viewport, g_str_equal(name, "side") ? 90 : 0, g_str_equal(name, "top") ? 90 : 0,
                         TRUE);
}

static void details(NsWindow *self)
{
    if (self->details)
        ns_window_show_error(self, _("Details"), self->details);
}

static void play(NsWindow *self)
{
    NsPlayback *playback = ns_workspace_get_playback(self->workspace);
    (ns_playback_get_playing(playback) ? ns_playback_pause : ns_playback_play)(playback);
    /* The driving keys are the viewport's. */
    gtk_widget_grab_focus(GTK_WIDGET(ns_window_get_viewport(self)));
}

static const NsAction own_actions[] = {
    {"details", .run = G_CALLBACK(details)},
    {"help", .run = G_CALLBACK(ns_window_show_help)},
    {"shortcuts", .run = G_CALLBACK(ns_window_show_shortcuts)},
    {"palette", .run = G_CALLBACK(palette), .needs = NS_NEEDS_EDITOR},
    {"plugins", .run = G_CALLBACK(ns_window_show_plugins)},
    {"bake", .run = G_CALLBACK(bake), .needs = NS_NEEDS_WRITABLE | NS_NEEDS_FINISHED_INPUT},
    {"cancel-bake", .run = G_CALLBACK(ns_live_bake_cancel), .receiver = NS_ON_BAKE},
    {"clear", .run = G_CALLBACK(clear), .needs = NS_NEEDS_WRITABLE},
    {"undo", .run = G_CALLBACK(ns_document_undo), .needs = NS_NEEDS_UNDO | NS_NEEDS_FINISHED_INPUT,
     .receiver = NS_ON_DOCUMENT},
    {"redo", .run = G_CALLBACK(ns_document_redo), .needs = NS_NEEDS_REDO, .receiver = NS_ON_DOCUMENT},
    {"frame", .run = G_CALLBACK(ns_viewport_frame), .receiver = NS_ON_VIEWPORT},
    {"walk", .run = G_CALLBACK(walk)},
    {"escape", .run = G_CALLBACK(escape)},
    {"focus-viewport", .run = G_CALLBACK(gtk_widget_grab_focus), .receiver = NS_ON_VIEWPORT},
    {"search", .run = G_CALLBACK(search)},
    {"step-grid", .run = G_CALLBACK(step_grid), .receiver = NS_ON_TOOLBOX, .parameter_type = "i"},
    {"step-storey", .run = G_CALLBACK(step_storey), .receiver = NS_ON_TOOLBOX, .parameter_type = "i"},
    {"add-bookmark", .run = G_CALLBACK(ns_viewport_add_bookmark), .receiver = NS_ON_VIEWPORT},
    {"view", .run = G_CALLBACK(view), .parameter_type = "s"},
    {"play", .run = G_CALLBACK(play), .needs = NS_NEEDS_FINISHED_INPUT},
    {"step", .run = G_CALLBACK(ns_playback_step), .needs = NS_NEEDS_FINISHED_INPUT,
     .receiver = NS_ON_PLAYBACK},
    {"stop", .run = G_CALLBACK(ns_playback_stop), .receiver = NS_ON_PLAYBACK},
    {0},
};

static void activate(GSimpleAction *simple, GVariant *parameter, const NsAction *action)
{
    NsWindow *self = g_object_get_data(G_OBJECT(simple), "ns-window");
    if (action->needs & NS_NEEDS_FINISHED_INPUT)
        ns_window_finish_input(self);
    const gpointer receivers[] = {
        [NS_ON_WINDOW] = self,
        [NS_ON_DOCUMENT] = ns_window_get_document(self),
        [NS_ON_BAKE] = ns_workspace_get_bake(self->workspace),
        [NS_ON_TOOLBOX] = ns_workspace_get_toolbox(self->workspace),
        [NS_ON_PLAYBACK] = ns_workspace_get_playback(self->workspace),
        [NS_ON_VIEWPORT] = ns_window_get_viewport(self),
    };
    ((void (*)(gpointer, GVariant *, GSimpleAction *))action->run)(receivers[action->receiver], parameter,
                                                                   simple);
}

GSimpleAction *ns_window_add_action(NsWindow *self, const char *name, const NsAction *action)
{
    GSimpleAction *simple = g_simple_action_new(name, (const GVariantType *)action->parameter_type);
    g_object_set_data(G_OBJECT(simple), "ns-window", self);
    g_signal_connect(simple, "activate", G_CALLBACK(activate), (gpointer)action);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(simple));
    g_hash_table_insert(self->needs, simple, GUINT_TO_POINTER(action->needs));
    return simple;
}

static void set_enabled(gpointer action, gpointer needs, gpointer met)
{
    g_simple_action_set_enabled(action, !(GPOINTER_TO_UINT(needs) & ~GPOINTER_TO_UINT(met)));
}

static void enable_actions(NsWindow *self)
{
    NsDocument *document = ns_window_get_document(self);
    guint selected = ns_document_get_selection(document)->count, met = NS_NEEDS_FINISHED_INPUT;
    gboolean has_link = ns_toolbox_get_generated_link(ns_workspace_get_toolbox(self->workspace)) != NULL;
    met |= ns_document_is_read_only(document) ? 0 : NS_NEEDS_WRITABLE;
    met |= ns_document_in_gesture(document) ? 0 : NS_NEEDS_NO_GESTURE;
    met |= selected > 0 ? NS_NEEDS_SELECTION : 0;
    met |= selected == 1 ? NS_NEEDS_ONE_OBJECT : 0;
    met |= selected > 0 || has_link ? NS_NEEDS_DELETABLE : 0;
    met |= ns_document_get_undo_name(document) ? NS_NEEDS_UNDO : 0;
    met |= ns_document_get_redo_name(document) ? NS_NEEDS_REDO : 0;
    met |= gtk_widget_get_sensitive(self->editor) ? NS_NEEDS_EDITOR : 0;
    g_hash_table_foreach(self->needs, set_enabled, GUINT_TO_POINTER(met));
}

static void name_step(GtkWidget *button, const char *step, const char *format, const char *otherwise)
{
    g_autofree char *pattern = ns_text_with_keys(format);
    g_autoptr(GString) tip = g_string_new(step ? pattern : otherwise);
    g_string_replace(tip, "%s", step ? _(step) : "", 1);
    ns_widget_set_tooltip(button, tip->str);
}

static void update_actions(NsWindow *self)
{
    NsDocument *document = ns_window_get_document(self);
    name_step(self->undo, ns_document_get_undo_name(document), _("Undo %s ({win.undo})"),
              _("Nothing to undo"));
    name_step(self->redo, ns_document_get_redo_name(document), _("Redo %s ({win.redo})"),
              _("Nothing to redo"));
    enable_actions(self);
}

/* Each writable property of the object's own class is the state of an action of that name. */
static void add_property_actions(NsWindow *self, gpointer object)
{
    guint count;
    g_autofree GParamSpec **specs = g_object_class_list_properties(G_OBJECT_GET_CLASS(object), &count);
    for (guint i = 0; i < count; i++) {
        if (specs[i]->owner_type != G_OBJECT_TYPE(object) || !(specs[i]->flags & G_PARAM_WRITABLE))
            continue;
        g_autoptr(GPropertyAction) action = g_property_action_new(specs[i]->name, object, specs[i]->name);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
}

void ns_window_init_actions(NsWindow *self)
{
    static const NsAction *const LISTS[] = {own_actions,       ns_arrange_actions, ns_edit_actions,
                                            ns_export_actions, ns_file_actions,    ns_import_actions,
                                            ns_prefab_actions, ns_project_actions};
    self->needs = g_hash_table_new_full(NULL, NULL, g_object_unref, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(LISTS); i++)
        for (const NsAction *action = LISTS[i]; action->name; action++)
            ns_window_add_action(self, action->name, action);

    NsWorkspace *workspace = self->workspace;
    NsToolbox *toolbox = ns_workspace_get_toolbox(workspace);
    const gpointer objects[] = {workspace,
                                toolbox,
                                ns_window_get_viewport(self),
                                ns_workspace_get_reach(workspace),
                                ns_workspace_get_chokepoints(workspace),
                                ns_workspace_get_sight(workspace),
                                ns_workspace_get_survey(workspace),
                                ns_workspace_get_changes(workspace),
                                ns_workspace_get_report(workspace),
                                ns_workspace_get_playback(workspace)};
    for (gsize i = 0; i < G_N_ELEMENTS(objects); i++)
        add_property_actions(self, objects[i]);

    ns_connect(toolbox, "notify::tool", gtk_widget_grab_focus, ns_window_get_viewport(self));
    ns_connect(toolbox, "changed", enable_actions, self);
    ns_connect(workspace, "selection-changed", enable_actions, self);
    ns_connect(self->editor, "notify::sensitive", enable_actions, self);
    ns_connect(workspace, "state-changed", update_actions, self);
    ns_connect(ns_keymap_get(), "changed", update_actions, self);
    update_actions(self);
}
