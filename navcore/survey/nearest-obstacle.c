/* Answers "what is too near?": finds the nearest obstacle to a point that erosion removed. The tile's
 * heightfield is built again and gives the nearest boundary sample, and that sample's scanline tells what
 * ends the floor. */
#include "survey/survey.h"

/* In cells: how far past the end of a floor to look for what ended it. */
#define BEYOND 1e-3
/* In cells: a boundary sample stands for its wall this far to either side. */
#define SAMPLE_REACH 0.75

typedef struct Obstacle {
    double distance; /* in cells */
    NavVec3 place;   /* in cell space */
    NavBrink kind;
    uint32_t culprit; /* the index of a bin */
    double value;
} Obstacle;

/* What there is just past the end of a span. Each is a segment, or -1. */
typedef struct Beyond {
    double at, y;
    int64_t blocker, level; /* in the agent's way, and facing up within a step */
    double gap;             /* under the blocker */
    double top, bottom;     /* the highest floor in the agent's way, and the highest surface below its feet */
} Beyond;

static Beyond look_beyond(const NavScanline *scanline, const NavSpan *span, int end)
{
    double edge = span->at[end], step = scanline->limits->step + NAV_LIMIT_TOLERANCE;
    Beyond beyond = {edge + (end ? BEYOND : -BEYOND),
                     nav_span_height(scanline, span, edge),
                     -1,
                     -1,
                     scanline->limits->height,
                     0,
                     -INFINITY};
    for (uint32_t i = 0; i < scanline->boxes.count; i++) {
        double normal_y = nav_scanline_face(scanline, i)->normal_y, low, high, y;
        if (!nav_segment_heights(&scanline->segments[i], edge - BEYOND, edge + BEYOND, &low, &high))
            continue;
        if (high - beyond.y > step && low - beyond.y < beyond.gap) {
            beyond.blocker = i;
            beyond.gap = low - beyond.y;
        }
        if (normal_y <= 0 || !nav_segment_height(&scanline->segments[i], beyond.at, &y))
            continue;
        double rise = y - beyond.y;
        if (rise < -step)
            beyond.bottom = nav_max(beyond.bottom, rise);
        else if (rise > step && rise < scanline->limits->height && normal_y >= scanline->limits->min_normal_y)
            beyond.top = nav_max(beyond.top, rise);
        double other = -INFINITY;
        if (beyond.level >= 0)
            nav_segment_height(&scanline->segments[beyond.level], beyond.at, &other);
        if (fabs(rise) <= step && y > other + NAV_HEIGHT_EPSILON)
            beyond.level = i;
    }
    return beyond;
}

static void set_cause(Obstacle *obstacle, NavBrink kind, uint32_t culprit, double value)
{
    obstacle->kind = kind;
    obstacle->culprit = culprit;
    obstacle->value = value;
}

static void name_blocker(const NavScanline *scanline, const Beyond *beyond, Obstacle *obstacle)
{
    uint32_t culprit = nav_scanline_face(scanline, (uint32_t)beyond->blocker)->bin;
    if (beyond->gap > scanline->limits->step + NAV_LIMIT_TOLERANCE)
        set_cause(obstacle, NAV_BRINK_CEILING, culprit, beyond->gap);
    else
        set_cause(obstacle, beyond->top > 0 ? NAV_BRINK_STEP : NAV_BRINK_WALL, culprit, beyond->top);
}

static void name_level_ground(const NavScanline *scanline, const Beyond *beyond, Obstacle *obstacle)
{
    uint32_t segment = (uint32_t)beyond->level;
    NavVerdict verdict =
        nav_classify_point(scanline, segment, nav_find_span(scanline, segment, beyond->at), beyond->at);
    const NavFace *face = nav_scanline_face(scanline, segment);
    if (verdict.reason == NAV_REASON_AREA)
        set_cause(obstacle, NAV_BRINK_AREA, verdict.culprit, 0);
    else if (face->normal_y < scanline->limits->min_normal_y)
        set_cause(obstacle, NAV_BRINK_SLOPE, face->bin, nav_face_slope(face));
    else if (verdict.reason == NAV_REASON_HEADROOM)
        set_cause(obstacle, NAV_BRINK_CEILING, verdict.culprit, verdict.value);
    else
        set_cause(obstacle, NAV_BRINK_WALL,
                  verdict.reason == NAV_REASON_INSIDE_SOLID ? verdict.culprit : face->bin, 0);
}

static void name_cause(const NavScanline *scanline, const NavSpan *span, int end, Obstacle *obstacle)
{
    Beyond beyond = look_beyond(scanline, span, end);
    if (beyond.blocker >= 0)
        name_blocker(scanline, &beyond, obstacle);
    else if (beyond.level >= 0)
        name_level_ground(scanline, &beyond, obstacle);
    else
        set_cause(obstacle, NAV_BRINK_LEDGE, nav_scanline_face(scanline, span->segment)->bin, -beyond.bottom);
}

/* The point nearest to `from` of the wall or ledge that ends a span, on a line that is at `across`. */
static NavVec3 nearest_on_end(const NavScanline *scanline, const NavSpan *span, int end, double across,
                              NavVec3 from)
{
    double at = span->at[end], y = nav_span_height(scanline, span, at);
    double drift = nav_span_drift(scanline, span, end), size = nav_length(1, drift);
    NavVec3 place = scanline->axis ? (NavVec3){across, y, at} : (NavVec3){at, y, across};
    NavVec3 along =
        scanline->axis ? (NavVec3){1 / size, 0, drift / size} : (NavVec3){drift / size, 0, 1 / size};
    const NavFace *face = nav_scanline_face(scanline, span->ends[end].segment);
    double low = 0, high = 0;
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        double reach = nav_dot(nav_subtract(face->corners[k], place), along);
        low = nav_min(low, nav_max(reach, -SAMPLE_REACH));
        high = nav_max(high, nav_min(reach, SAMPLE_REACH));
    }
    double slide = nav_clamp(nav_dot(nav_subtract(from, place), along), low, high);
    return (NavVec3){place.x + along.x * slide, y, place.z + along.z * slide};
}

/* Takes the end of a run for the obstacle if it is the nearest so far. */
static void offer_end(const NavScanline *scanline, const NavSpan *span, int end, double across, NavVec3 from,
                      Obstacle *obstacle)
{
    NavVec3 place = nearest_on_end(scanline, span, end, across, from);
    double distance = nav_length(place.x - from.x, place.z - from.z);
    if (distance >= obstacle->distance)
        return;
    obstacle->distance = distance;
    obstacle->place = place;
    name_cause(scanline, span, end, obstacle);
}

static bool load_line(NavScanline *scanline, const NavSlices *slices, int axis, int32_t line)
{
    return nav_scanline_load_line(scanline, slices, axis, line) && nav_scanline_find_spans(scanline) &&
           nav_scanline_find_runs(scanline);
}

static const NavSpan *find_span_at(const NavScanline *scanline, double at, double y)
{
    const NavSpan *nearest = NULL;
    double least = scanline->limits->step + NAV_MESH_TOLERANCE;
    for (size_t i = 0; i < scanline->spans.count; i++) {
        const NavSpan *span = &scanline->spans.items[i];
        double on = nav_clamp(at, span->at[0], span->at[1]);
        double distance = fabs(nav_span_height(scanline, span, on) - y);
        if (fabs(on - at) <= BEYOND && distance <= least && span->area != NAV_AREA_NOT_WALKABLE) {
            nearest = span;
            least = distance;
        }
    }
    return nearest;
}

/* The scanlines through the point itself find a floor too narrow to have nodes, and a wall between the point
 * and a node. */
static bool look_along_own_lines(NavSurvey *survey, NavVec3 place, Obstacle *obstacle)
{
    NavScanline *scanline = &survey->context.scanline;
    for (int axis = 0; axis < 2; axis++) {
        if (!load_line(scanline, &survey->point_slices, axis, 0))
            return false;
        const NavSpan *start = find_span_at(scanline, 0, place.y);
        for (int end = 0; start && end < 2; end++) {
            const NavSpan *last = start;
            while ((end ? last->next : last->previous) != NAV_NO_SPAN)
                last = &scanline->spans.items[end ? last->next : last->previous];
            if (fabs(last->at[end]) < NAV_MAX_FILLED_GAP)
                offer_end(scanline, last, end, 0, (NavVec3){0, 0, 0}, obstacle);
        }
    }
    obstacle->place.x += place.x;
    obstacle->place.z += place.z;
    return true;
}

static NavVec3 node_place(const NavSurvey *survey, int32_t index, double x, double z)
{
    const NavNodes *nodes = &survey->context.field.nodes;
    const int32_t *first = survey->context.slices.first_node;
    return (NavVec3){first[0] + nodes->x[index] + x, (double)nodes->y[index] / NAV_HEIGHT_UNITS,
                     first[1] + nodes->z[index] + z};
}

static bool offer_boundary_sample(NavSurvey *survey, const NavBoundarySample *sample, NavVec3 from,
                                  Obstacle *obstacle)
{
    NavScanline *scanline = &survey->context.scanline;
    const NavNodes *nodes = &survey->context.field.nodes;
    int axis = sample->side & 1, end = sample->side == axis;
    if (!load_line(scanline, &survey->context.slices, axis, (axis ? nodes->x : nodes->z)[sample->node]))
        return false;
    NavVec3 place = node_place(survey, sample->node, 0, 0);
    double at = nav_along(place, axis) + (end ? sample->distance : -sample->distance);
    const NavSpan *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < scanline->runs.count; i++) {
        NavSpanRun run = scanline->runs.items[i];
        const NavSpan *span = &scanline->spans.items[end ? run.last : run.first];
        double distance = fabs(nav_span_height(scanline, span, at) - place.y);
        if (fabs(span->at[end] - at) <= BEYOND && distance < least) {
            nearest = span;
            least = distance;
        }
    }
    if (nearest)
        offer_end(scanline, nearest, end, nav_across(place, axis), from, obstacle);
    return true;
}

/* The boundary sample of this storey that is at a place, or in its cell if the place is a corner. */
static const NavBoundarySample *find_boundary_sample(const NavSurvey *survey, NavVec3 place, double *distance)
{
    const NavHeightfield *field = &survey->context.field;
    const NavBoundarySample *nearest = NULL;
    double least = INFINITY;
    double climb = survey->limits.height + survey->limits.rise_per_cell * (survey->limits.radius + 1);
    for (size_t i = 0; i < field->boundary.count; i++) {
        const NavBoundarySample *sample = &field->boundary.items[i];
        if (sample->node < 0)
            continue;
        NavVec3 at = node_place(survey, sample->node, (double)sample->distance * nav_side_x(sample->side),
                                (double)sample->distance * nav_side_z(sample->side));
        double apart = nav_length(at.x - place.x, at.z - place.z), rise = fabs(at.y - place.y);
        /* The two sides of a step end in one place. */
        if (apart < 1.5 && rise < climb && apart + rise < least) {
            nearest = sample;
            least = apart + rise;
            *distance = apart;
        }
    }
    return nearest;
}

static const NavVerticalEdge *find_vertical(const NavSurvey *survey, NavVec3 place)
{
    const NavSlices *slices = &survey->context.slices;
    for (size_t i = 0; i < slices->verticals.count; i++) {
        const NavVerticalEdge *vertical = &slices->verticals.items[i];
        if (nav_length(vertical->x - place.x, vertical->z - place.z) <= BEYOND &&
            vertical->high > place.y + survey->limits.step && vertical->low < place.y + survey->limits.height)
            return vertical;
    }
    return NULL;
}

static bool offer_nearest_to_node(NavSurvey *survey, int32_t node, NavVec3 from, Obstacle *obstacle)
{
    NavOffset offset = nav_heightfield_nearest(&survey->context.field, node);
    if (nav_length(offset.x, offset.z) > survey->context.field.erosion_radius + 1)
        return true;
    NavVec3 place = node_place(survey, node, offset.x, offset.z);
    double apart = INFINITY;
    const NavBoundarySample *sample = find_boundary_sample(survey, place, &apart);
    if (apart <= BEYOND)
        return offer_boundary_sample(survey, sample, from, obstacle);

    Obstacle corner = {.distance = INFINITY};
    const NavVerticalEdge *vertical = find_vertical(survey, place);
    if (sample && !offer_boundary_sample(survey, sample, from, &corner))
        return false;
    if (vertical && (corner.kind == NAV_BRINK_NONE || corner.culprit != vertical->bin))
        set_cause(&corner, NAV_BRINK_WALL, vertical->bin, 0);
    corner.place = place;
    corner.distance = nav_length(place.x - from.x, place.z - from.z);
    if (corner.kind != NAV_BRINK_NONE && corner.distance < obstacle->distance)
        *obstacle = corner;
    return true;
}

static bool look_in_field(NavSurvey *survey, NavSlot *slot, NavVec3 place, Obstacle *obstacle)
{
    NavBakeContext *context = &survey->context;
    if (survey->eroded != slot) {
        if (!nav_survey_slice(survey, slot) || !nav_context_build_heightfield(context, &context->slices) ||
            !nav_heightfield_erode(&context->field, &context->slices))
            return false;
        survey->eroded = slot;
    }
    int32_t x = nav_floor(place.x) - context->slices.first_node[0],
            z = nav_floor(place.z) - context->slices.first_node[1];
    int32_t reach = nav_round((nav_survey_reach(survey) + survey->limits.rise_per_cell) * NAV_HEIGHT_UNITS);
    /* A node beyond the obstacle belongs to another floor. */
    double own = obstacle->distance;
    for (int corner = 0; corner < 4; corner++) {
        int32_t node = nav_heightfield_find_node(&context->field, x + (corner & 1), z + (corner >> 1),
                                                 nav_round(place.y * NAV_HEIGHT_UNITS), reach, false);
        if (node < 0)
            continue;
        NavVec3 to_node = nav_subtract(node_place(survey, node, 0, 0), place),
                to_obstacle = nav_subtract(obstacle->place, place);
        bool is_beyond = own < 1.5 && to_node.x * to_obstacle.x + to_node.z * to_obstacle.z >= own * own;
        if (!is_beyond && !offer_nearest_to_node(survey, node, place, obstacle))
            return false;
    }
    return true;
}

bool nav_survey_find_nearest_obstacle(NavSurvey *survey, NavSlot *slot, NavVec3 place, NavFinding *finding)
{
    Obstacle obstacle = {.distance = INFINITY};
    if (!look_along_own_lines(survey, place, &obstacle) || !look_in_field(survey, slot, place, &obstacle))
        return false;
    finding->reason = NAV_REASON_CLEARANCE;
    if (obstacle.kind == NAV_BRINK_NONE)
        return true;
    finding->value = obstacle.distance * survey->tiling.cell_size;
    finding->place = nav_cells_to_world(obstacle.place, survey->tiling.cell_size);
    finding->culprit = slot->bins.items[obstacle.culprit]->placement->id;
    finding->brink = obstacle.kind;
    finding->brink_value = obstacle.value;
    return true;
}
