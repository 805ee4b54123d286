#include "base/sort.h"
#include "mesh/mesh.h"

#include <stdlib.h>

const NavMeshDoor *nav_doors_find(const NavDoors *doors, uint64_t id)
{
    size_t i;
    NAV_LOWER_BOUND(i, doors->all.count, doors->all.items[i].door.id < id);
    return i < doors->all.count && doors->all.items[i].door.id == id ? &doors->all.items[i] : NULL;
}

const NavLinkDoor *nav_doors_of_link(const NavDoors *doors, uint64_t link, size_t *count)
{
    size_t first;
    NAV_LOWER_BOUND(first, doors->links.count, doors->links.items[first].link < link);
    *count = 0;
    while (first + *count < doors->links.count && doors->links.items[first + *count].link == link)
        ++*count;
    return *count > 0 ? &doors->links.items[first] : NULL;
}

size_t nav_mesh_door_count(const NavMesh *mesh)
{
    return mesh->doors.all.count;
}

const NavDoor *nav_mesh_door(const NavMesh *mesh, size_t door)
{
    return &mesh->doors.all.items[door].door;
}

size_t nav_mesh_find_door(const NavMesh *mesh, uint64_t id)
{
    const NavMeshDoor *door = nav_doors_find(&mesh->doors, id);
    return door ? (size_t)(door - mesh->doors.all.items) : SIZE_MAX;
}

uint64_t nav_tile_polygon_door(const NavTile *tile, uint32_t polygon, uint32_t index)
{
    NavDoorMarks marks = nav_tile_data_doors(&tile->data, polygon);
    return index < marks.count ? marks.items[index].door : 0;
}

uint64_t nav_mesh_link_door(const NavMesh *mesh, size_t link, uint32_t index)
{
    size_t count;
    const NavLinkDoor *doors = nav_doors_of_link(&mesh->doors, mesh->links.items[link].id, &count);
    return index < count ? doors[index].door : 0;
}

size_t nav_seek_door_switch(const NavDoorSwitches *switches, uint64_t id)
{
    size_t i;
    NAV_LOWER_BOUND(i, switches->count, switches->items[i].id < id);
    return i;
}

static const NavDoorSwitch *find_switch(const NavDoorAccess *access, uint64_t id)
{
    const NavDoorSwitches *switches = access->switches;
    size_t i = nav_seek_door_switch(switches, id);
    return i < switches->count && switches->items[i].id == id ? &switches->items[i] : NULL;
}

static int compare_keys(const void *one, const void *other)
{
    uint64_t a = *(const uint64_t *)one, b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

size_t nav_sort_door_keys(uint64_t *keys, size_t count)
{
    if (count > 1)
        qsort(keys, count, sizeof *keys, compare_keys);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (keys[i] != (kept > 0 ? keys[kept - 1] : 0))
            keys[kept++] = keys[i];
    return kept;
}

bool nav_access_has_key(const NavDoorAccess *access, uint64_t key)
{
    size_t i;
    NAV_LOWER_BOUND(i, access->keys.count, access->keys.items[i] < key);
    return i < access->keys.count && access->keys.items[i] == key;
}

NavDoorState nav_access_door_state(const NavDoorAccess *access, const NavDoor *door)
{
    const NavDoorSwitch *switched = find_switch(access, door->id);
    return switched ? switched->state : (NavDoorState)door->state;
}

bool nav_access_admits(const NavDoorAccess *access, const NavDoor *door)
{
    return nav_access_door_state(access, door) != NAV_DOOR_LOCKED || nav_access_has_key(access, door->key);
}

const NavMeshDoor *nav_access_find_barrier(const NavDoorAccess *access, const NavMesh *mesh,
                                           NavPolygonRef polygon, bool must_be_open)
{
    NavDoorMarks marks = nav_doors_at(mesh, polygon);
    for (size_t i = 0; i < marks.count; i++) {
        const NavMeshDoor *door = nav_doors_find(&mesh->doors, marks.items[i].door);
        const NavDoorSwitch *switched = must_be_open ? find_switch(access, marks.items[i].door) : NULL;
        if (door && ((switched && switched->is_shut) || !nav_access_admits(access, &door->door)))
            return door;
    }
    return NULL;
}

bool nav_access_allows_link(const NavDoorAccess *access, const NavMesh *mesh, const NavLink *link)
{
    size_t count = 0;
    const NavLinkDoor *doors = access ? nav_doors_of_link(&mesh->doors, link->id, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (!nav_access_admits(access, &nav_doors_find(&mesh->doors, doors[i].door)->door))
            return false;
    return true;
}
