#include "analysis/sight/overlay.h"

#include <glib/gi18n.h>

#include "base/number.h"

/* In radii. */
#define VIEWPOINT_SPACING 0.8
#define SAMPLE_SPACING 1.5
#define ROUGH_RADII 5 /* take the place of one between viewpoints, and their square root on the ground */

const char *const ns_sight_mode_keys[NS_SIGHT_MODE_COUNT] = {"none", "point", "guards", "patrol", "lines"};

/* Sand to brown, which colour-blind eyes tell by lightness, and from the navmesh's blue. */
guint32 ns_sight_tint_get_color(guint kind)
{
    static const guint32 COLORS[NS_SIGHT_TINT_COUNT] = {0xf5c98c, 0xf5c98c, 0xffdea8, 0xf0bc7c,
                                                        0xcc8c48, 0x9c5c24, 0x5e2f0a};
    return COLORS[kind];
}

char *ns_sight_tint_get_label(guint kind)
{
    if (kind < NS_TINT_WATCH_BANDS)
        return g_strdup(kind == NS_TINT_SEEN ? _("Visible from the point") : _("Watched by a guard"));
    const double *limits = &ns_watch_band_limits[kind - NS_TINT_WATCH_BANDS];
    if (limits[0] == 0)
        return g_strdup_printf(_("Watched up to %.0f%%"), 100 * limits[1]);
    return g_strdup_printf(_("Watched %.0f–%.0f%%"), 100 * limits[0], 100 * limits[1]);
}

static void add_tints(NsSightOverlay *overlay, guint kind, const NsFragments *fragments)
{
    for (guint i = 0; i < fragments->list->len; i++) {
        const NavVec3 *corners = ns_fragments_get_corners(fragments, i);
        ns_tints_add(overlay->tints, kind, corners, ns_fragments_at(fragments, i)->count);
        overlay->areas[kind] += ns_convex_get_area(corners, ns_fragments_at(fragments, i)->count);
    }
}

static void add_point(NsSightOverlay *overlay, const NsSightScene *scene, const NsSightQuestion *question)
{
    g_autoptr(NavQuery) query = ns_query_new(scene->mesh, NULL);
    overlay->point = ns_viewer_standing_at(query, scene->mesh, question->point);
    g_autoptr(NsFragments) seen = ns_viewshed_new(scene, question->blockers, &overlay->point, NULL);
    add_tints(overlay, NS_TINT_SEEN, seen);
}

static void add_guards(NsSightOverlay *overlay, const NsSightScene *scene, const NsSightQuestion *question,
                       GCancellable *cancellable)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)ns_fragments_free);
    overlay->guard_count = question->guards->len;
    for (guint i = 0; i < question->guards->len && !g_cancellable_is_cancelled(cancellable); i++)
        g_ptr_array_add(all, ns_viewshed_new(scene, question->blockers,
                                             &g_array_index(question->guards, NsViewer, i), NULL));
    g_autoptr(NsFragments) united = ns_fragments_unite(all);
    add_tints(overlay, NS_TINT_WATCHED, united);
}

static gboolean add_patrol(NsSightOverlay *overlay, const NsSightScene *scene,
                           const NsSightQuestion *question, const NsBakeOptions *options, GError **error)
{
    double radius = ns_mesh_get_settings(scene->mesh).radius,
           coarseness = question->is_rough ? ROUGH_RADII : 1;
    overlay->patrol = ns_patrol_new(scene->level, question->agent_type, question->baked,
                                    VIEWPOINT_SPACING * radius * coarseness, options, error);
    if (!overlay->patrol)
        return FALSE;
    overlay->guard_count = overlay->patrol->guard_count;
    NsFragments *bands[NS_WATCH_BANDS];
    for (int band = 0; band < NS_WATCH_BANDS; band++)
        bands[band] = ns_fragments_new();
    ns_patrol_cast(overlay->patrol, scene, options);
    ns_patrol_find_bands(overlay->patrol, scene, SAMPLE_SPACING * radius * sqrt(coarseness), options, bands);
    for (int band = 0; band < NS_WATCH_BANDS; band++) {
        add_tints(overlay, NS_TINT_WATCH_BANDS + band, bands[band]);
        ns_fragments_free(bands[band]);
    }
    return TRUE;
}

NsSightOverlay *ns_sight_overlay_new(const NsSightScene *scene, const NsSightQuestion *question,
                                     const NsBakeOptions *options, GError **error)
{
    g_autoptr(NsSightOverlay) overlay = g_new(NsSightOverlay, 1);
    *overlay = (NsSightOverlay){question->mode, ns_tints_new(), .ground_area = nav_mesh_area(scene->mesh),
                                .lines = question->mode == NS_SIGHT_LINES
                                             ? ns_find_sightlines(scene, question->blockers, options)
                                             : g_array_new(FALSE, FALSE, sizeof(NsSightline))};
    if (question->mode == NS_SIGHT_POINT)
        add_point(overlay, scene, question);
    if (question->mode == NS_SIGHT_GUARDS)
        add_guards(overlay, scene, question, options->cancellable);
    if (question->mode == NS_SIGHT_PATROL && !add_patrol(overlay, scene, question, options, error))
        return NULL;
    return g_cancellable_set_error_if_cancelled(options->cancellable, error) ? NULL
                                                                             : g_steal_pointer(&overlay);
}

void ns_sight_overlay_free(NsSightOverlay *overlay)
{
    g_ptr_array_unref(overlay->tints);
    g_array_unref(overlay->lines);
    g_clear_pointer(&overlay->patrol, ns_patrol_free);
    g_free(overlay);
}

double ns_sight_overlay_get_area(const NsSightOverlay *overlay)
{
    double area = 0;
    for (guint kind = 0; kind < NS_SIGHT_TINT_COUNT; kind++)
        area += overlay->areas[kind];
    return area;
}

char *ns_sight_overlay_describe(const NsSightOverlay *overlay)
{
    double percent =
        overlay->ground_area > 0 ? 100 * ns_sight_overlay_get_area(overlay) / overlay->ground_area : 0;
    NsNumberText share = ns_number_format_rounded(percent, percent < 10);
    if (overlay->mode == NS_SIGHT_LINES)
        return overlay->lines->len == 0
                   ? g_strdup(_("No sightlines"))
                   : g_strdup_printf(
                         _("The longest sightline is %s m"),
                         ns_number_format_rounded(g_array_index(overlay->lines, NsSightline, 0).length, 1)
                             .text);
    if (overlay->mode == NS_SIGHT_POINT)
        return g_strdup_printf(_("%s%% of the ground is seen"), share.text);
    if (overlay->guard_count == 0)
        return g_strdup(_("There are no guards"));
    if (!overlay->patrol)
        return g_strdup_printf(_("%s%% of the ground is watched"), share.text);
    NsNumberText seconds = ns_number_format_rounded(ceil(ns_patrol_get_seconds(overlay->patrol)), 0);
    return g_strdup_printf(overlay->patrol->is_cut_short
                               ? _("%s%% of the ground is watched in the patrol’s first %s s")
                               : _("%s%% of the ground is watched in a patrol of %s s"),
                           share.text, seconds.text);
}
