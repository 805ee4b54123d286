/* Doorways and hills. */
#include "model/solids.h"

#define LEAST_FRAME 0.01 /* of a wall's size, beside and over its door */
#define HILL_BASE 0.002  /* of a hill's height, so that its rim has some thickness */

enum {
    HILL_CELLS = 24,
    HILL_WAVES = 6,
};

static NsGeometry *make_doorway(const double *values, G_GNUC_UNUSED guint count)
{
    enum {
        CORNERS = 8
    };
    double left = values[0], right = values[1], top = values[2] - 0.5;
    const double outline[CORNERS][2] = {{-0.5, -0.5},  {left, -0.5}, {left, top}, {right, top},
                                        {right, -0.5}, {0.5, -0.5},  {0.5, 0.5},  {-0.5, 0.5}};
    static const uint32_t faces[3][4] = {{0, 1, 2, 7}, {2, 3, 6, 7}, {3, 4, 5, 6}};
    NavVec3 positions[2 * CORNERS];
    uint32_t indices[6 * (CORNERS + 6)], *next = indices;
    for (uint32_t i = 0; i < CORNERS; i++) {
        positions[i] = ns_vec3(outline[i][0], outline[i][1], -0.5);
        positions[CORNERS + i] = ns_vec3(outline[i][0], outline[i][1], 0.5);
        next = ns_add_quad(next, i, (i + 1) % CORNERS, CORNERS + (i + 1) % CORNERS, CORNERS + i);
    }
    for (int i = 0; i < 3; i++) {
        const uint32_t *face = faces[i];
        next = ns_add_quad(next, face[0], face[3], face[2], face[1]);
        next = ns_add_quad(next, CORNERS + face[0], CORNERS + face[1], CORNERS + face[2], CORNERS + face[3]);
    }
    return ns_geometry_new_compact(positions, G_N_ELEMENTS(positions), indices, G_N_ELEMENTS(indices) / 3);
}

NavBounds ns_doorway_get_opening(const NsObject *object)
{
    double room = object->size.x * (0.5 - LEAST_FRAME), half = MIN(object->door_width / 2, room);
    double middle = CLAMP(object->door_offset, half - room, room - half);
    double height = MIN(object->door_height, object->size.y * (1 - LEAST_FRAME));
    return (NavBounds){{middle - half, 0, 0}, {middle + half, height, 0}};
}

NsGeometry *ns_solid_doorway(const NsObject *object)
{
    NavBounds opening = ns_doorway_get_opening(object);
    return ns_solid_get_kept(make_doorway,
                             (double[3]){opening.min.x / object->size.x, opening.max.x / object->size.x,
                                         opening.max.y / object->size.y},
                             3);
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

/* Falls to nothing at the rim, so that a hill sits on a floor. */
static double hill_height(double x, double z, double roughness, guint32 seed)
{
    double waves = 0;
    for (guint32 i = 0; i < HILL_WAVES; i++) {
        double heading = 2 * G_PI * scatter(seed, 2 * i), along = x * cos(heading) + z * sin(heading);
        waves += sin(2 * G_PI * (along * (1 + 0.5 * i) + scatter(seed, 2 * i + 1))) / (2 + i);
    }
    double rolling = (1.7 + waves) / 2.6 * ease(2 - 4 * fabs(x)) * ease(2 - 4 * fabs(z));
    return (1 - roughness) * ease(1 - 2 * hypot(x, z)) + roughness * rolling;
}

/* Going counter-clockwise from above. */
static uint32_t rim_vertex(uint32_t step)
{
    uint32_t along = step % HILL_CELLS, back = HILL_CELLS - along;
    const uint32_t x[] = {0, along, HILL_CELLS, back}, z[] = {along, HILL_CELLS, back, 0};
    return z[step / HILL_CELLS % 4] * (HILL_CELLS + 1) + x[step / HILL_CELLS % 4];
}

static NsGeometry *make_hill(const double *values, G_GNUC_UNUSED guint count)
{
    enum {
        SIDE = HILL_CELLS + 1,
        TOP = SIDE * SIDE,
        RIM = 4 * HILL_CELLS
    };
    NavVec3 positions[TOP + RIM + 1];
    uint32_t indices[6 * HILL_CELLS * HILL_CELLS + 9 * RIM], *next = indices;
    double highest = 0;
    for (uint32_t i = 0; i < TOP; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        double x = (double)column / HILL_CELLS - 0.5, z = (double)row / HILL_CELLS - 0.5;
        positions[i] = ns_vec3(x, hill_height(x, z, values[0], (guint32)values[1]), z);
        highest = MAX(highest, positions[i].y);
        if (column < HILL_CELLS && row < HILL_CELLS)
            next = ns_add_quad(next, i, i + SIDE, i + SIDE + 1, i + 1);
    }
    for (uint32_t i = 0; i < TOP; i++)
        positions[i].y = HILL_BASE + positions[i].y / highest * (1 - HILL_BASE) - 0.5;
    positions[TOP + RIM] = ns_vec3(0, -0.5, 0);
    for (uint32_t i = 0; i < RIM; i++, next += 3) {
        positions[TOP + i] = ns_vec3_with_axis(positions[rim_vertex(i)], 1, -0.5);
        next = ns_add_quad(next, rim_vertex(i), TOP + i, TOP + (i + 1) % RIM, rim_vertex(i + 1));
        memcpy(next, (uint32_t[]){TOP + RIM, TOP + (i + 1) % RIM, TOP + i}, 3 * sizeof *next);
    }
    return ns_geometry_new_compact(positions, G_N_ELEMENTS(positions), indices, G_N_ELEMENTS(indices) / 3);
}

NsGeometry *ns_solid_hill(const NsObject *object)
{
    return ns_solid_get_kept(make_hill,
                             (double[3]){object->roughness, object->roughness > 0 ? object->seed : 0}, 3);
}
