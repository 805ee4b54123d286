/* Takes one level to any number of files, baking each agent type once. Use it from one thread at a time. */
#ifndef NS_EXPORT_EXPORTER_H
#define NS_EXPORT_EXPORTER_H

#include "export/export.h"

G_BEGIN_DECLS

typedef struct NsExporter NsExporter;

/* It works on the level as its file would have it, so that the window and the command line write the same
 * bytes. */
NsExporter *ns_exporter_new(const NsLevel *level, const NsBakeOptions *options);
void ns_exporter_free(NsExporter *exporter);
const NsLevel *ns_exporter_get_level(const NsExporter *exporter);
/* The file that the level was read from, which no export may replace. NULL at first, as for an untitled
 * level. */
void ns_exporter_set_level_path(NsExporter *exporter, const char *path);
const char *ns_exporter_get_level_path(const NsExporter *exporter);
/* NULL until an encoding has needed it. */
const NavMesh *ns_exporter_get_mesh(const NsExporter *exporter, guint agent_type);
GCancellable *ns_exporter_get_cancellable(const NsExporter *exporter);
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
