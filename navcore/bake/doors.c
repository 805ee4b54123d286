/* The baker's doors. They are the last stage of a bake: a carver parts each one's ground from the rest, so
 * that moving a door builds no tile, and islands and generated links cover what they would without it. */
#include "bake/baker.h"

#include "base/error.h"
#include "base/sort.h"
#include "carve/attach-doors.h"
#include "carve/carver.h"
#include "carve/split-links.h"
#include "mesh/lifts.h"
#include "query/attach-links.h"

#include <string.h>

/* Where the door with this id is, or would go. */
static size_t seek_door(const NavBaker *baker, uint64_t id)
{
    size_t i;
    NAV_LOWER_BOUND(i, baker->doors.count, baker->doors.items[i].door.id < id);
    return i;
}

static bool has_door_at(const NavBaker *baker, size_t index, uint64_t id)
{
    return index < baker->doors.count && baker->doors.items[index].door.id == id;
}

NavStatus nav_baker_set_door(NavBaker *baker, const NavDoor *door, NavError *error)
{
    NavStatus status = nav_door_check(door, error);
    if (status == NAV_OK && !baker->door_carver)
        status = nav_carver_create(&baker->pool.allocator, &baker->door_carver, error);
    if (status != NAV_OK)
        return status;
    if (!nav_reserve_more(&baker->pool, &baker->doors, 1))
        return nav_fail_memory(error);
    NavDoor whole = nav_door_resolve(door);
    status = nav_carver_set_door(baker->door_carver, &whole, error);
    if (status != NAV_OK)
        return status;
    size_t index = seek_door(baker, whole.id);
    if (!has_door_at(baker, index, whole.id))
        memmove(&baker->doors.items[index + 1], &baker->doors.items[index],
                (baker->doors.count++ - index) * sizeof(NavMeshDoor));
    baker->doors.items[index] = nav_mesh_door_of(&whole);
    return NAV_OK;
}

void nav_baker_remove_door(NavBaker *baker, uint64_t id)
{
    size_t index = seek_door(baker, id);
    if (!has_door_at(baker, index, id))
        return;
    nav_carver_remove_obstacle(baker->door_carver, id);
    memmove(&baker->doors.items[index], &baker->doors.items[index + 1],
            (--baker->doors.count - index) * sizeof(NavMeshDoor));
}

/* The new mesh takes the place of the one without doors, and so has all that that one had. */
static bool take_over(const NavBaker *baker, NavMesh *mesh, const NavMesh *plain)
{
    mesh->unpruned = nav_mesh_ref(plain->unpruned);
    if (!nav_reserve(&mesh->pool, &mesh->collider, plain->collider.count))
        return false;
    for (size_t i = 0; i < plain->collider.count; i++) {
        NavColliderEntry entry = plain->collider.items[i];
        mesh->collider.items[mesh->collider.count++] =
            (NavColliderEntry){entry.key, nav_collider_tile_ref(entry.tile)};
    }
    NavAttachments known = {{plain->links.states, plain->links.count, 0},
                            {plain->links.spans.items, plain->links.spans.count, 0}};
    NavPool scratch = {.allocator = baker->pool.allocator};
    NavSplitLinks links = {0};
    bool has_memory =
        nav_mesh_copy_lifts(mesh, plain) &&
        nav_split_links_at_doors(&scratch, plain, baker->doors.items, baker->doors.count, &links) &&
        nav_mesh_attach_links(mesh, links.items, links.count, &known, plain);
    nav_pool_clear(&scratch);
    return has_memory;
}

NavStatus nav_baker_add_doors(NavBaker *baker, NavMesh **mesh, NavError *error)
{
    if (baker->doors.count == 0)
        return NAV_OK;
    NavMesh *plain = *mesh;
    NavStatus status = nav_carver_mark_doors(baker->door_carver, plain, mesh);
    if (status == NAV_OK && (!take_over(baker, *mesh, plain) ||
                             !nav_mesh_attach_doors(*mesh, baker->doors.items, baker->doors.count))) {
        nav_mesh_unref(*mesh);
        *mesh = NULL;
        status = NAV_ERROR_NO_MEMORY;
    }
    nav_mesh_unref(plain);
    if (status == NAV_ERROR_LIMIT)
        return nav_fail(error, status, "more doors stand in one tile of %.3g m than the limit of %d",
                        baker->settings.cell_size * NAV_TILE_CELLS, NAV_MAX_TILE_OBSTACLES);
    return status;
}
