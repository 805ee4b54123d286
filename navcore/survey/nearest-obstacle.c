/* Answers "what is too near?" for a point that erosion removed. The tile's boundary is found again, and a
 * cross-section of its nearest barrier tells what ends the ground there. */
#include "bake/boundary/cross-section.h"
#include "survey/survey.h"

/* In metres: how far past the end of the ground to look for what ended it. */
#define BEYOND (2 * (float)faces->epsilon)

typedef struct Cause {
    NavBrink kind;
    uint32_t culprit; /* the index of a bin */
    double value;
} Cause;

/* What there is just past a barrier. Heights are above it. */
typedef struct Beyond {
    const NavFace *blocker, *level; /* in the agent's way, and looking up within a step; or NULL */
    double gap, level_y;            /* under the blocker, and of the other */
    double top;                     /* the highest floor in the agent's way */
} Beyond;

static void look_at(const NavFaces *faces, const NavSegment *segment, double low, double high, Beyond *beyond)
{
    const NavAgentLimits *limits = faces->limits;
    if (high > limits->step && low < beyond->gap) {
        beyond->blocker = segment->face;
        beyond->gap = low;
    }
    if (segment->face->normal_y <= 0 || segment->face->is_upright || segment->at[1] <= BEYOND)
        return;
    double rise = nav_segment_height(segment, BEYOND);
    if (rise > limits->step && rise < limits->height && segment->face->kind == NAV_FACE_FLOOR)
        beyond->top = nav_max(beyond->top, rise);
    if (fabs(rise) <= limits->step && rise > beyond->level_y + NAV_HEIGHT_EPSILON) {
        beyond->level = segment->face;
        beyond->level_y = rise;
    }
}

static Beyond look_beyond(const NavFaces *faces, const NavSection *section)
{
    Beyond beyond = {NULL, NULL, faces->limits->height, -INFINITY, 0};
    for (size_t i = 0; i < section->count; i += NAV_LANES) {
        NavWide low, high;
        for (uint32_t bits = nav_bits(nav_segment_heights(section, i, -BEYOND, BEYOND, &low, &high)); bits;
             bits &= bits - 1) {
            uint32_t lane = nav_lowest_bit(bits);
            NavSegment segment = nav_section_segment(section, i + lane);
            look_at(faces, &segment, nav_lane(low, lane), nav_lane(high, lane), &beyond);
        }
    }
    return beyond;
}

static Cause name_level_ground(NavFaces *faces, const NavFace *face, NavVec3 point)
{
    NavVerdict verdict = nav_classify_point(faces, face, point);
    if (verdict.reason == NAV_REASON_AREA)
        return (Cause){NAV_BRINK_AREA, verdict.culprit, 0};
    if (face->kind != NAV_FACE_FLOOR)
        return (Cause){NAV_BRINK_SLOPE, face->bin, nav_face_slope(face)};
    if (verdict.reason == NAV_REASON_HEADROOM)
        return (Cause){NAV_BRINK_CEILING, verdict.culprit, verdict.value};
    return (Cause){NAV_BRINK_WALL, verdict.reason == NAV_REASON_INSIDE_SOLID ? verdict.culprit : face->bin,
                   0};
}

static Cause name_cause(NavFaces *faces, const NavSection *section, const NavCandidate *barrier, double along)
{
    Beyond beyond = look_beyond(faces, section);
    NavVec3 point = nav_candidate_point(barrier, along, BEYOND);
    if (beyond.blocker && beyond.gap > faces->limits->step)
        return (Cause){NAV_BRINK_CEILING, beyond.blocker->bin, beyond.gap};
    if (beyond.blocker)
        return (Cause){beyond.top > 0 ? NAV_BRINK_STEP : NAV_BRINK_WALL, beyond.blocker->bin, beyond.top};
    /* A barrier round Not Walkable may lie on either side. */
    NavVerdict own = nav_classify_point(faces, barrier->floor, nav_candidate_point(barrier, along, -BEYOND));
    if (own.reason == NAV_REASON_AREA)
        return (Cause){NAV_BRINK_AREA, own.culprit, 0};
    if (beyond.level)
        return name_level_ground(faces, beyond.level, (NavVec3){point.x, point.y + beyond.level_y, point.z});
    NavVec3 below = {point.x, point.y - NAV_MAX_HEIGHT - faces->limits->step, point.z};
    return (Cause){NAV_BRINK_LEDGE, barrier->floor->bin,
                   nav_column_ground(faces, &below, NAV_MAX_HEIGHT) ? point.y - below.y : INFINITY};
}

static const NavLine *find_nearest_barrier(const NavHeightfield *field, const NavFace *floor, NavVec3 point)
{
    NavCell cell = {.rise_x = floor->rise_x,
                    .rise_z = floor->rise_z,
                    .floor = (uint32_t)(floor - field->faces->all.items),
                    .x = (uint8_t)nav_column_at(field, point.x),
                    .z = (uint8_t)nav_column_at(field, point.z)};
    NavVec3 middle = nav_cell_middle(field, &cell);
    cell.y = (float)nav_floor_height(floor, middle.x, middle.z);
    const NavLineArray *barriers = &field->boundary->lines[NAV_LINE_BARRIER];
    const NavLine *nearest = NULL;
    double least = 2 * field->limits->radius;
    for (const NavLine *line = barriers->items; line < barriers->items + barriers->count; line++) {
        NavVec3 place = nav_mix(line->a, line->b, nav_plan_nearest_t(line->a, line->b, point));
        /* The top and the foot of a wall are in one place, and so are its two sides if it is thin. */
        double distance = nav_plan_distance(place, point) + 0.01 * fabs(place.y - point.y) +
                          (nav_plan_turn(line->a, line->b, point) < 0 ? field->faces->epsilon : 0);
        if (distance < least && nav_is_on_storey(field, &cell, place)) {
            least = distance;
            nearest = line;
        }
    }
    return nearest;
}

bool nav_survey_find_nearest_obstacle(NavSurvey *survey, const NavFace *floor, NavVec3 point,
                                      NavFinding *finding)
{
    NavBakeContext *context = &survey->context;
    if (survey->bounded != survey->loaded &&
        nav_context_find_ground(context, true, NAV_FINE_SPACING) != NAV_OK)
        return false;
    survey->bounded = survey->loaded;
    finding->reason = NAV_REASON_CLEARANCE;
    const NavLine *line = find_nearest_barrier(&context->field, floor, point);
    NavCandidate barrier;
    NavSection section;
    if (!line || !nav_candidate_init(&barrier, &context->faces, *line))
        return true;
    double t = nav_plan_nearest_t(line->a, line->b, point),
           inset = nav_min(context->faces.epsilon, barrier.length / 2);
    double along = nav_clamp(t * barrier.length, inset, barrier.length - inset);
    if (!nav_take_cross_section(&context->boundary, &barrier, along, survey->limits.max_gap, &section))
        return false;
    Cause cause = name_cause(&context->faces, &section, &barrier, along);
    NavVec3 place = nav_mix(line->a, line->b, t);
    finding->value = nav_plan_distance(place, point);
    finding->place = nav_add(place, context->faces.origin);
    finding->culprit = nav_survey_object(survey, cause.culprit);
    finding->brink = cause.kind;
    finding->brink_value = cause.value;
    return true;
}
