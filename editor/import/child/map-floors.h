/* Where the player could stand in a map, judged from its brushes, since there is no navmesh yet. */
#ifndef NS_IMPORT_CHILD_MAP_FLOORS_H
#define NS_IMPORT_CHILD_MAP_FLOORS_H

#include "import/child/map.h"

/* Just under half the player's width. */
#define NS_MAP_PLAYER_HALF NS_UNITS(15.9)

typedef struct NsMapIndex NsMapIndex;

/* The map's shapes must not move in memory afterwards. */
NsMapIndex *ns_map_index_new(const NsMap *map);
void ns_map_index_free(NsMapIndex *index);

/* The floor under a place, or over it if it is sunk in a brush. With neither, the place as it is. */
NavVec3 ns_map_find_floor(const NsMap *map, NavVec3 place);
/* Whether the player could stand at that place, but for the brushes of `ignored`. */
gboolean ns_map_has_headroom(const NsMap *map, NavVec3 place, const NsMapEntity *ignored);
/* Whether a column that reaches `half` each way is free, from a step above `foot` up to the player's height.
 */
gboolean ns_map_is_clear(const NsMap *map, NavVec3 foot, double half);
/* NavVec3: places where all of the player has floor and room. They are within `reach` of the bounds in plan,
 * the nearest to their middle first, and between their heights. */
GArray *ns_map_list_footholds(const NsMap *map, NavBounds bounds, double reach, guint most);

#endif
