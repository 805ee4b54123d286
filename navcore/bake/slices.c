#include "bake/slices.h"

#include <string.h>

/* In cells. An edge that leans farther than this is found by the lines that it crosses. */
#define MAX_POST_LEAN 3.0
#define POST_WIDTH 0.25

typedef struct Slicer {
    NavPool *pool;
    NavSlices *slices;
    double cell_size;
    double low[2], high[2]; /* along each axis, what can affect the tile */
    NavVec3 shift;          /* taken from every corner */
    uint32_t share;
} Slicer;

typedef struct LineRange {
    int32_t first, end;
} LineRange;

/* An edge of a face, from its lower line to its higher one: the faces on both sides then agree on it. */
typedef struct Rail {
    double across, at, y, drift, rise;
    uint8_t edge;
} Rail;

static bool add_posts(Slicer *slicer, NavVec3 a, NavVec3 b)
{
    double lean = nav_length(b.x - a.x, b.z - a.z);
    if (lean > MAX_POST_LEAN || b.y - a.y <= 2 * lean * slicer->cell_size)
        return true;
    int pieces = 1 + (int)(lean / POST_WIDTH);
    if (!nav_reserve_more(slicer->pool, &slicer->slices->posts, (size_t)pieces))
        return false;
    for (int i = 0; i < pieces; i++) {
        NavVec3 middle = nav_mix(a, b, (i + 0.5) / pieces);
        double half = (b.y - a.y) / (2 * pieces);
        slicer->slices->posts.items[slicer->slices->posts.count++] =
            (NavPost){middle.x, middle.z, middle.y - half, middle.y + half, slicer->share};
    }
    return true;
}

static bool add_posts_of_face(Slicer *slicer, const NavFace *face, bool is_closed)
{
    for (int i = 0; i < 3; i++) {
        NavVec3 a = face->corners[i], b = face->corners[i == 2 ? 0 : i + 1];
        if (fabs(a.x - b.x) > MAX_POST_LEAN || fabs(a.z - b.z) > MAX_POST_LEAN || a.y == b.y)
            continue;
        /* In a closed part another face has the same edge, running the other way. */
        if (a.y < b.y ? !add_posts(slicer, a, b) : !is_closed && !add_posts(slicer, b, a))
            return false;
    }
    return true;
}

/* A line through a face's lowest corner crosses it, and one through its highest does not. */
static LineRange lines_crossing(const NavSlices *slices, const NavFace *face, int axis)
{
    double a = nav_across(face->corners[0], axis), b = nav_across(face->corners[1], axis);
    double c = nav_across(face->corners[2], axis);
    int32_t first = slices->first_node[!axis];
    return (LineRange){nav_max_int(nav_ceil(nav_min(a, nav_min(b, c))), first),
                       nav_min_int(nav_ceil(nav_max(a, nav_max(b, c))), first + slices->side)};
}

/* Notes the face's lines as differences between one line's count and the next's. */
static bool count_crossings(NavSlices *slices, const NavFace *face)
{
    bool crosses = false;
    for (int axis = 0; axis < 2; axis++) {
        LineRange range = lines_crossing(slices, face, axis);
        if (range.first >= range.end)
            continue;
        NavLine *lines = slices->lines.items + axis * slices->side;
        lines[range.first - slices->first_node[!axis]].count++;
        lines[range.end - slices->first_node[!axis]].count--;
        crosses = true;
    }
    return crosses;
}

static bool add_faces(Slicer *slicer, const NavShare *share)
{
    const NavPlacement *placement = share->placement;
    const NavGeometry *geometry = placement->geometry;
    NavSlices *slices = slicer->slices;
    double cells_per_metre = 1 / slicer->cell_size;
    if (!nav_reserve_more(slicer->pool, &slices->faces, share->triangle_count))
        return false;
    for (size_t i = 0; i < share->triangle_count; i++) {
        size_t triangle = share->triangles ? share->triangles[i] : i;
        NavFace *face = &slices->faces.items[slices->faces.count];
        NavVec3 world[3];
        for (int k = 0; k < 3; k++) {
            NavVec3 local = geometry->vertices[geometry->indices[3 * triangle + k]];
            world[k] = nav_transform_point(placement->transform, local);
            face->corners[k] = nav_subtract(nav_to_grid(world[k], cells_per_metre), slicer->shift);
        }
        NavVec3 normal = nav_cross(nav_subtract(world[1], world[0]), nav_subtract(world[2], world[0]));
        double size = sqrt(nav_dot(normal, normal));
        if (size == 0)
            continue;
        bool is_closed = geometry->bounds_solid[triangle];
        face->upness = (placement->mirrored ? -normal.y : normal.y) / size;
        face->winding = (int8_t)(is_closed ? (face->upness > 0) - (face->upness < 0) : 0);
        face->area = placement->area;
        face->share = slicer->share;
        face->role = placement->role;
        if (face->role == NAV_ROLE_GROUND && fabs(face->upness) < 0.5 &&
            !add_posts_of_face(slicer, face, is_closed))
            return false;
        slices->faces.count += count_crossings(slices, face);
    }
    return true;
}

static inline Rail rail_between(const NavFace *face, int from, int to, int axis)
{
    NavVec3 a = face->corners[from], b = face->corners[to];
    double per_line = 1 / (nav_across(b, axis) - nav_across(a, axis));
    return (Rail){nav_across(a, axis),
                  nav_along(a, axis),
                  a.y,
                  (nav_along(b, axis) - nav_along(a, axis)) * per_line,
                  (b.y - a.y) * per_line,
                  (uint8_t)(3 - from - to)};
}

static inline void slice_between(Slicer *slicer, uint32_t face, int axis, LineRange range, const Rail *a,
                                 const Rail *b)
{
    NavSlices *slices = slicer->slices;
    NavLine *line = &slices->lines.items[axis * slices->side + range.first - slices->first_node[!axis]];
    double low = slicer->low[axis], high = slicer->high[axis];
    for (int32_t across = range.first; across < range.end; across++, line++) {
        double along_a = across - a->across, along_b = across - b->across;
        double at_a = a->at + along_a * a->drift, at_b = b->at + along_b * b->drift;
        if (nav_max(at_a, at_b) < low || nav_min(at_a, at_b) > high)
            continue;
        NavSegment *segment = &slices->segments.items[line->first + line->count++];
        int end_a = at_a > at_b, end_b = !end_a;
        segment->at[end_a] = at_a;
        segment->at[end_b] = at_b;
        segment->y[end_a] = a->y + along_a * a->rise;
        segment->y[end_b] = b->y + along_b * b->rise;
        segment->edges[end_a] = a->edge;
        segment->edges[end_b] = b->edge;
        segment->face = face;
    }
}

static inline void slice_face(Slicer *slicer, uint32_t index, int axis)
{
    const NavFace *face = &slicer->slices->faces.items[index];
    LineRange range = lines_crossing(slicer->slices, face, axis);
    if (range.first >= range.end)
        return;
    double a = nav_across(face->corners[0], axis), b = nav_across(face->corners[1], axis);
    double c = nav_across(face->corners[2], axis);
    int order[3] = {0};
    order[(b < a) + (c < a)] = 0;
    order[(a <= b) + (c < b)] = 1;
    order[(a <= c) + (b <= c)] = 2;

    int32_t bend = nav_ceil(nav_across(face->corners[order[1]], axis));
    Rail longest = rail_between(face, order[0], order[2], axis);
    if (range.first < bend) {
        Rail lower = rail_between(face, order[0], order[1], axis);
        slice_between(slicer, index, axis, (LineRange){range.first, nav_min_int(bend, range.end)}, &longest,
                      &lower);
    }
    if (bend < range.end) {
        Rail upper = rail_between(face, order[1], order[2], axis);
        slice_between(slicer, index, axis, (LineRange){nav_max_int(bend, range.first), range.end}, &longest,
                      &upper);
    }
}

/* Turns the differences of count_crossings() into room for each line's segments. */
static bool make_room(NavPool *pool, NavSlices *slices)
{
    size_t crossing = 0, total = 0;
    for (size_t i = 0; i < slices->lines.count; i++) {
        crossing += slices->lines.items[i].count;
        slices->lines.items[i] = (NavLine){total, 0};
        total += crossing;
    }
    return nav_resize(pool, &slices->segments, total);
}

static bool slice(Slicer *slicer, const NavShare *const *shares, size_t share_count)
{
    NavSlices *slices = slicer->slices;
    slices->faces.count = slices->segments.count = slices->posts.count = 0;
    if (!nav_resize(slicer->pool, &slices->lines, 2 * (size_t)slices->side + 1))
        return false;
    memset(slices->lines.items, 0, slices->lines.count * sizeof(NavLine));

    for (slicer->share = 0; slicer->share < share_count; slicer->share++)
        if (!add_faces(slicer, shares[slicer->share]))
            return false;
    if (!make_room(slicer->pool, slices))
        return false;
    for (uint32_t i = 0; i < slices->faces.count; i++)
        slice_face(slicer, i, 0);
    for (uint32_t i = 0; i < slices->faces.count; i++)
        slice_face(slicer, i, 1);
    return true;
}

bool nav_slice_tile(NavPool *pool, NavGrid grid, const NavShare *const *shares, size_t share_count,
                    NavSlices *slices)
{
    Slicer slicer = {.pool = pool, .slices = slices, .cell_size = grid.cell_size};
    for (int axis = 0; axis < 2; axis++) {
        int32_t corner = (axis ? shares[0]->tile_z : shares[0]->tile_x) * NAV_TILE_CELLS;
        slices->first_node[axis] = corner - grid.apron;
        slicer.low[axis] = corner - nav_grid_reach(grid);
        slicer.high[axis] = corner + NAV_TILE_CELLS + nav_grid_reach(grid);
    }
    slices->side = NAV_TILE_CELLS + 1 + 2 * grid.apron;
    return slice(&slicer, shares, share_count);
}

bool nav_slice_spot(NavPool *pool, NavGrid grid, const NavShare *const *shares, size_t share_count,
                    NavVec3 place, NavSlices *slices)
{
    double reach = nav_grid_reach(grid);
    Slicer slicer = {pool, slices, grid.cell_size, {-reach, -reach}, {reach, reach}, {place.x, 0, place.z},
                     0};
    slices->first_node[0] = slices->first_node[1] = 0;
    slices->side = 1;
    return slice(&slicer, shares, share_count);
}

size_t nav_slices_size(const NavSlices *slices)
{
    size_t segments = 0;
    for (size_t i = 0; i < slices->lines.count; i++)
        segments += slices->lines.items[i].count;
    return sizeof *slices + slices->faces.count * sizeof(NavFace) + slices->posts.count * sizeof(NavPost) +
           slices->lines.count * sizeof(NavLine) + segments * sizeof(NavSegment);
}

NavSlices *nav_slices_copy(const NavSlices *slices, const NavAllocator *allocator)
{
    NavSlices *copy = allocator->allocate(allocator->user, nav_slices_size(slices));
    if (!copy)
        return NULL;
    *copy = *slices;
    copy->faces.items = (NavFace *)(copy + 1);
    copy->posts.items = (NavPost *)(copy->faces.items + slices->faces.count);
    copy->lines.items = (NavLine *)(copy->posts.items + slices->posts.count);
    copy->segments.items = (NavSegment *)(copy->lines.items + slices->lines.count);
    memcpy(copy->faces.items, slices->faces.items, slices->faces.count * sizeof(NavFace));
    if (slices->posts.count)
        memcpy(copy->posts.items, slices->posts.items, slices->posts.count * sizeof(NavPost));
    copy->segments.count = 0;
    for (size_t i = 0; i < slices->lines.count; i++) {
        NavLine line = slices->lines.items[i];
        memcpy(copy->segments.items + copy->segments.count, slices->segments.items + line.first,
               line.count * sizeof(NavSegment));
        copy->lines.items[i] = (NavLine){copy->segments.count, line.count};
        copy->segments.count += line.count;
    }
    return copy;
}
