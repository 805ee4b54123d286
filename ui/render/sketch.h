/* Coloured triangles and wide lines, gathered in memory. The navmesh's tiles and the overlay are both made of
 * these. */
#ifndef NS_RENDER_SKETCH_H
#define NS_RENDER_SKETCH_H

#include "render/palette.h"
#include "render/program.h"

#include <glib.h>
#include <navcore/link.h>

typedef struct NsSurfaceVertex {
    float position[3];
    uint32_t color, normal;
} NsSurfaceVertex;

typedef struct NsLineVertex {
    float start[3], end[3];
    uint32_t color, ground_normal;
    float width;
} NsLineVertex;

typedef enum NsSketchPart {
    NS_SKETCH_SURFACES,
    NS_SKETCH_LINES,
    NS_SKETCH_PART_COUNT,
} NsSketchPart;

typedef struct NsSketch {
    NavVec3 origin; /* what the vertices' floats are relative to */
    GArray *vertices[NS_SKETCH_PART_COUNT];
} NsSketch;

typedef struct NsStroke {
    NsColor color;
    double width;          /* in points */
    NavVec3 ground_normal; /* if not zero, the line lies on ground that hides it from below */
} NsStroke;

void ns_sketch_init(NsSketch *sketch);
void ns_sketch_clear(NsSketch *sketch);
/* Empties it. Choose an origin near what will be added. */
void ns_sketch_reset(NsSketch *sketch, NavVec3 origin);

void ns_sketch_line(NsSketch *sketch, NavVec3 start, NavVec3 end, NsStroke stroke);
/* Counter-clockwise from the side that shows. It is lit if it has `normals`, which may be NULL. */
void ns_sketch_triangle(NsSketch *sketch, const NavVec3 corners[3], const NavVec3 *normals, NsColor color);
/* An unlit one with a colour for each corner. */
void ns_sketch_gradient(NsSketch *sketch, const NavVec3 corners[3], const NsColor colors[3]);

void ns_sketch_polyline(NsSketch *sketch, const NavVec3 *points, size_t count, NsStroke stroke);
/* The same over a wider line of another colour, so that it shows on any ground. */
void ns_sketch_cased_line(NsSketch *sketch, const NavVec3 *points, size_t count, NsStroke stroke,
                          NsColor casing);
/* A level circle. */
void ns_sketch_ring(NsSketch *sketch, NavVec3 centre, double radius, NsStroke stroke);
/* A level disc that fades out toward its rim. */
void ns_sketch_blob(NsSketch *sketch, NavVec3 centre, double radius, NsColor color);
/* A lit solid with round ends, which is a ball when they coincide. */
void ns_sketch_capsule(NsSketch *sketch, NavVec3 start, NavVec3 end, double radius, NsColor color);

/* link-drawing.c */

/* An arc or a wide link, with arrowheads for the ways that it can be taken. The stroke is that of a link of
 * no width. One that is off is dashed. */
void ns_sketch_link(NsSketch *sketch, const NavLink *link, NsStroke stroke);
/* Dashes of a fixed length in the world, up to a limit. */
void ns_sketch_dashes(NsSketch *sketch, NavVec3 from, NavVec3 to, NsStroke stroke);
/* A chevron that points from `behind` to `tip`. */
void ns_sketch_arrowhead(NsSketch *sketch, NavVec3 behind, NavVec3 tip, double size, NsStroke stroke);

#endif
