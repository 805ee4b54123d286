/* Objects gathered for instanced drawing: one draw call for each geometry. Putting or removing an object
 * takes time independent of how many others there are. What is out of view is not drawn: whole instances, and
 * the clusters of a large geometry. */
#ifndef NS_RENDER_INSTANCE_SET_H
#define NS_RENDER_INSTANCE_SET_H

#include "base/camera.h"
#include "model/object.h"
#include "render/geometry-buffer.h"

typedef struct NsInstanceSet NsInstanceSet;

/* Bits of an instance's kind. */
typedef enum NsInstanceKind {
    NS_INSTANCE_STATIC = 1 << 0,
    NS_INSTANCE_PRIMITIVE = 1 << 1, /* known to be a closed solid */
    NS_INSTANCE_MIRRORED = 1 << 2,
    NS_INSTANCE_GHOST = 1 << 3,
    NS_INSTANCE_OBSTACLE = 1 << 4,
    NS_INSTANCE_AGENT = 1 << 5,
    NS_INSTANCE_LADDER = 1 << 6,
    NS_INSTANCE_OPENING = 1 << 7, /* only ever outlined, since a hole shows for itself */
    NS_INSTANCE_DOOR = 1 << 8,    /* among the objects it is only outlined; its leaf is one of the movers */
} NsInstanceKind;

NsInstanceSet *ns_instance_set_new(NsGeometryCache *cache);
void ns_instance_set_free(NsInstanceSet *set);

/* These three need no GL context. Putting replaces the object with the same id. `node` narrows a mesh to one
 * node's branch, unless it is NS_MODEL_NONE. */
void ns_instance_set_put(NsInstanceSet *set, const NsObject *object, uint32_t node);
void ns_instance_set_remove(NsInstanceSet *set, NsId id);
void ns_instance_set_remove_all(NsInstanceSet *set);

bool ns_instance_set_is_empty(const NsInstanceSet *set);
NavBounds ns_instance_set_get_bounds(const NsInstanceSet *set);

/* Lets go of the geometry that no instance has any longer. */
void ns_instance_set_tidy(NsInstanceSet *set);

/* Draws, with the program in use, the instances whose kind has the bits of `mask` as in `wanted`. */
void ns_instance_set_draw(NsInstanceSet *set, const NsFrustum *frustum, guint mask, guint wanted);

#endif
