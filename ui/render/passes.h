/* The parts of a picture that renderer.c leaves to other files. */
#ifndef NS_RENDER_PASSES_H
#define NS_RENDER_PASSES_H

#include "render/instance-set.h"
#include "render/piece-set.h"
#include "render/renderer.h"
#include "render/shadow-map.h"

/* target.c */

/* An off-screen picture. A zeroed struct is an empty one. */
typedef struct NsRenderTarget {
    GLuint framebuffer, color_buffer, depth_buffer;
    GLuint texture; /* a flat one's colours, or the depths of one without MSAA */
    int width, height;
} NsRenderTarget;

/* Makes it the one drawn to, after resizing it if need be. Pass the same `samples` each time; 0 is no MSAA.
 */
void ns_target_bind(NsRenderTarget *target, int width, int height, int samples);
/* Likewise for one that has no depth. */
void ns_target_bind_flat(NsRenderTarget *target, int width, int height);
/* Copies its colours and depths to a framebuffer of the same size, and leaves that one bound. */
void ns_target_copy(const NsRenderTarget *target, GLuint framebuffer);
void ns_target_clear(NsRenderTarget *target);

/* Makes an empty texture, attaches it to the bound framebuffer, and leaves it bound. */
GLuint ns_attach_texture(GLenum attachment, GLint format, int width, int height, GLint filter);

/* backdrop-pass.c: fills the pixels that nothing has been drawn to. */
void ns_draw_backdrop(const NsFrame *frame);

/* geometry-pass.c */

/* May bind another framebuffer and viewport. */
void ns_cast_shadows(NsShadowMap *shadows, NsInstanceSet *objects, const NsFrame *frame);
/* `kind` is 0, or one flag other than NS_INSTANCE_PRIMITIVE and NS_INSTANCE_MIRRORED. */
void ns_draw_lit(const NsShadowMap *shadows, NsInstanceSet *objects, const NsFrame *frame, guint kind,
                 const NsMaterial *material);
/* For mask.frag, with the picture's depths bound. */
void ns_draw_mask(NsInstanceSet *objects, const NsFrame *frame);

/* occlusion-pass.c */

/* A zeroed struct is an empty one. */
typedef struct NsOcclusion {
    NsRenderTarget noisy, smooth;
} NsOcclusion;

/* Darkens the corners and creases of a picture without MSAA, and leaves that bound. */
void ns_draw_occlusion(NsOcclusion *occlusion, const NsRenderTarget *picture, const NsFrame *frame);

/* silhouette-pass.c */

/* Draws to `framebuffer`, which has a copy of `picture`, and leaves that bound. */
void ns_draw_silhouettes(NsRenderTarget *mask, NsInstanceSet *selected, NsInstanceSet *hovered,
                         const NsRenderTarget *picture, const NsFrame *frame, GLuint framebuffer);

/* pieces.c */

/* The layers of a tile, and of a tint. */
enum {
    NS_TILE_BODY = 0, /* its lines are the inner edges */
    NS_TILE_BOUNDARY = 1,
    NS_TILE_DISTANT = 1, /* surfaces, of which the boundary has none */
    NS_TINT_ON_FACES = 0,
    NS_TINT_ON_MESH = 1,
};

extern const NsPieceFuncs ns_piece_funcs[NS_PIECE_KIND_COUNT];

#endif
