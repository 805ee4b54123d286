/* The source triangles along a lane, seen from the side. This is where ledges are measured as built. */
#include "bake/links/scout.h"
#include "bake/profile.h"

/* In metres: how far the mesh may be from a floor with no step in it. */
#define MESH_SLACK 0.05
#define SAME_PLACE 1e-6

/* A corner on the lane counts as left of it, in every face that has the corner. */
static bool trace_face(const NavLaneFace *face, NavTrace *trace)
{
    int count = 0;
    for (uint8_t k = 0; k < 3; k++) {
        NavVec3 a = face->corners[k], b = face->corners[k == 2 ? 0 : k + 1];
        if ((a.z > 0) == (b.z > 0))
            continue;
        NavVec3 cut = nav_mix(a, b, a.z / (a.z - b.z));
        int end = count++;
        if (end == 1 && cut.x < trace->at[0]) {
            *trace = (NavTrace){.at[1] = trace->at[0], .y[1] = trace->y[0], .edges[1] = trace->edges[0]};
            end = 0;
        }
        trace->at[end] = cut.x;
        trace->y[end] = cut.y;
        trace->edges[end] = k;
    }
    return count == 2;
}

void nav_cut_section(NavScout *scout, const NavLane *lane, NavCorridor corridor)
{
    nav_gather_faces(scout, lane, corridor);
    scout->traces.count = 0;
    scout->has_failed |= !nav_reserve(&scout->pool, &scout->traces, scout->faces.count);
    for (uint32_t i = 0; !scout->has_failed && i < scout->faces.count; i++) {
        NavTrace trace = {0};
        if (!trace_face(&scout->faces.items[i], &trace))
            continue;
        trace.face = i;
        trace.is_floor = scout->faces.items[i].source->upness >= scout->rules->least_upness;
        scout->traces.items[scout->traces.count++] = trace;
    }
}

/* Of a trace that has width, at the nearest place that it has. */
static double height_at(const NavTrace *trace, double at)
{
    return nav_lerp(trace->y[0], trace->y[1],
                    nav_clamp((at - trace->at[0]) / (trace->at[1] - trace->at[0]), 0, 1));
}

static const NavPlacement *object_of(const NavScout *scout, const NavTrace *trace)
{
    return scout->faces.items[trace->face].source->placement;
}

/* The highest floor within `reach` of a height that carries on from a place toward one of its ends. Of floors
 * that coincide, one with rules of its own shows. */
static const NavTrace *find_floor(const NavScout *scout, double at, double y, int end, double reach)
{
    const NavTrace *found = NULL;
    double sign = end ? 1 : -1, highest = -INFINITY;
    for (size_t i = 0; i < scout->traces.count; i++) {
        const NavTrace *trace = &scout->traces.items[i];
        if (!trace->is_floor || (trace->at[end] - at) * sign <= SAME_PLACE ||
            (trace->at[!end] - at) * sign > NAV_CRACK_METRES || trace->at[0] == trace->at[1])
            continue;
        double height = height_at(trace, at);
        double rank = height + nav_placement_has_link_rules(object_of(scout, trace)) * NAV_COINCIDENT;
        if (fabs(height - y) <= reach && rank > highest) {
            highest = rank;
            found = trace;
        }
    }
    return found;
}

static NavLedge ledge_of(const NavScout *scout, const NavTrace *floor, int end, double limit)
{
    const NavVec3 *corners = scout->faces.items[floor->face].corners;
    double at = end ? nav_min(floor->at[1], limit) : nav_max(floor->at[0], limit);
    return (NavLedge){
        at, height_at(floor, at), {corners[floor->edges[end]], corners[(floor->edges[end] + 1) % 3]}, false};
}

bool nav_follow_floor(const NavScout *scout, double at, double y, double limit, NavLedge *ledge)
{
    int end = limit > at;
    double step = scout->rules->step + NAV_LIMIT_GRACE;
    const NavTrace *floor = find_floor(scout, at, y, end, step + MESH_SLACK);
    if (!floor)
        return false;
    NavLedge last_step = {.at = INFINITY};
    for (;;) {
        *ledge = ledge_of(scout, floor, end, limit);
        floor = ledge->at == limit ? NULL : find_floor(scout, ledge->at, ledge->y, end, step);
        if (!floor)
            return true;
        double onward = height_at(floor, ledge->at);
        if (fabs(onward - ledge->y) <= 2 * NAV_COINCIDENT)
            continue;
        /* As in the bake, steps with no room for a foot between them count as one. */
        if (fabs(ledge->at - last_step.at) >= NAV_TREAD_METRES) {
            last_step = *ledge;
        } else if (fabs(onward - last_step.y) > step) {
            *ledge = last_step;
            return true;
        }
    }
}

static bool touches(const NavTrace *trace, NavCorridor box)
{
    if (trace->at[0] > box.to || trace->at[1] < box.from)
        return false;
    bool is_upright = trace->at[1] - trace->at[0] <= SAME_PLACE;
    double first = is_upright ? trace->y[0] : height_at(trace, box.from);
    double last = is_upright ? trace->y[1] : height_at(trace, box.to);
    return nav_max(first, last) >= box.low && nav_min(first, last) <= box.high;
}

bool nav_section_has_wall(const NavScout *scout, NavCorridor corridor)
{
    for (size_t i = 0; corridor.low < corridor.high && i < scout->traces.count; i++)
        if (!scout->traces.items[i].is_floor && touches(&scout->traces.items[i], corridor))
            return true;
    return false;
}

bool nav_section_is_filled(const NavScout *scout, const NavLedge *upper, const NavLedge *lower)
{
    NavCorridor next = {upper->at, upper->at + NAV_CRACK_METRES, lower->y - NAV_COINCIDENT,
                        upper->y + scout->rules->settings.jump_apex + NAV_COINCIDENT, 0};
    for (bool has_advanced = true; has_advanced && next.to < lower->at;) {
        has_advanced = false;
        for (size_t i = 0; i < scout->traces.count; i++) {
            const NavTrace *trace = &scout->traces.items[i];
            /* A slope that runs on down below the lower ledge is the side of a gap, and the lower floor is no
             * cliff. */
            if (trace->at[1] <= next.from + SAME_PLACE || !touches(trace, next) ||
                (trace->is_floor && height_at(trace, lower->at) <= lower->y + NAV_COINCIDENT) ||
                (trace->at[1] > trace->at[0] && height_at(trace, lower->at) < next.low - scout->rules->step))
                continue;
            next.from = trace->at[1];
            next.to = next.from + NAV_CRACK_METRES;
            has_advanced = true;
        }
    }
    return next.to >= lower->at;
}

const NavPlacement *nav_section_object(const NavScout *scout, double at, double y)
{
    const NavTrace *floor = find_floor(scout, at, y, 1, scout->rules->step + MESH_SLACK);
    return floor ? object_of(scout, floor) : NULL;
}
