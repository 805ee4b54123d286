/* Version 1 of the attribute codec of KHR_meshopt_compression. Debian 12's meshoptimizer has only version 0.
 */
#ifndef NS_IMPORT_CHILD_MESHOPT_V1_H
#define NS_IMPORT_CHILD_MESHOPT_V1_H

#include <glib.h>

enum {
    NS_MESHOPT_V1_HEADER = 0xa1
};

/* Returns 0 on success, as meshopt_decodeVertexBuffer() does. `stride` is a multiple of 4, from 4 to 256. */
int ns_meshopt_decode_v1(guint8 *target, gsize count, gsize stride, const guint8 *data, gsize size);

#endif
