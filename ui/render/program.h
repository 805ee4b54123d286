/* Shader programs and vertex layouts, for OpenGL 3.3 core. */
#ifndef NS_RENDER_PROGRAM_H
#define NS_RENDER_PROGRAM_H

#include "render/palette.h"
#include "render/vector.h"

#include <epoxy/gl.h>
#include <glib.h>

enum {
    NS_FRAME_BINDING = 0,
};

/* Builds a program from two files of ui/shaders. Returns 0 on failure, or if `*error` is set already, so that
 * several can be built before one check. */
GLuint ns_program_new(const char *vertex_file, const char *fragment_file, GError **error);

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

#endif
