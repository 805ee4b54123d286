#ifndef NS_IMPORT_FINITE_H
#define NS_IMPORT_FINITE_H

#include "base/transform.h"

static inline gboolean ns_position_is_finite(NavVec3 position)
{
    return isfinite(position.x) && isfinite(position.y) && isfinite(position.z);
}

static inline gboolean ns_matrix_is_finite(const NsTransform *transform)
{
    for (int i = 0; i < 12; i++) {
        if (!isfinite(transform->m[i / 4][i % 4]))
            return FALSE;
    }
    return TRUE;
}

#endif
