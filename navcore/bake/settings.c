/* The keys, defaults and ranges of the bake's settings are declared here, once. */
#include "bake/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

/* A slope exactly at the limit passes, even after its vertices were rounded. */
#define SLOPE_TOLERANCE_DEGREES 0.02

/* In metres, for an agent of about a person's size. */
#define DEFAULT_GAP 0.06
#define STRIDE 0.6
#define TREAD 0.1

#define FIELD(member) #member, #member, offsetof(NavSettings, member), sizeof(double), NAV_FIELD_NUMBER

static const NavField fields[] = {
    /* Then the default, the least and the most. */
    {FIELD(radius), 0.5, 0.01, 50},
    {FIELD(height), 2, 0.01, 100},
    {FIELD(max_slope), 45, 0, 85},
    {FIELD(step_height), 0.4, 0, 100},
    {FIELD(cell_size), 0, 0, 50},
    {FIELD(min_region_area), 2, 0, 1e6},
    {FIELD(drop_height), 0, 0, 100},
    {FIELD(jump_distance), 0, 0, 100},
    {FIELD(jump_height), 0, 0, 100},
    {FIELD(jump_apex), 0.4, 0, 100},
    {FIELD(max_gap), -1, 0, 50},
    {FIELD(vault_height), 0, 0, 100},
    {FIELD(vault_depth), 1, 0, 100},
    {FIELD(crouch_height), 0, 0, 100},
    {FIELD(crouch_speed), 1.5, 0.01, 1000},
    {0},
};

#define SETTING_COUNT (sizeof fields / sizeof *fields - 1)

_Static_assert(sizeof(NavSettings) == offsetof(NavSettings, radius) + SETTING_COUNT * sizeof(double),
               "every field of NavSettings has a row in fields");

const NavField *nav_settings_fields(void)
{
    return fields;
}

static double *value_of(NavSettings *settings, const NavField *field)
{
    return (double *)((char *)settings + field->offset);
}

void nav_settings_init(NavSettings *settings, size_t size)
{
    NavSettings defaults = {0};
    for (size_t i = 0; i < SETTING_COUNT; i++)
        *value_of(&defaults, &fields[i]) = fields[i].initial;
    nav_write_sized(settings, size, &defaults, sizeof defaults);
}

NavSettings nav_settings_resolve(const NavSettings *settings)
{
    NavSettings resolved = nav_settings_defaults();
    nav_read_sized(&resolved, sizeof resolved, settings);
    if (resolved.cell_size == 0)
        resolved.cell_size = resolved.radius / 3;
    if (resolved.max_gap == -1)
        resolved.max_gap = nav_min(DEFAULT_GAP, resolved.radius / 2);
    return resolved;
}

void nav_settings_fill_in(NavSettings *settings)
{
    NavSettings resolved = nav_settings_resolve(settings);
    nav_write_sized(settings, settings->size, &resolved, sizeof resolved);
}

NavStatus nav_settings_check(const NavSettings *settings, NavError *error)
{
    if (!settings || settings->size < sizeof settings->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_settings_defaults()");
    NavSettings resolved = nav_settings_resolve(settings);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        NavField field = fields[i];
        if (field.offset == offsetof(NavSettings, cell_size)) {
            field.min = resolved.radius / 10 * (1 - 1e-12);
            field.max = resolved.radius;
        }
        if (field.offset == offsetof(NavSettings, max_gap))
            field.max = resolved.radius;
        double value = *value_of(&resolved, &field);
        if (!(value >= field.min && value <= field.max))
            return nav_fail(error, NAV_ERROR_INVALID, "%s must be from %.7g to %.7g, not %.7g", field.key,
                            field.min, field.max, value);
    }
    return NAV_OK;
}

NavAgentLimits nav_agent_limits_for(const NavSettings *resolved)
{
    double radius = resolved->radius, height = nav_settings_least_height(resolved);
    return (NavAgentLimits){
        .radius = radius,
        .height = height - NAV_LIMIT_TOLERANCE,
        .standing_height = resolved->height - NAV_LIMIT_TOLERANCE,
        .step = nav_min(resolved->step_height, height) + NAV_LIMIT_TOLERANCE,
        .min_normal_y = nav_cos((resolved->max_slope + SLOPE_TOLERANCE_DEGREES) * NAV_PI / 180),
        .max_gap = resolved->max_gap + NAV_HEIGHT_EPSILON,
        .max_stride = nav_max(1.2 * radius, nav_min(STRIDE, 6 * radius)),
        .tread = nav_min(TREAD, radius),
    };
}

NavTiling nav_tiling_for(const NavSettings *resolved)
{
    NavAgentLimits limits = nav_agent_limits_for(resolved);
    return (NavTiling){resolved->cell_size, 1.05 * limits.radius + limits.max_stride + limits.tread};
}
