#include "bake/links/notebook.h"

#define BYTES_OF(array) ((array).capacity * sizeof *(array).items)

NavNotebook *nav_notebook_create(const NavAllocator *allocator, uint64_t fingerprint)
{
    NavPool pool = {.allocator = *allocator};
    NavNotebook *notebook = nav_pool_allocate(&pool, 1, sizeof *notebook);
    if (notebook)
        *notebook = (NavNotebook){.pool = pool, .fingerprint = fingerprint};
    return notebook;
}

void nav_notebook_destroy(NavNotebook *notebook)
{
    if (notebook)
        nav_pool_clear(&notebook->pool);
}

size_t nav_notebook_size(const NavNotebook *notebook)
{
    return sizeof *notebook + BYTES_OF(notebook->lanes) + BYTES_OF(notebook->leaps) +
           BYTES_OF(notebook->attempts) + BYTES_OF(notebook->corners) + BYTES_OF(notebook->aims) +
           notebook->safe_ribbons.capacity * sizeof(NavMapEntry);
}
