/* Fixes for an end on an island that the bake removed as too small. Keeping the island seldom joins it to the
 * rest, so the breaks and the fixes are sought on the level with it kept. */
#include "analysis/reach/trial.h"
#include "base/nav-autoptr.h"
#include "base/number.h"
#include "nav/doors.h"
#include "nav/markup.h"

#define AREA_UNIT 0.1
/* In agent heights: how much ground is baked round an end to measure its island. */
#define ISLAND_REACH 8.0

static NsTweak keep_islands_from(int units)
{
    return (NsTweak){.kind = NS_TWEAK_SETTING,
                     .setting = NS_SETTING_MIN_REGION_AREA,
                     .value = ns_number_tidy(units * AREA_UNIT)};
}

static NsLevel *apply(const NsPathQuestion *question, NsTweak tweak)
{
    NsLevel *level = ns_level_copy(question->level);
    guint32 avoided = 0;
    ns_tweak_apply(&tweak, level, question->agent_type, &avoided);
    return level;
}

/* How far a point is from the mesh with such islands kept, or INFINITY if that is over `reach`. */
static double measure_snap(const NsTrial *trial, NsLevelBaker *baker, int units, NavVec3 point, double reach)
{
    const NsPathQuestion *question = trial->question;
    g_autoptr(NsLevel) level = apply(question, keep_islands_from(units));
    g_autoptr(NavMesh) mesh = ns_level_baker_bake(baker, level, question->agent_type, &trial->options, NULL);
    g_autoptr(NavQuery) query = mesh ? ns_query_new(mesh, &question->filter) : NULL;
    if (query)
        ns_query_unlock_doors(query, mesh);
    NavPoint snapped;
    return query && nav_query_snap(query, point, reach, &snapped) ? ns_vec3_distance(point, snapped.position)
                                                                  : INFINITY;
}

/* The greatest Min Region Area, in units, that keeps the island under an end: `own` if it has none. No other
 * ground will do for that end from then on. */
static int measure_island(NsTrial *trial, int end, int own)
{
    NavVec3 point = end ? trial->question->to : trial->question->from;
    double radius = trial->settings.radius;
    double nearer = trial->ends[end].polygon ? ns_vec3_distance(point, trial->ends[end].position) - radius
                                             : NS_SNAP_DISTANCE;
    NavBounds level = ns_level_get_bounds(trial->question->level);
    if (nearer <= 0 || !ns_bounds_overlap(ns_bounds_grow(level, nearer), (NavBounds){point, point}))
        return own;
    g_autoptr(NsCells) cells = ns_cells_new(trial->settings.height);
    ns_cells_add_segment(cells, point, point, ISLAND_REACH * trial->settings.height);
    g_autoptr(GArray) boxes = ns_cells_list_boxes(cells);
    g_autoptr(NsLevelBaker) baker = ns_level_baker_new_cropped(boxes);
    double distance = measure_snap(trial, baker, 0, point, nearer);
    double reach = fmin(distance + radius / 2, NS_SNAP_DISTANCE);
    if (isinf(distance) || isfinite(measure_snap(trial, baker, own, point, reach)))
        return own;
    trial->snaps[end] = reach;
    trial->ends[end] = (NavPoint){0};
    int kept = 0;
    for (int lost = own; lost - kept > 1;) {
        int middle = (kept + lost) / 2;
        *(isfinite(measure_snap(trial, baker, middle, point, reach)) ? &kept : &lost) = middle;
    }
    return kept;
}

typedef struct Relay {
    NsTrial *trial;
    NsTweak keeping;
} Relay;

static void relay_progress(double share, gpointer relay)
{
    ns_trial_report_progress(((Relay *)relay)->trial, share);
}

static void relay_breaks(GArray *breaks, gpointer relay)
{
    const NsFixListener *listener = ((Relay *)relay)->trial->listener;
    if (listener->found_breaks)
        listener->found_breaks(breaks, listener->user);
    else
        g_array_unref(breaks);
}

/* A fix that joins the island to other ground, or makes it larger, keeps it too. */
static void relay_fix(NsPathFix *fix, gpointer user)
{
    const Relay *relay = user;
    NsTrial *trial = relay->trial;
    const NsTweak *tweaks = (const NsTweak *)fix->tweaks->data;
    gboolean is_kept = ns_trial_opens(trial, tweaks, fix->tweaks->len);
    for (guint i = 0; i < fix->tweaks->len; i++)
        is_kept |= tweaks[i].kind == NS_TWEAK_SETTING && tweaks[i].setting == relay->keeping.setting;
    if (!is_kept)
        g_array_prepend_val(fix->tweaks, relay->keeping);
    trial->listener->found_fix(fix, trial->listener->user);
}

gboolean ns_trial_try_small_islands(NsTrial *trial)
{
    int own = (int)ceil(ns_number_tidy(trial->settings.min_region_area / AREA_UNIT)), least = own;
    for (int end = 0; end < 2 && own > 0; end++) {
        int units = measure_island(trial, end, own);
        least = MIN(least, units);
    }
    Relay relay = {trial, keep_islands_from(least)};
    /* If that is enough, the usual search finds it among the settings. */
    if (least == own || ns_trial_opens(trial, &relay.keeping, 1))
        return FALSE;
    g_autoptr(NsLevel) level = apply(trial->question, relay.keeping);
    NsPathQuestion question = *trial->question;
    question.level = level;
    question.mesh = NULL;
    ns_find_path_fixes(&question, &(NsFixListener){relay_progress, relay_breaks, relay_fix, &relay},
                       trial->options.threads, trial->options.cancellable, NULL);
    return TRUE;
}
