/* Tells whether an asset was made from a level as it is now, without baking. */
#ifndef NS_EXPORT_INPUT_HASH_H
#define NS_EXPORT_INPUT_HASH_H

#include <navcore/asset.h>

#include "model/level.h"

G_BEGIN_DECLS

/* The SHA-256 of the level's contents, of what its mesh files hold, and of Navsmith's version. Paths, dates,
 * the file's layout, its export targets, and what is hidden or locked have no part in it. */
void ns_level_hash_inputs(const NsLevel *level, uint8_t hash[NAV_HASH_SIZE]);

G_END_DECLS

#endif
