/* Adds copies of items to a document: pasted, duplicated or in an array. */
#ifndef NS_DOCUMENT_EDIT_COPIES_H
#define NS_DOCUMENT_EDIT_COPIES_H

#include "document/edit/motion.h"

G_BEGIN_DECLS

/* The copies of one undo step. */
typedef struct NsCopies {
    const NsIndex *index; /* of the level that they go in */
    NsLevel *draft;
    GHashTable *names;
    GArray *outermost; /* of NsId */
} NsCopies;

NsCopies ns_copies_begin(const NsLevel *level, const NsIndex *index);
/* Copies `ids` of `source` once, with new ids and free names. What they refer to among themselves, the copies
 * refer to among the copies. One that the motion would put out of range stays where it is, and that is the
 * error. */
gboolean ns_copies_add(NsCopies *copies, const NsLevel *source, const NsSelection *ids,
                       const NsMotion *motion, GError **error);
/* Selects the outermost. */
void ns_copies_apply(NsCopies *copies, NsDocument *document, const char *step_name);
void ns_copies_clear(NsCopies *copies);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsCopies, ns_copies_clear)

/* clipboard.c: a paste whose work is done beforehand. Any thread may make one. */
typedef struct NsPaste NsPaste;
NsPaste *ns_paste_new(const char *text, const NsLevel *level, GError **error);
/* Once only. It does that work again if the document has left `level`. */
void ns_paste_apply(NsPaste *paste, NsDocument *document);
void ns_paste_free(NsPaste *paste);

/* duplicate.c */
/* Copies the selection by `offset`. If the selection is the last duplicate, the copy instead repeats the move
 * and the turn that have been made since its original. */
void ns_edit_duplicate_again(NsDocument *document, NavVec3 offset);

enum {
    NS_MAX_ARRAY_COUNT = 1000
};
/* Makes `count` of the selection, itself included, and selects them all. Each is one more `step` on, which
 * may turn and move. On an error nothing changes. */
gboolean ns_edit_array(NsDocument *document, double count, const NsMotion *step, GError **error);

G_END_DECLS

#endif
