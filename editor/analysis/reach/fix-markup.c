/* Fixes that leave the agent as it is: something to switch, or links to add. */
#include "analysis/reach/trial.h"
#include "base/number.h"
#include "model/kinds/link.h"
#include "model/kinds/object.h"
#include "model/pick.h"

#define MOST_ALTERNATIVES 4
#define MOST_UNBAKED 8 /* objects that are tried as Navigation Static */
#define MOST_LINKS 16

typedef struct Candidate {
    NsTweak tweak;
    double distance; /* from the break */
} Candidate;

static void add_candidate(GArray *candidates, NavVec3 place, const NsObject *object,
                          const NsProperty *property, double value)
{
    Candidate candidate = {
        {.kind = NS_TWEAK_PROPERTY, .object = object->id, .property = property, .value = value},
        ns_bounds_distance(object->bounds, (NavBounds){place, place})};
    g_array_append_val(candidates, candidate);
}

static void collect_candidates(const NsObject *object, NavVec3 place, GArray *blockers, GArray *unbaked)
{
    ns_foreach_property (property, object->kind)
        if (property->unblock_label &&
            ns_object_get_property(object, property, 0) != property->unblocking_value)
            add_candidate(blockers, place, object, property, property->unblocking_value);
    if (!ns_property_applies(&ns_property_area, object))
        return;
    if (object->surface.area == NAV_AREA_NOT_WALKABLE)
        add_candidate(blockers, place, object, &ns_property_area, NAV_AREA_WALKABLE);
    if (!ns_object_is_markup(object) && !object->is_static)
        add_candidate(unbaked, place, object, &ns_property_static, TRUE);
}

static int compare_candidates(gconstpointer one, gconstpointer other)
{
    const Candidate *a = one, *b = other;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static gboolean is_same_switch(const NsTweak *a, const NsTweak *b)
{
    return a->kind == b->kind && a->area == b->area && a->object == b->object && a->property == b->property;
}

/* Removing a blocker never closes a way, so one bake without them all says whether any is the cause. */
static void try_blockers(NsTrial *trial, GArray *tweaks)
{
    for (guint found = 0; found < MOST_ALTERNATIVES && tweaks->len > 0 &&
                          ns_trial_opens(trial, (const NsTweak *)tweaks->data, tweaks->len);
         found++) {
        g_autoptr(GArray) needed = g_array_copy(tweaks);
        ns_trial_drop_needless(trial, needed);
        ns_trial_offer(trial, (const NsTweak *)needed->data, needed->len);
        /* The next fix must do without one of these. */
        guint index = 0;
        while (!is_same_switch(&g_array_index(tweaks, NsTweak, index),
                               &g_array_index(needed, NsTweak, needed->len - 1)))
            index++;
        g_array_remove_index(tweaks, index);
    }
}

void ns_trial_try_switches(NsTrial *trial)
{
    const NsPathQuestion *question = trial->question;
    g_autoptr(GArray) blockers = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GArray) unbaked = g_array_new(FALSE, FALSE, sizeof(Candidate));
    NavVec3 place = trial->ends[0].polygon ? question->to : question->from;
    if (trial->breaks->len > 0)
        place = g_array_index(trial->breaks, NsBreak, 0).start;
    ns_foreach_object (object, question->level)
        collect_candidates(object, place, blockers, unbaked);
    g_array_sort(blockers, compare_candidates);
    g_array_sort(unbaked, compare_candidates);

    g_autoptr(GArray) tweaks = g_array_new(FALSE, FALSE, sizeof(NsTweak));
    for (guint area = 0; area < NAV_MAX_AREAS; area++)
        if (question->filter.avoided >> area & 1 && ns_level_find_area(question->level, area))
            g_array_append_vals(tweaks, &(NsTweak){.kind = NS_TWEAK_ALLOW_AREA, .area = area}, 1);
    for (guint i = 0; i < blockers->len; i++)
        g_array_append_val(tweaks, g_array_index(blockers, Candidate, i).tweak);
    try_blockers(trial, tweaks);
    /* One of these may be a bridge and the next a shut door, so they go one at a time. */
    for (guint i = 0; i < MIN(unbaked->len, MOST_UNBAKED); i++)
        ns_trial_offer(trial, &g_array_index(unbaked, Candidate, i).tweak, 1);
}

static NavVec3 to_centimetres(NavVec3 point)
{
    return ns_vec3_tidy(
        ns_vec3(round(point.x * 100) / 100, round(point.y * 100) / 100, round(point.z * 100) / 100));
}

/* Over level floor, as in a narrow door, there is nothing to jump. */
static NsLinkMotion choose_motion(const NsTrial *trial, const NsBreak *gap)
{
    double step = trial->settings.step_height;
    NsRay down = {ns_vec3_add(ns_vec3_lerp(gap->start, gap->end, 0.5), ns_vec3(0, step, 0)), {0, -1, 0}};
    NsHit hit;
    gboolean is_floor = fabs(gap->end.y - gap->start.y) <= step &&
                        ns_level_pick(trial->question->level, down, 2 * step, NS_PICK_STATIC, &hit);
    return is_floor ? NS_LINK_WALK : NS_LINK_AUTOMATIC;
}

void ns_trial_try_links(NsTrial *trial)
{
    NsTweak tweaks[MOST_LINKS];
    guint count = trial->breaks->len;
    if (count == 0 || count > MOST_LINKS)
        return;
    for (guint i = 0; i < count; i++) {
        const NsBreak *gap = &g_array_index(trial->breaks, NsBreak, i);
        tweaks[i] = (NsTweak){.kind = NS_TWEAK_ADD_LINK,
                              .gap = {to_centimetres(gap->start), to_centimetres(gap->end), gap->wall},
                              .motion = choose_motion(trial, gap)};
    }
    ns_trial_offer(trial, tweaks, count);
}
