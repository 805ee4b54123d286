/* A query's use of landmarks. */
#include "query/landmarks.h"

/* A share of a cost, for keeping it as a float. */
#define ROUNDING 1e-6F
/* A bound allows for refraction's errors near its two ends, and for a share of all that lies between. */
#define LOCAL_ERRORS 2
#define ERROR_SHARE 0.002

static const NavMesh *baked_of(const NavMesh *mesh)
{
    return mesh->baked ? mesh->baked : mesh;
}

/* The least ratio of a filter's costs to the landmarks', or 0 if it allows ground that they avoid. A link's
 * own cost never rises. */
static double find_scale(const NavLandmarks *landmarks, const NavQueryFilter *filter)
{
    uint32_t areas = nav_mesh_area_ids(filter->mesh) & ~filter->given.avoided;
    double scale = filter->mesh->links.placed_count > 0 || !areas ? 1 : NAV_MAX_AREA_COST;
    for (uint32_t rest = areas; rest; rest &= rest - 1) {
        uint32_t area = nav_lowest_bit(rest);
        scale = nav_min(scale, filter->given.costs[area] / landmarks->filter.costs[area]);
    }
    scale *= nav_min(nav_crouch_factor(filter->mesh, &filter->given) /
                         nav_crouch_factor(filter->mesh, &landmarks->filter),
                     1);
    return areas & landmarks->filter.avoided ? 0 : scale;
}

/* How much of a filter the landmarks know: each area counts for the share of its cost that they charge. */
static double rate(const NavLandmarks *landmarks, const NavQueryFilter *filter)
{
    double scale = find_scale(landmarks, filter), sum = 0;
    for (uint32_t rest = nav_mesh_area_ids(filter->mesh); rest && scale > 0; rest &= rest - 1) {
        uint32_t area = nav_lowest_bit(rest);
        sum += filter->given.avoided >> area & 1
                   ? landmarks->filter.avoided >> area & 1
                   : scale * landmarks->filter.costs[area] / filter->given.costs[area];
    }
    return sum;
}

const NavLandmarks *nav_choose_landmarks(const NavQueryFilter *filter)
{
    const NavLandmarks *best = NULL;
    double most = 0;
    for (const NavMeshExtra *extra = nav_mesh_extras(baked_of(filter->mesh)); extra; extra = extra->next) {
        double rating = rate((const NavLandmarks *)extra, filter);
        best = rating > most ? (const NavLandmarks *)extra : best;
        most = nav_max(rating, most);
    }
    return best;
}

/* A point's potentials are within a walk of those of its polygon's corners. */
void nav_landmarks_bound_line(const NavLandmarks *landmarks, const NavMesh *mesh, NavPolygonRef polygon,
                              const NavVec2 line[2], float sign, float *bounds)
{
    for (int k = 0; k < NAV_POTENTIALS; k++)
        bounds[k] = sign * INFINITY;
    if (!polygon)
        return;
    const NavTile *tile = nav_tile_of(mesh, polygon);
    const NavPolygon *shape = &tile->polygons[(uint32_t)polygon];
    double area_cost = nav_ground_cost(mesh, &landmarks->filter, nav_label_of(mesh, polygon));
    for (uint32_t edge = shape->first_edge; edge < shape->first_edge + shape->edge_count; edge++) {
        const float *potentials =
            nav_landmark_potentials(landmarks, mesh, (NavEdgeRef){nav_tile_of_ref(polygon), (int32_t)edge});
        if (!potentials)
            continue;
        NavVec2 at = nav_to_plan(nav_tile_to_lattice(tile, nav_tile_edge_start(tile, edge)));
        NavVec2 first = nav_vec2_sub(line[0], at), last = nav_vec2_sub(line[1], at);
        NavFloat4 walk = nav_splat4(
            (float)(sign * area_cost * sqrt(nav_max(nav_vec2_dot(first, first), nav_vec2_dot(last, last)))));
        for (int k = 0; k < landmarks->count; k += 4) {
            NavFloat4 known = nav_load4(bounds + k), bound = nav_add4(nav_load4(potentials + k), walk);
            nav_store4(bounds + k, sign > 0 ? nav_min4(known, bound) : nav_max4(known, bound));
        }
    }
}

void nav_landmarks_bound_goal(const NavLandmarks *landmarks, const NavQueryFilter *filter,
                              NavPolygonRef polygon, NavVec3 place, NavLandmarkBounds *bounds)
{
    const NavMesh *mesh = baked_of(filter->mesh);
    if (nav_tile_of(mesh, polygon) != nav_tile_of(filter->mesh, polygon))
        polygon = nav_mesh_locate(mesh, &place, nav_storey_reach(mesh));
    nav_landmarks_bound_line(landmarks, mesh, polygon, (NavVec2[]){nav_to_plan(place), nav_to_plan(place)}, 1,
                             bounds->goal);
    float error = LOCAL_ERRORS * landmarks->error;
    for (int k = 0; k < NAV_POTENTIALS; k++)
        bounds->goal[k] += error + ROUNDING * fabsf(bounds->goal[k]);
    bounds->count = landmarks->count;
    bounds->scale = (float)(find_scale(landmarks, filter) * (1 - (error > 0 ? ERROR_SHARE : ROUNDING)));
}
