/* Collects the source triangles along a lane, from every tile that it passes. */
#include "bake/links/scout.h"

/* In metres: more than a float loses of the greatest height. */
#define HEIGHT_ROUNDING 0.01

static bool meets(double a, double b, double c, double low, double high)
{
    return (nav_max(a, nav_max(b, c)) >= low) & (nav_min(a, nav_min(b, c)) <= high);
}

/* Neither this nor the next takes a branch for each face, since most of those would be mispredicted. */
static void sift_faces(NavScout *scout, const NavLane *lane, NavCorridor corridor,
                       const NavTriangleGrid *triangle_grid, size_t count)
{
    const NavLane own = *lane;
    NavLaneFace *kept = scout->faces.items + scout->faces.count;
    for (const uint32_t *index = scout->candidates.items, *end = index + count; index < end; index++) {
        const NavGridFace *face = &triangle_grid->faces[*index];
        NavVec3 a = nav_to_lane(&own, face->corners[0]), b = nav_to_lane(&own, face->corners[1]),
                c = nav_to_lane(&own, face->corners[2]);
        *kept = (NavLaneFace){{a, b, c}, face};
        kept += meets(a.z, b.z, c.z, -corridor.half_width, corridor.half_width) &
                meets(a.x, b.x, c.x, corridor.from, corridor.to);
    }
    scout->faces.count = (size_t)(kept - scout->faces.items);
}

/* Gives how many `candidates` it listed. */
static size_t list_candidates(NavScout *scout, const NavCorridor *corridor,
                              const NavTriangleGrid *triangle_grid, NavCellRange bins)
{
    float low = (float)(corridor->low - HEIGHT_ROUNDING), high = (float)(corridor->high + HEIGHT_ROUNDING);
    uint32_t *candidates = scout->candidates.items;
    size_t count = 0;
    for (int z = bins.first[1]; z <= bins.last[1]; z++) {
        for (int x = bins.first[0]; x <= bins.last[0]; x++) {
            /* A face in several bins is taken from the first of them. */
            const size_t *parts = &triangle_grid->firsts[NAV_CELL_PARTS * (z * triangle_grid->side + x)];
            bool is_first_column = x == bins.first[0], is_first_row = z == bins.first[1];
            size_t from = is_first_column && is_first_row ? NAV_CELL_FROM_BOTH
                          : is_first_column               ? NAV_CELL_FROM_X
                                                          : NAV_CELL_OWN;
            const NavGridEntry *entry = triangle_grid->entries + parts[from],
                               *end = triangle_grid->entries +
                                      parts[is_first_row ? NAV_CELL_PARTS : NAV_CELL_FROM_Z];
            for (; entry < end; entry++) {
                candidates[count] = entry->face;
                count += (entry->high >= low) & (entry->low <= high);
            }
        }
    }
    return count;
}

/* Narrows a corridor to where, along one of the world's axes, it is within a tile. */
static void clip_to_tile(NavCorridor *corridor, double offset, double pace, double size)
{
    if (pace == 0)
        return;
    double one = (offset - corridor->half_width) / pace,
           other = (offset + size + corridor->half_width) / pace;
    corridor->from = nav_max(corridor->from, nav_min(one, other));
    corridor->to = nav_min(corridor->to, nav_max(one, other));
}

static NavBounds box_corridor(const NavLane *lane, const NavCorridor *corridor)
{
    NavVec3 a = nav_lane_point(lane, corridor->from), b = nav_lane_point(lane, corridor->to);
    double x = fabs(lane->z) * corridor->half_width, z = fabs(lane->x) * corridor->half_width;
    return (NavBounds){{nav_min(a.x, b.x) - x, corridor->low, nav_min(a.z, b.z) - z},
                       {nav_max(a.x, b.x) + x, corridor->high, nav_max(a.z, b.z) + z}};
}

static void gather_tile(NavScout *scout, const NavLane *lane, const NavCorridor *corridor,
                        const NavTriangleGrid *triangle_grid)
{
    double size = NAV_TILE_CELLS * scout->rules->settings.cell_size;
    NavVec3 offset = nav_subtract(triangle_grid->corner, lane->origin.position);
    NavCorridor part = *corridor;
    clip_to_tile(&part, offset.x, lane->x, size);
    clip_to_tile(&part, offset.z, lane->z, size);
    NavBounds box = box_corridor(lane, &part);
    NavCellRange bins;
    if (part.from > part.to || !nav_triangle_grid_find_cells(triangle_grid, &box, &bins))
        return;
    if (nav_reserve(&scout->pool, &scout->candidates, triangle_grid->face_count + 1)) {
        size_t count = list_candidates(scout, corridor, triangle_grid, bins);
        if (nav_reserve_more(&scout->pool, &scout->faces, count)) {
            sift_faces(scout, lane, *corridor, triangle_grid, count);
            return;
        }
    }
    scout->has_failed = true;
}

void nav_gather_faces(NavScout *scout, const NavLane *lane, NavCorridor corridor)
{
    NavBounds box = box_corridor(lane, &corridor);
    NavVec3 low = nav_world_to_lattice(box.min, scout->rules->settings.cell_size);
    NavVec3 high = nav_world_to_lattice(box.max, scout->rules->settings.cell_size);
    scout->faces.count = 0;
    for (int32_t z = nav_floor(low.z / NAV_TILE_UNITS); z <= nav_floor(high.z / NAV_TILE_UNITS); z++) {
        for (int32_t x = nav_floor(low.x / NAV_TILE_UNITS); x <= nav_floor(high.x / NAV_TILE_UNITS); x++) {
            const NavSlot *slot = nav_baker_slot(scout->baker, x, z);
            const NavTriangleGrid *triangle_grid = slot && slot->collider ? slot->collider->index : NULL;
            if (triangle_grid)
                gather_tile(scout, lane, &corridor, triangle_grid);
        }
    }
}
