/* Reads mesh files in a child process, so that a bad one cannot take the editor down. */
#ifndef NS_IMPORT_IMPORT_H
#define NS_IMPORT_IMPORT_H

#include <gio/gio.h>

#include "import/error.h"
#include "import/model.h"

G_BEGIN_DECLS

/* Blocks; any number of threads may call it. An error is G_IO_ERROR_CANCELLED or an NS_IMPORT_ERROR whose
 * message starts with `path` as given: "keep.obj:12: ..." or "keep.glb: ...". */
NsModel *ns_import_model(const char *path, GCancellable *cancellable, GError **error);

typedef struct NsImportOptions {
    const char *program; /* NULL for the importer that was built or installed with this program */
    guint timeout_ms;
    guint memory_mb;
} NsImportOptions;

/* What ns_import_model() uses. */
NsImportOptions ns_import_options_defaults(void);
NsModel *ns_import_model_full(const char *path, const NsImportOptions *options, GCancellable *cancellable,
                              GError **error);

/* Lower-case, without the dot, NULL-terminated. */
const char *const *ns_import_get_extensions(void);
/* Whether the name ends in one of those, in any letter case. */
gboolean ns_import_supports(const char *path);

G_END_DECLS

#endif
