/* The keys, defaults and ranges of the bake's settings are declared here, once. */
#include "bake/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

/* A slope exactly at the limit passes, even after its vertices were rounded. */
#define SLOPE_TOLERANCE_DEGREES 0.02

#define FIELD(name) .key = #name, .offset = offsetof(NavSettings, name)

static const NavSettingInfo infos[] = {
    {FIELD(radius), .default_value = 0.5, .min = 0.01, .max = 50},
    {FIELD(height), .default_value = 2, .min = 0.01, .max = 100},
    {FIELD(max_slope), .default_value = 45, .max = 85},
    {FIELD(step_height), .default_value = 0.4, .max = 100},
    {FIELD(cell_size), .max = 50},
    {FIELD(min_region_area), .default_value = 2, .max = 1e6},
    {FIELD(drop_height), .max = 100},
    {FIELD(jump_distance), .max = 100},
    {FIELD(jump_height), .max = 100},
    {FIELD(jump_apex), .default_value = 0.4, .max = 100},
};

#define SETTING_COUNT (sizeof infos / sizeof *infos)

_Static_assert(sizeof(NavSettings) == offsetof(NavSettings, radius) + SETTING_COUNT * sizeof(double),
               "every field of NavSettings has a row in infos");

const NavSettingInfo *nav_setting_info(size_t index)
{
    return index < SETTING_COUNT ? &infos[index] : NULL;
}

static double *field_of(NavSettings *settings, const NavSettingInfo *info)
{
    return (double *)((char *)settings + info->offset);
}

void nav_settings_init(NavSettings *settings, size_t size)
{
    NavSettings defaults = {0};
    for (size_t i = 0; i < SETTING_COUNT; i++)
        *field_of(&defaults, &infos[i]) = infos[i].default_value;
    nav_write_sized(settings, size, &defaults, sizeof defaults);
}

NavSettings nav_settings_resolve(const NavSettings *settings)
{
    NavSettings resolved = nav_settings_defaults();
    nav_read_sized(&resolved, sizeof resolved, settings);
    if (resolved.cell_size == 0)
        resolved.cell_size = resolved.radius / 3;
    return resolved;
}

NavStatus nav_settings_check(const NavSettings *settings, NavError *error)
{
    if (!settings || settings->size < sizeof settings->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_settings_defaults()");
    NavSettings resolved = nav_settings_resolve(settings);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        NavSettingInfo info = infos[i];
        if (info.offset == offsetof(NavSettings, cell_size)) {
            info.min = resolved.radius / 10 * (1 - 1e-12);
            info.max = resolved.radius;
        }
        double value = *field_of(&resolved, &info);
        if (!(value >= info.min && value <= info.max))
            return nav_fail(error, NAV_ERROR_INVALID, "%s must be from %.7g to %.7g, not %.7g", info.key,
                            info.min, info.max, value);
    }
    return NAV_OK;
}

NavTiling nav_tiling_for(const NavSettings *resolved)
{
    return (NavTiling){resolved->cell_size,
                       nav_ceil(nav_erosion_radius(resolved->radius / resolved->cell_size) + 0.9) + 1};
}

NavAgentLimits nav_agent_limits_for(const NavSettings *resolved)
{
    double cell = resolved->cell_size;
    double slope = (resolved->max_slope + SLOPE_TOLERANCE_DEGREES) * NAV_PI / 180;
    return (NavAgentLimits){
        .radius = resolved->radius / cell,
        .height = resolved->height,
        .step = nav_min(resolved->step_height, resolved->height),
        .rise_per_cell = tan(slope) * cell,
        .min_normal_y = cos(slope),
        .crack = nav_min(NAV_CRACK_METRES / cell, NAV_MAX_FILLED_GAP),
        .tread = nav_min(NAV_TREAD_METRES / cell, 1),
    };
}
