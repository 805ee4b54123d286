/* An off-screen picture with depth. A zeroed struct is an empty one. */
#ifndef NS_RENDER_TARGET_H
#define NS_RENDER_TARGET_H

#include <epoxy/gl.h>

typedef struct NsRenderTarget {
    GLuint framebuffer, color, depth;
    int width, height;
} NsRenderTarget;

/* Makes it the one drawn to, after resizing it if need be. Pass the same `samples` each time; 0 is no MSAA.
 */
void ns_target_bind(NsRenderTarget *target, int width, int height, int samples);
/* Copies its colours and depths to a framebuffer of the same size, and leaves that one bound. */
void ns_target_copy(const NsRenderTarget *target, GLuint framebuffer);
void ns_target_clear(NsRenderTarget *target);

/* Makes an empty texture, attaches it to the bound framebuffer, and leaves it bound. */
GLuint ns_attach_texture(GLenum attachment, GLint format, int width, int height, GLint filter);

#endif
