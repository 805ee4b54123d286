/* The keys that lie in the world, and those that agents hold. */
#include "sim/world/doors.h"

static bool add_keyring(NavSim *sim, NavDoorAccess ring)
{
    ring.switches = &sim->door_switches;
    return nav_push(&sim->pool, &sim->keyrings, ring);
}

static bool has_all(const NavDoorAccess *ring, const uint64_t *keys, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (keys[i] && !nav_access_has_key(ring, keys[i]))
            return false;
    return true;
}

bool nav_sim_find_keyring(NavSim *sim, uint32_t *ring, const uint64_t *keys, size_t count)
{
    NavDoorAccess wanted = {0};
    if (sim->keyrings.count == 0 && !add_keyring(sim, wanted))
        return false;
    const NavDoorAccess *old = &sim->keyrings.items[*ring];
    if (has_all(old, keys, count))
        return true;
    if (!nav_resize(&sim->pool, &wanted.keys, old->keys.count + count))
        return false;
    for (size_t i = 0; i < wanted.keys.count; i++)
        wanted.keys.items[i] = i < count ? keys[i] : old->keys.items[i - count];
    wanted.keys.count = nav_sort_door_keys(wanted.keys.items, wanted.keys.count);
    uint32_t found = 0;
    while (found < sim->keyrings.count &&
           !(sim->keyrings.items[found].keys.count == wanted.keys.count &&
             has_all(&sim->keyrings.items[found], wanted.keys.items, wanted.keys.count)))
        found++;
    if (found < sim->keyrings.count || !add_keyring(sim, wanted))
        nav_pool_release(&sim->pool, wanted.keys.items);
    if (found == sim->keyrings.count)
        return false;
    *ring = found;
    return true;
}

bool nav_agent_take_key(NavSim *sim, size_t index, uint64_t key)
{
    NavSimAgent *agent = nav_sim_wake(sim, index);
    uint32_t before = agent->keyring;
    if (!nav_sim_find_keyring(sim, &agent->keyring, &key, 1))
        return false;
    /* Being placed again has it look for a better path. */
    if (agent->keyring != before)
        agent->type_version = 0;
    return true;
}

NavStatus nav_sim_give_key(NavSim *sim, uint64_t id, uint64_t key, NavError *error)
{
    const NavSimAgent *agent = nav_find(&sim->agents, id);
    return !agent || nav_agent_take_key(sim, (size_t)(agent - sim->agents.items), key)
               ? NAV_OK
               : nav_fail_memory(error);
}

const uint64_t *nav_sim_agent_keys(const NavSim *sim, uint64_t id, size_t *count)
{
    const NavSimAgent *agent = nav_find(&sim->agents, id);
    *count = agent ? sim->keyrings.items[agent->keyring].keys.count : 0;
    return *count > 0 ? sim->keyrings.items[agent->keyring].keys.items : NULL;
}

NavStatus nav_sim_set_key(NavSim *sim, uint64_t id, uint64_t key, NavVec3 position, NavError *error)
{
    if (nav_check_id(id, error) != NAV_OK)
        return NAV_ERROR_INVALID;
    if (key == 0 || !nav_is_in_world(position))
        return nav_fail(error, NAV_ERROR_INVALID,
                        key ? "position is too far from the origin" : "key must not be 0");
    NavSimKey *known = nav_find(&sim->keys, id);
    if (!known && !nav_reserve_more(&sim->pool, &sim->keys, 1))
        return nav_fail_memory(error);
    known = known ? known : nav_insert(&sim->keys, id);
    *known = (NavSimKey){id, key, position};
    return NAV_OK;
}

void nav_sim_remove_key(NavSim *sim, uint64_t id)
{
    NavSimKey *key = nav_find(&sim->keys, id);
    if (key)
        nav_erase(&sim->keys, key);
}

void nav_sim_detach_doors(NavCopier *copier, NavSim *sim)
{
    NAV_DETACH(copier, &sim->doors);
    NAV_DETACH(copier, &sim->door_switches);
    NAV_DETACH(copier, &sim->keys);
    NAV_DETACH(copier, &sim->keyrings);
    for (size_t i = 0; i < sim->keyrings.count; i++) {
        NAV_DETACH(copier, &sim->keyrings.items[i].keys);
        sim->keyrings.items[i].switches = &sim->door_switches;
    }
}

size_t nav_sim_doors_size(const NavSim *sim)
{
    size_t size = nav_bytes(sim->doors) + nav_bytes(sim->door_switches) + nav_bytes(sim->keys) +
                  nav_bytes(sim->keyrings);
    for (size_t i = 0; i < sim->keyrings.count; i++)
        size += nav_bytes(sim->keyrings.items[i].keys);
    return size;
}
