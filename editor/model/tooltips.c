#include "model/tooltips.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "model/kinds/spawn.h"

typedef struct Counterpart {
    const char *key, *unity, *godot;
} Counterpart;

/* Members of Unity's NavMeshBuildSettings and of Godot's NavigationMesh. */
static const Counterpart bake_counterparts[] = {
    {"radius", "agentRadius", "agent_radius"},
    {"height", "agentHeight", "agent_height"},
    {"max_slope", "agentSlope", "agent_max_slope"},
    {"step_height", "agentClimb", "agent_max_climb"},
    {"drop_height", "ledgeDropHeight", NULL},
    {"jump_distance", "maxJumpAcrossDistance", NULL},
    {"cell_size", "voxelSize", "cell_size"},
    {"min_region_area", "minRegionArea", "region_min_size"},
    {0},
};

/* Members of Unity's NavMeshAgent and of Godot's NavigationAgent3D. */
static const Counterpart agent_counterparts[] = {
    {"type", "agentTypeID", NULL},
    {"speed", "speed", "max_speed"},
    {"destination", "destination", "target_position"},
    {"acceleration", "acceleration", NULL},
    {"angular_speed", "angularSpeed", NULL},
    {"stopping_distance", "stoppingDistance", "target_desired_distance"},
    {"priority", "avoidancePriority", "avoidance_priority"},
    {"avoid", "areaMask", "navigation_layers"},
    {"auto_braking", "autoBraking", NULL},
    {"auto_traverse", "autoTraverseOffMeshLink", NULL},
    {0},
};

static char *compose(const char *description, const char *initial, const Counterpart *counterparts,
                     const char *key)
{
    GString *text = g_string_new(_(description));
    if (initial)
        g_string_append_printf(text, _("\nDefault: %s"), initial);
    while (counterparts->key && !g_str_equal(counterparts->key, key))
        counterparts++;
    if (counterparts->unity)
        g_string_append_printf(text, "\nUnity: %s", counterparts->unity);
    if (counterparts->godot)
        g_string_append_printf(text, "\nGodot: %s", counterparts->godot);
    return g_string_free(text, FALSE);
}

static char *format_quantity(double value, const char *unit)
{
    const char *space = !unit || g_str_has_prefix(unit, "°") ? "" : " ";
    return g_strconcat(ns_number_format(value).text, space, unit, NULL);
}

char *ns_setting_get_tooltip(NsSetting setting)
{
    const NsSettingInfo *info = ns_setting_get_info(setting);
    g_autofree char *initial = info->follows_radius
                                   ? g_strdup(_("Auto"))
                                   : format_quantity(ns_setting_get_field(setting)->initial, info->unit);
    return compose(info->description, initial, bake_counterparts, info->key);
}

static char *format_default(const NsProperty *property, double value)
{
    switch (property->type) {
    case NS_VALUE_VECTOR:
        return NULL;
    case NS_VALUE_NUMBER:
    case NS_VALUE_WHOLE:
        if (property->unset_label && value == NS_UNSET)
            return g_strdup(_(property->unset_label));
        return property->zero_label && value == 0 ? g_strdup(_(property->zero_label))
                                                  : format_quantity(value, property->unit);
    case NS_VALUE_FLAG:
        return g_strdup(value != 0 ? _("On") : _("Off"));
    case NS_VALUE_CHOICE:
        return g_strdup(_(property->choice_labels[(guint)value]));
    case NS_VALUE_AREA_SET:
        return g_strdup(_("All"));
    case NS_VALUE_AGENT_TYPE:
        return g_strdup(_("The first"));
    default:
        return g_strdup(_("None"));
    }
}

char *ns_property_get_tooltip(const NsProperty *property)
{
    if (!property->description)
        return NULL;
    /* A spawn point has all of an agent's properties, and its own. */
    if (ns_kind_find_property(&ns_kind_spawn, property->key) != property)
        return g_strdup(_(property->description));
    g_autoptr(NsObject) fresh = ns_object_new_of_kind("", &ns_kind_spawn, NS_SHAPE_POINT);
    g_autofree char *initial = format_default(property, ns_object_get_property(fresh, property, 0));
    return compose(property->description, initial, agent_counterparts, property->key);
}
