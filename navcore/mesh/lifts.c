/* A mesh's lifts, and the links that follow from their landings. An asset stores only the landings. */
#include "mesh/lifts.h"

#include "base/sort.h"
#include "mesh/locate.h"

#include <string.h>

/* In metres a second. A ride costs what a default agent would walk in its time. */
#define WALKING_SPEED 3.5

NavLiftStop *nav_mesh_add_lift(NavMesh *mesh, const NavLift *lift)
{
    NAV_ASSERT(mesh->links.count == 0);
    NavMeshLift copy = {*lift, nav_pool_allocate_zeroed(&mesh->pool, lift->stop_count, sizeof *copy.stops)};
    copy.lift.stops = nav_pool_copy(&mesh->pool, lift->stops, lift->stop_count, sizeof *lift->stops);
    return copy.stops && copy.lift.stops && nav_push(&mesh->pool, &mesh->links.lifts, copy) ? copy.stops
                                                                                            : NULL;
}

bool nav_mesh_copy_lifts(NavMesh *mesh, const NavMesh *source)
{
    for (size_t i = 0; i < source->links.lifts.count; i++) {
        const NavMeshLift *lift = &source->links.lifts.items[i];
        NavLiftStop *stops = nav_mesh_add_lift(mesh, &lift->lift);
        if (!stops)
            return false;
        memcpy(stops, lift->stops, lift->lift.stop_count * sizeof *stops);
    }
    return true;
}

size_t nav_mesh_lift_count(const NavMesh *mesh)
{
    return mesh->links.lifts.count;
}

const NavLift *nav_mesh_lift(const NavMesh *mesh, size_t lift)
{
    return &mesh->links.lifts.items[lift].lift;
}

size_t nav_mesh_find_lift(const NavMesh *mesh, uint64_t id)
{
    size_t i, count = mesh->links.lifts.count;
    NAV_LOWER_BOUND(i, count, nav_mesh_lift(mesh, i)->id < id);
    return i < count && nav_mesh_lift(mesh, i)->id == id ? i : SIZE_MAX;
}

const NavVec3 *nav_mesh_lift_landings(const NavMesh *mesh, size_t lift, size_t stop, size_t *count)
{
    const NavLiftStop *found = &mesh->links.lifts.items[lift].stops[stop];
    *count = found->landing_count;
    return *count ? found->landings : NULL;
}

bool nav_mesh_lift_is_blocked(const NavMesh *mesh, size_t lift, size_t stop, uint64_t *object)
{
    const NavLiftStop *found = &mesh->links.lifts.items[lift].stops[stop];
    if (found->is_blocked && object)
        *object = found->blocker;
    return found->is_blocked;
}

static NavVec3 landing_at(const NavMeshLift *lift, uint64_t number)
{
    return lift->stops[number / NAV_MAX_LANDINGS % NAV_MAX_LIFT_STOPS].landings[number % NAV_MAX_LANDINGS];
}

NavLinkSpan nav_mesh_lift_span(const NavMesh *mesh, const NavLink *link)
{
    const NavMeshLift *lift = &mesh->links.lifts.items[nav_mesh_find_lift(mesh, nav_link_ride(link).lift)];
    NavVec3 from = landing_at(lift, link->id >> NAV_LANDING_BITS), to = landing_at(lift, link->id);
    return (NavLinkSpan){{from, from}, {to, to}};
}

/* A landing that is on the mesh. */
typedef struct Terminus {
    uint32_t number;
    double run;
} Terminus;

static NavLink link_between(const NavMeshLift *entry, Terminus from, Terminus to)
{
    const NavLift *lift = &entry->lift;
    NavVec3 start = lift->stops[from.number / NAV_MAX_LANDINGS],
            end = lift->stops[to.number / NAV_MAX_LANDINGS];
    NavLink link = {.size = sizeof link,
                    .id = NAV_GENERATED_LINK_ID | lift->id << 2 * NAV_LANDING_BITS |
                          from.number << NAV_LANDING_BITS | to.number,
                    .start = {start, start},
                    .end = {end, end},
                    .area = lift->area,
                    .kind = NAV_LINK_LIFT,
                    .motion = NAV_MOTION_RIDE,
                    .flags = NAV_LINK_ONE_WAY | (lift->flags & NAV_LINK_OFF)};
    bool rides = from.number / NAV_MAX_LANDINGS != to.number / NAV_MAX_LANDINGS;
    double seconds = (from.run + fabs(to.run - from.run)) / lift->speed + (rides ? lift->wait : 0);
    nav_link_set_duration(&link, seconds);
    /* The platform is seldom at hand, so it is no short cut across the floor that it stands on. */
    if (!rides)
        seconds += lift->wait + nav_lift_run_to(lift, lift->stop_count) / lift->speed;
    link.cost = nav_min(WALKING_SPEED * seconds + nav_plan_distance(landing_at(entry, from.number), start) +
                            nav_plan_distance(end, landing_at(entry, to.number)),
                        NAV_MAX_LINK_COST);
    return link;
}

/* The platform starts at the first stop, so it never gets past a blockage. */
static size_t list_termini(const NavMesh *mesh, const NavMeshLift *lift, Terminus *termini)
{
    size_t count = 0;
    for (uint32_t stop = 0; stop < lift->lift.stop_count && !lift->stops[stop].is_blocked; stop++) {
        for (uint32_t i = 0; i < lift->stops[stop].landing_count; i++) {
            NavVec3 place = nav_world_to_lattice(lift->stops[stop].landings[i], mesh->settings.cell_size);
            if (nav_mesh_locate(mesh, &place, nav_storey_reach(mesh)))
                termini[count++] =
                    (Terminus){stop * NAV_MAX_LANDINGS + i, nav_lift_run_to(&lift->lift, stop)};
        }
    }
    return count;
}

bool nav_mesh_list_lift_links(const NavMesh *mesh, NavPool *pool, NavLiftLinks *links)
{
    for (size_t i = 0; i < mesh->links.lifts.count; i++) {
        const NavMeshLift *lift = &mesh->links.lifts.items[i];
        Terminus termini[1 << NAV_LANDING_BITS];
        size_t count = list_termini(mesh, lift, termini);
        for (size_t from = 0; from < count; from++)
            for (size_t to = 0; to < count; to++)
                if (from != to && !nav_push(pool, links, link_between(lift, termini[from], termini[to])))
                    return false;
    }
    return true;
}
