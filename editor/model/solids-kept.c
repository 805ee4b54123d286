/* Shares the solids whose form depends on real numbers, and so cannot all be kept. Copies are then drawn
 * together, and an edit that keeps the form keeps the bake. */
#include "model/solids.h"

enum {
    MAX_KEPT_TRIANGLES = 1000000
}; /* about 700 hills, or 35,000 doorways */

NsGeometry *ns_solid_get_kept(NsSolidMaker make, const double *values, guint count)
{
    static GMutex lock;
    static GHashTable *kept;
    static guint triangle_count;
    GByteArray *recipe = g_byte_array_append(g_byte_array_new(), (const guint8 *)&make, sizeof make);
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(
        g_byte_array_append(recipe, (const guint8 *)values, count * sizeof *values));
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!kept)
        kept = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                     (GDestroyNotify)ns_geometry_unref);
    NsGeometry *geometry = g_hash_table_lookup(kept, key);
    if (!geometry) {
        if (triangle_count >= MAX_KEPT_TRIANGLES) {
            g_hash_table_remove_all(kept);
            triangle_count = 0;
        }
        geometry = make(values, count);
        triangle_count += geometry->triangle_count;
        g_hash_table_insert(kept, g_steal_pointer(&key), geometry);
    }
    return ns_geometry_ref(geometry);
}
