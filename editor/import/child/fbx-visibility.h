/* Assimp passes a node's properties on as metadata, but drops those whose type it does not know, and that
 * includes the types "Visibility" and "Visibility Inheritance". */
#ifndef NS_IMPORT_CHILD_FBX_VISIBILITY_H
#define NS_IMPORT_CHILD_FBX_VISIBILITY_H

#include <glib.h>

/* Gives those properties plain numeric types, in place. No byte moves, as a binary file holds offsets. */
void ns_fbx_retype_visibility(char *data, gsize size, gboolean is_binary);

#endif
