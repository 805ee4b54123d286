/* Fills a simulation from an asset, through the public calls of both. */
#include "base/limits.h"

#include <navcore/asset.h>

static NavStatus add_item(NavSim *sim, const NavAsset *asset, size_t index, bool with_agents, NavError *error)
{
    const NavItem *item = nav_asset_item(asset, index);
    uint64_t id = index + 1;
    if (item->kind == NAV_ITEM_OBSTACLE)
        return nav_sim_set_obstacle(sim, id, nav_asset_obstacle(asset, item->reference), item->route,
                                    item->speed, error);
    /* A key with no name opens nothing, and nobody can reach one beyond the world. */
    if (item->kind == NAV_ITEM_KEY && item->reference != 0 && nav_is_in_world(item->position))
        return nav_sim_set_key(sim, id, item->reference, item->position, error);
    if (item->kind == NAV_ITEM_SPAWN && with_agents)
        return nav_sim_set_spawn(sim, id, item->agent, item->interval, item->most_alive, item->total, error);
    if (item->kind == NAV_ITEM_AGENT && with_agents)
        return nav_sim_set_agent(sim, id, item->agent, error);
    return NAV_OK;
}

NavStatus nav_sim_add_asset(NavSim *sim, const NavAsset *asset, bool with_agents, NavError *error)
{
    NavFilter filter = nav_filter_defaults();
    nav_asset_get_filter(asset, &filter);
    NavStatus status = nav_sim_set_filter(sim, &filter, error);
    for (uint32_t i = 0; i < nav_asset_mesh_count(asset) && i < NAV_MAX_AGENT_TYPES && status == NAV_OK; i++)
        status = nav_sim_set_mesh(sim, i, nav_asset_mesh(asset, i), NULL, error);
    nav_sim_set_grid(sim, nav_asset_grid(asset));
    for (size_t i = 0; i < nav_asset_route_count(asset) && status == NAV_OK; i++)
        status = nav_sim_set_route(sim, i + 1, nav_asset_route(asset, i), error);
    for (size_t i = 0; i < nav_asset_item_count(asset) && status == NAV_OK; i++)
        status = add_item(sim, asset, i, with_agents, error);
    return status;
}
