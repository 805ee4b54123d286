/* Paints a block: its lines are judged node by node, and each face is then cut up by those verdicts. */
#ifndef NAVCORE_SURVEY_PAINT_H
#define NAVCORE_SURVEY_PAINT_H

#include "survey/subtract.h"
#include "survey/survey.h"

/* Nodes count from one before the tile's corner, so that a face's ring at a seam has a verdict too. */
enum {
    NAV_PAINT_NODES = NAV_TILE_CELLS + 3
};

/* Nodes of one line on one face that have one reason. */
typedef struct NavStreak {
    uint32_t next; /* of the same face; they count from 1, and end at 0 */
    uint8_t axis, line, first, last;
    uint8_t reason;
} NavStreak;

typedef struct NavPainting {
    NavSurvey *survey;
    NavSubtractor subtractor; /* its pool holds the rest */
    int32_t origin[2];        /* node 0, in grid space */
    NAV_ARRAY(NavStreak) streaks;
    uint32_t *latest_streaks; /* by face */
    NavIndexArray footed;     /* by segment, whether it has a footing */
    uint8_t (*reasons)[NAV_PAINT_NODES];
} NavPainting;

NavStatus nav_paint_face(NavPainting *self, uint32_t index);

#endif
