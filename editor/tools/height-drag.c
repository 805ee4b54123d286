#include "tools/building.h"

/* Seen straight down the axis, moving up the screen raises it. */
static double find_travel(const NsHeightDrag *drag, const NsToolbox *box, NavVec3 origin, NavVec3 direction)
{
    double from, to;
    if (ns_aim_along_line(&drag->from, origin, direction, &from) &&
        ns_aim_along_line(&box->pointer, origin, direction, &to))
        return to - from;
    return (drag->from.y - box->pointer.y) * ns_camera_get_metres_per_pixel(&box->pointer.camera, origin);
}

void ns_height_drag_update(NsHeightDrag *drag, NsToolbox *box, NavVec3 origin, NavVec3 direction)
{
    /* Orbiting carries the pointer off, which must not change the height. */
    if (!ns_camera_is_same_view(&box->pointer.camera, &drag->from.camera)) {
        drag->from = box->pointer;
        drag->earlier = drag->distance;
    }
    drag->distance = drag->earlier + find_travel(drag, box, origin, direction);
    drag->has_moved |=
        hypot(box->pointer.x - drag->from.x, box->pointer.y - drag->from.y) > 2 * NS_CLICK_SLOP;
}
