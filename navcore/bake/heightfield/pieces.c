/* Splits eroded ground where its area changes or crouch ground begins, and rounds its edges to the lattice.
 */
#include "bake/heightfield/pieces.h"

#include <string.h>

enum {
    MAX_PIECES = 256
};

static inline NavPieceEdge make_edge(int32_t x, int32_t z, int32_t end_x, int32_t end_z, uint8_t area)
{
    /* The piece is on its left. */
    uint32_t along_z = (uint32_t)x * NAV_SIDES + (end_z > z ? NAV_MINUS_X : NAV_PLUS_X);
    uint32_t along_x = (uint32_t)z * NAV_SIDES + (end_x > x ? NAV_PLUS_Z : NAV_MINUS_Z);
    return (NavPieceEdge){{x, end_x},
                          {z, end_z},
                          x == end_x   ? along_z
                          : z == end_z ? along_x
                                       : NAV_SLANTED,
                          area};
}

/* Rounding can make a sharp corner run out along an axis and back. Returns how many edges are left. */
static size_t fold_spikes(NavPieceEdge *edges, size_t count)
{
    for (size_t i = 0; i < count && count > 2; i++) {
        NavPieceEdge *edge = &edges[i], *next = &edges[i + 1 < count ? i + 1 : 0];
        if (edge->line == NAV_SLANTED || next->line != (edge->line ^ 2))
            continue;
        NavPieceEdge folded = make_edge(edge->x[0], edge->z[0], next->x[1], next->z[1], edge->area);
        *next = folded;
        memmove(edge, edge + 1, (--count - i) * sizeof *edge);
        next = &edges[i < count ? i : 0];
        if (next->x[0] == next->x[1] && next->z[0] == next->z[1])
            memmove(next, next + 1, (size_t)(edges + --count - next) * sizeof *next);
        return fold_spikes(edges, count);
    }
    return count < 3 ? 0 : count;
}

static bool add_edges(NavHeightfield *field, const NavPiece *piece, uint8_t area)
{
    if (!nav_reserve_more(field->pool, &field->edges, piece->count))
        return false;
    size_t first = field->edges.count;
    NavVec2 last = piece->corners[piece->count - 1];
    NavPieceEdge edge = {
        {0, nav_round(last.x * field->units)}, {0, nav_round(last.z * field->units)}, 0, area};
    for (size_t i = 0; i < piece->count && (area & NAV_LABEL_AREA) != NAV_AREA_NOT_WALKABLE; i++) {
        edge = make_edge(edge.x[1], edge.z[1], nav_round(piece->corners[i].x * field->units),
                         nav_round(piece->corners[i].z * field->units), area);
        if (edge.x[0] != edge.x[1] || edge.z[0] != edge.z[1])
            field->edges.items[field->edges.count++] = edge;
    }
    field->edges.count = first + fold_spikes(field->edges.items + first, field->edges.count - first);
    return true;
}

static NavVec2 middle_of(const NavPiece *piece)
{
    NavVec2 sum = {0, 0};
    for (size_t i = 0; i < piece->count; i++)
        sum = nav_vec2_add_scaled(sum, piece->corners[i], 1 / (double)piece->count);
    return sum;
}

/* Where several corners in a row are on a line, it goes through only the first, or the parts would overlap.
 */
static void choose_corners_on_line(double *distances, size_t count, double tolerance)
{
    size_t start = 0;
    while (start + 1 < count && fabs(distances[start]) <= tolerance)
        start++;
    for (size_t i = 1; i < count; i++) {
        size_t here = (start + i) % count, beyond = here;
        double before = distances[(here + count - 1) % count];
        while (fabs(distances[beyond]) <= tolerance)
            beyond = (beyond + 1) % count;
        if (fabs(before) <= tolerance || (before > 0) == (distances[beyond] > 0))
            distances[here] = distances[beyond];
    }
}

/* Every piece is split by the whole of the line, so that pieces always share whole edges. */
static bool split_pieces(NavHeightfield *field, NavVec2 a, NavVec2 b)
{
    NavVec2 left = nav_vec2_left(nav_vec2_normalize(nav_vec2_sub(b, a)));
    double tolerance = NAV_MIN_PIECE_WIDTH * field->limits->radius, distances[NAV_MAX_PIECE_CORNERS];
    size_t count = field->pieces.count;
    if (!nav_reserve_more(field->pool, &field->pieces, count))
        return false;
    for (size_t k = 0; k < count; k++) {
        const NavPiece piece = field->pieces.items[k];
        double least = 0, most = 0;
        for (size_t i = 0; i < piece.count; i++) {
            distances[i] = nav_vec2_dot(nav_vec2_sub(piece.corners[i], a), left);
            least = nav_min(least, distances[i]);
            most = nav_max(most, distances[i]);
        }
        if (least >= -tolerance || most <= tolerance)
            continue;
        choose_corners_on_line(distances, piece.count, tolerance);
        nav_clip_piece(&piece, distances, tolerance, &field->pieces.items[k]);
        for (size_t i = 0; i < piece.count; i++)
            distances[i] = -distances[i];
        nav_clip_piece(&piece, distances, tolerance, &field->pieces.items[field->pieces.count++]);
    }
    return true;
}

static bool contains(const NavPiece *piece, NavVec2 point)
{
    for (size_t i = 0, before = piece->count - 1; i < piece->count; before = i++)
        if (nav_vec2_cross(nav_vec2_sub(piece->corners[i], piece->corners[before]),
                           nav_vec2_sub(point, piece->corners[before])) < -1e-12)
            return false;
    return true;
}

bool nav_heightfield_add_piece(NavHeightfield *field, const NavCell *cell, const NavPiece *piece,
                               const NavPiece *standing)
{
    bool has_areas = cell->lines >> NAV_LINE_AREA & 1;
    if (!has_areas && !standing)
        return add_edges(field, piece, cell->area);
    field->pieces.count = 0;
    if (!nav_push(field->pool, &field->pieces, *piece))
        return false;
    for (uint32_t i = cell->others; i && field->pieces.count < MAX_PIECES;
         i = field->attachments.items[i].next) {
        const NavLine *line = nav_attached_line(field, field->attachments.items[i]);
        if (field->attachments.items[i].kind == NAV_LINE_AREA &&
            !split_pieces(field, nav_to_plan(line->a), nav_to_plan(line->b)))
            return false;
    }
    for (size_t i = 0; standing && i < standing->count; i++) {
        NavVec2 a = standing->corners[i], b = standing->corners[(i + 1) % standing->count];
        if (nav_vec2_length(nav_vec2_sub(b, a)) > NAV_MIN_PIECE_CUT * field->limits->radius &&
            !split_pieces(field, a, b))
            return false;
    }
    for (const NavPiece *part = field->pieces.items; part < field->pieces.items + field->pieces.count;
         part++) {
        NavVec2 middle = middle_of(part);
        uint8_t label = has_areas
                            ? nav_cell_find_area(field, cell, middle) | (cell->area & NAV_LABEL_CROUCHED)
                            : cell->area;
        if (standing && (standing->count == 0 || !contains(standing, middle)))
            label |= NAV_LABEL_CROUCHED;
        if (!add_edges(field, part, label))
            return false;
    }
    return true;
}
