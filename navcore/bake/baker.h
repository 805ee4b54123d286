/* What a baker keeps between bakes: its objects, and each tile's results stage by stage. */
#ifndef NAVCORE_BAKE_BAKER_H
#define NAVCORE_BAKE_BAKER_H

#include "bake/links/notebook.h"
#include "bake/links/ribbon.h"
#include "bake/margins.h"
#include "bake/prune.h"
#include "bake/slices.h"
#include "bake/stages.h"
#include "base/map.h"
#include "geom/triangle-grid.h"
#include "mesh/mesh.h"

#include <navcore/bake.h>

/* The share of a bake that is done once its tiles are built, if it generates links. */
#define NAV_PROGRESS_BEFORE_LINKS 0.5

/* A tile of the grid that geometry reaches, or did. Its tiles are NULL where nothing is walkable. */
typedef struct NavSlot {
    int32_t x, z;
    NAV_ARRAY(const NavTileBin *) shares;
    NavSlices *slices;     /* if the cache has room for them */
    NavAgentLimits limits; /* that `built` was made for */
    NavMargins margins;
    NavTile *built, *stitched;
    NavPruned large, reached; /* without the small islands, and then without what no anchor leads to */
    bool needs_build, needs_stitch;
    bool has_changed; /* `built` has, and the neighbours have not been told */
    bool is_pending;

    uint64_t revision;         /* new whenever `shares` or `large` changes */
    NavColliderTile *collider; /* of `shares`, once a bake has been assembled */
    NavNotebook *notes;        /* if the cache has room for them */
    NavRibbon *ribbons;
    size_t ribbon_count;
    uint64_t ribbons_fingerprint; /* of all that they were made from */
} NavSlot;

/* The last removal of islands, which the next one starts from. */
typedef struct NavSieve {
    NavSelection selection;
    NavMesh *result;
} NavSieve;

struct NavBaker {
    NavPool pool;
    NavMap placements;            /* by id */
    NAV_ARRAY(uint64_t) unshared; /* ids that may not be in the slots yet */
    bool are_all_unshared;
    size_t link_rule_count; /* of placements that have them */
    size_t bounds_count;
    NAV_ARRAY(NavLink) links; /* the manual ones, by rising id */
    NavMap anchors;           /* by id, a NavVec3 */

    NavMap slots_by_key;
    NAV_ARRAY(NavSlot *) slots;
    NAV_ARRAY(NavSlot *) pending; /* those that need work or are vacant; it has room for all */
    bool are_slots_sorted;
    size_t share_count; /* in all the slots */
    atomic_size_t cached_bytes;
    _Atomic uint64_t latest_revision;
    NavMesh *whole; /* of the stitched tiles */
    NavSieve large, reached;

    NavSettings settings; /* that the slots are for */
    bool has_bounds;      /* likewise */
    NavStopwatch watch;
    size_t tiles_built;
};

/* Brings the slots up to date with the objects and the settings, in the tiles' order. */
NavStatus nav_baker_update_slots(NavBaker *baker, const NavSettings *resolved, NavError *error);
/* Takes an object's shares out of the slots. */
void nav_baker_withdraw(NavBaker *baker, NavPlacement *placement);
void nav_baker_clear_slots(NavBaker *baker);
void nav_baker_mark_pending(NavBaker *baker, NavSlot *slot);
/* Call it once the pending slots are built and stitched. */
void nav_baker_settle_slots(NavBaker *baker);
void nav_baker_clear_sieve(NavBaker *baker, NavSieve *sieve);
/* Has the next bake join all the tiles. */
void nav_baker_forget_meshes(NavBaker *baker);
void nav_baker_forget_slices(NavBaker *baker, NavSlot *slot);
/* Moves a slot's notes, or NULL, out of the cache. */
NavNotebook *nav_baker_take_notes(NavBaker *baker, NavSlot *slot);
/* Puts the shares in the order of nav_placement_compare(). */
void nav_slot_sort_shares(NavSlot *slot);
/* Takes over the reference to `stitched`. */
void nav_baker_set_stitched(NavBaker *baker, NavSlot *slot, NavTile *stitched);

/* Builds the tiles that need it, on the workers. It fills in `error` only for NAV_ERROR_LIMIT. */
NavStatus nav_baker_build_tiles(NavBaker *baker, const NavBakeOptions *options, NavError *error);
/* Stitches and prunes what changed, and makes the mesh. */
NavStatus nav_baker_assemble(NavBaker *baker, const NavBakeOptions *options, NavMesh **mesh);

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
