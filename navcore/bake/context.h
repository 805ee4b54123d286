/* One worker's scratch memory, and the stages that turn a tile's triangles into its polygons. */
#ifndef NAVCORE_BAKE_CONTEXT_H
#define NAVCORE_BAKE_CONTEXT_H

#include "bake/contour/contour.h"
#include "bake/detail/detail-mesh.h"
#include "bake/tile-builder.h"

typedef struct NavBakeContext {
    NavPool pool;
    NavStopwatch watch;
    NavMargins margins; /* of the latest tile */
    NavFaces faces;
    NavAgentLimits standing_limits;
    NavBoundary boundary, standing;
    NavHeightfield field;
    NavContourBuilder contours;
    NavContours lines; /* the current region's, for the triangulation */
    NavTriangulation triangulation;
    NavDetailBuilder detail;
    NavTileBuilder tile_builder;
} NavBakeContext;

/* The context must not move afterwards. Clearing its pool ends it. */
void nav_context_init(NavBakeContext *context, const NavAllocator *allocator, const NavAgentLimits *limits);
/* Finds the boundary and the cells of the loaded faces. Floors that no agent could get to are usually left
 * out. `spacing` is as for nav_heightfield_rasterise(). */
NavStatus nav_context_find_ground(NavBakeContext *context, bool takes_all_floors, double spacing);
/* Leaves the polygons in the tile builder. `bins` are as for nav_faces_load(). After a failure the context
 * can only be cleared. */
NavStatus nav_context_build_tile(NavBakeContext *context, NavTiling tiling, const NavTileBin *const *bins,
                                 size_t bin_count);
/* The same, with the same result: see avx2.h. A context must keep to one of the two. */
NavStatus nav_context_build_tile_avx2(NavBakeContext *context, NavTiling tiling,
                                      const NavTileBin *const *bins, size_t bin_count);

#endif
