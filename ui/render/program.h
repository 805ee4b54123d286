/* Shader programs and vertex layouts, for what OpenGL 3.3 core and OpenGL ES 3.0 have in common. */
#ifndef NS_RENDER_PROGRAM_H
#define NS_RENDER_PROGRAM_H

#include "base/vec.h"
#include "render/palette.h"

#include <epoxy/gl.h>
#include <glib.h>

enum {
    NS_FRAME_BINDING = 0,
};

typedef enum NsProgram {
    NS_PROGRAM_BACKDROP,
    NS_PROGRAM_LIT,
    NS_PROGRAM_FLAT,
    NS_PROGRAM_MASK,
    NS_PROGRAM_SILHOUETTE,
    NS_PROGRAM_OCCLUSION,
    NS_PROGRAM_OCCLUSION_BLUR,
    NS_PROGRAM_OCCLUSION_APPLY,
    NS_PROGRAM_SURFACES,
    NS_PROGRAM_LINES,
    NS_PROGRAM_COUNT,
} NsProgram;

typedef struct NsPrograms {
    GLuint ids[NS_PROGRAM_COUNT];
    GLuint no_attributes; /* a vertex array */
} NsPrograms;

/* Builds them from the files of ui/shaders. Clear them after a failure too. */
bool ns_programs_init(NsPrograms *programs, GError **error);
void ns_programs_clear(NsPrograms *programs);
GLuint ns_programs_use(const NsPrograms *programs, NsProgram program);
/* Draws one triangle over the whole picture. The program in use makes its corners. */
void ns_programs_cover_picture(const NsPrograms *programs);

/* These set a uniform of the program in use. */
void ns_program_set_float(GLuint program, const char *name, double value);
void ns_program_set_vec2(GLuint program, const char *name, double x, double y);
void ns_program_set_vec3(GLuint program, const char *name, NavVec3 value);
void ns_program_set_color(GLuint program, const char *name, NsColor color);
void ns_program_set_matrix(GLuint program, const char *name, const float *columns);
/* `height` is above the eye, and may be INFINITY. */
void ns_program_set_cut(GLuint program, double height);

/* Points an attribute at the bound buffer. Integer types are normalised, except GL_INT. */
void ns_vertex_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset);
/* A unit or zero vector as GL_INT_2_10_10_10_REV. */
uint32_t ns_pack_normal(NavVec3 normal);

static inline void ns_vec3_store(NavVec3 a, float out[3])
{
    out[0] = (float)a.x;
    out[1] = (float)a.y;
    out[2] = (float)a.z;
}

#endif
