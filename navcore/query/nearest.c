/* Finds the nearest point of the mesh to a position in the world. */
#include "query/query.h"

enum {
    /* Each way along an edge whose nearest point is hidden, half a radius apart. */
    EDGE_SAMPLES = 16
};

typedef struct Finder {
    NavWalkable walkable;
    NavVec3 position;
    const NavQueryFilter *flooded; /* if set, only the ground that it has reached counts */
    NavSnapView *view;             /* if set, only points that it sees count */
    NavVec3 place;                 /* the position in lattice space */
    double units_per_metre;
    double limit; /* the squared distance to beat */
    NavPoint found;
} Finder;

static double squared_distance_to_box(NavVec3 p, NavVec3 low, NavVec3 high)
{
    return nav_distance_squared(p, (NavVec3){nav_clamp(p.x, low.x, high.x), nav_clamp(p.y, low.y, high.y),
                                             nav_clamp(p.z, low.z, high.z)});
}

/* True if the point would have been the nearest so far, but is hidden. */
static bool offer(Finder *finder, NavVec3 point, NavPolygonRef polygon)
{
    double distance = nav_distance_squared(point, finder->position);
    if (!(distance < finder->limit || (distance == finder->limit && !finder->found.polygon)))
        return false;
    if (finder->view && !nav_snap_view_sees(finder->view, point))
        return true;
    finder->limit = distance;
    finder->found = (NavPoint){point, polygon};
    return false;
}

/* A pillar or a door frame may hide only part of an edge. */
static void offer_rest_of_edge(Finder *finder, NavVec3 hidden, NavVec3 end, NavPolygonRef polygon)
{
    double length = sqrt(nav_distance_squared(hidden, end)),
           spacing = finder->walkable.mesh->settings.radius / 2;
    for (int i = 0; i < EDGE_SAMPLES && i * spacing < length; i++)
        if (!offer(finder, nav_mix(hidden, end, nav_min((i + 1) * spacing / length, 1)), polygon))
            return;
}

static void try_triangle(Finder *finder, const NavVec3 corners[3], NavPolygonRef polygon)
{
    NavVec3 p = finder->position;
    NavVec3 normal = nav_cross(nav_subtract(corners[1], corners[0]), nav_subtract(corners[2], corners[0]));
    bool is_over_face = true;
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[k], b = corners[(k + 1) % 3], along = nav_subtract(b, a),
                to_p = nav_subtract(p, a);
        if (nav_dot(nav_cross(along, to_p), normal) > 0)
            continue;
        is_over_face = false;
        NavVec3 nearest = nav_mix(a, b, nav_clamp(nav_dot(to_p, along) / nav_dot(along, along), 0, 1));
        if (offer(finder, nearest, polygon)) {
            offer_rest_of_edge(finder, nearest, a, polygon);
            offer_rest_of_edge(finder, nearest, b, polygon);
        }
    }
    if (is_over_face) {
        double height = nav_dot(nav_subtract(p, corners[0]), normal) / nav_dot(normal, normal);
        offer(finder, (NavVec3){p.x - normal.x * height, p.y - normal.y * height, p.z - normal.z * height},
              polygon);
    }
}

/* The squared distance to beat in plan, for ground that is at least `rise` above or below the position. */
static double plan_limit(const Finder *finder, double rise)
{
    return nav_max(finder->limit - rise * rise * (1 - 1e-9), 0);
}

/* The box query for what could hold a nearer point. */
static uint32_t box_query_for(const Finder *finder, const NavTile *tile, double rise)
{
    return nav_tile_box_query(tile, finder->place, finder->place,
                              sqrt(plan_limit(finder, rise)) * finder->units_per_metre + NAV_ON_EDGE);
}

/* Whether the place is too far outside one of a triangle's edges, in plan. */
static bool is_out_of_reach(const Finder *finder, const NavVec3 corners[3], double rise)
{
    double limit = 2 * (plan_limit(finder, rise) * finder->units_per_metre * finder->units_per_metre + 1);
    bool is_out = false;
    for (int k = 0, before = 2; k < 3; before = k++) {
        double x = corners[k].x - corners[before].x, z = corners[k].z - corners[before].z;
        double inside = nav_plan_turn(corners[before], corners[k], finder->place);
        is_out |= -inside * fabs(inside) > limit * (x * x + z * z);
    }
    return is_out;
}

static void try_polygon(Finder *finder, NavPolygonRef polygon, double rise)
{
    const NavTile *tile = nav_tile_of(finder->walkable.mesh, polygon);
    const NavPolygonData *source = &tile->data.polygons.items[(uint32_t)polygon];
    uint32_t end = source->first_triangle + source->triangle_count,
             box_query = box_query_for(finder, tile, rise);
    for (uint32_t i = source->first_triangle;
         (i = nav_next_box(tile->triangle_boxes, i, end, box_query)) < end; i++) {
        NavVec3 corners[3];
        nav_tile_triangle_corners(tile, i, corners);
        if (is_out_of_reach(finder, corners, rise))
            continue;
        for (int k = 0; k < 3; k++)
            corners[k] = nav_lattice_to_world(corners[k], tile->cell_size);
        try_triangle(finder, corners, polygon);
        box_query = box_query_for(finder, tile, rise);
    }
}

static void try_tile(Finder *finder, size_t index)
{
    const NavTile *tile = finder->walkable.mesh->tiles[index].tile;
    if (squared_distance_to_box(finder->position, tile->bounds.min, tile->bounds.max) > finder->limit)
        return;
    uint32_t end = (uint32_t)tile->data.polygons.count, box_query = box_query_for(finder, tile, 0);
    for (uint32_t i = 0; (i = nav_next_box(tile->polygon_boxes, i, end, box_query)) < end; i++) {
        const NavPolygon *polygon = &tile->polygons[i];
        NavPolygonRef ref = nav_make_polygon_ref(index, i);
        bool is_wanted = finder->flooded ? nav_filter_has_reached(finder->flooded, ref)
                                         : nav_walkable_has(finder->walkable, ref);
        NavVec3 low = nav_tile_to_world(tile, polygon->low), high = nav_tile_to_world(tile, polygon->high);
        if (is_wanted && squared_distance_to_box(finder->position, low, high) <= finder->limit)
            try_polygon(finder, ref, finder->position.y - nav_clamp(finder->position.y, low.y, high.y));
    }
}

static void try_tiles(Finder *finder, double distance)
{
    NavTileWalk walk = nav_walk_tiles(finder->walkable.mesh, finder->place, finder->place,
                                      distance * finder->units_per_metre);
    for (size_t index; nav_next_tile(&walk, &index);)
        try_tile(finder, index);
}

/* Squares of distances up to this are finite. */
static bool is_within_range(NavVec3 position)
{
    return fabs(position.x) + fabs(position.y) + fabs(position.z) < 1e100;
}

static NavPoint find(Finder *finder, double max_distance)
{
    const NavMesh *mesh = finder->walkable.mesh;
    NavVec3 position = finder->found.position = finder->position;
    if (!is_within_range(position) || !(max_distance >= 0) || mesh->tile_count == 0)
        return finder->found;
    max_distance = nav_min(max_distance, 1e101);
    finder->place = nav_world_to_lattice(position, mesh->settings.cell_size);
    finder->units_per_metre = NAV_CELL_UNITS / mesh->settings.cell_size;
    /* Most points are on the mesh or nearly, and a short reach rules out most triangles by their boxes. */
    double reach = mesh->settings.cell_size / 2;
    /* A hidden position may see nothing at any distance. */
    double farthest = finder->view ? nav_distance(position, mesh->bounds.min) +
                                         nav_distance(mesh->bounds.min, mesh->bounds.max)
                                   : INFINITY;
    int pass = 0;
    do {
        /* It grows slowly at first, since a character's position is often a little above the ground. */
        reach = nav_min(reach * (pass < 2 ? 2 : pass == 2 ? 4 : 8), max_distance);
        pass++;
        finder->limit = reach * reach;
        try_tiles(finder, reach);
    } while (!finder->found.polygon && reach < max_distance && reach <= farthest);
    return finder->found;
}

NavPoint nav_walkable_nearest(NavWalkable walkable, NavVec3 position, double reach)
{
    return find(&(Finder){walkable, .position = position}, reach);
}

NavPoint nav_walkable_nearest_seen(NavWalkable walkable, NavSnapView *view, double reach)
{
    return find(&(Finder){walkable, view->position, .view = view}, reach);
}

NavPoint nav_find_nearest_reached(const NavQueryFilter *filter, NavVec3 position)
{
    return find(&(Finder){nav_filter_walkable(filter), position, .flooded = filter}, INFINITY);
}

bool nav_query_nearest(NavQuery *query, NavVec3 position, double max_distance, NavPoint *nearest)
{
    return nav_give_point(nav_walkable_nearest(nav_filter_walkable(&query->filter), position, max_distance),
                          nearest);
}

NavPoint nav_walkable_locate(NavWalkable walkable, NavVec3 position, double reach)
{
    NavVec3 place = nav_world_to_lattice(position, walkable.mesh->settings.cell_size);
    NavPolygonRef polygon = nav_mesh_locate_among(walkable, &place, reach);
    return (NavPoint){{position.x, place.y, position.z}, polygon};
}

bool nav_query_height(NavQuery *query, NavVec3 position, double max_distance, NavPoint *ground)
{
    return is_within_range(position) && max_distance >= 0 &&
           nav_give_point(nav_walkable_locate(nav_filter_walkable(&query->filter), position, max_distance),
                          ground);
}
