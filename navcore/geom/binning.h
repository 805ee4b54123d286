/* Sorts an object's triangles into the tiles that they can affect. Threads may each take a batch of them. */
#ifndef NAVCORE_GEOM_BINNING_H
#define NAVCORE_GEOM_BINNING_H

#include "base/map.h"
#include "geom/placement.h"

typedef struct NavBinning {
    double cell_size;
    double reach;         /* a tile gets the triangles within this many cells of it */
    NavTileWindow window; /* of a vast object, only these tiles get any */
} NavBinning;

/* Consecutive triangles of an object. Start it with an allocator, and clear its pool afterwards. */
typedef struct NavBatch {
    NavPool pool;
    uint32_t first, end;
    NavMap lists; /* of its triangles, by tile */
} NavBatch;

/* The tiles within `reach` cells of a box. */
NavTileWindow nav_tiles_round(NavBounds bounds, double cell_size, double reach);
/* True if the object goes whole into each tile that it touches, so that its batches are no work. */
bool nav_is_binned_whole(const NavBinning *binning, const NavPlacement *placement);
/* NAV_ERROR_LIMIT means too many tiles, here and below. */
NavStatus nav_batch_sort(NavBatch *batch, const NavBinning *binning, const NavPlacement *placement);
/* Makes the bins from all the object's batches, sorted and in order. Where they were cut changes no bin. */
NavStatus nav_fill_bins(NavBinnedObject *binned, const NavBinning *binning, NavBatch *batches, size_t count);

#endif
