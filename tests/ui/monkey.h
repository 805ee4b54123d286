/* Works whatever is on the screen at random, much as a person might: mostly whole gestures, sometimes broken
 * off. It gives no input to what could reach beyond the test's folder, such as a file chooser. */
#ifndef TESTS_UI_MONKEY_H
#define TESTS_UI_MONKEY_H

#include "devices.h"

typedef struct Monkey Monkey;

Monkey *monkey_new(Devices *devices, guint32 seed);
void monkey_free(Monkey *monkey);

/* Makes one gesture, and leaves no key or button down. With --verbose it first says which. */
void monkey_act(Monkey *monkey, NsWindow *window);
/* Whether it has come to every tool and every command. */
gboolean monkey_has_tried_everything(const Monkey *monkey);
/* Closes every dialog and popover. */
void monkey_tidy(NsWindow *window);

#endif
