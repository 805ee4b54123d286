/* Draws the navmesh. Each tile has its own buffers, which last for as long as re-bakes keep the tile. */
#ifndef NS_RENDER_NAVMESH_PASS_H
#define NS_RENDER_NAVMESH_PASS_H

#include "render/sketch-buffer.h"

#include <navcore/mesh.h>

typedef struct NsNavmeshPass {
    NavMesh *mesh;
    GHashTable *tiles;                 /* NavTile to its buffers */
    const NsPalette *palette;          /* that the buffers were made with */
    NsColor area_fills[NAV_MAX_AREAS]; /* likewise */
    bool tiles_current;
    NsSketchBuffer shading; /* unless it is empty, it is drawn in place of the areas' colours */
} NsNavmeshPass;

void ns_navmesh_pass_init(NsNavmeshPass *pass);
void ns_navmesh_pass_clear(NsNavmeshPass *pass);

/* Needs no GL context. `mesh` may be NULL. */
void ns_navmesh_pass_set_mesh(NsNavmeshPass *pass, NavMesh *mesh);
/* The reach that shows the mesh, or anything on it, over steps and bumps but never through a wall. */
NsReach ns_navmesh_pass_reach(const NsNavmeshPass *pass);
void ns_navmesh_pass_draw(NsNavmeshPass *pass, NsSketchPainter *painter, const NsFrame *frame);

#endif
