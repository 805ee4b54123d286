/* Storeys are the peaks of a histogram of level ground by height. The largest peak is taken first, and hides
 * those too near it to be a storey of their own, such as landings, daises and the tops of crates. */
#include "nav/storeys.h"

#include "base/nav-autoptr.h"
#include "base/vec.h"

#define BINS_PER_METRE 100
#define LEVEL_UPNESS 0.9986 /* the cosine of 3° */
/* A storey needs this share of all the ground, but always between these two, in m². */
#define LEAST_SHARE 0.02
#define LEAST_AREA 3.0
#define AMPLE_AREA 30.0
#define GROUND_SHARE 0.25 /* of the largest storey's area */

typedef struct Bin {
    gint64 key;
    double area, moment; /* the sum of area times height */
} Bin;

typedef struct Histogram {
    GHashTable *level; /* of Bin */
    Bin *last, all;
} Histogram;

static void add_to_bin(Bin *bin, double height, double area)
{
    bin->area += area;
    bin->moment += area * height;
}

static void add_triangle(Histogram *histogram, const NavVec3 corners[3])
{
    NavVec3 cross = ns_triangle_cross(corners[0], corners[1], corners[2]);
    double height = ns_triangle_get_middle(corners).y, area = cross.y / 2;
    if (area <= 0)
        return;
    add_to_bin(&histogram->all, height, area);
    if (cross.y < LEVEL_UPNESS * ns_vec3_length(cross))
        return;
    gint64 key = llround(height * BINS_PER_METRE);
    if (!histogram->last || histogram->last->key != key)
        histogram->last = g_hash_table_lookup(histogram->level, &key);
    if (!histogram->last) {
        histogram->last = g_new0(Bin, 1);
        histogram->last->key = key;
        g_hash_table_add(histogram->level, histogram->last);
    }
    add_to_bin(histogram->last, height, area);
}

static void add_tile(Histogram *histogram, const NavTile *tile)
{
    for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
        for (uint32_t i = 0; i < nav_tile_triangle_count(tile, polygon); i++) {
            uint32_t vertices[3];
            nav_tile_triangle(tile, polygon, i, vertices);
            add_triangle(histogram,
                         (NavVec3[]){nav_tile_vertex(tile, vertices[0]), nav_tile_vertex(tile, vertices[1]),
                                     nav_tile_vertex(tile, vertices[2])});
        }
    }
}

static NsStorey to_storey(const Bin *bin)
{
    return (NsStorey){round(bin->moment / bin->area * 1000) / 1000 + 0.0, bin->area};
}

static int compare_floors(gconstpointer a, gconstpointer b)
{
    double first = ((const NsStorey *)a)->floor, second = ((const NsStorey *)b)->floor;
    return (first > second) - (first < second);
}

static int compare_areas(gconstpointer a, gconstpointer b)
{
    double first = ((const NsStorey *)a)->area, second = ((const NsStorey *)b)->area;
    return first != second ? (first < second) - (first > second) : compare_floors(a, b);
}

static double sum_area_near(const Histogram *histogram, double height, double reach)
{
    double area = 0;
    for (gint64 key = llround((height - reach) * BINS_PER_METRE);
         key <= llround((height + reach) * BINS_PER_METRE); key++) {
        const Bin *bin = g_hash_table_lookup(histogram->level, &key);
        area += bin ? bin->area : 0;
    }
    return area;
}

static void pick_peaks(const Histogram *histogram, const NavSettings *agent, GArray *storeys)
{
    g_autoptr(GArray) peaks = g_array_new(FALSE, FALSE, sizeof(NsStorey));
    GHashTableIter bins;
    gpointer bin;
    for (g_hash_table_iter_init(&bins, histogram->level); g_hash_table_iter_next(&bins, &bin, NULL);) {
        NsStorey peak = to_storey(bin);
        g_array_append_val(peaks, peak);
    }
    g_array_sort(peaks, compare_areas);

    double spacing = NS_PLAN_CUT_SHARE * agent->height, least_area = 0;
    for (guint i = 0; i < peaks->len; i++) {
        NsStorey peak = g_array_index(peaks, NsStorey, i);
        /* Rolling ground is level here and there, by chance and at every height. */
        if (peak.area < least_area / 4)
            break;
        if (ns_storeys_find_nearest(storeys, peak.floor, spacing - 1.0 / BINS_PER_METRE) >= 0)
            continue;
        peak.area = sum_area_near(histogram, peak.floor, MIN(agent->step_height, spacing / 2));
        if (i == 0)
            least_area = CLAMP(LEAST_SHARE * histogram->all.area, MIN(LEAST_AREA, peak.area), AMPLE_AREA);
        if (peak.area >= least_area)
            g_array_append_val(storeys, peak);
    }
    g_array_sort(storeys, compare_floors);
}

GArray *ns_find_storeys(const NavMesh *mesh)
{
    GArray *storeys = g_array_new(FALSE, FALSE, sizeof(NsStorey));
    if (!mesh)
        return storeys;
    g_autoptr(GHashTable) level = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Histogram histogram = {.level = level};
    for (size_t tile = 0; tile < nav_mesh_tile_count(mesh); tile++)
        add_tile(&histogram, nav_mesh_tile(mesh, tile));
    NavSettings agent = ns_mesh_get_settings(mesh);
    pick_peaks(&histogram, &agent, storeys);
    if (storeys->len == 0 && histogram.all.area > 0) {
        NsStorey mean = to_storey(&histogram.all);
        g_array_append_val(storeys, mean);
    }
    return storeys;
}

int ns_storeys_find_nearest(const GArray *storeys, double height, double reach)
{
    int nearest = -1;
    for (int i = 0; i < (int)storeys->len; i++) {
        double distance = fabs(ns_storeys_get_floor(storeys, i) - height);
        if (distance <= reach) {
            nearest = i;
            reach = distance;
        }
    }
    return nearest;
}

int ns_storeys_find_ground(const GArray *storeys)
{
    double largest = 0;
    for (guint i = 0; i < storeys->len; i++)
        largest = MAX(largest, g_array_index(storeys, NsStorey, i).area);
    for (guint i = 0; i < storeys->len; i++)
        if (g_array_index(storeys, NsStorey, i).area >= GROUND_SHARE * largest)
            return (int)i;
    return -1;
}
