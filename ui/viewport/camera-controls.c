#include "viewport/camera-controls.h"

#include <glib/gi18n.h>

#define ORBIT_DEGREES_PER_PIXEL 0.35
#define LOOK_DEGREES_PER_PIXEL 0.2
#define ZOOM_PER_STEP 1.18
#define SPEED_PER_STEP 1.25
#define MAX_SPEED_STEPS 15
#define FAST_FACTOR 3

/* By their place on the keyboard, so that any layout has them in one cluster. */
static const struct {
    guint position;
    NavVec3 direction; /* right, up and forward */
    double turn;
} FLIGHT_KEYS[] = {
    {GDK_KEY_w, {0, 0, 1}, 0},     {GDK_KEY_s, {0, 0, -1}, 0},    {GDK_KEY_a, {-1, 0, 0}, 0},
    {GDK_KEY_d, {1, 0, 0}, 0},     {GDK_KEY_q, {0, -1, 0}, 0},    {GDK_KEY_e, {0, 1, 0}, 0},
    {GDK_KEY_Up, {0, 0, 1}, 0},    {GDK_KEY_Down, {0, 0, -1}, 0}, {GDK_KEY_Left, {0, 0, 0}, -1},
    {GDK_KEY_Right, {0, 0, 0}, 1},
};

gboolean ns_camera_controls_begin(NsCameraControls *controls, const NsCamera *camera, guint button,
                                  GdkModifierType state, NavVec3 grabbed)
{
    if (button == GDK_BUTTON_SECONDARY)
        controls->mode = camera->orthographic ? NS_CAMERA_PAN : NS_CAMERA_FLY;
    else if (button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && (state & GDK_ALT_MASK)))
        controls->mode = state & GDK_SHIFT_MASK ? NS_CAMERA_PAN : NS_CAMERA_ORBIT;
    else
        return FALSE;
    controls->grabbed = grabbed;
    controls->fast = (state & GDK_SHIFT_MASK) != 0;
    return TRUE;
}

void ns_camera_controls_drag(NsCameraControls *controls, NsCamera *camera, double dx, double dy)
{
    if (controls->mode == NS_CAMERA_PAN) {
        ns_camera_pan(camera, controls->grabbed, dx, dy);
    } else if (controls->mode == NS_CAMERA_FLY || controls->mode == NS_CAMERA_LOOK) {
        ns_camera_look(camera, -dx * LOOK_DEGREES_PER_PIXEL, dy * LOOK_DEGREES_PER_PIXEL);
    } else if (controls->mode == NS_CAMERA_ORBIT) {
        camera->orthographic = FALSE;
        ns_camera_orbit(camera, -dx * ORBIT_DEGREES_PER_PIXEL, dy * ORBIT_DEGREES_PER_PIXEL);
    }
}

void ns_camera_controls_end(NsCameraControls *controls)
{
    if (controls->mode == NS_CAMERA_FLY)
        controls->held_keys = 0;
    controls->mode = NS_CAMERA_IDLE;
}

void ns_camera_controls_scroll(NsCameraControls *controls, NsCamera *camera, NavVec3 point, double steps)
{
    if (controls->mode == NS_CAMERA_FLY)
        controls->speed_steps = CLAMP(controls->speed_steps - steps, -MAX_SPEED_STEPS, MAX_SPEED_STEPS);
    else
        ns_camera_zoom(camera, point, pow(ZOOM_PER_STEP, steps));
}

gboolean ns_camera_controls_key(NsCameraControls *controls, guint key, guint position, gboolean held)
{
    if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
        controls->fast = held;
    for (guint i = 0; i < G_N_ELEMENTS(FLIGHT_KEYS); i++) {
        if (FLIGHT_KEYS[i].position == position) {
            controls->held_keys = held ? controls->held_keys | 1U << i : controls->held_keys & ~(1U << i);
            return TRUE;
        }
    }
    return FALSE;
}

double ns_camera_controls_get_turn(const NsCameraControls *controls)
{
    double turn = 0;
    for (guint i = 0; i < G_N_ELEMENTS(FLIGHT_KEYS); i++)
        turn += controls->held_keys & 1U << i ? FLIGHT_KEYS[i].turn : 0;
    return turn;
}

NavVec3 ns_camera_controls_get_direction(const NsCameraControls *controls)
{
    NavVec3 direction = {0, 0, 0};
    for (guint i = 0; i < G_N_ELEMENTS(FLIGHT_KEYS); i++)
        if (controls->held_keys & 1U << i)
            direction = ns_vec3_add(direction, FLIGHT_KEYS[i].direction);
    return direction;
}

void ns_camera_controls_advance(const NsCameraControls *controls, NsCamera *camera, double seconds)
{
    NavVec3 direction = ns_camera_controls_get_direction(controls);
    double speed = MAX(0.3 * camera->distance, 4) * pow(SPEED_PER_STEP, controls->speed_steps);
    NavVec3 move =
        ns_vec3_scale(ns_vec3_normalize(direction), seconds * speed * (controls->fast ? FAST_FACTOR : 1));
    ns_camera_fly(camera, move.x, move.y, move.z);
}

const char *ns_camera_controls_get_hint(const NsCameraControls *controls)
{
    switch (controls->mode) {
    case NS_CAMERA_ORBIT:
        return _("Orbiting · Hold Shift before dragging to pan");
    case NS_CAMERA_PAN:
        return _("Panning");
    case NS_CAMERA_FLY:
        return _("W A S D: fly · Q, E: down, up · Shift: faster · Wheel: speed");
    default:
        return NULL;
    }
}
