/* What a probe found, in keys for scripts and in words for people. */
#include <glib/gi18n.h>

#include "analysis/check/probe.h"

static const char *const reason_keys[NS_REASON_COUNT] = {
    [NAV_REASON_NO_SURFACE] = "no_surface",
    [NAV_REASON_NOT_STATIC] = "not_static",
    [NAV_REASON_OUTSIDE_BOUNDS] = "outside_bounds",
    [NAV_REASON_INSIDE_SOLID] = "inside_solid",
    [NAV_REASON_AREA] = "area",
    [NAV_REASON_SLOPE] = "slope",
    [NAV_REASON_HEADROOM] = "headroom",
    [NAV_REASON_CLEARANCE] = "clearance",
    [NAV_REASON_CARVED] = "carved",
    [NAV_REASON_SMALL_REGION] = "small_region",
    [NAV_REASON_UNANCHORED] = "unanchored",
};

const char *ns_reason_get_key(guint reason)
{
    return reason_keys[reason];
}

const char *ns_reason_get_label(guint reason)
{
    return _(nav_reason_label(reason));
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

static char *name_part(NsProbePart part)
{
    const char *node = part.node == NS_MODEL_NONE
                           ? ""
                           : ns_model_get_node(ns_mesh_file_get_model(part.object->mesh), part.node)->name;
    return *node ? g_strdup_printf("%s (%s)", part.object->name, node) : g_strdup(part.object->name);
}

static const char *translate(void *user G_GNUC_UNUSED, const char *message)
{
    return _(message);
}

char *ns_probe_describe(const NsProbe *probe)
{
    const NsObject *culprit = probe->culprit.object;
    const NsArea *area = ns_level_find_area(probe->level, probe->finding.area);
    g_autofree char *name = culprit ? name_part(probe->culprit) : NULL;
    NavWording wording = {.size = sizeof wording,
                          .culprit = name,
                          .area = area ? area->name : NULL,
                          .reach = NS_PROBE_REACH,
                          .translate = translate};
    if (culprit && culprit->kind->has_stops)
        wording.culprit_kind = NAV_CULPRIT_LIFT;
    else if (culprit && ns_object_is_region(culprit))
        wording.culprit_kind = NAV_CULPRIT_VOLUME;
    size_t size = nav_finding_describe(&probe->finding, &probe->settings, &wording, NULL, 0) + 1;
    char *text = g_malloc(size);
    nav_finding_describe(&probe->finding, &probe->settings, &wording, text, size);
    return text;
}
