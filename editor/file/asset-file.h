/* Reads a `.navmesh`. Any thread may call these, and an error starts with the path. */
#ifndef NS_FILE_ASSET_FILE_H
#define NS_FILE_ASSET_FILE_H

#include "base/nav-autoptr.h"
#include "model/level.h"

G_BEGIN_DECLS

/* It has at least one mesh. */
NavAsset *ns_asset_load(const char *path, GError **error);
/* The item's custom properties as a JSON object, or NULL if it has none. */
struct json_t *ns_asset_item_get_properties(const NavItem *item);

/* A level that holds the asset's meshes as baked, and its markup. Its first objects stand for the ground of
 * each agent type. What a level cannot hold becomes a note. */
NsLevel *ns_asset_load_as_level(const char *path, GError **error);
/* Such a level with only that agent type's ground shown. */
NsLevel *ns_level_with_ground_of(const NsLevel *level, guint agent_type);

G_END_DECLS

#endif
