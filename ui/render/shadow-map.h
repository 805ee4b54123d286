/* The sun's view of the part of the level round the camera's focus. It is kept until that part changes. */
#ifndef NS_RENDER_SHADOW_MAP_H
#define NS_RENDER_SHADOW_MAP_H

#include "render/frame.h"
#include "render/program.h"

enum {
    NS_SHADOW_MAP_SIZE = 2048,
};

typedef struct NsShadowMap {
    GLuint framebuffer, texture;
    NavVec3 centre;
    double radius, cut_height;
    bool is_current; /* clear it when the objects change */
} NsShadowMap;

void ns_shadow_map_init(NsShadowMap *map);
void ns_shadow_map_clear(NsShadowMap *map);

/* Chooses the part to cover. True if it moved, so that the map must be drawn again. */
bool ns_shadow_map_aim(NsShadowMap *map, const NsFrame *frame);
/* What can cast a shadow on it. */
NsFrustum ns_shadow_map_frustum(const NsShadowMap *map);
/* From positions relative to the eye to the map's clip space. */
void ns_shadow_map_matrix(const NsShadowMap *map, const NsFrame *frame, mat4 matrix);

#endif
