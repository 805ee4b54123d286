/* A survey explains a mesh by running the bake's own stages again, and only when asked. A bake records
 * nothing for it; it just keeps references to the mesh from before each removal of islands. The survey's
 * baker needs to bin the objects, but never builds a tile. */
#ifndef NAVCORE_SURVEY_SURVEY_H
#define NAVCORE_SURVEY_SURVEY_H

#include "bake/baker.h"
#include "bake/context.h"

#include <navcore/survey.h>

/* In metres: how far the mesh may lie from the ground, away from steps. */
#define NAV_MESH_TOLERANCE 0.06

/* The mesh after each stage that removes ground. */
enum {
    NAV_MESH_WHOLE,
    NAV_MESH_LARGE,
    NAV_MESH_ANCHORED,
    NAV_MESH_CARVED,
    NAV_MESH_STAGES
};

struct NavSurvey {
    NavBaker *baker;
    NavMesh *meshes[NAV_MESH_STAGES]; /* the last holds the others */
    NavTiling tiling;
    NavAgentLimits limits;
    NavBakeContext context;
    NavSlices point_slices; /* the lines through the latest point */
    const NavSlot *sliced;  /* whose slices the context has */
    const NavSlot *eroded;  /* whose eroded heightfield it has */
};

/* What the limits make of one point of a line. */
typedef struct NavVerdict {
    NavReason reason; /* NAV_REASON_NONE on a span, and NO_SURFACE if a coincident floor hides it */
    uint32_t culprit; /* the index of a bin */
    double value;
} NavVerdict;

/* These work on a line whose spans have been found. A span may be NULL: there is none at that place. */
NavVerdict nav_classify_point(const NavScanline *scanline, uint32_t segment, const NavSpan *span, double at);
const NavSpan *nav_find_span(const NavScanline *scanline, uint32_t segment, double at);

/* Leaves the slot's slices in the context. */
bool nav_survey_slice(NavSurvey *survey, NavSlot *slot);
/* Fills in a finding of clearance. `place` is in cell space, and `point_slices` has its lines. */
bool nav_survey_find_nearest_obstacle(NavSurvey *survey, NavSlot *slot, NavVec3 place, NavFinding *finding);
NavStatus nav_survey_explain(NavStatus status, NavError *error);

/* On stairs the mesh may lie up to a step from the tread. */
static inline double nav_survey_reach(const NavSurvey *survey)
{
    return survey->limits.step + NAV_MESH_TOLERANCE;
}

/* NULL if the mesh has none there. */
static inline const NavTile *nav_mesh_tile_at(const NavMesh *mesh, int32_t x, int32_t z)
{
    size_t index = nav_mesh_find_tile(mesh, x, z);
    return index < mesh->tile_count ? mesh->tiles[index].tile : NULL;
}

static inline NavReason nav_reason_for_stage(int stage)
{
    if (stage == NAV_MESH_CARVED)
        return NAV_REASON_CARVED;
    return stage == NAV_MESH_LARGE ? NAV_REASON_SMALL_REGION : NAV_REASON_UNANCHORED;
}

/* The height of a segment that is not upright. False if it does not pass that place. */
static inline bool nav_segment_height(const NavSegment *segment, double at, double *y)
{
    if (at < segment->at[0] || at >= segment->at[1])
        return false;
    *y = nav_lerp(segment->y[0], segment->y[1], (at - segment->at[0]) / (segment->at[1] - segment->at[0]));
    return true;
}

static inline double nav_face_slope(const NavFace *face)
{
    return acos(nav_clamp(face->normal_y, -1, 1)) * 180 / NAV_PI;
}

/* The Y of the normal of a face that no slope limit lets pass. */
#define NAV_WALL_NORMAL_Y 0.08

static inline NavVec3 nav_cells_to_world(NavVec3 place, double cell_size)
{
    return (NavVec3){(place.x + NAV_LATTICE_SHIFT_X) * cell_size, place.y,
                     (place.z + NAV_LATTICE_SHIFT_Z) * cell_size};
}

#endif
