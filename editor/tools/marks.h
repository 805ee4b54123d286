/* Markup in the viewport: finding it under the pointer, and showing what is chosen. */
#ifndef NS_TOOLS_MARKS_H
#define NS_TOOLS_MARKS_H

#include "tools/tool.h"

G_BEGIN_DECLS

/* Either an item or a generated link, or neither. */
typedef struct NsMark {
    const NsObject *object;
    uint64_t generated_link;
    NavVec3 position;
} NsMark;

/* Markup is picked by its lines, and a link by its ribbon too. */
NsMark ns_aim_at_mark(NsToolbox *box, gboolean with_generated_faces);
void ns_draw_chosen_marks(NsToolbox *box, NsCanvas *canvas);

G_END_DECLS

#endif
