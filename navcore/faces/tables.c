#include "faces/tables.h"

#include "base/numbers.h"

#include <string.h>

enum {
    LEAST_CAPACITY = 64
};

/* All its bits are set, which makes every index NAV_ABSENT. */
static void *allocate_unused(NavPool *pool, size_t count, size_t item_size)
{
    void *memory = nav_pool_allocate(pool, count, item_size);
    return memory ? memset(memory, 0xff, count * item_size) : NULL;
}

static NavPairEntry *entry_for(const NavPairs *pairs, uint32_t a, uint32_t b)
{
    size_t mask = pairs->capacity - 1, at = nav_hash(nav_hash(0, a), b) & mask;
    while (pairs->entries[at].a != NAV_ABSENT && (pairs->entries[at].a != a || pairs->entries[at].b != b))
        at = (at + 1) & mask;
    return &pairs->entries[at];
}

uint32_t nav_pairs_get(const NavPairs *pairs, uint32_t a, uint32_t b)
{
    return pairs->capacity ? entry_for(pairs, a, b)->value : NAV_ABSENT;
}

bool nav_pairs_set(NavPool *pool, NavPairs *pairs, uint32_t a, uint32_t b, uint32_t value)
{
    if (2 * pairs->count >= pairs->capacity) {
        NavPairs grown = {NULL, pairs->count, pairs->capacity ? 4 * pairs->capacity : LEAST_CAPACITY};
        grown.entries = allocate_unused(pool, grown.capacity, sizeof *grown.entries);
        if (!grown.entries)
            return false;
        for (size_t i = 0; i < pairs->capacity; i++)
            if (pairs->entries[i].a != NAV_ABSENT)
                *entry_for(&grown, pairs->entries[i].a, pairs->entries[i].b) = pairs->entries[i];
        nav_pool_release(pool, pairs->entries);
        *pairs = grown;
    }
    NavPairEntry *entry = entry_for(pairs, a, b);
    pairs->count += entry->a == NAV_ABSENT;
    *entry = (NavPairEntry){a, b, value};
    return true;
}

void nav_pairs_clear(NavPool *pool, NavPairs *pairs)
{
    nav_pool_release(pool, pairs->entries);
    *pairs = (NavPairs){0};
}

static uint32_t *slot_for(const NavPlaces *places, NavVec3 point)
{
    /* Adding 0 makes -0 into 0. */
    uint64_t hash =
        nav_hash_number(nav_hash_number(nav_hash_number(0, point.x + 0.0), point.y + 0.0), point.z + 0.0);
    size_t mask = places->capacity - 1, at = hash & mask;
    for (; places->slots[at] != NAV_ABSENT; at = (at + 1) & mask) {
        NavVec3 known = places->points.items[places->slots[at]];
        if (known.x == point.x && known.y == point.y && known.z == point.z)
            break;
    }
    return &places->slots[at];
}

uint32_t nav_places_number(NavPool *pool, NavPlaces *places, NavVec3 point)
{
    if (2 * places->points.count >= places->capacity) {
        size_t capacity = LEAST_CAPACITY;
        while (capacity < 8 * places->points.count)
            capacity *= 2;
        uint32_t *slots = allocate_unused(pool, capacity, sizeof *slots);
        if (!slots)
            return NAV_ABSENT;
        nav_pool_release(pool, places->slots);
        places->slots = slots;
        places->capacity = capacity;
        for (uint32_t i = 0; i < places->points.count; i++)
            *slot_for(places, places->points.items[i]) = i;
    }
    uint32_t *slot = slot_for(places, point);
    if (*slot == NAV_ABSENT && nav_push(pool, &places->points, point))
        *slot = (uint32_t)places->points.count - 1;
    return *slot;
}

void nav_places_clear(NavPool *pool, NavPlaces *places)
{
    nav_pool_release(pool, places->points.items);
    nav_pool_release(pool, places->slots);
    *places = (NavPlaces){0};
}
