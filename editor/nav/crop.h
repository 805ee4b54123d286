/* Confines a bake to a part of a level, by giving the baker other bounds than the level's. */
#ifndef NS_NAV_CROP_H
#define NS_NAV_CROP_H

#include <navcore/bake.h>

#include "model/level.h"

G_BEGIN_DECLS

/* Adds bounds that hold what is both in one of `boxes`, an array of NavBounds of which only the plan counts,
 * and within the level's own bounds. Their ids are those of no object. */
gboolean ns_crop_add_bounds(NavBaker *baker, const NsLevel *level, const GArray *boxes, GError **error);

G_END_DECLS

#endif
