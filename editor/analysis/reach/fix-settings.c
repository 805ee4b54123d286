/* Fixes that change the agent or the bake: the least change of a setting that opens the way. A setting moves
 * out in growing steps, and is then bisected. Those that build every tile again are first screened in groups,
 * since most of them open nothing. */
#include "analysis/reach/trial.h"
#include "base/number.h"

/* The most that is worth proposing. */
#define LEAST_SIZE_SHARE 0.2 /* of the radius and the height */
#define LEAST_CROUCH_SHARE 0.3
#define LONGEST_JUMP 5.0 /* in agent heights */
#define HIGHEST_JUMP 3.0
#define STEPS 3
#define DEAR_STEPS 2 /* for settings that build every tile again */
#define STEP_FACTOR 3

/* The values from a setting's own to the farthest, as multiples of `unit`. The first is not tried. */
typedef struct Range {
    NsSetting setting;
    double unit;
    int first, last;
} Range;

/* A centimetre for a person, and less for a mouse. */
static double choose_length_unit(const NavSettings *settings)
{
    return fmin(0.01, pow(10, floor(log10(settings->radius / 10))));
}

static Range make_range(const NavSettings *settings, NsSetting setting, double farthest, gboolean is_rising)
{
    const NavField *field = ns_setting_get_field(setting);
    gboolean is_length = setting != NS_SETTING_MAX_SLOPE && setting != NS_SETTING_MIN_REGION_AREA;
    double unit = is_length ? choose_length_unit(settings) : 0.1;
    double own = ns_number_tidy(ns_settings_get_effective(settings, setting) / unit);
    double end = ns_number_tidy(CLAMP(farthest, field->min, field->max) / unit);
    if (is_rising)
        return (Range){setting, unit, (int)floor(own), (int)floor(fmax(own, end))};
    return (Range){setting, unit, (int)ceil(own), (int)ceil(fmin(own, end))};
}

/* From 0, which is off, it starts at the full height. */
static Range make_crouch_range(const NavSettings *settings)
{
    NavSettings from = *settings;
    from.crouch_height = nav_settings_least_height(settings);
    return make_range(&from, NS_SETTING_CROUCH_HEIGHT, LEAST_CROUCH_SHARE * settings->height, FALSE);
}

static Range get_range(const NsTrial *trial, NsSetting setting)
{
    const NavSettings *own = &trial->settings;
    double relief = ns_bounds_size(ns_level_get_bounds(trial->question->level)).y + own->step_height;
    switch (setting) {
    case NS_SETTING_RADIUS:
    case NS_SETTING_HEIGHT:
        return make_range(own, setting, LEAST_SIZE_SHARE * ns_settings_get(own, setting), FALSE);
    case NS_SETTING_CROUCH_HEIGHT:
        return make_crouch_range(own);
    case NS_SETTING_MAX_GAP:
        return make_range(own, setting, own->radius / 2, TRUE);
    case NS_SETTING_MIN_REGION_AREA:
        return make_range(own, setting, 0, FALSE);
    case NS_SETTING_MAX_SLOPE:
        return make_range(own, setting, 90, TRUE);
    case NS_SETTING_DROP_HEIGHT:
        return make_range(own, setting, relief, TRUE);
    case NS_SETTING_JUMP_DISTANCE:
        return make_range(own, setting, own->jump_distance + LONGEST_JUMP * own->height, TRUE);
    case NS_SETTING_JUMP_HEIGHT:
        return make_range(own, setting, fmin(own->jump_height + HIGHEST_JUMP * own->height, relief), TRUE);
    default:
        return make_range(own, setting, own->height, TRUE);
    }
}

static NsTweak tweak_at(Range range, int multiple)
{
    return (NsTweak){
        .kind = NS_TWEAK_SETTING, .setting = range.setting, .value = ns_number_tidy(multiple * range.unit)};
}

/* Moves one of the tweaks to a value that opens the way while the one before it does not. */
static void bisect(NsTrial *trial, Range range, NsTweak *tweaks, guint count, guint index)
{
    while (abs(range.last - range.first) > 1) {
        int middle = (range.first + range.last) / 2;
        tweaks[index] = tweak_at(range, middle);
        *(ns_trial_opens(trial, tweaks, count) ? &range.last : &range.first) = middle;
    }
    tweaks[index] = tweak_at(range, range.last);
}

/* A new radius can take a chosen cell size or gap along, and the fix must then say so. */
static gboolean offer(NsTrial *trial, const NsTweak *tweaks, guint count)
{
    const NsPathQuestion *question = trial->question;
    g_autoptr(GArray) whole = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(NsTweak)), tweaks, count);
    NavSettings own = ns_level_get_settings(question->level, question->agent_type);
    for (guint i = 0; i < count; i++) {
        for (NsSetting other = 0; tweaks[i].setting == NS_SETTING_RADIUS && other < NS_SETTING_COUNT;
             other++) {
            NsTweak smaller = {.kind = NS_TWEAK_SETTING, .setting = other, .value = tweaks[i].value};
            if (ns_setting_get_info(other)->follows_radius && tweaks[i].value < ns_settings_get(&own, other))
                g_array_append_val(whole, smaller);
        }
    }
    return ns_trial_offer(trial, (const NsTweak *)whole->data, whole->len);
}

static int get_step(Range range, int steps_from_end)
{
    return range.first + (int)((range.last - range.first) / pow(STEP_FACTOR, steps_from_end));
}

/* Near values go first: they bake sooner, and a far one can close what a near one opens. Of `steps`, it skips
 * the first `shut`, which are known not to open the way. */
static gboolean try_range(NsTrial *trial, Range range, int steps, int shut)
{
    Range step = {range.setting, range.unit, range.first,
                  shut > 0 ? get_step(range, steps - shut) : range.first};
    for (int k = steps - shut - 1; k >= 0; k--) {
        step.first = step.last;
        step.last = get_step(range, k);
        NsTweak tweak = tweak_at(step, step.last);
        if (step.last != step.first && ns_trial_opens(trial, &tweak, 1)) {
            bisect(trial, step, &tweak, 1, 0);
            return offer(trial, &tweak, 1);
        }
    }
    return FALSE;
}

static GArray *step_together(const NsTrial *trial, const NsSetting *settings, guint count, int step)
{
    GArray *tweaks = g_array_new(FALSE, FALSE, sizeof(NsTweak));
    for (guint i = 0; i < count; i++) {
        Range range = get_range(trial, settings[i]);
        NsTweak tweak = tweak_at(range, get_step(range, DEAR_STEPS - 1 - step));
        if (get_step(range, DEAR_STEPS - 1 - step) != range.first)
            g_array_append_val(tweaks, tweak);
    }
    return tweaks;
}

/* How many of the dear steps leave the way shut, with all these settings moved at once. */
static int screen(NsTrial *trial, const NsSetting *settings, guint count)
{
    int step = 0;
    for (; step < DEAR_STEPS; step++) {
        g_autoptr(GArray) tweaks = step_together(trial, settings, count, step);
        if (tweaks->len > 0 && ns_trial_opens(trial, (const NsTweak *)tweaks->data, tweaks->len))
            break;
    }
    return step;
}

static gboolean try_each(NsTrial *trial, const NsSetting *settings, guint count)
{
    gboolean is_found = FALSE;
    int shut = screen(trial, settings, count);
    for (guint i = 0; i < count; i++)
        is_found |= try_range(trial, get_range(trial, settings[i]), DEAR_STEPS, shut);
    return is_found;
}

/* For a way that no one setting opens, such as a jump both across and up. The first are the likeliest kept.
 */
static gboolean try_together(NsTrial *trial, const NsSetting *settings, guint count)
{
    int shut = screen(trial, settings, count);
    if (shut == DEAR_STEPS)
        return FALSE;
    g_autoptr(GArray) tweaks = step_together(trial, settings, count, shut);
    ns_trial_drop_needless(trial, tweaks);
    if (tweaks->len == 1 && g_array_index(tweaks, NsTweak, 0).setting == NS_SETTING_CROUCH_HEIGHT)
        return FALSE; /* it is tried by itself later */
    for (guint i = 0; i < tweaks->len; i++) {
        const NsTweak *tweak = &g_array_index(tweaks, NsTweak, i);
        Range range = get_range(trial, tweak->setting);
        range.last = (int)round(tweak->value / range.unit);
        bisect(trial, range, (NsTweak *)tweaks->data, tweaks->len, i);
    }
    return offer(trial, (const NsTweak *)tweaks->data, tweaks->len);
}

void ns_trial_try_settings(NsTrial *trial)
{
    /* In order of how much of the bake each must redo. */
    static const NsSetting cheap[] = {
        NS_SETTING_DROP_HEIGHT,  NS_SETTING_JUMP_HEIGHT, NS_SETTING_JUMP_DISTANCE,  NS_SETTING_JUMP_APEX,
        NS_SETTING_VAULT_HEIGHT, NS_SETTING_VAULT_DEPTH, NS_SETTING_MIN_REGION_AREA};
    static const NsSetting ground[] = {NS_SETTING_STEP_HEIGHT, NS_SETTING_MAX_SLOPE, NS_SETTING_MAX_GAP};
    static const NsSetting size[] = {NS_SETTING_CROUCH_HEIGHT, NS_SETTING_HEIGHT, NS_SETTING_RADIUS};
    static const NsSetting jumping[] = {NS_SETTING_JUMP_DISTANCE, NS_SETTING_DROP_HEIGHT,
                                        NS_SETTING_JUMP_HEIGHT};
    static const NsSetting vaulting[] = {NS_SETTING_VAULT_HEIGHT, NS_SETTING_DROP_HEIGHT,
                                         NS_SETTING_VAULT_DEPTH, NS_SETTING_CROUCH_HEIGHT};
    static const NsSetting walking[] = {NS_SETTING_STEP_HEIGHT, NS_SETTING_MAX_SLOPE, NS_SETTING_HEIGHT,
                                        NS_SETTING_RADIUS};
    gboolean is_found = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(cheap); i++) {
        ns_trial_report_progress(trial, 0.1 + 0.04 * i);
        is_found |= try_range(trial, get_range(trial, cheap[i]), STEPS, 0);
        /* A higher jump clears a railing, and a lower one a ceiling. */
        if (cheap[i] == NS_SETTING_JUMP_APEX)
            is_found |= try_range(trial, make_range(&trial->settings, cheap[i], 0, FALSE), STEPS, 0);
    }
    /* A window needs a crouch as well as a vault, and a balcony a drop. */
    if (!is_found)
        is_found = try_together(trial, vaulting, G_N_ELEMENTS(vaulting));
    ns_trial_report_progress(trial, 0.4);
    is_found |= try_each(trial, ground, G_N_ELEMENTS(ground));
    ns_trial_report_progress(trial, 0.6);
    is_found |= try_each(trial, size, G_N_ELEMENTS(size));
    if (is_found)
        return;
    ns_trial_report_progress(trial, 0.8);
    try_together(trial, jumping, G_N_ELEMENTS(jumping));
    ns_trial_report_progress(trial, 0.9);
    try_together(trial, walking, G_N_ELEMENTS(walking));
}
