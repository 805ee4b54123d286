/* The sky and the ground grid. They lie behind everything, so a floor at the grid's height never fights it.
 */
#include "render/passes.h"

/* The grid is the ground, except in a level orthographic view, which would see that edge on. */
static void set_grid_plane(GLuint program, const NsFrame *frame)
{
    static const NavVec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int across = 0, along = 2;
    NavVec3 origin = {0, 0, 0};
    NavBounds level = frame->camera.scene;
    if (frame->camera.orthographic && fabs(frame->forward.y) < 0.01) {
        across = fabs(frame->forward.x) > fabs(frame->forward.z) ? 2 : 0;
        along = 1;
    } else if (isfinite(frame->options.cut_height)) {
        origin.y = frame->options.floor_height;
    } else if (!ns_bounds_is_empty(level)) {
        origin.y = CLAMP(0, level.min.y - 10, level.max.y + 10);
    }
    ns_program_set_vec3(program, "gridOrigin", ns_vec3_sub(origin, frame->eye));
    ns_program_set_vec3(program, "gridAcross", AXES[across]);
    ns_program_set_vec3(program, "gridAlong", AXES[along]);
    ns_program_set_color(program, "acrossColor", frame->options.palette->axes[across]);
    ns_program_set_color(program, "alongColor", frame->options.palette->axes[along]);
}

void ns_draw_backdrop(const NsFrame *frame)
{
    const NsPalette *palette = frame->options.palette;
    GLuint program = ns_programs_use(frame->programs, NS_PROGRAM_BACKDROP);
    mat4 inverse;
    glm_mat4_inv((vec4 *)frame->view_projection, inverse);

    double magnitude = CLAMP(log10(frame->camera.distance / 20), 0, 2.999);
    double strength = frame->options.grid ? 1 : 0;

    ns_program_set_matrix(program, "inverseViewProjection", (float *)inverse);
    set_grid_plane(program, frame);
    ns_program_set_float(program, "strength", strength);
    ns_program_set_vec2(program, "spacing", pow(10, floor(magnitude)), 1 - (magnitude - floor(magnitude)));
    ns_program_set_color(program, "skyTop", palette->sky_top);
    ns_program_set_color(program, "skyBottom", palette->sky_bottom);
    ns_program_set_color(program, "gridColor", palette->grid);
    ns_programs_cover_picture(frame->programs);
}
