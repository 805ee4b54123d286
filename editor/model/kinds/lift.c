/* A lift is a box, which is its platform at the first stop, and its `points`, which are that box's centre at
 * the others. nav/markup.c gives the lifts their ids, as it does the links. */
#include "model/kinds/lift.h"

#include "base/error.h"
#include "base/number.h"
#include "model/kinds/object.h"
#include "model/points.h"
#include "navcore/base/trig.h"

#define VALUE(type, field) NS_PAYLOAD(type, NsLiftValues, field)
/* The least Y of the unit normal of a platform that counts as level. */
#define LEVEL 0.99999

static const NsProperty properties[] = {
    {"speed", N_("Speed"), "m/s", VALUE(NUMBER, speed), .min = NAV_MIN_LIFT_SPEED, .max = NAV_MAX_LIFT_SPEED},
    {"wait", N_("Wait"), "s", VALUE(NUMBER, wait), .max = NAV_MAX_LIFT_WAIT,
     .description = N_("How long the platform waits at a stop, and after the last rider has stepped on")},
    {.shared = &ns_property_area},
    {"active", N_("Active"), NULL, VALUE(FLAG, is_active), .unblocking_value = TRUE,
     .unblock_label = N_("Activate the lift “%s”"),
     .description = N_("Paths use it only while it is active. A game can switch it without baking again")},
    {0},
};

static void take_values(NsObject *object, const NavLift *lift)
{
    NsLiftValues *values = ns_as_editable_lift(object);
    values->speed = lift->speed;
    values->wait = lift->wait;
    values->is_active = !(lift->flags & NAV_LINK_OFF);
    values->baked_id = lift->id;
    object->surface.area = lift->area;
    object->size = lift->extent;
    object->rotation.y = lift->yaw;
}

static void init(NsObject *object)
{
    NavLift defaults = nav_lift_defaults();
    take_values(object, &defaults);
}

static gboolean check(const NsObject *object, GError **error)
{
    NsTransform frame = ns_object_get_frame(object);
    if (fabs(ns_transform_axis(&frame, 1).y) < LEVEL)
        return ns_error_invalid(error, _("\"rotation\" must leave the platform level"));
    if (MAX(object->size.x, MAX(object->size.y, object->size.z)) > NAV_MAX_LIFT_EXTENT)
        return ns_error_invalid(error, _("\"size\" is over the limit of %d m"), NAV_MAX_LIFT_EXTENT);
    if (ns_lift_get_stop_count(object) > NAV_MAX_LIFT_STOPS)
        return ns_error_invalid(error, _("\"points\" gives it more than the limit of %d stops"),
                                NAV_MAX_LIFT_STOPS);
    return TRUE;
}

/* A typed position takes the other stops along, as a drag does. */
static void edited(NsObject *object, const NsObject *before)
{
    NavVec3 offset = ns_vec3_sub(object->position, before->position);
    if (object->points != before->points || ns_vec3_length(offset) == 0)
        return;
    g_autoptr(GArray) points = ns_object_get_points(before);
    for (guint i = 0; i < points->len; i++)
        g_array_index(points, NsWaypoint, i).position = ns_vec3_add(ns_point_at(points, i), offset);
    ns_object_set_points(object, points);
}

NavVec3 ns_lift_get_stop(const NsObject *lift, guint stop)
{
    NavVec3 centre = stop == 0 ? lift->position : ns_point_at(lift->points, stop - 1);
    return ns_vec3_with_axis(centre, 1, centre.y + lift->size.y / 2);
}

static double get_yaw(const NsObject *object)
{
    if (object->rotation.x == 0 && object->rotation.z == 0)
        return object->rotation.y;
    NsTransform frame = ns_object_get_frame(object);
    return ns_degrees(nav_atan2(-ns_transform_axis(&frame, 0).z, ns_transform_axis(&frame, 0).x));
}

NavLift ns_object_to_lift(const NsObject *object, NavVec3 stops[NAV_MAX_LIFT_STOPS])
{
    const NsLiftValues *values = ns_as_lift(object);
    NavLift lift = nav_lift_defaults();
    for (; lift.stop_count < MIN(ns_lift_get_stop_count(object), NAV_MAX_LIFT_STOPS); lift.stop_count++)
        stops[lift.stop_count] = ns_lift_get_stop(object, lift.stop_count);
    lift.id = 1;
    lift.stops = stops;
    lift.extent = object->size;
    lift.yaw = get_yaw(object);
    lift.speed = values->speed;
    lift.wait = values->wait;
    lift.area = object->surface.area;
    lift.flags = values->is_active ? 0 : NAV_LINK_OFF;
    return lift;
}

static NsObject *read_entry(const NavAsset *asset, size_t index)
{
    if (index >= nav_mesh_lift_count(nav_asset_mesh(asset, 0)))
        return NULL;
    const NavLift *lift = nav_mesh_lift(nav_asset_mesh(asset, 0), index);
    const char *name = nav_asset_link_name(asset, lift->id);
    NsObject *object = ns_object_new_of_kind(name ? name : _("Lift"), &ns_kind_lift, NS_SHAPE_BOX);
    take_values(object, lift);
    g_autoptr(GArray) points = ns_points_new();
    for (size_t i = 0; i < lift->stop_count; i++)
        ns_points_add(points, ns_vec3_with_axis(lift->stops[i], 1, lift->stops[i].y - lift->extent.y / 2));
    ns_object_set_points(object, points);
    return object;
}

static size_t find_entry(const NavAsset *asset, uint64_t reference)
{
    return nav_mesh_find_lift(nav_asset_mesh(asset, 0), reference);
}

void ns_lift_get_corners(const NsObject *lift, NavVec3 middle, NavVec3 corners[4])
{
    NsTransform top = ns_transform_compose(middle, ns_vec3(0, get_yaw(lift), 0), lift->size);
    for (int k = 0; k < 4; k++)
        corners[k] = ns_transform_point(&top, ns_vec3(k < 2 ? -0.5 : 0.5, 0, k % 3 ? 0.5 : -0.5));
}

void ns_trace_lift_stops(const NsObject *lift, NsLineFunc line, gpointer user)
{
    for (guint stop = 0; stop < ns_lift_get_stop_count(lift); stop++) {
        NavVec3 corners[4];
        ns_lift_get_corners(lift, ns_lift_get_stop(lift, stop), corners);
        for (int k = 0; k < 4; k++)
            line(corners[k], corners[(k + 1) % 4], user);
    }
}

void ns_trace_lift_travel(const NsObject *lift, NsLineFunc line, gpointer user)
{
    for (guint stop = 1; stop < ns_lift_get_stop_count(lift); stop++) {
        NavVec3 from[4], to[4];
        ns_lift_get_corners(lift, ns_lift_get_stop(lift, stop - 1), from);
        ns_lift_get_corners(lift, ns_lift_get_stop(lift, stop), to);
        for (int k = 0; k < 4; k++)
            line(from[k], to[k], user);
    }
}

static void trace(const NsObject *object, G_GNUC_UNUSED double agent_apex, NsLineFunc line, gpointer user)
{
    ns_trace_lift_stops(object, line, user);
    ns_trace_lift_travel(object, line, user);
}

const NsKind ns_kind_lift = {
    .key = "lift",
    .section = "lifts",
    .label = N_("Lift"),
    .noun = N_("lift"),
    .icon = "ns-lift-symbolic",
    .shapes = NS_SHAPE_BIT(BOX),
    .has_stops = TRUE,
    .payload_size = sizeof(NsLiftValues),
    .properties = properties,
    .init = init,
    .check = check,
    .edited = edited,
    .affects_bake = TRUE,
    .asset_kind = NAV_ITEM_LIFT,
    .read_entry = read_entry,
    .find_entry = find_entry,
    .export_folder = "Lifts",
    .trace = trace,
    .has_own_overlay = TRUE,
    .selected_hint = N_("Drag a stop’s handle to a floor · Shift: switch between vertical and sideways · "
                        "Drag a small handle to add a stop"),
};
