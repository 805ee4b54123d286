/* The "agent_types" and "areas" of a level or of a project file. */
#ifndef NS_FILE_CATALOG_JSON_H
#define NS_FILE_CATALOG_JSON_H

#include "file/item.h"
#include "model/level.h"

G_BEGIN_DECLS

/* Checks "format" and "version". */
void ns_take_header(NsItem *root, const char *format);
/* Those of an agent type's own, or else the level-wide ones. */
void ns_take_settings(NsItem *item, NsLevel *draft, guint agent_type, gboolean per_agent_type);
void ns_add_settings(json_t *json, const NavSettings *settings, gboolean per_agent_type);

/* Into a new level. */
void ns_take_catalog(NsItem *root, NsLevel *draft);
void ns_add_catalog(json_t *root, const NsLevel *level);

G_END_DECLS

#endif
