#include "base/heap.h"

static gboolean is_before(NsHeapItem a, NsHeapItem b)
{
    return a.key != b.key ? a.key < b.key : a.index < b.index;
}

GArray *ns_heap_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(NsHeapItem));
}

void ns_heap_push(GArray *heap, double key, guint index)
{
    NsHeapItem item = {key, index};
    guint hole = heap->len;
    NsHeapItem *items = (NsHeapItem *)g_array_set_size(heap, hole + 1)->data;
    for (; hole > 0 && is_before(item, items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        items[hole] = items[(hole - 1) / 2];
    items[hole] = item;
}

gboolean ns_heap_pop(GArray *heap, NsHeapItem *least)
{
    if (heap->len == 0)
        return FALSE;
    NsHeapItem *items = (NsHeapItem *)heap->data;
    guint count = heap->len - 1, hole = 0;
    *least = items[0];
    for (guint child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && is_before(items[child + 1], items[child]);
        if (!is_before(items[child], items[count]))
            break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = items[count];
    g_array_set_size(heap, count);
    return TRUE;
}
