#ifndef TESTS_PICTURES_ANIMATION_H
#define TESTS_PICTURES_ANIMATION_H

#include "driver.h"

/* Saves the frames of the README's animation, as frame-000.png and so on. */
void record_animation(NsWindow *window);

#endif
