/* A large drawing made of pieces that never change, such as a navmesh's tiles. A piece goes to the GPU when
 * it first comes into view, and stays for as long as each new list of pieces has it. */
#ifndef NS_RENDER_PIECE_SET_H
#define NS_RENDER_PIECE_SET_H

#include "render/sketch-buffer.h"

enum {
    NS_PIECE_LAYERS = 2
};

typedef struct NsPieceFuncs {
    NavBounds (*get_bounds)(gconstpointer piece);
    /* Adds to empty sketches. Only the options' palette and area fills may matter. */
    void (*sketch)(gconstpointer piece, const NsViewOptions *options, NsSketch layers[NS_PIECE_LAYERS]);
    /* If not NULL, it takes the place of `sketch` for a piece that is small on the screen and one of
     * thousands. */
    void (*sketch_distant)(gconstpointer piece, const NsViewOptions *options,
                           NsSketch layers[NS_PIECE_LAYERS]);
} NsPieceFuncs;

typedef struct NsPieceSet NsPieceSet;

NsPieceSet *ns_piece_set_new(const NsPieceFuncs *kind);
void ns_piece_set_free(NsPieceSet *set);

/* `pieces` may be NULL. It must keep them alive, and must not change. This needs no GL context. */
void ns_piece_set_replace(NsPieceSet *set, GPtrArray *pieces);
bool ns_piece_set_is_empty(const NsPieceSet *set);

/* Uploads what is in view, and stops after `deadline`, in monotonic time. True if nothing is left. */
bool ns_piece_set_upload(NsPieceSet *set, const NsFrame *frame, gint64 deadline);
/* Changes whenever the uploaded pieces in view do. */
guint64 ns_piece_set_get_revision(const NsPieceSet *set);
/* Of the pieces that the last upload found in view. */
void ns_piece_set_draw(NsPieceSet *set, int layer, const NsFrame *frame, NsSketchPart part,
                       NsSketchStyle style);

#endif
