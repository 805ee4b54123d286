/* Answers "why not this point?". The meshes tell whether it is walkable, or which late stage removed it.
 * Otherwise the faces over it do. */
#include "base/error.h"
#include "mesh/locate.h"
#include "survey/survey.h"

/* In metres. A point on the very edge of a surface may miss it, so it is tried a little to each side. */
#define NUDGE 2e-5

/* The face that looks up and is nearest in height to a point in tile space, which it moves there; or NULL. Of
 * floors that coincide it is the one that the bake keeps, which is the first. */
static const NavFace *find_surface(NavFaces *faces, NavVec3 *point, double reach)
{
    const NavVec3 wanted = *point;
    NavBounds box = {{wanted.x, wanted.y - reach, wanted.z}, {wanted.x, wanted.y + reach, wanted.z}};
    const NavFace *nearest = NULL;
    for (size_t i = 0, count = nav_faces_find(faces, &box, NAV_FACE_FLOOR, NAV_FACE_OTHER); i < count; i++) {
        const NavFace *face = nav_found_face(faces, i);
        double y;
        if (face->normal_y <= 0 || !nav_face_height(face, wanted.x, wanted.z, &y) ||
            fabs(y - wanted.y) > reach ||
            (nearest && fabs(y - point->y) <= NAV_HEIGHT_EPSILON && nearest->kind == NAV_FACE_FLOOR))
            continue;
        nearest = face;
        reach = fabs(y - wanted.y);
        point->y = y;
    }
    return nearest;
}

/* Mesh that belongs to a surface above, as on a low block that stands on the floor, says nothing of this one.
 * Moves `place`, in lattice space, to the mesh. */
static NavPolygonRef find_mesh(NavSurvey *survey, int stage, NavVec3 *place)
{
    NavFaces *faces = &survey->context.faces;
    double ground = place->y;
    NavPolygonRef polygon = nav_mesh_locate(survey->meshes[stage], place, nav_survey_reach(survey));
    NavVec3 owner = nav_subtract(nav_lattice_to_world(*place, survey->tiling.cell_size), faces->origin);
    bool is_above = polygon && find_surface(faces, &owner, fabs(place->y - ground)) &&
                    owner.y + faces->origin.y > ground + NAV_MESH_TOLERANCE;
    return is_above ? 0 : polygon;
}

/* True if the bake made polygons here, whether or not they stayed. */
static bool classify_by_meshes(NavSurvey *survey, NavFinding *finding)
{
    NavVec3 place = nav_world_to_lattice(finding->position, survey->tiling.cell_size);
    for (int stage = NAV_MESH_CARVED; stage >= NAV_MESH_WHOLE; stage--) {
        const NavMesh *mesh = survey->meshes[stage];
        NavVec3 on_mesh = place;
        NavPolygonRef polygon = find_mesh(survey, stage, &on_mesh);
        if (!polygon)
            continue;
        if (stage == NAV_MESH_CARVED) {
            finding->reason = NAV_REASON_NONE;
            finding->position.y = on_mesh.y;
            finding->area = nav_area_of(mesh, polygon);
            finding->is_crouched = nav_is_crouch_ground(mesh, polygon);
        } else {
            finding->reason = nav_reason_for_stage(stage + 1);
            finding->value = nav_mesh_island_area(mesh, polygon);
        }
        return true;
    }
    return false;
}

static bool classify_surface(NavSurvey *survey, const NavFace *face, NavVec3 point, NavFinding *finding)
{
    finding->position.y = point.y + survey->context.faces.origin.y;
    finding->place = finding->position;
    finding->surface = finding->culprit = nav_survey_object(survey, face->bin);
    bool is_meshed = classify_by_meshes(survey, finding);
    if (is_meshed && finding->reason == NAV_REASON_NONE)
        return true;

    NavVerdict verdict = nav_classify_point(&survey->context.faces, face, point);
    if (verdict.reason == NAV_REASON_NONE || verdict.reason == NAV_REASON_NO_SURFACE)
        return is_meshed || nav_survey_find_nearest_obstacle(survey, face, point, finding);
    /* A bevel that the mesh steps over is not out for its slope. */
    if (is_meshed)
        return true;
    finding->reason = verdict.reason;
    finding->value = verdict.value;
    finding->culprit = nav_survey_object(survey, verdict.culprit);
    if (verdict.reason == NAV_REASON_HEADROOM || verdict.reason == NAV_REASON_INSIDE_SOLID)
        finding->place.y += verdict.value;
    return true;
}

static bool survey_point(NavSurvey *survey, double reach, NavFinding *finding)
{
    NavVec3 wanted = nav_world_to_cells(finding->position, 1 / survey->tiling.cell_size);
    NavSlot *slot = nav_baker_slot(survey->baker, nav_floor(wanted.x / NAV_TILE_CELLS),
                                   nav_floor(wanted.z / NAV_TILE_CELLS));
    if (!slot || slot->bins.count == 0)
        return true;
    if (!nav_survey_load(survey, slot))
        return false;
    NavFaces *faces = &survey->context.faces;
    for (int side = 0; side < NAV_SIDES; side++) {
        NavVec3 nudge = {side & 1 ? -NUDGE : NUDGE, 0, (side & 2 ? -NUDGE : NUDGE) / 2};
        NavVec3 point = nav_add(nav_subtract(finding->position, faces->origin), nudge);
        const NavFace *face = find_surface(faces, &point, reach);
        if (face)
            return classify_surface(survey, face, point, finding);
    }
    return true;
}

NavStatus nav_survey_point(NavSurvey *survey, NavVec3 point, double reach, NavFinding *finding,
                           NavError *error)
{
    if (!nav_is_finite(point) || !(reach >= 0))
        return nav_fail(error, NAV_ERROR_INVALID, "the point must be finite, and the reach not negative");
    NavFinding whole = {.reason = NAV_REASON_NO_SURFACE, .position = point, .place = point};
    if (nav_max(fabs(point.x), fabs(point.z)) <= NAV_MAX_PLAN_COORDINATE &&
        !survey_point(survey, reach, &whole))
        return nav_fail_memory(error);
    nav_write_sized(finding, finding->size, &whole, sizeof whole);
    return NAV_OK;
}

NavStatus nav_survey_face(NavSurvey *survey, NavVec3 point, NavVec3 normal, uint64_t object,
                          NavFinding *finding, NavError *error)
{
    /* In metres: how far the survey may find a steep face from where a ray met it. */
    const double reach = 0.02;
    /* The Y of a normal, under which its face is a wall. */
    const double upright = 0.01;
    if (!nav_is_finite(point) || !nav_is_finite(normal))
        return nav_fail(error, NAV_ERROR_INVALID, "the point and the normal must be finite");
    NavFinding whole = {
        .size = sizeof whole, .reason = NAV_REASON_NO_SURFACE, .position = point, .place = point};
    NavStatus status = normal.y >= upright ? nav_survey_point(survey, point, reach, &whole, error) : NAV_OK;
    if (status != NAV_OK)
        return status;
    if (whole.reason == NAV_REASON_NO_SURFACE) {
        /* A wall has no ground to survey, and neither has a lone sliver that its line misses. */
        whole.surface = whole.culprit = object;
        whole.value = nav_acos(nav_clamp(normal.y, -1, 1)) * (180 / NAV_PI);
        if (normal.y > -upright)
            whole.reason = whole.value > survey->meshes[NAV_MESH_CARVED]->settings.max_slope
                               ? NAV_REASON_SLOPE
                               : NAV_REASON_CLEARANCE;
    }
    nav_write_sized(finding, finding->size, &whole, sizeof whole);
    return NAV_OK;
}
