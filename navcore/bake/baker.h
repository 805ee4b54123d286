/* What a baker keeps between bakes: its objects, and each tile's results stage by stage.
 *
 * Tiles are 128 cells across and fixed to the world. Each is baked with some padding and
 * independently of the others, so the thread count and the order of edits cannot change the bytes. The stages
 * are:
 * - sort (sort.c, geom/binning): bin each object's triangles by tile;
 * - faces (faces/): load a tile's triangles, and index them;
 * - floors (heightfield/): sample them on a coarse grid, to find the storeys that may have a mesh;
 * - boundary (boundary/): find the exact lines where their ground ends, steps or changes area;
 * - clearance and regions (heightfield/): erode by the agent's radius, and join what is left into regions;
 * - contours (contour/): trace and simplify the regions' borders;
 * - polygons (geom/triangulate, geom/merge-polygons): triangulate, and merge into convex polygons;
 * - heights (detail/): add the detail mesh;
 * - join (assemble.c): stitch the seams and remove islands;
 * - links (links/): generate drops, jumps and vaults;
 * - doors (doors.c): part each door's ground from the rest.
 *
 * context.c runs one tile through the stages up to heights. */
#ifndef NAVCORE_BAKE_BAKER_H
#define NAVCORE_BAKE_BAKER_H

#include "bake/links/cache.h"
#include "bake/links/linker.h"
#include "bake/margins.h"
#include "bake/prune.h"
#include "bake/stages.h"
#include "base/map.h"
#include "geom/triangle-grid.h"
#include "mesh/mesh.h"

#include <navcore/bake.h>
#include <navcore/carve.h>

/* The fraction of a bake that is done once its tiles are built, if it generates links. */
#define NAV_PROGRESS_BEFORE_LINKS 0.5

/* The baker's state for one tile that geometry reaches, or did. Its tiles are NULL where nothing is
 * walkable. */
typedef struct NavSlot {
    int32_t x, z;
    NAV_ARRAY(const NavTileBin *) bins;
    NavAgentLimits limits; /* that `built` was made for */
    NavMargins margins;
    NavTile *built, *stitched;
    NavPruned large, reached; /* without the small islands, and then without what no anchor leads to */
    bool needs_build, needs_stitch;
    bool has_changed; /* `built` has changed, and the neighbours are not yet marked for stitching */
    bool is_pending;

    uint64_t revision;         /* new whenever `bins` or `large` changes */
    NavColliderTile *collider; /* of `bins`, once a bake has been assembled */
    NavLinkCache *link_cache;  /* if the cache budget has room */
    NavTileSegmentLinks segment_links;
    uint64_t segment_links_fingerprint; /* a hash of all that the segment links depend on */
} NavSlot;

/* The last removal of islands, which the next one starts from. */
typedef struct NavIslandFilter {
    NavSelection selection;
    NavMesh *result;
} NavIslandFilter;

struct NavBaker {
    NavPool pool;
    NavMap placements;            /* by id */
    NAV_ARRAY(uint64_t) unbinned; /* ids that may not be in the slots yet */
    bool are_all_unbinned;
    size_t link_rule_count; /* how many placements have link rules of their own */
    size_t bounds_count;
    NavTileWindow window; /* round the bounds */
    bool is_window_known;
    NAV_ARRAY(NavLink) links;             /* the manual ones, by rising id */
    NAV_ARRAY(struct NavBakerLift) lifts; /* likewise */
    NavMap anchors;                       /* by id, a NavVec3 */
    NAV_ARRAY(NavMeshDoor) doors;         /* by rising id */
    NavCarver *door_carver;               /* made on first use */

    NavMap slots_by_key;
    NAV_ARRAY(NavSlot *) slots;
    NAV_ARRAY(NavSlot *) pending; /* those that need work or are vacant; it has room for all */
    bool are_slots_sorted;
    size_t bin_count; /* in all the slots */
    atomic_size_t cached_bytes;
    _Atomic uint64_t latest_revision;
    NavMesh *whole; /* of the stitched tiles */
    NavIslandFilter large, reached;
    NavLinker linker;

    NavSettings settings; /* that the slots are for */
    bool has_bounds;      /* that the slots are for */
    NavStopwatch watch;
    size_t tiles_built;
};

/* Brings the slots up to date with the objects and the settings, in the tiles' order. */
NavStatus nav_baker_update_slots(NavBaker *baker, const NavSettings *resolved, NavWorkers workers,
                                 NavError *error);
/* Bins the objects that are not in the slots yet. A failure clears the slots. */
NavStatus nav_baker_sort_objects(NavBaker *baker, NavWorkers workers, NavError *error);
/* NAV_ERROR_LIMIT means too many tiles. */
NavStatus nav_baker_add_bins(NavBaker *baker, const NavBinnedObject *binned);
/* Takes an object's bins out of the slots. */
void nav_baker_unbin(NavBaker *baker, NavPlacement *placement);
void nav_baker_clear_slots(NavBaker *baker);
void nav_baker_mark_pending(NavBaker *baker, NavSlot *slot);
/* Call it once the pending slots are built and stitched. */
void nav_baker_clear_pending(NavBaker *baker);
void nav_baker_clear_filter(NavBaker *baker, NavIslandFilter *filter);
/* Makes the next bake join all the tiles from scratch. */
void nav_baker_forget_meshes(NavBaker *baker);
/* Takes a slot's link cache, or NULL, out of the slot and the cache budget. */
NavLinkCache *nav_baker_take_link_cache(NavBaker *baker, NavSlot *slot);
/* Puts the bins in the order of nav_placement_compare(). */
void nav_slot_sort_bins(NavSlot *slot);
/* Takes over the reference to `stitched`. */
void nav_baker_set_stitched(NavBaker *baker, NavSlot *slot, NavTile *stitched);

/* Builds the tiles that need it, on the workers. It fills in `error` only for NAV_ERROR_LIMIT. */
NavStatus nav_baker_build_tiles(NavBaker *baker, const NavBakeOptions *options, NavError *error);
/* Stitches and prunes what changed, and makes the mesh. */
NavStatus nav_baker_assemble(NavBaker *baker, const NavBakeOptions *options, NavMesh **mesh);
/* Replaces a new mesh by one with the doors, or by NULL. It fills in `error` only for NAV_ERROR_LIMIT. */
NavStatus nav_baker_add_doors(NavBaker *baker, NavMesh **mesh, NavError *error);

bool nav_baker_generates_links(const NavBaker *baker);
NavStatus nav_baker_check_link_reach(const NavBaker *baker, NavError *error);
/* `mesh` has the slots' large islands. Adds to `links`, which holds the manual ones and is in `scratch`. */
NavStatus nav_baker_generate_links(NavBaker *baker, const NavBakeOptions *options, NavMesh *mesh,
                                   NavPool *scratch, NavLinkArray *links);

/* Marks each island that an anchor is on, or that links lead to from one. False when memory runs out. */
bool nav_baker_mark_reached(const NavBaker *baker, const NavMesh *mesh, bool *is_reached);

static inline NavSlot *nav_baker_slot(const NavBaker *baker, int32_t x, int32_t z)
{
    return nav_map_get(&baker->slots_by_key, nav_tile_key(x, z));
}

#endif
