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
    NS_MAX_ALL_POINTS = 4000000,
    NS_MAX_NESTING = 1000000, /* each prefab holds the items of those inside it once more */
    NS_MAX_DOORS = 10000,
    NS_MAX_KEYS = 1000, /* one search of a lock graph costs its keys times its zones */
    NS_MAX_LIFTS = 5000,
    NS_MAX_RIDES = 50000,      /* each is a link for every pair of landings */
    NS_MAX_PATTERNS = 10000,   /* of one mesh, each of which is tried on every node */
    NS_MAX_MEMBER_NAME = 1000, /* in bytes; every member repeats its copy's name */
};

/* What a level will hold once its copies have their members. */
typedef struct NsForecast {
    guint64 items;
    NsTally tally;
} NsForecast;

gboolean ns_check_item_count(guint64 count, GError **error);
gboolean ns_check_nesting(guint64 count, GError **error);
/* Adds the members of one copy of `prefab`, and checks the sum with what `level` has already. */
gboolean ns_forecast_add(NsForecast *forecast, const NsLevel *level, const NsPrefab *prefab, GError **error);
/* Its time does not go by the level's size, so a reader can ask after each item. */
gboolean ns_level_check_totals(const NsLevel *level, GError **error);
/* The same, and the cuts of each object that is still to be cut. */
gboolean ns_level_check_limits(const NsLevel *level, GError **error);

/* The messages of these name the key at fault. */
gboolean ns_object_check_limits(const NsObject *object, GError **error);
gboolean ns_check_reach(NavBounds bounds, const char *key, GError **error);
gboolean ns_object_check_reach(const NsObject *object, GError **error);
/* For an item that navcore has refused, which knows neither its name nor its keys. Returns FALSE. */
gboolean ns_object_fail(const NsObject *object, const NavError *cause, GError **error);

G_END_DECLS

#endif
