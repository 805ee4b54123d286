/* A query's keys and its switches of doors. */
#include "base/error.h"
#include "query/query.h"

#include <string.h>

static void note_change(NavQuery *query)
{
    query->is_resumable = false;
    nav_filter_review_doors(&query->filter);
}

NavStatus nav_query_set_keys(NavQuery *query, const uint64_t *keys, size_t count, NavError *error)
{
    NavDoorAccess *access = &query->filter.access;
    if (count > 0 && !keys)
        return nav_fail(error, NAV_ERROR_INVALID, "keys is not set");
    if (count == access->keys.count &&
        (count == 0 || memcmp(keys, access->keys.items, count * sizeof *keys) == 0))
        return NAV_OK;
    if (!nav_reserve(&query->pool, &access->keys, count))
        return nav_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        access->keys.items[i] = keys[i];
    access->keys.count = nav_sort_door_keys(access->keys.items, count);
    note_change(query);
    return NAV_OK;
}

NavStatus nav_query_switch_door(NavQuery *query, uint64_t id, NavDoorState state, NavError *error)
{
    if ((uint32_t)state > NAV_DOOR_LOCKED)
        return nav_fail(error, NAV_ERROR_INVALID, "state is not one that this library knows");
    NavDoorSwitches *switches = &query->door_switches;
    size_t i = nav_seek_door_switch(switches, id);
    if (i == switches->count || switches->items[i].id != id) {
        if (!nav_reserve_more(&query->pool, switches, 1))
            return nav_fail_memory(error);
        memmove(&switches->items[i + 1], &switches->items[i],
                (switches->count++ - i) * sizeof(NavDoorSwitch));
    } else if (switches->items[i].state == state) {
        return NAV_OK;
    }
    switches->items[i] = (NavDoorSwitch){id, state, false};
    note_change(query);
    return NAV_OK;
}

NavStatus nav_query_set_door_switches(NavQuery *query, const NavDoorSwitches *switches, NavError *error)
{
    if (!nav_resize(&query->pool, &query->door_switches, switches->count))
        return nav_fail_memory(error);
    memcpy(query->door_switches.items, switches->items, nav_bytes(*switches));
    note_change(query);
    return NAV_OK;
}

void nav_query_reset_door(NavQuery *query, uint64_t id)
{
    NavDoorSwitches *switches = &query->door_switches;
    size_t i = nav_seek_door_switch(switches, id);
    if (i == switches->count || switches->items[i].id != id)
        return;
    memmove(&switches->items[i], &switches->items[i + 1], (--switches->count - i) * sizeof(NavDoorSwitch));
    note_change(query);
}

bool nav_query_passes_door(const NavQuery *query, uint64_t id)
{
    const NavMeshDoor *door = nav_doors_find(&query->mesh->doors, id);
    return !door || nav_access_admits(&query->filter.access, &door->door);
}
