#include "sim/stock.h"

enum {
    LEAST_SIZE = 256,
    /* Each new slab is this share of all the others. */
    GROWTH_DIVISOR = 4,
};

static int order_of(size_t size)
{
    int order = 0;
    while ((size_t)LEAST_SIZE << order < size)
        order++;
    return order;
}

void *nav_stock_take(NavStock *stock, NavPool *pool, size_t *size)
{
    int order = order_of(*size);
    *size = (size_t)LEAST_SIZE << order;
    void *memory = stock->spares[order];
    if (memory) {
        stock->spares[order] = *(void **)memory;
        return memory;
    }
    if (stock->fresh_size < *size) {
        size_t slab_size = *size + stock->total_size / GROWTH_DIVISOR;
        char *slab = nav_pool_allocate(pool, slab_size, 1);
        if (!slab)
            return NULL;
        stock->fresh = slab;
        stock->fresh_size = slab_size;
        stock->total_size += slab_size;
    }
    memory = stock->fresh;
    stock->fresh += *size;
    stock->fresh_size -= *size;
    return memory;
}

void nav_stock_give_back(NavStock *stock, void *memory, size_t size)
{
    if (!memory)
        return;
    void **list = &stock->spares[order_of(size)];
    *(void **)memory = *list;
    *list = memory;
}
