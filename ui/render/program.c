#include "render/program.h"

#include <gio/gio.h>

static GBytes *read_shader(const char *file, GError **error)
{
    g_autofree char *path = g_strconcat(NS_RESOURCE_PATH "/shaders/", file, NULL);
    return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
}

static bool attach_shader(GLuint program, GLenum stage, const char *file, GError **error)
{
    g_autoptr(GBytes) common = read_shader("common.glsl", error);
    g_autoptr(GBytes) body = common ? read_shader(file, error) : NULL;
    if (!body)
        return false;

    const char *parts[] = {
        epoxy_is_desktop_gl() ? "#version 330 core\n" : "#version 300 es\n",
        stage == GL_VERTEX_SHADER ? "#define VERTEX_SHADER\n" : "",
        g_bytes_get_data(common, NULL),
        "#line 1\n",
        g_bytes_get_data(body, NULL),
    };
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    glCompileShader(shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[512] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "%s: %s", file, log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(GLuint program, const char *name, GError **error)
{
    GLint linked = GL_FALSE;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "%s: %s", name, log);
    }
    return linked;
}

bool ns_programs_init(NsPrograms *programs, GError **error)
{
    static const char *const FILES[NS_PROGRAM_COUNT][2] = {
        [NS_PROGRAM_BACKDROP] = {"backdrop.vert", "backdrop.frag"},
        [NS_PROGRAM_LIT] = {"geometry.vert", "geometry.frag"},
        [NS_PROGRAM_FLAT] = {"geometry.vert", "flat.frag"},
        [NS_PROGRAM_SILHOUETTE] = {"screen.vert", "silhouette.frag"},
        [NS_PROGRAM_MASK] = {"geometry.vert", "mask.frag"},
        [NS_PROGRAM_OCCLUSION] = {"screen.vert", "occlusion.frag"},
        [NS_PROGRAM_OCCLUSION_BLUR] = {"screen.vert", "occlusion-blur.frag"},
        [NS_PROGRAM_OCCLUSION_APPLY] = {"screen.vert", "occlusion-apply.frag"},
        [NS_PROGRAM_SURFACES] = {"surface.vert", "surface.frag"},
        [NS_PROGRAM_LINES] = {"line.vert", "line.frag"},
    };
    glGenVertexArrays(1, &programs->no_attributes);
    for (NsProgram i = 0; i < NS_PROGRAM_COUNT; i++) {
        GLuint program = programs->ids[i] = glCreateProgram();
        if (!attach_shader(program, GL_VERTEX_SHADER, FILES[i][0], error) ||
            !attach_shader(program, GL_FRAGMENT_SHADER, FILES[i][1], error) ||
            !link_program(program, FILES[i][1], error))
            return false;
        GLuint block = glGetUniformBlockIndex(program, "Frame");
        if (block != GL_INVALID_INDEX)
            glUniformBlockBinding(program, block, NS_FRAME_BINDING);
    }
    return true;
}

void ns_programs_clear(NsPrograms *programs)
{
    for (NsProgram i = 0; i < NS_PROGRAM_COUNT; i++)
        glDeleteProgram(programs->ids[i]);
    glDeleteVertexArrays(1, &programs->no_attributes);
}

GLuint ns_programs_use(const NsPrograms *programs, NsProgram program)
{
    glUseProgram(programs->ids[program]);
    return programs->ids[program];
}

void ns_programs_cover_picture(const NsPrograms *programs)
{
    glBindVertexArray(programs->no_attributes);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ns_program_set_float(GLuint program, const char *name, double value)
{
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void ns_program_set_vec2(GLuint program, const char *name, double x, double y)
{
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

void ns_program_set_vec3(GLuint program, const char *name, NavVec3 value)
{
    glUniform3f(glGetUniformLocation(program, name), (float)value.x, (float)value.y, (float)value.z);
}

void ns_program_set_color(GLuint program, const char *name, NsColor color)
{
    float channels[4];
    ns_color_unpack(color, channels);
    glUniform4fv(glGetUniformLocation(program, name), 1, channels);
}

void ns_program_set_matrix(GLuint program, const char *name, const float *columns)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns);
}

void ns_program_set_cut(GLuint program, double height)
{
    ns_program_set_float(program, "cutHeight", fmin(height, 1e9));
}

void ns_vertex_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset)
{
    const void *pointer = (const void *)offset;
    glEnableVertexAttribArray(location);
    if (type == GL_INT)
        glVertexAttribIPointer(location, count, type, (GLsizei)stride, pointer);
    else
        glVertexAttribPointer(location, count, type, type != GL_FLOAT, (GLsizei)stride, pointer);
}

static uint32_t pack_component(double value)
{
    return (uint32_t)lrint(value * 511) & 0x3ff;
}

uint32_t ns_pack_normal(NavVec3 normal)
{
    return pack_component(normal.x) | pack_component(normal.y) << 10 | pack_component(normal.z) << 20;
}
