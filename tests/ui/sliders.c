#include "sliders.h"

GtkWidget *find_slider(const char *label)
{
    /* On a busy machine, the pause before a drag would put a slider in GTK's mode for fine adjustment. */
    g_object_set(gtk_settings_get_default(), "gtk-long-press-time", 3600 * 1000, NULL);
    for (guint nth = 0;; nth++) {
        GtkWidget *row = find_widget("NsSettingRow", nth);
        if (g_str_equal(gtk_label_get_text(GTK_LABEL(find_widget_in(row, "GtkLabel"))), label))
            return find_widget_in(row, "GtkScale");
    }
}

Pixel pixel_of_slider(GtkWidget *slider, double value)
{
    GtkAdjustment *range = gtk_range_get_adjustment(GTK_RANGE(slider));
    double least = gtk_adjustment_get_lower(range), most = gtk_adjustment_get_upper(range);
    GdkRectangle trough;
    gtk_range_get_range_rect(GTK_RANGE(slider), &trough);
    return pixel_in_widget(slider, trough.x + trough.width * (value - least) / (most - least),
                           trough.y + trough.height / 2.0);
}
