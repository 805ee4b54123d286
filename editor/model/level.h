/* A level at one moment. Once shared it never changes, so a reference is a snapshot that any thread may read.
 * Copying one, changing an object and comparing two versions all take time independent of the level's size.
 */
#ifndef NS_MODEL_LEVEL_H
#define NS_MODEL_LEVEL_H

#include <navcore/grid.h>

#include "model/areas.h"
#include "model/object-tree.h"
#include "model/settings.h"
#include "model/targets.h"

G_BEGIN_DECLS

typedef struct NsAgentType {
    char *name;
    NavSettings settings;  /* the level-wide ones are the same in every type */
    struct json_t *source; /* the keys that this version ignores, or NULL */
    NavMesh *baked;        /* NULL unless the level was made of an asset */
} NsAgentType;

/* Change it only through the functions below. */
struct NsLevel {
    NsObjectTree *objects;
    /* Subsets of them. */
    NsObjectTree *markup;
    NsObjectTree *cuts;
    NsObjectTree *copies;  /* of prefabs, with those that are members */
    NsObjectTree *pending; /* wait for ns_level_apply_cuts(); only the ids count */
    NsObjectTree *heavy;   /* hold many triangles that cuts made */

    /* What waits for ns_level_settle_prefabs(): items as they were before they were changed or removed, and
     * those that are new. Items that no prefab concerns are in neither. */
    NsObjectTree *replaced, *added;
    NsId open_copy; /* or 0; levels that differ only in this are equal */

    GArray *agent_types;  /* of NsAgentType */
    GArray *areas;        /* of NsArea; shared until a draft changes them */
    GArray *targets;      /* of NsTarget, shared likewise */
    NavGridSettings grid; /* its size is 0 if there is none */
    char *project;
    /* The keys of the file's root and of its project that this version ignores, or NULL. A project that was
     * read has an object here. */
    struct json_t *source, *project_source;
    /* What loading changed and the user has not yet accepted: a JSON array of sentences, or NULL. They are
     * not saved, but a level differs without them, so that accepting them leads to a save. */
    struct json_t *notes;
};

/* No objects, the built-in areas and one agent type, Humanoid. */
NsLevel *ns_level_new(void);
/* A draft that shares everything with `level`. Only a draft that nobody else holds may be changed. */
NsLevel *ns_level_copy(const NsLevel *level);
NsLevel *ns_level_ref(const NsLevel *level);
void ns_level_unref(NsLevel *level);

/* Objects come in order of id, which is their order in the file. */
guint ns_level_get_object_count(const NsLevel *level);
const NsObject *ns_level_get_object_at(const NsLevel *level, guint index);
const NsObject *ns_level_find_object(const NsLevel *level, NsId id); /* NULL if there is none */
/* Of all objects; see ns_bounds_is_empty(). */
NavBounds ns_level_get_bounds(const NsLevel *level);

#define ns_foreach_object(object, level) ns_foreach_in_tree (object, (level)->objects, NS_ANY_KIND)
/* Visits the objects in order. `filter`, which may be NULL, is asked about the bounds of whole runs of
 * objects as well as single ones, and what it turns down is skipped. */
void ns_level_foreach_object(const NsLevel *level, NsBoundsFilter filter, NsObjectFunc visit, gpointer user);

/* file-order.c. The items that its file lists, borrowed: groups, then each kind in turn. */
GPtrArray *ns_level_list_in_file_order(const NsLevel *level);
/* Those, and then the members of each copy: the order of their ids once the file is opened. */
GPtrArray *ns_level_list_as_reopened(const NsLevel *level);
/* The level with its cuts applied and its ids in that order, whatever order its items were made in. */
NsLevel *ns_level_as_reopened(const NsLevel *level);

/* The markup of one kind or of NS_ANY_KIND, borrowed and in order of id. The cost does not go by the
 * geometry. */
#define ns_foreach_markup(item, level, kind) ns_foreach_in_tree (item, (level)->markup, kind)
GPtrArray *ns_level_list_markup(const NsLevel *level, const NsKind *kind);
enum {
    NS_MAX_GROUP_DEPTH = 64
};
/* Whether the object and those above it are more than that. So they are in a circle. It need not be in the
 * level. */
gboolean ns_level_is_nested_too_deep(const NsLevel *level, const NsObject *object);
/* A quick way to know that the markup and the areas are unchanged. Either level may be NULL. */
gboolean ns_level_shares_markup(const NsLevel *a, const NsLevel *b);

/* `before` is NULL for an added object, and `after` for a removed one. */
typedef void (*NsChangeFunc)(const NsObject *before, const NsObject *after, gpointer user);
/* Lists the objects that differ between any two levels, in order of id. NULL stands for an empty level. */
void ns_level_diff_objects(const NsLevel *before, const NsLevel *after, NsChangeFunc changed, gpointer user);

/* Asks `match` about the same pairs, but stops at the first FALSE and returns it. */
gboolean ns_level_match_objects(const NsLevel *a, const NsLevel *b, NsObjectMatch match, gpointer user);

/* There is always at least one agent type, and the first is the default. */
guint ns_level_get_agent_type_count(const NsLevel *level);
NsAgentType *ns_level_get_agent_type(const NsLevel *level, guint agent_type);
const char *ns_level_get_agent_type_name(const NsLevel *level, guint agent_type);
gboolean ns_level_find_agent_type(const NsLevel *level, const char *name, guint *agent_type);
/* The agent type's own settings together with the level-wide ones. */
NavSettings ns_level_get_settings(const NsLevel *level, guint agent_type);

/* Whether they hold equal objects under the same ids, and equal areas, agent types, settings and targets. */
gboolean ns_level_equal(const NsLevel *a, const NsLevel *b);
gboolean ns_level_agent_types_equal(const NsLevel *a, const NsLevel *b);

/* Takes over `object`, which replaces the one with its id if there is one. */
void ns_level_put_object(NsLevel *draft, NsObject *object);
void ns_level_remove_object(NsLevel *draft, NsId id);
/* Puts it, but to settling it is a new item, even if it has the id of an old one. */
void ns_level_put_as_new(NsLevel *draft, NsObject *object);
gboolean ns_level_is_unsettled(const NsLevel *level, NsId id);
void ns_level_mark_settled(NsLevel *draft);
/* Returns the new type's index. It has the default settings. */
guint ns_level_add_agent_type(NsLevel *draft, const char *name);
/* The same, with the settings that are `model`'s own. */
guint ns_level_copy_agent_type(NsLevel *draft, const char *name, const NsAgentType *model);
/* For a level made of an asset, whose bake is that mesh. The first takes the place of all ordinary types. */
void ns_level_add_baked_agent_type(NsLevel *draft, const char *name, NavMesh *mesh,
                                   const NavSettings *settings);
NavMesh *ns_level_get_baked_mesh(const NsLevel *level, guint agent_type); /* NULL in an ordinary level */
void ns_level_remove_agent_type(NsLevel *draft, guint agent_type);        /* not the only one */
void ns_level_set_agent_type_name(NsLevel *draft, guint agent_type, const char *name);
/* Takes any value; see ns_level_check_settings(). */
void ns_level_set_setting(NsLevel *draft, guint agent_type, NsSetting setting, double value);
/* Whether every agent type's settings can be baked. */
gboolean ns_level_check_settings(const NsLevel *level, GError **error);

/* Putting and removing objects only notes which of them must be cut again, so that many edits cost one
 * cutting. Until then those are uncut, or cut as they were. Loading, a document and a bake all see to it. */
gboolean ns_level_has_pending_cuts(const NsLevel *level);
/* Shares what is cut in the same way in `earlier`, which may be NULL. Objects stay pending if cutting them
 * would go through more than `budget` triangles in all, and are then cut as in `earlier` if they are
 * otherwise the same. */
void ns_level_apply_cuts(NsLevel *draft, const NsLevel *earlier, gint64 budget);
#define NS_ANY_BUDGET G_MAXINT64
/* These return an equal level: one with nothing pending, and one that is cheap to keep for long. */
NsLevel *ns_level_with_cuts(const NsLevel *level, const NsLevel *earlier);
NsLevel *ns_level_without_heavy_cuts(const NsLevel *level);

/* Does ns_geometry_prepare() for every object, so that the main thread need not. */
void ns_level_prepare_geometry(const NsLevel *level, GCancellable *cancellable);

void ns_level_set_source(NsLevel *draft, struct json_t *source);

void ns_level_add_note(NsLevel *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ns_level_clear_notes(NsLevel *draft);

/* The grid graph's settings, or NULL if the level has none. */
const NavGridSettings *ns_level_get_grid(const NsLevel *level);
void ns_level_set_grid(NsLevel *draft, const NavGridSettings *grid);
gboolean ns_level_grids_equal(const NsLevel *a, const NsLevel *b);

/* The absolute path of the file that the agent types and areas live in, or NULL. */
const char *ns_level_get_project(const NsLevel *level);
void ns_level_set_project(NsLevel *draft, const char *path, struct json_t *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsLevel, ns_level_unref)

G_END_DECLS

#endif
