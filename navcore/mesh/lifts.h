/* A mesh's lifts, and the places on a platform. */
#ifndef NAVCORE_MESH_LIFTS_H
#define NAVCORE_MESH_LIFTS_H

#include "geom/vec2.h"
#include "mesh/mesh.h"

#include <navcore/lift.h>

/* What the bake found at a stop. */
typedef struct NavLiftStop {
    NavVec3 landings[NAV_MAX_LANDINGS];
    uint32_t landing_count;
    uint32_t is_blocked; /* the way from the stop before */
    uint64_t blocker;
} NavLiftStop;

typedef struct NavMeshLift {
    NavLift lift;
    NavLiftStop *stops;
} NavMeshLift;

typedef NAV_ARRAY(NavLink) NavLiftLinks;

/* Copies a whole lift into a new mesh, by rising id and before the links are attached. Gives its stops,
 * zeroed, or NULL when memory runs out. */
NavLiftStop *nav_mesh_add_lift(NavMesh *mesh, const NavLift *lift);
/* The same for all of another mesh's, with their landings. False when memory runs out. */
bool nav_mesh_copy_lifts(NavMesh *mesh, const NavMesh *source);
/* Appends the links between the landings that are on the mesh. */
bool nav_mesh_list_lift_links(const NavMesh *mesh, NavPool *pool, NavLiftLinks *links);
NavLinkSpan nav_mesh_lift_span(const NavMesh *mesh, const NavLink *link);

/* The id of a lift's link holds, from the top: the lift's, the landing that it starts at and the one that it
 * ends at. Each landing is a stop and an index there. */
enum {
    NAV_LANDING_BITS = 9
};

_Static_assert(NAV_MAX_LIFT_STOPS *NAV_MAX_LANDINGS == 1 << NAV_LANDING_BITS, "a landing's number must fit");

/* Whether agents wait for the two in one queue. */
static inline bool nav_links_share_queue(const NavLink *one, const NavLink *other)
{
    int shift = one->kind == NAV_LINK_LIFT ? NAV_LANDING_BITS : 0;
    return one->id >> shift == other->id >> shift;
}

/* The platform's top as a grid of places, each for one agent. Its own X and Z are from its middle. */
typedef struct NavDeck {
    NavVec2 x_axis, size;
    uint32_t columns, rows; /* one is 0 if nobody fits */
} NavDeck;

enum {
    NAV_DECK_SIDE = 8 /* a place's number is its row times this, plus its column */
};

NavDeck nav_deck_of(const NavLift *lift, double radius);

static inline NavVec2 nav_deck_place(const NavDeck *deck, uint32_t place)
{
    uint32_t column = place % NAV_DECK_SIDE, row = place / NAV_DECK_SIDE;
    return (NavVec2){deck->size.x * ((column + 0.5) / deck->columns - 0.5),
                     deck->size.z * ((row + 0.5) / deck->rows - 0.5)};
}

static inline NavVec3 nav_deck_to_world(const NavDeck *deck, NavVec3 middle, NavVec2 own)
{
    NavVec2 x = deck->x_axis;
    return (NavVec3){middle.x + own.x * x.x - own.z * x.z, middle.y, middle.z + own.x * x.z + own.z * x.x};
}

static inline NavVec2 nav_deck_from_world(const NavDeck *deck, NavVec3 middle, NavVec3 point)
{
    NavVec2 offset = nav_plan_offset(middle, point), x = deck->x_axis;
    return (NavVec2){offset.x * x.x + offset.z * x.z, offset.z * x.x - offset.x * x.z};
}

#endif
