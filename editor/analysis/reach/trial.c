#include "analysis/reach/trial.h"

#include "base/error.h"
#include "base/nav-autoptr.h"
#include "model/wireframe.h"
#include "nav/markup.h"

static NavMesh *bake(NsTrial *trial, const NsLevel *level, GError **error)
{
    g_autoptr(NavMesh) baked =
        ns_level_baker_bake(trial->baker, level, trial->question->agent_type, &trial->options, error);
    g_autoptr(NavCarver) carver = ns_carver_new();
    return baked ? ns_level_carve(carver, NULL, level, baked, error) : NULL;
}

/* NULL unless the path is complete. */
static NavQuery *open_with(NsTrial *trial, const NsTweak *tweaks, guint count)
{
    const NsPathQuestion *question = trial->question;
    if (g_cancellable_is_cancelled(trial->options.cancellable))
        return NULL;
    g_autoptr(NsLevel) draft = ns_level_copy(question->level);
    NavFilter filter = question->filter;
    for (guint i = 0; i < count; i++)
        ns_tweak_apply(&tweaks[i], draft, question->agent_type, &filter.avoided);
    g_autoptr(NavMesh) mesh = ns_level_check_settings(draft, NULL) ? bake(trial, draft, NULL) : NULL;
    g_autoptr(NavQuery) query = mesh ? ns_query_new(mesh, &filter) : NULL;
    NavPoint start, goal;
    gboolean is_open = query && nav_query_snap(query, question->from, trial->snaps[0], &start) &&
                       nav_query_snap(query, question->to, trial->snaps[1], &goal) &&
                       nav_query_reachable(query, start, goal);
    return is_open ? g_steal_pointer(&query) : NULL;
}

gboolean ns_trial_opens(NsTrial *trial, const NsTweak *tweaks, guint count)
{
    g_autoptr(NavQuery) query = open_with(trial, tweaks, count);
    return query != NULL;
}

/* Halfway from where a line was last on ground that could be reached to where it is first on other ground. */
static NavVec3 find_departure(const NsTrial *trial, const GArray *line)
{
    if (!trial->start.polygon)
        return g_array_index(line, NavVec3, 0);
    NavPolygonRef reached = trial->start.polygon; /* the last one asked about */
    const NavVec3 *points = (const NavVec3 *)line->data;
    g_autoptr(GArray) since = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (guint i = 1; i < line->len; i++) {
        guint steps = (guint)ceil(2 * ns_vec3_distance(points[i - 1], points[i]) / trial->settings.radius);
        for (guint step = 1; step <= steps; step++) {
            NavVec3 point = ns_vec3_lerp(points[i - 1], points[i], (double)step / steps);
            NavPoint ground;
            g_array_append_val(since, point);
            if (!nav_query_nearest(trial->query, point, trial->settings.radius, &ground))
                continue;
            if (ground.polygon != reached && !nav_query_reachable(trial->query, trial->start, ground))
                return g_array_index(since, NavVec3, since->len / 2);
            reached = ground.polygon;
            g_array_set_size(since, 0);
        }
    }
    return points[line->len - 1];
}

gboolean ns_trial_offer(NsTrial *trial, const NsTweak *tweaks, guint count)
{
    const NsPathQuestion *question = trial->question;
    g_autoptr(NavQuery) query = open_with(trial, tweaks, count);
    g_autoptr(NavPath) path = ns_path_new();
    if (!query ||
        nav_query_path(query, question->from, question->to, NS_SNAP_DISTANCE, path, NULL) != NAV_OK ||
        nav_path_status(path) != NAV_PATH_COMPLETE)
        return FALSE;
    NsPathFix *fix = g_new(NsPathFix, 1);
    *fix =
        (NsPathFix){.tweaks = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(NsTweak)), tweaks, count),
                    .line = g_array_new(FALSE, FALSE, sizeof(NavVec3)),
                    .length = nav_path_length(path)};
    ns_path_get_line(path, fix->line, NULL);
    fix->at = find_departure(trial, fix->line);
    trial->listener->found_fix(fix, trial->listener->user);
    return TRUE;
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

/* Returns whether the path is complete already. */
static gboolean snap_ends(NsTrial *trial)
{
    const NavVec3 ends[] = {trial->question->from, trial->question->to};
    NavPoint points[2];
    gboolean is_on_mesh[2];
    for (int k = 0; k < 2; k++) {
        is_on_mesh[k] = nav_query_snap(trial->query, ends[k], NS_SNAP_DISTANCE, &points[k]);
        /* A change that takes the ground from under an end, so that it snaps to other ground, is no fix. */
        double slack = trial->settings.radius / 2;
        trial->snaps[k] = is_on_mesh[k]
                              ? fmin(ns_vec3_distance(ends[k], points[k].position) + slack, NS_SNAP_DISTANCE)
                              : NS_SNAP_DISTANCE;
    }
    if (is_on_mesh[0])
        trial->start = points[0];
    return is_on_mesh[0] && is_on_mesh[1] && nav_query_reachable(trial->query, points[0], points[1]);
}

gboolean ns_find_path_fixes(const NsPathQuestion *question, const NsFixListener *listener, guint threads,
                            GCancellable *cancellable, GError **error)
{
    g_autoptr(NsLevelBaker) baker = ns_level_baker_new();
    NsTrial trial = {.question = question,
                     .listener = listener,
                     .options = {.threads = threads, .cancellable = cancellable},
                     .baker = baker};
    g_autoptr(NavMesh) mesh =
        question->mesh ? nav_mesh_ref(question->mesh) : bake(&trial, question->level, error);
    if (!mesh)
        return FALSE;
    g_autoptr(NavQuery) query = trial.query = ns_query_new(mesh, &question->filter);
    trial.settings = ns_mesh_get_settings(mesh);
    if (!snap_ends(&trial)) {
        g_autoptr(GArray) breaks = trial.breaks = ns_find_breaks(question->level, mesh, &question->filter,
                                                                 question->from, question->to, cancellable);
        if (listener->found_breaks)
            listener->found_breaks(g_array_ref(breaks), listener->user);
        ns_trial_try_switches(&trial);
        ns_trial_try_links(&trial);
        ns_trial_try_settings(&trial);
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
