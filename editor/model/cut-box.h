/* What one box does to a polygon, and the faces that it gives a solid. All of it is in the box's own space,
 * which is in metres and has the box's centre at its origin. `drift` is raised to the farthest that a corner
 * is moved to be flush. */
#ifndef NS_MODEL_CUT_BOX_H
#define NS_MODEL_CUT_BOX_H

#include "model/geometry.h"

G_BEGIN_DECLS

/* In metres: an edge this near a face of the box is on it. Imported floats are no more exact. */
#define NS_FLUSH 1e-4

enum {
    NS_BOX_FACES = 6, /* twice the axis, plus one on the positive side */
    NS_MAX_PIECE_CORNERS = 16,
};

/* A convex polygon. */
typedef struct NsPiece {
    NavVec3 corners[NS_MAX_PIECE_CORNERS];
    guint count;
} NsPiece;

/* Gives the parts of a piece that are outside the box, of which those with under three corners are none.
 * FALSE if that is all of it. The piece must have room for a corner more for each face. A piece that lies in
 * a face goes too, unless it faces into the box and `keeps_floors`. */
gboolean ns_box_clip(const NsCutBox *box, const NsPiece *piece, gboolean keeps_floors,
                     NsPiece outside[NS_BOX_FACES], double *drift);
/* An array of NsPiece: the parts of the box's faces that have a solid of the geometry behind them. The
 * geometry must be fit to bake. */
GArray *ns_box_list_caps(const NsCutBox *box, NsGeometry *geometry, double *drift);

static inline NavBounds ns_piece_get_bounds(const NsPiece *piece)
{
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < piece->count; i++)
        bounds = ns_bounds_add(bounds, piece->corners[i]);
    return bounds;
}

G_END_DECLS

#endif
