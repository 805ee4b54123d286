#include "render/shadow-map.h"

#include "render/passes.h"

static const NavVec3 SUN = {-0.4605, 0.7408, 0.4890}; /* the same as in common.glsl */

void ns_shadow_map_init(NsShadowMap *map)
{
    map->radius = 1;
    glGenFramebuffers(1, &map->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    map->texture = ns_attach_texture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16, NS_SHADOW_MAP_SIZE,
                                     NS_SHADOW_MAP_SIZE, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

void ns_shadow_map_clear(NsShadowMap *map)
{
    glDeleteFramebuffers(1, &map->framebuffer);
    glDeleteTextures(1, &map->texture);
}

static NavVec3 snap(NavVec3 position, double step)
{
    return (NavVec3){round(position.x / step) * step, round(position.y / step) * step,
                     round(position.z / step) * step};
}

bool ns_shadow_map_aim(NsShadowMap *map, const NsFrame *frame)
{
    NavBounds level = frame->camera.scene;
    if (ns_bounds_is_empty(level))
        return false;
    NavVec3 centre = ns_bounds_center(level);
    double radius = 0.56 * ns_vec3_length(ns_vec3_sub(level.max, level.min)) + 0.1;

    /* A large level gets a window that moves in coarse steps, so that most frames reuse the map. */
    double window = exp2(ceil(log2(fmax(frame->camera.distance * 2, 48))));
    if (window < radius) {
        centre = snap(ns_vec3_add_scaled(frame->eye, frame->forward, frame->camera.distance), window / 4);
        radius = window;
    }
    bool moved = radius != map->radius || ns_vec3_length(ns_vec3_sub(centre, map->centre)) > 0;
    map->centre = centre;
    map->radius = radius;
    return moved;
}

NsFrustum ns_shadow_map_frustum(const NsShadowMap *map)
{
    NavVec3 across = ns_vec3_normalize(ns_vec3_cross(ns_vec3(0, 1, 0), SUN));
    NavVec3 up = ns_vec3_normalize(ns_vec3_cross(SUN, across));
    NsFrustum frustum = {.normals = {across, ns_vec3_scale(across, -1), up, ns_vec3_scale(up, -1)}};
    for (int side = 0; side < 4; side++)
        frustum.offsets[side] = ns_vec3_dot(frustum.normals[side], map->centre) - map->radius;
    return frustum;
}

void ns_shadow_map_matrix(const NsShadowMap *map, const NsFrame *frame, mat4 matrix)
{
    float radius = (float)map->radius;
    vec3 centre;
    vec3 direction;
    mat4 view;
    ns_vec3_store(ns_vec3_sub(map->centre, frame->eye), centre);
    ns_vec3_store(ns_vec3_scale(SUN, -1), direction);
    glm_look(centre, direction, GLM_YUP, view);
    glm_ortho(-radius, radius, -radius, radius, -2 * radius, 2 * radius, matrix);
    glm_mat4_mul(matrix, view, matrix);
}
