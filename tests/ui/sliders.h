/* The Navigation panel's sliders. */
#ifndef TESTS_UI_SLIDERS_H
#define TESTS_UI_SLIDERS_H

#include "driver.h"

GtkWidget *find_slider(const char *label);
/* Where its knob is at that value. */
Pixel pixel_of_slider(GtkWidget *slider, double value);

#endif
