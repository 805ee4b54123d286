/* Places lanes along a tile's borders, half a radius apart, and links the crossings of adjacent lanes into
 * stretches. */
#include "bake/links/generator.h"

#include <string.h>

/* In radii: how far from a corner the first lane is. At a seam it is on the corner, as the next tile's is. */
#define CORNER_MARGIN 0.1
/* In radii: how far an end may move from one lane to the next within a stretch. */
#define MAX_STRIDE 2.0
/* The cosine of the most that the lanes of a stretch turn from one to the next. */
#define MAX_TURN 0.85
/* In radii: how far a vault's apex may change, as it does at a post. */
#define MAX_APEX_CHANGE 0.5

/* What lanes look for. */
typedef enum Purpose {
    FOR_JUMPS,
    FOR_VAULTS,
} Purpose;

static bool is_beside(const NavLinkRules *rules, NavVec3 a, NavVec3 b)
{
    double stride = nav_plan_distance(a, b);
    return stride <= MAX_STRIDE * rules->settings.radius &&
           fabs(a.y - b.y) <= nav_min(rules->step + stride * rules->steepest,
                                      nav_settings_least_height(&rules->settings) / 2);
}

static bool continues(const NavLinkRules *rules, const NavCrossing *a, const NavCrossing *b)
{
    return a->directions == b->directions &&
           nav_is_same_arc(a->arc, b->arc, MAX_APEX_CHANGE * rules->settings.radius) &&
           is_beside(rules, a->start.position, b->start.position) &&
           is_beside(rules, a->end.position, b->end.position) &&
           nav_dot(nav_heading(a->start.position, a->end.position),
                   nav_heading(b->start.position, b->end.position)) >= MAX_TURN;
}

/* `previous` is the first crossing of the lane before, and becomes this one's. */
static void link_lane_crossings(NavLinkGenerator *generator, Purpose purpose, NavCachedLane *lane,
                                size_t *previous)
{
    size_t first = generator->crossings.count;
    (purpose == FOR_VAULTS ? nav_evaluate_vault_lane : nav_evaluate_lane)(generator, lane);
    NavCrossing *crossings = generator->crossings.items;
    for (size_t i = first; i < generator->crossings.count; i++) {
        for (size_t k = lane->follows ? *previous : first; k < first && !crossings[i].follows; k++) {
            crossings[i].follows =
                !crossings[k].next && continues(generator->rules, &crossings[k], &crossings[i]);
            if (crossings[i].follows)
                crossings[k].next = (uint32_t)i;
        }
    }
    *previous = first;
}

/* `has_ledge` is of the lane before, and becomes the last one's. */
static void cache_border(NavLinkGenerator *generator, Purpose purpose, NavEdgeRef border,
                         const bool is_on_seam[2], bool *has_ledge)
{
    NavCachedLaneArray *lanes =
        purpose == FOR_VAULTS ? &generator->cache->vault_lanes : &generator->cache->lanes;
    NavVec3 ends[2];
    nav_edge_ends(generator->mesh, border, ends);
    NavVec3 along = nav_heading(ends[0], ends[1]);
    double radius = generator->rules->settings.radius, length = nav_plan_distance(ends[0], ends[1]);
    double margin = length > NAV_LANE_SPACING * radius ? CORNER_MARGIN * radius / length : 0.5;
    double first = is_on_seam[0] ? 0 : margin, last = is_on_seam[1] ? 1 : 1 - margin;
    int32_t steps = nav_ceil((last - first) * length / (NAV_LANE_SPACING * radius));
    for (int32_t i = 0; i <= steps; i++) {
        NavVec3 at = nav_mix(ends[0], ends[1], nav_lerp(first, last, i ? (double)i / steps : 0));
        NavPoint origin = nav_point_on(generator->mesh, nav_mesh_polygon_of(generator->mesh, border), at);
        uint32_t lane = (purpose == FOR_VAULTS ? nav_cache_vault_lane : nav_cache_lane)(
            generator, (NavLane){origin, -along.z, along.x, false});
        if (lane)
            lanes->items[lane - 1].follows = *has_ledge;
        *has_ledge = lane != 0;
    }
}

/* Follows borders until they leave the tile or come round. */
static void cache_contour(NavLinkGenerator *generator, Purpose purpose, NavEdgeRef border,
                          bool starts_on_seam)
{
    bool has_ledge = false;
    for (uint32_t tile = border.tile; border.tile == tile && !generator->is_edge_seen.items[border.edge];) {
        NavEdgeRef next = nav_next_border(generator->mesh, border);
        generator->is_edge_seen.items[border.edge] = true;
        cache_border(generator, purpose, border, (bool[]){starts_on_seam, next.tile != tile}, &has_ledge);
        starts_on_seam = false;
        border = next;
    }
}

/* A loop that started partway along a straight ledge would cut its link in two. */
static NavEdgeRef after_sharpest_corner(const NavMesh *mesh, NavEdgeRef first)
{
    NavEdgeRef border = first, best = first;
    double least = INFINITY;
    do {
        NavEdgeRef next = nav_next_border(mesh, border);
        double straightness = nav_dot(nav_edge_heading(mesh, border), nav_edge_heading(mesh, next));
        if (straightness < least) {
            least = straightness;
            best = next;
        }
        border = next;
    } while (border.edge != first.edge);
    return best;
}

static bool is_border(const NavMesh *mesh, NavEdgeRef edge)
{
    return nav_mesh_beyond(mesh, edge).edge == NAV_BORDER;
}

static bool comes_from_another_tile(const NavMesh *mesh, NavEdgeRef border)
{
    for (NavEdgeRef edge = border;; edge = nav_mesh_beyond(mesh, edge)) {
        edge.edge = (int32_t)nav_tile_previous_edge(mesh->tiles[edge.tile].tile, (uint32_t)edge.edge);
        if (is_border(mesh, edge))
            return edge.tile != border.tile;
    }
}

static void cache_lanes(NavLinkGenerator *generator, Purpose purpose, size_t tile)
{
    const NavMesh *mesh = generator->mesh;
    const NavEdgeRef first = {(uint32_t)tile, 0};
    int32_t count = (int32_t)mesh->tiles[tile].tile->edge_count;
    generator->has_failed |= !nav_resize(&generator->pool, &generator->is_edge_seen, (size_t)count);
    if (generator->has_failed)
        return;
    memset(generator->is_edge_seen.items, 0, (size_t)count * sizeof(bool));
    for (NavEdgeRef edge = first; edge.edge < count; edge.edge++)
        if (is_border(mesh, edge) && comes_from_another_tile(mesh, edge))
            cache_contour(generator, purpose, edge, true);
    for (NavEdgeRef edge = first; edge.edge < count; edge.edge++) {
        if (!is_border(mesh, edge))
            continue;
        if (!generator->is_edge_seen.items[edge.edge])
            cache_contour(generator, purpose, after_sharpest_corner(mesh, edge), false);
        if (purpose == FOR_JUMPS)
            nav_cache_corner(generator, edge, nav_next_border(mesh, edge));
    }
}

static void find_vaults(NavLinkGenerator *generator, size_t tile)
{
    NavLinkCache *cache = generator->cache;
    if (!cache->has_vault_lanes)
        cache_lanes(generator, FOR_VAULTS, tile);
    cache->has_vault_lanes = true;
    for (size_t i = 0, previous = 0; i < cache->vault_lanes.count && !generator->has_failed; i++)
        link_lane_crossings(generator, FOR_VAULTS, &cache->vault_lanes.items[i], &previous);
}

static void find_jumps(NavLinkGenerator *generator, size_t tile)
{
    NavLinkCache *cache = generator->cache;
    if (!cache->has_lanes) {
        cache_lanes(generator, FOR_JUMPS, tile);
        cache->border_lane_count = cache->lanes.count;
        cache->has_lanes = true;
    }
    if (generator->has_failed)
        return;
    for (size_t i = 0, previous = 0; i < cache->border_lane_count; i++)
        link_lane_crossings(generator, FOR_JUMPS, &cache->lanes.items[i], &previous);
    for (size_t i = 0; i < cache->corners.count && generator->rules->greatest.jump_distance > 0; i++)
        nav_evaluate_corner(generator, &cache->corners.items[i]);
}

void nav_generate_tile_links(NavLinkGenerator *generator, size_t tile)
{
    generator->crossings.count = generator->segment_links.count = 0;
    generator->has_failed |= !nav_reserve(&generator->pool, &generator->crossings, 1);
    if (nav_link_limits_longest(generator->rules->greatest) > 0)
        find_jumps(generator, tile);
    if (generator->rules->settings.vault_height > 0)
        find_vaults(generator, tile);
    nav_fit_segment_links(generator);
}
