/* Takes one level to any number of files, baking each agent type once. Use it from one thread at a time. */
#ifndef NS_EXPORT_EXPORTER_H
#define NS_EXPORT_EXPORTER_H

#include "export/export.h"

G_BEGIN_DECLS

typedef struct NsExporter NsExporter;

NsExporter *ns_exporter_new(const NsLevel *level, const NsBakeOptions *options);
void ns_exporter_free(NsExporter *exporter);
/* Saves baking that agent type. `mesh` may be NULL. */
void ns_exporter_offer_mesh(NsExporter *exporter, guint agent_type, NavMesh *mesh);

/* `chosen` has values of the format's options by their keys, and `warnings` gets strings. Either may be NULL.
 */
GBytes *ns_exporter_encode(NsExporter *exporter, const NsExportFormat *format, guint agent_type,
                           json_t *chosen, GPtrArray *warnings, GError **error);
/* The same for the format of the path's extension, replacing that file atomically. */
gboolean ns_exporter_write(NsExporter *exporter, const char *path, guint agent_type, json_t *chosen,
                           GPtrArray *warnings, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsExporter, ns_exporter_free)

G_END_DECLS

#endif
