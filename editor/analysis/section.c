/* Each face that crosses the plane gives an edge, with the solid on its left. Edges that share ends make
 * loops, and a closed one is an outline or a hole by the sign of its area. Each outline is filled with its
 * holes, as trapezoids. */
#include "analysis/section.h"

#include "model/bvh.h"
#include "navcore/base/sets.h"

#define WELDS_PER_METRE 9973.0 /* a prime, so that no round coordinate lies between two welds */

typedef struct Edge {
    NavVec3 from, to;
    guint32 loop;
    /* In the sweep: the trapezoid that has this edge for its low side in X, and is still growing. */
    const struct Edge *opposite;
    double since, until;
} Edge;

typedef struct Loop {
    double area;
    NavBounds bounds;
    guint first, count; /* of the edges, once they are sorted by loop */
    GArray *holes;      /* of their indices, or NULL */
} Loop;

void ns_section_init(NsSection *section)
{
    section->edges = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    section->triangles = g_array_new(FALSE, FALSE, sizeof(NavVec3));
}

void ns_section_clear(NsSection *section)
{
    g_array_unref(section->edges);
    g_array_unref(section->triangles);
}

typedef struct Plane {
    const NsTransform *transform;
    double height;
    const NavBounds *within; /* or NULL for all of it */
} Plane;

static gboolean meets_plane(const NavBounds *bounds, gconstpointer user)
{
    const Plane *plane = user;
    NavBounds placed = ns_bounds_grow(ns_transform_bounds(plane->transform, *bounds), 1e-6);
    return placed.min.y <= plane->height && placed.max.y >= plane->height &&
           (!plane->within || ns_bounds_overlap(placed, *plane->within));
}

static NavVec3 find_crossing(NavVec3 below, NavVec3 above, double height)
{
    return ns_vec3_with_axis(ns_vec3_lerp(below, above, (height - below.y) / (above.y - below.y)), 1, height);
}

static GArray *slice(NsGeometry *geometry, Plane plane)
{
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    gboolean is_mirrored = ns_transform_determinant(plane.transform) < 0;
    ns_bvh_find(ns_geometry_get_bvh(geometry), meets_plane, &plane, found);
    for (guint i = 0; i < found->len; i++) {
        NavVec3 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = ns_transform_point(
                plane.transform,
                ns_geometry_get_corner(geometry, g_array_index(found, uint32_t, i), is_mirrored ? 2 - k : k));
        Edge edge = {0};
        for (int k = 0; k < 3; k++) {
            NavVec3 a = corners[k], b = corners[(k + 1) % 3];
            if (a.y > plane.height && b.y <= plane.height)
                edge.from = find_crossing(b, a, plane.height);
            else if (a.y <= plane.height && b.y > plane.height)
                edge.to = find_crossing(a, b, plane.height);
        }
        if (!ns_vec3_equal(edge.from, edge.to))
            g_array_append_val(edges, edge);
    }
    return edges;
}

GArray *ns_section_list_edges(NsGeometry *geometry, const NsTransform *transform, NavBounds slab)
{
    g_autoptr(GArray) edges = slice(geometry, (Plane){transform, slab.min.y, &slab});
    GArray *ends = g_array_sized_new(FALSE, FALSE, sizeof(NavVec3), 2 * edges->len);
    for (guint i = 0; i < edges->len; i++)
        g_array_append_vals(
            ends, (NavVec3[]){g_array_index(edges, Edge, i).from, g_array_index(edges, Edge, i).to}, 2);
    return ends;
}

typedef struct End {
    gint64 x, z;
    guint32 edge;
    int way; /* 1 where the edge leaves, and -1 where it arrives */
} End;

static End weld(NavVec3 point, guint32 edge, int way)
{
    return (End){llround(point.x * WELDS_PER_METRE + 0.29), llround(point.z * WELDS_PER_METRE + 0.29), edge,
                 way};
}

static int compare_ends(gconstpointer first, gconstpointer second)
{
    const End *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->z > b->z) - (a->z < b->z);
}

static int compare_loops(gconstpointer a, gconstpointer b)
{
    return (((const Edge *)a)->loop > ((const Edge *)b)->loop) -
           (((const Edge *)a)->loop < ((const Edge *)b)->loop);
}

/* Drops the edges of open loops, and sorts the rest by loop. */
static void keep_closed_loops(GArray *edges)
{
    guint count = edges->len;
    g_autofree End *ends = g_new(End, 2 * (gsize)count);
    g_autofree uint32_t *sets = g_new(uint32_t, count);
    g_autofree gboolean *is_open = g_new0(gboolean, count);
    for (guint i = 0; i < count; i++) {
        ends[2 * (gsize)i] = weld(g_array_index(edges, Edge, i).from, i, 1);
        ends[2 * (gsize)i + 1] = weld(g_array_index(edges, Edge, i).to, i, -1);
    }
    nav_sets_init(sets, count);
    qsort(ends, 2 * (gsize)count, sizeof *ends, compare_ends);
    int excess = 0;
    for (gsize i = 0; i < 2 * (gsize)count; i++) {
        excess += ends[i].way;
        if (i + 1 < 2 * (gsize)count && compare_ends(&ends[i], &ends[i + 1]) == 0) {
            nav_sets_join(sets, ends[i].edge, ends[i + 1].edge);
        } else {
            is_open[ends[i].edge] |= excess != 0;
            excess = 0;
        }
    }
    for (guint i = 0; i < count; i++)
        is_open[nav_sets_root(sets, i)] |= is_open[i];
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        Edge edge = g_array_index(edges, Edge, i);
        edge.loop = nav_sets_root(sets, i);
        if (!is_open[edge.loop])
            g_array_index(edges, Edge, kept++) = edge;
    }
    g_array_set_size(edges, kept);
    g_array_sort(edges, compare_loops);
}

static void clear_loop(gpointer loop)
{
    g_clear_pointer(&((Loop *)loop)->holes, g_array_unref);
}

static GArray *list_loops(const GArray *edges)
{
    GArray *loops = g_array_new(FALSE, FALSE, sizeof(Loop));
    g_array_set_clear_func(loops, clear_loop);
    for (guint i = 0; i < edges->len; i++) {
        const Edge *edge = &g_array_index(edges, Edge, i);
        if (i == 0 || edge->loop != edge[-1].loop)
            g_array_append_vals(loops, &(Loop){.bounds = ns_bounds_empty(), .first = i}, 1);
        Loop *loop = &g_array_index(loops, Loop, loops->len - 1);
        loop->area +=
            ns_triangle_cross(g_array_index(edges, Edge, loop->first).from, edge->from, edge->to).y / 2;
        loop->bounds = ns_bounds_add(loop->bounds, edge->from);
        loop->count++;
    }
    return loops;
}

static NavVec3 point_at(const Edge *edge, double z)
{
    return ns_vec3_lerp(edge->from, edge->to, (z - edge->from.z) / (edge->to.z - edge->from.z));
}

/* What crossing it toward +X adds to the winding number. */
static int winding_of(const Edge *edge)
{
    return edge->to.z > edge->from.z ? 1 : -1;
}

static gboolean holds(const Loop *loop, const GArray *edges, NavVec3 point)
{
    int winding = 0;
    if (!ns_bounds_overlap(loop->bounds, (NavBounds){point, point}))
        return FALSE;
    for (guint i = loop->first; i < loop->first + loop->count; i++) {
        const Edge *edge = &g_array_index(edges, Edge, i);
        if ((edge->from.z > point.z) != (edge->to.z > point.z) && point_at(edge, point.z).x < point.x)
            winding += winding_of(edge);
    }
    return winding > 0;
}

/* Each goes to the smallest outline round it. One that is in none is the inside of a shell. */
static void assign_holes(GArray *loops, const GArray *edges)
{
    for (guint i = 0; i < loops->len; i++) {
        const Loop *hole = &g_array_index(loops, Loop, i);
        Loop *owner = NULL;
        for (guint k = 0; hole->area < 0 && k < loops->len; k++) {
            Loop *loop = &g_array_index(loops, Loop, k);
            if (loop->area >= -hole->area && (!owner || loop->area < owner->area) &&
                holds(loop, edges, g_array_index(edges, Edge, hole->first).from))
                owner = loop;
        }
        if (owner && !owner->holes)
            owner->holes = g_array_new(FALSE, FALSE, sizeof(guint));
        if (owner)
            g_array_append_val(owner->holes, i);
    }
}

static void close_trapezoid(Edge *edge, GArray *triangles)
{
    if (!edge->opposite)
        return;
    NavVec3 a = point_at(edge, edge->since), b = point_at(edge, edge->until);
    NavVec3 c = point_at(edge->opposite, edge->until), d = point_at(edge->opposite, edge->since);
    const NavVec3 corners[] = {a, b, c, a, c, d};
    g_array_append_vals(triangles, corners, G_N_ELEMENTS(corners));
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int compare_starts(gconstpointer first, gconstpointer second)
{
    const Edge *a = *(const Edge *const *)first, *b = *(const Edge *const *)second;
    return compare_numbers(&(double){MIN(a->from.z, a->to.z)}, &(double){MIN(b->from.z, b->to.z)});
}

/* Drops the edges that end before `z`, and puts the rest in their order there, which is nearly the last one.
 */
static void update_active(GPtrArray *active, double z)
{
    guint kept = 0;
    for (guint i = 0; i < active->len; i++) {
        Edge *edge = active->pdata[i];
        if (MAX(edge->from.z, edge->to.z) <= z)
            continue;
        guint place = kept++;
        for (; place > 0 && point_at(active->pdata[place - 1], z).x > point_at(edge, z).x; place--)
            active->pdata[place] = active->pdata[place - 1];
        active->pdata[place] = edge;
    }
    g_ptr_array_set_size(active, (int)kept);
}

static void fill_strip(const GPtrArray *active, double from, double to, GArray *triangles)
{
    Edge *entered = NULL;
    int winding = 0;
    for (guint i = 0; i < active->len; i++) {
        Edge *edge = active->pdata[i];
        winding += winding_of(edge);
        if (winding > 0 && !entered)
            entered = edge;
        if (winding > 0 || !entered)
            continue;
        if (entered->opposite != edge || entered->until != from) {
            close_trapezoid(entered, triangles);
            entered->opposite = edge;
            entered->since = from;
        }
        entered->until = to;
        entered = NULL;
    }
}

static void sweep(GPtrArray *edges, GArray *triangles)
{
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GPtrArray) active = g_ptr_array_new();
    for (guint i = 0; i < edges->len; i++) {
        g_array_append_val(stops, ((const Edge *)edges->pdata[i])->from.z);
        g_array_append_val(stops, ((const Edge *)edges->pdata[i])->to.z);
    }
    g_array_sort(stops, compare_numbers);
    g_ptr_array_sort(edges, compare_starts);
    for (guint i = 1, next = 0; i < stops->len; i++) {
        double from = g_array_index(stops, double, i - 1), to = g_array_index(stops, double, i);
        if (from == to)
            continue;
        for (const Edge *edge;
             next < edges->len && (edge = edges->pdata[next], MIN(edge->from.z, edge->to.z) <= from);)
            g_ptr_array_add(active, edges->pdata[next++]);
        update_active(active, (from + to) / 2);
        fill_strip(active, from, to, triangles);
    }
    for (guint i = 0; i < edges->len; i++)
        close_trapezoid(edges->pdata[i], triangles);
}

static void gather(GPtrArray *gathered, const Loop *loop, GArray *edges)
{
    for (guint i = loop->first; i < loop->first + loop->count; i++)
        g_ptr_array_add(gathered, &g_array_index(edges, Edge, i));
}

void ns_section_add(NsSection *section, NsGeometry *geometry, const NsTransform *transform, double height)
{
    g_autoptr(GArray) edges = slice(geometry, (Plane){transform, height, NULL});
    if (edges->len == 0)
        return;
    for (guint i = 0; i < edges->len; i++) {
        g_array_append_val(section->edges, g_array_index(edges, Edge, i).from);
        g_array_append_val(section->edges, g_array_index(edges, Edge, i).to);
    }
    keep_closed_loops(edges);
    g_autoptr(GArray) loops = list_loops(edges);
    assign_holes(loops, edges);
    for (guint i = 0; i < loops->len; i++) {
        const Loop *loop = &g_array_index(loops, Loop, i);
        if (loop->area <= 0)
            continue;
        g_autoptr(GPtrArray) border = g_ptr_array_new();
        gather(border, loop, edges);
        for (guint k = 0; loop->holes && k < loop->holes->len; k++)
            gather(border, &g_array_index(loops, Loop, g_array_index(loop->holes, guint, k)), edges);
        sweep(border, section->triangles);
    }
}
