/* Reads mesh files in a child process, so that a bad one cannot take the editor down. */
#ifndef NS_IMPORT_IMPORT_H
#define NS_IMPORT_IMPORT_H

#include <gio/gio.h>

#include "import/model.h"

G_BEGIN_DECLS

/* Why a mesh file was refused. */
#define NS_IMPORT_ERROR (ns_import_error_quark())
GQuark ns_import_error_quark(void);

typedef enum NsImportError {
    NS_IMPORT_ERROR_NOT_FOUND,   /* the file, or one that it refers to, does not exist */
    NS_IMPORT_ERROR_UNREADABLE,  /* it exists but cannot be opened, or is not a regular file */
    NS_IMPORT_ERROR_INVALID,     /* it is damaged, or holds no triangles */
    NS_IMPORT_ERROR_UNSUPPORTED, /* it needs a format or a feature that we do not read */
    NS_IMPORT_ERROR_LIMIT,       /* it is too large, or took too long */
    NS_IMPORT_ERROR_FAILED,      /* the importer is missing, crashed or gave a bad reply */
} NsImportError;

/* Blocks; any number of threads may call it. An error is G_IO_ERROR_CANCELLED or an NS_IMPORT_ERROR whose
 * message starts with `path` as given: "keep.obj:12: ..." or "keep.glb: ...". */
NsModel *ns_import_model(const char *path, GCancellable *cancellable, GError **error);

typedef struct NsImportOptions {
    const char *program; /* NULL for the importer that was built or installed with this program */
    guint timeout_ms;
    guint memory_mb;
} NsImportOptions;

/* What ns_import_model() uses. */
#define NS_IMPORT_DEFAULTS ((NsImportOptions){.timeout_ms = 120 * 1000, .memory_mb = 4096})
NsModel *ns_import_model_full(const char *path, const NsImportOptions *options, GCancellable *cancellable,
                              GError **error);

/* Lower-case, without the dot, NULL-terminated. */
const char *const *ns_import_get_extensions(void);
/* Those of them that heightmaps have. */
const char *const *ns_import_get_heightmap_extensions(void);
/* Whether the name ends in one of those, in any letter case. */
gboolean ns_import_supports(const char *path);
gboolean ns_import_is_heightmap(const char *path);

G_END_DECLS

#endif
