/* Joins segment links across seams. Both tiles try the lane on their seam, so segment links that meet there
 * leave nothing unswept between them. Those that meet end to end are a chain, which belongs to the tile of
 * its first. */
#include "bake/links/segment-link.h"

#include "bake/settings.h"
#include "query/query.h"

/* The cosine of the most that a chain turns at a seam. */
#define MAX_TURN 0.999

typedef struct Joiner {
    NavQuery *query;
    const NavTileSegmentLinks *segment_links;
    double tolerance;
} Joiner;

typedef struct Piece {
    size_t tile;
    const NavSegmentLink *segment_link; /* or NULL */
} Piece;

/* Each piece of a chain advances along one axis, so no chain is a ring, which would have no first. The axis
 * is oblique, since ledges are often square to the world's. */
static bool is_aligned(const NavSegmentLink *a, const NavSegmentLink *b)
{
    static const NavVec3 axis = {1, 0, 0.37};
    NavVec3 one = nav_subtract(a->start[1], a->start[0]), other = nav_subtract(b->start[1], b->start[0]);
    one.y = other.y = 0;
    return nav_dot(one, other) > MAX_TURN * sqrt(nav_dot(one, one) * nav_dot(other, other)) &&
           nav_dot(one, axis) * nav_dot(other, axis) > 0;
}

static bool meets(const Joiner *joiner, const NavSegmentLink *a, const NavSegmentLink *b)
{
    return nav_plan_distance(a->start[1], b->start[0]) <= joiner->tolerance &&
           a->directions == b->directions && nav_is_same_arc(a->arc, b->arc, NAV_HEIGHT_EPSILON) &&
           nav_plan_distance(a->end[1], b->end[0]) <= joiner->tolerance &&
           nav_max(fabs(a->start[1].y - b->start[0].y), fabs(a->end[1].y - b->end[0].y)) <=
               nav_riser_height(&joiner->query->mesh->settings) &&
           is_aligned(a, b);
}

/* The first segment link of an adjacent tile that meets a piece at its side 0 or 1. */
static Piece find_meeting(const Joiner *joiner, Piece piece, int side)
{
    const NavMesh *mesh = joiner->query->mesh;
    const NavTileData *home = &mesh->tiles[piece.tile].tile->data;
    NavBounds at = {piece.segment_link->start[side], piece.segment_link->start[side]};
    for (int32_t z = home->z - 1; z <= home->z + 1; z++) {
        for (size_t tile = nav_mesh_seek_tile(mesh, home->x - 1, z);
             tile < mesh->tile_count && mesh->tiles[tile].key <= nav_tile_key(home->x + 1, z); tile++) {
            const NavTileSegmentLinks *others = &joiner->segment_links[tile];
            if (tile == piece.tile || !nav_bounds_near_in_plan(&others->box, &at, joiner->tolerance))
                continue;
            for (size_t i = 0; i < others->count; i++)
                if (side ? meets(joiner, piece.segment_link, &others->items[i])
                         : meets(joiner, &others->items[i], piece.segment_link))
                    return (Piece){tile, &others->items[i]};
        }
    }
    return (Piece){0};
}

/* The piece before or after another in its chain. Each must choose the other, so that no chain forks. */
static Piece piece_beside(const Joiner *joiner, Piece piece, int side)
{
    Piece other = find_meeting(joiner, piece, side);
    return other.segment_link && find_meeting(joiner, other, !side).segment_link == piece.segment_link
               ? other
               : (Piece){0};
}

/* A line that keeps its pieces' heights needs only one ray, however long it is. */
static bool follows_ground(const Joiner *joiner, const NavVec3 line[2], bool keeps_heights)
{
    NavPoint point;
    if (!nav_query_height(joiner->query, line[0], joiner->tolerance, &point))
        return false;
    return keeps_heights ? !nav_query_raycast(joiner->query, point, line[1], &point, NULL)
                         : nav_fit_line_to_ground(joiner->query, point, line[1]) != NAV_FIT_NONE;
}

/* Whether one segment link can replace the pieces from `first` to `last`. */
static bool is_straight(const Joiner *joiner, const NavSegmentLink *whole, Piece first, Piece last)
{
    bool keeps_heights = true;
    for (Piece piece = first; piece.segment_link && piece.segment_link != last.segment_link;
         piece = piece_beside(joiner, piece, 1)) {
        NavVec3 start = piece.segment_link->start[1], end = piece.segment_link->end[1];
        if (nav_segment_link_deviation(whole, start, end) > joiner->tolerance)
            return false;
        keeps_heights &= nav_segment_link_distance(whole, start, end) <= joiner->tolerance;
    }
    return follows_ground(joiner, whole->start, keeps_heights) &&
           follows_ground(joiner, whole->end, keeps_heights);
}

/* Joins as many as it can from `first` on, and gives the one that it could not. */
static Piece join_from(const Joiner *joiner, Piece first, NavSegmentLink *joined)
{
    *joined = *first.segment_link;
    Piece next = piece_beside(joiner, first, 1);
    for (; next.segment_link; next = piece_beside(joiner, next, 1)) {
        NavSegmentLink longer = *joined;
        longer.start[1] = next.segment_link->start[1];
        longer.end[1] = next.segment_link->end[1];
        if (!is_straight(joiner, &longer, first, next))
            break;
        longer.saves_little &= next.segment_link->saves_little;
        *joined = longer;
    }
    return next;
}

bool nav_join_segment_links(NavPool *pool, NavQuery *query, const NavTileSegmentLinks *segment_links,
                            size_t tile, NavSegmentLinkArray *joined)
{
    const Joiner joiner = {query, segment_links, NAV_SAME_CROSSING * query->mesh->settings.radius};
    for (size_t i = 0; i < segment_links[tile].count; i++) {
        Piece piece = {tile, &segment_links[tile].items[i]};
        if (piece_beside(&joiner, piece, 0).segment_link)
            continue;
        while (piece.segment_link) {
            NavSegmentLink whole;
            piece = join_from(&joiner, piece, &whole);
            if (!whole.saves_little && !nav_push(pool, joined, whole))
                return false;
        }
    }
    return true;
}
