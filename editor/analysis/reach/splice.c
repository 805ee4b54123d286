/* A breadth-first search whose nodes are the mesh's parts, and then the patch's. */
#include "analysis/reach/splice.h"

#define SAME_GROUND 0.05 /* in agent heights */

typedef struct Arc {
    guint from, to;
    NavVec3 at; /* where it starts */
    guint next; /* from the same node */
} Arc;

typedef struct Graph {
    GArray *arcs;
    guint *first_arcs, *arrivals; /* by node */
} Graph;

static const Arc *arc_at(const Graph *graph, guint index)
{
    return &g_array_index(graph->arcs, Arc, index);
}

/* Neighbours mostly repeat an arc, and those are left out. */
static void add_arc(Graph *graph, guint from, guint to, NavVec3 at)
{
    Arc arc = {from, to, at, graph->first_arcs[from]};
    if (arc.next != NS_NO_INDEX && arc_at(graph, arc.next)->to == to)
        return;
    graph->first_arcs[from] = graph->arcs->len;
    g_array_append_val(graph->arcs, arc);
}

static void add_links(Graph *graph, const NsParts *parts, guint first_node)
{
    for (guint i = 0; i < parts->crossings->len; i++) {
        const NsCrossing *crossing = &g_array_index(parts->crossings, NsCrossing, i);
        add_arc(graph, first_node + parts->polygons[crossing->from].part,
                first_node + parts->polygons[crossing->to].part, crossing->start);
    }
}

/* Triangle by triangle, since one polygon may span a step that parted the old ground. */
static void join(Graph *graph, const NsParts *mesh, const NsPolygon *polygon)
{
    for (uint32_t i = 0; polygon->part != NS_NO_INDEX && i < polygon->triangle_count; i++) {
        NavVec3 corners[3];
        NavPoint same;
        ns_polygon_get_triangle(polygon, i, corners);
        if (!nav_query_height(mesh->query, ns_triangle_get_middle(corners),
                              SAME_GROUND * mesh->settings.height, &same))
            continue;
        guint old = ns_parts_get_part(mesh, same.polygon), new = mesh->part_count + polygon->part;
        add_arc(graph, old, new, same.position);
        add_arc(graph, new, old, same.position);
    }
}

static void flood(Graph *graph, guint start)
{
    g_autoptr(GArray) queue = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(guint)), start);
    graph->arrivals[start] = 0;
    for (guint i = 0; i < queue->len; i++) {
        for (guint k = graph->first_arcs[g_array_index(queue, guint, i)]; k != NS_NO_INDEX;
             k = arc_at(graph, k)->next) {
            if (graph->arrivals[arc_at(graph, k)->to] == NS_NO_INDEX) {
                graph->arrivals[arc_at(graph, k)->to] = k;
                g_array_append_val(queue, arc_at(graph, k)->to);
            }
        }
    }
}

gboolean ns_splice_connects(const NsParts *mesh, const NsParts *patch, const NsSpliceEnd ends[2],
                            GArray *walks)
{
    guint count = mesh->part_count + patch->part_count, nodes[2];
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(Arc));
    g_autofree guint *first_arcs = ns_new_indices(count);
    g_autofree guint *arrivals = ns_new_indices(count);
    Graph graph = {arcs, first_arcs, arrivals};
    add_links(&graph, mesh, 0);
    add_links(&graph, patch, mesh->part_count);
    for (guint i = 0; i < patch->polygon_count; i++)
        join(&graph, mesh, &patch->polygons[i]);
    for (int k = 0; k < 2; k++)
        nodes[k] = ends[k].is_on_patch ? mesh->part_count + ns_parts_get_part(patch, ends[k].point.polygon)
                                       : ns_parts_get_part(mesh, ends[k].point.polygon);
    flood(&graph, nodes[0]);
    if (arrivals[nodes[1]] == NS_NO_INDEX || !walks)
        return arrivals[nodes[1]] != NS_NO_INDEX;

    if (!ends[1].is_on_patch)
        g_array_prepend_val(walks, ends[1].point.position);
    for (guint node = nodes[1]; node != nodes[0]; node = arc_at(&graph, arrivals[node])->from) {
        const Arc *arc = arc_at(&graph, arrivals[node]);
        if ((arc->from < mesh->part_count) != (arc->to < mesh->part_count))
            g_array_prepend_val(walks, arc->at);
    }
    if (!ends[0].is_on_patch)
        g_array_prepend_val(walks, ends[0].point.position);
    return TRUE;
}
