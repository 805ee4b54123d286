/* A scanline is a vertical slice through a tile, along X or Z, with one for each row of cells. Faces cross it
 * in segments. The parts of floor segments that have headroom are walkable spans, and spans that the agent
 * can walk between form runs.
 *
 * There are no voxels. The slope, step and height limits apply to the segments themselves, not to samples of
 * them, which is why they hold to millimetres at any cell size. A scanline's cost depends on its faces rather
 * than its length. Counting the tops and undersides of solids above a floor tells whether it is inside
 * one. */
#ifndef NAVCORE_BAKE_SCANLINE_SCANLINE_H
#define NAVCORE_BAKE_SCANLINE_SCANLINE_H

#include "bake/kernels.h"
#include "bake/margins.h"
#include "bake/scanline/slices.h"
#include "base/sort.h"

/* In metres: surfaces this close are one surface, and a value this far over a limit is at the limit. */
#define NAV_HEIGHT_EPSILON 0.001
#define NAV_LIMIT_TOLERANCE 0.002
/* In cells: places this close are one place. */
#define NAV_PLAN_EPSILON 1e-5

enum {
    NAV_NO_SPAN = -1,
    NAV_PLANES_MEET = 2
};

/* Where a face crosses a line: `at` runs along the line, and at[0] <= at[1]. */
typedef struct NavSegment {
    double at[2], y[2];
    uint32_t face;
    uint8_t edges[2]; /* the face's edge at each end */
    uint8_t area;
    bool is_flat;
} NavSegment;

enum {
    NAV_FLOOR_STRIPS,
    NAV_OTHER_STRIPS,
    NAV_VOLUME_STRIPS,
    NAV_STRIP_GROUPS
};

/* The faces of one kind that the line crosses. */
typedef struct NavStripGroup {
    NAV_ARRAY(struct NavStrip) strips;
    NavIndexArray ending; /* those that stop at the next line, rising */
} NavStripGroup;

/* What ends a span: an end of some segment, or the line where that segment's plane gets in the way. */
typedef struct NavSpanEnd {
    uint32_t segment;
    uint32_t cause; /* the end, 0 or 1, or NAV_PLANES_MEET */
} NavSpanEnd;

/* A walkable span: a straight stretch of floor with headroom. */
typedef struct NavSpan {
    double at[2];
    double y[2]; /* at those places, once there are runs */
    double rise; /* per cell */
    uint32_t segment;
    NavSpanEnd ends[2];
    int32_t previous, next; /* the spans that the agent can go on to */
    uint8_t area;
    bool is_flat;
    bool is_out_of_bounds;
    bool has_step;        /* `next` does not simply continue it */
    bool is_stepped_over; /* or is in no run for another reason */
    bool is_under_cliff;  /* `next` is one of several steps that are too high together */
} NavSpan;

/* A span run: spans joined end to end, with a wall or a ledge at either end. */
typedef struct NavSpanRun {
    int32_t first, last;
    double steepest; /* the most that a span rises or falls in a cell */
    double climb;    /* an upper bound on the sum of its steps within one cell */
    uint32_t areas;  /* a bit for each area id */
    bool is_uniform; /* of one area, and with no step or gap */
} NavSpanRun;

typedef struct NavScanline {
    NavPool *pool;
    const NavKernels *kernels;
    const NavAgentLimits *limits;
    NavMargins *margins;
    const NavSlices *slices;

    int axis;
    int32_t line;               /* in the world */
    bool is_repeated;           /* it has exactly the segments of the scanline before */
    const NavSegment *segments; /* the floors come first */
    size_t floor_count;
    double start, end;   /* the part of the line that matters */
    NavBoxes boxes;      /* round each segment, measured along the line from `start` */
    bool has_solids;     /* false only if no face of a solid is on it */
    size_t volume_count; /* the segments of volumes follow those that are boxed */

    NAV_ARRAY(NavSpan) spans;
    NAV_ARRAY(NavSpanRun) runs; /* in the order of their starts */

    NavStripGroup groups[NAV_STRIP_GROUPS];
    size_t room; /* for segments, boxes and `found` */
    NAV_ARRAY(NavSegment) segment_room;
    NAV_ARRAY(float) box_values;
    NavIndexArray found, steps;
    NAV_ARRAY(int32_t) next_in_cell;
    NAV_ARRAY(NavBatchWords) touching;
    NAV_ARRAY(struct NavCut) cuts;
    NavSortKeyArray order;
} NavScanline;

typedef enum NavScanlineLoad {
    NAV_LINE_LIGHT,
    NAV_LINE_HEAVY, /* within the limits, but it may take milliseconds */
    NAV_LINE_TOO_MANY_LAYERS,
    NAV_LINE_TOO_MANY_FACES,
} NavScanlineLoad;

/* Finds the segments of a line of `slices`. */
bool nav_scanline_load_line(NavScanline *scanline, const NavSlices *slices, int axis, int32_t line);
/* Advances to the next scanline, for far less work than loading it. */
bool nav_scanline_load_next_line(NavScanline *scanline);
NavScanlineLoad nav_scanline_measure_load(const NavScanline *scanline);
bool nav_scanline_find_spans(NavScanline *scanline);
/* The last step of nav_scanline_find_spans(), for a scanline that crosses volumes. */
bool nav_scanline_apply_volumes(NavScanline *scanline);
/* Joins the spans into runs, and leaves out what is inside solids or Not Walkable. */
bool nav_scanline_find_runs(NavScanline *scanline);

/* The winning volume or bounds round a point, or NULL. */
const NavFace *nav_scanline_find_volume(const NavScanline *scanline, double at, double y, NavObjectRole role);
/* Counts the solids' tops and undersides over a point of the ground. It overwrites `found`. */
bool nav_scanline_is_in_solid(const NavScanline *scanline, double at, double ground);

/* The drift of a span's end: how far along the scanline that end moves from this scanline to the next. */
double nav_span_drift(const NavScanline *scanline, const NavSpan *span, int end);

static inline double nav_span_height(const NavScanline *scanline, const NavSpan *span, double at)
{
    const NavSegment *segment = &scanline->segments[span->segment];
    return segment->y[0] + (at - segment->at[0]) * span->rise;
}

/* The heights of a segment between two places. False if it does not reach between them. */
static inline bool nav_segment_heights(const NavSegment *segment, double from, double to, double *low,
                                       double *high)
{
    if (segment->at[0] > to || segment->at[1] < from)
        return false;
    double width = segment->at[1] - segment->at[0], first = segment->y[0], last = segment->y[1];
    if (width > NAV_PLAN_EPSILON) {
        double rise = (last - first) / width;
        first += nav_max(from - segment->at[0], 0) * rise;
        last -= nav_max(segment->at[1] - to, 0) * rise;
    }
    *low = nav_min(first, last);
    *high = nav_max(first, last);
    return true;
}

/* Ground outside every bounds object is baked as an area that no other ground has, and its polygons are left
 * out at the end. So the mesh runs up to the side of the bounds, and geometry outside them still blocks and
 * limits headroom. */
static inline uint8_t nav_span_area(const NavSpan *span)
{
    return span->is_out_of_bounds ? NAV_AREA_NOT_WALKABLE : span->area;
}

static inline const NavFace *nav_scanline_face(const NavScanline *scanline, uint32_t segment)
{
    return &scanline->slices->faces.items[scanline->segments[segment].face];
}

/* Lists in `found` the segments that may touch a box. */
static inline size_t nav_scanline_find(const NavScanline *scanline, double from, double to, double low,
                                       double high)
{
    NavBox box = {(float)(from - scanline->start), (float)(to - scanline->start), (float)low, (float)high};
    return scanline->kernels->find_touching(&scanline->boxes, box, scanline->found.items);
}

#endif
