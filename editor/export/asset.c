#include "export/formats.h"

#include "base/error.h"
#include "export/input-hash.h"
#include "model/points.h"
#include "model/shape.h"
#include "nav/markup.h"

G_STATIC_ASSERT((int)NS_KIND_LINK == NAV_ITEM_LINK && (int)NS_KIND_COUNT == NAV_ITEM_CHECK + 1);

/* The items that go in the asset, and what it knows each by. */
typedef struct Listing {
    GPtrArray *objects;
    GHashTable *numbers; /* by id, from 1: a route's or an obstacle's among its kind, else among all */
    GArray *links;
    guint links_added;
} Listing;

/* A game has its own geometry and no use for checks, unless the designer has attached something to them. */
static gboolean is_wanted(const NsObject *object)
{
    return object->properties || (object->kind != NS_KIND_OBJECT && object->kind != NS_KIND_CHECK);
}

static void list_items(Listing *listing, const NsLevel *level)
{
    guint counts[NS_KIND_COUNT] = {0};
    for (guint i = 0; i < ns_level_get_object_count(level); i++) {
        const NsObject *object = ns_level_get_object_at(level, i);
        if (!is_wanted(object))
            continue;
        g_ptr_array_add(listing->objects, (gpointer)object);
        gboolean has_list = object->kind == NS_KIND_ROUTE || object->kind == NS_KIND_OBSTACLE;
        g_hash_table_insert(listing->numbers, GUINT_TO_POINTER(object->id),
                            GUINT_TO_POINTER(has_list ? ++counts[object->kind] : listing->objects->len));
    }
}

static guint number_of(const Listing *listing, NsId id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(listing->numbers, GUINT_TO_POINTER(id)));
}

static GArray *list_properties(const NsObject *object)
{
    GArray *properties = g_array_new(FALSE, FALSE, sizeof(NavProperty));
    const char *key;
    json_t *value;
    json_object_foreach(object->properties, key, value)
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
    item.kind = object->kind;
    item.area = object->surface.area;
    if (object->shape == NS_SHAPE_LINE) {
        g_autoptr(GArray) points = ns_object_get_points(object);
        item.position = ns_point_at(points, 0);
    } else {
        item.position = object->position;
        item.rotation = ns_object_has_agent(object) ? ns_vec3(0, object->agent.yaw, 0) : object->rotation;
    }
    if (ns_shape_is_primitive(object->shape))
        item.extent = object->size;
    if (object->kind == NS_KIND_SPAWN) {
        item.interval = object->spawn.interval;
        item.most_alive = object->spawn.most_alive;
        item.total = object->spawn.total;
    }
    return item;
}

static NavStatus add_item(NavAsset *asset, Listing *listing, const NsObject *object, NavError *cause)
{
    g_autoptr(GArray) properties = list_properties(object);
    NavItem item = describe(object);
    item.properties = (const NavProperty *)properties->data;
    item.property_count = properties->len;
    NavAgent agent = ns_object_to_agent(object);
    agent.route = number_of(listing, object->route);
    agent.target = number_of(listing, object->target);
    if (!agent.has_destination)
        agent.destination = ns_vec3(0, 0, 0); /* the level's file would not have it */
    item.agent = ns_object_has_agent(object) ? &agent : NULL;
    if (object->kind == NS_KIND_LINK)
        item.reference = g_array_index(listing->links, NsLevelLink, listing->links_added++).link.id;
    if (object->kind == NS_KIND_ROUTE || object->kind == NS_KIND_OBSTACLE)
        item.reference = number_of(listing, object->id) - 1;
    if (object->kind == NS_KIND_OBSTACLE) {
        item.route = agent.route;
        item.speed = object->speed;
    }
    return nav_asset_add_item(asset, &item, cause);
}

static gboolean add_items(NavAsset *asset, const NsLevel *level, GError **error)
{
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) links = ns_level_list_links(level, 0);
    Listing listing = {objects, numbers, links, 0};
    list_items(&listing, level);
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
