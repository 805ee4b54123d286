/* Straight walks over the mesh, in lattice space. */
#include "sim/terrain.h"

/* In metres: a walk that a border stops this near to its end has got there. */
#define NEAR_ENOUGH 0.01
/* In metres: a slide keeps this far inside its border, so that rounding cannot catch it again. */
#define SLIDE_MARGIN 2e-5

enum {
    MAX_SLIDES = 4
};

/* The edge by which a line leaves a polygon. A corner on the line counts as right of it. */
static int32_t find_way_out(const NavTile *tile, uint32_t index, NavVec3 from, NavVec3 to, NavVec3 ends[2])
{
    const NavPolygon *polygon = &tile->polygons[index];
    uint32_t edge = polygon->first_edge + polygon->edge_count - 1;
    ends[1] = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, edge));
    bool was_left = nav_plan_turn(from, to, ends[1]) > 0;
    for (uint32_t next = polygon->first_edge; next < polygon->first_edge + polygon->edge_count;
         edge = next++) {
        ends[0] = ends[1];
        ends[1] = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, next));
        bool is_left = nav_plan_turn(from, to, ends[1]) > 0;
        if (is_left && !was_left)
            return (int32_t)edge;
        was_left = is_left;
    }
    return NAV_BORDER;
}

static NavPolygonRef polygon_beyond(NavTerrain terrain, NavPolygonRef polygon, int32_t edge)
{
    NavEdgeRef beyond = nav_mesh_beyond(terrain.mesh, (NavEdgeRef){nav_tile_of_ref(polygon), edge});
    if (beyond.edge == NAV_BORDER)
        return 0;
    NavPolygonRef next = nav_mesh_polygon_of(terrain.mesh, beyond);
    return terrain.avoided && terrain.avoided >> nav_area_of(terrain.mesh, next) & 1 ? 0 : next;
}

NavStretch nav_terrain_stretch(NavTerrain terrain, NavPoint from, NavVec2 to, const double *costs)
{
    const NavMesh *mesh = terrain.mesh;
    NavVec3 start = nav_point_inside(mesh, from), ends[2] = {0};
    NavVec3 end = nav_world_to_lattice(nav_at_height(to, 0), mesh->settings.cell_size);
    NavStretch stretch = {.end = to, .polygon = from.polygon};
    double share = 0;
    for (size_t crossed = 0; crossed <= mesh->polygon_count; crossed++) {
        int32_t edge =
            find_way_out(nav_tile_of(mesh, stretch.polygon), (uint32_t)stretch.polygon, start, end, ends);
        double inside = nav_plan_turn(ends[0], ends[1], start),
               outside = -nav_plan_turn(ends[0], ends[1], end);
        bool leaves = edge != NAV_BORDER && outside > 0;
        double reached = leaves ? nav_clamp(inside / (inside + outside), share, 1) : 1;
        if (costs)
            stretch.cost += (reached - share) * costs[nav_area_of(mesh, stretch.polygon)] *
                            nav_vec2_length(nav_vec2_sub(to, nav_to_plan(from.position)));
        share = reached;
        NavPolygonRef next = leaves ? polygon_beyond(terrain, stretch.polygon, edge) : 0;
        stretch.is_blocked = leaves;
        if (!next)
            break;
        stretch.polygon = next;
    }
    if (stretch.is_blocked) {
        stretch.end = nav_to_plan(nav_lattice_to_world(nav_mix(start, end, share), mesh->settings.cell_size));
        stretch.normal = nav_vec2_normalize(nav_vec2_left(nav_plan_offset(ends[0], ends[1])));
    }
    return stretch;
}

NavStretch nav_terrain_slide(NavTerrain terrain, NavPoint from, NavVec2 to)
{
    NavStretch stretch = nav_terrain_stretch(terrain, from, to, NULL), first = stretch;
    NavVec2 way = nav_vec2_sub(to, nav_to_plan(from.position));
    for (int slide = 0; slide < MAX_SLIDES && stretch.is_blocked; slide++) {
        to = nav_vec2_add_scaled(to, stretch.normal,
                                 nav_vec2_dot(nav_vec2_sub(stretch.end, to), stretch.normal) + SLIDE_MARGIN);
        if (nav_vec2_dot(nav_vec2_sub(to, stretch.end), way) <= 0)
            break;
        stretch = nav_terrain_stretch(terrain, (NavPoint){nav_at_height(stretch.end, 0), stretch.polygon}, to,
                                      NULL);
    }
    stretch.is_blocked = first.is_blocked;
    stretch.normal = first.normal;
    return stretch;
}

bool nav_stretch_reaches(NavTerrain terrain, const NavStretch *stretch, NavVec3 point)
{
    if (nav_vec2_length(nav_vec2_sub(stretch->end, nav_to_plan(point))) > NEAR_ENOUGH)
        return false;
    const NavPolygon *polygon =
        &nav_tile_of(terrain.mesh, stretch->polygon)->polygons[(uint32_t)stretch->polygon];
    double low = (double)polygon->low.y / NAV_HEIGHT_UNITS, high = (double)polygon->high.y / NAV_HEIGHT_UNITS;
    double reach = nav_storey_reach(terrain.mesh);
    if (point.y - low <= reach && high - point.y <= reach)
        return true;
    NavFoothold foothold = nav_foothold_at(terrain.mesh, stretch->polygon, stretch->end);
    return fabs(nav_foothold_height(&foothold, stretch->end) - point.y) <= reach;
}

bool nav_terrain_leads_to(NavTerrain terrain, NavPoint from, NavVec3 to)
{
    NavStretch stretch = nav_terrain_stretch(terrain, from, nav_to_plan(to), NULL);
    return nav_stretch_reaches(terrain, &stretch, to);
}

NavPoint nav_terrain_locate(NavTerrain terrain, NavVec3 position, double reach)
{
    NavVec3 place = nav_world_to_lattice(position, terrain.mesh->settings.cell_size);
    NavPolygonRef polygon = nav_mesh_locate(terrain.mesh, &place, reach, terrain.avoided);
    return (NavPoint){{position.x, place.y, position.z}, polygon};
}

NavPoint nav_terrain_nearest(NavTerrain terrain, NavVec3 position, double reach)
{
    NavRules rules = {.mesh = terrain.mesh, .avoided = terrain.avoided};
    NavPoint nearest = {position, 0};
    nav_find_nearest(&rules, position, reach, false, &nearest);
    return nearest;
}
