#include "render/sketch-buffer.h"

void ns_sketch_create_vertex_array(NsSketchPart part, GLuint *vertex_array, GLuint *buffer)
{
    glGenVertexArrays(1, vertex_array);
    glGenBuffers(1, buffer);
    glBindVertexArray(*vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, *buffer);
    if (part == NS_SKETCH_SURFACES) {
        size_t stride = sizeof(NsSurfaceVertex);
        ns_vertex_attribute(0, 3, GL_FLOAT, stride, offsetof(NsSurfaceVertex, position));
        ns_vertex_attribute(1, 4, GL_UNSIGNED_BYTE, stride, offsetof(NsSurfaceVertex, color));
        ns_vertex_attribute(2, 4, GL_INT_2_10_10_10_REV, stride, offsetof(NsSurfaceVertex, normal));
        return;
    }
    size_t stride = sizeof(NsLineVertex);
    ns_vertex_attribute(0, 3, GL_FLOAT, stride, offsetof(NsLineVertex, start));
    ns_vertex_attribute(1, 3, GL_FLOAT, stride, offsetof(NsLineVertex, end));
    ns_vertex_attribute(2, 4, GL_UNSIGNED_BYTE, stride, offsetof(NsLineVertex, color));
    ns_vertex_attribute(3, 4, GL_INT_2_10_10_10_REV, stride, offsetof(NsLineVertex, ground_normal));
    ns_vertex_attribute(4, 1, GL_FLOAT, stride, offsetof(NsLineVertex, width));
}

void ns_sketch_buffer_upload(NsSketchBuffer *buffer, const NsSketch *sketch)
{
    buffer->origin = sketch->origin;
    for (NsSketchPart part = 0; part < NS_SKETCH_PART_COUNT; part++) {
        GArray *vertices = sketch->vertices[part];
        if (!buffer->buffers[part])
            ns_sketch_create_vertex_array(part, &buffer->vertex_arrays[part], &buffer->buffers[part]);
        glBindBuffer(GL_ARRAY_BUFFER, buffer->buffers[part]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertices->len * g_array_get_element_size(vertices),
                     vertices->data, GL_DYNAMIC_DRAW);
        buffer->vertex_counts[part] = (GLsizei)vertices->len;
    }
}

void ns_sketch_buffer_clear(NsSketchBuffer *buffer)
{
    glDeleteVertexArrays(NS_SKETCH_PART_COUNT, buffer->vertex_arrays);
    glDeleteBuffers(NS_SKETCH_PART_COUNT, buffer->buffers);
    *buffer = (NsSketchBuffer){0};
}

GLuint ns_sketch_use_program(const NsFrame *frame, NsSketchPart part, NsSketchStyle style)
{
    GLuint program =
        ns_programs_use(frame->programs, part == NS_SKETCH_LINES ? NS_PROGRAM_LINES : NS_PROGRAM_SURFACES);
    ns_program_set_vec2(program, "reach", style.reach.plan, style.reach.height);
    ns_program_set_float(program, "opacity", style.opacity);
    ns_program_set_float(program, "grey", style.grey);
    ns_program_set_float(program, "byHeight", style.by_height);
    ns_program_set_cut(program, (style.cut ? frame->options.cut_height : INFINITY) - frame->eye.y);
    return program;
}

void ns_sketch_buffer_draw(const NsSketchBuffer *buffer, const NsFrame *frame, NsSketchPart part,
                           NsSketchStyle style)
{
    if (buffer->vertex_counts[part] == 0)
        return;
    ns_program_set_vec3(ns_sketch_use_program(frame, part, style), "origin",
                        ns_vec3_sub(buffer->origin, frame->eye));
    glBindVertexArray(buffer->vertex_arrays[part]);
    glDrawArrays(GL_TRIANGLES, 0, buffer->vertex_counts[part]);
}
