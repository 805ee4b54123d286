/* Draws the silhouettes of the selected and the hovered objects, through whatever hides them. */
#ifndef NS_RENDER_SILHOUETTE_PASS_H
#define NS_RENDER_SILHOUETTE_PASS_H

#include "render/geometry-pass.h"

typedef struct NsSilhouettePass {
    GLuint program, vertex_array;
    GLuint framebuffer, mask; /* red where selected, green where hovered */
    GLuint depth;             /* of the selection, which is tinted only where it shows */
    int width, height;
} NsSilhouettePass;

void ns_silhouette_pass_init(NsSilhouettePass *pass, GError **error);
void ns_silhouette_pass_clear(NsSilhouettePass *pass);
/* Draws to `framebuffer`, and leaves that bound. */
void ns_silhouette_pass_draw(NsSilhouettePass *pass, NsGeometryPass *geometry, NsInstanceSet *selected,
                             NsInstanceSet *hovered, const NsFrame *frame, GLuint framebuffer);

#endif
