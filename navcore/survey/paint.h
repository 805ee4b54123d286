/* Answers "what is rejected?": a tile's scanlines are classified node by node, each face is cut into
 * rectangles of one reason, and the mesh is subtracted from those. */
#ifndef NAVCORE_SURVEY_PAINT_H
#define NAVCORE_SURVEY_PAINT_H

#include "survey/subtract.h"
#include "survey/survey.h"

/* Nodes count from one before the tile's corner, so that the edge of a face at a seam has a verdict too. */
enum {
    NAV_PAINT_NODES = NAV_TILE_CELLS + 3
};

/* Nodes of one line on one face that have one reason. */
typedef struct NavReasonRun {
    uint32_t next; /* of the same face; they count from 1, and end at 0 */
    uint8_t axis, line, first, last;
    uint8_t reason;
} NavReasonRun;

typedef struct NavPainting {
    NavSurvey *survey;
    NavSubtractor subtractor; /* its pool holds the rest */
    int32_t origin[2];        /* node 0, in cell space */
    NAV_ARRAY(NavReasonRun) runs;
    uint32_t *latest_runs;  /* by face */
    NavIndexArray has_span; /* by segment, whether it has a span */
    uint8_t (*reasons)[NAV_PAINT_NODES];
} NavPainting;

NavStatus nav_paint_face(NavPainting *self, uint32_t index);

#endif
