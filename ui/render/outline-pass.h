/* Outlines the silhouettes of the selected and the hovered objects, through whatever hides them. */
#ifndef NS_RENDER_OUTLINE_PASS_H
#define NS_RENDER_OUTLINE_PASS_H

#include "render/geometry-pass.h"

typedef struct NsOutlinePass {
    GLuint program, vertex_array;
    GLuint framebuffer, mask; /* red where selected, green where hovered */
    GLuint depth;             /* of the selection, which is tinted only where it shows */
    int width, height;
} NsOutlinePass;

void ns_outline_pass_init(NsOutlinePass *pass, GError **error);
void ns_outline_pass_clear(NsOutlinePass *pass);
/* Draws to `framebuffer`, and leaves that bound. */
void ns_outline_pass_draw(NsOutlinePass *pass, NsGeometryPass *geometry, NsInstanceSet *selected,
                          NsInstanceSet *hovered, const NsFrame *frame, GLuint framebuffer);

#endif
