/* A vertical section through the source triangles along a lane. Ledges are measured on it, as built. */
#include "bake/links/generator.h"
#include "bake/settings.h"

/* In metres: how far the mesh may be from a floor with no step in it. */
#define MESH_SLACK 0.05
#define SAME_PLACE 1e-6

/* A corner on the lane counts as left of it, in every face that has the corner. */
static bool cut_face(const NavLaneFace *face, NavSectionSegment *segment)
{
    int count = 0;
    for (uint8_t k = 0; k < 3; k++) {
        NavVec3 a = face->corners[k], b = face->corners[k == 2 ? 0 : k + 1];
        if ((a.z > 0) == (b.z > 0))
            continue;
        NavVec3 cut = nav_mix(a, b, a.z / (a.z - b.z));
        int end = count++;
        if (end == 1 && cut.x < segment->at[0]) {
            *segment = (NavSectionSegment){
                .at[1] = segment->at[0], .y[1] = segment->y[0], .edges[1] = segment->edges[0]};
            end = 0;
        }
        segment->at[end] = cut.x;
        segment->y[end] = cut.y;
        segment->edges[end] = k;
    }
    return count == 2;
}

void nav_cut_section(NavLinkGenerator *generator, const NavLane *lane, NavLaneBox extent)
{
    nav_gather_faces(generator, lane, extent);
    generator->segments.count = 0;
    generator->has_failed |= !nav_reserve(&generator->pool, &generator->segments, generator->faces.count);
    for (uint32_t i = 0; !generator->has_failed && i < generator->faces.count; i++) {
        NavSectionSegment segment = {0};
        if (!cut_face(&generator->faces.items[i], &segment))
            continue;
        segment.face = i;
        segment.is_floor = generator->faces.items[i].source->normal_y >= generator->rules->min_normal_y;
        generator->segments.items[generator->segments.count++] = segment;
    }
}

/* Of a segment that has width, at the nearest place that it has. */
static double height_at(const NavSectionSegment *segment, double at)
{
    return nav_lerp(segment->y[0], segment->y[1],
                    nav_clamp((at - segment->at[0]) / (segment->at[1] - segment->at[0]), 0, 1));
}

static const NavPlacement *object_of(const NavLinkGenerator *generator, const NavSectionSegment *segment)
{
    return generator->faces.items[segment->face].source->placement;
}

/* The highest floor within `reach` of a height that continues from `at` in the direction `end`. Of floors
 * that coincide, one with link rules of its own wins. */
static const NavSectionSegment *find_floor(const NavLinkGenerator *generator, double at, double y, int end,
                                           double reach)
{
    const NavSectionSegment *found = NULL;
    double sign = end ? 1 : -1, highest = -INFINITY;
    for (size_t i = 0; i < generator->segments.count; i++) {
        const NavSectionSegment *segment = &generator->segments.items[i];
        if (!segment->is_floor || (segment->at[end] - at) * sign <= SAME_PLACE ||
            (segment->at[!end] - at) * sign > generator->rules->max_gap || segment->at[0] == segment->at[1])
            continue;
        double height = height_at(segment, at);
        double rank =
            height + nav_placement_has_link_rules(object_of(generator, segment)) * NAV_HEIGHT_EPSILON;
        if (fabs(height - y) <= reach && rank > highest) {
            highest = rank;
            found = segment;
        }
    }
    return found;
}

static NavLedge ledge_of(const NavLinkGenerator *generator, const NavSectionSegment *floor, int end,
                         double limit)
{
    const NavVec3 *corners = generator->faces.items[floor->face].corners;
    double at = end ? nav_min(floor->at[1], limit) : nav_max(floor->at[0], limit);
    return (NavLedge){
        at, height_at(floor, at), {corners[floor->edges[end]], corners[(floor->edges[end] + 1) % 3]}, false};
}

bool nav_follow_floor(const NavLinkGenerator *generator, double at, double y, double limit, NavLedge *ledge)
{
    int end = limit > at;
    double step = generator->rules->step + NAV_LIMIT_TOLERANCE;
    const NavSectionSegment *floor = find_floor(generator, at, y, end, step + MESH_SLACK);
    if (!floor)
        return false;
    NavLedge last_step = {.at = INFINITY};
    for (;;) {
        *ledge = ledge_of(generator, floor, end, limit);
        floor = ledge->at == limit ? NULL : find_floor(generator, ledge->at, ledge->y, end, step);
        if (!floor)
            return true;
        double onward = height_at(floor, ledge->at);
        if (fabs(onward - ledge->y) <= 2 * NAV_HEIGHT_EPSILON)
            continue;
        /* As in the bake, steps with no room for a foot between them count as one. */
        if (fabs(ledge->at - last_step.at) >= generator->rules->tread) {
            last_step = *ledge;
        } else if (fabs(onward - last_step.y) > step) {
            *ledge = last_step;
            return true;
        }
    }
}

static bool touches(const NavSectionSegment *segment, NavLaneBox box)
{
    if (segment->at[0] > box.to || segment->at[1] < box.from)
        return false;
    bool is_upright = segment->at[1] - segment->at[0] <= SAME_PLACE;
    double first = is_upright ? segment->y[0] : height_at(segment, box.from);
    double last = is_upright ? segment->y[1] : height_at(segment, box.to);
    return nav_max(first, last) >= box.low && nav_min(first, last) <= box.high;
}

bool nav_section_has_wall(const NavLinkGenerator *generator, NavLaneBox extent)
{
    for (size_t i = 0; extent.low < extent.high && i < generator->segments.count; i++)
        if (!generator->segments.items[i].is_floor && touches(&generator->segments.items[i], extent))
            return true;
    return false;
}

bool nav_section_is_filled(const NavLinkGenerator *generator, const NavLedge *upper, const NavLedge *lower)
{
    NavLaneBox next = {upper->at, upper->at + generator->rules->max_gap, lower->y - NAV_HEIGHT_EPSILON,
                       upper->y + generator->rules->settings.jump_apex + NAV_HEIGHT_EPSILON, 0};
    for (bool has_advanced = true; has_advanced && next.to < lower->at;) {
        has_advanced = false;
        for (size_t i = 0; i < generator->segments.count; i++) {
            const NavSectionSegment *segment = &generator->segments.items[i];
            /* A slope that runs on down below the lower ledge is the side of a gap, and the lower floor is no
             * cliff. */
            if (segment->at[1] <= next.from + SAME_PLACE || !touches(segment, next) ||
                (segment->is_floor && height_at(segment, lower->at) <= lower->y + NAV_HEIGHT_EPSILON) ||
                (segment->at[1] > segment->at[0] &&
                 height_at(segment, lower->at) < next.low - generator->rules->step))
                continue;
            next.from = segment->at[1];
            next.to = next.from + generator->rules->max_gap;
            has_advanced = true;
        }
    }
    return next.to >= lower->at;
}

const NavPlacement *nav_section_object(const NavLinkGenerator *generator, double at, double y)
{
    const NavSectionSegment *floor = find_floor(generator, at, y, 1, generator->rules->step + MESH_SLACK);
    return floor ? object_of(generator, floor) : NULL;
}
