#include "mesh/blocked-rides.h"

bool nav_convex_blocks_walk(const NavConvex *obstacle, const NavSettings *agent, NavVec3 from, NavVec3 to)
{
    NavSweptCylinder body = {from, to, NAV_BODY_FRACTION * agent->radius, NAV_BODY_FRACTION * agent->height,
                             false};
    body.from.y += (agent->height - body.height) / 2;
    body.to.y += (agent->height - body.height) / 2;
    return nav_convex_intersects(obstacle, body);
}

uint64_t nav_ride_legs(NavRide ride)
{
    return ((UINT64_C(1) << ride.from) - 1) ^ ((UINT64_C(1) << ride.to) - 1);
}

uint64_t nav_convex_blocks_legs(const NavConvex *obstacle, const NavMesh *mesh, uint64_t lift, uint64_t legs)
{
    size_t index = nav_mesh_find_lift(mesh, lift);
    const NavLift *found = index == SIZE_MAX ? NULL : nav_mesh_lift(mesh, index);
    uint64_t blocked = 0;
    for (size_t i = 0; found && i + 1 < found->stop_count; i++)
        if (legs >> i & 1 &&
            nav_convex_blocks_walk(obstacle, &mesh->settings, found->stops[i], found->stops[i + 1]))
            blocked |= UINT64_C(1) << i;
    return blocked;
}

bool nav_convex_blocks_ride(const NavConvex *obstacle, const NavMesh *mesh, const NavLink *link)
{
    NavRide ride = nav_link_ride(link);
    return nav_convex_blocks_legs(obstacle, mesh, ride.lift, nav_ride_legs(ride)) != 0;
}
