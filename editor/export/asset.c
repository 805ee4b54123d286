#include "export/formats.h"

#include "base/error.h"
#include "export/export.h"
#include "file/property-json.h"
#include "model/kinds/lift.h"
#include "model/kinds/link.h"
#include "model/points.h"
#include "model/references.h"
#include "model/shape.h"
#include "nav/doors.h"
#include "nav/markup.h"

/* The items that go in the asset, and what it knows each by. */
typedef struct Listing {
    const NsLevel *level;
    GPtrArray *objects;
    GHashTable
        *numbers; /* by id, from 1: in its kind's own list if the asset has one, else among all items */
    GArray *links;
    GPtrArray *lifts;
    guint links_added, lifts_added;
    GArray *doors;
    guint doors_added;
} Listing;

static void list_items(Listing *listing)
{
    g_autofree guint *counts = g_new0(guint, ns_kind_get_count());
    ns_foreach_object (object, listing->level) {
        if (object->kind->is_editor_only && !object->properties)
            continue;
        g_ptr_array_add(listing->objects, (gpointer)object);
        guint number =
            object->kind->write_entry ? ++counts[ns_kind_get_index(object->kind)] : listing->objects->len;
        g_hash_table_insert(listing->numbers, GUINT_TO_POINTER(object->id), GUINT_TO_POINTER(number));
    }
}

/* Its custom properties. If navcore does not know its kind, also that and its payload, with lists as JSON. */
static json_t *gather_properties(const NsObject *object, const NsLevel *level)
{
    if (ns_kind_is_known_to_navcore(object->kind))
        return json_incref(object->properties);
    json_t *all = json_pack("{ss}", "kind", object->kind->key);
    ns_foreach_property (property, object->kind) {
        if (property->offset < offsetof(NsObject, payload))
            continue;
        g_autoptr(json_t) value = ns_object_property_to_json(object, property, level);
        g_autoptr(GString) text = g_string_new(NULL);
        if (json_is_array(value))
            ns_json_append(text, value);
        if (value && !json_is_null(value))
            json_object_set_new(all, property->key, text->len ? json_string(text->str) : json_incref(value));
    }
    json_object_update_missing(all, object->properties);
    return all;
}

static GArray *list_properties(json_t *json)
{
    GArray *properties = g_array_new(FALSE, FALSE, sizeof(NavProperty));
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value)
    {
        NavProperty property = {key, json_string_value(value), json_number_value(value), NAV_PROPERTY_TEXT};
        if (json_is_boolean(value))
            property = (NavProperty){key, NULL, json_is_true(value), NAV_PROPERTY_FLAG};
        else if (json_is_number(value))
            property.type = NAV_PROPERTY_NUMBER;
        g_array_append_val(properties, property);
    }
    return properties;
}

static NavItem describe(const NsObject *object)
{
    NavItem item = nav_item_defaults();
    item.name = object->name;
    item.kind = object->kind->asset_kind;
    item.area = object->surface.area;
    if (object->shape == NS_SHAPE_LINE) {
        g_autoptr(GArray) points = ns_object_get_points(object);
        item.position = ns_point_at(points, 0);
    } else {
        item.position = object->position;
        item.rotation = object->rotation;
    }
    if (ns_shape_has_size(object->shape))
        item.extent = object->size;
    return item;
}

static NavStatus add_item(NavAsset *asset, Listing *listing, const NsObject *object, NavError *cause)
{
    g_autoptr(json_t) json = gather_properties(object, listing->level);
    g_autoptr(GArray) properties = list_properties(json);
    NsAssetItem out = {.item = describe(object)};
    out.item.properties = (const NavProperty *)properties->data;
    out.item.property_count = properties->len;
    if (ns_as_link(object))
        out.item.reference = g_array_index(listing->links, NsLevelLink, listing->links_added++).link.id;
    if (ns_as_door(object))
        out.item.reference = g_array_index(listing->doors, NsLevelDoor, listing->doors_added++).door.id;
    g_auto(GStrv) keys = ns_object_has_keys(object) ? ns_object_list_keys(object) : NULL;
    out.item.keys = (const char *const *)keys;
    out.item.key_count = keys ? g_strv_length(keys) : 0;
    if (ns_as_lift(object))
        out.item.reference = ((NsLevelLift *)listing->lifts->pdata[listing->lifts_added++])->lift.id;
    if (object->kind->write_entry)
        out.item.reference =
            GPOINTER_TO_UINT(g_hash_table_lookup(listing->numbers, GUINT_TO_POINTER(object->id))) - 1;
    if (object->kind->write_item) {
        g_autoptr(NsObject) numbered = ns_object_copy(object);
        ns_object_map_references(numbered, listing->numbers);
        object->kind->write_item(numbered, &out);
    }
    return nav_asset_add_item(asset, &out.item, cause);
}

static gboolean add_items(NavAsset *asset, const NsLevel *level, GError **error)
{
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) links = ns_level_list_links(level, 0);
    g_autoptr(GArray) doors = ns_level_list_doors(level);
    g_autoptr(GPtrArray) lifts = ns_level_list_lifts(level);
    Listing listing = {level, objects, numbers, links, .lifts = lifts, .doors = doors};
    list_items(&listing);
    for (guint i = 0; i < objects->len; i++) {
        const NsObject *object = objects->pdata[i];
        NavError cause;
        if (add_item(asset, &listing, object, &cause) != NAV_OK)
            return ns_error_invalid(error, "\"%s\": %s", object->name, cause.message);
    }
    return TRUE;
}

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
    if (!ns_level_fill_asset(input->level, asset, error) || !add_items(asset, input->level, error))
        return NULL;
    nav_asset_set_grid(asset, input->grid);
    uint8_t hash[NAV_HASH_SIZE];
    ns_level_hash_inputs(input->level, hash);
    nav_asset_set_input_hash(asset, hash);
    size_t size = nav_asset_write(asset, NULL, 0);
    void *bytes = g_malloc(size);
    nav_asset_write(asset, bytes, size);
    return g_bytes_new_take(bytes, size);
}
