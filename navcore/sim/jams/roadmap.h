/* A roadmap: places to stand, about a radius apart, and the straight walks and links between them. It grows
 * outward from where agents are, along walls too, so it finds its way into a gap of any width. Agents that
 * walk on different ground have a layer each. */
#ifndef NAVCORE_SIM_JAMS_ROADMAP_H
#define NAVCORE_SIM_JAMS_ROADMAP_H

#include "sim/world/world.h"

#define NAV_NONE UINT32_MAX

typedef struct NavBodySize {
    double radius, height;
} NavBodySize;

typedef struct NavRoadmapLayer {
    NavMesh *mesh; /* the roadmap holds a reference */
    uint32_t avoided;
    NavBodySize size;
    uint32_t type, graph; /* of its agents */
    bool takes_links;
    uint32_t keyring;
    const NavDoorAccess *doors; /* the simulation's, which may move between ticks; or NULL */
} NavRoadmapLayer;

typedef struct NavRoadmapNode {
    NavPoint point;
    uint32_t layer, first_edge, next_in_cell;
    uint32_t reached_from, component; /* for finding round trips: a node's index and 1, or 0 */
    uint32_t traffic;                 /* how many agents' paths pass it */
} NavRoadmapNode;

typedef enum NavRoadmapEdgeKind {
    NAV_EDGE_TWO_WAY,
    NAV_EDGE_ROUND_TRIP, /* it leads one way, but some other way leads back */
    NAV_EDGE_ONE_WAY,
    NAV_EDGE_ADJACENT, /* nobody can take it: it leads up a one-way link, or to another layer */
} NavRoadmapEdgeKind;

typedef struct NavRoadmapEdge {
    uint32_t to, next;
    uint32_t link; /* its index in the layer's mesh, or NAV_NONE for a walk */
    uint32_t kind;
    double length;
} NavRoadmapEdge;

typedef struct NavRoadmap {
    NavPool *pool;
    NAV_ARRAY(NavRoadmapLayer) layers;
    NAV_ARRAY(NavRoadmapNode) nodes;
    NAV_ARRAY(NavRoadmapEdge) edges;
    uint32_t expanded;   /* the nodes from this one on are the frontier */
    NavIndexArray cells; /* the first node in each cell of a grid that wraps round */
    double cells_a_metre, widest;
    NavIndexArray near; /* from nav_roadmap_find_near() */
    bool has_failed;    /* memory ran out */
} NavRoadmap;

/* These give NAV_NONE when memory runs out. */
uint32_t nav_roadmap_add_layer(NavRoadmap *map, NavRoadmapLayer layer);
uint32_t nav_roadmap_add_node(NavRoadmap *map, uint32_t layer, NavPoint point);
/* Adds the neighbours of the first node of the frontier. */
void nav_roadmap_expand(NavRoadmap *map, const NavSim *sim);
/* Finds the edges that are round trips, once it is complete. */
void nav_roadmap_find_round_trips(NavRoadmap *map);
/* Lists in `near` the nodes at which a body would come within `reach`, in plan, of a walk between two points.
 */
void nav_roadmap_find_near(NavRoadmap *map, NavVec3 from, NavVec3 to, double reach, double height);
/* The same for the nodes themselves. */
void nav_roadmap_find_under(NavRoadmap *map, NavVec3 from, NavVec3 to, double reach, double height);
/* The nearest of the first `count` nodes that is in a layer and within the length of an edge, or NAV_NONE. */
uint32_t nav_roadmap_nearest(NavRoadmap *map, uint32_t layer, NavVec3 at, uint32_t count);

static inline NavVec3 nav_roadmap_position(const NavRoadmap *map, uint32_t node)
{
    return map->nodes.items[node].point.position;
}

static inline const NavRoadmapLayer *nav_roadmap_layer_of(const NavRoadmap *map, uint32_t node)
{
    return &map->layers.items[map->nodes.items[node].layer];
}

static inline NavWalkable nav_layer_walkable(const NavRoadmapLayer *layer)
{
    return (NavWalkable){layer->mesh, .avoided = layer->avoided, .doors = layer->doors};
}

/* The distance between neighbouring nodes. */
static inline double nav_roadmap_pitch(const NavRoadmapLayer *layer)
{
    return nav_max(layer->size.radius, 0.05);
}

/* Squared, in plan. */
static inline double nav_distance_squared_to_walk(NavVec3 at, NavVec3 from, NavVec3 to)
{
    NavVec2 offset = nav_vec2_sub(
        nav_to_plan(at), nav_vec2_nearest_on_segment(nav_to_plan(at), nav_to_plan(from), nav_to_plan(to)));
    return nav_vec2_dot(offset, offset);
}

#endif
