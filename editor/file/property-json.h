/* An item's properties and points in a level file. */
#ifndef NS_FILE_PROPERTY_JSON_H
#define NS_FILE_PROPERTY_JSON_H

#include "file/item.h"
#include "model/level.h"
#include "model/property.h"

G_BEGIN_DECLS

/* What reading an item needs to know of the level so far. */
typedef struct NsReading {
    const char *folder;
    GHashTable *agent_types; /* indices by name */
    GHashTable *area_ids;    /* by name */
    GHashTable **item_ids;   /* by the kind's index, then by name */
} NsReading;

/* The key must be there. */
gboolean ns_take_property(NsItem *item, const NsProperty *property, const NsReading *reading,
                          double values[3], GError **error);
/* NULL for a reference to nothing in `level`. */
json_t *ns_property_to_json(const NsProperty *property, const double *values, const NsLevel *level);
json_t *ns_object_property_to_json(const NsObject *object, const NsProperty *property, const NsLevel *level);

/* These leave the value alone if the key is absent. */
gboolean ns_take_area_set(NsItem *item, const char *key, const NsReading *reading, guint32 *areas,
                          GError **error);
json_t *ns_area_set_to_json(guint32 areas, const NsLevel *level);
gboolean ns_take_costs(NsItem *item, const NsReading *reading, NavAgent *agent, GError **error);
void ns_add_costs(json_t *json, const NavAgent *agent, const NsLevel *level);

gboolean ns_take_points(NsItem *item, NsObject *object, GError **error);
void ns_add_points(json_t *json, const NsObject *object);

G_END_DECLS

#endif
