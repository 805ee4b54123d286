#include "viewport/legend.h"

#include <glib/gi18n.h>

#include "model/kinds/route.h"
#include "viewport/reach-drawing.h"
#include "widgets/common.h"

#define TINT_EDGE 0x80808080

typedef enum Entry {
    /* The entries before it are areas, by id. */
    ENTRY_STALE = NAV_MAX_AREAS,
    ENTRY_NOT_STATIC,
    ENTRY_GHOST,
    ENTRY_OBSTACLE,
    ENTRY_ROUTE,
    ENTRY_PATH,
    ENTRY_PARTIAL_PATH,
    ENTRY_REJECTED, /* plus a NavReason */
    ENTRY_GAINED = ENTRY_REJECTED + NAV_REASON_UNANCHORED + 1,
    ENTRY_LOST,
    ENTRY_COUNT,
} Entry;

struct _NsLegend {
    GtkBox parent_instance;
    GtkWidget *rows[ENTRY_COUNT];
    NsWorkspace *workspace;
    NsLevel *counted; /* the level that the counts hold for */
    int counts[ENTRY_COUNT];
};

G_DEFINE_FINAL_TYPE(NsLegend, ns_legend, GTK_TYPE_BOX)

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user)
{
    const NsPalette *palette = ns_palette_get_current();
    NsColor fills_and_edges[ENTRY_COUNT][2] = {
        [ENTRY_OBSTACLE] = {palette->obstacle.lit, palette->obstacle.edge},
        [ENTRY_ROUTE] = {palette->route, palette->route},
        [ENTRY_STALE] = {0x90909080, 0x808080ff},
        [ENTRY_NOT_STATIC] = {palette->not_static.lit, palette->not_static.shade},
        [ENTRY_GHOST] = {palette->ghost.lit, palette->ghost.edge},
        [ENTRY_PATH] = {palette->path, palette->path},
        [ENTRY_PARTIAL_PATH] = {palette->partial_path, palette->partial_path},
        [ENTRY_GAINED] = {palette->changes[NAV_CHANGE_GAINED], TINT_EDGE},
        [ENTRY_LOST] = {palette->changes[NAV_CHANGE_LOST], TINT_EDGE},
    };
    for (Entry tint = ENTRY_REJECTED; tint < ENTRY_GAINED; tint++) {
        fills_and_edges[tint][0] = ns_color_for_reason(tint - ENTRY_REJECTED);
        fills_and_edges[tint][1] = TINT_EDGE;
    }
    Entry entry = GPOINTER_TO_INT(user);
    NsLegend *self = NS_LEGEND(gtk_widget_get_ancestor(GTK_WIDGET(area), NS_TYPE_LEGEND));
    const NsArea *type = ns_level_find_area(self->counted, entry);
    double inset = entry >= ENTRY_ROUTE && entry < ENTRY_REJECTED ? height / 2.0 - 1 : 1;
    cairo_rectangle(cr, 1, inset, width - 2, height - 2 * inset);
    ns_cairo_set_color(cr, type ? ns_palette_area_fill(palette, type->color) : fills_and_edges[entry][0]);
    cairo_fill_preserve(cr);
    ns_cairo_set_color(cr, type ? type->color << 8 | 0xff : fills_and_edges[entry][1]);
    cairo_stroke(cr);
}

static void count_instances(NsLegend *self, const NsObject *object, int sign)
{
    if (!object)
        return;
    self->counts[ENTRY_OBSTACLE] += sign * (object->kind->look == NS_LOOK_OBSTACLE);
    self->counts[ENTRY_ROUTE] += sign * (ns_as_route(object) != NULL);
    self->counts[object->surface.area] += sign * (object->kind->bake_role == NAV_ROLE_VOLUME);
    for (guint i = 0; !ns_object_is_markup(object) && i < object->instance_count; i++)
        self->counts[object->instances[i].is_ghost ? ENTRY_GHOST : ENTRY_NOT_STATIC] +=
            sign * (!object->instances[i].is_static && object->shape != NS_SHAPE_LADDER);
}

static gboolean show_area(NsLegend *self, guint id)
{
    const NsArea *area = ns_level_find_area(self->counted, id);
    GtkLabel *label = GTK_LABEL(gtk_widget_get_last_child(self->rows[id]));
    if (area && !g_str_equal(gtk_label_get_text(label), area->name))
        gtk_label_set_text(label, area->name);
    return area != NULL;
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
        [ENTRY_STALE] = has_mesh && ns_live_bake_get_stale(bake),
        [ENTRY_PATH] = path == NAV_PATH_COMPLETE,
        [ENTRY_PARTIAL_PATH] = path == NAV_PATH_PARTIAL,
    };
    guint32 areas =
        has_mesh && !ns_live_bake_get_stale(bake) ? nav_mesh_area_ids(ns_live_bake_get_mesh(bake)) : 0;
    NsReachPreview *reach = ns_workspace_get_reach(self->workspace);
    if (ns_reach_preview_get_shading(reach))
        areas = 0;
    gboolean any = ns_reach_preview_get_shading(reach) || ns_reach_preview_lacks_origin(reach);
    guint32 tints = ns_tints_get_kinds(ns_live_survey_get_tints(ns_workspace_get_survey(self->workspace))) |
                    ns_tints_get_kinds(ns_change_preview_get_tints(ns_workspace_get_changes(self->workspace)))
                        << (ENTRY_GAINED - ENTRY_REJECTED);
    gboolean is_recoloured = before && !ns_level_areas_equal(before, self->counted);
    for (Entry entry = 0; entry < ENTRY_COUNT; entry++) {
        gboolean is_shown = shown[entry] || self->counts[entry] > 0;
        if (entry < ENTRY_STALE)
            is_shown = (is_shown || areas >> entry & 1) && show_area(self, entry);
        if (entry >= ENTRY_REJECTED)
            is_shown = tints >> (entry - ENTRY_REJECTED) & 1;
        if (is_recoloured)
            gtk_widget_queue_draw(gtk_widget_get_first_child(self->rows[entry]));
        gtk_widget_set_visible(self->rows[entry], is_shown);
        any = any || is_shown;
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
    const char *names[ENTRY_COUNT] = {
        [ENTRY_OBSTACLE] = _("Obstacle"),
        [ENTRY_ROUTE] = _("Route"),
        [ENTRY_STALE] = _("Out of date"),
        [ENTRY_NOT_STATIC] = _("Not static"),
        [ENTRY_GHOST] = _("Cut or missing mesh"),
        [ENTRY_PATH] = _("Path"),
        [ENTRY_PARTIAL_PATH] = _("Partial path"),
        [ENTRY_GAINED] = _("Gained"),
        [ENTRY_LOST] = _("Lost"),
    };
    for (Entry entry = ENTRY_REJECTED + NAV_REASON_OUTSIDE_BOUNDS; entry < ENTRY_GAINED; entry++)
        names[entry] = ns_reason_get_label(entry - ENTRY_REJECTED);
    for (Entry entry = 0; entry < ENTRY_COUNT; entry++) {
        GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 16, "content-height", 12,
                                         "valign", GTK_ALIGN_CENTER, NULL);
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, GINT_TO_POINTER(entry), NULL);
        ns_widget_follow_palette(swatch);
        self->rows[entry] = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append(GTK_BOX(self->rows[entry]), swatch);
        gtk_box_append(GTK_BOX(self->rows[entry]),
                       g_object_new(GTK_TYPE_LABEL, "label", names[entry] ? names[entry] : "", "ellipsize",
                                    PANGO_ELLIPSIZE_END, "max-width-chars", 22, NULL));
        gtk_box_append(GTK_BOX(self), self->rows[entry]);
    }
}

void ns_legend_bind(NsLegend *self, NsWorkspace *workspace)
{
    self->workspace = g_object_ref(workspace);
    gtk_box_prepend(GTK_BOX(self), ns_reach_legend_new(ns_workspace_get_reach(workspace)));
    ns_connect(ns_workspace_get_reach(workspace), "changed", update, self);
    ns_connect(ns_workspace_get_survey(workspace), "changed", update, self);
    ns_connect(ns_workspace_get_changes(workspace), "changed", update, self);
    ns_connect(workspace, "level-changed", update, self);
    ns_connect(workspace, "mesh-changed", update, self);
    ns_connect(workspace, "state-changed", update, self);
    ns_connect(ns_workspace_get_path(workspace), "changed", update, self);
    update(self);
}
