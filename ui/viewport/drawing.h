/* Puts what the workspace holds into sketches and onto the overlay. Each subject has a file. */
#ifndef NS_VIEWPORT_DRAWING_H
#define NS_VIEWPORT_DRAWING_H

#include "nav/first-person.h"
#include "render/renderer.h"
#include "workspace/workspace.h"

/* agent-drawing.c */
typedef struct NsPlayOverlays {
    gboolean paths, velocities, trails, heat, states;
} NsPlayOverlays;

void ns_draw_agents(NsOverlay *overlay, NsRenderer *renderer, const NsFrame *frame, NsWorkspace *workspace,
                    NsPlayOverlays shown);

/* door-drawing.c. `person` is the designer on foot, or NULL. */
void ns_draw_doors(NsOverlay *overlay, NsRenderer *renderer, const NsFrame *frame, NsWorkspace *workspace,
                   const NsFirstPerson *person);

/* figure.c */
typedef struct NsLegs {
    NavVec3 hips[2], knees[2], ankles[2];
} NsLegs;

/* `settings` gives the lengths of its strides. */
NsLegs ns_figure_pose_legs(const NavAgentState *agent, const NavAgent *settings);
void ns_sketch_figure(NsSketch *sketch, const NavAgentState *agent, const NavAgent *settings, NsColor color,
                      NsColor trim);
void ns_sketch_contact_shadow(NsSketch *sketch, const NavAgentState *agent, const NsPalette *palette);

/* lift-drawing.c */
/* `person` is the designer on foot, or NULL. */
void ns_draw_lifts(NsOverlay *overlay, const NsFrame *frame, NsWorkspace *workspace,
                   const NsFirstPerson *person);

/* markup-drawing.c */
/* An array of NsDrawnPiece. It shares with `earlier`, which may be NULL, those that look the same. */
GPtrArray *ns_list_markup_pieces(NsWorkspace *workspace, const GPtrArray *earlier);
/* Notes, waypoints' numbers, and what is wrong with links and routes. */
void ns_label_markup(NsOverlay *overlay, const NsFrame *frame, NsWorkspace *workspace);

/* path-drawing.c */
void ns_draw_path(NsOverlay *overlay, const NsFrame *frame, NsPathPreview *preview, const NavSettings *agent,
                  const NavMesh *mesh);
/* Where the path breaks, or else the path that the fix under the pointer would open. */
void ns_draw_breaks(NsOverlay *overlay, const NsFrame *frame, NsFixSearch *search);

/* plugin-drawing.c */
/* `drawing` may be NULL. */
void ns_sketch_plugins(NsSketch *sketch, const NsDrawing *drawing);
void ns_label_plugins(NsOverlay *overlay, const NsFrame *frame, const NsDrawing *drawing);

/* problem-drawing.c */
void ns_draw_problems(NsOverlay *overlay, const NsFrame *frame, NsWorkspace *workspace);

/* reach-drawing.c */
/* `shading` may be NULL, which leaves the sketch empty. */
void ns_sketch_shading(NsSketch *sketch, const NsShading *shading);
NsColor ns_shade_get_color(const NsShading *shading, guint shade, guint team);
/* The starts, and where teams meet. */
void ns_draw_times(NsOverlay *overlay, const NsFrame *frame, NsReachPreview *reach);
/* `chokepoints` may be NULL. */
void ns_draw_chokepoints(NsOverlay *overlay, const NsFrame *frame, const GArray *chokepoints);

/* sight-drawing.c */
void ns_sketch_view_cone(NsOverlay *overlay, const NsViewer *viewer, NsStroke stroke);
/* All but its tints. `sight` may be NULL. */
void ns_draw_sight(NsOverlay *overlay, const NsFrame *frame, const NsSightOverlay *sight);

/* tool-drawing.c */
void ns_draw_tools(NsOverlay *overlay, const NsFrame *frame, NsToolbox *toolbox);

/* trace-drawing.c */
void ns_sketch_trails(NsSketch *sketch, const NsTraces *traces, const NsPalette *palette);
void ns_sketch_heat(NsSketch *sketch, const NsTraces *traces, const NsFrame *frame);
/* An array of NsDrawnPiece, of the nodes within ns_grid_get_drawn_reach() of `focus` in plan. */
GPtrArray *ns_list_grid_pieces(NavGridGraph *grid, NavVec3 focus);
/* Infinite unless it is very large. */
double ns_grid_get_drawn_reach(const NavGridGraph *grid);

#endif
