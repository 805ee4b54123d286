/* The solid that a platform sweeps, grown down by a body's height and up by a step. A box swept along a
 * line is a zonotope: each two of its four generators span a pair of opposite faces. */
#include "bake/lifts.h"

#include "base/error.h"

/* In metres: the shaft stays clear of the floors that the platform is flush with, or that leave exactly a
 * body's height under it. Each leg has a slightly different inset, so that no two share a corner. */
#define INSET 0.01
#define INSET_STEP 1e-5
/* In metres: a leg that is off an axis by less runs along it. */
#define ON_AXIS 1e-3

typedef struct Shaft {
    NavPool pool;
    NAV_ARRAY(NavVec3) vertices;
    NavIndexArray indices;
} Shaft;

typedef struct Zonotope {
    NavVec3 centre, generators[4]; /* the last has no negative part along the others */
    uint32_t count;
} Zonotope;

static NavVec3 scaled(NavVec3 vector, double factor)
{
    return (NavVec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

static Zonotope sweep_leg(const NavLift *lift, const NavSettings *agent, size_t from, size_t to)
{
    NavDeck deck = nav_deck_of(lift, 0);
    double inset = INSET + INSET_STEP * (double)from;
    double above = nav_min(agent->step_height, agent->height) + inset,
           below = nav_max(lift->extent.y + agent->height - inset, inset);
    const NavVec3 axes[] = {{deck.x_axis.x, 0, deck.x_axis.z}, {0, 1, 0}, {-deck.x_axis.z, 0, deck.x_axis.x}};
    const double halves[] = {nav_max(deck.size.x / 2 - inset, inset), (above + below) / 2,
                             nav_max(deck.size.z / 2 - inset, inset)};
    NavVec3 half_way = scaled(nav_subtract(lift->stops[to], lift->stops[from]), 0.5);
    Zonotope solid = {nav_add(nav_subtract(lift->stops[from], lift->stops[0]), half_way),
                      .generators[3] = half_way};
    solid.centre.y += (above - below) / 2;
    int moved_axes = 0;
    for (int k = 0; k < 3; k++)
        moved_axes += fabs(nav_dot(half_way, axes[k])) > ON_AXIS;
    solid.count = moved_axes > 1 ? 4 : 3;
    for (int k = 0; k < 3; k++) {
        double along = nav_dot(half_way, axes[k]);
        solid.generators[k] =
            scaled(axes[k], copysign(halves[k] + (moved_axes > 1 ? 0 : fabs(along)), along));
    }
    return solid;
}

/* A vertex's number has a bit for each generator that is added, and not subtracted. Which faces there are
 * depends only on the signs of the generators' parts, so it is worked out for these. */
static const NavVec3 models[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};

static bool add_face(Shaft *shaft, const Zonotope *solid, uint32_t i, uint32_t j)
{
    const NavVec3 *generators = solid->generators;
    uint32_t corner = (uint32_t)shaft->vertices.count, base = 0;
    for (uint32_t k = 0; k < solid->count; k++)
        base |= (uint32_t)(nav_dot(nav_cross(models[i], models[j]), models[k]) > 0) << k;
    bool is_mirrored = nav_dot(nav_cross(generators[0], generators[1]), generators[2]) < 0;
    uint32_t first = 1U << (is_mirrored ? j : i), second = 1U << (is_mirrored ? i : j);
    const uint32_t steps[] = {0, first, first | second, 0, first | second, second};
    for (int k = 0; k < 6; k++)
        if (!nav_push(&shaft->pool, &shaft->indices, corner + (base | steps[k])))
            return false;
    return true;
}

static bool add_solid(Shaft *shaft, const Zonotope *solid)
{
    for (uint32_t i = 0; i < solid->count; i++)
        for (uint32_t j = 0; j < solid->count; j++)
            if (i != j && !add_face(shaft, solid, i, j))
                return false;
    for (uint32_t signs = 0; signs < 1U << solid->count; signs++) {
        NavVec3 vertex = solid->centre;
        for (uint32_t k = 0; k < solid->count; k++)
            vertex = nav_add(vertex, scaled(solid->generators[k], signs >> k & 1 ? 1 : -1));
        if (!nav_push(&shaft->pool, &shaft->vertices, vertex))
            return false;
    }
    return true;
}

NavStatus nav_lift_make_shaft(const NavLift *lift, const NavSettings *agent, const NavAllocator *allocator,
                              NavGeometry **geometry, NavError *error)
{
    Shaft shaft = {.pool.allocator = *allocator};
    size_t last = lift->stop_count - 1;
    bool has_memory = true;
    for (size_t from = 0; has_memory && (from == 0 || from < last); from++) {
        Zonotope solid = sweep_leg(lift, agent, from, from + (from < last));
        has_memory = add_solid(&shaft, &solid);
    }
    NavStatus status =
        has_memory ? nav_geometry_create(shaft.vertices.items, shaft.vertices.count, shaft.indices.items,
                                         shaft.indices.count / 3, allocator, geometry, error)
                   : nav_fail_memory(error);
    nav_pool_clear(&shaft.pool);
    return status;
}
