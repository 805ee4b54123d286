/* A group that has no "position" in the file stands at the foot of its contents. */
#ifndef NS_FILE_GROUP_POSITIONS_H
#define NS_FILE_GROUP_POSITIONS_H

#include <jansson.h>

#include "model/level.h"

G_BEGIN_DECLS

/* Markup, cuts and ladders stick out of what they are on, and would put its middle off the grid. */
gboolean ns_object_gives_extent(const NsObject *object);
/* The middle of its underside. The origin for empty bounds. */
NavVec3 ns_bounds_get_foot(NavBounds bounds);
/* `groups` is the file's list. No parents may lead in a circle. */
void ns_level_fill_group_positions(NsLevel *draft, const json_t *groups);
/* Takes out of that list the positions that reading would fill in. */
void ns_level_omit_group_positions(const NsLevel *level, json_t *groups);

G_END_DECLS

#endif
