/* A handle being dragged. The level follows it, and the whole drag is one undo step. */
#ifndef NS_TOOLS_DRAG_H
#define NS_TOOLS_DRAG_H

#include "tools/handles.h"

G_BEGIN_DECLS

typedef struct NsDrag {
    NsHandle handle;
    NsLevel *start; /* NULL while there is no drag */
    NsSelection *ids;
    NsId lead;      /* the one selected object, whose markup the rest are; or 0 */
    NavVec3 anchor; /* the point of the object that goes to a feature, for a drag of its body */

    NsMotion motion;
    gboolean is_on_feature;
    NavVec3 feature;
} NsDrag;

/* From where the button was pressed. FALSE if nothing selected can move. */
gboolean ns_drag_begin(NsDrag *drag, NsToolbox *box, NsHandle handle, NavVec3 anchor);
void ns_drag_update(NsDrag *drag, NsToolbox *box);
void ns_drag_end(NsDrag *drag, NsToolbox *box, gboolean keep);
void ns_drag_draw(const NsDrag *drag, NsToolbox *box, NsCanvas *canvas);

G_END_DECLS

#endif
