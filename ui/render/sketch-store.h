/* Keeps one part of many small sketches in a few large buffers, so that they take few calls to draw and any
 * one can be replaced alone. */
#ifndef NS_RENDER_SKETCH_STORE_H
#define NS_RENDER_SKETCH_STORE_H

#include "render/sketch-buffer.h"

typedef struct NsSketchStore NsSketchStore;

/* Where one sketch's vertices are. */
typedef struct NsSketchRun {
    struct NsSketchPage *page; /* NULL if it has none */
    GLint first;
    GLsizei count;
} NsSketchRun;

NsSketchStore *ns_sketch_store_new(NsSketchPart part);
void ns_sketch_store_free(NsSketchStore *store);

/* Only sketches with the same origin can share a buffer. */
NavVec3 ns_sketch_store_origin_for(NavVec3 place);
NsSketchRun ns_sketch_store_add(NsSketchStore *store, const NsSketch *sketch);
void ns_sketch_store_remove(NsSketchStore *store, NsSketchRun run);

void ns_sketch_run_queue(NsSketchRun run);
void ns_sketch_store_draw_queued(NsSketchStore *store, const NsFrame *frame, NsSketchStyle style);

#endif
