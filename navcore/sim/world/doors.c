#include "sim/world/doors.h"
#include "sim/world/agent-types.h"

/* A door that is less open than this share hides what is behind it. */
#define AJAR 0.5

enum {
    HELD_TICKS = NAV_TICKS_PER_SECOND /* that it stays wide open after the last call */
};

static NavDoorSwitch switch_of(const NavSimDoor *door)
{
    return (NavDoorSwitch){door->status.id, door->status.state, door->status.openness < 1};
}

static void place_leaf(NavSimDoor *door)
{
    double share = door->status.openness;
    nav_door_get_leaf(&door->shape.door, door->side * share * share * (3 - 2 * share), door->status.leaf);
}

bool nav_sim_reserve_doors(NavSim *sim, const NavMesh *mesh)
{
    size_t most = sim->doors.count + (mesh ? mesh->doors.all.count : 0);
    return most == 0 || (nav_reserve(&sim->pool, &sim->doors, most) &&
                         nav_reserve(&sim->pool, &sim->door_switches, most) &&
                         nav_sim_find_keyring(sim, &(uint32_t){0}, NULL, 0));
}

static bool is_in_a_mesh(const NavSim *sim, uint64_t id)
{
    for (size_t i = 0; i < sim->types.count; i++)
        if (sim->types.items[i].baked && nav_doors_find(&sim->types.items[i].baked->doors, id))
            return true;
    return false;
}

/* One that was switched stays so, unless it has been baked with another state. */
static void take_door(NavSim *sim, const NavMeshDoor *shape)
{
    NavSimDoor *door = nav_find(&sim->doors, shape->door.id);
    if (!door) {
        door = nav_insert(&sim->doors, shape->door.id);
        door->status.state = shape->door.state;
        door->status.openness = shape->door.state == NAV_DOOR_OPEN;
        door->side = 1;
    } else if (door->shape.door.state != shape->door.state) {
        door->status.state = shape->door.state;
    }
    door->shape = *shape;
    place_leaf(door);
}

void nav_sim_sync_doors(NavSim *sim, const NavMesh *mesh)
{
    for (size_t i = 0; mesh && i < mesh->doors.all.count; i++)
        take_door(sim, &mesh->doors.all.items[i]);
    size_t kept = 0;
    for (size_t i = 0; i < sim->doors.count; i++) {
        if (is_in_a_mesh(sim, sim->doors.items[i].status.id)) {
            sim->door_switches.items[kept] = switch_of(&sim->doors.items[i]);
            sim->doors.items[kept++] = sim->doors.items[i];
        }
    }
    for (size_t i = 0; kept < sim->doors.count && i < sim->agents.count; i++)
        nav_sim_wake(sim, i)->path.stops_for_door = false;
    sim->doors.count = sim->door_switches.count = kept;
    sim->door_version++;
}

void nav_sim_switch_door(NavSim *sim, uint64_t id, NavDoorState state)
{
    NavSimDoor *door = nav_find(&sim->doors, id);
    if (!door || (uint32_t)state > NAV_DOOR_LOCKED || door->status.state == (uint32_t)state)
        return;
    if (state == NAV_DOOR_LOCKED || door->status.state == NAV_DOOR_LOCKED)
        nav_sim_invalidate_types(sim);
    door->status.state = state;
    door->held_ticks = 0;
    sim->door_switches.items[door - sim->doors.items] = switch_of(door);
    sim->door_version++;
}

const NavDoorStatus *nav_sim_door(const NavSim *sim, uint64_t id)
{
    const NavSimDoor *door = nav_find(&sim->doors, id);
    return door ? &door->status : NULL;
}

void nav_door_call(NavSimDoor *door, NavVec3 from)
{
    door->held_ticks = HELD_TICKS;
    if (door->status.openness > 0)
        return;
    double leaf[3][4];
    nav_door_get_leaf(&door->shape.door, 1, leaf);
    NavVec2 offset = nav_plan_offset(door->shape.solid.centre, from),
            swing = nav_plan_offset(door->shape.solid.centre, (NavVec3){leaf[0][3], 0, leaf[2][3]});
    door->side =
        nav_vec2_cross(door->shape.along, offset) * nav_vec2_cross(door->shape.along, swing) > 0 ? -1 : 1;
}

void nav_sim_move_doors(NavSim *sim)
{
    for (size_t i = 0; i < sim->doors.count; i++) {
        NavSimDoor *door = &sim->doors.items[i];
        double *openness = &door->status.openness;
        bool opens = door->held_ticks > 0 || door->status.state == NAV_DOOR_OPEN;
        door->held_ticks -= door->held_ticks > 0 && *openness == 1;
        if (*openness == opens)
            continue;
        double step = 1.000001 / nav_max(nav_ticks_in(door->shape.door.open_time), 1);
        *openness = nav_clamp(*openness + (opens ? step : -step), 0, 1);
        sim->door_switches.items[i] = switch_of(door);
        place_leaf(door);
    }
}

bool nav_sim_is_behind_door(const NavSim *sim, NavVec3 from, NavVec3 to)
{
    for (size_t i = 0; i < sim->doors.count; i++) {
        const NavSimDoor *door = &sim->doors.items[i];
        if (door->status.openness < AJAR && nav_door_cast_ray(&door->shape.door, from, to, NULL))
            return true;
    }
    return false;
}

NavStatus nav_sim_prepare_doors(const NavSim *sim, const NavSimAgent *agent, NavQuery *query,
                                uint64_t *version, NavError *error)
{
    if (sim->doors.count == 0)
        return NAV_OK;
    const NavDoorAccess *ring = &sim->keyrings.items[agent->keyring];
    NavStatus status = nav_query_set_keys(query, ring->keys.items, ring->keys.count, error);
    if (status == NAV_OK && *version != sim->door_version)
        status = nav_query_set_door_switches(query, &sim->door_switches, error);
    if (status == NAV_OK)
        *version = sim->door_version;
    return status;
}
