/* Writes baked meshes to files. */
#ifndef NS_EXPORT_EXPORT_H
#define NS_EXPORT_EXPORT_H

#include <navcore/mesh.h>

#include "level/level.h"

G_BEGIN_DECLS

typedef struct NsExportInput {
    const NsLevel *level;
    guint agent_type;       /* the one that a format with a single mesh holds */
    NavMesh *const *meshes; /* by agent type; the others may be NULL unless the format has all_agent_types */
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

/* Replaces the file atomically. */
gboolean ns_export_write(const NsExportInput *input, const char *path, GError **error);

G_END_DECLS

#endif
