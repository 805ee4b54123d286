/* Triangles are halved until they are small, and then cut where a bisection finds that the band changes along
 * their sides. Interpolating would blur the edge of a shadow, at which the share jumps. Where it only drifts,
 * that is the smoother. */
#include "analysis/sight/watch-bands.h"

#define MOST_CELLS 12000 /* on much ground, the detail is as if it were cut into this many squares */

#define GREATEST_DRIFT 0.04 /* of the share, along the side of a small triangle */

enum {
    BISECTIONS = 4,
    UNWATCHED = -1,
    MIXED = NS_WATCH_BANDS,
};

const double ns_watch_band_limits[NS_WATCH_BANDS + 1] = {0, 0.1, 0.25, 0.5, 0.75, 1};

/* A fragment that is seen from a viewpoint. */
typedef struct View {
    const NsViewpoint *viewpoint;
    const NavVec3 *corners;
    guint count;
    gboolean is_whole; /* it holds all of the triangle that it is listed for */
} View;

typedef struct Sample {
    NavVec3 position;
    int band;
    double share;
} Sample;

/* The work on one of the scene's triangles. */
typedef struct Painter {
    const NsPatrol *patrol;
    guint triangle;
    double spacing;
    GArray *views; /* those that meet each triangle on the way down, one list after another */
    NsFragments *bands[NS_WATCH_BANDS];
} Painter;

/* By the views from `first` on. */
static Sample sample_at(const Painter *painter, guint first, NavVec3 position)
{
    NsSampleSet set;
    ns_sample_set_clear(&set, painter->patrol);
    for (guint i = first; i < painter->views->len; i++) {
        const View *view = &g_array_index(painter->views, View, i);
        if (view->is_whole || ns_convex_holds(view->corners, view->count, position))
            ns_sample_set_add(&set, view->viewpoint, position);
    }
    int band = UNWATCHED;
    double share = ns_sample_set_get_share(&set, painter->patrol);
    while (band + 1 < NS_WATCH_BANDS && share > ns_watch_band_limits[band + 1])
        band++;
    return (Sample){position, band, share};
}

/* Sets `starts` to where each band begins, of those above that of `low` and up to that of `high`. */
static void bisect(const Painter *painter, guint first, Sample low, Sample high, int depth, NavVec3 *starts)
{
    if (depth == BISECTIONS && low.band != UNWATCHED && low.band < high.band &&
        high.share - low.share < GREATEST_DRIFT) {
        starts[high.band] =
            ns_vec3_lerp(low.position, high.position,
                         (ns_watch_band_limits[high.band] - low.share) / (high.share - low.share));
        return;
    }
    NavVec3 between = ns_vec3_lerp(low.position, high.position, 0.5);
    for (int band = low.band + 1; depth == 0 && band <= high.band; band++)
        starts[band] = between;
    if (depth == 0 || low.band == high.band)
        return;
    Sample middle = sample_at(painter, first, between);
    middle.band = CLAMP(middle.band, low.band, high.band);
    bisect(painter, first, low, middle, depth - 1, starts);
    bisect(painter, first, middle, high, depth - 1, starts);
}

static void add_fragment(Painter *painter, int band, const NavVec3 *corners, guint count)
{
    if (band == UNWATCHED || band == MIXED || ns_convex_get_area(corners, count) <= 0)
        return;
    if (!painter->bands[band])
        painter->bands[band] = ns_fragments_new();
    ns_fragments_add(painter->bands[band], painter->triangle, corners, count);
}

static void add_triangle(Painter *painter, int band, const Sample corners[3])
{
    add_fragment(painter, band, (NavVec3[]){corners[0].position, corners[1].position, corners[2].position},
                 3);
}

static int paint_small(Painter *painter, guint first, const Sample corners[3])
{
    if (corners[0].band == corners[1].band && corners[0].band == corners[2].band)
        return corners[0].band;
    NsConvex parts[NS_WATCH_BANDS + 1]; /* from the unwatched one */
    for (int i = 0; i <= NS_WATCH_BANDS; i++)
        parts[i].count = 0;
    for (int k = 0; k < 3; k++) {
        Sample from = corners[k], to = corners[(k + 1) % 3];
        int step = to.band > from.band ? 1 : -1;
        NavVec3 starts[NS_WATCH_BANDS];
        bisect(painter, first, step > 0 ? from : to, step > 0 ? to : from, BISECTIONS, starts);
        NsConvex *part = &parts[from.band + 1];
        part->corners[part->count++] = from.position;
        for (int band = from.band; band != to.band; band += step) {
            NavVec3 crossing = starts[MAX(band, band + step)];
            part->corners[part->count++] = crossing;
            part += step;
            part->corners[part->count++] = crossing;
        }
    }
    for (int band = 0; band < NS_WATCH_BANDS; band++)
        add_fragment(painter, band, parts[band + 1].corners, parts[band + 1].count);
    return MIXED;
}

/* FALSE if one of its sides has the triangle beyond it. */
static gboolean meets(View *view, const Sample corners[3])
{
    view->is_whole = TRUE;
    for (guint i = 0, before = view->count - 1; i < view->count; before = i++) {
        int outside = 0;
        for (int k = 0; k < 3; k++)
            outside += !ns_plan_is_left(view->corners[before], view->corners[i], corners[k].position);
        if (outside == 3)
            return FALSE;
        view->is_whole &= outside == 0;
    }
    return TRUE;
}

static int paint(Painter *painter, guint first, const Sample corners[3]);

static int paint_half(Painter *painter, guint first, const Sample corners[3])
{
    guint end = painter->views->len;
    for (guint i = first; i < end; i++) {
        View view = g_array_index(painter->views, View, i);
        if (view.is_whole || meets(&view, corners))
            g_array_append_val(painter->views, view);
    }
    int band = painter->views->len > end ? paint(painter, end, corners) : UNWATCHED;
    g_array_set_size(painter->views, end);
    return band;
}

/* If the triangle is all of one band, returns that and leaves it to the caller, who may join it to more. */
static int paint(Painter *painter, guint first, const Sample corners[3])
{
    int longest = 0;
    double length = 0;
    for (int k = 0; k < 3; k++) {
        double side = ns_plan_distance(corners[k].position, corners[(k + 1) % 3].position);
        longest = side > length ? k : longest;
        length = MAX(length, side);
    }
    if (length <= painter->spacing)
        return paint_small(painter, first, corners);
    Sample a = corners[longest], b = corners[(longest + 1) % 3], c = corners[(longest + 2) % 3];
    Sample middle = sample_at(painter, first, ns_vec3_lerp(a.position, b.position, 0.5));
    const Sample halves[2][3] = {{a, middle, c}, {middle, b, c}};
    int one = paint_half(painter, first, halves[0]), other = paint_half(painter, first, halves[1]);
    if (one == other)
        return one;
    add_triangle(painter, one, halves[0]);
    add_triangle(painter, other, halves[1]);
    return MIXED;
}

typedef struct Batch {
    const NsSightScene *scene;
    double spacing;
    GCancellable *cancellable;
} Batch;

static void paint_triangle(gpointer data, gpointer user)
{
    Painter *painter = data;
    const Batch *batch = user;
    if (g_cancellable_is_cancelled(batch->cancellable))
        return;
    Sample corners[3];
    for (int k = 0; k < 3; k++)
        corners[k] =
            sample_at(painter, 0, ns_sight_scene_get_triangle(batch->scene, painter->triangle)->corners[k]);
    painter->spacing = batch->spacing;
    add_triangle(painter, paint(painter, 0, corners), corners);
}

static void free_painter(gpointer data)
{
    g_autofree Painter *painter = data;
    g_array_unref(painter->views);
    for (int band = 0; band < NS_WATCH_BANDS; band++)
        g_clear_pointer(&painter->bands[band], ns_fragments_free);
}

/* One for each triangle of which any part is seen. `area` gets about how much is. */
static GPtrArray *list_painters(const NsPatrol *patrol, const NsSightScene *scene, double *area)
{
    GPtrArray *painters = g_ptr_array_new_with_free_func(free_painter);
    g_autofree Painter **by_triangle = g_new0(Painter *, scene->triangles->len);
    g_autofree double *left = g_new0(double, scene->triangles->len);
    for (guint i = 0; i < patrol->viewpoints->len; i++) {
        const NsViewpoint *viewpoint = patrol->viewpoints->pdata[i];
        for (guint k = 0; k < viewpoint->seen->list->len; k++) {
            const NsFragment *fragment = ns_fragments_at(viewpoint->seen, k);
            Painter **painter = &by_triangle[fragment->triangle];
            if (!*painter) {
                *painter = g_memdup2(
                    &(Painter){patrol, fragment->triangle, .views = g_array_new(FALSE, FALSE, sizeof(View))},
                    sizeof(Painter));
                g_ptr_array_add(painters, *painter);
                left[fragment->triangle] =
                    ns_convex_get_area(ns_sight_scene_get_triangle(scene, fragment->triangle)->corners, 3);
            }
            View view = {viewpoint, ns_fragments_get_corners(viewpoint->seen, k), fragment->count, FALSE};
            g_array_append_val((*painter)->views, view);
            double more = MIN(left[fragment->triangle], ns_convex_get_area(view.corners, view.count));
            left[fragment->triangle] -= more;
            *area += more;
        }
    }
    return painters;
}

void ns_patrol_find_bands(const NsPatrol *patrol, const NsSightScene *scene, double spacing,
                          const NsBakeOptions *options, NsFragments *const bands[NS_WATCH_BANDS])
{
    double area = 0;
    g_autoptr(GPtrArray) painters = list_painters(patrol, scene, &area);
    Batch batch = {scene, MAX(spacing, sqrt(area / MOST_CELLS)), options->cancellable};
    ns_workers_for_each(options->threads, painters->pdata, painters->len, paint_triangle, &batch);
    for (guint i = 0; i < painters->len; i++) {
        const Painter *painter = painters->pdata[i];
        for (int band = 0; band < NS_WATCH_BANDS; band++)
            for (guint k = 0; painter->bands[band] && k < painter->bands[band]->list->len; k++)
                ns_fragments_add(bands[band], painter->triangle,
                                 ns_fragments_get_corners(painter->bands[band], k),
                                 ns_fragments_at(painter->bands[band], k)->count);
    }
}
