#include "panels/welcome.h"

#include <glib/gi18n.h>

#include "base/files.h"
#include "document/samples.h"
#include "file/preferences.h"
#include "widgets/common.h"

enum {
    MAX_RECENT_SHOWN = 5,
    CARD_WIDTH = 216,
};

struct _NsWelcome {
    AdwBin parent_instance;
    GtkFlowBox *samples;
    GtkListBox *recent;
    GtkWidget *recent_box;
};

G_DEFINE_FINAL_TYPE(NsWelcome, ns_welcome, ADW_TYPE_BIN)

static GtkWidget *recent_row_new(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = ns_describe_folder(path);
    g_autofree char *title = g_markup_escape_text(name, -1);
    g_autofree char *subtitle = g_markup_escape_text(folder, -1);
    return g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "title-lines", 1,
                        "subtitle-lines", 1, "activatable", TRUE, "action-target",
                        g_variant_new_bytestring(path), "action-name", "win.open-path", NULL);
}

static GtkWidget *sample_card_new(guint index)
{
    const NsSample *sample = ns_sample_get(index);
    g_autofree char *file = ns_path_with_extension(sample->file, "png");
    g_autofree char *resource = g_strconcat(NS_RESOURCE_PATH "/thumbnails/", file, NULL);
    GtkWidget *picture = gtk_picture_new_for_resource(resource);
    GtkWidget *title = ns_label_new(_(sample->title)), *description = ns_label_new(_(sample->description));
    gtk_widget_set_overflow(picture, GTK_OVERFLOW_HIDDEN);
    gtk_widget_add_css_class(title, "heading");
    gtk_widget_add_css_class(description, "caption");
    gtk_label_set_wrap(GTK_LABEL(description), TRUE);
    GtkWidget *content = ns_box_new(GTK_ORIENTATION_VERTICAL, 2, picture, title, description, NULL);
    /* Left alone, the picture would ask for its full size, which is for dense screens. */
    GtkWidget *clamp = g_object_new(ADW_TYPE_CLAMP, "maximum-size", CARD_WIDTH, "tightening-threshold",
                                    CARD_WIDTH, "width-request", CARD_WIDTH, "child", content, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", clamp, "has-frame", FALSE, "action-target",
                                     g_variant_new_uint32(index), "action-name", "win.open-sample", NULL);
    ns_widget_set_accessible_name(button, _(sample->title));
    return g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL);
}

void ns_welcome_update(NsWelcome *self)
{
    /* Not sooner, since a window that opens a file need not decode the pictures. */
    if (!gtk_flow_box_get_child_at_index(self->samples, 0))
        for (guint i = 0; ns_sample_get(i); i++)
            gtk_flow_box_append(self->samples, sample_card_new(i));

    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->recent, 0));)
        gtk_list_box_remove(self->recent, GTK_WIDGET(row));
    g_auto(GStrv) paths = ns_preferences_get_recent();
    for (guint i = 0; paths[i] && i < MAX_RECENT_SHOWN; i++)
        gtk_list_box_append(self->recent, recent_row_new(paths[i]));
    gtk_widget_set_visible(self->recent_box, paths[0] != NULL);
}

static void ns_welcome_class_init(NsWelcomeClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_css_name(widget_class, "welcome");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, NsWelcome, samples);
    gtk_widget_class_bind_template_child(widget_class, NsWelcome, recent);
    gtk_widget_class_bind_template_child(widget_class, NsWelcome, recent_box);
}

static void ns_welcome_init(NsWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
