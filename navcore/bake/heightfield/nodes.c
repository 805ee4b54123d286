#include "bake/heightfield/nodes.h"

enum {
    /* Enough for a tile of one floor. */
    MIN_CAPACITY = 24000,
    MAX_CAPACITY = INT32_MAX / 4,
    NODE_BYTES = (2 + NAV_SIDES) * sizeof(int32_t) + 2 * sizeof(uint16_t) + 4,
};

typedef struct Mover {
    char *free;
    size_t count, room;
} Mover;

static void *move_array(Mover *mover, const void *old, size_t item_size)
{
    void *array = mover->free;
    if (old)
        memcpy(array, old, mover->count * item_size);
    mover->free += mover->room * item_size;
    return array;
}

bool nav_nodes_grow(NavPool *pool, NavNodes *nodes, int32_t extra)
{
    if (extra > MAX_CAPACITY - nodes->count)
        return false;
    int32_t capacity = nav_max_int(2 * (nodes->count + extra), MIN_CAPACITY);
    Mover mover = {NULL, (size_t)nodes->count, (size_t)capacity + NAV_SIMD_WIDTH};
    mover.free = nav_pool_allocate(pool, mover.room, NODE_BYTES);
    if (!mover.free)
        return false;
    void *old = nodes->y;
    nodes->capacity = capacity;
    nodes->y = move_array(&mover, nodes->y, sizeof(int32_t));
    for (int side = 0; side < NAV_SIDES; side++)
        nodes->neighbours[side] = move_array(&mover, nodes->neighbours[side], sizeof(int32_t));
    nodes->next_in_column = move_array(&mover, nodes->next_in_column, sizeof(int32_t));
    nodes->slack_below = move_array(&mover, nodes->slack_below, sizeof(uint16_t));
    nodes->slack_above = move_array(&mover, nodes->slack_above, sizeof(uint16_t));
    nodes->x = move_array(&mover, nodes->x, 1);
    nodes->z = move_array(&mover, nodes->z, 1);
    nodes->flags = move_array(&mover, nodes->flags, 1);
    nodes->area = move_array(&mover, nodes->area, 1);
    nav_pool_release(pool, old);
    return true;
}

int32_t nav_nodes_add_copy(NavNodes *nodes, int32_t node)
{
    NAV_ASSERT(nodes->count < nodes->capacity);
    int32_t copy = nodes->count++;
    nodes->y[copy] = nodes->y[node];
    for (int side = 0; side < NAV_SIDES; side++)
        nodes->neighbours[side][copy] = nodes->neighbours[side][node];
    nodes->next_in_column[copy] = nodes->next_in_column[node];
    nodes->slack_below[copy] = nodes->slack_below[node];
    nodes->slack_above[copy] = nodes->slack_above[node];
    nodes->x[copy] = nodes->x[node];
    nodes->z[copy] = nodes->z[node];
    nodes->flags[copy] = nodes->flags[node];
    nodes->area[copy] = nodes->area[node];
    return copy;
}
