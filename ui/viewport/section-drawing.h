/* What the height cut lays open: the sections of solids and, in a plan, a veil over the storeys below. */
#ifndef NS_VIEWPORT_SECTION_DRAWING_H
#define NS_VIEWPORT_SECTION_DRAWING_H

#include "render/renderer.h"
#include "workspace/workspace.h"

/* A zeroed struct is an empty one. */
typedef struct NsSections {
    GPtrArray *pieces; /* of NsDrawnPiece, or NULL */
    /* What they were made for. */
    NsLevel *level;
    NsSelection *set_aside;
    double height, veil_height, plan_floor;
} NsSections;

/* It costs nothing if nothing has changed. */
void ns_sections_update(NsSections *sections, NsWorkspace *workspace, const NsFrame *frame);
void ns_sections_clear(NsSections *sections);

#endif
