/* The ground that faces are held to: the edges of the detail mesh, in arrays of NsSegment. */
#ifndef NS_EXPORT_GODOT_DETAIL_H
#define NS_EXPORT_GODOT_DETAIL_H

#include "export/godot.h"

G_BEGIN_DECLS

typedef struct NsSegment {
    NavVec3 a, b;
} NsSegment;

GArray *ns_detail_new(guint size);
/* Keeps what is left of a line. `clipped` has room for all of `detail`, and may be the same. */
GArray *ns_detail_clip(GArray *clipped, const GArray *detail, NavVec3 a, NavVec3 b);

static inline const NsSegment *ns_detail_at(const GArray *detail, guint index)
{
    return &g_array_index(detail, NsSegment, index);
}

/* Keeps what is left of the line from `a` to `b`, or within `margin` of it, as ns_plan_turn() measures. */
static inline gboolean ns_segment_clip(NsSegment *segment, NavVec3 a, NavVec3 b, double margin)
{
    double start = ns_plan_turn(a, b, segment->a), end = ns_plan_turn(a, b, segment->b);
    if (start >= -margin && end >= -margin)
        return TRUE;
    if (start < -margin && end < -margin)
        return FALSE;
    double share = start / (start - end);
    *(start < end ? &segment->a : &segment->b) = ns_vec3_lerp(segment->a, segment->b, CLAMP(share, 0, 1));
    return TRUE;
}

G_END_DECLS

#endif
