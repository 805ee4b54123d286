/* What tools draw on. It is in front of the level, and whoever provides it chooses the colours. */
#ifndef NS_TOOLS_CANVAS_H
#define NS_TOOLS_CANVAS_H

#include "base/camera.h"

G_BEGIN_DECLS

typedef enum NsInk {
    NS_INK_X,
    NS_INK_Y,
    NS_INK_Z,
    NS_INK_ACTIVE,
    NS_INK_GUIDE,
    NS_INK_WARNING,
} NsInk;

typedef struct NsCanvas NsCanvas;

struct NsCanvas {
    const NsCamera *camera;
    /* The width is in pixels, and the ends are round: a line of no length is a dot. */
    void (*line)(NsCanvas *canvas, NavVec3 from, NavVec3 to, NsInk ink, double width);
    void (*triangle)(NsCanvas *canvas, NavVec3 a, NavVec3 b, NavVec3 c, NsInk ink, double opacity);
    void (*label)(NsCanvas *canvas, NavVec3 at, const char *text, NsInk ink);
};

static inline void ns_canvas_quad(NsCanvas *canvas, const NavVec3 corners[4], NsInk ink, double opacity)
{
    canvas->triangle(canvas, corners[0], corners[1], corners[2], ink, opacity);
    canvas->triangle(canvas, corners[0], corners[2], corners[3], ink, opacity);
    for (int i = 0; i < 4; i++)
        canvas->line(canvas, corners[i], corners[(i + 1) % 4], ink, 1.25);
}

G_END_DECLS

#endif
