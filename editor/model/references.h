/* Keeps what items refer to valid when areas, agent types and other items change or go. */
#ifndef NS_MODEL_REFERENCES_H
#define NS_MODEL_REFERENCES_H

#include "model/level.h"

G_BEGIN_DECLS

/* A bit for each area that an object or one of its rules has. */
guint32 ns_object_get_areas(const NsObject *object);
/* `new_ids` is indexed by the old id. The object must not be in a level yet. */
void ns_object_map_areas(NsObject *object, const guint new_ids[NAV_MAX_AREAS]);
void ns_level_map_areas(NsLevel *draft, const guint new_ids[NAV_MAX_AREAS]);

/* Whether only obstacles and agents on lanes follow it, and at least one does: they go straight. */
gboolean ns_level_is_route_straight(const NsLevel *level, NsId route);

/* Changes those of its references to items, but for its parent, that `new_ids` has. */
void ns_object_map_references(NsObject *object, GHashTable *new_ids);
/* Clears the references to items that are no longer there. */
void ns_level_drop_dead_references(NsLevel *draft);

/* These go by name. An agent, a check or a target whose type is gone gets the first. */
void ns_object_map_agent_type(NsObject *object, const NsLevel *from, const NsLevel *to);
void ns_level_map_agent_types(NsLevel *draft, const NsLevel *before);

G_END_DECLS

#endif
