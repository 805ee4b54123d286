#include "sim/jams/roadmap.h"
#include "carve/blocked-links.h"
#include "sim/world/agent-types.h"

#include <string.h>

/* In pitches: the longest walk that is an edge, and how near a node makes another needless. That is nearer
 * along a wall, where the places to stand aside are, and nearer still if a corner hides it. */
#define LONGEST_EDGE 1.6
#define SPACING 0.72
#define WALL_SPACING 0.4
#define LEAST_SPACING 0.05
/* In pitches: between the ends of crossings of one wide link. */
#define LINK_SPACING 2.2
/* In metres: how far short of a border a node is put, and how far from the mesh a link may end. */
#define INSET 0.002
#define ON_MESH 0.05

enum {
    SIDE = 128,
    MAX_SLIDES = 4,
};

static uint32_t line_of(const NavRoadmap *map, double coordinate)
{
    return nav_grid_line(coordinate, map->cells_a_metre);
}

uint32_t nav_roadmap_add_layer(NavRoadmap *map, NavRoadmapLayer layer)
{
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const NavRoadmapLayer *known = &map->layers.items[i];
        if (known->type == layer.type && known->graph == layer.graph && known->avoided == layer.avoided &&
            known->takes_links == layer.takes_links && known->keyring == layer.keyring)
            return i;
    }
    if (map->cells.count == 0 && nav_resize(map->pool, &map->cells, (size_t)SIDE * SIDE)) {
        memset(map->cells.items, 0xff, nav_bytes(map->cells));
        map->cells_a_metre = 0.5 / nav_roadmap_pitch(&layer);
    }
    map->has_failed |= map->cells.count == 0 || !nav_reserve_more(map->pool, &map->layers, 1);
    if (map->has_failed)
        return NAV_NONE;
    map->widest = nav_max(map->widest, layer.size.radius);
    nav_mesh_ref(layer.mesh);
    map->layers.items[map->layers.count] = layer;
    return (uint32_t)map->layers.count++;
}

/* `radii` is 1 to count each node's radius into the reach, or else 0. */
static void find_nodes(NavRoadmap *map, NavVec3 from, NavVec3 to, double reach, double height, double radii)
{
    double most = reach + radii * map->widest;
    uint32_t left = line_of(map, nav_min(from.x, to.x) - most),
             top = line_of(map, nav_min(from.z, to.z) - most);
    uint32_t columns = line_of(map, nav_max(from.x, to.x) + most) - left,
             rows = line_of(map, nav_max(from.z, to.z) + most) - top;
    NavVec2 way = nav_plan_offset(from, to),
            inverse = nav_vec2_scale(way, 1 / (nav_vec2_dot(way, way) + 1e-30));
    size_t count = 0;
    for (uint32_t row = 0; row <= rows && row < SIDE; row++) {
        for (uint32_t column = 0; column <= columns && column < SIDE; column++) {
            uint32_t i = map->cells.items[(top + row) % SIDE * SIDE + (left + column) % SIDE];
            for (; i != NAV_NONE; i = map->nodes.items[i].next_in_cell) {
                const NavRoadmapLayer *layer = nav_roadmap_layer_of(map, i);
                NavVec3 at = nav_roadmap_position(map, i);
                NavVec2 offset = nav_plan_offset(from, at);
                offset = nav_vec2_add_scaled(offset, way, -nav_clamp(nav_vec2_dot(offset, inverse), 0, 1));
                double limit = reach + radii * layer->size.radius;
                if (nav_vec2_dot(offset, offset) < limit * limit &&
                    (nav_share_storey(at.y, layer->size.height, from.y, height) ||
                     nav_share_storey(at.y, layer->size.height, to.y, height)))
                    map->near.items[count++] = i;
            }
        }
    }
    map->near.count = count;
}

void nav_roadmap_find_near(NavRoadmap *map, NavVec3 from, NavVec3 to, double reach, double height)
{
    find_nodes(map, from, to, reach, height, 1);
}

void nav_roadmap_find_under(NavRoadmap *map, NavVec3 from, NavVec3 to, double reach, double height)
{
    find_nodes(map, from, to, reach, height, 0);
}

static void find_around(NavRoadmap *map, uint32_t layer, NavVec3 at, double pitches)
{
    const NavRoadmapLayer *own = &map->layers.items[layer];
    nav_roadmap_find_under(map, at, at, pitches * nav_roadmap_pitch(own), own->size.height);
}

uint32_t nav_roadmap_nearest(NavRoadmap *map, uint32_t layer, NavVec3 at, uint32_t count)
{
    find_around(map, layer, at, LONGEST_EDGE);
    uint32_t best = NAV_NONE;
    double least = INFINITY;
    for (size_t i = 0; i < map->near.count; i++) {
        uint32_t node = map->near.items[i];
        double distance = nav_plan_distance(at, nav_roadmap_position(map, node));
        if (map->nodes.items[node].layer == layer && node < count && distance < least) {
            least = distance;
            best = node;
        }
    }
    return best;
}

static void add_edge(NavRoadmap *map, uint32_t from, uint32_t to, NavRoadmapEdgeKind kind, uint32_t link)
{
    NavRoadmapNode *node = &map->nodes.items[from];
    double length = nav_distance(node->point.position, nav_roadmap_position(map, to));
    if (nav_push(map->pool, &map->edges, (NavRoadmapEdge){to, node->first_edge, link, kind, length}))
        node->first_edge = (uint32_t)map->edges.count - 1;
    else
        map->has_failed = true;
}

static void join(NavRoadmap *map, uint32_t from, uint32_t to, NavRoadmapEdgeKind kind, uint32_t link)
{
    add_edge(map, from, to, kind, link);
    add_edge(map, to, from, kind == NAV_EDGE_ONE_WAY ? NAV_EDGE_ADJACENT : kind, link);
}

uint32_t nav_roadmap_add_node(NavRoadmap *map, uint32_t layer, NavPoint point)
{
    uint32_t node = (uint32_t)map->nodes.count;
    map->has_failed |= !nav_reserve_more(map->pool, &map->nodes, 1) ||
                       !nav_reserve(map->pool, &map->near, map->nodes.count + 1);
    if (map->has_failed)
        return NAV_NONE;
    find_around(map, layer, point.position, LONGEST_EDGE);
    uint32_t *cell =
        &map->cells
             .items[line_of(map, point.position.z) % SIDE * SIDE + line_of(map, point.position.x) % SIDE];
    map->nodes.items[map->nodes.count++] = (NavRoadmapNode){point, layer, NAV_NONE, *cell, 0, 0, 0};
    *cell = node;
    const NavRoadmapLayer *own = &map->layers.items[layer];
    bool joins_layers = false;
    for (size_t i = 0; i < map->near.count; i++) {
        uint32_t other = map->near.items[i];
        NavVec3 at = nav_roadmap_position(map, other);
        if (map->nodes.items[other].layer != layer) {
            if (!joins_layers)
                join(map, node, other, NAV_EDGE_ADJACENT, NAV_NONE);
            joins_layers = true;
        } else if (nav_walkable_reaches(nav_layer_walkable(own), point, at)) {
            join(map, node, other, NAV_EDGE_TWO_WAY, NAV_NONE);
        }
    }
    return map->has_failed ? NAV_NONE : node;
}

static bool is_within(const NavRoadmap *map, uint32_t node, NavVec3 at, double distance)
{
    NavVec2 offset = nav_plan_offset(nav_roadmap_position(map, node), at);
    return nav_vec2_dot(offset, offset) < distance * distance;
}

/* Whether `source` already leads to a node within `pitches` of a point. */
static bool is_covered(const NavRoadmap *map, uint32_t source, NavVec3 at, double pitches)
{
    double distance = pitches * nav_roadmap_pitch(nav_roadmap_layer_of(map, source));
    for (uint32_t i = map->nodes.items[source].first_edge; i != NAV_NONE; i = map->edges.items[i].next) {
        const NavRoadmapEdge *edge = &map->edges.items[i];
        if (edge->kind == NAV_EDGE_TWO_WAY && edge->link == NAV_NONE &&
            is_within(map, edge->to, at, distance))
            return true;
    }
    return is_within(map, source, at, distance);
}

/* A node on the very spot, even one that is hidden. Without this, a sharp corner could gather them without
 * end. */
static bool is_taken(NavRoadmap *map, uint32_t layer, NavVec3 at)
{
    find_around(map, layer, at, LEAST_SPACING);
    for (size_t i = 0; i < map->near.count; i++)
        if (map->nodes.items[map->near.items[i]].layer == layer)
            return true;
    return false;
}

/* Walks as far as it can toward `step`, and leaves in that what remains of it along the border. */
static NavPoint slide(NavWalkable walkable, NavPoint from, NavVec2 *step)
{
    NavVec2 start = nav_to_plan(from.position);
    NavWalkHit hit = nav_walkable_raycast(walkable, from, nav_vec2_add_scaled(start, *step, 1), NULL);
    double gone = nav_vec2_length(nav_vec2_sub(hit.end, start)), left = nav_vec2_length(*step) - gone;
    NavVec2 direction = nav_vec2_normalize(*step), along = nav_vec2_left(hit.normal);
    *step = nav_vec2_scale(along, nav_vec2_dot(along, direction) < 0 ? -left : left);
    if (hit.is_blocked && gone <= INSET)
        return from;
    if (hit.is_blocked)
        hit = nav_walkable_raycast(walkable, from, nav_vec2_add_scaled(start, direction, gone - INSET), NULL);
    NavDetailTriangle ground = nav_detail_triangle_at(walkable.mesh, hit.polygon, hit.end);
    return (NavPoint){nav_at_height(hit.end, nav_detail_triangle_height(&ground, hit.end)), hit.polygon};
}

static void explore(NavRoadmap *map, uint32_t source, NavVec2 direction)
{
    uint32_t layer = map->nodes.items[source].layer;
    NavWalkable walkable = nav_layer_walkable(&map->layers.items[layer]);
    NavVec2 step = nav_vec2_scale(direction, nav_roadmap_pitch(&map->layers.items[layer]));
    NavPoint at = map->nodes.items[source].point;
    /* Most steps in the open end at a known node, which needs no ray to tell. */
    if (is_covered(map, source, nav_at_height(nav_vec2_add_scaled(nav_to_plan(at.position), step, 1), 0),
                   WALL_SPACING))
        return;
    for (int i = 0; i < MAX_SLIDES && !nav_vec2_is_zero(step); i++) {
        at = slide(walkable, at, &step);
        bool meets_wall = !nav_vec2_is_zero(step);
        if (!is_covered(map, source, at.position, meets_wall ? WALL_SPACING : SPACING) &&
            !is_taken(map, layer, at.position))
            source = nav_roadmap_add_node(map, layer, at);
        if (source == NAV_NONE)
            return;
    }
}

static bool has_crossing_near(NavRoadmap *map, uint32_t layer, NavVec3 from, NavVec3 to, uint32_t link)
{
    find_around(map, layer, from, LINK_SPACING);
    for (size_t i = 0; i < map->near.count; i++) {
        const NavRoadmapNode *node = &map->nodes.items[map->near.items[i]];
        for (uint32_t k = node->first_edge; k != NAV_NONE && node->layer == layer;
             k = map->edges.items[k].next)
            if (map->edges.items[k].link == link &&
                nav_distance(node->point.position, from) < nav_distance(node->point.position, to) &&
                nav_walkable_reaches(nav_layer_walkable(&map->layers.items[layer]), node->point, from))
                return true;
    }
    return false;
}

static void add_crossing(NavRoadmap *map, const NavSim *sim, uint32_t layer, const NavEntrance *entrance,
                         NavVec3 at)
{
    NavWalkable walkable = nav_layer_walkable(&map->layers.items[layer]);
    const NavLink *link = nav_mesh_link(walkable.mesh, entrance->link);
    double cell_size = walkable.mesh->settings.cell_size;
    NavVec3 first = nav_lattice_to_world(entrance->places[0], cell_size),
            last = nav_lattice_to_world(entrance->places[1], cell_size);
    double share = nav_plan_nearest_t(first, last, at);
    NavVec3 from = nav_mix(first, last, share);
    if (link->kind == NAV_LINK_LIFT ||
        nav_distance(from, at) > LONGEST_EDGE * nav_roadmap_pitch(&map->layers.items[layer]) ||
        !nav_sim_link_is_on(sim, link) || !nav_access_allows_link(walkable.doors, walkable.mesh, link) ||
        (walkable.avoided | 1U << NAV_AREA_NOT_WALKABLE) >> link->area & 1)
        return;
    NavVec3 to = nav_entrance_landing(walkable.mesh, entrance,
                                      nav_lerp(entrance->t_range[0], entrance->t_range[1], share));
    if (has_crossing_near(map, layer, from, to, entrance->link) ||
        nav_mesh_blocks_crossing(walkable.mesh, link, from, to))
        return;
    NavPoint start = nav_walkable_nearest(walkable, from, ON_MESH),
             end = nav_walkable_nearest(walkable, to, ON_MESH);
    if (!start.polygon || !end.polygon)
        return;
    uint32_t near = nav_roadmap_add_node(map, layer, start), far = nav_roadmap_add_node(map, layer, end);
    if (!map->has_failed)
        join(map, near, far, link->flags & NAV_LINK_ONE_WAY ? NAV_EDGE_ONE_WAY : NAV_EDGE_TWO_WAY,
             entrance->link);
}

void nav_roadmap_expand(NavRoadmap *map, const NavSim *sim)
{
    static const NavVec2 directions[] = {{1, 0},  {0.5, 0.8660254},   {-0.5, 0.8660254},
                                         {-1, 0}, {-0.5, -0.8660254}, {0.5, -0.8660254}};
    uint32_t source = map->expanded++;
    NavRoadmapNode node = map->nodes.items[source];
    const NavRoadmapLayer *layer = &map->layers.items[node.layer];
    const NavMeshTile *tile = &layer->mesh->tiles[nav_tile_of_ref(node.point.polygon)];
    for (uint32_t i = 0; layer->takes_links && i < nav_entrance_count(tile); i++)
        add_crossing(map, sim, node.layer, &tile->entrances.items[i], node.point.position);
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++)
        explore(map, source, directions[i]);
}

/* Forward, it marks all that can be reached. Backward, it gives a component to those of them that lead back.
 */
static void flood(NavRoadmap *map, uint32_t pivot, bool is_forward)
{
    NavRoadmapNode *nodes = map->nodes.items;
    *(is_forward ? &nodes[pivot].reached_from : &nodes[pivot].component) = pivot + 1;
    map->near.items[0] = pivot;
    for (size_t i = 0, count = 1; i < count; i++) {
        for (uint32_t k = nodes[map->near.items[i]].first_edge; k != NAV_NONE; k = map->edges.items[k].next) {
            const NavRoadmapEdge *edge = &map->edges.items[k];
            NavRoadmapNode *to = &nodes[edge->to];
            bool is_against = edge->kind == NAV_EDGE_ADJACENT && edge->link != NAV_NONE;
            bool is_open =
                edge->kind == NAV_EDGE_TWO_WAY || (is_forward ? edge->kind == NAV_EDGE_ONE_WAY : is_against);
            if (!is_open || to->component || (to->reached_from == pivot + 1) == is_forward)
                continue;
            *(is_forward ? &to->reached_from : &to->component) = pivot + 1;
            map->near.items[count++] = edge->to;
        }
    }
}

/* They are the one-way edges within a strongly connected component. */
void nav_roadmap_find_round_trips(NavRoadmap *map)
{
    for (uint32_t i = 0; i < map->nodes.count; i++) {
        const NavRoadmapNode *node = &map->nodes.items[i];
        for (uint32_t k = node->first_edge; k != NAV_NONE; k = map->edges.items[k].next) {
            NavRoadmapEdge *edge = &map->edges.items[k];
            if (edge->kind != NAV_EDGE_ONE_WAY)
                continue;
            if (!node->component) {
                flood(map, i, true);
                flood(map, i, false);
            }
            if (map->nodes.items[edge->to].component == node->component)
                edge->kind = NAV_EDGE_ROUND_TRIP;
        }
    }
}
