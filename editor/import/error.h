/* Why a mesh file was refused. */
#ifndef NS_IMPORT_ERROR_H
#define NS_IMPORT_ERROR_H

#include <glib.h>

G_BEGIN_DECLS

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

G_END_DECLS

#endif
