#include "panels/welcome.h"

#include <glib/gi18n.h>

#include "base/files.h"
#include "document/samples.h"
#include "file/preferences.h"
#include "widgets/common.h"

enum {
    MAX_RECENT_SHOWN = 5
};

struct _NsWelcome {
    AdwBin parent_instance;
    GtkListBox *samples, *recent;
    GtkWidget *recent_box;
};

G_DEFINE_FINAL_TYPE(NsWelcome, ns_welcome, ADW_TYPE_BIN)

static void add_row(GtkListBox *list, const char *title, const char *subtitle, const char *action,
                    GVariant *target)
{
    g_autofree char *title_markup = g_markup_escape_text(title, -1);
    g_autofree char *subtitle_markup = g_markup_escape_text(subtitle, -1);
    gtk_list_box_append(list,
                        g_object_new(ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup,
                                     "title-lines", 1, "subtitle-lines", 1, "activatable", TRUE,
                                     "action-target", target, "action-name", action, NULL));
}

void ns_welcome_update(NsWelcome *self)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->recent, 0));)
        gtk_list_box_remove(self->recent, GTK_WIDGET(row));
    g_auto(GStrv) paths = ns_preferences_get_recent();
    for (guint i = 0; paths[i] && i < MAX_RECENT_SHOWN; i++) {
        g_autofree char *name = g_filename_display_basename(paths[i]);
        g_autofree char *folder = ns_describe_folder(paths[i]);
        add_row(self->recent, name, folder, "win.open-path", g_variant_new_bytestring(paths[i]));
    }
    gtk_widget_set_visible(self->recent_box, paths[0] != NULL);
}

static void ns_welcome_class_init(NsWelcomeClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, NsWelcome, samples);
    gtk_widget_class_bind_template_child(widget_class, NsWelcome, recent);
    gtk_widget_class_bind_template_child(widget_class, NsWelcome, recent_box);
}

static void ns_welcome_init(NsWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    const NsSample *sample;
    for (guint i = 0; (sample = ns_sample_get(i)); i++)
        add_row(self->samples, _(sample->title), _(sample->description), "win.open-sample",
                g_variant_new_uint32(i));
}
