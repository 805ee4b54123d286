/* Finds where agents can step on and off a platform, and whether its riders would hit anything. Lanes lead
 * square out from each side; a run of those that meet the mesh gives a landing at its middle. */
#include "bake/lifts.h"

#include "query/walkable.h"

/* Of the agent's radius and height. The rest lets a body brush a door's frame or a shaft's wall. */
#define BODY_FRACTION 0.9
/* In its radii: between lanes, and between the points of one that are tried. */
#define LANE_SPACING 0.2
#define STRIDE 0.1
/* In metres. */
#define INTO_MESH 0.01
#define STEP_TOLERANCE 0.005

enum {
    MAX_LANES = 256, /* each way from the middle of a side */
    MAX_STRIDES = 32,
};

typedef struct Side {
    const NavMesh *mesh;
    NavVec3 middle; /* at the height of the platform's top */
    NavVec2 outward;
} Side;

static NavVec3 point_by(const Side *side, double along, double out)
{
    NavVec2 at = nav_vec2_add_scaled(nav_to_plan(side->middle), nav_vec2_left(side->outward), along);
    return nav_at_height(nav_vec2_add_scaled(at, side->outward, out), side->middle.y);
}

/* What a body would hit between two places, above what it steps over. */
static const NavPlacement *find_blocker(const NavMesh *mesh, NavVec3 from, NavVec3 to, double height)
{
    double feet = nav_clamp(mesh->settings.step_height, height / 10, height / 2) + STEP_TOLERANCE;
    from.y += feet;
    to.y += feet;
    return nav_collider_sweep(&mesh->collider,
                              (NavSweptCylinder){from, to, BODY_FRACTION * mesh->settings.radius,
                                                 nav_max(height - feet - 2 * STEP_TOLERANCE, 0), false});
}

/* The mesh is a radius back from the floor's edge, so on a ramp it is the edge that must be within a step. */
static bool is_within_step(const Side *side, NavVec3 ground)
{
    const NavSettings *agent = &side->mesh->settings;
    double step = agent->step_height + STEP_TOLERANCE;
    NavVec2 edge = nav_vec2_add_scaled(nav_to_plan(ground), side->outward, -BODY_FRACTION * agent->radius);
    return fabs(ground.y - side->middle.y) <= step ||
           nav_collider_cast(&side->mesh->collider, nav_at_height(edge, side->middle.y + step),
                             nav_at_height(edge, side->middle.y - step), NULL, NULL);
}

/* It has no polygon if the lane has no landing. */
static NavPoint follow_lane(const Side *side, double along)
{
    const NavSettings *agent = &side->mesh->settings;
    int32_t strides = nav_min_int(nav_ceil(NAV_LIFT_GAP / (STRIDE * agent->radius)), MAX_STRIDES);
    NavPoint ground = {0};
    for (int32_t i = 0; i <= strides && !ground.polygon; i++)
        ground =
            nav_walkable_locate((NavWalkable){.mesh = side->mesh},
                                point_by(side, along, agent->radius + INTO_MESH + NAV_LIFT_GAP * i / strides),
                                agent->step_height + agent->radius);
    if (!ground.polygon || !is_within_step(side, ground.position))
        return (NavPoint){0};
    NavVec3 inside = point_by(side, along, -agent->radius);
    return find_blocker(side->mesh, ground.position, inside, nav_settings_least_height(agent)) ? (NavPoint){0}
                                                                                               : ground;
}

static void survey_side(const Side *side, double length, NavLiftStop *found)
{
    double radius = side->mesh->settings.radius, half = nav_max(length / 2 - radius, 0);
    int32_t last = nav_ceil(nav_min(half / (LANE_SPACING * radius), MAX_LANES));
    double spacing = last > 0 ? half / last : 0;
    for (int32_t lane = -last, run = 0; lane <= last + 1; lane++) {
        if (lane <= last && follow_lane(side, lane * spacing).polygon) {
            run++;
            continue;
        }
        int32_t middle = lane - 1 - run / 2;
        if (run > 0 && found->landing_count < NAV_MAX_LANDINGS)
            found->landings[found->landing_count++] = follow_lane(side, middle * spacing).position;
        run = 0;
    }
}

/* A ledge that runs past at an angle may come near only at a corner. */
static void survey_corners(const NavMesh *mesh, const NavDeck *deck, NavVec3 middle, NavLiftStop *found)
{
    NavVec2 z_axis = nav_vec2_left(deck->x_axis);
    for (int k = 0; k < 4; k++) {
        double x = k & 1 ? 1 : -1, z = k & 2 ? 1 : -1;
        NavVec2 corner =
            nav_vec2_add_scaled(nav_vec2_add_scaled(nav_to_plan(middle), deck->x_axis, x * deck->size.x / 2),
                                z_axis, z * deck->size.z / 2);
        NavVec2 outward = nav_vec2_add_scaled(
            nav_vec2_add_scaled((NavVec2){0, 0}, deck->x_axis, x * sqrt(0.5)), z_axis, z * sqrt(0.5));
        survey_side(&(Side){mesh, nav_at_height(corner, middle.y), outward}, 3 * mesh->settings.radius,
                    found);
    }
}

static void survey_leg(const NavMesh *mesh, const NavDeck *deck, const NavVec3 ends[2], NavLiftStop *found)
{
    for (uint32_t i = 0; i < deck->rows * deck->columns && !found->is_blocked; i++) {
        NavVec2 place = nav_deck_place(deck, i / deck->columns * NAV_DECK_SIDE + i % deck->columns);
        const NavPlacement *blocker =
            find_blocker(mesh, nav_deck_to_world(deck, ends[0], place),
                         nav_deck_to_world(deck, ends[1], place), mesh->settings.height);
        found->is_blocked = blocker != NULL;
        found->blocker = blocker ? blocker->id : 0;
    }
}

void nav_lift_survey_stop(const NavMesh *mesh, const NavLift *lift, size_t stop, NavLiftStop *found)
{
    NavDeck deck = nav_deck_of(lift, mesh->settings.radius);
    if (deck.rows * deck.columns == 0)
        return;
    if (stop > 0)
        survey_leg(mesh, &deck, &lift->stops[stop - 1], found);
    NavVec2 outward = deck.x_axis;
    for (int k = 0; k < 4; k++) {
        double depth = k % 2 ? deck.size.z : deck.size.x, length = k % 2 ? deck.size.x : deck.size.z;
        NavVec2 middle = nav_vec2_add_scaled(nav_to_plan(lift->stops[stop]), outward, depth / 2);
        survey_side(&(Side){mesh, nav_at_height(middle, lift->stops[stop].y), outward}, length, found);
        outward = nav_vec2_left(outward);
    }
    if (found->landing_count == 0)
        survey_corners(mesh, &deck, lift->stops[stop], found);
}
