/* A level file's "exports". */
#ifndef NS_FILE_TARGETS_JSON_H
#define NS_FILE_TARGETS_JSON_H

#include "file/property-json.h"

G_BEGIN_DECLS

/* It does not look at formats or their options, since a plugin that is not loaded may be what has them. */
gboolean ns_take_targets(NsItem *root, NsLevel *draft, const NsReading *reading, GError **error);
void ns_add_targets(json_t *root, const NsLevel *level, const char *folder);

G_END_DECLS

#endif
