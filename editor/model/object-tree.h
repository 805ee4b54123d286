/* A level's objects by id: a trie of fixed depth whose versions share the branches that they have in common.
 * NULL is the empty tree. */
#ifndef NS_MODEL_OBJECT_TREE_H
#define NS_MODEL_OBJECT_TREE_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

typedef struct NsObjectTree NsObjectTree;

typedef struct NsTally {
    guint64 pieces;    /* instances */
    guint64 triangles; /* before cuts */
    guint64 agents;    /* placed, and the most that spawn points keep alive */
    guint64 points;    /* in items' lists */
    guint64 nesting;   /* each item, once for each copy that it is inside */
    guint64 doors, keys, lifts;
    guint64 rides; /* from one stop of a lift to another */
} NsTally;

/* `sign` is 1 or -1. */
void ns_tally_add(NsTally *sum, const NsTally *part, int sign);

typedef gboolean (*NsBoundsFilter)(const NavBounds *bounds, gpointer user);
typedef void (*NsObjectFunc)(const NsObject *object, gpointer user);
typedef gboolean (*NsObjectMatch)(const NsObject *a, const NsObject *b, gpointer user);

NsObjectTree *ns_object_tree_ref(NsObjectTree *tree);
void ns_object_tree_unref(NsObjectTree *tree);

/* Takes over `tree` and `object`, and returns the changed tree. A NULL object removes the id. */
NsObjectTree *ns_object_tree_set(NsObjectTree *tree, NsId id, const NsObject *object);

guint ns_object_tree_get_count(const NsObjectTree *tree);
NavBounds ns_object_tree_get_bounds(const NsObjectTree *tree);
NsTally ns_object_tree_get_tally(const NsObjectTree *tree);
const NsObject *ns_object_tree_find(const NsObjectTree *tree, NsId id);
const NsObject *ns_object_tree_get_at(const NsObjectTree *tree, guint index);
void ns_object_tree_foreach(const NsObjectTree *tree, NsBoundsFilter filter, NsObjectFunc visit,
                            gpointer user);
/* The objects are borrowed from the tree. */
GPtrArray *ns_object_tree_find_overlaps(const NsObjectTree *tree, NavBounds bounds);

/* Asks `match` about each id whose objects are not the very same, and stops at the first FALSE. */
gboolean ns_object_tree_match(const NsObjectTree *a, const NsObjectTree *b, NsObjectMatch match,
                              gpointer user);

#define NS_ANY_KIND NULL
/* The first object of that kind after `*id`, which becomes its id. NULL if there is none. */
const NsObject *ns_object_tree_next(const NsObjectTree *tree, const NsKind *kind, NsId *id);
/* In order of id. The body may put and remove objects, though replacing `object` may free it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `object` is declared. */
#define ns_foreach_in_tree(object, tree, kind)                                                               \
    for (NsId object##_id = 0, object##_once = 1; object##_once; object##_once = 0)                          \
        for (const NsObject *object; (object = ns_object_tree_next(tree, kind, &object##_id));)
/* NOLINTEND(bugprone-macro-parentheses) */

G_END_DECLS

#endif
