/* The profile of a baked polygon along a line. */
#include "carve/cutting.h"

/* In cell units. Rounding and welding can leave a line outside its polygon, beside the ring that it follows.
 */
#define ROUNDING 3.0
/* In cell units. A bend this near the end of a line would only make a sliver. */
#define END_MARGIN 16.0

typedef struct Line {
    NavVertex a, b;
    double length, reach;
} Line;

static bool add_bend(NavCutting *cutting, const Line *line, double progress, double y, uint32_t vertex)
{
    double distance = progress / line->length;
    return distance < END_MARGIN || distance > line->length - END_MARGIN ||
           nav_push(cutting->pool, &cutting->bends, (NavBend){distance / line->length, y, vertex, false});
}

/* Each inner edge comes up twice, and counts when it leads from left to right. */
static bool add_bends_of(NavCutting *cutting, const Line *line, NavTriangle triangle)
{
    const NavVertex *vertices = cutting->tile->draft.vertices.items;
    double offsets[3], near = line->reach * line->length;
    for (int k = 0; k < 3; k++)
        offsets[k] = (double)nav_turn(line->a, line->b, vertices[triangle.corners[k]]);
    if (nav_min(nav_min(offsets[0], offsets[1]), offsets[2]) > near ||
        nav_max(nav_max(offsets[0], offsets[1]), offsets[2]) < -near)
        return true;
    for (int k = 0; k < 3; k++) {
        NavVertex p = vertices[triangle.corners[k]], q = vertices[triangle.corners[(k + 1) % 3]];
        double from = offsets[k], to = offsets[(k + 1) % 3],
               progress = (double)nav_progress(line->a, line->b, p);
        if (fabs(from) <= near && !add_bend(cutting, line, progress, p.y, triangle.corners[k]))
            return false;
        if (from <= 0 || to >= 0)
            continue;
        double share = from / (from - to);
        if (!add_bend(cutting, line, nav_lerp(progress, (double)nav_progress(line->a, line->b, q), share),
                      nav_lerp(p.y, q.y, share), NAV_NO_INDEX))
            return false;
    }
    return true;
}

/* A bit for each of the tile's 32 strips, on one axis, that is within `reach` of a range. */
static uint32_t strips_between(int32_t a, int32_t b, int32_t reach)
{
    enum {
        STRIP_UNITS = NAV_TILE_UNITS / 32
    };
    int32_t first = nav_max_int(nav_min_int(a, b) - reach, 0) / STRIP_UNITS,
            last = (nav_max_int(a, b) + reach) / STRIP_UNITS;
    return UINT32_MAX << nav_min_int(first, 31) & UINT32_MAX >> (31 - nav_min_int(last, 31));
}

static NavStrips strips_of(NavVertex a, NavVertex b, int32_t reach)
{
    return (NavStrips){strips_between(a.x, b.x, reach), strips_between(a.z, b.z, reach)};
}

bool nav_index_triangles(NavCutting *cutting)
{
    const NavDraft *draft = &cutting->tile->draft;
    if (!nav_resize(cutting->pool, &cutting->strips, draft->triangles.count))
        return false;
    for (size_t i = 0; i < draft->polygons.count; i++) {
        const NavDraftPolygon *polygon = &draft->polygons.items[i];
        for (uint32_t k = 0; cutting->fates.items[i] == NAV_FATE_REBUILT && k < polygon->triangle_count;
             k++) {
            const uint32_t *corners = draft->triangles.items[polygon->first_triangle + k].corners;
            const NavVertex *vertices = draft->vertices.items;
            NavStrips one = strips_of(vertices[corners[0]], vertices[corners[1]], 0),
                      other = strips_of(vertices[corners[0]], vertices[corners[2]], 0);
            cutting->strips.items[polygon->first_triangle + k] =
                (NavStrips){one.x | other.x, one.z | other.z};
        }
    }
    return true;
}

bool nav_find_bends(NavCutting *cutting, uint32_t polygon, NavVertex a, NavVertex b)
{
    const NavDraft *draft = &cutting->tile->draft;
    const NavDraftPolygon *source = &draft->polygons.items[polygon];
    Line line = {a, b, nav_length(b.x - a.x, b.z - a.z), ROUNDING + nav_weld_reach(cutting->tile->cell_size)};
    cutting->bends.count = 0;
    NavStrips near = strips_of(a, b, nav_ceil(line.reach));
    const NavStrips *strips = cutting->strips.items;
    for (uint32_t i = source->first_triangle, end = i + source->triangle_count; i < end; i++)
        if (((strips[i].x & near.x) != 0) & ((strips[i].z & near.z) != 0) &&
            !add_bends_of(cutting, &line, draft->triangles.items[i]))
            return false;
    return true;
}
