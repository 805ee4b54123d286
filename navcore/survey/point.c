/* Answers "why not this point?". The meshes tell whether it is walkable, or which late stage removed it.
 * Otherwise a scanline through the point is sliced and given spans like any of the bake's. */
#include "base/error.h"
#include "mesh/locate.h"
#include "survey/survey.h"

/* In cells. A line along the very edge of a surface may miss it, so it is tried a little to each side. */
#define NUDGE 1e-4

/* The upward segment nearest to a height at the scanline's origin, or -1. Of floors that coincide it is the
 * one that the bake keeps, which is the first. */
static int64_t find_surface(const NavScanline *scanline, double y, double reach, double *height)
{
    int64_t nearest = -1;
    double least = reach;
    for (uint32_t i = 0; i < scanline->boxes.count; i++) {
        double here;
        if (nav_scanline_face(scanline, i)->normal_y <= 0 ||
            !nav_segment_height(&scanline->segments[i], 0, &here) || fabs(here - y) > least)
            continue;
        if (nearest >= 0 && fabs(here - *height) <= NAV_HEIGHT_EPSILON &&
            nav_scanline_face(scanline, (uint32_t)nearest)->normal_y >= scanline->limits->min_normal_y)
            continue;
        nearest = i;
        least = fabs(here - y);
        *height = here;
    }
    return nearest;
}

/* Mesh that belongs to a surface above, as on a low block that stands on the floor, says nothing of this one.
 * Moves `place`, in lattice space, to the mesh. */
static NavPolygonRef find_mesh(const NavSurvey *survey, int stage, NavVec3 *place)
{
    double ground = place->y, owner = ground;
    NavPolygonRef polygon = nav_mesh_locate(survey->meshes[stage], place, nav_survey_reach(survey), 0);
    if (polygon)
        find_surface(&survey->context.scanline, place->y, fabs(place->y - ground), &owner);
    return owner <= ground + NAV_MESH_TOLERANCE ? polygon : 0;
}

/* True if the bake made polygons here, whether or not they stayed. */
static bool classify_by_meshes(const NavSurvey *survey, NavFinding *finding)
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
            finding->area = nav_tile_of(mesh, polygon)->data.polygons.items[(uint32_t)polygon].area_id;
        } else {
            finding->reason = nav_reason_for_stage(stage + 1);
            finding->value = nav_mesh_island_area(mesh, polygon);
        }
        return true;
    }
    return false;
}

static bool classify_surface(NavSurvey *survey, NavSlot *slot, uint32_t segment, NavVec3 place,
                             NavFinding *finding)
{
    const NavScanline *scanline = &survey->context.scanline;
    finding->position.y = place.y;
    finding->place = finding->position;
    finding->surface = finding->culprit =
        slot->bins.items[nav_scanline_face(scanline, segment)->bin]->placement->id;
    bool is_meshed = classify_by_meshes(survey, finding);
    if (is_meshed && finding->reason == NAV_REASON_NONE)
        return true;

    NavVerdict verdict = nav_classify_point(scanline, segment, nav_find_span(scanline, segment, 0), 0);
    if (verdict.reason == NAV_REASON_NONE || verdict.reason == NAV_REASON_NO_SURFACE)
        return is_meshed || nav_survey_find_nearest_obstacle(survey, slot, place, finding);
    /* A bevel that the mesh steps over is not out for its slope. */
    if (is_meshed)
        return true;
    finding->reason = verdict.reason;
    finding->value = verdict.value;
    finding->culprit = slot->bins.items[verdict.culprit]->placement->id;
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
    NavScanline *scanline = &survey->context.scanline;
    nav_slot_sort_bins(slot);
    for (int side = 0; side < NAV_SIDES; side++) {
        NavVec3 place = {wanted.x + (side & 1 ? -NUDGE : NUDGE), wanted.y,
                         wanted.z + (side & 2 ? -NUDGE : NUDGE) / 2};

        if (!nav_slice_point(&survey->context.pool, survey->tiling, slot->bins.items, slot->bins.count, place,
                             &survey->point_slices) ||
            !nav_scanline_load_line(scanline, &survey->point_slices, 0, 0) ||
            !nav_scanline_find_spans(scanline))
            return false;
        int64_t segment = find_surface(scanline, wanted.y, reach, &place.y);
        if (segment >= 0)
            return classify_surface(survey, slot, (uint32_t)segment, place, finding);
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
