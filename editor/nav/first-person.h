/* The designer on foot: a place that slides along the navmesh and crosses its links. It is no agent, and
 * needs no run. */
#ifndef NS_NAV_FIRST_PERSON_H
#define NS_NAV_FIRST_PERSON_H

#include <navcore/sim.h>

#include "model/keys.h"

G_BEGIN_DECLS

typedef struct NsFirstPerson NsFirstPerson;

/* Stands on the ground nearest to `place`. NULL if the mesh, which may be NULL, has none. */
NsFirstPerson *ns_first_person_new(NavMesh *mesh, NavVec3 place);
void ns_first_person_free(NsFirstPerson *self);
/* Moves to the nearest ground of another mesh. FALSE, with nothing changed, if that has none. */
gboolean ns_first_person_set_mesh(NsFirstPerson *self, NavMesh *mesh);

void ns_first_person_set_keys(NsFirstPerson *self, NsKeyring keys);
/* Takes a key of the level that is within reach and not yet held, and gives it. Or NULL. */
const NsObject *ns_first_person_pick_up(NsFirstPerson *self, const NsLevel *level);
/* Takes the doors as a run has switched them, or with NULL as they were baked. */
void ns_first_person_follow_doors(NsFirstPerson *self, const NavSim *sim);
gboolean ns_first_person_passes_door(const NsFirstPerson *self, uint64_t door);

/* `velocity` is level, in m/s. Walking into the mesh's border takes a link that leads that way, if there is
 * one, and otherwise slides along it. */
void ns_first_person_advance(NsFirstPerson *self, NavVec3 velocity, double seconds);
/* Starts across the link within reach that leads most nearly toward `heading`. FALSE if there is none. */
gboolean ns_first_person_take_link(NsFirstPerson *self, NavVec3 heading);
gboolean ns_first_person_is_near_link(const NsFirstPerson *self);
/* A lift goes to its next stop, up or down as `heading` is. */
gboolean ns_first_person_is_near_lift(const NsFirstPerson *self);
/* Changes `middle` only if that lift is the one that it last rode. */
void ns_first_person_get_platform(const NsFirstPerson *self, uint64_t lift, NavVec3 *middle);
/* Whether it would move with no velocity: across a link, or as the eye settles after a step. */
gboolean ns_first_person_is_moving(const NsFirstPerson *self);

NavVec3 ns_first_person_get_feet(const NsFirstPerson *self);
NavVec3 ns_first_person_get_eye(const NsFirstPerson *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsFirstPerson, ns_first_person_free)

G_END_DECLS

#endif
