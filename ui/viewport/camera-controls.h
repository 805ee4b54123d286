/* Turns drags, the wheel and held keys into camera moves, as Godot's editor does. */
#ifndef NS_VIEWPORT_CAMERA_CONTROLS_H
#define NS_VIEWPORT_CAMERA_CONTROLS_H

#include <gdk/gdk.h>

#include "base/camera.h"

typedef enum NsCameraMode {
    NS_CAMERA_IDLE,
    NS_CAMERA_ORBIT,
    NS_CAMERA_PAN,
    NS_CAMERA_FLY,
    NS_CAMERA_LOOK, /* on foot, where the keys go on after the drag */
} NsCameraMode;

/* A zeroed struct is ready for use. */
typedef struct NsCameraControls {
    NsCameraMode mode;
    NavVec3 grabbed; /* what was under the cursor at the press */
    guint held_keys;
    gboolean fast;
    double speed_steps; /* turns of the wheel in flight */
} NsCameraControls;

/* FALSE if that button, with those modifiers, is not the camera's. */
gboolean ns_camera_controls_begin(NsCameraControls *controls, const NsCamera *camera, guint button,
                                  GdkModifierType state, NavVec3 grabbed);
void ns_camera_controls_drag(NsCameraControls *controls, NsCamera *camera, double dx, double dy);
void ns_camera_controls_end(NsCameraControls *controls);
/* Zooms toward `point`, or changes the speed in flight. */
void ns_camera_controls_scroll(NsCameraControls *controls, NsCamera *camera, NavVec3 point, double steps);

/* For keys pressed and released in flight or on foot. TRUE if it is one that moves. */
gboolean ns_camera_controls_key(NsCameraControls *controls, guint key, guint position, gboolean held);
/* What the held keys ask for, from -1 to 1: right, up and forward, and a turn to the right. */
NavVec3 ns_camera_controls_get_direction(const NsCameraControls *controls);
double ns_camera_controls_get_turn(const NsCameraControls *controls);
void ns_camera_controls_advance(const NsCameraControls *controls, NsCamera *camera, double seconds);

/* NULL while idle. */
const char *ns_camera_controls_get_hint(const NsCameraControls *controls);

#endif
