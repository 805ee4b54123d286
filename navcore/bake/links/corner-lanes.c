/* Lanes from corners. Lanes square to borders miss the jumps from corner to corner and onto small platforms,
 * so each convex corner of the mesh also aims one at each of its six nearest borders. */
#include "bake/links/generator.h"

/* The cosine of the least turn that makes a corner. */
#define GENTLEST 0.995
/* In radii. */
#define INSET 0.1
#define CORNERS_SETBACK 4.0 /* of two corners from their ledges, together */

enum {
    MAX_TARGETS = 6
};

typedef struct Target {
    NavVec3 position, inward;
    NavEdgeRef border;
    double distance; /* squared */
} Target;

typedef struct TargetSearch {
    const NavMesh *mesh;
    NavVec3 corner, arriving, leaving;
    NavVec3 place;               /* the corner in lattice space */
    double least, most;          /* distances in plan */
    Target targets[MAX_TARGETS]; /* nearest first */
    size_t count;
} TargetSearch;

/* Into the mesh from where two borders meet. Its length is up to 1. */
static NavVec3 inward_of(NavVec3 arriving, NavVec3 leaving)
{
    return (NavVec3){(arriving.z + leaving.z) / 2, 0, -(arriving.x + leaving.x) / 2};
}

static void keep_if_near(TargetSearch *search, Target target)
{
    size_t place = search->count;
    search->count += search->count < MAX_TARGETS;
    for (; place > 0 && target.distance < search->targets[place - 1].distance; place--)
        if (place < MAX_TARGETS)
            search->targets[place] = search->targets[place - 1];
    if (place < MAX_TARGETS)
        search->targets[place] = target;
}

/* Takes a border's nearest point if that and the corner are locally the closest pair. */
static void try_border(TargetSearch *search, NavEdgeRef border)
{
    NavVec3 ends[2];
    nav_edge_ends(search->mesh, border, ends);
    double t = nav_plan_nearest_t(ends[0], ends[1], search->corner);
    NavVec3 nearest = nav_mix(ends[0], ends[1], t), offset = nav_subtract(nearest, search->corner);
    double distance = nav_length(offset.x, offset.z);
    if (t == 0 || distance < search->least || distance > search->most ||
        nav_dot(offset, search->arriving) < 0 || nav_dot(offset, search->leaving) > 0)
        return;
    NavVec3 arriving = nav_heading(ends[0], ends[1]);
    NavVec3 leaving =
        t < 1 ? arriving : nav_edge_heading(search->mesh, nav_next_border(search->mesh, border));
    NavVec3 inward = inward_of(arriving, leaving);
    if ((t < 1 || nav_dot(offset, leaving) >= 0) && nav_dot(offset, inward) > 0)
        keep_if_near(search, (Target){nearest, inward, border, nav_dot(offset, offset)});
}

/* False for an edge that has a polygon beyond, or lies wholly behind one of the corner's borders. */
static bool may_hold_target(const TargetSearch *search, const NavTile *tile, int32_t edge)
{
    if (tile->edges[edge].beyond >= 0)
        return false;
    NavVec3 a = nav_subtract(nav_tile_to_lattice(tile, nav_tile_edge_start(tile, (uint32_t)edge)),
                             search->place),
            b = nav_subtract(nav_tile_to_lattice(
                                 tile, nav_tile_edge_start(tile, nav_tile_next_edge(tile, (uint32_t)edge))),
                             search->place);
    a.y = b.y = 0;
    return (nav_max(nav_dot(a, search->arriving), nav_dot(b, search->arriving)) >= -NAV_ON_EDGE) &
           (nav_min(nav_dot(a, search->leaving), nav_dot(b, search->leaving)) <= NAV_ON_EDGE);
}

static void try_tile(TargetSearch *search, uint32_t index, NavPolygonWalk walk)
{
    for (uint32_t found; nav_next_polygon(&walk, &found);) {
        const NavPolygon *polygon = &walk.tile->polygons[found];
        for (uint32_t i = 0; i < polygon->edge_count; i++) {
            NavEdgeRef edge = {index, (int32_t)(polygon->first_edge + i)};
            if (may_hold_target(search, walk.tile, edge.edge) &&
                nav_mesh_beyond(search->mesh, edge).edge == NAV_BORDER)
                try_border(search, edge);
        }
    }
}

static void find_targets(TargetSearch *search, double rise)
{
    double cell_size = search->mesh->settings.cell_size;
    NavVec3 at = search->corner;
    NavVec3 low = nav_world_to_lattice((NavVec3){at.x - search->most, 0, at.z - search->most}, cell_size);
    NavVec3 high = nav_world_to_lattice((NavVec3){at.x + search->most, 0, at.z + search->most}, cell_size);
    NavTileWalk walk = nav_walk_tiles(search->mesh, low, high, 0);
    for (size_t tile; nav_next_tile(&walk, &tile);)
        try_tile(search, (uint32_t)tile,
                 nav_walk_polygons(search->mesh->tiles[tile].tile, low, high, at.y - rise, at.y + rise));
}

static NavPoint step_inside(NavLinkGenerator *generator, NavPolygonRef polygon, NavVec3 at, NavVec3 inward)
{
    double inset = INSET * generator->rules->settings.radius;
    NavPoint point = {at, polygon};
    nav_step_toward(generator, &point, (NavVec3){at.x + inward.x * inset, at.y, at.z + inward.z * inset});
    return point;
}

void nav_cache_corner(NavLinkGenerator *generator, NavEdgeRef before, NavEdgeRef after)
{
    NavVec3 ends[2], leaving = nav_edge_heading(generator->mesh, after);
    nav_edge_ends(generator->mesh, before, ends);
    NavVec3 arriving = nav_heading(ends[0], ends[1]);
    NavCachedCorner cached = {{ends[1], nav_mesh_polygon_of(generator->mesh, before)}, arriving, leaving, 0};
    if (nav_dot(arriving, leaving) <= GENTLEST && nav_cross(arriving, leaving).y > 0)
        generator->has_failed |= !nav_push(&generator->cache->pool, &generator->cache->corners, cached);
}

/* The index from 1 of the lane to a target, or 0. */
static uint32_t cache_target(NavLinkGenerator *generator, NavCachedCorner *corner, const Target *target)
{
    NavLinkCache *cache = generator->cache;
    for (uint32_t i = corner->first_target; i; i = cache->targets.items[i - 1].next)
        if (cache->targets.items[i - 1].border.tile == target->border.tile &&
            cache->targets.items[i - 1].border.edge == target->border.edge)
            return cache->targets.items[i - 1].lane;
    NavPoint from = step_inside(generator, corner->corner.polygon, corner->corner.position,
                                inward_of(corner->arriving, corner->leaving));
    NavPoint to = step_inside(generator, nav_mesh_polygon_of(generator->mesh, target->border),
                              target->position, target->inward);
    NavCachedTarget cached = {target->border, nav_cache_lane_between(generator, from, to),
                              corner->first_target};
    if (nav_push(&cache->pool, &cache->targets, cached))
        corner->first_target = (uint32_t)cache->targets.count;
    else
        generator->has_failed = true;
    return cached.lane;
}

void nav_evaluate_corner(NavLinkGenerator *generator, NavCachedCorner *corner)
{
    const NavLinkRules *rules = generator->rules;
    double radius = rules->settings.radius;
    TargetSearch search = {
        generator->mesh,
        corner->corner.position,
        corner->arriving,
        corner->leaving,
        .place = nav_world_to_lattice(corner->corner.position, generator->mesh->settings.cell_size),
        .least = 2 * radius,
        .most = rules->greatest.jump_distance + CORNERS_SETBACK * radius};
    find_targets(&search,
                 rules->step + radius + nav_max(rules->greatest.drop_height, rules->greatest.jump_height));
    for (const Target *target = search.targets; target < search.targets + search.count; target++) {
        uint32_t lane = cache_target(generator, corner, target);
        if (lane)
            nav_evaluate_lane(generator, &generator->cache->lanes.items[lane - 1]);
    }
}
