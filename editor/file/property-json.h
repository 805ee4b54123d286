/* An item's properties and points in a level file. */
#ifndef NS_FILE_PROPERTY_JSON_H
#define NS_FILE_PROPERTY_JSON_H

#include "file/item.h"
#include "model/level.h"
#include "model/property.h"

G_BEGIN_DECLS

/* Lets items refer to the level's agent types and areas. */
void ns_reader_add_catalog(NsReader *reader, const NsLevel *level);
/* The id of what the key names in that section, or 0 if the key is absent. */
guint ns_take_reference(NsItem *item, const char *key, const char *section, const char *noun);

/* The key must be there. FALSE after any error. */
gboolean ns_take_property(NsItem *item, const NsProperty *property, double values[3]);
/* NULL for a reference to nothing in `level`. */
json_t *ns_property_to_json(const NsProperty *property, const double *values, const NsLevel *level);
json_t *ns_object_property_to_json(const NsObject *object, const NsProperty *property, const NsLevel *level);

/* These keys may be absent. */
guint32 ns_take_area_set(NsItem *item, const char *key);
json_t *ns_area_set_to_json(guint32 areas, const NsLevel *level);
void ns_take_costs(NsItem *item, NavAgent *agent);
void ns_add_costs(json_t *json, const NavAgent *agent, const NsLevel *level);

void ns_take_points(NsItem *item, NsObject *object);
void ns_add_points(json_t *json, const NsObject *object);
void ns_take_clips(NsItem *item, NsObject *object);
void ns_add_clips(json_t *json, const NsObject *object);

/* A custom property is a game's own key, with text, a number, or true or false. The message names the key. */
gboolean ns_custom_check(const char *key, const json_t *value, GError **error);

G_END_DECLS

#endif
