/* One entry of a level's groups, objects or markup. Reading a parent is the level's business. */
#ifndef NS_FILE_OBJECT_JSON_H
#define NS_FILE_OBJECT_JSON_H

#include "file/property-json.h"

G_BEGIN_DECLS

gboolean ns_property_is_in_file(const NsProperty *property, const NsObject *object);
/* Takes the keys that it knows, and keeps the rest as the object's source. A mesh is not loaded. NULL after
 * any error. */
NsObject *ns_object_from_item(NsItem *item, const NsKind *kind, gboolean is_group);
/* A reference to what is not in `level` is left out. */
json_t *ns_object_to_json(const NsObject *object, const NsLevel *level, const char *folder);

/* With no `folder`, a path is written whole. */
json_t *ns_path_to_json(const char *path, const char *folder);
/* One that leads to an unknown server comes back blocked; see base/servers.h. */
char *ns_resolve_written_path(const char *written, const char *folder);

G_END_DECLS

#endif
