/* One worker's link generator. It follows a tile's borders and looks out from them along lanes. generate.c
 * has the overview. */
#ifndef NAVCORE_BAKE_LINKS_GENERATOR_H
#define NAVCORE_BAKE_LINKS_GENERATOR_H

#include "bake/baker.h"
#include "bake/links/segment-link.h"
#include "geom/triangle-grid.h"
#include "mesh/locate.h"

/* In radii. The bodies on two lanes overlap so far that what slips between them is under a thirtieth of
 * one. */
#define NAV_LANE_SPACING 0.5
/* In radii: how far from the mesh's border its ledge may be. */
#define NAV_LEDGE_REACH 3.0
/* The cosine of the most that a lane turns to be square to its ledge. */
#define NAV_MAX_LANE_TURN 0.8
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
    bool vary_by_object, can_crouch;
    /* Vaults are measured up to these. They are the limits rounded up, so that a slider keeps the cache. */
    double vault_height_cap, vault_depth_cap;
    double step, min_normal_y, max_gap, tread;
    double steepest;    /* rise per metre */
    int32_t tile_reach; /* a tile's links depend on nothing farther away */
} NavLinkRules;

/* A box round a lane. */
typedef struct NavLaneBox {
    double from, to, low, high, half_width;
} NavLaneBox;

typedef struct NavLaneFace {
    NavVec3 corners[3]; /* in lane space */
    const NavSourceTriangle *source;
} NavLaneFace;

/* Where a face meets the vertical plane of a lane, with at[0] <= at[1]. */
typedef struct NavSectionSegment {
    double at[2], y[2];
    uint32_t face;
    uint8_t edges[2]; /* the face's edge at each end, named by its first corner */
    bool is_floor;
} NavSectionSegment;

typedef struct NavCrossing {
    NavPoint start, end;
    uint8_t directions;
    NavArc arc;
    uint32_t attempt; /* in the cache */
    bool follows;     /* it continues an earlier crossing's stretch */
    uint32_t next;    /* the next crossing of its stretch, or 0 */
} NavCrossing;

typedef struct NavLinkGenerator {
    NavPool pool;
    const NavBaker *baker;
    const NavLinkRules *rules;
    const NavMesh *mesh;
    NavQuery *query;
    const NavSlot *home;
    NavLinkCache *cache; /* of that slot */
    bool has_failed;     /* memory ran out, so later results are invalid */

    NavIndexArray candidates; /* of a triangle grid's faces */
    NAV_ARRAY(NavLaneFace) faces;
    NAV_ARRAY(NavSectionSegment) segments;
    NAV_ARRAY(NavCrossing) crossings;
    NAV_ARRAY(bool) is_edge_seen;
    NavIndexArray stretch; /* of crossings */
    NavSegmentLinkArray segment_links;
} NavLinkGenerator;

/* Leaves a tile's segment links in `segment_links`. */
void nav_generate_tile_links(NavLinkGenerator *generator, size_t tile);
/* These add a lane to the cache and give its index from 1, or 0 if it has no ledge. The first turns the lane
 * square to its ledge, if that is near the border's line. The second caches the lane's one candidate too. */
uint32_t nav_cache_lane(NavLinkGenerator *generator, NavLane lane);
uint32_t nav_cache_lane_between(NavLinkGenerator *generator, NavPoint one, NavPoint other);
/* The same for `vault_lanes`, or 0 if nothing that could be vaulted stands across it. */
uint32_t nav_cache_vault_lane(NavLinkGenerator *generator, NavLane lane);
/* Fills in a vault from its `landing`. False if it is not valid. */
bool nav_measure_vault(NavLinkGenerator *generator, const NavCachedLane *lane, NavCachedVault *vault);
/* The index from 1 of the candidate for a lane's landing, which is measured if need be. 0 when memory runs
 * out. */
uint32_t nav_cache_candidate(NavLinkGenerator *generator, NavCachedLane *lane, const NavLanding *landing);
/* Caches the corner between two borders, if it is convex. */
void nav_cache_corner(NavLinkGenerator *generator, NavEdgeRef before, NavEdgeRef after);
/* These add to `crossings`. */
void nav_evaluate_lane(NavLinkGenerator *generator, NavCachedLane *lane);
void nav_evaluate_vault_lane(NavLinkGenerator *generator, NavCachedLane *lane);
void nav_evaluate_corner(NavLinkGenerator *generator, NavCachedCorner *corner);
/* Turns `crossings` into as few `segment_links` as are safe. */
void nav_fit_segment_links(NavLinkGenerator *generator);

/* To a level unit vector in lane space. False if it is square already, or would have to turn far. */
bool nav_turn_lane_square(NavLane *lane, NavVec3 along);
/* Fills `faces` with those that may touch a box. */
void nav_gather_faces(NavLinkGenerator *generator, const NavLane *lane, NavLaneBox extent);
/* Fills `faces` and `segments` with a section along a lane, on which the next four work. */
void nav_cut_section(NavLinkGenerator *generator, const NavLane *lane, NavLaneBox extent);
/* Follows the floor under a place toward `limit`, and stops there at the latest. False if there is none. */
bool nav_follow_floor(const NavLinkGenerator *generator, double at, double y, double limit, NavLedge *ledge);
bool nav_section_has_wall(const NavLinkGenerator *generator, NavLaneBox extent);
/* Whether faces fill the space between a ledge and a lower one, as a leaning cliff does. */
bool nav_section_is_filled(const NavLinkGenerator *generator, const NavLedge *upper, const NavLedge *lower);
const NavPlacement *nav_section_object(const NavLinkGenerator *generator, double at, double y);
/* The object under a point, if objects have rules of their own; or NULL. It cuts a section. */
const NavPlacement *nav_find_link_object(NavLinkGenerator *generator, NavPoint point);

/* Where the mesh starts in a box, or is under its near end. Gives how many. */
size_t nav_find_landings(const NavLinkGenerator *generator, const NavLane *lane, NavLaneBox extent,
                         NavLanding landings[NAV_MAX_LANDINGS]);
/* Whether the agent's body hits nothing on a jump or a vault between two points, either way. */
bool nav_is_trajectory_clear(NavLinkGenerator *generator, NavVec3 start, NavVec3 end, NavArc arc);
/* Whether walking between two points is about as short as jumping, or longer by at most `extra` metres. */
bool nav_is_short_walk(const NavLinkGenerator *generator, NavPoint from, NavPoint to, double extra);

/* The border that starts where this one ends. */
NavEdgeRef nav_next_border(const NavMesh *mesh, NavEdgeRef border);
/* The point of a polygon that is over or under a position. */
NavPoint nav_point_on(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 position);
/* Walks straight toward a position. False if a border stopped it a little short. */
bool nav_step_toward(NavLinkGenerator *generator, NavPoint *point, NavVec3 target);

static inline double nav_radii(const NavLinkGenerator *generator, double count)
{
    return count * generator->rules->settings.radius;
}

/* How far the ground may rise or fall between a ledge and the mesh. */
static inline double nav_height_slack(const NavLinkGenerator *generator)
{
    return generator->rules->step + nav_radii(generator, 2) * nav_clamp(generator->rules->steepest, 0.1, 2);
}

static inline void nav_edge_ends(const NavMesh *mesh, NavEdgeRef edge, NavVec3 ends[2])
{
    const NavTile *tile = mesh->tiles[edge.tile].tile;
    ends[0] = nav_tile_to_world(tile, nav_tile_edge_start(tile, (uint32_t)edge.edge));
    ends[1] =
        nav_tile_to_world(tile, nav_tile_edge_start(tile, nav_tile_next_edge(tile, (uint32_t)edge.edge)));
}

/* An iterator over a tile's polygons whose boxes overlap a rectangle in lattice space and a range of
 * heights. */
typedef struct NavPolygonWalk {
    const NavTile *tile;
    uint32_t box_query, next;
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
    uint32_t end = (uint32_t)walk->tile->data.polygons.count;
    while ((*index = nav_next_box(walk->tile->polygon_boxes, walk->next, end, walk->box_query)) < end) {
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
