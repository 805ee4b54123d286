#ifndef TESTS_FUZZ_EXERCISE_LEVEL_H
#define TESTS_FUZZ_EXERCISE_LEVEL_H

#include "model/level.h"

/* With its prefabs, from the scratch folder. Its mesh files are not read. */
NsLevel *open_level_text(const char *text, GError **error);
/* It must save as text that opens, and that saves as the same text again. */
void assert_level_survives_saving(const NsLevel *level);
/* If the level is small enough to do so at a fuzzer's pace: bakes, checks, exports and plays it. Any step may
 * be refused, with a message. */
void exercise_level(const NsLevel *level);

#endif
