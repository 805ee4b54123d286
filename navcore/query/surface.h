/* A polygon's detail triangles, joined up so that a line can be followed from one to the next. */
#ifndef NAVCORE_QUERY_SURFACE_H
#define NAVCORE_QUERY_SURFACE_H

#include "query/search-graph.h"

/* A triangle as it is entered by one of its sides. */
typedef struct NavSurfaceStep {
    NavVertex apex;
    uint32_t onward[2]; /* with the apex on the line's right, and on its left; NAV_NO_INDEX at the rim */
} NavSurfaceStep;

/* A side that no other triangle of the polygon shares. */
typedef struct NavSurfaceEntry {
    NavVertex left, right; /* as seen from outside */
    uint32_t step;
} NavSurfaceEntry;

/* The ends of four entries in plan, for a first test of them all at once. */
typedef struct NavSurfaceBatch {
    float left_x[4], left_z[4], right_x[4], right_z[4];
} NavSurfaceBatch;

typedef struct NavSurface {
    NavSurfaceBatch *batches;
    NavSurfaceStep *steps;
    NavSurfaceEntry *entries;
    uint32_t triangle_count, entry_count;
} NavSurface;

/* Gives a polygon its surface, which lasts as long as the graph is loaded. False when memory runs out. */
bool nav_graph_load_surface(NavSearchGraph *graph, NavSearchPolygon *polygon, NavIndexArray *scratch);

#endif
