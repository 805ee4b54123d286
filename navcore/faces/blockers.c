/* Sets of blockers, and the faces that each set closes. */
#include "faces/blockers.h"

#include "base/error.h"

#include <navcore/door.h>

NavStatus nav_blockers_report(const NavBlockers *blockers, NavError *error)
{
    return blockers->lacks_memory ? nav_fail_memory(error) : NAV_OK;
}

NavStatus nav_blockers_create(NavMesh *mesh, const NavAllocator *allocator, NavBlockers **blockers,
                              NavError *error)
{
    NavBlockers *made = nav_pool_create(allocator, sizeof *made);
    *blockers = NULL;
    if (!made || !nav_push(&made->pool, &made->sets, (NavBlockerSet){0})) {
        nav_blockers_destroy(made);
        return nav_fail_memory(error);
    }
    made->mesh = nav_mesh_ref(mesh);
    made->settings = nav_settings_defaults();
    nav_mesh_get_settings(mesh, &made->settings);
    *blockers = made;
    return NAV_OK;
}

void nav_blockers_destroy(NavBlockers *blockers)
{
    if (!blockers)
        return;
    nav_query_destroy(blockers->query);
    nav_carver_destroy(blockers->carver);
    nav_faces_destroy(blockers->uncut);
    nav_mesh_unref(blockers->mesh);
    nav_pool_clear(&blockers->pool);
}

static NavBounds get_door_bounds(const NavDoor *door, double radius)
{
    const double *x = door->transform[0], *z = door->transform[2];
    NavVec3 centre = {x[3], 0, z[3]};
    NavVec3 reach = {(fabs(x[0]) + fabs(x[1]) + fabs(x[2])) / 2 + radius, 0,
                     (fabs(z[0]) + fabs(z[1]) + fabs(z[2])) / 2 + radius};
    return (NavBounds){nav_subtract(centre, reach), nav_add(centre, reach)};
}

NavStatus nav_blockers_add_door(NavBlockers *blockers, uint64_t id, NavError *error)
{
    size_t index = nav_mesh_find_door(blockers->mesh, id);
    NavBlocker blocker = {.bounds = nav_bounds_empty()};
    if (index != SIZE_MAX) {
        blocker.door = id;
        blocker.bounds = get_door_bounds(nav_mesh_door(blockers->mesh, index), blockers->settings.radius);
    }
    nav_blockers_push(blockers, &blockers->list, blocker);
    return nav_blockers_report(blockers, error);
}

uint32_t nav_blockers_extend_set(NavBlockers *blockers, uint32_t set, uint32_t blocker)
{
    uint32_t number = nav_pairs_get(&blockers->set_numbers, set, blocker);
    if (number != NAV_ABSENT)
        return number;
    number = (uint32_t)blockers->sets.count;
    NavBlockerSet larger = {set, blocker, blockers->sets.items[set].count + 1};
    return nav_blockers_push(blockers, &blockers->sets, larger) &&
                   nav_blockers_check(
                       blockers, nav_pairs_set(&blockers->pool, &blockers->set_numbers, set, blocker, number))
               ? number
               : set;
}

uint32_t nav_blockers_member(const NavBlockers *blockers, uint32_t set, uint32_t index)
{
    if (set >= blockers->sets.count || index >= blockers->sets.items[set].count)
        return NAV_NO_BLOCKER;
    while (blockers->sets.items[set].count > index + 1)
        set = blockers->sets.items[set].rest;
    return blockers->sets.items[set].last;
}

bool nav_polygon_has_door(const NavMesh *mesh, NavPolygonRef polygon, uint64_t door)
{
    const NavTile *tile = nav_mesh_tile(mesh, nav_polygon_ref_tile(polygon));
    for (uint32_t i = 0;; i++) {
        uint64_t found = nav_tile_polygon_door(tile, nav_polygon_ref_index(polygon), i);
        if (found == 0 || found == door)
            return found != 0;
    }
}

static void close_face(NavBlockers *blockers, NavFaces *faces, size_t index, uint32_t blocker)
{
    NavFaceData *face = nav_face_at(faces, index);
    face->group = nav_blockers_extend_set(blockers, face->group, blocker);
}

/* A polygon's other pieces come after all the polygons. */
static void cut_hole(NavBlockers *blockers, NavFaces *faces, const NavHole *hole, uint32_t blocker)
{
    size_t polygon_count = nav_mesh_polygon_count(blockers->mesh), end = faces->list.count;
    for (size_t i = hole->face; i < end && faces->status == NAV_OK;
         i = i < polygon_count ? polygon_count : i + 1)
        if (nav_face_at(faces, i)->polygon == hole->polygon &&
            nav_faces_cut(faces, (uint32_t)i, hole->sides.items, hole->sides.count))
            close_face(blockers, faces, i, blocker);
}

/* A door has polygons of its own already. */
static void close_doorway(NavBlockers *blockers, NavFaces *faces, uint64_t door, uint32_t blocker)
{
    for (size_t i = 0; i < faces->list.count; i++)
        if (nav_polygon_has_door(blockers->mesh, nav_face_at(faces, i)->polygon, door))
            close_face(blockers, faces, i, blocker);
}

NavStatus nav_blockers_make_faces(NavBlockers *blockers, NavFaces **faces, NavError *error)
{
    NavStatus status = nav_faces_create(blockers->mesh, &blockers->pool.allocator, faces, error);
    if (status != NAV_OK)
        return status;
    for (uint32_t i = 0; i < blockers->list.count; i++) {
        const NavBlocker *blocker = &blockers->list.items[i];
        if (blocker->door)
            close_doorway(blockers, *faces, blocker->door, i);
        for (size_t k = 0; k < blocker->holes.count; k++)
            cut_hole(blockers, *faces, &blocker->holes.items[k], i);
    }
    if (blockers->uncut && (*faces)->status == NAV_OK)
        nav_faces_connect(*faces, NULL);
    nav_blockers_check(blockers, (*faces)->status == NAV_OK);
    if (blockers->lacks_memory) {
        nav_faces_destroy(*faces);
        *faces = NULL;
    }
    return nav_blockers_report(blockers, error);
}
