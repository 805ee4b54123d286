#include "model/motion.h"

#include "base/number.h"
#include "model/clips.h"
#include "model/kinds/agent.h"
#include "model/points.h"
#include "model/shape.h"
#include "model/stairs.h"

NsMotion ns_motion_none(void)
{
    return (NsMotion){
        .axes = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}, .scale = {1, 1, 1}, .turn_axis = {0, 1, 0}};
}

static gboolean scales(const NsMotion *motion)
{
    return !ns_vec3_equal(motion->scale, ns_vec3(1, 1, 1));
}

gboolean ns_motion_does_something(const NsMotion *motion)
{
    return scales(motion) || motion->degrees != 0 || ns_vec3_length(motion->offset) > 0;
}

static NavVec3 stretch(const NsMotion *motion, NavVec3 vector)
{
    NavVec3 result = vector;
    for (int i = 0; i < 3; i++) {
        NavVec3 axis = ns_transform_axis(&motion->axes, i);
        result = ns_vec3_add_scaled(result, axis,
                                    ns_vec3_dot(vector, axis) * (ns_vec3_axis(motion->scale, i) - 1));
    }
    return result;
}

static void scale_object(const NsMotion *motion, NsObject *object)
{
    NsTransform frame = ns_object_get_frame(object);
    gboolean has_size = ns_shape_has_size(object->shape);
    NavVec3 *size = has_size ? &object->size : &object->scale;
    for (int i = 0; i < 3; i++) {
        double scaled =
            ns_vec3_axis(*size, i) * ns_vec3_length(stretch(motion, ns_transform_axis(&frame, i)));
        *size = ns_vec3_with_axis(*size, i, ns_number_tidy(has_size ? MAX(scaled, NS_LEAST_SIZE) : scaled));
    }
}

static gboolean mirrors(const NsMotion *motion)
{
    return motion->scale.x < 0 || motion->scale.y < 0 || motion->scale.z < 0;
}

/* The stretch with its sizes left out. */
static NavVec3 reflect(const NsMotion *motion, NavVec3 vector)
{
    NsMotion signs = *motion;
    signs.scale =
        ns_vec3(copysign(1, motion->scale.x), copysign(1, motion->scale.y), copysign(1, motion->scale.z));
    return stretch(&signs, vector);
}

/* A bit for each of its own axes that can be reversed: by symmetry, or by a mesh's scale, the
 * points of corners or the way that stairs turn. */
static guint get_reversible_axes(const NsObject *object)
{
    enum {
        X = 1,
        Y = 2,
        Z = 4
    };
    switch (object->shape) {
    case NS_SHAPE_RAMP:
    case NS_SHAPE_STAIRS:
    case NS_SHAPE_DOORWAY:
    case NS_SHAPE_TURNING_STAIRS:
    case NS_SHAPE_SPIRAL_STAIRS:
        return Z;
    case NS_SHAPE_ROOM:
    case NS_SHAPE_RAILING:
        return X | Z;
    case NS_SHAPE_HILL:
        return object->roughness > 0 ? 0 : X | Z;
    case NS_SHAPE_HEIGHTMAP:
        return 0;
    case NS_SHAPE_LADDER:
        return X;
    case NS_SHAPE_CYLINDER:
        return object->sides % 2 ? X | Y : X | Y | Z;
    default:
        return X | Y | Z;
    }
}

static gboolean swaps_hands(const NsMotion *motion)
{
    return (motion->scale.x < 0) ^ (motion->scale.y < 0) ^ (motion->scale.z < 0);
}

gboolean ns_motion_suits(const NsMotion *motion, const NsObject *object)
{
    return !swaps_hands(motion) || get_reversible_axes(object) != 0;
}

/* A reflected frame is no rotation until some axes are reversed. This picks those that turn it least. */
static guint choose_reversed_axes(const NsMotion *motion, const NsObject *object, const NsTransform *frame)
{
    guint best = 0;
    double best_agreement = -INFINITY;
    for (guint axes = 0; axes < 8; axes++) {
        if (axes & ~get_reversible_axes(object) ||
            ((axes ^ axes >> 1 ^ axes >> 2) & 1) != (guint)swaps_hands(motion))
            continue;
        double agreement = 0;
        for (int i = 0; i < 3; i++) {
            NavVec3 axis = ns_transform_axis(frame, i);
            agreement += ns_vec3_dot(axis, reflect(motion, axis)) * (axes >> i & 1 ? -1 : 1);
        }
        if (agreement > best_agreement + 1e-9) {
            best = axes;
            best_agreement = agreement;
        }
    }
    return best;
}

static void reverse_corners(NsObject *object, guint axes)
{
    GArray *points = g_array_copy(object->points);
    for (guint i = 0; i < points->len; i++) {
        NavVec3 *point = &g_array_index(points, NsWaypoint, i).position;
        *point =
            ns_vec3_tidy(ns_vec3(axes & 1 ? -point->x : point->x, point->y, axes & 4 ? -point->z : point->z));
    }
    g_array_unref(object->points);
    object->points = points;
}

static double move_yaw(const NsMotion *motion, double yaw)
{
    if (mirrors(motion))
        yaw = ns_number_tidy(ns_direction_get_yaw(reflect(motion, ns_yaw_direction(yaw))));
    return motion->degrees == 0 ? yaw
                                : ns_number_tidy(remainder(yaw + motion->turn_axis.y * motion->degrees, 360));
}

static void mirror_object(const NsMotion *motion, NsObject *object)
{
    if (object->shape == NS_SHAPE_POINT)
        return;
    NsTransform frame = ns_object_get_frame(object), mirrored = frame;
    guint reversed = choose_reversed_axes(motion, object, &frame);
    for (int i = 0; i < 3; i++) {
        double sign = reversed >> i & 1 ? -1 : 1;
        NavVec3 axis = ns_vec3_scale(reflect(motion, ns_transform_axis(&frame, i)), sign);
        for (int row = 0; row < 3; row++)
            mirrored.m[row][i] = ns_vec3_axis(axis, row);
        if (ns_object_get_file(object))
            object->scale = ns_vec3_with_axis(object->scale, i, sign * ns_vec3_axis(object->scale, i));
    }
    object->rotation = ns_vec3_tidy(ns_transform_get_rotation(&mirrored));
    if (object->rotation.y == -180)
        object->rotation.y = 180;
    if (object->points && !object->kind->has_stops)
        reverse_corners(object, reversed);
    if (ns_shape_is_winding(object->shape) && reversed)
        object->is_clockwise = !object->is_clockwise;
    ns_object_mirror_clips(object, reversed);
}

static void turn_object(const NsMotion *motion, const NsTransform *turn, NsObject *object)
{
    /* The turn about Y comes last, so this leaves the other two angles as the designer wrote them. */
    if (fabs(motion->turn_axis.y) == 1) {
        double yaw = remainder(object->rotation.y + motion->turn_axis.y * motion->degrees, 360);
        object->rotation.y = ns_number_tidy(yaw == -180 ? 180 : yaw);
        return;
    }
    NsTransform frame = ns_object_get_frame(object);
    frame = ns_transform_multiply(turn, &frame);
    object->rotation = ns_vec3_tidy(ns_transform_get_rotation(&frame));
}

static NavVec3 move_point(const NsMotion *motion, const NsTransform *turn, NavVec3 point)
{
    NavVec3 arm = ns_transform_direction(turn, stretch(motion, ns_vec3_sub(point, motion->pivot)));
    return ns_vec3_tidy(ns_vec3_add(ns_vec3_add(motion->pivot, arm), motion->offset));
}

NavVec3 ns_motion_move_point(const NsMotion *motion, NavVec3 point)
{
    NsTransform turn = ns_transform_turn(motion->turn_axis, motion->degrees);
    return move_point(motion, &turn, point);
}

static void move_stops(const NsMotion *motion, const NsTransform *turn, NsObject *object)
{
    g_autoptr(GArray) points = ns_object_get_points(object);
    NavVec3 shift = ns_vec3_sub(move_point(motion, turn, object->position), object->position);
    for (guint i = 0; i < points->len; i++) {
        NavVec3 *point = &g_array_index(points, NsWaypoint, i).position;
        *point = motion->only_resizes ? ns_vec3_add(*point, shift) : move_point(motion, turn, *point);
    }
    ns_object_set_points(object, points);
}

void ns_motion_move(const NsMotion *motion, NsObject *object)
{
    if (!ns_motion_does_something(motion))
        return;
    NsTransform turn = ns_transform_turn(motion->turn_axis, motion->degrees);
    if (object->shape == NS_SHAPE_LINE) {
        g_autoptr(GArray) points = ns_object_get_points(object);
        for (guint i = 0; i < points->len; i++) {
            NsWaypoint *point = &g_array_index(points, NsWaypoint, i);
            point->position = move_point(motion, &turn, point->position);
            if (point->has_facing)
                ns_waypoint_set_facing(point, move_yaw(motion, point->facing));
        }
        ns_object_set_points(object, points);
        return;
    }
    if (object->kind->has_stops)
        move_stops(motion, &turn, object);
    else
        object->position = move_point(motion, &turn, object->position);
    if (ns_as_agent(object))
        ns_as_editable_agent(object)->yaw = move_yaw(motion, ns_as_agent(object)->yaw);
    if (scales(motion) && object->shape != NS_SHAPE_POINT && object->shape != NS_SHAPE_GROUP)
        scale_object(motion, object);
    if (mirrors(motion))
        mirror_object(motion, object);
    if (motion->degrees != 0 && object->shape != NS_SHAPE_POINT)
        turn_object(motion, &turn, object);
}
