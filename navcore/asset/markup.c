/* What an asset holds besides its meshes: area types, names of links, obstacles and routes. */
#include "asset/asset.h"
#include "base/error.h"
#include "carve/solid.h"

#include <string.h>

#define MAX_COLOR 0xFFFFFFU

char *nav_asset_copy_name(NavAsset *asset, const char *name)
{
    return nav_pool_copy(&asset->pool, name, strlen(name) + 1, 1);
}

static NavStatus refuse_nameless(NavError *error)
{
    return nav_fail(error, NAV_ERROR_INVALID, "name is not set");
}

void nav_area_init(NavArea *area, size_t size)
{
    NavArea defaults = {.name = "", .cost = 1};
    nav_write_sized(area, size, &defaults, sizeof defaults);
}

static NavStatus check_area(const NavAsset *asset, const NavArea *area, NavError *error)
{
    if (!area->name)
        return refuse_nameless(error);
    if (!nav_is_area_cost(area->cost))
        return nav_fail(error, NAV_ERROR_INVALID, "cost must be from 1 to %.0f, not %.7g", NAV_MAX_AREA_COST,
                        area->cost);
    if (area->color > MAX_COLOR)
        return nav_fail(error, NAV_ERROR_INVALID, "color must be at most 0xFFFFFF");
    if (area->id >= NAV_MAX_AREAS)
        return nav_fail(error, NAV_ERROR_INVALID, "id must be below %d", NAV_MAX_AREAS);
    for (size_t i = 0; i < asset->area_count; i++)
        if (asset->areas[i].id == area->id)
            return nav_fail(error, NAV_ERROR_INVALID, "id is that of another area type");
    return NAV_OK;
}

NavStatus nav_asset_add_area(NavAsset *asset, const NavArea *area, NavError *error)
{
    if (!area || area->size < sizeof area->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_area_defaults()");
    NavArea whole = nav_area_defaults();
    nav_read_sized(&whole, sizeof whole, area);
    NavStatus status = check_area(asset, &whole, error);
    if (status != NAV_OK)
        return status;
    whole.name = nav_asset_copy_name(asset, whole.name);
    if (!whole.name)
        return nav_fail_memory(error);
    NAV_ASSERT(asset->area_count < NAV_MAX_AREAS); /* their ids differ */
    asset->areas[asset->area_count++] = whole;
    return NAV_OK;
}

size_t nav_asset_area_count(const NavAsset *asset)
{
    return asset->area_count;
}

const NavArea *nav_asset_area(const NavAsset *asset, size_t index)
{
    return &asset->areas[index];
}

void nav_asset_get_filter(const NavAsset *asset, NavFilter *filter)
{
    NavFilter whole = nav_filter_defaults();
    nav_read_sized(&whole, sizeof whole, filter);
    for (size_t i = 0; i < NAV_MAX_AREAS; i++)
        whole.costs[i] = 1;
    for (size_t i = 0; i < asset->area_count; i++)
        whole.costs[asset->areas[i].id] = asset->areas[i].cost;
    nav_write_sized(filter, filter->size, &whole, sizeof whole);
}

NavStatus nav_asset_name_link(NavAsset *asset, uint64_t id, const char *name, NavError *error)
{
    if (!name)
        return refuse_nameless(error);
    if (id & NAV_GENERATED_LINK_ID)
        return nav_fail(error, NAV_ERROR_INVALID, "id is that of a generated link");
    bool is_new = !nav_asset_link_name(asset, id);
    char *copy = nav_asset_copy_name(asset, name);
    if (!copy || !nav_reserve_more(&asset->pool, &asset->named_links, 1) ||
        !nav_map_set(&asset->pool, &asset->link_names, id, copy))
        return nav_fail_memory(error);
    if (is_new)
        asset->named_links.items[asset->named_links.count++] = id;
    return NAV_OK;
}

const char *nav_asset_link_name(const NavAsset *asset, uint64_t id)
{
    return nav_map_get(&asset->link_names, id);
}

bool nav_asset_find_link(const NavAsset *asset, const char *name, uint64_t *id)
{
    for (size_t i = 0; name && i < asset->named_links.count; i++) {
        if (strcmp(nav_asset_link_name(asset, asset->named_links.items[i]), name) == 0) {
            *id = asset->named_links.items[i];
            return true;
        }
    }
    return false;
}

NavStatus nav_asset_add_obstacle(NavAsset *asset, const char *name, const NavObstacle *obstacle,
                                 NavError *error)
{
    NavStatus status = name ? nav_obstacle_check(obstacle, error) : refuse_nameless(error);
    if (status != NAV_OK)
        return status;
    NavNamedObstacle named = {nav_asset_copy_name(asset, name), nav_obstacle_resolve(obstacle)};
    return named.name && nav_push(&asset->pool, &asset->obstacles, named) ? NAV_OK : nav_fail_memory(error);
}

size_t nav_asset_obstacle_count(const NavAsset *asset)
{
    return asset->obstacles.count;
}

const NavObstacle *nav_asset_obstacle(const NavAsset *asset, size_t index)
{
    return &asset->obstacles.items[index].obstacle;
}

const char *nav_asset_obstacle_name(const NavAsset *asset, size_t index)
{
    return asset->obstacles.items[index].name;
}

/* `numbers` may point to NULL, for none. */
static bool copy_numbers(NavAsset *asset, const double **numbers, size_t count)
{
    if (!*numbers)
        return true;
    *numbers = nav_pool_copy(&asset->pool, *numbers, count, sizeof **numbers);
    return *numbers != NULL;
}

static bool copy_route(NavAsset *asset, NavRoute *route)
{
    route->points = nav_pool_copy(&asset->pool, route->points, route->count, sizeof *route->points);
    return route->points && copy_numbers(asset, &route->waits, route->count) &&
           copy_numbers(asset, &route->facings, route->count);
}

NavStatus nav_asset_add_route(NavAsset *asset, const char *name, const NavRoute *route, NavError *error)
{
    NavStatus status = name ? nav_route_check(route, error) : refuse_nameless(error);
    if (status != NAV_OK)
        return status;
    NavNamedRoute named = {nav_asset_copy_name(asset, name), nav_route_defaults()};
    nav_read_sized(&named.route, sizeof named.route, route);
    if (!named.name || !copy_route(asset, &named.route) || !nav_push(&asset->pool, &asset->routes, named))
        return nav_fail_memory(error);
    return NAV_OK;
}

size_t nav_asset_route_count(const NavAsset *asset)
{
    return asset->routes.count;
}

const NavRoute *nav_asset_route(const NavAsset *asset, size_t index)
{
    return &asset->routes.items[index].route;
}

const char *nav_asset_route_name(const NavAsset *asset, size_t index)
{
    return asset->routes.items[index].name;
}
