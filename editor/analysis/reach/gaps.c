/* The places where two parts of a mesh come near each other. */
#include "analysis/reach/parts.h"

#include "analysis/reach/open-list.h"

#define MOST_SAMPLES 30000
#define ROUNDS 4

typedef struct Sampler {
    const NsParts *parts;
    double reach, spacing;
    double carried; /* the length of border since the last point */
    GArray *gaps;
    GArray *around; /* of guint: the polygons within reach of the current tile */
    GArray *others; /* and those of other parts within reach of the current polygon */
    guint *slots;   /* by part: where its latest gap is */
} Sampler;

static double measure_borders(const NsParts *parts)
{
    double length = 0;
    g_autoptr(GArray) ends = ns_parts_list_borders(parts, NULL);
    for (guint i = 0; i < ends->len; i += 2)
        length += ns_plan_distance(g_array_index(ends, NavVec3, i), g_array_index(ends, NavVec3, i + 1));
    return length;
}

/* Adds a gap to the point of each other part that is nearest to `target`. */
static void add_nearest_gaps(Sampler *sampler, guint part, NavVec3 start, NavVec3 target)
{
    guint first = sampler->gaps->len;
    for (guint i = 0; i < sampler->others->len; i++) {
        const NsPolygon *other = &sampler->parts->polygons[g_array_index(sampler->others, guint, i)];
        guint *slot = &sampler->slots[other->part];
        NsGap *known = *slot > first ? &g_array_index(sampler->gaps, NsGap, *slot - 1) : NULL;
        double least = known ? ns_vec3_distance(known->end, target) : sampler->reach;
        if (ns_bounds_distance(other->bounds, (NavBounds){target, target}) >= least)
            continue;
        NsGap gap = {part, other->part, start, ns_polygon_get_nearest(other, target)};
        if (ns_vec3_distance(gap.end, target) >= least)
            continue;
        if (known)
            *known = gap;
        else
            *slot = g_array_append_val(sampler->gaps, gap)->len;
    }
}

static void sample_edge(Sampler *sampler, const NsPolygon *polygon, uint32_t edge)
{
    NavVec3 along =
        ns_vec3_sub(ns_polygon_get_corner(polygon, edge + 1), ns_polygon_get_corner(polygon, edge));
    NavVec3 outward = ns_vec3_normalize(ns_vec3(-along.z, 0, along.x));
    /* Even a short edge has a point, since it may be all that there is of a doorway, unless points are
     * sparse. */
    double length = hypot(along.x, along.z);
    sampler->carried += fmax(length, sampler->parts->settings.radius);
    guint count = (guint)(sampler->carried / sampler->spacing);
    sampler->carried -= count * sampler->spacing;
    for (guint i = 0; i < count; i++) {
        NavVec3 start = ns_polygon_get_edge_point(polygon, edge, (i + 0.5) / count);
        add_nearest_gaps(sampler, polygon->part, start, start);
        /* Two radii out is where a body clears the ledge, on its way to ground that runs on underneath. */
        add_nearest_gaps(sampler, polygon->part, start,
                         ns_vec3_add_scaled(start, outward, 2 * sampler->parts->settings.radius));
    }
}

static void sample_polygon(Sampler *sampler, guint index)
{
    const NsPolygon *polygons = sampler->parts->polygons, *polygon = &polygons[index];
    g_array_set_size(sampler->others, 0);
    for (guint i = 0; i < sampler->around->len; i++) {
        guint other = g_array_index(sampler->around, guint, i);
        if (polygons[other].part != polygon->part &&
            ns_bounds_distance(polygons[other].bounds, polygon->bounds) < sampler->reach)
            g_array_append_val(sampler->others, other);
    }
    for (uint32_t edge = 0; edge < polygon->corner_count; edge++)
        if (sampler->others->len > 0 && ns_parts_get_beyond(sampler->parts, index, edge) == NS_NO_INDEX)
            sample_edge(sampler, polygon, edge);
}

static void sample_tile(Sampler *sampler, const NavBounds *tile_bounds, size_t tile)
{
    const NsParts *parts = sampler->parts;
    g_array_set_size(sampler->around, 0);
    for (size_t other = 0, count = nav_mesh_tile_count(parts->mesh); other < count; other++) {
        if (ns_bounds_distance(tile_bounds[tile], tile_bounds[other]) >= sampler->reach)
            continue;
        for (guint i = parts->first_polygons[other]; i < parts->first_polygons[other + 1]; i++)
            if (parts->polygons[i].part != NS_NO_INDEX &&
                ns_bounds_distance(tile_bounds[tile], parts->polygons[i].bounds) < sampler->reach)
                g_array_append_val(sampler->around, i);
    }
    for (guint i = parts->first_polygons[tile]; i < parts->first_polygons[tile + 1]; i++)
        if (parts->polygons[i].part != NS_NO_INDEX)
            sample_polygon(sampler, i);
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
    Sampler sampler = {parts, reach, spacing, 0, gaps, around, others, slots};
    for (size_t tile = 0; tile < tile_count; tile++)
        tile_bounds[tile] = nav_tile_bounds(nav_mesh_tile(parts->mesh, tile));
    for (size_t tile = 0; tile < tile_count && !g_cancellable_is_cancelled(cancellable); tile++)
        sample_tile(&sampler, tile_bounds, tile);
    for (guint i = 0, count = gaps->len; i < count; i++) {
        NsGap gap = g_array_index(gaps, NsGap, i), back = {gap.to, gap.from, gap.end, gap.start};
        g_array_append_val(gaps, back);
    }
    return gaps;
}

/* The parts that `end` leads to or, backward, that lead to it. */
typedef struct Side {
    NavPoint end;
    gboolean is_backward;
    gint8 *answers; /* by part: 1 for yes, -1 for no, 0 until asked */
} Side;

static gboolean is_on_side(const NsParts *parts, const Side *side, const NsPolygon *polygon)
{
    gint8 *answer = &side->answers[polygon->part];
    if (*answer == 0) {
        NavPoint point = {ns_polygon_get_corner(polygon, 0), polygon->ref};
        gboolean is_reached = side->is_backward ? nav_query_reachable(parts->query, point, side->end)
                                                : nav_query_reachable(parts->query, side->end, point);
        *answer = is_reached ? 1 : -1;
    }
    return *answer > 0;
}

/* Returns the part that it is in. Near polygons go first, so that few parts need a reachability query. */
static guint find_nearest(const NsParts *parts, const Side *side, NavVec3 point, NavVec3 *nearest)
{
    g_autoptr(GArray) open = ns_open_list_new();
    for (guint i = 0; i < parts->polygon_count; i++)
        if (parts->polygons[i].part != NS_NO_INDEX && side->answers[parts->polygons[i].part] >= 0)
            ns_open_list_push(open, ns_bounds_distance(parts->polygons[i].bounds, (NavBounds){point, point}),
                              i);
    NsOpenItem best = {INFINITY, NS_NO_INDEX};
    for (NsOpenItem item; ns_open_list_pop(open, &item) && item.key <= best.key;) {
        const NsPolygon *polygon = &parts->polygons[item.index];
        NavVec3 place = ns_polygon_get_nearest(polygon, point);
        item.key = ns_vec3_distance(place, point);
        if (ns_open_item_is_before(item, best) && is_on_side(parts, side, polygon)) {
            best = item;
            *nearest = place;
        }
    }
    return parts->polygons[best.index].part;
}

NsGap ns_parts_find_gap(const NsParts *parts, NavPoint start, NavPoint goal)
{
    g_autofree gint8 *answers = g_new0(gint8, 2 * (gsize)parts->part_count);
    const Side from_start = {start, FALSE, answers}, to_goal = {goal, TRUE, answers + parts->part_count};
    /* Each end is on its own side, so neither is ever empty. */
    from_start.answers[ns_parts_get_part(parts, start.polygon)] = 1;
    to_goal.answers[ns_parts_get_part(parts, goal.polygon)] = 1;
    NsGap gap = {.end = goal.position};
    for (int round = 0; round < ROUNDS; round++) {
        gap.from = find_nearest(parts, &from_start, gap.end, &gap.start);
        gap.to = find_nearest(parts, &to_goal, gap.start, &gap.end);
    }
    return gap;
}
