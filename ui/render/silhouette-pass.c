#include "render/silhouette-pass.h"

void ns_silhouette_pass_init(NsSilhouettePass *pass, GError **error)
{
    pass->program = ns_program_new("silhouette.vert", "silhouette.frag", error);
    glGenVertexArrays(1, &pass->vertex_array);
    glGenFramebuffers(1, &pass->framebuffer);
    glGenTextures(1, &pass->mask);
    glGenTextures(1, &pass->depth);
}

void ns_silhouette_pass_clear(NsSilhouettePass *pass)
{
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteFramebuffers(1, &pass->framebuffer);
    glDeleteTextures(1, &pass->mask);
    glDeleteTextures(1, &pass->depth);
}

static void bind_mask(NsSilhouettePass *pass, const NsFrame *frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    if (pass->width == frame->width && pass->height == frame->height)
        return;
    pass->width = frame->width;
    pass->height = frame->height;
    glBindTexture(GL_TEXTURE_2D, pass->mask);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pass->width, pass->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, pass->mask, 0);
    glBindTexture(GL_TEXTURE_2D, pass->depth);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, pass->width, pass->height, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, pass->depth, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static void draw_mask(NsGeometryPass *geometry, NsInstanceSet *selected, NsInstanceSet *hovered,
                      const NsFrame *frame)
{
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_CULL_FACE);
    glBlendEquation(GL_MAX);
    /* The picture's depths may come from other samples than the pixels' centres. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1.5F, -16);
    ns_geometry_pass_draw_flat(geometry, selected, frame, 0xff0000ff);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_TEST);
    ns_geometry_pass_draw_flat(geometry, hovered, frame, 0x00ff00ff);
    glEnable(GL_DEPTH_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glEnable(GL_CULL_FACE);
}

void ns_silhouette_pass_draw(NsSilhouettePass *pass, NsGeometryPass *geometry, NsInstanceSet *selected,
                             NsInstanceSet *hovered, const NsFrame *frame, GLuint framebuffer)
{
    if (ns_instance_set_is_empty(selected) && ns_instance_set_is_empty(hovered))
        return;
    bind_mask(pass, frame);
    draw_mask(geometry, selected, hovered, frame);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glUseProgram(pass->program);
    ns_program_set_color(pass->program, "selectionColor", frame->options.palette->selection);
    ns_program_set_color(pass->program, "hoverColor", frame->options.palette->hover);
    glUniform1i(glGetUniformLocation(pass->program, "selectionDepth"), 1);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, pass->depth);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, pass->mask);
    glBindVertexArray(pass->vertex_array);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthMask(GL_TRUE);
}
