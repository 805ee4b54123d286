/* The fields that a file holds for each struct but NavAgent and NavSettings, which have their own tables.
 * Defaults and ranges come from each struct's own functions. A key never changes, because files hold it. */
#include "asset/format.h"

#define SIZE_OF(Type, field) sizeof((Type *)NULL)->field
#define FIELD(Type, field, kind)                                                                             \
    .key = #field, .offset = offsetof(Type, field), .size = SIZE_OF(Type, field), .type = NAV_FIELD_##kind
/* Structs grow at their ends, so this catches a field that was added without a row. */
/* Where size_t is 32 bits, padding may follow one. */
#define ENDS_WITH(Type, field)                                                                               \
    _Static_assert(sizeof(Type) - offsetof(Type, field) - SIZE_OF(Type, field) <=                            \
                       sizeof(double) - sizeof(size_t),                                                      \
                   #Type " needs another row")

const NavField nav_link_fields[] = {
    {FIELD(NavLink, id, ID)},       {FIELD(NavLink, start, POINT)},
    {FIELD(NavLink, end, POINT)},   {FIELD(NavLink, cost, NUMBER)},
    {FIELD(NavLink, apex, NUMBER)}, {FIELD(NavLink, area, WHOLE)},
    {FIELD(NavLink, kind, WHOLE)},  {FIELD(NavLink, motion, WHOLE)},
    {FIELD(NavLink, flags, WHOLE)}, {0},
};
ENDS_WITH(NavLink, flags);

const NavField nav_door_fields[] = {
    {FIELD(NavDoor, id, ID)},
    {FIELD(NavDoor, key, ID)},
    {FIELD(NavDoor, transform, NUMBER)},
    {FIELD(NavDoor, open_time, NUMBER)},
    {FIELD(NavDoor, state, WHOLE)},
    {FIELD(NavDoor, motion, WHOLE)},
    {FIELD(NavDoor, flags, WHOLE)},
    {0},
};
ENDS_WITH(NavDoor, reserved);

const NavField nav_link_name_fields[] = {{.key = "id", .size = sizeof(uint64_t), .type = NAV_FIELD_ID}, {0}};

const NavField nav_area_fields[] = {
    {FIELD(NavArea, cost, NUMBER)},
    {FIELD(NavArea, id, WHOLE)},
    {FIELD(NavArea, color, WHOLE)},
    {0},
};
ENDS_WITH(NavArea, color);

const NavField nav_obstacle_fields[] = {
    {FIELD(NavObstacle, transform, NUMBER)},
    {FIELD(NavObstacle, move_threshold, NUMBER)},
    {FIELD(NavObstacle, time_to_stationary, NUMBER)},
    {FIELD(NavObstacle, shape, WHOLE)},
    {FIELD(NavObstacle, flags, WHOLE)},
    {0},
};
ENDS_WITH(NavObstacle, flags);

const NavField nav_route_fields[] = {
    {FIELD(NavRoute, mode, WHOLE)},
    {0},
};

const NavField nav_grid_fields[] = {
    {FIELD(NavGridSettings, node_size, NUMBER)},
    {FIELD(NavGridSettings, neighbours, WHOLE)},
    {FIELD(NavGridSettings, blocked, WHOLE)},
    {FIELD(NavGridSettings, obstacles_block, FLAG)},
    {0},
};
ENDS_WITH(NavGridSettings, reserved);

const NavField nav_item_fields[] = {
    {FIELD(NavItem, position, POINT)},  {FIELD(NavItem, rotation, POINT)},   {FIELD(NavItem, extent, POINT)},
    {FIELD(NavItem, reference, ID)},    {FIELD(NavItem, route, ID)},         {FIELD(NavItem, speed, NUMBER)},
    {FIELD(NavItem, interval, NUMBER)}, {FIELD(NavItem, most_alive, WHOLE)}, {FIELD(NavItem, total, WHOLE)},
    {FIELD(NavItem, kind, WHOLE)},      {FIELD(NavItem, area, WHOLE)},       {0},
};
ENDS_WITH(NavItem, key_count);

const NavField nav_property_fields[] = {
    {FIELD(NavProperty, number, NUMBER)},
    {FIELD(NavProperty, type, WHOLE)},
    {0},
};
