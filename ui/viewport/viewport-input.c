/* Sends the pointer and the keys to the camera or to the tool. */
#include "viewport/viewport-private.h"
#include "widgets/common.h"
#include "widgets/key-position.h"
#include "widgets/keymap.h"

#define PIXELS_PER_SCROLL_STEP 25

static NsPointer pointer_of(NsViewport *self)
{
    return (NsPointer){self->camera, self->pointer_x, self->pointer_y, self->main->modifiers,
                       ns_overlay_find_note(&self->overlay, self->pointer_x, self->pointer_y)};
}

static NavVec3 point_under_cursor(NsViewport *self)
{
    NsPointer pointer = pointer_of(self);
    NavVec3 point = ns_camera_unproject(&self->camera, self->pointer_x, self->pointer_y);
    ns_toolbox_find_surface(self->toolbox, &pointer, &point);
    return point;
}

void ns_viewport_aim(NsViewport *self)
{
    NsPointer pointer = pointer_of(self);
    if ((self->pointer_inside || self->tool_pressed) && self->controls.mode == NS_CAMERA_IDLE &&
        !self->person && ns_viewport_get_pointed(self->main) == self)
        ns_toolbox_move(self->toolbox, &pointer);
}

static void set_modifier(NsViewport *self, NsModifiers modifier, gboolean is_held)
{
    NsModifiers *held = &self->main->modifiers;
    *held = is_held ? *held | modifier : *held & ~modifier;
}

static GdkModifierType read_modifiers(NsViewport *self, gpointer controller)
{
    GdkModifierType state = gtk_event_controller_get_current_event_state(controller);
    set_modifier(self, NS_MODIFIER_EXTEND, (state & GDK_SHIFT_MASK) != 0);
    set_modifier(self, NS_MODIFIER_FLIP_SNAP, (state & ns_key_get_primary_mask()) != 0);
    return state;
}

static void drag_began(NsViewport *self, double x, double y, GtkGestureSingle *gesture)
{
    guint button = gtk_gesture_single_get_current_button(gesture);
    GdkModifierType state = read_modifiers(self, gesture);
    gtk_widget_grab_focus(GTK_WIDGET(self->main));
    self->pointer_x = x;
    self->pointer_y = y;
    if (self->person) {
        self->controls.mode = NS_CAMERA_LOOK;
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "none");
    } else if (ns_camera_controls_begin(&self->controls, &self->camera, button, state,
                                        point_under_cursor(self))) {
        if (ns_viewport_is_following(self))
            self->controls.mode = NS_CAMERA_ORBIT;
        else if (self != self->main)
            self->controls.mode = NS_CAMERA_PAN;
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
    } else if (button == GDK_BUTTON_PRIMARY) {
        self->tool_pressed = TRUE;
        NsPointer pointer = pointer_of(self);
        ns_toolbox_press(self->toolbox, &pointer);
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
        read_modifiers(self, gesture);
        ns_viewport_aim(self);
    } else if (self->controls.mode != NS_CAMERA_IDLE) {
        ns_camera_controls_drag(&self->controls, &self->camera, dx, dy);
        ns_viewport_follow(self, 0);
        ns_viewport_camera_moved(self);
    }
}

static void clicks_counted(NsViewport *self, int count)
{
    self->is_double_click = count == 2;
}

static void drag_ended(NsViewport *self)
{
    NsPointer pointer = pointer_of(self);
    if (self->tool_pressed)
        (self->is_double_click ? ns_toolbox_release_double : ns_toolbox_release)(self->toolbox, &pointer);
    self->tool_pressed = self->is_double_click = FALSE;
    ns_camera_controls_end(&self->controls);
    gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
    ns_viewport_refresh(self);
}

/* After a click in a panel, the arrows and V would still go there. Only typing is left alone. */
static void take_keys(NsViewport *self)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    if (focus != GTK_WIDGET(self) && !GTK_IS_TEXT(focus) &&
        !(focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
        gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void pointer_moved(NsViewport *self, double x, double y, GtkEventController *controller)
{
    self->pointer_inside = TRUE;
    if (self->tool_pressed || self->controls.mode != NS_CAMERA_IDLE)
        return;
    /* GTK repeats a resting pointer's place after a layout. */
    if (fabs(x - self->pointer_x) >= 1 || fabs(y - self->pointer_y) >= 1)
        take_keys(self->main);
    self->pointer_x = x;
    self->pointer_y = y;
    if (gtk_event_controller_get_current_event(controller))
        read_modifiers(self, controller);
    ns_viewport_aim(self);
}

static void pointer_left(NsViewport *self)
{
    self->pointer_inside = FALSE;
    ns_toolbox_leave(self->toolbox);
}

static gboolean scrolled(NsViewport *self, double dx, double dy, GtkEventControllerScroll *controller)
{
    if (self->person)
        return GDK_EVENT_STOP;
    gboolean in_pixels = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
    ns_camera_controls_scroll(&self->controls, &self->camera,
                              ns_viewport_is_following(self) ? self->camera.pivot : point_under_cursor(self),
                              in_pixels ? dy / PIXELS_PER_SCROLL_STEP : dy);
    ns_viewport_follow(self, 0);
    ns_viewport_camera_moved(self);
    return GDK_EVENT_STOP;
}

static gboolean follow_modifier(NsViewport *self, guint key, guint position, gboolean is_held)
{
    if (ns_key_is_primary(key))
        set_modifier(self, NS_MODIFIER_FLIP_SNAP, is_held);
    else if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
        set_modifier(self, NS_MODIFIER_EXTEND, is_held);
    else if (ns_key_is_letter(key, position, GDK_KEY_v))
        set_modifier(self, NS_MODIFIER_FEATURES, is_held);
    else
        return FALSE;
    ns_viewport_aim(ns_viewport_get_pointed(self));
    return TRUE;
}

static gboolean key_pressed(NsViewport *self, guint key, guint keycode, GdkModifierType state)
{
    guint position = ns_key_get_position(key, keycode);
    if (self->controls.mode == NS_CAMERA_FLY) {
        ns_camera_controls_key(&self->controls, key, position, TRUE);
        ns_viewport_refresh(self);
        return GDK_EVENT_STOP;
    }
    /* By position, since some layouts have the digits on Shift. */
    if (state & ns_key_get_primary_mask() && position - GDK_KEY_1 < NS_BOOKMARK_KEYS &&
        !ns_toolbox_is_busy(self->toolbox)) {
        ns_viewport_go_to_bookmark(self, position - GDK_KEY_1);
        return GDK_EVENT_STOP;
    }
    if (state & GDK_ALT_MASK || (state & ns_key_get_primary_mask() && !ns_toolbox_is_busy(self->toolbox)))
        return GDK_EVENT_PROPAGATE;
    gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    return follow_modifier(self, key, position, TRUE) ||
           ns_toolbox_type(self->toolbox, is_enter ? '\n' : gdk_keyval_to_unicode(key));
}

/* On foot and in play, these keys come before the commands that share them. */
static gboolean play_key_pressed(NsViewport *self, guint key, guint keycode, GdkModifierType state)
{
    guint position = ns_key_get_position(key, keycode);
    return self->controls.mode != NS_CAMERA_FLY && !(state & (GDK_ALT_MASK | ns_key_get_primary_mask())) &&
           (ns_viewport_walk_key(self, key, position) || ns_viewport_play_key(self, key, position, TRUE));
}

static void play_key_released(NsViewport *self, guint key, guint keycode)
{
    guint position = ns_key_get_position(key, keycode);
    ns_camera_controls_key(&self->controls, key, position, FALSE);
    ns_viewport_play_key(self, key, position, FALSE);
}

static void key_released(NsViewport *self, guint key, guint keycode)
{
    follow_modifier(self, key, ns_key_get_position(key, keycode), FALSE);
}

/* The releases of held keys will go elsewhere. */
static void focus_left(NsViewport *self)
{
    self->controls.held_keys = 0;
    self->controls.fast = FALSE;
    self->modifiers = 0;
    ns_viewport_let_go(self);
    ns_toolbox_cancel(self->toolbox);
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

    ns_connect(add_controller(self, gtk_gesture_click_new()), "pressed", clicks_counted, self);

    GtkEventController *motion = add_controller(self, gtk_event_controller_motion_new());
    ns_connect(motion, "enter", pointer_moved, self);
    ns_connect(motion, "motion", pointer_moved, self);
    ns_connect(motion, "leave", pointer_left, self);

    GtkEventController *scroll =
        add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL));
    ns_connect(scroll, "scroll", scrolled, self);

    GtkEventController *keys = add_controller(self, gtk_event_controller_key_new());
    ns_connect(keys, "key-pressed", key_pressed, self);
    ns_connect(keys, "key-released", key_released, self);
    GtkEventController *play_keys = add_controller(self, gtk_event_controller_key_new());
    gtk_event_controller_set_propagation_phase(play_keys, GTK_PHASE_CAPTURE);
    ns_connect(play_keys, "key-pressed", play_key_pressed, self);
    ns_connect(play_keys, "key-released", play_key_released, self);
    ns_connect(add_controller(self, gtk_event_controller_focus_new()), "leave", focus_left, self);
}
