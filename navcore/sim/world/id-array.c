#include "sim/world/id-array.h"
#include "base/error.h"
#include "base/sort.h"

#include <string.h>

static uint64_t id_at(const void *items, size_t index, size_t item_size)
{
    uint64_t id;
    memcpy(&id, (const char *)items + index * item_size, sizeof id);
    return id;
}

static size_t seek(const void *items, size_t count, size_t item_size, uint64_t id)
{
    size_t i;
    NAV_LOWER_BOUND(i, count, id_at(items, i, item_size) < id);
    return i;
}

void *nav_find_id(const void *items, size_t count, size_t item_size, uint64_t id)
{
    size_t index = seek(items, count, item_size, id);
    return index < count && id_at(items, index, item_size) == id ? (char *)items + index * item_size : NULL;
}

void *nav_insert_id(void *items, size_t *count, size_t item_size, uint64_t id)
{
    size_t index = seek(items, *count, item_size, id);
    NAV_ASSERT(index == *count || id_at(items, index, item_size) != id);
    char *item = (char *)items + index * item_size;
    memmove(item + item_size, item, ((*count)++ - index) * item_size);
    memset(item, 0, item_size);
    return memcpy(item, &id, sizeof id);
}

void nav_erase_item(void *items, size_t *count, size_t item_size, void *item)
{
    const char *end = (char *)items + --*count * item_size;
    memmove(item, (char *)item + item_size, (size_t)(end - (char *)item));
}

NavStatus nav_check_id(uint64_t id, NavError *error)
{
    if (id == 0 || id & NAV_SPAWNED_ID)
        return nav_fail(error, NAV_ERROR_INVALID, "id must not be 0, nor have its highest bit set");
    return NAV_OK;
}
