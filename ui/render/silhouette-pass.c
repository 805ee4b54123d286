/* Draws the silhouettes of the selected and the hovered objects, through whatever hides them. */
#include "render/passes.h"

void ns_silhouette_mask_clear(NsSilhouetteMask *mask)
{
    glDeleteFramebuffers(1, &mask->framebuffer);
    glDeleteTextures(1, &mask->color);
    glDeleteTextures(1, &mask->depth);
}

static void resize_mask(NsSilhouetteMask *mask, int width, int height)
{
    ns_silhouette_mask_clear(mask);
    *mask = (NsSilhouetteMask){.width = width, .height = height};
    glGenFramebuffers(1, &mask->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, mask->framebuffer);
    mask->color = ns_attach_texture(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height, GL_LINEAR);
    mask->depth = ns_attach_texture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static void draw_mask(NsInstanceSet *selected, NsInstanceSet *hovered, const NsFrame *frame)
{
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_CULL_FACE);
    glBlendEquation(GL_MAX);
    /* The picture's depths may come from other samples than the pixels' centres. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1.5F, -16);
    ns_draw_flat(selected, frame, 0xff0000ff);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_TEST);
    ns_draw_flat(hovered, frame, 0x00ff00ff);
    glEnable(GL_DEPTH_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glEnable(GL_CULL_FACE);
}

void ns_draw_silhouettes(NsSilhouetteMask *mask, NsInstanceSet *selected, NsInstanceSet *hovered,
                         const NsFrame *frame, GLuint framebuffer)
{
    if (ns_instance_set_is_empty(selected) && ns_instance_set_is_empty(hovered))
        return;
    if (mask->width != frame->width || mask->height != frame->height)
        resize_mask(mask, frame->width, frame->height);
    glBindFramebuffer(GL_FRAMEBUFFER, mask->framebuffer);
    draw_mask(selected, hovered, frame);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    GLuint program = ns_programs_use(frame->programs, NS_PROGRAM_SILHOUETTE);
    ns_program_set_color(program, "selectionColor", frame->options.palette->selection);
    ns_program_set_color(program, "hoverColor", frame->options.palette->hover);
    glUniform1i(glGetUniformLocation(program, "selectionDepth"), 1);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, mask->depth);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, mask->color);
    glDepthMask(GL_FALSE);
    ns_programs_cover_picture(frame->programs);
    glDepthMask(GL_TRUE);
}
