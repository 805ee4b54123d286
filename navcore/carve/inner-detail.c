/* Adds height detail inside the pieces: the baked vertices that they hold, and more wherever an edge still
 * misses the baked surface. */
#include "carve/cut-tile.h"

#define TOLERANCE (0.01 * NAV_HEIGHT_UNITS)

enum {
    /* For each baked triangle. It only bounds the work on a surface that no bake would make. */
    MAX_EXTRA_VERTICES = 8
};

/* Walks to the triangle of the same piece that holds a point. False, where it stopped, if there is none. */
static bool locate(const NavTriangulation *remains, int32_t *triangle, NavVertex point)
{
    for (size_t steps = 0; steps < remains->triangles.count; steps++) {
        int32_t way_on = NAV_NO_EDGE, edges_touched = 0;
        bool is_walled = false;
        for (int32_t edge = 3 * *triangle; edge < 3 * *triangle + 3; edge++) {
            int64_t side = nav_turn(nav_half_start(remains, edge), nav_half_end(remains, edge), point);
            if (remains->edges.items[edge].flags & NAV_HALF_CONSTRAINED)
                is_walled |= side <= 0;
            else if (side < 0)
                way_on = edge;
            edges_touched += side == 0;
        }
        if (way_on == NAV_NO_EDGE)
            return !is_walled && edges_touched < 2;
        *triangle = remains->edges.items[way_on].twin / 3;
    }
    return false;
}

static bool insert(NavCutContext *context, int32_t *triangle, NavVertex vertex, uint32_t origin)
{
    return !locate(&context->remains, triangle, vertex) ||
           (nav_triangulation_insert(&context->remains, *triangle, vertex) &&
            nav_push(context->pool, &context->origins, origin));
}

/* A polygon's pieces are next to each other, from `first` on. */
static bool insert_baked(NavCutContext *context, size_t first, uint32_t origin)
{
    NavPiece *pieces = context->pieces.items;
    size_t count = context->remains.vertices.count;
    for (size_t i = first; i < context->pieces.count && pieces[i].source == pieces[first].source &&
                           context->remains.vertices.count == count;
         i++)
        if (!insert(context, &pieces[i].triangle, context->tile->data.vertices.items[origin], origin))
            return false;
    return true;
}

static bool copy_vertices(NavCutContext *context, size_t first_piece)
{
    const NavTileData *data = &context->tile->data;
    uint32_t source = context->pieces.items[first_piece].source, *seen = context->marks.items;
    const NavPolygonData *polygon = &data->polygons.items[source];
    for (uint32_t place = 0; place < polygon->ring_count; place++)
        seen[nav_ring_index(nav_ring_entry(data, polygon, place))] = source;
    for (uint32_t k = 0; k < 3 * polygon->triangle_count; k++) {
        uint32_t vertex = data->triangles.items[polygon->first_triangle + k / 3].corners[k % 3];
        if (seen[vertex] != source && !insert_baked(context, first_piece, vertex))
            return false;
        seen[vertex] = source;
    }
    return true;
}

/* Each edge is checked from one side, and then only if it is new. */
static bool may_miss(const NavCutContext *context, int32_t edge)
{
    return !(context->remains.edges.items[edge].flags & (NAV_HALF_FIXED | NAV_HALF_FITTED));
}

static bool refine_edge(NavCutContext *context, int32_t edge, uint32_t source)
{
    NavTriangulation *remains = &context->remains;
    NavVertex a = nav_half_start(remains, edge), b = nav_half_end(remains, edge);
    remains->edges.items[edge].flags |= NAV_HALF_FITTED;
    remains->edges.items[remains->edges.items[edge].twin].flags |= NAV_HALF_FITTED;
    if (!nav_find_height_samples(context, source, a, b))
        return false;
    const NavHeightSample *worst = NULL;
    double most = TOLERANCE;
    for (size_t i = 0; i < context->samples.count; i++) {
        const NavHeightSample *sample = &context->samples.items[i];
        double miss = fabs(nav_lerp(a.y, b.y, sample->t) - sample->y);
        worst = miss > most ? sample : worst;
        most = nav_max(most, miss);
    }
    if (!worst)
        return true;
    NavVertex vertex = {nav_round(nav_lerp(a.x, b.x, worst->t)), nav_round(worst->y),
                        nav_round(nav_lerp(a.z, b.z, worst->t))};
    int32_t triangle = edge / 3;
    /* An edge that is split, not flipped away, hands its flags to its halves. */
    if (nav_turn(a, b, vertex) == 0) {
        remains->edges.items[edge].flags = 0;
        remains->edges.items[remains->edges.items[edge].twin].flags = 0;
    }
    return insert(context, &triangle, vertex, NAV_NO_INDEX);
}

static bool refine(NavCutContext *context)
{
    NavTriangulation *remains = &context->remains;
    size_t most = remains->vertices.count + MAX_EXTRA_VERTICES * context->tile->data.triangles.count;
    for (int32_t i = 0; i < (int32_t)remains->triangles.count; i++)
        if (nav_half_is_inside(remains, 3 * i))
            nav_triangulation_mark_changed(remains, i);
    for (int32_t i; remains->vertices.count < most && (i = nav_triangulation_take_changed(remains)) >= 0;) {
        uint32_t source = context->pieces.items[remains->triangles.items[i].polygon].source;
        for (int32_t edge = 3 * i; edge < 3 * i + 3 && !nav_is_level(context->tile, source); edge++)
            if (may_miss(context, edge) && !refine_edge(context, edge, source))
                return false;
    }
    return true;
}

bool nav_add_piece_inner_detail(NavCutContext *context)
{
    const NavPiece *pieces = context->pieces.items;
    if (!nav_triangulation_relax(&context->remains) ||
        !nav_fill_indices(context, &context->marks, context->tile->data.vertices.count))
        return false;
    for (size_t i = 0; i < context->pieces.count; i++)
        if ((i == 0 || pieces[i].source != pieces[i - 1].source) &&
            !nav_is_level(context->tile, pieces[i].source) && !copy_vertices(context, i))
            return false;
    return nav_add_break_lines(context) && refine(context);
}
