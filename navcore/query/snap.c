/* Moves a position onto the mesh, but never through a wall, a floor, a carving obstacle or a locked door.
 *
 * A point of the mesh may be snapped to if a straight line joins it to the position, with both raised to just
 * over the step height, so that kerbs, treads and the mesh's own error in height hide nothing. A mesh from an
 * asset has no source geometry, and there only obstacles do. */
#include "query/query.h"

#include <navcore/agent.h>

/* In metres: a position this far behind a face, or a line this near to one, is on it but for rounding. */
#define ON_FACE 0.01
/* In metres: a position exactly a step deep in a floor rises. */
#define STEP_TOLERANCE 1e-4

/* The thick line's radius, as a fraction of the agent's, and how many of those it takes to grow. */
#define THICKNESS 0.3
#define TAPER 2.5
/* How much of a line to an eye is thick. The rest would touch a low ceiling. */
#define BEFORE_HEAD 0.7

typedef struct Sightline {
    double length;
    bool leaves_solids;
} Sightline;

static NavVec3 raised(NavVec3 point, double by)
{
    return (NavVec3){point.x, point.y + by, point.z};
}

static double lift_of(const NavSettings *settings)
{
    double height = nav_settings_least_height(settings);
    return nav_clamp(settings->step_height, height / 10, height / 2) + ON_FACE;
}

/* An upward ray meets a floor from behind. */
static bool record_highest_floor(NavRayHit hit, void *t)
{
    if (hit.is_back)
        *(double *)t = nav_max(*(double *)t, hit.t);
    return false;
}

/* The position rises out of a floor that it is sunk in, and is then lifted as far as the ceiling allows. */
static void find_origin(NavSnapView *view)
{
    const NavMesh *mesh = view->mesh;
    NavVec3 position = view->position;
    double step = mesh->settings.step_height + STEP_TOLERANCE, lift = lift_of(&mesh->settings);
    double sunk = 0;
    nav_collider_cast(&mesh->collider, position, raised(position, step), record_highest_floor, &sunk);
    NavVec3 foot = raised(position, sunk * step + STEP_TOLERANCE);
    double clear = nav_collider_first_hit(&mesh->collider, foot, raised(foot, lift));
    view->foot = foot;
    view->origin = raised(foot, clear <= 1 ? nav_max(clear * lift - 2 * ON_FACE, 0) : lift);
    view->has_origin = true;
}

static bool blocks(NavRayHit hit, void *user)
{
    const Sightline *line = user;
    return !hit.is_back || (!line->leaves_solids && hit.t * line->length > ON_FACE);
}

/* A line could pass between bars or through a crack, so it is given some thickness. That tapers to nothing at
 * the origin, which may be on a wall. */
static bool is_too_narrow(const NavMesh *mesh, NavVec3 origin, NavVec3 target)
{
    const NavSettings *agent = &mesh->settings;
    double radius = nav_min(THICKNESS * agent->radius, lift_of(agent) / TAPER),
           length = nav_distance(origin, target);
    if (length <= 2 * ON_FACE)
        return false;
    NavVec3 tip = nav_mix(origin, target, 2 * ON_FACE / length);
    NavVec3 widest = nav_mix(origin, target, nav_min(TAPER * radius / length, 1));
    double height = nav_min(2 * radius, nav_settings_least_height(agent) / 4);
    return nav_collider_sweep(&mesh->collider, (NavSweptCylinder){tip, widest, radius, height, true}) ||
           nav_collider_sweep(&mesh->collider, (NavSweptCylinder){widest, target, radius, height, false});
}

/* A position in an obstacle, or on it, comes out beside it. */
static bool is_behind_obstacle(const NavSnapView *view, NavVec3 target)
{
    NavSweptCylinder line = {.from = view->origin, .to = target};
    NavSweptCylinder standing = {.from = raised(view->position, -ON_FACE), .to = view->origin};
    for (size_t i = 0; i < view->mesh->obstacles.count; i++) {
        const NavConvex *obstacle = &view->mesh->obstacles.items[i];
        if (nav_convex_intersects(obstacle, line) && !nav_convex_intersects(obstacle, standing))
            return true;
    }
    return false;
}

/* The line is given some height, or it could pass under a gate. */
static bool is_behind_door(const NavSnapView *view, NavVec3 target)
{
    NavSweptCylinder line = {.from = view->origin, .to = target, .height = nav_storey_reach(view->mesh) / 2};
    NavSweptCylinder standing = {.from = view->origin, .to = view->origin, .height = line.height};
    for (size_t i = 0; view->doors && i < view->mesh->doors.all.count; i++) {
        const NavMeshDoor *door = &view->mesh->doors.all.items[i];
        if (!nav_access_admits(view->doors, &door->door) && nav_convex_intersects(&door->solid, line) &&
            !nav_convex_intersects(&door->solid, standing))
            return true;
    }
    return false;
}

bool nav_snap_view_sees(NavSnapView *view, NavVec3 point)
{
    const NavMesh *mesh = view->mesh;
    const NavSettings *settings = &mesh->settings;
    NavVec3 offset = nav_subtract(view->position, point);
    if (view->arm > 0 &&
        !(offset.y > settings->step_height && offset.y <= settings->height &&
          nav_length(offset.x, offset.z) <= view->arm && nav_vec2_dot(nav_to_plan(offset), view->away) >= 0))
        return false;
    /* The bake has left room for a body there. */
    if (nav_length(offset.x, offset.z) <= settings->radius / 2 && offset.y <= nav_storey_reach(mesh) &&
        -offset.y <= settings->step_height / 2 + STEP_TOLERANCE)
        return true;
    if (!view->has_origin)
        find_origin(view);
    NavVec3 target =
        raised(point, view->arm > 0 ? nav_max(NAV_EYE_LEVEL * settings->height, offset.y + 2 * ON_FACE)
                                    : lift_of(settings));
    /* With no lift, a position on a crate cannot see the floor round it. */
    NavVec3 origin = view->arm > 0 || target.y < view->foot.y ? raised(view->foot, ON_FACE) : view->origin;
    Sightline line = {nav_distance(origin, target), view->leaves_solids};
    return !nav_collider_cast(&mesh->collider, origin, target, blocks, &line) &&
           !is_behind_obstacle(view, target) && !is_behind_door(view, target) &&
           (view->leaves_solids ||
            !is_too_narrow(mesh, origin, nav_mix(origin, target, view->arm > 0 ? BEFORE_HEAD : 1)));
}

NavPoint nav_walkable_snap(NavWalkable walkable, NavVec3 position, double reach)
{
    NavSnapView view = {.mesh = walkable.mesh, .position = position, .doors = walkable.doors};
    NavPoint nearest = nav_walkable_nearest(walkable, position, reach);
    return !nearest.polygon || nav_snap_view_sees(&view, nearest.position)
               ? nearest
               : nav_walkable_nearest_seen(walkable, &view, reach);
}

bool nav_query_snap(NavQuery *query, NavVec3 position, double max_distance, NavPoint *snapped)
{
    return nav_give_point(nav_walkable_snap(nav_filter_walkable(&query->filter), position, max_distance),
                          snapped);
}
