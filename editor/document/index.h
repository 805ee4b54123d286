/* Looks up names and children without a walk over the level. A document keeps one up to date. */
#ifndef NS_DOCUMENT_INDEX_H
#define NS_DOCUMENT_INDEX_H

#include "document/selection.h"
#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsIndex NsIndex;

NsIndex *ns_index_new(void);
void ns_index_free(NsIndex *index);
/* `before` is the level that it last saw, or NULL at first. */
void ns_index_update(NsIndex *index, const NsLevel *before, const NsLevel *after);

gboolean ns_index_is_name_shared(const NsIndex *index, const char *name);
gboolean ns_index_has_children(const NsIndex *index, NsId parent);
/* `wanted` if that is free, and otherwise numbered: "Box 2". Names in the string set `reserved`, which may be
 * NULL, count as taken. */
char *ns_index_make_name(const NsIndex *index, const char *wanted, GHashTable *reserved);

/* Does that to the name of an object that is not yet in a level. */
void ns_index_name_object(const NsIndex *index, NsObject *object, const char *wanted);
/* Parent 0 gives the top level. */
NsSelection *ns_index_get_children(const NsIndex *index, NsId parent);
/* The selection with everything under it. */
NsSelection *ns_index_expand(const NsIndex *index, const NsSelection *selection);

G_END_DECLS

#endif
