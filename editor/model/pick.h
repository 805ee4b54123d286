/* Rays against a level's geometry, for clicks, zooming to the cursor and probes. */
#ifndef NS_MODEL_PICK_H
#define NS_MODEL_PICK_H

#include "model/level.h"

G_BEGIN_DECLS

typedef enum NsPickFlags {
    NS_PICK_ANY = 0,
    NS_PICK_STATIC = 1 << 0,      /* only what is baked */
    NS_PICK_FRONT_FACES = 1 << 1, /* pass through faces seen from behind */
    NS_PICK_BACK_FACES = 1 << 2,  /* pass through faces seen from the front */
    NS_PICK_GHOSTS = 1 << 3,      /* cuts, placeholders and obstacles too */
    NS_PICK_SHOWN_PARTS = 1 << 4, /* pass through the hidden parts of meshes */
} NsPickFlags;

typedef struct NsHit {
    NavVec3 position;
    NavVec3 normal; /* of unit length, toward the face's outside */
    double distance;
    const NsObject *object; /* lives as long as the level */
    guint instance;
    uint32_t triangle;
} NsHit;

/* The first face along the ray within `max_distance`, which may be INFINITY. */
gboolean ns_level_pick(const NsLevel *level, NsRay ray, double max_distance, NsPickFlags flags, NsHit *hit);

typedef gboolean (*NsObjectFilter)(const NsObject *object, gpointer user);
/* Passes through the objects that `filter` turns down. */
gboolean ns_level_pick_filtered(const NsLevel *level, NsRay ray, double max_distance, NsPickFlags flags,
                                NsObjectFilter filter, gpointer user, NsHit *hit);
/* Whether a pick with these flags can meet it. */
gboolean ns_instance_is_picked(const NsObject *object, guint index, NsPickFlags flags);
/* The corners of a triangle in the world, counter-clockwise from outside. */
void ns_instance_get_triangle(const NsInstance *instance, uint32_t triangle, NavVec3 corners[3]);

G_END_DECLS

#endif
