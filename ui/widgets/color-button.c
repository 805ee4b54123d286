#include "widgets/color-button.h"

#include <glib/gi18n.h>

#include "render/label-pass.h"
#include "widgets/common.h"

enum {
    SWATCH_SIZE = 18,
    COLUMNS = 6,
};

/* Muted, so that the navmesh and the markup stand out from them. */
static const struct {
    const char *name;
    NsColor color;
} presets[] = {
    {N_("Plaster"), 0xf0e6d2ff}, {N_("Sand"), 0xdcc08cff},     {N_("Wood"), 0xb08458ff},
    {N_("Brick"), 0xb8705cff},   {N_("Rose"), 0xd8a8a8ff},     {N_("Plum"), 0x947ca0ff},
    {N_("Stone"), 0xa8a49cff},   {N_("Charcoal"), 0x5c6066ff}, {N_("Slate"), 0x7c90a4ff},
    {N_("Teal"), 0x6ca49cff},    {N_("Moss"), 0x7c9460ff},     {N_("Sage"), 0xb4c49cff},
};

struct _NsColorButton {
    AdwBin parent_instance;
    GtkWidget *menu, *swatch;
};

G_DEFINE_FINAL_TYPE(NsColorButton, ns_color_button, ADW_TYPE_BIN)

static guint chosen_signal;

static NsColor color_of(gpointer widget)
{
    return GPOINTER_TO_UINT(g_object_get_data(widget, "color"));
}

static void draw_swatch(GtkDrawingArea *swatch, cairo_t *cr, int width, int height, gpointer user)
{
    cairo_arc(cr, width / 2.0, height / 2.0, MIN(width, height) / 2.0 - 1, 0, 2 * G_PI);
    ns_cairo_set_color(cr, color_of(swatch));
    cairo_fill_preserve(cr);
    cairo_set_line_width(cr, 1);
    cairo_set_source_rgba(cr, 0.5, 0.5, 0.5, 0.8);
    cairo_stroke(cr);
}

static GtkWidget *new_swatch(NsColor color)
{
    GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE, "content-height",
                                     SWATCH_SIZE, NULL);
    g_object_set_data(G_OBJECT(swatch), "color", GUINT_TO_POINTER(color));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, NULL, NULL);
    return swatch;
}

static void preset_clicked(NsColorButton *self, GtkButton *button)
{
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->menu));
    g_signal_emit(self, chosen_signal, 0, color_of(gtk_button_get_child(button)));
    ns_widget_return_keys(self);
}

guint32 ns_color_chooser_get_rgb(GtkColorChooser *chooser)
{
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(chooser, &rgba);
    return (guint32)(lroundf(rgba.red * 255) << 16 | lroundf(rgba.green * 255) << 8 |
                     lroundf(rgba.blue * 255));
}

static void dialog_answered(NsColorButton *self, int response, GtkColorChooser *dialog)
{
    if (response == GTK_RESPONSE_OK)
        g_signal_emit(self, chosen_signal, 0, ns_color_chooser_get_rgb(dialog) << 8 | 0xff);
    gtk_window_destroy(GTK_WINDOW(dialog));
}

static void custom_clicked(NsColorButton *self)
{
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->menu));
    GdkRGBA rgba = ns_color_to_rgba(color_of(self->swatch) ? color_of(self->swatch) : presets[0].color);
    GtkWidget *dialog =
        gtk_color_chooser_dialog_new(_("Colour"), GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
    g_object_set(dialog, "modal", TRUE, "destroy-with-parent", TRUE, "use-alpha", FALSE, "rgba", &rgba,
                 "show-editor", TRUE, NULL);
    ns_connect(dialog, "response", dialog_answered, self);
    gtk_window_present(GTK_WINDOW(dialog));
}

static GtkWidget *new_choices(NsColorButton *self)
{
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4, "column-homogeneous", TRUE, NULL);
    int count = G_N_ELEMENTS(presets);
    for (int i = 0; i < count; i++) {
        GtkWidget *button = ns_icon_button_new("", _(presets[i].name));
        gtk_button_set_child(GTK_BUTTON(button), new_swatch(presets[i].color));
        ns_connect(button, "clicked", preset_clicked, self);
        gtk_grid_attach(grid, button, i % COLUMNS, i / COLUMNS, 1, 1);
    }
    GtkWidget *none = gtk_button_new_with_label(_("None")), *custom = gtk_button_new_with_label(_("Custom…"));
    ns_connect(none, "clicked", preset_clicked, self);
    ns_connect(custom, "clicked", custom_clicked, self);
    gtk_grid_attach(grid, none, 0, count / COLUMNS, COLUMNS / 2, 1);
    gtk_grid_attach(grid, custom, COLUMNS / 2, count / COLUMNS, COLUMNS / 2, 1);
    return GTK_WIDGET(grid);
}

static void ns_color_button_class_init(NsColorButtonClass *klass)
{
    chosen_signal = g_signal_new("chosen", NS_TYPE_COLOR_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ns_color_button_init(NsColorButton *self)
{
    self->swatch = new_swatch(0);
    self->menu = g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->swatch, "popover",
                              g_object_new(GTK_TYPE_POPOVER, "child", new_choices(self), NULL), NULL);
    ns_widget_set_accessible_name(self->menu, _("Choose a Colour"));
    adw_bin_set_child(ADW_BIN(self), self->menu);
}

GtkWidget *ns_color_button_new(void)
{
    return g_object_new(NS_TYPE_COLOR_BUTTON, NULL);
}

void ns_color_button_show(NsColorButton *self, NsColor color)
{
    g_object_set_data(G_OBJECT(self->swatch), "color", GUINT_TO_POINTER(color));
    gtk_widget_queue_draw(self->swatch);
}
