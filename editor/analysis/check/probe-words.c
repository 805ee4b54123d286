/* What a probe found, in keys for scripts and in words for people. */
#include <glib/gi18n.h>

#include "analysis/check/probe.h"
#include "base/number.h"

enum {
    MOST_DECIMALS = 4
};

static const struct {
    const char *key, *label;
} reasons[NS_REASON_COUNT] = {
    [NAV_REASON_NONE] = {NULL, N_("Walkable")},
    [NAV_REASON_NO_SURFACE] = {"no_surface", N_("No floor")},
    [NS_REASON_NOT_STATIC] = {"not_static", N_("Not static")},
    [NAV_REASON_OUTSIDE_BOUNDS] = {"outside_bounds", N_("Out of bounds")},
    [NAV_REASON_INSIDE_SOLID] = {"inside_solid", N_("Inside a solid")},
    [NAV_REASON_AREA] = {"area", N_("Marked Not Walkable")},
    [NAV_REASON_SLOPE] = {"slope", N_("Too steep")},
    [NAV_REASON_HEADROOM] = {"headroom", N_("No headroom")},
    [NAV_REASON_CLEARANCE] = {"clearance", N_("Near an edge")},
    [NAV_REASON_CARVED] = {"carved", N_("Carved")},
    [NAV_REASON_SMALL_REGION] = {"small_region", N_("Island too small")},
    [NAV_REASON_UNANCHORED] = {"unanchored", N_("Not anchored")},
};

const char *ns_reason_get_key(guint reason)
{
    return reasons[reason].key;
}

const char *ns_reason_get_label(guint reason)
{
    return _(reasons[reason].label);
}

const char *ns_brink_get_key(NavBrink brink)
{
    return (const char *[]){NULL, "wall", "step", "ledge", "slope", "ceiling", "area"}[brink];
}

static gboolean can_crouch(const NsProbe *probe)
{
    return nav_settings_least_height(&probe->settings) < probe->settings.height;
}

gboolean ns_probe_get_setting(const NsProbe *probe, NsSetting *setting)
{
    switch (probe->finding.reason) {
    case NAV_REASON_SLOPE:
        *setting = NS_SETTING_MAX_SLOPE;
        return TRUE;
    case NAV_REASON_HEADROOM:
        *setting = can_crouch(probe) ? NS_SETTING_CROUCH_HEIGHT : NS_SETTING_HEIGHT;
        return TRUE;
    case NAV_REASON_CLEARANCE:
        *setting = NS_SETTING_RADIUS;
        return probe->finding.brink != NAV_BRINK_NONE;
    case NAV_REASON_SMALL_REGION:
        *setting = NS_SETTING_MIN_REGION_AREA;
        return TRUE;
    default:
        return FALSE;
    }
}

typedef struct Pair {
    char value[G_ASCII_DTOSTR_BUF_SIZE], limit[G_ASCII_DTOSTR_BUF_SIZE];
} Pair;

/* With more decimals where it takes them to tell a value from its limit. */
static Pair format_pair(double value, double limit, int decimals)
{
    Pair pair;
    do {
        char format[] = {'%', '.', (char)('0' + decimals), 'f', '\0'};
        g_ascii_formatd(pair.value, sizeof pair.value, format, value);
        g_ascii_formatd(pair.limit, sizeof pair.limit, format, limit);
    } while (g_str_equal(pair.value, pair.limit) && ++decimals <= MOST_DECIMALS);
    return pair;
}

static Pair format_slope(const NsProbe *probe, double degrees)
{
    double limit = probe->settings.max_slope;
    return format_pair(degrees, limit, limit != round(limit));
}

static char *name_part(NsProbePart part)
{
    const char *node = part.node == NS_MODEL_NONE
                           ? ""
                           : ns_model_get_node(ns_mesh_file_get_model(part.object->mesh), part.node)->name;
    return *node ? g_strdup_printf("%s (%s)", part.object->name, node) : g_strdup(part.object->name);
}

static char *describe_brink(const NsProbe *probe, const char *name)
{
    double value = probe->finding.brink_value;
    Pair step = format_pair(value, probe->settings.step_height, 2);
    switch (probe->finding.brink) {
    case NAV_BRINK_STEP:
        return g_strdup_printf(_("a %s m step up to %s (the limit is %s m)"), step.value, name, step.limit);
    case NAV_BRINK_LEDGE:
        return isinf(value) ? g_strdup_printf(_("the edge of %s"), name)
                            : g_strdup_printf(_("a %s m drop off %s"), step.value, name);
    case NAV_BRINK_SLOPE:
        return g_strdup_printf(_("a %s° slope on %s"), format_slope(probe, value).value, name);
    case NAV_BRINK_CEILING:
        return g_strdup_printf(_("low headroom under %s"), name);
    case NAV_BRINK_AREA:
        return g_strdup_printf(_("%s, which is Not Walkable"), name);
    default:
        return g_strdup_printf(_("the side of %s"), name);
    }
}

static char *describe_clearance(const NsProbe *probe, const char *name)
{
    const NavFinding *finding = &probe->finding;
    if (finding->brink == NAV_BRINK_NONE)
        return g_strdup_printf(_("The floor of %s is too broken up here to stand on"), name);
    g_autofree char *brink = describe_brink(probe, name);
    Pair distance = format_pair(finding->value, probe->settings.radius, 2);
    if (finding->value < probe->settings.radius)
        return g_strdup_printf(_("%s m from %s, needs %s m"), distance.value, brink, distance.limit);
    return g_strdup_printf(_("%s m from %s: over the radius of %s m, but the contour is simplified"),
                           distance.value, brink, distance.limit);
}

static char *describe_area(const NsProbe *probe, const char *name)
{
    if (probe->culprit.object->kind->has_stops)
        return g_strdup_printf(_("In the way of the lift %s"), name);
    return g_strdup_printf(ns_object_is_region(probe->culprit.object) ? _("Inside %s, which is Not Walkable")
                                                                      : _("%s is marked Not Walkable"),
                           name);
}

static char *describe_rejection(const NsProbe *probe, const char *name)
{
    const NavSettings *limits = &probe->settings;
    double value = probe->finding.value;
    Pair pair;
    switch (probe->finding.reason) {
    case NAV_REASON_NO_SURFACE:
        return g_strdup_printf(_("%s faces down here, and only what faces up is floor"), name);
    case NS_REASON_NOT_STATIC:
        return g_strdup_printf(_("%s is not Navigation Static"), name);
    case NAV_REASON_OUTSIDE_BOUNDS:
        return g_strdup_printf(_("This part of %s is outside the bake’s bounds"), name);
    case NAV_REASON_INSIDE_SOLID:
        return g_strdup_printf(_("Inside %s, %s m under its top"), name, format_pair(value, 0, 2).value);
    case NAV_REASON_AREA:
        return describe_area(probe, name);
    case NAV_REASON_SLOPE:
        pair = format_slope(probe, value);
        return g_strdup_printf(_("%s° slope on %s, the limit is %s°"), pair.value, name, pair.limit);
    case NAV_REASON_HEADROOM:
        pair = format_pair(value, nav_settings_least_height(limits), 2);
        return g_strdup_printf(can_crouch(probe) ? _("%s m of headroom under %s, needs %s m to crouch")
                                                 : _("%s m of headroom under %s, needs %s m"),
                               pair.value, name, pair.limit);
    case NAV_REASON_CLEARANCE:
        return describe_clearance(probe, name);
    case NAV_REASON_CARVED:
        return g_strdup_printf(_("Carved out by %s, with the radius of %s m round it"), name,
                               format_pair(limits->radius, 0, 2).value);
    case NAV_REASON_SMALL_REGION:
        pair = format_pair(value, limits->min_region_area, 2);
        return g_strdup_printf(_("An island of %s m² on %s, needs %s m²"), pair.value, name, pair.limit);
    default:
        return g_strdup_printf(_("No anchor leads to this island of %s m² on %s"),
                               format_pair(value, 0, 1).value, name);
    }
}

char *ns_probe_describe(const NsProbe *probe)
{
    const NavFinding *finding = &probe->finding;
    if (!probe->surface.object)
        return g_strdup_printf(_("No surface faces up within %g m above or below"), NS_PROBE_REACH);
    if (!probe->culprit.object)
        return g_strdup(_("A sliver that carving left between obstacles or beside an edge"));
    g_autofree char *name = name_part(probe->culprit);
    if (finding->reason != NAV_REASON_NONE)
        return describe_rejection(probe, name);
    NsNumberText height = ns_number_format_rounded(finding->position.y, 3);
    const NsArea *area = ns_level_find_area(probe->level, finding->area);
    if (finding->is_crouched && area && area->id != NAV_AREA_WALKABLE)
        return g_strdup_printf(_("Crouch ground in %s on %s, at a height of %s m"), area->name, name,
                               height.text);
    if (finding->is_crouched)
        return g_strdup_printf(_("Crouch ground on %s, at a height of %s m"), name, height.text);
    if (area && area->id != NAV_AREA_WALKABLE)
        return g_strdup_printf(_("%s on %s, at a height of %s m"), area->name, name, height.text);
    return g_strdup_printf(_("On %s, at a height of %s m"), name, height.text);
}
