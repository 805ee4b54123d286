/* A route is a list of waypoints, in NsObject's `points`, that agents and obstacles follow. */
#include "model/kinds/route.h"

#include "model/points.h"

static const char *const modes[] = {"loop", "once", "ping_pong", "random", NULL};
static const char *const mode_labels[] = {N_("Loop"), N_("Once"), N_("Ping-Pong"), N_("Random"), NULL};

static const NsProperty properties[] = {
    {"mode", N_("Mode"), NULL, NS_PAYLOAD(CHOICE, NsRouteValues, mode), .choices = modes,
     .choice_labels = mode_labels},
    {0},
};

const NsProperty ns_property_route =
    NS_PROPERTY("route", N_("Route"), NULL, NS_FIELD(ITEM, payload), .target = &ns_kind_route,
                .description = N_("The route to follow"));

NsId ns_object_get_route(const NsObject *object)
{
    return ns_property_applies(&ns_property_route, object)
               ? (NsId)ns_object_get_property(object, &ns_property_route, 0)
               : 0;
}

static void init(NsObject *object)
{
    ns_as_editable_route(object)->mode = nav_route_defaults().mode;
}

/* The route borrows from `arrays`, which the caller frees. */
static NavRoute to_route(const NsObject *object, gpointer *arrays)
{
    NavRoute route = nav_route_defaults();
    NavVec3 *points = *arrays = g_malloc_n(object->points->len, sizeof(NavVec3) + 2 * sizeof(double));
    double *waits = (double *)(points + object->points->len), *facings = waits + object->points->len;
    for (; route.count < object->points->len; route.count++) {
        NsWaypoint point = g_array_index(object->points, NsWaypoint, route.count);
        points[route.count] = point.position;
        waits[route.count] = point.wait;
        facings[route.count] = point.has_facing ? point.facing : NAN;
        if (point.has_facing)
            route.facings = facings;
    }
    route.points = points;
    route.waits = waits;
    route.mode = ns_as_route(object)->mode;
    return route;
}

static NavStatus add_to_sim(const NsObject *object, NavSim *sim, NavError *error)
{
    g_autofree gpointer arrays = NULL;
    NavRoute route = to_route(object, &arrays);
    return nav_sim_set_route(sim, object->id, &route, error);
}

static NavStatus write_entry(const NsObject *object, NavAsset *asset, NavError *error)
{
    g_autofree gpointer arrays = NULL;
    NavRoute route = to_route(object, &arrays);
    return nav_asset_add_route(asset, object->name, &route, error);
}

static NsObject *read_entry(const NavAsset *asset, size_t index)
{
    if (index >= nav_asset_route_count(asset))
        return NULL;
    const NavRoute *route = nav_asset_route(asset, index);
    NsObject *object =
        ns_object_new_of_kind(nav_asset_route_name(asset, index), &ns_kind_route, NS_SHAPE_LINE);
    ns_as_editable_route(object)->mode = route->mode;
    object->points = ns_points_new();
    for (size_t i = 0; i < route->count; i++) {
        NsWaypoint point = {.position = route->points[i], .wait = route->waits ? route->waits[i] : 0};
        ns_waypoint_set_facing(&point, route->facings ? route->facings[i] : NAN);
        g_array_append_val(object->points, point);
    }
    return object;
}

const NsKind ns_kind_route = {
    .key = "route",
    .section = "routes",
    .label = N_("Route"),
    .noun = N_("route"),
    .icon = "ns-route-symbolic",
    .shapes = NS_SHAPE_BIT(LINE),
    .has_waypoints = TRUE,
    .payload_size = sizeof(NsRouteValues),
    .properties = properties,
    .init = init,
    .add_to_sim = add_to_sim,
    .remove_from_sim = nav_sim_remove_route,
    .asset_kind = NAV_ITEM_ROUTE,
    .write_entry = write_entry,
    .read_entry = read_entry,
    .export_folder = "Routes",
    .has_own_overlay = TRUE,
};
