/* An immutable, reference-counted set of ids. */
#ifndef NS_DOCUMENT_SELECTION_H
#define NS_DOCUMENT_SELECTION_H

#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsSelection {
    guint count;
    NsId ids[]; /* ascending */
} NsSelection;

/* The ids may come in any order, and more than once. */
NsSelection *ns_selection_new(const NsId *ids, guint count);
/* Takes over `ids`, an array of NsId. */
NsSelection *ns_selection_new_take(GArray *ids);
NsSelection *ns_selection_ref(const NsSelection *selection);
void ns_selection_unref(NsSelection *selection);

gboolean ns_selection_contains(const NsSelection *selection, NsId id);
gboolean ns_selection_equal(const NsSelection *a, const NsSelection *b);
NsSelection *ns_selection_union(const NsSelection *a, const NsSelection *b);
NsSelection *ns_selection_subtract(const NsSelection *a, const NsSelection *b);

NsSelection *ns_selection_new_all(const NsLevel *level);
/* The next of its objects that the level has, from `*index` on, or NULL. */
const NsObject *ns_selection_next(const NsSelection *selection, const NsLevel *level, guint *index);
/* NOLINTBEGIN(bugprone-macro-parentheses): `object` is declared. */
#define ns_foreach_selected(object, selection, level)                                                        \
    for (guint object##_index = 0, object##_once = 1; object##_once; object##_once = 0)                      \
        for (const NsObject *object; (object = ns_selection_next(selection, level, &object##_index));)
/* NOLINTEND(bugprone-macro-parentheses) */
/* An empty array of NsId. */
GArray *ns_id_array_new(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsSelection, ns_selection_unref)

G_END_DECLS

#endif
