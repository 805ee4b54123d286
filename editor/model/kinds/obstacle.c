/* An obstacle is not baked. It can carve the navmesh at run time, and travel along a route. */
#include "model/kinds/obstacle.h"

#include "model/kinds/route.h"

#define VALUE(type, field) NS_PAYLOAD(type, NsObstacleValues, field)

static gboolean carves(const NsObject *object)
{
    return ns_as_obstacle(object)->carves;
}

static gboolean waits_to_carve(const NsObject *object)
{
    return carves(object) && ns_as_obstacle(object)->only_stationary;
}

static gboolean has_route(const NsObject *object)
{
    return ns_as_obstacle(object)->route != 0;
}

static const NsProperty properties[] = {
    {"active", N_("Active"), NULL, VALUE(FLAG, is_active), .unblocking_value = FALSE,
     .unblock_label = N_("Switch the obstacle “%s” off"),
     .description = N_("An inactive obstacle blocks nothing. A game can switch it without baking again")},
    {"carve", N_("Carve"), NULL, VALUE(FLAG, carves), .unblocking_value = FALSE,
     .unblock_label = N_("Stop the obstacle “%s” from carving"),
     .description = N_("Cut a hole in the navmesh at run time, so that paths go round the obstacle")},
    {"carve_only_stationary", N_("Carve Only Stationary"), NULL, VALUE(FLAG, only_stationary),
     .matters = carves, .description = N_("Carve only while the obstacle stands still, which is cheaper")},
    {"move_threshold", N_("Move Threshold"), "m", VALUE(NUMBER, move_threshold),
     .max = NAV_MAX_OBSTACLE_THRESHOLD, .matters = carves,
     .description = N_("How far the obstacle must move before its hole in the navmesh is updated")},
    {"time_to_stationary", N_("Time to Stationary"), "s", VALUE(NUMBER, time_to_stationary),
     .max = NAV_MAX_OBSTACLE_THRESHOLD, .matters = waits_to_carve,
     .description = N_("How long the obstacle must stand still before it carves")},
    {.shared = &ns_property_route},
    {"speed", N_("Speed"), "m/s", VALUE(NUMBER, speed), .initial = 3, .max = 1000, .matters = has_route,
     .description = N_("How fast the obstacle moves along its route")},
    {0},
};

static void take_values(NsObject *object, const NavObstacle *obstacle)
{
    NsObstacleValues *values = ns_as_editable_obstacle(object);
    values->is_active = !(obstacle->flags & NAV_OBSTACLE_OFF);
    values->carves = (obstacle->flags & NAV_OBSTACLE_CARVES) != 0;
    values->only_stationary = (obstacle->flags & NAV_OBSTACLE_CARVES_ONLY_STATIONARY) != 0;
    values->move_threshold = obstacle->move_threshold;
    values->time_to_stationary = obstacle->time_to_stationary;
}

static void init(NsObject *object)
{
    NavObstacle defaults = nav_obstacle_defaults();
    take_values(object, &defaults);
}

NavObstacle ns_object_to_obstacle(const NsObject *object)
{
    const NsObstacleValues *values = ns_as_obstacle(object);
    NavObstacle obstacle = nav_obstacle_defaults();
    NsTransform transform = ns_object_get_transform(object);
    memcpy(obstacle.transform, transform.m, sizeof obstacle.transform);
    if (object->shape != NS_SHAPE_BOX)
        obstacle.shape = object->shape == NS_SHAPE_CAPSULE ? NAV_OBSTACLE_CAPSULE : NAV_OBSTACLE_CYLINDER;
    obstacle.flags = (values->is_active ? 0 : NAV_OBSTACLE_OFF) | (values->carves ? NAV_OBSTACLE_CARVES : 0) |
                     (values->only_stationary ? NAV_OBSTACLE_CARVES_ONLY_STATIONARY : 0);
    obstacle.move_threshold = values->move_threshold;
    obstacle.time_to_stationary = values->time_to_stationary;
    return obstacle;
}

static NavStatus add_to_sim(const NsObject *object, NavSim *sim, NavError *error)
{
    const NsObstacleValues *values = ns_as_obstacle(object);
    NavObstacle obstacle = ns_object_to_obstacle(object);
    return nav_sim_set_obstacle(sim, object->id, &obstacle, values->route, values->speed, error);
}

static NavStatus write_entry(const NsObject *object, NavAsset *asset, NavError *error)
{
    NavObstacle obstacle = ns_object_to_obstacle(object);
    return nav_asset_add_obstacle(asset, object->name, &obstacle, error);
}

static NsObject *read_entry(const NavAsset *asset, size_t index)
{
    static const NsShape shapes[] = {[NAV_OBSTACLE_BOX] = NS_SHAPE_BOX,
                                     [NAV_OBSTACLE_CYLINDER] = NS_SHAPE_CYLINDER,
                                     [NAV_OBSTACLE_CAPSULE] = NS_SHAPE_CAPSULE};
    if (index >= nav_asset_obstacle_count(asset))
        return NULL;
    const NavObstacle *obstacle = nav_asset_obstacle(asset, index);
    NsObject *object = ns_object_new_of_kind(nav_asset_obstacle_name(asset, index), &ns_kind_obstacle,
                                             shapes[obstacle->shape]);
    ns_object_fill_box(object, obstacle->transform);
    take_values(object, obstacle);
    return object;
}

static void write_item(const NsObject *object, NsAssetItem *out)
{
    out->item.route = ns_as_obstacle(object)->route;
    out->item.speed = ns_as_obstacle(object)->speed;
}

static void read_item(NsObject *object, const NavItem *item)
{
    ns_as_editable_obstacle(object)->route = (NsId)item->route;
    ns_as_editable_obstacle(object)->speed = item->speed;
}

/* The footprint that it carves. While it travels, the simulation's is drawn instead. */
static void draw(const NsObject *object, NsPainter *painter)
{
    if (!ns_as_obstacle(object)->is_active && !painter->is_playing) {
        painter->pen = (NsPen){NS_PAINT_OBSTACLE, .width = 2, .is_dashed = TRUE};
        ns_paint_wireframe(object, painter);
    }
    if (!ns_as_obstacle(object)->is_active || !carves(object) || (has_route(object) && painter->is_playing))
        return;
    NavObstacle obstacle = ns_object_to_obstacle(object);
    NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS];
    size_t count = nav_obstacle_footprint(&obstacle, painter->agent_radius, corners);
    painter->pen = (NsPen){NS_PAINT_OBSTACLE, .width = 3};
    for (size_t i = 0; i < count; i++)
        painter->line(corners[i], corners[(i + 1) % count], painter);
}

static void place(NsObject *object, G_GNUC_UNUSED const NsPlacement *placement)
{
    ns_as_editable_obstacle(object)->carves = TRUE;
}

const NsKind ns_kind_obstacle = {
    .key = "obstacle",
    .section = "obstacles",
    .label = N_("Obstacle"),
    .noun = N_("obstacle"),
    .icon = "ns-obstacle-symbolic",
    .shapes = NS_SIMPLE_SHAPES,
    .can_change_shape = TRUE,
    .has_round_cylinder = TRUE,
    .payload_size = sizeof(NsObstacleValues),
    .properties = properties,
    .init = init,
    .to_obstacle = ns_object_to_obstacle,
    .add_to_sim = add_to_sim,
    .remove_from_sim = nav_sim_remove_obstacle,
    .asset_kind = NAV_ITEM_OBSTACLE,
    .write_item = write_item,
    .read_item = read_item,
    .write_entry = write_entry,
    .read_entry = read_entry,
    .export_folder = "Obstacles",
    .look = NS_LOOK_OBSTACLE,
    .draw = draw,
    .tool = {N_("Draw an Obstacle"), "o"},
    .place = place,
};
