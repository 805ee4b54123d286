#include "file/asset-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "file/json.h"

#define ASSET_MAX_MB 2048

NavAsset *ns_asset_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = ns_file_read(path, ASSET_MAX_MB, error);
    if (!bytes)
        return NULL;
    g_autoptr(NavAsset) asset = NULL;
    NavError cause;
    if (nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, &cause) !=
        NAV_OK)
        ns_error_invalid(error, "%s: %s", path, cause.message);
    else if (nav_asset_mesh_count(asset) == 0)
        ns_error_invalid(error, _("%s: the asset holds no mesh"), path);
    else
        return g_steal_pointer(&asset);
    return NULL;
}

static json_t *value_of(const NavProperty *property)
{
    if (property->type == NAV_PROPERTY_FLAG)
        return json_boolean(property->number != 0);
    return property->type == NAV_PROPERTY_TEXT ? ns_json_string(property->text)
                                               : ns_json_number(property->number);
}

json_t *ns_asset_item_get_properties(const NavItem *item)
{
    json_t *properties = item->property_count > 0 ? json_object() : NULL;
    for (size_t i = 0; i < item->property_count; i++) {
        g_autofree char *key = g_utf8_make_valid(item->properties[i].key, -1);
        json_object_set_new(properties, key, value_of(&item->properties[i]));
    }
    return properties;
}
