/* What is drawn over the level, gathered afresh for each frame: lines, triangles and labels. */
#ifndef NS_RENDER_OVERLAY_H
#define NS_RENDER_OVERLAY_H

#include "render/frame.h"
#include "render/sketch.h"

/* In the order drawn. What the level hides of the ground and the world still shows faintly. */
typedef enum NsOverlayLayer {
    NS_OVERLAY_DECALS, /* soft patches on the navmesh: shadows and heat */
    NS_OVERLAY_GROUND, /* lies on the navmesh */
    NS_OVERLAY_WORLD,  /* stands in the level, like any solid thing */
    NS_OVERLAY_FRONT,  /* is never hidden */
    NS_OVERLAY_LAYER_COUNT,
} NsOverlayLayer;

typedef struct NsLabel {
    NavVec3 position;        /* the label stands just above this */
    char *text;              /* plain text */
    NsColor color;           /* behind it */
    int lines;               /* if not 0, it is wrapped narrowly, and cut short after about so many */
    guint32 item;            /* the id of the note that it is, or 0 */
    int x, y, width, height; /* where it was last drawn, in points */
} NsLabel;

typedef struct NsOverlay {
    NsSketch layers[NS_OVERLAY_LAYER_COUNT];
    GArray *labels;
} NsOverlay;

void ns_overlay_init(NsOverlay *overlay);
void ns_overlay_clear(NsOverlay *overlay);
/* Empties it for a new frame. */
void ns_overlay_reset(NsOverlay *overlay, NavVec3 eye);
void ns_overlay_label(NsOverlay *overlay, NavVec3 position, const char *text, NsColor color);
void ns_overlay_note(NsOverlay *overlay, NavVec3 position, const char *text, NsColor color, int lines,
                     guint32 item);
/* The id of the note that was last drawn at that point, or 0. */
guint32 ns_overlay_find_note(const NsOverlay *overlay, double x, double y);

#endif
