/* The sky and the ground grid. They lie behind everything, so a floor at the grid's height never fights it.
 */
#ifndef NS_RENDER_BACKDROP_PASS_H
#define NS_RENDER_BACKDROP_PASS_H

#include "render/frame.h"
#include "render/program.h"

typedef struct NsBackdropPass {
    GLuint program, vertex_array;
} NsBackdropPass;

void ns_backdrop_pass_init(NsBackdropPass *pass, GError **error);
void ns_backdrop_pass_clear(NsBackdropPass *pass);
/* Fills the pixels that nothing has been drawn to. */
void ns_backdrop_pass_draw(const NsBackdropPass *pass, const NsFrame *frame);

#endif
