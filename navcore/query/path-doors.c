/* Lists the doors that a path goes through. Walking along a wall may take it over a door's polygons, so only
 * a leg that crosses the middle of the door counts. */
#include "mesh/blocked-rides.h"
#include "query/query.h"

typedef struct Lister {
    NavQuery *query;
    NavPath *path;
    NavVec3 from, to; /* of the leg */
    size_t corner;    /* of the path, at or before the leg */
} Lister;

static const NavMeshDoor *door_at(const Lister *lister, uint32_t index)
{
    return &lister->query->mesh->doors.all.items[index];
}

/* Notes that the leg meets a door, once. */
static bool meet(Lister *lister, const NavMeshDoor *door, double t)
{
    NavSortKeyArray *met = &lister->query->order;
    uint32_t index = (uint32_t)(door - door_at(lister, 0));
    for (size_t i = 0; i < met->count; i++)
        if (met->items[i].index == index)
            return true;
    return nav_push(&lister->query->pool, met, (NavSortKey){t, index});
}

static double find_crossing(const Lister *lister, const NavMeshDoor *door)
{
    return nav_door_crossing(door, lister->query->mesh->settings.radius, nav_to_plan(lister->from),
                             nav_to_plan(lister->to));
}

static bool cross_polygon(Lister *lister, NavPolygonRef polygon)
{
    const NavMesh *mesh = lister->query->mesh;
    NavDoorMarks marks = nav_doors_at(mesh, polygon);
    for (size_t i = 0; i < marks.count; i++) {
        const NavMeshDoor *door = nav_doors_find(&mesh->doors, marks.items[i].door);
        double t = door ? find_crossing(lister, door) : -1;
        if (t >= 0 && !meet(lister, door, t))
            return false;
    }
    return true;
}

static bool cross_link(Lister *lister, const NavLink *link)
{
    const NavMesh *mesh = lister->query->mesh;
    size_t count;
    const NavLinkDoor *doors = nav_doors_of_link(&mesh->doors, link->id, &count);
    for (size_t i = 0; i < count; i++) {
        const NavMeshDoor *door = nav_doors_find(&mesh->doors, doors[i].door);
        NavVec3 way = nav_subtract(lister->to, lister->from);
        double t = nav_dot(nav_subtract(door->solid.centre, lister->from), way) / (nav_dot(way, way) + 1e-30);
        if (!meet(lister, door, t))
            return false;
    }
    return true;
}

static bool add_door(Lister *lister, const NavMeshDoor *door, double t)
{
    NavPathDoor passed = {lister->corner, nav_mix(lister->from, lister->to, nav_clamp(t, 0, 1)), door->door};
    passed.door.state = nav_access_door_state(&lister->query->filter.access, &door->door);
    return nav_push(&lister->path->pool, &lister->path->doors, passed);
}

static bool is_at_corner(const Lister *lister, size_t corner)
{
    return nav_plan_distance(lister->to, lister->path->corners.items[corner]) < 1e-6;
}

/* Adds the doors that the leg met, and moves on to the next. */
static bool finish_leg(Lister *lister)
{
    NavSortKeyArray *met = &lister->query->order;
    nav_sort_keys(met->items, met->count);
    for (size_t i = 0; i < met->count; i++)
        if (!add_door(lister, door_at(lister, met->items[i].index), met->items[i].value))
            return false;
    met->count = 0;
    lister->corner +=
        lister->corner + 2 < lister->path->corners.count && is_at_corner(lister, lister->corner + 1);
    lister->from = lister->to;
    return true;
}

/* A ride has two walks: from a landing onto the platform, and off it to another. */
static bool step_by_lift(Lister *lister, const NavLink *link, NavPolygonRef landing, NavVec3 to)
{
    const NavMesh *mesh = lister->query->mesh;
    lister->to = to;
    NavSweptCylinder body = {lister->from, to, mesh->settings.radius, nav_storey_reach(mesh), false};
    size_t count;
    const NavLinkDoor *doors = nav_doors_of_link(&mesh->doors, link->id, &count);
    for (size_t i = 0; i < count; i++) {
        const NavMeshDoor *door = nav_doors_find(&mesh->doors, doors[i].door);
        if (nav_convex_intersects(&door->solid, body) &&
            !meet(lister, door, nav_plan_nearest_t(lister->from, to, door->solid.centre)))
            return false;
    }
    return cross_polygon(lister, landing) && finish_leg(lister);
}

/* The doors across the platform's way are all opened as it steps on, so that is where they are listed. */
static bool add_doors_of_ride(Lister *lister, const NavLink *link)
{
    const NavMesh *mesh = lister->query->mesh;
    size_t count;
    const NavLinkDoor *doors = nav_doors_of_link(&mesh->doors, link->id, &count);
    for (size_t i = 0; i < count; i++) {
        const NavMeshDoor *door = nav_doors_find(&mesh->doors, doors[i].door);
        if (nav_convex_blocks_ride(&door->solid, mesh, link) && !meet(lister, door, 1))
            return false;
    }
    return true;
}

static bool cross_lift(Lister *lister, const NavLink *link, NavPolygonRef first, NavPolygonRef last)
{
    NavVec3 landing = lister->to;
    if (!add_doors_of_ride(lister, link) || !step_by_lift(lister, link, first, link->start[0]))
        return false;
    lister->from = link->end[0];
    return step_by_lift(lister, link, last, landing);
}

static bool is_listed(const NavPath *path, uint64_t id)
{
    for (size_t i = 0; i < path->doors.count; i++)
        if (path->doors.items[i].door.id == id)
            return true;
    return false;
}

/* To stand where it would touch a door, it must open it. */
static bool add_doors_at_end(Lister *lister)
{
    const NavMesh *mesh = lister->query->mesh;
    const NavPolygonArray *passed = &lister->query->corridor.passed;
    NavDoorMarks marks = nav_doors_at(mesh, passed->items[passed->count - 1]);
    for (size_t i = 0; i < marks.count; i++) {
        const NavMeshDoor *door = nav_doors_find(&mesh->doors, marks.items[i].door);
        if (door && !is_listed(lister->path, door->door.id) && !add_door(lister, door, 1))
            return false;
    }
    return true;
}

bool nav_list_corridor_doors(NavQuery *query, NavPath *path)
{
    const NavMesh *mesh = query->mesh;
    const NavCorridor *corridor = &query->corridor;
    if (mesh->doors.all.count == 0)
        return true;
    Lister lister = {query, path, .from = path->corners.items[0]};
    query->order.count = 0;
    for (size_t i = 0; i < corridor->legs.count; i++) {
        const NavCorridorLeg *leg = &corridor->legs.items[i];
        lister.to = nav_lattice_to_world(leg->end, mesh->settings.cell_size);
        /* A link has no polygons of its own, but starts and ends on those of the legs beside it. */
        size_t first = (i > 0 ? leg[-1].polygon_end : 0) - (leg->entrance != NULL),
               end = leg->polygon_end + (leg->entrance != NULL);
        const NavLink *link = leg->entrance ? &mesh->links.items[leg->entrance->link] : NULL;
        if (link && link->kind == NAV_LINK_LIFT) {
            if (!cross_lift(&lister, link, corridor->polygons.items[first]->ref,
                            corridor->polygons.items[end - 1]->ref))
                return false;
            continue;
        }
        for (size_t k = first; k < end; k++)
            if (!cross_polygon(&lister, corridor->polygons.items[k]->ref))
                return false;
        if ((link && !cross_link(&lister, link)) || !finish_leg(&lister))
            return false;
    }
    return add_doors_at_end(&lister);
}

bool nav_list_grid_doors(NavQuery *query, NavPath *path)
{
    const NavMesh *mesh = query->mesh;
    if (mesh->doors.all.count == 0 || path->ground.count == 0)
        return true;
    Lister lister = {query, path, .from = path->ground.items[0]};
    query->order.count = 0;
    for (size_t i = 1; i < path->ground.count; i++) {
        lister.to = path->ground.items[i];
        NavSweptCylinder body = {lister.from, lister.to, mesh->settings.radius / 2, nav_storey_reach(mesh),
                                 false};
        for (uint32_t k = 0; k < mesh->doors.all.count; k++) {
            const NavMeshDoor *door = door_at(&lister, k);
            double t = find_crossing(&lister, door);
            if (t >= 0 && nav_convex_intersects(&door->solid, body) && !meet(&lister, door, t))
                return false;
        }
        if (!finish_leg(&lister))
            return false;
    }
    return true;
}

size_t nav_path_door_count(const NavPath *path)
{
    return path->doors.count;
}

const NavPathDoor *nav_path_door(const NavPath *path, size_t index)
{
    return &path->doors.items[index];
}
