#include "bake/stitch.h"

#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

/* A neighbour's vertex, at or after a place in one of our rims. */
typedef struct Stitch {
    uint32_t rim;
    int32_t distance; /* from our vertex there; 0 only makes that one a corner */
    NavVertex at;
    bool is_corner;
} Stitch;

typedef struct Stitcher {
    NavPool pool;
    const NavTile *tile;
    double reach; /* in height */
    NAV_ARRAY(Stitch) stitches;
    NavSortKeyArray order;
    NavDraft draft;
} Stitcher;

/* Finds the step of a seam's rim that holds a stitch, and gives how far that is from it in height. */
static double place_stitch(const NavTile *tile, const NavSeam *seam, int side, Stitch *stitch)
{
    const NavEdge *edge = &tile->edges[seam->edge];
    const NavDraftPolygon *polygon = &tile->draft.polygons.items[edge->polygon];
    int32_t at = nav_along_side(stitch->at, side);
    for (uint32_t place = edge->rim_place;; place++) {
        NavVertex a = nav_rim_vertex(&tile->draft, polygon, place),
                  b = nav_rim_vertex(&tile->draft, polygon, place + 1);
        int32_t length = abs(nav_along_side(b, side) - nav_along_side(a, side));
        stitch->distance = abs(at - nav_along_side(a, side));
        if (stitch->distance > length)
            continue;
        double y = nav_lerp(a.y, b.y, (double)stitch->distance / length);
        if (stitch->distance == length) {
            place++;
            stitch->distance = 0;
        }
        stitch->rim = polygon->first_rim + place % polygon->rim_count;
        return fabs(y - stitch->at.y);
    }
}

static bool add_stitch(Stitcher *stitcher, int side, Stitch stitch)
{
    const NavTile *tile = stitcher->tile;
    int32_t at = nav_along_side(stitch.at, side);
    double nearest = INFINITY;
    Stitch best = stitch;
    for (uint32_t i = tile->first_seam[side]; i < tile->first_seam[side + 1] && tile->seams[i].at[0] <= at;
         i++) {
        double distance =
            at <= tile->seams[i].at[1] ? place_stitch(tile, &tile->seams[i], side, &stitch) : INFINITY;
        if (distance < nearest) {
            nearest = distance;
            best = stitch;
        }
    }
    if (nearest > stitcher->reach)
        return true;
    bool is_there =
        best.distance == 0 && (!best.is_corner || tile->draft.rims.items[best.rim] & NAV_RIM_CORNER);
    double rank = 2.0 * NAV_TILE_UNITS * best.rim + best.distance;
    return is_there || (nav_push(&stitcher->pool, &stitcher->order,
                                 (NavSortKey){rank, (uint32_t)stitcher->stitches.count}) &&
                        nav_push(&stitcher->pool, &stitcher->stitches, best));
}

static bool add_seam(Stitcher *stitcher, int side, const NavTile *neighbour, const NavSeam *seam)
{
    const NavEdge *edge = &neighbour->edges[seam->edge];
    const NavDraftPolygon *polygon = &neighbour->draft.polygons.items[edge->polygon];
    for (uint32_t step = 0; step <= edge->rim_steps; step++) {
        NavVertex at = nav_rim_vertex(&neighbour->draft, polygon, edge->rim_place + step);
        at.x += nav_side_x(side) * NAV_TILE_UNITS;
        at.z += nav_side_z(side) * NAV_TILE_UNITS;
        if (!add_stitch(stitcher, side,
                        (Stitch){.at = at, .is_corner = step == 0 || step == edge->rim_steps}))
            return false;
    }
    return true;
}

static bool find_stitches(Stitcher *stitcher, NavTile *const neighbours[NAV_SIDES])
{
    for (int side = 0; side < NAV_SIDES; side++) {
        const NavTile *other = neighbours[side];
        int facing = nav_opposite(side);
        for (uint32_t i = other ? other->first_seam[facing] : 0; other && i < other->first_seam[facing + 1];
             i++)
            if (!add_seam(stitcher, side, other, &other->seams[i]))
                return false;
    }
    nav_sort_keys(stitcher->order.items, stitcher->order.count);
    return true;
}

/* Splits the triangle, from `first` on, that has the edge from one vertex to another. */
static void split_triangle(NavDraft *draft, size_t first, uint32_t from, uint32_t to, uint32_t middle)
{
    for (size_t i = first; i < draft->triangles.count; i++) {
        uint32_t *corners = draft->triangles.items[i].corners;
        for (int k = 0; k < 3; k++) {
            if (corners[k] == from && corners[(k + 1) % 3] == to) {
                corners[(k + 1) % 3] = middle;
                draft->triangles.items[draft->triangles.count++] =
                    (NavTriangle){{middle, to, corners[(k + 2) % 3]}};
                return;
            }
        }
    }
}

static bool add_polygon(Stitcher *stitcher, const NavDraftPolygon *polygon, size_t *next_stitch)
{
    const NavDraft *source = &stitcher->tile->draft;
    NavDraft *draft = &stitcher->draft;
    size_t first_triangle = draft->triangles.count;
    memcpy(draft->triangles.items + first_triangle, source->triangles.items + polygon->first_triangle,
           polygon->triangle_count * sizeof(NavTriangle));
    draft->triangles.count += polygon->triangle_count;
    for (uint32_t place = 0; place < polygon->rim_count; place++) {
        uint32_t *latest = &draft->rims.items[draft->rims.count++];
        *latest = nav_rim_entry(source, polygon, place);
        for (int32_t reached = 0; *next_stitch < stitcher->order.count; ++*next_stitch) {
            Stitch stitch = stitcher->stitches.items[stitcher->order.items[*next_stitch].index];
            if (stitch.rim != polygon->first_rim + place)
                break;
            if (stitch.distance > reached) {
                uint32_t added = (uint32_t)draft->vertices.count++;
                draft->vertices.items[added] = stitch.at;
                split_triangle(draft, first_triangle, nav_rim_index(*latest),
                               nav_rim_index(nav_rim_entry(source, polygon, place + 1)), added);
                latest = &draft->rims.items[draft->rims.count++];
                *latest = added;
                reached = stitch.distance;
            }
            *latest |= stitch.is_corner ? NAV_RIM_CORNER : 0;
        }
    }
    return nav_draft_close_polygon(&stitcher->pool, draft, polygon->area_id);
}

static bool redraft(Stitcher *stitcher)
{
    const NavDraft *source = &stitcher->tile->draft;
    NavDraft *draft = &stitcher->draft;
    size_t extra = stitcher->stitches.count, next_stitch = 0;
    nav_draft_reset(draft, source->x, source->z);
    if (!nav_reserve(&stitcher->pool, &draft->vertices, source->vertices.count + extra) ||
        !nav_reserve(&stitcher->pool, &draft->rims, source->rims.count + extra) ||
        !nav_reserve(&stitcher->pool, &draft->triangles, source->triangles.count + extra))
        return false;
    memcpy(draft->vertices.items, source->vertices.items, source->vertices.count * sizeof(NavVertex));
    draft->vertices.count = source->vertices.count;
    for (size_t i = 0; i < source->polygons.count; i++)
        if (!add_polygon(stitcher, &source->polygons.items[i], &next_stitch))
            return false;
    return true;
}

NavStatus nav_stitch_tile(NavTile *tile, NavTile *const neighbours[NAV_SIDES], const NavSettings *settings,
                          NavTile **stitched)
{
    /* Beside a step, the two sides may have chosen different heights. */
    double reach = nav_min(settings->step_height, settings->height) + settings->height / 2 + 0.1;
    Stitcher stitcher = {
        .pool = {.allocator = tile->pool.allocator}, .tile = tile, .reach = reach * NAV_HEIGHT_UNITS};
    NavStatus status = find_stitches(&stitcher, neighbours) ? NAV_OK : NAV_ERROR_NO_MEMORY;
    *stitched = NULL;
    if (status == NAV_OK && stitcher.stitches.count == 0)
        *stitched = nav_tile_ref(tile);
    else if (status == NAV_OK)
        status = redraft(&stitcher)
                     ? nav_tile_create(&stitcher.draft, tile->cell_size, &tile->pool.allocator, stitched)
                     : NAV_ERROR_NO_MEMORY;
    nav_pool_clear(&stitcher.pool);
    return status;
}
