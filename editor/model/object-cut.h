/* Takes cuts out of an object's instances. */
#ifndef NS_MODEL_OBJECT_CUT_H
#define NS_MODEL_OBJECT_CUT_H

#include "model/object.h"

G_BEGIN_DECLS

/* `object` is freshly placed. Where `earlier`, another version of it or NULL, was cut in the same way, they
 * share the geometry. The triangles that it goes through come off `budget`. Returns FALSE if that is too
 * small, and the object is then only fit to be freed. */
gboolean ns_object_cut(NsObject *object, const GPtrArray *cuts, const NsObject *earlier, gint64 *budget);
/* Of the geometry that cuts have made for it. */
guint64 ns_object_count_cut_triangles(const NsObject *object);

G_END_DECLS

#endif
