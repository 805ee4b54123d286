#include "viewport/legend.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

typedef enum Entry {
    ENTRY_WALKABLE,
    ENTRY_STALE,
    ENTRY_NOT_STATIC,
    ENTRY_GHOST,
    ENTRY_PATH,
    ENTRY_PARTIAL_PATH,
    ENTRY_COUNT,
} Entry;

struct _NsLegend {
    GtkBox parent_instance;
    GtkWidget *rows[ENTRY_COUNT];
    NsWorkspace *workspace;
    NsLevel *counted; /* the level that the counts hold for */
    int not_static, ghosts;
};

G_DEFINE_FINAL_TYPE(NsLegend, ns_legend, GTK_TYPE_BOX)

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user)
{
    const NsPalette *palette = ns_palette_get_current();
    const NsColor fills_and_edges[ENTRY_COUNT][2] = {
        [ENTRY_WALKABLE] = {palette->navmesh, palette->navmesh_outline},
        [ENTRY_STALE] = {0x90909080, 0x808080ff},
        [ENTRY_NOT_STATIC] = {palette->not_static.lit, palette->not_static.shade},
        [ENTRY_GHOST] = {palette->ghost.lit, palette->ghost.edge},
        [ENTRY_PATH] = {palette->path, palette->path},
        [ENTRY_PARTIAL_PATH] = {palette->partial_path, palette->partial_path},
    };
    Entry entry = GPOINTER_TO_INT(user);
    double inset = entry >= ENTRY_PATH ? height / 2.0 - 1 : 1;
    cairo_rectangle(cr, 1, inset, width - 2, height - 2 * inset);
    ns_cairo_set_color(cr, fills_and_edges[entry][0]);
    cairo_fill_preserve(cr);
    ns_cairo_set_color(cr, fills_and_edges[entry][1]);
    cairo_stroke(cr);
}

static void count_instances(NsLegend *self, const NsObject *object, int sign)
{
    for (guint i = 0; object && i < object->instance_count; i++)
        *(object->instances[i].is_ghost ? &self->ghosts : &self->not_static) +=
            sign * !object->instances[i].is_static;
}

static void object_changed(const NsObject *before, const NsObject *after, gpointer user)
{
    count_instances(user, before, -1);
    count_instances(user, after, 1);
}

static void update(NsLegend *self)
{
    g_autoptr(NsLevel) before = self->counted;
    self->counted = ns_level_ref(ns_workspace_get_level(self->workspace));
    ns_level_diff_objects(before, self->counted, object_changed, self);

    NsLiveBake *bake = ns_workspace_get_bake(self->workspace);
    NavPathStatus path = ns_path_preview_get_status(ns_workspace_get_path(self->workspace));
    gboolean has_mesh =
        ns_live_bake_get_mesh(bake) && nav_mesh_polygon_count(ns_live_bake_get_mesh(bake)) > 0;
    const gboolean shown[ENTRY_COUNT] = {
        [ENTRY_WALKABLE] = has_mesh && !ns_live_bake_get_stale(bake),
        [ENTRY_STALE] = has_mesh && ns_live_bake_get_stale(bake),
        [ENTRY_NOT_STATIC] = self->not_static > 0,
        [ENTRY_GHOST] = self->ghosts > 0,
        [ENTRY_PATH] = path == NAV_PATH_COMPLETE,
        [ENTRY_PARTIAL_PATH] = path == NAV_PATH_PARTIAL,
    };
    gboolean any = FALSE;
    for (Entry entry = 0; entry < ENTRY_COUNT; entry++) {
        gtk_widget_set_visible(self->rows[entry], shown[entry]);
        any = any || shown[entry];
    }
    gtk_widget_set_visible(GTK_WIDGET(self), any);
}

static void ns_legend_dispose(GObject *object)
{
    g_clear_object(&NS_LEGEND(object)->workspace);
    g_clear_pointer(&NS_LEGEND(object)->counted, ns_level_unref);
    G_OBJECT_CLASS(ns_legend_parent_class)->dispose(object);
}

static void ns_legend_class_init(NsLegendClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = ns_legend_dispose;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "legend");
}

static void ns_legend_init(NsLegend *self)
{
    const char *const names[ENTRY_COUNT] = {
        [ENTRY_WALKABLE] = _("Walkable"),
        [ENTRY_STALE] = _("Out of date"),
        [ENTRY_NOT_STATIC] = _("Not static"),
        [ENTRY_GHOST] = _("Cut or missing mesh"),
        [ENTRY_PATH] = _("Path"),
        [ENTRY_PARTIAL_PATH] = _("Partial path"),
    };
    for (Entry entry = 0; entry < ENTRY_COUNT; entry++) {
        GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 16, "content-height", 12,
                                         "valign", GTK_ALIGN_CENTER, NULL);
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, GINT_TO_POINTER(entry), NULL);
        ns_widget_follow_palette(swatch);
        self->rows[entry] = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append(GTK_BOX(self->rows[entry]), swatch);
        gtk_box_append(GTK_BOX(self->rows[entry]), gtk_label_new(names[entry]));
        gtk_box_append(GTK_BOX(self), self->rows[entry]);
    }
}

void ns_legend_bind(NsLegend *self, NsWorkspace *workspace)
{
    self->workspace = g_object_ref(workspace);
    ns_connect(workspace, "level-changed", update, self);
    ns_connect(workspace, "mesh-changed", update, self);
    ns_connect(workspace, "state-changed", update, self);
    ns_connect(ns_workspace_get_path(workspace), "changed", update, self);
    update(self);
}
