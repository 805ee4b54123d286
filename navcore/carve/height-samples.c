/* Samples the height of a baked polygon's detail mesh along a line, wherever its slope changes. */
#include "carve/cut-tile.h"

/* In cell units: how far rounding can leave a line from a vertex that it passes through. */
#define ROUNDING 3.0
/* In cell units. A sample this near the end of a line would only make a sliver. */
#define END_MARGIN 6.0

typedef struct Line {
    NavVertex a, b;
    double length;
    double reach; /* how far rounding and welding can leave it from a ring that it follows */
} Line;

static bool add_sample(NavCutContext *context, const Line *line, double progress, double y, NavBakedEdge edge)
{
    double distance = progress / line->length;
    return distance < END_MARGIN || distance > line->length - END_MARGIN ||
           nav_push(context->pool, &context->samples,
                    (NavHeightSample){distance / line->length, y, edge, false});
}

/* Each inner edge comes up twice, and counts when it leads from left to right. */
static bool add_samples_of(NavCutContext *context, const Line *line, NavTriangle triangle)
{
    const NavVertex *vertices = context->tile->data.vertices.items;
    double offsets[3], near = ROUNDING * line->length;
    for (int k = 0; k < 3; k++)
        offsets[k] = (double)nav_turn(line->a, line->b, vertices[triangle.corners[k]]);
    if (nav_min(nav_min(offsets[0], offsets[1]), offsets[2]) > near ||
        nav_max(nav_max(offsets[0], offsets[1]), offsets[2]) < -near)
        return true;
    for (int k = 0; k < 3; k++) {
        uint32_t start = triangle.corners[k], end = triangle.corners[(k + 1) % 3];
        NavVertex p = vertices[start], q = vertices[end];
        double from = offsets[k], to = offsets[(k + 1) % 3],
               progress = (double)nav_dot_along(line->a, line->b, p);
        if (fabs(from) <= near && !add_sample(context, line, progress, p.y, (NavBakedEdge){start, start, 0}))
            return false;
        if (from <= 0 || to >= 0)
            continue;
        double t = from / (from - to);
        NavBakedEdge edge = start < end ? (NavBakedEdge){start, end, t} : (NavBakedEdge){end, start, 1 - t};
        if (!add_sample(context, line, nav_lerp(progress, (double)nav_dot_along(line->a, line->b, q), t),
                        nav_lerp(p.y, q.y, t), edge))
            return false;
    }
    return true;
}

static bool is_near_line(NavVertex a, NavVertex b, NavVertex point, double reach)
{
    double offset = (double)nav_turn(a, b, point);
    return offset * offset <= reach * reach * (double)nav_dot_along(a, b, b);
}

static bool follows_ring(const NavTile *tile, uint32_t polygon, const Line *line)
{
    uint32_t first = tile->polygons[polygon].first_edge;
    for (uint32_t edge = first; edge < first + tile->polygons[polygon].edge_count; edge++) {
        NavVertex from = nav_tile_edge_start(tile, edge),
                  to = nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge));
        if (is_near_line(from, to, line->a, line->reach) && is_near_line(from, to, line->b, line->reach))
            return true;
    }
    return false;
}

/* Along the ring, its own heights hold. The top of a riser just inside it may be as near in plan. */
static bool add_ring_samples(NavCutContext *context, const Line *line, const NavPolygonData *polygon)
{
    const NavTileData *data = &context->tile->data;
    for (uint32_t place = 0; place < polygon->ring_count; place++) {
        uint32_t index = nav_ring_index(nav_ring_entry(data, polygon, place));
        NavVertex vertex = data->vertices.items[index];
        if (is_near_line(line->a, line->b, vertex, 2 * line->reach) &&
            !add_sample(context, line, (double)nav_dot_along(line->a, line->b, vertex), vertex.y,
                        (NavBakedEdge){index, index, 0}))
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
    if (follows_ring(context->tile, polygon, &line))
        return add_ring_samples(context, &line, source);
    uint32_t box_query = nav_box_query(nav_min(a.x, b.x) - line.reach, nav_min(a.z, b.z) - line.reach,
                                       nav_max(a.x, b.x) + line.reach, nav_max(a.z, b.z) + line.reach);
    uint32_t end = source->first_triangle + source->triangle_count;
    for (uint32_t i = source->first_triangle;
         (i = nav_next_box(context->tile->triangle_boxes, i, end, box_query)) < end; i++)
        if (!add_samples_of(context, &line, data->triangles.items[i]))
            return false;
    return true;
}
