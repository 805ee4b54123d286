#include "model/shape.h"

#include <glib/gi18n.h>

#include "base/polygon.h"
#include "model/points.h"
#include "model/railing.h"
#include "model/stairs.h"
#include "model/walls.h"
#include "navcore/base/trig.h"

#define LEAST_FRAME 0.01 /* of a wall's size, beside and over its door */
#define HILL_BASE 0.002  /* of a hill's height, so that its border has some thickness */
#define RUNG_SPACING 0.3
/* Shares of a ladder's width, and of the spacing of its rungs. */
#define RAIL_WIDTH 0.09
#define RUNG_HEIGHT 0.16
#define RUNG_GAP 0.002 /* between a rung and a rail, which are solids of their own */

enum {
    HILL_CELLS = 24,
    HILL_WAVES = 6,
    CAP_BANDS = 6,
    CROWD_CAP_BANDS = 2,
    MAX_RUNGS = 1000,
};

typedef struct Solid {
    GArray *positions, *indices;
    /* Else they are numbered as they are first used. The numbering breaks ties in a bake, so exports depend
     * on it. */
    gboolean keeps_vertex_numbers;
} Solid;

typedef void (*SolidMaker)(Solid *solid, const double *values, guint count);

static void add_vertex(Solid *solid, NavVec3 position)
{
    g_array_append_val(solid->positions, position);
}

static void add_triangle(Solid *solid, uint32_t a, uint32_t b, uint32_t c)
{
    g_array_append_vals(solid->indices, (uint32_t[]){a, b, c}, 3);
}

static void add_quad(Solid *solid, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    add_triangle(solid, a, b, c);
    add_triangle(solid, a, c, d);
}

static void free_solid(gpointer data)
{
    g_autofree Solid *solid = data;
    g_array_unref(solid->positions);
    g_array_unref(solid->indices);
}

typedef struct Form {
    SolidMaker make;
    const double *values;
    guint count;
} Form;

static NsGeometry *build(gconstpointer data)
{
    const Form *form = data;
    Solid *solid = g_new0(Solid, 1);
    GArray *positions = solid->positions = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    GArray *indices = solid->indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    form->make(solid, form->values, form->count);
    NsGeometry *made = ns_geometry_new((NavVec3 *)positions->data, positions->len, (uint32_t *)indices->data,
                                       indices->len / 3, solid, free_solid);
    if (solid->keeps_vertex_numbers)
        return made;
    g_autoptr(NsGeometry) loose = made;
    return ns_geometry_new_compact(loose->positions, loose->vertex_count, loose->indices,
                                   loose->triangle_count);
}

static NsGeometry *get_cached(SolidMaker make, const double *values, guint count)
{
    g_autoptr(GByteArray) key = g_byte_array_append(g_byte_array_new(), (const guint8 *)&make, sizeof make);
    g_byte_array_append(key, (const guint8 *)values, count * sizeof *values);
    return ns_solid_get_shared(build, &(Form){make, values, count}, key->data, key->len);
}

/* Adds the corners of a prism over a counter-clockwise profile: those at -0.5 along `axis`, then those at
 * 0.5. A profile's corner is X and Y, or along Y it is X and Z. */
static void add_prism_corners(Solid *solid, const double *profile, gsize count, int axis)
{
    for (gsize i = 0; i < 2 * count; i++) {
        const double *corner = &profile[2 * (i % count)];
        double end = i < count ? -0.5 : 0.5;
        add_vertex(solid,
                   axis == 1 ? ns_vec3(corner[0], end, corner[1]) : ns_vec3(corner[0], corner[1], end));
    }
}

static void add_prism_side(Solid *solid, uint32_t corner, uint32_t count)
{
    add_quad(solid, corner, (corner + 1) % count, count + (corner + 1) % count, count + corner);
}

/* All of the profile must be visible from its first corner. */
static void add_fan_prism(Solid *solid, const double *profile, uint32_t count, int axis)
{
    solid->keeps_vertex_numbers = TRUE;
    add_prism_corners(solid, profile, count, axis);
    for (uint32_t i = 0; i < count; i++) {
        add_prism_side(solid, i, count);
        if (i > 0 && i + 1 < count) {
            add_triangle(solid, 0, i + 1, i);
            add_triangle(solid, count, count + i, count + i + 1);
        }
    }
}

/* The value is the number of steps, or 0 for a ramp. */
static void make_stairs(Solid *solid, const double *values, G_GNUC_UNUSED guint count)
{
    double steps = values[0];
    g_autoptr(GArray) profile = g_array_new(FALSE, FALSE, 2 * sizeof(double));
    g_array_append_vals(profile, (double[]){0.5, -0.5, 0.5, 0.5}, 2);
    for (int step = (int)steps - 1; step >= 0; step--) {
        double edge = step / steps - 0.5;
        g_array_append_vals(profile, (double[]){edge, (step + 1) / steps - 0.5, edge, edge}, 2);
    }
    if (steps == 0)
        g_array_append_vals(profile, (double[]){-0.5, -0.5}, 1);
    add_fan_prism(solid, (double *)profile->data, profile->len, 2);
}

NsGeometry *ns_solid_box(G_GNUC_UNUSED const NsObject *object)
{
    static NsGeometry *box;
    if (g_once_init_enter(&box))
        g_once_init_leave(&box, get_cached(make_stairs, (double[]){1}, 1));
    return ns_geometry_ref(box);
}

static NsGeometry *get_ramp(const NsObject *object)
{
    return object->has_railings ? ns_solid_with_railings(object) : get_cached(make_stairs, (double[]){0}, 1);
}

static NsGeometry *get_stairs(const NsObject *object)
{
    if (object->has_railings)
        return ns_solid_with_railings(object);
    return get_cached(make_stairs, (double[]){ns_object_get_step_count(object)}, 1);
}

/* The value is the number of sides. Whatever it is, the profile is stretched to touch all four of the unit
 * square's. */
static void make_cylinder(Solid *solid, const double *values, G_GNUC_UNUSED guint count)
{
    guint sides = (guint)values[0];
    double profile[NS_MAX_SIDES][2];
    for (int axis = 0; axis < 2; axis++) {
        double low = 0, high = 0;
        for (guint side = 0; side < sides; side++) {
            profile[side][axis] = (axis == 0 ? sin : cos)(2 * G_PI * side / sides);
            low = MIN(low, profile[side][axis]);
            high = MAX(high, profile[side][axis]);
        }
        for (guint side = 0; side < sides; side++)
            profile[side][axis] = (profile[side][axis] - low) / (high - low) - 0.5;
    }
    add_fan_prism(solid, (double *)profile, sides, 1);
}

static NsGeometry *get_cylinder(const NsObject *object)
{
    return get_cached(make_cylinder, (double[]){CLAMP(object->sides, NS_MIN_SIDES, NS_MAX_SIDES)}, 1);
}

static void make_doorway(Solid *solid, const double *values, G_GNUC_UNUSED guint count)
{
    enum {
        CORNERS = 8
    };
    double left = values[0], right = values[1], top = values[2] - 0.5;
    const double profile[CORNERS][2] = {{-0.5, -0.5},  {left, -0.5}, {left, top}, {right, top},
                                        {right, -0.5}, {0.5, -0.5},  {0.5, 0.5},  {-0.5, 0.5}};
    static const uint32_t faces[3][4] = {{0, 1, 2, 7}, {2, 3, 6, 7}, {3, 4, 5, 6}};
    add_prism_corners(solid, (const double *)profile, CORNERS, 2);
    for (uint32_t i = 0; i < CORNERS; i++)
        add_prism_side(solid, i, CORNERS);
    for (int i = 0; i < 3; i++) {
        const uint32_t *face = faces[i];
        add_quad(solid, face[0], face[3], face[2], face[1]);
        add_quad(solid, CORNERS + face[0], CORNERS + face[1], CORNERS + face[2], CORNERS + face[3]);
    }
}

NavBounds ns_doorway_get_opening(const NsObject *object)
{
    double room = object->size.x * (0.5 - LEAST_FRAME), half = MIN(object->door_width / 2, room);
    double middle = CLAMP(object->door_offset, half - room, room - half);
    double height = MIN(object->door_height, object->size.y * (1 - LEAST_FRAME));
    return (NavBounds){{middle - half, 0, 0}, {middle + half, height, 0}};
}

static NsGeometry *get_doorway(const NsObject *object)
{
    NavBounds opening = ns_doorway_get_opening(object);
    NavVec3 size = object->size;
    return get_cached(make_doorway,
                      (double[]){opening.min.x / size.x, opening.max.x / size.x, opening.max.y / size.y}, 3);
}

/* The values are a footprint, which may be concave. */
static void make_prism(Solid *solid, const double *values, guint count)
{
    uint32_t corners = count / 2;
    g_autofree uint32_t *ring = g_new(uint32_t, corners);
    add_prism_corners(solid, values, corners, 1);
    for (uint32_t i = 0; i < corners; i++) {
        ring[i] = i;
        add_prism_side(solid, i, corners);
    }
    g_autofree uint32_t *cap = ns_polygon_triangulate((NavVec3 *)solid->positions->data, ring, corners);
    for (const uint32_t *face = cap; face < cap + 3 * (gsize)(corners - 2); face += 3) {
        add_triangle(solid, face[2], face[1], face[0]);
        add_triangle(solid, corners + face[0], corners + face[1], corners + face[2]);
    }
}

static NsGeometry *get_outline(const NsObject *object)
{
    const GArray *points = object->points;
    if (!points || points->len < 3)
        return ns_solid_box(object);
    NavBounds bounds = ns_outline_get_bounds(points);
    gboolean is_clockwise = ns_outline_get_area(points) < 0;
    g_autofree double *footprint = g_new(double, 2 * (gsize)points->len);
    for (gsize i = 0; i < points->len; i++) {
        NavVec3 off = ns_vec3_sub(ns_point_at(points, is_clockwise ? points->len - 1 - i : i),
                                  ns_bounds_center(bounds));
        footprint[2 * i] = off.x / ns_bounds_size(bounds).x;
        footprint[2 * i + 1] = off.z / ns_bounds_size(bounds).z;
    }
    return get_cached(make_prism, footprint, 2 * points->len);
}

/* From 0 to 1. Saved levels depend on these numbers, so they do not come from a library. */
static double scatter(guint32 seed, guint32 index)
{
    guint32 bits = (seed + 1) * 0x9E3779B1U + index * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return (bits ^ bits >> 15) / 4294967296.0;
}

static double ease(double share)
{
    share = CLAMP(share, 0, 1);
    return share * share * (3 - 2 * share);
}

/* Falls to nothing at the border, so that a hill sits on a floor. */
static double hill_height(double x, double z, double roughness, guint32 seed)
{
    double waves = 0;
    for (guint32 i = 0; i < HILL_WAVES; i++) {
        double heading = 2 * G_PI * scatter(seed, 2 * i), along = x * nav_cos(heading) + z * nav_sin(heading);
        waves += nav_sin(2 * G_PI * (along * (1 + 0.5 * i) + scatter(seed, 2 * i + 1))) / (2 + i);
    }
    double rolling = (1.7 + waves) / 2.6 * ease(2 - 4 * fabs(x)) * ease(2 - 4 * fabs(z));
    return (1 - roughness) * ease(1 - 2 * sqrt(x * x + z * z)) + roughness * rolling;
}

/* Going counter-clockwise from above. */
static uint32_t border_vertex(uint32_t step)
{
    uint32_t along = step % HILL_CELLS, back = HILL_CELLS - along;
    const uint32_t x[] = {0, along, HILL_CELLS, back}, z[] = {along, HILL_CELLS, back, 0};
    return z[step / HILL_CELLS % 4] * (HILL_CELLS + 1) + x[step / HILL_CELLS % 4];
}

/* The values are the roughness and the seed. */
static void make_hill(Solid *solid, const double *values, G_GNUC_UNUSED guint count)
{
    enum {
        SIDE = HILL_CELLS + 1,
        TOP = SIDE * SIDE,
        BORDER = 4 * HILL_CELLS
    };
    NavVec3 top[TOP];
    double highest = 0;
    for (uint32_t i = 0; i < TOP; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        double x = (double)column / HILL_CELLS - 0.5, z = (double)row / HILL_CELLS - 0.5;
        top[i] = ns_vec3(x, hill_height(x, z, values[0], (guint32)values[1]), z);
        highest = MAX(highest, top[i].y);
        if (column < HILL_CELLS && row < HILL_CELLS)
            add_quad(solid, i, i + SIDE, i + SIDE + 1, i + 1);
    }
    for (uint32_t i = 0; i < TOP; i++)
        add_vertex(solid,
                   ns_vec3_with_axis(top[i], 1, HILL_BASE + top[i].y / highest * (1 - HILL_BASE) - 0.5));
    for (uint32_t i = 0; i < BORDER; i++) {
        add_vertex(solid, ns_vec3_with_axis(top[border_vertex(i)], 1, -0.5));
        add_quad(solid, border_vertex(i), TOP + i, TOP + (i + 1) % BORDER, border_vertex(i + 1));
        add_triangle(solid, TOP + BORDER, TOP + (i + 1) % BORDER, TOP + i);
    }
    add_vertex(solid, ns_vec3(0, -0.5, 0));
}

static NsGeometry *get_hill(const NsObject *object)
{
    return get_cached(make_hill, (double[]){object->roughness, object->roughness > 0 ? object->seed : 0}, 2);
}

/* The values are a cap's share of the height, and the number of bands in it. */
static void make_capsule(Solid *solid, const double *values, G_GNUC_UNUSED guint count)
{
    uint32_t bands = (uint32_t)values[1], sides = 4 * bands, rings = 2 * bands, pole = rings * sides;
    for (uint32_t i = 0; i < pole; i++) {
        uint32_t ring = i / sides, beside = i - i % sides + (i + 1) % sides;
        gboolean is_upper = ring >= bands;
        double latitude = G_PI_2 * (ring + 1.0 - bands - is_upper) / bands, heading = 2 * G_PI * i / sides;
        add_vertex(solid, ns_vec3(nav_cos(latitude) * nav_sin(heading) / 2,
                                  (is_upper ? 1 : -1) * (0.5 - values[0]) + values[0] * nav_sin(latitude),
                                  nav_cos(latitude) * nav_cos(heading) / 2));
        if (ring + 1 < rings)
            add_quad(solid, i, beside, beside + sides, i + sides);
        else
            add_triangle(solid, i, beside, pole + 1);
        if (ring == 0)
            add_triangle(solid, beside, i, pole);
    }
    add_vertex(solid, ns_vec3(0, -0.5, 0));
    add_vertex(solid, ns_vec3(0, 0.5, 0));
}

NsGeometry *ns_solid_crowd_capsule(void)
{
    return get_cached(make_capsule, (double[]){0.2, CROWD_CAP_BANDS}, 2);
}

static NsGeometry *get_capsule(const NsObject *object)
{
    /* A sphere keeps a thin band between its caps, so that no triangle is flat. */
    double cap = MIN(MIN(object->size.x, object->size.z) / object->size.y / 2, 0.499);
    return get_cached(make_capsule, (double[]){cap, CAP_BANDS}, 2);
}

static void add_bar(Solid *solid, NavBounds bar)
{
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    uint32_t first = solid->positions->len;
    for (guint i = 0; i < 8; i++)
        add_vertex(solid, ns_bounds_corner(bar, i));
    for (int i = 0; i < 6; i++)
        add_quad(solid, first + faces[i][0], first + faces[i][1], first + faces[i][2], first + faces[i][3]);
}

/* The value is the number of rungs. */
static void make_ladder(Solid *solid, const double *values, G_GNUC_UNUSED guint count)
{
    double inner = 0.5 - RAIL_WIDTH, spacing = 1 / values[0];
    add_bar(solid, (NavBounds){{-0.5, -0.5, -0.5}, {-inner, 0.5, 0.5}});
    add_bar(solid, (NavBounds){{inner, -0.5, -0.5}, {0.5, 0.5, 0.5}});
    for (int rung = 0; rung < (int)values[0]; rung++) {
        double y = (rung + 0.5) * spacing - 0.5;
        add_bar(solid, (NavBounds){{RUNG_GAP - inner, y, -0.25},
                                   {inner - RUNG_GAP, y + RUNG_HEIGHT * spacing, 0.25}});
    }
}

static NsGeometry *get_ladder(const NsObject *object)
{
    double rungs = CLAMP(round(object->size.y / RUNG_SPACING), 1, MAX_RUNGS);
    return get_cached(make_ladder, &rungs, 1);
}

static const NsShapeInfo shapes[NS_SHAPE_COUNT] = {
    [NS_SHAPE_BOX] = {"box", N_("Box"), "ns-box-symbolic", ns_solid_box},
    [NS_SHAPE_RAMP] = {"ramp", N_("Ramp"), "ns-ramp-symbolic", get_ramp},
    [NS_SHAPE_STAIRS] = {"stairs", N_("Stairs"), "ns-stairs-symbolic", get_stairs},
    [NS_SHAPE_CYLINDER] = {"cylinder", N_("Cylinder"), "ns-cylinder-symbolic", get_cylinder},
    [NS_SHAPE_DOORWAY] = {"doorway", N_("Doorway"), "ns-doorway-symbolic", get_doorway},
    [NS_SHAPE_HILL] = {"hill", N_("Hill"), "ns-terrain-symbolic", get_hill},
    [NS_SHAPE_CAPSULE] = {"capsule", N_("Capsule"), "ns-cylinder-symbolic", get_capsule},
    [NS_SHAPE_OUTLINE] = {"outline", N_("Polygon"), "ns-outline-symbolic", get_outline},
    [NS_SHAPE_LADDER] = {"ladder", N_("Ladder"), "ns-ladder-symbolic", get_ladder},
    [NS_SHAPE_CUT] = {"cut", N_("Cut"), "ns-subtract-symbolic", ns_solid_box},
    [NS_SHAPE_WALL] = {"wall", N_("Wall"), "ns-wall-symbolic", ns_solid_walls},
    [NS_SHAPE_ROOM] = {"room", N_("Room"), "ns-room-symbolic", ns_solid_walls},
    [NS_SHAPE_OPENING] = {"opening", N_("Opening"), "ns-door-opening-symbolic", ns_solid_box},
    [NS_SHAPE_RAILING] = {"railing", N_("Railing"), "ns-railing-symbolic", ns_solid_railing},
    [NS_SHAPE_TURNING_STAIRS] = {"turning_stairs", N_("Turning Stairs"), "ns-turning-stairs-symbolic",
                                 ns_solid_winding_stairs},
    [NS_SHAPE_SPIRAL_STAIRS] = {"spiral_stairs", N_("Spiral Stairs"), "ns-spiral-stairs-symbolic",
                                ns_solid_winding_stairs},
    [NS_SHAPE_MESH] = {"mesh", N_("Mesh"), "ns-mesh-symbolic", NULL},
    [NS_SHAPE_HEIGHTMAP] = {"heightmap", N_("Heightmap"), "ns-terrain-symbolic", NULL},
    [NS_SHAPE_PREFAB] = {"prefab", N_("Prefab"), "ns-prefab-symbolic", NULL},
    [NS_SHAPE_GROUP] = {"group", N_("Group"), "ns-group-symbolic", NULL},
};

const NsShapeInfo *ns_shape_get_info(NsShape shape)
{
    g_assert(shape < NS_SHAPE_COUNT);
    return &shapes[shape];
}

gboolean ns_shape_has_size(NsShape shape)
{
    return ns_shape_is_primitive(shape) || shape == NS_SHAPE_HEIGHTMAP;
}

gboolean ns_shape_is_primitive(NsShape shape)
{
    return shapes[shape].get_geometry != NULL;
}
