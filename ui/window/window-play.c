/* The actions of a run. */
#include "widgets/common.h"
#include "window/window-private.h"

static NsPlayback *playback_of(gpointer window)
{
    return ns_workspace_get_playback(NS_WINDOW(window)->workspace);
}

static void play(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_window_finish_input(window);
    if (ns_playback_get_playing(playback_of(window)))
        ns_playback_pause(playback_of(window));
    else
        ns_playback_play(playback_of(window));
    /* The driving keys are the viewport's. */
    gtk_widget_grab_focus(GTK_WIDGET(ns_window_get_viewport(window)));
}

static void step(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_window_finish_input(window);
    ns_playback_step(playback_of(window));
}

static void stop(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_playback_stop(playback_of(window));
}

static void show_state(NsWindow *self)
{
    gtk_button_set_icon_name(self->play, ns_playback_get_playing(playback_of(self)) ? "ns-pause-symbolic"
                                                                                    : "ns-play-symbolic");
}

void ns_window_init_play(NsWindow *self)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "play", .activate = play},
        {.name = "step", .activate = step},
        {.name = "stop", .activate = stop},
    };
    static const char *const OPTIONS[] = {"show-paths",  "show-states", "show-velocities",
                                          "show-trails", "show-heat",   "follow"};
    g_action_map_add_action_entries(G_ACTION_MAP(self), ACTIONS, G_N_ELEMENTS(ACTIONS), self);
    for (gsize i = 0; i < G_N_ELEMENTS(OPTIONS); i++)
        ns_window_add_property_action(self, ns_window_get_viewport(self), OPTIONS[i]);
    ns_window_add_property_action(self, playback_of(self), "speed");
    ns_connect(playback_of(self), "notify::playing", show_state, self);
}
