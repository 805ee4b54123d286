/* Sends the pointer and the keys to the camera or to the tool. */
#include "viewport/viewport-private.h"
#include "widgets/common.h"

#define PIXELS_PER_SCROLL_STEP 25

static gboolean pick(NsViewport *self, NsPickFlags flags, NavVec3 *position)
{
    NsRay ray = ns_camera_get_ray(&self->camera, self->pointer_x, self->pointer_y);
    NsHit hit;
    if (!ns_level_pick(ns_workspace_get_level(self->workspace), ray, INFINITY, flags | NS_PICK_FRONT_FACES,
                       &hit))
        return FALSE;
    *position = hit.position;
    return TRUE;
}

static NavVec3 point_under_cursor(NsViewport *self)
{
    NavVec3 point = ns_camera_unproject(&self->camera, self->pointer_x, self->pointer_y);
    pick(self, NS_PICK_ANY, &point);
    return point;
}

static void place_path_end(NsViewport *self)
{
    NavVec3 position;
    if (pick(self, NS_PICK_STATIC, &position))
        ns_path_tool_place(&self->path_tool, position);
}

static void drag_began(NsViewport *self, double x, double y, GtkGestureSingle *gesture)
{
    guint button = gtk_gesture_single_get_current_button(gesture);
    GdkModifierType state = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->pointer_x = x;
    self->pointer_y = y;
    if (ns_camera_controls_begin(&self->controls, &self->camera, button, state, point_under_cursor(self))) {
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
    } else if (button == GDK_BUTTON_PRIMARY) {
        self->tool_pressed = TRUE;
        ns_path_tool_press(&self->path_tool, &self->camera, x, y, (state & GDK_SHIFT_MASK) != 0);
        place_path_end(self);
    }
    ns_viewport_refresh(self);
}

static void drag_moved(NsViewport *self, double offset_x, double offset_y, GtkGestureDrag *gesture)
{
    double x = 0, y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    double dx = x + offset_x - self->pointer_x, dy = y + offset_y - self->pointer_y;
    if (dx == 0 && dy == 0)
        return;
    self->pointer_x += dx;
    self->pointer_y += dy;
    if (self->tool_pressed) {
        place_path_end(self);
    } else if (self->controls.mode != NS_CAMERA_IDLE) {
        ns_camera_controls_drag(&self->controls, &self->camera, dx, dy);
        ns_viewport_camera_moved(self);
    }
}

static void drag_ended(NsViewport *self)
{
    self->tool_pressed = FALSE;
    ns_camera_controls_end(&self->controls);
    gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
    ns_viewport_refresh(self);
}

static void pointer_moved(NsViewport *self, double x, double y)
{
    if (self->tool_pressed || self->controls.mode != NS_CAMERA_IDLE)
        return;
    self->pointer_x = x;
    self->pointer_y = y;
}

static gboolean scrolled(NsViewport *self, double dx, double dy, GtkEventControllerScroll *controller)
{
    gboolean in_pixels = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
    ns_camera_controls_scroll(&self->controls, &self->camera, point_under_cursor(self),
                              in_pixels ? dy / PIXELS_PER_SCROLL_STEP : dy);
    ns_viewport_camera_moved(self);
    return GDK_EVENT_STOP;
}

static gboolean key_pressed(NsViewport *self, guint key, guint keycode, GdkModifierType state)
{
    if (self->controls.mode == NS_CAMERA_FLY) {
        ns_camera_controls_key(&self->controls, key, keycode, TRUE);
        ns_viewport_refresh(self);
        return GDK_EVENT_STOP;
    }
    return GDK_EVENT_PROPAGATE;
}

static void key_released(NsViewport *self, guint key, guint keycode)
{
    ns_camera_controls_key(&self->controls, key, keycode, FALSE);
}

/* The releases of held keys will go elsewhere. */
static void focus_left(NsViewport *self)
{
    self->controls.held_keys = 0;
}

static GtkEventController *add_controller(NsViewport *self, gpointer controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

void ns_viewport_init_input(NsViewport *self)
{
    GtkEventController *drag = add_controller(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    ns_connect(drag, "drag-begin", drag_began, self);
    ns_connect(drag, "drag-update", drag_moved, self);
    ns_connect(drag, "drag-end", drag_ended, self);

    GtkEventController *motion = add_controller(self, gtk_event_controller_motion_new());
    ns_connect(motion, "enter", pointer_moved, self);
    ns_connect(motion, "motion", pointer_moved, self);

    GtkEventController *scroll =
        add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL));
    ns_connect(scroll, "scroll", scrolled, self);

    GtkEventController *keys = add_controller(self, gtk_event_controller_key_new());
    ns_connect(keys, "key-pressed", key_pressed, self);
    ns_connect(keys, "key-released", key_released, self);
    ns_connect(add_controller(self, gtk_event_controller_focus_new()), "leave", focus_left, self);
}
