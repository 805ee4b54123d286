/* Keys that work anywhere in the window, unless the focused widget has a use for them. As application
 * accelerators they would be taken from text fields. */
#include "window/window-private.h"

static const struct {
    const char *trigger;
    const char *action;
} KEYS[] = {
    {"<Control>z", "win.undo"}, {"<Control><Shift>z|<Control>y", "win.redo"},
    {"f", "win.frame"},         {"n", "win.show-navmesh"},
    {"space", "win.walk"},      {"Escape", "win.escape"},
};

void ns_window_init_keys(NsWindow *self)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    for (gsize i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) target = NULL;
        g_action_parse_detailed_name(KEYS[i].action, &name, &target, NULL);
        GtkShortcut *shortcut =
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(KEYS[i].trigger), gtk_named_action_new(name));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
    }
    /* On the content, so that these come before the window's own uses of Space and the arrows. */
    gtk_widget_add_controller(adw_application_window_get_content(ADW_APPLICATION_WINDOW(self)), controller);
}
