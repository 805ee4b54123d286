/* Where a level plane goes through geometry: the walls of a floor plan. */
#ifndef NS_ANALYSIS_SECTION_H
#define NS_ANALYSIS_SECTION_H

#include "model/geometry.h"

G_BEGIN_DECLS

/* Both are arrays of NavVec3, in the world. */
typedef struct NsSection {
    GArray *edges;     /* two to each: wherever a face meets the plane */
    GArray *triangles; /* three to each, counter-clockwise from above: what closed loops of those hold */
} NsSection;

void ns_section_init(NsSection *section);
void ns_section_clear(NsSection *section);
/* A surface that is open, or that faces inward as the shell of a map does, adds only edges. */
void ns_section_add(NsSection *section, NsGeometry *geometry, const NsTransform *transform, double height);
/* Only the edges, of the faces that come within `slab`, which has no thickness. Each has the solid on its
 * left. */
GArray *ns_section_list_edges(NsGeometry *geometry, const NsTransform *transform, NavBounds slab);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsSection, ns_section_clear)

G_END_DECLS

#endif
