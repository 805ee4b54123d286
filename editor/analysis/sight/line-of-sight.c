#include "analysis/sight/line-of-sight.h"

#include "model/bvh.h"
#include "model/kinds/agent.h"
#include "model/kinds/door.h"
#include "model/kinds/obstacle.h"
#include "nav/doors.h"

/* As NavDoorStatus says. */
#define OPEN_TO_SIGHT 0.5

static void add_blocker(GArray *blockers, const NsObject *item, uint64_t door)
{
    NsBlocker blocker = {item, item->instances->geometry, item->instances->transform, door};
    g_array_append_val(blockers, blocker);
}

GArray *ns_list_possible_blockers(const NsLevel *level)
{
    GArray *blockers = g_array_new(FALSE, FALSE, sizeof(NsBlocker));
    ns_foreach_markup (item, level, &ns_kind_obstacle)
        if (ns_as_obstacle(item)->is_active)
            add_blocker(blockers, item, 0);
    g_autoptr(GArray) doors = ns_level_list_doors(level);
    for (guint i = 0; i < doors->len; i++)
        add_blocker(blockers, g_array_index(doors, NsLevelDoor, i).object,
                    g_array_index(doors, NsLevelDoor, i).door.id);
    return blockers;
}

static gboolean is_open(const NsBlocker *door, const NavSim *sim)
{
    const NavDoorStatus *status = sim ? nav_sim_door(sim, door->door) : NULL;
    return status ? status->openness >= OPEN_TO_SIGHT : ns_as_door(door->item)->state == NAV_DOOR_OPEN;
}

GArray *ns_place_blockers(const GArray *possible, const NavSim *sim)
{
    GArray *blockers = g_array_sized_new(FALSE, FALSE, sizeof(NsBlocker), possible->len);
    for (guint i = 0; i < possible->len; i++) {
        NsBlocker blocker = g_array_index(possible, NsBlocker, i);
        const NavObstacle *obstacle = sim && !blocker.door ? nav_sim_obstacle(sim, blocker.item->id) : NULL;
        if (obstacle)
            memcpy(blocker.transform.m, obstacle->transform, sizeof blocker.transform.m);
        if (!blocker.door || !is_open(&blocker, sim))
            g_array_append_val(blockers, blocker);
    }
    return blockers;
}

GArray *ns_list_blockers(const NsLevel *level, const NavSim *sim)
{
    g_autoptr(GArray) possible = ns_list_possible_blockers(level);
    return ns_place_blockers(possible, sim);
}

const NsObject *ns_find_sight_blocker(const NsLevel *level, const GArray *blockers, NavVec3 from, NavVec3 to,
                                      NavVec3 *place)
{
    NsRay ray = {from, ns_vec3_sub(to, from)};
    NsHit hit = {.distance = 1};
    ns_level_pick(level, ray, 1, NS_SIGHT_PICK, &hit);
    for (guint i = 0; i < blockers->len; i++) {
        const NsBlocker *blocker = &g_array_index(blockers, NsBlocker, i);
        if (ns_geometry_cast(blocker->geometry, &blocker->transform, ray, NS_SIDES_BOTH, &hit.distance,
                             &hit.triangle))
            hit.object = blocker->item;
    }
    if (place)
        *place = ns_ray_at(ray, hit.distance);
    return hit.object;
}

double ns_mesh_get_eye_height(const NavMesh *mesh, NavPolygonRef polygon)
{
    NavSettings settings = ns_mesh_get_settings(mesh);
    gboolean is_crouched =
        polygon && nav_tile_polygon_is_crouched(nav_mesh_tile(mesh, nav_polygon_ref_tile(polygon)),
                                                nav_polygon_ref_index(polygon));
    return NAV_EYE_LEVEL * (is_crouched ? settings.crouch_height : settings.height);
}

NsViewer ns_viewer_all_round(NavVec3 feet, double eye_height)
{
    return (NsViewer){feet, eye_height, .angle = 360, .range = INFINITY, .needs_sight = TRUE};
}

NsViewer ns_viewer_standing_at(NavQuery *query, const NavMesh *mesh, NavVec3 place)
{
    NavPoint ground;
    if (!nav_query_snap(query, place, NS_SNAP_DISTANCE, &ground))
        ground = (NavPoint){place, 0};
    return ns_viewer_all_round(ground.position, ns_mesh_get_eye_height(mesh, ground.polygon));
}

gboolean ns_actor_get_viewer(const NsActor *actor, NsViewer *viewer)
{
    const NavAgent *settings = ns_as_agent(actor->item);
    const NavAgentState *agent = &actor->state;
    *viewer = (NsViewer){agent->position,
                         NAV_EYE_LEVEL * agent->height,
                         agent->yaw,
                         agent->state >= NAV_STATE_REACT ? 360 : settings->view_angle,
                         settings->sight_range,
                         settings->needs_sight != 0};
    return settings->behavior == NAV_BEHAVIOR_GUARD &&
           !(agent->flags & (NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH));
}

static void add_starting_guards(GArray *viewers, const NsLevel *level, NavMesh *mesh)
{
    g_autoptr(NavQuery) query = ns_query_new(mesh, NULL);
    ns_foreach_markup (item, level, NS_ANY_KIND) {
        NsViewer viewer;
        if (!ns_as_agent(item) || !ns_actor_get_viewer((NsActor[]){ns_actor_at_start(level, item)}, &viewer))
            continue;
        if (ns_as_agent(item)->graph != NAV_GRAPH_LANE)
            viewer.feet = ns_viewer_standing_at(query, mesh, viewer.feet).feet;
        g_array_append_val(viewers, viewer);
    }
}

GArray *ns_list_guard_viewers(const NsLevel *level, const NavSim *sim, NavMesh *mesh)
{
    GArray *viewers = g_array_new(FALSE, FALSE, sizeof(NsViewer));
    if (!sim) {
        add_starting_guards(viewers, level, mesh);
        return viewers;
    }
    g_autoptr(GArray) actors = ns_list_actors(level, sim);
    NsViewer viewer;
    for (guint i = 0; i < actors->len; i++)
        if (ns_actor_get_viewer(&g_array_index(actors, NsActor, i), &viewer))
            g_array_append_val(viewers, viewer);
    return viewers;
}

gboolean ns_viewer_sees(const NsViewer *viewer, const NsLevel *level, const GArray *blockers,
                        const NsViewer *target)
{
    NavVec3 way = ns_vec3_sub(target->feet, viewer->feet);
    if (ns_vec3_length(way) > viewer->range ||
        ((way.x != 0 || way.z != 0) &&
         fabs(remainder(ns_direction_get_yaw(way) - viewer->yaw, 360)) > viewer->angle / 2))
        return FALSE;
    return !viewer->needs_sight || !ns_find_sight_blocker(level, blockers, ns_viewer_get_eye(viewer),
                                                          ns_viewer_get_eye(target), NULL);
}
