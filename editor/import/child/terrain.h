/* Turns a grid of heights into triangles. */
#ifndef NS_IMPORT_CHILD_TERRAIN_H
#define NS_IMPORT_CHILD_TERRAIN_H

#include "import/child/scene.h"

enum {
    NS_TERRAIN_MAX_SIDE = 8193
};

typedef struct NsTerrain {
    const guint16 *samples; /* row after row */
    int columns, rows;
} NsTerrain;

/* As one node that fills the unit cube round the origin. */
void ns_terrain_add(NsScene *scene, const NsTerrain *terrain);

#endif
