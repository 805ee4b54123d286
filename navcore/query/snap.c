#include "query/snap.h"

#include "query/query.h"

/* In metres: a position this far behind a face, or a line this near to one, is on it but for rounding. */
#define ON_FACE 0.01
/* In metres: a position exactly a step deep in a floor rises. */
#define STEP_TOLERANCE 1e-4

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
    return nav_clamp(settings->step_height, settings->height / 10, settings->height / 2) + ON_FACE;
}

/* An upward ray meets a floor from behind. */
static bool record_highest_floor(NavRayHit hit, void *t)
{
    if (hit.is_back)
        *(double *)t = nav_max(*(double *)t, hit.t);
    return false;
}

/* Where the rays start: the position rises out of a floor that it is sunk in, and is then lifted as far as
 * the ceiling allows. */
static NavVec3 find_origin(const NavMesh *mesh, NavVec3 position)
{
    double step = mesh->settings.step_height + STEP_TOLERANCE, lift = lift_of(&mesh->settings);
    double sunk = 0;
    nav_collider_cast(&mesh->collider, position, raised(position, step), record_highest_floor, &sunk);
    NavVec3 foot = raised(position, sunk * step + STEP_TOLERANCE);
    double clear = nav_collider_first_hit(&mesh->collider, foot, raised(foot, lift));
    return raised(foot, clear <= 1 ? nav_max(clear * lift - 2 * ON_FACE, 0) : lift);
}

static bool blocks(NavRayHit hit, void *user)
{
    const Sightline *line = user;
    return !hit.is_back || (!line->leaves_solids && hit.t * line->length > ON_FACE);
}

/* A position in an obstacle, or on it, comes out beside it. */
static bool is_behind_obstacle(const NavSnapView *view, NavVec3 target)
{
    NavSweptCylinder line = {view->origin, target, 0, 0};
    NavSweptCylinder standing = {raised(view->position, -ON_FACE), view->origin, 0, 0};
    for (size_t i = 0; i < view->mesh->obstacles.count; i++) {
        const NavSolid *obstacle = &view->mesh->obstacles.items[i];
        if (nav_solid_intersects(obstacle, line) && !nav_solid_intersects(obstacle, standing))
            return true;
    }
    return false;
}

bool nav_snap_view_sees(NavSnapView *view, NavVec3 point)
{
    const NavMesh *mesh = view->mesh;
    const NavSettings *settings = &mesh->settings;
    NavVec3 offset = nav_subtract(view->position, point);
    /* The bake has left room for a body there. */
    if (nav_length(offset.x, offset.z) <= settings->radius / 2 && offset.y <= settings->height / 2 &&
        -offset.y <= settings->step_height / 2 + STEP_TOLERANCE)
        return true;
    if (!view->has_origin)
        view->origin = find_origin(mesh, view->position);
    view->has_origin = true;
    NavVec3 target = raised(point, lift_of(settings));
    Sightline line = {nav_distance(view->origin, target), view->leaves_solids};
    return !nav_collider_cast(&mesh->collider, view->origin, target, blocks, &line) &&
           !is_behind_obstacle(view, target);
}

bool nav_snap(const NavRules *rules, NavVec3 position, double max_distance, NavPoint *snapped)
{
    NavSnapView view = {.mesh = rules->mesh, .position = position};
    NavPoint nearest;
    if (!nav_find_nearest(rules, position, max_distance, false, &nearest))
        return false;
    if (!nav_snap_view_sees(&view, nearest.position))
        return nav_find_nearest_seen(rules, &view, max_distance, snapped);
    *snapped = nearest;
    return true;
}

bool nav_query_snap(NavQuery *query, NavVec3 position, double max_distance, NavPoint *snapped)
{
    return nav_snap(&query->rules, position, max_distance, snapped);
}
