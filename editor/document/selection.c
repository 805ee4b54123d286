#include "document/selection.h"

#include <stdlib.h>
#include <string.h>

static int compare_ids(const void *a, const void *b)
{
    NsId first = *(const NsId *)a, second = *(const NsId *)b;
    return (first > second) - (first < second);
}

static gboolean is_sorted(const NsId *ids, guint count)
{
    for (guint i = 1; i < count; i++)
        if (ids[i] < ids[i - 1])
            return FALSE;
    return TRUE;
}

NsSelection *ns_selection_new(const NsId *ids, guint count)
{
    NsSelection *selection = g_atomic_rc_box_alloc0(sizeof(NsSelection) + count * sizeof(NsId));
    if (count == 0)
        return selection;
    memcpy(selection->ids, ids, count * sizeof(NsId));
    if (!is_sorted(ids, count))
        qsort(selection->ids, count, sizeof(NsId), compare_ids);
    for (guint i = 0; i < count; i++)
        if (i == 0 || selection->ids[i] != selection->ids[selection->count - 1])
            selection->ids[selection->count++] = selection->ids[i];
    return selection;
}

NsSelection *ns_selection_new_take(GArray *ids)
{
    NsSelection *selection = ns_selection_new((const NsId *)ids->data, ids->len);
    g_array_unref(ids);
    return selection;
}

NsSelection *ns_selection_ref(const NsSelection *selection)
{
    return g_atomic_rc_box_acquire((NsSelection *)selection);
}

void ns_selection_unref(NsSelection *selection)
{
    g_atomic_rc_box_release(selection);
}

gboolean ns_selection_contains(const NsSelection *selection, NsId id)
{
    return bsearch(&id, selection->ids, selection->count, sizeof(NsId), compare_ids) != NULL;
}

gboolean ns_selection_equal(const NsSelection *a, const NsSelection *b)
{
    return a == b || (a->count == b->count && memcmp(a->ids, b->ids, a->count * sizeof(NsId)) == 0);
}

NsSelection *ns_selection_union(const NsSelection *a, const NsSelection *b)
{
    GArray *ids = ns_id_array_new();
    g_array_append_vals(ids, a->ids, a->count);
    g_array_append_vals(ids, b->ids, b->count);
    return ns_selection_new_take(ids);
}

NsSelection *ns_selection_subtract(const NsSelection *a, const NsSelection *b)
{
    GArray *ids = ns_id_array_new();
    for (guint i = 0; i < a->count; i++)
        if (!ns_selection_contains(b, a->ids[i]))
            g_array_append_val(ids, a->ids[i]);
    return ns_selection_new_take(ids);
}

NsSelection *ns_selection_new_all(const NsLevel *level)
{
    GArray *ids = ns_id_array_new();
    ns_foreach_object (object, level)
        g_array_append_val(ids, object->id);
    return ns_selection_new_take(ids);
}

const NsObject *ns_selection_next(const NsSelection *selection, const NsLevel *level, guint *index)
{
    const NsObject *object = NULL;
    while (!object && *index < selection->count)
        object = ns_level_find_object(level, selection->ids[(*index)++]);
    return object;
}

GArray *ns_id_array_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(NsId));
}
