/* Writes baked meshes to files. */
#ifndef NS_EXPORT_EXPORT_H
#define NS_EXPORT_EXPORT_H

#include <navcore/mesh.h>

#include "bake/level-baker.h"

G_BEGIN_DECLS

typedef struct NsExportInput {
    const NsLevel *level;
    guint agent_type;       /* the one that a format with a single mesh holds */
    NavMesh *const *meshes; /* by agent type; the others may be NULL unless the format has all_agent_types */
    const NsBakeOptions *options;
} NsExportInput;

typedef struct NsExportFormat {
    const char *extension; /* lower-case, without the dot */
    const char *label;     /* untranslated */
    gboolean all_agent_types;
    GBytes *(*encode)(const NsExportInput *input, GError **error);
} NsExportFormat;

guint ns_export_get_format_count(void);
const NsExportFormat *ns_export_get_format(guint index);
/* By extension, in any letter case. The error lists the formats. */
const NsExportFormat *ns_export_find_format(const char *path, GError **error);

/* The file's contents for a level. `mesh` is the bake of `agent_type`; if it is NULL, that is baked here, as
 * are the other agent types if the format needs them. */
GBytes *ns_export_encode(const NsExportFormat *format, const NsLevel *level, guint agent_type, NavMesh *mesh,
                         const NsBakeOptions *options, GError **error);
/* The same for the format of the path's extension, replacing that file atomically. */
gboolean ns_export_write(const char *path, const NsLevel *level, guint agent_type, NavMesh *mesh,
                         const NsBakeOptions *options, GError **error);

G_END_DECLS

#endif
