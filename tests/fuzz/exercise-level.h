#ifndef TESTS_FUZZ_EXERCISE_LEVEL_H
#define TESTS_FUZZ_EXERCISE_LEVEL_H

#include "model/level.h"

/* It must save as text that opens, and that saves as the same text again. */
void assert_level_survives_saving(const NsLevel *level);
/* If the level is small enough to do so at a fuzzer's pace: bakes, checks, exports and plays it. Any step may
 * be refused, with a message. */
void exercise_level(const NsLevel *level);

#endif
