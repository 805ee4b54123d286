/* What the select tool drags: the gizmo's handles, and the grips on an item's points. */
#ifndef NS_TOOLS_HANDLES_H
#define NS_TOOLS_HANDLES_H

#include "document/edit/motion.h"
#include "tools/tool.h"

G_BEGIN_DECLS

typedef enum NsGizmo {
    NS_GIZMO_FACES,
    NS_GIZMO_MOVE,
    NS_GIZMO_ROTATE,
    NS_GIZMO_SCALE,
} NsGizmo;

typedef enum NsHandleKind {
    NS_HANDLE_NONE,
    NS_HANDLE_BODY,  /* the object itself, which slides over a plane */
    NS_HANDLE_ARROW, /* moves along an axis */
    NS_HANDLE_PLANE, /* moves square to an axis */
    NS_HANDLE_RING,
    NS_HANDLE_STRETCH,       /* scales along an axis */
    NS_HANDLE_STRETCH_PLANE, /* scales square to an axis */
    NS_HANDLE_GROW,          /* scales evenly */
    NS_HANDLE_FACE,
} NsHandleKind;

typedef struct NsHandle {
    NsHandleKind kind;
    int axis;
    NavVec3 origin;    /* the gizmo's pivot, or the middle of the face */
    NavVec3 direction; /* of the axis, or out of the face */
    NsTransform axes;
    double reach; /* the gizmo's size in metres */
} NsHandle;

enum {
    NS_MAX_HANDLES = 7
};

/* The one movable item, not counting what is under it. 0 if there are more. */
NsId ns_find_lead(NsToolbox *box);
/* Leaves out those that the view makes useless. Returns how many there are. */
guint ns_list_handles(NsToolbox *box, const NsCamera *camera, NsHandle handles[NS_MAX_HANDLES]);
/* The one under the pointer, or one of kind NS_HANDLE_NONE. */
NsHandle ns_find_handle(NsToolbox *box);
void ns_draw_handle(NsCanvas *canvas, const NsHandle *handle, gboolean is_active);

static inline gboolean ns_is_same_handle(const NsHandle *a, const NsHandle *b)
{
    return a->kind == b->kind && a->axis == b->axis && ns_vec3_dot(a->direction, b->direction) >= 0;
}

/* drag.c */
typedef struct NsDrag {
    NsHandle handle;
    NsLevel *start; /* NULL while there is no drag */
    NsSelection *ids;
    NsId lead;      /* the one selected object, which the rest are under; or 0 */
    NavVec3 anchor; /* the point of the object that goes to a feature, for a drag of its body */

    gboolean duplicates;
    gboolean ignores_flip; /* the key that asked for a duplicate has not been let go */

    NsMotion motion;
    gboolean is_on_feature;
    NavVec3 feature;
} NsDrag;

/* From where the button was pressed. With NS_MODIFIER_FLIP_SNAP held then, it moves or turns a duplicate.
 * FALSE if nothing selected can move. */
gboolean ns_drag_begin(NsDrag *drag, NsToolbox *box, NsHandle handle, NavVec3 anchor);
void ns_drag_update(NsDrag *drag, NsToolbox *box);
/* Does nothing if there is no drag. */
void ns_drag_finish(NsDrag *drag, NsToolbox *box);
void ns_drag_draw(const NsDrag *drag, NsToolbox *box, NsCanvas *canvas);

/* grips.c */
typedef struct NsGrip {
    NsId id; /* 0 for none */
    guint index;
    gboolean inserts; /* it is between two points, and adds one at `index` */
    NavVec3 position;
    gboolean turns; /* it is beside a waypoint, and sets the way to face there */
} NsGrip;

NsGrip ns_find_grip(NsToolbox *box);
void ns_draw_grips(NsToolbox *box, NsCanvas *canvas, NsGrip hovered);

/* Begins a gesture, which the caller ends. */
void ns_grip_begin(NsToolbox *box, NsGrip grip);
void ns_grip_drag(NsToolbox *box, NsGrip grip);

static inline gboolean ns_is_same_grip(NsGrip a, NsGrip b)
{
    return a.id == b.id && a.index == b.index && a.inserts == b.inserts && a.turns == b.turns;
}

G_END_DECLS

#endif
