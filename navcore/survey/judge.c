/* Names the limit that a point of a line breaks. The bake's footings and tests decide; this adds the numbers
 * and the object. */
#include "survey/survey.h"

const NavFooting *nav_find_footing(const NavProfile *profile, uint32_t segment, double at)
{
    for (size_t i = 0; i < profile->footings.count; i++) {
        const NavFooting *footing = &profile->footings.items[i];
        if (footing->segment == segment && footing->at[0] <= at && at <= footing->at[1])
            return footing;
    }
    return NULL;
}

/* Whether one object's tops and undersides, among those found, hold the ground. `depth` is how far under its
 * top. */
static bool is_in_object(const NavProfile *profile, size_t found, uint32_t share, double at, double ground,
                         double *depth)
{
    int winding = 0;
    *depth = INFINITY;
    for (size_t i = 0; i < found; i++) {
        uint32_t index = profile->found.items[i];
        const NavFace *face = nav_profile_face(profile, index);
        double y;
        if (face->share != share || !nav_segment_height(&profile->segments[index], at, &y) ||
            y <= ground + NAV_COINCIDENT)
            continue;
        winding += face->winding;
        if (face->winding > 0)
            *depth = nav_min(*depth, y - ground);
    }
    return winding > 0;
}

/* Of several solids round a point, the first of the shares. */
static NavVerdict blame_solid(const NavProfile *profile, double at, double ground)
{
    NavVerdict verdict = {NAV_REASON_INSIDE_SOLID, 0, INFINITY};
    size_t found = nav_profile_find(profile, at - 2 * NAV_TOUCHING, at + 2 * NAV_TOUCHING, ground, INFINITY);
    for (size_t i = 0; i < found; i++) {
        const NavFace *face = nav_profile_face(profile, profile->found.items[i]);
        double depth;
        if (face->winding > 0 && (verdict.value == INFINITY || face->share < verdict.culprit) &&
            is_in_object(profile, found, face->share, at, ground, &depth))
            verdict = (NavVerdict){NAV_REASON_INSIDE_SOLID, face->share, depth};
    }
    return verdict;
}

/* For floor with no footing. If nothing is over it, it is the sliver that a wall takes. */
static NavVerdict blame_cover(const NavProfile *profile, uint32_t segment, double at, double ground)
{
    NavVerdict verdict = {NAV_REASON_NONE, 0, profile->limits->height};
    size_t found = nav_profile_find(profile, at - 2 * NAV_TOUCHING, at + 2 * NAV_TOUCHING,
                                    ground - NAV_COINCIDENT, ground + profile->limits->height);
    for (size_t i = 0; i < found; i++) {
        uint32_t index = profile->found.items[i];
        const NavFace *face = nav_profile_face(profile, index);
        double y;
        if (index == segment || !nav_segment_height(&profile->segments[index], at, &y))
            continue;
        double above = y - ground;
        if (fabs(above) <= NAV_COINCIDENT &&
            profile->segments[index].face < profile->segments[segment].face &&
            face->upness >= profile->limits->least_upness)
            return (NavVerdict){NAV_REASON_NO_SURFACE, face->share, 0};
        if (above > NAV_COINCIDENT &&
            above < nav_min(verdict.value, profile->limits->height - NAV_LIMIT_GRACE))
            verdict = (NavVerdict){NAV_REASON_HEADROOM, face->share, above};
    }
    return verdict;
}

NavVerdict nav_judge(const NavProfile *profile, uint32_t segment, const NavFooting *footing, double at)
{
    NAV_ASSERT(segment < profile->boxes.count && (!footing || footing->segment == segment));
    const NavFace *face = nav_profile_face(profile, segment);
    bool is_floor = face->upness >= profile->limits->least_upness;
    double y = profile->segments[segment].y[1];
    nav_segment_height(&profile->segments[segment], at, &y);
    NavVerdict cover = {NAV_REASON_NONE, face->share, 0};
    if (is_floor && !footing)
        cover = blame_cover(profile, segment, at, y);
    if (cover.reason == NAV_REASON_NO_SURFACE)
        return cover;

    if (profile->limits->has_bounds && !nav_profile_find_volume(profile, at, y, NAV_ROLE_BOUNDS))
        return (NavVerdict){NAV_REASON_OUTSIDE_BOUNDS, face->share, 0};
    if (profile->has_solids && nav_profile_is_in_solid(profile, at, y))
        return blame_solid(profile, at, y);
    const NavFace *volume = nav_profile_find_volume(profile, at, y, NAV_ROLE_VOLUME);
    const NavFace *marker = volume && face->area != NAV_AREA_NOT_WALKABLE ? volume : face;
    if (marker->area == NAV_AREA_NOT_WALKABLE)
        return (NavVerdict){NAV_REASON_AREA, marker->share, 0};
    return is_floor ? cover : (NavVerdict){NAV_REASON_SLOPE, face->share, nav_face_slope(face)};
}
