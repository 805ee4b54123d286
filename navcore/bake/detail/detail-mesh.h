/* The detail mesh: adds vertices to a region's polygons until they follow the ground, first on their edges
 * and then inside. Risers and long creases become break lines, so a stair is one polygon whose triangles lie
 * on each tread. */
#ifndef NAVCORE_BAKE_DETAIL_DETAIL_MESH_H
#define NAVCORE_BAKE_DETAIL_DETAIL_MESH_H

#include "bake/detail/samples.h"
#include "geom/triangulation.h"

/* In metres: how far the mesh may lie from the ground where it is sampled. */
#define NAV_FLAT_SLACK 0.007
#define NAV_SLOPE_SLACK 0.022

/* A vertex on a break line. */
typedef struct NavBreakPoint {
    uint32_t line; /* twice its index, plus 1 for a crease */
    int32_t vertex;
    double t;
} NavBreakPoint;

typedef struct NavDetailBuilder {
    NavPool *pool;
    NavHeightfield *field; /* with the region as its current one */
    NavTriangulation *cdt;
    NAV_ARRAY(struct NavEdgeSample) profile;
    NAV_ARRAY(NavBreakPoint) break_points;
    NavSortKeyArray order;
    NavSamples ends, samples; /* of the break lines, and all the rest */
} NavDetailBuilder;

bool nav_build_detail_mesh(NavDetailBuilder *detail, size_t region);
/* Fills `ends` and `samples`, for the current region's cells. */
bool nav_load_samples(NavDetailBuilder *detail, const uint32_t *first, const uint32_t *end);
/* The first half of nav_build_detail_mesh(). */
bool nav_add_edge_detail(NavDetailBuilder *detail);

/* The current region's cell at or near a place in tile space. The height tells it from another storey's. */
const NavCell *nav_region_cell(const NavHeightfield *field, NavVec3 near);
/* The height of the ground at a place in or near a cell. */
double nav_ground_height(const NavHeightfield *field, const NavCell *cell, double x, double z);

static inline bool nav_cell_has_breaks(const NavCell *cell)
{
    return cell->lines & (1 << NAV_LINE_RISER | 1 << NAV_LINE_CREASE);
}

static inline double nav_cell_slack(const NavCell *cell)
{
    /* Half a degree. */
    return cell->rise_x * cell->rise_x + cell->rise_z * cell->rise_z < 8e-5F ? NAV_FLAT_SLACK
                                                                             : NAV_SLOPE_SLACK;
}

/* In metres: no vertex is added this near to another, since engines weld those. A riser is wider. */
static inline double nav_vertex_spacing(const NavHeightfield *field)
{
    return nav_max(nav_min(0.8 * NAV_RISER_OFFSET, 0.016 * field->limits->radius), 4 / field->units);
}

/* A short crease only offers samples. */
static inline bool nav_is_break_line(const NavHeightfield *field, NavAttachment attachment)
{
    const NavLine *line = nav_attached_line(field, attachment);
    NavVec2 way = nav_plan_offset(line->a, line->b);
    return (attachment.kind == NAV_LINE_RISER) |
           (nav_vec2_dot(way, way) > 9 * field->limits->radius * field->limits->radius);
}

static inline uint32_t nav_break_line_id(NavAttachment attachment)
{
    return 2 * (uint32_t)attachment.line + (attachment.kind == NAV_LINE_CREASE);
}

#endif
