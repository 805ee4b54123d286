/* Saves what the window shows, and keeps the clock of play, so that a picture does not depend on the
 * machine's speed. */
#ifndef TESTS_PICTURES_CAPTURE_H
#define TESTS_PICTURES_CAPTURE_H

#include "driver.h"

/* NAME.png in the working folder. The text lasts. */
const char *picture_path(const char *name);
/* Waits until the window has nothing left to work out or to draw. */
void wait_until_still(NsWindow *window);
/* Saves a widget as it was last drawn. `pointer`, or NULL, is where to draw the mouse pointer. */
void save_widget(gpointer widget, const char *name, const Pixel *pointer);
/* Lets that much time pass in play, which otherwise stands still. */
void play_for(NsWindow *window, double seconds);

#endif
