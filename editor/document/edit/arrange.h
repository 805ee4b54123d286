/* Mirrors, aligns and distributes the selection. A group, or an object with its markup, is one thing. On an
 * error nothing changes. */
#ifndef NS_DOCUMENT_EDIT_ARRANGE_H
#define NS_DOCUMENT_EDIT_ARRANGE_H

#include "document/edit/motion.h"

G_BEGIN_DECLS

typedef enum NsAlignment {
    NS_ALIGN_MIN,
    NS_ALIGN_CENTER,
    NS_ALIGN_MAX,
} NsAlignment;

/* In place, along the world's axis or, if `is_local`, that of the one thing selected. */
gboolean ns_edit_mirror(NsDocument *document, int axis, gboolean is_local, GError **error);
/* To that side of the box round them all or, if some are locked, round those. */
gboolean ns_edit_align(NsDocument *document, int axis, NsAlignment alignment, GError **error);
/* Makes the gaps between them equal. The first and the last stay. */
gboolean ns_edit_distribute(NsDocument *document, int axis, GError **error);

G_END_DECLS

#endif
