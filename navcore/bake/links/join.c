/* Joins ribbons across seams. Both tiles try the lane on their seam, so ribbons that meet there leave nothing
 * unswept between them. Those that meet end to end are a chain, which belongs to the tile of its first. */
#include "bake/links/ribbon.h"

#include "bake/settings.h"
#include "query/query.h"

/* The cosine of the most that a chain turns at a seam. */
#define MAX_TURN 0.999

typedef struct Joiner {
    NavQuery *query;
    const NavTileRibbons *ribbons;
    double tolerance;
} Joiner;

typedef struct Piece {
    size_t tile;
    const NavRibbon *ribbon; /* or NULL */
} Piece;

/* Each piece of a chain advances along one axis, so no chain is a ring, which would have no first. The axis
 * is oblique, since ledges are often square to the world's. */
static bool is_aligned(const NavRibbon *a, const NavRibbon *b)
{
    static const NavVec3 axis = {1, 0, 0.37};
    NavVec3 one = nav_subtract(a->start[1], a->start[0]), other = nav_subtract(b->start[1], b->start[0]);
    one.y = other.y = 0;
    return nav_dot(one, other) > MAX_TURN * sqrt(nav_dot(one, one) * nav_dot(other, other)) &&
           nav_dot(one, axis) * nav_dot(other, axis) > 0;
}

static bool meets(const Joiner *joiner, const NavRibbon *a, const NavRibbon *b)
{
    return nav_plan_distance(a->start[1], b->start[0]) <= joiner->tolerance &&
           a->directions == b->directions && nav_is_same_arc(a->arc, b->arc, NAV_HEIGHT_EPSILON) &&
           nav_plan_distance(a->end[1], b->end[0]) <= joiner->tolerance &&
           nav_max(fabs(a->start[1].y - b->start[0].y), fabs(a->end[1].y - b->end[0].y)) <=
               nav_riser_height(&joiner->query->mesh->settings) &&
           is_aligned(a, b);
}

/* The first ribbon of an adjacent tile that meets a piece at its side 0 or 1. */
static Piece find_meeting(const Joiner *joiner, Piece piece, int side)
{
    const NavMesh *mesh = joiner->query->mesh;
    const NavTileData *home = &mesh->tiles[piece.tile].tile->data;
    NavBounds at = {piece.ribbon->start[side], piece.ribbon->start[side]};
    for (int32_t z = home->z - 1; z <= home->z + 1; z++) {
        for (size_t tile = nav_mesh_seek_tile(mesh, home->x - 1, z);
             tile < mesh->tile_count && mesh->tiles[tile].key <= nav_tile_key(home->x + 1, z); tile++) {
            const NavTileRibbons *others = &joiner->ribbons[tile];
            if (tile == piece.tile || !nav_bounds_near_in_plan(&others->box, &at, joiner->tolerance))
                continue;
            for (size_t i = 0; i < others->count; i++)
                if (side ? meets(joiner, piece.ribbon, &others->items[i])
                         : meets(joiner, &others->items[i], piece.ribbon))
                    return (Piece){tile, &others->items[i]};
        }
    }
    return (Piece){0};
}

/* The piece before or after another in its chain. Each must choose the other, so that no chain forks. */
static Piece piece_beside(const Joiner *joiner, Piece piece, int side)
{
    Piece other = find_meeting(joiner, piece, side);
    return other.ribbon && find_meeting(joiner, other, !side).ribbon == piece.ribbon ? other : (Piece){0};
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

/* Whether one ribbon can replace the pieces from `first` to `last`. */
static bool is_straight(const Joiner *joiner, const NavRibbon *whole, Piece first, Piece last)
{
    bool keeps_heights = true;
    for (Piece piece = first; piece.ribbon && piece.ribbon != last.ribbon;
         piece = piece_beside(joiner, piece, 1)) {
        NavVec3 start = piece.ribbon->start[1], end = piece.ribbon->end[1];
        if (nav_ribbon_deviation(whole, start, end) > joiner->tolerance)
            return false;
        keeps_heights &= nav_ribbon_distance(whole, start, end) <= joiner->tolerance;
    }
    return follows_ground(joiner, whole->start, keeps_heights) &&
           follows_ground(joiner, whole->end, keeps_heights);
}

/* Joins as many as it can from `first` on, and gives the one that it could not. */
static Piece join_from(const Joiner *joiner, Piece first, NavRibbon *joined)
{
    *joined = *first.ribbon;
    Piece next = piece_beside(joiner, first, 1);
    for (; next.ribbon; next = piece_beside(joiner, next, 1)) {
        NavRibbon longer = *joined;
        longer.start[1] = next.ribbon->start[1];
        longer.end[1] = next.ribbon->end[1];
        if (!is_straight(joiner, &longer, first, next))
            break;
        longer.saves_little &= next.ribbon->saves_little;
        *joined = longer;
    }
    return next;
}

bool nav_join_ribbons(NavPool *pool, NavQuery *query, const NavTileRibbons *ribbons, size_t tile,
                      NavRibbonArray *joined)
{
    const Joiner joiner = {query, ribbons, NAV_SAME_CROSSING * query->mesh->settings.radius};
    for (size_t i = 0; i < ribbons[tile].count; i++) {
        Piece piece = {tile, &ribbons[tile].items[i]};
        if (piece_beside(&joiner, piece, 0).ribbon)
            continue;
        while (piece.ribbon) {
            NavRibbon whole;
            piece = join_from(&joiner, piece, &whole);
            if (!whole.saves_little && !nav_push(pool, joined, whole))
                return false;
        }
    }
    return true;
}
