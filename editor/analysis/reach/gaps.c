#include "analysis/reach/gaps.h"

#define MOST_SAMPLES 30000
#define ROUNDS 4

typedef struct Survey {
    const NsParts *parts;
    double reach, spacing;
    double carried; /* the length of border since the last point */
    GArray *gaps;
    GArray *around; /* of guint: the polygons within reach of the tile in hand */
    GArray *others; /* and those of other parts within reach of the polygon in hand */
    guint *slots;   /* by part: where its latest gap is */
} Survey;

static double measure_borders(const NsParts *parts)
{
    double length = 0;
    for (guint i = 0; i < parts->polygon_count; i++) {
        const NsPolygon *polygon = &parts->polygons[i];
        for (uint32_t edge = 0; edge < nav_tile_corner_count(polygon->tile, polygon->index); edge++)
            if (ns_parts_get_beyond(parts, i, edge) == NS_NO_INDEX)
                length += ns_plan_distance(ns_polygon_get_corner(polygon, edge),
                                           ns_polygon_get_corner(polygon, edge + 1));
    }
    return length;
}

/* Adds a gap to the point of each other part that is nearest to `aim`. */
static void look_out(Survey *survey, guint part, NavVec3 start, NavVec3 aim)
{
    guint first = survey->gaps->len;
    for (guint i = 0; i < survey->others->len; i++) {
        const NsPolygon *other = &survey->parts->polygons[g_array_index(survey->others, guint, i)];
        guint *slot = &survey->slots[other->part];
        NsGap *known = *slot > first ? &g_array_index(survey->gaps, NsGap, *slot - 1) : NULL;
        double least = known ? ns_vec3_distance(known->end, aim) : survey->reach;
        if (ns_bounds_distance(other->bounds, (NavBounds){aim, aim}) >= least)
            continue;
        NsGap gap = {part, other->part, start, ns_polygon_get_nearest(other, aim)};
        if (ns_vec3_distance(gap.end, aim) >= least)
            continue;
        if (known)
            *known = gap;
        else
            *slot = g_array_append_val(survey->gaps, gap)->len;
    }
}

static void survey_edge(Survey *survey, const NsPolygon *polygon, uint32_t edge)
{
    NavVec3 along =
        ns_vec3_sub(ns_polygon_get_corner(polygon, edge + 1), ns_polygon_get_corner(polygon, edge));
    NavVec3 outward = ns_vec3_normalize(ns_vec3(-along.z, 0, along.x));
    /* Even a short edge has a point, since it may be all that there is of a doorway, unless points are
     * sparse. */
    double length = hypot(along.x, along.z);
    survey->carried += fmax(length, survey->parts->settings.radius);
    guint count = (guint)(survey->carried / survey->spacing);
    survey->carried -= count * survey->spacing;
    for (guint i = 0; i < count; i++) {
        NavVec3 start = ns_polygon_get_edge_point(polygon, edge, (i + 0.5) / count);
        look_out(survey, polygon->part, start, start);
        /* Two radii out is where a body clears the ledge, on its way to ground that runs on underneath. */
        look_out(survey, polygon->part, start,
                 ns_vec3_add_scaled(start, outward, 2 * survey->parts->settings.radius));
    }
}

static void survey_polygon(Survey *survey, guint index)
{
    const NsPolygon *polygons = survey->parts->polygons, *polygon = &polygons[index];
    g_array_set_size(survey->others, 0);
    for (guint i = 0; i < survey->around->len; i++) {
        guint other = g_array_index(survey->around, guint, i);
        if (polygons[other].part != polygon->part &&
            ns_bounds_distance(polygons[other].bounds, polygon->bounds) < survey->reach)
            g_array_append_val(survey->others, other);
    }
    for (uint32_t edge = 0; edge < nav_tile_corner_count(polygon->tile, polygon->index); edge++)
        if (survey->others->len > 0 && ns_parts_get_beyond(survey->parts, index, edge) == NS_NO_INDEX)
            survey_edge(survey, polygon, edge);
}

static void survey_tile(Survey *survey, const NavBounds *tile_bounds, size_t tile)
{
    const NsParts *parts = survey->parts;
    g_array_set_size(survey->around, 0);
    for (size_t other = 0, count = nav_mesh_tile_count(parts->mesh); other < count; other++) {
        if (ns_bounds_distance(tile_bounds[tile], tile_bounds[other]) >= survey->reach)
            continue;
        for (guint i = parts->first_polygons[other]; i < parts->first_polygons[other + 1]; i++)
            if (parts->polygons[i].part != NS_NO_INDEX &&
                ns_bounds_distance(tile_bounds[tile], parts->polygons[i].bounds) < survey->reach)
                g_array_append_val(survey->around, i);
    }
    for (guint i = parts->first_polygons[tile]; i < parts->first_polygons[tile + 1]; i++)
        if (parts->polygons[i].part != NS_NO_INDEX)
            survey_polygon(survey, i);
}

GArray *ns_parts_list_gaps(const NsParts *parts, double reach, double sparseness, GCancellable *cancellable)
{
    size_t tile_count = nav_mesh_tile_count(parts->mesh);
    g_autoptr(GArray) around = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree guint *slots = g_new0(guint, parts->part_count);
    g_autofree NavBounds *tile_bounds = g_new0(NavBounds, tile_count);
    GArray *gaps = g_array_new(FALSE, FALSE, sizeof(NsGap));
    double spacing = sparseness * fmax(parts->settings.radius, measure_borders(parts) / MOST_SAMPLES);
    Survey survey = {parts, reach, spacing, 0, gaps, around, others, slots};
    for (size_t tile = 0; tile < tile_count; tile++)
        tile_bounds[tile] = nav_tile_bounds(nav_mesh_tile(parts->mesh, tile));
    for (size_t tile = 0; tile < tile_count && !g_cancellable_is_cancelled(cancellable); tile++)
        survey_tile(&survey, tile_bounds, tile);
    for (guint i = 0, count = gaps->len; i < count; i++) {
        NsGap gap = g_array_index(gaps, NsGap, i), back = {gap.to, gap.from, gap.end, gap.start};
        g_array_append_val(gaps, back);
    }
    return gaps;
}

/* Returns the part that it is in. */
static guint find_nearest(const NsParts *parts, const gboolean *is_wanted, NavVec3 point, NavVec3 *nearest)
{
    guint part = NS_NO_INDEX;
    double least = INFINITY;
    for (guint i = 0; i < parts->polygon_count; i++) {
        const NsPolygon *polygon = &parts->polygons[i];
        if (polygon->part == NS_NO_INDEX || !is_wanted[polygon->part] ||
            ns_bounds_distance(polygon->bounds, (NavBounds){point, point}) >= least)
            continue;
        NavVec3 place = ns_polygon_get_nearest(polygon, point);
        if (ns_vec3_distance(place, point) < least) {
            least = ns_vec3_distance(place, point);
            *nearest = place;
            part = polygon->part;
        }
    }
    return part;
}

NsGap ns_parts_find_gap(const NsParts *parts, const gboolean *is_near, const gboolean *is_far, NavVec3 goal)
{
    NsGap gap = {.end = goal};
    for (int round = 0; round < ROUNDS; round++) {
        gap.from = find_nearest(parts, is_near, gap.end, &gap.start);
        gap.to = find_nearest(parts, is_far, gap.start, &gap.end);
    }
    return gap;
}
