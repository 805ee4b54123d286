/* Draws tints on the ground. Each goes to the GPU when it first comes into view. */
#ifndef NS_RENDER_TINT_PASS_H
#define NS_RENDER_TINT_PASS_H

#include "render/sketch-buffer.h"
#include "view/tint.h"

typedef enum NsTintLayer {
    NS_TINT_REJECTED, /* its kinds are NavReason */
    NS_TINT_CHANGES,  /* and NavChangeKind */
    NS_TINT_LAYER_COUNT,
} NsTintLayer;

/* One layer. A zeroed struct is an empty one. */
typedef struct NsTintPass {
    GPtrArray *tints;
    GHashTable *buffers; /* by tint */
    bool buffers_current;
    const NsPalette *palette;
} NsTintPass;

void ns_tint_pass_clear(NsTintPass *pass);
/* `tints` may be NULL. False if they are the ones that it has. It needs no GL context. */
bool ns_tint_pass_set(NsTintPass *pass, GPtrArray *tints);
void ns_tint_pass_draw(NsTintPass *pass, NsTintLayer layer, NsSketchPainter *painter, const NsFrame *frame,
                       NsReach mesh_reach, double opacity);

#endif
