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
    const NavSlot *loaded;  /* whose faces the context has */
    const NavSlot *bounded; /* whose boundary and cells it has */
};

/* What the limits make of one point of a face. */
typedef struct NavVerdict {
    NavReason reason; /* NAV_REASON_NONE on ground, and NO_SURFACE if a coincident floor hides it */
    uint32_t culprit; /* the index of a bin */
    double value;
} NavVerdict;

/* Leaves the slot's faces in the context. The rest work on those, in tile space. */
bool nav_survey_load(NavSurvey *survey, NavSlot *slot);
NavVerdict nav_classify_point(NavFaces *faces, const NavFace *face, NavVec3 point);
/* Fills in a finding of clearance, for a point on a floor. */
bool nav_survey_find_nearest_obstacle(NavSurvey *survey, const NavFace *floor, NavVec3 point,
                                      NavFinding *finding);
NavStatus nav_survey_explain(NavStatus status, NavError *error);

static inline uint64_t nav_survey_object(const NavSurvey *survey, uint32_t bin)
{
    return survey->loaded->bins.items[bin]->placement->id;
}

/* Over a bevel, and right at a riser, the mesh may lie up to a step from the ground. */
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

static inline double nav_face_slope(const NavFace *face)
{
    return nav_acos(nav_clamp(face->normal_y, -1, 1)) * 180 / NAV_PI;
}

#endif
