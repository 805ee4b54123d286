#include "nav/markup.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/points.h"

/* FNV-1a, cut to 48 bits so that a script's doubles hold it. */
static uint64_t hash_name(const char *name)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (; *name; name++)
        hash = (hash ^ (guchar)*name) * 0x100000001b3;
    return (hash ^ hash >> 48) & 0xffffffffffff;
}

static NavMotion motion_of(const NsLinkValues *link)
{
    static const NavMotion motions[] = {[NS_LINK_CLIMB] = NAV_MOTION_CLIMB,
                                        [NS_LINK_JUMP] = NAV_MOTION_JUMP,
                                        [NS_LINK_WALK] = NAV_MOTION_WALK,
                                        [NS_LINK_TELEPORT] = NAV_MOTION_TELEPORT};
    NavVec3 run = ns_vec3_sub(link->end, link->start);
    if (link->motion != NS_LINK_AUTOMATIC)
        return motions[link->motion];
    return fabs(run.y) > hypot(run.x, run.z) ? NAV_MOTION_CLIMB : NAV_MOTION_JUMP;
}

NavLink ns_object_to_link(const NsObject *object, double agent_apex)
{
    const NsLinkValues *values = &object->link;
    NavLink link = nav_link_defaults();
    nav_link_set_ends(&link, values->start, values->end, values->width);
    link.cost = values->cost;
    link.apex = values->apex == NS_UNSET ? agent_apex : values->apex;
    link.area = object->surface.area;
    link.motion = motion_of(values);
    link.flags = (values->is_two_way ? 0 : NAV_LINK_ONE_WAY) | (values->is_active ? 0 : NAV_LINK_OFF) |
                 (values->replaces_generated ? NAV_LINK_REPLACES_GENERATED : 0);
    return link;
}

const char *ns_describe_link_faults(const NsObject *object, uint32_t faults)
{
    if (!faults || ns_link_only_suppresses(object))
        return NULL;
    if (faults & NAV_LINK_COVERED)
        return _("an obstacle is in the way");
    if (faults & NAV_LINK_START_LOOSE)
        return faults & NAV_LINK_END_LOOSE ? _("no navmesh in sight within 1 m of either end")
                                           : _("no navmesh in sight within 1 m of the start");
    return _("no navmesh in sight within 1 m of the end");
}

const char *ns_link_kind_get_key(NavLinkKind kind)
{
    return (const char *[]){"manual", "drop", "jump"}[kind];
}

GArray *ns_level_list_links(const NsLevel *level, guint agent_type)
{
    g_autoptr(GPtrArray) objects = ns_level_list_markup(level, NS_KIND_LINK);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int64_hash, g_int64_equal);
    GArray *links = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(NsLevelLink)), objects->len);
    for (guint i = 0; i < objects->len; i++) {
        NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        *entry = (NsLevelLink){
            ns_object_to_link(objects->pdata[i], ns_level_get_settings(level, agent_type).jump_apex),
            objects->pdata[i]};
        uint64_t baked_id = entry->object->link.baked_id;
        entry->link.id = baked_id ? baked_id - 1 : hash_name(entry->object->name);
        /* A file written by hand may use a name twice. */
        for (uint64_t step = i; g_hash_table_contains(taken, &entry->link.id); step = 1)
            entry->link.id += step;
        g_hash_table_add(taken, &entry->link.id);
    }
    return links;
}

NavObstacle ns_object_to_obstacle(const NsObject *object)
{
    NavObstacle obstacle = nav_obstacle_defaults();
    NsTransform transform = ns_object_get_transform(object);
    memcpy(obstacle.transform, transform.m, sizeof obstacle.transform);
    if (object->shape != NS_SHAPE_BOX)
        obstacle.shape = object->shape == NS_SHAPE_CAPSULE ? NAV_OBSTACLE_CAPSULE : NAV_OBSTACLE_CYLINDER;
    obstacle.flags = (object->obstacle.carves ? NAV_OBSTACLE_CARVES : 0) |
                     (object->obstacle.only_stationary ? NAV_OBSTACLE_CARVES_ONLY_STATIONARY : 0);
    obstacle.move_threshold = object->obstacle.move_threshold;
    obstacle.time_to_stationary = object->obstacle.time_to_stationary;
    return obstacle;
}

static gboolean fail_for(const NsObject *object, const NavError *cause, GError **error)
{
    ns_error_from_nav(error, cause);
    g_prefix_error(error, "\"%s\": ", object->name);
    return FALSE;
}

NavMesh *ns_level_carve(NavCarver *carver, const NsLevel *before, const NsLevel *after, NavMesh *mesh,
                        GError **error)
{
    NavError cause;
    g_autoptr(GPtrArray) old = ns_level_list_markup(before ? before : after, NS_KIND_OBSTACLE);
    g_autoptr(GPtrArray) obstacles = ns_level_list_markup(after, NS_KIND_OBSTACLE);
    for (guint i = 0; before && i < old->len; i++) {
        const NsObject *object = old->pdata[i];
        if (ns_level_find_object(after, object->id) != object)
            nav_carver_remove_obstacle(carver, object->id);
    }
    for (guint i = 0; i < obstacles->len; i++) {
        const NsObject *object = obstacles->pdata[i];
        NavObstacle obstacle = ns_object_to_obstacle(object);
        if (nav_carver_set_obstacle(carver, object->id, &obstacle, &cause) != NAV_OK) {
            fail_for(object, &cause, error);
            return NULL;
        }
    }
    NavMesh *carved = NULL;
    if (nav_carver_carve(carver, mesh, &carved, &cause) != NAV_OK)
        ns_error_from_nav(error, &cause);
    return carved;
}

NavRoute ns_object_to_route(const NsObject *object, gpointer *arrays)
{
    NavRoute route = nav_route_defaults();
    NavVec3 *points = *arrays = g_malloc_n(object->points->len, sizeof(NavVec3) + sizeof(double));
    double *waits = (double *)(points + object->points->len);
    for (; route.count < object->points->len; route.count++) {
        points[route.count] = ns_point_at(object->points, route.count);
        waits[route.count] = g_array_index(object->points, NsWaypoint, route.count).wait;
    }
    route.points = points;
    route.waits = waits;
    route.mode = object->route_mode;
    return route;
}

NavAgent ns_object_to_agent(const NsObject *object)
{
    NavAgent agent = object->agent;
    agent.position = object->position;
    agent.route = object->route;
    agent.target = object->target;
    return agent;
}

gboolean ns_level_has_grid(const NsLevel *level)
{
    return ns_level_get_grid(level) != NULL;
}

NavGridGraph *ns_level_make_grid(const NsLevel *level, NavMesh *baked, GError **error)
{
    NavGridGraph *grid = NULL;
    NavError cause;
    if (nav_grid_graph_create(baked, ns_level_get_grid(level), NULL, &grid, &cause) != NAV_OK)
        ns_error_from_nav(error, &cause);
    return grid;
}

static NavStatus add_route(NavAsset *asset, const NsObject *object, NavError *cause)
{
    g_autofree gpointer arrays = NULL;
    NavRoute route = ns_object_to_route(object, &arrays);
    return nav_asset_add_route(asset, object->name, &route, cause);
}

static NavStatus add_item(NavAsset *asset, const NsObject *object, NavError *cause)
{
    if (object->kind != NS_KIND_OBSTACLE)
        return object->kind == NS_KIND_ROUTE ? add_route(asset, object, cause) : NAV_OK;
    NavObstacle obstacle = ns_object_to_obstacle(object);
    return nav_asset_add_obstacle(asset, object->name, &obstacle, cause);
}

gboolean ns_level_fill_asset(const NsLevel *level, NavAsset *asset, GError **error)
{
    NavError cause;
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(level, i)); i++)
        if (nav_asset_add_area(asset,
                               &(NavArea){sizeof(NavArea), area->name, area->cost, area->id, area->color},
                               &cause) != NAV_OK)
            return ns_error_from_nav(error, &cause);
    g_autoptr(GArray) links = ns_level_list_links(level, 0);
    for (guint i = 0; i < links->len; i++) {
        const NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        if (nav_asset_name_link(asset, entry->link.id, entry->object->name, &cause) != NAV_OK)
            return fail_for(entry->object, &cause, error);
    }
    g_autoptr(GPtrArray) markup = ns_level_list_markup(level, NS_ANY_KIND);
    for (guint i = 0; i < markup->len; i++)
        if (add_item(asset, markup->pdata[i], &cause) != NAV_OK)
            return fail_for(markup->pdata[i], &cause, error);
    return TRUE;
}
