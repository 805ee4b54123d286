/* Memory for agents' paths. What one outgrows or leaves behind goes to the next, so a steady crowd asks the
 * allocator for nothing. */
#ifndef NAVCORE_SIM_STOCK_H
#define NAVCORE_SIM_STOCK_H

#include "base/memory.h"

enum {
    NAV_STOCK_SIZES = 48
};

/* A zeroed one is empty. All its memory belongs to one pool. */
typedef struct NavStock {
    void *spares[NAV_STOCK_SIZES]; /* a list for each power of two */
    char *fresh;
    size_t fresh_size, total_size;
} NavStock;

/* Rounds `size` up to what it gives. NULL when memory runs out. */
void *nav_stock_take(NavStock *stock, NavPool *pool, size_t *size);
/* `memory` may be NULL. */
void nav_stock_give_back(NavStock *stock, void *memory, size_t size);

#endif
