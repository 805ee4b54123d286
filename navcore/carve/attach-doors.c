#include "carve/attach-doors.h"

#include "carve/blocked-links.h"
#include "mesh/blocked-rides.h"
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

/* A hatch in a shaft, or a gate across a ferry's way. A lift's links follow one another. */
static bool add_rides_through(NavMesh *mesh, const NavMeshDoor *door)
{
    uint64_t lift = 0, blocked = 0;
    for (size_t i = mesh->links.manual_count; i < mesh->links.placed_count; i++) {
        const NavLink *link = &mesh->links.items[i];
        NavRide ride = nav_link_ride(link);
        if (ride.lift != lift)
            blocked = nav_convex_blocks_legs(&door->solid, mesh, ride.lift, UINT64_MAX);
        lift = ride.lift;
        if (blocked & nav_ride_legs(ride) &&
            !nav_push(&mesh->pool, &mesh->doors.links, (NavLinkDoor){link->id, door->door.id}))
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
        has_memory =
            add_links_across(mesh, &doors[i], &scratch, &lanes) && add_rides_through(mesh, &doors[i]);
    }
    sort_link_doors(&mesh->doors);
    nav_pool_clear(&scratch);
    return has_memory;
}
