/* A doorway is a bottleneck in the level's section at knee height: a line between two of its edges that is
 * the diameter of an empty circle. That needs no flat jambs, and no thickness in the wall. */
#include "analysis/doorway.h"

#include "analysis/section.h"
#include "model/pick.h"

/* In metres. */
#define KNEE 0.7
#define NARROWEST 0.4
#define WIDEST 8.0
#define WIDEST_CORRIDOR 4.5
#define REACH 2.0   /* from the line of sight */
#define DEEPEST 1.5 /* a passage that goes on for longer, and for over half its width, is a corridor */
#define DEPTH_STEP 0.05
#define FLARE 0.02 /* by which the jambs may draw back, and still be the jambs */
#define TALLEST 8.0
#define OPEN_HEIGHT 3.0 /* the most under the sky */
#define LINTEL_STEP 0.02
/* What a bottleneck is marked down by, as if it were that many metres farther from the pointer. */
#define WIDTH_PENALTY 0.15
#define BACK_PENALTY 0.05 /* for each metre back along the line of sight */
#define CORRIDOR_PENALTY 1.0

enum {
    MOST_EDGES = 1200, /* the nearest; the work goes by their square */
    BISECTIONS = 12,
};

typedef struct Edge {
    NavVec3 a, b; /* the solid is on its left */
    NsId object;
    double top; /* of its instance */
    double distance;
} Edge;

typedef struct Neck {
    NavVec3 ends[2];
    const Edge *edges[2];
    double score;
} Neck;

typedef struct Search {
    const NsLevel *level;
    NavVec3 near, far; /* the line of sight, at the section's height */
    GArray *edges;
} Search;

/* How far along the first line the second crosses it, or INFINITY. */
static double find_crossing(NavVec3 from, NavVec3 to, NavVec3 a, NavVec3 b)
{
    double before = ns_plan_turn(a, b, from), after = ns_plan_turn(a, b, to);
    gboolean crosses =
        before != after && before * after <= 0 && ns_plan_turn(from, to, a) * ns_plan_turn(from, to, b) <= 0;
    return crosses ? before / (before - after) : INFINITY;
}

static double distance_to(NavVec3 a, NavVec3 b, NavVec3 point)
{
    return ns_vec3_distance(ns_segment_nearest(a, b, point), point);
}

static double distance_from_pointer(const Search *search, NavVec3 a, NavVec3 b)
{
    double back = find_crossing(search->near, search->far, a, b);
    return fmin(distance_to(a, b, search->near),
                isfinite(back) ? BACK_PENALTY * back * ns_vec3_distance(search->near, search->far)
                               : INFINITY);
}

static int compare_edges(gconstpointer one, gconstpointer other)
{
    const Edge *a = one, *b = other;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static void add_instance(Search *search, const NsObject *object, const NsInstance *instance, NavBounds slab)
{
    g_autoptr(GArray) ends = ns_section_list_edges(instance->geometry, &instance->transform, slab);
    for (guint i = 0; i < ends->len; i += 2) {
        Edge edge = {g_array_index(ends, NavVec3, i), g_array_index(ends, NavVec3, i + 1), object->id,
                     .top = instance->bounds.max.y};
        edge.distance = fmin(distance_to(edge.a, edge.b, search->near),
                             fmin(distance_to(search->near, search->far, edge.a),
                                  distance_to(search->near, search->far, edge.b)));
        g_array_append_val(search->edges, edge);
    }
}

static void list_edges(Search *search)
{
    NavBounds slab =
        ns_bounds_grow(ns_bounds_add((NavBounds){search->near, search->near}, search->far), WIDEST);
    slab.min.y = slab.max.y = search->near.y;
    g_autoptr(GPtrArray) objects = ns_object_tree_find_overlaps(search->level->objects, slab);
    for (guint i = 0; i < objects->len; i++) {
        const NsObject *object = objects->pdata[i];
        for (guint k = 0; k < object->instance_count; k++)
            if (ns_instance_is_picked(object, k, NS_PICK_STATIC) &&
                ns_bounds_overlap(object->instances[k].bounds, slab))
                add_instance(search, object, &object->instances[k], slab);
    }
    g_array_sort(search->edges, compare_edges);
    g_array_set_size(search->edges, MIN(search->edges->len, MOST_EDGES));
}

static const Edge *edge_at(const Search *search, guint index)
{
    return &g_array_index(search->edges, Edge, index);
}

static gboolean has_empty_circle(const Search *search, const Neck *neck)
{
    NavVec3 middle = ns_vec3_lerp(neck->ends[0], neck->ends[1], 0.5);
    double radius = ns_vec3_distance(middle, neck->ends[0]) - 1e-5;
    for (guint i = 0; i < search->edges->len; i++)
        if (distance_to(edge_at(search, i)->a, edge_at(search, i)->b, middle) < radius)
            return FALSE;
    return TRUE;
}

static void add_necks_from(const Search *search, const Edge *own, NavVec3 point, GArray *necks)
{
    for (guint i = 0; i < search->edges->len; i++) {
        const Edge *other = edge_at(search, i);
        Neck neck = {{point, ns_segment_nearest(other->a, other->b, point)}, .edges = {own, other}};
        double width = ns_vec3_distance(point, neck.ends[1]);
        if (width < NARROWEST || width > WIDEST ||
            distance_to(own->a, own->b, ns_vec3_lerp(point, neck.ends[1], 0.5)) < width / 2 - 1e-5)
            continue;
        double distance = distance_from_pointer(search, point, neck.ends[1]);
        neck.score = distance + WIDTH_PENALTY * width;
        if (distance <= REACH && has_empty_circle(search, &neck))
            g_array_append_val(necks, neck);
    }
}

static gboolean cast(const Search *search, NavVec3 from, NavVec3 direction, double reach, NsHit *hit)
{
    return ns_level_pick(search->level, (NsRay){from, direction}, reach, NS_PICK_STATIC, hit);
}

/* A mesh's ceiling may face up, as the floor above, so there the section must agree. */
static gboolean is_in_solid(const Search *search, const Neck *neck)
{
    NavVec3 middle = ns_vec3_lerp(neck->ends[0], neck->ends[1], 0.5);
    NsHit roof;
    return cast(search, middle, ns_vec3(0, 1, 0), INFINITY, &roof) && roof.normal.y > 0 &&
           (roof.object->instances[roof.instance].node == NS_MODEL_NONE ||
            ns_plan_turn(neck->edges[1]->a, neck->edges[1]->b, middle) > 0);
}

static gboolean has_jambs_at(const Search *search, const Neck *neck, NavVec3 shift)
{
    NavVec3 middle = ns_vec3_add(ns_vec3_lerp(neck->ends[0], neck->ends[1], 0.5), shift);
    double half = ns_vec3_distance(neck->ends[0], neck->ends[1]) / 2;
    for (int side = 0; side < 2; side++) {
        NavVec3 beyond = ns_vec3_lerp(middle, ns_vec3_add(neck->ends[side], shift), 1 + FLARE / half);
        double nearest = INFINITY;
        for (guint i = 0; i < search->edges->len; i++)
            nearest =
                fmin(nearest, find_crossing(middle, beyond, edge_at(search, i)->a, edge_at(search, i)->b));
        if (isinf(nearest) || nearest * (half + FLARE) < half - FLARE)
            return FALSE;
    }
    return TRUE;
}

static double get_deepest(const Neck *neck)
{
    return fmax(DEEPEST, ns_vec3_distance(neck->ends[0], neck->ends[1]) / 2);
}

/* How far the passage goes on one way, up to a little over the deepest. */
static double measure_depth(const Search *search, const Neck *neck, NavVec3 direction)
{
    double depth = 0, step = DEPTH_STEP, deepest = get_deepest(neck);
    while (depth <= deepest && has_jambs_at(search, neck, ns_vec3_scale(direction, depth + step)))
        depth += step;
    for (int i = 0; i < BISECTIONS && depth <= deepest; i++) {
        step /= 2;
        depth += has_jambs_at(search, neck, ns_vec3_scale(direction, depth + step)) ? step : 0;
    }
    return depth;
}

/* A wall with no thickness shows a ray from below nothing, so level ones look for its lintel. */
static double find_top(const Search *search, const Neck *neck, NavVec3 middle, NavVec3 through, double depth)
{
    NsHit hit;
    double wall_top = fmin(neck->edges[0]->top, neck->edges[1]->top);
    gboolean has_roof = cast(search, middle, ns_vec3(0, 1, 0), TALLEST, &hit);
    double top = has_roof && hit.position.y < wall_top + KNEE ? hit.position.y
                                                              : fmin(wall_top, middle.y - KNEE + OPEN_HEIGHT);
    for (int i = 1; depth < DEPTH_STEP && middle.y + i * LINTEL_STEP < top; i++) {
        NavVec3 from =
            ns_vec3_add_scaled(ns_vec3_add(middle, ns_vec3(0, i * LINTEL_STEP, 0)), through, -DEPTH_STEP);
        if (cast(search, from, through, 2 * DEPTH_STEP, &hit))
            return from.y;
    }
    return top;
}

/* Gives its score, or INFINITY if it is no way through. */
static double measure(const Search *search, const Neck *neck, NsDoorway *doorway)
{
    if (is_in_solid(search, neck))
        return INFINITY;
    NavVec3 across = ns_vec3_normalize(ns_vec3_sub(neck->ends[1], neck->ends[0]));
    across = ns_vec3_scale(across, across.x < -1e-9 || (across.x < 1e-9 && across.z > 0) ? -1 : 1);
    NavVec3 through = {-across.z, 0, across.x}, middle = ns_vec3_lerp(neck->ends[0], neck->ends[1], 0.5);
    double ahead = measure_depth(search, neck, through),
           behind = measure_depth(search, neck, ns_vec3_scale(through, -1));
    double width = ns_vec3_distance(neck->ends[0], neck->ends[1]);
    gboolean is_corridor = ahead + behind > get_deepest(neck);
    if (!is_corridor)
        middle = ns_vec3_add_scaled(middle, through, (ahead - behind) / 2);
    NsHit sill;
    if ((is_corridor && width > WIDEST_CORRIDOR) || !cast(search, middle, ns_vec3(0, -1, 0), 2 * KNEE, &sill))
        return INFINITY;
    *doorway = (NsDoorway){sill.position, ns_degrees(atan2(-across.z, across.x)), width,
                           find_top(search, neck, middle, through, ahead + behind) - sill.position.y,
                           neck->edges[0]->object == neck->edges[1]->object ? neck->edges[0]->object : 0};
    /* A corridor is one all along, so only the place that is pointed at counts. */
    return is_corridor ? CORRIDOR_PENALTY + WIDTH_PENALTY * width +
                             distance_to(neck->ends[0], neck->ends[1], search->near)
                       : neck->score;
}

static int compare_necks(gconstpointer one, gconstpointer other)
{
    const Neck *a = one, *b = other;
    return (a->score > b->score) - (a->score < b->score);
}

gboolean ns_find_doorway(const NsLevel *level, NavVec3 floor, NavVec3 toward, NsDoorway *doorway)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    g_autoptr(GArray) necks = g_array_new(FALSE, FALSE, sizeof(Neck));
    Search search = {level, ns_vec3_with_axis(floor, 1, floor.y + KNEE),
                     ns_vec3_with_axis(toward, 1, floor.y + KNEE), edges};
    list_edges(&search);
    for (guint i = 0; i < edges->len; i++) {
        const Edge *edge = edge_at(&search, i);
        add_necks_from(&search, edge, edge->a, necks);
        add_necks_from(&search, edge, edge->b, necks);
        add_necks_from(&search, edge, ns_segment_nearest(edge->a, edge->b, search.near), necks);
    }
    g_array_sort(necks, compare_necks);
    double best = INFINITY;
    for (guint i = 0; i < necks->len && g_array_index(necks, Neck, i).score < best; i++) {
        NsDoorway found;
        double score = measure(&search, &g_array_index(necks, Neck, i), &found);
        if (score < best) {
            best = score;
            *doorway = found;
        }
    }
    return isfinite(best);
}
