/* The functions behind NavsmithHost, each of which navsmith/plugin.h describes. */
#ifndef NS_PLUGIN_HOST_H
#define NS_PLUGIN_HOST_H

#include "plugin/plugins.h"

G_BEGIN_DECLS

struct NavsmithScene {
    const NsLevel *level; /* with its cuts applied */
    guint agent_type;
    NavMesh *mesh;
    GCancellable *cancellable;    /* or NULL */
    const NsSelection *selection; /* or NULL */

    GError *error;
    NavAsset *asset;
    GHashTable *entries; /* of the items that have been asked about, by id */
    GPtrArray *texts;
    gpointer outer_locale;
};

/* module.c */
/* It is never closed again. The error does not name the file. */
const NavsmithPlugin *ns_module_open(const char *path, GError **error);

/* host.c */
/* Has the plugin add its features: all of them, or on an error none. */
gboolean ns_plugin_start(NsPlugin *plugin, const NavsmithPlugin *entry, GError **error);
void ns_feature_free(gpointer feature);

/* scene.c. These two go round each call into a plugin, on its thread. An error names the plugin. */
void ns_scene_begin(NavsmithScene *scene);
gboolean ns_scene_end(NavsmithScene *scene, const NsFeature *feature, GError **error);
/* Where an error goes: NULL after the first, which stays. */
GError **ns_scene_get_error_slot(NavsmithScene *scene);
gboolean ns_is_sound_place(NavVec3 place);
void ns_host_fail(NavsmithScene *scene, const char *message);
bool ns_host_is_over(NavsmithScene *scene);
NavMesh *ns_host_mesh(NavsmithScene *scene);
const NavAsset *ns_host_asset(NavsmithScene *scene);
NavsmithItem ns_host_raycast(NavsmithScene *scene, NavVec3 from, NavVec3 to, NavVec3 *position,
                             NavVec3 *normal);

/* items.c */
size_t ns_host_item_count(NavsmithScene *scene);
NavsmithItem ns_host_item_at(NavsmithScene *scene, size_t index);
const char *ns_host_item_section(NavsmithScene *scene, NavsmithItem item);
bool ns_host_item_is_selected(NavsmithScene *scene, NavsmithItem item);
const char *ns_host_item_text(NavsmithScene *scene, NavsmithItem item, const char *key);
size_t ns_host_item_numbers(NavsmithScene *scene, NavsmithItem item, const char *key, double *numbers,
                            size_t capacity);
const char *ns_host_item_json(NavsmithScene *scene, NavsmithItem item);
size_t ns_host_item_triangles(NavsmithScene *scene, NavsmithItem item, NavVec3 *corners, size_t capacity);

/* adapters.c */
GBytes *ns_plugin_encode(const NsExportInput *input, GError **error);
void ns_host_write(NavsmithOutput *output, const void *bytes, size_t size);
void ns_host_warn(NavsmithOutput *output, const char *message);
void ns_plugin_validate(NsAudit *audit);
void ns_host_add_problem(NavsmithReport *report, NavsmithSeverity severity, NavsmithItem item, NavVec3 place,
                         const char *message);

/* edit.c */
/* The edited level. `message` gets what the command had to tell, or NULL. */
NsLevel *ns_plugin_edit(const NsFeature *command, NavsmithScene *scene, char **message, GError **error);
NavsmithItem ns_host_add_item(NavsmithEdit *edit, const char *section, NavsmithItem parent, const char *json);
void ns_host_change_item(NavsmithEdit *edit, NavsmithItem item, const char *json);
void ns_host_remove_item(NavsmithEdit *edit, NavsmithItem item);
void ns_host_tell(NavsmithEdit *edit, const char *message);

/* drawing.c */
void ns_host_draw_line(NavsmithCanvas *canvas, NavVec3 from, NavVec3 to, uint32_t color, double width);
void ns_host_draw_triangle(NavsmithCanvas *canvas, NavVec3 a, NavVec3 b, NavVec3 c, uint32_t color);
void ns_host_draw_label(NavsmithCanvas *canvas, NavVec3 place, const char *text);

G_END_DECLS

#endif
