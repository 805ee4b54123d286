/* For travel time, triangles are halved until they are small, and then clipped at the limits of the bands. */
#include "analysis/reach/shading.h"

#include "analysis/reach/times.h"
#include "base/nav-autoptr.h"
#include "navcore/geom/clip.h"

#define MOST_CELLS 20000 /* on a large mesh, the detail is as if it were cut into this many squares */
#define MOST_NEIGHBOURS 512
#define MOST_CORNERS 5 /* of a triangle that is clipped twice */
#define MIXED NS_SHADE_COUNT

typedef struct Island {
    guint part, shade;
    double area;
    NavBounds bounds;
} Island;

typedef struct Sample {
    NavVec3 position;
    double bands; /* the time to it */
} Sample;

typedef struct Painter {
    NsShading *shading;
    const NsTimes *times;
    double spacing;
    guint polygon;
} Painter;

static NsShading *shading_new(void)
{
    NsShading *shading = g_new0(NsShading, 1);
    shading->triangles = g_array_new(FALSE, FALSE, sizeof(NsShadedTriangle));
    shading->island_areas = g_array_new(FALSE, FALSE, sizeof(double));
    return shading;
}

void ns_shading_free(NsShading *shading)
{
    g_array_unref(shading->triangles);
    g_array_unref(shading->island_areas);
    g_free(shading);
}

static void add_triangle(NsShading *shading, NavVec3 a, NavVec3 b, NavVec3 c, guint shade)
{
    NsShadedTriangle triangle = {{a, b, c}, shade};
    g_array_append_val(shading->triangles, triangle);
    shading->areas[shade] += ns_plan_turn(a, b, c) / 2;
}

static void add_polygon(NsShading *shading, const NsPolygon *polygon, guint shade)
{
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        NavVec3 corners[3];
        ns_polygon_get_triangle(polygon, i, corners);
        add_triangle(shading, corners[0], corners[1], corners[2], shade);
    }
}

static int compare_islands(gconstpointer one, gconstpointer other)
{
    const Island *a = one, *b = other;
    return (a->area < b->area) - (a->area > b->area);
}

static GArray *list_islands(const NsParts *parts)
{
    GArray *islands = g_array_new(FALSE, FALSE, sizeof(Island));
    for (guint part = 0; part < parts->part_count; part++)
        g_array_append_vals(islands, &(Island){part, 0, parts->parts[part].area, parts->parts[part].bounds},
                            1);
    g_array_sort(islands, compare_islands);
    return islands;
}

/* The shade whose larger islands are farthest off, so that neighbours differ. */
static guint choose_shade(const Island *islands, guint rank)
{
    if (rank < NS_SHADE_STEPS)
        return rank;
    double distances[NS_SHADE_STEPS];
    for (guint i = 0; i < MIN(rank, MOST_NEIGHBOURS); i++) {
        double distance = ns_bounds_distance(islands[i].bounds, islands[rank].bounds);
        distances[islands[i].shade] =
            i < NS_SHADE_STEPS ? distance : fmin(distances[islands[i].shade], distance);
    }
    guint best = NS_SHADE_STEPS - 1;
    /* The first is kept for the main island, which everything is likely to be compared with. */
    for (guint shade = 1; shade < NS_SHADE_STEPS; shade++)
        if (distances[shade] > distances[best])
            best = shade;
    return best;
}

NsShading *ns_shade_by_island(NavMesh *mesh, const NavFilter *filter)
{
    NsShading *shading = shading_new();
    g_autoptr(NsParts) parts = ns_parts_new(mesh, filter);
    g_autoptr(GArray) islands = list_islands(parts);
    g_autofree guint *shades = g_new0(guint, parts->part_count);
    for (guint rank = 0; rank < islands->len; rank++) {
        Island *island = &g_array_index(islands, Island, rank);
        shades[island->part] = island->shade = choose_shade((const Island *)islands->data, rank);
        g_array_append_val(shading->island_areas, island->area);
    }
    for (guint i = 0; i < parts->polygon_count; i++) {
        const NsPolygon *polygon = &parts->polygons[i];
        add_polygon(shading, polygon,
                    polygon->part == NS_NO_INDEX ? NS_SHADE_AVOIDED : shades[polygon->part]);
    }
    return shading;
}

static Sample sample_at(const Painter *painter, NavVec3 position)
{
    return (Sample){position, ns_times_get(painter->times, painter->polygon, position) /
                                  painter->shading->band_seconds};
}

static guint band_of(Sample sample)
{
    return (guint)CLAMP(sample.bands, 0, NS_SHADE_STEPS - 1);
}

/* Keeps what is later than `limit` if `sign` is 1, and what is earlier if it is -1. Returns the corners left.
 */
static guint clip(const Sample *corners, guint count, double limit, int sign, Sample *kept)
{
    double distances[MOST_CORNERS];
    NavClipCorner clipped[MOST_CORNERS];
    for (guint i = 0; i < count; i++)
        distances[i] = sign * (limit - corners[i].bands);
    guint total = (guint)nav_clip_polygon(distances, count, 0, clipped, MOST_CORNERS);
    for (guint i = 0; i < total; i++) {
        Sample a = corners[clipped[i].from], b = corners[clipped[i].to];
        kept[i] = clipped[i].from == clipped[i].to
                      ? a
                      : (Sample){ns_vec3_lerp(a.position, b.position, clipped[i].fraction), limit};
    }
    return total;
}

/* Within a small triangle the time is taken to be linear. */
static guint paint_small(const Painter *painter, const Sample corners[3])
{
    guint first = NS_SHADE_STEPS, last = 0;
    for (int k = 0; k < 3; k++) {
        first = MIN(first, band_of(corners[k]));
        last = MAX(last, band_of(corners[k]));
    }
    if (first == last)
        return first;
    for (guint band = first; band <= last; band++) {
        Sample later[MOST_CORNERS], within[MOST_CORNERS];
        guint count = clip(corners, 3, band == first ? -INFINITY : (double)band, 1, later);
        count = clip(later, count, band == last ? INFINITY : band + 1.0, -1, within);
        for (guint k = 2; k < count; k++)
            add_triangle(painter->shading, within[0].position, within[k - 1].position, within[k].position,
                         band);
    }
    return MIXED;
}

static void add_unless_mixed(const Painter *painter, const Sample corners[3], guint band)
{
    if (band != MIXED)
        add_triangle(painter->shading, corners[0].position, corners[1].position, corners[2].position, band);
}

/* If the triangle is all of one band, returns that and leaves it to the caller, who may join it to more. */
static guint paint(const Painter *painter, const Sample corners[3])
{
    int longest = 0;
    double length = 0;
    for (int k = 0; k < 3; k++) {
        double side = ns_plan_distance(corners[k].position, corners[(k + 1) % 3].position);
        longest = side > length ? k : longest;
        length = fmax(length, side);
    }
    if (length <= painter->spacing)
        return paint_small(painter, corners);
    Sample a = corners[longest], b = corners[(longest + 1) % 3], c = corners[(longest + 2) % 3];
    Sample middle = sample_at(painter, ns_vec3_lerp(a.position, b.position, 0.5));
    const Sample halves[2][3] = {{a, middle, c}, {middle, b, c}};
    guint one = paint(painter, halves[0]), other = paint(painter, halves[1]);
    if (one == other)
        return one;
    add_unless_mixed(painter, halves[0], one);
    add_unless_mixed(painter, halves[1], other);
    return MIXED;
}

static void paint_polygon(const Painter *painter, const NsPolygon *polygon)
{
    if (polygon->part == NS_NO_INDEX || isinf(sample_at(painter, ns_polygon_get_corner(polygon, 0)).bands)) {
        add_polygon(painter->shading, polygon,
                    polygon->part == NS_NO_INDEX ? NS_SHADE_AVOIDED : NS_SHADE_UNREACHABLE);
        return;
    }
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        NavVec3 corners[3];
        ns_polygon_get_triangle(polygon, i, corners);
        const Sample samples[] = {sample_at(painter, corners[0]), sample_at(painter, corners[1]),
                                  sample_at(painter, corners[2])};
        add_unless_mixed(painter, samples, paint(painter, samples));
    }
}

/* The least round number of seconds whose bands hold every corner that can be reached. */
static double choose_band(const NsParts *parts, const NsTimes *times)
{
    static const double ROUND[] = {1, 1.5, 2, 3, 4, 5, 10};
    double longest = 1;
    for (guint i = 0; i < parts->polygon_count; i++) {
        const NsPolygon *polygon = &parts->polygons[i];
        for (uint32_t k = 0; k < polygon->corner_count; k++) {
            double seconds = ns_times_get(times, i, ns_polygon_get_corner(polygon, k));
            longest = isinf(seconds) ? longest : fmax(longest, seconds);
        }
    }
    double least = longest / NS_SHADE_STEPS, decade = pow(10, floor(log10(least)));
    guint index = 0;
    while (index + 1 < G_N_ELEMENTS(ROUND) && ROUND[index] * decade < least)
        index++;
    return ROUND[index] * decade;
}

NsShading *ns_shade_by_time(NavMesh *mesh, const NavFilter *filter, NavVec3 origin, GCancellable *cancellable)
{
    g_autoptr(NsParts) parts = ns_parts_new(mesh, filter);
    NavPoint start;
    if (!nav_query_snap(parts->query, origin, NS_SNAP_DISTANCE, &start))
        return NULL;
    double spacing = fmax(1.5 * parts->settings.radius, sqrt(nav_mesh_area(mesh) / MOST_CELLS));
    g_autoptr(NsTimes) times = ns_times_new(parts, start, spacing, cancellable);
    Painter painter = {shading_new(), times, spacing, 0};
    painter.shading->band_seconds = choose_band(parts, times);
    for (; painter.polygon < parts->polygon_count && !g_cancellable_is_cancelled(cancellable);
         painter.polygon++)
        paint_polygon(&painter, &parts->polygons[painter.polygon]);
    return painter.shading;
}
