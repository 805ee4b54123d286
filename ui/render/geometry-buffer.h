/* A geometry's triangles on the GPU, flat-shaded and with their sharp edges marked. */
#ifndef NS_RENDER_GEOMETRY_BUFFER_H
#define NS_RENDER_GEOMETRY_BUFFER_H

#include "level/geometry.h"
#include "render/program.h"

/* Shares one buffer among all who draw a geometry. */
typedef struct NsGeometryCache NsGeometryCache;

NsGeometryCache *ns_geometry_cache_new(void);
void ns_geometry_cache_free(NsGeometryCache *cache);

/* Points attributes 0 to 2 of the bound vertex array at the geometry, whose positions are there relative to
 * the centre of its bounds. Pair each call with a release. */
void ns_geometry_cache_attach(NsGeometryCache *cache, NsGeometry *geometry);
void ns_geometry_cache_release(NsGeometryCache *cache, NsGeometry *geometry);

#endif
