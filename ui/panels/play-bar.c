#include "panels/play-bar.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

/* In ticks: the timeline's least length, and how often it is redrawn in play. */
enum {
    LEAST_SPAN = 10 * NAV_TICKS_PER_SECOND,
    REDRAW_TICKS = 6,
};

struct _NsPlayBar {
    GtkBox parent_instance;
    GtkButton *play;
    GtkRange *timeline;
    GtkLabel *time;
    GtkMenuButton *speed;
    GMenu *speeds;
    NsPlayback *playback;
    guint64 shown_tick;
};

G_DEFINE_FINAL_TYPE(NsPlayBar, ns_play_bar, GTK_TYPE_BOX)

static void update_time(NsPlayBar *self)
{
    NsRun *run = ns_playback_get_run(self->playback);
    guint64 tick = run ? nav_sim_tick(ns_run_get_sim(run)) : 0;
    if (run && tick > 0 && ns_playback_get_playing(self->playback) &&
        tick / REDRAW_TICKS == self->shown_tick / REDRAW_TICKS)
        return;
    self->shown_tick = tick;
    guint64 first = run ? ns_run_get_first_tick(run) : 0, last = run ? ns_run_get_last_tick(run) : 0,
            minutes = tick / NAV_TICKS_PER_SECOND / 60;
    gulong count = run ? nav_sim_agent_count(ns_run_get_sim(run)) : 0;
    gtk_range_set_range(self->timeline, (double)first, (double)MAX(last, first + LEAST_SPAN));
    gtk_range_set_value(self->timeline, (double)tick);
    g_autofree char *text =
        g_strdup_printf(ngettext("%lu:%05.2f · %'lu agent", "%lu:%05.2f · %'lu agents", count),
                        (gulong)minutes, (double)tick / NAV_TICKS_PER_SECOND - 60 * (double)minutes, count);
    gtk_label_set_text(self->time, run ? text : _("Baking…"));
}

static char *describe_speed(double speed)
{
    g_autofree char *number = ns_format_number(speed, 2);
    return g_strconcat(number, "×", NULL);
}

static void update_state(NsPlayBar *self)
{
    double speed;
    g_object_get(self->playback, "speed", &speed, NULL);
    g_autofree char *label = describe_speed(speed);
    gtk_menu_button_set_label(self->speed, label);
    gtk_button_set_icon_name(self->play, ns_playback_get_playing(self->playback) ? "ns-pause-symbolic"
                                                                                 : "ns-play-symbolic");
    gtk_widget_set_visible(GTK_WIDGET(self), ns_playback_get_active(self->playback));
    update_time(self);
}

static gboolean scrubbed(NsPlayBar *self, GtkScrollType scroll, double tick)
{
    ns_playback_seek(self->playback, (guint64)MAX(round(tick), 0));
    return GDK_EVENT_STOP;
}

static void ns_play_bar_class_init(NsPlayBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_css_name(widget_class, "playbar");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/play-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, NsPlayBar, play);
    gtk_widget_class_bind_template_child(widget_class, NsPlayBar, timeline);
    gtk_widget_class_bind_template_child(widget_class, NsPlayBar, time);
    gtk_widget_class_bind_template_child(widget_class, NsPlayBar, speed);
    gtk_widget_class_bind_template_child(widget_class, NsPlayBar, speeds);
    gtk_widget_class_bind_template_callback(widget_class, scrubbed);
}

static void ns_play_bar_init(NsPlayBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_range_set_increments(self->timeline, 1, NAV_TICKS_PER_SECOND);
    for (int power = 0; ldexp(NS_SLOWEST_PLAY, power) <= NS_FASTEST_PLAY; power++) {
        g_autofree char *label = describe_speed(ldexp(NS_SLOWEST_PLAY, power));
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target(item, "win.speed", "d", ldexp(NS_SLOWEST_PLAY, power));
        g_menu_append_item(self->speeds, item);
    }
}

void ns_play_bar_bind(NsPlayBar *self, NsWorkspace *workspace)
{
    self->playback = ns_workspace_get_playback(workspace);
    ns_connect(self->playback, "notify", update_state, self);
    ns_connect(self->playback, "advanced", update_time, self);
    update_state(self);
}
