/* Whether an obstacle has moved lately, and so whether it carves. It is plain data, which can be copied. */
#ifndef NAVCORE_CARVE_STATIONARY_H
#define NAVCORE_CARVE_STATIONARY_H

#include <navcore/obstacle.h>

typedef struct NavStationaryTimer {
    NavObstacle latest;
    NavObstacle anchor; /* as it was when it last moved or came to rest, which is what it carves */
    double seconds;     /* since it moved */
} NavStationaryTimer;

/* An obstacle starts stationary. */
NavStationaryTimer nav_stationary_start(const NavObstacle *resolved);
/* These two return true if they changed `anchor`. */
bool nav_stationary_move(NavStationaryTimer *timer, const NavObstacle *resolved);
bool nav_stationary_wait(NavStationaryTimer *timer, double seconds);

bool nav_is_stationary(const NavStationaryTimer *timer);
bool nav_stationary_carves(const NavStationaryTimer *timer);

#endif
