/* The link cache holds a tile's measurements that do not depend on the limits on links: ledges,
 * gaps, walks and sweeps. Each is made when first needed, so a slider measures only what its limits newly
 * allow. A fresh bake runs the same code with an empty cache, and gives the same links. */
#ifndef NAVCORE_BAKE_LINKS_CACHE_H
#define NAVCORE_BAKE_LINKS_CACHE_H

#include "bake/links/segment-link.h"
#include "base/map.h"
#include "geom/placement.h"
#include "mesh/mesh.h"

#include <navcore/query.h>

/* A lane is a level ray out from the mesh's border. In lane space X runs along it, Z to its side, and Y is
 * the world's. */
typedef struct NavLane {
    NavPoint origin;
    double x, z;
    bool is_from_corner; /* from a corner, rather than square to a border */
} NavLane;

/* Where a floor ends on a lane. */
typedef struct NavLedge {
    double at, y;
    NavVec3 edge[2]; /* of the face there, in lane space */
    bool is_fenced;  /* something too high to step on stands near it */
} NavLedge;

/* Where a lane comes over the mesh. */
typedef struct NavLanding {
    NavPoint point;
    double at;
} NavLanding;

static inline bool nav_is_same_landing(const NavLanding *a, const NavLanding *b)
{
    return a->point.polygon == b->point.polygon && a->at == b->at;
}

enum {
    NAV_RUN_UPS = 3,
    NAV_END_MOVES = 3
};

typedef enum NavAnswer {
    NAV_UNTRIED,
    NAV_YES,
    NAV_NO,
} NavAnswer;

/* A jump from one run-up. */
typedef struct NavCachedAttempt {
    NavPoint start, first_end, end; /* the last is where the end moved for the body to clear */
    double nearest;                 /* along the lane, of the first end */
    /* Under the start and under each end that was tried, if objects have rules of their own. */
    const NavPlacement *start_object, *end_objects[1 + NAV_END_MOVES];
    NavArc arc;
    uint8_t end_count;
    uint8_t is_short_walk, is_clear; /* NavAnswer */
} NavCachedAttempt;

/* A possible link from a lane's ledge to one landing. Indices into the cache count from 1, and 0 is none. */
typedef struct NavCachedCandidate {
    NavLanding landing;
    double far_at, rise, gap; /* of the far ledge, as built. With no gap that is 0 */
    bool is_valid;            /* the landing is just across a gap, or more than a step down */
    uint32_t attempts[NAV_RUN_UPS];
    uint32_t next; /* of the same lane */
} NavCachedCandidate;

/* A lane that has a ledge. */
typedef struct NavCachedLane {
    NavLane lane;
    NavLedge ledge;
    /* Of a lane for vaults: the level at which the body clears what is at the ledge, and how far the ground
     * rises within the body's width. */
    double top, side_rise;
    uint32_t first_candidate; /* or its first vault */
    bool follows;             /* the previous entry is the lane beside this one */
} NavCachedLane;

typedef NAV_ARRAY(NavCachedLane) NavCachedLaneArray;

/* A possible vault from a lane to one landing. */
typedef struct NavCachedVault {
    NavLanding landing;
    NavPoint start, end;
    const NavPlacement *start_object, *end_object; /* if objects have rules of their own */
    double top, depth, far_y;                      /* as built */
    NavArc arc;
    bool is_valid; /* the body clears it, and it saves a walk */
    uint32_t next; /* of the same lane */
} NavCachedVault;

/* A lane from a corner to a border. */
typedef struct NavCachedTarget {
    NavEdgeRef border;
    uint32_t lane; /* or 0 */
    uint32_t next; /* of the same corner */
} NavCachedTarget;

/* A corner of the mesh that juts out. */
typedef struct NavCachedCorner {
    NavPoint corner;
    NavVec3 arriving, leaving; /* the headings of its borders */
    uint32_t first_target;
} NavCachedCorner;

typedef struct NavLinkCache {
    NavPool pool;
    uint64_t fingerprint; /* a hash of all that the cache depends on */
    bool has_lanes, has_vault_lanes;
    size_t border_lane_count; /* the lanes from corners come after those */
    NavCachedLaneArray lanes, vault_lanes;
    NAV_ARRAY(NavCachedVault) vaults;
    NAV_ARRAY(NavCachedCandidate) candidates;
    NAV_ARRAY(NavCachedAttempt) attempts;
    NAV_ARRAY(NavCachedCorner) corners;
    NAV_ARRAY(NavCachedTarget) targets;
    NavMap verdicts; /* by a hash of a segment link and a test of it, a pointer to a bool */
} NavLinkCache;

/* NULL when memory runs out. */
NavLinkCache *nav_link_cache_create(const NavAllocator *allocator, uint64_t fingerprint);
void nav_link_cache_destroy(NavLinkCache *link_cache);
/* In bytes. */
size_t nav_link_cache_size(const NavLinkCache *link_cache);

#endif
