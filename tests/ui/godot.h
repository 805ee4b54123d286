/* The real Godot 4, on a project in the test's own folder. */
#ifndef TESTS_UI_GODOT_H
#define TESTS_UI_GODOT_H

#include "file/json.h"

#define NO_GODOT "there is no Godot 4: ./dev test gets it, or GODOT4 names it"

/* NULL if there is none. */
const char *find_godot(void);
/* Runs a SceneTree script, which must print no error, and gives the answers.json that it writes. Godot is
 * headless unless there is a `picture`, a path that the script gets as its argument. */
json_t *ask_godot(const char *script, const char *picture);

#endif
