/* Answers "what is rejected?". The mesh is subtracted from each face that looks up, and what is left is
 * halved until each part has one reason. Then come the polygons that the last stages removed. */
#include "base/error.h"
#include "survey/subtract.h"
#include "survey/survey.h"

#include <string.h>

/* The Y of the normal of a face that no slope limit lets pass. */
#define WALL_NORMAL_Y 0.08
/* In cells: a larger part is halved even if its corners agree. */
#define MAX_PART 4

enum {
    HIDDEN = NAV_REASON_NO_SURFACE,
    PAINTED = -1 /* it had several reasons, and its parts have been painted */
};

typedef struct Painting {
    NavSurvey *survey;
    NavSubtractor subtractor;
    NavPainter painter; /* the caller's */
    const NavFace *face;
    bool is_cancelled;
} Painting;

static int reason_at(const Painting *self, NavVec3 world)
{
    NavFaces *faces = &self->survey->context.faces;
    NavReason reason = nav_classify_point(faces, self->face, nav_subtract(world, faces->origin)).reason;
    return reason == NAV_REASON_NONE ? NAV_REASON_CLEARANCE : (int)reason;
}

static void paint(Painting *self, const NavShape *shape, int reason)
{
    if (reason != HIDDEN && reason != PAINTED && !self->is_cancelled)
        self->is_cancelled =
            !self->painter.paint(self->painter.user, (uint32_t)reason, shape->corners, shape->count);
}

/* Gives the reason in the middle of a shape, or else one that will be seen. False if its corners differ. */
static bool sample_shape(const Painting *self, const NavShape *shape, int *reason)
{
    NavVec3 middle = shape->corners[0];
    for (size_t i = 1; i < shape->count; i++)
        middle = nav_mix(middle, shape->corners[i], 1 / (double)(i + 1));
    *reason = reason_at(self, middle);
    for (size_t i = 0; i < shape->count; i++) {
        if (nav_plan_distance(middle, shape->corners[i]) < self->survey->tiling.cell_size / 4)
            continue;
        int other = reason_at(self, nav_mix(middle, shape->corners[i], 0.95));
        if (other == *reason)
            continue;
        /* A solid then hides the jagged edge between them. */
        *reason = *reason == NAV_REASON_INSIDE_SOLID ? other : *reason;
        return false;
    }
    return true;
}

/* Returns a shape's one reason, for the caller to paint, or PAINTED. */
static int classify_shape(Painting *self, const NavShape *shape)
{
    NavBounds bounds = nav_bounds_empty();
    for (size_t i = 0; i < shape->count; i++)
        nav_bounds_add(&bounds, shape->corners[i]);
    NavVec3 size = nav_subtract(bounds.max, bounds.min), axis = {size.x > size.z, 0, size.x <= size.z};
    double cells = nav_dot(size, axis) / self->survey->tiling.cell_size;
    int reasons[2] = {HIDDEN, HIDDEN};
    if (shape->count < 3 || self->is_cancelled ||
        (cells <= MAX_PART && (sample_shape(self, shape, reasons) || cells <= 1)))
        return reasons[0];
    NavShape halves[2];
    for (int k = 0; k < 2; k++) {
        halves[k].count = shape->count;
        memcpy(halves[k].corners, shape->corners, shape->count * sizeof *shape->corners);
        NavVec3 normal = {k ? -axis.x : axis.x, 0, k ? -axis.z : axis.z};
        nav_shape_clip(&halves[k],
                       (NavHalfSpace){normal, nav_dot(normal, nav_mix(bounds.min, bounds.max, 0.5))});
        reasons[k] = classify_shape(self, &halves[k]);
    }
    if (reasons[0] == reasons[1])
        return reasons[0];
    paint(self, &halves[0], reasons[0]);
    paint(self, &halves[1], reasons[1]);
    return PAINTED;
}

static bool take_uncovered(void *user, uint32_t kind, const NavVec3 *corners, size_t count)
{
    (void)kind;
    Painting *self = user;
    NavShape shape;
    shape.count = count;
    memcpy(shape.corners, corners, count * sizeof *corners);
    paint(self, &shape, classify_shape(self, &shape));
    return !self->is_cancelled;
}

static NavStatus paint_face(Painting *self, const NavFace *face)
{
    const NavFaces *faces = &self->survey->context.faces;
    NavShape shape;
    shape.count = (size_t)nav_face_corner_count(face);
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        shape.corners[k] = nav_face_corner(face, k);
    for (int side = 0; side < NAV_SIDES; side++)
        nav_shape_clip(&shape, (NavHalfSpace){{nav_side_x(side), 0, nav_side_z(side)},
                                              side < NAV_MINUS_X ? faces->size : 0});
    for (size_t i = 0; i < shape.count; i++)
        shape.corners[i] = nav_add(shape.corners[i], faces->origin);
    self->face = face;
    return nav_subtract_from_shape(&self->subtractor, &shape);
}

static NavStatus paint_faces(Painting *self, NavSlot *slot)
{
    const NavFaces *faces = &self->survey->context.faces;
    NavStatus status = nav_survey_load(self->survey, slot) ? NAV_OK : NAV_ERROR_NO_MEMORY;
    self->subtractor.cover = self->survey->meshes[NAV_MESH_WHOLE];
    self->subtractor.painter = (NavPainter){take_uncovered, self};
    for (size_t i = 0; status == NAV_OK && i < faces->all.count; i++)
        if (faces->all.items[i].kind < NAV_FACE_VOLUME && faces->all.items[i].normal_y > WALL_NORMAL_Y)
            status = paint_face(self, &faces->all.items[i]);
    self->subtractor.painter = self->painter;
    return status;
}

/* What one of the bake's last stages, or carving, took from the polygons. */
static NavStatus paint_removed(Painting *self, const NavSlot *slot, int stage)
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
    Painting painting = {
        .survey = survey,
        .subtractor = {.pool = {.allocator = survey->context.pool.allocator},
                       .reach = nav_survey_reach(survey),
                       .painter = painter},
        .painter = painter,
    };
    NavStatus status = slot->bins.count > 0 ? paint_faces(&painting, slot) : NAV_OK;
    for (int stage = NAV_MESH_LARGE; stage < NAV_MESH_STAGES && status == NAV_OK; stage++)
        status = paint_removed(&painting, slot, stage);
    nav_pool_clear(&painting.subtractor.pool);
    return nav_survey_explain(status, error);
}
