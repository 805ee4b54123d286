/* Traces the lines between areas inside a region. They end on its outline, or on one another. */
#include "bake/spots.h"

#include <string.h>

#define NO_PIECE UINT32_MAX

/* A spot's entry in `meetings` counts the pieces that touch it, and names one that leaves it. */
enum {
    COUNT_MASK = 7,
    PIECE_SHIFT = 3
};

typedef struct NavBorderPiece {
    uint32_t from, to; /* spots */
    uint32_t next;
    uint8_t left,
        right; /* the lower area is on the left, so that pieces of one line agree on its direction */
    bool follows, is_traced;
} NavBorderPiece;

/* Going counter-clockwise round the open part of a cell. */
typedef struct Change {
    uint32_t spot;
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
                is_wall ? nav_wall_junction_spot(region, cell, edge) : nav_crossing_spot(cell, edge), next};
    }
    return count;
}

/* Each area but the last is cut off by a chord, and the last has the middle of the cell. */
static bool add_cell(NavOutliner *outliner, int32_t cell)
{
    Change changes[4];
    int count = list_changes(outliner->region, cell, changes);
    for (int i = 0; i + 1 < count; i++) {
        uint8_t middle = changes[count - 1].area, area = changes[i].area;
        NavBorderPiece piece = {changes[i].spot, changes[i + 1].spot, NO_PIECE, middle, area, false, false};
        if (area < middle)
            piece = (NavBorderPiece){piece.to, piece.from, NO_PIECE, area, middle, false, false};
        if (area != middle && !nav_push(outliner->pool, &outliner->border_pieces, piece))
            return false;
    }
    return true;
}

static void link_pieces(NavOutliner *outliner)
{
    NavBorderPiece *pieces = outliner->border_pieces.items;
    uint32_t *meetings = outliner->meetings.items, count = (uint32_t)outliner->border_pieces.count;
    for (uint32_t i = 0; i < count; i++) {
        meetings[pieces[i].from] = (i + 1) << PIECE_SHIFT | ((meetings[pieces[i].from] & COUNT_MASK) + 1);
        meetings[pieces[i].to]++;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t meeting = meetings[pieces[i].to], next = (meeting >> PIECE_SHIFT) - 1;
        bool is_on_outline = outliner->successors.items[pieces[i].to] != 0;
        if ((meeting & COUNT_MASK) == 2 && next != NO_PIECE && !is_on_outline &&
            pieces[next].left == pieces[i].left && pieces[next].right == pieces[i].right) {
            pieces[i].next = next;
            pieces[next].follows = true;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        meetings[pieces[i].from] = meetings[pieces[i].to] = 0;
}

static bool add_point(NavOutliner *outliner, const NavBorderPiece *piece, uint32_t spot)
{
    return nav_push(outliner->pool, &outliner->traced_borders.points,
                    (NavContourPoint){nav_spot_vertex(outliner->region, spot), NAV_EDGE_BORDER, piece->left,
                                      piece->right});
}

static bool add_line(NavOutliner *outliner, uint32_t index)
{
    NavBorderPiece *pieces = outliner->border_pieces.items;
    if (!add_point(outliner, &pieces[index], pieces[index].from))
        return false;
    for (; index != NO_PIECE && !pieces[index].is_traced; index = pieces[index].next) {
        pieces[index].is_traced = true;
        if (!add_point(outliner, &pieces[index], pieces[index].to))
            return false;
    }
    return nav_push(outliner->pool, &outliner->traced_borders.ends,
                    (uint32_t)outliner->traced_borders.points.count);
}

bool nav_outliner_trace_borders(NavOutliner *outliner)
{
    const NavRegion *region = outliner->region;
    if (outliner->meetings.count == 0) {
        if (!nav_resize(outliner->pool, &outliner->meetings, NAV_SPOTS))
            return false;
        memset(outliner->meetings.items, 0, NAV_SPOTS * sizeof(uint32_t));
    }
    outliner->border_pieces.count = 0;
    for (size_t i = 0; i < region->members.count; i++) {
        NavRun run = region->runs.items[region->members.items[i]];
        for (int32_t x = run.x; x < run.x + run.length; x++)
            if (!add_cell(outliner, nav_place(x, run.z)))
                return false;
    }
    link_pieces(outliner);
    /* What is left after the lines with ends is closed loops. */
    for (int takes_loops = 0; takes_loops < 2; takes_loops++) {
        for (uint32_t i = 0; i < outliner->border_pieces.count; i++) {
            const NavBorderPiece *piece = &outliner->border_pieces.items[i];
            if (!piece->is_traced && (takes_loops || !piece->follows) && !add_line(outliner, i))
                return false;
        }
    }
    return true;
}
