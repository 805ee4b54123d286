/* Who sees what, by the rules of play. A line of sight runs from eye to eye. Static geometry blocks it from
 * either side, and so do obstacles and shut doors. A range is between the feet, and a cone is in plan. */
#ifndef NS_ANALYSIS_SIGHT_LINE_OF_SIGHT_H
#define NS_ANALYSIS_SIGHT_LINE_OF_SIGHT_H

#include "nav/play/actors.h"
#include "nav/play/world.h"

G_BEGIN_DECLS

/* An obstacle or a door that blocks sight, where it is at one moment. It borrows from the level. */
typedef struct NsBlocker {
    const NsObject *item;
    NsGeometry *geometry;
    NsTransform transform;
    uint64_t door; /* its id in a simulation, or 0 for an obstacle */
} NsBlocker;

/* An array of NsBlocker. With no `sim`, they are as play starts. */
GArray *ns_list_blockers(const NsLevel *level, const NavSim *sim);
/* The same in two steps, for many moments of one level. */
GArray *ns_list_possible_blockers(const NsLevel *level);
GArray *ns_place_blockers(const GArray *possible, const NavSim *sim);
/* The first thing between two eyes, or NULL. `place` gets where the line meets it, and may be NULL. */
const NsObject *ns_find_sight_blocker(const NsLevel *level, const GArray *blockers, NavVec3 from, NavVec3 to,
                                      NavVec3 *place);

/* Of an agent on a polygon, which may be 0 for none. On crouch ground it is lower. */
double ns_mesh_get_eye_height(const NavMesh *mesh, NavPolygonRef polygon);

typedef struct NsViewer {
    NavVec3 feet;
    double eye_height;
    double yaw, angle; /* the middle of its cone, and the whole of it */
    double range;
    gboolean needs_sight; /* else nothing blocks it */
} NsViewer;

NsViewer ns_viewer_all_round(NavVec3 feet, double eye_height);
/* One that stands on the mesh near `place`, or else at `place` itself, and sees all round. */
NsViewer ns_viewer_standing_at(NavQuery *query, const NavMesh *mesh, NavVec3 place);
/* FALSE unless it is a guard that keeps watch. */
gboolean ns_actor_get_viewer(const NsActor *actor, NsViewer *viewer);
/* An array of the guards' NsViewer. With no `sim`, they and those of spawn points are where they start, on
 * `mesh`. */
GArray *ns_list_guard_viewers(const NsLevel *level, const NavSim *sim, NavMesh *mesh);
/* Whether it sees an agent that stands as `target` does. */
gboolean ns_viewer_sees(const NsViewer *viewer, const NsLevel *level, const GArray *blockers,
                        const NsViewer *target);

static inline NavVec3 ns_viewer_get_eye(const NsViewer *viewer)
{
    return ns_vec3(viewer->feet.x, viewer->feet.y + viewer->eye_height, viewer->feet.z);
}

G_END_DECLS

#endif
