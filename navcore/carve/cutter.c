#include "carve/cutter.h"

#include "carve/solid.h"

#include <string.h>

/* In cell units: more than all the rounding of a footprint can take off it. */
#define ROUNDING 4
/* In metres. What is flush with a floor, or with an agent's head, is not in the way. */
#define FLUSH 0.002

NavCutter nav_cutter_for_label(const NavCutter *cutter, uint32_t label)
{
    NavCutter own = *cutter;
    for (size_t below = 0; label & NAV_LABEL_CROUCHED && below < own.limit_count; below += 2)
        own.limits[below].limit -= own.crouch_depth;
    return own;
}
/* Of the radius: a door that is flush with its wall takes none of the ground along that. */
#define DOOR_INSET 0.01

bool nav_cutter_is_near(const NavCutter *cutter, NavVec3 low, NavVec3 high)
{
    return cutter->footprint.count > 0 && low.x <= cutter->bounds.max.x && high.x >= cutter->bounds.min.x &&
           low.z <= cutter->bounds.max.z && high.z >= cutter->bounds.min.z;
}

bool nav_cutter_misses_height(const NavCutter *cutter, NavVec3 point)
{
    for (size_t i = 0; i < cutter->limit_count; i++)
        if (nav_signed_distance(cutter->limits[i], point) > 0)
            return true;
    return false;
}

bool nav_cutter_clip(const NavCutter *cutter, const NavTile *tile, uint32_t triangle, NavShape *part)
{
    nav_tile_triangle_corners(tile, triangle, part->corners);
    NavBounds bounds = nav_bounds_empty();
    for (int k = 0; k < 3; k++)
        nav_bounds_add(&bounds, part->corners[k]);
    part->count = nav_cutter_is_near(cutter, bounds.min, bounds.max) ? 3 : 0;
    NavVec3 a = cutter->footprint.items[cutter->footprint.count - 1];
    for (size_t i = 0; i < cutter->footprint.count && part->count > 0; i++) {
        NavVec3 b = cutter->footprint.items[i];
        nav_shape_keep_left(part, a, b);
        a = b;
    }
    bool is_clipped = false;
    for (size_t i = 0; i < cutter->limit_count; i++)
        is_clipped |= nav_shape_clip(part, cutter->limits[i]);
    return is_clipped;
}

static bool meets_tile(const NavCutter *cutter, const NavTile *tile)
{
    NavShape part;
    for (uint32_t i = 0; i < tile->data.polygons.count; i++) {
        const NavPolygonData *polygon = &tile->data.polygons.items[i];
        if (!nav_polygon_is_near(tile, i, cutter->bounds.min, cutter->bounds.max))
            continue;
        for (uint32_t k = 0; k < polygon->triangle_count; k++) {
            nav_cutter_clip(cutter, tile, polygon->first_triangle + k, &part);
            if (part.count > 0)
                return true;
        }
    }
    return false;
}

static bool meets_ground(const NavCutter *cutter, const NavMesh *mesh)
{
    NavTileWalk walk = nav_walk_tiles(mesh, cutter->bounds.min, cutter->bounds.max, 0);
    for (size_t tile; nav_next_tile(&walk, &tile);)
        if (meets_tile(cutter, mesh->tiles[tile].tile))
            return true;
    return false;
}

static void set_level_limits(NavCutter *cutter, double low, double high)
{
    cutter->limits[0] = (NavHalfSpace){{0, -1, 0}, -low};
    cutter->limits[1] = (NavHalfSpace){{0, 1, 0}, high};
    cutter->limit_count = 2;
}

/* Within an agent's radius, a slope or a stair can rise above a low obstacle that stands on it. That ground
 * goes too; but a floor with the same obstacle hanging under it stays. */
static void limit_heights(NavCutter *cutter, const NavConvex *solid, const NavMesh *mesh)
{
    double half = nav_convex_support(solid, (NavVec3){0, 1, 0}).y, storey = nav_storey_reach(mesh);
    double bottom = solid->centre.y - half, top = solid->centre.y + half - FLUSH;
    set_level_limits(cutter, bottom - storey / 2, top);
    if (top < bottom + storey && meets_ground(cutter, mesh))
        top = bottom + storey;
    set_level_limits(cutter, bottom - mesh->settings.height + FLUSH, top);
}

/* A plank that lies on a ramp is as low as the floor under the ramp at one end only. */
static void limit_tilt(NavCutter *cutter, const NavConvex *solid, const NavMesh *mesh)
{
    NavVec3 up = {0, 1, 0};
    double half = nav_convex_support(solid, up).y - FLUSH;
    for (int k = 0; k < 3; k++) {
        NavVec3 face = nav_cross(solid->axes[k], solid->axes[(k + 1) % 3]);
        if (fabs(face.y) <= 0.05 * nav_length(face.x, face.z))
            continue;
        face = (NavVec3){face.x / face.y, 1, face.z / face.y};
        double across = nav_dot(nav_convex_support(solid, face), face);
        if (across < half) {
            half = across;
            up = face;
            cutter->limit_count = 4;
        }
    }
    const NavSettings *agent = &mesh->settings;
    double unit = agent->cell_size / NAV_CELL_UNITS, rise = agent->radius * nav_length(up.x, up.z);
    up = (NavVec3){up.x * unit, 1, up.z * unit};
    double middle = nav_dot(up, nav_world_to_lattice(solid->centre, agent->cell_size));
    cutter->limits[2] = (NavHalfSpace){{-up.x, -1, -up.z}, half + rise + agent->height - middle};
    cutter->limits[3] = (NavHalfSpace){up, middle + rise + nav_max(half, nav_storey_reach(mesh) - half)};
}

static uint64_t hash_numbers(uint64_t hash, NavVec3 vector, double extra)
{
    uint64_t bits[4];
    memcpy(bits, (double[]){vector.x, vector.y, vector.z, extra}, sizeof bits);
    for (int i = 0; i < 4; i++)
        hash = nav_hash(hash, bits[i]);
    return hash;
}

static bool set_footprint(NavPool *pool, NavCutter *cutter, const NavVec3 *corners, size_t count,
                          double cell_size)
{
    if (!nav_resize(pool, &cutter->footprint, count))
        return false;
    cutter->bounds = nav_bounds_empty();
    cutter->hash = count;
    for (size_t i = 0; i < count; i++) {
        cutter->footprint.items[i] = nav_world_to_lattice(corners[i], cell_size);
        nav_bounds_add(&cutter->bounds, cutter->footprint.items[i]);
        cutter->hash = hash_numbers(cutter->hash, cutter->footprint.items[i], 0);
    }
    return true;
}

static void hash_limits(NavCutter *cutter)
{
    for (size_t i = 0; i < cutter->limit_count; i++)
        cutter->hash = hash_numbers(cutter->hash, cutter->limits[i].normal, cutter->limits[i].limit);
}

bool nav_cutter_fit(NavPool *pool, NavCutter *cutter, const NavObstacle *resolved, const NavMesh *mesh)
{
    NavConvex solid = nav_convex_of(resolved);
    NavVec3 corners[NAV_MAX_FOOTPRINT_TANGENTS];
    double cell_size = mesh->settings.cell_size;
    double margin = (ROUNDING + nav_weld_reach(cell_size)) * cell_size / NAV_CELL_UNITS;
    size_t count =
        nav_convex_footprint(&solid, mesh->settings.radius + margin, corners, NAV_MAX_FOOTPRINT_TANGENTS);
    if (!set_footprint(pool, cutter, corners, count, cell_size))
        return false;
    cutter->crouch_depth = mesh->settings.height - nav_settings_least_height(&mesh->settings);
    limit_heights(cutter, &solid, mesh);
    limit_tilt(cutter, &solid, mesh);
    hash_limits(cutter);
    return true;
}

bool nav_cutter_fit_door(NavPool *pool, NavCutter *cutter, const NavConvex *solid, uint64_t door,
                         const NavMesh *mesh)
{
    NavVec3 corners[NAV_MAX_FOOTPRINT_TANGENTS];
    size_t count = nav_convex_footprint(solid, (1 - DOOR_INSET) * mesh->settings.radius, corners,
                                        NAV_MAX_FOOTPRINT_TANGENTS);
    if (!set_footprint(pool, cutter, corners, count, mesh->settings.cell_size))
        return false;
    limit_heights(cutter, solid, mesh);
    /* One that stands on the ground leaves alone a duct under that. */
    double top = cutter->limits[1].limit, lowest = -cutter->limits[0].limit;
    double foot = corners[0].y, storey = nav_storey_reach(mesh);
    set_level_limits(cutter, foot - storey / 2, top);
    set_level_limits(cutter, meets_ground(cutter, mesh) ? foot - 2 * storey + FLUSH : lowest, top);
    limit_tilt(cutter, solid, mesh);
    cutter->door = door;
    cutter->hash = nav_hash(cutter->hash, door);
    hash_limits(cutter);
    return true;
}

bool nav_cutter_fit_patch(NavPool *pool, NavCutter *cutter, const NavVec3 *corners, size_t count,
                          const NavMesh *mesh)
{
    NavVec3 up = {0, 0, 0};
    for (size_t i = 2; i < count; i++) {
        NavVec3 part =
            nav_cross(nav_subtract(corners[i - 1], corners[0]), nav_subtract(corners[i], corners[0]));
        up = (NavVec3){up.x + part.x, up.y + part.y, up.z + part.z};
    }
    /* One that is upright, or faces down, covers no ground. */
    if (!(up.y > 1e-3 * nav_length(up.x, up.z)))
        return true;
    if (!set_footprint(pool, cutter, corners, count, mesh->settings.cell_size))
        return false;
    double unit = mesh->settings.cell_size / NAV_CELL_UNITS, reach = nav_storey_reach(mesh) / 2;
    up = (NavVec3){up.x / up.y * unit, 1, up.z / up.y * unit};
    double middle = nav_dot(up, cutter->footprint.items[0]);
    cutter->limits[0] = (NavHalfSpace){{-up.x, -1, -up.z}, reach - middle};
    cutter->limits[1] = (NavHalfSpace){up, middle + reach};
    cutter->limit_count = 2;
    hash_limits(cutter);
    return true;
}
