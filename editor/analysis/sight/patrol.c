#include "analysis/sight/patrol.h"

#include "base/error.h"
#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "nav/play/world.h"

#define STANDING_SPACING                                                                                     \
    0.01 /* in metres: a guard that waits counts for much, so its place must be right                        \
          */
#define BLOCKER_SPACING 0.25
#define LEAST_SHARE 1e-4

/* It leaves its first waypoint facing as it started, and only the second as it always will. */
enum {
    SETTLING_VISITS = 2
};

typedef struct Recorder {
    NsPatrol *patrol;
    NavSim *sim;
    double spacing;
    const GArray *possible_blockers;
    GHashTable *by_key;  /* the viewpoints */
    guint longest_round; /* in samples */
} Recorder;

/* With no targets, and no one else to get in their way. */
static NsLevel *leave_guards_alone(const NsLevel *level, guint *guard_count)
{
    NsLevel *draft = ns_level_copy(level);
    ns_foreach_markup (item, level, NS_ANY_KIND) {
        if (!ns_as_agent(item))
            continue;
        if (ns_as_agent(item)->behavior != NAV_BEHAVIOR_GUARD) {
            ns_level_remove_object(draft, item->id);
            continue;
        }
        NsObject *guard = ns_object_copy(item);
        ns_object_set_property(guard, &ns_property_target, 0, 0);
        ns_level_put_object(draft, guard);
        (*guard_count)++;
    }
    return draft;
}

static guint64 count_round(const NsObject *route)
{
    guint64 count = route->points->len;
    if (count == 1 || ns_as_route(route)->mode == NAV_ROUTE_ONCE)
        return count;
    if (ns_as_route(route)->mode == NAV_ROUTE_RANDOM)
        return 2 * count * count; /* enough to walk most of its legs */
    return ns_as_route(route)->mode == NAV_ROUTE_LOOP ? count : 2 * (count - 1);
}

/* A guard that has yet to finish its round. */
typedef struct Watch {
    uint64_t id;
    gboolean has_destination;
    guint64 visits;   /* by the end of its round, or 0 with no route */
    gboolean repeats; /* its round begins once it has settled */
    guint began;      /* the sample */
} Watch;

/* Of a spawn point's guards, only the first is waited for. */
static GArray *list_watches(const Recorder *recorder)
{
    GArray *watches = g_array_new(FALSE, FALSE, sizeof(Watch));
    g_autoptr(GArray) actors = ns_list_actors(recorder->patrol->level, recorder->sim);
    for (guint i = 0; i < actors->len; i++) {
        const NsActor *actor = &g_array_index(actors, NsActor, i);
        const NsObject *route =
            ns_level_find_object(recorder->patrol->level, ns_object_get_route(actor->item));
        Watch watch = {actor->state.id, ns_as_agent(actor->item)->has_destination != 0,
                       route ? count_round(route) : 0, FALSE, 0};
        watch.repeats = route && route->points->len > 1 && ns_as_route(route)->mode != NAV_ROUTE_ONCE;
        watch.visits += watch.repeats ? SETTLING_VISITS : 0;
        g_array_append_val(watches, watch);
    }
    return watches;
}

/* TRUE once it has finished. */
static gboolean follow(Recorder *recorder, Watch *watch)
{
    const NavAgentState *agent = nav_sim_find_agent(recorder->sim, watch->id);
    NsPatrol *patrol = recorder->patrol;
    if (!agent || agent->flags & NAV_AGENT_OFF_MESH)
        return TRUE;
    if (watch->repeats && !watch->began && agent->waypoints_visited >= SETTLING_VISITS)
        patrol->lead_in = watch->began = patrol->sample_count;
    recorder->longest_round = MAX(recorder->longest_round,
                                  watch->repeats && !watch->began ? 1 : patrol->sample_count - watch->began);
    if (watch->visits > 0)
        return agent->waypoints_visited >= watch->visits;
    return !watch->has_destination || (agent->flags & NAV_AGENT_HAS_GOAL && agent->state == NAV_STATE_IDLE);
}

static guint64 mix(guint64 hash, guint64 value)
{
    hash = (hash + value) * G_GUINT64_CONSTANT(0xff51afd7ed558ccd);
    return hash ^ hash >> 29;
}

static guint64 hash_place(guint64 hash, NavVec3 place, double spacing)
{
    for (int axis = 0; axis < 3; axis++)
        hash = mix(hash, (guint64)llround(ns_vec3_axis(place, axis) / spacing));
    return hash;
}

static gboolean is_in_range(const NsViewer *viewer, const NsBlocker *blocker)
{
    NavVec3 eye = ns_viewer_get_eye(viewer);
    return viewer->needs_sight &&
           ns_bounds_distance(ns_transform_bounds(&blocker->transform, blocker->geometry->bounds),
                              (NavBounds){eye, eye}) <= viewer->range + viewer->eye_height;
}

static guint64 get_key(const Recorder *recorder, const NsActor *actor, const NsViewer *viewer,
                       const GArray *blockers)
{
    gboolean is_standing = ns_vec3_length(actor->state.velocity) < STANDING_SPACING;
    guint64 key = hash_place(mix(0, 2 * (guint64)actor->item->id + is_standing), ns_viewer_get_eye(viewer),
                             is_standing ? STANDING_SPACING : recorder->spacing);
    for (guint i = 0; i < blockers->len; i++) {
        const NsBlocker *blocker = &g_array_index(blockers, NsBlocker, i);
        if (is_in_range(viewer, blocker))
            key = hash_place(mix(key, blocker->item->id), ns_transform_axis(&blocker->transform, 3),
                             BLOCKER_SPACING);
    }
    return key;
}

static NsViewpoint *viewpoint_new(const NsViewer *viewer, const GArray *blockers)
{
    NsViewpoint viewpoint = {*viewer, viewer->angle < 360 ? cos(ns_radians(viewer->angle / 2)) : -2,
                             g_array_new(FALSE, FALSE, sizeof(NsBlocker)),
                             g_array_new(FALSE, FALSE, sizeof(NsGlance)), NULL};
    for (guint i = 0; i < blockers->len; i++)
        if (is_in_range(viewer, &g_array_index(blockers, NsBlocker, i)))
            g_array_append_val(viewpoint.blockers, g_array_index(blockers, NsBlocker, i));
    return g_memdup2(&viewpoint, sizeof viewpoint);
}

static void free_viewpoint(gpointer data)
{
    g_autofree NsViewpoint *viewpoint = data;
    g_array_unref(viewpoint->blockers);
    g_array_unref(viewpoint->glances);
    g_clear_pointer(&viewpoint->seen, ns_fragments_free);
}

static void add_glance(NsViewpoint *viewpoint, const NsViewer *viewer, guint sample)
{
    NsViewer *whole = &viewpoint->viewer;
    double turn = remainder(viewer->yaw - whole->yaw, 360);
    double first = MIN(-whole->angle / 2, turn - viewer->angle / 2),
           last = MAX(whole->angle / 2, turn + viewer->angle / 2);
    whole->yaw += (first + last) / 2;
    whole->angle = MIN(last - first, 360);

    NsGlance glance = {sample, sample + 1, sin(ns_radians(viewer->yaw)), cos(ns_radians(viewer->yaw))};
    NsGlance *before = viewpoint->glances->len > 0
                           ? &g_array_index(viewpoint->glances, NsGlance, viewpoint->glances->len - 1)
                           : NULL;
    if (before && before->end == sample &&
        fabs(before->ahead_x - glance.ahead_x) + fabs(before->ahead_z - glance.ahead_z) < 1e-3)
        before->end++;
    else
        g_array_append_val(viewpoint->glances, glance);
}

static void take_sample(Recorder *recorder)
{
    NsPatrol *patrol = recorder->patrol;
    g_autoptr(GArray) actors = ns_list_actors(patrol->level, recorder->sim);
    g_autoptr(GArray) blockers = ns_place_blockers(recorder->possible_blockers, recorder->sim);
    for (guint i = 0; i < actors->len; i++) {
        const NsActor *actor = &g_array_index(actors, NsActor, i);
        NsViewer viewer;
        if (!ns_actor_get_viewer(actor, &viewer))
            continue;
        guint64 key = get_key(recorder, actor, &viewer, blockers);
        NsViewpoint *viewpoint = g_hash_table_lookup(recorder->by_key, &key);
        if (!viewpoint) {
            viewpoint = viewpoint_new(&viewer, blockers);
            g_ptr_array_add(patrol->viewpoints, viewpoint);
            g_hash_table_insert(recorder->by_key, g_memdup2(&key, sizeof key), viewpoint);
        }
        add_glance(viewpoint, &viewer, patrol->sample_count);
    }
    patrol->sample_count++;
}

static gboolean record(Recorder *recorder, GCancellable *cancellable, GError **error)
{
    NsPatrol *patrol = recorder->patrol;
    g_autoptr(GArray) unfinished = NULL;
    do {
        NavError cause;
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        if (nav_sim_advance(recorder->sim, 1.0 / NS_PATROL_SAMPLES_PER_SECOND, &cause) != NAV_OK)
            return ns_error_from_nav(error, &cause);
        take_sample(recorder);
        unfinished = unfinished ? unfinished : list_watches(recorder);
        for (guint i = unfinished->len; i-- > 0;)
            if (follow(recorder, &g_array_index(unfinished, Watch, i)))
                g_array_remove_index_fast(unfinished, i);
        patrol->is_cut_short =
            unfinished->len > 0 || patrol->sample_count < patrol->lead_in + recorder->longest_round;
    } while (patrol->is_cut_short &&
             patrol->sample_count < NS_MAX_PATROL_SECONDS * NS_PATROL_SAMPLES_PER_SECOND);
    if (patrol->is_cut_short)
        patrol->lead_in = 0;
    return TRUE;
}

NsPatrol *ns_patrol_new(const NsLevel *level, guint agent_type, NavMesh *baked, double spacing,
                        const NsBakeOptions *options, GError **error)
{
    g_autoptr(NsPatrol) patrol = g_new0(NsPatrol, 1);
    patrol->level = leave_guards_alone(level, &patrol->guard_count);
    patrol->viewpoints = g_ptr_array_new_with_free_func(free_viewpoint);
    g_autoptr(NsWorld) world = ns_world_bake(patrol->level, agent_type, baked, options, error);
    g_autoptr(NavSim) sim = world ? ns_world_start(world, 0, error) : NULL;
    g_autoptr(GArray) blockers = ns_list_possible_blockers(patrol->level);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return sim && record(&(Recorder){patrol, sim, spacing, blockers, by_key, 1}, options->cancellable, error)
               ? g_steal_pointer(&patrol)
               : NULL;
}

void ns_patrol_free(NsPatrol *patrol)
{
    g_ptr_array_unref(patrol->viewpoints);
    ns_level_unref(patrol->level);
    g_free(patrol);
}

typedef struct Cast {
    const NsSightScene *scene;
    GCancellable *cancellable;
} Cast;

static void cast_viewpoint(gpointer data, gpointer user)
{
    NsViewpoint *viewpoint = data;
    const Cast *cast = user;
    viewpoint->seen = g_cancellable_is_cancelled(cast->cancellable)
                          ? ns_fragments_new()
                          : ns_viewshed_new(cast->scene, viewpoint->blockers, &viewpoint->viewer, NULL);
}

void ns_patrol_cast(NsPatrol *patrol, const NsSightScene *scene, const NsBakeOptions *options)
{
    ns_workers_for_each(options->threads, patrol->viewpoints->pdata, patrol->viewpoints->len, cast_viewpoint,
                        &(Cast){scene, options->cancellable});
}

static void add_samples(NsSampleSet *set, guint first, guint end)
{
    set->has_any = TRUE;
    while (first < end) {
        guint count = MIN(end - first, 64 - first % 64);
        guint64 mask = G_MAXUINT64 >> (64 - count) << first % 64, known = set->bits[first / 64] & mask;
        set->count += count - (known ? (guint)__builtin_popcountll(known) : 0);
        set->bits[first / 64] |= mask;
        first += count;
    }
}

void ns_sample_set_clear(NsSampleSet *set, const NsPatrol *patrol)
{
    memset(set->bits, 0, (patrol->sample_count / 64 + 1) * sizeof *set->bits);
    /* As if known already, so that they are never counted. */
    set->count = 0;
    add_samples(set, 0, patrol->lead_in);
    set->count = 0;
    set->has_any = FALSE;
}

double ns_sample_set_get_share(const NsSampleSet *set, const NsPatrol *patrol)
{
    return set->has_any ? MAX(set->count / (double)(patrol->sample_count - patrol->lead_in), LEAST_SHARE) : 0;
}

void ns_sample_set_add(NsSampleSet *set, const NsViewpoint *viewpoint, NavVec3 place)
{
    NavVec3 way = ns_vec3_sub(place, viewpoint->viewer.feet);
    double least = viewpoint->least_cos * ns_plan_distance(place, viewpoint->viewer.feet);
    for (guint i = 0; i < viewpoint->glances->len; i++) {
        const NsGlance *glance = &g_array_index(viewpoint->glances, NsGlance, i);
        if (way.x * glance->ahead_x + way.z * glance->ahead_z >= least)
            add_samples(set, glance->first, glance->end);
    }
}

double ns_patrol_get_share(const NsPatrol *patrol, const NsViewer *target)
{
    NsSampleSet set;
    ns_sample_set_clear(&set, patrol);
    for (guint i = 0; i < patrol->viewpoints->len; i++) {
        const NsViewpoint *viewpoint = patrol->viewpoints->pdata[i];
        if (ns_viewer_sees(&viewpoint->viewer, patrol->level, viewpoint->blockers, target))
            ns_sample_set_add(&set, viewpoint, target->feet);
    }
    return ns_sample_set_get_share(&set, patrol);
}
