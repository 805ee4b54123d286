/* Says why ground is not in a mesh, by running the bake's own stages again, and how two meshes differ. */
#ifndef NAVCORE_SURVEY_H
#define NAVCORE_SURVEY_H

#include "bake.h"
#include "mesh.h"
#include "obstacle.h"

NAV_BEGIN_DECLS

/* Of several that apply, the first is given. */
typedef enum NavReason {
    NAV_REASON_NONE, /* it is walkable */
    NAV_REASON_NO_SURFACE,
    NAV_REASON_OUTSIDE_BOUNDS,
    NAV_REASON_INSIDE_SOLID, /* the value is how far above the solid ends */
    NAV_REASON_AREA,
    NAV_REASON_SLOPE,     /* in degrees */
    NAV_REASON_HEADROOM,  /* in metres */
    NAV_REASON_CLEARANCE, /* the distance in plan to where the floor ends */
    NAV_REASON_CARVED,
    NAV_REASON_SMALL_REGION, /* the island's m² */
    NAV_REASON_UNANCHORED,   /* likewise */
    NAV_REASON_NOT_STATIC,   /* only ever set by the caller, for an object that it kept from the baker */
} NavReason;

/* What ends a floor. */
typedef enum NavBrink {
    NAV_BRINK_NONE, /* no one edge: the floor is all in small pieces */
    NAV_BRINK_WALL,
    NAV_BRINK_STEP,    /* the value is its height */
    NAV_BRINK_LEDGE,   /* its depth, or INFINITY */
    NAV_BRINK_SLOPE,   /* its degrees */
    NAV_BRINK_CEILING, /* the headroom there */
    NAV_BRINK_AREA,
} NavBrink;

/* Set `size` before a call fills it in. */
typedef struct NavFinding {
    size_t size;
    uint32_t reason;  /* NavReason */
    uint32_t area;    /* of the mesh, where it is walkable */
    NavVec3 position; /* on the mesh if it is walkable, and else on the surface */
    uint64_t surface; /* the baker's id for the object under the point */
    uint64_t culprit; /* and for the one to blame, which may be the same */
    double value;     /* that broke the limit. A clearance can be a little over: contours are simplified */
    NavVec3 place;    /* where the value was measured to */
    uint32_t brink;   /* NavBrink, for a clearance */
    double brink_value;
    uint32_t is_crouched; /* it is walkable, and crouch ground */
} NavFinding;

/* Takes convex pieces of ground, counter-clockwise from above. Return false to cancel. */
typedef struct NavPainter {
    bool (*paint)(void *user, uint32_t kind, const NavVec3 *corners, size_t count);
    void *user;
} NavPainter;

/* Use it, and the baker that it reads, from one thread at a time. */
typedef struct NavSurvey NavSurvey;

/* `mesh` was baked with NAV_BAKE_FOR_SURVEY, and may have been carved since. `baker` holds the objects that
 * it was baked from, but need not have baked them. It must stay, and not change, while the survey is used. */
NAV_API NavStatus nav_survey_create(NavBaker *baker, NavMesh *mesh, NavSurvey **survey, NavError *error);
NAV_API void nav_survey_destroy(NavSurvey *survey);

/* Judges the upward surface nearest to `point` on its vertical line, within `reach` metres. */
NAV_API NavStatus nav_survey_point(NavSurvey *survey, NavVec3 point, double reach, NavFinding *finding,
                                   NavError *error);
/* Judges a face that a ray met at `point`, which may be a wall or an underside. `normal` is of unit length.
 * `object` is the face's id, and is given back as the surface and the culprit if there is no ground there. */
NAV_API NavStatus nav_survey_face(NavSurvey *survey, NavVec3 point, NavVec3 normal, uint64_t object,
                                  NavFinding *finding, NavError *error);
/* Whether an obstacle, if it carved, would take away the ground at a point. */
NAV_API bool nav_survey_is_under_obstacle(NavSurvey *survey, NavVec3 point, const NavObstacle *obstacle);

/* Blocks are the squares of the level that have geometry. The key names a block's place. The stamp differs
 * from that in an earlier survey of the same baker, which must still exist, if its paint might. */
NAV_API size_t nav_survey_block_count(const NavSurvey *survey);
NAV_API uint64_t nav_survey_block_key(const NavSurvey *survey, size_t block);
NAV_API uint64_t nav_survey_block_stamp(const NavSurvey *survey, size_t block);
/* Paints each upward surface that the mesh leaves out, with a NavReason for its kind. The edge of the mesh is
 * exact, and the line between two reasons on one triangle is good to a cell. Walls over 85° are left bare. */
NAV_API NavStatus nav_survey_paint_block(NavSurvey *survey, size_t block, NavPainter painter,
                                         NavError *error);

typedef enum NavCulpritKind {
    NAV_CULPRIT_OBJECT = 0,
    NAV_CULPRIT_VOLUME = 1,
    NAV_CULPRIT_LIFT = 2,
} NavCulpritKind;

/* What a sentence needs and only the caller knows. Set `size`; all else may be zero. Text is UTF-8. */
typedef struct NavWording {
    size_t size;
    const char *culprit;   /* its name. NULL if there is no surface, or no one obstacle carved the ground */
    uint32_t culprit_kind; /* NavCulpritKind */
    const char *area;      /* the name of the finding's area */
    double reach;          /* in which no surface was found */
    /* Gives an English message in another language, as gettext does: with each %s, or %1$s and so on. */
    const char *(*translate)(void *user, const char *message);
    void *user;
} NavWording;

/* Such as "52° slope on Ramp, the limit is 45°". `settings` are those of the bake. Returns the sentence's
 * length in bytes, and writes as many whole characters as fit in `capacity` with a final NUL. */
NAV_API size_t nav_finding_describe(const NavFinding *finding, const NavSettings *settings,
                                    const NavWording *wording, char *text, size_t capacity);
/* A NavReason in a few English words, such as "Too steep". NULL if there is no such reason. */
NAV_API const char *nav_reason_label(uint32_t reason);

typedef enum NavChangeKind {
    NAV_CHANGE_GAINED,
    NAV_CHANGE_LOST,
} NavChangeKind;

/* Set `size` before a call fills it in. Islands ignore links, and carving parts them. */
typedef struct NavChange {
    size_t size;
    double gained, lost;        /* m² in plan */
    size_t split, split_into;   /* islands whose ground is now on several, and how many those are */
    size_t joined, joined_into; /* islands whose ground is now on one with another's, and the same */
} NavChange;

/* Paints the ground that only one of two meshes has, with a NavChangeKind. Tiles that they share cost next to
 * nothing. Ground that moved up or down by less than a step is the same ground. `paint` may be NULL. */
NAV_API NavStatus nav_mesh_compare(NavMesh *before, NavMesh *after, NavPainter painter, NavChange *change,
                                   NavError *error);

NAV_END_DECLS

#endif
