/* The solids that markup brings: capsules, drawn outlines and ladders. */
#include "base/polygon.h"
#include "model/points.h"
#include "model/solids.h"

#define RUNG_SPACING 0.3
/* Shares of a ladder's width, and of the spacing of its rungs. */
#define RAIL_WIDTH 0.09
#define RUNG_HEIGHT 0.16
#define CHINK 0.002 /* between a rung and a rail, which are solids of their own */

enum {

    CAP_BANDS = 6,
    CROWD_CAP_BANDS = 2,
    MAX_RUNGS = 1000,
};

/* The values are a cap's share of the height, and the number of bands in it. */
static NsGeometry *make_capsule(const double *values, G_GNUC_UNUSED guint count)
{
    uint32_t bands = (uint32_t)values[1], sides = 4 * bands, rings = 2 * bands, pole = rings * sides;
    g_autofree NavVec3 *positions = g_new(NavVec3, pole + 2);
    g_autofree uint32_t *indices = g_new(uint32_t, 6 * (gsize)pole);
    uint32_t *next = indices;
    positions[pole] = ns_vec3(0, -0.5, 0);
    positions[pole + 1] = ns_vec3(0, 0.5, 0);
    for (uint32_t i = 0; i < pole; i++) {
        uint32_t ring = i / sides, beside = i - i % sides + (i + 1) % sides;
        gboolean is_upper = ring >= bands;
        double latitude = G_PI_2 * (ring + 1.0 - bands - is_upper) / bands, heading = 2 * G_PI * i / sides;
        positions[i] = ns_vec3(cos(latitude) * sin(heading) / 2,
                               (is_upper ? 1 : -1) * (0.5 - values[0]) + values[0] * sin(latitude),
                               cos(latitude) * cos(heading) / 2);
        if (ring + 1 < rings)
            next = ns_add_quad(next, i, beside, beside + sides, i + sides);
        if (ring == 0 || ring + 1 == rings) {
            memcpy(next, ring ? (uint32_t[]){i, beside, pole + 1} : (uint32_t[]){beside, i, pole},
                   3 * sizeof *next);
            next += 3;
        }
    }
    return ns_geometry_new_compact(positions, pole + 2, indices, 2 * pole);
}

NsGeometry *ns_solid_crowd_capsule(void)
{
    return ns_solid_get_kept(make_capsule, (double[]){0.2, CROWD_CAP_BANDS}, 2);
}

NsGeometry *ns_solid_capsule(const NsObject *object)
{
    /* A sphere keeps a thin band between its caps, so that no triangle is flat. */
    double cap = MIN(MIN(object->size.x, object->size.z) / object->size.y / 2, 0.499);
    return ns_solid_get_kept(make_capsule, (double[]){cap, CAP_BANDS}, 2);
}

/* The values are X and Z of each corner, counter-clockwise from above. */
static NsGeometry *make_prism(const double *values, guint count)
{
    uint32_t corners = count / 2, triangle_count = 4 * corners - 4;
    g_autofree NavVec3 *positions = g_new(NavVec3, count);
    g_autofree uint32_t *rim = g_new(uint32_t, corners);
    g_autofree uint32_t *indices = g_new(uint32_t, 3 * (gsize)triangle_count);
    uint32_t *next = indices;
    for (uint32_t i = 0; i < corners; i++, values += 2) {
        positions[i] = ns_vec3(values[0], -0.5, values[1]);
        positions[corners + i] = ns_vec3(values[0], 0.5, values[1]);
        rim[i] = i;
        next = ns_add_quad(next, i, (i + 1) % corners, corners + (i + 1) % corners, corners + i);
    }
    g_autofree uint32_t *cap = ns_polygon_triangulate(positions, rim, corners);
    for (const uint32_t *face = cap; face < cap + 3 * (gsize)(corners - 2); face += 3, next += 6)
        memcpy(
            next,
            (uint32_t[]){face[2], face[1], face[0], corners + face[0], corners + face[1], corners + face[2]},
            6 * sizeof *next);
    return ns_geometry_new_compact(positions, count, indices, triangle_count);
}

NsGeometry *ns_solid_outline(const NsObject *object)
{
    const GArray *points = object->points;
    if (!points || points->len < 3)
        return ns_solid_box(object);
    NavBounds bounds = ns_outline_get_bounds(points);
    gboolean is_clockwise = ns_outline_get_area(points) < 0;
    g_autofree double *values = g_new(double, 2 * (gsize)points->len);
    for (gsize i = 0; i < points->len; i++) {
        NavVec3 off = ns_vec3_sub(ns_point_at(points, is_clockwise ? points->len - 1 - i : i),
                                  ns_bounds_center(bounds));
        values[2 * i] = off.x / ns_bounds_size(bounds).x;
        values[2 * i + 1] = off.z / ns_bounds_size(bounds).z;
    }
    return ns_solid_get_kept(make_prism, values, 2 * points->len);
}

static void add_bar(GArray *positions, GArray *indices, NavBounds bar)
{
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    uint32_t first = positions->len, quad[6];
    for (guint i = 0; i < 8; i++)
        g_array_append_vals(positions, (NavVec3[]){ns_bounds_corner(bar, i)}, 1);
    for (int i = 0; i < 6; i++) {
        ns_add_quad(quad, first + faces[i][0], first + faces[i][1], first + faces[i][2], first + faces[i][3]);
        g_array_append_vals(indices, quad, 6);
    }
}

static NsGeometry *make_ladder(const double *values, G_GNUC_UNUSED guint count)
{
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    double inner = 0.5 - RAIL_WIDTH, spacing = 1 / values[0];
    add_bar(positions, indices, (NavBounds){{-0.5, -0.5, -0.5}, {-inner, 0.5, 0.5}});
    add_bar(positions, indices, (NavBounds){{inner, -0.5, -0.5}, {0.5, 0.5, 0.5}});
    for (int rung = 0; rung < (int)values[0]; rung++) {
        double y = (rung + 0.5) * spacing - 0.5;
        add_bar(positions, indices,
                (NavBounds){{CHINK - inner, y, -0.25}, {inner - CHINK, y + RUNG_HEIGHT * spacing, 0.25}});
    }
    return ns_geometry_new_compact((NavVec3 *)positions->data, positions->len, (uint32_t *)indices->data,
                                   indices->len / 3);
}

NsGeometry *ns_solid_ladder(const NsObject *object)
{
    double rungs = CLAMP(round(object->size.y / RUNG_SPACING), 1, MAX_RUNGS);
    return ns_solid_get_kept(make_ladder, &rungs, 1);
}
