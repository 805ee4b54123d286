/* Names the limit that a point of a face breaks, with the numbers and the object to blame. */
#include "survey/survey.h"

/* Whether one object's tops and undersides, among the faces found, hold a point. `depth` is how far under its
 * top. */
static bool is_in_object(const NavFaces *faces, uint32_t bin, NavVec3 point, double *depth)
{
    int winding = 0;
    *depth = INFINITY;
    for (size_t i = 0; i < faces->found.count; i++) {
        const NavFace *face = nav_found_face(faces, i);
        double y;
        if (face->bin != bin || !nav_face_height(face, point.x, point.z, &y) ||
            y <= point.y + NAV_HEIGHT_EPSILON)
            continue;
        winding += nav_face_winding(face);
        if (nav_face_winding(face) > 0)
            *depth = nav_min(*depth, y - point.y);
    }
    return winding > 0;
}

/* Of several solids round a point, the one with the first bin is blamed. */
static NavVerdict blame_solid(const NavFaces *faces, NavVec3 point)
{
    NavVerdict verdict = {NAV_REASON_INSIDE_SOLID, 0, INFINITY};
    for (size_t i = 0; i < faces->found.count; i++) {
        const NavFace *face = nav_found_face(faces, i);
        double depth;
        if (nav_face_winding(face) > 0 && (verdict.value == INFINITY || face->bin < verdict.culprit) &&
            is_in_object(faces, face->bin, point, &depth))
            verdict = (NavVerdict){NAV_REASON_INSIDE_SOLID, face->bin, depth};
    }
    return verdict;
}

/* Finds what is over a point of a face. */
static NavVerdict look_up(NavFaces *faces, const NavFace *own, NavVec3 point)
{
    NavBounds box = {{point.x, point.y - NAV_HEIGHT_EPSILON, point.z}, {point.x, INFINITY, point.z}};
    NavVerdict verdict = {NAV_REASON_NONE, own->bin, faces->limits->height};
    int winding = 0;
    for (size_t i = 0, count = nav_faces_find(faces, &box, NAV_FACE_FLOOR, NAV_FACE_OTHER); i < count; i++) {
        const NavFace *face = nav_found_face(faces, i);
        double y;
        if (face == own || !nav_face_height(face, point.x, point.z, &y))
            continue;
        double above = y - point.y;
        if (fabs(above) <= NAV_HEIGHT_EPSILON && face < own && face->kind == NAV_FACE_FLOOR &&
            own->kind == NAV_FACE_FLOOR)
            return (NavVerdict){NAV_REASON_NO_SURFACE, face->bin, 0};
        winding += above > NAV_HEIGHT_EPSILON ? nav_face_winding(face) : 0;
        if (above > NAV_HEIGHT_EPSILON && above < verdict.value)
            verdict = (NavVerdict){NAV_REASON_HEADROOM, face->bin, above};
    }
    if (winding > 0)
        return blame_solid(faces, point);
    const NavFace *shell = nav_column_shell(faces, own, point);
    double y;
    return shell && nav_face_height(shell, point.x, point.z, &y)
               ? (NavVerdict){NAV_REASON_INSIDE_SOLID, shell->bin, y - point.y}
               : verdict;
}

NavVerdict nav_classify_point(NavFaces *faces, const NavFace *face, NavVec3 point)
{
    NavVerdict cover = look_up(faces, face, point);
    if (cover.reason == NAV_REASON_NO_SURFACE)
        return cover;
    if (faces->limits->has_bounds && !nav_column_volume(faces, point, NAV_FACE_BOUNDS))
        return (NavVerdict){NAV_REASON_OUTSIDE_BOUNDS, face->bin, 0};
    if (cover.reason == NAV_REASON_INSIDE_SOLID)
        return cover;
    const NavFace *volume = faces->has_areas ? nav_column_volume(faces, point, NAV_FACE_VOLUME) : NULL;
    const NavFace *marker = volume && face->area != NAV_AREA_NOT_WALKABLE ? volume : face;
    if (marker->area == NAV_AREA_NOT_WALKABLE)
        return (NavVerdict){NAV_REASON_AREA, marker->bin, 0};
    return face->kind == NAV_FACE_FLOOR ? cover
                                        : (NavVerdict){NAV_REASON_SLOPE, face->bin, nav_face_slope(face)};
}
