/* Classifies a tile's scanlines node by node, and paints its faces and what the last stages removed. */
#include "base/error.h"
#include "survey/paint.h"

#include <string.h>

static bool add_run(NavPainting *self, uint32_t face, NavReasonRun run)
{
    NavReasonRun *latest = self->runs.count ? &self->runs.items[self->runs.count - 1] : NULL;
    if (latest && self->latest_runs[face] == self->runs.count && latest->line == run.line &&
        latest->reason == run.reason && latest->last + 1 == run.first) {
        latest->last = run.last;
        return true;
    }
    run.next = self->latest_runs[face];
    if (!nav_push(&self->subtractor.pool, &self->runs, run))
        return false;
    self->latest_runs[face] = (uint32_t)self->runs.count;
    return true;
}

/* Lines along Z only serve the faces that no line along X crosses. */
static bool wants_verdicts(const NavPainting *self, int axis, uint32_t index)
{
    const NavFace *face = &self->survey->context.slices.faces.items[index];
    uint32_t latest = self->latest_runs[index];
    return face->role == NAV_ROLE_GROUND && face->normal_y > NAV_WALL_NORMAL_Y &&
           (!latest || self->runs.items[latest - 1].axis == axis);
}

/* One verdict holds for the whole of a span. */
static bool classify_segment(NavPainting *self, uint32_t index, int32_t line)
{
    const NavScanline *scanline = &self->survey->context.scanline;
    const NavSegment *segment = &scanline->segments[index];
    double origin = self->origin[scanline->axis];
    double from = nav_max(segment->at[0] - origin, 0),
           to = nav_min(segment->at[1] - origin, NAV_PAINT_NODES - 1);
    if (from >= to)
        return true;
    int32_t first = nav_ceil(from), last = nav_floor(to);
    bool has_node = first <= last;
    if (!has_node)
        first = last = nav_round((from + to) / 2);
    for (int32_t node = first; node <= last; node++) {
        double at = origin + (has_node ? node : (from + to) / 2);
        const NavSpan *span = self->has_span.items[index] ? nav_find_span(scanline, index, at) : NULL;
        NavReason reason = nav_classify_point(scanline, index, span, at).reason;
        NavReasonRun run = {0,
                            (uint8_t)scanline->axis,
                            (uint8_t)line,
                            (uint8_t)node,
                            0,
                            reason == NAV_REASON_NONE ? NAV_REASON_CLEARANCE : reason};
        if (span)
            node = nav_max_int(node, nav_min_int(nav_floor(span->at[1] - origin), last));
        run.last = (uint8_t)node;
        if (!add_run(self, segment->face, run))
            return false;
    }
    return true;
}

static bool classify_line(NavPainting *self, int axis, int32_t line)
{
    NavScanline *scanline = &self->survey->context.scanline;
    const NavSlices *slices = &self->survey->context.slices;
    if (!(line == 0 ? nav_scanline_load_line(scanline, slices, axis,
                                             self->origin[!axis] - slices->first_node[!axis])
                    : nav_scanline_load_next_line(scanline)))
        return false;
    uint32_t first = 0, count = (uint32_t)scanline->boxes.count;
    while (first < count && !wants_verdicts(self, axis, scanline->segments[first].face))
        first++;
    if (first == count)
        return true;
    if (!nav_scanline_find_spans(scanline) || !nav_resize(&self->subtractor.pool, &self->has_span, count))
        return false;
    memset(self->has_span.items, 0, count * sizeof *self->has_span.items);
    for (size_t i = 0; i < scanline->spans.count; i++)
        self->has_span.items[scanline->spans.items[i].segment] = true;
    for (uint32_t i = first; i < count; i++)
        if (wants_verdicts(self, axis, scanline->segments[i].face) && !classify_segment(self, i, line))
            return false;
    return true;
}

static NavStatus paint_faces(NavPainting *self, NavSlot *slot)
{
    NavSurvey *survey = self->survey;
    if (!nav_survey_slice(survey, slot))
        return NAV_ERROR_NO_MEMORY;
    size_t face_count = survey->context.slices.faces.count;
    self->latest_runs = nav_pool_allocate_zeroed(&self->subtractor.pool, face_count, sizeof(uint32_t));
    self->reasons = nav_pool_allocate(&self->subtractor.pool, NAV_PAINT_NODES, NAV_PAINT_NODES);
    if (!self->latest_runs || !self->reasons)
        return NAV_ERROR_NO_MEMORY;
    for (int axis = 0; axis < 2; axis++)
        for (int32_t line = 0; line < NAV_PAINT_NODES; line++)
            if (!classify_line(self, axis, line))
                return NAV_ERROR_NO_MEMORY;
    NavStatus status = NAV_OK;
    self->subtractor.cover = survey->meshes[NAV_MESH_WHOLE];
    for (uint32_t face = 0; face < face_count && status == NAV_OK; face++)
        if (self->latest_runs[face])
            status = nav_paint_face(self, face);
    return status;
}

/* What one of the bake's last stages, or carving, took from the polygons. */
static NavStatus paint_removed(NavPainting *self, const NavSlot *slot, int stage)
{
    const NavMesh *before = self->survey->meshes[stage - 1], *after = self->survey->meshes[stage];
    const NavTile *tile = nav_mesh_tile_at(before, slot->x, slot->z);
    if (!tile || tile == nav_mesh_tile_at(after, slot->x, slot->z))
        return NAV_OK;
    self->subtractor.cover = after;
    self->subtractor.kind = nav_reason_for_stage(stage);
    return nav_subtract_from_tile(&self->subtractor, before, nav_mesh_seek_tile(before, slot->x, slot->z));
}

NavStatus nav_survey_paint_block(NavSurvey *survey, size_t block, NavPainter painter, NavError *error)
{
    if (block >= nav_survey_block_count(survey))
        return nav_fail(error, NAV_ERROR_INVALID, "there is no block %zu", block);
    NavSlot *slot = survey->baker->slots.items[block];
    NavPainting painting = {
        .survey = survey,
        .subtractor = {.pool = {.allocator = survey->context.pool.allocator},
                       .reach = nav_survey_reach(survey),
                       .painter = painter},
        .origin = {slot->x * NAV_TILE_CELLS - 1, slot->z * NAV_TILE_CELLS - 1},
    };
    NavStatus status = slot->bins.count > 0 ? paint_faces(&painting, slot) : NAV_OK;
    for (int stage = NAV_MESH_LARGE; stage < NAV_MESH_STAGES && status == NAV_OK; stage++)
        status = paint_removed(&painting, slot, stage);
    nav_pool_clear(&painting.subtractor.pool);
    return nav_survey_explain(status, error);
}
