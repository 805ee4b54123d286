#include "base/wide.h"

/* Each macro doubles the table by one more bit of the mask. The highest lanes go in first, and move up. */
#define WITH(order, lane) ((order) << 4 | (lane))
#define LANE_0(order) order, WITH(order, 0U)
#define LANE_1(order) LANE_0(order), LANE_0(WITH(order, 1U))
#define LANE_2(order) LANE_1(order), LANE_1(WITH(order, 2U))
#define LANE_3(order) LANE_2(order), LANE_2(WITH(order, 3U))
#define LANE_4(order) LANE_3(order), LANE_3(WITH(order, 4U))
#define LANE_5(order) LANE_4(order), LANE_4(WITH(order, 5U))
#define LANE_6(order) LANE_5(order), LANE_5(WITH(order, 6U))

const uint32_t nav_lane_orders[1 << NAV_MAX_LANES] = {LANE_6(0U), LANE_6(7U)};
