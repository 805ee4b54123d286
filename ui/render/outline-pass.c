#include "render/outline-pass.h"

void ns_outline_pass_init(NsOutlinePass *pass, GError **error)
{
    pass->program = ns_program_new("outline.vert", "outline.frag", error);
    glGenVertexArrays(1, &pass->vertex_array);
    glGenFramebuffers(1, &pass->framebuffer);
    glGenTextures(1, &pass->mask);
}

void ns_outline_pass_clear(NsOutlinePass *pass)
{
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteFramebuffers(1, &pass->framebuffer);
    glDeleteTextures(1, &pass->mask);
}

static void bind_mask(NsOutlinePass *pass, const NsFrame *frame)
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
    glBindTexture(GL_TEXTURE_2D, 0);
}

void ns_outline_pass_draw(NsOutlinePass *pass, NsGeometryPass *geometry, NsInstanceSet *selected,
                          NsInstanceSet *hovered, const NsFrame *frame, GLuint framebuffer)
{
    if (ns_instance_set_is_empty(selected) && ns_instance_set_is_empty(hovered))
        return;
    bind_mask(pass, frame);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glBlendEquation(GL_MAX);
    ns_geometry_pass_draw_flat(geometry, selected, frame, 0xff0000ff);
    ns_geometry_pass_draw_flat(geometry, hovered, frame, 0x00ff00ff);
    glBlendEquation(GL_FUNC_ADD);
    glEnable(GL_CULL_FACE);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glUseProgram(pass->program);
    ns_program_set_color(pass->program, "selectionColor", frame->options.palette->selection);
    ns_program_set_color(pass->program, "hoverColor", frame->options.palette->hover);
    glBindTexture(GL_TEXTURE_2D, pass->mask);
    glBindVertexArray(pass->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
}
