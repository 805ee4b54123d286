/* The viewport's camera: a plain value that looks at a pivot. Pixels count from the top left. */
#ifndef NS_BASE_CAMERA_H
#define NS_BASE_CAMERA_H

#include "base/vec.h"

G_BEGIN_DECLS

typedef struct NsCamera {
    NavVec3 pivot;
    double distance;       /* from the eye to the pivot */
    double yaw;            /* degrees about Y; at 0 it looks along -Z, at 90 along -X */
    double pitch;          /* degrees, -90 to 90; positive looks down */
    double field_of_view;  /* degrees, vertical */
    gboolean orthographic; /* shows the pivot's plane at the same size as the perspective view does */
    double width, height;  /* of the viewport, in the units that pixels are given in */
    NavBounds scene;       /* what the clip planes must take in; may be empty */
} NsCamera;

NsCamera ns_camera_default(void);
/* Whatever their sizes and scenes. */
gboolean ns_camera_is_same_view(const NsCamera *a, const NsCamera *b);

NavVec3 ns_camera_get_eye(const NsCamera *camera);
NavVec3 ns_camera_get_forward(const NsCamera *camera);
NavVec3 ns_camera_get_right(const NsCamera *camera);
NavVec3 ns_camera_get_up(const NsCamera *camera);

/* These add degrees to the yaw and the pitch: about the pivot, and about the eye. */
void ns_camera_orbit(NsCamera *camera, double yaw, double pitch);
void ns_camera_look(NsCamera *camera, double yaw, double pitch);

/* Slides the view so that `grabbed`, the pivot say, moves by that many pixels. */
void ns_camera_pan(NsCamera *camera, NavVec3 grabbed, double dx, double dy);
/* Multiplies the distance to `point` by `factor`, keeping its place on screen. The pivot moves to its depth.
 */
void ns_camera_zoom(NsCamera *camera, NavVec3 point, double factor);
/* Moves by metres along the view's right, the world's up and the view's forward. */
void ns_camera_fly(NsCamera *camera, double right, double up, double forward);
/* Fits the bounds in view without turning. Empty bounds frame the ground round the origin. */
void ns_camera_frame(NsCamera *camera, NavBounds bounds);

/* Its direction has unit length. */
NsRay ns_camera_get_ray(const NsCamera *camera, double x, double y);
/* The point under a pixel at the pivot's depth: what to zoom to when a pick hits nothing. */
NavVec3 ns_camera_unproject(const NsCamera *camera, double x, double y);
/* FALSE for a point behind the eye. */
gboolean ns_camera_project(const NsCamera *camera, NavVec3 point, double *x, double *y);
double ns_camera_get_metres_per_pixel(const NsCamera *camera, NavVec3 point);

/* The four sides of what a camera sees. Each normal points inward. */
typedef struct NsFrustum {
    NavVec3 normals[4];
    double offsets[4];
} NsFrustum;

NsFrustum ns_camera_get_frustum(const NsCamera *camera);
/* Of a rectangle of pixels, given by its middle and its size. */
NsFrustum ns_camera_get_frustum_of(const NsCamera *camera, double x, double y, double width, double height);
gboolean ns_frustum_equal(const NsFrustum *a, const NsFrustum *b);
/* May be true of bounds that just miss one of its edges. */
gboolean ns_frustum_meets(const NsFrustum *frustum, NavBounds bounds);

void ns_camera_get_clip_range(const NsCamera *camera, double *near, double *far);

G_END_DECLS

#endif
