/* The bake's settings as one table, which the level file, the command line and the window's sliders share. */
#ifndef NS_MODEL_SETTINGS_H
#define NS_MODEL_SETTINGS_H

#include <glib.h>
#include <navcore/settings.h>

G_BEGIN_DECLS

typedef enum NsSetting {
    NS_SETTING_RADIUS,
    NS_SETTING_HEIGHT,
    NS_SETTING_MAX_SLOPE,
    NS_SETTING_STEP_HEIGHT,
    NS_SETTING_MAX_GAP,
    NS_SETTING_DROP_HEIGHT,
    NS_SETTING_JUMP_DISTANCE,
    NS_SETTING_JUMP_HEIGHT,
    NS_SETTING_JUMP_APEX,
    NS_SETTING_VAULT_HEIGHT,
    NS_SETTING_VAULT_DEPTH,
    NS_SETTING_CROUCH_HEIGHT,
    NS_SETTING_CROUCH_SPEED,
    NS_SETTING_CELL_SIZE,
    NS_SETTING_MIN_REGION_AREA,
    NS_SETTING_COUNT,
} NsSetting;

/* The values in common use. Others can be typed. */
typedef struct NsSliderRange {
    double min, max, step;
} NsSliderRange;

typedef struct NsSettingInfo {
    const char *key;         /* in the level file; with hyphens, the flag */
    const char *label;       /* "Step Height", untranslated */
    const char *description; /* untranslated */
    const char *unit;        /* "m", "m/s", "°" or "m²" */
    gboolean per_agent_type; /* else one value serves the whole level */
    NsSliderRange slider;
    gboolean follows_radius; /* it is automatic by default, and `slider`, in radii, is all of its range */
} NsSettingInfo;

const NsSettingInfo *ns_setting_get_info(NsSetting setting);
/* navcore's default and range. A slider will want less than the range. */
const NavField *ns_setting_get_field(NsSetting setting);

double ns_settings_get(const NavSettings *settings, NsSetting setting);
void ns_settings_set(NavSettings *settings, NsSetting setting, double value);
/* The value in use, even if it is automatic. */
double ns_settings_get_effective(const NavSettings *settings, NsSetting setting);
gboolean ns_settings_is_automatic(const NavSettings *settings, NsSetting setting);
NsSliderRange ns_settings_get_slider(const NavSettings *settings, NsSetting setting);
gboolean ns_settings_equal(const NavSettings *a, const NavSettings *b);
/* The message starts with the key of the setting that is out of its range. */
gboolean ns_settings_check(const NavSettings *settings, GError **error);

G_END_DECLS

#endif
