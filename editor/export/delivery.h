/* Writes or checks several targets as one job. */
#ifndef NS_EXPORT_DELIVERY_H
#define NS_EXPORT_DELIVERY_H

#include "export/exporter.h"

G_BEGIN_DECLS

typedef enum NsDeliveryMode {
    NS_DELIVERY_WRITE,   /* every file is replaced, or none */
    NS_DELIVERY_CHECK,   /* writes nothing, and judges an asset by its hash without a bake or warnings */
    NS_DELIVERY_PREVIEW, /* the same, but it goes on after a target that fails */
} NsDeliveryMode;

typedef enum NsTargetState {
    NS_TARGET_CURRENT,
    NS_TARGET_STALE,
    NS_TARGET_MISSING,
    NS_TARGET_FAILED,
    NS_TARGET_EMPTY,   /* as an export would write it, but nothing in it is walkable */
    NS_TARGET_FOREIGN, /* stale, and Navsmith did not write it */
} NsTargetState;

typedef struct NsOutcome {
    char *path;
    NsTargetState state;
    GPtrArray *warnings; /* of strings; if it failed, the last says why */
} NsOutcome;

/* An array with an NsOutcome for each target. It refuses to replace an input, to put an empty navmesh in the
 * place of another, and to export a level that lacks a mesh file. NS_ERROR_FOREIGN_FILE names the files that
 * the user must confirm. */
GArray *ns_deliver(NsExporter *exporter, const NsTarget *targets, guint count, NsDeliveryMode mode,
                   GError **error);
const char *ns_target_state_get_key(NsTargetState state);

G_END_DECLS

#endif
