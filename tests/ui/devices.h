/* A mouse and a keyboard, through the X server's test extension. Far quicker than a process for each event.
 */
#ifndef TESTS_UI_DEVICES_H
#define TESTS_UI_DEVICES_H

#include "driver.h"

typedef struct Devices Devices;

Devices *devices_open(void);
void devices_close(Devices *devices);

/* Each of these is one event. */
void devices_move(Devices *devices, Pixel to);
void devices_set_button(Devices *devices, guint button, gboolean is_down);
void devices_set_key(Devices *devices, guint key, gboolean is_down);

void devices_click(Devices *devices, guint button);
/* As GTK writes it, such as "<Control>z". */
void devices_press(Devices *devices, const char *accelerator);
/* ASCII only. */
void devices_type(Devices *devices, const char *text);

/* Lets the window handle what was sent. */
void devices_deliver(Devices *devices);
/* At the screen's corner, where the driver expects it, in case its title bar was dragged. */
void devices_put_back(Devices *devices, GtkWindow *window);
guint devices_count_events(const Devices *devices);

#endif
