#include "bake/context.h"

void nav_context_init(NavBakeContext *context, const NavAllocator *allocator, const NavAgentLimits *limits,
                      const NavKernels *kernels)
{
    NavPool *pool = &context->pool;
    *context = (NavBakeContext){
        .pool = {.allocator = *allocator},
        .failure = NAV_ERROR_NO_MEMORY,
        .scanline = {.pool = pool, .kernels = kernels, .limits = limits, .margins = &context->margins},
        .field = {.pool = pool, .limits = limits, .margins = &context->margins},
        .region = {.pool = pool, .field = &context->field},
        .builder = {.pool = pool, .region = &context->region},
        .triangulation = {.pool = pool},
        .detail = {.pool = pool,
                   .kernels = kernels,
                   .region = &context->region,
                   .cdt = &context->triangulation},
        .tile_builder = {.pool = pool},
    };
    nav_stopwatch_start(&context->watch);
}

static bool check_load(NavBakeContext *context)
{
    NavScanlineLoad load = nav_scanline_measure_load(&context->scanline);
    if (load == NAV_LINE_LIGHT)
        return true;
    NavStatus status = load != NAV_LINE_HEAVY ? NAV_ERROR_LIMIT
                       : context->queue       ? nav_job_queue_poll(context->queue)
                                              : NAV_OK;
    if (status != NAV_OK)
        context->failure = status;
    return status == NAV_OK;
}

bool nav_context_find_runs(NavBakeContext *context, const NavSlices *slices, int axis, int32_t line)
{
    NAV_ASSERT(line == 0 || (context->scanline.axis == axis &&
                             context->scanline.line + 1 == slices->first_node[!axis] + line));
    NavScanline *scanline = &context->scanline;
    if (!(line == 0 ? nav_scanline_load_line(scanline, slices, axis, line)
                    : nav_scanline_load_next_line(scanline)))
        return false;
    if (!check_load(context))
        return false;
    if (scanline->floor_count == 0) {
        scanline->runs.count = 0;
        return true;
    }
    return scanline->is_repeated || (nav_scanline_find_spans(scanline) && nav_scanline_find_runs(scanline));
}

static bool sample_lines(NavBakeContext *context, const NavSlices *slices, int axis)
{
    for (int32_t line = 0; line < slices->side; line++)
        if (!nav_context_find_runs(context, slices, axis, line) ||
            !nav_heightfield_add_runs(&context->field, &context->scanline, line))
            return false;
    return true;
}

bool nav_context_build_heightfield(NavBakeContext *context, const NavSlices *slices)
{
    return nav_heightfield_reset(&context->field, slices) && sample_lines(context, slices, 0) &&
           sample_lines(context, slices, 1) && nav_heightfield_fill_gaps(&context->field) &&
           nav_heightfield_place_area_changes(&context->field);
}

/* Simplified contours can cross where the region is very narrow. The traced ones never do. */
static NavStatus triangulate_region(NavBakeContext *context)
{
    static const double tolerance_scales[] = {1, 0.9, 0.3, 0.05, 0};
    NavStatus status = nav_trace_contours(&context->builder) ? NAV_ERROR_INVALID : NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; i < sizeof tolerance_scales / sizeof *tolerance_scales && status == NAV_ERROR_INVALID;
         i++) {
        if (!nav_simplify_contours(&context->builder, tolerance_scales[i]))
            return NAV_ERROR_NO_MEMORY;
        nav_stopwatch_lap(&context->watch, NAV_STAGE_CONTOURS);
        status = nav_triangulate(&context->triangulation, &context->builder.simple,
                                 &context->builder.simple_borders);
    }
    return status;
}

static NavStatus add_region(NavBakeContext *context)
{
    nav_stopwatch_lap(&context->watch, NAV_STAGE_REGIONS);
    NavStatus status = triangulate_region(context);
    if (status != NAV_OK)
        return status;
    if (!nav_triangulation_make_polygons(&context->triangulation))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_POLYGONS);
    if (!nav_build_detail_mesh(&context->detail) ||
        !nav_tile_builder_add(&context->tile_builder, &context->triangulation))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_HEIGHTS);
    return NAV_OK;
}

static NavStatus build_flat_tile(NavBakeContext *context)
{
    nav_stopwatch_lap(&context->watch, NAV_STAGE_FLOORS);
    NavStatus status =
        nav_triangulate(&context->triangulation, &context->builder.simple, &context->builder.simple_borders);
    if (status == NAV_OK && !(nav_triangulation_make_polygons(&context->triangulation) &&
                              nav_tile_builder_add(&context->tile_builder, &context->triangulation)))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_POLYGONS);
    return status;
}

NavStatus nav_context_build_tile(NavBakeContext *context, const NavSlices *slices, int32_t tile_x,
                                 int32_t tile_z)
{
    nav_tile_builder_start(&context->tile_builder, tile_x, tile_z);
    context->margins = nav_margins_max();
    bool is_flat;
    if (!nav_context_contour_flat_tile(context, slices, &is_flat))
        return NAV_ERROR_NO_MEMORY;
    if (is_flat)
        return build_flat_tile(context);
    if (!nav_context_build_heightfield(context, slices))
        return context->failure;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_FLOORS);
    if (!nav_heightfield_erode(&context->field, slices))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_CLEARANCE);
    NavStatus status = nav_region_start(&context->region) ? NAV_OK : NAV_ERROR_NO_MEMORY;
    while (status == NAV_OK && nav_region_next(&context->region))
        status = add_region(context);
    nav_stopwatch_lap(&context->watch, NAV_STAGE_REGIONS);
    return status;
}
