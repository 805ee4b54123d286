#include "devices.h"

#include <X11/XKBlib.h>
#include <X11/extensions/XTest.h>
#include <gdk/x11/gdkx.h>

struct Devices {
    Display *display;
    guint events;
};

Devices *devices_open(void)
{
    Devices *devices = g_new0(Devices, 1);
    devices->display = XOpenDisplay(NULL);
    g_assert_nonnull(devices->display);
    /* How often a held key repeats would depend on the machine's load. */
    XAutoRepeatOff(devices->display);
    return devices;
}

void devices_close(Devices *devices)
{
    XAutoRepeatOn(devices->display);
    XCloseDisplay(devices->display);
    g_free(devices);
}

void devices_move(Devices *devices, Pixel to)
{
    XTestFakeMotionEvent(devices->display, 0, to.x, to.y, CurrentTime);
    devices->events++;
}

void devices_set_button(Devices *devices, guint button, gboolean is_down)
{
    XTestFakeButtonEvent(devices->display, button, is_down, CurrentTime);
    devices->events++;
}

void devices_set_key(Devices *devices, guint key, gboolean is_down)
{
    KeyCode code = XKeysymToKeycode(devices->display, key);
    g_assert_cmpuint(code, !=, 0);
    XTestFakeKeyEvent(devices->display, code, is_down, CurrentTime);
    devices->events++;
}

void devices_click(Devices *devices, guint button)
{
    devices_set_button(devices, button, TRUE);
    devices_set_button(devices, button, FALSE);
}

static void set_modifiers(Devices *devices, GdkModifierType modifiers, gboolean are_down)
{
    if (modifiers & GDK_CONTROL_MASK)
        devices_set_key(devices, GDK_KEY_Control_L, are_down);
    if (modifiers & GDK_ALT_MASK)
        devices_set_key(devices, GDK_KEY_Alt_L, are_down);
    if (modifiers & GDK_SHIFT_MASK)
        devices_set_key(devices, GDK_KEY_Shift_L, are_down);
}

static void press(Devices *devices, guint key, GdkModifierType modifiers)
{
    if (XkbKeycodeToKeysym(devices->display, XKeysymToKeycode(devices->display, key), 0, 0) != key)
        modifiers |= GDK_SHIFT_MASK;
    set_modifiers(devices, modifiers, TRUE);
    devices_set_key(devices, key, TRUE);
    devices_set_key(devices, key, FALSE);
    set_modifiers(devices, modifiers, FALSE);
}

void devices_press(Devices *devices, const char *accelerator)
{
    guint key = 0;
    GdkModifierType modifiers = 0;
    g_assert_true(gtk_accelerator_parse(accelerator, &key, &modifiers));
    press(devices, key, modifiers);
}

void devices_type(Devices *devices, const char *text)
{
    for (; *text; text++)
        press(devices, gdk_unicode_to_keyval((guchar)*text), 0);
}

void devices_deliver(Devices *devices)
{
    XSync(devices->display, False);
    settle_rounds(1);
}

void devices_put_back(Devices *devices, GtkWindow *window)
{
    XMoveWindow(devices->display, gdk_x11_surface_get_xid(gtk_native_get_surface(GTK_NATIVE(window))), 0, 0);
}

guint devices_count_events(const Devices *devices)
{
    return devices->events;
}
