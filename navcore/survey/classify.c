/* Names the limit that a point of a scanline breaks. The bake's own spans and tests decide; this adds the
 * numbers and the object to blame. */
#include "survey/survey.h"

const NavSpan *nav_find_span(const NavScanline *scanline, uint32_t segment, double at)
{
    for (size_t i = 0; i < scanline->spans.count; i++) {
        const NavSpan *span = &scanline->spans.items[i];
        if (span->segment == segment && span->at[0] <= at && at <= span->at[1])
            return span;
    }
    return NULL;
}

/* Whether one object's tops and undersides, among those found, hold the ground. `depth` is how far under its
 * top. */
static bool is_in_object(const NavScanline *scanline, size_t found, uint32_t bin, double at, double ground,
                         double *depth)
{
    int winding = 0;
    *depth = INFINITY;
    for (size_t i = 0; i < found; i++) {
        uint32_t index = scanline->found.items[i];
        const NavFace *face = nav_scanline_face(scanline, index);
        double y;
        if (face->bin != bin || !nav_segment_height(&scanline->segments[index], at, &y) ||
            y <= ground + NAV_HEIGHT_EPSILON)
            continue;
        winding += face->winding;
        if (face->winding > 0)
            *depth = nav_min(*depth, y - ground);
    }
    return winding > 0;
}

/* Of several solids round a point, the one with the first bin is blamed. */
static NavVerdict blame_solid(const NavScanline *scanline, double at, double ground)
{
    NavVerdict verdict = {NAV_REASON_INSIDE_SOLID, 0, INFINITY};
    size_t found =
        nav_scanline_find(scanline, at - 2 * NAV_PLAN_EPSILON, at + 2 * NAV_PLAN_EPSILON, ground, INFINITY);
    for (size_t i = 0; i < found; i++) {
        const NavFace *face = nav_scanline_face(scanline, scanline->found.items[i]);
        double depth;
        if (face->winding > 0 && (verdict.value == INFINITY || face->bin < verdict.culprit) &&
            is_in_object(scanline, found, face->bin, at, ground, &depth))
            verdict = (NavVerdict){NAV_REASON_INSIDE_SOLID, face->bin, depth};
    }
    return verdict;
}

/* Finds what is over a floor that has no span. If nothing is, the point is in the hairline gap that a wall
 * makes. */
static NavVerdict blame_cover(const NavScanline *scanline, uint32_t segment, double at, double ground)
{
    NavVerdict verdict = {NAV_REASON_NONE, 0, scanline->limits->height};
    size_t found = nav_scanline_find(scanline, at - 2 * NAV_PLAN_EPSILON, at + 2 * NAV_PLAN_EPSILON,
                                     ground - NAV_HEIGHT_EPSILON, ground + scanline->limits->height);
    for (size_t i = 0; i < found; i++) {
        uint32_t index = scanline->found.items[i];
        const NavFace *face = nav_scanline_face(scanline, index);
        double y;
        if (index == segment || !nav_segment_height(&scanline->segments[index], at, &y))
            continue;
        double above = y - ground;
        if (fabs(above) <= NAV_HEIGHT_EPSILON &&
            scanline->segments[index].face < scanline->segments[segment].face &&
            face->normal_y >= scanline->limits->min_normal_y)
            return (NavVerdict){NAV_REASON_NO_SURFACE, face->bin, 0};
        if (above > NAV_HEIGHT_EPSILON &&
            above < nav_min(verdict.value, scanline->limits->height - NAV_LIMIT_TOLERANCE))
            verdict = (NavVerdict){NAV_REASON_HEADROOM, face->bin, above};
    }
    return verdict;
}

NavVerdict nav_classify_point(const NavScanline *scanline, uint32_t segment, const NavSpan *span, double at)
{
    NAV_ASSERT(segment < scanline->boxes.count && (!span || span->segment == segment));
    const NavFace *face = nav_scanline_face(scanline, segment);
    bool is_floor = face->normal_y >= scanline->limits->min_normal_y;
    double y = scanline->segments[segment].y[1];
    nav_segment_height(&scanline->segments[segment], at, &y);
    NavVerdict cover = {NAV_REASON_NONE, face->bin, 0};
    if (is_floor && !span)
        cover = blame_cover(scanline, segment, at, y);
    if (cover.reason == NAV_REASON_NO_SURFACE)
        return cover;

    if (scanline->limits->has_bounds && !nav_scanline_find_volume(scanline, at, y, NAV_ROLE_BOUNDS))
        return (NavVerdict){NAV_REASON_OUTSIDE_BOUNDS, face->bin, 0};
    if (scanline->has_solids && nav_scanline_is_in_solid(scanline, at, y))
        return blame_solid(scanline, at, y);
    const NavFace *volume = nav_scanline_find_volume(scanline, at, y, NAV_ROLE_VOLUME);
    const NavFace *marker = volume && face->area != NAV_AREA_NOT_WALKABLE ? volume : face;
    if (marker->area == NAV_AREA_NOT_WALKABLE)
        return (NavVerdict){NAV_REASON_AREA, marker->bin, 0};
    return is_floor ? cover : (NavVerdict){NAV_REASON_SLOPE, face->bin, nav_face_slope(face)};
}
