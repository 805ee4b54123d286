/* Draws the level's objects, lit and with shadows. Faces show from outside only, as in a game, which lets the
 * camera look into closed rooms. */
#include "render/passes.h"

#define SHADOW_STRENGTH 0.75

static GLuint use_program(NsProgram which, const NsFrame *frame, const void *to_clip)
{
    GLuint program = ns_programs_use(frame->programs, which);
    ns_program_set_matrix(program, "toClip", to_clip);
    ns_program_set_cut(program, frame->options.cut_height - frame->eye.y);
    return program;
}

void ns_cast_shadows(NsShadowMap *shadows, NsInstanceSet *objects, const NsFrame *frame)
{
    if (!frame->options.shadows)
        return;
    bool moved = ns_shadow_map_aim(shadows, frame);
    if (!moved && shadows->is_current && shadows->cut_height == frame->options.cut_height)
        return;
    shadows->is_current = true;
    shadows->cut_height = frame->options.cut_height;

    mat4 to_shadow;
    ns_shadow_map_matrix(shadows, frame, to_shadow);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glViewport(0, 0, NS_SHADOW_MAP_SIZE, NS_SHADOW_MAP_SIZE);
    glClear(GL_DEPTH_BUFFER_BIT);
    use_program(NS_PROGRAM_FLAT, frame, to_shadow);
    NsFrustum lit = ns_shadow_map_frustum(shadows);
    ns_instance_set_draw(objects, &lit, NS_INSTANCE_STATIC, NS_INSTANCE_STATIC);
}

void ns_draw_lit(const NsShadowMap *shadows, NsInstanceSet *objects, const NsFrame *frame, guint kind,
                 const NsMaterial *material)
{
    if (ns_instance_set_is_empty(objects))
        return;
    mat4 to_shadow;
    ns_shadow_map_matrix(shadows, frame, to_shadow);

    GLuint program = use_program(NS_PROGRAM_LIT, frame, frame->view_projection);
    /* An agent under the cut shows whole, though it is taller. */
    if (kind == NS_INSTANCE_AGENT)
        ns_program_set_cut(program, INFINITY);
    ns_program_set_matrix(program, "toShadow", (float *)to_shadow);
    ns_program_set_float(program, "shadowTexel", 2 * shadows->radius / NS_SHADOW_MAP_SIZE);
    ns_program_set_float(program, "shadowBlur", 0.7 / NS_SHADOW_MAP_SIZE);
    ns_program_set_float(program, "shadowStrength", frame->options.shadows ? SHADOW_STRENGTH : 0);
    ns_program_set_color(program, "litColor", material->lit);
    ns_program_set_color(program, "shadeColor", material->shade);
    ns_program_set_color(program, "edgeColor", material->edge);
    ns_program_set_float(program, "byHeight", kind == NS_INSTANCE_STATIC);
    ns_program_set_float(program, "stripes", kind == 0);
    glBindTexture(GL_TEXTURE_2D, shadows->texture);
    ns_instance_set_draw(objects, &frame->frustum,
                         NS_INSTANCE_STATIC | NS_INSTANCE_GHOST | NS_INSTANCE_OBSTACLE | NS_INSTANCE_AGENT |
                             NS_INSTANCE_DOOR | NS_INSTANCE_LADDER | NS_INSTANCE_OPENING,
                         kind);
}

void ns_draw_mask(NsInstanceSet *objects, const NsFrame *frame)
{
    GLuint program = use_program(NS_PROGRAM_MASK, frame, frame->view_projection);
    /* An imported map has so many edges that they would colour all of it. */
    for (int is_primitive = 0; is_primitive <= 1; is_primitive++) {
        ns_program_set_float(program, "edgeStrength", is_primitive);
        ns_instance_set_draw(objects, &frame->frustum, NS_INSTANCE_PRIMITIVE,
                             is_primitive ? NS_INSTANCE_PRIMITIVE : 0);
    }
}
