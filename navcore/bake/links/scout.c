/* Lays lanes along a tile's borders, and strings their crossings together. */
#include "bake/links/scout.h"

#include <string.h>

/* In radii: how far from a corner the first lane is. At a seam it is on the corner, as the next tile's is. */
#define CORNER_MARGIN 0.1
/* In radii: how far an end may move from one lane to the next within a stretch. */
#define MAX_STRIDE 2.0
/* The cosine of the most that the lanes of a stretch turn from one to the next. */
#define MAX_TURN 0.85

static bool is_beside(const NavLinkRules *rules, NavVec3 a, NavVec3 b)
{
    double stride = nav_plan_distance(a, b);
    return stride <= MAX_STRIDE * rules->settings.radius &&
           fabs(a.y - b.y) <= nav_min(rules->step + stride * rules->steepest, rules->settings.height / 2);
}

static bool carries_on(const NavLinkRules *rules, const NavCrossing *a, const NavCrossing *b)
{
    return a->ways == b->ways && a->has_gap == b->has_gap &&
           is_beside(rules, a->start.position, b->start.position) &&
           is_beside(rules, a->end.position, b->end.position) &&
           nav_dot(nav_heading(a->start.position, a->end.position),
                   nav_heading(b->start.position, b->end.position)) >= MAX_TURN;
}

/* `previous` is the first crossing of the lane before, and becomes this one's. */
static void string_lane(NavScout *scout, NavLaneNote *lane, size_t *previous)
{
    size_t first = scout->crossings.count;
    nav_scout_lane(scout, lane);
    NavCrossing *crossings = scout->crossings.items;
    for (size_t i = first; i < scout->crossings.count; i++) {
        for (size_t k = lane->follows ? *previous : first; k < first && !crossings[i].follows; k++) {
            crossings[i].follows =
                !crossings[k].next && carries_on(scout->rules, &crossings[k], &crossings[i]);
            if (crossings[i].follows)
                crossings[k].next = (uint32_t)i;
        }
    }
    *previous = first;
}

/* `has_ledge` is of the lane before, and becomes the last one's. */
static void note_border(NavScout *scout, NavEdgeRef border, const bool is_on_seam[2], bool *has_ledge)
{
    NavVec3 ends[2];
    nav_edge_ends(scout->mesh, border, ends);
    NavVec3 along = nav_heading(ends[0], ends[1]);
    double radius = scout->rules->settings.radius, length = nav_plan_distance(ends[0], ends[1]);
    double margin = length > NAV_LANE_SPACING * radius ? CORNER_MARGIN * radius / length : 0.5;
    double first = is_on_seam[0] ? 0 : margin, last = is_on_seam[1] ? 1 : 1 - margin;
    int32_t steps = nav_ceil((last - first) * length / (NAV_LANE_SPACING * radius));
    for (int32_t i = 0; i <= steps; i++) {
        NavVec3 at = nav_mix(ends[0], ends[1], nav_lerp(first, last, i ? (double)i / steps : 0));
        NavPoint origin = nav_point_on(scout->mesh, nav_mesh_polygon_of(scout->mesh, border), at);
        uint32_t lane = nav_note_lane(scout, (NavLane){origin, -along.z, along.x, false});
        if (lane)
            scout->notes->lanes.items[lane - 1].follows = *has_ledge;
        *has_ledge = lane != 0;
    }
}

/* Follows borders until they leave the tile or come round. */
static void note_outline(NavScout *scout, NavEdgeRef border, bool starts_on_seam)
{
    bool has_ledge = false;
    for (uint32_t tile = border.tile; border.tile == tile && !scout->is_edge_seen.items[border.edge];) {
        NavEdgeRef next = nav_next_border(scout->mesh, border);
        scout->is_edge_seen.items[border.edge] = true;
        note_border(scout, border, (bool[]){starts_on_seam, next.tile != tile}, &has_ledge);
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

static void note_lanes(NavScout *scout, size_t tile)
{
    const NavMesh *mesh = scout->mesh;
    const NavEdgeRef first = {(uint32_t)tile, 0};
    int32_t count = (int32_t)mesh->tiles[tile].tile->edge_count;
    scout->has_failed |= !nav_resize(&scout->pool, &scout->is_edge_seen, (size_t)count);
    if (scout->has_failed)
        return;
    memset(scout->is_edge_seen.items, 0, (size_t)count * sizeof(bool));
    for (NavEdgeRef edge = first; edge.edge < count; edge.edge++)
        if (is_border(mesh, edge) && comes_from_another_tile(mesh, edge))
            note_outline(scout, edge, true);
    for (NavEdgeRef edge = first; edge.edge < count; edge.edge++) {
        if (!is_border(mesh, edge))
            continue;
        if (!scout->is_edge_seen.items[edge.edge])
            note_outline(scout, after_sharpest_corner(mesh, edge), false);
        nav_note_corner(scout, edge, nav_next_border(mesh, edge));
    }
    scout->notes->border_lane_count = scout->notes->lanes.count;
    scout->notes->has_lanes = true;
}

void nav_scout_tile(NavScout *scout, size_t tile)
{
    NavNotebook *notes = scout->notes;
    scout->crossings.count = scout->ribbons.count = 0;
    scout->has_failed |= !nav_reserve(&scout->pool, &scout->crossings, 1);
    if (!notes->has_lanes)
        note_lanes(scout, tile);
    if (scout->has_failed)
        return;
    for (size_t i = 0, previous = 0; i < notes->border_lane_count; i++)
        string_lane(scout, &notes->lanes.items[i], &previous);
    for (size_t i = 0; i < notes->corners.count && scout->rules->greatest.jump_distance > 0; i++)
        nav_scout_corner(scout, &notes->corners.items[i]);
    nav_scout_fit_ribbons(scout);
}
