/* A geometry's triangles on the GPU, flat-shaded and with their sharp edges marked. A large one goes there a
 * part at a time. */
#ifndef NS_RENDER_GEOMETRY_BUFFER_H
#define NS_RENDER_GEOMETRY_BUFFER_H

#include "model/facets.h"
#include "render/program.h"

enum {
    NS_SLAB_CLUSTERS = 32
};

/* Holds NS_SLAB_CLUSTERS of the geometry's clusters as attributes 0 to 2. Positions are relative to the
 * centre of the geometry's bounds. */
typedef struct NsSlab {
    GLuint vertex_array, buffer;
} NsSlab;

typedef struct NsGeometryBuffer {
    NsGeometry *geometry;
    GArray *slabs; /* those that are uploaded */
    guint users;
    GList *waiting; /* its place in the cache's queue, or NULL */
} NsGeometryBuffer;

/* Shares one buffer among all who draw a geometry. */
typedef struct NsGeometryCache {
    GHashTable *buffers; /* by geometry; its owner makes it and frees it */
    GQueue waiting;
    bool is_software;
} NsGeometryCache;

/* This one needs no GL context. Pair each call with a release. */
NsGeometryBuffer *ns_geometry_cache_acquire(NsGeometryCache *cache, NsGeometry *geometry);
void ns_geometry_cache_release(NsGeometryCache *cache, NsGeometryBuffer *buffer);
/* Stops after `deadline`, in monotonic time. True if nothing is left. */
bool ns_geometry_cache_upload(NsGeometryCache *cache, gint64 deadline);

#endif
