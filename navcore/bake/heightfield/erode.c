/* Erodes each cell by the agent's radius, exactly.
 *
 * The ground within a radius of a barrier is a capsule. Each capsule is cut from a square along one tangent,
 * so what remains is convex and never too near. Along a capsule's straight sides that is exact. Where a
 * tangent to a round end would lose too much, the square is quartered. Pieces stay within their own squares,
 * so no rounding can make two of them overlap.
 *
 * Crouch ground is what the same erosion would take away along the barriers to a standing agent. */
#include "bake/heightfield/pieces.h"

#include "geom/wide-vec2.h"

/* As fractions of the radius: the most that a tangent may lose, and the same where barriers face each other
 * and it could close a way. */
#define MAX_LOSS 0.04
#define MAX_LOSS_IN_PASSAGE 0.008
/* Likewise, the shallowest cut by a round end in the open. Its tangent would run on along the square's side,
 * as a hairline crack. */
#define MIN_ROUND_CUT 0.006
/* In metres: whatever the radius, a way this much wider than the agent is open. */
#define MAX_LOSS_METRES 0.004
/* As a fraction of the radius. Most standing lines are the walls over again, and must leave no slivers. */
#define MIN_CROUCH_WIDTH 0.015

enum {
    MAX_DEPTH = 5,
};

/* The first four are read together. */
typedef struct NavBarrier {
    float x, z, way_x, way_z;
    NavVec2 a, way;
    double per_square;
} NavBarrier;

typedef struct NavNearBarrier {
    uint32_t index;
    float distance;       /* from the middle of the current square */
    float away_x, away_z; /* the unit vector from it to there */
} NavNearBarrier;

/* In lattice space. Its barriers are a range of `near`. */
typedef struct Square {
    int32_t x[2], z[2];
    NavVec2 middle;
    size_t first, end;
    int depth;
    bool is_on_seam;
} Square;

static inline NavVec2 offset_from(const NavBarrier *barrier, NavVec2 point)
{
    NavVec2 offset = nav_vec2_sub(point, barrier->a);
    double t = nav_clamp(nav_vec2_dot(offset, barrier->way) * barrier->per_square, 0, 1);
    return nav_vec2_add_scaled(offset, barrier->way, -t);
}

/* The shortest offset from a barrier to a piece. */
static NavVec2 find_gap(const NavBarrier *barrier, const NavPiece *piece)
{
    NavVec2 least = {INFINITY, 0};
    for (size_t i = 0; i < piece->count; i++) {
        NavVec2 corner = piece->corners[i], next = piece->corners[i + 1 < piece->count ? i + 1 : 0];
        NavVec2 offsets[3] = {offset_from(barrier, corner), least, least};
        for (int end = 0; end < 2; end++) {
            NavVec2 point = nav_vec2_add_scaled(barrier->a, barrier->way, end);
            if (nav_vec2_cross(nav_vec2_sub(next, corner), nav_vec2_sub(point, corner)) < 0)
                offsets[1 + end] = nav_vec2_sub(nav_vec2_nearest_on_segment(point, corner, next), point);
        }
        for (int k = 0; k < 3; k++)
            if (nav_vec2_dot(offsets[k], offsets[k]) < nav_vec2_dot(least, least))
                least = offsets[k];
    }
    return least;
}

/* Fills in how far each corner is within a capsule's tangent, and returns the deepest. */
static inline size_t measure_depths(const NavPiece *piece, const NavBarrier *barrier, NavVec2 away,
                                    double radius, double *depths)
{
    double tangent = nav_vec2_dot(barrier->a, away) + nav_max(nav_vec2_dot(barrier->way, away), 0) + radius;
    double most = -INFINITY;
    size_t deepest = 0;
    for (size_t i = 0; i < piece->count; i++) {
        depths[i] = tangent - nav_vec2_dot(piece->corners[i], away);
        deepest = depths[i] > most ? i : deepest;
        most = nav_max(depths[i], most);
    }
    return deepest;
}

static inline float facing(const NavNearBarrier *a, const NavNearBarrier *b)
{
    return a->away_x * b->away_x + a->away_z * b->away_z;
}

/* Whether a point is within `reach` of a barrier on the same side as `cutter`. */
static bool is_near_some(const NavHeightfield *field, const Square *square, const NavNearBarrier *cutter,
                         NavVec2 point, double reach)
{
    NavVec2 offset = offset_from(&field->barriers.items[cutter->index], point);
    for (size_t i = square->first; nav_vec2_dot(offset, offset) > reach * reach; i++) {
        if (i == square->end)
            return false;
        if (facing(&field->near.items[i], cutter) > 0.5)
            offset = offset_from(&field->barriers.items[field->near.items[i].index], point);
    }
    return true;
}

/* Keeps the part of a piece where `depths` is negative. False if it would lose ground beyond `reach`. */
static inline bool cut_piece(const NavHeightfield *field, const Square *square, const NavNearBarrier *barrier,
                             const double *depths, double reach, NavPiece *piece)
{
    NavPiece kept;
    nav_clip_piece(piece, depths, 0, &kept);
    for (size_t i = 0; i < piece->count; i++)
        if (depths[i] > 0 && !is_near_some(field, square, barrier, piece->corners[i], reach))
            return false;
    for (size_t i = 0; i < kept.count; i++) {
        if (kept.new_corners >> i & 1 && !is_near_some(field, square, barrier, kept.corners[i], reach))
            return false;
        piece->corners[i] = kept.corners[i];
    }
    piece->count = kept.count;
    return true;
}

/* The unit vector from a barrier to where its capsule crosses the line between a point inside and one
 * outside. */
static NavVec2 find_crossing(const NavBarrier *barrier, NavVec2 inside, NavVec2 outside, double radius)
{
    /* Newton's method. The distance is convex, so it closes in from outside. */
    NavVec2 way = nav_vec2_sub(inside, outside), away = {0, 0};
    for (int i = 0; i < 30; i++) {
        NavVec2 offset = offset_from(barrier, outside);
        double distance = nav_vec2_length(offset);
        away = nav_vec2_scale(offset, 1 / distance);
        if (distance < radius * (1 + 1e-9))
            break;
        outside = nav_vec2_add_scaled(outside, way, (radius - distance) / nav_vec2_dot(away, way));
    }
    return away;
}

/* On a seam the cut must be exact, for the next tile to make the same one. This chooses such a tangent, and
 * fills in `depths` again. False if there is none. */
static bool follow_seam(const NavHeightfield *field, const Square *square, const NavBarrier *barrier,
                        const NavPiece *piece, double *depths)
{
    double radius = nav_erosion_radius(field->limits);
    int tangents = 0;
    for (size_t i = 0; i < piece->count; i++) {
        size_t next = i + 1 < piece->count ? i + 1 : 0;
        const NavPiece side = {{piece->corners[i], piece->corners[next]}, 2, 0};
        NavVec2 a = side.corners[0], b = side.corners[1], away;
        if (!(a.x == b.x && nav_round(a.x * field->units) % NAV_TILE_UNITS == 0) &&
            !(a.z == b.z && nav_round(a.z * field->units) % NAV_TILE_UNITS == 0))
            continue;
        bool has_a = nav_vec2_length(offset_from(barrier, a)) < radius,
             has_b = nav_vec2_length(offset_from(barrier, b)) < radius;
        if (has_a != has_b)
            away = find_crossing(barrier, has_a ? a : b, has_a ? b : a, radius);
        else if (has_a || (depths[i] <= 0 && depths[next] <= 0))
            continue;
        else if (nav_vec2_length(away = find_gap(barrier, &side)) < radius)
            return false;
        measure_depths(piece, barrier, nav_vec2_normalize(away), radius, depths);
        tangents++;
    }
    return tangents < 2 || square->depth > 2;
}

static double allowed_loss(const NavHeightfield *field, const Square *square)
{
    double radius = field->limits->radius;
    const NavNearBarrier *near = field->near.items;
    if (square->depth == MAX_DEPTH)
        return INFINITY;
    for (size_t i = square->first + 1; i < square->end; i++)
        if (facing(&near[i], &near[square->first]) < -0.5)
            return nav_min(MAX_LOSS_IN_PASSAGE * radius, MAX_LOSS_METRES);
    return MAX_LOSS * radius;
}

/* False if a cut would lose too much. */
static bool cut_capsules(const NavHeightfield *field, const Square *square, NavPiece *piece)
{
    double radius = nav_erosion_radius(field->limits), loss = allowed_loss(field, square);
    double reach = radius + loss, depths[NAV_MAX_PIECE_CORNERS];
    bool is_open = !square->is_on_seam && loss == MAX_LOSS * field->limits->radius;
    for (size_t k = square->first; k < square->end && piece->count > 0; k++) {
        const NavNearBarrier *near = &field->near.items[k];
        const NavBarrier *barrier = &field->barriers.items[near->index];
        /* Along a straight side the normal must be exact, or a long wall would not come out as one line. */
        NavVec2 away = offset_from(barrier, square->middle);
        double along =
            nav_vec2_dot(nav_vec2_sub(square->middle, barrier->a), barrier->way) * barrier->per_square;
        double shallow = (is_open & ((along < 0) | (along > 1)) ? MIN_ROUND_CUT : NAV_MIN_PIECE_CUT) * radius;
        size_t deepest =
            measure_depths(piece, barrier, nav_vec2_scale(away, 1 / nav_vec2_length(away)), radius, depths);
        if (depths[deepest] < shallow)
            continue;
        /* A tangent that only just cuts may miss what the capsule does, and a better one is then worth
         * finding. */
        NavVec2 offset = offset_from(barrier, piece->corners[deepest]);
        double sure = nav_max(radius - MAX_LOSS * radius, (radius - depths[deepest]) * (1 + 1e-9));
        if ((k > square->first || near->distance > radius) && nav_vec2_dot(offset, offset) > sure * sure) {
            NavVec2 gap = find_gap(barrier, piece);
            double distance = nav_vec2_length(gap);
            if (distance > radius - shallow)
                continue;
            if (distance > radius - MAX_LOSS * radius)
                measure_depths(piece, barrier, nav_vec2_scale(gap, 1 / distance), radius, depths);
        }
        if (square->is_on_seam && !follow_seam(field, square, barrier, piece, depths) &&
            square->depth < MAX_DEPTH)
            return false;
        if (!cut_piece(field, square, near, depths, reach, piece))
            return false;
    }
    return true;
}

static bool is_too_thin(const NavHeightfield *field, const NavPiece *piece)
{
    double area = 0, longest = 0, width = NAV_MIN_PIECE_WIDTH * field->limits->radius;
    for (size_t i = 1; i < piece->count; i++) {
        NavVec2 way = nav_vec2_sub(piece->corners[i], piece->corners[0]);
        area += nav_vec2_cross(nav_vec2_sub(piece->corners[i - 1], piece->corners[0]), way);
        longest = nav_max(longest, nav_vec2_dot(way, way));
    }
    return area <= 0 || area * area < width * width * longest;
}

/* Adds to the end of `near` those of a square's parent's barriers that reach it, the nearest first. False if
 * one covers it. */
static inline bool choose_barriers(NavHeightfield *field, const Square *parent, Square *square, NavVec2 half)
{
    NavNearBarrier *near = field->near.items;
    const NavBarrier *barriers = field->barriers.items;
    float radius = (float)nav_erosion_radius(field->limits), half_x = (float)half.x, half_z = (float)half.z;
    float reach = (float)(NAV_BARRIER_REACH * field->limits->radius);
    size_t first = parent->end, end = first;
    for (size_t i = parent->first; i < first; i += NAV_LANES) {
        const float *rows[NAV_LANES];
        NavWide numbers[4];
        for (size_t lane = 0; lane < NAV_LANES; lane++)
            rows[lane] = &barriers[near[i + lane < first ? i + lane : i].index].x;
        nav_wide_transpose(rows, 0, numbers);
        NavWideVec2 offset = nav_wide_offset_from_edge(
            nav_wide_vec2_sub(nav_wide_vec2(square->middle), (NavWideVec2){numbers[0], numbers[1]}),
            (NavWideVec2){numbers[2], numbers[3]});
        NavWideVec2 size = {nav_wide_abs(offset.x), nav_wide_abs(offset.z)},
                    corner = {size.x + half_x, size.z + half_z};
        if (nav_bits(nav_wide_dot(corner, corner) <= radius * radius))
            return false;
        NavWide distance = nav_wide_sqrt(nav_wide_dot(offset, offset));
        NavWideVec2 away = {offset.x / distance, offset.z / distance};
        NavMask reaches = (distance - reach) * distance <= size.x * half_x + size.z * half_z;
        for (uint32_t bits = nav_bits(reaches) & nav_first_lanes(first - i); bits; bits &= bits - 1) {
            uint32_t lane = nav_lowest_bit(bits);
            size_t place = end++;
            for (; place > first && near[place - 1].distance > nav_lane(distance, lane); place--)
                near[place] = near[place - 1];
            near[place] = (NavNearBarrier){near[i + lane].index, nav_lane(distance, lane),
                                           nav_lane(away.x, lane), nav_lane(away.z, lane)};
        }
    }
    square->first = first;
    square->end = end;
    return true;
}

/* Adds to the end of `near` the cell's standing lines that reach well into a piece. */
static bool list_standing_lines(NavHeightfield *field, const NavCell *cell, const NavPiece *piece)
{
    double reach = (1 - MIN_CROUCH_WIDTH) * field->limits->radius;
    for (uint32_t i = cell->standing; i; i = field->attachments.items[i].next) {
        uint32_t index =
            (uint32_t)field->boundary->lines[NAV_LINE_BARRIER].count + field->attachments.items[i].line;
        NavVec2 gap = find_gap(&field->barriers.items[index], piece);
        if (nav_vec2_dot(gap, gap) < reach * reach &&
            !nav_push(field->pool, &field->near, (NavNearBarrier){.index = index}))
            return false;
    }
    return true;
}

/* As for cut_capsules(). A barrier that runs through a square has no tangent that would serve. */
static inline bool cut_square(const NavHeightfield *field, const Square *square, NavPiece *piece)
{
    bool is_crossed = square->first < square->end && square->depth == 0 &&
                      field->near.items[square->first].distance < 0.71 * field->spacing;
    return !is_crossed && cut_capsules(field, square, piece);
}

/* Adds a piece of a square, as crouch ground where it is near a standing line. It clears `*is_added` instead
 * if that needs a smaller square. */
static bool add_by_stance(NavHeightfield *field, const NavCell *cell, const Square *square, NavVec2 half,
                          const NavPiece *piece, bool *is_added)
{
    field->near.count = square->end;
    if (!list_standing_lines(field, cell, piece))
        return false;
    const Square all = {.first = square->end, .end = field->near.count};
    if (all.first == all.end)
        return nav_heightfield_add_piece(field, cell, piece, NULL);
    if (!nav_reserve_more(field->pool, &field->near, all.end - all.first))
        return false;
    Square lines = *square;
    NavPiece standing = *piece;
    /* Stitching matches the borders of crouch ground across a seam, wherever they are. */
    lines.is_on_seam = false;
    bool is_covered = !choose_barriers(field, &all, &lines, half);
    *is_added = is_covered || cut_square(field, &lines, &standing);
    if (is_covered || is_too_thin(field, &standing))
        standing.count = 0;
    return !*is_added || nav_heightfield_add_piece(field, cell, piece, &standing);
}

/* `quarter` says which one of its parent it is, or is -1 for the whole. */
static bool erode_square(NavHeightfield *field, const NavCell *cell, const Square *parent, int quarter)
{
    Square square;
    for (int end = 0; end < 2; end++) {
        square.x[end] =
            quarter >= 0 && (quarter & 1) == end ? (parent->x[0] + parent->x[1]) / 2 : parent->x[end];
        square.z[end] =
            quarter >= 0 && quarter >> 1 == end ? (parent->z[0] + parent->z[1]) / 2 : parent->z[end];
    }
    double metres = field->faces->size / NAV_TILE_UNITS;
    NavVec2 low = {square.x[0] * metres, square.z[0] * metres},
            high = {square.x[1] * metres, square.z[1] * metres};
    NavVec2 half = nav_vec2_scale(nav_vec2_sub(high, low), 0.5);
    square.middle = nav_vec2_add_scaled(low, half, 1);
    square.depth = parent->depth + 1;
    field->near.count = parent->end;
    if (!nav_reserve_more(field->pool, &field->near, parent->end - parent->first))
        return false;
    if (!choose_barriers(field, parent, &square, half))
        return true;
    NavPiece piece;
    piece.count = 4;
    for (int k = 0; k < 4; k++)
        piece.corners[k] = (NavVec2){k >> 1 ? high.x : low.x, (k ^ k >> 1) & 1 ? high.z : low.z};
    square.is_on_seam = (square.x[0] == 0) | (square.z[0] == 0) | (square.x[1] == NAV_TILE_UNITS) |
                        (square.z[1] == NAV_TILE_UNITS);
    bool is_done = cut_square(field, &square, &piece);
    if (is_done && !is_too_thin(field, &piece) &&
        !(cell->standing ? add_by_stance(field, cell, &square, half, &piece, &is_done)
                         : nav_heightfield_add_piece(field, cell, &piece, NULL)))
        return false;
    for (int k = 0; k < 4 && !is_done; k++)
        if (!erode_square(field, cell, &square, k))
            return false;
    return true;
}

static bool erode_cell(NavHeightfield *field, NavCell *cell)
{
    field->near.count = 0;
    for (uint32_t i = cell->barriers; i; i = field->attachments.items[i].next)
        if (!nav_push(field->pool, &field->near, (NavNearBarrier){.index = field->attachments.items[i].line}))
            return false;
    Square square = {{nav_column_start(field, cell->x), nav_column_start(field, cell->x + 1)},
                     {nav_column_start(field, cell->z), nav_column_start(field, cell->z + 1)},
                     .end = field->near.count,
                     .depth = -1};
    cell->first_edge = (uint32_t)field->edges.count;
    if (!erode_square(field, cell, &square, -1))
        return false;
    cell->edge_count = (uint32_t)field->edges.count - cell->first_edge;
    cell->is_eroded = cell->edge_count == 0;
    cell->sides = 0;
    for (const NavPieceEdge *edge = field->edges.items + cell->first_edge;
         edge < field->edges.items + field->edges.count; edge++)
        cell->sides |=
            (uint8_t)((edge->x[0] == square.x[1]) << NAV_PLUS_X | (edge->z[0] == square.z[1]) << NAV_PLUS_Z |
                      (edge->x[0] == square.x[0]) << NAV_MINUS_X |
                      (edge->z[0] == square.z[0]) << NAV_MINUS_Z);
    return true;
}

static bool add_barriers(NavHeightfield *field, NavLineKind kind)
{
    const NavLineArray *lines = &field->boundary->lines[kind];
    if (!nav_reserve_more(field->pool, &field->barriers, lines->count))
        return false;
    for (size_t i = 0; i < lines->count; i++) {
        NavVec2 a = nav_to_plan(lines->items[i].a),
                way = nav_plan_offset(lines->items[i].a, lines->items[i].b);
        field->barriers.items[field->barriers.count++] = (NavBarrier){
            (float)a.x, (float)a.z, (float)way.x, (float)way.z, a, way, 1 / nav_vec2_dot(way, way)};
    }
    return true;
}

bool nav_heightfield_erode(NavHeightfield *field)
{
    field->barriers.count = field->edges.count = 0;
    if (!add_barriers(field, NAV_LINE_BARRIER) || !add_barriers(field, NAV_LINE_STANDING))
        return false;
    for (NavCell *cell = field->cells.items; cell < field->cells.items + field->cells.count; cell++) {
        if (cell->is_eroded)
            continue;
        cell->area = nav_cell_find_area(field, cell, nav_to_plan(nav_cell_middle(field, cell)));
        /* The rest of the cell is within a radius of its middle. */
        if (nav_can_crouch(field->limits) &&
            nav_column_has_ceiling(field->faces, nav_cell_middle(field, cell))) {
            cell->area |= NAV_LABEL_CROUCHED;
            cell->standing = 0;
        }
        if (!(cell->lines & (1 << NAV_LINE_BARRIER | 1 << NAV_LINE_AREA)) && !cell->standing)
            cell->is_eroded = (cell->area & NAV_LABEL_AREA) == NAV_AREA_NOT_WALKABLE;
        else if (!erode_cell(field, cell))
            return false;
    }
    return true;
}
