/* The agent that a mesh is baked for. */
#ifndef NAVCORE_SETTINGS_H
#define NAVCORE_SETTINGS_H

#include "base.h"

NAV_BEGIN_DECLS

/* A value exactly at a limit passes. Start from nav_settings_defaults(). */
typedef struct NavSettings {
    size_t size;            /* of this struct, so that later versions can add fields */
    double radius;          /* 0.01 to 50 m; default 0.5 */
    double height;          /* 0.01 to 100 m; default 2 */
    double max_slope;       /* 0 to 85 degrees; default 45 */
    double step_height;     /* 0 to 100 m; default 0.4. It acts as at most the least height */
    double cell_size;       /* radius / 10 to radius; the default, 0, means radius / 3. It sizes the tiles */
    double min_region_area; /* 0 to 1,000,000 m² in plan, after the radius is taken off; default 2 */
    /* Of generated links, from ledge to ledge as built. Each is 0 to 100 m, and off at its default of 0. */
    double drop_height, jump_distance, jump_height;
    double jump_apex; /* how far a jump rises above its higher end: 0 to 100 m; default 0.4 */
    /* A gap in the floor up to this wide is floor: 0 to the radius. The default, -1, means 0.06 m or half the
     * radius, whichever is less. */
    double max_gap;
    /* The tallest and the deepest thing that it vaults over: 0 to 100 m. The height is off at its default of
     * 0, and the depth's default is 1. */
    double vault_height, vault_depth;
    /* The headroom that it needs when crouched, and in a vault: 0 to 100 m. It is off at its default of 0,
     * and if it is not below the height. */
    double crouch_height;
    double crouch_speed; /* 0.01 to 1,000 m/s; default 1.5 */
} NavSettings;

NAV_API void nav_settings_init(NavSettings *settings, size_t size);

static inline NavSettings nav_settings_defaults(void)
{
    NavSettings settings;
    nav_settings_init(&settings, sizeof settings);
    return settings;
}

/* NAV_ERROR_INVALID, with a message that starts with the field's name, if a value is out of its range. */
NAV_API NavStatus nav_settings_check(const NavSettings *settings, NavError *error);

/* Replaces a cell_size or a max_gap that is at its default by the value that the radius gives it. */
NAV_API void nav_settings_fill_in(NavSettings *settings);

/* The least headroom that its ground has: the crouch height if that is on, or else the height. */
static inline double nav_settings_least_height(const NavSettings *settings)
{
    return settings->crouch_height >= 0.01 && settings->crouch_height < settings->height
               ? settings->crouch_height
               : settings->height;
}

/* Every field of NavSettings, and then one whose key is NULL. A newer library may know more than your struct
 * has room for, so stop at an offset that is not below its size. The radius further limits cell_size and
 * max_gap. */
NAV_API const NavField *nav_settings_fields(void);

NAV_END_DECLS

#endif
