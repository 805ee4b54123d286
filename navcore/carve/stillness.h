/* Whether an obstacle has moved lately, and so whether it carves. It is plain data, which can be copied. */
#ifndef NAVCORE_CARVE_STILLNESS_H
#define NAVCORE_CARVE_STILLNESS_H

#include <navcore/obstacle.h>

typedef struct NavStillness {
    NavObstacle latest;
    NavObstacle anchor; /* as it was when it last moved or came to rest, which is what it carves */
    double seconds;     /* since it moved */
} NavStillness;

/* An obstacle starts stationary. */
NavStillness nav_stillness_start(const NavObstacle *resolved);
/* These two are true if they set the anchor afresh. */
bool nav_stillness_move(NavStillness *stillness, const NavObstacle *resolved);
bool nav_stillness_wait(NavStillness *stillness, double seconds);

bool nav_stillness_is_stationary(const NavStillness *stillness);
bool nav_stillness_carves(const NavStillness *stillness);

#endif
