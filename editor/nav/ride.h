/* One ride on a lift, for the designer on foot: the platform is at hand, and leaves at once. */
#ifndef NS_NAV_RIDE_H
#define NS_NAV_RIDE_H

#include <glib.h>
#include <navcore/lift.h>

G_BEGIN_DECLS

typedef struct NsRide {
    NavLift lift; /* its `stops` is not used, so that a ride can be copied and outlast its mesh */
    NavVec3 stops[NAV_MAX_LIFT_STOPS];
    NavRide between;
    NavVec3 from, to; /* the landings */
} NsRide;

/* From a landing near `feet`, to the next stop in the direction nearest to `gaze`. For one who walks, and
 * does not ask for a ride, the platform must lie ahead, and a way straight across it comes first. */
gboolean ns_ride_find(const NavMesh *mesh, NavVec3 feet, NavVec3 gaze, gboolean is_walking, NsRide *ride);
/* Where the feet and the platform are after so many seconds. FALSE once it is over. */
gboolean ns_ride_get_places(const NsRide *ride, double seconds, NavVec3 *feet, NavVec3 *platform);

G_END_DECLS

#endif
