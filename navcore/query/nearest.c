/* Finds the mesh from a place in the world. */
#include "query/query.h"

typedef struct Finder {
    const NavMesh *mesh;
    NavVec3 position;
    uint32_t island;
    double limit; /* the squared distance to beat */
    NavPoint found;
} Finder;

static double squared_distance_to_box(NavVec3 p, NavVec3 low, NavVec3 high)
{
    return nav_distance_squared(p, (NavVec3){nav_clamp(p.x, low.x, high.x), nav_clamp(p.y, low.y, high.y),
                                             nav_clamp(p.z, low.z, high.z)});
}

static void offer(Finder *finder, NavVec3 point, NavPolygonRef polygon)
{
    double distance = nav_distance_squared(point, finder->position);
    if (distance < finder->limit || (distance == finder->limit && !finder->found.polygon)) {
        finder->limit = distance;
        finder->found = (NavPoint){point, polygon};
    }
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
        offer(finder, nav_mix(a, b, nav_clamp(nav_dot(to_p, along) / nav_dot(along, along), 0, 1)), polygon);
    }
    if (is_over_face) {
        double height = nav_dot(nav_subtract(p, corners[0]), normal) / nav_dot(normal, normal);
        offer(finder, (NavVec3){p.x - normal.x * height, p.y - normal.y * height, p.z - normal.z * height},
              polygon);
    }
}

static void try_polygon(Finder *finder, NavPolygonRef polygon)
{
    const NavTile *tile = nav_tile_of(finder->mesh, polygon);
    const NavDraftPolygon *source = &tile->draft.polygons.items[(uint32_t)polygon];
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        NavVec3 corners[3];
        NavBounds box = nav_bounds_empty();
        nav_tile_triangle_corners(tile, source->first_triangle + i, corners);
        for (int k = 0; k < 3; k++) {
            corners[k] = nav_lattice_to_world(corners[k], tile->cell_size);
            nav_bounds_add(&box, corners[k]);
        }
        if (squared_distance_to_box(finder->position, box.min, box.max) <= finder->limit)
            try_triangle(finder, corners, polygon);
    }
}

static void try_tile(Finder *finder, size_t index)
{
    const NavTile *tile = finder->mesh->tiles[index].tile;
    if (squared_distance_to_box(finder->position, tile->bounds.min, tile->bounds.max) > finder->limit)
        return;
    for (uint32_t i = 0; i < tile->draft.polygons.count; i++) {
        const NavPolygon *polygon = &tile->polygons[i];
        bool is_wanted = finder->island == NAV_ANY_ISLAND ||
                         finder->island == nav_mesh_component_island(finder->mesh, index, polygon->component);
        if (is_wanted && squared_distance_to_box(finder->position, nav_tile_to_world(tile, polygon->low),
                                                 nav_tile_to_world(tile, polygon->high)) <= finder->limit)
            try_polygon(finder, nav_make_polygon_ref(index, i));
    }
}

static int32_t tile_at(double units)
{
    return nav_floor(nav_clamp(units / NAV_TILE_UNITS, -1e9, 1e9));
}

/* Visits the tiles within a distance of the position in plan. */
static void visit_tiles(Finder *finder, double distance, void (*visit)(Finder *finder, size_t index))
{
    const NavMesh *mesh = finder->mesh;
    NavVec3 place = nav_world_to_lattice(finder->position, mesh->settings.cell_size);
    double reach = distance / mesh->settings.cell_size * NAV_CELL_UNITS + NAV_ON_EDGE;
    int32_t left = tile_at(place.x - reach), right = tile_at(place.x + reach),
            last_row = tile_at(place.z + reach);
    for (size_t i = nav_mesh_seek_tile(mesh, left, tile_at(place.z - reach)); i < mesh->tile_count;) {
        const NavDraft *draft = &mesh->tiles[i].tile->draft;
        if (draft->z > last_row)
            break;
        if (draft->x < left || draft->x > right)
            i = nav_mesh_seek_tile(mesh, left, draft->z + (draft->x > right));
        else
            visit(finder, i++);
    }
}

/* Squares of distances up to this are finite. */
static bool is_within_range(NavVec3 position)
{
    return fabs(position.x) + fabs(position.y) + fabs(position.z) < 1e100;
}

bool nav_find_nearest(const NavMesh *mesh, NavVec3 position, double max_distance, uint32_t island,
                      NavPoint *nearest)
{
    if (!is_within_range(position) || !(max_distance >= 0) || mesh->tile_count == 0)
        return false;
    max_distance = nav_min(max_distance, 1e101);
    Finder finder = {mesh, position, island, 0, {{0, 0, 0}, 0}};
    /* Most points are on the mesh or nearly, and a short reach rules out most triangles by their boxes. */
    double reach = mesh->settings.cell_size / 8;
    do {
        reach = nav_min(reach * 8, max_distance);
        finder.limit = reach * reach;
        visit_tiles(&finder, reach, try_tile);
    } while (!finder.found.polygon && reach < max_distance);
    if (finder.found.polygon)
        *nearest = finder.found;
    return finder.found.polygon != 0;
}

bool nav_query_nearest(NavQuery *query, NavVec3 position, double max_distance, NavPoint *nearest)
{
    return nav_find_nearest(query->mesh, position, max_distance, NAV_ANY_ISLAND, nearest);
}

static void try_tile_below(Finder *finder, size_t index)
{
    const NavTile *tile = finder->mesh->tiles[index].tile;
    NavVec3 place = nav_world_to_lattice(finder->position, tile->cell_size), ground = finder->position;
    for (uint32_t i = 0; i < tile->draft.polygons.count; i++) {
        NavVec3 low = nav_tile_to_lattice(tile, tile->polygons[i].low);
        NavVec3 high = nav_tile_to_lattice(tile, tile->polygons[i].high);
        NavPolygonRef polygon = nav_make_polygon_ref(index, i);
        place.y = low.y;
        if (squared_distance_to_box(place, low, high) <= NAV_ON_EDGE * NAV_ON_EDGE &&
            nav_polygon_height(finder->mesh, polygon, place, &ground.y) <= NAV_ON_EDGE)
            offer(finder, ground, polygon);
    }
}

bool nav_query_height(NavQuery *query, NavVec3 position, double max_distance, NavPoint *ground)
{
    if (!is_within_range(position) || !(max_distance >= 0))
        return false;
    Finder finder = {query->mesh, position, NAV_ANY_ISLAND, max_distance * max_distance, {{0, 0, 0}, 0}};
    visit_tiles(&finder, 0, try_tile_below);
    if (finder.found.polygon)
        *ground = finder.found;
    return finder.found.polygon != 0;
}
