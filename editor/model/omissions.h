/* Says what an import has left out, and why. */
#ifndef NS_MODEL_OMISSIONS_H
#define NS_MODEL_OMISSIONS_H

#include "model/object.h"

G_BEGIN_DECLS

/* A word or two, translated. NULL for NS_OMISSION_NONE. */
const char *ns_omission_get_label(NsOmission omission);
/* A line for each reason that the object's rules have not undone, with the first few nodes, and one for a
 * heightmap that was simplified. Its mesh must have been read. */
GStrv ns_object_describe_import(const NsObject *object);

G_END_DECLS

#endif
