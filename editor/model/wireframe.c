#include "model/wireframe.h"

#include <string.h>

#include "model/pick.h"
#include "model/points.h"

/* The cosine of the least angle between faces that makes an edge. */
#define SHARP 0.9

guint ns_link_get_curve_between(const NavLink *link, NavVec3 from, NavVec3 to,
                                NavVec3 points[NS_MAX_CURVE_POINTS])
{
    if (link->motion == NAV_MOTION_RIDE) {
        const NavVec3 ride[] = {from, link->start[0], link->end[0], to};
        memcpy(points, ride, sizeof ride);
        return G_N_ELEMENTS(ride);
    }
    guint count = link->motion == NAV_MOTION_JUMP || link->motion == NAV_MOTION_VAULT
                      ? NS_MAX_CURVE_POINTS
                      : 2 + (link->motion == NAV_MOTION_CLIMB);
    for (guint i = 0; i < count; i++)
        points[i] = nav_link_point(link, from, to, (double)i / (count - 1));
    if (link->motion == NAV_MOTION_CLIMB)
        points[1] = from.y < to.y ? ns_vec3_with_axis(from, 1, to.y) : ns_vec3_with_axis(to, 1, from.y);
    return count;
}

guint ns_link_get_curve(const NavLink *link, double share, NavVec3 points[NS_MAX_CURVE_POINTS])
{
    return ns_link_get_curve_between(link, ns_vec3_lerp(link->start[0], link->start[1], share),
                                     ns_vec3_lerp(link->end[0], link->end[1], share), points);
}

void ns_path_get_line(const NavPath *path, GArray *points, GArray *teleports)
{
    size_t count, done = 0;
    const NavVec3 *ground = nav_path_ground_points(path, &count);
    for (size_t i = 0; i < nav_path_link_count(path); i++) {
        const NavPathLink *step = nav_path_link(path, i);
        NavVec3 curve[NS_MAX_CURVE_POINTS];
        g_array_append_vals(points, ground + done, step->ground_point - done);
        done = step->ground_point + 1;
        g_array_append_vals(
            points, curve, ns_link_get_curve_between(&step->link, ground[done - 1], ground[done], curve) - 1);
        if (teleports && step->link.motion == NAV_MOTION_TELEPORT)
            g_array_append_val(teleports, points->len);
    }
    if (count > 0)
        g_array_append_vals(points, ground + done, count - done);
}

NavBounds ns_link_get_bounds(const NavLink *link)
{
    NavBounds start = ns_bounds_add((NavBounds){link->start[0], link->start[0]}, link->start[1]);
    return ns_bounds_add(ns_bounds_add(start, link->end[0]), link->end[1]);
}

gboolean ns_link_is_wide(const NavLink *link)
{
    return !ns_vec3_equal(link->start[0], link->start[1]) || !ns_vec3_equal(link->end[0], link->end[1]);
}

void ns_trace_link(const NavLink *link, NsLineFunc line, gpointer user)
{
    NavVec3 points[NS_MAX_CURVE_POINTS];
    for (int side = 0; side <= ns_link_is_wide(link); side++) {
        guint count = ns_link_get_curve(link, side, points);
        for (guint i = 1; i < count; i++)
            line(points[i - 1], points[i], user);
    }
    if (ns_link_is_wide(link)) {
        line(link->start[0], link->start[1], user);
        line(link->end[0], link->end[1], user);
    }
}

static NavVec3 normal_of(const NsInstance *instance, uint32_t triangle)
{
    NavVec3 p[3];
    ns_instance_get_triangle(instance, triangle, p);
    return ns_triangle_get_normal(p);
}

/* FALSE if it has no sharp edge. */
static gboolean trace_solid(const NsInstance *instance, NsLineFunc line, gpointer user)
{
    const NsGeometry *geometry = instance->geometry;
    g_autoptr(GHashTable) first_faces = g_hash_table_new(NULL, NULL);
    gboolean has_edge = FALSE;
    for (uint32_t i = 0; i < 3 * geometry->triangle_count; i++) {
        uint32_t a = geometry->indices[i], b = geometry->indices[i - i % 3 + (i + 1) % 3];
        gpointer key = GSIZE_TO_POINTER((gsize)MIN(a, b) * geometry->vertex_count + MAX(a, b)), other;
        if (!g_hash_table_lookup_extended(first_faces, key, NULL, &other)) {
            g_hash_table_insert(first_faces, key, GUINT_TO_POINTER(i / 3));
        } else if (ns_vec3_dot(normal_of(instance, i / 3), normal_of(instance, GPOINTER_TO_UINT(other))) <
                   SHARP) {
            line(ns_transform_point(&instance->transform, geometry->positions[a]),
                 ns_transform_point(&instance->transform, geometry->positions[b]), user);
            has_edge = TRUE;
        }
    }
    return has_edge;
}

static void trace_box(const NsInstance *instance, NsLineFunc line, gpointer user)
{
    for (guint corner = 0; corner < 8; corner++)
        for (guint axis = 1; axis < 8; axis *= 2)
            if (corner & axis)
                line(ns_transform_point(&instance->transform,
                                        ns_bounds_corner(instance->geometry->bounds, corner ^ axis)),
                     ns_transform_point(&instance->transform,
                                        ns_bounds_corner(instance->geometry->bounds, corner)),
                     user);
}

static void trace_points(const NsObject *object, NsLineFunc line, gpointer user)
{
    g_autoptr(GArray) points = ns_object_get_points(object);
    for (guint i = 1; i < points->len; i++)
        line(ns_point_at(points, i - 1), ns_point_at(points, i), user);
    /* A dot if the line is open, so that a lone waypoint shows too. */
    if (object->kind->has_waypoints)
        line(ns_point_at(points, points->len - 1),
             ns_point_at(points, ns_object_is_closed(object) ? 0 : points->len - 1), user);
}

void ns_trace_markup(const NsObject *object, double agent_apex, NsLineFunc line, gpointer user)
{
    if (object->kind->trace)
        object->kind->trace(object, agent_apex, line, user);
    else if (object->shape == NS_SHAPE_LINE)
        trace_points(object, line, user);
    else if (object->instance_count == 0)
        line(object->position, ns_vec3_add(object->position, ns_vec3(0, NS_POLE_HEIGHT, 0)), user);
    else if (!trace_solid(object->instances, line, user))
        trace_box(object->instances, line, user);
}

void ns_paint_wireframe(const NsObject *object, NsPainter *painter)
{
    ns_trace_markup(object, 0, painter->line, painter);
}

void ns_paint_markup(const NsObject *object, NsPainter *painter)
{
    painter->pen = (NsPen){NS_PAINT_MARKER, .width = 2};
    if (object->kind->draw)
        object->kind->draw(object, painter);
    else if (!object->kind->has_own_overlay)
        ns_paint_wireframe(object, painter);
}
