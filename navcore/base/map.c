#include "base/map.h"

#include "base/numbers.h"

static size_t home_of(const NavMap *map, uint64_t key)
{
    return nav_hash(nav_hash(0, key), 0) & (map->capacity - 1);
}

/* The key's entry, or the unused one where it would go. */
static NavMapEntry *entry_for(const NavMap *map, uint64_t key)
{
    size_t place = home_of(map, key);
    while (map->entries[place].value && map->entries[place].key != key)
        place = (place + 1) & (map->capacity - 1);
    return &map->entries[place];
}

void *nav_map_get(const NavMap *map, uint64_t key)
{
    return map->capacity ? entry_for(map, key)->value : NULL;
}

static bool grow(NavPool *pool, NavMap *map)
{
    NavMap grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    grown.entries = nav_pool_allocate_zeroed(pool, grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value)
            *entry_for(&grown, map->entries[i].key) = map->entries[i];
    nav_pool_release(pool, map->entries);
    *map = grown;
    return true;
}

bool nav_map_set(NavPool *pool, NavMap *map, uint64_t key, void *value)
{
    NAV_ASSERT(value != NULL);
    if (!nav_map_get(map, key)) {
        if (2 * map->count >= map->capacity && !grow(pool, map))
            return false;
        map->count++;
    }
    *entry_for(map, key) = (NavMapEntry){key, value};
    return true;
}

void nav_map_remove(NavMap *map, uint64_t key)
{
    if (!nav_map_get(map, key))
        return;
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(entry_for(map, key) - map->entries);
    /* Entries that probed past the hole move back into it, so that a search never stops short. */
    for (size_t place = (hole + 1) & mask; map->entries[place].value; place = (place + 1) & mask) {
        if (((place - home_of(map, map->entries[place].key)) & mask) >= ((place - hole) & mask)) {
            map->entries[hole] = map->entries[place];
            hole = place;
        }
    }
    map->entries[hole].value = NULL;
    map->count--;
}
