/* Framebuffers to draw to off the screen. */
#include "render/passes.h"

static GLuint attach_buffer(GLenum attachment, GLenum format, int width, int height, int samples)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

/* False if it has that size already. Else it is left empty, for its attachments. */
static bool bind_resized(NsRenderTarget *target, int width, int height)
{
    bool is_new = target->width != width || target->height != height;
    if (is_new) {
        ns_target_clear(target);
        target->width = width;
        target->height = height;
        glGenFramebuffers(1, &target->framebuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    return is_new;
}

void ns_target_bind(NsRenderTarget *target, int width, int height, int samples)
{
    if (!bind_resized(target, width, height))
        return;
    target->color_buffer = attach_buffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height, samples);
    /* The same format as GtkGLArea's own when it has a stencil, which copying depth requires. */
    if (samples > 0)
        target->depth_buffer =
            attach_buffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, width, height, samples);
    else
        target->texture =
            ns_attach_texture(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, width, height, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void ns_target_bind_flat(NsRenderTarget *target, int width, int height)
{
    if (bind_resized(target, width, height))
        target->texture = ns_attach_texture(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height, GL_LINEAR);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void ns_target_copy(const NsRenderTarget *target, GLuint framebuffer)
{
    int width = target->width;
    int height = target->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void ns_target_clear(NsRenderTarget *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->color_buffer);
    glDeleteRenderbuffers(1, &target->depth_buffer);
    glDeleteTextures(1, &target->texture);
    *target = (NsRenderTarget){0};
}

GLuint ns_attach_texture(GLenum attachment, GLint format, int width, int height, GLint filter)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    if (attachment == GL_DEPTH_ATTACHMENT)
        glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    else if (attachment == GL_DEPTH_STENCIL_ATTACHMENT)
        glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                     NULL);
    else
        glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}
