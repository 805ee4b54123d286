/* A level's doors as navcore takes them. */
#ifndef NS_NAV_DOORS_H
#define NS_NAV_DOORS_H

#include "model/keys.h"
#include "model/kinds/door.h"

G_BEGIN_DECLS

typedef struct NsLevelDoor {
    NavDoor door;
    const NsObject *object; /* lives as long as the level */
} NsLevelDoor;

/* An array of NsLevelDoor, in the level's order. A door's id is nav_name_id() of its name, unless an earlier
 * door has that. */
GArray *ns_level_list_doors(const NsLevel *level);
/* In such an array; or NULL. */
const NsLevelDoor *ns_doors_find(const GArray *doors, uint64_t id);

/* For a question about the ground alone: has a query pass every door of a mesh. */
void ns_query_unlock_doors(NavQuery *query, const NavMesh *mesh);
void ns_query_reset_doors(NavQuery *query, const NavMesh *mesh); /* to how they were baked */

/* Whether one that walks a line of NavVec3 picks up a key that lies there. */
gboolean ns_line_reaches_key(const GArray *line, NavQuery *query, NavVec3 key);

G_END_DECLS

#endif
