/* Draws the level's objects, lit and with shadows. Faces show from outside only, as in a game, which lets the
 * camera look into closed rooms. */
#ifndef NS_RENDER_GEOMETRY_PASS_H
#define NS_RENDER_GEOMETRY_PASS_H

#include "render/instance-set.h"
#include "render/shadow-map.h"

typedef struct NsGeometryPass {
    GLuint lit_program, flat_program;
    NsShadowMap shadow_map;
    bool shadows_current; /* clear it when the objects change */
    double shadow_cut_height;
} NsGeometryPass;

void ns_geometry_pass_init(NsGeometryPass *pass, GError **error);
void ns_geometry_pass_clear(NsGeometryPass *pass);

/* May bind another framebuffer and viewport. */
void ns_geometry_pass_cast_shadows(NsGeometryPass *pass, NsInstanceSet *objects, const NsFrame *frame);
/* `kind` is 0, or one flag other than NS_INSTANCE_PRIMITIVE and NS_INSTANCE_MIRRORED. */
void ns_geometry_pass_draw(NsGeometryPass *pass, NsInstanceSet *objects, const NsFrame *frame, guint kind);
void ns_geometry_pass_draw_crowd(NsGeometryPass *pass, NsInstanceSet *agents, const NsFrame *frame,
                                 NsColor color);
/* Fills what the height cut lays open of solids. */
void ns_geometry_pass_draw_cut_faces(NsGeometryPass *pass, NsInstanceSet *objects, const NsFrame *frame);
void ns_geometry_pass_draw_flat(NsGeometryPass *pass, NsInstanceSet *objects, const NsFrame *frame,
                                NsColor color);

#endif
