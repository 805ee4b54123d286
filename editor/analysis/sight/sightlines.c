/* Places are spread over the ground, and rays find the farthest of them that each of some seeds sees. The
 * best of those lines then grow: from one end to the farthest place in its viewshed, and from there back
 * again. */
#include "analysis/sight/sightlines.h"

#include "analysis/sight/viewshed.h"
#include "model/kinds/agent.h"
#include "nav/doors.h"

#define LEAST_GLIMPSE 0.01 /* m²: less is a chink, through which nobody is seen */
#define END_INSET 0.02     /* in metres, so that a line does not graze what it passes */
#define LEAST_GAIN 1.005
#define LOOK_BACK_ANGLE 60
/* Two lines are alike if both pairs of their ends are within this share of the length. */
#define ALIKE_SHARE 0.25

enum {
    PLACES = 256,
    PLACES_PER_SEED = 4,
    GROWN_LINES = 16,
    MOST_TURNS = 6,
    MOST_LINES = 5,
};

typedef struct Search {
    const NsSightScene *scene;
    const GArray *blockers;
    const guint8 *wanted;
    const GArray *places; /* of NsViewer */
    GCancellable *cancellable;
} Search;

static double area_of(const NsSightScene *scene, guint triangle)
{
    return ns_convex_get_area(ns_sight_scene_get_triangle(scene, triangle)->corners, 3);
}

static NavPoint middle_of(const NsSightScene *scene, guint index)
{
    const NsGroundTriangle *triangle = ns_sight_scene_get_triangle(scene, index);
    return (NavPoint){ns_triangle_get_middle(triangle->corners), triangle->polygon};
}

static NavPoint find_largest_island(const NsSightScene *scene)
{
    g_autofree double *areas = g_new0(double, nav_mesh_island_count(scene->mesh));
    guint best = 0;
    double most = 0;
    for (guint i = 0; i < scene->triangles->len; i++) {
        double *area = &areas[nav_mesh_island(scene->mesh, ns_sight_scene_get_triangle(scene, i)->polygon)];
        *area += area_of(scene, i);
        best = *area > most ? i : best;
        most = MAX(most, *area);
    }
    return middle_of(scene, best);
}

static void add_start(GArray *starts, NavQuery *query, NavPoint start)
{
    for (guint i = 0; i < starts->len; i++)
        if (nav_query_reachable(query, g_array_index(starts, NavPoint, i), start))
            return;
    g_array_append_val(starts, start);
}

/* Or else the longest lines would all run between roofs. */
static guint8 *mark_reachable(const NsSightScene *scene)
{
    g_autoptr(NavQuery) query = ns_query_new(scene->mesh, NULL);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(NavPoint));
    NavPoint start;
    ns_query_unlock_doors(query, scene->mesh);
    ns_foreach_markup (item, scene->level, NS_ANY_KIND)
        if (ns_as_agent(item) && nav_query_snap(query, item->position, NS_SNAP_DISTANCE, &start))
            add_start(starts, query, start);
    if (starts->len == 0)
        add_start(starts, query, find_largest_island(scene));
    guint8 *reached = g_new0(guint8, scene->triangles->len);
    for (guint i = 0; i < scene->triangles->len; i++)
        for (guint k = 0; k < starts->len && !reached[i]; k++)
            reached[i] = nav_query_reachable(query, g_array_index(starts, NavPoint, k), middle_of(scene, i));
    return reached;
}

static void set_end(NsSightline *line, int end, NavVec3 feet, double eye_height)
{
    line->feet[end] = feet;
    line->eyes[end] = ns_vec3(feet.x, feet.y + eye_height, feet.z);
}

/* Evenly by area, in the order of the tree, which keeps near triangles together. */
static GArray *list_places(const NsSightScene *scene, const guint8 *wanted)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(NsViewer));
    const uint32_t *order = ns_bvh_get_order(scene->triangle_tree);
    double total = 0, passed = 0;
    for (guint i = 0; i < scene->triangles->len; i++)
        total += wanted[i] * area_of(scene, i);
    for (guint i = 0; i < scene->triangles->len; i++) {
        const NsGroundTriangle *triangle = ns_sight_scene_get_triangle(scene, order[i]);
        passed += wanted[order[i]] * area_of(scene, order[i]);
        for (guint k = 0; passed > total * (places->len + 0.5) / PLACES; k++) {
            NavVec3 feet = ns_vec3_lerp(ns_triangle_get_middle(triangle->corners), triangle->corners[k % 3],
                                        k / (k + 2.0));
            g_array_append_vals(places, (NsViewer[]){ns_viewer_all_round(feet, triangle->eye_height)}, 1);
        }
    }
    return places;
}

/* From its first end, which is set, to the farthest of the places that is seen from there. */
static void start_line(gpointer data, gpointer user)
{
    const Search *search = user;
    NsSightline *line = data;
    for (guint i = 0; i < search->places->len; i++) {
        /* An odd stride meets far places early, after which the near ones need no ray. */
        const NsViewer *place = &g_array_index(search->places, NsViewer, i * 101 % search->places->len);
        double length = ns_vec3_distance(line->eyes[0], ns_viewer_get_eye(place));
        if (length <= line->length || ns_find_sight_blocker(search->scene->level, search->blockers,
                                                            line->eyes[0], ns_viewer_get_eye(place), NULL))
            continue;
        set_end(line, 1, place->feet, place->eye_height);
        line->length = length;
    }
}

static NavVec3 inset_corner(const NavVec3 *corners, guint count, guint index)
{
    NavVec3 inward = {0, 0, 0};
    for (guint i = 0; i < count; i++)
        inward = ns_vec3_add_scaled(inward, ns_vec3_sub(corners[i], corners[index]), 1.0 / count);
    return ns_vec3_add_scaled(corners[index], inward, MIN(1, END_INSET / ns_vec3_length(inward)));
}

/* The longest line from the second end of `line`. */
static NsSightline look_back(const Search *search, NsSightline line)
{
    NavVec3 back = ns_vec3_sub(line.feet[0], line.feet[1]);
    NsViewer viewer = ns_viewer_all_round(line.feet[1], line.eyes[1].y - line.feet[1].y);
    viewer.yaw = ns_direction_get_yaw(back);
    viewer.angle = LOOK_BACK_ANGLE;
    g_autoptr(NsFragments) seen = ns_viewshed_new(search->scene, search->blockers, &viewer,
                                                  &(NsViewFilter){search->wanted, line.length});
    NsSightline best = {{line.feet[1]}, {line.eyes[1]}, 0};
    for (guint i = 0; i < seen->list->len; i++) {
        const NsFragment *fragment = ns_fragments_at(seen, i);
        const NavVec3 *corners = ns_fragments_get_corners(seen, i);
        if (ns_convex_get_area(corners, fragment->count) < LEAST_GLIMPSE)
            continue;
        for (guint k = 0; k < fragment->count; k++) {
            if (ns_vec3_distance(corners[k], viewer.feet) <= best.length + END_INSET)
                continue;
            set_end(&best, 1, inset_corner(corners, fragment->count, k),
                    ns_sight_scene_get_triangle(search->scene, fragment->triangle)->eye_height);
            best.length = ns_vec3_distance(best.eyes[0], best.eyes[1]);
        }
    }
    return best;
}

static void grow_line(gpointer data, gpointer user)
{
    const Search *search = user;
    NsSightline *line = data;
    for (int turn = 0, misses = 0;
         turn < MOST_TURNS && misses < 2 && !g_cancellable_is_cancelled(search->cancellable); turn++) {
        NsSightline next = look_back(search, *line);
        misses = next.length > line->length * LEAST_GAIN ? 0 : misses + 1;
        *line =
            next.length > line->length
                ? next
                : (NsSightline){{line->feet[1], line->feet[0]}, {line->eyes[1], line->eyes[0]}, line->length};
    }
}

static int compare_lines(gconstpointer one, gconstpointer other)
{
    const NsSightline *a = one, *b = other;
    return (a->length < b->length) - (a->length > b->length);
}

static gboolean is_like_any(const GArray *lines, const NsSightline *line)
{
    for (guint i = 0; i < 2 * lines->len; i++) {
        const NsSightline *other = &g_array_index(lines, NsSightline, i / 2);
        if (MAX(ns_vec3_distance(line->feet[0], other->feet[i % 2]),
                ns_vec3_distance(line->feet[1], other->feet[1 - i % 2])) < ALIKE_SHARE * other->length)
            return TRUE;
    }
    return FALSE;
}

/* Runs `improve` on each line, and keeps the longest that differ. */
static void refine(GArray *lines, GFunc improve, Search *search, guint threads, guint most)
{
    g_autoptr(GArray) all = g_array_copy(lines);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        g_ptr_array_add(items, &g_array_index(all, NsSightline, i));
    ns_workers_for_each(threads, items->pdata, items->len, improve, search);
    g_array_sort(all, compare_lines);
    g_array_set_size(lines, 0);
    for (guint i = 0; i < all->len && lines->len < most; i++) {
        const NsSightline *line = &g_array_index(all, NsSightline, i);
        if (line->length > 0 && !is_like_any(lines, line))
            g_array_append_vals(lines, line, 1);
    }
}

GArray *ns_find_sightlines(const NsSightScene *scene, const GArray *blockers, const NsBakeOptions *options)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(NsSightline));
    if (scene->triangles->len == 0)
        return lines;
    g_autofree guint8 *wanted = mark_reachable(scene);
    g_autoptr(GArray) places = list_places(scene, wanted);
    for (guint i = 0; i < places->len; i += PLACES_PER_SEED) {
        NsSightline line = {0};
        set_end(&line, 0, g_array_index(places, NsViewer, i).feet,
                g_array_index(places, NsViewer, i).eye_height);
        g_array_append_val(lines, line);
    }
    Search search = {scene, blockers, wanted, places, options->cancellable};
    refine(lines, start_line, &search, options->threads, GROWN_LINES);
    refine(lines, grow_line, &search, options->threads, MOST_LINES);
    return lines;
}
