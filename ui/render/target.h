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
/* Copies the given buffers to a framebuffer of the same size, and leaves that one bound. */
void ns_target_copy(const NsRenderTarget *target, GLuint framebuffer, GLbitfield buffers);
void ns_target_clear(NsRenderTarget *target);

#endif
