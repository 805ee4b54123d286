/* Samples the height of a baked polygon's detail mesh along a line, wherever its slope changes. */
#include "carve/cut-tile.h"

/* In cell units. Rounding and welding can leave a line outside its polygon, beside the ring that it
 * follows. */
#define ROUNDING 3.0
/* In cell units. A sample this near the end of a line would only make a sliver. */
#define END_MARGIN 16.0

typedef struct Line {
    NavVertex a, b;
    double length, reach;
} Line;

static bool add_sample(NavCutContext *context, const Line *line, double progress, double y, uint32_t vertex)
{
    double distance = progress / line->length;
    return distance < END_MARGIN || distance > line->length - END_MARGIN ||
           nav_push(context->pool, &context->samples,
                    (NavHeightSample){distance / line->length, y, vertex, false});
}

/* Each inner edge comes up twice, and counts when it leads from left to right. */
static bool add_samples_of(NavCutContext *context, const Line *line, NavTriangle triangle)
{
    const NavVertex *vertices = context->tile->data.vertices.items;
    double offsets[3], near = line->reach * line->length;
    for (int k = 0; k < 3; k++)
        offsets[k] = (double)nav_turn(line->a, line->b, vertices[triangle.corners[k]]);
    if (nav_min(nav_min(offsets[0], offsets[1]), offsets[2]) > near ||
        nav_max(nav_max(offsets[0], offsets[1]), offsets[2]) < -near)
        return true;
    for (int k = 0; k < 3; k++) {
        NavVertex p = vertices[triangle.corners[k]], q = vertices[triangle.corners[(k + 1) % 3]];
        double from = offsets[k], to = offsets[(k + 1) % 3],
               progress = (double)nav_dot_along(line->a, line->b, p);
        if (fabs(from) <= near && !add_sample(context, line, progress, p.y, triangle.corners[k]))
            return false;
        if (from <= 0 || to >= 0)
            continue;
        double t = from / (from - to);
        if (!add_sample(context, line, nav_lerp(progress, (double)nav_dot_along(line->a, line->b, q), t),
                        nav_lerp(p.y, q.y, t), NAV_NO_INDEX))
            return false;
    }
    return true;
}

bool nav_find_height_samples(NavCutContext *context, uint32_t polygon, NavVertex a, NavVertex b)
{
    const NavTileData *data = &context->tile->data;
    const NavPolygonData *source = &data->polygons.items[polygon];
    Line line = {a, b, nav_length(b.x - a.x, b.z - a.z), ROUNDING + nav_weld_reach(context->tile->cell_size)};
    context->samples.count = 0;
    uint32_t box_query = nav_box_query(nav_min(a.x, b.x) - line.reach, nav_min(a.z, b.z) - line.reach,
                                       nav_max(a.x, b.x) + line.reach, nav_max(a.z, b.z) + line.reach);
    uint32_t end = source->first_triangle + source->triangle_count;
    for (uint32_t i = source->first_triangle;
         (i = nav_next_box(context->tile->triangle_boxes, i, end, box_query)) < end; i++)
        if (!add_samples_of(context, &line, data->triangles.items[i]))
            return false;
    return true;
}
