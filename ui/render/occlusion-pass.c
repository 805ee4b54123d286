/* Ambient occlusion, worked out from the picture's depths at half its resolution. */
#include "render/passes.h"

static GLuint use_program(NsProgram which, GLuint texture, int coarseness, const NsFrame *frame)
{
    GLuint program = ns_programs_use(frame->programs, which);
    ns_program_set_float(program, "coarseness", coarseness);
    glBindTexture(GL_TEXTURE_2D, texture);
    return program;
}

void ns_draw_occlusion(NsOcclusion *occlusion, const NsRenderTarget *picture, const NsFrame *frame)
{
    int coarseness = MAX(frame->scale, 2);
    int width = (frame->width + coarseness - 1) / coarseness,
        height = (frame->height + coarseness - 1) / coarseness;
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glViewport(0, 0, width, height);
    ns_target_bind_flat(&occlusion->noisy, width, height);
    use_program(NS_PROGRAM_OCCLUSION, picture->texture, coarseness, frame);
    ns_programs_cover_picture(frame->programs);
    ns_target_bind_flat(&occlusion->smooth, width, height);
    use_program(NS_PROGRAM_OCCLUSION_BLUR, occlusion->noisy.texture, coarseness, frame);
    ns_programs_cover_picture(frame->programs);

    glEnable(GL_BLEND);
    glViewport(0, 0, frame->width, frame->height);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    GLuint program = use_program(NS_PROGRAM_OCCLUSION_APPLY, occlusion->smooth.texture, coarseness, frame);
    ns_program_set_color(program, "shadowColor", frame->options.palette->shadow);
    ns_programs_cover_picture(frame->programs);
    glEnable(GL_DEPTH_TEST);
}
