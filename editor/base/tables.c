#include "base/tables.h"

static guint hash_pair(gconstpointer key)
{
    const guint *pair = key;
    return pair[0] * 0x9e3779b1U + pair[1];
}

static gboolean pairs_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, 2 * sizeof(guint)) == 0;
}

GHashTable *ns_pairs_new(void)
{
    return g_hash_table_new_full(hash_pair, pairs_equal, g_free, NULL);
}

guint ns_pairs_get(GHashTable *pairs, guint a, guint b)
{
    const guint *entry = g_hash_table_lookup(pairs, (guint[]){a, b});
    return entry ? entry[2] : NS_NO_INDEX;
}

void ns_pairs_set(GHashTable *pairs, guint a, guint b, guint value)
{
    guint entry[] = {a, b, value};
    g_hash_table_add(pairs, g_memdup2(entry, sizeof entry));
}

guint ns_position_hash(gconstpointer key)
{
    guint64 hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        double value = ns_vec3_axis(*(const NavVec3 *)key, axis) + 0.0; /* makes -0 into 0 */
        guint64 bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15;
    }
    return (guint)(hash >> 32);
}

gboolean ns_position_equal(gconstpointer a, gconstpointer b)
{
    return ns_vec3_equal(*(const NavVec3 *)a, *(const NavVec3 *)b);
}

typedef struct Place {
    NavVec3 position; /* first, so that a place is a key */
    guint number;
} Place;

GHashTable *ns_places_new(void)
{
    return g_hash_table_new_full(ns_position_hash, ns_position_equal, g_free, NULL);
}

guint ns_places_get_number(GHashTable *places, NavVec3 position)
{
    Place place = {position, g_hash_table_size(places)};
    const Place *known = g_hash_table_lookup(places, &place);
    if (known)
        return known->number;
    g_hash_table_add(places, g_memdup2(&place, sizeof place));
    return place.number;
}
