#include "carve/seams.h"

#include "mesh/stitch.h"

/* In height units. Both sides come from one baked seam, so only their detail differs. */
#define REACH (0.1 * NAV_HEIGHT_UNITS)

static bool is_at_height(const NavTile *tile, const NavSeam *seam, int side, int32_t at, int32_t y)
{
    const NavEdge *edge = &tile->edges[seam->edge];
    const NavPolygonData *polygon = &tile->data.polygons.items[edge->polygon];
    for (uint32_t place = edge->ring_place; place < edge->ring_place + edge->ring_steps; place++) {
        NavVertex a = nav_ring_vertex(&tile->data, polygon, place),
                  b = nav_ring_vertex(&tile->data, polygon, place + 1);
        double t = (at + 0.5 - nav_along_side(a, side)) / (nav_along_side(b, side) - nav_along_side(a, side));
        if (t > 0 && t < 1)
            return fabs(nav_lerp(a.y, b.y, t) - y) < REACH;
    }
    return false;
}

static bool is_met(const NavSeam *seam, const NavTile *neighbour, int side)
{
    for (uint32_t i = neighbour->first_seam[side]; i < neighbour->first_seam[side + 1]; i++)
        if (is_at_height(neighbour, &neighbour->seams[i], side, seam->at[0], seam->y[0]))
            return true;
    return false;
}

/* Stitching tries a seam at its middle. One that is a single unit long has none, and only carving makes
 * those. */
static bool seal_shortest(NavPool *pool, const NavTile *tile, NavTile *const neighbours[NAV_SIDES],
                          NavTileData *sealed)
{
    for (int side = 0; side < NAV_SIDES; side++) {
        for (uint32_t i = tile->first_seam[side]; i < tile->first_seam[side + 1]; i++) {
            const NavSeam *seam = &tile->seams[i];
            if (seam->at[1] - seam->at[0] > 1 || is_met(seam, neighbours[side], nav_opposite(side)))
                continue;
            if (sealed->rings.count == 0 && !nav_tile_data_copy(pool, &tile->data, sealed))
                return false;
            sealed->rings.items[nav_tile_edge_ring(tile, seam->edge)] |= NAV_RING_SEALED;
        }
    }
    return true;
}

NavStatus nav_stitch_cut_tile(NavTile *tile, NavTile *const neighbours[NAV_SIDES], NavTile **mended)
{
    /* With no agent, stitching reaches no farther in height than REACH, and so never to another storey. */
    NavTile *stitched;
    NavStatus status = nav_stitch_tile(tile, neighbours, &(NavSettings){0}, &stitched);
    if (status != NAV_OK)
        return status;
    NavPool pool = {.allocator = tile->pool.allocator};
    NavTileData sealed = {0};
    if (!seal_shortest(&pool, stitched, neighbours, &sealed))
        status = NAV_ERROR_NO_MEMORY;
    else if (sealed.rings.count > 0)
        status = nav_tile_create(&sealed, tile->cell_size, &pool.allocator, mended);
    else
        *mended = nav_tile_ref(stitched);
    nav_tile_unref(stitched);
    nav_pool_clear(&pool);
    return status;
}
