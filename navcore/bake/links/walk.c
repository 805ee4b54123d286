/* A small A* search that tells whether walking is no more than twice the sum of a link's length and a radius.
 * It may overestimate the walk a little, and so keep a redundant link. */
#include "bake/links/generator.h"

#include <stdlib.h>

/* A jump costs twice its length by default, so no path would take one that saves less. A radius is added to
 * that length, since a hop that saves only a step or two is not worth drawing. */
#define SHORT_WALK 2.0

enum {
    MAX_VISITS = 192
};

typedef struct Visit {
    NavPoint point;
    double distance, estimate;
    bool is_done;
} Visit;

typedef struct Walk {
    const NavLinkGenerator *generator;
    NavVec3 goal;
    double limit;
    Visit visits[MAX_VISITS];
    size_t count;
} Walk;

/* The point of an edge through which the way between two others is shortest. */
static NavVec3 best_on_edge(const NavVec3 ends[2], NavVec3 from, NavVec3 to)
{
    double near = fabs(nav_plan_turn(ends[0], ends[1], from)),
           far = fabs(nav_plan_turn(ends[0], ends[1], to));
    NavVec3 between = near > 0 ? nav_mix(from, to, near / (near + far)) : from;
    return nav_mix(ends[0], ends[1], nav_plan_nearest_t(ends[0], ends[1], between));
}

static void offer(Walk *walk, Visit visit)
{
    size_t index = 0;
    while (index < walk->count && walk->visits[index].point.polygon != visit.point.polygon)
        index++;
    if (index == walk->count && index < MAX_VISITS)
        walk->visits[walk->count++] = visit;
    else if (index < walk->count && !walk->visits[index].is_done &&
             visit.estimate < walk->visits[index].estimate)
        walk->visits[index] = visit;
}

static bool is_in_reach(const NavLinkGenerator *generator, uint32_t tile)
{
    const NavTileData *data = &generator->mesh->tiles[tile].tile->data;
    return nav_max_int(abs(data->x - generator->home->x), abs(data->z - generator->home->z)) <=
           generator->rules->tile_reach;
}

static void expand(Walk *walk, Visit from)
{
    const NavMesh *mesh = walk->generator->mesh;
    const NavPolygon *polygon =
        &nav_tile_of(mesh, from.point.polygon)->polygons[(uint32_t)from.point.polygon];
    for (uint32_t i = 0; i < polygon->edge_count; i++) {
        NavEdgeRef edge = {nav_tile_of_ref(from.point.polygon), (int32_t)(polygon->first_edge + i)};
        NavEdgeRef beyond = nav_mesh_beyond(mesh, edge);
        if (beyond.edge == NAV_BORDER || !is_in_reach(walk->generator, beyond.tile))
            continue;
        NavVec3 ends[2];
        nav_edge_ends(mesh, edge, ends);
        NavVec3 through = best_on_edge(ends, from.point.position, walk->goal);
        double distance = from.distance + nav_plan_distance(from.point.position, through);
        double estimate = distance + nav_plan_distance(through, walk->goal);
        if (estimate <= walk->limit)
            offer(walk, (Visit){{through, nav_mesh_polygon_of(mesh, beyond)}, distance, estimate, false});
    }
}

static Visit *take_best(Walk *walk)
{
    Visit *best = NULL;
    for (Visit *visit = walk->visits; visit < walk->visits + walk->count; visit++)
        if (!visit->is_done && (!best || visit->estimate < best->estimate))
            best = visit;
    if (best)
        best->is_done = true;
    return best;
}

bool nav_is_short_walk(const NavLinkGenerator *generator, NavPoint from, NavPoint to, double extra)
{
    if (nav_mesh_island(generator->mesh, from.polygon) != nav_mesh_island(generator->mesh, to.polygon))
        return false;
    Walk walk;
    walk.generator = generator;
    walk.goal = to.position;
    walk.limit =
        SHORT_WALK * (nav_distance(from.position, to.position) + generator->rules->settings.radius) + extra;
    walk.visits[0] = (Visit){.point = from};
    walk.count = 1;
    for (const Visit *visit; (visit = take_best(&walk));) {
        if (visit->point.polygon == to.polygon)
            return true;
        expand(&walk, *visit);
    }
    return false;
}
