/* A jam that is being solved is part of the simulation, and so is copied with it. */
#include "sim/jams/jam.h"
#include "sim/jams/jams.h"
#include "sim/world/copier.h"

#define FOR_EACH_ARRAY(jam, DO)                                                                              \
    DO((jam)->map.layers), DO((jam)->map.nodes), DO((jam)->map.edges), DO((jam)->map.cells),                 \
        DO((jam)->members), DO((jam)->nodes), DO((jam)->covers), DO((jam)->by_depth), DO((jam)->steps),      \
        DO((jam)->moves), DO((jam)->schedules), DO((jam)->pieces)
#define FOR_EACH_PART(schedule, DO)                                                                          \
    DO((schedule)->corners), DO((schedule)->legs), DO((schedule)->waits), DO((schedule)->links)

void nav_jam_destroy(NavJam *jam)
{
    if (!jam)
        return;
    for (size_t i = 0; i < jam->map.layers.count; i++)
        nav_mesh_unref(jam->map.layers.items[i].mesh);
    nav_pool_clear(&jam->pool);
}

NavJam *nav_jam_copy(const NavJam *jam)
{
    NavJam *copy = nav_pool_create(&jam->pool.allocator, sizeof *copy);
    if (!copy)
        return NULL;
    NavPool pool = copy->pool;
    *copy = *jam;
    copy->pool = pool;
    copy->map.pool = &copy->pool;
    copy->open = (NavSortKeyArray){0};
    copy->map.near = copy->visited = copy->claimed = copy->pinned = copy->found = (NavIndexArray){0};
    NavCopier copier = {&copy->pool, false};
#define DETACH(array) NAV_DETACH(&copier, &(array))
    FOR_EACH_ARRAY(copy, DETACH);
    for (size_t i = 0; i < copy->schedules.count; i++)
        FOR_EACH_PART(&copy->schedules.items[i], DETACH);
    for (size_t i = 0; i < copy->map.layers.count; i++)
        nav_mesh_ref(copy->map.layers.items[i].mesh);
    if (!copier.has_failed && nav_jam_reserve_scratch(copy))
        return copy;
    nav_jam_destroy(copy);
    return NULL;
}

size_t nav_jam_size(const NavJam *jam)
{
    if (!jam)
        return 0;
    size_t size = sizeof *jam;
#define COUNT(array) size += nav_bytes(array)
    FOR_EACH_ARRAY(jam, COUNT);
    for (size_t i = 0; i < jam->schedules.count; i++)
        FOR_EACH_PART(&jam->schedules.items[i], COUNT);
    return size;
}

bool nav_jam_reserve_scratch(NavJam *jam)
{
    return nav_reserve(&jam->pool, &jam->open, jam->map.edges.count + 1) &&
           nav_reserve(&jam->pool, &jam->visited, jam->map.nodes.count) &&
           nav_reserve(&jam->pool, &jam->map.near, jam->map.nodes.count);
}
