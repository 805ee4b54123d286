/* Draws the navmesh. Each tile stays on the GPU for as long as re-bakes keep it. */
#ifndef NS_RENDER_NAVMESH_PASS_H
#define NS_RENDER_NAVMESH_PASS_H

#include "live/interim.h"
#include "render/piece-set.h"

typedef struct NsNavmeshPass {
    NavMesh *mesh;
    NsInterim *interim;
    NsPieceSet *tiles;
    NsSketchBuffer shading; /* unless it is empty, it is drawn in place of the areas' colours */
} NsNavmeshPass;

void ns_navmesh_pass_init(NsNavmeshPass *pass);
void ns_navmesh_pass_clear(NsNavmeshPass *pass);

/* Needs no GL context. Either may be NULL. */
void ns_navmesh_pass_set_mesh(NsNavmeshPass *pass, NavMesh *mesh, NsInterim *interim);
/* The reach that shows the mesh, or anything on it, over steps and bumps but never through a wall. */
NsReach ns_navmesh_pass_reach(const NsNavmeshPass *pass);
void ns_navmesh_pass_draw(NsNavmeshPass *pass, NsSketchPainter *painter, const NsFrame *frame);

#endif
