/* A tile's tree of bounding volumes, without which Detour would try each polygon, and by its corners alone.
 */
#include "export/binary.h"
#include "export/detour.h"

typedef struct Box {
    guint low[3], high[3];
    guint polygon;
} Box;

static int compare_boxes(gconstpointer one, gconstpointer other, gpointer data)
{
    const Box *a = one, *b = other;
    int axis = *(const int *)data;
    return (int)(a->low[axis] + a->high[axis]) - (int)(b->low[axis] + b->high[axis]);
}

static void put_nodes(GString *bytes, Box *boxes, guint count)
{
    Box whole = boxes[0];
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        for (guint i = 1; i < count; i++) {
            whole.low[axis] = MIN(whole.low[axis], boxes[i].low[axis]);
            whole.high[axis] = MAX(whole.high[axis], boxes[i].high[axis]);
        }
        if (whole.high[axis] - whole.low[axis] > whole.high[longest] - whole.low[longest])
            longest = axis;
    }
    for (int axis = 0; axis < 3; axis++)
        ns_put_u16(bytes, whole.low[axis]);
    for (int axis = 0; axis < 3; axis++)
        ns_put_u16(bytes, whole.high[axis]);
    /* A branch holds the number of nodes to skip, negated. */
    ns_put_u32(bytes, count == 1 ? whole.polygon : 1 - 2 * count);
    if (count == 1)
        return;
    g_qsort_with_data(boxes, (int)count, sizeof *boxes, compare_boxes, &longest);
    put_nodes(bytes, boxes, count / 2);
    put_nodes(bytes, boxes + count / 2, count - count / 2);
}

void ns_detour_put_tree(GString *bytes, const NavBounds *bounds, guint count, NavVec3 origin, double scale)
{
    g_autofree Box *boxes = g_new0(Box, count);
    for (guint i = 0; i < count; i++) {
        NavVec3 low = ns_vec3_sub(bounds[i].min, origin), high = ns_vec3_sub(bounds[i].max, origin);
        boxes[i].polygon = i;
        for (int axis = 0; axis < 3; axis++) {
            boxes[i].low[axis] = (guint)fmax(0, floor(ns_vec3_axis(low, axis) * scale));
            boxes[i].high[axis] = (guint)fmax(0, ceil(ns_vec3_axis(high, axis) * scale));
        }
    }
    if (count > 0)
        put_nodes(bytes, boxes, count);
}
