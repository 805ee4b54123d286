#include "analysis/reach/trial.h"

#include "analysis/reach/splice.h"
#include "base/error.h"
#include "base/nav-autoptr.h"
#include "model/wireframe.h"
#include "nav/doors.h"
#include "nav/markup.h"

/* The level and the filter after some tweaks. */
typedef struct Variant {
    NsLevel *level;
    NavFilter filter;
    gboolean is_local; /* it only changes settings or adds links, so the patch and the corridor can show it */
} Variant;

static void variant_clear(Variant *variant)
{
    ns_level_unref(variant->level);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Variant, variant_clear)

static Variant make_variant(const NsTrial *trial, const NsTweak *tweaks, guint count)
{
    const NsPathQuestion *question = trial->question;
    Variant variant = {ns_level_copy(question->level), question->filter, trial->patch != NULL};
    for (guint i = 0; i < count; i++) {
        ns_tweak_apply(&tweaks[i], variant.level, question->agent_type, &variant.filter.avoided);
        variant.is_local &= tweaks[i].kind == NS_TWEAK_SETTING || tweaks[i].kind == NS_TWEAK_ADD_LINK;
    }
    return variant;
}

static NavMesh *bake(const NsTrial *trial, NsLevelBaker *baker, const NsLevel *level, GError **error)
{
    guint type = trial->question->agent_type;
    if (g_cancellable_set_error_if_cancelled(trial->options.cancellable, error) ||
        !ns_level_check_settings(level, error))
        return NULL;
    g_autoptr(NavMesh) baked = trial->parts && ns_level_bakes_alike(trial->question->level, type, level, type)
                                   ? nav_mesh_ref(trial->parts->mesh)
                                   : ns_level_baker_bake(baker, level, type, &trial->options, error);
    g_autoptr(NavCarver) carver = ns_carver_new();
    return baked ? ns_level_carve(carver, NULL, level, baked, error) : NULL;
}

static gboolean snap_end(const NsTrial *trial, NavQuery *query, int end, NavPoint *point)
{
    return nav_query_snap(query, end ? trial->question->to : trial->question->from, trial->snaps[end], point);
}

/* NULL unless the path is complete on that baker's mesh. */
static NavQuery *open_on(const NsTrial *trial, NsLevelBaker *baker, const Variant *variant)
{
    g_autoptr(NavMesh) mesh = bake(trial, baker, variant->level, NULL);
    g_autoptr(NavQuery) query = mesh ? ns_query_new(mesh, &variant->filter) : NULL;
    if (query)
        ns_query_unlock_doors(query, mesh);
    NavPoint start, goal;
    gboolean is_open = query && snap_end(trial, query, 0, &start) && snap_end(trial, query, 1, &goal) &&
                       nav_query_reachable(query, start, goal);
    return is_open ? g_steal_pointer(&query) : NULL;
}

/* `walks` is as in ns_splice_connects(). */
static gboolean opens_on_patch(const NsTrial *trial, const Variant *variant, GArray *walks)
{
    g_autoptr(NavMesh) mesh = bake(trial, trial->patch, variant->level, NULL);
    g_autoptr(NsParts) patch = mesh ? ns_parts_new(mesh, &variant->filter) : NULL;
    NsSpliceEnd ends[2];
    for (int k = 0; k < 2; k++) {
        ends[k] = (NsSpliceEnd){trial->ends[k], !trial->ends[k].polygon};
        if (!patch || (ends[k].is_on_patch && !snap_end(trial, patch->query, k, &ends[k].point)))
            return FALSE;
    }
    return ns_splice_connects(trial->parts, patch, ends, walks);
}

gboolean ns_trial_opens(NsTrial *trial, const NsTweak *tweaks, guint count)
{
    g_auto(Variant) variant = make_variant(trial, tweaks, count);
    if (variant.is_local)
        return opens_on_patch(trial, &variant, NULL);
    g_autoptr(NavQuery) query = open_on(trial, trial->whole, &variant);
    return query != NULL;
}

/* On as little of the level as will show it: a setting may open a way that the corridor does not yet lead to.
 */
static NavQuery *prove(NsTrial *trial, const Variant *variant)
{
    g_autoptr(GArray) walks = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    NavQuery *query = variant->is_local ? open_on(trial, trial->corridor, variant) : NULL;
    if (!query && variant->is_local && opens_on_patch(trial, variant, walks)) {
        ns_trial_widen_corridor(trial, walks);
        query = open_on(trial, trial->corridor, variant);
    }
    return query ? query : open_on(trial, trial->whole, variant);
}

/* Halfway from where a line was last on ground that could be reached to where it is first on other ground. */
static NavVec3 find_departure(const NsTrial *trial, const GArray *line)
{
    if (!trial->ends[0].polygon)
        return g_array_index(line, NavVec3, 0);
    NavPolygonRef reached = trial->ends[0].polygon; /* the last one asked about */
    const NavVec3 *points = (const NavVec3 *)line->data;
    g_autoptr(GArray) since = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (guint i = 1; i < line->len; i++) {
        guint steps = (guint)ceil(2 * ns_vec3_distance(points[i - 1], points[i]) / trial->settings.radius);
        for (guint step = 1; step <= steps; step++) {
            NavVec3 point = ns_vec3_lerp(points[i - 1], points[i], (double)step / steps);
            NavPoint ground;
            g_array_append_val(since, point);
            if (!nav_query_nearest(trial->parts->query, point, trial->settings.radius, &ground))
                continue;
            if (ground.polygon != reached &&
                !nav_query_reachable(trial->parts->query, trial->ends[0], ground))
                return g_array_index(since, NavVec3, since->len / 2);
            reached = ground.polygon;
            g_array_set_size(since, 0);
        }
    }
    return points[line->len - 1];
}

/* FALSE if the path is not complete even so. `holds_key` says whether the fix takes one up. */
static gboolean offer(NsTrial *trial, const NsTweak *tweaks, guint count, gboolean uses_keys,
                      gboolean *holds_key)
{
    const NsPathQuestion *question = trial->question;
    g_auto(Variant) variant = make_variant(trial, tweaks, count);
    g_autoptr(NavQuery) query = prove(trial, &variant);
    if (!query)
        return FALSE;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(NsTweak));
    NavVec3 lock = ns_trial_open_locks(trial, query, uses_keys, all);
    *holds_key = ns_tweaks_hold_keys(all, 0) != 0;
    g_array_append_vals(all, tweaks, count);
    g_autoptr(NavPath) path = ns_path_new();
    if (all->len == 0 ||
        nav_query_path(query, question->from, question->to, NS_SNAP_DISTANCE, path, NULL) != NAV_OK ||
        nav_path_status(path) != NAV_PATH_COMPLETE)
        return FALSE;
    NsPathFix *fix = g_new(NsPathFix, 1);
    *fix = (NsPathFix){.tweaks = g_steal_pointer(&all),
                       .line = g_array_new(FALSE, FALSE, sizeof(NavVec3)),
                       .length = nav_path_length(path)};
    ns_path_get_line(path, fix->line, NULL);
    fix->at = count > 0 ? find_departure(trial, fix->line) : lock;
    trial->listener->found_fix(fix, trial->listener->user);
    return TRUE;
}

gboolean ns_trial_offer(NsTrial *trial, const NsTweak *tweaks, guint count)
{
    gboolean holds_key;
    return offer(trial, tweaks, count, TRUE, &holds_key);
}

static void try_locks(NsTrial *trial)
{
    gboolean holds_key;
    if (nav_mesh_door_count(trial->parts->mesh) > 0 && offer(trial, NULL, 0, TRUE, &holds_key) && holds_key)
        offer(trial, NULL, 0, FALSE, &holds_key);
}

/* Drops them in runs of halving length, so that finding a few among hundreds takes few bakes. */
void ns_trial_drop_needless(NsTrial *trial, GArray *tweaks)
{
    for (guint run = tweaks->len / 2; run > 0; run /= 2) {
        for (guint end = tweaks->len; end > 0; end -= MIN(run, end)) {
            g_autoptr(GArray) rest =
                g_array_remove_range(g_array_copy(tweaks), end - MIN(run, end), MIN(run, end));
            if (rest->len > 0 && ns_trial_opens(trial, (const NsTweak *)rest->data, rest->len))
                g_array_remove_range(tweaks, end - MIN(run, end), MIN(run, end));
        }
    }
}

void ns_trial_report_progress(const NsTrial *trial, double share)
{
    if (trial->listener->progressed)
        trial->listener->progressed(share, trial->listener->user);
}

/* Returns whether the path is complete already, but for locked doors. */
static gboolean snap_ends(NsTrial *trial)
{
    const NavVec3 ends[] = {trial->question->from, trial->question->to};
    for (int k = 0; k < 2; k++) {
        trial->snaps[k] = NS_SNAP_DISTANCE;
        /* A change that takes the ground from under an end, so that it snaps to other ground, is no fix. */
        if (snap_end(trial, trial->parts->query, k, &trial->ends[k]))
            trial->snaps[k] =
                fmin(ns_vec3_distance(ends[k], trial->ends[k].position) + trial->settings.radius / 2,
                     NS_SNAP_DISTANCE);
    }
    return nav_query_reachable(trial->parts->query, trial->ends[0], trial->ends[1]);
}

static void trial_clear(NsTrial *trial)
{
    ns_level_baker_free(trial->whole);
    g_clear_pointer(&trial->patch, ns_level_baker_free);
    g_clear_pointer(&trial->corridor, ns_level_baker_free);
    g_clear_pointer(&trial->corridor_cells, ns_cells_free);
    g_clear_pointer(&trial->parts, ns_parts_free);
    g_clear_pointer(&trial->breaks, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsTrial, trial_clear)

gboolean ns_find_path_fixes(const NsPathQuestion *question, const NsFixListener *listener, guint threads,
                            GCancellable *cancellable, GError **error)
{
    g_auto(NsTrial) trial = {.question = question,
                             .listener = listener,
                             .options = {.threads = threads, .cancellable = cancellable},
                             .whole = ns_level_baker_new()};
    g_autoptr(NavMesh) mesh =
        question->mesh ? nav_mesh_ref(question->mesh) : bake(&trial, trial.whole, question->level, error);
    if (!mesh)
        return FALSE;
    trial.parts = ns_parts_new(mesh, &question->filter);
    trial.settings = trial.parts->settings;
    if (snap_ends(&trial)) {
        try_locks(&trial);
    } else if (!ns_trial_try_small_islands(&trial)) {
        ns_trial_find_breaks(&trial);
        if (listener->found_breaks)
            listener->found_breaks(g_array_ref(trial.breaks), listener->user);
        ns_trial_try_links(&trial);
        ns_trial_try_switches(&trial);
        ns_trial_try_settings(&trial);
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
