/* Times each answer about sight from nothing but the level and its mesh, on one thread. Four guards each walk
 * to and fro between two random places. */
#include <stdio.h>
#include <time.h>

#include "analysis/sight/overlay.h"
#include "analysis/sight/unseen.h"
#include "file/level-file.h"
#include "measure.h"
#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "model/motion.h"
#include "model/points.h"

#define SHORTEST_BEAT 20.0 /* in metres */
#define LONGEST_BEAT 40.0

enum {
    GUARDS = 4,
    MOST_TRIES = 10000,
};

static const NsBakeOptions options = {.threads = 1};

/* Which other programs on the machine do not lengthen. */
static double processor_ms(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static NsLevel *load(const char *name, GError **error)
{
    g_autofree char *path = g_strdup(name);
    NsMotion motion = ns_motion_none();
    motion.scale = ns_vec3_scale(motion.scale, bench_take_scale(path));
    g_autoptr(NsLevel) loaded = ns_level_load(path, &(NsLoadOptions){0}, NULL, error);
    if (!loaded)
        return NULL;
    NsLevel *level = ns_level_copy(loaded);
    ns_foreach_object (object, loaded) {
        NsObject *scaled = ns_object_copy(object);
        ns_motion_move(&motion, scaled);
        ns_level_put_object(level, scaled);
    }
    return level;
}

static void add_guard(NsLevel *level, NavVec3 from, NavVec3 to)
{
    NsObject *route = ns_object_new_of_kind("Beat", &ns_kind_route, NS_SHAPE_LINE);
    route->points =
        g_array_append_vals(ns_points_new(), (NsWaypoint[]){{from, .wait = 2}, {to, .wait = 2}}, 2);
    NsObject *guard = ns_object_new_of_kind("Guard", &ns_kind_agent, NS_SHAPE_POINT);
    NavAgent *agent = ns_as_editable_agent(guard);
    guard->position = from;
    agent->behavior = NAV_BEHAVIOR_GUARD;
    agent->view_angle = 120;
    agent->needs_sight = TRUE;
    ns_object_set_property(guard, &ns_property_route, 0, route->id);
    ns_level_put_object(level, route);
    ns_level_put_object(level, guard);
}

/* Returns where the last starts. */
static NavVec3 add_guards(NsLevel *level, NavMesh *mesh)
{
    g_autoptr(NavQuery) query = ns_query_new(mesh, NULL);
    g_autoptr(NavPath) path = ns_path_new();
    uint64_t seed = 1;
    NavPoint from = {0}, to;
    for (int tries = 0, count = 0; count < GUARDS && tries < MOST_TRIES; tries++) {
        if (!nav_query_random_point(query, NULL, &seed, &from) ||
            !nav_query_random_point(query, &from, &seed, &to) ||
            nav_query_path(query, from.position, to.position, NS_SNAP_DISTANCE, path, NULL) != NAV_OK ||
            nav_path_length(path) < SHORTEST_BEAT || nav_path_length(path) > LONGEST_BEAT)
            continue;
        add_guard(level, from.position, to.position);
        count++;
    }
    return from.position;
}

static void print_overlay(const NsLevel *level, NsSightQuestion question, guint repeats)
{
    double least = 0;
    for (guint i = 0; i < repeats; i++) {
        double started = processor_ms();
        g_autoptr(NsSightScene) scene = ns_sight_scene_new(level, question.baked);
        g_autoptr(NsSightOverlay) overlay = ns_sight_overlay_new(scene, &question, &options, NULL);
        bench_keep_least(&least, processor_ms() - started);
    }
    printf("%9.1f", least);
}

static void print_unseen(const NsLevel *level, NavMesh *mesh, guint repeats)
{
    double least = 0;
    for (guint i = 0; i < repeats; i++) {
        double started = processor_ms();
        g_autoptr(NsUnseenGround) ground = ns_unseen_ground_new(level, 0, mesh, &options, NULL);
        bench_keep_least(&least, ground ? processor_ms() - started : NAN);
    }
    printf("%9.1f\n", least);
}

gboolean bench_print_sight(char **levels, guint repeats, GError **error)
{
    printf("%-28s%9s%9s%9s%9s%9s%9s\n", "ms of processor time", "Point", "Guards", "Patrol", "Lines", "Rough",
           "Unseen");
    for (; *levels; levels++) {
        g_autoptr(NsLevel) level = load(*levels, error);
        g_autoptr(NavMesh) mesh = level ? ns_level_bake(level, 0, &options, error) : NULL;
        if (!mesh)
            return FALSE;
        NavVec3 point = add_guards(level, mesh);
        g_autoptr(GArray) blockers = ns_list_blockers(level, NULL);
        g_autoptr(GArray) guards = ns_list_guard_viewers(level, NULL, mesh);
        g_autofree char *name = g_filename_display_basename(*levels);
        printf("%-28.27s", name);
        for (NsSightMode mode = NS_SIGHT_POINT; mode < NS_SIGHT_MODE_COUNT; mode++)
            print_overlay(level, (NsSightQuestion){mode, 0, mesh, blockers, guards, point, FALSE}, repeats);
        print_overlay(level, (NsSightQuestion){NS_SIGHT_PATROL, 0, mesh, .is_rough = TRUE}, repeats);
        print_unseen(level, mesh, repeats);
    }
    return TRUE;
}
