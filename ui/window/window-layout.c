/* Remembers the window's size, its panes and the view's switches from one run to the next. */
#include "file/preferences.h"
#include "widgets/common.h"
#include "window/window-private.h"

#define GROUP "Window"
#define LEAST_PANE 150
#define LEAST_VIEW 520

/* Each is an action whose state is kept. */
static const char *const KEPT_STATES[] = {
    "live", "show-navmesh", "show-polygon-edges",  "show-cuts", "show-grid", "show-shadows", "snap",
    "grid", "local",        "show-generated-links"};

static int get_size(GKeyFile *preferences, const char *key, int fallback, int least)
{
    int size = g_key_file_get_integer(preferences, GROUP, key, NULL);
    return size >= least && size < G_MAXINT16 ? size : fallback;
}

static void restore_state(GKeyFile *preferences, gpointer map, const char *name)
{
    GAction *action = g_action_map_lookup_action(map, name);
    g_autofree char *text = g_key_file_get_value(preferences, GROUP, name, NULL);
    g_autoptr(GVariant) state =
        text ? g_variant_parse(g_action_get_state_type(action), text, NULL, NULL, NULL) : NULL;
    if (state)
        g_action_change_state(action, state);
}

static void save_state(GKeyFile *preferences, gpointer map, const char *name)
{
    g_autoptr(GVariant) state = g_action_get_state(g_action_map_lookup_action(map, name));
    g_autofree char *text = g_variant_print(state, FALSE);
    g_key_file_set_value(preferences, GROUP, name, text);
}

/* A pane's position counts from the left, so the right one can be set only once its width is known. */
static void pane_laid_out(NsWindow *self)
{
    int width = gtk_widget_get_width(GTK_WIDGET(self->right_pane));
    if (width == 0 || self->wanted_panel_width == 0)
        return;
    gtk_paned_set_position(self->right_pane, MAX(width - self->wanted_panel_width, LEAST_VIEW));
    self->wanted_panel_width = 0;
}

void ns_window_restore_layout(NsWindow *self)
{
    g_autoptr(GKeyFile) preferences = ns_preferences_load();
    int width = get_size(preferences, "width", 1280, 2 * LEAST_PANE + LEAST_VIEW);
    int left = get_size(preferences, "outliner-width", 190, LEAST_PANE),
        right = get_size(preferences, "panel-width", 0, LEAST_PANE);
    gtk_window_set_default_size(GTK_WINDOW(self), width, get_size(preferences, "height", 720, 400));
    if (g_key_file_get_boolean(preferences, GROUP, "maximized", NULL))
        gtk_window_maximize(GTK_WINDOW(self));
    gtk_paned_set_position(self->left_pane, left);
    self->wanted_panel_width = right;
    ns_connect(self->right_pane, "notify::max-position", pane_laid_out, self);
    for (gsize i = 0; i < G_N_ELEMENTS(KEPT_STATES); i++)
        restore_state(preferences, self, KEPT_STATES[i]);
    restore_state(preferences, gtk_window_get_application(GTK_WINDOW(self)), "style");
}

static void note_layout(GKeyFile *preferences, gpointer window)
{
    NsWindow *self = window;
    int width = 0, height = 0, panes = gtk_widget_get_width(GTK_WIDGET(self->right_pane));
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    g_key_file_set_integer(preferences, GROUP, "width", width);
    g_key_file_set_integer(preferences, GROUP, "height", height);
    g_key_file_set_boolean(preferences, GROUP, "maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
    g_key_file_set_integer(preferences, GROUP, "outliner-width", gtk_paned_get_position(self->left_pane));
    if (panes > 0)
        g_key_file_set_integer(preferences, GROUP, "panel-width",
                               panes - gtk_paned_get_position(self->right_pane));
    for (gsize i = 0; i < G_N_ELEMENTS(KEPT_STATES); i++)
        save_state(preferences, self, KEPT_STATES[i]);
    save_state(preferences, gtk_window_get_application(GTK_WINDOW(self)), "style");
}

void ns_window_save_layout(NsWindow *self)
{
    /* The window is closing, and a lost layout is no reason to hold it open. */
    g_autoptr(GError) error = NULL;
    if (!ns_preferences_edit(note_layout, self, &error))
        g_printerr("navsmith: %s\n", error->message);
}
