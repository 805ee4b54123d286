/* Cuts a face into rectangles of one reason each, and paints what the mesh leaves of them. */
#include "survey/paint.h"

#include <string.h>

enum {
    UNKNOWN = NAV_REASON_NONE,
    HIDDEN = NAV_REASON_NO_SURFACE,
    JUST_CHANGED = 0x80
};

/* Of nodes, both ends included. */
typedef struct Rectangle {
    int32_t x[2], z[2];
} Rectangle;

static const Rectangle EVERY_NODE = {{0, NAV_PAINT_NODES - 1}, {0, NAV_PAINT_NODES - 1}};

/* Each node stands for the cell round it, within the tile. */
static NavStatus paint_rectangle(NavPainting *self, const NavFace *face, Rectangle nodes, uint8_t reason)
{
    if (reason == HIDDEN)
        return NAV_OK;
    NavShape shape;
    shape.count = nav_distance_squared(face->corners[0], face->corners[3]) == 0 ? 3 : 4;
    for (size_t k = 0; k < shape.count; k++)
        shape.corners[k] = face->corners[face->is_clockwise ? shape.count - 1 - k : k];
    for (int axis = 0; axis < 2; axis++) {
        const int32_t *range = axis ? nodes.z : nodes.x;
        NavVec3 along = {!axis, 0, axis}, back = {-along.x, 0, -along.z};
        nav_shape_clip(&shape, (NavHalfSpace){back, -(self->origin[axis] + nav_max(range[0] - 0.5, 1))});
        nav_shape_clip(
            &shape, (NavHalfSpace){along, self->origin[axis] + nav_min(range[1] + 0.5, 1 + NAV_TILE_CELLS)});
    }
    for (size_t i = 0; i < shape.count; i++)
        shape.corners[i] = nav_cells_to_world(shape.corners[i], self->survey->tiling.cell_size);
    self->subtractor.kind = reason;
    return nav_subtract_from_shape(&self->subtractor, &shape);
}

static Rectangle nodes_round(const NavPainting *self, const NavFace *face)
{
    NavBounds bounds = nav_bounds_empty();
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        nav_bounds_add(&bounds, face->corners[k]);
    Rectangle nodes;
    for (int end = 0; end < 2; end++) {
        NavVec3 corner = end ? bounds.max : bounds.min;
        nodes.x[end] = nav_round(nav_clamp(corner.x - self->origin[0], 0, NAV_PAINT_NODES - 1));
        nodes.z[end] = nav_round(nav_clamp(corner.z - self->origin[1], 0, NAV_PAINT_NODES - 1));
    }
    return nodes;
}

/* Gives each unknown one of `count` nodes the reason of the last before it, or else of the first. */
static void fill_run(uint8_t *first, int32_t count, ptrdiff_t stride)
{
    uint8_t reason = UNKNOWN;
    for (int32_t i = 0; i < count && reason == UNKNOWN; i++)
        reason = first[i * stride];
    for (int32_t i = 0; i < count; i++)
        reason = first[i * stride] = first[i * stride] == UNKNOWN ? reason : first[i * stride];
}

static void fill_reasons(NavPainting *self, uint32_t latest, Rectangle nodes)
{
    int32_t width = nodes.x[1] - nodes.x[0] + 1, depth = nodes.z[1] - nodes.z[0] + 1;
    for (int32_t z = nodes.z[0]; z <= nodes.z[1]; z++)
        memset(&self->reasons[z][nodes.x[0]], UNKNOWN, (size_t)width);
    for (uint32_t i = latest; i; i = self->runs.items[i - 1].next) {
        NavReasonRun run = self->runs.items[i - 1];
        NAV_ASSERT(run.last < NAV_PAINT_NODES && run.line < NAV_PAINT_NODES);
        for (int node = run.first; node <= run.last; node++)
            self->reasons[run.axis ? node : run.line][run.axis ? run.line : node] = run.reason;
    }
    uint8_t *corner = (uint8_t *)self->reasons + nodes.z[0] * NAV_PAINT_NODES + nodes.x[0];
    for (int32_t z = 0; z < depth; z++)
        fill_run(corner + z * NAV_PAINT_NODES, width, 1);
    for (int32_t x = 0; x < width; x++)
        fill_run(corner + x, depth, NAV_PAINT_NODES);
}

static uint8_t reason_beside(const NavPainting *self, Rectangle nodes, int32_t x, int32_t z)
{
    for (int32_t row = nav_max_int(z - 1, nodes.z[0]); row <= nav_min_int(z + 1, nodes.z[1]); row++) {
        for (int32_t column = nav_max_int(x - 1, nodes.x[0]); column <= nav_min_int(x + 1, nodes.x[1]);
             column++) {
            uint8_t reason = self->reasons[row][column];
            if (reason != NAV_REASON_INSIDE_SOLID && !(reason & JUST_CHANGED))
                return reason | JUST_CHANGED;
        }
    }
    return NAV_REASON_INSIDE_SOLID;
}

/* Shrinks the ground that is inside a solid by one node, so that the solid hides its jagged edge. */
static void shrink_solid_reason(NavPainting *self, Rectangle nodes)
{
    for (int32_t z = nodes.z[0]; z <= nodes.z[1]; z++)
        for (int32_t x = nodes.x[0]; x <= nodes.x[1]; x++)
            if (self->reasons[z][x] == NAV_REASON_INSIDE_SOLID)
                self->reasons[z][x] = reason_beside(self, nodes, x, z);
    for (int32_t z = nodes.z[0]; z <= nodes.z[1]; z++)
        for (int32_t x = nodes.x[0]; x <= nodes.x[1]; x++)
            self->reasons[z][x] &= ~JUST_CHANGED;
}

/* Grows a rectangle of one reason from a node, and makes its nodes unknown again. */
static Rectangle take_rectangle(NavPainting *self, Rectangle nodes, int32_t x, int32_t z)
{
    Rectangle taken = {{x, x}, {z, z}};
    while (taken.x[1] < nodes.x[1] && self->reasons[z][taken.x[1] + 1] == self->reasons[z][x])
        taken.x[1]++;
    size_t width = (size_t)(taken.x[1] - x) + 1;
    while (taken.z[1] < nodes.z[1] &&
           memcmp(&self->reasons[z][x], &self->reasons[taken.z[1] + 1][x], width) == 0)
        taken.z[1]++;
    for (int32_t row = z; row <= taken.z[1]; row++)
        memset(&self->reasons[row][x], UNKNOWN, width);
    return taken;
}

NavStatus nav_paint_face(NavPainting *self, uint32_t index)
{
    const NavFace *face = &self->survey->context.slices.faces.items[index];
    const NavReasonRun *runs = self->runs.items;
    uint32_t latest = self->latest_runs[index], other = latest;
    while (other && runs[other - 1].reason == runs[latest - 1].reason)
        other = runs[other - 1].next;
    if (!other)
        return paint_rectangle(self, face, EVERY_NODE, runs[latest - 1].reason);

    Rectangle nodes = nodes_round(self, face);
    fill_reasons(self, latest, nodes);
    shrink_solid_reason(self, nodes);
    NavStatus status = NAV_OK;
    for (int32_t z = nodes.z[0]; z <= nodes.z[1]; z++) {
        for (int32_t x = nodes.x[0]; x <= nodes.x[1] && status == NAV_OK; x++) {
            uint8_t reason = self->reasons[z][x];
            if (reason != UNKNOWN)
                status = paint_rectangle(self, face, take_rectangle(self, nodes, x, z), reason);
        }
    }
    return status;
}
