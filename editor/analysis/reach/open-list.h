/* The open list of a Dijkstra search: a GArray of NsOpenItem, kept as a heap. Ties go to the lower index. */
#ifndef NS_ANALYSIS_REACH_OPEN_LIST_H
#define NS_ANALYSIS_REACH_OPEN_LIST_H

#include <glib.h>

#include "navcore/base/heap.h"

typedef struct NsOpenItem {
    double key;
    guint index;
} NsOpenItem;

static inline gboolean ns_open_item_is_before(NsOpenItem a, NsOpenItem b)
{
    return a.key != b.key ? a.key < b.key : a.index < b.index;
}

NAV_DEFINE_HEAP(ns_open_items, NsOpenItem, ns_open_item_is_before)

static inline GArray *ns_open_list_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(NsOpenItem));
}

static inline void ns_open_list_push(GArray *list, double key, guint index)
{
    g_array_set_size(list, list->len + 1);
    ns_open_items_insert((NsOpenItem *)list->data, list->len - 1, (NsOpenItem){key, index});
}

/* FALSE if it is empty. */
static inline gboolean ns_open_list_pop(GArray *list, NsOpenItem *least)
{
    if (list->len == 0)
        return FALSE;
    *least = ns_open_items_remove_first((NsOpenItem *)list->data, list->len);
    g_array_set_size(list, list->len - 1);
    return TRUE;
}

#endif
