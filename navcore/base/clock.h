#ifndef NAVCORE_BASE_CLOCK_H
#define NAVCORE_BASE_CLOCK_H

#include <stdint.h>

/* Nanoseconds since some moment. It is for statistics: no result may depend on it. */
int64_t nav_clock_now(void);

#endif
