/* Puts an agent on the mesh: at the start, after a warp or a link, and when the ground changes under it. */
#include "sim/world.h"

/* In metres: ground this near is where it already stands. */
#define SAME_PLACE 0.02
/* How far it may be moved out of something that has been built on it. */
#define FARTHEST_FROM_SOLID 8.0
#define FARTHEST_FROM_HOLE 256.0

typedef struct Refuge {
    NavTerrain terrain;
    NavSnapView *view;
    NavPoint beneath; /* on the mesh as baked, if the way out must be walkable on that */
    double distance;  /* in plan, to beat */
    NavPoint found;
} Refuge;

static bool is_on_own_storey(const Refuge *refuge, NavVec3 point)
{
    if (refuge->beneath.polygon)
        return nav_terrain_leads_to((NavTerrain){refuge->terrain.mesh->baked, 0}, refuge->beneath, point);
    return fabs(point.y - refuge->view->position.y) <= nav_storey_reach(refuge->terrain.mesh) &&
           nav_snap_view_sees(refuge->view, point);
}

static void try_border(Refuge *refuge, size_t index, uint32_t edge)
{
    const NavMesh *mesh = refuge->terrain.mesh;
    const NavTile *tile = mesh->tiles[index].tile;
    NavPolygonRef polygon = nav_make_polygon_ref(index, tile->edges[edge].polygon);
    NavVec2 at = nav_vec2_nearest_on_segment(
        nav_to_plan(refuge->view->position),
        nav_to_plan(nav_tile_to_world(tile, nav_tile_edge_start(tile, edge))),
        nav_to_plan(nav_tile_to_world(tile, nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge)))));
    double distance = nav_vec2_length(nav_vec2_sub(at, nav_to_plan(refuge->view->position)));
    if (distance >= refuge->distance || refuge->terrain.avoided >> nav_area_of(mesh, polygon) & 1)
        return;
    NavFoothold foothold = nav_foothold_at(mesh, polygon, at);
    NavVec3 point = nav_at_height(at, nav_foothold_height(&foothold, at));
    if (is_on_own_storey(refuge, point)) {
        refuge->distance = distance;
        refuge->found = (NavPoint){point, polygon};
    }
}

static void try_borders(Refuge *refuge)
{
    const NavMesh *mesh = refuge->terrain.mesh;
    NavVec3 place = nav_world_to_lattice(refuge->view->position, mesh->settings.cell_size);
    NavTileWalk walk =
        nav_walk_tiles(mesh, place, place, refuge->distance / mesh->settings.cell_size * NAV_CELL_UNITS);
    for (size_t index; nav_next_tile(&walk, &index);)
        for (uint32_t edge = 0; edge < mesh->tiles[index].tile->edge_count; edge++)
            if (nav_mesh_beyond(mesh, (NavEdgeRef){(uint32_t)index, (int32_t)edge}).edge == NAV_BORDER)
                try_border(refuge, index, edge);
}

/* The nearest border in plan that is on the same storey. The nearest in 3D may be the floor above. */
static NavPoint find_refuge(NavTerrain terrain, NavSnapView *view, NavPoint beneath, double farthest)
{
    Refuge refuge = {terrain, view, beneath, 0, {view->position, 0}};
    for (double reach = 0; !refuge.found.polygon && reach < farthest;) {
        refuge.distance = reach = nav_min(4 * reach + 1, farthest);
        try_borders(&refuge);
    }
    return refuge.found;
}

static NavPoint locate(NavTerrain terrain, NavSnapView *view)
{
    NavPoint point = nav_terrain_locate(terrain, view->position, nav_storey_reach(terrain.mesh));
    return point.polygon && nav_snap_view_sees(view, point.position) ? point : (NavPoint){view->position, 0};
}

static NavPoint step_out_of_hole(NavTerrain terrain, NavSnapView *view)
{
    NavPoint none = {view->position, 0};
    NavPoint beneath = terrain.mesh->baked ? locate((NavTerrain){terrain.mesh->baked, 0}, view) : none;
    return beneath.polygon ? find_refuge(terrain, view, beneath, FARTHEST_FROM_HOLE) : none;
}

static NavPoint find_place(NavTerrain terrain, NavVec3 position, bool was_on_mesh)
{
    NavPoint none = {position, 0};
    NavSnapView view = {.mesh = terrain.mesh, .position = position, .leaves_solids = was_on_mesh};
    NavPoint point = locate(terrain, &view);
    if (!point.polygon)
        point = nav_terrain_nearest(terrain, position, SAME_PLACE);
    if (!point.polygon && terrain.avoided)
        point = locate((NavTerrain){terrain.mesh, 0}, &view);
    if (!point.polygon)
        point = step_out_of_hole(terrain, &view);
    if (!point.polygon)
        point = find_refuge(terrain, &view, none, NAV_SNAP_DISTANCE);
    if (!point.polygon && was_on_mesh && terrain.mesh->baked)
        point = find_refuge(terrain, &view, none, FARTHEST_FROM_SOLID);
    if (!point.polygon)
        nav_find_nearest_seen(&(NavRules){.mesh = terrain.mesh, .avoided = terrain.avoided}, &view,
                              NAV_SNAP_DISTANCE, &point);
    if (!point.polygon && was_on_mesh)
        point = find_refuge(terrain, &view, none, FARTHEST_FROM_SOLID);
    return point;
}

/* Whether the polygon that its old reference now names is still under its feet. */
static bool is_still_held(NavTerrain terrain, NavWalker *walker)
{
    NavPolygonRef polygon = walker->foothold.polygon;
    NavVec2 at = nav_to_plan(walker->state.position);
    if (!polygon || nav_tile_of_ref(polygon) >= terrain.mesh->tile_count ||
        (uint32_t)polygon >= nav_tile_of(terrain.mesh, polygon)->draft.polygons.count ||
        terrain.avoided >> nav_area_of(terrain.mesh, polygon) & 1)
        return false;
    walker->foothold = nav_foothold_at(terrain.mesh, polygon, at);
    return nav_foothold_holds(&walker->foothold, at) &&
           fabs(nav_foothold_height(&walker->foothold, at) - walker->state.position.y) < 1e-9;
}

static void stand(NavTerrain terrain, NavWalker *walker)
{
    NavPoint point = find_place(terrain, walker->state.position, walker->foothold.polygon != 0);
    walker->foothold.polygon = 0;
    if (!point.polygon)
        return;
    if (nav_plan_distance(point.position, walker->state.position) > SAME_PLACE)
        walker->course.has_strayed = true;
    walker->foothold = nav_foothold_at(terrain.mesh, point.polygon, nav_to_plan(point.position));
    walker->state.position = point.position;
    walker->state.position.y = nav_foothold_height(&walker->foothold, nav_to_plan(point.position));
    walker->trespass = terrain.avoided & 1U << nav_area_of(terrain.mesh, point.polygon);
}

void nav_walker_find_ground(const NavSim *sim, NavWalker *walker)
{
    const NavAgentType *type = &sim->types.items[walker->settings.type];
    if (walker->ground_version == type->version || nav_walker_is_on_link(walker))
        return;
    walker->ground_version = type->version;
    walker->state.radius = type->radius;
    walker->state.height = type->height;
    walker->trespass = 0;
    NavTerrain terrain = nav_sim_terrain(sim, walker);
    if (!terrain.mesh)
        walker->foothold.polygon = 0;
    else if (!is_still_held(terrain, walker))
        stand(terrain, walker);
    bool is_off = !walker->foothold.polygon && !nav_walker_is_on_lane(walker);
    nav_walker_mark(walker, NAV_AGENT_OFF_MESH, is_off);
    if (is_off) {
        walker->state.velocity = (NavVec3){0, 0, 0};
        walker->state.path_status = NAV_PATH_INVALID;
        walker->course.corners.count = walker->course.next = 0;
        walker->passage = (NavPassage){0};
    }
    if (terrain.mesh)
        nav_walker_need(walker, walker->course.corners.count > 0 ? NAV_NEED_CHECK : NAV_NEED_FIRST);
}
