#include "mesh/stitch.h"

#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

/* A neighbour's vertex, at or after a place in one of our rings. */
typedef struct Stitch {
    uint32_t ring;
    int32_t distance; /* from our vertex there; at 0 it only raises that vertex or makes it a corner */
    NavVertex at;
    bool is_corner;
} Stitch;

typedef struct Stitcher {
    NavPool pool;
    const NavTile *tile;
    double reach; /* in height */
    NAV_ARRAY(Stitch) stitches;
    NavSortKeyArray order;
    NavTileData data;
} Stitcher;

/* Finds the step of a seam's ring that holds a stitch, and gives the seam's height there. */
static double height_on_seam(const NavTile *tile, const NavSeam *seam, int side, Stitch *stitch)
{
    const NavEdge *edge = &tile->edges[seam->edge];
    const NavPolygonData *polygon = &tile->data.polygons.items[edge->polygon];
    int32_t at = nav_along_side(stitch->at, side);
    for (uint32_t place = edge->ring_place;; place++) {
        NavVertex a = nav_ring_vertex(&tile->data, polygon, place),
                  b = nav_ring_vertex(&tile->data, polygon, place + 1);
        int32_t length = abs(nav_along_side(b, side) - nav_along_side(a, side));
        stitch->distance = abs(at - nav_along_side(a, side));
        if (stitch->distance > length)
            continue;
        double y = nav_lerp(a.y, b.y, (double)stitch->distance / length);
        if (stitch->distance == length) {
            place++;
            stitch->distance = 0;
        }
        stitch->ring = polygon->first_ring + place % polygon->ring_count;
        return y;
    }
}

/* Places a stitch on the seam of a tile's side that is nearest in height to `guide`, which is the stitch's
 * own place or another on its edge. False if none is near. */
static bool find_place(const NavTile *tile, int side, double reach, NavVertex guide, Stitch *stitch)
{
    int32_t at = nav_along_side(stitch->at, side), by = nav_along_side(guide, side);
    const NavSeam *nearest = NULL;
    for (uint32_t i = tile->first_seam[side];
         i < tile->first_seam[side + 1] && tile->seams[i].at[0] <= nav_min_int(at, by); i++) {
        double distance =
            nav_max_int(at, by) <= tile->seams[i].at[1]
                ? fabs(height_on_seam(tile, &tile->seams[i], side, &(Stitch){.at = guide}) - guide.y)
                : INFINITY;
        if (distance < reach) {
            reach = distance;
            nearest = &tile->seams[i];
        }
    }
    if (nearest)
        height_on_seam(tile, nearest, side, stitch);
    return nearest != NULL;
}

/* `ends` are those of the edge that the stitch is inside, or NULL. On very steep ground the two sides can
 * agree there, and yet be far apart between. */
static bool add_stitch(Stitcher *stitcher, int side, Stitch stitch, const NavVertex *ends)
{
    const NavTileData *data = &stitcher->tile->data;
    bool is_placed = find_place(stitcher->tile, side, stitcher->reach, stitch.at, &stitch);
    for (int k = 0; ends && k < 2 && !is_placed; k++)
        is_placed = find_place(stitcher->tile, side, stitcher->reach, ends[k], &stitch);
    if (!is_placed)
        return true;
    uint32_t entry = data->rings.items[stitch.ring];
    bool is_there = stitch.distance == 0 && (!stitch.is_corner || entry & NAV_RING_CORNER) &&
                    data->vertices.items[nav_ring_index(entry)].y >= stitch.at.y;
    double rank = 2.0 * NAV_TILE_UNITS * stitch.ring + stitch.distance;
    return is_there || (nav_push(&stitcher->pool, &stitcher->order,
                                 (NavSortKey){rank, (uint32_t)stitcher->stitches.count}) &&
                        nav_push(&stitcher->pool, &stitcher->stitches, stitch));
}

/* A vertex of a neighbour's seam, in our own integers. */
static NavVertex seam_vertex(const NavTile *neighbour, int side, const NavEdge *edge, uint32_t step)
{
    NavVertex at = nav_ring_vertex(&neighbour->data, &neighbour->data.polygons.items[edge->polygon],
                                   edge->ring_place + step);
    return (NavVertex){at.x + nav_side_x(side) * NAV_TILE_UNITS, at.y,
                       at.z + nav_side_z(side) * NAV_TILE_UNITS};
}

static bool add_seam(Stitcher *stitcher, int side, const NavTile *neighbour, const NavSeam *seam)
{
    const NavEdge *edge = &neighbour->edges[seam->edge];
    const NavVertex ends[] = {seam_vertex(neighbour, side, edge, 0),
                              seam_vertex(neighbour, side, edge, edge->ring_steps)};
    for (uint32_t step = 0; step <= edge->ring_steps; step++) {
        Stitch stitch = {.at = seam_vertex(neighbour, side, edge, step),
                         .is_corner = step == 0 || step == edge->ring_steps};
        if (!add_stitch(stitcher, side, stitch, stitch.is_corner ? NULL : ends))
            return false;
    }
    return true;
}

/* All four tiles round a corner must give it one height. */
static bool add_corner(Stitcher *stitcher, int side, const NavTile *diagonal)
{
    int next = (side + 1) % NAV_SIDES, facing = nav_opposite(side), end = next >= NAV_MINUS_X;
    NavVertex corner = {(nav_side_x(side) + nav_side_x(next) > 0) * NAV_TILE_UNITS, 0,
                        (nav_side_z(side) + nav_side_z(next) > 0) * NAV_TILE_UNITS};
    for (uint32_t i = diagonal->first_seam[facing]; i < diagonal->first_seam[facing + 1]; i++) {
        corner.y = diagonal->seams[i].y[end];
        if (diagonal->seams[i].at[end] == end * NAV_TILE_UNITS &&
            !add_stitch(stitcher, side, (Stitch){.at = corner}, NULL))
            return false;
    }
    return true;
}

static bool find_stitches(Stitcher *stitcher, NavTile *const neighbours[NAV_NEIGHBOURS])
{
    for (int side = 0; side < NAV_SIDES; side++) {
        const NavTile *other = neighbours[side];
        int facing = nav_opposite(side);
        for (uint32_t i = other ? other->first_seam[facing] : 0; other && i < other->first_seam[facing + 1];
             i++)
            if (!add_seam(stitcher, side, other, &other->seams[i]))
                return false;
        if (neighbours[NAV_SIDES + side] && !add_corner(stitcher, side, neighbours[NAV_SIDES + side]))
            return false;
    }
    nav_sort_keys(stitcher->order.items, stitcher->order.count);
    return true;
}

/* Splits the triangle, from `first` on, that has the edge from one vertex to another. */
static void split_triangle(NavTileData *data, size_t first, uint32_t from, uint32_t to, uint32_t middle)
{
    for (size_t i = first; i < data->triangles.count; i++) {
        uint32_t *corners = data->triangles.items[i].corners;
        for (int k = 0; k < 3; k++) {
            if (corners[k] == from && corners[(k + 1) % 3] == to) {
                corners[(k + 1) % 3] = middle;
                data->triangles.items[data->triangles.count++] =
                    (NavTriangle){{middle, to, corners[(k + 2) % 3]}};
                return;
            }
        }
    }
}

static bool add_polygon(Stitcher *stitcher, const NavPolygonData *polygon, size_t *next_stitch)
{
    const NavTileData *source = &stitcher->tile->data;
    NavTileData *data = &stitcher->data;
    size_t first_triangle = data->triangles.count;
    memcpy(data->triangles.items + first_triangle, source->triangles.items + polygon->first_triangle,
           polygon->triangle_count * sizeof(NavTriangle));
    data->triangles.count += polygon->triangle_count;
    for (uint32_t place = 0; place < polygon->ring_count; place++) {
        uint32_t *latest = &data->rings.items[data->rings.count++];
        *latest = nav_ring_entry(source, polygon, place);
        for (int32_t reached = 0; *next_stitch < stitcher->order.count; ++*next_stitch) {
            Stitch stitch = stitcher->stitches.items[stitcher->order.items[*next_stitch].index];
            if (stitch.ring != polygon->first_ring + place)
                break;
            if (stitch.distance > reached) {
                uint32_t added = (uint32_t)data->vertices.count++;
                data->vertices.items[added] = stitch.at;
                split_triangle(data, first_triangle, nav_ring_index(*latest),
                               nav_ring_index(nav_ring_entry(source, polygon, place + 1)), added);
                latest = &data->rings.items[data->rings.count++];
                *latest = added;
                reached = stitch.distance;
            }
            *latest |= stitch.is_corner ? NAV_RING_CORNER : 0;
            NavVertex *vertex = &data->vertices.items[nav_ring_index(*latest)];
            vertex->y = nav_max_int(vertex->y, stitch.at.y);
        }
    }
    return nav_tile_data_close_polygon(&stitcher->pool, data, polygon->label) &&
           nav_tile_data_copy_doors(&stitcher->pool, data, source,
                                    (size_t)(polygon - source->polygons.items));
}

static bool rebuild(Stitcher *stitcher)
{
    const NavTileData *source = &stitcher->tile->data;
    NavTileData *data = &stitcher->data;
    size_t extra = stitcher->stitches.count, next_stitch = 0;
    nav_tile_data_reset(data, source->x, source->z);
    if (!nav_tile_data_reserve(&stitcher->pool, data, source->vertices.count + extra,
                               source->rings.count + extra, source->triangles.count + extra))
        return false;
    memcpy(data->vertices.items, source->vertices.items, source->vertices.count * sizeof(NavVertex));
    data->vertices.count = source->vertices.count;
    for (size_t i = 0; i < source->polygons.count; i++)
        if (!add_polygon(stitcher, &source->polygons.items[i], &next_stitch))
            return false;
    return true;
}

static NavStatus replace_tile(NavTile **tile, const NavTileData *data)
{
    NavTile *old = *tile;
    NavStatus status = nav_tile_create(data, old->cell_size, &old->pool.allocator, tile);
    nav_tile_unref(old);
    return status;
}

/* Whether one seam of a tile's side runs along the whole of another tile's. */
static bool is_matched(const NavTile *tile, int side, const NavSeam *seam, double reach)
{
    Stitch probe = {.at = {seam->at[0], 0, seam->at[0]}};
    for (uint32_t i = tile->first_seam[side];
         i < tile->first_seam[side + 1] && tile->seams[i].at[0] <= seam->at[0]; i++)
        if (tile->seams[i].at[1] >= seam->at[1] &&
            fabs(height_on_seam(tile, &tile->seams[i], side, &probe) - seam->y[0]) < reach)
            return true;
    return false;
}

/* Turns each seam that the neighbour has no match for into a border. */
static NavStatus seal(Stitcher *stitcher, NavTile *const neighbours[NAV_NEIGHBOURS], NavTile **tile)
{
    NavTileData sealed = {0};
    for (int side = 0; side < NAV_SIDES; side++) {
        for (uint32_t i = (*tile)->first_seam[side]; i < (*tile)->first_seam[side + 1]; i++) {
            const NavSeam *seam = &(*tile)->seams[i];
            if (neighbours[side] && is_matched(neighbours[side], nav_opposite(side), seam, stitcher->reach))
                continue;
            if (sealed.rings.count == 0 && !nav_tile_data_copy(&stitcher->pool, &(*tile)->data, &sealed))
                return NAV_ERROR_NO_MEMORY;
            sealed.rings.items[nav_tile_edge_ring(*tile, seam->edge)] |= NAV_RING_SEALED;
        }
    }
    return sealed.rings.count > 0 ? replace_tile(tile, &sealed) : NAV_OK;
}

NavStatus nav_stitch_tile(NavTile *tile, NavTile *const neighbours[NAV_NEIGHBOURS],
                          const NavSettings *settings, NavTile **stitched)
{
    /* Beside a step, the two sides may have chosen different heights. */
    double height = nav_settings_least_height(settings);
    double reach = nav_min(settings->step_height, height) + height / 2 + 0.1;
    Stitcher stitcher = {
        .pool = {.allocator = tile->pool.allocator}, .tile = tile, .reach = reach * NAV_HEIGHT_UNITS};
    NavStatus status = find_stitches(&stitcher, neighbours) ? NAV_OK : NAV_ERROR_NO_MEMORY;
    *stitched = nav_tile_ref(tile);
    if (status == NAV_OK && stitcher.stitches.count > 0)
        status = rebuild(&stitcher) ? replace_tile(stitched, &stitcher.data) : NAV_ERROR_NO_MEMORY;
    if (status == NAV_OK)
        status = seal(&stitcher, neighbours, stitched);
    nav_pool_clear(&stitcher.pool);
    if (status != NAV_OK) {
        nav_tile_unref(*stitched);
        *stitched = NULL;
    }
    return status;
}
