#include "analysis/reach/parts.h"

#include "nav/doors.h"
#include "navcore/base/sets.h"

#define MOST_CROSSINGS 256 /* of one span */
#define ON_BORDER 0.005
#define HEIGHT_ERROR 0.1

guint ns_parts_get_index(const NsParts *parts, NavPolygonRef polygon)
{
    return parts->first_polygons[nav_polygon_ref_tile(polygon)] + nav_polygon_ref_index(polygon);
}

guint ns_parts_get_part(const NsParts *parts, NavPolygonRef polygon)
{
    return parts->polygons[ns_parts_get_index(parts, polygon)].part;
}

static gboolean is_avoided(const NsParts *parts, guint polygon)
{
    const NsPolygon *entry = &parts->polygons[polygon];
    return (parts->filter.avoided >> nav_tile_polygon_area_id(entry->tile, entry->index) & 1) != 0;
}

guint ns_parts_get_beyond(const NsParts *parts, guint polygon, uint32_t edge)
{
    NavPolygonRef beyond = nav_mesh_neighbour(parts->mesh, parts->polygons[polygon].ref, edge);
    guint index = beyond ? ns_parts_get_index(parts, beyond) : NS_NO_INDEX;
    return beyond && !is_avoided(parts, index) ? index : NS_NO_INDEX;
}

GArray *ns_parts_list_borders(const NsParts *parts, const gboolean *is_wanted)
{
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (guint i = 0; i < parts->polygon_count; i++) {
        const NsPolygon *polygon = &parts->polygons[i];
        if (is_wanted && (polygon->part == NS_NO_INDEX || !is_wanted[polygon->part]))
            continue;
        for (uint32_t k = 0; k < polygon->corner_count; k++)
            if (ns_parts_get_beyond(parts, i, k) == NS_NO_INDEX)
                g_array_append_vals(
                    ends,
                    ((NavVec3[]){ns_polygon_get_corner(polygon, k), ns_polygon_get_corner(polygon, k + 1)}),
                    2);
    }
    return ends;
}

NsPolygon ns_mesh_get_polygon(const NavMesh *mesh, NavPolygonRef ref)
{
    const NavTile *tile = nav_mesh_tile(mesh, nav_polygon_ref_tile(ref));
    uint32_t index = nav_polygon_ref_index(ref);
    return (NsPolygon){ref,
                       tile,
                       index,
                       nav_tile_corner_count(tile, index),
                       nav_tile_triangle_count(tile, index),
                       NS_NO_INDEX,
                       ns_bounds_empty()};
}

NavVec3 ns_polygon_get_corner(const NsPolygon *polygon, uint32_t corner)
{
    corner %= polygon->corner_count;
    return nav_tile_vertex(polygon->tile, nav_tile_corner(polygon->tile, polygon->index, corner));
}

void ns_polygon_get_triangle(const NsPolygon *polygon, uint32_t triangle, NavVec3 corners[3])
{
    uint32_t vertices[3];
    nav_tile_triangle(polygon->tile, polygon->index, triangle, vertices);
    for (int k = 0; k < 3; k++)
        corners[k] = nav_tile_vertex(polygon->tile, vertices[k]);
}

NavVec3 ns_polygon_get_nearest(const NsPolygon *polygon, NavVec3 point)
{
    NavVec3 best = point;
    double least = INFINITY;
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        NavVec3 corners[3];
        double total = 0, height = 0;
        gboolean is_inside = TRUE;
        ns_polygon_get_triangle(polygon, i, corners);
        for (int k = 0; k < 3; k++) {
            NavVec3 a = corners[(k + 1) % 3], b = corners[(k + 2) % 3];
            NavVec3 nearest = ns_segment_nearest(a, b, point);
            double weight = ns_plan_turn(point, a, b);
            is_inside = is_inside && weight >= 0;
            total += weight;
            height += weight * corners[k].y;
            if (ns_vec3_distance(nearest, point) < least) {
                least = ns_vec3_distance(nearest, point);
                best = nearest;
            }
        }
        if (is_inside && total > 0)
            return ns_vec3(point.x, height / total, point.z);
    }
    return best;
}

NavVec3 ns_polygon_get_edge_point(const NsPolygon *polygon, uint32_t edge, double share)
{
    NavVec3 before = ns_polygon_get_corner(polygon, edge);
    double left = share * ns_plan_distance(before, ns_polygon_get_corner(polygon, edge + 1));
    for (uint32_t i = 1; i < nav_tile_edge_vertex_count(polygon->tile, polygon->index, edge); i++) {
        NavVec3 next =
            nav_tile_vertex(polygon->tile, nav_tile_edge_vertex(polygon->tile, polygon->index, edge, i));
        double length = ns_plan_distance(before, next);
        if (left < length)
            return ns_vec3_lerp(before, next, left / length);
        left -= length;
        before = next;
    }
    return before;
}

static void list_polygons(NsParts *parts)
{
    size_t tile_count = nav_mesh_tile_count(parts->mesh);
    GArray *polygons = g_array_new(FALSE, FALSE, sizeof(NsPolygon));
    parts->first_polygons = g_new0(guint, tile_count + 1);
    for (size_t tile = 0; tile < tile_count; tile++) {
        for (uint32_t i = 0; i < nav_tile_polygon_count(nav_mesh_tile(parts->mesh, tile)); i++) {
            NsPolygon polygon = ns_mesh_get_polygon(parts->mesh, nav_polygon_ref(tile, i));
            g_array_append_val(polygons, polygon);
        }
        parts->first_polygons[tile + 1] = polygons->len;
    }
    parts->polygon_count = polygons->len;
    parts->polygons = (NsPolygon *)g_array_free(polygons, FALSE);
}

static void number_parts(NsParts *parts)
{
    g_autofree uint32_t *sets = g_new(uint32_t, parts->polygon_count);
    nav_sets_init(sets, parts->polygon_count);
    for (guint i = 0; i < parts->polygon_count; i++) {
        const NsPolygon *polygon = &parts->polygons[i];
        uint32_t edge_count = is_avoided(parts, i) ? 0 : polygon->corner_count;
        for (uint32_t edge = 0; edge < edge_count; edge++) {
            guint beyond = ns_parts_get_beyond(parts, i, edge);
            if (beyond < i)
                nav_sets_join(sets, i, beyond);
        }
    }
    for (guint i = 0; i < parts->polygon_count; i++)
        if (!is_avoided(parts, i))
            parts->polygons[i].part = sets[i] == i ? parts->part_count++ : parts->polygons[sets[i]].part;
}

static void measure(NsParts *parts)
{
    parts->parts = g_new(NsPart, parts->part_count);
    for (guint i = 0; i < parts->part_count; i++)
        parts->parts[i] = (NsPart){.bounds = ns_bounds_empty()};
    for (NsPolygon *polygon = parts->polygons; polygon < parts->polygons + parts->polygon_count; polygon++) {
        NsPart *part = polygon->part == NS_NO_INDEX ? &(NsPart){0} : &parts->parts[polygon->part];
        for (uint32_t i = 0; i < polygon->triangle_count; i++) {
            NavVec3 corners[3];
            ns_polygon_get_triangle(polygon, i, corners);
            for (int k = 0; k < 3; k++)
                polygon->bounds = ns_bounds_add(polygon->bounds, corners[k]);
            part->area += ns_plan_turn(corners[0], corners[1], corners[2]) / 2;
            part->point = (NavPoint){ns_triangle_get_middle(corners), polygon->ref};
        }
        part->bounds = ns_bounds_union(part->bounds, polygon->bounds);
    }
}

static guint locate(const NsParts *parts, NavVec3 position)
{
    NavPoint point;
    double storey =
        MIN(parts->settings.step_height + HEIGHT_ERROR, nav_settings_least_height(&parts->settings) / 2);
    gboolean is_found = nav_query_height(parts->query, position, storey, &point) ||
                        nav_query_nearest(parts->query, position, ON_BORDER, &point);
    return is_found ? ns_parts_get_index(parts, point.polygon) : NS_NO_INDEX;
}

static void add_crossings(NsParts *parts, size_t index, const NavLinkSpan *span)
{
    const NavLink *link = nav_mesh_link(parts->mesh, index);
    double width =
        MAX(ns_plan_distance(span->start[0], span->start[1]), ns_plan_distance(span->end[0], span->end[1]));
    guint steps = (guint)fmin(ceil(width / parts->settings.radius), MOST_CROSSINGS);
    for (guint i = 0; i <= steps; i++) {
        double share = steps > 0 ? (double)i / steps : 0;
        NavVec3 start = ns_vec3_lerp(span->start[0], span->start[1], share);
        NavVec3 end = ns_vec3_lerp(span->end[0], span->end[1], share);
        guint from = locate(parts, start), to = locate(parts, end);
        const NsCrossing ways[] = {{from, to, start, end, link, index}, {to, from, end, start, link, index}};
        if (from != NS_NO_INDEX && to != NS_NO_INDEX)
            g_array_append_vals(parts->crossings, ways, link->flags & NAV_LINK_ONE_WAY ? 1 : 2);
    }
}

NsParts *ns_parts_new(NavMesh *mesh, const NavFilter *filter)
{
    NsParts *parts = g_new(NsParts, 1);
    *parts = (NsParts){.mesh = nav_mesh_ref(mesh),
                       .filter = *filter,
                       .settings = ns_mesh_get_settings(mesh),
                       .query = ns_query_new(mesh, filter),
                       .crossings = g_array_new(FALSE, FALSE, sizeof(NsCrossing))};
    ns_query_unlock_doors(parts->query, mesh);
    list_polygons(parts);
    number_parts(parts);
    measure(parts);
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++) {
        const NavLink *link = nav_mesh_link(mesh, i);
        size_t count;
        const NavLinkSpan *spans = nav_mesh_link_spans(mesh, i, &count);
        for (size_t k = 0; k < count && !(link->flags & NAV_LINK_OFF) && !(filter->avoided >> link->area & 1);
             k++)
            add_crossings(parts, i, &spans[k]);
    }
    return parts;
}

void ns_parts_free(NsParts *parts)
{
    nav_query_destroy(parts->query);
    nav_mesh_unref(parts->mesh);
    g_array_unref(parts->crossings);
    g_free(parts->polygons);
    g_free(parts->parts);
    g_free(parts->first_polygons);
    g_free(parts);
}
