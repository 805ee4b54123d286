#include "model/settings.h"

#include <glib/gi18n.h>

#include "base/error.h"

static const NsSettingInfo infos[NS_SETTING_COUNT] = {
    [NS_SETTING_RADIUS] =
        {"radius", N_("Radius"),
         N_("The radius of the agent’s body. The navmesh stays this far from walls and ledges"), "m", TRUE,
         .slider = {0.1, 2, 0.01}},
    [NS_SETTING_HEIGHT] = {"height", N_("Height"),
                           N_("The height of the agent’s body, which is the headroom that it needs"), "m",
                           TRUE, .slider = {0.2, 5, 0.05}},
    [NS_SETTING_MAX_SLOPE] = {"max_slope", N_("Max Slope"), N_("The steepest ground that the agent can walk"),
                              "°", TRUE, .slider = {0, 85, 1}},
    [NS_SETTING_STEP_HEIGHT] = {"step_height", N_("Step Height"),
                                N_("The tallest step that the agent can take"), "m", TRUE,
                                .slider = {0, 2, 0.01}},
    [NS_SETTING_MAX_GAP] = {"max_gap", N_("Max Gap"),
                            N_("The widest crack in a floor that the agent walks over. Auto is 0.06 m, or "
                               "half the radius if that is less"),
                            "m", TRUE, .slider = {0, 1, 0.02}, .follows_radius = TRUE},
    [NS_SETTING_DROP_HEIGHT] = {"drop_height", N_("Drop Height"),
                                N_("The highest ledge that the agent drops from; 0 is off"), "m", TRUE,
                                .slider = {0, 10, 0.05}},
    [NS_SETTING_JUMP_DISTANCE] = {"jump_distance", N_("Jump Distance"),
                                  N_("The widest gap that the agent jumps; 0 is off"), "m", TRUE,
                                  .slider = {0, 10, 0.05}},
    [NS_SETTING_JUMP_HEIGHT] = {"jump_height", N_("Jump Height"),
                                N_("The highest ledge that the agent jumps up to; 0 is off"), "m", TRUE,
                                .slider = {0, 5, 0.05}},
    [NS_SETTING_JUMP_APEX] = {"jump_apex", N_("Jump Apex"), N_("How far a jump rises above its higher end"),
                              "m", TRUE, .slider = {0, 2, 0.05}},
    [NS_SETTING_VAULT_HEIGHT] = {"vault_height", N_("Vault Height"),
                                 N_("The tallest fence, railing or sill that the agent vaults; 0 is off"),
                                 "m", TRUE, .slider = {0, 2, 0.05}},
    [NS_SETTING_VAULT_DEPTH] = {"vault_depth", N_("Vault Depth"),
                                N_("The thickest thing that the agent vaults"), "m", TRUE,
                                .slider = {0, 2, 0.05}},
    [NS_SETTING_CROUCH_HEIGHT] = {"crouch_height", N_("Crouch Height"),
                                  N_("The headroom that the agent needs to crouch or to vault; 0 is off"),
                                  "m", TRUE, .slider = {0, 2, 0.05}},
    [NS_SETTING_CROUCH_SPEED] = {"crouch_speed", N_("Crouch Speed"),
                                 N_("How fast the agent moves while it crouches"), "m/s", TRUE,
                                 .slider = {0.1, 5, 0.1}},
    [NS_SETTING_CELL_SIZE] = {"cell_size", N_("Cell Size"),
                              N_("Sets the size of a tile, which is 128 cells across. It does not change "
                                 "where agents can go. Auto is a third of the radius"),
                              "m", FALSE, .slider = {0.1, 1, 0.01}, .follows_radius = TRUE},
    [NS_SETTING_MIN_REGION_AREA] = {"min_region_area", N_("Min Region Area"),
                                    N_("Isolated patches of navmesh smaller than this are removed"), "m²",
                                    FALSE, .slider = {0, 20, 0.1}},
};

const NsSettingInfo *ns_setting_get_info(NsSetting setting)
{
    g_assert(setting < NS_SETTING_COUNT);
    return &infos[setting];
}

const NavField *ns_setting_get_field(NsSetting setting)
{
    const NavField *field = nav_settings_fields();
    while (!g_str_equal(field->key, ns_setting_get_info(setting)->key))
        field++;
    return field;
}

double ns_settings_get(const NavSettings *settings, NsSetting setting)
{
    return G_STRUCT_MEMBER(double, settings, ns_setting_get_field(setting)->offset);
}

void ns_settings_set(NavSettings *settings, NsSetting setting, double value)
{
    G_STRUCT_MEMBER(double, settings, ns_setting_get_field(setting)->offset) = value;
}

double ns_settings_get_effective(const NavSettings *settings, NsSetting setting)
{
    NavSettings effective = *settings;
    nav_settings_fill_in(&effective);
    return ns_settings_get(&effective, setting);
}

gboolean ns_settings_is_automatic(const NavSettings *settings, NsSetting setting)
{
    return infos[setting].follows_radius &&
           ns_settings_get(settings, setting) == ns_setting_get_field(setting)->initial;
}

NsSliderRange ns_settings_get_slider(const NavSettings *settings, NsSetting setting)
{
    NsSliderRange range = infos[setting].slider;
    double unit = infos[setting].follows_radius ? settings->radius : 1;
    return (NsSliderRange){range.min * unit, range.max * unit, range.step * unit};
}

gboolean ns_settings_equal(const NavSettings *a, const NavSettings *b)
{
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++)
        if (ns_settings_get(a, setting) != ns_settings_get(b, setting))
            return FALSE;
    return TRUE;
}

gboolean ns_settings_check(const NavSettings *settings, GError **error)
{
    NavError cause;
    return nav_settings_check(settings, &cause) == NAV_OK || ns_error_from_nav(error, &cause);
}
