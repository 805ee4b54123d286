#include "carve/attach-doors.h"

#include "carve/blocked-links.h"
#include "mesh/locate.h"

#include <stdlib.h>

static bool is_on_door(const NavMesh *mesh, NavVec3 point, uint64_t door)
{
    NavVec3 place = nav_world_to_lattice(point, mesh->settings.cell_size);
    NavPolygonRef polygon = nav_mesh_locate(mesh, &place, nav_storey_reach(mesh));
    return polygon && nav_door_marks_have(nav_doors_at(mesh, polygon), door);
}

/* A crossing with an end on the door's polygons is closed by those. So a door at one end of a long ledge
 * leaves the rest of its drop alone. */
static bool add_links_across(NavMesh *mesh, const NavMeshDoor *door, NavPool *scratch, NavLaneArray *lanes)
{
    lanes->count = 0;
    if (!nav_find_blocked_lanes(scratch, mesh, &door->solid, lanes))
        return false;
    for (size_t i = 0; i < lanes->count; i++) {
        NavVec3 ends[2];
        nav_link_lane_get_ends(mesh, lanes->items[i], ends);
        if (!is_on_door(mesh, ends[0], door->door.id) && !is_on_door(mesh, ends[1], door->door.id) &&
            !nav_push(&mesh->pool, &mesh->doors.links,
                      (NavLinkDoor){mesh->links.items[lanes->items[i].link].id, door->door.id}))
            return false;
    }
    return true;
}

static int compare_link_doors(const void *one, const void *other)
{
    const NavLinkDoor *a = one, *b = other;
    if (a->link != b->link)
        return a->link < b->link ? -1 : 1;
    return (a->door > b->door) - (a->door < b->door);
}

static void sort_link_doors(NavDoors *doors)
{
    NavLinkDoor *items = doors->links.items;
    if (doors->links.count > 1)
        qsort(items, doors->links.count, sizeof *items, compare_link_doors);
    size_t kept = 0;
    for (size_t i = 0; i < doors->links.count; i++)
        if (kept == 0 || compare_link_doors(&items[i], &items[kept - 1]) != 0)
            items[kept++] = items[i];
    doors->links.count = kept;
}

bool nav_mesh_attach_doors(NavMesh *mesh, const NavMeshDoor *doors, size_t count)
{
    NavPool scratch = {.allocator = mesh->pool.allocator};
    NavLaneArray lanes = {0};
    bool has_memory = count == 0 || nav_reserve(&mesh->pool, &mesh->doors.all, count);
    for (size_t i = 0; has_memory && i < count; i++) {
        mesh->doors.all.items[mesh->doors.all.count++] = doors[i];
        has_memory = add_links_across(mesh, &doors[i], &scratch, &lanes);
    }
    sort_link_doors(&mesh->doors);
    nav_pool_clear(&scratch);
    return has_memory;
}
