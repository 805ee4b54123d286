/* A priority queue of indices, for searches. Ties go to the lower index. */
#ifndef NS_BASE_HEAP_H
#define NS_BASE_HEAP_H

#include <glib.h>

G_BEGIN_DECLS

typedef struct NsHeapItem {
    double key;
    guint index;
} NsHeapItem;

GArray *ns_heap_new(void);
void ns_heap_push(GArray *heap, double key, guint index);
/* Takes the item with the least key. FALSE if there is none. */
gboolean ns_heap_pop(GArray *heap, NsHeapItem *least);

G_END_DECLS

#endif
