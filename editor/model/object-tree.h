/* A level's objects by id: a trie of fixed depth whose versions share the branches that they have in common.
 * NULL is the empty tree. */
#ifndef NS_MODEL_OBJECT_TREE_H
#define NS_MODEL_OBJECT_TREE_H

#include "model/limits.h"

G_BEGIN_DECLS

typedef struct NsObjectTree NsObjectTree;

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

G_END_DECLS

#endif
