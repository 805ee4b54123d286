#include "render/frame.h"

#include "render/program.h"

#include <string.h>

#define CELL_SIZE 64.0
#define GRID_PERIOD 1000.0
#define LEAST_HEIGHT_SPAN 6.0 /* so that a kerb is not told apart as a storey is */

/* Laid out as the `Frame` block of common.glsl. */
typedef struct FrameBlock {
    float view_projection[16];
    float forward[3], orthographic;
    float size[2], scale, near_plane;
    float grid_eye[3], focus_distance;
    int32_t eye_cell[4];
    float eye_rest[3], cell_size;
    float half_view[2], far_plane, unused;
    float middle_height, inverse_span, also_unused[2];
} FrameBlock;

NsSplitPosition ns_split_position(NavVec3 position)
{
    const double axes[3] = {position.x, position.y, position.z};
    NsSplitPosition split;
    for (int i = 0; i < 3; i++) {
        double cell = fmax(-1e9, fmin(round(axes[i] / CELL_SIZE), 1e9));
        split.cell[i] = (int32_t)cell;
        split.rest[i] = (float)(axes[i] - cell * CELL_SIZE);
    }
    return split;
}

void ns_frame_init(NsFrame *frame, const NsCamera *camera, int scale, const NsViewOptions *options)
{
    *frame = (NsFrame){
        .frustum = ns_camera_get_frustum(camera),
        .camera = *camera,
        .eye = ns_camera_get_eye(camera),
        .forward = ns_camera_get_forward(camera),
        .width = (int)camera->width * scale,
        .height = (int)camera->height * scale,
        .scale = scale,
        .options = *options,
    };
    mat4 view, projection;
    vec3 forward, up;
    ns_vec3_store(frame->forward, forward);
    ns_vec3_store(ns_camera_get_up(camera), up);
    glm_look(GLM_VEC3_ZERO, forward, up, view);
    double near, far;
    ns_camera_get_clip_range(camera, &near, &far);
    float aspect = (float)(MAX(camera->width, 1) / MAX(camera->height, 1));
    float half = (float)(camera->distance * tan(ns_radians(camera->field_of_view) / 2));
    if (camera->orthographic)
        glm_ortho(-half * aspect, half * aspect, -half, half, (float)near, (float)far, projection);
    else
        glm_perspective((float)ns_radians(camera->field_of_view), aspect, (float)near, (float)far,
                        projection);
    glm_mat4_mul(projection, view, frame->view_projection);
}

void ns_frame_upload(const NsFrame *frame, NavBounds ground, unsigned buffer)
{
    NavVec3 eye = frame->eye;
    NsSplitPosition split = ns_split_position(eye);
    double near, far;
    ns_camera_get_clip_range(&frame->camera, &near, &far);
    double half = tan(ns_radians(frame->camera.field_of_view) / 2) *
                  (frame->camera.orthographic ? frame->camera.distance : 1);
    double low = ns_bounds_is_empty(ground) ? 0 : ground.min.y;
    double high = fmax(fmin(ground.max.y, frame->options.cut_height), low);
    FrameBlock block = {
        .half_view = {(float)(half * frame->width / MAX(frame->height, 1)), (float)half},
        .far_plane = (float)far,
        .middle_height = (float)((low + high) / 2 - eye.y),
        .inverse_span = (float)(1 / fmax(high - low, LEAST_HEIGHT_SPAN)),
        .orthographic = frame->camera.orthographic ? 1.0F : 0.0F,
        .size = {(float)frame->width, (float)frame->height},
        .scale = (float)frame->scale,
        .near_plane = (float)near,
        .focus_distance = (float)frame->camera.distance,
        .cell_size = (float)CELL_SIZE,
    };
    memcpy(block.view_projection, frame->view_projection, sizeof block.view_projection);
    memcpy(block.eye_cell, split.cell, sizeof split.cell);
    memcpy(block.eye_rest, split.rest, sizeof split.rest);
    ns_vec3_store(frame->forward, block.forward);
    ns_vec3_store((NavVec3){remainder(eye.x, GRID_PERIOD), remainder(eye.y, GRID_PERIOD),
                            remainder(eye.z, GRID_PERIOD)},
                  block.grid_eye);

    glBindBufferBase(GL_UNIFORM_BUFFER, NS_FRAME_BINDING, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
