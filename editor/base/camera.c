#include "base/camera.h"

#define MIN_DISTANCE 0.05
#define MAX_DISTANCE 1e6
#define FRAME_MARGIN 1.1
/* A 24-bit depth buffer cannot tell surfaces apart over a wider range. */
#define MAX_FAR_OVER_NEAR 1e5

NsCamera ns_camera_default(void)
{
    return (NsCamera){.distance = 30,
                      .yaw = 30,
                      .pitch = 40,
                      .field_of_view = 45,
                      .width = 1280,
                      .height = 720,
                      .scene = ns_bounds_empty()};
}

gboolean ns_camera_is_same_view(const NsCamera *a, const NsCamera *b)
{
    return ns_vec3_equal(a->pivot, b->pivot) && a->distance == b->distance && a->yaw == b->yaw &&
           a->pitch == b->pitch && a->field_of_view == b->field_of_view && a->orthographic == b->orthographic;
}

NavVec3 ns_camera_get_forward(const NsCamera *camera)
{
    double yaw = ns_radians(camera->yaw), pitch = ns_radians(camera->pitch);
    return ns_vec3(-sin(yaw) * cos(pitch), -sin(pitch), -cos(yaw) * cos(pitch));
}

NavVec3 ns_camera_get_right(const NsCamera *camera)
{
    double yaw = ns_radians(camera->yaw);
    return ns_vec3(cos(yaw), 0, -sin(yaw));
}

NavVec3 ns_camera_get_up(const NsCamera *camera)
{
    return ns_vec3_cross(ns_camera_get_right(camera), ns_camera_get_forward(camera));
}

NavVec3 ns_camera_get_eye(const NsCamera *camera)
{
    return ns_vec3_sub(camera->pivot, ns_vec3_scale(ns_camera_get_forward(camera), camera->distance));
}

/* View space has its axes along the right, the up and the forward. */
static NavVec3 to_view(const NsCamera *camera, NavVec3 offset)
{
    return ns_vec3(ns_vec3_dot(offset, ns_camera_get_right(camera)),
                   ns_vec3_dot(offset, ns_camera_get_up(camera)),
                   ns_vec3_dot(offset, ns_camera_get_forward(camera)));
}

static NavVec3 from_view(const NsCamera *camera, NavVec3 offset)
{
    NavVec3 across = ns_vec3_add(ns_vec3_scale(ns_camera_get_right(camera), offset.x),
                                 ns_vec3_scale(ns_camera_get_up(camera), offset.y));
    return ns_vec3_add(across, ns_vec3_scale(ns_camera_get_forward(camera), offset.z));
}

static double depth_of(const NsCamera *camera, NavVec3 point)
{
    return camera->distance + to_view(camera, ns_vec3_sub(point, camera->pivot)).z;
}

static double half_height_per_depth(const NsCamera *camera)
{
    return tan(ns_radians(camera->field_of_view) / 2);
}

static double aspect(const NsCamera *camera)
{
    return MAX(camera->width, 1) / MAX(camera->height, 1);
}

void ns_camera_orbit(NsCamera *camera, double yaw, double pitch)
{
    camera->yaw = remainder(camera->yaw + yaw, 360);
    camera->pitch = CLAMP(camera->pitch + pitch, -90, 90);
}

void ns_camera_look(NsCamera *camera, double yaw, double pitch)
{
    NavVec3 eye = ns_camera_get_eye(camera), offset = to_view(camera, ns_vec3_sub(camera->pivot, eye));
    ns_camera_orbit(camera, yaw, pitch);
    camera->pivot = ns_vec3_add(eye, from_view(camera, offset));
}

double ns_camera_get_metres_per_pixel(const NsCamera *camera, NavVec3 point)
{
    double depth = camera->orthographic ? camera->distance : fabs(depth_of(camera, point));
    return 2 * depth * half_height_per_depth(camera) / MAX(camera->height, 1);
}

void ns_camera_pan(NsCamera *camera, NavVec3 grabbed, double dx, double dy)
{
    double scale = ns_camera_get_metres_per_pixel(camera, grabbed);
    camera->pivot = ns_vec3_add(camera->pivot, from_view(camera, ns_vec3(-dx * scale, dy * scale, 0)));
}

void ns_camera_zoom(NsCamera *camera, NavVec3 point, double factor)
{
    double depth = camera->orthographic ? camera->distance : depth_of(camera, point);
    if (depth <= 0 || factor <= 0)
        return;
    /* Something already nearer than the limit must not push the camera back. */
    double distance = CLAMP(depth * factor, MIN(depth, MIN_DISTANCE), MAX(depth, MAX_DISTANCE));
    NavVec3 offset = to_view(camera, ns_vec3_sub(camera->pivot, point));
    offset.z = 0;
    camera->pivot = ns_vec3_add(point, from_view(camera, ns_vec3_scale(offset, distance / depth)));
    camera->distance = distance;
}

void ns_camera_fly(NsCamera *camera, double right, double up, double forward)
{
    camera->pivot = ns_vec3_add(camera->pivot, from_view(camera, ns_vec3(right, 0, forward)));
    camera->pivot.y += up;
}

static void back_off_to_fit(NsCamera *camera, NavBounds bounds)
{
    double half_height = half_height_per_depth(camera) / FRAME_MARGIN;
    double distance = MIN_DISTANCE;
    for (guint corner = 0; corner < 8; corner++) {
        NavVec3 offset = to_view(camera, ns_vec3_sub(ns_bounds_corner(bounds, corner), camera->pivot));
        double depth = MAX(fabs(offset.x) / aspect(camera), fabs(offset.y)) / half_height;
        distance = MAX(distance, camera->orthographic ? depth : depth - offset.z);
    }
    camera->distance = MIN(distance, MAX_DISTANCE);
}

void ns_camera_frame(NsCamera *camera, NavBounds bounds)
{
    if (ns_bounds_is_empty(bounds))
        bounds = (NavBounds){{-10, 0, -10}, {10, 6, 10}};
    camera->pivot = ns_bounds_center(bounds);
    /* Perspective enlarges the near side, so the bounds' middle is not the picture's. */
    for (int round = 0; round < 3; round++) {
        back_off_to_fit(camera, bounds);
        NavBounds picture = ns_bounds_empty();
        for (guint corner = 0; corner < 8; corner++) {
            NavVec3 pixel = {0, 0, 0};
            ns_camera_project(camera, ns_bounds_corner(bounds, corner), &pixel.x, &pixel.y);
            picture = ns_bounds_add(picture, pixel);
        }
        NavVec3 middle = ns_bounds_center(picture);
        camera->pivot = ns_vec3_lerp(camera->pivot, ns_camera_unproject(camera, middle.x, middle.y), 0.7);
    }
    back_off_to_fit(camera, bounds);
}

NavVec3 ns_camera_unproject(const NsCamera *camera, double x, double y)
{
    double scale = ns_camera_get_metres_per_pixel(camera, camera->pivot);
    NavVec3 offset = {(x - camera->width / 2) * scale, (camera->height / 2 - y) * scale, 0};
    return ns_vec3_add(camera->pivot, from_view(camera, offset));
}

NsRay ns_camera_get_ray(const NsCamera *camera, double x, double y)
{
    NavVec3 through = ns_camera_unproject(camera, x, y);
    if (!camera->orthographic) {
        NavVec3 eye = ns_camera_get_eye(camera);
        return (NsRay){eye, ns_vec3_normalize(ns_vec3_sub(through, eye))};
    }
    double near, far;
    ns_camera_get_clip_range(camera, &near, &far);
    NavVec3 forward = ns_camera_get_forward(camera);
    return (NsRay){ns_vec3_add(through, ns_vec3_scale(forward, near - camera->distance)), forward};
}

gboolean ns_camera_project(const NsCamera *camera, NavVec3 point, double *x, double *y)
{
    if (!camera->orthographic && depth_of(camera, point) <= 0)
        return FALSE;
    NavVec3 offset = to_view(camera, ns_vec3_sub(point, camera->pivot));
    double scale = ns_camera_get_metres_per_pixel(camera, point);
    *x = camera->width / 2 + offset.x / scale;
    *y = camera->height / 2 - offset.y / scale;
    return TRUE;
}

NsFrustum ns_camera_get_frustum_of(const NsCamera *camera, double x, double y, double width, double height)
{
    double scale = ns_camera_get_metres_per_pixel(camera, camera->pivot);
    NavVec3 middle = {(x - camera->width / 2) * scale, (camera->height / 2 - y) * scale, 0};
    NsFrustum frustum;
    for (int side = 0; side < 4; side++) {
        NavVec3 inward = ns_vec3_with_axis(ns_vec3(0, 0, 0), side / 2, side % 2 ? 1 : -1);
        NavVec3 on_side = ns_vec3_add_scaled(middle, inward, -(side < 2 ? width : height) / 2 * scale);
        inward.z = camera->orthographic ? 0 : -ns_vec3_dot(inward, on_side) / camera->distance;
        frustum.normals[side] = from_view(camera, inward);
        frustum.offsets[side] =
            ns_vec3_dot(frustum.normals[side], ns_vec3_add(camera->pivot, from_view(camera, on_side)));
    }
    return frustum;
}

NsFrustum ns_camera_get_frustum(const NsCamera *camera)
{
    return ns_camera_get_frustum_of(camera, camera->width / 2, camera->height / 2, camera->width,
                                    camera->height);
}

gboolean ns_frustum_equal(const NsFrustum *a, const NsFrustum *b)
{
    for (int side = 0; side < 4; side++)
        if (!ns_vec3_equal(a->normals[side], b->normals[side]) || a->offsets[side] != b->offsets[side])
            return FALSE;
    return TRUE;
}

gboolean ns_frustum_meets(const NsFrustum *frustum, NavBounds bounds)
{
    for (int side = 0; side < 4; side++) {
        NavVec3 normal = frustum->normals[side];
        NavVec3 innermost = {normal.x > 0 ? bounds.max.x : bounds.min.x,
                             normal.y > 0 ? bounds.max.y : bounds.min.y,
                             normal.z > 0 ? bounds.max.z : bounds.min.z};
        if (ns_vec3_dot(normal, innermost) < frustum->offsets[side])
            return FALSE;
    }
    return TRUE;
}

void ns_camera_get_clip_range(const NsCamera *camera, double *near, double *far)
{
    /* Leaves room for the ground grid beyond the level. */
    double reach = MAX(20 * camera->distance, 100);
    if (!ns_bounds_is_empty(camera->scene))
        for (guint corner = 0; corner < 8; corner++)
            reach = MAX(reach, 1.05 * fabs(depth_of(camera, ns_bounds_corner(camera->scene, corner))));
    *far = reach;
    *near = camera->orthographic ? -reach : MAX(MIN(camera->distance / 100, 1), reach / MAX_FAR_OVER_NEAR);
}
