/* All that is ever watched is carved out of the mesh, so that the usual search finds the way. */
#include "analysis/sight/unseen.h"

#include "base/error.h"
#include "model/wireframe.h"

/* In radii. */
#define VIEWPOINT_SPACING 0.4
#define SLACK 0.2  /* a fragment is left out if others come this near to covering it */
#define MARGIN 0.4 /* round the rest: for that, and for the walk from one viewpoint to the next */
#define LINK_SPACING 0.5
/* In heights: half of how far a patch reaches up and down. */
#define FLATNESS 0.125

static double get_radius(const NsUnseenGround *ground)
{
    return ns_mesh_get_settings(ground->whole).radius;
}

/* Whether the points are all near the plane that a patch with these corners would have. */
static gboolean is_flat(const NsConvex *hull, const GArray *points, double tolerance)
{
    NavVec3 up = {0, 0, 0};
    for (guint i = 2; i < hull->count; i++)
        up = ns_vec3_add(up, ns_triangle_cross(hull->corners[0], hull->corners[i - 1], hull->corners[i]));
    for (guint i = 0; i < points->len; i++)
        if (fabs(ns_vec3_dot(up, ns_vec3_sub(g_array_index(points, NavVec3, i), hull->corners[0]))) >
            tolerance * up.y)
            return FALSE;
    return TRUE;
}

/* Replaces the fragments from `first` on by their hull, if that adds next to nothing. */
static void try_joining(NsFragments *fragments, guint first, const NavSettings *agent)
{
    guint first_corner = ns_fragments_at(fragments, first)->first,
          triangle = ns_fragments_at(fragments, first)->triangle;
    g_autoptr(GArray) points = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(NavVec3)),
                                                   ns_fragments_get_corners(fragments, first),
                                                   fragments->corners->len - first_corner);
    double area = 0, speck = MARGIN * agent->radius * MARGIN * agent->radius;
    for (guint i = first; i < fragments->list->len; i++)
        area +=
            ns_convex_get_area(ns_fragments_get_corners(fragments, i), ns_fragments_at(fragments, i)->count);
    NsConvex hull;
    if (!ns_convex_wrap(&hull, (NavVec3 *)points->data, points->len) || hull.count < 3 ||
        ns_convex_get_area(hull.corners, hull.count) > area + speck ||
        !is_flat(&hull, points, FLATNESS * agent->height))
        return;
    g_array_set_size(fragments->list, first);
    g_array_set_size(fragments->corners, first_corner);
    ns_fragments_add(fragments, triangle, hull.corners, hull.count);
}

static guint find_first_of_polygon(const NsSightScene *scene, guint triangle)
{
    return ns_sight_scene_get_triangle(scene, triangle)->first_of_polygon;
}

static int compare_polygons(gconstpointer one, gconstpointer other, gpointer scene)
{
    guint a = find_first_of_polygon(scene, ((const NsFragment *)one)->triangle),
          b = find_first_of_polygon(scene, ((const NsFragment *)other)->triangle);
    return (a > b) - (a < b);
}

/* Carving slows with the square of the patches on a polygon, and stairs have hundreds of triangles. So each
 * fragment is put down to its polygon's first, and those of a polygon are joined where they can be. */
static void join_by_polygon(gpointer data, gpointer scene)
{
    NsViewpoint *viewpoint = data;
    g_autoptr(NsFragments) seen = viewpoint->seen;
    NsFragments *joined = viewpoint->seen = ns_fragments_new();
    NavSettings agent = ns_mesh_get_settings(((const NsSightScene *)scene)->mesh);
    g_array_sort_with_data(seen->list, compare_polygons, scene);
    for (guint i = 0; i < seen->list->len;) {
        guint first = joined->list->len,
              triangle = find_first_of_polygon(scene, ns_fragments_at(seen, i)->triangle);
        for (; i < seen->list->len &&
               find_first_of_polygon(scene, ns_fragments_at(seen, i)->triangle) == triangle;
             i++)
            ns_fragments_add(joined, triangle, ns_fragments_get_corners(seen, i),
                             ns_fragments_at(seen, i)->count);
        if (joined->list->len > first + 1)
            try_joining(joined, first, &agent);
    }
}

static gboolean add_watched(const NsUnseenGround *ground, NavCarver *carver, GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)ns_fragments_free);
    for (guint i = 0; i < ground->patrol->viewpoints->len; i++)
        g_ptr_array_add(all, g_steal_pointer(&((NsViewpoint *)ground->patrol->viewpoints->pdata[i])->seen));
    g_autoptr(NsFragments) cover = ns_fragments_cover(all, SLACK * get_radius(ground));
    for (guint i = 0; i < cover->list->len; i++) {
        NsConvex grown;
        NavError cause;
        if (ns_convex_grow(&grown, ns_fragments_get_corners(cover, i), ns_fragments_at(cover, i)->count,
                           MARGIN * get_radius(ground)) &&
            nav_carver_add_patch(carver, grown.corners, grown.count, &cause) != NAV_OK)
            return ns_error_from_nav(error, &cause);
    }
    return TRUE;
}

NsUnseenGround *ns_unseen_ground_new(const NsLevel *level, guint agent_type, NavMesh *baked,
                                     const NsBakeOptions *options, GError **error)
{
    g_autoptr(NsUnseenGround) ground = g_atomic_rc_box_new0(NsUnseenGround);
    g_autoptr(NavCarver) carver = ns_carver_new();
    ground->whole = ns_level_carve(carver, NULL, level, baked, error);
    if (ground->whole)
        ground->patrol =
            ns_patrol_new(level, agent_type, baked, VIEWPOINT_SPACING * get_radius(ground), options, error);
    if (!ground->patrol)
        return NULL;
    g_autoptr(NsSightScene) scene = ns_sight_scene_new(level, ground->whole);
    ns_patrol_cast(ground->patrol, scene, options);
    ns_workers_for_each(options->threads, ground->patrol->viewpoints->pdata, ground->patrol->viewpoints->len,
                        join_by_polygon, scene);
    if (!g_cancellable_set_error_if_cancelled(options->cancellable, error) &&
        add_watched(ground, carver, error))
        ground->unwatched = ns_level_carve(carver, level, level, baked, error);
    return ground->unwatched ? g_steal_pointer(&ground) : NULL;
}

NsUnseenGround *ns_unseen_ground_ref(NsUnseenGround *ground)
{
    return g_atomic_rc_box_acquire(ground);
}

static void clear_ground(gpointer data)
{
    NsUnseenGround *ground = data;
    g_clear_pointer(&ground->patrol, ns_patrol_free);
    nav_mesh_unref(ground->whole);
    nav_mesh_unref(ground->unwatched);
}

void ns_unseen_ground_unref(NsUnseenGround *ground)
{
    g_atomic_rc_box_release_full(ground, clear_ground);
}

static gboolean is_link_watched(const NsUnseenGround *ground, const NavPath *path, const NavPathLink *step)
{
    size_t count;
    const NavVec3 *ends = nav_path_corners(path, &count) + step->corner;
    NavVec3 curve[NS_MAX_CURVE_POINTS];
    count = step->link.motion == NAV_MOTION_TELEPORT
                ? 0
                : ns_link_get_curve_between(&step->link, ends[0], ends[1], curve);
    for (size_t i = 1; i < count; i++) {
        guint steps =
            1 + (guint)(ns_vec3_distance(curve[i - 1], curve[i]) / (LINK_SPACING * get_radius(ground)));
        for (guint k = 0; k < steps; k++) {
            NsViewer body = ns_viewer_all_round(ns_vec3_lerp(curve[i - 1], curve[i], (double)k / steps),
                                                ns_mesh_get_eye_height(ground->whole, 0));
            if (ns_patrol_get_share(ground->patrol, &body) > 0)
                return TRUE;
        }
    }
    return FALSE;
}

/* A link between two hidden places may still cross a guard's view. It is then switched off for another
 * search. */
static NavStatus search(const NsUnseenGround *ground, NavQuery *query, const NavVec3 ends[2], double reach,
                        NavPath *path, NavError *error)
{
    g_autoptr(GArray) watched = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    NavStatus status;
    guint known;
    do {
        known = watched->len;
        status = nav_query_path(query, ends[0], ends[1], reach, path, error);
        for (size_t i = 0; status == NAV_OK && i < nav_path_link_count(path); i++) {
            const NavPathLink *step = nav_path_link(path, i);
            if (is_link_watched(ground, path, step)) {
                g_array_append_val(watched, step->link.id);
                status = nav_query_switch_link(query, step->link.id, false, error);
            }
        }
    } while (status == NAV_OK && watched->len > known);
    for (guint i = 0; i < watched->len; i++)
        nav_query_reset_link(query, g_array_index(watched, uint64_t, i));
    return status;
}

NavStatus ns_unseen_ground_find_path(const NsUnseenGround *ground, NavQuery *query, NavVec3 from, NavVec3 to,
                                     NavPath *path, NsWatchedEnd *watched, NavError *error)
{
    NavVec3 ends[] = {from, to};
    /* An end that is not watched may still lie in the margin. */
    double reach = 2 * MARGIN * get_radius(ground);
    *watched = NS_WATCHED_NEITHER;
    for (int k = 1; k >= 0; k--) {
        NavPoint point;
        nav_query_set_mesh(query, ground->whole);
        if (!nav_query_snap(query, ends[k], NS_SNAP_DISTANCE, &point))
            continue;
        ends[k] = point.position;
        NsViewer body = ns_viewer_all_round(ends[k], ns_mesh_get_eye_height(ground->whole, point.polygon));
        nav_query_set_mesh(query, ground->unwatched);
        if (ns_patrol_get_share(ground->patrol, &body) > 0 || !nav_query_snap(query, ends[k], reach, &point))
            *watched = k ? NS_WATCHED_GOAL : NS_WATCHED_START;
    }
    nav_query_set_mesh(query, ground->unwatched);
    NavStatus status = search(ground, query, ends, *watched ? 0 : reach, path, error);
    nav_query_set_mesh(query, ground->whole);
    return status;
}
