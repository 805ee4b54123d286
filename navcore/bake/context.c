#include "bake/context.h"

/* As a fraction of the radius: a traced vertex this near to a straight line is left out. */
#define STRAIGHT 0.001
/* Of the spacing, each time that stairs prove too steep for it. */
#define REFINEMENT 0.65

enum {
    FEW_FACES = 32,    /* a tile with no more is often planar, and then needs only one column */
    MANY_FACES = 1500, /* with more, fine cells cost little beside the risk of starting again */
};

void nav_context_init(NavBakeContext *context, const NavAllocator *allocator, const NavAgentLimits *limits)
{
    NavPool *pool = &context->pool;
    *context = (NavBakeContext){
        .pool = {.allocator = *allocator},
        .faces = {.pool = pool, .limits = limits},
        .boundary = {.pool = pool, .limits = limits, .margins = &context->margins, .faces = &context->faces},
        .standing_limits = *limits,
        .standing = {.pool = pool,
                     .limits = &context->standing_limits,
                     .margins = &context->margins,
                     .faces = &context->faces},
        .field = {.pool = pool, .limits = limits, .faces = &context->faces, .boundary = &context->boundary},
        .contours = {.pool = pool, .field = &context->field},
        .triangulation = {.pool = pool},
        .detail = {.pool = pool, .field = &context->field, .cdt = &context->triangulation},
        .tile_builder = {.pool = pool},
    };
    context->standing_limits.height = limits->standing_height;
    nav_stopwatch_start(&context->watch);
}

/* A vertex on a portal has one height for both regions. */
static NavVertex lift(NavBakeContext *context, const NavChainNode *node)
{
    const NavHeightfield *field = &context->field;
    NavContourVertex *vertex =
        node->vertex == NAV_NO_VERTEX ? NULL : &context->contours.vertices.items[node->vertex];
    NavVertex at = {(int32_t)node->at.x, vertex ? vertex->y : 0, (int32_t)node->at.z};
    if (vertex && vertex->has_height)
        return at;
    double x = node->at.x / field->units, z = node->at.z / field->units;
    at.y = nav_lattice_height(
        field, nav_ground_height(field, nav_region_cell(field, (NavVec3){x, node->rough_y, z}), x, z));
    for (; vertex && !vertex->has_height;
         vertex = vertex->twin == NAV_NO_VERTEX ? NULL : &context->contours.vertices.items[vertex->twin]) {
        vertex->y = at.y;
        vertex->has_height = true;
    }
    return at;
}

static bool list_lines(NavBakeContext *context)
{
    const NavContourBuilder *contours = &context->contours;
    const NavChainNode *nodes = contours->nodes.items;
    NavContours *lines = &context->lines;
    lines->points.count = lines->ends.count = 0;
    if (!nav_reserve(&context->pool, &lines->points, contours->nodes.count + contours->chains.count) ||
        !nav_reserve(&context->pool, &lines->ends, contours->chains.count))
        return false;
    for (const NavChain *chain = contours->chains.items;
         chain < contours->chains.items + contours->chains.count; chain++) {
        int32_t first = (int32_t)chain->first, node;
        while (nodes[first].is_removed)
            first++;
        size_t start = lines->points.count;
        node = first;
        do {
            lines->points.items[lines->points.count++] = (NavContourPoint){
                lift(context, &nodes[node]), chain->edge.kind, chain->edge.area, chain->edge.area_beyond};
            node = nodes[node].next;
        } while (node >= 0 && node != first);
        if (chain->is_closed)
            lines->points.items[lines->points.count++] = lines->points.items[start];
        lines->ends.items[lines->ends.count++] = (uint32_t)lines->points.count;
    }
    return true;
}

/* Straightened chains can touch where the region is a hairline. The traced ones never do. */
static NavStatus triangulate_region(NavBakeContext *context, size_t region)
{
    static const struct {
        double straight, simple;
    } scales[] = {{1, 1}, {0.1, 1}, {0, 0.3}, {0, 0}};
    double straight = STRAIGHT * context->field.limits->radius * context->field.units;
    NavStatus status = NAV_ERROR_INVALID;
    for (size_t i = 0; i < sizeof scales / sizeof *scales && status == NAV_ERROR_INVALID; i++) {
        if (!nav_find_chains(&context->contours, region, straight * scales[i].straight) ||
            (scales[i].simple > 0 && !nav_simplify_chains(&context->contours, scales[i].simple)) ||
            !list_lines(context))
            return NAV_ERROR_NO_MEMORY;
        nav_stopwatch_lap(&context->watch, NAV_STAGE_CONTOURS);
        status = nav_triangulate(&context->triangulation, &(NavContours){0}, &context->lines);
    }
    return status;
}

static NavStatus add_region(NavBakeContext *context, size_t region)
{
    context->field.region = (int32_t)region;
    NavStatus status = triangulate_region(context, region);
    if (status != NAV_OK)
        return status;
    if (!nav_triangulation_make_polygons(&context->triangulation))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_POLYGONS);
    if (!nav_build_detail_mesh(&context->detail, region) ||
        !nav_tile_builder_add(&context->tile_builder, &context->triangulation))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_HEIGHTS);
    return NAV_OK;
}

/* With no line of any kind, each floor is a plane from side to side. */
static bool is_planar(const NavBoundary *boundary)
{
    size_t lines = boundary->has_creases + boundary->bridges.count;
    for (int kind = 0; kind < NAV_LINE_KINDS; kind++)
        lines += boundary->lines[kind].count;
    return lines == 0;
}

/* The spacing is fine wherever a floor climbs so far within a cell that the next might be taken for another
 * storey's. */
static NavStatus rasterise(NavHeightfield *field, double spacing)
{
    NavStatus status = nav_heightfield_rasterise(field, spacing);
    bool is_steep = field->side > 1 && spacing > NAV_FINE_SPACING &&
                    field->steepest * field->spacing > field->layer_reach;
    return status == NAV_OK && is_steep ? nav_heightfield_rasterise(field, NAV_FINE_SPACING) : status;
}

static bool find_standing_lines(NavBakeContext *context)
{
    return !nav_can_crouch(context->boundary.limits) ||
           nav_boundary_find_standing(&context->boundary, &context->standing);
}

NavStatus nav_context_find_ground(NavBakeContext *context, bool takes_all_floors, double spacing)
{
    NavBoundary *boundary = &context->boundary;
    const NavFaces *faces = &context->faces;
    if (!nav_boundary_start(boundary))
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; takes_all_floors && i < faces->all.count; i++)
        if (faces->all.items[i].kind == NAV_FACE_FLOOR)
            nav_boundary_reach(boundary, &faces->all.items[i]);
    if (!nav_boundary_flood(boundary) || (takes_all_floors && !find_standing_lines(context)))
        return boundary->failure;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_BOUNDARY);
    NavStatus status =
        rasterise(&context->field, takes_all_floors && is_planar(boundary) ? INFINITY : spacing);
    if (status != NAV_OK)
        return status;
    if (!takes_all_floors && !nav_heightfield_seed(&context->field))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_FLOORS);
    if (!nav_boundary_flood(boundary) || (!takes_all_floors && !find_standing_lines(context)))
        return boundary->failure;
    nav_heightfield_erode_unreached(&context->field);
    return nav_heightfield_add_bridges(&context->field) ? NAV_OK : NAV_ERROR_NO_MEMORY;
}

/* The boundary does not depend on the cells, so it stays. */
static NavStatus refine_cells(NavHeightfield *field, double spacing)
{
    NavStatus status = nav_heightfield_rasterise(field, spacing);
    if (status != NAV_OK)
        return status;
    nav_heightfield_erode_unreached(field);
    return nav_heightfield_add_bridges(field) && nav_heightfield_attach_lines(field) ? NAV_OK
                                                                                     : NAV_ERROR_NO_MEMORY;
}

static NavStatus find_cells(NavBakeContext *context)
{
    NavHeightfield *field = &context->field;
    size_t faces = context->faces.all.count;
    NavStatus status =
        nav_context_find_ground(context, faces <= FEW_FACES,
                                faces > MANY_FACES ? NAV_FINE_SPACING : nav_widest_spacing(field->limits));
    if (status != NAV_OK)
        return status;
    if (!nav_boundary_merge(&context->boundary))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_BOUNDARY);
    if (!nav_heightfield_attach_lines(field))
        return NAV_ERROR_NO_MEMORY;
    while (status == NAV_OK && field->side < NAV_MAX_COLUMNS && nav_heightfield_has_steep_stairs(field))
        status = refine_cells(field, REFINEMENT * field->spacing / field->limits->radius);
    return status;
}

NavStatus nav_context_build_tile(NavBakeContext *context, NavTiling tiling, const NavTileBin *const *bins,
                                 size_t bin_count)
{
    NavHeightfield *field = &context->field;
    nav_tile_builder_start(&context->tile_builder, bins[0]->tile_x, bins[0]->tile_z);
    context->margins = nav_margins_max();
    if (!nav_faces_load(&context->faces, tiling, bins, bin_count, &context->margins))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_FACES);
    NavStatus status = find_cells(context);
    if (status != NAV_OK)
        return status;
    if (!nav_heightfield_erode(field))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_CLEARANCE);
    if (!nav_heightfield_find_regions(field))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_REGIONS);
    if (!nav_trace_contours(&context->contours))
        return NAV_ERROR_NO_MEMORY;
    for (size_t region = 0; region < field->region_ends.count && status == NAV_OK; region++)
        status = add_region(context, region);
    return status;
}
