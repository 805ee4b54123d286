#include "panels/sample-bar.h"

#include <glib/gi18n.h>

#include "document/samples.h"
#include "nav/play/actors.h"
#include "widgets/common.h"
#include "widgets/keymap.h"

struct _NsSampleBar {
    GtkBox parent_instance;
    GtkLabel *tip;
    GtkWidget *play;
    AdwButtonContent *play_content;
};

G_DEFINE_FINAL_TYPE(NsSampleBar, ns_sample_bar, GTK_TYPE_BOX)

static void opened(NsSampleBar *self, NsWorkspace *workspace)
{
    const NsSample *sample = ns_sample_of_document(ns_workspace_get_document(workspace));
    gtk_widget_set_visible(GTK_WIDGET(self), sample != NULL);
    if (!sample)
        return;
    g_autofree char *tip = ns_text_with_keys(_(sample->tip));
    gtk_label_set_text(self->tip, tip);
    g_autoptr(GArray) actors = ns_list_actors(ns_workspace_get_level(workspace), NULL);
    gtk_widget_set_visible(self->play, actors->len > 0);
}

static void update_play_button(NsSampleBar *self, GParamSpec *spec, NsPlayback *playback)
{
    gboolean is_playing = ns_playback_get_playing(playback);
    g_object_set(self->play_content, "label", is_playing ? _("Pause") : _("Play"), "icon-name",
                 is_playing ? "ns-pause-symbolic" : "ns-play-symbolic", NULL);
}

static void dismiss(GtkWidget *self)
{
    gtk_widget_set_visible(self, FALSE);
}

static void ns_sample_bar_class_init(NsSampleBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_css_name(widget_class, "samplebar");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/sample-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, NsSampleBar, tip);
    gtk_widget_class_bind_template_child(widget_class, NsSampleBar, play);
    gtk_widget_class_bind_template_child(widget_class, NsSampleBar, play_content);
    gtk_widget_class_bind_template_callback(widget_class, dismiss);
}

static void ns_sample_bar_init(NsSampleBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ns_sample_bar_new(NsWorkspace *workspace)
{
    NsSampleBar *self = g_object_new(NS_TYPE_SAMPLE_BAR, NULL);
    ns_connect(workspace, "opened", opened, self);
    ns_connect(ns_workspace_get_playback(workspace), "notify::playing", update_play_button, self);
    return GTK_WIDGET(self);
}
