/* The dots on the selected link, route or outline, by which its points are dragged and added. */
#ifndef NS_TOOLS_GRIPS_H
#define NS_TOOLS_GRIPS_H

#include "tools/tool.h"

G_BEGIN_DECLS

typedef struct NsGrip {
    NsId id; /* 0 for none */
    guint index;
    gboolean inserts; /* it is between two points, and adds one at `index` */
    NavVec3 position;
} NsGrip;

NsGrip ns_find_grip(NsToolbox *box);
void ns_draw_grips(NsToolbox *box, NsCanvas *canvas, NsGrip hovered);

/* A drag is a gesture of the document, which the caller ends. */
void ns_grip_begin(NsToolbox *box, NsGrip grip);
void ns_grip_drag(NsToolbox *box, NsGrip grip);

static inline gboolean ns_is_same_grip(NsGrip a, NsGrip b)
{
    return a.id == b.id && a.index == b.index && a.inserts == b.inserts;
}

G_END_DECLS

#endif
