#include "document/index.h"

#include <string.h>

#define MAX_NUMBER_DIGITS 9

struct NsIndex {
    GHashTable *name_counts; /* a file may use a name twice */
    GHashTable *numbers;     /* from a stem to the numbers that follow it in names, as a counting GTree */
    GHashTable *children;    /* from a parent to the set of its children */
};

NsIndex *ns_index_new(void)
{
    NsIndex *index = g_new(NsIndex, 1);
    index->name_counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    index->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_tree_unref);
    index->children = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    return index;
}

void ns_index_free(NsIndex *index)
{
    g_hash_table_unref(index->name_counts);
    g_hash_table_unref(index->numbers);
    g_hash_table_unref(index->children);
    g_free(index);
}

/* "Box 12" has the stem "Box" and the number 12. A name with no number has the number 1. */
static char *split_name(const char *name, guint *number)
{
    const char *space = strrchr(name, ' ');
    gsize digits = space ? strspn(space + 1, "0123456789") : 0;
    *number = 1;
    if (digits == 0 || digits > MAX_NUMBER_DIGITS || space[digits + 1] != '\0')
        return g_strdup(name);
    *number = (guint)g_ascii_strtoull(space + 1, NULL, 10);
    return g_strndup(name, space - name);
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (GPOINTER_TO_UINT(a) > GPOINTER_TO_UINT(b)) - (GPOINTER_TO_UINT(a) < GPOINTER_TO_UINT(b));
}

static void count_number(NsIndex *index, const char *name, int change)
{
    guint number;
    g_autofree char *stem = split_name(name, &number);
    GTree *numbers = g_hash_table_lookup(index->numbers, stem);
    if (!numbers) {
        numbers = g_tree_new(compare_numbers);
        g_hash_table_insert(index->numbers, g_strdup(stem), numbers);
    }
    int count = GPOINTER_TO_INT(g_tree_lookup(numbers, GUINT_TO_POINTER(number))) + change;
    if (count > 0)
        g_tree_insert(numbers, GUINT_TO_POINTER(number), GINT_TO_POINTER(count));
    else if (g_tree_remove(numbers, GUINT_TO_POINTER(number)) && g_tree_nnodes(numbers) == 0)
        g_hash_table_remove(index->numbers, stem);
}

static void count_name(NsIndex *index, const char *name, int change)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(index->name_counts, name)) + change;
    if (count > 0)
        g_hash_table_insert(index->name_counts, g_strdup(name), GINT_TO_POINTER(count));
    else
        g_hash_table_remove(index->name_counts, name);
    count_number(index, name, change);
}

static GHashTable *children_of(const NsIndex *index, NsId parent)
{
    return g_hash_table_lookup(index->children, GUINT_TO_POINTER(parent));
}

static void add_child(NsIndex *index, const NsObject *child)
{
    if (!children_of(index, child->parent))
        g_hash_table_insert(index->children, GUINT_TO_POINTER(child->parent), g_hash_table_new(NULL, NULL));
    g_hash_table_add(children_of(index, child->parent), GUINT_TO_POINTER(child->id));
}

static void remove_child(NsIndex *index, const NsObject *child)
{
    GHashTable *siblings = children_of(index, child->parent);
    g_hash_table_remove(siblings, GUINT_TO_POINTER(child->id));
    if (g_hash_table_size(siblings) == 0)
        g_hash_table_remove(index->children, GUINT_TO_POINTER(child->parent));
}

static void update_object(const NsObject *before, const NsObject *after, gpointer index)
{
    if (!before || !after || strcmp(before->name, after->name) != 0) {
        if (before)
            count_name(index, before->name, -1);
        if (after)
            count_name(index, after->name, 1);
    }
    if (!before || !after || before->parent != after->parent) {
        if (before)
            remove_child(index, before);
        if (after)
            add_child(index, after);
    }
}

void ns_index_update(NsIndex *index, const NsLevel *before, const NsLevel *after)
{
    ns_level_diff_objects(before, after, update_object, index);
}

gboolean ns_index_is_name_shared(const NsIndex *index, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(index->name_counts, name)) > 1;
}

gboolean ns_index_has_children(const NsIndex *index, NsId parent)
{
    return children_of(index, parent) != NULL;
}

static gboolean is_taken(const NsIndex *index, const char *name, GHashTable *reserved)
{
    return g_hash_table_contains(index->name_counts, name) ||
           (reserved && g_hash_table_contains(reserved, name));
}

char *ns_index_make_name(const NsIndex *index, const char *wanted, GHashTable *reserved)
{
    if (!is_taken(index, wanted, reserved))
        return g_strdup(wanted);
    guint number;
    g_autofree char *stem = split_name(wanted, &number);
    GTree *numbers = g_hash_table_lookup(index->numbers, stem);
    if (numbers)
        number = GPOINTER_TO_UINT(g_tree_node_key(g_tree_node_last(numbers)));

    /* Reserved names mostly run on from there, so gallop to the end of the run. */
    guint64 taken = number, step = 1;
    for (;;) {
        g_autofree char *name = g_strdup_printf("%s %" G_GUINT64_FORMAT, stem, taken + step);
        if (is_taken(index, name, reserved)) {
            taken += step;
            step *= 2;
        } else if (step > 1) {
            step = 1;
        } else {
            return g_steal_pointer(&name);
        }
    }
}

void ns_index_name_object(const NsIndex *index, NsObject *object, const char *wanted)
{
    g_autofree char *name = ns_index_make_name(index, wanted, NULL);
    ns_object_set_name(object, name);
}

static void append_children(const NsIndex *index, NsId parent, GArray *ids)
{
    GHashTable *children = children_of(index, parent);
    if (!children)
        return;
    GHashTableIter iter;
    gpointer key;
    g_hash_table_iter_init(&iter, children);
    while (g_hash_table_iter_next(&iter, &key, NULL)) {
        NsId child = GPOINTER_TO_UINT(key);
        g_array_append_val(ids, child);
    }
}

NsSelection *ns_index_get_children(const NsIndex *index, NsId parent)
{
    GArray *ids = ns_id_array_new();
    append_children(index, parent, ids);
    return ns_selection_new_take(ids);
}

NsSelection *ns_index_expand(const NsIndex *index, const NsSelection *selection)
{
    GArray *ids = g_array_append_vals(ns_id_array_new(), selection->ids, selection->count);
    for (guint i = 0; i < ids->len; i++) {
        NsId id = g_array_index(ids, NsId, i);
        if (i < selection->count || !ns_selection_contains(selection, id))
            append_children(index, id, ids);
    }
    return ns_selection_new_take(ids);
}
