/* How much a level may hold; docs/reference/limits.md lists it. Files are held to it when read, and edits
 * when applied, so whatever is saved opens again. */
#ifndef NS_MODEL_LIMITS_H
#define NS_MODEL_LIMITS_H

#include "model/level.h"

G_BEGIN_DECLS

enum {
    NS_MAX_ITEMS = 250000,
    NS_MAX_PIECES = 2000000,
    NS_MAX_TRIANGLES = 50000000,
    NS_MAX_AGENTS = 50000,
    NS_MAX_CUTS = 10000,
    NS_MAX_CUTS_OF_OBJECT = 1000, /* cutting costs the square of it */
};

gboolean ns_check_item_count(guint64 count, GError **error);
/* Its time does not go by the level's size, so a reader can ask after each item. */
gboolean ns_level_check_totals(const NsLevel *level, GError **error);
/* The same, and the cuts of each object that is still to be cut. */
gboolean ns_level_check_limits(const NsLevel *level, GError **error);

G_END_DECLS

#endif
