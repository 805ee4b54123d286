/* Walks the navmesh's border and looks outward. A border is a wall or a ledge, and rays tell which. */
#include <math.h>
#include <stdlib.h>

#include "cover.h"

#define DEGREE (3.14159265358979323846 / 180)

/* In metres. */
#define SPACING 2.0
#define LEAST_SPACING 1.2
#define LEAST_EDGE 0.3
#define REACH 0.3 /* beyond the agent's radius */

/* The cosine of the angle by which a wall may lean or turn away. */
#define SQUARENESS 0.85

void add_spot(NavsmithScene *scene, Spots *spots, Spot spot)
{
    if (spots->count == spots->capacity) {
        size_t capacity = 2 * spots->capacity + 64;
        Spot *items = realloc(spots->items, capacity * sizeof *items);
        if (!items) {
            host->fail(scene, "out of memory");
            return;
        }
        spots->items = items;
        spots->capacity = capacity;
    }
    spots->items[spots->count++] = spot;
}

NavVec3 step_from(const Spot *spot, double forward, double right, double up)
{
    double x = sin(spot->yaw * DEGREE), z = cos(spot->yaw * DEGREE);
    return (NavVec3){spot->position.x + forward * x - right * z, spot->position.y + up,
                     spot->position.z + forward * z + right * x};
}

NavSettings get_agent(NavsmithScene *scene)
{
    NavSettings agent = nav_settings_defaults();
    nav_mesh_get_settings(host->mesh(scene), &agent);
    return agent;
}

const char *name_cover(Cover cover)
{
    return cover == COVER_HIGH ? "high" : "low";
}

/* Both shoulders must be behind it, which rules out posts and corners. */
static bool is_hidden(NavsmithScene *scene, const Spot *spot, double radius, double height)
{
    for (int side = -1; side <= 1; side++) {
        double right = side * SHOULDER * radius;
        NavVec3 normal;
        if (!host->raycast(scene, step_from(spot, 0, right, height),
                           step_from(spot, radius + REACH, right, height), NULL, &normal) ||
            fabs(normal.x * sin(spot->yaw * DEGREE) + normal.z * cos(spot->yaw * DEGREE)) < SQUARENESS)
            return false;
    }
    return true;
}

Cover measure_cover(NavsmithScene *scene, const Spot *spot)
{
    NavSettings agent = get_agent(scene);
    if (!is_hidden(scene, spot, agent.radius, CROUCHING * agent.height))
        return COVER_NONE;
    return is_hidden(scene, spot, agent.radius, STANDING * agent.height) ? COVER_HIGH : COVER_LOW;
}

static bool is_crowded(const Spots *spots, const Spot *spot)
{
    for (size_t i = spots->count; i-- > 0;) {
        const Spot *other = &spots->items[i];
        double x = other->position.x - spot->position.x, y = other->position.y - spot->position.y,
               z = other->position.z - spot->position.z;
        if (x * x + y * y + z * z < LEAST_SPACING * LEAST_SPACING &&
            cos((other->yaw - spot->yaw) * DEGREE) > 0.5)
            return true;
    }
    return false;
}

/* As a mark will hold it, so that the validator measures the same. Adding zero rids it of -0. */
static NavVec3 round_to_millimetres(NavVec3 place)
{
    return (NavVec3){round(place.x * 1000) / 1000 + 0.0, round(place.y * 1000) / 1000 + 0.0,
                     round(place.z * 1000) / 1000 + 0.0};
}

static void search_edge(NavsmithScene *scene, NavQuery *query, NavVec3 from, NavVec3 to, Spots *spots)
{
    double x = to.x - from.x, z = to.z - from.z, length = hypot(x, z);
    long count = length < LEAST_EDGE ? 0 : lround(fmax(length / SPACING, 1));
    for (long i = 0; i < count; i++) {
        double share = ((double)i + 0.5) / (double)count;
        NavVec3 place = {from.x + share * x, from.y + share * (to.y - from.y), from.z + share * z};
        /* An edge is straight in plan, but the ground under it need not be. */
        NavPoint ground;
        if (!nav_query_nearest(query, place, SPACING, &ground))
            continue;
        /* Polygons run counter-clockwise, so the outside is on the right. */
        Spot spot = {.position = round_to_millimetres(ground.position),
                     .yaw = (double)((lround(atan2(-z, x) / DEGREE) + 360) % 360)};
        spot.cover = measure_cover(scene, &spot);
        if (spot.cover != COVER_NONE && !is_crowded(spots, &spot))
            add_spot(scene, spots, spot);
    }
}

static void search_tile(NavsmithScene *scene, NavQuery *query, const NavTile *tile, Spots *spots)
{
    for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
        uint32_t corners = nav_tile_corner_count(tile, polygon);
        for (uint32_t edge = 0; edge < corners; edge++)
            if (nav_tile_edge_is_border(tile, polygon, edge))
                search_edge(scene, query, nav_tile_vertex(tile, nav_tile_corner(tile, polygon, edge)),
                            nav_tile_vertex(tile, nav_tile_corner(tile, polygon, (edge + 1) % corners)),
                            spots);
    }
}

void find_spots(NavsmithScene *scene, Spots *spots)
{
    NavMesh *mesh = host->mesh(scene);
    NavQuery *query = NULL;
    NavError error;
    if (nav_query_create(mesh, NULL, &query, &error) != NAV_OK)
        host->fail(scene, error.message);
    for (size_t tile = 0; tile < nav_mesh_tile_count(mesh) && !host->is_over(scene); tile++)
        search_tile(scene, query, nav_mesh_tile(mesh, tile), spots);
    nav_query_destroy(query);
}
