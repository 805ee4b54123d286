/* The queries that need only a mesh and the areas to avoid: no costs, no links and no scratch memory. */
#ifndef NAVCORE_QUERY_WALKABLE_H
#define NAVCORE_QUERY_WALKABLE_H

#include "mesh/locate.h"

#include <navcore/query.h>

/* How far from the mesh, in metres, an agent or its goal may be put. */
#define NAV_SNAP_DISTANCE 2.0

/* What can be snapped to from one position. Set the first six fields, and zero the rest. */
typedef struct NavSnapView {
    const NavMesh *mesh;
    NavVec3 position;
    const NavDoorAccess *doors; /* those that do not admit it hide; or NULL */
    bool leaves_solids;         /* for an agent that something has been built on */
    double arm; /* if not 0, it sees only the floor below from which it can be taken, this far away in plan */
    NavVec2 away;    /* with an arm, it sees nothing on this side of itself */
    bool has_origin; /* it is found on first use, as most positions are on the mesh and cast no ray */
    NavVec3 foot, origin;
} NavSnapView;

bool nav_snap_view_sees(NavSnapView *view, NavVec3 point);

/* Each of these gives a point with no polygon, at the position itself, if it finds none. */
/* Straight above or below a position, within `reach`. */
NavPoint nav_walkable_locate(NavWalkable walkable, NavVec3 position, double reach);
NavPoint nav_walkable_nearest(NavWalkable walkable, NavVec3 position, double reach);
NavPoint nav_walkable_nearest_seen(NavWalkable walkable, NavSnapView *view, double reach);
NavPoint nav_walkable_snap(NavWalkable walkable, NavVec3 position, double reach);

/* As nav_query_reaches_key(). */
bool nav_walkable_reaches_key(NavWalkable walkable, NavVec3 from, NavVec3 to, NavVec3 key);

/* As nav_query_raycast(). */
bool nav_cast_ray(NavWalkable walkable, NavPoint start, NavVec3 target, NavPoint *end, NavVec3 *normal);

/* As nav_mesh_beyond(), with a border at all ground that may not be walked on. */
static inline NavEdgeRef nav_walkable_beyond(NavWalkable walkable, NavEdgeRef edge)
{
    NavEdgeRef beyond = nav_mesh_beyond(walkable.mesh, edge);
    if ((walkable.avoided || walkable.off || walkable.doors) && beyond.edge != NAV_BORDER &&
        !nav_walkable_has(walkable, nav_mesh_polygon_of(walkable.mesh, beyond)))
        beyond.edge = NAV_BORDER;
    return beyond;
}

/* How many times as long it takes to cross crouch ground. */
static inline double nav_crouch_factor(const NavMesh *mesh, const NavFilter *filter)
{
    return mesh->has_crouch_ground
               ? nav_clamp(filter->speed / mesh->settings.crouch_speed, 1, NAV_MAX_AREA_COST)
               : 1;
}

/* Of a metre in plan on a polygon with that label. */
static inline double nav_ground_cost(const NavMesh *mesh, const NavFilter *filter, uint32_t label)
{
    return filter->costs[label & NAV_LABEL_AREA] *
           (label & NAV_LABEL_CROUCHED ? nav_crouch_factor(mesh, filter) : 1);
}

/* In lattice space, and strictly inside its polygon. */
static inline NavVec3 nav_point_inside(const NavMesh *mesh, NavPoint point)
{
    return nav_place_inside(mesh, point.polygon,
                            nav_world_to_lattice(point.position, mesh->settings.cell_size));
}

/* The ground of a polygon at a place in lattice space. */
static inline NavPoint nav_point_on(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 place)
{
    nav_polygon_height(mesh, polygon, place, &place.y);
    return (NavPoint){nav_lattice_to_world(place, mesh->settings.cell_size), polygon};
}

/* The edge by which a line leaves a polygon, with its ends, or NAV_BORDER. A corner on the line counts as
 * right of it. */
static inline int32_t nav_find_exit_edge(const NavTile *tile, uint32_t index, NavVec3 from, NavVec3 to,
                                         NavVec3 ends[2])
{
    const NavPolygon *polygon = &tile->polygons[index];
    uint32_t edge = polygon->first_edge + polygon->edge_count - 1;
    ends[1] = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, edge));
    bool was_left = nav_plan_turn(from, to, ends[1]) > 0;
    for (uint32_t next = polygon->first_edge; next < polygon->first_edge + polygon->edge_count;
         edge = next++) {
        ends[0] = ends[1];
        ends[1] = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, next));
        bool is_left = nav_plan_turn(from, to, ends[1]) > 0;
        if (is_left && !was_left)
            return (int32_t)edge;
        was_left = is_left;
    }
    return NAV_BORDER;
}

#endif
