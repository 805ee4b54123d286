/* One entry of a level's "objects" or "groups". Parents are the level's business. */
#ifndef NS_FILE_OBJECT_JSON_H
#define NS_FILE_OBJECT_JSON_H

#include "file/item.h"
#include "level/object.h"

G_BEGIN_DECLS

/* Takes the keys that it knows, and keeps the rest as the object's source. A mesh is not loaded. */
NsObject *ns_object_from_item(NsItem *item, gboolean is_group, const char *folder, GPtrArray *warnings,
                              GError **error);
/* `parent` is a name, or NULL. With no `folder`, a mesh's path is written whole. */
json_t *ns_object_to_json(const NsObject *object, const char *parent, const char *folder);

G_END_DECLS

#endif
