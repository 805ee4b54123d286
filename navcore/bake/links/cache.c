#include "bake/links/cache.h"

#define BYTES_OF(array) ((array).capacity * sizeof *(array).items)

NavLinkCache *nav_link_cache_create(const NavAllocator *allocator, uint64_t fingerprint)
{
    NavPool pool = {.allocator = *allocator};
    NavLinkCache *link_cache = nav_pool_allocate(&pool, 1, sizeof *link_cache);
    if (link_cache)
        *link_cache = (NavLinkCache){.pool = pool, .fingerprint = fingerprint};
    return link_cache;
}

void nav_link_cache_destroy(NavLinkCache *link_cache)
{
    if (link_cache)
        nav_pool_clear(&link_cache->pool);
}

size_t nav_link_cache_size(const NavLinkCache *link_cache)
{
    return sizeof *link_cache + BYTES_OF(link_cache->lanes) + BYTES_OF(link_cache->candidates) +
           BYTES_OF(link_cache->attempts) + BYTES_OF(link_cache->corners) + BYTES_OF(link_cache->targets) +
           BYTES_OF(link_cache->vault_lanes) + BYTES_OF(link_cache->vaults) +
           link_cache->verdicts.capacity * sizeof(NavMapEntry);
}
