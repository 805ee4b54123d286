/* From the level's doubles to the floats that GL takes. */
#ifndef NS_RENDER_VECTOR_H
#define NS_RENDER_VECTOR_H

#include "base/vec.h"

static inline void ns_vec3_store(NavVec3 a, float out[3])
{
    out[0] = (float)a.x;
    out[1] = (float)a.y;
    out[2] = (float)a.z;
}

#endif
