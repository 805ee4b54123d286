/* A sketch on the GPU, and the programs that draw one. */
#ifndef NS_RENDER_SKETCH_BUFFER_H
#define NS_RENDER_SKETCH_BUFFER_H

#include "render/frame.h"
#include "render/program.h"
#include "render/sketch.h"

/* How far toward the eye something may show through what covers it, in metres. This is what keeps a drawing
 * on the ground from fighting with it. */
typedef struct NsReach {
    double plan, height;
} NsReach;

typedef struct NsSketchStyle {
    NsReach reach;
    double opacity;
    bool cut; /* by the view's height cut */
    bool grey;
} NsSketchStyle;

typedef enum NsSketchPart {
    NS_SKETCH_SURFACES,
    NS_SKETCH_LINES,
    NS_SKETCH_PART_COUNT,
} NsSketchPart;

/* A zeroed struct is an empty one. */
typedef struct NsSketchBuffer {
    NavVec3 origin;
    GLuint vertex_arrays[NS_SKETCH_PART_COUNT], buffers[NS_SKETCH_PART_COUNT];
    GLsizei vertex_counts[NS_SKETCH_PART_COUNT];
} NsSketchBuffer;

typedef struct NsSketchPainter {
    GLuint programs[NS_SKETCH_PART_COUNT];
    NsSketchPart part;
    NavVec3 eye;
} NsSketchPainter;

/* Leaves both bound. */
void ns_sketch_create_vertex_array(NsSketchPart part, GLuint *vertex_array, GLuint *buffer);

void ns_sketch_buffer_upload(NsSketchBuffer *buffer, const NsSketch *sketch);
void ns_sketch_buffer_clear(NsSketchBuffer *buffer);

void ns_sketch_painter_init(NsSketchPainter *painter, GError **error);
void ns_sketch_painter_clear(NsSketchPainter *painter);
/* Prepares to draw one part of any number of buffers. */
void ns_sketch_painter_begin(NsSketchPainter *painter, const NsFrame *frame, NsSketchPart part,
                             NsSketchStyle style);
void ns_sketch_painter_set_origin(const NsSketchPainter *painter, NavVec3 origin);
void ns_sketch_painter_draw(const NsSketchPainter *painter, const NsSketchBuffer *buffer);

#endif
