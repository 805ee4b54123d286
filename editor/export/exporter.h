/* Takes one level to any number of files, baking each agent type once. Use it from one thread at a time. */
#ifndef NS_EXPORT_EXPORTER_H
#define NS_EXPORT_EXPORTER_H

#include "export/export.h"

G_BEGIN_DECLS

typedef struct NsExporter {
    NsLevel *level;
    const char *level_path; /* which no export may replace; NULL until the caller sets it */
    NsBakeOptions options;
    NavMesh **meshes; /* by agent type; NULL until an encoding has needed it */
    NavGridGraph *grid;
} NsExporter;

/* It works on the level as its file would have it, so that the window and the command line write the same
 * bytes. */
NsExporter *ns_exporter_new(const NsLevel *level, const NsBakeOptions *options);
void ns_exporter_free(NsExporter *exporter);
/* Saves baking that agent type. `mesh` may be NULL. */
void ns_exporter_offer_mesh(NsExporter *exporter, guint agent_type, NavMesh *mesh);

/* `chosen` has values of the format's options by their keys, and `warnings` gets strings. Either may be NULL.
 */
GBytes *ns_exporter_encode(NsExporter *exporter, const NsExportFormat *format, guint agent_type,
                           json_t *chosen, GPtrArray *warnings, GError **error);
/* The same for the format of a target's extension. An error starts with its path. */
GBytes *ns_exporter_encode_target(NsExporter *exporter, const NsTarget *target, GPtrArray *warnings,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsExporter, ns_exporter_free)

G_END_DECLS

#endif
