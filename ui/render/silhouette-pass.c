/* Outlines the selected and the hovered objects. Only the selection shows, faintly, through what hides it. */
#include "render/passes.h"

/* The selection's tint helps to find a small thing, but would spoil the colours of one that fills the view.
 * It fades out between these shares of the view's width or height. */
#define TINT 0.22
#define FULL_TINT_SHARE 0.3
#define NO_TINT_SHARE 0.7

enum {
    OUTLINE_REACH = 3 /* in points */
};

/* In device pixels from the bottom left, with z unused. */
static NavBounds get_extent(const NsInstanceSet *objects, const NsFrame *frame)
{
    NavBounds bounds = ns_instance_set_get_bounds(objects), extent = ns_bounds_empty();
    for (guint corner = 0; corner < 8 && !ns_bounds_is_empty(bounds); corner++) {
        double x = 0, y = 0;
        if (!ns_camera_project(&frame->camera, ns_bounds_corner(bounds, corner), &x, &y))
            return (NavBounds){{0, 0, 0}, {frame->width, frame->height, 0}};
        extent = ns_bounds_add(extent, ns_vec3(CLAMP(x * frame->scale, 0, frame->width),
                                               CLAMP(frame->height - y * frame->scale, 0, frame->height), 0));
    }
    return extent;
}

static double get_share(NavBounds extent, const NsFrame *frame)
{
    NavVec3 size = ns_bounds_size(extent);
    return ns_bounds_is_empty(extent) ? 0 : fmax(size.x / frame->width, size.y / frame->height);
}

static double get_tint(double share)
{
    return TINT * CLAMP((NO_TINT_SHARE - share) / (NO_TINT_SHARE - FULL_TINT_SHARE), 0, 1);
}

static void keep_within(NavBounds extent, int margin)
{
    NavVec3 size = ns_bounds_size(extent);
    glScissor((int)extent.min.x - margin, (int)extent.min.y - margin, (int)size.x + 2 * margin + 1,
              (int)size.y + 2 * margin + 1);
}

static void draw_masks(NsInstanceSet *selected, NsInstanceSet *hovered, const NsFrame *frame)
{
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glBlendEquation(GL_MAX);
    glColorMask(GL_TRUE, GL_TRUE, GL_FALSE, GL_FALSE);
    ns_draw_mask(selected, frame);
    glColorMask(GL_FALSE, GL_FALSE, GL_TRUE, GL_TRUE);
    ns_draw_mask(hovered, frame);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendEquation(GL_FUNC_ADD);
}

void ns_draw_silhouettes(NsRenderTarget *mask, NsInstanceSet *selected, NsInstanceSet *hovered,
                         const NsRenderTarget *picture, const NsFrame *frame, GLuint framebuffer)
{
    NavBounds of_selection = get_extent(selected, frame);
    NavBounds of_both = ns_bounds_union(of_selection, get_extent(hovered, frame));
    if (ns_bounds_is_empty(of_both))
        return;
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    keep_within(of_both, 2 * OUTLINE_REACH * frame->scale);
    ns_target_bind_flat(mask, frame->width, frame->height);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    /* A sheet seen from behind needs its outline, but for a whole map back faces would double the work. */
    if (get_share(of_both, frame) < NO_TINT_SHARE)
        glDisable(GL_CULL_FACE);
    draw_masks(selected, hovered, frame);
    glEnable(GL_CULL_FACE);

    keep_within(of_both, OUTLINE_REACH * frame->scale);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    GLuint program = ns_programs_use(frame->programs, NS_PROGRAM_SILHOUETTE);
    ns_program_set_color(program, "selectionColor", frame->options.palette->selection);
    ns_program_set_color(program, "hoverColor", frame->options.palette->hover);
    ns_program_set_float(program, "tint", get_tint(get_share(of_selection, frame)));
    glBindTexture(GL_TEXTURE_2D, mask->texture);
    ns_programs_cover_picture(frame->programs);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
}
