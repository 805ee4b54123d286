/* One worker's scratch memory, and the stages that turn a tile's slices into its polygons. */
#ifndef NAVCORE_BAKE_WORKSHOP_H
#define NAVCORE_BAKE_WORKSHOP_H

#include "bake/crew.h"
#include "bake/drafting.h"
#include "bake/heights.h"
#include "bake/outline.h"
#include "bake/stages.h"

typedef struct NavWorkshop {
    NavPool pool;
    NavStopwatch watch;
    NavCrew *crew;      /* that can stop it partway through a heavy tile, or NULL */
    NavStatus failure;  /* why finding chains or floors returned false */
    NavMargins margins; /* of the latest tile */
    NavSlices slices;
    NavProfile profile;
    NavField field;
    NavRegion region;
    NavOutliner outliner;
    NavTriangulation triangulation;
    NavHeightFitter fitter;
    NavDrafter drafter;
} NavWorkshop;

/* The workshop must not move afterwards. Clearing its pool ends it. */
void nav_workshop_init(NavWorkshop *shop, const NavAllocator *allocator, const NavAgentLimits *limits,
                       const NavKernels *kernels);
/* Leaves a line's chains in the profile. It must be an axis's first line, or follow the one before. */
bool nav_workshop_find_chains(NavWorkshop *shop, const NavSlices *slices, int axis, int32_t line);
/* If the tile is one level floor and nothing else, leaves its outline in the outliner. */
bool nav_workshop_outline_plain_tile(NavWorkshop *shop, const NavSlices *slices, bool *is_plain);
/* The stages up to the field, without its clearances. */
bool nav_workshop_find_floors(NavWorkshop *shop, const NavSlices *slices);
/* Leaves the polygons in the drafter. After a failure the workshop is good for nothing but clearing. */
NavStatus nav_workshop_draft_tile(NavWorkshop *shop, const NavSlices *slices, int32_t tile_x, int32_t tile_z);

#endif
