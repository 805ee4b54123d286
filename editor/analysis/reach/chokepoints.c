/* Counts the routes through each narrow and each narrow link. Their ends are not random, but a Fibonacci
 * lattice over pairs of places, which has less error and gives the same answer every time. */
#include "analysis/reach/chokepoints.h"

#include <glib/gi18n.h>
#include <navcore/door.h>
#include <navcore/surface.h>

#include "analysis/reach/narrows.h"
#include "base/number.h"
#include "model/kinds/agent.h"
#include "nav/level-baker.h"

/* In the agent's heights. */
#define WIDEST 4.0
#define WIDEST_CORRIDOR 1.6
#define WIDER 1.15       /* times a narrow's width: the ground has opened out */
#define LEAST_SHARE 0.05 /* of the routes */
/* Two that share this much of their routes, in one passage, are one chokepoint. */
#define SAME_ROUTES 0.7
/* In radii: how much farther than that a corner of the mesh may stand from a wall's. */
#define CORNER_SLACK 0.2
#define SAME_WIDTH 0.05 /* in radii */

enum {
    ROUTES = 987, /* two Fibonacci numbers in a row */
    ROUTE_STRIDE = 610,
    WORDS = (ROUTES + 31) / 32, /* of a set of routes. A worker takes one word's worth at a time */
    BISECTIONS = 7,
    PASSAGE_SAMPLES = 4,
    OPENING_STEPS = 24,
};

typedef struct Candidate {
    const NsNarrow *narrow; /* or NULL, for a link */
    NsChokepoint place;
    guint count;
    guint32 routes[WORDS];
} Candidate;

typedef struct Survey {
    const NsParts *parts;
    NavPoint places[ROUTES];
    GArray *candidates;
    GArray **by_polygon;  /* the indices of candidates, or NULL */
    GHashTable *by_link;  /* from an id to 1 more than an index */
    int next_word, found; /* atomic */
    GCancellable *cancellable;
} Survey;

/* Its height, unless it is squat. */
static double get_body_size(const NsParts *parts)
{
    return fmax(parts->settings.height, 3 * parts->settings.radius);
}

/* The level unit vector from a narrow's first end to its second. */
static NavVec3 get_across(const NsChokepoint *place)
{
    return ns_vec3_normalize(ns_vec3_with_axis(ns_vec3_sub(place->ends[1], place->ends[0]), 1, 0));
}

static void open_doors(NavQuery *query, const NavMesh *mesh)
{
    for (size_t i = 0; i < nav_mesh_door_count(mesh); i++)
        nav_query_switch_door(query, nav_mesh_door(mesh, i)->id, NAV_DOOR_OPEN, NULL);
}

static gboolean use_part_at(const NsParts *parts, const NsObject *item, gboolean *is_used)
{
    NavPoint point;
    if (!nav_query_snap(parts->query, item->position, NS_SNAP_DISTANCE, &point))
        return FALSE;
    is_used[ns_parts_get_part(parts, point.polygon)] = TRUE;
    return TRUE;
}

/* By part. Rooftops and the like, where nobody gets to, have no routes. */
static gboolean *find_used_parts(const NsLevel *level, const NsParts *parts)
{
    gboolean *is_used = g_new0(gboolean, parts->part_count + 1), has_any = FALSE;
    ns_foreach_markup (item, level, NS_ANY_KIND)
        has_any |= ns_as_agent(item) && use_part_at(parts, item, is_used);
    ns_foreach_markup (objective, level, &ns_kind_objective)
        has_any |= use_part_at(parts, objective, is_used);
    for (guint part = 0; part < parts->part_count && !has_any; part++)
        is_used[part] = TRUE;
    for (gboolean has_grown = has_any; has_grown;) {
        has_grown = FALSE;
        for (guint i = 0; i < parts->crossings->len; i++) {
            const NsCrossing *crossing = &g_array_index(parts->crossings, NsCrossing, i);
            gboolean *to = &is_used[parts->polygons[crossing->to].part];
            if (is_used[parts->polygons[crossing->from].part] && !*to)
                has_grown = *to = TRUE;
        }
    }
    return is_used;
}

/* `along` and `across` are from 0 to 1, and even in area. */
static NavVec3 place_in_triangle(const NavVec3 corners[3], double along, double across)
{
    return ns_vec3_lerp(corners[0], ns_vec3_lerp(corners[1], corners[2], across), sqrt(along));
}

/* Each place stands for the same area. They come in the mesh's order, which is by tile. FALSE if there is no
 * ground. */
static gboolean spread_places(Survey *survey, const gboolean *is_used)
{
    const NsParts *parts = survey->parts;
    double total = 0, passed = 0;
    for (guint part = 0; part < parts->part_count; part++)
        total += is_used[part] ? parts->parts[part].area : 0;
    guint count = 0;
    for (const NsPolygon *polygon = parts->polygons; polygon < parts->polygons + parts->polygon_count;
         polygon++) {
        for (uint32_t i = 0;
             polygon->part != NS_NO_INDEX && is_used[polygon->part] && i < polygon->triangle_count; i++) {
            NavVec3 corners[3];
            ns_polygon_get_triangle(polygon, i, corners);
            double area = ns_plan_turn(corners[0], corners[1], corners[2]) / 2;
            for (double at; count < ROUTES && (at = (count + 0.5) * total / ROUTES - passed) < area; count++)
                survey->places[count] = (NavPoint){
                    place_in_triangle(corners, fmax(at / area, 0), fmod((count + 0.5) * G_SQRT2, 1)),
                    polygon->ref};
            passed += area;
        }
    }
    return total > 0 && count == ROUTES;
}

static void add_narrows(Survey *survey, const NsNarrows *narrows)
{
    double radius = survey->parts->settings.radius;
    for (guint i = 0; i < narrows->narrows->len; i++) {
        const NsNarrow *narrow = &g_array_index(narrows->narrows, NsNarrow, i);
        double length = ns_plan_distance(narrow->ends[0], narrow->ends[1]);
        Candidate candidate = {narrow, .place = {.width = length + 2 * radius}};
        NavVec3 across = ns_vec3_with_axis(ns_vec3_sub(narrow->ends[1], narrow->ends[0]), 1, 0);
        for (int k = 0; k < 2; k++)
            candidate.place.ends[k] =
                ns_vec3_add_scaled(narrow->ends[k], across, (k ? radius : -radius) / length);
        for (guint k = narrow->first; k < narrow->end; k++) {
            GArray **list = &survey->by_polygon[g_array_index(narrows->polygons, guint, k)];
            *list = *list ? *list : g_array_new(FALSE, FALSE, sizeof(guint));
            g_array_append_val(*list, survey->candidates->len);
        }
        g_array_append_val(survey->candidates, candidate);
    }
}

static void add_links(Survey *survey, double widest)
{
    const NsParts *parts = survey->parts;
    for (size_t i = 0; i < nav_mesh_link_count(parts->mesh); i++) {
        const NavLink *link = nav_mesh_link(parts->mesh, i);
        Candidate candidate = {
            .place = {{ns_vec3_lerp(link->start[0], link->start[1], 0.5),
                       ns_vec3_lerp(link->end[0], link->end[1], 0.5)},
                      ns_plan_distance(link->start[0], link->start[1]) + 2 * parts->settings.radius,
                      .is_link = TRUE,
                      .link = *link}};
        if (candidate.place.width > widest)
            continue;
        g_array_append_val(survey->candidates, candidate);
        g_hash_table_insert(survey->by_link, (gpointer)&link->id, GUINT_TO_POINTER(survey->candidates->len));
    }
}

/* A path touches the mesh's corners, so it is tried against the line from wall to wall. */
static gboolean crosses(const NavPath *path, const NavVec3 ends[2])
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(path, &count);
    gboolean does = FALSE;
    for (size_t i = 1; i < count && !does; i++)
        does = (ns_plan_turn(ends[0], ends[1], corners[i - 1]) > 0) !=
                   (ns_plan_turn(ends[0], ends[1], corners[i]) > 0) &&
               ns_plan_turn(corners[i - 1], corners[i], ends[0]) *
                       ns_plan_turn(corners[i - 1], corners[i], ends[1]) <
                   0;
    return does;
}

static void count_route(Survey *survey, const NavPath *path, guint route)
{
    Candidate *candidates = (Candidate *)survey->candidates->data;
    guint32 bit = 1U << route % 32;
    size_t count;
    const NavPolygonRef *polygons = nav_path_polygons(path, &count);
    for (size_t i = 0; i < count; i++) {
        const GArray *list = survey->by_polygon[ns_parts_get_index(survey->parts, polygons[i])];
        for (guint k = 0; list && k < list->len; k++) {
            Candidate *candidate = &candidates[g_array_index(list, guint, k)];
            if (!(candidate->routes[route / 32] & bit) && crosses(path, candidate->place.ends))
                candidate->routes[route / 32] |= bit;
        }
    }
    for (size_t i = 0; i < nav_path_link_count(path); i++) {
        guint number =
            GPOINTER_TO_UINT(g_hash_table_lookup(survey->by_link, &nav_path_link(path, i)->link.id));
        if (number)
            candidates[number - 1].routes[route / 32] |= bit;
    }
    g_atomic_int_inc(&survey->found);
}

static void walk_routes(void *context, G_GNUC_UNUSED uint32_t worker)
{
    Survey *survey = context;
    g_autoptr(NavQuery) query = ns_query_new(survey->parts->mesh, &survey->parts->filter);
    g_autoptr(NavPath) path = ns_path_new();
    open_doors(query, survey->parts->mesh);
    nav_path_set_corners_only(path, true);
    for (guint word; !g_cancellable_is_cancelled(survey->cancellable) &&
                     (word = (guint)g_atomic_int_add(&survey->next_word, 1)) < WORDS;) {
        for (guint route = 32 * word; route < MIN(32 * (word + 1), ROUTES); route++) {
            NavPoint from = survey->places[route], to = survey->places[route * ROUTE_STRIDE % ROUTES];
            if (nav_query_reachable(query, from, to) &&
                nav_query_path(query, from.position, to.position, NS_SNAP_DISTANCE, path, NULL) == NAV_OK &&
                nav_path_status(path) == NAV_PATH_COMPLETE)
                count_route(survey, path, route);
        }
    }
}

static guint count_shared(const Candidate *one, const Candidate *other)
{
    guint count = 0;
    for (guint word = 0; word < WORDS; word++)
        count += (guint)__builtin_popcount(one->routes[word] & other->routes[word]);
    return count;
}

static int compare_places(gconstpointer one, gconstpointer other)
{
    const NsChokepoint *a = one, *b = other;
    return (a->share / a->width < b->share / b->width) - (a->share / a->width > b->share / b->width);
}

static int compare_candidates(gconstpointer one, gconstpointer other)
{
    return compare_places(&(*(Candidate *const *)one)->place, &(*(Candidate *const *)other)->place);
}

/* Whether the one leads straight to the other, and the way is nowhere much wider than they are. */
static gboolean are_in_one_passage(const NsParts *parts, const Candidate *one, const Candidate *other)
{
    NavPoint from = one->narrow->middle, at;
    NavVec3 to = other->narrow->middle.position;
    double width = fmax(one->place.width, other->place.width);
    if (ns_vec3_distance(from.position, to) < width)
        return TRUE;
    if (fabs(ns_vec3_dot(ns_vec3_sub(to, from.position), get_across(&one->place))) > width / 2)
        return FALSE;
    for (int i = 1; i <= PASSAGE_SAMPLES; i++) {
        NavWall wall;
        if (nav_query_raycast(parts->query, from,
                              ns_vec3_lerp(from.position, to, (double)i / PASSAGE_SAMPLES), &at, NULL) ||
            nav_query_nearest_wall(parts->query, at, WIDER * width / 2 - parts->settings.radius, &wall,
                                   NULL) != NAV_OK ||
            !wall.point.polygon)
            return FALSE;
    }
    return fabs(at.position.y - to.y) < parts->settings.height / 2;
}

/* A passage of even width is marked halfway along. */
static void centre(const NsParts *parts, NsChokepoint *place, const Candidate *one, const Candidate *other)
{
    NavVec3 from = one->narrow->middle.position, to = other->narrow->middle.position;
    double length = ns_plan_distance(from, to), tolerance = SAME_WIDTH * parts->settings.radius;
    NavPoint middle;
    if (fabs(one->place.width - other->place.width) > tolerance ||
        fabs(ns_vec3_dot(ns_vec3_sub(to, from), get_across(&one->place))) > tolerance + 0.05 * length ||
        length / 2 <= ns_plan_distance(from, ns_chokepoint_get_middle(place)) ||
        nav_query_raycast(parts->query, one->narrow->middle, ns_vec3_lerp(from, to, 0.5), &middle, NULL))
        return;
    for (int k = 0; k < 2; k++)
        place->ends[k] = ns_vec3_add(one->place.ends[k], ns_vec3_sub(middle.position, from));
}

/* How much farther than the radius the wall is from a point of the border, in the unit direction `across`. 0
 * at a ledge, and in a mesh that has no geometry. The wall's corner may be a little to one side of the
 * mesh's. */
static double measure_slack(const NsParts *parts, NavVec3 point, NavVec3 across)
{
    const NavSettings *agent = &parts->settings;
    double height = nav_settings_least_height(agent) / 4, slack = 0, stride = CORNER_SLACK * agent->radius;
    NavVec3 along = ns_vec3_scale(ns_vec3(across.z, 0, -across.x), agent->radius / 2);
    point.y += fmax(agent->step_height, height);
    NavVec3 from = ns_vec3_sub(point, along), to = ns_vec3_add(point, along);
    if (!nav_mesh_sweep_cylinder(parts->mesh, from, to, agent->radius + stride, height, NULL))
        return 0;
    for (int i = 0; i < BISECTIONS; i++) {
        stride /= 2;
        if (!nav_mesh_sweep_cylinder(parts->mesh, from, to, agent->radius + slack + stride, height, NULL))
            slack += stride;
    }
    return slack;
}

static void widen_to_walls(const NsParts *parts, NsChokepoint *place, const NsNarrow *narrow)
{
    NavVec3 across = get_across(place);
    for (int k = 0; k < 2; k++) {
        double slack = measure_slack(parts, narrow->ends[k], across);
        place->ends[k] = ns_vec3_add_scaled(place->ends[k], across, k ? slack : -slack);
        place->width += slack;
    }
}

/* Takes out the best of `ranked`, and the rest of its passage. It gives the narrowest of those that have much
 * the same routes. */
static NsChokepoint take_best(const NsParts *parts, GPtrArray *ranked)
{
    const Candidate *best = g_ptr_array_remove_index(ranked, 0), *narrowest = best;
    if (!best->narrow)
        return best->place;
    g_autoptr(GPtrArray) passage = g_ptr_array_new();
    for (guint i = ranked->len; i-- > 0;) {
        const Candidate *other = ranked->pdata[i];
        if (!other->narrow || count_shared(best, other) < SAME_ROUTES * MIN(best->count, other->count) ||
            !are_in_one_passage(parts, best, other))
            continue;
        g_ptr_array_add(passage, g_ptr_array_remove_index(ranked, i));
        if (other->place.width < narrowest->place.width && other->count >= SAME_ROUTES * best->count)
            narrowest = other;
    }
    NsChokepoint place = narrowest->place;
    centre(parts, &place, narrowest, best);
    for (guint i = 0; i < passage->len; i++)
        centre(parts, &place, narrowest, passage->pdata[i]);
    widen_to_walls(parts, &place, narrowest->narrow);
    return place;
}

/* Whether the ground gets wider somewhere straight ahead: to one side for a `sign` of 1, and the other for
 * -1. */
static gboolean opens_out(const NsParts *parts, const Candidate *candidate, int sign)
{
    double half = candidate->place.width / 2;
    NavVec3 across = get_across(&candidate->place),
            step = ns_vec3(sign * half * across.z, 0, -sign * half * across.x);
    NavPoint at = candidate->narrow->middle;
    NavWall wall;
    for (int i = 0;
         i < OPENING_STEPS && !nav_query_raycast(parts->query, at, ns_vec3_add(at.position, step), &at, NULL);
         i++)
        if (nav_query_nearest_wall(parts->query, at, WIDER * half - parts->settings.radius, &wall, NULL) ==
                NAV_OK &&
            !wall.point.polygon)
            return TRUE;
    return FALSE;
}

/* A line across a room is a narrow too, so a wide one must lie between wider places. */
static gboolean is_narrow(const NsParts *parts, const Candidate *candidate)
{
    return !candidate->narrow || candidate->place.width <= WIDEST_CORRIDOR * get_body_size(parts) ||
           (opens_out(parts, candidate, 1) && opens_out(parts, candidate, -1));
}

static void rank(const Survey *survey, GArray *chokepoints)
{
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    for (guint i = 0; i < survey->candidates->len && survey->found > 0; i++) {
        Candidate *candidate = &g_array_index(survey->candidates, Candidate, i);
        candidate->count = count_shared(candidate, candidate);
        candidate->place.share = (double)candidate->count / survey->found;
        if (candidate->place.share >= LEAST_SHARE && is_narrow(survey->parts, candidate))
            g_ptr_array_add(ranked, candidate);
    }
    g_ptr_array_sort(ranked, compare_candidates);
    while (ranked->len > 0 && chokepoints->len < NS_MOST_CHOKEPOINTS)
        g_array_append_vals(chokepoints, (NsChokepoint[]){take_best(survey->parts, ranked)}, 1);
    g_array_sort(chokepoints, compare_places);
}

GArray *ns_find_chokepoints(const NsLevel *level, NavMesh *mesh, const NavFilter *filter,
                            GCancellable *cancellable)
{
    GArray *chokepoints = g_array_new(FALSE, FALSE, sizeof(NsChokepoint));
    g_autoptr(NsParts) parts = ns_parts_new(mesh, filter);
    open_doors(parts->query, mesh);
    g_autofree gboolean *is_used = find_used_parts(level, parts);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autofree GArray **by_polygon = g_new0(GArray *, parts->polygon_count);
    g_autoptr(GHashTable) by_link = g_hash_table_new(g_int64_hash, g_int64_equal);
    Survey survey = {parts, .candidates = candidates, .by_polygon = by_polygon, .by_link = by_link,
                     .cancellable = cancellable};
    if (!spread_places(&survey, is_used))
        return chokepoints;
    double widest = WIDEST * get_body_size(parts);
    g_auto(NsNarrows) narrows = ns_find_narrows(parts, widest - 2 * parts->settings.radius, cancellable);
    add_narrows(&survey, &narrows);
    add_links(&survey, widest);
    NavWorkers workers = ns_workers_get(MIN(g_get_num_processors(), WORDS / 4));
    workers.run(workers.user, walk_routes, &survey);
    rank(&survey, chokepoints);
    for (guint i = 0; i < parts->polygon_count; i++)
        g_clear_pointer(&by_polygon[i], g_array_unref);
    return chokepoints;
}

char *ns_chokepoint_describe_width(const NsChokepoint *chokepoint)
{
    if (chokepoint->is_link && chokepoint->link.motion == NAV_MOTION_CLIMB)
        return g_strdup(_("ladder"));
    if (chokepoint->is_link && chokepoint->link.motion == NAV_MOTION_RIDE)
        return g_strdup(_("lift"));
    return g_strdup_printf(chokepoint->is_link ? _("%s m link") : _("%s m"),
                           ns_number_format_rounded(chokepoint->width, 2).text);
}

char *ns_chokepoint_get_label(const NsChokepoint *chokepoint, guint index)
{
    g_autofree char *width = ns_chokepoint_describe_width(chokepoint);
    return g_strdup_printf(_("%u: %s, %.0f%%"), index + 1, width, 100 * chokepoint->share);
}
