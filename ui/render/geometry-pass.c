#include "render/geometry-pass.h"

#define SHADOW_STRENGTH 0.6

void ns_geometry_pass_init(NsGeometryPass *pass, GError **error)
{
    pass->lit_program = ns_program_new("geometry.vert", "geometry.frag", error);
    pass->flat_program = ns_program_new("geometry.vert", "flat.frag", error);
    ns_shadow_map_init(&pass->shadow_map);
}

void ns_geometry_pass_clear(NsGeometryPass *pass)
{
    glDeleteProgram(pass->lit_program);
    glDeleteProgram(pass->flat_program);
    ns_shadow_map_clear(&pass->shadow_map);
}

static void use_program(GLuint program, const NsFrame *frame, const void *to_clip)
{
    glUseProgram(program);
    ns_program_set_matrix(program, "toClip", to_clip);
    ns_program_set_cut(program, frame->options.cut_height - frame->eye.y);
}

void ns_geometry_pass_cast_shadows(NsGeometryPass *pass, NsInstanceSet *objects, const NsFrame *frame)
{
    if (!frame->options.shadows)
        return;
    bool moved = ns_shadow_map_aim(&pass->shadow_map, frame);
    if (!moved && pass->shadows_current && pass->shadow_cut_height == frame->options.cut_height)
        return;
    pass->shadows_current = true;
    pass->shadow_cut_height = frame->options.cut_height;

    mat4 to_shadow;
    ns_shadow_map_matrix(&pass->shadow_map, frame, to_shadow);
    ns_shadow_map_begin(&pass->shadow_map);
    use_program(pass->flat_program, frame, to_shadow);
    NsFrustum lit = ns_shadow_map_frustum(&pass->shadow_map);
    ns_instance_set_draw(objects, &lit, NS_INSTANCE_STATIC, NS_INSTANCE_STATIC);
}

static void draw_lit(NsGeometryPass *pass, NsInstanceSet *objects, const NsFrame *frame, guint kind,
                     const NsMaterial *material)
{
    if (ns_instance_set_is_empty(objects))
        return;
    GLuint program = pass->lit_program;
    mat4 to_shadow;
    ns_shadow_map_matrix(&pass->shadow_map, frame, to_shadow);

    use_program(program, frame, frame->view_projection);
    ns_program_set_matrix(program, "toShadow", (float *)to_shadow);
    ns_program_set_float(program, "shadowTexel", 2 * pass->shadow_map.radius / NS_SHADOW_MAP_SIZE);
    ns_program_set_float(program, "shadowBlur", 0.7 / NS_SHADOW_MAP_SIZE);
    ns_program_set_float(program, "shadowStrength", frame->options.shadows ? SHADOW_STRENGTH : 0);
    ns_program_set_color(program, "litColor", material->lit);
    ns_program_set_color(program, "shadeColor", material->shade);
    ns_program_set_color(program, "edgeColor", material->edge);
    ns_program_set_float(program, "stripes", kind == 0);
    glBindTexture(GL_TEXTURE_2D, pass->shadow_map.texture);
    ns_instance_set_draw(objects, &frame->frustum,
                         NS_INSTANCE_STATIC | NS_INSTANCE_GHOST | NS_INSTANCE_OBSTACLE | NS_INSTANCE_AGENT |
                             NS_INSTANCE_LADDER,
                         kind);
}

void ns_geometry_pass_draw(NsGeometryPass *pass, NsInstanceSet *objects, const NsFrame *frame, guint kind)
{
    const NsPalette *palette = frame->options.palette;
    const NsMaterial *material = kind == NS_INSTANCE_STATIC ? &palette->solid : &palette->not_static;
    if (kind == NS_INSTANCE_GHOST)
        material = &palette->ghost;
    else if (kind == NS_INSTANCE_OBSTACLE || kind == NS_INSTANCE_LADDER)
        material = &palette->obstacle;
    draw_lit(pass, objects, frame, kind, material);
}

void ns_geometry_pass_draw_crowd(NsGeometryPass *pass, NsInstanceSet *agents, const NsFrame *frame,
                                 NsColor color)
{
    NsColor half_as_bright = (color >> 1 & 0x7f7f7f00) | 0xff;
    draw_lit(pass, agents, frame, NS_INSTANCE_AGENT, &(NsMaterial){.lit = color, .shade = half_as_bright});
}

void ns_geometry_pass_draw_cut_faces(NsGeometryPass *pass, NsInstanceSet *objects, const NsFrame *frame)
{
    if (isinf(frame->options.cut_height))
        return;
    /* A solid's inside shows only through the cut. The offset lets a wall's foot win against its floor. */
    use_program(pass->flat_program, frame, frame->view_projection);
    ns_program_set_color(pass->flat_program, "flatColor", frame->options.palette->cut_face);
    glCullFace(GL_FRONT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-0.5F, -8);
    guint kind = NS_INSTANCE_STATIC | NS_INSTANCE_PRIMITIVE;
    ns_instance_set_draw(objects, &frame->frustum, kind, kind);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glCullFace(GL_BACK);
}

void ns_geometry_pass_draw_flat(NsGeometryPass *pass, NsInstanceSet *objects, const NsFrame *frame,
                                NsColor color)
{
    use_program(pass->flat_program, frame, frame->view_projection);
    ns_program_set_color(pass->flat_program, "flatColor", color);
    ns_instance_set_draw(objects, &frame->frustum, 0, 0);
}
