#include "viewport/legend.h"

#include <glib/gi18n.h>

#include "base/class.h"
#include "base/number.h"
#include "model/kinds/agent.h"
#include "model/kinds/check.h"
#include "model/kinds/door.h"
#include "model/kinds/link.h"
#include "model/kinds/route.h"
#include "viewport/drawing.h"
#include "widgets/common.h"
#include "widgets/keymap.h"

#define TINT_EDGE 0x80808080
#define SHADE_EDGE 0x808080a0

/* What the level has, kept up to date by what changes. Those before are volumes and links, by area. */
enum {
    NOT_STATIC = NAV_MAX_AREAS,
    GHOSTS,
    OBSTACLES,
    DOORS,
    KEYS, /* and locked doors */
    LIFTS,
    ROUTES,
    LINKS,
    CHECKS,
    IN_TEAMS,
    AGENTS, /* plus a NavBehavior */
    COUNTED = AGENTS + NS_ROLE_FALLEN,
};

typedef struct Swatch {
    NsColor fill, edge;
    int inset; /* from its top and its bottom, in pixels; or DOT, HATCHED or ARCH */
} Swatch;

enum {
    BLOCK = 1,
    LINE = 5,
    DOT = -1,
    HATCHED = -2,
    ARCH = -3,
};

struct _NsLegend {
    GtkBox parent_instance;
    GtkWidget *rows;
    GtkWidget *sight;   /* what the overlay of sight comes to */
    GtkWidget *heading; /* of the shading. The rows follow it, and spare ones are hidden */
    GtkWidget *last_shown;
    NsWorkspace *workspace;
    NsLevel *counted; /* the level that the counts hold for */
    int counts[COUNTED];
    gboolean shows_heat;
};

G_DEFINE_FINAL_TYPE(NsLegend, ns_legend, GTK_TYPE_BOX)

static void trace_arch(cairo_t *cr, int width, int height)
{
    cairo_move_to(cr, 2, height);
    cairo_curve_to(cr, 2, -2, width - 2, -2, width - 2, height);
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user)
{
    const Swatch *swatch = user;
    int inset = swatch->inset == HATCHED ? BLOCK : swatch->inset, side = MIN(inset, BLOCK);
    if (swatch->inset == DOT)
        cairo_arc(cr, width / 2.0, height / 2.0, height / 2.0 - 1, 0, 2 * G_PI);
    else if (swatch->inset == ARCH)
        trace_arch(cr, width, height);
    else
        cairo_rectangle(cr, side, inset, width - 2 * side, height - 2 * inset);
    ns_cairo_set_color(cr, swatch->fill);
    cairo_fill_preserve(cr);
    for (int x = 1; swatch->inset == HATCHED && x + 5 < width; x += 4) {
        cairo_move_to(cr, x, height - inset);
        cairo_line_to(cr, x + 5, inset);
    }
    if (swatch->inset == HATCHED)
        cairo_set_line_width(cr, 1.25);
    ns_cairo_set_color(cr, swatch->edge);
    cairo_stroke(cr);
}

static GtkWidget *add_row(NsLegend *self)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 16, "content-height", 12, "valign",
                                   GTK_ALIGN_CENTER, NULL);
    Swatch *swatch = g_new0(Swatch, 1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_swatch, swatch, g_free);
    g_object_set_data(G_OBJECT(row), "swatch", swatch);
    gtk_box_append(GTK_BOX(row), area);
    gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                              "max-width-chars", 22, NULL));
    gtk_box_append(GTK_BOX(self->rows), row);
    return row;
}

static void set_text(GtkWidget *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
        gtk_label_set_text(GTK_LABEL(label), text);
}

/* It touches only what differs, since a bake updates the legend many times a second. */
static void show_if(NsLegend *self, gboolean is_shown, const char *name, Swatch swatch)
{
    if (!is_shown)
        return;
    GtkWidget *next = gtk_widget_get_next_sibling(self->last_shown);
    GtkWidget *row = self->last_shown = next ? next : add_row(self);
    Swatch *drawn = g_object_get_data(G_OBJECT(row), "swatch");
    if (memcmp(drawn, &swatch, sizeof swatch) != 0)
        gtk_widget_queue_draw(gtk_widget_get_first_child(row));
    *drawn = swatch;
    set_text(gtk_widget_get_last_child(row), name);
    gtk_widget_set_visible(row, TRUE);
}

static char *describe_whole(NsReachPreview *reach, const NsShading *shading)
{
    if (shading && shading->stage_names[0])
        return g_strdup(_("In the order that keys unlock it"));
    if (!shading && ns_reach_preview_is_by_zone(reach))
        return ns_text_with_keys(_("For zones, add a check from\nthe start to the goal ({win.tool::check})"));
    if (!shading)
        return ns_text_with_keys(_("For travel times, click a start\non the navmesh ({win.tool::times})"));
    guint count = shading->island_areas->len;
    if (shading->team_count > 1)
        return g_strdup_printf(_("First team to arrive, paler every %s s"),
                               ns_number_format(shading->band_seconds).text);
    if (shading->band_seconds > 0)
        return g_strdup(_("Time from the start"));
    if (count > NS_SHADE_STEPS)
        return g_strdup_printf(_("Largest of %u islands"), count);
    return g_strdup_printf(ngettext("%u island", "%u islands", count), count);
}

static void count_instances(NsLegend *self, const NsObject *object, int sign)
{
    if (!object)
        return;
    self->counts[OBSTACLES] += sign * (object->kind->look == NS_LOOK_OBSTACLE);
    self->counts[LIFTS] += sign * object->kind->has_stops;
    if (ns_as_door(object) || object->kind->is_key)
        self->counts[ns_as_door(object) && ns_as_door(object)->state != NAV_DOOR_LOCKED ? DOORS : KEYS] +=
            sign;
    self->counts[ROUTES] += sign * (ns_as_route(object) != NULL);
    self->counts[CHECKS] += sign * (ns_as_check(object) != NULL);
    if (ns_as_link(object) && object->surface.area == NAV_AREA_WALKABLE)
        self->counts[LINKS] += sign;
    else if (ns_as_link(object) || object->kind->bake_role == NAV_ROLE_VOLUME)
        self->counts[object->surface.area] += sign;
    if (ns_object_get_team(object))
        self->counts[IN_TEAMS] += sign;
    else if (ns_as_agent(object))
        self->counts[AGENTS + ns_as_agent(object)->behavior] += sign;
    for (guint i = 0; !ns_object_is_markup(object) && i < object->instance_count; i++)
        self->counts[object->instances[i].is_ghost ? GHOSTS : NOT_STATIC] +=
            sign * (!object->instances[i].is_static && !ns_shape_attaches(object->shape));
}

static void object_changed(const NsObject *before, const NsObject *after, gpointer user)
{
    count_instances(user, before, -1);
    count_instances(user, after, 1);
}

static gboolean shows_markup(NsLegend *self)
{
    gboolean is_shown = FALSE;
    g_object_get(ns_workspace_get_toolbox(self->workspace), "show-markup", &is_shown, NULL);
    return is_shown;
}

static gboolean has_vaults(const NavMesh *mesh)
{
    for (size_t i = ns_mesh_get_settings(mesh).vault_height > 0 ? nav_mesh_link_count(mesh) : 0; i-- > 0;)
        if (nav_mesh_link(mesh, i)->kind == NAV_LINK_VAULT)
            return TRUE;
    return FALSE;
}

static void show_ground(NsLegend *self, const NsPalette *palette, const NsShading *shading)
{
    const NsTravel *travel = ns_reach_preview_get_travel(ns_workspace_get_reach(self->workspace));
    for (guint i = 0; shading && travel && i < travel->team_count; i++)
        show_if(self, travel->team_count > 1, travel->teams[i].name,
                (Swatch){ns_shade_get_color(shading, NS_SHADE_STEPS / 4, i), SHADE_EDGE, 0});
    show_if(self, shading && shading->front->len > 0, _("Where teams meet"),
            (Swatch){palette->marker, palette->marker, LINE});
    for (guint shade = 0; shading && shade < NS_SHADE_COUNT; shade++) {
        g_autofree char *text = ns_shading_describe(shading, shade);
        show_if(self, text != NULL, text, (Swatch){ns_shade_get_color(shading, shade, 0), SHADE_EDGE, 0});
    }
    NsLiveBake *bake = ns_workspace_get_bake(self->workspace);
    const NavMesh *mesh = ns_live_bake_get_mesh(bake);
    gboolean has_mesh = mesh && nav_mesh_polygon_count(mesh) > 0,
             is_stale = ns_live_bake_get_status(bake)->stale;
    guint32 areas = has_mesh && !is_stale && !shading ? nav_mesh_area_ids(mesh) : 0;
    for (guint id = 0; id < NAV_MAX_AREAS; id++) {
        const NsArea *area = ns_level_find_area(self->counted, id);
        if (area)
            show_if(self, (self->counts[id] > 0 && shows_markup(self)) || areas >> id & 1, area->name,
                    (Swatch){ns_palette_area_fill(palette, area->color), area->color << 8 | 0xff, BLOCK});
    }
    NsColor jump = ns_level_find_area(self->counted, NAV_AREA_JUMP)->color << 8;
    show_if(self, has_mesh && !is_stale && has_vaults(mesh), _("Vault"),
            (Swatch){jump | 0x30, jump | 0xff, ARCH});
    show_if(self, has_mesh && !is_stale && nav_mesh_has_crouch_ground(mesh), _("Crouch ground"),
            (Swatch){palette->navmesh, palette->navmesh_boundary, HATCHED});
    show_if(self, has_mesh && is_stale, _("Out of date"), (Swatch){0x90909080, 0x808080ff, BLOCK});
}

static void show_items(NsLegend *self, const NsPalette *palette)
{
    const int *counts = self->counts;
    gboolean is_playing = ns_playback_get_active(ns_workspace_get_playback(self->workspace));
    gboolean has_markup = shows_markup(self), has_movers = has_markup || is_playing;
    NavPathStatus path = ns_path_preview_get(ns_workspace_get_path(self->workspace))->status;
    show_if(self, counts[NOT_STATIC], _("Not static"),
            (Swatch){palette->not_static.lit, palette->not_static.shade, HATCHED});
    show_if(self, counts[GHOSTS], _("Cut or missing mesh"),
            (Swatch){palette->ghost.lit, palette->ghost.edge, BLOCK});
    show_if(self, has_movers && counts[OBSTACLES], _("Obstacle"),
            (Swatch){palette->obstacle.lit, palette->obstacle.edge, BLOCK});
    show_if(self, has_movers && counts[LIFTS], _("Lift"),
            (Swatch){palette->ladder.lit, palette->ladder.edge, BLOCK});
    show_if(self, has_movers && counts[DOORS], _("Door"), (Swatch){palette->door, palette->door, BLOCK});
    show_if(self, has_movers && counts[KEYS], _("Key or locked door"),
            (Swatch){palette->key, palette->key, BLOCK});
    show_if(self, has_markup && counts[LINKS], _("Link"), (Swatch){palette->marker, palette->marker, LINE});
    show_if(self, has_markup && counts[ROUTES], _("Route"), (Swatch){palette->route, palette->route, LINE});
    show_if(self, has_markup && counts[CHECKS], _("Passing check"),
            (Swatch){palette->passed, palette->passed, LINE});
    show_if(self, path == NAV_PATH_COMPLETE, _("Path"), (Swatch){palette->path, palette->path, LINE});
    show_if(self, path == NAV_PATH_PARTIAL, _("Partial path"),
            (Swatch){palette->broken, palette->broken, LINE});
    const char *const roles[] = {_("Agent"), _("Guard"), _("Chaser")};
    for (NsRole role = 0; role < NS_ROLE_FALLEN; role++)
        show_if(self, has_movers && counts[AGENTS + role], roles[role],
                (Swatch){ns_palette_role_color(palette, role), ns_palette_role_color(palette, role), DOT});
    /* Travel Time lists them itself, unless it is from other starts. */
    NsReachPreview *reach = ns_workspace_get_reach(self->workspace);
    const NsTravel *travel = ns_reach_preview_get_travel(reach);
    guint starts = 0;
    ns_reach_preview_get_starts(reach, &starts);
    gboolean are_listed = travel && travel->team_count > 1 && starts == 0;
    NsTeams teams =
        has_movers && counts[IN_TEAMS] && !are_listed ? ns_level_list_teams(self->counted) : (NsTeams){0};
    for (guint i = 0; i < teams.count; i++) {
        NsColor color = ns_palette_role_color(palette, NS_ROLE_TEAM + teams.colors[i]);
        show_if(self, TRUE, g_quark_to_string(teams.names[i]), (Swatch){color, color, DOT});
    }
    const GArray *chokepoints = ns_chokepoint_preview_get(ns_workspace_get_chokepoints(self->workspace));
    show_if(self, chokepoints && chokepoints->len > 0, _("Chokepoint"),
            (Swatch){palette->chokepoint, palette->chokepoint, LINE});
    gboolean has_heat = self->shows_heat && is_playing;
    show_if(self, has_heat, _("Little traffic"), (Swatch){palette->heat[0], TINT_EDGE, BLOCK});
    show_if(self, has_heat, _("Most traffic"), (Swatch){palette->heat[1], TINT_EDGE, BLOCK});
    show_if(self, has_heat, _("Jam"), (Swatch){palette->jam, TINT_EDGE, BLOCK});
}

static void show_tints(NsLegend *self, const NsPalette *palette)
{
    guint32 reasons = ns_tints_get_kinds(ns_live_survey_get_tints(ns_workspace_get_survey(self->workspace)));
    guint32 changes =
        ns_tints_get_kinds(ns_change_preview_get_tints(ns_workspace_get_changes(self->workspace)));
    for (guint i = NAV_REASON_OUTSIDE_BOUNDS; i <= NAV_REASON_UNANCHORED; i++)
        show_if(self, reasons >> i & 1, ns_reason_get_label(i),
                (Swatch){ns_color_for_reason(i), TINT_EDGE, BLOCK});
    for (guint i = NAV_CHANGE_GAINED; i <= NAV_CHANGE_LOST; i++)
        show_if(self, changes >> i & 1, i == NAV_CHANGE_GAINED ? _("Gained") : _("Lost"),
                (Swatch){palette->changes[i], TINT_EDGE, BLOCK});
}

static void show_sight(NsLegend *self)
{
    NsSightPreview *preview = ns_workspace_get_sight(self->workspace);
    const NsSightOverlay *overlay = ns_sight_preview_get_overlay(preview);
    gboolean lacks_point =
        ns_sight_preview_get_mode(preview) == NS_SIGHT_POINT && !ns_sight_preview_get_point(preview);
    g_autofree char *text = overlay ? ns_sight_overlay_describe(overlay)
                                    : ns_text_with_keys(_("Click a point to see from ({win.tool::sight})"));
    set_text(self->sight, text);
    gtk_widget_set_visible(self->sight, overlay || lacks_point);
    for (guint kind = 0; overlay && kind < NS_SIGHT_TINT_COUNT; kind++) {
        g_autofree char *label = ns_sight_tint_get_label(kind);
        show_if(self, overlay->areas[kind] > 0, label, (Swatch){ns_color_for_sight(kind), TINT_EDGE, BLOCK});
    }
    NsColor line = NS_SIGHTLINE_COLOR << 8 | 0xff;
    show_if(self, overlay && overlay->lines->len > 0, _("Sightline"), (Swatch){line, line, LINE});
}

static void update(NsLegend *self)
{
    if (!self->workspace)
        return;
    g_autoptr(NsLevel) before = self->counted;
    self->counted = ns_level_ref(ns_workspace_get_level(self->workspace));
    ns_level_diff_objects(before, self->counted, object_changed, self);

    NsReachPreview *reach = ns_workspace_get_reach(self->workspace);
    const NsShading *shading = ns_reach_preview_get_shading(reach);
    gboolean has_heading = shading || ns_reach_preview_lacks_origin(reach);
    g_autofree char *heading = describe_whole(reach, shading);
    set_text(self->heading, heading);
    gtk_widget_set_visible(self->heading, has_heading);

    self->last_shown = self->heading;
    /* Each scale comes right under its heading. */
    if (!has_heading)
        show_sight(self);
    show_ground(self, ns_palette_get_current(), shading);
    if (has_heading)
        show_sight(self);
    show_items(self, ns_palette_get_current());
    show_tints(self, ns_palette_get_current());
    for (GtkWidget *spare = self->last_shown; (spare = gtk_widget_get_next_sibling(spare));)
        gtk_widget_set_visible(spare, FALSE);
    gtk_widget_set_visible(GTK_WIDGET(self), has_heading || gtk_widget_get_visible(self->sight) ||
                                                 self->last_shown != self->heading);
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
    ns_class_add_switch(klass, "show-heat", offsetof(NsLegend, shows_heat), FALSE, G_CALLBACK(update));
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "legend");
}

static void ns_legend_init(NsLegend *self)
{
    self->rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->rows, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "vscrollbar-policy", GTK_POLICY_EXTERNAL, "propagate-natural-width", TRUE,
                     "propagate-natural-height", TRUE, "focusable", FALSE, NULL);
    gtk_box_append(GTK_BOX(self), scroller);
    self->sight = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "max-width-chars", 22, NULL);
    gtk_box_append(GTK_BOX(self->rows), self->sight);
    self->heading = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, NULL);
    gtk_box_append(GTK_BOX(self->rows), self->heading);
}

void ns_legend_bind(NsLegend *self, NsWorkspace *workspace)
{
    self->workspace = g_object_ref(workspace);
    ns_connect(adw_style_manager_get_default(), "notify::dark", update, self);
    ns_connect(ns_workspace_get_reach(workspace), "changed", update, self);
    ns_connect(ns_workspace_get_chokepoints(workspace), "changed", update, self);
    ns_connect(ns_workspace_get_sight(workspace), "changed", update, self);
    ns_connect(ns_workspace_get_survey(workspace), "changed", update, self);
    ns_connect(ns_workspace_get_changes(workspace), "changed", update, self);
    ns_connect(ns_workspace_get_playback(workspace), "notify::active", update, self);
    ns_connect(ns_workspace_get_toolbox(workspace), "notify::show-markup", update, self);
    ns_connect(workspace, "level-changed", update, self);
    ns_connect(workspace, "mesh-changed", update, self);
    ns_connect(workspace, "state-changed", update, self);
    ns_connect(ns_workspace_get_path(workspace), "changed", update, self);
    update(self);
}
