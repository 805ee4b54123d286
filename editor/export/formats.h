/* The built-in formats, for export.c's table. */
#ifndef NS_EXPORT_FORMATS_H
#define NS_EXPORT_FORMATS_H

#include "export/export.h"

G_BEGIN_DECLS

GBytes *ns_export_encode_asset(const NsExportInput *input, GError **error);
GBytes *ns_export_encode_obj(const NsExportInput *input, GError **error);
GBytes *ns_export_encode_map(const NsExportInput *input, GError **error);
GBytes *ns_export_encode_detour(const NsExportInput *input, GError **error);
GBytes *ns_export_encode_godot(const NsExportInput *input, GError **error);
GBytes *ns_export_encode_gltf(const NsExportInput *input, GError **error);
GBytes *ns_export_encode_json(const NsExportInput *input, GError **error);

extern const NsExportOption ns_export_detour_options[];
extern const NsExportOption ns_export_godot_options[];
extern const NsExportOption ns_export_gltf_options[];
extern const NsExportOption ns_export_map_options[];

G_END_DECLS

#endif
