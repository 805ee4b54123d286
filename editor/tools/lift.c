#include "tools/building.h"

/* Seen straight down the axis, moving up the screen raises it. */
static double find_travel(const NsLift *lift, const NsToolbox *box, NavVec3 origin, NavVec3 direction)
{
    double from, to;
    if (ns_aim_along_line(&lift->from, origin, direction, &from) &&
        ns_aim_along_line(&box->pointer, origin, direction, &to))
        return to - from;
    return (lift->from.y - box->pointer.y) * ns_camera_get_metres_per_pixel(&box->pointer.camera, origin);
}

void ns_lift_update(NsLift *lift, NsToolbox *box, NavVec3 origin, NavVec3 direction)
{
    /* Orbiting carries the pointer off, which must not change the height. */
    if (!ns_camera_is_same_view(&box->pointer.camera, &lift->from.camera)) {
        lift->from = box->pointer;
        lift->earlier = lift->distance;
    }
    lift->distance = lift->earlier + find_travel(lift, box, origin, direction);
    lift->has_moved |=
        hypot(box->pointer.x - lift->from.x, box->pointer.y - lift->from.y) > 2 * NS_CLICK_SLOP;
}
