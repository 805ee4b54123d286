/* Draws sketches that stay from one frame to the next. */
#ifndef NS_RENDER_MARKUP_PASS_H
#define NS_RENDER_MARKUP_PASS_H

#include "render/piece-set.h"

typedef enum NsMarkupLayer {
    NS_MARKUP_GRID,
    NS_MARKUP_PLUGINS,
    NS_MARKUP_PLACED, /* what the level hides of it shows faintly */
    NS_MARKUP_LAYER_COUNT,
} NsMarkupLayer;

typedef struct NsMarkupPass {
    NsSketchBuffer layers[NS_MARKUP_LAYER_COUNT];
    NsPieceSet *ribbons; /* of NsRibbonBundle: too many to show through walls */
} NsMarkupPass;

void ns_markup_pass_init(NsMarkupPass *pass);
void ns_markup_pass_clear(NsMarkupPass *pass);
/* Surfaces show from both sides. */
void ns_markup_pass_draw(NsMarkupPass *pass, NsSketchPainter *painter, const NsFrame *frame, NsReach reach);

#endif
