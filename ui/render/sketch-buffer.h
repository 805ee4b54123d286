/* A sketch on the GPU. */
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
    bool by_height; /* higher surfaces are lighter */
} NsSketchStyle;

/* A zeroed struct is an empty one. */
typedef struct NsSketchBuffer {
    NavVec3 origin;
    GLuint vertex_arrays[NS_SKETCH_PART_COUNT], buffers[NS_SKETCH_PART_COUNT];
    GLsizei vertex_counts[NS_SKETCH_PART_COUNT];
} NsSketchBuffer;

/* Leaves both bound. */
void ns_sketch_create_vertex_array(NsSketchPart part, GLuint *vertex_array, GLuint *buffer);

void ns_sketch_buffer_upload(NsSketchBuffer *buffer, const NsSketch *sketch);
void ns_sketch_buffer_clear(NsSketchBuffer *buffer);

void ns_sketch_buffer_draw(const NsSketchBuffer *buffer, const NsFrame *frame, NsSketchPart part,
                           NsSketchStyle style);
/* Gives the program, whose uniform "origin" is left to set. */
GLuint ns_sketch_use_program(const NsFrame *frame, NsSketchPart part, NsSketchStyle style);

#endif
