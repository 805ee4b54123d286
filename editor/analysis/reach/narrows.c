/* A passage is narrowest at a corner that juts into it. From each such corner a search spreads over the
 * polygons in front of it, for the nearest point of another border. That makes a narrow if nothing else is
 * nearer to the line's middle than its ends are: a saddle of the distance from the borders. */
#include "analysis/reach/narrows.h"

#include <navcore/surface.h>

#include "navcore/base/sets.h"

/* The sine of the angle by which a line may miss being square to a border: walls that are parallel as built
 * are not quite so on the mesh's lattice. */
#define SQUARE_TOLERANCE 0.05
/* The share by which a border may be nearer to a narrow's middle than its ends are. */
#define SADDLE_TOLERANCE 0.03
/* A small thing's gap counts only if it has another that is less than this many times as wide. */
#define ROOMIER 2.0

typedef struct Edge {
    guint polygon;
    uint32_t index;
} Edge;

/* A corner of a border, with the unit directions in which that leaves it. */
typedef struct Corner {
    NavVec3 position, back, ahead;
    Edge edge; /* that starts at it */
} Corner;

typedef struct Finder {
    const NsParts *parts;
    double longest;
    guint *first_edges; /* by polygon: the number of its first edge among all */
    uint32_t *borders;  /* by edge: sets of those on one closed line */
    guint *visits;      /* by polygon: the last search that came to it */
    guint search;
    GArray *open;
    NsNarrows found;
} Finder;

static guint number_of(const Finder *finder, Edge edge)
{
    return finder->first_edges[edge.polygon] + edge.index;
}

static NavVec3 corner_of(const Finder *finder, Edge edge, uint32_t further)
{
    return ns_polygon_get_corner(&finder->parts->polygons[edge.polygon], edge.index + further);
}

static NavVec3 direction_of(NavVec3 from, NavVec3 to)
{
    return ns_vec3_normalize(ns_vec3(to.x - from.x, 0, to.z - from.z));
}

/* In plan, as a share of the way from `a` to `b`. */
static double find_nearest_share(NavVec3 a, NavVec3 b, NavVec3 point)
{
    double x = b.x - a.x, z = b.z - a.z,
           share = ((point.x - a.x) * x + (point.z - a.z) * z) / (x * x + z * z);
    return share > 0 ? MIN(share, 1) : 0;
}

/* Turns round the end of a border edge to the one that follows it. FALSE in a mesh that has none. */
static gboolean find_next_border(const Finder *finder, Edge *edge)
{
    const NsParts *parts = finder->parts;
    NavVec3 pivot = corner_of(finder, *edge, 1);
    edge->index = (edge->index + 1) % parts->polygons[edge->polygon].corner_count;
    for (guint turns = 0; turns < parts->polygon_count; turns++) {
        guint beyond = ns_parts_get_beyond(parts, edge->polygon, edge->index);
        if (beyond == NS_NO_INDEX)
            return TRUE;
        *edge = (Edge){beyond, 0};
        while (ns_plan_distance(corner_of(finder, *edge, 0), pivot) > 0)
            if (++edge->index == parts->polygons[beyond].corner_count)
                return FALSE;
    }
    return FALSE;
}

/* Also joins the edges into borders. */
static GArray *list_jutting_corners(const Finder *finder)
{
    const NsParts *parts = finder->parts;
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(Corner));
    for (guint i = 0; i < parts->polygon_count; i++) {
        for (uint32_t k = 0; k < parts->polygons[i].corner_count && parts->polygons[i].part != NS_NO_INDEX;
             k++) {
            Edge edge = {i, k}, next = edge;
            if (ns_parts_get_beyond(parts, i, k) != NS_NO_INDEX || !find_next_border(finder, &next))
                continue;
            nav_sets_join(finder->borders, number_of(finder, edge), number_of(finder, next));
            NavVec3 before = corner_of(finder, edge, 0), at = corner_of(finder, next, 0),
                    after = corner_of(finder, next, 1);
            Corner corner = {at, direction_of(at, before), direction_of(at, after), next};
            if (ns_plan_turn(before, at, after) < 0)
                g_array_append_val(corners, corner);
        }
    }
    return corners;
}

/* Whether the corner is the nearest point of its own two edges to a place. */
static gboolean faces(const Corner *corner, NavVec3 place)
{
    NavVec3 way = direction_of(corner->position, place);
    return ns_vec3_dot(way, corner->back) < SQUARE_TOLERANCE &&
           ns_vec3_dot(way, corner->ahead) < SQUARE_TOLERANCE;
}

/* Adds the polygons along a line from a narrow's middle to one end. */
static void add_polygons(Finder *finder, guint polygon, NavVec3 from, NavVec3 to)
{
    const NsParts *parts = finder->parts;
    for (guint steps = 0; polygon != NS_NO_INDEX && steps < parts->polygon_count; steps++) {
        g_array_append_val(finder->found.polygons, polygon);
        Edge edge = {polygon, 0};
        for (; edge.index < parts->polygons[polygon].corner_count; edge.index++) {
            NavVec3 a = corner_of(finder, edge, 0), b = corner_of(finder, edge, 1);
            if (ns_plan_turn(a, b, to) < 0 && ns_plan_turn(from, to, a) <= 0 && ns_plan_turn(from, to, b) > 0)
                break;
        }
        if (edge.index == parts->polygons[polygon].corner_count)
            return;
        polygon = ns_parts_get_beyond(parts, polygon, edge.index);
    }
}

static void consider(Finder *finder, const Corner *corner, Edge edge, NavVec3 end)
{
    const NsParts *parts = finder->parts;
    NavVec3 start = corner->position, middle = ns_vec3_lerp(start, end, 0.5);
    double half = ns_plan_distance(start, end) / 2;
    NsNarrow narrow = {{start, end}, .first = finder->found.polygons->len};
    NavWall wall;
    if (nav_query_raycast(parts->query, (NavPoint){start, parts->polygons[corner->edge.polygon].ref}, middle,
                          &narrow.middle, NULL) ||
        nav_query_nearest_wall(parts->query, narrow.middle, (1 - SADDLE_TOLERANCE) * half, &wall, NULL) !=
            NAV_OK ||
        wall.point.polygon)
        return;
    for (int k = 0; k < 2; k++)
        add_polygons(finder, ns_parts_get_index(parts, narrow.middle.polygon), middle,
                     ns_vec3_lerp(middle, narrow.ends[k], 1 - SADDLE_TOLERANCE));
    narrow.end = finder->found.polygons->len;
    narrow.borders[0] = nav_sets_root(finder->borders, number_of(finder, corner->edge));
    narrow.borders[1] = nav_sets_root(finder->borders, number_of(finder, edge));
    g_array_append_val(finder->found.narrows, narrow);
}

/* Whether any of the line from `a` to `b` may be in front of the corner. */
static gboolean may_face(const Corner *corner, NavVec3 a, NavVec3 b)
{
    NavVec3 to_a = direction_of(corner->position, a), to_b = direction_of(corner->position, b);
    return MIN(ns_vec3_dot(to_a, corner->back), ns_vec3_dot(to_b, corner->back)) < SQUARE_TOLERANCE &&
           MIN(ns_vec3_dot(to_a, corner->ahead), ns_vec3_dot(to_b, corner->ahead)) < SQUARE_TOLERANCE;
}

static void look_over(Finder *finder, const Corner *corner, Edge edge)
{
    NavVec3 a = corner_of(finder, edge, 0), b = corner_of(finder, edge, 1);
    double share = find_nearest_share(a, b, corner->position);
    NavVec3 nearest = ns_vec3_lerp(a, b, share);
    double distance = ns_plan_distance(corner->position, nearest);
    if (distance > finder->longest || !may_face(corner, a, b))
        return;
    guint beyond = ns_parts_get_beyond(finder->parts, edge.polygon, edge.index);
    if (beyond == NS_NO_INDEX) {
        if (distance > 0 && ns_plan_turn(a, b, corner->position) > 0 && faces(corner, nearest))
            consider(finder, corner, edge,
                     ns_polygon_get_edge_point(&finder->parts->polygons[edge.polygon], edge.index, share));
    } else if (finder->visits[beyond] != finder->search) {
        finder->visits[beyond] = finder->search;
        g_array_append_val(finder->open, beyond);
    }
}

static void search_from(Finder *finder, const Corner *corner)
{
    finder->visits[corner->edge.polygon] = ++finder->search;
    g_array_set_size(finder->open, 0);
    g_array_append_val(finder->open, corner->edge.polygon);
    for (guint i = 0; i < finder->open->len; i++) {
        guint polygon = g_array_index(finder->open, guint, i);
        for (uint32_t k = 0; k < finder->parts->polygons[polygon].corner_count; k++)
            look_over(finder, corner, (Edge){polygon, k});
    }
}

static double width_of(const Finder *finder, const NsNarrow *narrow)
{
    return ns_plan_distance(narrow->ends[0], narrow->ends[1]) + 2 * finder->parts->settings.radius;
}

/* Whether the border at one end of a narrow has another gap, on its far side, that is not much wider.
 * `others` holds the narrows that end on that border. */
static gboolean is_hemmed_in(const Finder *finder, const NsNarrow *narrow, int end, const GPtrArray *others)
{
    NavVec3 way = direction_of(narrow->ends[end], narrow->ends[!end]);
    for (guint i = 0; i < others->len; i++) {
        const NsNarrow *other = others->pdata[i];
        int own = other->borders[1] == narrow->borders[end];
        if (ns_vec3_dot(way, direction_of(other->ends[own], other->ends[!own])) < 0 &&
            width_of(finder, other) < ROOMIER * width_of(finder, narrow))
            return TRUE;
    }
    return FALSE;
}

/* By border, the narrows that end on it, for those borders that are small. */
static GHashTable *group_by_small_border(const Finder *finder, const GArray *corners, guint edge_count)
{
    g_autofree NavBounds *bounds = g_new(NavBounds, edge_count);
    g_autofree double *turns = g_new0(double, edge_count);
    for (guint i = 0; i < edge_count; i++)
        bounds[i] = ns_bounds_empty();
    for (const Corner *corner = (const Corner *)corners->data;
         corner < (const Corner *)corners->data + corners->len; corner++) {
        guint border = nav_sets_root(finder->borders, number_of(finder, corner->edge));
        bounds[border] = ns_bounds_add(bounds[border], corner->position);
        turns[border] += acos(CLAMP(-ns_vec3_dot(corner->back, corner->ahead), -1, 1));
    }
    GHashTable *groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < 2 * finder->found.narrows->len; i++) {
        NsNarrow *narrow = &g_array_index(finder->found.narrows, NsNarrow, i / 2);
        guint border = narrow->borders[i % 2];
        /* The corners of a border that goes round a thing make at least one whole turn. */
        if (narrow->borders[0] == narrow->borders[1] || turns[border] < 1.99 * G_PI ||
            ns_plan_distance(bounds[border].min, bounds[border].max) > finder->longest * 0.75)
            continue;
        if (!g_hash_table_contains(groups, GUINT_TO_POINTER(border)))
            g_hash_table_insert(groups, GUINT_TO_POINTER(border), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, GUINT_TO_POINTER(border)), narrow);
    }
    return groups;
}

static void drop_those_with_a_way_round(Finder *finder, const GArray *corners, guint edge_count)
{
    g_autoptr(GArray) all = finder->found.narrows;
    g_autoptr(GHashTable) groups = group_by_small_border(finder, corners, edge_count);
    finder->found.narrows = g_array_new(FALSE, FALSE, sizeof(NsNarrow));
    for (guint i = 0; i < all->len; i++) {
        const NsNarrow *narrow = &g_array_index(all, NsNarrow, i);
        gboolean counts = TRUE;
        for (int end = 0; end < 2 && counts; end++) {
            const GPtrArray *others = g_hash_table_lookup(groups, GUINT_TO_POINTER(narrow->borders[end]));
            counts = !others || is_hemmed_in(finder, narrow, end, others);
        }
        if (counts)
            g_array_append_vals(finder->found.narrows, narrow, 1);
    }
}

NsNarrows ns_find_narrows(const NsParts *parts, double longest, GCancellable *cancellable)
{
    g_autofree guint *first_edges = g_new0(guint, parts->polygon_count + 1);
    for (guint i = 0; i < parts->polygon_count; i++)
        first_edges[i + 1] = first_edges[i] + parts->polygons[i].corner_count;
    guint edge_count = first_edges[parts->polygon_count];
    g_autofree uint32_t *borders = g_new(uint32_t, edge_count);
    g_autofree guint *visits = g_new0(guint, parts->polygon_count);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));
    nav_sets_init(borders, edge_count);
    Finder finder = {
        parts,       longest,
        first_edges, borders,
        visits,      0,
        open,        {g_array_new(FALSE, FALSE, sizeof(NsNarrow)), g_array_new(FALSE, FALSE, sizeof(guint))}};
    g_autoptr(GArray) corners = list_jutting_corners(&finder);
    for (guint i = 0; i < corners->len && !g_cancellable_is_cancelled(cancellable); i++)
        search_from(&finder, &g_array_index(corners, Corner, i));
    drop_those_with_a_way_round(&finder, corners, edge_count);
    return finder.found;
}

void ns_narrows_clear(NsNarrows *narrows)
{
    g_clear_pointer(&narrows->narrows, g_array_unref);
    g_clear_pointer(&narrows->polygons, g_array_unref);
}
