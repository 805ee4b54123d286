#include "export/formats.h"

#include "bake/markup.h"
#include "base/error.h"

GBytes *ns_export_encode_asset(const NsExportInput *input, GError **error)
{
    g_autoptr(NavAsset) asset = NULL;
    NavError cause;
    NavStatus status = nav_asset_create(NULL, &asset, &cause);
    for (guint i = 0; status == NAV_OK && i < ns_level_get_agent_type_count(input->level); i++)
        status = nav_asset_add_mesh(asset, ns_level_get_agent_type_name(input->level, i), input->meshes[i],
                                    &cause);
    if (status != NAV_OK) {
        ns_error_from_nav(error, &cause);
        return NULL;
    }
    if (!ns_level_fill_asset(input->level, asset, error))
        return NULL;
    nav_asset_set_grid(asset, input->grid);
    size_t size = nav_asset_write(asset, NULL, 0);
    void *bytes = g_malloc(size);
    nav_asset_write(asset, bytes, size);
    return g_bytes_new_take(bytes, size);
}
