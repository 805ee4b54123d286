/* The built-in formats, for export.c's table. */
#ifndef NS_EXPORT_FORMATS_H
#define NS_EXPORT_FORMATS_H

#include "export/export.h"

G_BEGIN_DECLS

GBytes *ns_export_encode_asset(const NsExportInput *input, GError **error);
GBytes *ns_export_encode_obj(const NsExportInput *input, GError **error);
GBytes *ns_export_encode_map(const NsExportInput *input, GError **error);

G_END_DECLS

#endif
