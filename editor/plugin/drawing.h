/* What plugins' overlays have drawn. */
#ifndef NS_PLUGIN_DRAWING_H
#define NS_PLUGIN_DRAWING_H

#include "plugin/plugins.h"

G_BEGIN_DECLS

typedef enum NsFigureKind {
    NS_FIGURE_LINE,
    NS_FIGURE_TRIANGLE,
} NsFigureKind;

typedef struct NsFigure {
    NsFigureKind kind;
    guint32 color; /* 0xRRGGBBAA */
    NavVec3 points[3];
    double width;
} NsFigure;

typedef struct NsCaption {
    NavVec3 place;
    char *text;
} NsCaption;

typedef struct NsDrawing {
    GArray *figures, *captions;
} NsDrawing;

NsDrawing *ns_drawing_new(void);
void ns_drawing_free(NsDrawing *drawing);
/* Adds what the overlay draws, or on an error nothing. Any thread may call it. */
gboolean ns_drawing_add_overlay(NsDrawing *drawing, const NsFeature *overlay, const NsLevel *level,
                                guint agent_type, NavMesh *mesh, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsDrawing, ns_drawing_free)

G_END_DECLS

#endif
