/* A mesh as a lock-and-key graph. A zone is ground that can be walked within: without passing a locked door,
 * or else in the doorway of one. */
#ifndef NS_ANALYSIS_PROGRESSION_ZONES_H
#define NS_ANALYSIS_PROGRESSION_ZONES_H

#include "analysis/progression/lock-graph.h"
#include "analysis/reach/parts.h"
#include "nav/doors.h"

G_BEGIN_DECLS

/* Where a key is picked up. One on a table may have several such places. */
typedef struct NsKeyPlace {
    const NsObject *item;
    NavVec3 ground;
    guint first; /* the index of its first place, which is its own among the level's keys */
} NsKeyPlace;

typedef struct NsZones {
    NsLockGraph graph; /* its keys are those that a locked door needs, then any others that lie about */
    const NsLevel *level;
    NsParts *parts;
    NavQuery *query; /* with the keys that it was last given */
    NavQuery *keyless;
    GArray *doors;     /* NsLevelDoor */
    guint *of_polygon; /* NS_NO_INDEX for one that is avoided */
    GArray *key_ids;   /* navcore's, by key. 0 stands for the key of a door that has none */
    guint lock_count;  /* how many of the keys a door needs */
    NsPart *facts;     /* by zone: its area and a point in it */
    GArray *places;    /* an NsKeyPlace for each of the graph's pickups */
} NsZones;

/* `mesh` is the level's, carved. The level must outlive the zones. */
NsZones *ns_zones_new(const NsLevel *level, NavMesh *mesh, const NavFilter *filter);
void ns_zones_free(NsZones *zones);

/* Whatever doors are locked. Beside one, the polygon is that from which a path with no key ends there. */
gboolean ns_zones_snap(const NsZones *zones, NavVec3 position, NavPoint *point);
guint ns_zones_locate(const NsZones *zones, NavPolygonRef polygon);
guint ns_zones_find_key(const NsZones *zones, uint64_t id); /* or NS_NO_INDEX */
/* The first place where it lies, or NULL. */
const NsKeyPlace *ns_zones_find_place(const NsZones *zones, guint key);
/* The set of keys that it starts with. */
guint8 *ns_zones_get_held(const NsZones *zones, const NavAgent *agent);
/* `held` is NULL for every key, which leaves shut only the doors that have none. */
void ns_zones_give_keys(const NsZones *zones, NavQuery *query, const guint8 *held);
/* Whether there is a complete path with those keys. */
gboolean ns_zones_find_path(const NsZones *zones, NavVec3 from, NavVec3 to, const guint8 *held,
                            NavPath *path);
/* “Brass”, “Iron” and “Gold”: those of the set that lie in the level. */
char *ns_zones_name_keys(const NsZones *zones, const guint8 *keys);
/* Whether an agent that walks a line of NavVec3 picks up the key at that place. */
gboolean ns_zones_is_on_line(const NsZones *zones, guint place, const GArray *line);
/* Two NavVec3 for each edge round a set of zones. */
GArray *ns_zones_list_borders(const NsZones *zones, const guint8 *is_wanted);

static inline const NsPickup *ns_zones_get_pickup(const NsZones *zones, guint index)
{
    return &g_array_index(zones->graph.pickups, NsPickup, index);
}

static inline const NsKeyPlace *ns_zones_get_place(const NsZones *zones, guint index)
{
    return &g_array_index(zones->places, NsKeyPlace, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsZones, ns_zones_free)

G_END_DECLS

#endif
