/* One worker's search for links. It walks along a tile's borders and looks out from them along lanes. */
#ifndef NAVCORE_BAKE_LINKS_SCOUT_H
#define NAVCORE_BAKE_LINKS_SCOUT_H

#include "bake/baker.h"
#include "bake/links/ribbon.h"
#include "geom/triangle-grid.h"
#include "mesh/place.h"

/* In radii. The bodies on two lanes overlap so far that what slips between them is under a thirtieth of one.
 */
#define NAV_LANE_SPACING 0.5
/* In radii: how far from the mesh's border its ledge may be. */
#define NAV_LEDGE_REACH 3.0
/* In radii: how far out a cliff's foot may lie and still make no gap. */
#define NAV_CLIFF_REACH 4.0
/* In radii: the most by which a link is longer in plan than its gap. */
#define NAV_EXTRA_RUN 18.0

enum {
    NAV_MAX_LANDINGS = 6 /* tried on one lane, nearest first */
};

/* What is the same for every tile. */
typedef struct NavLinkRules {
    NavSettings settings;
    NavLinkLimits agent, greatest; /* the latter with every object's overrides */
    bool vary_by_object;
    double step, least_upness;
    double steepest;    /* rise per metre */
    int32_t tile_reach; /* a tile's links depend on nothing farther away */
} NavLinkRules;

/* A box round a lane. */
typedef struct NavCorridor {
    double from, to, low, high, half_width;
} NavCorridor;

typedef struct NavLaneFace {
    NavVec3 corners[3]; /* in lane space */
    const NavGridFace *source;
} NavLaneFace;

/* Where a face meets the upright plane of a lane, with at[0] <= at[1]. */
typedef struct NavTrace {
    double at[2], y[2];
    uint32_t face;
    uint8_t edges[2]; /* the face's edge at each end, named by its first corner */
    bool is_floor;
} NavTrace;

typedef struct NavCrossing {
    NavPoint start, end;
    uint8_t ways;
    bool has_gap;
    bool follows;  /* another crossing of the same stretch */
    uint32_t next; /* or 0 */
} NavCrossing;

typedef struct NavScout {
    NavPool pool;
    const NavBaker *baker;
    const NavLinkRules *rules;
    const NavMesh *mesh;
    NavQuery *query;
    const NavSlot *home;
    NavNotebook *notes; /* of that slot */
    bool has_failed;    /* memory ran out, so what was found since is worthless */

    NavIndexArray candidates; /* of a triangle_grid's faces */
    NAV_ARRAY(NavLaneFace) faces;
    NAV_ARRAY(NavTrace) traces;
    NAV_ARRAY(NavCrossing) crossings;
    NAV_ARRAY(bool) is_edge_seen;
    NavIndexArray stretch; /* of crossings */
    NavRibbonArray ribbons;
} NavScout;

/* Leaves a tile's ribbons in `ribbons`. */
void nav_scout_tile(NavScout *scout, size_t tile);
/* These add a note and give its index from 1, or 0 if the lane has no ledge. The first turns the lane square
 * to its ledge, if that is near the border's line. The second notes the lane's one leap too. */
uint32_t nav_note_lane(NavScout *scout, NavLane lane);
uint32_t nav_note_lane_between(NavScout *scout, NavPoint one, NavPoint other);
/* The index from 1 of the note of a lane's landing, which is made if need be. 0 when memory runs out. */
uint32_t nav_note_leap(NavScout *scout, NavLaneNote *lane, const NavLanding *landing);
/* Adds a note if the corner between two borders juts out. */
void nav_note_corner(NavScout *scout, NavEdgeRef before, NavEdgeRef after);
/* These add to `crossings`. */
void nav_scout_lane(NavScout *scout, NavLaneNote *lane);
void nav_scout_corner(NavScout *scout, NavCornerNote *corner);
/* Turns `crossings` into as few `ribbons` as are safe. */
void nav_scout_fit_ribbons(NavScout *scout);

/* Fills `faces` with those that may touch a corridor. */
void nav_gather_faces(NavScout *scout, const NavLane *lane, NavCorridor corridor);
/* Fills `faces` and `traces` with a section along a lane, on which the next four work. */
void nav_cut_section(NavScout *scout, const NavLane *lane, NavCorridor corridor);
/* Follows the floor under a place toward `limit`, and stops there at the latest. False if there is none. */
bool nav_follow_floor(const NavScout *scout, double at, double y, double limit, NavLedge *ledge);
bool nav_section_has_wall(const NavScout *scout, NavCorridor corridor);
/* Whether faces fill the space between a ledge and a lower one, as a leaning cliff does. */
bool nav_section_is_filled(const NavScout *scout, const NavLedge *upper, const NavLedge *lower);
const NavPlacement *nav_section_object(const NavScout *scout, double at, double y);

/* Where the mesh starts in a corridor, or is under its near end. Gives how many. */
size_t nav_find_landings(const NavScout *scout, const NavLane *lane, NavCorridor corridor,
                         NavLanding landings[NAV_MAX_LANDINGS]);
/* Whether the agent's body hits nothing on a jump between two points, either way. */
bool nav_is_flight_clear(NavScout *scout, NavVec3 start, NavVec3 end);
/* Whether walking between two points is about as short as jumping. */
bool nav_is_short_walk(const NavScout *scout, NavPoint from, NavPoint to);

/* The border that starts where this one ends. */
NavEdgeRef nav_next_border(const NavMesh *mesh, NavEdgeRef border);
/* The point of a polygon that is over or under a position. */
NavPoint nav_point_on(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 position);
/* Walks straight toward a position. False if a border stopped it a little short. */
bool nav_step_toward(NavScout *scout, NavPoint *point, NavVec3 target);

static inline double nav_radii(const NavScout *scout, double count)
{
    return count * scout->rules->settings.radius;
}

/* How far the ground may rise or fall between a ledge and the mesh. */
static inline double nav_height_slack(const NavScout *scout)
{
    return scout->rules->step + nav_radii(scout, 2) * nav_clamp(scout->rules->steepest, 0.1, 2);
}

static inline void nav_edge_ends(const NavMesh *mesh, NavEdgeRef edge, NavVec3 ends[2])
{
    const NavTile *tile = mesh->tiles[edge.tile].tile;
    ends[0] = nav_tile_to_world(tile, nav_tile_edge_start(tile, (uint32_t)edge.edge));
    ends[1] =
        nav_tile_to_world(tile, nav_tile_edge_start(tile, nav_tile_next_edge(tile, (uint32_t)edge.edge)));
}

/* A tile's polygons whose boxes touch one that lies between two places in lattice space, and two heights. */
typedef struct NavPolygonWalk {
    const NavTile *tile;
    uint32_t sieve, next;
    int32_t low, high;
} NavPolygonWalk;

static inline NavPolygonWalk nav_walk_polygons(const NavTile *tile, NavVec3 a, NavVec3 b, double low,
                                               double high)
{
    return (NavPolygonWalk){tile, nav_tile_box_query(tile, a, b, NAV_ON_EDGE), 0,
                            nav_round(low * NAV_HEIGHT_UNITS), nav_round(high * NAV_HEIGHT_UNITS)};
}

static inline bool nav_next_polygon(NavPolygonWalk *walk, uint32_t *index)
{
    uint32_t end = (uint32_t)walk->tile->draft.polygons.count;
    while ((*index = nav_next_box(walk->tile->polygon_boxes, walk->next, end, walk->sieve)) < end) {
        const NavPolygon *polygon = &walk->tile->polygons[*index];
        walk->next = *index + 1;
        if ((polygon->high.y >= walk->low) & (polygon->low.y <= walk->high))
            return true;
    }
    return false;
}

/* The level unit vector from one point to another, which must differ in plan. */
static inline NavVec3 nav_heading(NavVec3 from, NavVec3 to)
{
    double length = nav_plan_distance(from, to);
    return (NavVec3){(to.x - from.x) / length, 0, (to.z - from.z) / length};
}

static inline NavVec3 nav_edge_heading(const NavMesh *mesh, NavEdgeRef edge)
{
    NavVec3 ends[2];
    nav_edge_ends(mesh, edge, ends);
    return nav_heading(ends[0], ends[1]);
}

static inline NavVec3 nav_lane_point(const NavLane *lane, double at)
{
    NavVec3 origin = lane->origin.position;
    return (NavVec3){origin.x + lane->x * at, origin.y, origin.z + lane->z * at};
}

static inline NavVec3 nav_to_lane(const NavLane *lane, NavVec3 world)
{
    double x = world.x - lane->origin.position.x, z = world.z - lane->origin.position.z;
    return (NavVec3){x * lane->x + z * lane->z, world.y, z * lane->x - x * lane->z};
}

#endif
