/* A fast path: a tile that is one level floor and nothing else needs no heightfield, as its contour is its
 * own four sides. */
#include "bake/context.h"

/* With more faces than this a tile is seldom flat, and the test would be wasted. */
enum {
    MAX_FACES = 16
};

typedef struct Flat {
    int32_t y;
    uint8_t area;
    bool is_known;
} Flat;

static bool is_line_flat(const NavScanline *scanline, Flat *flat)
{
    if (scanline->runs.count != 1)
        return false;
    NavSpanRun run = scanline->runs.items[0];
    const NavSpan *spans = scanline->spans.items;
    if (!run.is_uniform || spans[run.first].at[0] > scanline->start || spans[run.last].at[1] < scanline->end)
        return false;
    if (!flat->is_known)
        *flat = (Flat){nav_round(spans[run.first].y[0] * NAV_HEIGHT_UNITS), nav_span_area(&spans[run.first]),
                       true};
    for (int32_t i = run.first; i != NAV_NO_SPAN; i = spans[i].next)
        for (int end = 0; end < 2; end++)
            if (nav_round(spans[i].y[end] * NAV_HEIGHT_UNITS) != flat->y)
                return false;
    return nav_span_area(&spans[run.first]) == flat->area;
}

static bool add_contour(NavContourBuilder *builder, Flat flat)
{
    NavContours *contour = &builder->simple;
    contour->points.count = contour->ends.count = 0;
    builder->simple_borders.points.count = builder->simple_borders.ends.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        NavVertex at = {corner >= 2 ? NAV_TILE_UNITS : 0, flat.y,
                        corner == 1 || corner == 2 ? NAV_TILE_UNITS : 0};
        if (!nav_push(builder->pool, &contour->points, (NavContourPoint){at, NAV_EDGE_SEAM, flat.area, 0}))
            return false;
    }
    return nav_push(builder->pool, &contour->ends, 4);
}

bool nav_context_contour_flat_tile(NavBakeContext *context, const NavSlices *slices, bool *is_flat)
{
    *is_flat = slices->faces.count <= MAX_FACES && slices->verticals.count == 0;
    Flat flat = {0};
    for (int axis = 0; axis < 2; axis++) {
        for (int32_t line = 0; line < slices->side && *is_flat; line++) {
            if (!nav_context_find_runs(context, slices, axis, line))
                return false;
            *is_flat = context->scanline.is_repeated || is_line_flat(&context->scanline, &flat);
        }
    }
    return !*is_flat || add_contour(&context->builder, flat);
}
