/* What a query has learnt of the sight lines between a mesh's pivots. Each entry is made on first use and
 * depends on the mesh alone, so the order of searches changes only their speed. */
#ifndef NAVCORE_QUERY_VISIBILITY_GRAPH_H
#define NAVCORE_QUERY_VISIBILITY_GRAPH_H

#include "query/intervals.h"

#define NAV_NO_SPOT UINT32_MAX
#define NAV_UNKNOWN_SPOT (NAV_NO_SPOT - 1)

/* The first two say which way a taut path that arrives at a spot sweeps from its wall. */
typedef enum NavSightKind {
    NAV_SIGHT_RIGHTWARD,
    NAV_SIGHT_LEFTWARD,
    NAV_SIGHT_VISTA,
    NAV_SIGHT_NONE,
} NavSightKind;

/* An outlook is a run of these, up to one of no kind. It goes by the index of the first, or 0 until made. */
typedef struct NavSight {
    uint32_t index; /* of a spot or a vista */
    uint32_t kind : 2;
    uint32_t polygons : 30; /* on the way to a spot, or 0 until a path has gone there */
} NavSight;

/* A pivot, once for all its tiles. A search spends its time waiting for these, so they are small. */
typedef struct NavSpot {
    NavVec2 place;
    uint32_t outlooks[2]; /* by the kind of sight that led here */
    uint32_t turns[2];    /* for the searches from each end */
} NavSpot;

/* The rest of a spot. */
typedef struct NavSpotWalls {
    float onward[2], back[2];
    NavEdgeRef leaving, arriving;
} NavSpotWalls;

/* A beam that its outlook did not follow, since it leads far or into a pocket. */
typedef struct NavVista {
    uint32_t pocket, outlook;
    NavBeam beam;
    NavVec2 a, b; /* the ways to the ends of its edge */
} NavVista;

typedef struct NavAtlasTile {
    uint32_t edition, first_pivot;
} NavAtlasTile;

typedef struct NavAtlas {
    NavBeams beams;
    NAV_ARRAY(NavAtlasTile) tiles;
    NavIndexArray spots_by_pivot;
    NAV_ARRAY(NavSpot) spots;
    NAV_ARRAY(NavSpotWalls) walls;
    NAV_ARRAY(NavSight) sights;
    NAV_ARRAY(NavVista) vistas;
    NavPolygonArray polygons; /* lists that run back to a spot, each ended by a zero */
    uint32_t edition;
} NavAtlas;

/* Call it when the mesh goes. It keeps its memory. */
void nav_atlas_forget(NavAtlas *atlas);
/* These are false when memory runs out. The first starts a search. */
bool nav_atlas_open(NavAtlas *atlas, NavPool *pool, const NavMesh *mesh);
bool nav_atlas_add_spot(NavAtlas *atlas, NavGlimpse glimpse, uint32_t *spot);
bool nav_atlas_look_past(NavAtlas *atlas, uint32_t spot, NavSightKind kind);
bool nav_atlas_look_through(NavAtlas *atlas, uint32_t spot, uint32_t vista);
/* Lists the polygons of a sight in one of a spot's outlooks, or in a vista's beyond that. */
bool nav_atlas_retrace(NavAtlas *atlas, uint32_t spot, NavSightKind kind, NavSight *sight);

static inline uint32_t nav_atlas_known_spot(const NavAtlas *atlas, NavGlimpse glimpse)
{
    NavAtlasTile tile = atlas->tiles.items[glimpse.tile];
    return tile.edition == atlas->edition ? atlas->spots_by_pivot.items[tile.first_pivot + glimpse.pivot]
                                          : NAV_UNKNOWN_SPOT;
}

/* Gives NAV_NO_SPOT where no path bends. */
static inline bool nav_atlas_find_spot(NavAtlas *atlas, NavGlimpse glimpse, uint32_t *spot)
{
    *spot = nav_atlas_known_spot(atlas, glimpse);
    return *spot != NAV_UNKNOWN_SPOT || nav_atlas_add_spot(atlas, glimpse, spot);
}

/* NAV_SIGHT_NONE if a path that arrives that way cannot bend round the spot. */
static inline NavSightKind nav_spot_sight_kind(const NavSpotWalls *walls, NavVec2 ahead)
{
    NavVec2 onward = {walls->onward[0], walls->onward[1]}, back = {walls->back[0], walls->back[1]};
    return nav_way_is_left_or_along(onward, ahead) ? NAV_SIGHT_LEFTWARD
           : nav_way_is_left_or_along(ahead, back) ? NAV_SIGHT_RIGHTWARD
                                                   : NAV_SIGHT_NONE;
}

#endif
