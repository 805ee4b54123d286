/* The convex pieces of a cell that erode.c leaves. */
#ifndef NAVCORE_BAKE_HEIGHTFIELD_PIECES_H
#define NAVCORE_BAKE_HEIGHTFIELD_PIECES_H

#include "bake/heightfield/heightfield.h"

#include "geom/clip.h"

/* As fractions of the radius: a shallower cut is not made, and a thinner piece is dropped. */
#define NAV_MIN_PIECE_CUT 0.0004
#define NAV_MIN_PIECE_WIDTH 0.002

enum {
    NAV_MAX_PIECE_CORNERS = 24
};

typedef struct NavPiece {
    NavVec2 corners[NAV_MAX_PIECE_CORNERS];
    size_t count;
    uint32_t new_corners; /* a bit for each that the latest clip made */
} NavPiece;

/* Keeps the part of a piece where `distances` is negative. */
static inline void nav_clip_piece(const NavPiece *piece, const double *distances, double tolerance,
                                  NavPiece *part)
{
    NavClipCorner kept[NAV_MAX_PIECE_CORNERS];
    part->count = nav_clip_polygon(distances, piece->count, tolerance, kept, NAV_MAX_PIECE_CORNERS);
    part->new_corners = 0;
    for (size_t i = 0; i < part->count; i++) {
        part->new_corners |= (uint32_t)(kept[i].from != kept[i].to) << i;
        /* The pieces on both sides of an edge and of the cut must get the same point, to the last bit. */
        NavVec2 from = piece->corners[kept[i].from], to = piece->corners[kept[i].to];
        double here = distances[kept[i].from], there = distances[kept[i].to];
        if (kept[i].from == kept[i].to)
            part->corners[i] = from;
        else if (from.x < to.x || (from.x == to.x && from.z < to.z))
            part->corners[i] = nav_vec2_add_scaled(from, nav_vec2_sub(to, from), here / (here - there));
        else
            part->corners[i] = nav_vec2_add_scaled(to, nav_vec2_sub(from, to), there / (there - here));
    }
}

/* Ground outside the bounds counts as Not Walkable, but nothing keeps a radius from it. */
static inline uint8_t nav_cell_find_area(const NavHeightfield *field, const NavCell *cell, NavVec2 place)
{
    NavFaces *faces = field->faces;
    if (!faces->has_areas)
        return faces->area;
    NavVec3 point = nav_at_height(place, nav_cell_height(field, cell, place.x, place.z));
    const NavFace *ground = nav_column_ground(faces, &point, field->layer_reach);
    if (field->limits->has_bounds && !nav_column_volume(faces, point, NAV_FACE_BOUNDS))
        return NAV_AREA_NOT_WALKABLE;
    return nav_column_area(
        faces, ground && ground->kind == NAV_FACE_FLOOR ? ground : &faces->all.items[cell->floor], point);
}

/* Splits a piece by area and stance, and adds the edges of the parts to the field. `standing` is the part of
 * the piece that is not crouch ground, or NULL if no line parts the two. */
bool nav_heightfield_add_piece(NavHeightfield *field, const NavCell *cell, const NavPiece *piece,
                               const NavPiece *standing);

#endif
