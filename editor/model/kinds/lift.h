/* A lift's values, and its stops. */
#ifndef NS_MODEL_KINDS_LIFT_H
#define NS_MODEL_KINDS_LIFT_H

#include <navcore/lift.h>

#include "model/kinds/kind.h"

G_BEGIN_DECLS

typedef struct NsLiftValues {
    double speed, wait;
    gboolean is_active;
    uint64_t baked_id; /* its id in the asset that it came from, or 0 */
} NsLiftValues;

NS_DEFINE_PAYLOAD(lift, NsLiftValues)

/* Its stops go in `stops`, which it points to. Its id is 1. */
NavLift ns_object_to_lift(const NsObject *object, NavVec3 stops[NAV_MAX_LIFT_STOPS]);

static inline guint ns_lift_get_stop_count(const NsObject *lift)
{
    return lift->points ? lift->points->len + 1 : 1;
}

/* The middle of the platform's top there. */
NavVec3 ns_lift_get_stop(const NsObject *lift, guint stop);
/* Of the platform's top when its middle is at a place: counter-clockwise from above. */
void ns_lift_get_corners(const NsObject *lift, NavVec3 middle, NavVec3 corners[4]);
/* The platform's outline at each stop, and the lines along which its corners travel. */
void ns_trace_lift_stops(const NsObject *lift, NsLineFunc line, gpointer user);
void ns_trace_lift_travel(const NsObject *lift, NsLineFunc line, gpointer user);

G_END_DECLS

#endif
