/* Finds what keeps the agent's radius from a point: the barrier that the tile's field has nearest to it, and
 * on that barrier's line, what ends the floor. */
#include "survey/survey.h"

/* In cells: how far past the end of a floor to look for what ended it. */
#define BEYOND 1e-3
/* In cells: a barrier stands for its wall this far to either side. */
#define BARRIER_SPAN 0.75

typedef struct Brink {
    double distance; /* in cells */
    NavVec3 place;   /* in grid space */
    NavBrink kind;
    uint32_t culprit; /* a share */
    double value;
} Brink;

/* What there is just past the end of a footing. Each is a segment, or -1. */
typedef struct Beyond {
    double at, y;
    int64_t blocker, level; /* in the agent's way, and facing up within a step */
    double gap;             /* under the blocker */
    double top, bottom;     /* the highest floor in the agent's way, and the highest surface below its feet */
} Beyond;

static Beyond look_beyond(const NavProfile *profile, const NavFooting *footing, int end)
{
    double edge = footing->at[end], step = profile->limits->step + NAV_LIMIT_GRACE;
    Beyond beyond = {edge + (end ? BEYOND : -BEYOND),
                     nav_footing_height(profile, footing, edge),
                     -1,
                     -1,
                     profile->limits->height,
                     0,
                     -INFINITY};
    for (uint32_t i = 0; i < profile->boxes.count; i++) {
        double upness = nav_profile_face(profile, i)->upness, low, high, y;
        if (!nav_segment_heights(&profile->segments[i], edge - BEYOND, edge + BEYOND, &low, &high))
            continue;
        if (high - beyond.y > step && low - beyond.y < beyond.gap) {
            beyond.blocker = i;
            beyond.gap = low - beyond.y;
        }
        if (upness <= 0 || !nav_segment_height(&profile->segments[i], beyond.at, &y))
            continue;
        double rise = y - beyond.y;
        if (rise < -step)
            beyond.bottom = nav_max(beyond.bottom, rise);
        else if (rise > step && rise < profile->limits->height && upness >= profile->limits->least_upness)
            beyond.top = nav_max(beyond.top, rise);
        double other = -INFINITY;
        if (beyond.level >= 0)
            nav_segment_height(&profile->segments[beyond.level], beyond.at, &other);
        if (fabs(rise) <= step && y > other + NAV_COINCIDENT)
            beyond.level = i;
    }
    return beyond;
}

static void set_cause(Brink *brink, NavBrink kind, uint32_t culprit, double value)
{
    brink->kind = kind;
    brink->culprit = culprit;
    brink->value = value;
}

static void name_blocker(const NavProfile *profile, const Beyond *beyond, Brink *brink)
{
    uint32_t culprit = nav_profile_face(profile, (uint32_t)beyond->blocker)->share;
    if (beyond->gap > profile->limits->step + NAV_LIMIT_GRACE)
        set_cause(brink, NAV_BRINK_CEILING, culprit, beyond->gap);
    else
        set_cause(brink, beyond->top > 0 ? NAV_BRINK_STEP : NAV_BRINK_WALL, culprit, beyond->top);
}

static void name_level_ground(const NavProfile *profile, const Beyond *beyond, Brink *brink)
{
    uint32_t segment = (uint32_t)beyond->level;
    NavVerdict verdict =
        nav_judge(profile, segment, nav_find_footing(profile, segment, beyond->at), beyond->at);
    const NavFace *face = nav_profile_face(profile, segment);
    if (verdict.reason == NAV_REASON_AREA)
        set_cause(brink, NAV_BRINK_AREA, verdict.culprit, 0);
    else if (face->upness < profile->limits->least_upness)
        set_cause(brink, NAV_BRINK_SLOPE, face->share, nav_face_slope(face));
    else if (verdict.reason == NAV_REASON_HEADROOM)
        set_cause(brink, NAV_BRINK_CEILING, verdict.culprit, verdict.value);
    else
        set_cause(brink, NAV_BRINK_WALL,
                  verdict.reason == NAV_REASON_INSIDE_SOLID ? verdict.culprit : face->share, 0);
}

static void name_cause(const NavProfile *profile, const NavFooting *footing, int end, Brink *brink)
{
    Beyond beyond = look_beyond(profile, footing, end);
    if (beyond.blocker >= 0)
        name_blocker(profile, &beyond, brink);
    else if (beyond.level >= 0)
        name_level_ground(profile, &beyond, brink);
    else
        set_cause(brink, NAV_BRINK_LEDGE, nav_profile_face(profile, footing->segment)->share, -beyond.bottom);
}

/* The point nearest to `from` of the wall or ledge that ends a footing, on a line that is at `across`. */
static NavVec3 nearest_on_end(const NavProfile *profile, const NavFooting *footing, int end, double across,
                              NavVec3 from)
{
    double at = footing->at[end], y = nav_footing_height(profile, footing, at);
    double drift = nav_footing_drift(profile, footing, end), size = nav_length(1, drift);
    NavVec3 place = profile->axis ? (NavVec3){across, y, at} : (NavVec3){at, y, across};
    NavVec3 along =
        profile->axis ? (NavVec3){1 / size, 0, drift / size} : (NavVec3){drift / size, 0, 1 / size};
    const NavFace *face = nav_profile_face(profile, footing->ends[end].segment);
    double low = 0, high = 0;
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        double reach = nav_dot(nav_subtract(face->corners[k], place), along);
        low = nav_min(low, nav_max(reach, -BARRIER_SPAN));
        high = nav_max(high, nav_min(reach, BARRIER_SPAN));
    }
    double slide = nav_clamp(nav_dot(nav_subtract(from, place), along), low, high);
    return (NavVec3){place.x + along.x * slide, y, place.z + along.z * slide};
}

/* Takes the end of a chain for the brink if it is the nearest so far. */
static void offer_end(const NavProfile *profile, const NavFooting *footing, int end, double across,
                      NavVec3 from, Brink *brink)
{
    NavVec3 place = nearest_on_end(profile, footing, end, across, from);
    double distance = nav_length(place.x - from.x, place.z - from.z);
    if (distance >= brink->distance)
        return;
    brink->distance = distance;
    brink->place = place;
    name_cause(profile, footing, end, brink);
}

static bool load_line(NavProfile *profile, const NavSlices *slices, int axis, int32_t line)
{
    return nav_profile_load_line(profile, slices, axis, line) && nav_profile_find_footings(profile) &&
           nav_profile_find_chains(profile);
}

static const NavFooting *find_footing_at(const NavProfile *profile, double at, double y)
{
    const NavFooting *nearest = NULL;
    double least = profile->limits->step + NAV_MESH_TOLERANCE;
    for (size_t i = 0; i < profile->footings.count; i++) {
        const NavFooting *footing = &profile->footings.items[i];
        double on = nav_clamp(at, footing->at[0], footing->at[1]);
        double distance = fabs(nav_footing_height(profile, footing, on) - y);
        if (fabs(on - at) <= BEYOND && distance <= least && footing->area != NAV_AREA_NOT_WALKABLE) {
            nearest = footing;
            least = distance;
        }
    }
    return nearest;
}

/* The point's own lines know of a floor too narrow to have nodes, and of a wall between it and a node. */
static bool look_along_own_lines(NavSurvey *survey, NavVec3 place, Brink *brink)
{
    NavProfile *profile = &survey->shop.profile;
    for (int axis = 0; axis < 2; axis++) {
        if (!load_line(profile, &survey->spot, axis, 0))
            return false;
        const NavFooting *start = find_footing_at(profile, 0, place.y);
        for (int end = 0; start && end < 2; end++) {
            const NavFooting *last = start;
            while ((end ? last->next : last->previous) != NAV_NO_FOOTING)
                last = &profile->footings.items[end ? last->next : last->previous];
            if (fabs(last->at[end]) < NAV_MAX_BRIDGE)
                offer_end(profile, last, end, 0, (NavVec3){0, 0, 0}, brink);
        }
    }
    brink->place.x += place.x;
    brink->place.z += place.z;
    return true;
}

static NavVec3 node_place(const NavSurvey *survey, int32_t index, double x, double z)
{
    const NavNodes *nodes = &survey->shop.field.nodes;
    const int32_t *first = survey->shop.slices.first_node;
    return (NavVec3){first[0] + nodes->x[index] + x, (double)nodes->y[index] / NAV_HEIGHT_UNITS,
                     first[1] + nodes->z[index] + z};
}

static bool offer_barrier(NavSurvey *survey, const NavBarrier *barrier, NavVec3 from, Brink *brink)
{
    NavProfile *profile = &survey->shop.profile;
    const NavNodes *nodes = &survey->shop.field.nodes;
    int axis = barrier->side & 1, end = barrier->side == axis;
    if (!load_line(profile, &survey->shop.slices, axis, (axis ? nodes->x : nodes->z)[barrier->node]))
        return false;
    NavVec3 place = node_place(survey, barrier->node, 0, 0);
    double at = nav_along(place, axis) + (end ? barrier->distance : -barrier->distance);
    const NavFooting *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < profile->chains.count; i++) {
        NavChain chain = profile->chains.items[i];
        const NavFooting *footing = &profile->footings.items[end ? chain.last : chain.first];
        double distance = fabs(nav_footing_height(profile, footing, at) - place.y);
        if (fabs(footing->at[end] - at) <= BEYOND && distance < least) {
            nearest = footing;
            least = distance;
        }
    }
    if (nearest)
        offer_end(profile, nearest, end, nav_across(place, axis), from, brink);
    return true;
}

/* The barrier of this storey that is at a place, or in its cell if the place is a corner. */
static const NavBarrier *find_barrier(const NavSurvey *survey, NavVec3 place, double *distance)
{
    const NavField *field = &survey->shop.field;
    const NavBarrier *nearest = NULL;
    double least = INFINITY;
    double climb = survey->limits.height + survey->limits.rise_per_cell * (survey->limits.radius + 1);
    for (size_t i = 0; i < field->barriers.count; i++) {
        const NavBarrier *barrier = &field->barriers.items[i];
        if (barrier->node < 0)
            continue;
        NavVec3 at = node_place(survey, barrier->node, (double)barrier->distance * nav_side_x(barrier->side),
                                (double)barrier->distance * nav_side_z(barrier->side));
        double apart = nav_length(at.x - place.x, at.z - place.z), rise = fabs(at.y - place.y);
        /* The two sides of a step end in one place. */
        if (apart < 1.5 && rise < climb && apart + rise < least) {
            nearest = barrier;
            least = apart + rise;
            *distance = apart;
        }
    }
    return nearest;
}

static const NavPost *find_post(const NavSurvey *survey, NavVec3 place)
{
    const NavSlices *slices = &survey->shop.slices;
    for (size_t i = 0; i < slices->posts.count; i++) {
        const NavPost *post = &slices->posts.items[i];
        if (nav_length(post->x - place.x, post->z - place.z) <= BEYOND &&
            post->high > place.y + survey->limits.step && post->low < place.y + survey->limits.height)
            return post;
    }
    return NULL;
}

static bool offer_nearest_to_node(NavSurvey *survey, int32_t node, NavVec3 from, Brink *brink)
{
    NavOffset offset = nav_field_nearest(&survey->shop.field, node);
    if (nav_length(offset.x, offset.z) > survey->shop.field.edge_clearance + 1)
        return true;
    NavVec3 place = node_place(survey, node, offset.x, offset.z);
    double apart = INFINITY;
    const NavBarrier *barrier = find_barrier(survey, place, &apart);
    if (apart <= BEYOND)
        return offer_barrier(survey, barrier, from, brink);

    Brink corner = {.distance = INFINITY};
    const NavPost *post = find_post(survey, place);
    if (barrier && !offer_barrier(survey, barrier, from, &corner))
        return false;
    if (post && (corner.kind == NAV_BRINK_NONE || corner.culprit != post->share))
        set_cause(&corner, NAV_BRINK_WALL, post->share, 0);
    corner.place = place;
    corner.distance = nav_length(place.x - from.x, place.z - from.z);
    if (corner.kind != NAV_BRINK_NONE && corner.distance < brink->distance)
        *brink = corner;
    return true;
}

static bool look_in_field(NavSurvey *survey, NavSlot *slot, NavVec3 place, Brink *brink)
{
    NavWorkshop *shop = &survey->shop;
    if (survey->fielded != slot) {
        if (!nav_survey_slice(survey, slot) || !nav_workshop_find_floors(shop, &shop->slices) ||
            !nav_field_measure_clearance(&shop->field, &shop->slices))
            return false;
        survey->fielded = slot;
    }
    int32_t x = nav_floor(place.x) - shop->slices.first_node[0],
            z = nav_floor(place.z) - shop->slices.first_node[1];
    int32_t reach = nav_round((nav_survey_reach(survey) + survey->limits.rise_per_cell) * NAV_HEIGHT_UNITS);
    /* A node beyond the brink would speak for another floor. */
    double own = brink->distance;
    for (int corner = 0; corner < 4; corner++) {
        int32_t node = nav_field_find_node(&shop->field, x + (corner & 1), z + (corner >> 1),
                                           nav_round(place.y * NAV_HEIGHT_UNITS), reach, false);
        if (node < 0)
            continue;
        NavVec3 to_node = nav_subtract(node_place(survey, node, 0, 0), place),
                to_brink = nav_subtract(brink->place, place);
        bool is_beyond = own < 1.5 && to_node.x * to_brink.x + to_node.z * to_brink.z >= own * own;
        if (!is_beyond && !offer_nearest_to_node(survey, node, place, brink))
            return false;
    }
    return true;
}

bool nav_survey_find_brink(NavSurvey *survey, NavSlot *slot, NavVec3 place, NavFinding *finding)
{
    Brink brink = {.distance = INFINITY};
    if (!look_along_own_lines(survey, place, &brink) || !look_in_field(survey, slot, place, &brink))
        return false;
    finding->reason = NAV_REASON_CLEARANCE;
    if (brink.kind == NAV_BRINK_NONE)
        return true;
    finding->value = brink.distance * survey->grid.cell_size;
    finding->place = nav_grid_to_world(brink.place, survey->grid.cell_size);
    finding->culprit = slot->shares.items[brink.culprit]->placement->id;
    finding->brink = brink.kind;
    finding->brink_value = brink.value;
    return true;
}
