/* Collects the source triangles along a lane, from every tile that it passes. */
#include "bake/links/generator.h"

/* In metres: more than a float loses of the greatest height. */
#define HEIGHT_ROUNDING 0.01
/* In metres. Rounding can put a lane along a seam in either tile, so it counts as in both. */
#define SEAM_ROUNDING 1e-6

static bool meets(double a, double b, double c, double low, double high)
{
    return (nav_max(a, nav_max(b, c)) >= low) & (nav_min(a, nav_min(b, c)) <= high);
}

/* This and the next function are branchless for each face, since most such branches would be mispredicted. */
static void filter_faces(NavLinkGenerator *generator, const NavLane *lane, NavLaneBox extent,
                         const NavTriangleGrid *triangle_grid, size_t count)
{
    const NavLane own = *lane;
    NavLaneFace *kept = generator->faces.items + generator->faces.count;
    for (const uint32_t *index = generator->candidates.items, *end = index + count; index < end; index++) {
        const NavSourceTriangle *face = &triangle_grid->faces[*index];
        NavVec3 a = nav_to_lane(&own, face->corners[0]), b = nav_to_lane(&own, face->corners[1]),
                c = nav_to_lane(&own, face->corners[2]);
        *kept = (NavLaneFace){{a, b, c}, face};
        kept += meets(a.z, b.z, c.z, -extent.half_width, extent.half_width) &
                meets(a.x, b.x, c.x, extent.from, extent.to);
    }
    generator->faces.count = (size_t)(kept - generator->faces.items);
}

/* Gives how many `candidates` it listed. */
static size_t list_candidates(NavLinkGenerator *generator, const NavLaneBox *extent,
                              const NavTriangleGrid *triangle_grid, NavBucketRange buckets)
{
    float low = (float)(extent->low - HEIGHT_ROUNDING), high = (float)(extent->high + HEIGHT_ROUNDING);
    uint32_t *candidates = generator->candidates.items;
    size_t count = 0;
    for (int z = buckets.first[1]; z <= buckets.last[1]; z++) {
        for (int x = buckets.first[0]; x <= buckets.last[0]; x++) {
            /* A face in several bins is taken from the first of them. */
            const size_t *parts = &triangle_grid->firsts[NAV_BUCKET_PARTS * (z * triangle_grid->side + x)];
            bool is_first_column = x == buckets.first[0], is_first_row = z == buckets.first[1];
            size_t from = is_first_column && is_first_row ? NAV_BUCKET_FROM_BOTH
                          : is_first_column               ? NAV_BUCKET_FROM_X
                                                          : NAV_BUCKET_OWN;
            const NavBucketEntry *entry = triangle_grid->entries + parts[from],
                                 *end = triangle_grid->entries +
                                        parts[is_first_row ? NAV_BUCKET_PARTS : NAV_BUCKET_FROM_Z];
            for (; entry < end; entry++) {
                candidates[count] = entry->face;
                count += (entry->high >= low) & (entry->low <= high);
            }
        }
    }
    return count;
}

/* Narrows a box to where, along one of the world's axes, it is within a tile. */
static void clip_to_tile(NavLaneBox *extent, double offset, double pace, double size)
{
    if (pace == 0)
        return;
    double margin = extent->half_width + SEAM_ROUNDING;
    double one = (offset - margin) / pace, other = (offset + size + margin) / pace;
    extent->from = nav_max(extent->from, nav_min(one, other));
    extent->to = nav_min(extent->to, nav_max(one, other));
}

static NavBounds box_extent(const NavLane *lane, const NavLaneBox *extent)
{
    NavVec3 a = nav_lane_point(lane, extent->from), b = nav_lane_point(lane, extent->to);
    double x = fabs(lane->z) * extent->half_width + SEAM_ROUNDING,
           z = fabs(lane->x) * extent->half_width + SEAM_ROUNDING;
    return (NavBounds){{nav_min(a.x, b.x) - x, extent->low, nav_min(a.z, b.z) - z},
                       {nav_max(a.x, b.x) + x, extent->high, nav_max(a.z, b.z) + z}};
}

static void gather_tile(NavLinkGenerator *generator, const NavLane *lane, const NavLaneBox *extent,
                        const NavTriangleGrid *triangle_grid)
{
    double size = NAV_TILE_CELLS * generator->rules->settings.cell_size;
    NavVec3 offset = nav_subtract(triangle_grid->corner, lane->origin.position);
    NavLaneBox part = *extent;
    clip_to_tile(&part, offset.x, lane->x, size);
    clip_to_tile(&part, offset.z, lane->z, size);
    NavBounds box = box_extent(lane, &part);
    NavBucketRange buckets;
    if (part.from > part.to || !nav_triangle_grid_find_buckets(triangle_grid, &box, &buckets))
        return;
    if (nav_reserve(&generator->pool, &generator->candidates, triangle_grid->face_count + 1)) {
        size_t count = list_candidates(generator, extent, triangle_grid, buckets);
        if (nav_reserve_more(&generator->pool, &generator->faces, count)) {
            filter_faces(generator, lane, *extent, triangle_grid, count);
            return;
        }
    }
    generator->has_failed = true;
}

void nav_gather_faces(NavLinkGenerator *generator, const NavLane *lane, NavLaneBox extent)
{
    NavBounds box = box_extent(lane, &extent);
    NavVec3 low = nav_world_to_lattice(box.min, generator->rules->settings.cell_size);
    NavVec3 high = nav_world_to_lattice(box.max, generator->rules->settings.cell_size);
    generator->faces.count = 0;
    for (int32_t z = nav_floor(low.z / NAV_TILE_UNITS); z <= nav_floor(high.z / NAV_TILE_UNITS); z++) {
        for (int32_t x = nav_floor(low.x / NAV_TILE_UNITS); x <= nav_floor(high.x / NAV_TILE_UNITS); x++) {
            const NavSlot *slot = nav_baker_slot(generator->baker, x, z);
            const NavTriangleGrid *triangle_grid = slot && slot->collider ? slot->collider->index : NULL;
            if (triangle_grid)
                gather_tile(generator, lane, &extent, triangle_grid);
        }
    }
}
