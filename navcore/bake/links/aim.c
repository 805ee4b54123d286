/* Lanes square to borders miss the ways from corner to corner, and onto small platforms. So each corner of
 * the mesh also aims at the borders that come nearest to it. */
#include "bake/links/scout.h"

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

typedef struct Aim {
    const NavMesh *mesh;
    NavVec3 corner, arriving, leaving;
    NavVec3 place;               /* the corner in lattice space */
    double least, most;          /* distances in plan */
    Target targets[MAX_TARGETS]; /* nearest first */
    size_t count;
} Aim;

/* Into the mesh from where two borders meet. Its length is up to 1. */
static NavVec3 inward_of(NavVec3 arriving, NavVec3 leaving)
{
    return (NavVec3){(arriving.z + leaving.z) / 2, 0, -(arriving.x + leaving.x) / 2};
}

static void keep_if_near(Aim *aim, Target target)
{
    size_t place = aim->count;
    aim->count += aim->count < MAX_TARGETS;
    for (; place > 0 && target.distance < aim->targets[place - 1].distance; place--)
        if (place < MAX_TARGETS)
            aim->targets[place] = aim->targets[place - 1];
    if (place < MAX_TARGETS)
        aim->targets[place] = target;
}

/* Takes a border's nearest point if neither it nor the corner has a nearer one beside it. */
static void try_border(Aim *aim, NavEdgeRef border)
{
    NavVec3 ends[2];
    nav_edge_ends(aim->mesh, border, ends);
    double share = nav_nearest_share(ends[0], ends[1], aim->corner);
    NavVec3 nearest = nav_mix(ends[0], ends[1], share), way = nav_subtract(nearest, aim->corner);
    double distance = nav_length(way.x, way.z);
    if (share == 0 || distance < aim->least || distance > aim->most || nav_dot(way, aim->arriving) < 0 ||
        nav_dot(way, aim->leaving) > 0)
        return;
    NavVec3 arriving = nav_heading(ends[0], ends[1]);
    NavVec3 leaving = share < 1 ? arriving : nav_edge_heading(aim->mesh, nav_next_border(aim->mesh, border));
    NavVec3 inward = inward_of(arriving, leaving);
    if ((share < 1 || nav_dot(way, leaving) >= 0) && nav_dot(way, inward) > 0)
        keep_if_near(aim, (Target){nearest, inward, border, nav_dot(way, way)});
}

/* False for an edge that has a polygon beyond, or lies wholly behind one of the corner's borders. */
static bool may_hold_target(const Aim *aim, const NavTile *tile, int32_t edge)
{
    const NavSearchEdge *from = &tile->search_edges[edge], *to = &tile->search_edges[from->next];
    NavVec3 a = {from->x - aim->place.x, 0, from->z - aim->place.z},
            b = {to->x - aim->place.x, 0, to->z - aim->place.z};
    return (from->beyond < 0) &
           (nav_max(nav_dot(a, aim->arriving), nav_dot(b, aim->arriving)) >= -NAV_ON_EDGE) &
           (nav_min(nav_dot(a, aim->leaving), nav_dot(b, aim->leaving)) <= NAV_ON_EDGE);
}

static void try_tile(Aim *aim, uint32_t index, NavPolygonWalk walk)
{
    for (uint32_t found; nav_next_polygon(&walk, &found);) {
        const NavPolygon *polygon = &walk.tile->polygons[found];
        for (uint32_t i = 0; i < polygon->edge_count; i++) {
            NavEdgeRef edge = {index, (int32_t)(polygon->first_edge + i)};
            if (may_hold_target(aim, walk.tile, edge.edge) &&
                nav_mesh_beyond(aim->mesh, edge).edge == NAV_BORDER)
                try_border(aim, edge);
        }
    }
}

static void find_targets(Aim *aim, double rise)
{
    double cell_size = aim->mesh->settings.cell_size;
    NavVec3 at = aim->corner;
    NavVec3 low = nav_world_to_lattice((NavVec3){at.x - aim->most, 0, at.z - aim->most}, cell_size);
    NavVec3 high = nav_world_to_lattice((NavVec3){at.x + aim->most, 0, at.z + aim->most}, cell_size);
    NavTileWalk walk = nav_walk_tiles(aim->mesh, low, high, 0);
    for (size_t tile; nav_next_tile(&walk, &tile);)
        try_tile(aim, (uint32_t)tile,
                 nav_walk_polygons(aim->mesh->tiles[tile].tile, low, high, at.y - rise, at.y + rise));
}

static NavPoint step_inside(NavScout *scout, NavPolygonRef polygon, NavVec3 at, NavVec3 inward)
{
    double inset = INSET * scout->rules->settings.radius;
    NavPoint point = {at, polygon};
    nav_step_toward(scout, &point, (NavVec3){at.x + inward.x * inset, at.y, at.z + inward.z * inset});
    return point;
}

void nav_note_corner(NavScout *scout, NavEdgeRef before, NavEdgeRef after)
{
    NavVec3 ends[2], leaving = nav_edge_heading(scout->mesh, after);
    nav_edge_ends(scout->mesh, before, ends);
    NavVec3 arriving = nav_heading(ends[0], ends[1]);
    NavCornerNote note = {{ends[1], nav_mesh_polygon_of(scout->mesh, before)}, arriving, leaving, 0};
    if (nav_dot(arriving, leaving) <= GENTLEST && nav_cross(arriving, leaving).y > 0)
        scout->has_failed |= !nav_push(&scout->notes->pool, &scout->notes->corners, note);
}

/* The index from 1 of the lane to a target, or 0. */
static uint32_t note_aim(NavScout *scout, NavCornerNote *corner, const Target *target)
{
    NavNotebook *notes = scout->notes;
    for (uint32_t i = corner->first_aim; i; i = notes->aims.items[i - 1].next)
        if (notes->aims.items[i - 1].border.tile == target->border.tile &&
            notes->aims.items[i - 1].border.edge == target->border.edge)
            return notes->aims.items[i - 1].lane;
    NavPoint from = step_inside(scout, corner->corner.polygon, corner->corner.position,
                                inward_of(corner->arriving, corner->leaving));
    NavPoint to = step_inside(scout, nav_mesh_polygon_of(scout->mesh, target->border), target->position,
                              target->inward);
    NavAimNote note = {target->border, nav_note_lane_between(scout, from, to), corner->first_aim};
    if (nav_push(&notes->pool, &notes->aims, note))
        corner->first_aim = (uint32_t)notes->aims.count;
    else
        scout->has_failed = true;
    return note.lane;
}

void nav_scout_corner(NavScout *scout, NavCornerNote *corner)
{
    const NavLinkRules *rules = scout->rules;
    double radius = rules->settings.radius;
    Aim aim = {scout->mesh,
               corner->corner.position,
               corner->arriving,
               corner->leaving,
               .place = nav_world_to_lattice(corner->corner.position, scout->mesh->settings.cell_size),
               .least = 2 * radius,
               .most = rules->greatest.jump_distance + CORNERS_SETBACK * radius};
    find_targets(&aim,
                 rules->step + radius + nav_max(rules->greatest.drop_height, rules->greatest.jump_height));
    for (const Target *target = aim.targets; target < aim.targets + aim.count; target++) {
        uint32_t lane = note_aim(scout, corner, target);
        if (lane)
            nav_scout_lane(scout, &scout->notes->lanes.items[lane - 1]);
    }
}
