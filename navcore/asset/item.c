/* An asset's named items and their custom properties. */
#include "asset/asset.h"
#include "base/error.h"
#include "base/numbers.h"

#include <string.h>

void nav_item_init(NavItem *item, size_t size)
{
    nav_write_sized(item, size, &(NavItem){.name = ""}, sizeof(NavItem));
}

const NavProperty *nav_item_property(const NavItem *item, const char *key)
{
    for (size_t i = 0; item && key && i < item->property_count; i++)
        if (strcmp(item->properties[i].key, key) == 0)
            return &item->properties[i];
    return NULL;
}

static const char *find_property_fault(const NavProperty *property)
{
    if (!property->key || (property->type == NAV_PROPERTY_TEXT && !property->text))
        return "properties has one without its key or its text";
    if (property->type > NAV_PROPERTY_FLAG)
        return "properties has one of a type that this library does not know";
    return isfinite(property->number) ? NULL : "properties has a number that is not finite";
}

static bool is_referent_there(const NavAsset *asset, const NavItem *item)
{
    if (item->kind == NAV_ITEM_ROUTE)
        return item->reference < asset->routes.count;
    return item->kind != NAV_ITEM_OBSTACLE || item->reference < asset->obstacles.count;
}

static const char *find_fault(const NavAsset *asset, const NavItem *item)
{
    if (!item->name)
        return "name is not set";
    if (item->kind > NAV_LAST_ITEM_KIND)
        return "kind is not one that this library knows";
    if (item->area >= NAV_MAX_AREAS)
        return "area is not the id of one";
    if (!nav_is_finite(item->position) || !nav_is_finite(item->rotation) || !nav_is_finite(item->extent))
        return "position, rotation and extent must be finite";
    if (!(item->speed >= 0 && item->speed <= NAV_MAX_OBSTACLE_SPEED))
        return "speed must be from 0 to a million";
    if (!(item->interval >= 0 && item->interval <= NAV_MAX_SPAWN_INTERVAL))
        return "interval must be from 0 to a million";
    if (!is_referent_there(asset, item) || item->route > asset->routes.count)
        return "reference or route is to something that the asset lacks";
    if (nav_kind_has_agent(item->kind) != (item->agent != NULL))
        return "agent is for an agent or a spawn point, which must have one";
    for (size_t i = 0; i < item->key_count; i++)
        if (!item->keys || !item->keys[i])
            return "keys lacks a name";
    const char *fault = item->property_count > 0 && !item->properties ? "properties is not set" : NULL;
    for (size_t i = 0; !fault && i < item->property_count; i++)
        fault = find_property_fault(&item->properties[i]);
    return fault;
}

static NavStatus copy_agent(NavAsset *asset, NavItem *item, NavError *error)
{
    NavStatus status = nav_agent_check(item->agent, error);
    if (status != NAV_OK)
        return status;
    NavAgent whole = nav_agent_defaults();
    nav_read_sized(&whole, sizeof whole, item->agent);
    if (whole.type >= asset->entries.count || whole.route > asset->routes.count)
        return nav_fail(error, NAV_ERROR_INVALID, "agent has a type or a route that the asset lacks");
    item->agent = nav_pool_copy(&asset->pool, &whole, 1, sizeof whole);
    return item->agent ? NAV_OK : nav_fail_memory(error);
}

static bool copy_properties(NavAsset *asset, NavItem *item)
{
    NavProperty *copies = item->property_count > 0 ? nav_pool_copy(&asset->pool, item->properties,
                                                                   item->property_count, sizeof *copies)
                                                   : NULL;
    item->properties = copies;
    for (size_t i = 0; i < item->property_count; i++) {
        if (!copies)
            return false;
        NavProperty *copy = &copies[i];
        copy->key = nav_asset_copy_name(asset, copy->key);
        copy->text = copy->type == NAV_PROPERTY_TEXT ? nav_asset_copy_name(asset, copy->text) : "";
        if (copy->type != NAV_PROPERTY_NUMBER)
            copy->number = copy->type == NAV_PROPERTY_FLAG && copy->number != 0;
        if (!copy->key || !copy->text)
            return false;
    }
    return true;
}

static bool copy_keys(NavAsset *asset, NavItem *item)
{
    const char **copies =
        item->key_count > 0 ? nav_pool_allocate(&asset->pool, item->key_count, sizeof *copies) : NULL;
    for (size_t i = 0; i < item->key_count; i++)
        if (!copies || !(copies[i] = nav_asset_copy_name(asset, item->keys[i])))
            return false;
    item->keys = copies;
    return true;
}

NavStatus nav_asset_add_item(NavAsset *asset, const NavItem *item, NavError *error)
{
    if (!item || item->size < sizeof item->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_item_defaults()");
    NavItem whole = nav_item_defaults();
    nav_read_sized(&whole, sizeof whole, item);
    const char *fault = find_fault(asset, &whole);
    if (fault)
        return nav_fail(error, NAV_ERROR_INVALID, "%s", fault);
    NavStatus status = whole.agent ? copy_agent(asset, &whole, error) : NAV_OK;
    if (status != NAV_OK)
        return status;
    whole.name = nav_asset_copy_name(asset, whole.name);
    whole.team = whole.team && *whole.team ? nav_asset_copy_name(asset, whole.team) : "";
    if (!whole.name || !whole.team || !copy_properties(asset, &whole) || !copy_keys(asset, &whole) ||
        !nav_push(&asset->pool, &asset->items, whole))
        return nav_fail_memory(error);
    return NAV_OK;
}

size_t nav_asset_item_count(const NavAsset *asset)
{
    return asset->items.count;
}

const NavItem *nav_asset_item(const NavAsset *asset, size_t index)
{
    return &asset->items.items[index];
}

const NavItem *nav_asset_find_item(const NavAsset *asset, NavItemKind kind, const char *name)
{
    for (size_t i = 0; name && i < asset->items.count; i++) {
        const NavItem *item = &asset->items.items[i];
        if ((kind == NAV_ITEM_ANY || item->kind == kind) && strcmp(item->name, name) == 0)
            return item;
    }
    return NULL;
}
