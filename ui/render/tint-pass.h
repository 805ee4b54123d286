/* Draws tints on the ground. */
#ifndef NS_RENDER_TINT_PASS_H
#define NS_RENDER_TINT_PASS_H

#include "nav/tint.h"
#include "render/piece-set.h"

typedef enum NsTintLayer {
    NS_TINT_REJECTED, /* its kinds are NavReason */
    NS_TINT_CHANGES,  /* and NavChangeKind */
    NS_TINT_LAYER_COUNT,
} NsTintLayer;

/* Its pieces are NsTint. */
NsPieceSet *ns_tint_set_new(NsTintLayer layer);
void ns_tint_pass_draw(NsPieceSet *tints, NsSketchPainter *painter, const NsFrame *frame, NsReach mesh_reach,
                       double opacity);

#endif
