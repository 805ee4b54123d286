#include "app/application.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "plugin/plugins.h"
#include "window/window.h"

static void quit(GSimpleAction *action, GVariant *parameter, gpointer user)
{
    /* Each window may ask about unsaved changes, and stay. */
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(user));
    for (GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

static void about(GSimpleAction *action, GVariant *parameter, gpointer user)
{
    adw_show_about_window(gtk_application_get_active_window(user), "application-name", "Navsmith",
                          "application-icon", NS_APP_ID, "version", NS_VERSION, "license-type",
                          GTK_LICENSE_MIT_X11, "comments",
                          _("A level editor built round its navigation mesh"), NULL);
}

static void change_style(GSimpleAction *action, GVariant *state, gpointer user)
{
    const char *name = g_variant_get_string(state, NULL);
    AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;
    if (g_str_equal(name, "light"))
        scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
    else if (g_str_equal(name, "dark"))
        scheme = ADW_COLOR_SCHEME_FORCE_DARK;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
    g_simple_action_set_state(action, state);
}

/* GTK's inspector has Ctrl+Shift+D too, and would open in a dialog, or when that key's command is disabled.
 */
static gboolean ignore_inspector_key(GtkWindow *window)
{
    g_signal_stop_emission_by_name(window, "enable-debugging");
    return FALSE;
}

static void watch_new_windows(GListModel *windows, guint position, guint removed, guint added)
{
    for (guint i = position; i < position + added; i++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        g_signal_connect(window, "enable-debugging", G_CALLBACK(ignore_inspector_key), NULL);
    }
}

static void start_up(GApplication *application)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "quit", .activate = quit},
        {.name = "about", .activate = about},
        {.name = "style", .parameter_type = "s", .state = "'system'", .change_state = change_style},
    };
    ns_plugins_load();
    g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(watch_new_windows), NULL);
    gtk_window_set_default_icon_name(NS_APP_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(application), ACTIONS, G_N_ELEMENTS(ACTIONS), application);
}

static void activate(GApplication *application)
{
    NsWindow *window = ns_window_new(GTK_APPLICATION(application));
    ns_window_start(window);
    gtk_window_present(GTK_WINDOW(window));
    ns_window_offer_recovery(window);
}

static void open_files(GApplication *application, GFile **files, int count, const char *hint)
{
    for (int i = 0; i < count; i++) {
        NsWindow *window = ns_window_new(GTK_APPLICATION(application));
        gtk_window_present(GTK_WINDOW(window));
        ns_window_open(window, files[i]);
        if (i == count - 1)
            ns_window_offer_recovery(window);
    }
}

static int handle_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("navsmith %s\n", NS_VERSION);
    return EXIT_SUCCESS;
}

AdwApplication *ns_application_new(void)
{
    g_set_application_name("Navsmith");
    /* Each start is a process of its own, so that a crash takes only one level with it. */
    GApplication *application =
        G_APPLICATION(adw_application_new(NS_APP_ID, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE));
    g_signal_connect(application, "startup", G_CALLBACK(start_up), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(activate), NULL);
    g_signal_connect(application, "open", G_CALLBACK(open_files), NULL);
    g_signal_connect(application, "handle-local-options", G_CALLBACK(handle_options), NULL);
    g_application_add_main_option(application, "version", 0, 0, G_OPTION_ARG_NONE, _("Print the version"),
                                  NULL);
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_set_option_context_summary(
        application,
        _("Opens a level (.navlevel), a mesh (.obj, .gltf, .glb, .fbx) or a .navmesh in the editor."));
    return ADW_APPLICATION(application);
}
