#include "geom/vec2.h"

#include <navcore/faces.h>

/* Between a wide link's passages, at most: a path goes no more than half of it out of its way. */
#define SPACING_IN_RADII 4

double nav_link_span_width(const NavLinkSpan *span)
{
    return fmax(nav_plan_distance(span->start[0], span->start[1]),
                nav_plan_distance(span->end[0], span->end[1]));
}

uint32_t nav_mesh_passage_count(const NavMesh *mesh, double width)
{
    NavSettings settings = nav_settings_defaults();
    nav_mesh_get_settings(mesh, &settings);
    return (uint32_t)nav_clamp(ceil(width / (SPACING_IN_RADII * settings.radius)), 1, UINT32_MAX);
}

bool nav_query_passage(NavQuery *query, const NavLinkSpan *span, double share, NavPoint *start, NavPoint *end)
{
    return nav_query_nearest(query, nav_mix(span->start[0], span->start[1], share), INFINITY, start) &&
           nav_query_nearest(query, nav_mix(span->end[0], span->end[1], share), INFINITY, end);
}
