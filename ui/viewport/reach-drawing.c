#include "viewport/reach-drawing.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "widgets/common.h"

#define FILL_ALPHA 0xc8
#define SWATCH_EDGE 0x808080a0

/* Both sets stay apart for colour-blind eyes, on light ground and on dark. */
static NsColor color_of(const NsShading *shading, guint shade)
{
    /* Okabe and Ito's, with a violet for their black. */
    static const guint32 ISLANDS[NS_SHADE_STEPS] = {0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                                    0xf0e442, 0x0060b2, 0xd55e00, 0x5d3a9b};
    /* From light to dark, but never as dark as what cannot be reached. */
    static const guint32 BANDS[NS_SHADE_STEPS] = {0xfdea45, 0xaede3c, 0x55c667, 0x1fa88a,
                                                  0x22849b, 0x2f62b8, 0x5040c0, 0x7a1fb8};
    if (shade >= NS_SHADE_STEPS)
        return (shade == NS_SHADE_UNREACHABLE ? 0x2b2d31U : 0xb0503cU) << 8 | FILL_ALPHA;
    return (shading->band_seconds > 0 ? BANDS : ISLANDS)[shade] << 8 | FILL_ALPHA;
}

void ns_sketch_shading(NsSketch *sketch, const NsShading *shading)
{
    for (guint i = 0; shading && i < shading->triangles->len; i++) {
        const NsShadedTriangle *triangle = &g_array_index(shading->triangles, NsShadedTriangle, i);
        if (i == 0)
            ns_sketch_reset(sketch, triangle->corners[0]);
        ns_sketch_triangle(sketch, triangle->corners, NULL, color_of(shading, triangle->shade));
    }
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer color)
{
    cairo_rectangle(cr, 0, 0, width, height);
    ns_cairo_set_color(cr, GPOINTER_TO_UINT(color));
    cairo_fill_preserve(cr);
    ns_cairo_set_color(cr, SWATCH_EDGE);
    cairo_stroke(cr);
}

/* NULL if the legend has no row for it. */
static char *describe_shade(const NsShading *shading, guint shade)
{
    if (shading->areas[shade] <= 0)
        return NULL;
    if (shade >= NS_SHADE_STEPS)
        return g_strdup(shade == NS_SHADE_UNREACHABLE ? _("Unreachable") : _("Avoided"));
    if (shading->band_seconds == 0)
        return g_strdup_printf(
            _("%s m²"),
            ns_number_format_rounded(g_array_index(shading->island_areas, double, shade), 1).text);
    return g_strdup_printf(_("%s–%s s"), ns_number_format_rounded(shade * shading->band_seconds, 2).text,
                           ns_number_format_rounded((shade + 1) * shading->band_seconds, 2).text);
}

static char *describe_whole(const NsShading *shading)
{
    if (!shading)
        return g_strdup(_("For travel times, press P\nand click on the navmesh"));
    guint count = shading->island_areas->len;
    if (shading->band_seconds > 0)
        return g_strdup(_("Time from the start"));
    if (count > NS_SHADE_STEPS)
        return g_strdup_printf(_("Largest of %u islands"), count);
    return g_strdup_printf(ngettext("%u island", "%u islands", count), count);
}

static void update(GtkWidget *legend, NsReachPreview *reach)
{
    const NsShading *shading = ns_reach_preview_get_shading(reach);
    GtkWidget *row = gtk_widget_get_first_child(legend);
    g_autofree char *heading = describe_whole(shading);
    gtk_label_set_text(GTK_LABEL(row), heading);
    for (guint shade = 0; (row = gtk_widget_get_next_sibling(row)); shade++) {
        g_autofree char *text = shading ? describe_shade(shading, shade) : NULL;
        gtk_widget_set_visible(row, text != NULL);
        if (!text)
            continue;
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(gtk_widget_get_first_child(row)), draw_swatch,
                                       GUINT_TO_POINTER(color_of(shading, shade)), NULL);
        gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), text);
    }
    gtk_widget_set_visible(legend, shading || ns_reach_preview_lacks_origin(reach));
}

GtkWidget *ns_reach_legend_new(NsReachPreview *reach)
{
    GtkWidget *legend = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(legend), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, NULL));
    for (guint shade = 0; shade < NS_SHADE_COUNT; shade++) {
        GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 16,
                                                  "content-height", 12, "valign", GTK_ALIGN_CENTER, NULL));
        gtk_box_append(GTK_BOX(row), gtk_label_new(NULL));
        gtk_box_append(GTK_BOX(legend), row);
    }
    ns_connect(reach, "changed", update, legend);
    update(legend, reach);
    return legend;
}
