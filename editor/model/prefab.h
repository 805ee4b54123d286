/* A prefab is a level file that other levels place. Each copy is an object of the shape NS_SHAPE_PREFAB, and
 * each item of the prefab becomes a member of that copy: an item of the level like any other, named
 * "Copy/Item", that shares the prefab's geometry. So the bake, play and the exports know nothing of prefabs.
 *
 * Members are never saved. An edit may change them freely in a draft; ns_level_settle_prefabs() then makes
 * that an override, a change to the prefab if the copy is open, or an error. */
#ifndef NS_MODEL_PREFAB_H
#define NS_MODEL_PREFAB_H

#include "model/level.h"

G_BEGIN_DECLS

enum {
    NS_MAX_PREFAB_DEPTH = 16
};

/* One version of a file's contents. Immutable and atomically reference-counted. */
struct NsPrefab {
    char *path;
    NsLevel *level;
    GPtrArray *items; /* the level's, borrowed, in the order that opening its file would give */
    guint depth;      /* 1 if it holds no other prefab */

    /* These are of the file as it was read, and stay through edits. A later reading has a higher number. */
    NsLevel *as_read;
    char *checksum;
    guint reading;
    gboolean is_edited, holds_edited; /* since then; the second counts the prefabs in it too */
};

/* What the members of one copy share. Immutable and atomically reference-counted. */
struct NsMembership {
    NsObject *copy; /* without its prefab and its members */
    NsTransform transform;
    /* From the prefab's to the level's. */
    guint areas[NAV_MAX_AREAS], agent_types[NAV_MAX_AGENT_TYPES];
};

/* In a member's `overridden`, whose lower bits go by the order of its kind's properties. */
#define NS_OVERRIDDEN_NAME (G_GUINT64_CONSTANT(1) << 63)
#define NS_OVERRIDDEN_CUSTOM (G_GUINT64_CONSTANT(1) << 62)

/* NOLINTBEGIN(bugprone-macro-parentheses): the item is declared. */
/* The level's own, without those inside other copies. */
#define ns_foreach_copy(copy, level)                                                                         \
    ns_foreach_in_tree (copy, (level)->copies, NS_ANY_KIND)                                                  \
        if (!copy->origin)
/* The items that are new since the level was settled, as they are now. */
#define ns_foreach_added(item, level) ns_foreach_in_tree (item, (level)->added, NS_ANY_KIND)
/* NOLINTEND(bugprone-macro-parentheses) */

/* prefab.c */
NsPrefab *ns_prefab_new(const char *path, const NsLevel *level, const char *checksum);
/* Another version. Unless it `is_edit`, only the files that it places have changed. */
NsPrefab *ns_prefab_with_level(const NsPrefab *prefab, const NsLevel *level, gboolean is_edit);
NsPrefab *ns_prefab_ref(const NsPrefab *prefab);
void ns_prefab_unref(NsPrefab *prefab);
/* Whether going from one to the other is no edit. Either may be NULL, for a file not yet read. */
gboolean ns_prefab_equal(const NsPrefab *a, const NsPrefab *b);
/* Whether it is that file, or places it at any depth. */
gboolean ns_prefab_holds(const NsPrefab *prefab, const char *path);
/* `prefab` may be NULL. */
void ns_object_set_prefab(NsObject *object, const char *path, const NsPrefab *prefab);

/* An empty table of NsPrefab by path. */
GHashTable *ns_prefab_table_new(void);
void ns_prefab_table_put(GHashTable *table, const NsPrefab *prefab);
/* Such a table of those that the level places, at any depth. A level has one version of each. */
GHashTable *ns_level_list_prefabs(const NsLevel *level);
/* How many copies of that file it has, at any depth. */
guint ns_level_count_copies(const NsLevel *level, const char *path);

/* The nearest copy above the item that is not open, and inside no other that is not; or NULL if the item is
 * the level's own, or the open prefab's. */
const NsObject *ns_level_find_closed_copy(const NsLevel *level, const NsObject *item);
/* Whether `holder` is above the item. */
gboolean ns_level_is_under(const NsLevel *level, const NsObject *item, NsId holder);
/* Whether it came with that copy, rather than being attached to it from outside. */
gboolean ns_level_is_member_of(const NsLevel *level, const NsObject *item, NsId copy);

/* prefab-members.c */
/* Not those that give its shape or its place. */
gboolean ns_property_can_be_overridden(const NsProperty *property);
guint64 ns_property_get_override_bit(const NsProperty *property, const NsKind *kind);
/* Those of a member that differ from its prefab's, with null for one that it lacks. */
struct json_t *ns_member_get_custom_overrides(const NsObject *member);
void ns_object_override_custom(NsObject *object, struct json_t *overrides);
/* Gives an item that is not in a level the areas and agent types of the same names in `draft`, which gains
 * those that it lacks. If neither has the other's first agent type, those two stand for each other. */
gboolean ns_object_adopt_catalog(NsObject *object, const NsLevel *from, NsLevel *draft, GError **error);
/* From the prefab's space to that of the level that has the copy, and back. */
void ns_object_place_as(NsObject *object, const NsObject *copy);
void ns_object_unplace_from(NsObject *object, const NsObject *copy);
/* The copy's members as they are in `level`, by the id of their item in the prefab. */
GHashTable *ns_copy_list_members(const NsLevel *level, const NsObject *copy);
/* Makes the members anew. Those in `former`, such a table, keep their ids and overrides, or are removed. */
gboolean ns_level_expand_copy(NsLevel *draft, NsId id, GHashTable *former, GError **error);

/* prefab-settle.c */
/* Brings members, copies and prefabs into step with what has been put in the draft and removed. After an
 * error the draft is only fit to be freed. */
gboolean ns_level_settle_prefabs(NsLevel *draft, GError **error);
/* The same for an edit that may have renamed or deleted areas or agent types of `before`. */
gboolean ns_level_settle_edit(NsLevel *draft, const NsLevel *before, GError **error);

/* prefab-versions.c */
typedef struct NsFileVersions {
    GHashTable *meshes;  /* of NsMeshFile by path, or NULL */
    GHashTable *prefabs; /* likewise */
    /* Called on each prefab's level that has changed, once it is settled. May be NULL. */
    gboolean (*finish)(NsLevel *draft, const NsLevel *before, const char *name, GError **error);
} NsFileVersions;

/* Gives them to the objects that place those files, in prefabs too. What the draft shares with `known`, which
 * may be NULL, is skipped. The draft must then be settled. */
gboolean ns_level_use_versions(NsLevel *draft, const NsLevel *known, const NsFileVersions *versions,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsPrefab, ns_prefab_unref)

G_END_DECLS

#endif
