#include "query/visibility-graph.h"

enum {
    /* An outlook follows no more beams after so many polygons. The rest wait until a search needs them. */
    OUTLOOK_STEPS = 48,
    /* Past this, the next search starts afresh. */
    MAX_BYTES = 64 << 20,
};

void nav_atlas_forget(NavAtlas *atlas)
{
    atlas->beams.mesh = NULL;
}

static size_t count_bytes(const NavAtlas *atlas)
{
    return nav_bytes(atlas->spots) + nav_bytes(atlas->walls) + nav_bytes(atlas->sights) +
           nav_bytes(atlas->vistas) + nav_bytes(atlas->polygons);
}

bool nav_atlas_open(NavAtlas *atlas, NavPool *pool, const NavMesh *mesh)
{
    NAV_ASSERT(!atlas->beams.mesh || atlas->beams.mesh == mesh);
    if (atlas->beams.mesh && count_bytes(atlas) <= MAX_BYTES)
        return true;
    atlas->beams.mesh = NULL;
    if (!nav_reserve(pool, &atlas->tiles, mesh->tile_count) || !nav_resize(pool, &atlas->sights, 1) ||
        !nav_resize(pool, &atlas->polygons, 1))
        return false;
    if (++atlas->edition == 0) {
        atlas->edition = 1;
        atlas->tiles.count = 0;
    }
    while (atlas->tiles.count < mesh->tile_count)
        atlas->tiles.items[atlas->tiles.count++].edition = 0;
    atlas->spots_by_pivot.count = atlas->spots.count = atlas->walls.count = atlas->vistas.count = 0;
    atlas->beams.pool = pool;
    atlas->beams.mesh = mesh;
    return true;
}

/* Good until the next call. NULL when memory runs out. */
static uint32_t *find_entry(NavAtlas *atlas, uint32_t index, uint32_t pivot)
{
    NavAtlasTile *tile = &atlas->tiles.items[index];
    NavIndexArray *entries = &atlas->spots_by_pivot;
    if (tile->edition != atlas->edition) {
        size_t end = entries->count + atlas->beams.mesh->tiles[index].tile->pivot_count;
        if (!nav_reserve(atlas->beams.pool, entries, end))
            return NULL;
        *tile = (NavAtlasTile){atlas->edition, (uint32_t)entries->count};
        while (entries->count < end)
            entries->items[entries->count++] = NAV_UNKNOWN_SPOT;
    }
    return &entries->items[tile->first_pivot + pivot];
}

/* A spot goes by the tile that has the border that leaves it. */
static bool find_spot_of_fan(NavAtlas *atlas, const NavFan *fan, uint32_t *index)
{
    const NavSearchEdge *stake = &nav_stakes_of(atlas->beams.mesh, fan->leaving.tile)[fan->leaving.edge];
    uint32_t *entry = find_entry(atlas, fan->leaving.tile, stake->pivot);
    if (entry && *entry == NAV_UNKNOWN_SPOT) {
        NavSpotWalls walls = {{(float)fan->onward.x, (float)fan->onward.z},
                              {(float)fan->back.x, (float)fan->back.z},
                              fan->leaving,
                              fan->arriving};
        if (!nav_reserve_more(atlas->beams.pool, &atlas->walls, 1) ||
            !nav_push(atlas->beams.pool, &atlas->spots, (NavSpot){.place = {stake->x, stake->z}}))
            return false;
        atlas->walls.items[atlas->walls.count++] = walls;
        *entry = (uint32_t)atlas->spots.count - 1;
    }
    if (entry)
        *index = *entry;
    return entry != NULL;
}

bool nav_atlas_add_spot(NavAtlas *atlas, NavGlimpse glimpse, uint32_t *spot)
{
    NavFan fan;
    *spot = NAV_NO_SPOT;
    if (nav_find_fan(atlas->beams.mesh, glimpse.tile, glimpse.pivot, &fan) &&
        !find_spot_of_fan(atlas, &fan, spot))
        return false;
    uint32_t *entry = find_entry(atlas, glimpse.tile, glimpse.pivot);
    if (entry)
        *entry = *spot;
    return entry != NULL;
}

static bool add_sight(NavAtlas *atlas, uint32_t index, NavSightKind kind)
{
    return nav_push(atlas->beams.pool, &atlas->sights, (NavSight){index, kind, 0});
}

static bool add_glimpse(NavAtlas *atlas, NavGlimpse glimpse)
{
    uint32_t spot;
    if (!nav_atlas_find_spot(atlas, glimpse, &spot))
        return false;
    if (spot == NAV_NO_SPOT)
        return true;
    NavVec2 place = atlas->spots.items[spot].place;
    NavSightKind kind =
        nav_spot_sight_kind(&atlas->walls.items[spot], nav_vec2_sub(place, atlas->beams.root));
    return kind == NAV_SIGHT_NONE || add_sight(atlas, spot, kind);
}

static bool add_vista(NavAtlas *atlas, NavBeam beam)
{
    const NavTile *tile = atlas->beams.mesh->tiles[beam.exit.tile].tile;
    const NavSearchEdge *from = &tile->search_edges[beam.exit.edge], *to = &tile->search_edges[from->next];
    /* No path bends in a pocket of one polygon. */
    if (from->pocket && tile->polygons[from->pocket - 1].is_dead_end)
        return true;
    NavVista vista = {from->pocket, 0, beam, nav_offset_to_start(atlas->beams.root, from),
                      nav_offset_to_start(atlas->beams.root, to)};
    return add_sight(atlas, (uint32_t)atlas->vistas.count, NAV_SIGHT_VISTA) &&
           nav_push(atlas->beams.pool, &atlas->vistas, vista);
}

/* Makes an outlook of what the beams have met, and of what their parts will. Gives 0 when memory runs out. */
static uint32_t add_outlook(NavAtlas *atlas)
{
    NavBeams *beams = &atlas->beams;
    uint32_t outlook = (uint32_t)atlas->sights.count;
    for (size_t i = 0; i < beams->parts.count; i++) {
        NavBeam beam = beams->parts.items[i];
        bool is_followed = beams->steps.count < OUTLOOK_STEPS &&
                           !nav_stakes_of(beams->mesh, beam.exit.tile)[beam.exit.edge].pocket;
        if (!(is_followed ? nav_beams_follow(beams, &beam) : add_vista(atlas, beam)))
            return 0;
    }
    for (size_t i = 0; i < beams->glimpses.count; i++)
        if (!add_glimpse(atlas, beams->glimpses.items[i]))
            return 0;
    return add_sight(atlas, 0, NAV_SIGHT_NONE) ? outlook : 0;
}

static void stand_at(NavAtlas *atlas, uint32_t spot)
{
    atlas->beams.root = atlas->spots.items[spot].place;
    atlas->beams.steps.count = atlas->beams.parts.count = atlas->beams.glimpses.count = 0;
}

static bool start_beams(NavAtlas *atlas, uint32_t spot, NavSightKind kind)
{
    const NavSpotWalls *walls = &atlas->walls.items[spot];
    NavFan fan = {walls->leaving,
                  walls->arriving,
                  {walls->onward[0], walls->onward[1]},
                  {walls->back[0], walls->back[1]}};
    stand_at(atlas, spot);
    return nav_beams_look_past(&atlas->beams, &fan, kind == NAV_SIGHT_LEFTWARD);
}

bool nav_atlas_look_past(NavAtlas *atlas, uint32_t spot, NavSightKind kind)
{
    uint32_t outlook = start_beams(atlas, spot, kind) ? add_outlook(atlas) : 0;
    atlas->spots.items[spot].outlooks[kind] = outlook;
    return outlook != 0;
}

bool nav_atlas_look_through(NavAtlas *atlas, uint32_t spot, uint32_t vista)
{
    stand_at(atlas, spot);
    uint32_t outlook =
        nav_beams_follow(&atlas->beams, &atlas->vistas.items[vista].beam) ? add_outlook(atlas) : 0;
    atlas->vistas.items[vista].outlook = outlook;
    return outlook != 0;
}

/* The step of the first glimpse of a spot, from the one at `*next` on. */
static uint32_t find_glimpse(const NavAtlas *atlas, uint32_t spot, size_t *next)
{
    for (; *next < atlas->beams.glimpses.count; ++*next) {
        NavGlimpse glimpse = atlas->beams.glimpses.items[*next];
        if (nav_atlas_known_spot(atlas, glimpse) == spot)
            return glimpse.step;
    }
    return NAV_NO_STEP;
}

/* Looks again, but follows only the beams that hold the spot. */
bool nav_atlas_retrace(NavAtlas *atlas, uint32_t spot, NavSightKind kind, NavSight *sight)
{
    NavBeams *beams = &atlas->beams;
    if (!start_beams(atlas, spot, kind))
        return false;
    NavVec2 place = atlas->spots.items[sight->index].place, way = nav_vec2_sub(place, beams->root);
    uint32_t step, first = (uint32_t)atlas->polygons.count;
    for (size_t part = 0, next = 0;
         (step = find_glimpse(atlas, sight->index, &next)) == NAV_NO_STEP && part < beams->parts.count;
         part++) {
        NavBeam beam = beams->parts.items[part];
        if (nav_vec2_cross(beam.right, way) >= 0 && nav_vec2_cross(way, beam.left) >= 0 &&
            !nav_beams_follow(beams, &beam))
            return false;
    }
    if (!nav_beams_list_polygons(beams, step, &atlas->polygons) ||
        !nav_push(beams->pool, &atlas->polygons, 0))
        return false;
    sight->polygons = first;
    return true;
}
