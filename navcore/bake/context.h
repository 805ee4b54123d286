/* One worker's scratch memory, and the stages that turn a tile's slices into its polygons. */
#ifndef NAVCORE_BAKE_CONTEXT_H
#define NAVCORE_BAKE_CONTEXT_H

#include "bake/contour/builder.h"
#include "bake/detail/detail-mesh.h"
#include "bake/job-queue.h"
#include "bake/stages.h"
#include "bake/tile-builder.h"

typedef struct NavBakeContext {
    NavPool pool;
    NavStopwatch watch;
    NavJobQueue *queue; /* that can stop it partway through a heavy tile, or NULL */
    NavStatus failure;  /* why finding runs or building the heightfield returned false */
    NavMargins margins; /* of the latest tile */
    NavSlices slices;
    NavScanline scanline;
    NavHeightfield field;
    NavRegion region;
    NavContourBuilder builder;
    NavTriangulation triangulation;
    NavDetailBuilder detail;
    NavTileBuilder tile_builder;
} NavBakeContext;

/* The context must not move afterwards. Clearing its pool ends it. */
void nav_context_init(NavBakeContext *context, const NavAllocator *allocator, const NavAgentLimits *limits,
                      const NavKernels *kernels);
/* Leaves a line's runs in the scanline. It must be an axis's first line, or follow the one before. */
bool nav_context_find_runs(NavBakeContext *context, const NavSlices *slices, int axis, int32_t line);
/* If the tile is one level floor and nothing else, leaves its contour in the contour builder. */
bool nav_context_contour_flat_tile(NavBakeContext *context, const NavSlices *slices, bool *is_flat);
/* The stages up to the heightfield, without erosion. */
bool nav_context_build_heightfield(NavBakeContext *context, const NavSlices *slices);
/* Leaves the polygons in the tile builder. After a failure the context can only be cleared. */
NavStatus nav_context_build_tile(NavBakeContext *context, const NavSlices *slices, int32_t tile_x,
                                 int32_t tile_z);

#endif
