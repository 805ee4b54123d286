/* Traces the borders between areas inside a region, which become edges of the mesh. They end on the region's
 * contour, or on one another. */
#include "bake/contour/sites.h"

#include <string.h>

#define NO_PIECE UINT32_MAX

/* A site's entry in `junctions` counts the pieces that touch it, and names one that leaves it. */
enum {
    COUNT_MASK = 7,
    PIECE_SHIFT = 3
};

typedef struct NavBorderPiece {
    uint32_t from, to; /* sites */
    uint32_t next;
    uint8_t left,
        right; /* the lower area is on the left, so that pieces of one line agree on its direction */
    bool follows, is_traced;
} NavBorderPiece;

/* Going counter-clockwise round the open part of a cell. */
typedef struct Change {
    uint32_t site;
    uint8_t area; /* from here on */
} Change;

static int list_changes(const NavRegion *region, int32_t cell, Change changes[4])
{
    int mask = region->open_masks.items[cell], count = 0;
    for (int edge = 0; edge < 4; edge++) {
        if (!nav_is_corner_open(mask, edge))
            continue;
        bool is_wall = !nav_is_corner_open(mask, edge + 1);
        uint8_t next = nav_corner_area(region, cell, (is_wall ? nav_wall_end(mask, edge) : edge) + 1);
        if (next != nav_corner_area(region, cell, edge))
            changes[count++] = (Change){
                is_wall ? nav_wall_junction_site(region, cell, edge) : nav_crossing_site(cell, edge), next};
    }
    return count;
}

/* Each area but the last is cut off by a chord, and the last has the middle of the cell. */
static bool add_cell(NavContourBuilder *builder, int32_t cell)
{
    Change changes[4];
    int count = list_changes(builder->region, cell, changes);
    for (int i = 0; i + 1 < count; i++) {
        uint8_t middle = changes[count - 1].area, area = changes[i].area;
        NavBorderPiece piece = {changes[i].site, changes[i + 1].site, NO_PIECE, middle, area, false, false};
        if (area < middle)
            piece = (NavBorderPiece){piece.to, piece.from, NO_PIECE, area, middle, false, false};
        if (area != middle && !nav_push(builder->pool, &builder->border_pieces, piece))
            return false;
    }
    return true;
}

static void link_pieces(NavContourBuilder *builder)
{
    NavBorderPiece *pieces = builder->border_pieces.items;
    uint32_t *junctions = builder->junctions.items, count = (uint32_t)builder->border_pieces.count;
    for (uint32_t i = 0; i < count; i++) {
        junctions[pieces[i].from] = (i + 1) << PIECE_SHIFT | ((junctions[pieces[i].from] & COUNT_MASK) + 1);
        junctions[pieces[i].to]++;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t junction = junctions[pieces[i].to], next = (junction >> PIECE_SHIFT) - 1;
        bool is_on_contour = builder->successors.items[pieces[i].to] != 0;
        if ((junction & COUNT_MASK) == 2 && next != NO_PIECE && !is_on_contour &&
            pieces[next].left == pieces[i].left && pieces[next].right == pieces[i].right) {
            pieces[i].next = next;
            pieces[next].follows = true;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        junctions[pieces[i].from] = junctions[pieces[i].to] = 0;
}

static bool add_point(NavContourBuilder *builder, const NavBorderPiece *piece, uint32_t site)
{
    return nav_push(
        builder->pool, &builder->traced_borders.points,
        (NavContourPoint){nav_site_vertex(builder->region, site), NAV_EDGE_AREA, piece->left, piece->right});
}

static bool add_line(NavContourBuilder *builder, uint32_t index)
{
    NavBorderPiece *pieces = builder->border_pieces.items;
    if (!add_point(builder, &pieces[index], pieces[index].from))
        return false;
    for (; index != NO_PIECE && !pieces[index].is_traced; index = pieces[index].next) {
        pieces[index].is_traced = true;
        if (!add_point(builder, &pieces[index], pieces[index].to))
            return false;
    }
    return nav_push(builder->pool, &builder->traced_borders.ends,
                    (uint32_t)builder->traced_borders.points.count);
}

bool nav_trace_area_borders(NavContourBuilder *builder)
{
    const NavRegion *region = builder->region;
    if (builder->junctions.count == 0) {
        if (!nav_resize(builder->pool, &builder->junctions, NAV_SITES))
            return false;
        memset(builder->junctions.items, 0, NAV_SITES * sizeof(uint32_t));
    }
    builder->border_pieces.count = 0;
    for (size_t i = 0; i < region->members.count; i++) {
        NavCellRun run = region->runs.items[region->members.items[i]];
        for (int32_t x = run.x; x < run.x + run.length; x++)
            if (!add_cell(builder, nav_point_index(x, run.z)))
                return false;
    }
    link_pieces(builder);
    /* What is left after the lines with ends is closed loops. */
    for (int takes_loops = 0; takes_loops < 2; takes_loops++) {
        for (uint32_t i = 0; i < builder->border_pieces.count; i++) {
            const NavBorderPiece *piece = &builder->border_pieces.items[i];
            if (!piece->is_traced && (takes_loops || !piece->follows) && !add_line(builder, i))
                return false;
        }
    }
    return true;
}
