/* The steps of docs/tutorial.md, by mouse and keys, for its test and its pictures. Each asserts what the page
 * promises. */
#ifndef TESTS_UI_TUTORIAL_H
#define TESTS_UI_TUTORIAL_H

#include "driver.h"
#include "godot.h"

/* Sections 1 and 2. */
void tutorial_build_room(NsWindow *window);
/* Sections 3 to 5, up to playing. */
void tutorial_add_patrol(NsWindow *window);
/* Section 6, likewise. */
void tutorial_add_player(NsWindow *window);
/* Section 7. */
void tutorial_export(NsWindow *window);
/* Section 8: runs the page's script for two rounds, and gives the guard's place in each frame. With a path
 * for `picture`, Godot opens a window, and stops early to save what it shows. */
json_t *tutorial_run_godot(const char *picture);

#endif
