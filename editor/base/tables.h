/* Hash tables whose keys are pairs of indices, or points. */
#ifndef NS_BASE_TABLES_H
#define NS_BASE_TABLES_H

#include <string.h>

#include "base/vec.h"

G_BEGIN_DECLS

#define NS_NO_INDEX G_MAXUINT

/* That many of NS_NO_INDEX. */
static inline guint *ns_new_indices(gsize count)
{
    return memset(g_new(guint, count + 1), 0xff, count * sizeof(guint));
}

/* A table of numbers by ordered pairs of numbers. What is absent is NS_NO_INDEX. */
GHashTable *ns_pairs_new(void);
guint ns_pairs_get(GHashTable *pairs, guint a, guint b);
void ns_pairs_set(GHashTable *pairs, guint a, guint b, guint value);

/* For keys that point to a NavVec3. */
guint ns_position_hash(gconstpointer key);
gboolean ns_position_equal(gconstpointer a, gconstpointer b);

/* Numbers distinct points from 0, in the order in which they are first asked about. */
GHashTable *ns_places_new(void);
guint ns_places_get_number(GHashTable *places, NavVec3 position);

G_END_DECLS

#endif
