#include "base/error.h"
#include "survey/paint.h"

#include <string.h>

static bool add_streak(NavPainting *self, uint32_t face, NavStreak streak)
{
    NavStreak *latest = self->streaks.count ? &self->streaks.items[self->streaks.count - 1] : NULL;
    if (latest && self->latest_streaks[face] == self->streaks.count && latest->line == streak.line &&
        latest->reason == streak.reason && latest->last + 1 == streak.first) {
        latest->last = streak.last;
        return true;
    }
    streak.next = self->latest_streaks[face];
    if (!nav_push(&self->subtractor.pool, &self->streaks, streak))
        return false;
    self->latest_streaks[face] = (uint32_t)self->streaks.count;
    return true;
}

/* Lines along Z only serve the faces that no line along X crosses. */
static bool wants_verdicts(const NavPainting *self, int axis, uint32_t index)
{
    const NavFace *face = &self->survey->shop.slices.faces.items[index];
    uint32_t latest = self->latest_streaks[index];
    return face->role == NAV_ROLE_GROUND && face->upness > NAV_WALL_UPNESS &&
           (!latest || self->streaks.items[latest - 1].axis == axis);
}

/* One verdict holds for the whole of a footing. */
static bool judge_segment(NavPainting *self, uint32_t index, int32_t line)
{
    const NavProfile *profile = &self->survey->shop.profile;
    const NavSegment *segment = &profile->segments[index];
    double origin = self->origin[profile->axis];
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
        const NavFooting *footing = self->footed.items[index] ? nav_find_footing(profile, index, at) : NULL;
        NavReason reason = nav_judge(profile, index, footing, at).reason;
        NavStreak streak = {0,
                            (uint8_t)profile->axis,
                            (uint8_t)line,
                            (uint8_t)node,
                            0,
                            reason == NAV_REASON_NONE ? NAV_REASON_CLEARANCE : reason};
        if (footing)
            node = nav_max_int(node, nav_min_int(nav_floor(footing->at[1] - origin), last));
        streak.last = (uint8_t)node;
        if (!add_streak(self, segment->face, streak))
            return false;
    }
    return true;
}

static bool judge_line(NavPainting *self, int axis, int32_t line)
{
    NavProfile *profile = &self->survey->shop.profile;
    const NavSlices *slices = &self->survey->shop.slices;
    if (!(line == 0
              ? nav_profile_load_line(profile, slices, axis, self->origin[!axis] - slices->first_node[!axis])
              : nav_profile_load_next_line(profile)))
        return false;
    uint32_t first = 0, count = (uint32_t)profile->boxes.count;
    while (first < count && !wants_verdicts(self, axis, profile->segments[first].face))
        first++;
    if (first == count)
        return true;
    if (!nav_profile_find_footings(profile) || !nav_resize(&self->subtractor.pool, &self->footed, count))
        return false;
    memset(self->footed.items, 0, count * sizeof *self->footed.items);
    for (size_t i = 0; i < profile->footings.count; i++)
        self->footed.items[profile->footings.items[i].segment] = true;
    for (uint32_t i = first; i < count; i++)
        if (wants_verdicts(self, axis, profile->segments[i].face) && !judge_segment(self, i, line))
            return false;
    return true;
}

static NavStatus paint_faces(NavPainting *self, NavSlot *slot)
{
    NavSurvey *survey = self->survey;
    if (!nav_survey_slice(survey, slot))
        return NAV_ERROR_NO_MEMORY;
    size_t face_count = survey->shop.slices.faces.count;
    self->latest_streaks = nav_pool_allocate_zeroed(&self->subtractor.pool, face_count, sizeof(uint32_t));
    self->reasons = nav_pool_allocate(&self->subtractor.pool, NAV_PAINT_NODES, NAV_PAINT_NODES);
    if (!self->latest_streaks || !self->reasons)
        return NAV_ERROR_NO_MEMORY;
    for (int axis = 0; axis < 2; axis++)
        for (int32_t line = 0; line < NAV_PAINT_NODES; line++)
            if (!judge_line(self, axis, line))
                return NAV_ERROR_NO_MEMORY;
    NavStatus status = NAV_OK;
    self->subtractor.cover = survey->meshes[NAV_MESH_WHOLE];
    for (uint32_t face = 0; face < face_count && status == NAV_OK; face++)
        if (self->latest_streaks[face])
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
        .subtractor = {.pool = {.allocator = survey->shop.pool.allocator},
                       .reach = nav_survey_reach(survey),
                       .painter = painter},
        .origin = {slot->x * NAV_TILE_CELLS - 1, slot->z * NAV_TILE_CELLS - 1},
    };
    NavStatus status = slot->shares.count > 0 ? paint_faces(&painting, slot) : NAV_OK;
    for (int stage = NAV_MESH_LARGE; stage < NAV_MESH_STAGES && status == NAV_OK; stage++)
        status = paint_removed(&painting, slot, stage);
    nav_pool_clear(&painting.subtractor.pool);
    return nav_survey_explain(status, error);
}
