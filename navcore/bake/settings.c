#include "bake/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

/* A slope exactly at the limit passes, even after its vertices were rounded. */
#define SLOPE_GRACE_DEGREES 0.02

void nav_settings_init(NavSettings *settings, size_t size)
{
    NavSettings defaults = {.radius = 0.5,
                            .height = 2,
                            .max_slope = 45,
                            .step_height = 0.4,
                            .min_region_area = 2,
                            .jump_apex = 0.4};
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
    NavSettings s = nav_settings_resolve(settings);
    const struct {
        const char *name;
        double value, low, high;
    } fields[] = {
        {"radius", s.radius, 0.01, 50},
        {"height", s.height, 0.01, 100},
        {"max_slope", s.max_slope, 0, 85},
        {"step_height", s.step_height, 0, 100},
        {"cell_size", s.cell_size, s.radius / 10 * (1 - 1e-12), s.radius},
        {"min_region_area", s.min_region_area, 0, 1e6},
        {"drop_height", s.drop_height, 0, 100},
        {"jump_distance", s.jump_distance, 0, 100},
        {"jump_height", s.jump_height, 0, 100},
        {"jump_apex", s.jump_apex, 0, 100},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (!(fields[i].value >= fields[i].low && fields[i].value <= fields[i].high))
            return nav_fail(error, NAV_ERROR_INVALID, "%s must be from %.7g to %.7g, not %.7g",
                            fields[i].name, fields[i].low, fields[i].high, fields[i].value);
    return NAV_OK;
}

NavGrid nav_grid_for(const NavSettings *resolved)
{
    return (NavGrid){resolved->cell_size,
                     nav_ceil(nav_edge_clearance(resolved->radius / resolved->cell_size) + 0.9) + 1};
}

NavAgentLimits nav_agent_limits_for(const NavSettings *resolved)
{
    double cell = resolved->cell_size;
    double slope = (resolved->max_slope + SLOPE_GRACE_DEGREES) * NAV_PI / 180;
    return (NavAgentLimits){

        .radius = resolved->radius / cell,
        .height = resolved->height,
        .step = nav_min(resolved->step_height, resolved->height),
        .rise_per_cell = tan(slope) * cell,
        .least_upness = cos(slope),
        .crack = nav_min(NAV_CRACK_METRES / cell, NAV_MAX_BRIDGE),
        .tread = nav_min(NAV_TREAD_METRES / cell, 1),
    };
}
